/* The operations of vec3f.h and quat.h, on a vector in each SIMD lane. They give the same bits. */
#ifndef SWARD_MATH_VEC3W_H
#define SWARD_MATH_VEC3W_H

#include "math/simd.h"
#include "platform/simd_transpose.h"

ALWAYS_INLINE Vec3W splat3(float x, float y, float z) {
    return (Vec3W){simd_splat(x), simd_splat(y), simd_splat(z)};
}

/* Loads into lane i the vector that is `offset` bytes into items[i]. It reads one float more. */
ALWAYS_INLINE Vec3W gather3(void *const *items, size_t offset) {
    QuadW quads = simd_gather_quads(items, offset);
    return (Vec3W){quads.x, quads.y, quads.z};
}

ALWAYS_INLINE Vec3W select3(UintW mask, Vec3W if_true, Vec3W if_false) {
    return (Vec3W){simd_select(mask, if_true.x, if_false.x),
                   simd_select(mask, if_true.y, if_false.y),
                   simd_select(mask, if_true.z, if_false.z)};
}

ALWAYS_INLINE Vec3W masked3(UintW mask, Vec3W v) {
    return (Vec3W){simd_masked(mask, v.x), simd_masked(mask, v.y), simd_masked(mask, v.z)};
}

ALWAYS_INLINE Vec3W add3(Vec3W a, Vec3W b) {
    return (Vec3W){a.x + b.x, a.y + b.y, a.z + b.z};
}

ALWAYS_INLINE Vec3W sub3(Vec3W a, Vec3W b) {
    return (Vec3W){a.x - b.x, a.y - b.y, a.z - b.z};
}

ALWAYS_INLINE Vec3W mul3(Vec3W v, FloatW factor) {
    return (Vec3W){v.x * factor, v.y * factor, v.z * factor};
}

ALWAYS_INLINE Vec3W mul_add3(Vec3W from, Vec3W direction, FloatW distance) {
    return add3(from, mul3(direction, distance));
}

ALWAYS_INLINE FloatW dot3(Vec3W a, Vec3W b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

ALWAYS_INLINE Vec3W cross3(Vec3W a, Vec3W b) {
    return (Vec3W){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

ALWAYS_INLINE FloatW norm3(Vec3W v) {
    return simd_sqrt(dot3(v, v));
}

ALWAYS_INLINE Vec3W normalize_or3(Vec3W v, Vec3W fallback) {
    UintW has_direction = MASK(dot3(v, v) > 1e-14f);
    return select3(has_direction,
                   mul3(v, 1.0f / simd_select(has_direction, norm3(v), simd_splat(1))), fallback);
}

typedef struct Mat3W {
    Vec3W col[3];
} Mat3W;

ALWAYS_INLINE Vec3W to_world3(const Mat3W *axes, Vec3W local) {
    return mul_add3(mul_add3(mul3(axes->col[0], local.x), axes->col[1], local.y), axes->col[2],
                    local.z);
}

ALWAYS_INLINE Vec3W to_local3(const Mat3W *axes, Vec3W world) {
    return (Vec3W){dot3(axes->col[0], world), dot3(axes->col[1], world), dot3(axes->col[2], world)};
}

#endif
