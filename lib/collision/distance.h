/* Signed distances from points to shapes, and closest points between segments. */
#ifndef SWARD_COLLISION_DISTANCE_H
#define SWARD_COLLISION_DISTANCE_H

#include "collision/shapes.h"

typedef struct SurfaceDistance {
    Vec3f normal;     /* the outward unit normal at the closest point of the surface */
    float separation; /* metres; negative inside the shape, which a mesh never is */
} SurfaceDistance;

/* Returns the signed distance of `point`, an offset from the shape's centre in the world frame. */
SurfaceDistance sward_surface_distance(const Shape *shape, Vec3f point);

/* Finds the closest points of two segments, as parameters in [-1, 1] from each midpoint. The
 * segments are t_a * half_a and midpoint_b + t_b * half_b. */
void sward_closest_on_segments(Vec3f half_a, Vec3f midpoint_b, Vec3f half_b, float *t_a,
                               float *t_b);

/* Returns the t in [-1, 1] for which midpoint + t * half is closest to a convex shape. */
float sward_closest_t_to_convex(const Shape *shape, Vec3f midpoint, Vec3f half);

#endif
