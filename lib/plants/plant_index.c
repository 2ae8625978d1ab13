#include "plants/plant_index.h"

#include "math/vec3f.h"
#include "plants/tiles/tiles.h"

static Aabb widened(Aabb box, float margin) {
    for (size_t axis = AXIS_X; axis < AXES; axis += AXIS_Z) {
        /* The padding is more than the rounding of the sums. */
        float padding = 1e-6f * (absf(box.min[axis]) + absf(box.max[axis]) + margin);
        box.min[axis] -= margin + padding;
        box.max[axis] += margin + padding;
    }
    return box;
}

static Aabb chunk_box(const void *context, size_t index) {
    const Plants *plants = context;
    const Chunk *chunk = &plants->chunks.items[index];
    return widened(chunk->bounds, chunk_reach(plants, chunk));
}

void sward_plant_index_update(Plants *plants, size_t first_changed) {
    sward_tiered_bvh_update(&plants->index, plants->untiled.chunks, first_changed, chunk_box,
                            plants);
}

void sward_chunk_search_start(ChunkSearch *search, const Plants *plants, SlabSegment region,
                              const SearchScope *scope) {
    search->world = search->plants = plants;
    search->scope = scope ? *scope : (SearchScope){0};
    search->tiled.has_started = false;
    search->region = region;
    tiered_sweep_start(&search->sweep, &plants->index, &region);
}

bool sward_chunk_search_next(ChunkSearch *search) {
    if (!tiered_sweep_next(&search->sweep, &search->region))
        return has_tiles(search->world) && sward_tile_search_next(search);
    search->chunk_index = (uint32_t)search->sweep.found;
    search->chunk = &search->world->chunks.items[search->chunk_index];
    return true;
}

BlockMask sward_chunk_search_blocks(const ChunkSearch *search, float margin) {
    const BlockColumns *blocks = &search->plants->blocks;
    const float *const min[AXES] = {blocks->min_x, blocks->min_y, blocks->min_z};
    const float *const max[AXES] = {blocks->max_x, blocks->max_y, blocks->max_z};
    SlabSegment region = search->region;
    if (margin > 0)
        region.start = widened(region.start, margin);
    BlockMask found = 0;
    size_t count = chunk_block_count(search->chunk);
    for (size_t block = 0; block < count; block += 4)
        found |= slab_test_four(&region, min, max, search->chunk->first_block + block) << block;
    return found & low_bits_mask(count);
}
