#include "wind/gust_map.h"

#define NODES_A_JOB 8192
#define WIDEST_VECTOR 8

typedef struct Mapping {
    const GustMap *map;
    GustRowKernel *kernel;
    size_t rows_a_job;
} Mapping;

static void map_rows(void *data, uint32_t job) {
    const Mapping *mapping = data;
    size_t first = job * mapping->rows_a_job;
    for (size_t row = first; row < min_size(first + mapping->rows_a_job, mapping->map->rows); row++)
        mapping->kernel(mapping->map, row);
}

void sward_gust_map_update(GustMap *map, const GustPattern *pattern, Extent extent, Jobs *jobs) {
    map->pattern = NULL;
    if (!pattern)
        return;
    map->first_column = (int32_t)round_down(extent.min.x * pattern->per_cell);
    map->first_row = (int32_t)round_down(extent.min.z * pattern->per_cell);
    size_t columns = (size_t)(round_down(extent.max.x * pattern->per_cell) - map->first_column) + 2;
    map->columns = divide_up(columns, WIDEST_VECTOR) * WIDEST_VECTOR;
    map->rows = (size_t)(round_down(extent.max.z * pattern->per_cell) - map->first_row) + 2;
    if (map->rows > map->nodes.capacity / map->columns)
        return;

    map->pattern = pattern;
    Mapping mapping = {map, SIMD_PICK(jobs->simd, sward_gust_map_row),
                       divide_up(NODES_A_JOB, map->columns)};
    sward_jobs_run(jobs, divide_up(map->rows, mapping.rows_a_job), map_rows, &mapping);
}
