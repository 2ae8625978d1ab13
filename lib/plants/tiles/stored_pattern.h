/* The Poisson disk pattern of one whole area, sorted by tile and cell. A narrow area, such as a
 * hedge, holds more plants than a cut from a seamless pattern does, since those at an edge have
 * fewer neighbours. So it is filled as an untiled one is, and only the roots are kept. */
#ifndef SWARD_PLANTS_TILES_STORED_PATTERN_H
#define SWARD_PLANTS_TILES_STORED_PATTERN_H

#include "plants/scatter.h"
#include "plants/tiles/recipe.h"

typedef struct StoredPoint {
    uint64_t cell; /* see stored_cell */
    RootPoint root;
} StoredPoint;

typedef struct StoredPattern {
    const StoredPoint *points; /* NULL if there is no pattern */
    size_t count;
} StoredPattern;

/* Numbers all the cells of all tiles in order. */
static inline uint64_t stored_cell(const TileGrid *grid, uint32_t tile, uint32_t cell) {
    return ((uint64_t)tile << 2 * grid->cell_levels) + cell;
}

/* Makes the pattern in an arena, unless the area is too wide to need one or too long to be filled
 * quickly. The scatter's region must be prepared for sampling. Returns false if out of memory. */
bool sward_stored_pattern_init(StoredPattern *pattern, Arena *arena, const ScatterParams *scatter,
                               const TileGrid *grid);

/* Returns how many points are in the cells before this one. */
size_t sward_stored_points_before(const StoredPattern *pattern, uint64_t cell);

#endif
