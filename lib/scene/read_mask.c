/* Reads a mask from an image or an .asc. Whatever the file holds, the world gets one number for
 * each cell: whether it is selected, or else its coverage. */
#include "base/hash.h"
#include "base/number.h"
#include "land/mask.h"
#include "scene/raster.h"
#include "scene/read_area.h"

#define NO_CHANNEL (-1)

/* An image that is nowhere brighter than this probably holds codes, and not a coverage. */
#define FAINT_COVERAGE 0.05

/* A mask may be stretched this many times more along one axis than the other, without a warning.
 * One with a side of fewer cells is a gradient or a sketch, and may have any shape. */
#define MAX_STRETCH 1.25
#define MIN_PAINTED_SIDE 16

typedef struct MaskSource {
    const char *file;
    int32_t channel; /* an index into `channel_names`, or NO_CHANNEL */
    float values[MAX_MASK_VALUES];
    size_t value_count;
    Raster raster;
    bool alpha_fades; /* transparent parts of the image are not in the mask */
} MaskSource;

/* Each run of four is in the order of RasterChannel. */
static const char *const channel_names[] = {"r",     "g",    "b",     "a", "red",
                                            "green", "blue", "alpha", NULL};

#define DESC MaskSource
static const Field source_fields[] = {
    {FIELD(file, TEXT)},
    {FIELD(values, CUSTOM)},
    {FIELD(channel, ENUM), .keywords = channel_names},
};
static const FieldTable source_table = {FIELD_TABLE("mask", source_fields)};
#undef DESC

static RasterChannel channel_of(const MaskSource *source) {
    return source->channel == NO_CHANNEL ? CHANNEL_RED : (RasterChannel)(source->channel % 4);
}

static sward_status read_values(const JsonReader *reader, const cJSON *node, MaskSource *source) {
    /* Up to 2^24, a float holds every whole number. */
    static const Field code = {.type = FIELD_REAL, .min = -0x1p24, .max = 0x1p24};
    if (!cJSON_IsArray(node) || !node->child || sward_json_length(node) > MAX_MASK_VALUES)
        return fail_type_mismatch(reader, node, "a list of 1 to 256 codes, such as [101, 106]");
    for (const cJSON *item = node->child; item; item = item->next) {
        double value;
        TRY(sward_read_field(reader, item, &code, &value));
        source->values[source->value_count++] = to_float(value);
    }
    return SWARD_OK;
}

static bool is_grey(const Raster *raster) {
    size_t count =
        raster->channels >= 3 || raster->has_palette ? raster->columns * raster->rows : 0;
    for (size_t cell = 0; cell < count; cell++) {
        double red = sward_raster_level(raster, cell, CHANNEL_RED);
        if (red != sward_raster_level(raster, cell, CHANNEL_GREEN) ||
            red != sward_raster_level(raster, cell, CHANNEL_BLUE))
            return false;
    }
    return true;
}

/* Checks `channel` against the raster, or decides what to read if there is none. */
static sward_status choose_channel(sward_scene *scene, const JsonReader *reader, const cJSON *node,
                                   MaskSource *source) {
    const Raster *raster = &source->raster;
    const cJSON *channel = json_member(node, "channel");
    if (channel && raster->is_on_map)
        return FAIL_AT_KEY(reader->json, channel, reader->error,
                           "applies only to an image; remove it");
    if (channel_of(source) == CHANNEL_ALPHA && !raster_has_alpha(raster))
        return FAIL_AT_VALUE(reader->json, channel, reader->error,
                             "%s has no alpha; save it with one, or use another channel",
                             sward_path_tail(raster->path));
    if (channel || (raster->has_palette && source->value_count > 0))
        return SWARD_OK;
    if (is_grey(raster))
        source->alpha_fades = raster_has_alpha(raster);
    else
        sward_raster_warn(scene, node, raster,
                          "is in colour, and only its red is read; choose with \"channel\"");
    return SWARD_OK;
}

/* A palette's code is its index, unless a channel of its colour is asked for. */
static double cell_code(const MaskSource *source, size_t cell) {
    const Raster *raster = &source->raster;
    double code = sward_raster_code(raster, cell, channel_of(source));
    return raster->has_palette && source->channel != NO_CHANNEL
               ? raster->palette[(size_t)code][channel_of(source)]
               : code;
}

/* Returns a cell's coverage, which is 0 where there is no data. */
static double cell_coverage(const MaskSource *source, size_t cell) {
    const Raster *raster = &source->raster;
    double alpha = source->alpha_fades ? sward_raster_level(raster, cell, CHANNEL_ALPHA) : 1;
    if (source->value_count == 0) {
        double level = sward_raster_level(raster, cell, channel_of(source));
        return level == level /* not NaN */ ? level * alpha : 0;
    }
    double code = cell_code(source, cell);
    for (size_t i = 0; i < source->value_count; i++)
        if (code == source->values[i])
            return alpha > 0;
    return 0;
}

/* Gives the description its cells, in a block from the scene's memory. They are bytes where that
 * loses nothing. */
static sward_status convert_cells(sward_scene *scene, const JsonReader *reader, const cJSON *node,
                                  const MaskSource *source, sward_mask_desc *desc) {
    static const float selected = UINT8_MAX;
    const Raster *raster = &source->raster;
    size_t count = raster->columns * raster->rows;
    uint8_t *bytes = NULL;
    float *floats = NULL;
    if (source->value_count > 0 || raster->type == SAMPLE_U8)
        desc->bytes = bytes = sward_allocate(&scene->memory, desc->byte_count = count, 1);
    else
        desc->floats = floats =
            sward_allocate(&scene->memory, desc->float_count = count, sizeof *floats);
    if (!bytes && !floats)
        return NO_MEMORY(reader->error);
    /* A selected cell is stored as a full byte, which is then the one code of the mask. */
    desc->values = &selected;
    desc->value_count = source->value_count > 0;

    double fullest = 0;
    for (size_t cell = 0; cell < count; cell++) {
        double coverage = cell_coverage(source, cell);
        if (coverage < 0 || coverage > 1)
            return FAIL_AT_VALUE(
                reader->json, node, reader->error,
                "%s has %s in row %lu, column %lu, and a density must be from 0 to "
                "1; if it holds codes, list those to select in \"values\"",
                sward_path_tail(raster->path), NUMBER(sward_shortest_double((float)coverage)),
                (unsigned long)(cell / raster->columns + 1),
                (unsigned long)(cell % raster->columns + 1));
        fullest = maxd(fullest, coverage);
        if (bytes)
            bytes[cell] = (uint8_t)round_to_int(coverage * UINT8_MAX);
        else
            floats[cell] = to_float(coverage);
    }
    if (fullest == 0)
        sward_raster_warn(scene, node, raster,
                          source->value_count > 0
                              ? "has none of these \"values\", so the mask is empty"
                              : "is 0 everywhere, so the mask is empty; check \"channel\"");
    else if (fullest < FAINT_COVERAGE && !raster->is_on_map)
        sward_raster_warn(scene, node, raster,
                          "is almost black, so it covers almost nothing; paint it white, or list "
                          "its codes in \"values\"");
    return SWARD_OK;
}

static bool is_stretched(const Raster *raster, Rect bounds) {
    double cell_x = (bounds.max.x - bounds.min.x) / (double)(raster->columns - 1),
           cell_z = (bounds.max.z - bounds.min.z) / (double)(raster->rows - 1);
    return !raster->is_on_map && min_size(raster->columns, raster->rows) >= MIN_PAINTED_SIDE &&
           maxd(cell_x, cell_z) > MAX_STRETCH * mind(cell_x, cell_z);
}

static sward_status place_mask(sward_scene *scene, const JsonReader *reader, const cJSON *node,
                               const Raster *raster, sward_mask_desc *desc) {
    if (raster->columns < 2 || raster->rows < 2)
        return FAIL_AT_VALUE(reader->json, node, reader->error,
                             "%s has %lu x %lu cells; a mask needs at least 2 x 2",
                             sward_path_tail(raster->path), (unsigned long)raster->columns,
                             (unsigned long)raster->rows);
    Rect bounds = sward_raster_bounds(raster, scene);
    if (!rects_overlap(bounds, (Rect){scene->root.world.min, scene->root.world.max}, 0))
        return FAIL_AT_VALUE(reader->json, node, reader->error,
                             "%s does not overlap the terrain; export both in the same coordinate "
                             "system",
                             sward_path_tail(raster->path));
    if (is_stretched(raster, bounds))
        sward_raster_warn(scene, node, raster,
                          "has other proportions than the world, and is stretched to fit; check "
                          "its size and \"world\"");
    desc->columns = (int32_t)raster->columns;
    desc->min = bounds.min;
    desc->max = bounds.max;
    return SWARD_OK;
}

static const void *cells_of(const sward_mask_desc *desc) {
    return desc->bytes ? (const void *)desc->bytes : desc->floats;
}

static sward_status find_or_add_mask(sward_scene *scene, const sward_mask_desc *desc,
                                     sward_mask_id *id, sward_error *error) {
    sward_mask_desc defaults = sward_mask_defaults();
    uint64_t hash = sward_fields_hash(0, &sward_mask_fields, desc, &defaults);
    for (id->value = 0; id->value < scene->masks.count; id->value++)
        if (scene->masks.items[id->value].hash == hash)
            return SWARD_OK;
    if (!RESERVE(&scene->memory, &scene->masks, scene->masks.count + 1) ||
        !PUSH(&scene->memory, &scene->arena.blocks, sward_retain(cells_of(desc))))
        return NO_MEMORY(error);
    scene->masks.items[scene->masks.count++] = (SceneMask){*desc, hash};
    scene->hash = hash_number(scene->hash, hash);
    return SWARD_OK;
}

static sward_status make_mask(sward_scene *scene, const JsonReader *reader, const cJSON *node,
                              MaskSource *source, sward_mask_desc *desc, sward_mask_id *id) {
    TRY(place_mask(scene, reader, node, &source->raster, desc));
    TRY(choose_channel(scene, reader, node, source));
    TRY(convert_cells(scene, reader, node, source, desc));
    TRY(sward_read_validate(reader, node, &sward_mask_fields, desc));
    return find_or_add_mask(scene, desc, id, reader->error);
}

static sward_status load_mask(sward_scene *scene, const JsonReader *reader, const cJSON *node,
                              MaskSource *source, sward_mask_id *id) {
    TRY(sward_raster_read(scene, reader, json_member(node, "file"), &source->raster));
    sward_mask_desc desc = sward_mask_defaults();
    sward_status status = make_mask(scene, reader, node, source, &desc, id);
    sward_release(&scene->memory, cells_of(&desc));
    sward_release(&scene->memory, source->raster.samples);
    return status;
}

/* Many entries may name one mask, such as the roads that they all keep off. It is loaded once. */
sward_status sward_read_mask(sward_scene *scene, const JsonReader *reader, const cJSON *node,
                             sward_mask_id *id) {
    MaskSource source = {.channel = NO_CHANNEL};
    TRY(sward_read_object(reader, node, &source_table, &source));
    if (!source.file)
        return FAIL_AT_VALUE(reader->json, node, reader->error,
                             "has no \"file\"; name a PNG or an .asc");
    if (json_member(node, "values"))
        TRY(read_values(reader, json_member(node, "values"), &source));
    uint64_t key = hash_bytes(hash_text((uint64_t)source.channel, source.file), source.values,
                              source.value_count * sizeof *source.values);
    const uint32_t *known = sward_map_find(&scene->mask_by_source, key);
    if (known) {
        id->value = *known;
        return SWARD_OK;
    }
    if (!sward_map_reserve(&scene->mask_by_source, &scene->memory))
        return NO_MEMORY(reader->error);
    TRY(load_mask(scene, reader, node, &source, id));
    sward_map_insert(&scene->mask_by_source, key, id->value);
    return SWARD_OK;
}
