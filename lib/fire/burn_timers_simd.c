#include "fire/burn_timers.h"
#include "math/wide_doubles.h"

void SIMD_NAME(sward_dissolve_plants)(const BurnTimers *timers, size_t count, double time,
                                      float *dissolve) {
    const double *starts = timers->ignition_times.items, *rates = timers->inv_burn_times.items;
    const uint32_t *rows = timers->rows.items;
    size_t i = 0;
    for (; i + DOUBLE_LANES <= count; i += DOUBLE_LANES) {
        DoubleD exact = (time - wide_load(starts + i)) * wide_load(rates + i);
        FloatD fractions = wide_to_float(wide_clamp(exact, 0, 1));
#pragma GCC unroll 4
        for (size_t lane = 0; lane < DOUBLE_LANES; lane++)
            dissolve[rows[i + lane]] = fractions[lane];
    }
    for (; i < count; i++)
        dissolve[rows[i]] = to_float(clamp((time - starts[i]) * rates[i], 0, 1));
}
