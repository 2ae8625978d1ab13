/* Memory use, and recovery from failed allocations. */
#include "base/error.h"
#include "support/failing_allocator.h"
#include "support/random_world.h"

TEST(the_meadow_takes_at_most_80_bytes_a_plant_and_its_steps_none) {
    static AllocationCounter counter;
    sward_host_desc host = host_with(&counter);
    sward_world *world = fixture_world("meadow", &host);
    long allocations = counter.allocations;
    step_and_hash_frames(world, 10);
    assert_int_equal(counter.allocations, allocations);
    assert_int_equal(sward_world_peak_memory(world), counter.peak);
    assert_between((double)counter.peak / metric(world, "plants"), 42, 80);
    destroy_test_worlds();
    assert_int_equal(counter.bytes, 0);
}

static sward_status run_small_scene(const char *path, AllocationCounter *counter) {
    sward_host_desc host = host_with(counter);
    sward_scene_desc desc = sward_scene_defaults();
    desc.path = path;
    desc.allocator = host.allocator;
    desc.overrides = (const char *[]){"world.max=[14, 34]"};
    desc.override_count = 1;
    sward_snapshot_desc snapshot = sward_snapshot_defaults();
    sward_scene *scene;
    sward_world *world = NULL;
    uint64_t size;

    sward_status status = sward_scene_load(&desc, &scene, &last_error);
    if (status == SWARD_OK)
        status = sward_scene_create_world(scene, &host, &world, &last_error);
    for (int frame = 0; frame < 60 && status == SWARD_OK; frame++)
        status = sward_world_step(world, &last_error);
    if (status == SWARD_OK)
        status = sward_snapshot_size(world, &snapshot, &size, &last_error);
    sward_world_destroy(world);
    sward_scene_destroy(scene);
    return status;
}

static void fail_each_allocation(const char *path) {
    AllocationCounter complete = {0};
    assert_ok(run_small_scene(path, &complete));
    assert_true(complete.allocations > 50);
    for (long failing = 1; failing <= complete.allocations; failing++) {
        AllocationCounter counter = {.failing = failing};
        last_error.message[0] = '\0';
        assert_int_equal(run_small_scene(path, &counter), SWARD_OUT_OF_MEMORY);
        assert_contains(last_error.message, "out of memory");
        assert_int_equal(counter.bytes, 0);
    }
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
    fail_each_allocation("fixtures/garden.json");
    fail_each_allocation("fixtures/siege.json");
}

/* Uses every kind of call that a host makes on a running world, and stops at the first failure. */
static sward_status use_world(sward_world *world, const void *save, size_t size) {
    sward_texture_desc texture = sward_texture_defaults();
    texture.buffer = &texture;
    texture.width = texture.height = 1;
    texture.max = (sward_vec2){9, 9};
    texture.blend = 0.5;
    TRY(sward_restore(world, save, size, NULL, &last_error));
    TRY(sward_inputs_start(world, SWARD_LOG_FROM_STATE, &last_error));
    for (uint32_t frame = 0; frame < 40; frame++) {
        TRY(sward_checkpoint_take(world, frame % 2, &last_error));
        for (uint64_t seed = 0; seed < 2; seed++)
            make_random_calls((WorldGenerator){.seed = seed}, world);
        TRY(sward_world_step(world, &last_error));
    }
    TRY(sward_inputs_write(world, "/dev/null", &last_error));
    TRY(sward_checkpoint_restore(world, 0, &last_error));
    TRY(sward_texture_fill(world, &texture, &last_error));
    return sward_inputs_write(world, "/dev/null", &last_error);
}

TEST(a_world_is_usable_after_any_failed_allocation) {
    sward_world *source = make_world(
        "{'world': {'max': [40, 40]}, 'terrain': {'heights': [[1, 1], [0, 1]]}, "
        "'lakes': [{'position': [0, 40], 'level': 0.2}], 'rivers': [{'count': 1, 'margin': "
        "8}], 'forests': [{'count': 1, 'radius': 6}],"
        "'plants': [{'species': 'vine', 'count': 90}], 'bodies': "
        "[{'shape': 'sphere', 'radius': 1, 'position': [9, 9]}]}");
    size_t size = sward_save_size(source);
    void *save = malloc(size);
    assert_ok(sward_save(source, NULL, save, size, &last_error));
    sward_world_desc empty = sward_world_defaults();
    long failures = 0;
    for (bool has_failed = true; has_failed; failures++) {
        AllocationCounter counter = {0};
        sward_host_desc host = host_with(&counter);
        sward_world *world;
        assert_ok(sward_world_create(&empty, &host, &world, &last_error));
        fail_allocation(&counter, failures + 1);
        random_call_oom_count = 0;
        sward_status status = use_world(world, save, size);
        if (status != SWARD_OUT_OF_MEMORY)
            assert_ok(status);
        has_failed = stop_failing(&counter);
        assert_int_equal(status == SWARD_OUT_OF_MEMORY || random_call_oom_count > 0, has_failed);

        step(world, 2);
        copy_world(source, world);
        assert_int_equal(step_and_hash_frames(world, 2), step_and_hash_frames(source, 2));
        sward_world_destroy(world);
        assert_int_equal(counter.bytes, 0);
    }
    assert_true(failures > 300);
    free(save);
}

TEST(neither_a_steady_step_with_bodies_nor_a_checkpoint_restore_allocates) {
    static AllocationCounter counter;
    sward_host_desc host = host_with(&counter);
    sward_world *world = make_world_with_host(
        &host, "{'world': {'sleep': false}, 'wind': {'speed': 3, 'gust': 0.3}, 'plants': "
               "[{'species': 'flower', 'count': 40000}], 'probes': [{'position': [1, 1]}],"
               "'benders': [{'path': [[0, 0, 0], [9, 90, 90]]}], 'walkers': [{'position': [9, 50], "
               "'route': [[90, 50]], 'bend': {}}],"
               "'bodies': [{'shape': 'box', 'size': [1, 1, 1], 'position': [5, 0.5, 9], 'bend': "
               "{}, 'repeat': {'count': [9, 3, 1], 'step': [2, 1, 0]}}]}");
    step_and_hash_frames(world, 60);
    assert_int_equal(counter.bytes, sward_world_memory(world));
    for (uint32_t frame = 0; frame < 200; frame++) {
        assert_ok(sward_checkpoint_take(world, frame % 4, &last_error));
        long allocations = counter.allocations;
        step(world, 1);
        assert_ok(sward_checkpoint_restore(world, frame % 4, &last_error));
        step_and_hash_frames(world, 1);
        assert_int_equal(counter.allocations, allocations);
    }
}

#define LARGE_FIELD "{'wind': {'speed': 5}, 'plants': [{'species': 'flower', 'count': 70000}]}"

static double blended_height(sward_world *world) {
    sward_pose pose;
    assert_ok(sward_pose_get(world, SWARD_LIST_BODIES, 0, 0.5, &pose, &last_error));
    return pose.position.y;
}

TEST(a_step_with_no_memory_for_the_old_poses_succeeds_and_is_not_blended) {
    static AllocationCounter counter;
    sward_host_desc host = host_with(&counter);
    sward_world *world = make_world_with_host(
        &host, "{'bodies': [{'shape': 'sphere', 'radius': 1, 'position': [9, 50, 9]}], "
               "'walkers': [{'position': [5, 5]}]}");
    step(world, 9);
    blended_height(world); /* From now on, steps keep the old poses. */
    /* The bodies' poses are allocated first, and then the walkers'. */
    FOR_EACH_VALUE (failing, 1, 2) {
        fail_allocation(&counter, (long)failing);
        step(world, 1);
        assert_true(stop_failing(&counter));
        assert_near(blended_height(world), cell_value(world, "bodies.y", 0), 1e-4);
    }
    step(world, 1);
    assert_true(blended_height(world) > cell_value(world, "bodies.y", 0) + 0.01);
}

TEST(a_restore_with_no_memory_to_restart_the_log_succeeds_and_loses_the_log) {
    static AllocationCounter counter;
    sward_host_desc host = host_with(&counter);
    sward_world *world = make_world_with_host(&host, "{'wind': {'speed': 5}}");
    uint64_t hash = hash_save(world);
    assert_ok(sward_checkpoint_take(world, 0, &last_error));
    assert_ok(sward_inputs_start(world, SWARD_LOG_FROM_STATE, &last_error));
    step(world, 1);
    fail_allocation(&counter, 1);
    assert_ok(sward_checkpoint_restore(world, 0, &last_error));
    assert_true(stop_failing(&counter));
    assert_int_equal(hash_save(world), hash);
    assert_int_equal(sward_inputs_write(world, "/dev/null", &last_error), SWARD_OUT_OF_MEMORY);
    assert_ok(sward_inputs_start(world, SWARD_LOG_FROM_STATE, &last_error));
    assert_ok(sward_inputs_write(world, "/dev/null", &last_error));
}

TEST(a_world_with_no_memory_for_threads_gets_the_same_result_without_them) {
    static AllocationCounter counter;
    sward_host_desc host = host_with(&counter);
    host.threads = 3;
    sward_world *world = make_world_with_host(&host, LARGE_FIELD);
    fail_allocation(&counter, 1);
    uint64_t hash = step_and_hash_frames(world, 2);
    assert_true(stop_failing(&counter));
    assert_int_equal(hash, step_and_hash_frames(make_world(LARGE_FIELD), 2));
}

TEST(a_texture_that_lacks_memory_to_fill_its_gaps_can_be_asked_for_again) {
    static AllocationCounter counter;
    sward_host_desc host = host_with(&counter);
    float texels[2][8 * 8][2];
    sward_texture_desc desc = sward_texture_defaults();
    desc.stride = sizeof texels[0][0];
    desc.width = desc.height = 8;
    desc.max = (sward_vec2){1, 1};
    desc.fill_distance = 2;
    desc.bend = 0;
    FOR_EACH_VALUE (failing, 1, 2) {
        sward_world *world = make_world_with_host(&host, LARGE_FIELD);
        step(world, 3);
        desc.buffer = texels[failing == 2];
        fail_allocation(&counter, (long)failing);
        assert_int_equal(sward_texture_fill(world, &desc, &last_error), SWARD_OUT_OF_MEMORY);
        assert_ok(sward_texture_fill(world, &desc, &last_error));
    }
    assert_memory_equal(texels[0], texels[1], sizeof texels[0]);
}
