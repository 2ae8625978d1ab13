/* Sizes the gust map, and fills its rows in parallel. */
#include "wind/gust_map.h"

#define NODES_PER_JOB 2048

/* Rows are padded to a multiple of the largest SIMD width. */
#define ROW_ALIGNMENT 8

typedef struct GustMapJob {
    const GustMap *map;
    GustRowKernel *kernel;
} GustMapJob;

static void fill_rows(void *data, size_t first, size_t end) {
    const GustMapJob *context = data;
    for (size_t row = first; row < end; row++)
        context->kernel(context->map, row);
}

void sward_gust_map_update(GustMap *map, const GustPattern *pattern, Rect bounds, Jobs *jobs) {
    map->pattern = NULL;
    if (!pattern)
        return;
    map->first_column = (int32_t)floor_to_int(bounds.min.x * pattern->inv_cell_size);
    map->first_row = (int32_t)floor_to_int(bounds.min.z * pattern->inv_cell_size);
    /* There is one more node than there are cells, and the range of cells includes both ends. */
    size_t columns =
        (size_t)(floor_to_int(bounds.max.x * pattern->inv_cell_size) - map->first_column) + 2;
    map->columns = ceil_div(columns, ROW_ALIGNMENT) * ROW_ALIGNMENT;
    map->rows = (size_t)(floor_to_int(bounds.max.z * pattern->inv_cell_size) - map->first_row) + 2;
    if (map->rows > map->nodes.capacity / map->columns)
        return;

    map->pattern = pattern;
    GustMapJob context = {map, SIMD_PICK(jobs->simd, sward_gust_map_row)};
    sward_jobs_run_ranges(jobs, map->rows, ceil_div(NODES_PER_JOB, map->columns), fill_rows,
                          &context);
}
