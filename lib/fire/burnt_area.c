/* The ground is divided as a quadtree, and each square's area depends only on the plants near it. A
 * square with no burnt plant near it is dropped. The others are split until their samples are as
 * close as those plants need, and the plants are then drawn into the samples with a depth test,
 * which gives a discrete Voronoi diagram. */
#include "fire/burnt_area.h"

#include "plants/plant_index.h"

#include <sward/plant_queries.h>

#include <string.h>

#define SAMPLES 64    /* along each side of a square */
#define MAX_SPACING 4 /* metres between samples */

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

typedef struct Survey {
    const Plants *plants;
    Rect ground;
    double max_cover_radius;
    SampleKey keys[SAMPLES][SAMPLES]; /* of the square that is being sampled */
} Survey;

typedef struct Square {
    sward_vec2 min;
    double side;
} Square;

/* The sparsest grid that fire crosses has a spacing of `spread_radius`, and discs of this radius
 * leave no holes in it. */
static double cover_radius(const Species *species) {
    return 0.75 * maxd(species->desc->spread_radius, 1);
}

static Rect square_rect(Square square) {
    return (Rect){square.min, {square.min.x + square.side, square.min.z + square.side}};
}

static SlabSegment region_near(const Survey *survey, Square square) {
    double half = square.side / 2;
    return slab_box(aabb_around((float)(square.min.x + half), 0, (float)(square.min.z + half),
                                (float)(half + survey->max_cover_radius), UNBOUNDED));
}

static bool has_caught_fire(const Plants *plants, const Chunk *chunk) {
    return chunk->burning_count > 0 ||
           memchr(plants->rows.fire + chunk->first, SWARD_BURNT, chunk->count);
}

/* Returns the widest spacing of samples that suits the plants near a square that have caught fire,
 * or SWARD_NEVER if none has. It stops as soon as the square's own samples are too far apart. */
static double spacing_needed(const Survey *survey, Square square) {
    double spacing = SWARD_NEVER;
    ChunkSearch search;
    SearchScope scope = {.only = SWARD_ONLY_BURNING | SWARD_ONLY_BURNT};
    EACH_WANTED_CHUNK (search, survey->plants, region_near(survey, square), &scope) {
        double needed =
            mind(cover_radius(chunk_species(survey->plants, search.chunk)), MAX_SPACING);
        if (needed < spacing && has_caught_fire(search.plants, search.chunk))
            spacing = needed;
        if (spacing < square.side / SAMPLES)
            break;
    }
    return spacing;
}

/* Gives a plant the samples to which it is the nearest so far. Lengths are in samples, and sample
 * (0, 0) is at the origin. */
static void claim_samples(Survey *survey, sward_vec2 root, double radius, bool is_unburnt) {
    int64_t first_column = ceil_to_int(maxd(root.x - radius, 0)),
            last_column = floor_to_int(mind(root.x + radius, SAMPLES - 1)),
            first_row = ceil_to_int(maxd(root.z - radius, 0)),
            last_row = floor_to_int(mind(root.z + radius, SAMPLES - 1));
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

static void draw_plants(Survey *survey, Square square) {
    double per_metre = SAMPLES / square.side;
    ChunkSearch search;
    EACH_CHUNK_NEAR (search, survey->plants, region_near(survey, square)) {
        const PlantColumns *rows = &search.plants->rows;
        const Species *species = chunk_species(survey->plants, search.chunk);
        bool is_flammable = species->desc->ignition_chance > 0;
        double radius = cover_radius(species) * per_metre;
        EACH_BIT (block, sward_chunk_search_blocks(&search, 0))
            EACH_BLOCK_ROW (row, search.chunk, block) {
                sward_vec2 root = {(rows->x[row] - square.min.x) * per_metre - SAMPLE_X,
                                   (rows->z[row] - square.min.z) * per_metre - SAMPLE_Z};
                bool is_unburnt = rows->fire[row] == SWARD_UNBURNT;
                if (is_flammable || !is_unburnt)
                    claim_samples(survey, root, radius, is_unburnt);
            }
    }
}

static double sample_square(Survey *survey, Square square) {
    for (int row = 0; row < SAMPLES; row++)
        for (int column = 0; column < SAMPLES; column++)
            survey->keys[row][column] = BARE_GROUND;
    draw_plants(survey, square);

    double spacing = square.side / SAMPLES, area = 0;
    for (int row = 0; row < SAMPLES; row++)
        for (int column = 0; column < SAMPLES; column++) {
            Square cell = {{square.min.x + column * spacing, square.min.z + row * spacing},
                           spacing};
            if (survey->keys[row][column] % 2 == 0)
                area += rect_area(rect_intersection(square_rect(cell), survey->ground));
        }
    return area;
}

static double burnt_area_in(Survey *survey, Square square) {
    if (!rects_overlap(square_rect(square), survey->ground, 0))
        return 0;
    double spacing = spacing_needed(survey, square);
    if (spacing == SWARD_NEVER)
        return 0;
    if (spacing >= square.side / SAMPLES)
        return sample_square(survey, square);
    double half = square.side / 2, area = 0;
    for (int row = 0; row < 2; row++)
        for (int column = 0; column < 2; column++)
            area += burnt_area_in(
                survey, (Square){{square.min.x + column * half, square.min.z + row * half}, half});
    return area;
}

double sward_burnt_area(const Plants *plants, Rect ground) {
    Survey survey = {plants, .ground = ground};
    for (size_t i = 0; i < plants->species_table.species.count; i++)
        survey.max_cover_radius =
            maxd(survey.max_cover_radius, cover_radius(&plants->species_table.species.items[i]));
    return burnt_area_in(&survey, (Square){{-ROOT_SIDE / 2, -ROOT_SIDE / 2}, ROOT_SIDE});
}
