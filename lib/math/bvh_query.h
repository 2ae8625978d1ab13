/* Overlap queries on a BVH, as a depth-first traversal that tests a node's children with SIMD. */
#ifndef SWARD_MATH_BVH_QUERY_H
#define SWARD_MATH_BVH_QUERY_H

#include "math/bvh.h"
#include "math/simd.h"
#include "platform/four_lanes.h"

/* An iterator over the AABBs that overlap `box`. */
typedef struct BvhQuery {
    const Bvh *tree;
    Aabb box;
    size_t root_level, level, node;
    uint32_t pending[BVH_MAX_LEVELS]; /* per level, a bit for each child still to visit */
    size_t leaf;                      /* the current result's index in `order` */
    size_t found;                     /* the current result's index in `boxes` */
} BvhQuery;

/* Returns a mask of the intervals [min, max] that overlap `box` along one axis. */
ALWAYS_INLINE UintW intervals_overlap(const Aabb *box, size_t axis, const float *min,
                                      const float *max) {
    return MASK(simd_load(min) <= box->max[axis]) & MASK(simd_load(max) >= box->min[axis]);
}

/* Tests a node's eight children four at a time, so that scalar code gets vector speed too. */
ALWAYS_INLINE uint32_t overlapping_children_by_four(const BvhNode *node, const Aabb *box) {
    /* Each lane starts with its child's bit, which a miss on any axis clears. */
    Int4 low = {1, 2, 4, 8}, high = {16, 32, 64, 128};
#pragma GCC unroll 3
    for (size_t axis = 0; axis < AXES; axis++) {
        const UnalignedFloat4 *min = (const UnalignedFloat4 *)node->min[axis];
        const UnalignedFloat4 *max = (const UnalignedFloat4 *)node->max[axis];
        low &= (min[0] <= box->max[axis]) & (max[0] >= box->min[axis]);
        high &= (min[1] <= box->max[axis]) & (max[1] >= box->min[axis]);
    }
    low |= high;
    return (uint32_t)(low[0] | low[1] | low[2] | low[3]);
}

/* Returns a bit for each child of the node whose AABB overlaps `box`. */
ALWAYS_INLINE uint32_t overlapping_children(const BvhNode *node, const Aabb *box) {
    if (SIMD_WIDTH == 1)
        return overlapping_children_by_four(node, box);
    uint32_t hits = 0;
    for (size_t i = 0; i < BVH_WIDTH; i += SIMD_WIDTH)
        hits |= simd_movemask(intervals_overlap(box, 0, node->min[0] + i, node->max[0] + i) &
                              intervals_overlap(box, 1, node->min[1] + i, node->max[1] + i) &
                              intervals_overlap(box, 2, node->min[2] + i, node->max[2] + i))
                << i;
    return hits;
}

ALWAYS_INLINE const BvhNode *bvh_query_node(const BvhQuery *query) {
    return &query->tree->nodes.items[query->tree->level_start[query->level] + query->node];
}

/* Marks the current node's overlapping children as pending. */
ALWAYS_INLINE void bvh_query_enter(BvhQuery *query) {
    query->pending[query->level] = overlapping_children(bvh_query_node(query), &query->box);
}

ALWAYS_INLINE void bvh_query_start(BvhQuery *query, const Bvh *tree, const Aabb *box) {
    query->tree = tree;
    query->box = *box;
    query->level = query->root_level = max_size(tree->levels, 1) - 1;
    query->node = query->pending[query->level] = 0;
    if (tree->levels > 0)
        bvh_query_enter(query);
}

/* Climbs to the nearest node with a pending child, and takes it. Returns false if none is left. */
ALWAYS_INLINE bool bvh_query_next_child(BvhQuery *query, size_t *child) {
    for (; query->pending[query->level] == 0; query->level++, query->node /= BVH_WIDTH)
        if (query->level == query->root_level)
            return false;
    uint32_t *pending = &query->pending[query->level];
    *child = query->node * BVH_WIDTH + lowest_bit(*pending);
    *pending &= *pending - 1;
    return true;
}

/* Makes a leaf the current result and returns true, or else descends into the child. */
ALWAYS_INLINE bool bvh_query_visit(BvhQuery *query, size_t child) {
    if (query->level == 0) {
        query->leaf = child;
        query->found = query->tree->order.items[child].index;
        return true;
    }
    query->level--;
    query->node = child;
    bvh_query_enter(query);
    return false;
}

/* Advances to the next result, and returns false when there are no more. */
ALWAYS_INLINE bool bvh_query_next(BvhQuery *query) {
    for (size_t child; bvh_query_next_child(query, &child);)
        if (bvh_query_visit(query, child))
            return true;
    return false;
}

/* Runs the following statement for each AABB that overlaps `box`, with its index in
 * `query.found`. */
#define EACH_OVERLAP(query, tree, box) \
    for (bvh_query_start(&(query), tree, box); bvh_query_next(&(query));)

#endif
