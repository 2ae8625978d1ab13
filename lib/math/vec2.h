/* Vectors in the horizontal (x, z) plane, in double precision. */
#ifndef SWARD_MATH_VEC2_H
#define SWARD_MATH_VEC2_H

#include "math/elementary.h"

static inline sward_vec2 vec2_sub(sward_vec2 a, sward_vec2 b) {
    return (sward_vec2){a.x - b.x, a.z - b.z};
}

/* Returns from + direction * scale. */
static inline sward_vec2 vec2_mul_add(sward_vec2 from, sward_vec2 direction, double scale) {
    return (sward_vec2){from.x + direction.x * scale, from.z + direction.z * scale};
}

static inline sward_vec2 vec2_scale(sward_vec2 vector, double scale) {
    return (sward_vec2){vector.x * scale, vector.z * scale};
}

static inline sward_vec2 vec2_lerp(sward_vec2 from, sward_vec2 to, double t) {
    return vec2_mul_add(from, vec2_sub(to, from), t);
}

static inline double vec2_dot(sward_vec2 a, sward_vec2 b) {
    return a.x * b.x + a.z * b.z;
}

/* Returns the scalar (perp-dot) cross product, which is the signed area of the parallelogram on
 * `a` and `b`. */
static inline double vec2_cross(sward_vec2 a, sward_vec2 b) {
    return a.x * b.z - a.z * b.x;
}

static inline double vec2_length(sward_vec2 vector) {
    return square_root(vec2_dot(vector, vector));
}

static inline double vec2_distance(sward_vec2 a, sward_vec2 b) {
    return vec2_length(vec2_sub(a, b));
}

/* Returns the unit vector from one point to another. The points must differ. */
static inline sward_vec2 vec2_direction(sward_vec2 from, sward_vec2 to) {
    return vec2_mul_add((sward_vec2){0, 0}, vec2_sub(to, from), 1 / vec2_distance(from, to));
}

static inline bool vec2_equal(sward_vec2 a, sward_vec2 b) {
    return a.x == b.x && a.z == b.z;
}

/* Rounds a point to single precision, so that storing it in a float column loses nothing. */
static inline sward_vec2 vec2_round_to_float(sward_vec2 point) {
    return (sward_vec2){to_float(point.x), to_float(point.z)};
}

/* Projects a point onto the horizontal plane. */
static inline sward_vec2 vec3_xz(sward_vec3 point) {
    return (sward_vec2){point.x, point.z};
}

#endif
