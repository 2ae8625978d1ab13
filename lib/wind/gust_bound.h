/* Upper bounds on the factor that gusts apply to the mean wind. */
#ifndef SWARD_WIND_GUST_BOUND_H
#define SWARD_WIND_GUST_BOUND_H

#include "math/rect.h"
#include "platform/cpu.h"
#include "wind/wind_state.h"

/* Noise lies in [-1, 1], and interpolation never exceeds the largest node. */
static inline double max_pattern_factor(const GustPattern *pattern) {
    double amplitude = pattern->bias;
    for (size_t octave = 0; octave < GUST_OCTAVES; octave++)
        amplitude += pattern->octaves[octave].amplitude;
    return amplitude * amplitude;
}

/* Returns a bound that holds everywhere. */
static inline double max_gust_factor(const WindState *global) {
    double factor = global->gusts.count > 0 ? 0 : 1;
    for (size_t i = 0; i < global->gusts.count; i++)
        factor += max_pattern_factor(&global->gusts.items[i]);
    return factor;
}

/* Returns a bound that holds in a rectangle, from the nodes around it. A pattern that has more than
 * `max_nodes` there gives the bound above instead. The result is the same on every back end. */
typedef double LocalGustBound(const WindState *global, Rect rect, size_t max_nodes);
SIMD_DECLARE(LocalGustBound, sward_max_gust_factor_in);

#endif
