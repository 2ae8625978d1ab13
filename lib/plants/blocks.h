/* SIMD helpers for looping over a chunk's blocks and rows. */
#ifndef SWARD_PLANTS_BLOCKS_H
#define SWARD_PLANTS_BLOCKS_H

#include "math/bvh_query.h"
#include "plants/plants.h"
#include "platform/preload.h"
#include "platform/unroll.h"

/* Loops over the SIMD vectors of a block. `row` counts from the chunk's first row. The last vector
 * may extend past the chunk's end. */
#define EACH_VECTOR(row, chunk, block)                                    \
    for (size_t row = (block)*BLOCK_ROWS,                                 \
                row##_end = min_size((row) + BLOCK_ROWS, (chunk)->count); \
         (row) < row##_end; (row) += SIMD_WIDTH)

/* Loops over all BLOCK_ROWS rows of a block in SIMD vectors, even past the chunk's end, so that the
 * loop can be unrolled. It also declares `row_offset`, which counts from the block's first row. */
#define EACH_VECTOR_UNROLLED(row, block)                                                        \
    UNROLLED for (size_t row = (block)*BLOCK_ROWS, row##_offset = 0; row##_offset < BLOCK_ROWS; \
                  row##_offset += SIMD_WIDTH, (row) += SIMD_WIDTH)

static inline bool has_block(BlockMask blocks, size_t block) {
    return blocks >> block & 1;
}

/* Returns the mask of the rows that exist in a block. */
static inline RowMask block_row_mask(const Chunk *chunk, size_t block) {
    return low_bits_mask(min_size(BLOCK_ROWS, chunk->count - block * BLOCK_ROWS));
}

/* Returns a mask of the last block if it is only partly filled, and otherwise 0. */
static inline BlockMask partial_block_mask(const Chunk *chunk) {
    return (BlockMask)(chunk->count % BLOCK_ROWS != 0) << (chunk_block_count(chunk) - 1);
}

ALWAYS_INLINE void clear_block(float *values, size_t block) {
    EACH_VECTOR_UNROLLED (row, block)
        simd_store(values + row, simd_splat(0));
}

/* Prefetches BLOCK_ROWS rows of a 32-bit column. They may lie past its end, where a prefetch is
 * harmless but a pointer may not point, so the address is an integer. */
ALWAYS_INLINE void prefetch_rows(const void *words, size_t first) {
    uintptr_t address = (uintptr_t)words + first * sizeof(uint32_t);
    __builtin_prefetch((const void *)address);                // NOLINT(performance-no-int-to-ptr)
    __builtin_prefetch((const void *)(address + CACHE_LINE)); // NOLINT(performance-no-int-to-ptr)
}

/* The same in WebAssembly too, for rows that exist and that no thread writes; see preload.h. */
ALWAYS_INLINE void preload_rows(const float *floats, size_t first) {
    preload(floats + first);
    preload(floats + first + CACHE_LINE / sizeof *floats);
}

/* The hardware prefetcher cannot predict which blocks a force will touch, and the cache misses
 * would cost more than the arithmetic. */
ALWAYS_INLINE void prefetch_blocks(const void *words, BlockMask blocks) {
    EACH_BIT (block, blocks)
        prefetch_rows(words, block * BLOCK_ROWS);
}

/* Loads up to `count` words. Any further lanes are zero. */
ALWAYS_INLINE UintW load_words(const uint32_t *from, size_t count) {
    UintW words = {0};
    if (count >= SIMD_WIDTH)
        memcpy(&words, from, sizeof words);
    else
        memcpy(&words, from, count * sizeof *from);
    return words;
}

/* Stores up to `count` words. */
ALWAYS_INLINE void store_words(uint32_t *to, UintW words, size_t count) {
    if (count >= SIMD_WIDTH)
        memcpy(to, &words, sizeof words);
    else
        memcpy(to, &words, count * sizeof *to);
}

/* Converts the lane mask of the SIMD vector at `row` to a mask of its block's rows. */
ALWAYS_INLINE RowMask to_row_mask(UintW mask, size_t row) {
    return simd_movemask(mask) << row % BLOCK_ROWS;
}

ALWAYS_INLINE BlockMask blocks_overlapping_aabb(const BlockColumns *blocks, const Chunk *chunk,
                                                const Aabb *box) {
    BlockMask found = 0;
    size_t count = chunk_block_count(chunk);
    for (size_t block = 0; block < count; block += SIMD_WIDTH) {
        size_t block_index = chunk->first_block + block;
        found |= simd_movemask(intervals_overlap(box, AXIS_X, blocks->min_x + block_index,
                                                 blocks->max_x + block_index) &
                               intervals_overlap(box, AXIS_Y, blocks->min_y + block_index,
                                                 blocks->max_y + block_index) &
                               intervals_overlap(box, AXIS_Z, blocks->min_z + block_index,
                                                 blocks->max_z + block_index))
                 << block;
    }
    return found & low_bits_mask(count);
}

/* The stems of a chunk. The arrays start at its first row, and a stem is `height * scale` tall. */
typedef struct Stems {
    const float *x, *y, *z, *scale;
    float height;
} Stems;

static inline Stems chunk_stems(const Plants *plants, const Chunk *chunk) {
    const PlantColumns *rows = &plants->rows;
    return (Stems){rows->x + chunk->first, rows->y + chunk->first, rows->z + chunk->first,
                   rows->scale + chunk->first, chunk_species(plants, chunk)->height};
}

/* Returns the world y of the point on each stem that is closest to `y`. */
ALWAYS_INLINE FloatW closest_stem_y(const Stems *stems, size_t row, FloatW y) {
    FloatW root_y = simd_load(stems->y + row);
    return simd_min(simd_max(y, root_y), root_y + stems->height * simd_load(stems->scale + row));
}

ALWAYS_INLINE Vec2W select_vec2(UintW mask, Vec2W if_true, Vec2W if_false) {
    return (Vec2W){simd_select(mask, if_true.x, if_false.x),
                   simd_select(mask, if_true.z, if_false.z)};
}

/* Normalizes `v`. A vector that is nearly zero gives +X. */
ALWAYS_INLINE Vec2W normalize_or_x_axis(Vec2W v) {
    FloatW squared = length_squared(v);
    UintW is_nonzero = MASK(squared > 1e-12f);
    FloatW inv_length = 1.0f / simd_sqrt(simd_max(squared, simd_splat(1e-12f)));
    return (Vec2W){simd_select(is_nonzero, v.x * inv_length, simd_splat(1)),
                   simd_masked(is_nonzero, v.z * inv_length)};
}

#endif
