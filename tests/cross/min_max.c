/* Checks a back end's minimum and maximum where instruction sets disagree, on signed zeros and NaN.
 * It needs no test framework, so it runs on any target. */
#include "math/simd.h"

#include <math.h>
#include <stdio.h>

static bool differs(FloatW result, float expected) {
    return simd_any(MASK(simd_to_bits(result) != simd_to_bits(simd_splat(expected))));
}

int main(void) {
    static const volatile float values[] = {-1, -0.0f, 0, 1, NAN};
    const size_t count = sizeof values / sizeof *values;
    for (size_t i = 0; i < count * count; i++) {
        float a = values[i / count], b = values[i % count];
        if (differs(simd_min(simd_splat(a), simd_splat(b)), a < b ? a : b) ||
            differs(simd_max(simd_splat(a), simd_splat(b)), a > b ? a : b)) {
            printf("wrong for %g and %g\n", a, b);
            return 1;
        }
    }
    return 0;
}
