/* What reaches over more tiles than could be awake is refused before it makes any plant. */
#include "support/events.h"
#include "support/worlds.h"

/* 1,024,000,000 plants, of which 100 million fill a square of 5 km. The first %s is more of their
 * species, and the second more of the scene. */
#define PRAIRIE                                                                \
    "{'version': 2, 'world': {'max': [16000, 16000]},"                         \
    " 'species': {'hay': {'base': 'grass_medium', 'ignition_chance': 1, %s}}," \
    " 'plants': [{'species': 'hay', 'density': 4, 'tile': 32}], %s}"

#define LITTLE_MEMORY 8e6

typedef struct WideThing {
    const char *species, *scene, *message;
} WideThing;

static const WideThing wide_things[] = {
    {"", "'cutters': [{'position': [8000, 8000], 'radius': 2500}]",
     "the cutter at [8000, 8000] reaches 2500 m, over tiles with room for more than the 100 "
     "million"},
    {"", "'cutters': [{'position': [0, 9], 'radius': 1e5}]", "cutter at [0, 9] reaches 100000 m"},
    {"", "'cutters': [{'path': [[0, 0, 0], [0.01, 16000, 16000]], 'radius': 600, 'end': 0.01}]",
     "cutter at [0, 0] reaches 600 m"},
    {"", "'fires': [{'position': [8000, 8000], 'radius': 2500}]",
     "flame at [8000, 8000] reaches 2500 m"},
    {"", "'explosions': [{'position': [0, 9], 'radius': 2e4, 'ignite': true}]",
     "flame at [0, 9] reaches 20000 m"},
    {"'spread_speed': 1, 'spread_radius': 1e5", "'fires': [{'position': [9, 9]}]",
     "reaches 100000 m"},
    {"'break_shock': 0.01", "'explosions': [{'position': [8000, 8000], 'radius': 625}]",
     "explosion at [8000, 8000] reaches 2500 m"},
    {"'break_shock': 0.9", "'explosions': [{'position': [0, 9], 'radius': 2e4}]",
     "explosion at [0, 9] reaches 20000 m"},
};

TEST(a_step_refuses_what_reaches_too_many_tiles) {
    for (const WideThing *thing = wide_things; thing < wide_things + COUNT_OF(wide_things);
         thing++) {
        sward_world *world = make_world(PRAIRIE, thing->species, thing->scene);
        assert_refused(sward_world_step(world, &last_error), thing->message);
        assert_int_equal(sward_world_frame(world), 1);
        assert_between((double)sward_world_peak_memory(world), 0, LITTLE_MEMORY);
    }
}

TEST(a_refusal_spares_the_tiles_in_view_too) {
    for (const WideThing *thing = wide_things; thing < wide_things + COUNT_OF(wide_things);
         thing++) {
        char seen[256];
        snprintf(seen, sizeof seen, "%s, 'views': [{'position': [8000, 8000], 'radius': 9}]",
                 thing->scene);
        sward_world *worlds[] = {make_world(PRAIRIE, thing->species, thing->scene),
                                 make_world(PRAIRIE, thing->species, seen)};
        for (size_t i = 0; i < COUNT_OF(worlds); i++)
            assert_int_equal(sward_world_step(worlds[i], NULL), SWARD_BAD_INPUT);
        assert_int_equal(sward_state_hash(worlds[0]), sward_state_hash(worlds[1]));
    }
}

TEST(the_rest_of_a_step_goes_on_after_a_refusal) {
    sward_world *world = make_world(PRAIRIE, "",
                                    "'cutters': [{'position': [9, 9], 'radius': 1e5, 'end': 0.01},"
                                    " {'position': [9, 9], 'radius': 2}]");
    assert_refused(sward_world_step(world, &last_error), "reaches 100000 m");
    assert_between(metric(world, "cut"), 30, 70);
    assert_ok(sward_world_step(world, &last_error));
}

TEST(what_would_wake_few_tiles_may_reach_far) {
    static const WideThing harmless[] = {
        {"", "'cutters': [{'position': [9, 9], 'radius': 1e5, 'species': 'tree'}]"},
        {"", "'cutters': [{'path': [[0, 0, 5, 0], [0.01, 16000, 5, 16000]], 'radius': 0.1}]"},
        {"", "'cutters': [{'position': [-3000, 9], 'radius': 3001}]"},
        {"", "'explosions': [{'position': [9, 9], 'radius': 2e4}]"},
        {"'break_shock': 1", "'explosions': [{'position': [9, 9], 'radius': 2e4}]"},
        {"'break_shock': 0.4", "'explosions': [{'position': [9, 9], 'wave_radius': 1e5}]"},
        {"", "'rain': [{'position': [9, 9], 'radius': 1e5}]"},
    };
    for (const WideThing *thing = harmless; thing < harmless + COUNT_OF(harmless); thing++) {
        sward_world *world = make_world(PRAIRIE, thing->species, thing->scene);
        assert_ok(sward_world_step(world, &last_error));
        assert_between((double)sward_world_peak_memory(world), 0, LITTLE_MEMORY);
    }
}

TEST(a_wind_that_breaks_too_many_tiles_wakes_none) {
    sward_world *world = make_world(PRAIRIE, "'break_speed': 5", "'wind': {'speed': 30}");
    assert_int_equal(sward_world_step(world, &last_error), SWARD_OUT_OF_MEMORY);
    assert_contains(last_error.message, "the wind breaks plants of patch 0 in tiles with room");
    assert_between((double)sward_world_peak_memory(world), 0, LITTLE_MEMORY);
}
