/* Geometry in double precision, for several things at once. Each function gives in every lane the
 * same bits as its namesake in elementary.h, vec3.h or affine.h. */
#ifndef SWARD_MATH_WIDE_DOUBLES_H
#define SWARD_MATH_WIDE_DOUBLES_H

#include "math/affine.h"
#include "platform/simd_doubles.h"

ALWAYS_INLINE DoubleD wide_splat(double value) {
    return value - (DoubleD){0}; /* unlike adding zero, this keeps a negative zero */
}

ALWAYS_INLINE DoubleD wide_load(const double *from) {
    DoubleD value;
    memcpy(&value, from, sizeof value);
    return value;
}

ALWAYS_INLINE void wide_store(double *to, DoubleD value) {
    memcpy(to, &value, sizeof value);
}

ALWAYS_INLINE void wide_store_floats(float *to, FloatD value) {
    memcpy(to, &value, sizeof value);
}

/* These read a value from each of DOUBLE_LANES structs. `offset` is its place in them. */
ALWAYS_INLINE DoubleD wide_gather_double(const void *const *structs, size_t offset) {
    DoubleD lanes = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < DOUBLE_LANES; i++)
        lanes[i] = *(const double *)((const char *)structs[i] + offset);
    return lanes;
}

ALWAYS_INLINE DoubleD wide_gather_float(const void *const *structs, size_t offset) {
    FloatD lanes = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < DOUBLE_LANES; i++)
        lanes[i] = *(const float *)((const char *)structs[i] + offset);
    return wide_from_float(lanes);
}

ALWAYS_INLINE DoubleD wide_clamp(DoubleD value, double low, double high) {
    return wide_min(wide_max(value, wide_splat(low)), wide_splat(high));
}

ALWAYS_INLINE DoubleD wide_abs(DoubleD value) {
    return (DoubleD)((MaskD)value & UINT64_MAX >> 1);
}

/* As to_float. */
ALWAYS_INLINE FloatD wide_to_float(DoubleD value) {
    return CONVERT_LANES((DoubleD)((MaskD)value & ~(MaskD)(wide_abs(value) < 1e-12)), FloatD);
}

typedef struct SinCosD {
    DoubleD sin, cos;
} SinCosD;

/* As sward_sin_cos, for angles of less than 10^15 degrees. */
ALWAYS_INLINE SinCosD wide_sin_cos(DoubleD degrees) {
    /* Adding this rounds to a whole number, which is then in the low bits of the sum. */
    const double rounder = 0x1.8p52;
    DoubleD shifted = degrees / 90 + 0.5, nearest = shifted + rounder - rounder;
    DoubleD quadrant = wide_select((MaskD)(nearest > shifted), nearest - 1, nearest);
    DoubleD x = (degrees - quadrant * 90) * (PI / 180);
    DoubleD sine = wide_splat(1), cosine = sine;
#pragma GCC unroll 8
    for (int n = 16; n > 0; n -= 2) {
        sine = 1 - sine * (x * x * (1.0 / (n * (n + 1))));
        cosine = 1 - cosine * (x * x * (1.0 / (n * (n - 1))));
    }
    sine *= x;

    MaskD turns = (MaskD)(quadrant + rounder), is_odd = -(turns & 1), is_half = -(turns >> 1 & 1);
    SinCosD turned = {wide_select(is_odd, cosine, sine), wide_select(is_odd, 0 - sine, cosine)};
    return (SinCosD){wide_select(is_half, 0 - turned.sin, turned.sin),
                     wide_select(is_half, 0 - turned.cos, turned.cos)};
}

typedef struct Vec3D {
    DoubleD x, y, z;
} Vec3D;

ALWAYS_INLINE Vec3D wide_gather_vec3(const void *const *structs, size_t offset) {
    return (Vec3D){wide_gather_double(structs, offset + offsetof(sward_vec3, x)),
                   wide_gather_double(structs, offset + offsetof(sward_vec3, y)),
                   wide_gather_double(structs, offset + offsetof(sward_vec3, z))};
}

ALWAYS_INLINE sward_vec3 vec3_in_lane(const Vec3D *v, size_t lane) {
    return (sward_vec3){v->x[lane], v->y[lane], v->z[lane]};
}

ALWAYS_INLINE Vec3D wide_add(Vec3D a, Vec3D b) {
    return (Vec3D){a.x + b.x, a.y + b.y, a.z + b.z};
}

ALWAYS_INLINE Vec3D wide_sub(Vec3D a, Vec3D b) {
    return (Vec3D){a.x - b.x, a.y - b.y, a.z - b.z};
}

ALWAYS_INLINE Vec3D wide_scale(Vec3D v, DoubleD factor) {
    return (Vec3D){v.x * factor, v.y * factor, v.z * factor};
}

ALWAYS_INLINE Vec3D wide_mul_add(Vec3D from, Vec3D v, DoubleD scale) {
    return wide_add(from, wide_scale(v, scale));
}

ALWAYS_INLINE DoubleD wide_dot(Vec3D a, Vec3D b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

ALWAYS_INLINE Vec3D wide_cross(Vec3D a, Vec3D b) {
    return (Vec3D){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

ALWAYS_INLINE Vec3D wide_select_vec3(MaskD mask, Vec3D if_true, Vec3D if_false) {
    return (Vec3D){wide_select(mask, if_true.x, if_false.x),
                   wide_select(mask, if_true.y, if_false.y),
                   wide_select(mask, if_true.z, if_false.z)};
}

ALWAYS_INLINE Vec3D wide_normalize(Vec3D v) {
    DoubleD squared = wide_dot(v, v);
    return wide_select_vec3((MaskD)(squared > 1e-200), wide_scale(v, 1 / wide_sqrt(squared)),
                            (Vec3D){.y = wide_splat(1)});
}

typedef struct AffineD {
    Vec3D x, y, z, origin;
} AffineD;

ALWAYS_INLINE AffineD wide_gather_affine(const void *const *structs, size_t offset) {
    return (AffineD){wide_gather_vec3(structs, offset + offsetof(Affine, x)),
                     wide_gather_vec3(structs, offset + offsetof(Affine, y)),
                     wide_gather_vec3(structs, offset + offsetof(Affine, z)),
                     wide_gather_vec3(structs, offset + offsetof(Affine, origin))};
}

ALWAYS_INLINE Vec3D wide_transform_vector(const AffineD *m, Vec3D v) {
    return wide_mul_add(wide_mul_add(wide_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

ALWAYS_INLINE Vec3D wide_transform_point(const AffineD *m, Vec3D v) {
    return wide_add(wide_transform_vector(m, v), m->origin);
}

/* Returns -1 where affine_is_mirrored, and 1 elsewhere. */
ALWAYS_INLINE DoubleD wide_handedness(const AffineD *m) {
    return wide_select((MaskD)(wide_dot(m->x, wide_cross(m->y, m->z)) < 0), wide_splat(-1),
                       wide_splat(1));
}

/* It is only for vectors, so its origin means nothing. */
ALWAYS_INLINE AffineD wide_normal_matrix(const AffineD *m) {
    DoubleD sign = wide_handedness(m);
    return (AffineD){wide_scale(wide_cross(m->y, m->z), sign),
                     wide_scale(wide_cross(m->z, m->x), sign),
                     wide_scale(wide_cross(m->x, m->y), sign), m->origin};
}

ALWAYS_INLINE void wide_roll(AffineD *m, SinCosD angle) {
    Vec3D x = m->x;
    m->x = wide_mul_add(wide_scale(x, angle.cos), m->z, -angle.sin);
    m->z = wide_mul_add(wide_scale(m->z, angle.cos), x, angle.sin);
}

ALWAYS_INLINE void wide_roll_toward(AffineD *m, Vec3D direction) {
    Vec3D side = wide_cross(m->y, direction), x = wide_normalize(side);
    MaskD is_parallel = (MaskD)(wide_dot(side, side) < 1e-6);
    m->x = wide_select_vec3(is_parallel, m->x, x);
    m->z = wide_select_vec3(is_parallel, m->z, wide_cross(x, m->y));
}

#endif
