#include "platform/cpu.h"

#include <stdatomic.h>

const char *const sward_simd_names[] = {"auto", "scalar", "sse2", "avx2", "neon", "wasm", NULL};

const char *sward_simd_name(sward_simd simd) {
    size_t count = sizeof sward_simd_names / sizeof *sward_simd_names;
    return (size_t)simd < count ? sward_simd_names[simd] : NULL;
}

#ifdef __x86_64__

/* This asks the CPU itself, because __builtin_cpu_supports needs a run-time library that hosts with
 * Microsoft's ABI do not link, and <cpuid.h> clashes with <windows.h>. */
typedef struct CpuidLeaf {
    uint32_t eax, ebx, ecx, edx;
} CpuidLeaf;

static CpuidLeaf read_cpuid(uint32_t number) {
    CpuidLeaf leaf;
    __asm__ volatile("cpuid"
                     : "=a"(leaf.eax), "=b"(leaf.ebx), "=c"(leaf.ecx), "=d"(leaf.edx)
                     : "a"(number), "c"(0));
    return leaf;
}

/* Whether the operating system keeps the 256-bit registers when it switches threads. */
static bool os_saves_avx_registers(void) {
    enum {
        OSXSAVE = 1 << 27,
        SSE_AND_AVX_STATE = 1 << 1 | 1 << 2
    };
    if (!(read_cpuid(1).ecx & OSXSAVE)) /* Without it, xgetbv is an illegal instruction. */
        return false;
    uint32_t saved;
    __asm__ volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
    return (saved & SSE_AND_AVX_STATE) == SSE_AND_AVX_STATE;
}

/* The answer is kept, since cpuid takes microseconds in a virtual machine. */
static bool has_avx2(void) {
    enum {
        FEATURE_LEAF = 7,
        AVX2 = 1 << 5
    };
    static atomic_int answer = -1;
    if (answer < 0)
        answer = read_cpuid(0).eax >= FEATURE_LEAF && (read_cpuid(FEATURE_LEAF).ebx & AVX2) &&
                 os_saves_avx_registers();
    return answer;
}

#endif

bool sward_simd_available(sward_simd simd) {
#if defined(__x86_64__)
    if (simd == SWARD_SIMD_AVX2)
        return has_avx2();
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
