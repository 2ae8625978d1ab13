/* SIMD vectors of doubles, which have half as many lanes as those of floats, or one on the scalar
 * back end. math/wide_doubles.h builds on them. */
#ifndef SWARD_PLATFORM_SIMD_DOUBLES_H
#define SWARD_PLATFORM_SIMD_DOUBLES_H

#include "platform/simd_primitives.h"

#define DOUBLE_LANES ((SIMD_WIDTH + 1) / 2)

/* The suffix D marks types that have DOUBLE_LANES lanes. */
typedef double DoubleD __attribute__((vector_size(8 * DOUBLE_LANES)));
typedef uint64_t MaskD __attribute__((vector_size(8 * DOUBLE_LANES)));
typedef float FloatD __attribute__((vector_size(4 * DOUBLE_LANES)));
typedef int32_t IntD __attribute__((vector_size(4 * DOUBLE_LANES)));

/* Converts each lane's value, as a cast does for a plain number. */
#define CONVERT_LANES(value, Type) __builtin_convertvector(value, Type)

ALWAYS_INLINE DoubleD wide_from_float(FloatD value) {
#if defined(SIMD_AVX2)
    return _mm256_cvtps_pd(value); /* gcc would convert each half apart, through memory */
#else
    return CONVERT_LANES(value, DoubleD);
#endif
}

ALWAYS_INLINE DoubleD wide_select(MaskD mask, DoubleD if_true, DoubleD if_false) {
    return (DoubleD)((mask & (MaskD)if_true) | (~mask & (MaskD)if_false));
}

/* Returns a < b ? a : b, which is exactly what the x86 instruction does. */
ALWAYS_INLINE DoubleD wide_min(DoubleD a, DoubleD b) {
#if defined(SIMD_AVX2)
    return _mm256_min_pd(a, b);
#elif defined(SIMD_SSE2)
    return _mm_min_pd(a, b);
#else
    return wide_select((MaskD)(a < b), a, b);
#endif
}

/* Returns a > b ? a : b, likewise. */
ALWAYS_INLINE DoubleD wide_max(DoubleD a, DoubleD b) {
#if defined(SIMD_AVX2)
    return _mm256_max_pd(a, b);
#elif defined(SIMD_SSE2)
    return _mm_max_pd(a, b);
#else
    return wide_select((MaskD)(a > b), a, b);
#endif
}

ALWAYS_INLINE DoubleD wide_sqrt(DoubleD value) {
#if defined(SIMD_AVX2)
    return _mm256_sqrt_pd(value);
#elif defined(SIMD_SSE2)
    return _mm_sqrt_pd(value);
#elif defined(SIMD_NEON)
    return vsqrtq_f64(value);
#elif defined(SIMD_WASM)
    return (DoubleD)wasm_f64x2_sqrt((v128_t)value);
#else
    return (DoubleD){square_root(value[0])};
#endif
}

#endif
