/* A shock against the plants of a chunk: which blocks it reaches, and its strength at each stem.
 * Breaking and sway both use it. */
#ifndef SWARD_PLANTS_SHOCK_BLOCKS_H
#define SWARD_PLANTS_SHOCK_BLOCKS_H

#include "plants/blocks.h"
#include "plants/shock_exposure.h"
#include "plants/shock_falloff.h"

/* Returns the blocks whose AABB overlaps the spherical shell between the shock's inner radius and
 * `outer_radius`. The shell is widened by 0.1% each way to cover rounding. */
static inline BlockMask blocks_in_shell(const BlockColumns *blocks, const Chunk *chunk,
                                        const Shock *shock, float outer_radius) {
    const float *mins[] = {blocks->min_x, blocks->min_y, blocks->min_z};
    const float *maxes[] = {blocks->max_x, blocks->max_y, blocks->max_z};
    const float centre[] = {shock->x, shock->y, shock->z};
    float inner = shock->inner_radius * 0.999f, outer = outer_radius * 1.001f;
    BlockMask found = 0;
    for (size_t block = 0; block < chunk_block_count(chunk); block += SIMD_WIDTH) {
        FloatW min_squared = simd_splat(0), max_squared = simd_splat(0);
        for (size_t axis = 0; axis < AXES; axis++) {
            FloatW below_min = simd_load(mins[axis] + chunk->first_block + block) - centre[axis];
            FloatW above_max = centre[axis] - simd_load(maxes[axis] + chunk->first_block + block);
            /* `far_distance` is negative, which squaring makes harmless. */
            FloatW near_distance = simd_max(simd_max(below_min, above_max), simd_splat(0)),
                   far_distance = simd_min(below_min, above_max);
            min_squared += near_distance * near_distance;
            max_squared += far_distance * far_distance;
        }
        found |=
            simd_movemask(MASK(min_squared <= outer * outer) & MASK(max_squared >= inner * inner))
            << block;
    }
    return found & low_bits_mask(chunk_block_count(chunk));
}

typedef struct ShockAtStems {
    Vec2W offset; /* horizontal, from the shock's centre to the stem, in metres */
    ShockSample instant, wave;
    FloatW peak_falloff; /* the larger of the two falloffs */
} ShockAtStems;

/* `offset_y` is the height of the stem's closest point above the shock's centre. */
ALWAYS_INLINE ShockAtStems sample_shock_at_height(const Shock *shock, const Stems *stems,
                                                  size_t row, FloatW offset_y) {
    Vec2W offset = {simd_load(stems->x + row) - shock->x, simd_load(stems->z + row) - shock->z};
    FloatW distance = simd_sqrt(length_squared(offset) + offset_y * offset_y);
    ShockSample instant = sample_instant_shock(shock, distance),
                wave = sample_blast_wave(shock, distance);
    return (ShockAtStems){offset, instant, wave, simd_max(instant.falloff, wave.falloff)};
}

/* Samples the shock at the closest point of each upright stem in the SIMD vector at `row`. */
ALWAYS_INLINE ShockAtStems sample_shock_at_stems(const Shock *shock, const Stems *stems,
                                                 size_t row) {
    FloatW offset_y = closest_stem_y(stems, row, simd_splat(shock->y)) - shock->y;
    return sample_shock_at_height(shock, stems, row, offset_y);
}

/* Whether a block needs its exposure worked out. */
static inline bool needs_exposure(const PlantStepContext *context, const Chunk *chunk,
                                  const Shock *shock, size_t block) {
    return context->barriers.occluders->is_enabled &&
           sward_block_may_be_shielded(context, chunk, shock, block);
}

/* Returns the rows of a block at which the shock, with no shielding, is stronger than `limit`. */
static inline RowMask rows_in_shock(const Shock *shock, const Stems *stems, const Chunk *chunk,
                                    size_t block, float limit) {
    RowMask found = 0;
    EACH_VECTOR (row, chunk, block)
        found |= to_row_mask(
            MASK(sample_shock_at_stems(shock, stems, row).peak_falloff * shock->strength > limit),
            row);
    return found & block_row_mask(chunk, block);
}

/* Weakens the sample of the SIMD vector at `row` by its block's exposure. */
ALWAYS_INLINE void shield_sample(ShockAtStems *sample, const float *exposure, size_t row) {
    FloatW share = simd_load(exposure + row % BLOCK_ROWS);
    sample->instant.falloff *= share;
    sample->wave.falloff *= share;
    sample->peak_falloff *= share;
}

#endif
