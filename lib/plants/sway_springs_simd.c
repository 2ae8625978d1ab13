/* The sway kernel's springs stage: it sets each plant's target, blends the forces into it, and
 * integrates the spring.
 *
 * Nearly all blocks are simple, in that only the global wind and trails act on them, and whole, in
 * that they are full and nothing in them is broken. One loop does the work of those, so that its
 * arithmetic overlaps the reading of the columns. The other blocks get their targets before that
 * loop, or are integrated after it. */
#include "plants/sway_blend.h"
#include "plants/sway_integrator.h"
#include "plants/sway_targets.h"

/* How many rows ahead the springs' columns are prefetched. */
#define PREFETCH_ROWS ((size_t)6 * BLOCK_ROWS)

/* A chunk's blocks, by the work that they need. */
typedef struct BlockKinds {
    BlockMask all, simple, whole;
    BlockMask counting, trail, bender, shock; /* one for each flag of sway_blend.h */
} BlockKinds;

static BlockKinds classify_blocks(const SwayWorkspace *workspace) {
    const Chunk *chunk = workspace->chunk;
    bool leaves_trail = workspace->inputs.species.hold_steps > 0;
    BlockMask pressed = workspace->bender_forces.blocks, shock = workspace->shock_forces.blocks;
    BlockMask bender = leaves_trail ? 0 : pressed;
    BlockMask all = low_bits_mask(chunk_block_count(chunk)),
              full = all & ~partial_block_mask(chunk);
    return (BlockKinds){.all = all,
                        .simple = full & ~(workspace->inputs.wind->zones.blocks | bender | shock),
                        .whole = full & ~chunk->broken,
                        .counting = pressed | shock | chunk->disturbed,
                        .trail = leaves_trail ? pressed | chunk->bending : 0,
                        .bender = bender,
                        .shock = shock};
}

/* Sets the targets of the blocks that are not simple. */
static void set_other_targets(SwayWorkspace *workspace, const BlockKinds *kinds) {
    const SwayInputs inputs = workspace->inputs;
    const Chunk *chunk = workspace->chunk;
    BlockMask blocks = kinds->all & ~kinds->simple;
    EACH_BIT (block, blocks)
        set_wind_targets(&inputs, workspace, block, flutter_is_on(&inputs.species.flutter));
    EACH_BIT (block, blocks & kinds->counting) {
        unsigned flags = (has_block(kinds->trail, block) ? HAS_TRAIL : 0u) |
                         (has_block(kinds->bender, block) ? HAS_BENDER : 0u) |
                         (has_block(kinds->shock, block) ? HAS_SHOCK : 0u);
        StateMasks states = {0, 0};
        EACH_VECTOR (row, chunk, block)
            add_states(&states, row,
                       blend_forces(&inputs, workspace, row, chunk->count - row, flags,
                                    target_at(workspace, row)));
        note_states(workspace, block, states);
    }
}

ALWAYS_INLINE void set_simple_targets(const SwayInputs *inputs, SwayWorkspace *workspace,
                                      size_t block, unsigned flags, bool flutters) {
    Vec2W *targets = target_at(workspace, block * BLOCK_ROWS);
    StateMasks states = {0, 0};
    EACH_VECTOR_UNROLLED (row, block) {
        Vec2W target = global_wind_target(inputs, row, flutters);
        if (flags)
            add_states(&states, row_offset,
                       blend_forces(inputs, workspace, row, SIMD_WIDTH, flags, &target));
        targets[row_offset / SIMD_WIDTH] = target;
    }
    if (flags)
        note_states(workspace, block, states);
}

/* Prefetches the springs a little way ahead, and the rows that the next chunk's earlier stages will
 * read. A chunk with trails most likely has a neighbour with them. */
ALWAYS_INLINE void prefetch_ahead(const SwayInputs *inputs, size_t row, bool has_rows_ahead,
                                  bool has_trails) {
    const SwayColumns *columns = &inputs->columns;
    prefetch_rows(columns->bend_x, row + PREFETCH_ROWS);
    prefetch_rows(columns->bend_z, row + PREFETCH_ROWS);
    prefetch_rows(columns->velocity_x, row + PREFETCH_ROWS);
    prefetch_rows(columns->velocity_z, row + PREFETCH_ROWS);
    if (has_rows_ahead) {
        preload_rows(inputs->stems.x, row + CHUNK_ROWS);
        preload_rows(inputs->stems.z, row + CHUNK_ROWS);
    }
    if (has_trails) {
        prefetch_rows(columns->countdown, row + CHUNK_ROWS);
        prefetch_rows(columns->held, row + CHUNK_ROWS);
    }
}

/* Sets the targets of the simple blocks, and integrates the whole ones. Integration runs one block
 * behind, so that it never waits for a target's division and square root. */
ALWAYS_INLINE Integration step_blocks(SwayWorkspace *workspace, BlockKinds kinds, bool flutters,
                                      bool test_rest) {
    const SwayInputs inputs = workspace->inputs;
    BlockMask trail = kinds.simple & kinds.trail, idle = kinds.simple & ~kinds.counting;
    bool has_rows_ahead = workspace->chunk->first + (size_t)2 * CHUNK_ROWS <=
                          workspace->context->plants->rows.table.count;
    Integration result = {0};
    for (size_t block = 0, count = chunk_block_count(workspace->chunk); block <= count; block++) {
        if (block < count) {
            prefetch_ahead(&inputs, block * BLOCK_ROWS, has_rows_ahead, kinds.trail != 0);
            if (has_block(trail, block))
                set_simple_targets(&inputs, workspace, block, COUNTS_DOWN | HAS_TRAIL, flutters);
            else if (has_block(idle, block))
                set_simple_targets(&inputs, workspace, block, 0, flutters);
            else if (has_block(kinds.simple, block))
                set_simple_targets(&inputs, workspace, block, COUNTS_DOWN, flutters);
        }
        if (block > 0 && has_block(kinds.whole, block - 1))
            integrate_whole_block(&inputs, workspace, block - 1, test_rest, &result);
    }
    return result;
}

bool SIMD_NAME(sward_stage_springs)(SwayWorkspace *workspace) {
    const SwayInputs *inputs = &workspace->inputs;
    BlockKinds kinds = classify_blocks(workspace);
    workspace->counting_blocks = kinds.counting;
    clear_states(workspace);
    if (kinds.simple != kinds.all)
        set_other_targets(workspace, &kinds);

    /* The loop is compiled for each combination of these. */
    bool flutters = flutter_is_on(&inputs->species.flutter) && inputs->global.speed > 0;
    bool test_rest = should_test_rest(&inputs->species.spring, inputs->frame);
    Integration result = flutters && test_rest ? step_blocks(workspace, kinds, true, true)
                         : flutters            ? step_blocks(workspace, kinds, true, false)
                         : test_rest           ? step_blocks(workspace, kinds, false, true)
                                               : step_blocks(workspace, kinds, false, false);
    EACH_BIT (block, result.over_limit)
        limit_whole_block(inputs, block);
    bool moving = flutters || simd_any(result.moving);
    EACH_BIT (block, kinds.all & ~kinds.whole)
        moving |= integrate_any_block(inputs, workspace, block, test_rest);
    return moving;
}
