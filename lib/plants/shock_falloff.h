/* The strength of a shock as a function of distance, in SIMD. A shock has two parts: the instant
 * shock acts at once everywhere within `radius`, and the blast wave is a shell that then travels
 * outward. */
#ifndef SWARD_PLANTS_SHOCK_FALLOFF_H
#define SWARD_PLANTS_SHOCK_FALLOFF_H

#include "math/simd.h"
#include "plants/explosions.h"

/* The blast wave's initial strength, as a fraction of the strength at the centre. */
#define WAVE_INITIAL_STRENGTH 0.5f

/* The effect of the instant shock or of the blast wave at a point: its strength as a fraction of
 * the explosion's, and the fraction of the step for which it acts. */
typedef struct ShockSample {
    FloatW falloff, step_fraction;
} ShockSample;

/* The instant shock falls off as 1 - (distance / radius)^2. */
ALWAYS_INLINE FloatW instant_falloff(const Shock *shock, FloatW distance) {
    FloatW relative = distance * (1 / shock->radius);
    return simd_max(1.0f - relative * relative, simd_splat(0));
}

/* The blast wave falls off as 1 / distance, and fades to zero at `wave_radius`. */
ALWAYS_INLINE FloatW wave_falloff(const Shock *shock, FloatW distance) {
    FloatW clamped_distance = simd_max(distance, simd_splat(shock->radius));
    FloatW progress =
        simd_min((clamped_distance - shock->radius) * shock->inv_wave_range, simd_splat(1));
    return WAVE_INITIAL_STRENGTH * shock->radius / clamped_distance * (1.0f - progress * progress);
}

static inline float max_shock_strength(const Shock *shock) {
    return (shock->instant_fraction > 0 ? 1 : WAVE_INITIAL_STRENGTH) * shock->strength;
}

/* Returns a distance beyond which the shock is no stronger than `limit`. Outside the blast radius
 * only the wave acts, and it falls off at least as fast as 1 / distance. */
static inline float max_breaking_distance(const Shock *shock, float limit) {
    double radii = maxd(1, (double)WAVE_INITIAL_STRENGTH * shock->strength / limit);
    return (float)mind(shock->outer_radius, radii * shock->radius);
}

ALWAYS_INLINE ShockSample sample_instant_shock(const Shock *shock, FloatW distance) {
    float is_active = shock->instant_fraction > 0 ? 1 : 0;
    return (ShockSample){is_active * instant_falloff(shock, distance),
                         simd_splat(shock->instant_fraction)};
}

/* The time for which the wave covers a point is computed exactly, so even a thin, fast wave misses
 * nothing. */
ALWAYS_INLINE ShockSample sample_blast_wave(const Shock *shock, FloatW distance) {
    if (shock->inv_wave_range == 0)
        return (ShockSample){simd_splat(0), simd_splat(0)};
    /* Times are in steps, from the start of this one. The wave covers the point for `wave_duration`
     * from `arrival`, and the part of that between `wave_start` and 1 counts. */
    FloatW arrival = (distance - shock->wavefront) * shock->inv_step_distance;
    FloatW before_start = simd_max(shock->wave_start - arrival, simd_splat(0));
    FloatW step_fraction =
        simd_min(simd_splat(shock->wave_duration), 1.0f - arrival) - before_start;

    FloatW falloff = wave_falloff(shock, distance);
    UintW is_active = MASK(step_fraction > 0.0f);
    return (ShockSample){simd_masked(is_active, falloff), simd_masked(is_active, step_fraction)};
}

#endif
