/* The sway kernel's bender stages, which narrow the step's sweeps down to those that overlap a
 * chunk, then to its blocks and its SIMD vectors, and press those. */
#include "plants/sway_presses.h"

/* A SIMD vector of plants that a sweep may touch. */
typedef struct NearVector {
    uint16_t row;
    uint16_t overlap; /* an index into the workspace's `overlaps` */
} NearVector;

/* How many vectors pass through the loops of lay_trails together. */
#define PRESS_BATCH 32

/* Presses plants of a species that leaves trails, with each sweep's peak strength. Returns the
 * blocks that were touched. Three short dependency chains pipeline better than one long one, so the
 * work is split into three loops. */
static BlockMask lay_trails(const SwayWorkspace *restrict workspace, const NearVector *vectors,
                            size_t count) {
    Vec2W pushes[PRESS_BATCH];
    FloatW weights[PRESS_BATCH];
    UintW presses[PRESS_BATCH];
    BlockMask touched = 0;
    for (size_t i = 0; i < count; i++) {
        const BenderOverlap *overlap = &workspace->overlaps[vectors[i].overlap];
        ClosestApproach approach = closest_approach(overlap->sweep, &workspace->inputs.stems,
                                                    vectors[i].row, overlap->at_root_height);
        UintW touches = MASK(approach.depth > 0.0f);
        touched |= (BlockMask)simd_any(touches) << vectors[i].row / BLOCK_ROWS;
        weights[i] = simd_masked(touches, overlap->max_weight * approach.depth * approach.depth);
        pushes[i] = push_direction(overlap->sweep, &approach);
    }
    for (size_t i = 0; i < count; i++) {
        FloatW fraction = weight_to_fraction(weights[i]);
        Vec2W direction = normalize_or_x_axis(pushes[i]);
        presses[i] = pack_press((Vec2W){direction.x * fraction, direction.z * fraction});
    }
    for (size_t i = 0, rows = workspace->chunk->count; i < count; i++)
        if (UNLIKELY(rows - vectors[i].row < SIMD_WIDTH))
            hold_down(&workspace->inputs, vectors[i].row, rows - vectors[i].row, presses[i]);
        else
            hold_down(&workspace->inputs, vectors[i].row, SIMD_WIDTH, presses[i]);
    return touched;
}

/* Presses plants of a species that leaves no trails. Returns the blocks that were touched. */
static BlockMask apply_mean_presses(SwayWorkspace *workspace, const NearVector *vectors,
                                    size_t count) {
    BlockMask touched = 0;
    for (size_t i = 0; i < count; i++) {
        const BenderOverlap *overlap = &workspace->overlaps[vectors[i].overlap];
        ClosestApproach approach = closest_approach(overlap->sweep, &workspace->inputs.stems,
                                                    vectors[i].row, overlap->at_root_height);
        touched |= (BlockMask)simd_any(MASK(approach.depth > 0.0f)) << vectors[i].row / BLOCK_ROWS;
        apply_mean_press(&workspace->bender_forces, vectors[i].row, overlap->sweep, &approach,
                         overlap->max_weight);
    }
    return touched;
}

static void press_vectors(SwayWorkspace *workspace, const NearVector *vectors, size_t count) {
    if (workspace->inputs.species.hold_steps == 0)
        workspace->bender_forces.blocks |= apply_mean_presses(workspace, vectors, count);
    else
        for (size_t first = 0; first < count; first += PRESS_BATCH)
            workspace->bender_forces.blocks |=
                lay_trails(workspace, vectors + first, min_size(PRESS_BATCH, count - first));
}

/* Appends each vector that has a plant within a sweep's bounding circle to the `count` in
 * `vectors`, and returns the new count. It is branchless, because the test is unpredictable. */
ALWAYS_INLINE size_t find_near_vectors(const SwayWorkspace *workspace, size_t overlap,
                                       NearVector *vectors, size_t count) {
    const BenderSweep *sweep = workspace->overlaps[overlap].sweep;
    const Stems *stems = &workspace->inputs.stems;
    size_t first = count;
    EACH_BIT (block, workspace->overlaps[overlap].blocks)
        EACH_VECTOR_UNROLLED (row, block) {
            Vec2W offset = {sweep->middle_x - simd_load(stems->x + row),
                            sweep->middle_z - simd_load(stems->z + row)};
            vectors[count] = (NearVector){(uint16_t)row, (uint16_t)overlap};
            count += simd_any(MASK(length_squared(offset) < sweep->reach_squared));
        }
    /* Drop the vectors that lie past the end of a partly filled block. */
    while (workspace->chunk->count < CHUNK_ROWS && count > first &&
           vectors[count - 1].row >= workspace->chunk->count)
        count--;
    return count;
}

/* A sweep touches only a few vectors of a chunk, so those of many sweeps are pressed together. */
void SIMD_NAME(sward_stage_benders)(SwayWorkspace *workspace) {
    NearVector vectors[2 * CHUNK_ROWS / SIMD_WIDTH];
    for (size_t overlap = 0; overlap < workspace->overlap_count;) {
        size_t count = 0;
        for (; overlap < workspace->overlap_count && count <= COUNT_OF(vectors) / 2; overlap++)
            count = find_near_vectors(workspace, overlap, vectors, count);
        press_vectors(workspace, vectors, count);
    }
    workspace->overlap_count = 0;
}

/* Finds the blocks of the pending overlaps, and drops those that can press nothing. Then it
 * prefetches or clears the data that the others will use. Call it before applying them. */
static void prepare_overlaps(SwayWorkspace *workspace) {
    const Forces *forces = workspace->context->forces;
    const BlockColumns *columns = &workspace->context->plants->blocks;
    const SwayInputs *inputs = &workspace->inputs;
    BlockMask all = 0, needs_height = 0;
    size_t kept = 0;
    for (size_t i = 0; i < workspace->overlap_count; i++) {
        const BenderSweep *sweep = workspace->overlaps[i].sweep;
        const Aabb *box = &forces->benders.bvh.boxes.items[sweep - forces->benders.sweeps.items];
        BenderOverlap overlap = {
            sweep, blocks_overlapping_aabb(columns, workspace->chunk, box),
            forces->bending_weight * minf(1, inputs->species.bend_response * sweep->strength),
            sweep->delta_y == 0 && all_roots_are_at(workspace->chunk, sweep->y)};
        all |= overlap.blocks;
        needs_height |= overlap.at_root_height ? 0 : overlap.blocks;
        workspace->overlaps[kept] = overlap;
        kept += (overlap.blocks != 0) & (overlap.max_weight > 0);
    }
    workspace->overlap_count = kept;

    prefetch_heights(&inputs->stems, needs_height);
    BlockMask fresh = all & ~workspace->bender_blocks;
    workspace->bender_blocks |= all;
    if (inputs->species.hold_steps == 0) {
        clear_forces(&workspace->bender_forces, fresh);
    } else if (!workspace->chunk->bending) { /* Otherwise the previous chunk has fetched them. */
        prefetch_blocks(inputs->columns.countdown, fresh);
        prefetch_blocks(inputs->columns.held, fresh);
    }
}

/* Collects the sweeps that overlap the chunk. It runs first, so that their data is prefetched while
 * the wind is sampled. If the list fills up, the pending overlaps are applied at once. */
void SIMD_NAME(sward_stage_find_benders)(SwayWorkspace *workspace) {
    const Benders *benders = &workspace->context->forces->benders;
    BvhQuery query;
    EACH_OVERLAP (query, &benders->bvh, &workspace->chunk->bounds) {
        if (workspace->overlap_count == COUNT_OF(workspace->overlaps)) {
            prepare_overlaps(workspace);
            SIMD_NAME(sward_stage_benders)(workspace);
        }
        const BenderSweep *sweep = &benders->sweeps.items[query.found];
        __builtin_prefetch(&sweep->x);
        __builtin_prefetch(&sweep->reach_squared);
        __builtin_prefetch(&benders->bvh.boxes.items[query.found]);
        workspace->overlaps[workspace->overlap_count++].sweep = sweep;
    }
    if (workspace->overlap_count > 0)
        prepare_overlaps(workspace);
}
