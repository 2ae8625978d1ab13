/* The global wind at each plant of a chunk: gusts, and the logarithmic height profile. Their
 * product is the plant's "exposure", the factor that multiplies the mean wind.
 *
 * Gusts are interpolated bilinearly on a grid. Plants are sorted in space, so their table rows come
 * in runs that share a grid cell. Each cell is looked up once per run. */
#include "plants/chunk_wind.h"

/* The number of runs whose cells are looked up together. */
#define RUN_BATCH 32

/* Stores the length of each run in the chunk's part of the `cell_runs` column, one byte per run. */
static void build_cell_runs(const PlantColumns *rows, Chunk *chunk, float cell_size) {
    const float *x = rows->x + chunk->first, *z = rows->z + chunk->first;
    uint8_t *runs = rows->cell_runs + chunk->first;
    double inv_cell_size = 1 / cell_size;
    int64_t run_cell_x = 0, run_cell_z = 0;
    uint32_t count = 0;
    for (size_t i = 0; i < chunk->count; i++) {
        int64_t cell_x = floor_to_int(x[i] * inv_cell_size),
                cell_z = floor_to_int(z[i] * inv_cell_size);
        if (i == 0 || cell_x != run_cell_x || cell_z != run_cell_z || runs[count - 1] == UINT8_MAX)
            runs[count++] = 0;
        runs[count - 1]++;
        run_cell_x = cell_x;
        run_cell_z = cell_z;
    }
    chunk->run_count = count;
    chunk->run_cell_size = cell_size;
    chunk->runs_dirty = true;
}

/* The gust cells of a batch of runs, as a structure of arrays. */
typedef struct GustCellBatch {
    float x[RUN_BATCH], z[RUN_BATCH];
    float corner_value[RUN_BATCH], slope_x[RUN_BATCH], slope_z[RUN_BATCH], slope_xz[RUN_BATCH];
} GustCellBatch;

/* Returns the cell that contains each point, from the gust map's precomputed nodes. */
ALWAYS_INLINE GustCell lookup_gust_cell(const GustMap *map, FloatW x, FloatW z) {
    UintW cell_x = simd_floor_to_int(x * map->pattern->inv_cell_size);
    UintW cell_z = simd_floor_to_int(z * map->pattern->inv_cell_size);
    UintW corner = (cell_z - (uint32_t)map->first_row) * (uint32_t)map->columns +
                   (cell_x - (uint32_t)map->first_column);
    const float *north = map->nodes.items, *south = north + map->columns;
    FloatW nodes[4] = {simd_gather(north, corner), simd_gather(north + 1, corner),
                       simd_gather(south, corner), simd_gather(south + 1, corner)};
    return gust_cell_from_nodes(map->pattern, cell_x, cell_z, nodes);
}

/* `map` is NULL if it does not hold the pattern for these plants. */
static void find_gust_cells(GustCellBatch *cells, const GustMap *map, const GustPattern *pattern,
                            const float *x, const float *z, const uint8_t *runs, size_t count) {
    /* Fill the last vector with a valid point, so that its unused lanes also index the map. */
    simd_store(cells->x + (count - 1) / SIMD_WIDTH * SIMD_WIDTH, simd_splat(x[0]));
    simd_store(cells->z + (count - 1) / SIMD_WIDTH * SIMD_WIDTH, simd_splat(z[0]));
    for (size_t run = 0, row = 0; run < count; row += runs[run++]) {
        cells->x[run] = x[row];
        cells->z[run] = z[row];
    }
    for (size_t run = 0; run < count; run += SIMD_WIDTH) {
        FloatW at_x = simd_load(cells->x + run), at_z = simd_load(cells->z + run);
        GustCell cell = map ? lookup_gust_cell(map, at_x, at_z) : gust_cell_at(pattern, at_x, at_z);
        simd_store(cells->x + run, cell.x);
        simd_store(cells->z + run, cell.z);
        simd_store(cells->corner_value + run, cell.corner_value);
        simd_store(cells->slope_x + run, cell.slope_x);
        simd_store(cells->slope_z + run, cell.slope_z);
        simd_store(cells->slope_xz + run, cell.slope_xz);
    }
}

/* Writes one gust pattern's factor for each plant of the chunk to `factors`. */
static void sample_gusts(float *factors, const Plants *plants, const Chunk *chunk,
                         const GustPattern *pattern) {
    const PlantColumns *rows = &plants->rows;
    const float *x = rows->x + chunk->first, *z = rows->z + chunk->first;
    bool is_shown = chunk->first < table_shown_rows(&rows->table);
    const GustMap *map = is_shown && pattern == plants->gust_map.pattern ? &plants->gust_map : NULL;
    size_t row = 0;
    for (size_t batch = 0; batch < chunk->run_count; batch += RUN_BATCH) {
        const uint8_t *runs = rows->cell_runs + chunk->first + batch;
        size_t count = min_size(RUN_BATCH, chunk->run_count - batch);
        GustCellBatch cells;
        find_gust_cells(&cells, map, pattern, x + row, z + row, runs, count);

        /* A run's last vector spills into the next run, which then overwrites it. */
        for (size_t run = 0; run < count; run++) {
            GustCell cell = {simd_splat(cells.x[run]),
                             simd_splat(cells.z[run]),
                             simd_splat(cells.corner_value[run]),
                             simd_splat(cells.slope_x[run]),
                             simd_splat(cells.slope_z[run]),
                             simd_splat(cells.slope_xz[run])};
            size_t end = row + runs[run];
            for (; row < end; row += SIMD_WIDTH)
                simd_store(factors + row,
                           gust_cell_interpolate(&cell, simd_load(x + row), simd_load(z + row)));
            row = end;
        }
    }
}

/* Adds a further pattern. There are several only while the gust size is being cross-faded. */
static void add_gusts(float *factors, const Plants *plants, const Chunk *chunk,
                      const GustPattern *pattern) {
    float layer[CHUNK_ROWS + TABLE_PADDING];
    sample_gusts(layer, plants, chunk, pattern);
    simd_store(layer + chunk->count, simd_splat(0));
    for (size_t row = 0; row < chunk->count; row += SIMD_WIDTH)
        simd_store(factors + row, simd_load(factors + row) + simd_load(layer + row));
}

void SIMD_NAME(sward_chunk_wind_sample_global)(float *exposure, const PlantStepContext *context,
                                               Chunk *chunk) {
    const PlantColumns *rows = &context->plants->rows;
    const WindState *global = &context->wind->global.state;
    if (global->gusts.count == 0) {
        for (size_t row = 0; row < chunk->count; row += SIMD_WIDTH)
            simd_store(exposure + row, simd_splat(1));
    } else {
        /* Cell sizes are powers of two, so runs built for the finest grid suit all of them. */
        if (chunk->run_cell_size != global->min_cell_size)
            build_cell_runs(rows, chunk, global->min_cell_size);
        sample_gusts(exposure, context->plants, chunk, &global->gusts.items[0]);
    }
    clear_block(exposure + chunk->count, 0); /* the rows that a partly filled block reads */
    for (size_t i = 1; i < global->gusts.count; i++)
        add_gusts(exposure, context->plants, chunk, &global->gusts.items[i]);

    /* Without shear, the wind is the same at every height. Otherwise it is taken at mid-stem. */
    if (global->shear == 0)
        return;
    const Stems stems = chunk_stems(context->plants, chunk);
    const float *scale = stems.scale, half_height = stems.height / 2;
    const WindState copy = *global; /* local, so the compiler can keep it in registers */
    for (size_t row = 0; row < chunk->count; row += SIMD_WIDTH)
        simd_store(exposure + row,
                   simd_load(exposure + row) *
                       log_wind_profile(&copy, simd_load(scale + row) * half_height));
}
