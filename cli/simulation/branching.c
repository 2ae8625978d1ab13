#include "simulation/branching.h"

#include "console/messages.h"

#include <string.h>

/* Returns the scene with as few of the overrides as give it the hash `saved_hash`, or NULL. */
static sward_scene *find_saved_scene(const Simulation *simulation, const char *path,
                                     uint64_t saved_hash) {
    for (size_t count = 0; saved_hash != 0 && count < simulation->overrides.count; count++) {
        sward_scene *scene;
        load_scene(path, &(StringList){simulation->overrides.items, count}, &scene, NULL);
        if (scene && sward_scene_hash(scene) == saved_hash)
            return scene;
        sward_scene_destroy(scene);
    }
    return NULL;
}

ExitStatus branch_saved_world(Simulation *simulation, const char *path, uint64_t saved_hash) {
    if (saved_hash == simulation->config.scene_hash)
        return EXIT_OK;
    if (strcmp(path, "-") == 0 && simulation->overrides.count > 0)
        return FAIL(EXIT_BAD_INPUT, "--branch reads the scene more than once; give it as a file");
    sward_scene *base = find_saved_scene(simulation, path, saved_hash);
    simulation->is_from_other_scene = saved_hash != 0 && !base;
    if (simulation->overrides.count == 0)
        return EXIT_OK;

    sward_error error;
    sward_status status = base ? SWARD_OK : load_scene(path, &(StringList){0}, &base, &error);
    if (status == SWARD_OK)
        status = sward_scene_branch(simulation->scene, base, NULL, &error);
    if (status == SWARD_BAD_INPUT) {
        simulation->branch_error = error;
        status = SWARD_OK;
    } else if (status == SWARD_OK) {
        status = sward_scene_branch(simulation->scene, base, simulation->world, &error);
        simulation->is_branched = true;
    }
    sward_scene_destroy(base);
    return check_status(status, &error);
}
