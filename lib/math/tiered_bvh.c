#include "math/tiered_bvh.h"

/* Returns how many of `count` boxes are in `tier` and the tiers above it, which come first. */
static size_t boxes_from_tier(size_t count, size_t tier) {
    return count >> tier * BVH_TIER_BITS << tier * BVH_TIER_BITS;
}

void sward_tiered_bvh_release(TieredBvh *tree, Memory *memory) {
    for (size_t tier = 0; tier < BVH_TIERS; tier++)
        sward_bvh_release(&tree->tiers[tier].bvh, memory);
}

bool sward_tiered_bvh_reserve(TieredBvh *tree, Memory *memory, size_t count) {
    for (size_t tier = 0; tier < BVH_TIERS; tier++) {
        size_t largest = (((size_t)1 << BVH_TIER_BITS) - 1) << tier * BVH_TIER_BITS;
        if (!sward_bvh_reserve(&tree->tiers[tier].bvh, memory,
                               min_size(boxes_from_tier(count, tier), largest)))
            return false;
    }
    return boxes_from_tier(count, BVH_TIERS) == 0;
}

/* Rebuilds a tier only if its boxes differ, which they rarely do when a checkpoint is restored. */
static void update_tier(BvhTier *tier, size_t first, size_t count, BoxGetter *get_box,
                        const void *context) {
    Bvh *bvh = &tier->bvh;
    ASSERT(count <= bvh->boxes.capacity);
    bool is_same = bvh->boxes.count == count;
    for (size_t i = 0; i < count; i++) {
        Aabb box = get_box(context, first + i);
        is_same = is_same && aabb_equals(&box, &bvh->boxes.items[i]);
        bvh->boxes.items[i] = box;
    }
    bvh->boxes.count = count;
    tier->first = first;
    if (!is_same)
        sward_bvh_build(bvh);
}

void sward_tiered_bvh_update(TieredBvh *tree, size_t count, size_t first_changed,
                             BoxGetter *get_box, const void *context) {
    for (size_t i = 0; i < BVH_TIERS; i++) {
        size_t first = boxes_from_tier(count, i + 1), end = boxes_from_tier(count, i);
        BvhTier *tier = &tree->tiers[i];
        if (end > first_changed || tier->first != first || tier->bvh.boxes.count != end - first)
            update_tier(tier, first, end - first, get_box, context);
    }
}
