/* Loading JSON scene files, which docs/scenes.md describes. A scene builds its world through the
 * public API, so a host can do in C whatever a scene does. Only the functions in this header and
 * in run_table.h need cJSON at link time. */
#ifndef SWARD_SCENE_H
#define SWARD_SCENE_H

#include "inspect.h"
#include "mesh.h"
#include "storage.h"

/* A scene that has been parsed and validated. It can create any number of worlds. */
typedef struct sward_scene sward_scene;

/* The library links no image codec, so a host can lend it a decoder, which runs only during
 * sward_scene_load, on its thread. `bytes` are the whole of an image file. Before it returns, it
 * answers with sward_reply_image or sward_reply_error. */
typedef void sward_image_decoder(void *context, const void *bytes, size_t size, sward_reply *reply);

/* The most pixels in an image, or cells in a grid. A decoder can refuse more before it decodes. */
#define SWARD_MAX_RASTER_CELLS (4097 * 4097)

/* A decoded image. Its samples are data, so no gamma or colour profile may be applied to them. */
typedef struct sward_image {
    size_t struct_size;
    int32_t columns, rows;
    int32_t channels; /* 1 is grey or a palette's index, 2 is grey and alpha, 3 RGB and 4 RGBA. */
    int32_t bits;     /* The depth of a sample, from 1 to 16. */
    /* Pixels row by row from the top, with no padding. A sample is a uint8_t if it has up to 8
     * bits, and otherwise a uint16_t in the machine's byte order. */
    const void *samples;
    const uint8_t *palette; /* Red, green, blue and alpha for each index, or NULL. */
    size_t palette_count;   /* The number of colours, which is at most 256. */
} sward_image;

/* Both give an empty image. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_image_init(sward_image *image, size_t struct_size);
static inline sward_image sward_image_defaults(void) {
    sward_image image;
    sward_image_init(&image, sizeof image);
    return image;
}

/* Answers with a decoded image, which is copied. */
SWARD_API void sward_reply_image(sward_reply *reply, const sward_image *image);

/* Where to load a scene from, and what to override in it. */
typedef struct sward_scene_desc {
    size_t struct_size;
    /* The file to read, or "-" for standard input. Paths inside the scene are relative to its
     * folder. If `text` is set, this file is not read: the path names the scene in messages, and
     * may be NULL. */
    const char *path;
    const char *text;             /* The scene's JSON in memory, or NULL to read `path`. */
    size_t text_size;             /* The length of `text` in bytes. */
    const char *const *overrides; /* Changes in the form of --set, such as "wind.speed=12". */
    size_t override_count;
    sward_allocator allocator; /* Supplies the scene's memory, except for cJSON's parse tree. */
    /* Holds `path` and every file that the scene names. If NULL, they are read from the disk. */
    const sward_storage *storage;
    sward_image_decoder *decode_image; /* If NULL, a scene that names a PNG is refused. */
    void *decode_context;              /* Passed to `decode_image`. */
} sward_scene_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_scene_init(sward_scene_desc *desc, size_t struct_size);
static inline sward_scene_desc sward_scene_defaults(void) {
    sward_scene_desc desc;
    sward_scene_init(&desc, sizeof desc);
    return desc;
}

/* Loads and validates a scene and the files that it names. Free `*scene` with sward_scene_destroy.
 * For an invalid scene, the error's message gives the file, line and column. */
SWARD_API sward_status sward_scene_load(const sward_scene_desc *desc, sward_scene **scene,
                                        sward_error *error);

/* Frees a scene. Worlds that were created from it remain valid. `scene` may be NULL. */
SWARD_API void sward_scene_destroy(sward_scene *scene);

/* Creates the scene's world at frame 0. Free `*world` with sward_world_destroy. `host` may be NULL.
 * Mistakes that only show while the world is built, such as a crossing with no river, are reported
 * here with their place in the file. */
SWARD_API sward_status sward_scene_create_world(const sward_scene *scene,
                                                const sward_host_desc *host, sward_world **world,
                                                sward_error *error);

/* Gives a running world another future. `scene` must have been loaded as `base` was, with further
 * overrides at the end, and those are applied from the current frame on. They may change the seed
 * and the wind, and add entities and wind changes; see docs/cli.md. Any other is refused before
 * the world is touched, and with a NULL `world` that check is all that is done.
 *
 * A new seed restores the world from a save of itself, which drops its checkpoints and starts its
 * input log anew. If the world refuses an entry or memory runs out, the earlier changes remain. */
SWARD_API sward_status sward_scene_branch(const sward_scene *scene, const sward_scene *base,
                                          sward_world *world, sward_error *error);

/* Calls `visit` for each likely mistake in the scene's lists of plants, masks, heightmap and
 * rivers, such as plants outside the world or a mask that is empty. docs/scenes.md lists them all.
 * Each names its file, line and column. After ten, one more gives the number left out.
 *
 * `world` must have been created from the scene; see also sward_world_warnings. */
SWARD_API void sward_scene_warnings(const sward_scene *scene, const sward_world *world,
                                    sward_warning_visitor *visit, void *context);

/* Returns the scene's "name", or an empty string if it has none. The scene owns the string. */
SWARD_API const char *sward_scene_name(const sward_scene *scene);

/* Lists the paths of the files that were read to load the scene, starting with its own file if it
 * has one. Call it with index 0, 1, ... until it returns NULL. The scene owns the strings. */
SWARD_API const char *sward_scene_file(const sward_scene *scene, size_t index);

/* Returns how long the scene asks to be run, in seconds. */
SWARD_API double sward_scene_duration(const sward_scene *scene);

/* Returns the frame at which a run of the scene ends: the first at or after its duration. */
SWARD_API int64_t sward_scene_last_frame(const sward_scene *scene);

/* Returns a hash of what the scene means. Formatting, the order of keys, comments, and keys that
 * are set to their defaults do not affect it. */
SWARD_API uint64_t sward_scene_hash(const sward_scene *scene);

/* Lists the systems as sward_model_at does, with the revision that the scene's results depend on.
 * That is 1 for a system whose corrections cannot affect it, such as bodies if it has none. */
SWARD_API bool sward_scene_model(const sward_scene *scene, size_t index, sward_model *model);

/* One item of a scene's "expect" list: the bounds that a statistic should be within at some
 * time. */
typedef struct sward_expectation {
    const char *metric; /* A name that sward_world_metric gives, or "frames". */
    double min;         /* The lower bound, or -SWARD_NEVER if there is none. */
    double max;         /* The upper bound, or SWARD_NEVER if there is none. */
    double time; /* World time of the check in seconds, or SWARD_AUTO for the end of the run. */
} sward_expectation;

/* Lists the scene's expectations, for the host to check. Call it with index 0, 1, ... until it
 * returns false. */
SWARD_API bool sward_scene_expectation(const sward_scene *scene, size_t index,
                                       sward_expectation *expectation);

/* Receives one piece of a longer text. The piece is valid only during the call. */
typedef void sward_text_visitor(void *context, const char *text);

/* Produces the JSON Schema of scene files, by calling `print` with each piece of it in order. */
SWARD_API void sward_scene_schema(sward_text_visitor *print, void *context);

/* Applies `count` strings of the form "key=value" to a mesh description, as `sward plant --set`
 * does. If the call fails, `desc` is unchanged. */
SWARD_API sward_status sward_mesh_override(sward_mesh_desc *desc, const char *const *overrides,
                                           size_t count, sward_error *error);

#endif
