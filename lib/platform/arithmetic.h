/* Holds the compiler to plain IEEE 754 arithmetic, whatever flags the host builds with. Pragmas
 * undo what they can, and what they cannot undo is refused here if a macro reveals it. The rest is
 * left to the self-check in math/self_check.h.
 *
 * A pragma covers only what follows it, so this comes before any code that computes, including the
 * compiler's own headers of intrinsics. */
#ifndef SWARD_PLATFORM_ARITHMETIC_H
#define SWARD_PLATFORM_ARITHMETIC_H

#include <float.h>

/* These flags also change which instructions compare floats, and no pragma undoes that. */
#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error \
    "sward would give other results under -ffast-math, -Ofast, -ffinite-math-only or /fp:fast; \
compile it with -fno-fast-math -ffp-contract=off after your other flags"
#endif

#if defined(__clang__)

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas" /* Some targets have no float_control. */
#pragma float_control(precise, on)
#pragma clang diagnostic pop
#pragma clang fp contract(off) reassociate(off)

/* -ffp-contract=fast overrules that pragma. Without optimisation it fuses in only a few functions,
 * which the self-check would miss. This stops it, at a cost in speed that no longer matters. */
#if !defined(__OPTIMIZE__) && (defined(__FMA__) || defined(__aarch64__))
#pragma clang fp exceptions(maytrap)
#endif

#elif defined(__GNUC__)

/* The auto-vectoriser fuses multiplies and adds even when contraction is off. */
#pragma GCC optimize("no-fast-math", "fp-contract=off", "no-math-errno")
#pragma GCC optimize("no-tree-loop-vectorize", "no-tree-slp-vectorize")

#else
#error "sward needs gcc or clang; with Visual Studio, compile it with clang-cl"
#endif

/* FLT_EVAL_METHOD 16 differs from 0 only for _Float16, which the library does not use. */
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "sward would give other results with the x87's extra precision; \
compile it with -msse2 -mfpmath=sse"
#endif

_Static_assert(sizeof 0.1 == sizeof(double),
               "sward needs constants of double precision; remove -fsingle-precision-constant");

#endif
