/* Riverbanks and forests fill little of their bounds, so they are sampled from only those square
 * tiles that may overlap them. Finding the tiles costs far more than placing a few plants, so the
 * results are cached. The cache affects no result, and is in neither saves nor checkpoints. */
#ifndef SWARD_LAND_TILING_H
#define SWARD_LAND_TILING_H

#include "base/memory.h"

/* The number of different widths of riverbank whose tilings are kept. */
#define CACHED_RIVERBANKS 8

/* A tile's place, counted from the minimum corner of the region's bounds. */
typedef struct TilingSquare {
    uint8_t column, row;
} TilingSquare;

typedef struct Tiling {
    ARRAY(TilingSquare) tiles; /* row by row */
    double tile_size;          /* metres */
    double surface_area;       /* square metres */
    bool has_tiles, has_surface_area;
} Tiling;

/* A zero-initialised cache is empty. */
typedef struct TilingCache {
    Tiling forests;
    uint64_t forests_bvh_revision; /* that `forests` was made for */
    Tiling riverbanks[CACHED_RIVERBANKS];
    double riverbank_widths[CACHED_RIVERBANKS];
    size_t oldest_riverbanks; /* the slot that the next new width replaces */
} TilingCache;

void sward_tiling_cache_release(TilingCache *cache, Memory *memory);

#endif
