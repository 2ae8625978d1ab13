/* A BVH over a list of boxes that mostly grows at its end, and can be searched after each addition.
 *
 * It is a few static BVHs over consecutive runs of the list, by the logarithmic method of Bentley
 * and Saxe: tier k holds a multiple of 8^k boxes. Adding a box rebuilds only the small tiers, as
 * adding 1 to a number mostly changes only its last digit. */
#ifndef SWARD_MATH_TIERED_BVH_H
#define SWARD_MATH_TIERED_BVH_H

#include "math/bvh_sweep.h"

/* There is a tier for each octal digit of the number of boxes. */
#define BVH_TIER_BITS 3
#define BVH_TIERS 9

typedef struct BvhTier {
    Bvh bvh;
    size_t first; /* the index, in the list, of its first box */
} BvhTier;

/* A zero-initialised one is empty. */
typedef struct TieredBvh {
    BvhTier tiers[BVH_TIERS];
} TieredBvh;

static inline size_t tiered_bvh_count(const TieredBvh *tree) {
    return tree->tiers[0].first + tree->tiers[0].bvh.boxes.count;
}

void sward_tiered_bvh_release(TieredBvh *tree, Memory *memory);

/* Reserves memory for a list of up to `count` boxes. Returns false if out of memory. */
bool sward_tiered_bvh_reserve(TieredBvh *tree, Memory *memory, size_t count);

typedef Aabb BoxGetter(const void *context, size_t index);

/* Brings the tree up to date with a list of `count` boxes, in which those from `first_changed` on
 * may have been added, removed or changed. */
void sward_tiered_bvh_update(TieredBvh *tree, size_t count, size_t first_changed,
                             BoxGetter *get_box, const void *context);

/* This is BvhSweep for a tiered BVH. */
typedef struct TieredSweep {
    const BvhTier *tier;
    BvhSweep in_tier;
    size_t found; /* the current result's index in the list */
} TieredSweep;

static inline void tiered_sweep_start(TieredSweep *sweep, const TieredBvh *tree,
                                      const SlabSegment *segment) {
    sweep->tier = tree->tiers;
    sward_bvh_sweep_start(&sweep->in_tier, &sweep->tier->bvh, segment);
}

/* Advances to the next result, and returns false when there are no more. */
static inline bool tiered_sweep_next(TieredSweep *sweep, const SlabSegment *segment) {
    while (!sward_bvh_sweep_next(&sweep->in_tier, segment)) {
        /* The largest tier that is in use starts at the first box. */
        if (sweep->tier->first == 0)
            return false;
        sward_bvh_sweep_start(&sweep->in_tier, &(++sweep->tier)->bvh, segment);
    }
    sweep->found = sweep->tier->first + sweep->in_tier.found;
    return true;
}

#endif
