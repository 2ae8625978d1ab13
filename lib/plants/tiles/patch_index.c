#include "plants/tiles/patch_index.h"

#include "base/lowest_ids.h"
#include "plants/tiles/tiles.h"

/* Returns how many of `count` patches are in the BVH. It is quicker to test a few directly. */
static size_t indexed_count(size_t count) {
    return count - count % BVH_WIDTH;
}

void sward_patch_index_release(Tiles *tiles, Memory *memory) {
    if (tiles->index)
        sward_tiered_bvh_release(tiles->index, memory);
    sward_release(memory, tiles->index);
}

bool sward_patch_index_reserve(Tiles *tiles, Memory *memory, size_t count) {
    if (indexed_count(count) == 0)
        return true;
    if (!tiles->index)
        tiles->index = sward_allocate_zeroed(memory, 1, sizeof *tiles->index);
    return tiles->index && sward_tiered_bvh_reserve(tiles->index, memory, indexed_count(count));
}

static Aabb patch_box(const void *context, size_t index) {
    const Plants *plants = context;
    const Patch *patch = &plants->tiles.patches.items[index];
    float reach = 0;
    for (size_t i = 0; i < patch->recipe->species_count; i++)
        reach = maxf(reach, recipe_species(plants, patch->recipe, i)->reach);
    return patch->count > 0
               ? aabb_from_rect(patch->recipe->bounds, reach * patch->recipe->max_scale)
               : EMPTY_AABB;
}

void sward_patch_index_update(Plants *plants, size_t first_new) {
    Tiles *tiles = &plants->tiles;
    if (first_new == 0)
        tiles->bounds = EMPTY_RECT;
    for (size_t index = first_new; index < tiles->patches.count; index++) {
        const Recipe *recipe = tiles->patches.items[index].recipe;
        if (recipe_id_count(recipe) > 0)
            tiles->bounds = rect_union(tiles->bounds, recipe->bounds);
        for (size_t i = 0; i < recipe->species_count; i++)
            plants->max_trunk_radius =
                maxf(plants->max_trunk_radius,
                     recipe_species(plants, recipe, i)->trunk_radius * recipe->max_scale);
    }
    if (tiles->index)
        sward_tiered_bvh_update(tiles->index, indexed_count(tiles->patches.count), first_new,
                                patch_box, plants);
}

void sward_patch_query_sweep(PatchQuery *query, const TieredBvh *index, const SlabSegment *region) {
    LowestIds near = {query->near, .capacity = MAX_NEAR_PATCHES};
    TieredSweep sweep;
    for (tiered_sweep_start(&sweep, index, region); tiered_sweep_next(&sweep, region);) {
        if (near.total == near.capacity)
            return;
        lowest_ids_add(&near, (uint32_t)sweep.found);
    }
    sward_lowest_ids_sort(&near);
    query->near_count = near.total;
    query->rest = tiered_bvh_count(index);
}

void sward_patch_query_rect(PatchQuery *query, const TieredBvh *index, Rect rect) {
    /* Clipping keeps any rectangle within the range of floats. */
    rect = rect_intersection(rect, EVERYWHERE);
    SlabSegment region = slab_box(aabb_from_rect(rect, 0));
    if (rect.min.x <= rect.max.x && rect.min.z <= rect.max.z)
        sward_patch_query_sweep(query, index, &region);
    else
        query->rest = tiered_bvh_count(index);
}
