/* Scene files. A scene is a script of the public calls, so it can say nothing that a host cannot.
 * These are the only functions that need cJSON at link time. */
#ifndef SWARD_SCENE_H
#define SWARD_SCENE_H

#include "mesh.h"

typedef struct sward_scene sward_scene;

typedef struct sward_scene_desc {
    size_t struct_size;
    /* The file to read, or "-" for standard input. Files that the scene names are looked for
     * beside it. With `text` it only names the scene in messages, and may be NULL. */
    const char *path;
    const char *text;
    size_t text_size;
    const char *const *overrides; /* each as for --set: "wind.speed=12" */
    size_t override_count;
    sward_allocator allocator;
} sward_scene_desc;

SWARD_DEFAULTS(scene)

SWARD_API sward_status sward_scene_load(const sward_scene_desc *desc, sward_scene **scene,
                                        sward_error *error);

/* Accepts NULL. Worlds made from the scene live on. */
SWARD_API void sward_scene_destroy(sward_scene *scene);

/* Makes the scene's world at frame 0. Faults that only show in the making, such as an unknown
 * species, are reported here with their place in the file. `host` may be NULL. */
SWARD_API sward_status sward_scene_create_world(const sward_scene *scene,
                                                const sward_host_desc *host, sward_world **world,
                                                sward_error *error);

/* Empty if the scene has none. */
SWARD_API const char *sward_scene_name(const sward_scene *scene);

/* The paths of the files that it was read from, its own first; NULL past the last. */
SWARD_API const char *sward_scene_file(const sward_scene *scene, size_t index);

/* In seconds; and the first frame at or after that. */
SWARD_API double sward_scene_duration(const sward_scene *scene);
SWARD_API int64_t sward_scene_last_frame(const sward_scene *scene);

/* A hash of the scene as understood: spelling, order, comments and defaults do not count. */
SWARD_API uint64_t sward_scene_hash(const sward_scene *scene);

/* An entry of `expect`. */
typedef struct sward_expectation {
    const char *metric; /* as sward_world_metric names it, or "frames" */
    double min, max;    /* -SWARD_NEVER and SWARD_NEVER where there is none */
    double time;        /* SWARD_AUTO for the end of the run */
} sward_expectation;

/* Call with index 0, 1, ... until it returns false. */
SWARD_API bool sward_scene_expectation(const sward_scene *scene, size_t index,
                                       sward_expectation *expectation);

typedef void sward_text_visitor(void *context, const char *text);

/* Gives the JSON Schema of scenes, piece by piece. */
SWARD_API void sward_scene_schema(sward_text_visitor *print, void *context);

/* Changes a mesh's description by "key=value" texts, as `sward plant --set` does. */
SWARD_API sward_status sward_mesh_override(sward_mesh_desc *desc, const char *const *overrides,
                                           size_t count, sward_error *error);

#endif
