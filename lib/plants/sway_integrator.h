/* Integration of a plant's bend, in SIMD. Each horizontal axis is a damped spring that is advanced
 * by its exact solution (damped_spring.h), and the bend's length is then limited to `max_bend`. */
#ifndef SWARD_PLANTS_SWAY_INTEGRATOR_H
#define SWARD_PLANTS_SWAY_INTEGRATOR_H

#include "plants/sway_stages.h"

/* Smaller motion is flushed to zero, so that plants come to rest and no value becomes subnormal. */
#define REST_THRESHOLD 0x1p-20f

/* Returns whether to apply REST_THRESHOLD in this frame. The test is a third of a step's work, so
 * it runs only in every eighth frame. It runs in every frame if the motion shrinks to under a
 * quarter per step, which could reach subnormal numbers in between. The determinant is the square
 * of that factor. */
static inline bool should_test_rest(const DampedSpring *spring, int64_t frame) {
    float determinant =
        spring->offset_gain * spring->velocity_gain + spring->coupling * spring->coupling;
    return frame % 8 == 0 || determinant < 0.0625f;
}

/* Advances one axis by one step. Returns the lanes that may still be moving. */
ALWAYS_INLINE UintW integrate_spring_axis(const DampedSpring *spring, bool test_rest, FloatW target,
                                          FloatW *bend, FloatW *velocity) {
    FloatW offset = *bend - target;
    FloatW next_offset = spring->offset_gain * offset + spring->coupling * *velocity;
    FloatW next_velocity = spring->velocity_gain * *velocity - spring->coupling * offset;
    UintW moving = test_rest
                       ? MASK(simd_abs(next_offset) + simd_abs(next_velocity) > REST_THRESHOLD)
                       : ~(UintW){0};
    /* Adding 0 turns -0 into +0. Otherwise waking a chunk could change the bits of a plant at
     * rest. */
    *bend = (target + 0.0f) + simd_masked(moving, next_offset);
    *velocity = simd_masked(moving, next_velocity);
    return moving;
}

typedef struct SwayState {
    Vec2W bend, velocity;
} SwayState;

ALWAYS_INLINE SwayState load_sway_state(const SwayColumns *columns, size_t row, size_t count) {
    return (SwayState){{simd_load_partial(columns->bend_x + row, count),
                        simd_load_partial(columns->bend_z + row, count)},
                       {simd_load_partial(columns->velocity_x + row, count),
                        simd_load_partial(columns->velocity_z + row, count)}};
}

ALWAYS_INLINE void store_sway_state(const SwayColumns *columns, size_t row, size_t count,
                                    SwayState state) {
    simd_store_partial(columns->bend_x + row, state.bend.x, count);
    simd_store_partial(columns->bend_z + row, state.bend.z, count);
    simd_store_partial(columns->velocity_x + row, state.velocity.x, count);
    simd_store_partial(columns->velocity_z + row, state.velocity.z, count);
}

/* Advances the springs by one step toward `target`. Returns the lanes that may still be moving. */
ALWAYS_INLINE UintW integrate_springs(const DampedSpring *spring, bool test_rest, Vec2W target,
                                      SwayState *state) {
    return integrate_spring_axis(spring, test_rest, target.x, &state->bend.x, &state->velocity.x) |
           integrate_spring_axis(spring, test_rest, target.z, &state->bend.z, &state->velocity.z);
}

/* Projects each bend that is over the limit back onto it, and removes its outward velocity. */
ALWAYS_INLINE void limit_bend(const SwayInputs *inputs, SwayState *state) {
    Vec2W bend = state->bend, velocity = state->velocity;
    UintW over_limit = MASK(length_squared(bend) > inputs->max_bend_squared);
    if (!UNLIKELY(simd_any(over_limit)))
        return;
    float max_lean = inputs->species.max_lean;
    FloatW length = simd_select(over_limit, simd_sqrt(length_squared(bend)), simd_splat(1));
    Vec2W normal = {bend.x / length, bend.z / length};
    FloatW normal_speed = simd_max(velocity.x * normal.x + velocity.z * normal.z, simd_splat(0));
    Vec2W sideways = {velocity.x - normal_speed * normal.x, velocity.z - normal_speed * normal.z};
    state->bend = select_vec2(over_limit, (Vec2W){normal.x * max_lean, normal.z * max_lean}, bend);
    state->velocity = select_vec2(over_limit, sideways, velocity);
}

/* What the integration of whole blocks has found. */
typedef struct Integration {
    UintW moving;         /* any lane is set if any plant may still be moving */
    BlockMask over_limit; /* the blocks that still need limit_whole_block */
} Integration;

/* Integrates a full block in which nothing is broken. Few bends reach the limit, so it only notes
 * whether any has, which takes no branch. */
ALWAYS_INLINE void integrate_whole_block(const SwayInputs *inputs, SwayWorkspace *workspace,
                                         size_t block, bool test_rest, Integration *result) {
    const Vec2W *targets = target_at(workspace, block * BLOCK_ROWS);
    FloatW max_squared = simd_splat(0);
    EACH_VECTOR_UNROLLED (row, block) {
        SwayState state = load_sway_state(&inputs->columns, row, SIMD_WIDTH);
        result->moving |= integrate_springs(&inputs->species.spring, test_rest,
                                            targets[row_offset / SIMD_WIDTH], &state);
        store_sway_state(&inputs->columns, row, SIMD_WIDTH, state);
        max_squared = simd_max(max_squared, length_squared(state.bend));
    }
    result->over_limit |= (BlockMask)simd_any(MASK(max_squared > inputs->max_bend_squared))
                          << block;
}

ALWAYS_INLINE void limit_whole_block(const SwayInputs *inputs, size_t block) {
    for (size_t row = block * BLOCK_ROWS; row < (block + 1) * BLOCK_ROWS; row += SIMD_WIDTH) {
        SwayState state = load_sway_state(&inputs->columns, row, SIMD_WIDTH);
        limit_bend(inputs, &state);
        store_sway_state(&inputs->columns, row, SIMD_WIDTH, state);
    }
}

/* Advances a broken plant's fall, which grows with the square of time, and returns it. The bend
 * moves in step with it toward a full lean in the fall direction, which `velocity` holds. */
ALWAYS_INLINE FloatW integrate_fall(const Species *species, FloatW fall, SwayState *state) {
    FloatW progress = simd_min(simd_sqrt(fall) + species->fall_per_step, simd_splat(1));
    FloatW next_fall = progress * progress,
           blend_factor = (next_fall - fall) / simd_max(1.0f - fall, simd_splat(1e-9f));
    state->bend.x += (state->velocity.x * species->max_lean - state->bend.x) * blend_factor;
    state->bend.z += (state->velocity.z * species->max_lean - state->bend.z) * blend_factor;
    return next_fall;
}

/* Integrates a block that may have broken or cut plants, or be only partly filled. Returns whether
 * any plant may still be moving. A cut plant has no direction to fall in, so its bend stays 0. */
ALWAYS_INLINE bool integrate_any_block(const SwayInputs *inputs, SwayWorkspace *workspace,
                                       size_t block, bool test_rest) {
    const Species *species = &inputs->species;
    const Chunk *chunk = workspace->chunk;
    const Plants *plants = workspace->context->plants;
    RowMask broken = plants->blocks.broken[chunk->first_block + block], moving = 0;
    RowMask cut = plants->blocks.cut[chunk->first_block + block];
    if (cut == block_row_mask(chunk, block))
        return false;
    float *falls = plants->rows.fall + chunk->first;
    EACH_VECTOR (row, chunk, block) {
        size_t remaining = chunk->count - row;
        SwayState state = load_sway_state(&inputs->columns, row, remaining), fallen = state;
        UintW is_moving =
            integrate_springs(&species->spring, test_rest, *target_at(workspace, row), &state);
        limit_bend(inputs, &state);
        UintW is_broken = simd_mask_from_bits(broken >> row % BLOCK_ROWS);
        if (simd_any(is_broken)) {
            UintW is_falling = simd_mask_from_bits((broken & ~cut) >> row % BLOCK_ROWS);
            FloatW fall =
                integrate_fall(species, simd_load_partial(falls + row, remaining), &fallen);
            simd_store_partial(falls + row, simd_masked(is_falling, fall), remaining);
            state = (SwayState){select_vec2(is_broken, fallen.bend, state.bend),
                                select_vec2(is_broken, fallen.velocity, state.velocity)};
            is_moving = (is_moving & ~is_broken) | (is_falling & MASK(fall < 1.0f));
        }
        store_sway_state(&inputs->columns, row, remaining, state);
        moving |= to_row_mask(is_moving, row);
    }
    return (moving & block_row_mask(chunk, block)) != 0;
}

#endif
