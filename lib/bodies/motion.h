/* The motion of the awake bodies during a tick, and the forces on them, as the solver holds them.
 * Vectors are in the world frame. */
#ifndef SWARD_BODIES_MOTION_H
#define SWARD_BODIES_MOTION_H

#include "math/vec3f.h"

/* The solver works on groups of this many bodies or contacts, on every back end. */
#define WIDE_LANES 8
typedef float Float8[WIDE_LANES];

/* A velocity or a displacement. Each part is padded with a zero, so that SIMD can move it whole. */
typedef struct SpatialVector {
    Vec3f linear;
    float linear_padding;
    Vec3f angular;
    float angular_padding;
} SpatialVector;

/* All that contacts read and write of a body, in one cache line. */
typedef struct BodyMotion {
    _Alignas(CACHE_LINE) SpatialVector velocity; /* m/s and rad/s */
    SpatialVector displacement; /* since the start of the tick: metres, and a rotation vector */
} BodyMotion;

/* The external forces on eight bodies that have consecutive solver indices. */
typedef struct WideForces {
    Float8 acceleration[3];                    /* m/s2 */
    Float8 angular_acceleration[3];            /* rad/s2 */
    Float8 air_velocity[3], water_velocity[3]; /* m/s */
    Float8 air_drag;   /* 1/m: the acceleration divided by the squared relative speed */
    Float8 water_drag; /* 1/s: the acceleration divided by the relative speed */
} WideForces;

static inline void set_lane(Float8 *vector, size_t lane, Vec3f value) {
    vector[0][lane] = value.x;
    vector[1][lane] = value.y;
    vector[2][lane] = value.z;
}

static inline Vec3f get_lane(const Float8 *vector, size_t lane) {
    return (Vec3f){vector[0][lane], vector[1][lane], vector[2][lane]};
}

#endif
