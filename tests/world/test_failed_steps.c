/* Random worlds with every feature have each allocation of a step, a restore, a checkpoint or a
 * random call fail in turn. Set SWARD_SEEDS=1..500 to try more seeds. */
#include "math/random.h"
#include "support/failing_allocator.h"
#include "support/random_descs.h"
#include "support/random_world.h"

static const WorldGenerator full_world = {
    .has_tiles = true, .has_view = true, .has_every_feature = true};

static AllocationCounter counter;

typedef struct Save {
    void *bytes;
    size_t size;
} Save;

/* The caller frees its bytes. */
static Save save_of(const sward_world *world) {
    Save save = {.size = sward_save_size(world)};
    save.bytes = malloc(save.size);
    assert_ok(sward_save(world, NULL, save.bytes, save.size, &last_error));
    return save;
}

/* Returns a save from a random frame of a world's run. */
static Save save_in_mid_run(WorldGenerator generator, int frames) {
    sward_world *world = generate_world(generator, NULL);
    for (uint64_t left = mix64(generator.seed) % (uint64_t)(frames / 3); left > 0; left--)
        play_with_random_calls(generator, world);
    make_random_calls(generator, world);
    Save save = save_of(world);
    sward_world_destroy(world);
    return save;
}

/* A restored world has no spare capacity, and no tile awake that it does not need. */
static sward_world *restored_world(Save save) {
    sward_host_desc host = host_with(&counter);
    sward_world_desc empty = sward_world_defaults();
    sward_world *world;
    assert_ok(sward_world_create(&empty, &host, &world, &last_error));
    assert_ok(sward_restore(world, save.bytes, save.size, NULL, &last_error));
    return world;
}

static void destroy_last_world(sward_world *world) {
    sward_world_destroy(world);
    assert_int_equal(counter.bytes, 0);
}

static uint64_t hash_future(sward_world *world) {
    step(world, 1);
    return sward_run_hash(sward_world_hash(world), sward_state_hash(world));
}

static uint64_t future_of(Save save) {
    sward_world *world = restored_world(save);
    uint64_t future = hash_future(world);
    destroy_last_world(world);
    return future;
}

static void require(bool holds, long failing, const char *harm) {
    if (!holds)
        fail_at(__FILE__, __LINE__, "after allocation %ld has failed, %s", failing, harm);
}

static bool can_be_copied(sward_world *copy, const sward_world *world) {
    Save save = save_of(world);
    sward_status status = sward_restore(copy, save.bytes, save.size, NULL, &last_error);
    free(save.bytes);
    return status == SWARD_OK;
}

/* A save must open at once. It is exact after the next step, which does what was overdue. */
static void check_saves_after_failure(sward_world *world, long failing) {
    sward_world *copy = make_world("{}");
    require(can_be_copied(copy, world), failing, "a save does not open");
    step(world, 1);
    require(can_be_copied(copy, world) && sward_state_hash(copy) == sward_state_hash(world),
            failing, "the next frame's save is wrong");
    destroy_test_worlds();
}

/* Fails each allocation of the step after a save, and returns how many there are. Every other one
 * is followed by more failures, and `turn` picks which. Frees the save. */
static long fail_step_after(Save save, uint64_t turn) {
    uint64_t future = future_of(save);
    for (long failing = 1;; failing++) {
        sward_world *world = restored_world(save);
        sward_state_hash(world); /* From now on, it follows each change. */
        assert_ok(sward_checkpoint_take(world, 0, &last_error));
        fail_allocation(&counter, failing);
        counter.keeps_failing = (turn + (uint64_t)failing) % 2;
        sward_status status = sward_world_step(world, &last_error);
        if (!stop_failing(&counter)) {
            assert_ok(status);
            destroy_last_world(world);
            free(save.bytes);
            return failing - 1;
        }
        require(status == SWARD_OUT_OF_MEMORY, failing, "the step does not say so");
        check_saves_after_failure(world, failing);
        assert_ok(sward_checkpoint_restore(world, 0, &last_error));
        require(hash_future(world) == future, failing, "a rollback does not mend it");
        destroy_last_world(world);
    }
}

static void fail_step(WorldGenerator generator, int frames) {
    assert_true(fail_step_after(save_in_mid_run(generator, frames), generator.seed) > 10);
}

TEST(a_failed_step_leaves_a_world_that_saves_and_that_a_rollback_mends) {
    try_seeds(fail_step, full_world, 1, FRAMES);
}

#define TILED_FIELD                                                                               \
    "{'version': 2, 'rate': 2, 'world': {'max': [40, 40]}, 'species': {'reed': {'base': 'tree', " \
    "'height': 2, 'ignition_chance': 1, 'spread_radius': 3, 'spread_interval': 0.4, %s}},"        \
    " 'plants': [{'species': 'reed', 'grid': 2, 'tile': 4}], %s}"
#define SPARK "'fires': [{'position': [9, 9], 'radius': 1}]"

TEST(so_does_a_step_that_fails_to_wake_a_tile_for_any_reason) {
    static const struct {
        const char *species, *things;
        int frame; /* before the step in which tiles wake */
    } causes[] = {
        {"'burn_time': 9", SPARK, 0},
        {"'burn_time': 9", SPARK, 1},
        {"'spread_speed': 6", SPARK, 1},
        {"'embers': {'rate': 60, 'distance': 4, 'chance': 1}, 'burn_time': 0.1",
         "'wind': {'speed': 30}, " SPARK, 2},
        {"'break_speed': 5, 'fall_as_body': true",
         "'wind_zones': [{'type': 'radial', 'position': [9, 9], 'radius': 3, 'speed': 60}]", 0},
        {"'break_shock': 0.1", "'explosions': [{'position': [9, 9], 'radius': 3}]", 0},
        {"'break_shock': 0.1",
         "'explosions': [{'position': [9, 9], 'radius': 0.5}], 'bodies': [{'shape': 'sphere', "
         "'radius': 1, 'position': [9, 9], 'break_shock': 0.1, 'explosion': {'radius': 4}}]",
         0},
        {"'fall_as_body': true", "'cutters': [{'position': [9, 9]}]", 0},
        /* The second cutter's four tiles fill the room that the restore has left. */
        {"'regrow_time': 1.2",
         "'cutters': [{'position': [9, 9], 'end': 0.1}, "
         "{'position': [28, 28], 'radius': 1.5, 'start': 1.1}]",
         2},
        {"'flutter': 1", "'views': [{'path': [[0, 2, 2], [3, 38, 38]], 'radius': 3}]", 1},
        {"'flutter': 1", "'views': [{'position': [9, 9], 'radius': 1, 'start': 0.9}]", 0},
    };
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        sward_world *world = make_world(TILED_FIELD, causes[i].species, causes[i].things);
        step(world, causes[i].frame);
        Save save = save_of(world);
        copy_world(world, world);
        size_t awake_count = world->plants.tiles.awake.count;
        step(world, 1);
        assert_true(world->plants.tiles.awake.count > awake_count);
        assert_true(fail_step_after(save, i) > 5);
    }
}

/* A restored world has no quiet tile awake, so this one is stepped from its start each time. */
TEST(a_tile_that_lacks_the_memory_to_sleep_stays_awake_and_loses_nothing) {
    static const char cutter[] = "'cutters': [{'position': [9, 9], 'end': 0.1}]";
    sward_host_desc host = host_with(&counter);
    long failing = 0;
    for (bool has_failed = true; has_failed; destroy_test_worlds()) {
        sward_world *world = make_world_with_host(&host, TILED_FIELD, "'flutter': 1", cutter),
                    *twin = make_world(TILED_FIELD, "'flutter': 1", cutter);
        step(twin, 1);
        for (; twin->plants.tiles.awake.count > 0; step(twin, 1))
            step(world, 1);
        fail_allocation(&counter, ++failing);
        sward_status status = sward_world_step(world, &last_error);
        has_failed = stop_failing(&counter);
        assert_int_equal(status, has_failed ? SWARD_OUT_OF_MEMORY : SWARD_OK);
        assert_int_equal(world->plants.tiles.awake.count > 0, has_failed);
        assert_int_equal(sward_state_hash(world), sward_state_hash(twin));
        assert_int_equal(hash_future(world), hash_future(twin));
    }
    assert_true(failing > 2);
    assert_int_equal(counter.bytes, 0);
}

/* Lighting a chunk's last plant writes to the index of fuel, which a restore leaves unbuilt. */
TEST(so_does_a_step_in_which_a_front_arrives_at_the_last_fuel) {
    sward_world *world =
        make_world("{'rate': 2, 'species': {'reed': {'spread_speed': 2, 'spread_radius': 2, "
                   "'spread_shape': 1, 'ignition_chance': 1}}, "
                   "'fires': [{'position': [9, 9], 'radius': 0.5}], "
                   "'plants': [{'species': 'reed', 'positions': [[9, 9], [10.5, 9]]}]}");
    step(world, 1);
    Save save = save_of(world);
    assert_exactly(metric(world, "ignited"), 1);
    step(world, 1);
    assert_exactly(metric(world, "ignited"), 2);
    assert_true(fail_step_after(save, 0) > 1);
}

/* Fails each allocation of restoring a save, and returns how many there are. Frees the save. */
static long fail_restore_of(Save save) {
    sward_world *world = restored_world(save);
    long start = counter.allocations;
    assert_ok(sward_restore(world, save.bytes, save.size, NULL, &last_error));
    long count = counter.allocations - start;

    assert_ok(sward_checkpoint_take(world, 0, &last_error));
    uint64_t future = hash_future(world), hash = hash_save(world);
    size_t bytes = counter.bytes;
    for (long failing = 1; failing <= count; failing++) {
        fail_allocation(&counter, failing);
        sward_status status = sward_restore(world, save.bytes, save.size, NULL, &last_error);
        require(stop_failing(&counter) && status == SWARD_OUT_OF_MEMORY, failing,
                "the restore does not say so");
        require(counter.bytes == bytes, failing, "memory has leaked");
    }
    assert_int_equal(hash_save(world), hash);
    assert_ok(sward_checkpoint_restore(world, 0, &last_error));
    assert_int_equal(hash_future(world), future);
    destroy_last_world(world);
    free(save.bytes);
    return count;
}

static void fail_restore(WorldGenerator generator, int frames) {
    assert_true(fail_restore_of(save_in_mid_run(generator, frames)) > 100);
}

TEST(a_failed_restore_changes_nothing) {
    try_seeds(fail_restore, full_world, 1, FRAMES);
}

TEST(both_hold_for_things_that_seldom_allocate_in_random_worlds) {
    static const struct {
        const char *species, *things;
        int frame; /* before the step that allocates */
    } cases[] = {
        {"'burn_time': 9", "'rain': [{'position': [9, 9], 'radius': 3}]", 0},
        {"'spread_speed': 0.5", SPARK, 0},
        {"'break_shock': 0.1",
         "'views': [{'position': [9, 9], 'radius': 6}], "
         "'explosions': [{'position': [9, 9], 'radius': 6, 'time': 0.7}]",
         1},
        {"'burn_time': 9",
         "'fires': [{'position': [10, 10], 'radius': 0.3}], 'bodies': [{'shape': 'sphere', "
         "'radius': 0.3, 'position': [10, 10], 'explosion': {'radius': 0.5}, "
         "'fuel': {'ignition_chance': 1, 'burn_time': 0.7}}]",
         1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sward_world *world = make_world(TILED_FIELD, cases[i].species, cases[i].things);
        step(world, cases[i].frame);
        Save before = save_of(world);
        step(world, 1);
        assert_true(fail_restore_of(save_of(world)) > 10);
        assert_true(fail_step_after(before, i) > 0);
    }
}

TEST(a_failed_restore_of_what_is_yet_to_happen_changes_nothing) {
    sward_world *world =
        make_world(TILED_FIELD, "'flutter': 1",
                   "'views': [{'position': [9, 9], 'radius': 1}], "
                   "'projectiles': [{'name': 'shot', 'position': [5, 5, 5], 'velocity': [1, 0, 0], "
                   "'time': 9}], "
                   "'wind': {'changes': [{'time': 1}, {'time': 2}, {'time': 3}, {'time': 4}]}");
    assert_true(fail_restore_of(save_of(world)) > 10);
}

/* The history of the rain keeps the roof's geometry, which the restore must build. */
TEST(a_failed_restore_of_rain_on_a_removed_roof_changes_nothing) {
    sward_world *world = make_world(
        TILED_FIELD, "'burn_time': 9",
        "'rain': [{'position': [9, 9], 'radius': 3}], 'bodies': [{'shape': 'hull', 'mass': 0, "
        "'points': [[0, 0, 0], [3, 0, 0], [0, 1, 0], [0, 0, 3]], 'position': [8, 4, 8]}]");
    step(world, 1);
    assert_ok(sward_body_remove(world, (sward_body_id){0}, &last_error));
    assert_ok(sward_geometry_remove(world, (sward_geometry_id){0}, &last_error));
    assert_true(fail_restore_of(save_of(world)) > 10);
}

static void fail_checkpoint(WorldGenerator generator, int frames) {
    Save save = save_in_mid_run(generator, frames);
    sward_world *world = restored_world(save);
    assert_ok(sward_checkpoint_take(world, 0, &last_error));
    uint64_t future = hash_future(world);
    long failing = 0;
    for (bool has_failed = true; has_failed;) {
        uint64_t hash = sward_state_hash(world);
        sward_checkpoint_drop(world, 1);
        fail_allocation(&counter, ++failing);
        sward_status status = sward_checkpoint_take(world, 1, &last_error);
        has_failed = stop_failing(&counter);
        assert_int_equal(status, has_failed ? SWARD_OUT_OF_MEMORY : SWARD_OK);
        assert_int_equal(sward_checkpoint_restore(world, 1, &last_error),
                         has_failed ? SWARD_BAD_INPUT : SWARD_OK);
        require(sward_state_hash(world) == hash, failing, "the world has changed");
        assert_ok(sward_checkpoint_restore(world, 0, &last_error));
        require(hash_future(world) == future, failing, "another slot has changed");
    }
    assert_true(failing > 10);
    destroy_last_world(world);
    free(save.bytes);
}

TEST(a_failed_checkpoint_loses_only_its_own_slot) {
    try_seeds(fail_checkpoint, full_world, 1, FRAMES);
}

/* Repeats a call until none of its allocations fails, and returns its status then. A failed call
 * may keep the room that it has reserved, and then another allocation has the same number. */
static sward_status invoke_until_done(sward_world *world, const Call *call,
                                      WorldGenerator generator) {
    uint64_t hash = hash_save(world);
    for (long failing = 1;;) {
        size_t bytes = counter.bytes;
        fail_allocation(&counter, failing);
        sward_status status = sward_call_invoke(world, call, &last_error);
        if (!stop_failing(&counter))
            return status;
        if (status != SWARD_OUT_OF_MEMORY || hash_save(world) != hash)
            fail_at(__FILE__, __LINE__, "seed %d: verb %d on %s mishandles its allocation %ld",
                    (int)generator.seed, (int)call->verb, call->fields->name, failing);
        failing += counter.bytes == bytes;
    }
}

static void fail_calls(WorldGenerator generator, int frames) {
    Save save = save_in_mid_run(generator, frames);
    sward_world *world = restored_world(save), *twin = make_world("{}");
    copy_world(twin, world);
    for (uint64_t round = 0; round < 6; round++) {
        /* This makes the world share what it can, so that a change must copy it. */
        assert_ok(sward_checkpoint_take(world, 0, &last_error));
        GenState gen = {random_key(generator.seed, round), .has_tiles = round % 2,
                        .now = sward_world_time(world)};
        for (int i = 0; i < 12; i++) {
            _Alignas(max_align_t) char desc[MAX_DESC_SIZE];
            Call call = {VERB_ACT, &sward_act_call_fields, .desc = desc};
            if (i % 4 == 0)
                gen_act_call(&gen, twin, (ActCall *)(void *)desc);
            else
                call = gen_call(&gen, twin, false, desc);
            assert_int_equal(invoke_until_done(world, &call, generator),
                             sward_call_invoke(twin, &call, &last_error));
        }
        assert_int_equal(hash_future(world), hash_future(twin));
    }
    destroy_last_world(world);
    destroy_test_worlds();
    free(save.bytes);
}

TEST(a_failed_call_changes_nothing_and_can_be_made_again) {
    try_seeds(fail_calls, full_world, 1, FRAMES);
}
