/* A grid of square cells over the ground. Rows run from north to south. */
#ifndef SWARD_CLI_UTIL_GRID_H
#define SWARD_CLI_UTIL_GRID_H

#include <sward/sward.h>

typedef struct Grid {
    sward_vec2 min;   /* the north-west corner, in world coordinates */
    double cell_size; /* metres */
    uint64_t columns, rows;
} Grid;

static inline size_t grid_cell_count(const Grid *grid) {
    return (size_t)(grid->columns * grid->rows);
}

/* Returns the south-east corner. */
static inline sward_vec2 grid_max(const Grid *grid) {
    return (sward_vec2){grid->min.x + (double)grid->columns * grid->cell_size,
                        grid->min.z + (double)grid->rows * grid->cell_size};
}

static inline bool grids_equal(const Grid *a, const Grid *b) {
    return a->min.x == b->min.x && a->min.z == b->min.z && a->cell_size == b->cell_size &&
           a->columns == b->columns && a->rows == b->rows;
}

/* Finds the row-major index of the cell that holds a point. Returns false if there is none. */
static inline bool grid_find_cell(const Grid *grid, double x, double z, size_t *cell) {
    double column = (x - grid->min.x) / grid->cell_size, row = (z - grid->min.z) / grid->cell_size;
    if (!(column >= 0 && column < (double)grid->columns && row >= 0 && row < (double)grid->rows))
        return false;
    *cell = (size_t)row * (size_t)grid->columns + (size_t)column;
    return true;
}

#endif
