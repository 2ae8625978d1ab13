/* One expression for each liberty that a compiler may take with floats. Each has an exact result
 * under IEEE 754, and another one if the liberty is taken. */
#include "math/self_check.h"
#include "math/simd.h"

/* Returns `value` in every lane, but so that the compiler cannot know it. */
static FloatW opaque(float value) {
    volatile FloatW lanes = simd_splat(value);
    return lanes;
}

/* The result passes through memory, so that the comparison cannot be folded into it. */
static bool differs(FloatW result, float expected) {
    volatile FloatW stored = result;
    return simd_any(MASK(simd_to_bits(stored) != simd_to_bits(simd_splat(expected))));
}

const char *SIMD_NAME(sward_find_arithmetic_fault)(void) {
    /* The product is 1 + 2^-11 + 2^-24, whose last term is lost when it is rounded. */
    if (differs(opaque(1 + 0x1p-12f) * opaque(1 + 0x1p-12f) - opaque(1), 0x1p-11f))
        return "fuses multiplies and adds";
    if (differs(opaque(1) + 0x1p30f - 0x1p30f, 0))
        return "reorders sums";
    /* 5 times the float nearest to a third is one unit in the last place larger. */
    if (differs(opaque(5) / 3.0f, 0x1.aaaaaap0f) || differs(opaque(5) / opaque(3), 0x1.aaaaaap0f))
        return "divides by multiplying with a reciprocal";
    if (differs(opaque(21) / simd_sqrt(opaque(49)), 3))
        return "approximates square roots";
    if (differs(opaque(-0.0f) + 0.0f, 0))
        return "ignores the sign of zero";
    if (differs(opaque(FLT_MIN) * opaque(0.5f), 0x1p-127f))
        return "flushes tiny numbers to zero";

    FloatW infinity = opaque(FLT_MAX) * opaque(2), not_a_number = infinity * opaque(0);
    if (simd_any(MASK(not_a_number < opaque(1)) | MASK(not_a_number >= opaque(1)) |
                 MASK(not_a_number == opaque(1))))
        return "assumes that every number is finite";
    return NULL;
}
