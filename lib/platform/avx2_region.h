/* Lets the functions between BEGIN_AVX2 and END_AVX2 use AVX2, in a file that is compiled without
 * -mavx2. Only the amalgamation needs this, since it holds every back end in one file. */
#ifndef SWARD_PLATFORM_AVX2_REGION_H
#define SWARD_PLATFORM_AVX2_REGION_H

#include "platform/compiler.h"

#ifdef __x86_64__

#include <immintrin.h>

/* One file can include xxhash.h only once. These make it define its AVX2 loops too. */
#define XXH_DISPATCH_AVX2 1
#define XXH_TARGET_AVX2 __attribute__((target("avx2")))
#define XXH_ACC_ALIGN 64

#ifdef __clang__

/* With Microsoft's dialect, immintrin.h declares only what the command line has enabled. */
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>

#define BEGIN_AVX2 \
    _Pragma("clang attribute push(__attribute__((target(\"avx2\"))), apply_to = function)")
#define END_AVX2 _Pragma("clang attribute pop")

#else

#define BEGIN_AVX2 _Pragma("GCC push_options") _Pragma("GCC target(\"avx2\")")
#define END_AVX2 _Pragma("GCC pop_options")

#ifdef _WIN32
/* gcc does not align Windows' stack for the vectors that it spills. These assembler macros turn
 * each aligned move into an unaligned one, as -Wa,-muse-unaligned-vector-move does. */
#define REPLACE_INSTRUCTION(from, to) \
    __asm__(".macro " #from " operands:vararg\n" #to " \\operands\n.endm")
REPLACE_INSTRUCTION(vmovaps, vmovups);
REPLACE_INSTRUCTION(vmovapd, vmovupd);
REPLACE_INSTRUCTION(vmovdqa, vmovdqu);
REPLACE_INSTRUCTION(vmovdqa32, vmovdqu32);
REPLACE_INSTRUCTION(vmovdqa64, vmovdqu64);
#endif

#endif
#endif

#endif
