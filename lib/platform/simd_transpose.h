/* Moves data between structs in memory and SIMD lanes, four floats at a time, by 4 x 4 matrix
 * transposition. That takes about a quarter of the instructions that single floats would. */
#ifndef SWARD_PLATFORM_SIMD_TRANSPOSE_H
#define SWARD_PLATFORM_SIMD_TRANSPOSE_H

#include "platform/simd_primitives.h"

/* Four floats in each lane. */
typedef struct QuadW {
    FloatW x, y, z, w;
} QuadW;

/* Sets `low` to a0 b0 a1 b1 and `high` to a2 b2 a3 b3, in each group of four lanes. */
ALWAYS_INLINE void simd_interleave(FloatW a, FloatW b, FloatW *low, FloatW *high) {
#if defined(SIMD_AVX2)
    *low = _mm256_unpacklo_ps(a, b);
    *high = _mm256_unpackhi_ps(a, b);
#elif defined(SIMD_SSE2)
    *low = _mm_unpacklo_ps(a, b);
    *high = _mm_unpackhi_ps(a, b);
#elif defined(SIMD_NEON)
    *low = vzip1q_f32(a, b);
    *high = vzip2q_f32(a, b);
#elif defined(SIMD_WASM)
    *low = (FloatW)wasm_i32x4_shuffle((v128_t)a, (v128_t)b, 0, 4, 1, 5);
    *high = (FloatW)wasm_i32x4_shuffle((v128_t)a, (v128_t)b, 2, 6, 3, 7);
#else
    *low = a;
    *high = b;
#endif
}

/* Transposes the 4 x 4 matrix in each group of four lanes. With one lane it changes nothing. */
ALWAYS_INLINE QuadW simd_transpose(QuadW rows) {
    QuadW mixed, columns;
    simd_interleave(rows.x, rows.z, &mixed.x, &mixed.z);
    simd_interleave(rows.y, rows.w, &mixed.y, &mixed.w);
    simd_interleave(mixed.x, mixed.y, &columns.x, &columns.y);
    simd_interleave(mixed.z, mixed.w, &columns.z, &columns.w);
    return columns;
}

/* Loads one row of the matrix that simd_gather_quads transposes. */
ALWAYS_INLINE FloatW simd_load_quad_row(void *const *items, size_t offset, size_t row) {
#if defined(SIMD_AVX2)
    return _mm256_loadu2_m128((const float *)((char *)items[row + 4] + offset),
                              (const float *)((char *)items[row] + offset));
#else
    FloatW value;
    memcpy(&value, (char *)items[row % SIMD_WIDTH] + offset + row / SIMD_WIDTH * sizeof value,
           sizeof value);
    return value;
#endif
}

ALWAYS_INLINE void simd_store_quad_row(void *const *items, size_t offset, size_t row,
                                       FloatW value) {
#if defined(SIMD_AVX2)
    _mm256_storeu2_m128((float *)((char *)items[row + 4] + offset),
                        (float *)((char *)items[row] + offset), value);
#else
    simd_store((float *)((char *)items[row % SIMD_WIDTH] + offset) + row / SIMD_WIDTH, value);
#endif
}

/* Loads into lane i the four floats that start `offset` bytes into items[i]. */
ALWAYS_INLINE QuadW simd_gather_quads(void *const *items, size_t offset) {
    return simd_transpose(
        (QuadW){simd_load_quad_row(items, offset, 0), simd_load_quad_row(items, offset, 1),
                simd_load_quad_row(items, offset, 2), simd_load_quad_row(items, offset, 3)});
}

/* Stores lane i's four floats `offset` bytes into items[i]. */
ALWAYS_INLINE void simd_scatter_quads(void *const *items, size_t offset, QuadW quads) {
    QuadW rows = simd_transpose(quads);
    simd_store_quad_row(items, offset, 0, rows.x);
    simd_store_quad_row(items, offset, 1, rows.y);
    simd_store_quad_row(items, offset, 2, rows.z);
    simd_store_quad_row(items, offset, 3, rows.w);
}

#endif
