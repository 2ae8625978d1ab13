/* The stages of the sway kernel (listed in sway_kernel.h) and the workspace that they share.
 *
 * A stage processes only the blocks that it touches. A plant that it does not reach ends up bit for
 * bit as it would have without that stage. */
#ifndef SWARD_PLANTS_SWAY_STAGES_H
#define SWARD_PLANTS_SWAY_STAGES_H

#include "plants/blocks.h"
#include "plants/sway_kernel.h"

/* For each row, the sum of the forces' weights, and the sum of their horizontal unit directions
 * times those weights. Weights are relative to the wind's. Only rows in `blocks` are valid. */
typedef struct ForceAccumulator {
    _Alignas(64) float x[CHUNK_ROWS], z[CHUNK_ROWS], weight[CHUNK_ROWS];
    BlockMask blocks;
} ForceAccumulator;

/* A bender's sweep, as it meets one chunk. */
typedef struct BenderOverlap {
    const BenderSweep *sweep;
    BlockMask blocks;    /* those that overlap its AABB */
    float max_weight;    /* of its press, at the sphere's centre */
    bool at_root_height; /* throughout; see all_roots_are_at */
} BenderOverlap;

/* The columns that sway writes, starting at the chunk's first row. */
typedef struct SwayColumns {
    float *bend_x, *bend_z, *velocity_x, *velocity_z;
    float *countdown; /* `recovery_steps`; this and `held` are NULL in a world without forces */
    uint32_t *held;
} SwayColumns;

/* What the stages' loops read in every iteration. A loop works on a local copy, which its stores
 * cannot alias, so that the compiler can keep it in registers. */
typedef struct SwayInputs {
    Species species;
    float max_bend_squared;
    Stems stems;
    SwayColumns columns;
    int64_t frame;
    const ChunkWind *wind;
    WindState global;
    float load_factor; /* of the mean wind; see wind_lean */
} SwayInputs;

/* Scratch space for one chunk. Rows count from the chunk's first row. */
typedef struct SwayWorkspace {
    const PlantStepContext *context;
    Chunk *chunk;
    SwayInputs inputs;

    BenderOverlap overlaps[64]; /* found, but not yet applied */
    size_t overlap_count;
    BlockMask bender_blocks; /* the blocks of every overlap prepared so far */

    /* For a species that leaves trails, presses go straight into the trail columns, and only
     * `blocks` is set here. */
    ForceAccumulator bender_forces;
    ForceAccumulator shock_forces;

    Vec2W targets[CHUNK_ROWS / SIMD_WIDTH]; /* see sway_targets.h */

    /* The new states of the blocks in `counting_blocks`, whose countdowns ran in this step. A
     * disturbed plant is bending or restoring. */
    BlockMask counting_blocks;
    RowMask bending[CHUNK_BLOCKS], disturbed[CHUNK_BLOCKS];
} SwayWorkspace;

/* Returns the target of the SIMD vector at `row`. */
ALWAYS_INLINE Vec2W *target_at(SwayWorkspace *workspace, size_t row) {
    return &workspace->targets[row / SIMD_WIDTH];
}

/* A force at the height of all the chunk's roots meets every stem at its root, so no heights need
 * to be loaded. */
static inline bool all_roots_are_at(const Chunk *chunk, float y) {
    return chunk->is_flat && y == chunk->bounds.min[AXIS_Y];
}

ALWAYS_INLINE void prefetch_heights(const Stems *stems, BlockMask blocks) {
    prefetch_blocks(stems->y, blocks);
    prefetch_blocks(stems->scale, blocks);
}

ALWAYS_INLINE void clear_forces(ForceAccumulator *forces, BlockMask blocks) {
    EACH_BIT (block, blocks) {
        clear_block(forces->x, block);
        clear_block(forces->z, block);
        clear_block(forces->weight, block);
    }
}

/* Returns a force's fraction of the target blend, given its weight relative to the wind's. A force
 * that acts for part of a step is averaged over time as a fraction and not as a weight, so that the
 * result does not depend on the step rate. */
ALWAYS_INLINE FloatW weight_to_fraction(FloatW weight) {
    return weight / (1.0f + weight);
}

/* The inverse of weight_to_fraction. */
ALWAYS_INLINE FloatW fraction_to_weight(FloatW fraction) {
    return fraction / simd_max(1.0f - fraction, simd_splat(1e-6f));
}

/* Smaller weights are flushed to zero, so that the edge of a force produces no subnormal
 * numbers. */
#define MIN_FORCE_WEIGHT 1e-9f

ALWAYS_INLINE void accumulate_force(ForceAccumulator *forces, size_t row, Vec2W direction,
                                    FloatW weight) {
    weight = simd_masked(MASK(weight > MIN_FORCE_WEIGHT), weight);
    simd_store(forces->x + row, simd_load(forces->x + row) + direction.x * weight);
    simd_store(forces->z + row, simd_load(forces->z + row) + direction.z * weight);
    simd_store(forces->weight + row, simd_load(forces->weight + row) + weight);
}

/* The kernel calls these in this order. */
void SIMD_NAME(sward_stage_find_benders)(SwayWorkspace *workspace);
void SIMD_NAME(sward_stage_shocks)(SwayWorkspace *workspace);
void SIMD_NAME(sward_stage_benders)(SwayWorkspace *workspace);
bool SIMD_NAME(sward_stage_springs)(SwayWorkspace *workspace); /* true if any plant may be moving */
void SIMD_NAME(sward_stage_states)(SwayWorkspace *workspace);

#endif
