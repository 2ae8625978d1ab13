/* The ground is divided as a quadtree, and each square's area depends only on the plants near it. A
 * square with no burnt plant near it is dropped. The others are split until their samples are as
 * close as those plants need, and the plants are then drawn into the samples with a depth test,
 * which gives a discrete Voronoi diagram.
 *
 * Tiled plants must be made before they are drawn. So in a large scar only one window of each
 * square is sampled, which is picked at random. */
#include "fire/burnt_area.h"

#include "plants/census.h"
#include "plants/plant_index.h"
#include "plants/tiles/packed_tile.h"

#include <string.h>

#define SAMPLES 64    /* along each side of a square */
#define MAX_SPACING 4 /* metres between samples */

/* A window's side is halved whenever the burnt tiled plants in all windows would be more than this,
 * until it is MIN_WINDOW samples. */
#define MAX_WINDOWED_PLANTS 2000000
#define MIN_WINDOW 16

/* Where a sample lies in its cell. At the very centre, it would often be as near to one plant of a
 * grid as to the next. */
#define SAMPLE_X 0.493
#define SAMPLE_Z 0.489

/* A power of two, in metres, so that the samples of every square lie at exact positions. */
#define ROOT_SIDE 262144.0

/* The squared distance from a sample to a plant, in fixed point. The lowest bit is set if the plant
 * is unburnt. Each sample keeps its least key, so the order of the plants does not matter. */
typedef int64_t SampleKey;

#define KEY_SCALE 1048576.0
#define BARE_GROUND INT64_MAX

typedef struct Square {
    sward_vec2 min;
    double side;
} Square;

typedef struct Survey {
    const Plants *plants;
    Rect ground;
    double max_cover_radius;
    Rect tiled_scar;  /* holds every tile that has caught fire */
    int tiled_window; /* samples along a window's side, in a square with such a tile */

    /* The window that is being sampled. */
    Square window;
    int samples;
    SampleKey keys[SAMPLES][SAMPLES];
} Survey;

/* The sparsest grid that fire crosses has a spacing of `spread_radius`, and discs of this radius
 * leave no holes in it. */
static double cover_radius(const Species *species) {
    return 0.75 * maxd(species->desc->spread_radius, 1);
}

static Rect square_rect(Square square) {
    return (Rect){square.min, {square.min.x + square.side, square.min.z + square.side}};
}

static Aabb box_near(const Survey *survey, Square square) {
    double half = square.side / 2;
    return aabb_around((float)(square.min.x + half), 0, (float)(square.min.z + half),
                       (float)(half + survey->max_cover_radius), UNBOUNDED);
}

static double widest_spacing(const Species *species) {
    return mind(cover_radius(species), MAX_SPACING);
}

static float no_reach(const Species *species, const void *context) {
    (void)species, (void)context;
    return UNWANTED;
}

static const SearchScope untiled_only = {.reach = no_reach};

static bool has_caught_fire(const Plants *plants, const Chunk *chunk) {
    return chunk->burning_count > 0 ||
           memchr(plants->rows.fire + chunk->first, SWARD_BURNT, chunk->count);
}

/* Returns the widest spacing of samples that suits the untiled plants near a square that have
 * caught fire, or SWARD_NEVER if none has. It stops as soon as the square's own samples are too far
 * apart. */
static double untiled_spacing(const Survey *survey, Square square) {
    double spacing = SWARD_NEVER;
    ChunkSearch search;
    EACH_WANTED_CHUNK (search, survey->plants, slab_box(box_near(survey, square)), &untiled_only) {
        double needed = widest_spacing(chunk_species(survey->plants, search.chunk));
        if (needed < spacing && has_caught_fire(survey->plants, search.chunk))
            spacing = needed;
        if (spacing < square.side / SAMPLES)
            break;
    }
    return spacing;
}

static bool tile_has_caught_fire(const Plants *plants, uint32_t id) {
    return sward_tile_changes(plants, id) & (SWARD_ONLY_BURNING | SWARD_ONLY_BURNT);
}

static bool patch_has_caught_fire(const Plants *plants, const Patch *patch, Rect rect) {
    TileRange range = sward_tile_range(patch->recipe, rect);
    EACH_TILE (id, patch, range)
        if (tile_has_caught_fire(plants, id))
            return true;
    return false;
}

/* The same as untiled_spacing, for tiled plants. */
static double tiled_spacing(const Survey *survey, Square square) {
    const Plants *plants = survey->plants;
    Rect rect = rect_intersection(aabb_rect(box_near(survey, square)), survey->tiled_scar);
    double spacing = SWARD_NEVER;
    EACH_PATCH_NEAR (patch, plants, rect) {
        if (rect_area(rect) == 0 || !patch_has_caught_fire(plants, patch, rect))
            continue;
        for (size_t i = 0; i < patch->recipe->species_count; i++)
            spacing = mind(spacing, widest_spacing(sward_species_by_id(
                                        &plants->species_table, patch->recipe->species_ids[i])));
    }
    return spacing;
}

/* Gives a plant the samples to which it is the nearest so far. Lengths are in samples, and sample
 * (0, 0) is at the origin. */
static void claim_samples(Survey *survey, sward_vec2 root, double radius, bool is_unburnt) {
    int64_t first_column = ceil_to_int(maxd(root.x - radius, 0)),
            last_column = floor_to_int(mind(root.x + radius, survey->samples - 1)),
            first_row = ceil_to_int(maxd(root.z - radius, 0)),
            last_row = floor_to_int(mind(root.z + radius, survey->samples - 1));
    for (int64_t row = first_row; row <= last_row; row++)
        for (int64_t column = first_column; column <= last_column; column++) {
            double x = (double)column - root.x, z = (double)row - root.z, squared = x * x + z * z;
            SampleKey key = squared <= radius * radius
                                ? (SampleKey)(squared * KEY_SCALE) * 2 + is_unburnt
                                : BARE_GROUND;
            SampleKey *least = &survey->keys[row][column];
            *least = key < *least ? key : *least;
        }
}

static void draw_plant(Survey *survey, const Species *species, const PlantColumns *rows,
                       size_t row) {
    double per_metre = survey->samples / survey->window.side;
    sward_vec2 root = {(rows->x[row] - survey->window.min.x) * per_metre - SAMPLE_X,
                       (rows->z[row] - survey->window.min.z) * per_metre - SAMPLE_Z};
    bool is_unburnt = rows->fire[row] == SWARD_UNBURNT;
    if (species_is_flammable(species) || !is_unburnt)
        claim_samples(survey, root, cover_radius(species) * per_metre, is_unburnt);
}

static void draw_plants(Survey *survey) {
    ChunkSearch search;
    EACH_CHUNK_NEAR (search, survey->plants, slab_box(box_near(survey, survey->window))) {
        const Species *species = chunk_species(survey->plants, search.chunk);
        EACH_BIT (block, sward_chunk_search_blocks(&search, 0))
            EACH_BLOCK_ROW (row, search.chunk, block)
                draw_plant(survey, species, &search.plants->rows, row);
    }
}

static double sample_window(Survey *survey, Square window, int samples) {
    survey->window = window;
    survey->samples = samples;
    for (int row = 0; row < samples; row++)
        for (int column = 0; column < samples; column++)
            survey->keys[row][column] = BARE_GROUND;
    draw_plants(survey);

    double spacing = window.side / samples, area = 0;
    for (int row = 0; row < samples; row++)
        for (int column = 0; column < samples; column++) {
            Square cell = {{window.min.x + column * spacing, window.min.z + row * spacing},
                           spacing};
            if (survey->keys[row][column] % 2 == 0)
                area += rect_area(rect_intersection(square_rect(cell), survey->ground));
        }
    return area;
}

/* Estimates a square's burnt area from one window of `samples` a side, which may be all of it. */
static double sample_square(Survey *survey, Square square, int samples) {
    uint32_t across = (uint32_t)(SAMPLES / samples);
    uint64_t key = random_key(random_key(0, (uint64_t)floor_to_int(square.min.x)),
                              (uint64_t)floor_to_int(square.min.z));
    double side = square.side / across;
    Square window = {{square.min.x + (uint32_t)key % across * side,
                      square.min.z + (uint32_t)(key >> 32) % across * side},
                     side};
    return sample_window(survey, window, samples) * across * across;
}

static double burnt_area_in(Survey *survey, Square square) {
    if (!rects_overlap(square_rect(square), survey->ground, 0))
        return 0;
    double tiled = tiled_spacing(survey, square),
           spacing = mind(tiled, untiled_spacing(survey, square));
    if (spacing == SWARD_NEVER)
        return 0;
    if (spacing >= square.side / SAMPLES)
        return sample_square(survey, square, tiled == SWARD_NEVER ? SAMPLES : survey->tiled_window);
    double half = square.side / 2, area = 0;
    for (int row = 0; row < 2; row++)
        for (int column = 0; column < 2; column++)
            area += burnt_area_in(
                survey, (Square){{square.min.x + column * half, square.min.z + row * half}, half});
    return area;
}

static void note_tile(Survey *survey, uint32_t id) {
    if (tile_has_caught_fire(survey->plants, id))
        survey->tiled_scar =
            rect_union(survey->tiled_scar, tile_rect(sward_tiled_patch_of(survey->plants, id), id));
}

/* Sets `tiled_scar` and `tiled_window`. */
static void measure_tiled_scar(Survey *survey) {
    const Plants *plants = survey->plants;
    const Tiles *tiles = &plants->tiles;
    survey->tiled_scar = EMPTY_RECT;
    for (size_t i = 0; i < tiles->awake.count; i++)
        note_tile(survey, tiles->awake.items[i].id);
    for (size_t i = 0; i < tiles->asleep.count; i++)
        note_tile(survey, tiles->asleep.items[i]->id);

    uint64_t burnt =
        tiles->asleep_totals.burnt +
        sward_count_in_chunks(plants, plants->untiled.chunks, plants->rows.fire, SWARD_BURNT);
    for (survey->tiled_window = SAMPLES;
         burnt > MAX_WINDOWED_PLANTS && survey->tiled_window > MIN_WINDOW; burnt /= 4)
        survey->tiled_window /= 2;
}

double sward_burnt_area(const Plants *plants, Rect ground) {
    Survey survey = {plants, .ground = ground};
    for (size_t i = 0; i < plants->species_table.species.count; i++)
        survey.max_cover_radius =
            maxd(survey.max_cover_radius, cover_radius(&plants->species_table.species.items[i]));
    measure_tiled_scar(&survey);
    return burnt_area_in(&survey, (Square){{-ROOT_SIDE / 2, -ROOT_SIDE / 2}, ROOT_SIDE});
}
