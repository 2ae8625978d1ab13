/* In a steady wind, a plant sleeps as soon as its reach is empty. Each test changes the wind at one
 * that has slept for two seconds, so that its reach moves onto a second plant. */
#include "support/worlds.h"
#include "world/world.h"

#define CHANGE_TIME 3
#define CHANGE_FRAME 180

/* The second plant is in reach in a wind of 7 m/s or more. `rest` is the rest of the scene. */
static sward_world *plant_asleep(const char *rest) {
    sward_world *world = make_world(
        "{'species': {'straw': {'spread_radius': 1, 'spread_interval': 0.2, 'burn_time': 20, "
        "'ignition_chance': 1, 'wind_shift': 0.1, 'height': 1}}, "
        "'plants': [{'species': 'straw', 'positions': [[49, 0, 50], [50.7, 0, 50]], 'scale': 1}], "
        "'fires': [{'position': [49, 0, 50], 'radius': 0.5}], %s}",
        rest);
    step(world, CHANGE_FRAME - 1);
    assert_int_equal(world->wildfire.ignited, 1);
    assert_true(world->wildfire.burning.items[0].sleeps);
    return world;
}

static void check_next_attempt_ignites(sward_world *world) {
    assert_int_equal(count_events(world, SWARD_EVENT_IGNITE, CHANGE_TIME + 0.25), 1);
}

TEST(a_new_wind_a_zone_or_the_end_of_a_shelter_wakes_a_plant) {
    static const char *const changes[] = {
        "'wind': {'speed': 2, 'changes': [{'time': 3, 'speed': 9}]}",
        "'wind_zones': [{'type': 'directional', 'speed': 9, 'position': [49, 50], 'start': 3}]",
        "'wind': {'speed': 9}, "
        "'shelters': [{'shape': 'sphere', 'radius': 3, 'position': [49, 0, 50], 'end': 3}]"};
    for (size_t i = 0; i < COUNT_OF(changes); i++)
        check_next_attempt_ignites(plant_asleep(changes[i]));
}

TEST(thinning_a_forest_wakes_a_plant_under_it) {
    sward_world *world = plant_asleep(
        "'wind': {'speed': 9}, 'forests': [{'polygon': [[40, 40], [60, 40], [60, 60], [40, 60]], "
        "'species': 'tree', 'porosity': 0.1, 'spacing': 12}]");
    sward_forest_desc forest = sward_forest_defaults();
    assert_ok(sward_forest_get(world, (sward_forest_id){0}, &forest, &last_error));
    forest.porosity = 1;
    assert_ok(sward_forest_update(world, (sward_forest_id){0}, &forest, &last_error));
    check_next_attempt_ignites(world);
}

/* The wind's profile starts at the deck, and otherwise at the river's bed. */
TEST(moving_or_removing_a_bridge_wakes_a_plant_on_it) {
    const char *bridge = "'wind': {'speed': 16, 'roughness': 0.3}, 'crossings': [{'position': "
                         "[50, 50]}], 'rivers': [{'from': [50, 0], 'to': [50, 100], 'width': 10}]";
    sward_world *world = plant_asleep(bridge);
    assert_ok(sward_crossing_remove(world, (sward_crossing_id){0}, &last_error));
    check_next_attempt_ignites(world);

    world = plant_asleep(bridge);
    sward_crossing_desc crossing = sward_crossing_defaults();
    assert_ok(sward_crossing_get(world, (sward_crossing_id){0}, &crossing, &last_error));
    crossing.position.z = 80;
    assert_ok(sward_crossing_update(world, (sward_crossing_id){0}, &crossing, &last_error));
    check_next_attempt_ignites(world);
}
