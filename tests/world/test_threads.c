/* Worlds side by side. `make races` runs this under ThreadSanitizer. */
#include "support/worlds.h"

#include <pthread.h>

typedef struct Life {
    const char *path;
    int32_t threads;
    uint64_t hash; /* 0 if anything failed */
} Life;

static void *live(void *data) {
    Life *life = data;
    sward_scene_desc desc = sward_scene_defaults();
    desc.path = life->path;
    sward_host_desc host = sward_host_defaults();
    host.threads = life->threads;
    sward_scene *scene;
    sward_world *world = NULL;
    bool failed = sward_scene_load(&desc, &scene, NULL) ||
                  sward_scene_create_world(scene, &host, &world, NULL);
    for (int frame = 0; frame < 30 && !failed; frame++) {
        failed = sward_checkpoint_take(world, 0, NULL) || sward_world_step(world, NULL);
        life->hash = failed ? 0 : sward_run_hash(life->hash, sward_world_hash(world));
    }
    sward_world_destroy(world);
    sward_scene_destroy(scene);
    return NULL;
}

TEST(eight_worlds_on_eight_threads_go_as_each_would_alone) {
    const char *const paths[] = {"fixtures/garden.json", "fixtures/siege.json",
                                 "fixtures/stacks.json", "fixtures/uplands.json"};
    Life lives[8];
    pthread_t threads[8];
    for (size_t i = 0; i < 8; i++) {
        lives[i] = (Life){paths[i % 4], .threads = i < 4 ? 1 : 3};
        assert_int_equal(pthread_create(&threads[i], NULL, live, &lives[i]), 0);
    }
    for (size_t i = 0; i < 8; i++)
        pthread_join(threads[i], NULL);
    for (size_t i = 0; i < 4; i++) {
        Life alone = {paths[i], .threads = 1};
        live(&alone);
        assert_true(alone.hash != 0 && lives[i].hash == alone.hash &&
                    lives[i + 4].hash == alone.hash);
    }
}
