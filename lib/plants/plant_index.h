/* Spatial searches for plants, whose cost follows what is near and not the size of the world. They
 * are const, and are right at any time, even straight after a patch is added. The order of their
 * results depends on the rows, so nothing in play may depend on it.
 *
 * The index is a tiered BVH over the chunks, so adding one is cheap. Each chunk's box is
 * widened by its `chunk_reach`, so that a search finds trunks and crowns as well as stems.
 * It holds only the untiled chunks; tiles/tile_search.h finds the others. */
#ifndef SWARD_PLANTS_PLANT_INDEX_H
#define SWARD_PLANTS_PLANT_INDEX_H

#include "plants/tiles/tile_search.h"

/* Brings the index up to date after chunks from `first_changed` on have been added, removed or
 * resized. */
void sward_plant_index_update(Plants *plants, size_t first_changed);

/* Returns the furthest that any of a chunk's plants extends from its stem, in metres. */
static inline float chunk_reach(const Plants *plants, const Chunk *chunk) {
    return chunk_species(plants, chunk)->reach * chunk->max_scale;
}

/* An iterator over the chunks that are near a box or a segment. It cannot be copied. */
struct ChunkSearch {
    const Plants *world;
    SearchScope scope;
    SlabSegment region; /* a box is a segment of length 0 */
    TieredSweep sweep;

    /* The current result. Where a tile is not awake, `plants` is a stand-in, which lasts only until
     * the next result. */
    const Plants *plants;
    const Chunk *chunk;
    uint32_t chunk_index;

    TileSearch tiled;
};

/* `scope` may be NULL. */
void sward_chunk_search_start(ChunkSearch *search, const Plants *plants, SlabSegment region,
                              const SearchScope *scope);

/* Advances to the next chunk, and returns false when there are no more. */
bool sward_chunk_search_next(ChunkSearch *search);

/* Returns the blocks of the current chunk that may have a stem in the region, or within `margin` of
 * it horizontally. The search finds every such chunk if `margin` is at most its `chunk_reach`, or
 * the reach that the scope gives. */
BlockMask sward_chunk_search_blocks(const ChunkSearch *search, float margin);

/* Runs the following statement for each chunk that is near `region`, as `search.chunk`. Make the
 * region with slab_box or slab_segment. A typical search is:
 *
 *     EACH_CHUNK_NEAR (search, plants, slab_box(box))
 *         EACH_BIT (block, sward_chunk_search_blocks(&search, 0))
 *             EACH_BLOCK_ROW (row, search.chunk, block)
 *                 ...test the plant (PlantRef){search.chunk_index, row} of search.plants exactly...
 */
#define EACH_CHUNK_NEAR(search, plants, region) EACH_WANTED_CHUNK (search, plants, region, NULL)

/* The same, but it may skip what is outside a SearchScope. */
#define EACH_WANTED_CHUNK(search, plants, region, scope)             \
    for (sward_chunk_search_start(&(search), plants, region, scope); \
         sward_chunk_search_next(&(search));)

/* Loops over a block's rows. `row` is a uint32_t that counts from the start of the table. */
#define EACH_BLOCK_ROW(row, chunk, block)                                                         \
    for (uint32_t                                                                                 \
             row = (chunk)->first + (uint32_t)(block)*BLOCK_ROWS,                                 \
             row##_end = (uint32_t)min_size((row) + BLOCK_ROWS, (chunk)->first + (chunk)->count); \
         (row) < row##_end; (row)++)

#endif
