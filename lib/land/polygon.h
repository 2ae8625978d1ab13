/* A simple polygon in the (x, z) plane. Its edges are binned into slabs of z, so that a query
 * tests only the edges near it. */
#ifndef SWARD_LAND_POLYGON_H
#define SWARD_LAND_POLYGON_H

#include "base/error.h"
#include "base/memory.h"
#include "math/rect.h"

/* The count is limited because the test for self-intersection takes quadratic time. */
#define MAX_POLYGON_VERTICES 10000

_Static_assert(MAX_POLYGON_VERTICES <= UINT16_MAX, "edge indices are stored in 16 bits");

#define POLYGON_SLABS 256

typedef struct Polygon {
    const sward_vec2 *vertices; /* borrowed */
    size_t count;
    Rect bounds;
    double area;                            /* square metres */
    uint32_t slab_start[POLYGON_SLABS + 1]; /* each slab's offset in `slab_edges` */
    uint16_t *slab_edges;                   /* edge i starts at vertex i */
} Polygon;

/* Validates a polygon and bins its edges. One that has too many vertices, intersects itself or
 * has no area is reported as an error at `key`. */
sward_status sward_polygon_init(Polygon *polygon, Memory *memory, const sward_vec2 *vertices,
                                size_t count, const char *key, sward_error *error);
void sward_polygon_release(Polygon *polygon, Memory *memory);

bool sward_polygon_contains(const Polygon *polygon, sward_vec2 point);

/* Returns whether the polygon's boundary comes within `radius` of a point. */
bool sward_polygon_edge_is_near(const Polygon *polygon, sward_vec2 point, double radius);

/* Returns whether the boundaries touch or cross, or one polygon contains the other. */
bool sward_polygons_overlap(const Polygon *a, const Polygon *b);

/* Returns the smallest t above `min_t` at which the line from `from` (t = 0) to `to` (t = 1)
 * crosses an edge. The result is above 1 if the segment has no such crossing. */
double sward_polygon_next_intersection(const Polygon *polygon, sward_vec2 from, sward_vec2 to,
                                       double min_t);

#endif
