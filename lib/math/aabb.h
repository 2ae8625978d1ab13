/* Axis-aligned bounding boxes (AABBs), in single precision. */
#ifndef SWARD_MATH_AABB_H
#define SWARD_MATH_AABB_H

#include "math/rect.h"

enum {
    AXIS_X,
    AXIS_Y,
    AXIS_Z,
    AXES
};

typedef struct Aabb {
    float min[AXES], max[AXES];
} Aabb;

/* A half-extent, in metres, that reaches beyond anything in a world. */
#define UNBOUNDED 1e9f

/* An inverted AABB. It overlaps nothing, and its union with another AABB is that AABB. */
#define EMPTY_AABB ((Aabb){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

static inline Aabb aabb_union(Aabb a, Aabb b) {
    for (size_t axis = 0; axis < AXES; axis++) {
        a.min[axis] = b.min[axis] < a.min[axis] ? b.min[axis] : a.min[axis];
        a.max[axis] = b.max[axis] > a.max[axis] ? b.max[axis] : a.max[axis];
    }
    return a;
}

/* Moves each face out by `margin`, with no padding for rounding. */
static inline Aabb aabb_inflate(Aabb box, float margin) {
    for (size_t axis = 0; axis < AXES; axis++) {
        box.min[axis] -= margin;
        box.max[axis] += margin;
    }
    return box;
}

static inline bool aabb_equals(const Aabb *a, const Aabb *b) {
    bool same = true;
    for (size_t axis = 0; axis < AXES; axis++)
        same &= a->min[axis] == b->min[axis] && a->max[axis] == b->max[axis];
    return same;
}

/* Returns whether two AABBs overlap or touch. */
static inline bool aabb_overlaps(const Aabb *a, const Aabb *b) {
    bool overlap = true;
    for (size_t axis = 0; axis < AXES; axis++)
        overlap &= a->min[axis] <= b->max[axis] && a->max[axis] >= b->min[axis];
    return overlap;
}

/* Returns the AABB of an upright cylinder centred on (x, y, z). It is padded by a millionth of its
 * coordinates, so that rounding in a later exact test cannot accept a point outside it. */
static inline Aabb aabb_around(float x, float y, float z, float radius, float half_height) {
    float margin = 1e-6f * (__builtin_fabsf(x) + __builtin_fabsf(y) + __builtin_fabsf(z) + radius);
    radius += margin;
    half_height += margin + 1e-6f * half_height;
    return (Aabb){{x - radius, y - half_height, z - radius},
                  {x + radius, y + half_height, z + radius}};
}

/* Returns the AABB of a sphere, with the same padding. */
static inline Aabb aabb_of_sphere(sward_vec3 centre, double radius) {
    return aabb_around((float)centre.x, (float)centre.y, (float)centre.z, (float)radius,
                       (float)radius);
}

/* Returns the AABB of all that is within `radius` of a segment. */
static inline Aabb aabb_along(sward_vec3 from, sward_vec3 to, double radius) {
    return aabb_union(aabb_of_sphere(from, radius), aabb_of_sphere(to, radius));
}

/* Returns the AABB of all that is within `radius` of another AABB. */
static inline Aabb aabb_near(const Aabb *box, double radius) {
    const float *min = box->min, *max = box->max;
    return aabb_along((sward_vec3){min[AXIS_X], min[AXIS_Y], min[AXIS_Z]},
                      (sward_vec3){max[AXIS_X], max[AXIS_Y], max[AXIS_Z]}, radius);
}

/* Returns the AABB of a rectangle inflated by `margin`, unbounded in y. */
static inline Aabb aabb_from_rect(Rect rect, double margin) {
    return aabb_union(
        aabb_around((float)rect.min.x, 0, (float)rect.min.z, (float)margin, UNBOUNDED),
        aabb_around((float)rect.max.x, 0, (float)rect.max.z, (float)margin, UNBOUNDED));
}

static inline Rect aabb_rect(Aabb box) {
    return (Rect){{box.min[AXIS_X], box.min[AXIS_Z]}, {box.max[AXIS_X], box.max[AXIS_Z]}};
}

/* Returns a flat AABB at y = 0 that extends `margin` from `point`, for querying a BVH whose
 * AABBs are unbounded in y. */
static inline Aabb aabb_around_xz(sward_vec2 point, double margin) {
    return aabb_around((float)point.x, 0, (float)point.z, (float)margin, 0);
}

#endif
