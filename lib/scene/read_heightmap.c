#include "scene/read_heightmap.h"

#include "base/hash.h"
#include "base/number.h"
#include "scene/raster.h"
#include "world/world.h"

#include <math.h>

/* A grid with smaller cells, at a possible longitude and latitude, is taken to be in degrees. */
#define MAX_CELL_DEGREES 0.05

/* Random samples differ from their neighbours by a third of the range on average. A raw file of at
 * least this many heights is taken for noise if they differ by more than this share. */
#define MIN_NOISE_CELLS 1024
#define MAX_ROUGHNESS 0.1

typedef enum NoDataRule {
    NO_DATA_REFUSE,
    NO_DATA_NEAREST,
    NO_DATA_LOWEST
} NoDataRule;

static const char *const formats[] = {"u16le", "u16be", "u8", "f32le", NULL};
static const char *const no_data_rules[] = {"refuse", "nearest", "lowest", NULL};

#define DESC SceneTerrain
static const Field file_fields[] = {
    {FIELD(file, TEXT), .help = "A heightmap, relative to the scene: a grey PNG, an ESRI ASCII "
                                "grid (.asc), or raw numbers with no header."},
    {FIELD(format, ENUM), .keywords = formats, .help = "The type of a raw file's numbers."},
    {FIELD(base, REAL), COORDINATE_RANGE, .help = "Added to every height in the file."},
    {FIELD(height, REAL), .default_value = {SWARD_AUTO}, LENGTH_RANGE,
     .help = "How far above `base` the largest integer, 255 or 65535, lies. Floats and .asc files "
             "are in metres, and take none."},
    {FIELD(flip, BOOL), .help = "Whether the file's first row is the south edge."},
    {FIELD(no_data, ENUM), .keywords = no_data_rules,
     .help = "What a cell with no data gets: an error, the height of the nearest cell that has "
             "one, or the lowest height."},
};
const FieldTable sward_scene_terrain_fields = {FIELD_TABLE("terrain", file_fields),
                                               .base = &sward_terrain_fields};
#undef DESC

typedef struct Heightmap {
    sward_scene *scene;
    const JsonReader *reader;
    const cJSON *node; /* the terrain's object */
    SceneTerrain *terrain;
    Raster raster;
    float *heights; /* one for each cell; NaN where there is no data */
} Heightmap;

/* Fails at one of the terrain's keys, and names the file before the cause. */
static sward_status name_file(const Heightmap *map, const char *key) {
    sward_error *error = map->reader->error;
    return FAIL_AT_VALUE(map->reader->json, json_member(map->node, key), error, "%s: %s",
                         sward_path_tail(map->raster.path), error ? error->message : "");
}

/* Also names a cell. Rows and columns count from 1, in the file's order. */
static sward_status name_cell(const Heightmap *map, size_t cell) {
    sward_error *error = map->reader->error;
    sward_error_set(error, SWARD_BAD_INPUT, NULL, "row %lu, column %lu: %s",
                    (unsigned long)(cell / map->raster.columns + 1),
                    (unsigned long)(cell % map->raster.columns + 1), error ? error->message : "");
    return name_file(map, "file");
}

#define SET_CAUSE(map, ...) \
    sward_error_set((map)->reader->error, SWARD_BAD_INPUT, NULL, __VA_ARGS__)
#define FAIL_AT(map, key, ...) (SET_CAUSE(map, __VA_ARGS__), name_file(map, key))
#define FAIL_AT_CELL(map, cell, ...) (SET_CAUSE(map, __VA_ARGS__), name_cell(map, cell))

static bool is_square(size_t count) {
    size_t side = (size_t)square_root((double)count);
    return side >= 2 && side * side == count;
}

/* Names the formats in which a file of this size is square, or returns NULL if there is none. */
static const char *square_formats(size_t file_size) {
    if (file_size % 2 == 0 && is_square(file_size / 2))
        return "\"u16le\" or \"u16be\"";
    if (file_size % 4 == 0 && is_square(file_size / 4))
        return "\"f32le\" or \"u8\"";
    return is_square(file_size) ? "\"u8\"" : NULL;
}

/* Works out a raw file's columns and rows from whichever the scene gives, or as a square. */
static sward_status lay_out_raw(Heightmap *map, size_t file_size) {
    const sward_terrain_desc *desc = &map->terrain->desc;
    size_t size = sample_size(map->raster.type), count = file_size / size,
           columns = (size_t)desc->columns, rows = (size_t)desc->rows;
    if (!columns)
        columns = rows ? count / rows : (size_t)square_root((double)count);
    if (!rows)
        rows = desc->columns ? count / columns : columns;
    map->raster.columns = columns;
    map->raster.rows = rows;
    if (columns >= 2 && rows >= 2 && (uint64_t)columns * rows * size == file_size)
        return SWARD_OK;

    const char *format = formats[map->raster.type], *others = square_formats(file_size);
    if (!desc->columns && !desc->rows && others)
        return FAIL_AT(map, "file",
                       "has %s bytes, which is not a square of %s heights; it would be with the "
                       "\"format\" %s, or else give \"columns\"",
                       NUMBER((double)file_size), format, others);
    if (!desc->columns && !desc->rows)
        return FAIL_AT(map, "file",
                       "has %s bytes, which is not a square of %s heights; give \"columns\" or "
                       "\"format\", and check that it is raw with no header",
                       NUMBER((double)file_size), format);
    return FAIL_AT(map, "file",
                   "has %s bytes, which is not %s rows of %s %s heights; check \"columns\" and "
                   "\"format\", and that it is raw with no header",
                   NUMBER((double)file_size), desc->rows ? NUMBER(desc->rows) : "2 or more whole",
                   desc->columns ? NUMBER(desc->columns) : "2 or more", format);
}

/* Checks the keys that describe a raw file against a file that describes itself. */
static sward_status check_layout(const Heightmap *map) {
    const sward_terrain_desc *desc = &map->terrain->desc;
    double columns = (double)map->raster.columns, rows = (double)map->raster.rows;
    if (json_member(map->node, "format"))
        return FAIL_AT(map, "format", "is %s, and not raw; remove \"format\"",
                       map->raster.is_on_map ? "an ESRI ASCII grid" : "an image");
    if (desc->columns && desc->columns != columns)
        return FAIL_AT(map, "columns", "has %s columns; remove \"columns\"", NUMBER(columns));
    if (desc->rows && desc->rows != rows)
        return FAIL_AT(map, "rows", "has %s rows; remove \"rows\"", NUMBER(rows));
    if (columns < 2 || rows < 2)
        return FAIL_AT(map, "file", "has %s x %s heights; it needs 2 x 2 to span the world",
                       NUMBER(columns), NUMBER(rows));
    return SWARD_OK;
}

/* A raw file cannot say that it is read in the wrong format, but its heights then jump about. */
static void warn_of_noise(const Heightmap *map) {
    const Raster *raster = &map->raster;
    size_t count = raster->columns * raster->rows;
    if (raster->type == SAMPLE_F32LE || count < MIN_NOISE_CELLS)
        return;
    double sum = 0;
    for (size_t cell = 1; cell < count; cell++)
        sum += absd(sward_raster_code(raster, cell, CHANNEL_RED) -
                    sward_raster_code(raster, cell - 1, CHANNEL_RED));
    if (sum > MAX_ROUGHNESS * raster->largest * (double)count)
        sward_raster_warn(map->scene, json_member(map->node, "file"), raster,
                          "looks like noise; check its \"format\", including the byte order");
}

/* A raw file may have any extension, if the scene describes it. */
static bool is_raw(const Heightmap *map, const SceneFile *file) {
    bool is_described = json_member(map->node, "columns") || json_member(map->node, "format");
    return (is_described ? sward_raster_format_by_content(&file->contents)
                         : sward_raster_format(file)) == RASTER_UNKNOWN;
}

static sward_status check_raw_size(const void *context, const char *path, const Text *start,
                                   uint64_t size, sward_error *error) {
    const Heightmap *map = context;
    uint64_t count = size / sample_size((SampleType)map->terrain->format);
    if (count > MAX_HEIGHT_SAMPLES && is_raw(map, &(SceneFile){path, *start}))
        return FAIL(error, SWARD_BAD_INPUT,
                    "%s: has %s heights, which is more than 4097 x 4097; scale it down",
                    sward_path_tail(path), NUMBER((double)count));
    return SWARD_OK;
}

/* The caller releases the raster's samples, even on failure. */
static sward_status read_raster(Heightmap *map) {
    const cJSON *name = json_member(map->node, "file");
    SizeLimit limit = sward_raster_size_limit;
    limit.check = check_raw_size;
    limit.context = map;
    SceneFile file;
    TRY(sward_scene_read_file(map->scene, map->reader, name, FILE_BINARY, limit, &file));
    if (!is_raw(map, &file)) {
        TRY(sward_raster_decode(map->scene, map->reader, name, &file, &map->raster));
        return check_layout(map);
    }
    SampleType type = (SampleType)map->terrain->format;
    map->raster = (Raster){file.path, .channels = 1, .type = type, .samples = file.contents.bytes,
                           .largest = type == SAMPLE_F32LE ? 1
                                      : type == SAMPLE_U8  ? UINT8_MAX
                                                           : UINT16_MAX};
    TRY(lay_out_raw(map, file.contents.size));
    warn_of_noise(map);
    return SWARD_OK;
}

static bool is_grey(const Raster *raster, size_t cell) {
    if (raster->channels < 3 && !raster->has_palette)
        return true;
    double red = sward_raster_level(raster, cell, CHANNEL_RED);
    return sward_raster_level(raster, cell, CHANNEL_GREEN) == red &&
           sward_raster_level(raster, cell, CHANNEL_BLUE) == red;
}

/* Returns a cell's height above the base, or NaN if it has no data or is fully transparent. */
static double cell_height(const Heightmap *map, size_t cell) {
    const Raster *raster = &map->raster;
    if (raster_has_alpha(raster) && sward_raster_level(raster, cell, CHANNEL_ALPHA) == 0)
        return NAN;
    double code = sward_raster_code(raster, cell, CHANNEL_RED);
    if (raster->has_palette)
        return map->terrain->height * raster->palette[(size_t)code][CHANNEL_RED] / UINT8_MAX;
    return raster->type == SAMPLE_F32LE ? code : map->terrain->height * code / raster->largest;
}

static sward_status convert_to_metres(Heightmap *map) {
    const Raster *raster = &map->raster;
    bool is_in_metres = raster->type == SAMPLE_F32LE;
    if (is_in_metres && map->terrain->height != SWARD_AUTO)
        return FAIL_AT(map, "height", "is in metres already; remove \"height\"");
    if (!is_in_metres && map->terrain->height == SWARD_AUTO)
        return FAIL_AT(map, "file",
                       "needs \"height\" beside it; give the metres that %s stands for",
                       NUMBER(raster->has_palette ? UINT8_MAX : raster->largest));

    size_t count = raster->columns * raster->rows;
    map->heights = sward_arena_allocate(map->reader->arena, count, sizeof *map->heights);
    if (!map->heights)
        return NO_MEMORY(map->reader->error);
    for (size_t cell = 0; cell < count; cell++) {
        double height = map->terrain->base + cell_height(map, cell);
        if (absd(height) > MAX_COORDINATE)
            return FAIL_AT_CELL(map, cell, "gives a height of %s m, which is beyond %s m; check %s",
                                NUMBER(height), NUMBER(MAX_COORDINATE),
                                raster->is_on_map ? "NODATA_value and \"base\""
                                                  : "\"format\", \"base\" and \"height\"");
        map->heights[cell] = (float)height;
        if (!isnan(map->heights[cell]) && !is_grey(raster, cell))
            return FAIL_AT_CELL(map, cell, "is coloured; export the heights as a grey image");
    }
    return SWARD_OK;
}

/* Spreads heights into the cells that have none by breadth-first search, so that each gets the
 * height that is the fewest steps away along rows and columns. */
static sward_status fill_from_nearest(const Heightmap *map) {
    size_t columns = map->raster.columns, count = columns * map->raster.rows, tail = 0;
    float *heights = map->heights;
    uint32_t *queue = sward_allocate(&map->scene->memory, count, sizeof *queue);
    if (!queue)
        return NO_MEMORY(map->reader->error);
    for (size_t cell = 0; cell < count; cell++)
        if (!isnan(heights[cell]))
            queue[tail++] = (uint32_t)cell;
    for (size_t head = 0; tail < count; head++) {
        ASSERT(head < tail);
        size_t cell = queue[head], column = cell % columns;
        /* Past an edge, a cell is its own neighbour. */
        size_t neighbours[] = {cell >= columns ? cell - columns : cell,
                               column > 0 ? cell - 1 : cell, column + 1 < columns ? cell + 1 : cell,
                               cell + columns < count ? cell + columns : cell};
        for (size_t i = 0; i < COUNT_OF(neighbours); i++)
            if (isnan(heights[neighbours[i]])) {
                heights[neighbours[i]] = heights[cell];
                queue[tail++] = (uint32_t)neighbours[i];
            }
    }
    sward_release(&map->scene->memory, queue);
    return SWARD_OK;
}

static sward_status fill_missing_heights(const Heightmap *map) {
    size_t count = map->raster.columns * map->raster.rows, missing = 0, first = 0;
    float lowest = MAX_COORDINATE;
    for (size_t cell = 0; cell < count; cell++) {
        if (isnan(map->heights[cell]) && missing++ == 0)
            first = cell;
        if (map->heights[cell] < lowest)
            lowest = map->heights[cell];
    }
    if (missing == 0)
        return SWARD_OK;
    if (missing == count)
        return FAIL_AT(map, "file", "none of its %s cells has data; export it again",
                       NUMBER((double)count));
    if (map->terrain->no_data == NO_DATA_REFUSE)
        return FAIL_AT_CELL(map, first,
                            "has no data (%lu of the %lu cells have none); set \"no_data\" to "
                            "\"nearest\" or \"lowest\"",
                            (unsigned long)missing, (unsigned long)count);
    if (map->terrain->no_data == NO_DATA_NEAREST)
        return fill_from_nearest(map);
    for (size_t cell = first; cell < count; cell++)
        if (isnan(map->heights[cell]))
            map->heights[cell] = lowest;
    return SWARD_OK;
}

static void flip_rows(float *heights, size_t columns, size_t rows) {
    for (size_t row = 0; row < rows / 2; row++) {
        float *north = heights + row * columns, *south = heights + (rows - 1 - row) * columns;
        for (size_t column = 0; column < columns; column++) {
            float swapped = north[column];
            north[column] = south[column];
            south[column] = swapped;
        }
    }
}

static bool is_in_degrees(const Raster *raster) {
    const double *edges = raster->georeference;
    /* Longitudes run from -180 or from 0. The limits allow a degree of overhang. */
    return maxd(raster->cell_size.x, raster->cell_size.z) < MAX_CELL_DEGREES &&
           edges[MAP_WEST] >= -181 && edges[MAP_EAST] <= 361 && edges[MAP_SOUTH] >= -91 &&
           edges[MAP_NORTH] <= 91;
}

/* Makes the world as large as the grid, from the centre of its first cell to that of its last. */
static sward_status fit_world_to_grid(const Heightmap *map) {
    const Raster *raster = &map->raster;
    if (is_in_degrees(raster))
        return FAIL_AT(map, "file",
                       "has cells of %s, which looks like degrees; project it to metres, as "
                       "gdalwarp -t_srs does, or give its size in \"world\": {\"max\": [x, z]}",
                       NUMBER(raster->cell_size.x));
    sward_world_desc *world = &map->scene->root.world;
    sward_vec2 size = {(double)(raster->columns - 1) * raster->cell_size.x,
                       (double)(raster->rows - 1) * raster->cell_size.z};
    world->max = (sward_vec2){world->min.x + size.x, world->min.z + size.z};
    map->scene->hash = hash_bytes(map->scene->hash, &world->max, sizeof world->max);
    if (sward_fields_check(&sward_world_fields, world, NULL, NULL) != SWARD_OK)
        return FAIL_AT(map, "file",
                       "is %s by %s m, which is too %s for a world; check its cellsize, or give "
                       "\"world\": {\"max\": [x, z]}",
                       NUMBER(size.x), NUMBER(size.z),
                       maxd(world->max.x, world->max.z) > MAX_COORDINATE ? "large" : "small");
    return SWARD_OK;
}

static sward_status read_heights(Heightmap *map) {
    const Raster *raster = &map->raster;
    sward_terrain_desc *desc = &map->terrain->desc;
    TRY(read_raster(map));
    if (raster->is_on_map && !json_member(json_member(map->scene->json.root, "world"), "max"))
        TRY(fit_world_to_grid(map));
    if (!json_member(map->node, "georeference"))
        memcpy(desc->georeference, raster->georeference, sizeof desc->georeference);
    TRY(convert_to_metres(map));
    TRY(fill_missing_heights(map));
    if (map->terrain->flip)
        flip_rows(map->heights, raster->columns, raster->rows);
    desc->heights = map->heights;
    desc->columns = (int32_t)raster->columns;
    desc->rows = (int32_t)raster->rows;
    return SWARD_OK;
}

sward_status sward_read_heightmap(sward_scene *scene, const JsonReader *reader, const cJSON *node,
                                  SceneTerrain *terrain) {
    if (json_member(node, "heights"))
        return FAIL_AT_KEY(reader->json, json_member(node, "file"), reader->error,
                           "cannot be combined with \"heights\"; keep one");
    Heightmap map = {scene, reader, node, .terrain = terrain};
    sward_status status = read_heights(&map);
    sward_release(&scene->memory, map.raster.samples);
    return status;
}
