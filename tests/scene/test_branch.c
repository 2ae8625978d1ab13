/* Giving a running world another future with sward_scene_branch. */
#include "support/failing_allocator.h"
#include "support/worlds.h"

static const char *const changes[] = {"seed=5", "wind.direction=90"};

static sward_scene *scene_with(const char *const *overrides, size_t count) {
    sward_scene_desc desc = sward_scene_defaults();
    desc.text =
        "{\"rate\": 20, \"world\": {\"max\": [12, 12]}, \"wind\": {\"speed\": 6, \"gust\": 0.3},"
        " \"plants\": [{\"species\": \"grass_medium\", \"density\": 4}],"
        " \"fires\": [{\"position\": [4, 6], \"radius\": 1}]}";
    desc.text_size = strlen(desc.text);
    desc.overrides = overrides;
    desc.override_count = count;
    sward_scene *scene;
    assert_ok(sward_scene_load(&desc, &scene, &last_error));
    return scene;
}

static sward_world *running_world(const sward_scene *scene, const sward_host_desc *host) {
    sward_world *world;
    assert_ok(sward_scene_create_world(scene, host, &world, &last_error));
    step(world, 20);
    return world;
}

TEST(an_input_log_replays_a_branch) {
    sward_scene *base = scene_with(NULL, 0), *scene = scene_with(changes, COUNT_OF(changes));
    sward_world *world = running_world(base, NULL), *replayed = make_world("{}");
    copy_world(replayed, world);
    uint64_t plain = step_and_hash_frames(replayed, 40);

    assert_ok(sward_inputs_start(world, SWARD_LOG_FROM_STATE, &last_error));
    assert_ok(sward_scene_branch(scene, base, world, &last_error));
    assert_int_equal(sward_world_seed(world), 5);
    uint64_t branched = step_and_hash_frames(world, 40);
    assert_int_not_equal(branched, plain);
    sward_replay *replay = replay_of(world);
    assert_ok(sward_replay_begin(replay, replayed, &last_error));
    assert_ok(sward_replay_apply(replay, replayed, &last_error));
    assert_int_equal(step_and_hash_frames(replayed, 40), branched);

    sward_replay_destroy(replay);
    sward_world_destroy(world);
    sward_scene_destroy(scene);
    sward_scene_destroy(base);
}

TEST(a_refused_override_leaves_the_world_alone) {
    sward_scene *base = scene_with(NULL, 0),
                *scene = scene_with((const char *[]){"seed=5", "plants.0.density=2"}, 2);
    sward_world *world = running_world(base, NULL);
    uint64_t before = hash_save(world);
    assert_int_equal(sward_scene_branch(scene, base, world, &last_error), SWARD_BAD_INPUT);
    assert_string_equal(last_error.key, "plants[0].density");
    assert_int_equal(hash_save(world), before);
    sward_world_destroy(world);
    sward_scene_destroy(scene);
    sward_scene_destroy(base);
}

TEST(a_new_seed_that_lacks_memory_leaves_the_world_alone) {
    sward_scene *base = scene_with(NULL, 0), *scene = scene_with(changes, 1);
    AllocationCounter counter = {.failing = -1};
    sward_host_desc host = host_with(&counter);
    sward_world *world = running_world(base, &host);
    uint64_t before = hash_save(world);
    long failures = 0;
    for (;; failures++) {
        fail_allocation(&counter, failures + 1);
        sward_status status = sward_scene_branch(scene, base, world, &last_error);
        stop_failing(&counter);
        if (status == SWARD_OK)
            break;
        assert_int_equal(hash_save(world), before);
    }
    assert_true(failures > 5);
    assert_int_not_equal(hash_save(world), before);
    sward_world_destroy(world);
    assert_int_equal(counter.bytes, 0);
    sward_scene_destroy(scene);
    sward_scene_destroy(base);
}
