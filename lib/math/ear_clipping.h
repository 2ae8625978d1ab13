/* Triangulates a polygon in space, which may be concave and need not be quite planar. */
#ifndef SWARD_MATH_EAR_CLIPPING_H
#define SWARD_MATH_EAR_CLIPPING_H

#include "math/bvh.h"
#include "math/vec3.h"

/* A corner of a polygon. The caller sets the first two members, and the rest are scratch space. */
typedef struct PolygonCorner {
    sward_vec3 position;
    uint32_t index; /* what stands for this corner in the triangles */
    uint32_t previous, next;
    uint32_t leaf;   /* in the triangulator's tree */
    sward_vec2 flat; /* its place in that tree */
} PolygonCorner;

/* Room for one polygon at a time. It starts zeroed. */
typedef struct Triangulator {
    ARRAY(PolygonCorner) corners;
    ARRAY(bool) is_ear; /* for each corner */
    Bvh tree;           /* of the corners that remain, if the polygon is large */
} Triangulator;

/* Makes room for a polygon with `count` corners. Returns false if out of memory. */
bool sward_triangulator_reserve(Triangulator *triangulator, Memory *memory, size_t count);
void sward_triangulator_release(Triangulator *triangulator, Memory *memory);

/* Triangulates the first `count` of the triangulator's corners, which must be at least 3. It writes
 * three indices for each of `count` - 2 triangles, wound as the polygon is. A polygon that has no
 * area or crosses itself gives that many triangles too, which may then have no area or overlap. */
void sward_triangulate_polygon(Triangulator *triangulator, size_t count, uint32_t *triangles);

#endif
