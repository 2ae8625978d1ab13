/* Shocks and wind break tiled plants as they do untiled ones, and wake only the tiles they must. */
#include "support/weather_twins.h"

#define TREES(keys) "'version': 2, 'species': {'s': {'height': 8, " keys "}}, "

/* Counts the tiles that have a broken plant. */
static size_t damaged_tiles(const sward_world *world) {
    uint32_t tiles = 0;
    for (uint32_t id = 0; id < TWIN_PLANTS; id++)
        tiles |= (uint32_t)(plant_info(world, id).condition == SWARD_BROKEN) << id / 64;
    return (size_t)__builtin_popcount(tiles);
}

TEST(a_blast_wakes_just_the_tiles_in_which_it_breaks_something) {
    Twins twins = make_twins(
        TREES("'break_shock': 0.25") "'explosions': [{'position': [20, 24], 'radius': 9, "
                                     "'wave_radius': 60, 'time': 0.1}]");
    EACH_TWIN(world, twins) {
        sward_body_desc wall = sward_body_defaults();
        wall.shape = SWARD_BODY_BOX;
        wall.mass = 0;
        wall.position = (sward_vec3){31, 20, 32};
        wall.size = (sward_vec3){1, 40, 64};
        assert_ok(sward_body_add(world, &wall, NULL, &last_error));
        step_until(world, 1.5);
    }
    assert_between((double)compare_twins(twins, TWIN_PLANTS).broken, 80, 400);
    assert_int_equal(awake_tiles(twins.hidden), damaged_tiles(twins.hidden));
    run_twins(twins, 6);
    assert_int_equal(awake_tiles(twins.hidden), 0);
}

TEST(a_second_blast_breaks_what_the_first_left_in_sleeping_tiles) {
    Twins twins = make_twins(
        TREES("'break_shock': 0.25") "'terrain': {'hills': {'height': 6, 'wavelength': 30}}, "
                                     "'explosions': [{'position': [20, 24], 'radius': 9}, "
                                     "{'position': [26, 24], 'radius': 9, 'time': 5}]");
    size_t broken = run_twins(twins, 4.5).broken;
    assert_true(twins.hidden->plants.tiles.asleep.count > 0);
    assert_true(run_twins(twins, 7).broken > broken + 10);
}

TEST(gusts_with_shear_break_the_same_plants_in_the_same_steps) {
    FOR_EACH_VALUE (gust_size, 0.2, 16) {
        char keys[300];
        snprintf(keys, sizeof keys,
                 TREES("'break_speed': 30, 'regrow_time': 6") "'wind': {'speed': 26, 'gust': 0.25, "
                                                              "'gust_size': %g, 'roughness': 0.3}",
                 gust_size);
        Twins twins = make_twins(keys);
        EACH_TWIN(world, twins)
        step(world, 1);
        assert_int_equal(awake_tiles(twins.hidden), damaged_tiles(twins.hidden));
        assert_between((double)run_twins(twins, 15).broken, 10, 900);
    }
}

TEST(a_wind_that_breaks_nothing_wakes_nothing) {
    Twins twins = make_twins(
        TREES("'break_speed': 30") "'wind': {'speed': 14, 'gust': 0.25}, 'wind_zones': [{'type': "
                                   "'vortex', 'position': [30, 30], 'radius': 20, 'speed': 3}]");
    for (int i = 0; i < 30; i++) {
        step(twins.hidden, 1);
        assert_int_equal(awake_tiles(twins.hidden), 0);
    }
}

TEST(a_tornado_cuts_the_same_swath_and_the_tiles_sleep_behind_it) {
    Twins twins = make_twins(TREES(
        "'break_speed': 30") "'wind': {'speed': 8}, 'wind_zones': [{'type': 'vortex', "
                             "'path': [[0, -20, 20], [8, 84, 30]], 'radius': 20, 'speed': 40, "
                             "'end': 8}]");
    assert_between((double)run_twins(twins, 12).broken, 100, 400);
    assert_int_equal(awake_tiles(twins.hidden), 0);
}

/* In these, a steady gale gets at plants that it could not break before. */
#define GALE "'wind': {'speed': 35}"

TEST(plants_break_when_a_zone_stops_holding_back_a_gale) {
    Twins twins = make_twins(TREES("'break_speed': 30") GALE
                             ", 'wind_zones': [{'type': 'directional', 'direction': 180, "
                             "'position': [32, 32], 'radius': 90, 'speed': 20, 'end': 1.05}]");
    assert_int_equal(run_twins(twins, 1).broken, 0);
    assert_int_equal(run_twins(twins, 1.2).broken, TWIN_PLANTS);
}

TEST(a_steady_gale_breaks_a_new_entry_and_a_weakened_species) {
    Twins twins = make_twins(TREES("'break_speed': 40") GALE);
    assert_int_equal(run_twins(twins, 1).broken, 0);
    EACH_TWIN(world, twins) {
        sward_species_id id;
        assert_ok(sward_species_find(world, "s", &id, &last_error));
        assert_refused(sward_species_remove(world, id, &last_error), "still has plants");
        sward_species_desc species = *sward_species_get(world, id);
        species.break_speed = 30;
        assert_ok(sward_species_update(world, &species, &last_error));
    }
    assert_int_equal(run_twins(twins, 1.1).broken, TWIN_PLANTS);
    add_twin_entry(twins, "second", TWIN_PLANTS);
    run_twins(twins, 1.2);
    assert_int_equal(compare_twins(twins, 2 * TWIN_PLANTS).broken, 2 * TWIN_PLANTS);
}

TEST(a_canopy_shelters_tiled_plants_until_it_goes) {
    static const sward_vec2 corners[] = {{0, 0}, {64, 0}, {64, 64}, {0, 64}};
    Twins twins = make_twins("'version': 2, 'species': {'s': {'height': 1, 'break_speed': 30}, "
                             "'oak': {'height': 12}}, " GALE);
    EACH_TWIN(world, twins) {
        sward_forest_desc forest = sward_forest_defaults();
        forest.species = "oak";
        forest.polygon = (sward_polygon){corners, COUNT_OF(corners)};
        assert_ok(sward_forest_add(world, &forest, NULL, &last_error));
    }
    assert_true(run_twins(twins, 4).broken < TWIN_PLANTS / 2);
    EACH_TWIN(world, twins)
    assert_ok(sward_forest_remove(world, (sward_forest_id){0}, &last_error));
    assert_int_equal(run_twins(twins, 4.1).broken, TWIN_PLANTS);
}

TEST(break_events_come_in_one_order_whichever_tiles_are_shown) {
    sward_world *worlds[2];
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        worlds[i] = make_world(
            "{" TWIN_WORLD
            ", " TREES("'break_shock': 0.1") "'plants': [{'species': 's', 'density': "
                                             "0.25, 'tile': 16}], 'explosions': [{'position': [32, "
                                             "32], 'radius': 40, 'time': "
                                             "0.15}], 'views': [%s]}",
            i ? "{'position': [50, 50], 'radius': 9}" : "");
        step(worlds[i], 2);
    }
    sward_event first = sward_event_defaults(), second = first;
    size_t count = 0;
    for (; sward_event_at(worlds[0], count, &first); count++) {
        assert_true(sward_event_at(worlds[1], count, &second));
        assert_int_equal(first.id, second.id);
    }
    assert_true(count > 500);
}
