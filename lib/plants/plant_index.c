#include "plants/plant_index.h"

#include "math/vec3f.h"
#include "plants/tiles/tiles.h"

_Static_assert(SWARD_MAX_PLANTS >> INDEX_TIERS * INDEX_TIER_BITS == 0, "too few tiers");

/* Returns how many of `count` chunks are in `tier` and the tiers above it, which come first. */
static size_t chunks_from_tier(size_t count, size_t tier) {
    return count >> tier * INDEX_TIER_BITS << tier * INDEX_TIER_BITS;
}

void sward_plant_index_release(Plants *plants, Memory *memory) {
    for (size_t tier = 0; tier < INDEX_TIERS; tier++)
        sward_bvh_release(&plants->index[tier].bvh, memory);
}

bool sward_plant_index_reserve(Plants *plants, Memory *memory, size_t chunk_count) {
    for (size_t tier = 0; tier < INDEX_TIERS; tier++) {
        size_t largest = (((size_t)1 << INDEX_TIER_BITS) - 1) << tier * INDEX_TIER_BITS;
        if (!sward_bvh_reserve(&plants->index[tier].bvh, memory,
                               min_size(chunks_from_tier(chunk_count, tier), largest)))
            return false;
    }
    return true;
}

static Aabb widened(Aabb box, float margin) {
    for (size_t axis = AXIS_X; axis < AXES; axis += AXIS_Z) {
        /* The padding is more than the rounding of the sums. */
        float padding = 1e-6f * (absf(box.min[axis]) + absf(box.max[axis]) + margin);
        box.min[axis] -= margin + padding;
        box.max[axis] += margin + padding;
    }
    return box;
}

/* Rebuilds a tier only if its boxes differ, which they rarely do when a checkpoint is restored. */
static void update_tier(Bvh *tree, const Plants *plants, size_t first, size_t count) {
    ASSERT(count <= tree->boxes.capacity);
    bool is_same = tree->boxes.count == count;
    for (size_t i = 0; i < count; i++) {
        const Chunk *chunk = &plants->chunks.items[first + i];
        Aabb box = widened(chunk->bounds, chunk_reach(plants, chunk));
        is_same = is_same && aabb_equals(&box, &tree->boxes.items[i]);
        tree->boxes.items[i] = box;
    }
    tree->boxes.count = count;
    if (!is_same)
        sward_bvh_build(tree);
}

void sward_plant_index_update(Plants *plants, size_t first_changed) {
    for (size_t tier = 0; tier < INDEX_TIERS; tier++) {
        size_t first = chunks_from_tier(plants->untiled.chunks, tier + 1),
               end = chunks_from_tier(plants->untiled.chunks, tier);
        PlantIndexTier *current = &plants->index[tier];
        if (end > first_changed || current->first_chunk != first ||
            current->bvh.boxes.count != end - first)
            update_tier(&current->bvh, plants, first, end - first);
        current->first_chunk = first;
    }
}

void sward_chunk_search_start(ChunkSearch *search, const Plants *plants, SlabSegment region,
                              const SearchScope *scope) {
    search->world = search->plants = plants;
    search->scope = scope ? *scope : (SearchScope){0};
    search->tiled.next_patch = 0;
    search->region = region;
    search->tier = 0;
    sward_bvh_sweep_start(&search->sweep, &plants->index[0].bvh, &region);
}

bool sward_chunk_search_next(ChunkSearch *search) {
    const PlantIndexTier *tiers = search->world->index;
    while (!sward_bvh_sweep_next(&search->sweep, &search->region)) {
        /* The largest tier that is in use starts at the first chunk. */
        if (tiers[search->tier].first_chunk == 0)
            return has_tiles(search->world) && sward_tile_search_next(search);
        sward_bvh_sweep_start(&search->sweep, &tiers[++search->tier].bvh, &search->region);
    }
    search->chunk_index = (uint32_t)(tiers[search->tier].first_chunk + search->sweep.found);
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
