/* Property tests: under random calls, a random world stays finite, and gives the same hashes after
 * a rollback, after a save, in a replay and on any back end. Set SWARD_SEEDS=1..500 to try more
 * seeds. */
#include "support/random_descs.h"
#include "support/random_world.h"
#include "world/world.h"

static void assert_all_finite(const sward_world *world, WorldGenerator generator) {
    sward_column column;
    for (size_t i = 0; sward_column_at(world, i, &column); i++)
        for (size_t row = 0;
             (column.type == SWARD_FLOAT32 || column.type == SWARD_FLOAT64) && row < column.count;
             row++) {
            int kind = column.type == SWARD_FLOAT32
                           ? fpclassify(((const float *)column.data)[row])
                           : fpclassify(((const double *)column.data)[row]);
            if (kind != FP_NORMAL && kind != FP_ZERO)
                fail_at(__FILE__, __LINE__, "seed %d, frame %d: %s.%s is not normal in row %zu",
                        (int)generator.seed, (int)sward_world_frame(world), column.table,
                        column.name, row);
        }
}

static void step_and_compare(sward_world *world, sward_world *reference, uint64_t expected,
                             WorldGenerator generator, const char *how) {
    if (step_with_random_calls(generator, world) == expected)
        return;
    if (sward_world_hash(world) == sward_world_hash(reference))
        fail_at(__FILE__, __LINE__, "seed %d, frame %d differs in a call or in the state hash %s",
                (int)generator.seed, (int)sward_world_frame(world), how);
    sward_column own, other;
    for (size_t i = 0; sward_column_at(world, i, &own) && sward_column_at(reference, i, &other);
         i++)
        if (own.count != other.count ||
            (own.count > 0 &&
             memcmp(own.data, other.data, own.count * sward_type_size(own.type)) != 0))
            break;
    fail_at(__FILE__, __LINE__, "seed %d, frame %d differs in %s.%s %s", (int)generator.seed,
            (int)sward_world_frame(world), own.table, own.name, how);
}

/* Replays the log of `live`, whose state hash after each step is given. */
static void check_replay(sward_world *live, const uint64_t *states, WorldGenerator generator) {
    sward_replay *replay = replay_of(live);
    sward_world *world = generate_world(generator, NULL);
    assert_ok(sward_replay_begin(replay, world, &last_error));
    for (int frame = 0; frame < sward_world_frame(live); frame++) {
        assert_ok(sward_replay_apply(replay, world, &last_error));
        step(world, 1);
        if (sward_state_hash(world) != states[frame])
            fail_at(__FILE__, __LINE__, "seed %d, frame %d differs in a replay",
                    (int)generator.seed, frame + 1);
    }
    assert_int_equal(sward_world_hash(world), sward_world_hash(live));
    sward_world_destroy(world);
    sward_replay_destroy(replay);
}

static void try_seed(WorldGenerator generator, int frames) {
    sward_host_desc host = sward_host_defaults();
    host.threads = 1;
    sward_world *reference = generate_world(generator, &host);
    host = threaded_host(generator.seed / 4);
    sward_world *rolled = generate_world(generator, &host),
                *saved = generate_world(generator, NULL);

    uint64_t states[FRAMES];
    assert_ok(sward_inputs_start(
        reference, generator.seed % 2 ? SWARD_LOG_FROM_STATE : SWARD_LOG_FROM_SCENE, &last_error));

    WorldGenerator earlier = generator, abandoned = generator;
    earlier.seed = generator.seed + (UINT64_C(1) << 32);
    abandoned.seed = ~generator.seed;
    for (int frame = 0; frame < frames; frame++) {
        /* In odd frames, calls come before the checkpoint or save as well as after it. */
        if (frame % 2) {
            uint64_t calls = make_random_calls(earlier, reference);
            assert_int_equal(make_random_calls(earlier, rolled), calls);
            assert_int_equal(make_random_calls(earlier, saved), calls);
        }
        make_random_queries(generator, rolled);
        assert_ok(sward_checkpoint_take(rolled, (uint32_t)frame % 3, &last_error));
        for (int i = 0; i < frame % 4; i++)
            step_with_random_calls(abandoned, rolled);
        assert_ok(sward_checkpoint_restore(rolled, (uint32_t)frame % 3, &last_error));
        if (frame % 3 == 0)
            copy_world(saved, saved);

        /* A loaded world has no cached hashes, and the others have followed every change. */
        uint64_t state = sward_state_hash(reference);
        if (sward_state_hash(rolled) != state || sward_state_hash(saved) != state)
            fail_at(__FILE__, __LINE__, "seed %d, frame %d: a %s changes the state hash",
                    (int)generator.seed, frame,
                    sward_state_hash(saved) != state ? "save" : "rollback");

        /* A save shows hidden state too, which may take many frames to reach a hash. */
        if (frame % 15 == 0 && hash_save(rolled) != hash_save(reference))
            fail_at(__FILE__, __LINE__, "seed %d, frame %d: a rollback changes the save",
                    (int)generator.seed, frame);

        uint64_t expected = step_with_random_calls(generator, reference);
        states[frame] = sward_state_hash(reference);
        assert_all_finite(reference, generator);
        step_and_compare(rolled, reference, expected, generator,
                         "on another back end, after a rollback");
        step_and_compare(saved, reference, expected, generator, "after a save");
    }
    check_replay(reference, states, generator);
    sward_world_destroy(reference);
    sward_world_destroy(rolled);
    sward_world_destroy(saved);
}

/* Makes a call that adds a bender or a probe, or sets the force weights. */
static void change_show(GenState *gen, sward_world *world) {
    _Alignas(max_align_t) char desc[MAX_DESC_SIZE];
    const Call calls[] = {{VERB_ADD, &sward_bender_fields, .desc = desc},
                          {VERB_ADD, &sward_probe_fields, .desc = desc},
                          {VERB_UPDATE, &sward_force_weights_fields, .desc = desc}};
    const Call *call = &calls[gen_below(gen, COUNT_OF(calls))];
    gen->now = sward_world_time(world);
    gen_desc(gen, world, call->fields, desc);
    sward_call_invoke(world, call, NULL);
}

/* The random calls may have turned it off. */
static void ensure_prompt_breaks(sward_world *world) {
    sward_world_desc desc = world->desc;
    desc.prompt_breaks = SWARD_ON;
    if (world->desc.prompt_breaks != SWARD_ON)
        assert_ok(sward_world_update(world, &desc, &last_error));
}

/* Runs a plain world, one with more show and other user values, and one with none that is hashed
 * only now and then. */
static void try_show(WorldGenerator generator, int frames) {
    enum {
        PLAIN,
        SHOWY,
        STILL,
        WORLD_COUNT
    };
    sward_world *worlds[WORLD_COUNT];
    WorldGenerator generators[] = {generator, generator, generator};
    generators[SHOWY].user_offset = 5000;
    for (size_t i = 0; i < WORLD_COUNT; i++)
        worlds[i] = generate_world(generators[i], NULL);
    worlds[STILL]->plants.skips_sway = true;
    GenState gen = {.key = generator.seed};
    for (int frame = 1; frame <= frames; frame++) {
        if (frame % 8 == 1)
            change_show(&gen, worlds[SHOWY]);
        for (size_t i = 0; i < WORLD_COUNT; i++) {
            make_random_calls(generators[i], worlds[i]);
            ensure_prompt_breaks(worlds[i]);
            step(worlds[i], 1);
        }
        for (size_t i = SHOWY; i <= (frame % 10 == 0 ? STILL : SHOWY); i++)
            if (sward_state_hash(worlds[i]) != sward_state_hash(worlds[PLAIN]))
                fail_at(__FILE__, __LINE__, "seed %d, frame %d: play differs with %s show",
                        (int)generator.seed, frame, i == SHOWY ? "more" : "no");
    }
    assert_int_not_equal(hash_save(worlds[SHOWY]), hash_save(worlds[PLAIN]));
    for (size_t i = 0; i < WORLD_COUNT; i++)
        sward_world_destroy(worlds[i]);
}

static bool has_fallen_plant(const Bodies *bodies) {
    for (size_t row = 0; row < bodies->list.count; row++)
        if (body_plant_id(bodies, row) != NO_PLANT)
            return true;
    return false;
}

/* Worlds that refused every call, or in which nothing happened, would pass the other tests. */
TEST(random_worlds_accept_calls_and_burn_and_fell_plants) {
    int burning_worlds = 0, felling_worlds = 0, hulls = 0, meshes = 0;
    for (WorldGenerator generator = {.seed = 1}; generator.seed <= 8; generator.seed++) {
        sward_world *world = generate_world(generator, NULL);
        assert_true(metric(world, "bodies") > 0 && count_table_rows(world, "walkers") > 0);
        for (size_t row = 0; row < world->bodies.list.count; row++) {
            hulls += world->bodies.list.items[row].shape.type == SHAPE_HULL;
            meshes += world->bodies.list.items[row].shape.type == SHAPE_MESH;
        }
        random_call_ok_count = 0;
        bool has_felled = false;
        for (int frame = 0; frame < FRAMES; frame++) {
            step_with_random_calls(generator, world);
            has_felled |= has_fallen_plant(&world->bodies);
        }
        felling_worlds += has_felled;

        /* There is one call a frame on average. Many are refused, as their ids are random. */
        assert_true(random_call_ok_count > FRAMES / 5);
        burning_worlds += metric(world, "ignited") > 0;
        sward_world_destroy(world);
    }
    assert_true(hulls >= 8 && meshes >= 8);
    assert_true(burning_worlds >= 7 && felling_worlds >= 4);
}

TEST(usual_values_stay_finite_and_give_one_hash) {
    try_seeds(try_seed, (WorldGenerator){.full_range = false}, TRIALS(16), FRAMES);
}

TEST(extreme_values_stay_finite_and_give_one_hash) {
    /* Huge bodies that overlap everything make these worlds slow, so their runs are short. */
    try_seeds(try_seed, (WorldGenerator){.full_range = true}, TRIALS(12), FRAMES / 4);
}

TEST(quiet_worlds_have_sleeping_flames_and_plants_that_regrow_at_rest) {
    int with_sleeping_flames = 0, with_deferred_tests = 0;
    for (WorldGenerator generator = {1, .is_quiet = true}; generator.seed <= 32; generator.seed++) {
        sward_world *world = generate_world(generator, NULL);
        const Wildfire *wildfire = &world->wildfire;
        bool has_slept = false, has_deferred = false;
        for (int frame = 0; frame < FRAMES; frame++) {
            step_with_random_calls(generator, world);
            for (size_t i = 0; i < wildfire->burning.count; i++)
                has_slept |=
                    !wildfire->burning.items[i].is_out &&
                    wildfire->burning.items[i].next_attempt_time < sward_world_time(world) - 1e-3;
            for (size_t i = 0; i < world->plants.chunks.count; i++)
                has_deferred |= world->plants.chunks.items[i].wind_test_deferred;
        }
        with_sleeping_flames += has_slept;
        with_deferred_tests += has_deferred;
        sward_world_destroy(world);
    }
    assert_between(with_sleeping_flames, 16, 32);
    assert_between(with_deferred_tests, 16, 32);
}

TEST(quiet_worlds_give_one_hash) {
    try_seeds(try_seed, (WorldGenerator){.is_quiet = true}, TRIALS(48), FRAMES);
}

TEST(quiet_tiled_worlds_give_one_hash) {
    try_seeds(try_seed, (WorldGenerator){.has_tiles = true, .has_view = true, .is_quiet = true},
              TRIALS(8), FRAMES);
}

TEST(worlds_with_every_feature_give_one_hash) {
    WorldGenerator generator = {.has_tiles = true, .has_view = true, .has_every_feature = true};
    try_seeds(try_seed, generator, TRIALS(8), FRAMES);
}

TEST(worlds_that_differ_only_in_show_give_one_state_hash) {
    try_seeds(try_show, (WorldGenerator){.is_quiet = false}, TRIALS(8), FRAMES);
    try_seeds(try_show, (WorldGenerator){.is_quiet = true}, TRIALS(24), FRAMES);
}
