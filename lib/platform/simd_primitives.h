/* The SIMD types, and the operations that differ between back ends. math/simd.h builds the portable
 * operations on these.
 *
 * The build selects a back end by defining SIMD_SSE2, SIMD_AVX2, SIMD_NEON or SIMD_WASM. With none
 * of them, the scalar back end is used: SIMD_WIDTH is 1 and the types are plain numbers. Every
 * operation must give the same bits in each lane on every back end. */
#ifndef SWARD_PLATFORM_SIMD_PRIMITIVES_H
#define SWARD_PLATFORM_SIMD_PRIMITIVES_H

#include "platform/compiler.h"
#include "platform/square_root.h"

#include <stdint.h>
#include <string.h>

/* SIMD_WIDTH is the number of lanes. SIMD_NAME adds the back end's suffix to a function's name. */
#if defined(SIMD_AVX2)
#include <immintrin.h>
#define SIMD_WIDTH 8
#define SIMD_NAME(name) name##_avx2
#elif defined(SIMD_SSE2)
#include <emmintrin.h>
#define SIMD_WIDTH 4
#define SIMD_NAME(name) name##_sse2
#elif defined(SIMD_NEON)
#include <arm_neon.h>
#define SIMD_WIDTH 4
#define SIMD_NAME(name) name##_neon
#elif defined(SIMD_WASM)
#include <wasm_simd128.h>
#define SIMD_WIDTH 4
#define SIMD_NAME(name) name##_wasm
#else
#define SIMD_WIDTH 1
#define SIMD_NAME(name) name##_scalar
#endif

/* The suffix W stands for "wide": these types hold SIMD_WIDTH values of 32 bits. MASK turns a
 * comparison into a mask, with all ones in the lanes where it holds and zeros in the others.
 * CONVERT converts each lane's value, as a cast does for a plain number. */
#if SIMD_WIDTH > 1
typedef float FloatW __attribute__((vector_size(4 * SIMD_WIDTH)));
typedef uint32_t UintW __attribute__((vector_size(4 * SIMD_WIDTH)));
typedef int32_t IntW __attribute__((vector_size(4 * SIMD_WIDTH)));
#define MASK(comparison) ((UintW)(comparison))
#define CONVERT(value, Type) __builtin_convertvector(value, Type)
#else
typedef float FloatW;
typedef uint32_t UintW;
typedef int32_t IntW;
#define MASK(comparison) (0u - (UintW)(comparison))
#define CONVERT(value, Type) ((Type)(value))
#endif

/* Reinterprets each float as its bit pattern. */
ALWAYS_INLINE UintW simd_to_bits(FloatW value) {
    UintW bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Reinterprets each bit pattern as a float. */
ALWAYS_INLINE FloatW simd_from_bits(UintW bits) {
    FloatW value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Stores SIMD_WIDTH floats. `to` needs only a float's alignment. */
ALWAYS_INLINE void simd_store(float *to, FloatW value) {
#if SIMD_WIDTH > 1
    /* A memcpy may alias anything, so the compiler would reload every constant after it. */
    typedef float Unaligned __attribute__((vector_size(4 * SIMD_WIDTH), aligned(4)));
    *(Unaligned *)to = value;
#else
    *to = value;
#endif
}

/* Loads from[indices[i]] into lane i. */
ALWAYS_INLINE FloatW simd_gather(const float *from, UintW indices) {
#if SIMD_WIDTH == 8
    return (FloatW){from[indices[0]], from[indices[1]], from[indices[2]], from[indices[3]],
                    from[indices[4]], from[indices[5]], from[indices[6]], from[indices[7]]};
#elif SIMD_WIDTH == 4
    return (FloatW){from[indices[0]], from[indices[1]], from[indices[2]], from[indices[3]]};
#else
    return from[indices];
#endif
}

/* Returns `if_true` in the lanes where the mask is set, and `if_false` in the others. */
ALWAYS_INLINE FloatW simd_select(UintW mask, FloatW if_true, FloatW if_false) {
#if defined(SIMD_AVX2)
    return _mm256_blendv_ps(if_false, if_true, simd_from_bits(mask));
#else
    return simd_from_bits((mask & simd_to_bits(if_true)) | (~mask & simd_to_bits(if_false)));
#endif
}

/* Packs a mask into an integer whose bit i is set if lane i is. */
ALWAYS_INLINE uint32_t simd_movemask(UintW mask) {
#if defined(SIMD_AVX2)
    return (uint32_t)_mm256_movemask_ps(simd_from_bits(mask));
#elif defined(SIMD_SSE2)
    return (uint32_t)_mm_movemask_ps(simd_from_bits(mask));
#elif defined(SIMD_NEON)
    return vaddvq_u32(mask & (UintW){1, 2, 4, 8});
#elif defined(SIMD_WASM)
    return wasm_i32x4_bitmask((v128_t)mask);
#else
    return mask & 1;
#endif
}

/* Returns a < b ? a : b. The x86 instruction is defined as exactly that, but NEON's treats negative
 * zero differently and cannot be used. WebAssembly's pmin(x, y) is y < x ? y : x, so its operands
 * are swapped. */
ALWAYS_INLINE FloatW simd_min(FloatW a, FloatW b) {
#if defined(SIMD_AVX2)
    return _mm256_min_ps(a, b);
#elif defined(SIMD_SSE2)
    return _mm_min_ps(a, b);
#elif defined(SIMD_WASM)
    return (FloatW)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
#else
    return simd_select(MASK(a < b), a, b);
#endif
}

/* Returns a > b ? a : b, which is exactly what the x86 instruction does. WebAssembly's pmax(x, y)
 * is x < y ? y : x. */
ALWAYS_INLINE FloatW simd_max(FloatW a, FloatW b) {
#if defined(SIMD_AVX2)
    return _mm256_max_ps(a, b);
#elif defined(SIMD_SSE2)
    return _mm_max_ps(a, b);
#elif defined(SIMD_WASM)
    return (FloatW)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
#else
    return simd_select(MASK(a > b), a, b);
#endif
}

ALWAYS_INLINE FloatW simd_sqrt(FloatW value) {
#if defined(SIMD_AVX2)
    return _mm256_sqrt_ps(value);
#elif defined(SIMD_SSE2)
    return _mm_sqrt_ps(value);
#elif defined(SIMD_NEON)
    return vsqrtq_f32(value);
#elif defined(SIMD_WASM)
    return (FloatW)wasm_f32x4_sqrt((v128_t)value);
#else
    /* A double's square root, rounded to a float, is the correctly rounded float result. */
    return (float)square_root(value);
#endif
}

#endif
