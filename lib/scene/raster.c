#include "scene/raster.h"

#include "base/reply.h"
#include "base/text.h"
#include "scene/ascii_grid.h"

/* GDAL writes a float in up to 28 characters. */
const SizeLimit sward_raster_size_limit = {(uint64_t)512 << 20,
                                           .remedy = "use a map of at most 4097 x 4097"};

static double stored_sample(const Raster *raster, size_t index) {
    const uint8_t *bytes = (const uint8_t *)raster->samples + index * sample_size(raster->type);
    float real;
    switch (raster->type) {
    case SAMPLE_U8:
        return bytes[0];
    case SAMPLE_U16LE:
        return bytes[1] << 8 | bytes[0];
    case SAMPLE_U16BE:
        return bytes[0] << 8 | bytes[1];
    default:
        memcpy(&real, bytes, sizeof real);
        return real;
    }
}

double sward_raster_code(const Raster *raster, size_t cell, RasterChannel channel) {
    ASSERT(cell < raster->columns * raster->rows);
    size_t first = cell * raster->channels;
    if (channel != CHANNEL_ALPHA || raster->has_palette)
        return stored_sample(raster, first + (raster->channels >= 3 ? (size_t)channel : 0));
    return raster_has_alpha(raster) ? stored_sample(raster, first + raster->channels - 1)
                                    : raster->largest;
}

double sward_raster_level(const Raster *raster, size_t cell, RasterChannel channel) {
    double code = sward_raster_code(raster, cell, channel);
    return raster->has_palette ? raster->palette[(size_t)code][channel] / (double)UINT8_MAX
                               : code / raster->largest;
}

Rect sward_raster_bounds(const Raster *raster, const sward_scene *scene) {
    Rect world = {scene->root.world.min, scene->root.world.max};
    const double *map = scene->terrain.georeference, *own = raster->georeference;
    if (!raster->is_on_map || !is_georeference(map))
        return world;
    /* Each edge is measured from the world's, so that equal grids coincide exactly. */
    double scale_x = (world.max.x - world.min.x) / (map[MAP_EAST] - map[MAP_WEST]),
           scale_z = (world.max.z - world.min.z) / (map[MAP_SOUTH] - map[MAP_NORTH]);
    return (Rect){{world.min.x + (own[MAP_WEST] - map[MAP_WEST]) * scale_x,
                   world.min.z + (own[MAP_NORTH] - map[MAP_NORTH]) * scale_z},
                  {world.max.x + (own[MAP_EAST] - map[MAP_EAST]) * scale_x,
                   world.max.z + (own[MAP_SOUTH] - map[MAP_SOUTH]) * scale_z}};
}

RasterFormat sward_raster_format_by_content(const Text *contents) {
    static const char png[8] = {'\x89', 'P', 'N', 'G', '\r', '\n', '\x1a', '\n'};
    if (contents->size >= sizeof png && memcmp(contents->bytes, png, sizeof png) == 0)
        return RASTER_IMAGE;
    return sward_is_ascii_grid(contents) ? RASTER_ASCII_GRID : RASTER_UNKNOWN;
}

RasterFormat sward_raster_format(const SceneFile *file) {
    static const char *const texts[] = {".asc", ".txt", ".csv", ".tsv", ".xyz", NULL};
    static const char *const images[] = {".png",  ".tif", ".tiff", ".exr", ".jpg",
                                         ".jpeg", ".tga", ".bmp",  NULL};
    RasterFormat format = sward_raster_format_by_content(&file->contents);
    const char *extension = strrchr(file->path, '.');
    if (format != RASTER_UNKNOWN || !extension)
        return format;
    if (sward_keyword_index(texts, extension) >= 0)
        return RASTER_ASCII_GRID;
    return sward_keyword_index(images, extension) >= 0 ? RASTER_IMAGE : RASTER_UNKNOWN;
}

void sward_raster_warn(sward_scene *scene, const cJSON *node, const Raster *raster,
                       const char *text) {
    sward_error *warning = sward_warning_add(&scene->warnings);
    if (warning)
        sward_json_set_error(&scene->json, node, AT_VALUE, NULL, warning, "%s %s",
                             sward_path_tail(raster->path), text);
}

static sward_status decode_image(sward_scene *scene, const SceneFile *file, Raster *raster,
                                 sward_error *error) {
    sward_reply reply = {REQUEST_DECODE, file->path, error, raster, .memory = &scene->memory};
    if (scene->decode_image)
        scene->decode_image(scene->decode_context, file->contents.bytes, file->contents.size,
                            &reply);
    else
        sward_reply_error(&reply, "this program gave sward no image decoder; use an .asc file, or "
                                  "set sward_scene_desc.decode_image");
    return sward_reply_status(&reply);
}

static sward_status decode_ascii_grid(sward_scene *scene, SceneFile *file, Raster *raster,
                                      sward_error *error) {
    TRY(sward_text_to_utf8(&file->contents, &scene->memory, file->path, error));
    return sward_ascii_grid_read(&file->contents, &scene->memory, raster, error);
}

sward_status sward_raster_decode(sward_scene *scene, const JsonReader *reader, const cJSON *node,
                                 SceneFile *file, Raster *raster) {
    *raster = (Raster){.path = file->path};
    /* A host's decoder may know more formats than PNG, so it is offered all that is not a grid. */
    sward_status status =
        sward_raster_format(file) == RASTER_ASCII_GRID
            ? decode_ascii_grid(scene, file, raster, reader->error)
            : sward_json_locate_error(reader->json, node,
                                      decode_image(scene, file, raster, reader->error),
                                      reader->error);
    sward_release(&scene->memory, file->contents.bytes);
    file->contents = (Text){0};
    return status;
}

sward_status sward_raster_read(sward_scene *scene, const JsonReader *reader, const cJSON *node,
                               Raster *raster) {
    SceneFile file;
    TRY(sward_scene_read_file(scene, reader, node, FILE_BINARY, sward_raster_size_limit, &file));
    return sward_raster_decode(scene, reader, node, &file, raster);
}
