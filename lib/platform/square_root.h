/* The CPU's square root instruction. IEEE 754 requires it to be correctly rounded, so it gives the
 * same bits on every platform. */
#ifndef SWARD_PLATFORM_SQUARE_ROOT_H
#define SWARD_PLATFORM_SQUARE_ROOT_H

#include "platform/compiler.h"

/* An unoptimised build turns the builtin into a call to libm. Intrinsics would do, but nearly every
 * file includes this one, and their headers take longer to compile than most files do. */
static inline double square_root(double value) {
#if defined(__AVX__)
    __asm__("vsqrtsd %0, %0, %0" : "+x"(value));
#elif defined(__SSE2__)
    __asm__("sqrtsd %0, %0" : "+x"(value));
#elif defined(__aarch64__)
    __asm__("fsqrt %d0, %d0" : "+w"(value));
#else
    value = __builtin_sqrt(value);
#endif
    return value;
}

#endif
