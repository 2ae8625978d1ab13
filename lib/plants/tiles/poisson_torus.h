/* A Poisson disk pattern on a torus, so that copies of it cover the plane with no seams. Its points
 * are sorted into square cells, and the count in any square of cells takes constant time. */
#ifndef SWARD_PLANTS_TILES_POISSON_TORUS_H
#define SWARD_PLANTS_TILES_POISSON_TORUS_H

#include "base/memory.h"

/* A place in a cell, as fractions of its side. */
typedef struct CellPoint {
    float u, v;
} CellPoint;

typedef struct PoissonTorus {
    uint32_t period;         /* in cells */
    const uint32_t *sums;    /* a summed-area table of the cells' counts, `period` + 1 wide */
    const CellPoint *points; /* cell by cell, in rows */
} PoissonTorus;

/* Makes a pattern whose points are at least `distance` cells apart, in an arena. Returns false if
 * out of memory. */
bool sward_poisson_torus_init(PoissonTorus *torus, Arena *arena, double distance, uint64_t key);

/* Counts the points in a square of `side` cells whose north-west one is (x, z). */
uint32_t sward_poisson_torus_count(const PoissonTorus *torus, uint32_t x, uint32_t z,
                                   uint32_t side);

/* Returns the points of a cell, and sets `*count`. */
const CellPoint *sward_poisson_torus_cell(const PoissonTorus *torus, uint32_t x, uint32_t z,
                                          uint32_t *count);

#endif
