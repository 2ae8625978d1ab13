/* Blends benders, shocks and trails into the plants' targets, in SIMD.
 *
 * A plant's countdown (the `recovery_steps` column) loses 1 per step. It covers first the steps for
 * which the plant is held down, and then those in which it is restoring. At 0 the plant is idle. */
#ifndef SWARD_PLANTS_SWAY_BLEND_H
#define SWARD_PLANTS_SWAY_BLEND_H

#include "plants/sway_stages.h"
#include "plants/trail_packing.h"

/* What acts on a block. Common combinations are passed as constants, so that each is compiled
 * without branches. The others all imply COUNTS_DOWN. */
enum {
    COUNTS_DOWN = 1,
    HAS_TRAIL = 2,
    HAS_BENDER = 4,
    HAS_SHOCK = 8
};

typedef struct WeightedForce {
    FloatW x, z, weight;
} WeightedForce;

ALWAYS_INLINE WeightedForce load_force(const ForceAccumulator *forces, size_t row) {
    return (WeightedForce){simd_load(forces->x + row), simd_load(forces->z + row),
                           simd_load(forces->weight + row)};
}

/* Blends each target toward the press that still holds the plant down, if there is one. Returns the
 * press's fraction of the blend. */
ALWAYS_INLINE FloatW blend_held_press(const Species *species, UintW held, FloatW countdown,
                                      Vec2W *target) {
    Vec2W press = unpack_press(held & MASK(countdown > species->settling_steps));
    FloatW fraction = simd_sqrt(length_squared(press)), wind_fraction = 1.0f - fraction;
    *target = (Vec2W){target->x * wind_fraction + species->max_lean * press.x,
                      target->z * wind_fraction + species->max_lean * press.z};
    return fraction;
}

/* Sets each target to the weighted mean of itself, with weight 1, and a full lean along each force.
 * Returns the lanes that have any force. */
ALWAYS_INLINE UintW blend_force(const Species *species, WeightedForce force, Vec2W *target) {
    FloatW inv_total_weight = 1.0f / (1.0f + force.weight);
    UintW has_force = MASK(force.weight > 0.0f);
    Vec2W mean = {(target->x + species->max_lean * force.x) * inv_total_weight,
                  (target->z + species->max_lean * force.z) * inv_total_weight};
    *target = select_vec2(has_force, mean, *target);
    return has_force;
}

typedef struct StateLanes {
    UintW bending, disturbed;
} StateLanes;

/* Updates the target and the countdown of the SIMD vector at `row`, of which at most `count` plants
 * exist. Returns their new states. */
ALWAYS_INLINE StateLanes blend_forces(const SwayInputs *inputs, const SwayWorkspace *workspace,
                                      size_t row, size_t count, unsigned flags, Vec2W *target) {
    const Species *species = &inputs->species;
    const SwayColumns *columns = &inputs->columns;
    FloatW countdown =
        simd_max(simd_load_partial(columns->countdown + row, count) - 1.0f, simd_splat(0));
    FloatW held_fraction =
        flags & HAS_TRAIL
            ? blend_held_press(species, load_words(columns->held + row, count), countdown, target)
            : simd_splat(0);
    UintW is_bending = MASK(held_fraction > 0.0f);
    WeightedForce force = flags & HAS_BENDER ? load_force(&workspace->bender_forces, row)
                                             : (WeightedForce){.weight = simd_splat(0)};
    if (flags & HAS_SHOCK) {
        /* The shock's weight is relative to the wind's, but the wind is now only part of the
         * target, beside the held press. Scale the weight by that part, which is never quite 0. */
        FloatW scale = simd_max(1.0f - held_fraction, simd_splat(1 / SNORM16_MAX));
        WeightedForce shock = load_force(&workspace->shock_forces, row);
        force = (WeightedForce){shock.x * scale + force.x, shock.z * scale + force.z,
                                shock.weight * scale + force.weight};
    }
    if (flags & (HAS_BENDER | HAS_SHOCK)) {
        is_bending |= blend_force(species, force, target);
        countdown =
            simd_max(countdown, simd_masked(is_bending, simd_splat(species->settling_steps + 1)));
    }
    simd_store_partial(columns->countdown + row, countdown, count);
    return (StateLanes){is_bending, MASK(countdown > 0.0f)};
}

/* The states of a block's plants. */
typedef struct StateMasks {
    RowMask bending, disturbed;
} StateMasks;

ALWAYS_INLINE void add_states(StateMasks *states, size_t row, StateLanes lanes) {
    states->bending |= to_row_mask(lanes.bending, row);
    states->disturbed |= to_row_mask(lanes.disturbed, row);
}

/* GCC would turn a memset of this size into a string instruction, which is slow to start. */
ALWAYS_INLINE void clear_states(SwayWorkspace *workspace) {
    UNROLLED for (size_t block = 0; block < CHUNK_BLOCKS; block += SIMD_WIDTH) {
        store_words(workspace->bending + block, (UintW){0}, SIMD_WIDTH);
        store_words(workspace->disturbed + block, (UintW){0}, SIMD_WIDTH);
    }
}

/* Leaves a block's new states for the states stage. */
ALWAYS_INLINE void note_states(SwayWorkspace *workspace, size_t block, StateMasks states) {
    workspace->bending[block] = states.bending;
    workspace->disturbed[block] = states.disturbed;
}

#endif
