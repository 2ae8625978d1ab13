/* A Region is a sward_area prepared for containment tests and rejection sampling. It has nothing
 * to do with the `region` column of the forests table. */
#ifndef SWARD_LAND_REGION_H
#define SWARD_LAND_REGION_H

#include "land/land.h"
#include "land/mask.h"
#include "land/polyline.h"
#include "land/tiling.h"

typedef struct Region {
    const sward_area *area; /* borrowed */
    const Land *land;
    sward_vec2 min, max;
    double surface_area; /* square metres, weighted by the coverage */
    Polygon polygon;
    Polyline line;
    Mask mask;
    Envelope envelope;    /* of a line or a mask */
    const Tiling *tiling; /* of riverbanks or forests; borrowed from a TilingCache */
} Region;

/* Prepares a region. Errors are reported at `key`, the area's key path. Release the region even
 * if this fails. */
sward_status sward_region_init(Region *region, Memory *memory, const sward_area *area,
                               const Land *land, const char *key, sward_error *error);
void sward_region_release(Region *region, Memory *memory);

/* A region needs this before it is sampled. Riverbanks and forests have a `surface_area` only if it
 * is asked for here, and are valid until the cache is next used. Returns false if out of memory. */
bool sward_region_prepare_sampling(Region *region, Memory *memory, TilingCache *cache,
                                   bool needs_surface_area);

/* The part of sward_region_prepare_sampling for riverbanks and forests. */
bool sward_region_find_tiling(Region *region, Memory *memory, TilingCache *cache,
                              bool needs_surface_area);

static inline bool region_is_riverbanks_or_forests(const Region *region) {
    return region->area->kind == SWARD_AREA_RIVERBANKS || region->area->kind == SWARD_AREA_FORESTS;
}

static inline bool region_has_envelope(const Region *region) {
    return region->area->kind == SWARD_AREA_LINE || region->area->kind == SWARD_AREA_MASK;
}

static inline bool region_has_tiles(const Region *region) {
    return region->tiling && region->tiling->tiles.count > 0;
}

/* Returns the point that is `uv` tile widths from a tile's minimum corner. */
static inline sward_vec2 region_tile_point(const Region *region, TilingSquare tile, sward_vec2 uv) {
    double size = region->tiling->tile_size;
    return vec2_mul_add(vec2_mul_add(region->min, (sward_vec2){tile.column, tile.row}, size), uv,
                        size);
}

/* Returns whether the coverage at a point is above 0. */
bool sward_region_contains(const Region *region, sward_vec2 point);

/* Returns how much of the ground the region covers at a point. It is 0 or 1, except in a mask. */
double sward_region_coverage(const Region *region, sward_vec2 point);

/* A conservative test, which returns false only if no part of the region is within `radius` of
 * the point. */
bool sward_region_may_overlap(const Region *region, sward_vec2 point, double radius);

typedef enum Overlap {
    OVERLAP_NONE,
    OVERLAP_UNKNOWN,
    OVERLAP_FULL /* the coverage is 1 wherever the rectangle is within the region's bounds */
} Overlap;

/* A quick test of how much of a rectangle the region covers, which spares a test of each of
 * `points` points in it. The answer also holds for points that are rounded to floats. */
Overlap sward_region_overlap(const Region *region, Rect rect, size_t points);

/* Makes one try of rejection sampling, and returns false if that fails. The caller also rejects the
 * point unless sward_region_contains accepts it. The points that remain have a density in
 * proportion to the coverage. `sample_key` seeds the random numbers. */
bool sward_region_sample(const Region *region, uint64_t sample_key, sward_vec2 *point);

#endif
