/* The sway kernel's states stage, which moves plants between the idle, bending and restoring
 * states. Each block holds those states as bit masks, and the `state` column mirrors them. */
#include "plants/sway_stages.h"

/* Expands the lowest 8 bits to 8 bytes, each 0 or 1. */
static inline uint64_t expand_bits_to_bytes(uint32_t bits) {
    /* Copy the bits to every byte, and keep bit i of byte i. Adding 0x7f then carries into the top
     * bit of each byte that is not zero. */
    uint64_t isolated = ((bits & 0xff) * 0x0101010101010101u) & 0x8040201008040201u;
    return (isolated + 0x7f7f7f7f7f7f7f7fu) >> 7 & 0x0101010101010101u;
}

/* Writes a block's new states to its masks and to the `state` column. Broken plants stay broken. */
static void store_states(SwayWorkspace *workspace, size_t block) {
    const BlockColumns *blocks = &workspace->context->plants->blocks;
    Chunk *chunk = workspace->chunk;
    size_t block_index = chunk->first_block + block;
    RowMask broken = has_block(chunk->broken, block) ? blocks->broken[block_index] : 0;
    RowMask standing = block_row_mask(chunk, block) & ~broken;
    RowMask bending = workspace->bending[block] & standing;
    RowMask restoring = workspace->disturbed[block] & ~bending & standing;
    RowMask changed =
        ((bending ^ blocks->bending[block_index]) | (restoring ^ blocks->restoring[block_index])) &
        standing;
    blocks->bending[block_index] = bending;
    blocks->restoring[block_index] = restoring;
    chunk->state_dirty |= changed != 0;
    chunk->bending |= (BlockMask)(bending != 0) << block;
    chunk->disturbed |= (BlockMask)((bending | restoring) != 0) << block;

    uint8_t *state = workspace->context->plants->rows.state + chunk->first + block * BLOCK_ROWS;
    /* A full block with nothing broken is written eight states at a time. */
    if (standing == UINT32_MAX) {
        for (size_t offset = 0; offset < BLOCK_ROWS; offset += 8) {
            uint64_t packed = expand_bits_to_bytes(bending >> offset) * SWARD_BENDING +
                              expand_bits_to_bytes(restoring >> offset) * SWARD_RESTORING;
            memcpy(state + offset, &packed, sizeof packed);
        }
        return;
    }
    EACH_BIT (offset, changed)
        state[offset] = (uint8_t)((bending >> offset & 1) * SWARD_BENDING +
                                  (restoring >> offset & 1) * SWARD_RESTORING);
    EACH_BIT (offset, broken)
        workspace->inputs.columns.countdown[block * BLOCK_ROWS + offset] = 0;
}

/* Returns the blocks whose new states differ from the stored ones. */
static BlockMask find_changed_blocks(const SwayWorkspace *workspace) {
    const BlockColumns *blocks = &workspace->context->plants->blocks;
    size_t first = workspace->chunk->first_block, count = chunk_block_count(workspace->chunk);
    BlockMask changed = 0;
    for (size_t block = 0; block < count; block += SIMD_WIDTH) {
        UintW bending = load_words(blocks->bending + first + block, count - block);
        UintW restoring = load_words(blocks->restoring + first + block, count - block);
        UintW new_bending = load_words(workspace->bending + block, SIMD_WIDTH);
        UintW new_disturbed = load_words(workspace->disturbed + block, SIMD_WIDTH);
        UintW differences = (new_bending ^ bending) | (new_disturbed ^ (bending | restoring));
        changed |= simd_movemask(MASK(differences != 0)) << block;
    }
    return changed;
}

void SIMD_NAME(sward_stage_states)(SwayWorkspace *workspace) {
    Chunk *chunk = workspace->chunk;
    if (!workspace->counting_blocks)
        return;
    /* Most blocks of a trail keep their states for many steps. */
    BlockMask changed =
        (find_changed_blocks(workspace) | chunk->broken) & workspace->counting_blocks;
    chunk->bending &= ~changed;
    chunk->disturbed &= ~changed;
    chunk->trail_dirty = true;
    EACH_BIT (block, changed)
        store_states(workspace, block);
}
