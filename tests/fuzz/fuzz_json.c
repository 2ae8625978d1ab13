/* Loads a scene, but builds no world. That tries far more texts in a second than fuzz_scene.c. */
#include "fuzz.h"

FUZZ_TARGET {
    sward_scene_desc desc = sward_scene_defaults();
    desc.text = (const char *)data;
    desc.text_size = size;
    desc.allocator = limited_allocator;
    sward_error error;
    sward_scene *scene;
    if (check_result(sward_scene_load(&desc, &scene, &error), &error))
        sward_scene_destroy(scene);
    return 0;
}
