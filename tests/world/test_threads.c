/* Separate worlds on concurrent threads. `make races` runs this under ThreadSanitizer. */
#include "support/worlds.h"

#include <pthread.h>

typedef struct Run {
    const char *path;
    int32_t threads;
    uint64_t hash; /* 0 if anything failed */
    const sward_storage *storage;
} Run;

static void *run_scene(void *data) {
    Run *run = data;
    sward_scene_desc desc = sward_scene_defaults();
    desc.path = run->path;
    desc.storage = run->storage;
    sward_host_desc host = sward_host_defaults();
    host.threads = run->threads;
    sward_scene *scene;
    sward_world *world = NULL;
    bool failed = sward_scene_load(&desc, &scene, NULL) ||
                  sward_scene_create_world(scene, &host, &world, NULL);
    for (int frame = 0; frame < 30 && !failed; frame++) {
        failed = sward_checkpoint_take(world, 0, NULL) || sward_world_step(world, NULL);
        run->hash = failed ? 0 : sward_run_hash(run->hash, sward_world_hash(world));
    }
    sward_world_destroy(world);
    sward_scene_destroy(scene);
    return NULL;
}

TEST(eight_worlds_on_eight_threads_give_the_hashes_that_each_gives_alone) {
    const char *const paths[] = {"fixtures/garden.json", "fixtures/siege.json",
                                 "fixtures/stacks.json", "fixtures/uplands.json"};
    Run runs[8];
    pthread_t threads[8];
    for (size_t i = 0; i < 8; i++) {
        runs[i] = (Run){paths[i % 4], .threads = i < 4 ? 1 : 3};
        assert_int_equal(pthread_create(&threads[i], NULL, run_scene, &runs[i]), 0);
    }
    for (size_t i = 0; i < 8; i++)
        pthread_join(threads[i], NULL);
    for (size_t i = 0; i < 4; i++) {
        Run alone = {paths[i], .threads = 1};
        run_scene(&alone);
        assert_true(alone.hash != 0 && runs[i].hash == alone.hash &&
                    runs[i + 4].hash == alone.hash);
    }
}

TEST(threads_read_one_storage_at_once) {
    const char *json = "{\"plants\": [{\"file\": \"./a.csv\"}]}", *csv = "species,x,z\ntree,1,2\n";
    sward_storage *storage;
    assert_ok(sward_storage_create(NULL, &storage, &last_error));
    assert_ok(sward_storage_put(storage, "a.json", json, strlen(json), &last_error));
    assert_ok(sward_storage_put(storage, "a.csv", csv, strlen(csv), &last_error));
    Run runs[4];
    pthread_t threads[4];
    for (size_t i = 0; i < 4; i++) {
        runs[i] = (Run){"a.json", .threads = 1, .storage = storage};
        assert_int_equal(pthread_create(&threads[i], NULL, run_scene, &runs[i]), 0);
    }
    for (size_t i = 0; i < 4; i++) {
        pthread_join(threads[i], NULL);
        assert_true(runs[i].hash != 0 && runs[i].hash == runs[0].hash);
    }
    sward_storage_destroy(storage);
}
