/* A small geometry that serves as a hull or a mesh, and measurements of a body's surface. */
#ifndef SWARD_TESTS_SUPPORT_GEOMETRIES_H
#define SWARD_TESTS_SUPPORT_GEOMETRIES_H

#include "base/common.h"
#include "math/vec3.h"

#include <sward/sward.h>

/* A pyramid 1.5 m high on a base of 2 by 1 m, so its volume is 1 m3. Its origin is at a corner. */
static inline sward_geometry_desc pyramid(sward_body_shape shape) {
    static const float points[] = {0, 0, 0, 2, 0, 0, 2, 0, 1, 0, 0, 1, 1, 1.5f, 0.5f};
    static const uint32_t triangles[] = {0, 1, 2, 0, 2, 3, 1, 0, 4, 2, 1, 4, 3, 2, 4, 0, 3, 4};
    sward_geometry_desc desc = sward_geometry_defaults();
    desc.shape = shape;
    desc.points = points;
    desc.point_count = COUNT_OF(points) / 3;
    desc.triangles = shape == SWARD_BODY_MESH ? triangles : NULL;
    desc.triangle_count = shape == SWARD_BODY_MESH ? COUNT_OF(triangles) / 3 : 0;
    return desc;
}

/* The volume means something only if the surface is closed, and is positive if it faces outward. */
typedef struct SurfaceTotals {
    size_t triangles;
    double area, volume;
    sward_vec3 min, max;
} SurfaceTotals;

static inline void add_to_totals(void *context, const sward_vec3 *corners) {
    SurfaceTotals *totals = context;
    sward_vec3 normal =
        vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    totals->triangles++;
    totals->area += vec3_length(normal) / 2;
    totals->volume += vec3_dot(normal, corners[0]) / 6;
    for (const sward_vec3 *p = corners; p < corners + 3; p++) {
        sward_vec3 min = totals->min, max = totals->max;
        totals->min = (sward_vec3){mind(min.x, p->x), mind(min.y, p->y), mind(min.z, p->z)};
        totals->max = (sward_vec3){maxd(max.x, p->x), maxd(max.y, p->y), maxd(max.z, p->z)};
    }
}

static inline SurfaceTotals measure_surface(const sward_world *world, uint32_t body) {
    SurfaceTotals totals = {.min = {1e9, 1e9, 1e9}, .max = {-1e9, -1e9, -1e9}};
    sward_body_triangles(world, (sward_body_id){body}, add_to_totals, &totals, NULL);
    return totals;
}

#endif
