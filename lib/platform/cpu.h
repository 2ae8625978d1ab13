/* Choosing a SIMD back end at run time. A file named *_simd.c is compiled once for each back
 * end, and names its exported functions with SIMD_NAME from simd_primitives.h. */
#ifndef SWARD_PLATFORM_CPU_H
#define SWARD_PLATFORM_CPU_H

#include <sward/host.h>

/* Declares every back end's version of the function `name`, whose type is `Function`. */
#define SIMD_DECLARE(Function, name) \
    Function name##_scalar, name##_sse2, name##_avx2, name##_neon, name##_wasm

/* SIMD_PICK selects the version of the function `name` for the back end `simd`. */
#if defined(__x86_64__)
#define SIMD_PICK(simd, name)                  \
    ((simd) == SWARD_SIMD_AVX2   ? name##_avx2 \
     : (simd) == SWARD_SIMD_SSE2 ? name##_sse2 \
                                 : name##_scalar)
#elif defined(__aarch64__)
#define SIMD_PICK(simd, name) ((simd) == SWARD_SIMD_NEON ? name##_neon : name##_scalar)
#elif defined(__wasm_simd128__)
/* A WebAssembly module cannot ask what the machine has, so the whole build has SIMD or lacks it. */
#define SIMD_PICK(simd, name) ((simd) == SWARD_SIMD_WASM ? name##_wasm : name##_scalar)
#else
#define SIMD_PICK(simd, name) ((void)(simd), name##_scalar)
#endif

/* The names of the sward_simd values, ending with NULL. */
extern const char *const sward_simd_names[];

/* Returns the fastest back end that this build has and this CPU can run. */
sward_simd sward_simd_fastest(void);

#endif
