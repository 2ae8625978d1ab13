/* UNROLLED goes before a loop of up to eight iterations, which the compiler should unroll. */
#ifndef SWARD_PLATFORM_UNROLL_H
#define SWARD_PLATFORM_UNROLL_H

#ifdef __wasm__
/* V8 reorders the unrolled code so that it runs out of registers, and a plain loop is faster. */
#define UNROLLED _Pragma("GCC unroll 1")
#else
#define UNROLLED _Pragma("GCC unroll 8")
#endif

#endif
