/* How a bender presses plants, in SIMD. A bender is a sphere swept along a segment in each step,
 * and it presses every stem that it touches, with a weight that grows with the square of the depth.
 */
#ifndef SWARD_PLANTS_SWAY_PRESSES_H
#define SWARD_PLANTS_SWAY_PRESSES_H

#include "plants/sway_stages.h"
#include "plants/trail_packing.h"

/* A sweep's closest approach to each stem. */
typedef struct ClosestApproach {
    FloatW t;       /* from 0 to 1 along the sweep */
    FloatW x, y, z; /* from the sphere's centre at `t` to the stem, in metres */
    FloatW depth;   /* 1 - (distance / radius)^2, so positive where they overlap */
} ClosestApproach;

ALWAYS_INLINE ClosestApproach closest_approach(const BenderSweep *sweep, const Stems *stems,
                                               size_t row, bool at_root_height) {
    FloatW x = simd_load(stems->x + row) - sweep->x, z = simd_load(stems->z + row) - sweep->z;
    FloatW projection = x * sweep->delta_x + z * sweep->delta_z;

    /* Solve in the horizontal plane first. If the sweep also moves vertically, solve again in 3D
     * for the point on the stem that the first solution gives. */
    ClosestApproach approach = {.t = simd_clamp(projection * sweep->inv_length_xz_squared, 0, 1)};
    FloatW height = simd_splat(sweep->y);
    if (sweep->delta_y != 0) {
        FloatW rise = closest_stem_y(stems, row, height + sweep->delta_y * approach.t) - height;
        approach.t =
            simd_clamp((projection + rise * sweep->delta_y) * sweep->inv_length_squared, 0, 1);
        height += sweep->delta_y * approach.t;
    }
    approach.x = x - sweep->delta_x * approach.t;
    approach.y = at_root_height ? simd_splat(0) : closest_stem_y(stems, row, height) - height;
    approach.z = z - sweep->delta_z * approach.t;
    approach.depth =
        1.0f - (approach.x * approach.x + approach.y * approach.y + approach.z * approach.z) *
                   sweep->inv_radius_squared;
    return approach;
}

/* Returns the direction, not normalized, in which the sweep pushes each plant. A passing bender
 * pushes a plant forward and then backward, and how those cancel would depend on the step rate. So
 * the faster it moves, the more of the push along its heading is removed. A plant exactly on its
 * track is pushed to its right. */
ALWAYS_INLINE Vec2W push_direction(const BenderSweep *sweep, const ClosestApproach *approach) {
    const float tie_break = 1e-4f;
    FloatW along =
        (approach->x * sweep->heading_x + approach->z * sweep->heading_z) * sweep->lateral_bias;
    return (Vec2W){approach->x - along * sweep->heading_x - tie_break * sweep->heading_z,
                   approach->z - along * sweep->heading_z + tie_break * sweep->heading_x};
}

/* Holds plants down with a packed press, where it is at least as strong as the one that holds them
 * already, and restarts their countdown. */
ALWAYS_INLINE void hold_down(const SwayInputs *inputs, size_t row, size_t count, UintW press) {
    /* Both are 1 higher than their nominal values, because this step has yet to count down. */
    float release_countdown = inputs->species.settling_steps + 1;
    float press_countdown = release_countdown + inputs->species.hold_steps + 1;
    const SwayColumns *columns = &inputs->columns;
    FloatW countdown = simd_load_partial(columns->countdown + row, count);
    UintW held = load_words(columns->held + row, count);
    FloatW held_squared =
        simd_masked(MASK(countdown > release_countdown), length_squared(unpack_press(held)));
    UintW replaces = MASK(press != 0) & MASK(length_squared(unpack_press(press)) >= held_squared);
    store_words(columns->held + row, (replaces & press) | (~replaces & held), count);
    simd_store_partial(columns->countdown + row,
                       simd_select(replaces, simd_splat(press_countdown), countdown), count);
}

/* Presses plants of a species that leaves no trails, with the sweep's mean strength over the step.
 * The mean is found by three-point Gauss-Legendre quadrature over the time of contact. */
ALWAYS_INLINE void apply_mean_press(ForceAccumulator *forces, size_t row, const BenderSweep *sweep,
                                    const ClosestApproach *approach, float max_weight) {
    static const float gauss_nodes[] = {0.1127017f, 0.5f, 0.8872983f},
                       gauss_weights[] = {5.0f / 18, 8.0f / 18, 5.0f / 18};

    /* At parameter t + u, the depth is depth + 2 u slope - u^2 curvature. The contact lasts from
     * one zero of that to the other, clipped to the sweep: from `u_start`, for `span`. A bender
     * that hardly moves is in contact throughout. */
    float curvature =
        sweep->inv_length_squared > 0 ? sweep->inv_radius_squared / sweep->inv_length_squared : 0;
    FloatW depth = simd_max(approach->depth, simd_splat(0)), slope = simd_splat(0),
           u_start = simd_splat(0), span = simd_splat(1);
    if (curvature > 1e-9f) {
        slope = (approach->x * sweep->delta_x + approach->y * sweep->delta_y +
                 approach->z * sweep->delta_z) *
                sweep->inv_radius_squared;
        FloatW sqrt_discriminant = simd_sqrt(slope * slope + curvature * depth);
        u_start = simd_max((slope - sqrt_discriminant) * (1 / curvature), -approach->t);
        span =
            simd_min((slope + sqrt_discriminant) * (1 / curvature), 1.0f - approach->t) - u_start;
    }

    FloatW fraction = simd_splat(0);
    for (size_t i = 0; i < COUNT_OF(gauss_nodes); i++) {
        FloatW u = u_start + gauss_nodes[i] * span;
        FloatW node_depth = simd_max(depth + u * (2.0f * slope - curvature * u), simd_splat(0));
        fraction += gauss_weights[i] * weight_to_fraction(max_weight * node_depth * node_depth);
    }
    fraction = simd_masked(MASK(approach->depth > 0.0f), fraction * span * sweep->step_fraction);
    accumulate_force(forces, row, normalize_or_x_axis(push_direction(sweep, approach)),
                     fraction_to_weight(fraction));
}

#endif
