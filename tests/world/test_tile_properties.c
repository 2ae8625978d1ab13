/* Play in a random tiled world is the same whatever is in view, and whichever tiles are awake. Set
 * SWARD_SEEDS=1..500 to try more seeds. */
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
    [SAVED] = "with a wandering view and saves",
    [DROWSY] = "when tiles sleep at once"};

/* What the worlds of all the seeds have done, so that the test is seen to have met it. */
static struct {
    size_t sleeping_tiles, hidden_rows, shown_rows;
    int tiled_events[SWARD_EVENT_CUT + 1];
} seen;

static sward_world *make_variant(WorldGenerator generator, int variant) {
    sward_host_desc host = sward_host_defaults();
    host.threads = variant == ALL_SEEN ? 3 : 1;
    host.simd = variant == ALL_SEEN ? SWARD_SIMD_SCALAR : SWARD_SIMD_AUTO;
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
    sward_event event = sward_event_defaults();
    for (size_t i = 0; sward_event_at(worlds[UNSEEN], i, &event); i++)
        if (event.type <= SWARD_EVENT_CUT && event.table == SWARD_LIST_PLANTS &&
            sward_tiled_patch_of(unseen, event.id))
            seen.tiled_events[event.type]++;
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
        if (frame % 4 == 0)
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
        note_what_is_seen(worlds);
    }
    assert_same_metrics(worlds);
    assert_int_equal(hash_save(worlds[DROWSY]), hash_save(worlds[UNSEEN]));
    assert_int_equal(sward_world_hash(worlds[ROLLED_BACK]), sward_world_hash(worlds[SAVED]));
    for (int variant = 0; variant < WORLD_COUNT; variant++)
        sward_world_destroy(worlds[variant]);
}

TEST(busy_worlds_play_alike_with_no_view_a_whole_view_and_wandering_views) {
    try_seeds(try_views, (WorldGenerator){.has_tiles = true}, TRIALS(12), FRAMES);
    assert_true(seen.sleeping_tiles > 0 && seen.hidden_rows > 0 && seen.shown_rows > 0);
    const sward_event_type types[] = {SWARD_EVENT_IGNITE,     SWARD_EVENT_BURN_OUT,
                                      SWARD_EVENT_EXTINGUISH, SWARD_EVENT_BREAK,
                                      SWARD_EVENT_CUT,        SWARD_EVENT_REGROW};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        assert_true(seen.tiled_events[types[i]] > 0);
}

TEST(so_do_quiet_worlds) {
    try_seeds(try_views, (WorldGenerator){.has_tiles = true, .is_quiet = true}, TRIALS(32), FRAMES);
}

TEST(so_do_worlds_with_extreme_values) {
    try_seeds(try_views, (WorldGenerator){.has_tiles = true, .full_range = true}, TRIALS(6),
              FRAMES / 4);
}
