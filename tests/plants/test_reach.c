/* What reaches over more tiles than could be awake is refused before it makes any plant. */
#include "support/events.h"
#include "support/worlds.h"

#include <stdlib.h>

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

/* A body over a wood with room for one plant on each square metre. */
#define RAFT                                                                                      \
    "{'version': 2, 'world': {'max': [16000, 16000]}, 'plants': [{'species': '%s', 'density': 1," \
    " 'tile': 64}], 'bodies': [{'shape': 'sphere', 'radius': 1, 'position': [9, 99, 9]},"         \
    " {'shape': 'box', 'size': [%d, 1, %d], 'position': [8000, %d, 8000], %s}]}"

TEST(a_step_refuses_a_dynamic_body_over_too_many_trunks) {
    sward_world *world = make_world(RAFT, "tree", 10000, 10000, 3, "");
    assert_refused(sward_world_step(world, &last_error),
                   "body 1 spans 10000 m by 10000 m, over tiles with room for more than 1 million");
    assert_between(cell_value(world, "bodies.y", 1), 2.9, 2.9999);
    assert_ok(sward_body_remove(world, (sward_body_id){1}, &last_error));
    assert_ok(sward_world_step(world, &last_error));
    assert_refused(sward_world_step(make_world(RAFT, "tree", 1010, 1010, 99, ""), &last_error),
                   "body 1 spans");
}

TEST(a_body_over_fewer_trunks_or_none_or_that_they_cannot_move_is_not_refused) {
    step(make_world(RAFT, "tree", 980, 980, 99, ""), 1);
    step(make_world(RAFT, "tree", 10000, 10, 99, ""), 1);
    step(make_world(RAFT, "flower", 10000, 10000, 3, ""), 1);
    step(make_world(RAFT, "tree", 10000, 10000, 3, "'mass': 0"), 1);
    step(make_world(RAFT, "tree", 10000, 10000, 3, "'kinematic': true"), 1);
}

/* An allocator that has LITTLE_MEMORY to give. */
typedef struct Budget {
    size_t used, given; /* bytes: now, and in all */
    size_t refusals;
} Budget;

static void *allocate_within(void *context, size_t size) {
    Budget *budget = context;
    if ((double)(budget->used + size) > LITTLE_MEMORY) {
        budget->refusals++;
        return NULL;
    }
    budget->used += size;
    budget->given += size;
    return malloc(size);
}

static void release_within(void *context, void *block, size_t size) {
    ((Budget *)context)->used -= size;
    free(block);
}

#define CROWD(list, start)                                                    \
    "'" list "': [{'position': [300, 300], 'radius': 100, '" start "': 0.02," \
    " 'repeat': {'count': [20, 1, 20], 'step': [800, 0, 800]}}]"

TEST(things_that_together_need_too_much_memory_end_the_step_and_can_be_rolled_back) {
    static const char *const crowds[] = {CROWD("cutters", "start"), CROWD("fires", "start"),
                                         CROWD("explosions", "time")};
    static Budget budget;
    sward_host_desc host = sward_host_defaults();
    host.threads = 1;
    host.allocator = (sward_allocator){allocate_within, release_within, &budget};
    for (size_t i = 0; i < COUNT_OF(crowds); i++) {
        budget = (Budget){0};
        sward_world *world = make_world_with_host(&host, PRAIRIE, "'break_shock': 0.6", crowds[i]);
        step(world, 1);
        uint64_t hash = sward_state_hash(world);
        assert_ok(sward_checkpoint_take(world, 0, &last_error));
        assert_int_equal(sward_world_step(world, &last_error), SWARD_OUT_OF_MEMORY);
        assert_contains(last_error.message, "let cutters, flames, blasts and views reach fewer");
        /* Tables grow by a quarter, so they take five times their size in all. */
        assert_between((double)budget.given, LITTLE_MEMORY / 2, 8 * LITTLE_MEMORY);
        assert_between((double)budget.refusals, 1, 20); /* and not one for each plant */
        assert_ok(sward_checkpoint_restore(world, 0, &last_error));
        assert_int_equal(sward_state_hash(world), hash);
        destroy_test_worlds();
        assert_int_equal(budget.used, 0);
    }
}
