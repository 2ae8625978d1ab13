/* Axis-aligned rectangles in the horizontal (x, z) plane. */
#ifndef SWARD_MATH_RECT_H
#define SWARD_MATH_RECT_H

#include "math/elementary.h"

typedef struct Rect {
    sward_vec2 min, max;
} Rect;

/* An inverted rectangle. Its union with any rectangle within the coordinate limit is that
 * rectangle. */
#define EMPTY_RECT ((Rect){{MAX_COORDINATE, MAX_COORDINATE}, {-MAX_COORDINATE, -MAX_COORDINATE}})

static inline Rect rect_union(Rect a, Rect b) {
    return (Rect){{mind(a.min.x, b.min.x), mind(a.min.z, b.min.z)},
                  {maxd(a.max.x, b.max.x), maxd(a.max.z, b.max.z)}};
}

/* The result is inverted if the rectangles do not overlap. */
static inline Rect rect_intersection(Rect a, Rect b) {
    return (Rect){{maxd(a.min.x, b.min.x), maxd(a.min.z, b.min.z)},
                  {mind(a.max.x, b.max.x), mind(a.max.z, b.max.z)}};
}

static inline bool rect_contains(Rect rect, sward_vec2 point) {
    return point.x >= rect.min.x && point.x <= rect.max.x && point.z >= rect.min.z &&
           point.z <= rect.max.z;
}

static inline bool rect_contains_rect(Rect outer, Rect inner) {
    return rect_contains(outer, inner.min) && rect_contains(outer, inner.max);
}

/* Returns a rectangle's area, which is 0 if it is inverted. */
static inline double rect_area(Rect rect) {
    return maxd(rect.max.x - rect.min.x, 0) * maxd(rect.max.z - rect.min.z, 0);
}

/* Returns the point that is the fractions `uv` of the way across a rectangle. */
static inline sward_vec2 rect_point(Rect rect, sward_vec2 uv) {
    return (sward_vec2){lerp(rect.min.x, rect.max.x, uv.x), lerp(rect.min.z, rect.max.z, uv.z)};
}

/* Returns the rectangle grown to contain `point`. */
static inline Rect rect_include(Rect rect, sward_vec2 point) {
    return rect_union(rect, (Rect){point, point});
}

static inline Rect rect_from_points(sward_vec2 a, sward_vec2 b) {
    return rect_include((Rect){a, a}, b);
}

/* Returns whether the rectangles touch or overlap once one is inflated by `margin`, which may be
 * negative. */
static inline bool rects_overlap(Rect a, Rect b, double margin) {
    return a.min.x <= b.max.x + margin && b.min.x <= a.max.x + margin &&
           a.min.z <= b.max.z + margin && b.min.z <= a.max.z + margin;
}

#endif
