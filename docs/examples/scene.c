/* Runs a scene to its end, and prints the hash of the run as `sward run` does. Use it to check that
 * your own build of sward agrees with every other. */
#include <inttypes.h>
#include <stdio.h>
#include <sward/sward.h>

static sward_status run(const sward_scene *scene, sward_world *world, sward_error *error) {
    uint64_t hash = sward_run_hash(0, sward_world_hash(world));
    while (sward_world_frame(world) < sward_scene_last_frame(scene)) {
        if (sward_world_step(world, error))
            return error->status;
        hash = sward_run_hash(hash, sward_world_hash(world));
    }
    printf("%016" PRIx64 "\n", hash);
    return SWARD_OK;
}

int main(int argc, char **argv) {
    sward_scene_desc desc = sward_scene_defaults();
    desc.path = argc > 1 ? argv[1] : "-";

    sward_scene *scene = NULL;
    sward_world *world = NULL;
    sward_error error;
    int failed = sward_scene_load(&desc, &scene, &error) ||
                 sward_scene_create_world(scene, NULL, &world, &error) || run(scene, world, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    sward_world_destroy(world);
    sward_scene_destroy(scene);
    return failed;
}
