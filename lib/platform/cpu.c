#include "platform/cpu.h"

const char *const sward_simd_names[] = {"auto", "scalar", "sse2", "avx2", "neon", "wasm", NULL};

const char *sward_simd_name(sward_simd simd) {
    size_t count = sizeof sward_simd_names / sizeof *sward_simd_names;
    return (size_t)simd < count ? sward_simd_names[simd] : NULL;
}

bool sward_simd_available(sward_simd simd) {
#if defined(__x86_64__)
    if (simd == SWARD_SIMD_AVX2)
        return __builtin_cpu_supports("avx2");
    if (simd == SWARD_SIMD_SSE2)
        return true;
#elif defined(__aarch64__)
    if (simd == SWARD_SIMD_NEON)
        return true;
#elif defined(__wasm_simd128__)
    if (simd == SWARD_SIMD_WASM)
        return true;
#endif
    return simd == SWARD_SIMD_AUTO || simd == SWARD_SIMD_SCALAR;
}

sward_simd sward_simd_fastest(void) {
    static const sward_simd by_speed[] = {SWARD_SIMD_AVX2, SWARD_SIMD_SSE2, SWARD_SIMD_NEON,
                                          SWARD_SIMD_WASM};
    for (size_t i = 0; i < sizeof by_speed / sizeof *by_speed; i++)
        if (sward_simd_available(by_speed[i]))
            return by_speed[i];
    return SWARD_SIMD_SCALAR;
}
