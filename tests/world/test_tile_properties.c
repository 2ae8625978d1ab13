/* Play in a random tiled world is the same whatever is in view, and whichever tiles are awake. Set
 * SWARD_SEEDS=1..500 to try more seeds. */
#include "support/census.h"
#include "support/random_world.h"
#include "world/world.h"

enum {
    UNSEEN,
    ALL_SEEN,
    ROLLED_BACK,
    SAVED,
    DROWSY,
    WORLD_COUNT
};

static const char *const differences[WORLD_COUNT] = {
    [ALL_SEEN] = "with a view of everything, on another back end and threads",
    [ROLLED_BACK] = "with a wandering view and rollback",
    [SAVED] = "with a wandering view and saves, on another back end and threads",
    [DROWSY] = "when tiles sleep at once"};

/* What the worlds of all the seeds have done, so that the test is seen to have met it. */
static struct { size_t sleeping_tiles, hidden_rows, shown_rows; } seen;

static sward_world *make_variant(WorldGenerator generator, int variant) {
    sward_host_desc host = sward_host_defaults();
    host.threads = 1;
    if (variant == ALL_SEEN || variant == SAVED)
        host = threaded_host(generator.seed + (variant == SAVED));
    generator.has_view = variant == ROLLED_BACK || variant == SAVED;
    sward_world *world = generate_world(generator, &host);
    sward_view_desc view = sward_view_defaults();
    view.position = (sward_vec3){20, SWARD_ON_GROUND, 20};
    view.radius = 100;
    if (variant == ALL_SEEN)
        assert_ok(sward_view_add(world, &view, NULL, &last_error));
    return world;
}

/* Makes the next step put every tile to sleep that may. */
static void make_drowsy(Tiles *tiles) {
    tiles->slept_at = -SWARD_NEVER;
    for (size_t i = 0; i < tiles->awake.count; i++)
        tiles->awake.items[i].needed_at = -SWARD_NEVER;
}

static void roll_back(WorldGenerator generator, sward_world *world, int steps) {
    generator.seed = ~generator.seed;
    make_random_queries(generator, world);
    assert_ok(sward_checkpoint_take(world, 0, &last_error));
    for (int i = 0; i < steps; i++)
        play_with_random_calls(generator, world);
    assert_ok(sward_checkpoint_restore(world, 0, &last_error));
}

static void note_what_is_seen(sward_world *const worlds[WORLD_COUNT]) {
    const Plants *unseen = &worlds[UNSEEN]->plants, *wandering = &worlds[SAVED]->plants;
    assert_int_equal(table_shown_rows(&unseen->rows.table), unseen->untiled.rows);
    seen.sleeping_tiles += worlds[DROWSY]->plants.tiles.asleep.count;
    seen.hidden_rows += wandering->rows.table.hidden_rows;
    seen.shown_rows += table_shown_rows(&wandering->rows.table) - wandering->untiled.rows;
}

static void assert_same_metrics(sward_world *const worlds[WORLD_COUNT]) {
    sward_metric expected;
    for (size_t i = 0; sward_world_metric(worlds[UNSEEN], i, &expected); i++)
        for (int variant = 1; variant < WORLD_COUNT && strcmp(expected.name, "max_bend") != 0;
             variant++)
            assert_exactly(metric(worlds[variant], expected.name), expected.value);
}

static void try_views(WorldGenerator generator, int frames) {
    sward_world *worlds[WORLD_COUNT];
    for (int variant = 0; variant < WORLD_COUNT; variant++)
        worlds[variant] = make_variant(generator, variant);
    for (int frame = 1; frame <= frames; frame++) {
        roll_back(generator, worlds[ROLLED_BACK], frame % 3);
        if ((generator.seed + (uint64_t)frame) % (generator.is_quiet ? 4 : 8) == 0)
            copy_world(worlds[SAVED], worlds[SAVED]);
        make_drowsy(&worlds[DROWSY]->plants.tiles);
        uint64_t expected = play_with_random_calls(generator, worlds[UNSEEN]);
        for (int variant = 1; variant < WORLD_COUNT; variant++)
            if (play_with_random_calls(generator, worlds[variant]) != expected)
                fail_at(__FILE__, __LINE__, "seed %d, frame %d: %s differs %s", (int)generator.seed,
                        frame,
                        sward_state_hash(worlds[variant]) != sward_state_hash(worlds[UNSEEN])
                            ? "the state hash"
                            : "a call's result or an event",
                        differences[variant]);
        if (sward_world_hash(worlds[SAVED]) != sward_world_hash(worlds[ROLLED_BACK]))
            fail_at(__FILE__, __LINE__, "seed %d, frame %d: two worlds show one view differently",
                    (int)generator.seed, frame);
        note_what_is_seen(worlds);
    }
    assert_same_metrics(worlds);
    assert_int_equal(hash_save(worlds[DROWSY]), hash_save(worlds[UNSEEN]));
    for (int variant = 0; variant < WORLD_COUNT; variant++)
        sward_world_destroy(worlds[variant]);
}

TEST(worlds_with_every_feature_play_alike_with_no_view_a_whole_view_and_wandering_views) {
    try_seeds(try_views, (WorldGenerator){.has_tiles = true, .has_every_feature = true}, TRIALS(8),
              FRAMES);
    assert_true(seen.sleeping_tiles > 0 && seen.hidden_rows > 0 && seen.shown_rows > 0);
}

static Census take_census(WorldGenerator generator) {
    Census census = {0};
    sward_world *world = generate_world(generator, NULL);
    for (int frame = 0; frame < run_length(generator, FRAMES); frame++) {
        play_with_random_calls(generator, world);
        census_add_step(&census, world);
    }
    sward_world_destroy(world);
    return census;
}

/* A random call may remove a thing before it has acted, so a few worlds lack a feature. */
STATISTICAL_TEST(those_worlds_use_all_the_features_and_the_features_meet) {
    WorldGenerator generator = {.has_tiles = true, .has_view = true, .has_every_feature = true};
    Census all = {0};
    int complete_count = 0;
    for (generator.seed = 1; generator.seed <= 8; generator.seed++) {
        Census census = take_census(generator);
        complete_count += !census_missing_feature(census);
        all = (Census){all.features | census.features, all.meetings | census.meetings};
    }
    if (census_missing_feature(all))
        fail_at(__FILE__, __LINE__, "no world uses %s", census_missing_feature(all));
    if (census_missing_meeting(all))
        fail_at(__FILE__, __LINE__, "there is no world in which %s", census_missing_meeting(all));
    assert_between(complete_count, 6, 8);
}

TEST(busy_worlds_play_alike) {
    try_seeds(try_views, (WorldGenerator){.has_tiles = true}, TRIALS(4), FRAMES);
}

TEST(quiet_worlds_play_alike) {
    try_seeds(try_views, (WorldGenerator){.has_tiles = true, .is_quiet = true}, TRIALS(32), FRAMES);
}

TEST(worlds_with_extreme_values_play_alike) {
    try_seeds(try_views, (WorldGenerator){.has_tiles = true, .full_range = true}, TRIALS(6),
              FRAMES / 4);
}
