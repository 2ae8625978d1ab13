/* Works out the AABBs and masks of a chunk and its blocks from its rows. */
#include "math/vec3f.h"
#include "plants/blocks.h"
#include "plants/chunk_measure.h"

/* The order of the lanes decides which of two zeros wins, so these add 0 to make it positive. */
ALWAYS_INLINE float least_lane(FloatW value) {
    float lanes[SIMD_WIDTH];
    simd_store(lanes, value);
    float least = lanes[0];
    _Pragma("GCC unroll 8") for (size_t i = 1; i < SIMD_WIDTH; i++) least = minf(least, lanes[i]);
    return least + 0.0f;
}

ALWAYS_INLINE float greatest_lane(FloatW value) {
    return 0.0f - least_lane(-value);
}

/* Loads the rows from `row` on. Lanes past the chunk's end repeat the first. */
ALWAYS_INLINE FloatW load_rows(const float *column, const Chunk *chunk, size_t row) {
    FloatW values = simd_load(column + row);
    if (row + SIMD_WIDTH <= chunk->count)
        return values;
    UintW exists = simd_mask_from_bits(low_bits_mask(chunk->count - row));
    return simd_select(exists, values, simd_splat(column[row]));
}

static void measure_stems(Plants *plants, Chunk *chunk) {
    Stems stems = chunk_stems(plants, chunk);
    BlockColumns *blocks = &plants->blocks;
    Aabb bounds = EMPTY_AABB;
    FloatW max_scale = simd_splat(0), highest_root = simd_splat(-FLT_MAX);
    for (size_t block = 0; block < chunk_block_count(chunk); block++) {
        Vec3W min = {simd_splat(FLT_MAX), simd_splat(FLT_MAX), simd_splat(FLT_MAX)},
              max = {-min.x, -min.y, -min.z};
        EACH_VECTOR (row, chunk, block) {
            FloatW x = load_rows(stems.x, chunk, row), y = load_rows(stems.y, chunk, row),
                   z = load_rows(stems.z, chunk, row), scale = load_rows(stems.scale, chunk, row);
            min = (Vec3W){simd_min(min.x, x), simd_min(min.y, y), simd_min(min.z, z)};
            max = (Vec3W){simd_max(max.x, x), simd_max(max.y, y + stems.height * scale),
                          simd_max(max.z, z)};
            max_scale = simd_max(max_scale, scale);
            highest_root = simd_max(highest_root, y);
        }
        size_t index = chunk->first_block + block;
        Aabb box = {{least_lane(min.x), least_lane(min.y), least_lane(min.z)},
                    {greatest_lane(max.x), greatest_lane(max.y), greatest_lane(max.z)}};
        blocks->min_x[index] = box.min[AXIS_X];
        blocks->min_y[index] = box.min[AXIS_Y];
        blocks->min_z[index] = box.min[AXIS_Z];
        blocks->max_x[index] = box.max[AXIS_X];
        blocks->max_y[index] = box.max[AXIS_Y];
        blocks->max_z[index] = box.max[AXIS_Z];
        bounds = aabb_union(bounds, box);
    }
    chunk->bounds = bounds;
    chunk->max_scale = greatest_lane(max_scale);
    chunk->is_flat = greatest_lane(highest_root) == bounds.min[AXIS_Y];
}

/* Returns the mask of a block's bytes that equal `value`. It tests eight at a time, within a word:
 * see "Find First 0-Byte" in Warren's Hacker's Delight. */
ALWAYS_INLINE RowMask rows_equal_to(const uint8_t *bytes, uint8_t value) {
    const uint64_t each_byte = 0x0101010101010101u, low_bits = 0x7f * each_byte;
    const uint64_t gather_into_top_byte = 0x0102040810204080u;
    RowMask mask = 0;
    _Pragma("GCC unroll 4") for (size_t row = 0; row < BLOCK_ROWS; row += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, bytes + row, sizeof word);
        word ^= value * each_byte;
        uint64_t is_zero = ~(((word & low_bits) + low_bits) | word | low_bits) >> 7;
        mask |= (RowMask)(is_zero * gather_into_top_byte >> 56) << row;
    }
    return mask;
}

static void measure_states(Plants *plants, Chunk *chunk) {
    BlockColumns *blocks = &plants->blocks;
    chunk->bending = chunk->disturbed = chunk->broken = chunk->cut = chunk->unburnt = 0;
    for (size_t block = 0; block < chunk_block_count(chunk); block++) {
        size_t first = chunk->first + block * BLOCK_ROWS, index = chunk->first_block + block;
        const uint8_t *state = plants->rows.state + first;
        RowMask rows = block_row_mask(chunk, block), bending = 0, restoring = 0, cut = 0;
        RowMask not_idle = rows & ~rows_equal_to(state, SWARD_IDLE);
        RowMask unburnt = rows & rows_equal_to(plants->rows.fire + first, SWARD_UNBURNT);
        if (not_idle) {
            bending = rows & rows_equal_to(state, SWARD_BENDING);
            restoring = rows & rows_equal_to(state, SWARD_RESTORING);
            cut = rows & rows_equal_to(state, SWARD_CUT);
        }
        RowMask disturbed = bending | restoring, broken = not_idle & ~disturbed;
        blocks->bending[index] = bending;
        blocks->restoring[index] = restoring;
        blocks->broken[index] = broken;
        blocks->cut[index] = cut;
        blocks->unburnt[index] = unburnt;
        chunk->bending |= (BlockMask)(bending != 0) << block;
        chunk->disturbed |= (BlockMask)(disturbed != 0) << block;
        chunk->broken |= (BlockMask)(broken != 0) << block;
        chunk->cut |= (BlockMask)(cut != 0) << block;
        chunk->unburnt |= (BlockMask)(unburnt != 0) << block;
    }
}

void SIMD_NAME(sward_chunk_measure)(Plants *plants, Chunk *chunk) {
    measure_stems(plants, chunk);
    measure_states(plants, chunk);
}
