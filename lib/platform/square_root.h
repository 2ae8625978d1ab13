/* The CPU's square root instruction. IEEE 754 requires it to be correctly rounded, so it gives the
 * same bits on every platform. */
#ifndef SWARD_PLATFORM_SQUARE_ROOT_H
#define SWARD_PLATFORM_SQUARE_ROOT_H

#include "platform/compiler.h"

#ifdef __SSE2__
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

/* This uses intrinsics because an unoptimised build turns the builtin into a call to libm. */
static inline double square_root(double value) {
#ifdef __SSE2__
    return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set_sd(value)));
#elif defined(__aarch64__)
    return vget_lane_f64(vsqrt_f64(vdup_n_f64(value)), 0);
#else
    return __builtin_sqrt(value);
#endif
}

#endif
