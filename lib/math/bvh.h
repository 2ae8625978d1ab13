/* A bounding volume hierarchy (BVH) that finds which of many AABBs overlap a query box. It is a
 * packed Hilbert R-tree: the AABBs are sorted along a Hilbert curve in the XZ plane, and grouped
 * eight to a node from the bottom up. That is fast enough to rebuild every step. bvh_query.h has
 * the traversal.
 *
 * The order of a query's results depends only on the AABBs' own centres and on the order in
 * which they were added. So adding an AABB never reorders two others, and never changes the
 * rounding of a sum over them. */
#ifndef SWARD_MATH_BVH_H
#define SWARD_MATH_BVH_H

#include "base/jobs.h"
#include "base/memory.h"
#include "base/radix_sort.h"
#include "math/aabb.h"

#define BVH_WIDTH 8       /* children per node */
#define BVH_MAX_LEVELS 11 /* enough for 2^32 leaves */

/* The AABBs of a node's children, as a structure of arrays for SIMD. Unused slots are empty
 * AABBs. */
typedef struct BvhNode {
    float min[AXES][BVH_WIDTH], max[AXES][BVH_WIDTH];
} BvhNode;

static inline Aabb bvh_child_box(const BvhNode *node, size_t child) {
    return (Aabb){{node->min[AXIS_X][child], node->min[AXIS_Y][child], node->min[AXIS_Z][child]},
                  {node->max[AXIS_X][child], node->max[AXIS_Y][child], node->max[AXIS_Z][child]}};
}

/* Returns the union of the children's AABBs. */
Aabb sward_bvh_node_bounds(const BvhNode *node);

/* A zero-initialised BVH is empty. The tree is implicit: the children of node n start at index
 * n * BVH_WIDTH in the level below. The children of level 0 are the leaves, which index `order`. */
typedef struct Bvh {
    ARRAY(Aabb) boxes;     /* in the order of adding */
    ARRAY(SortItem) order; /* the leaves, followed by scratch space for sorting */
    ARRAY(BvhNode) nodes;
    size_t level_start[BVH_MAX_LEVELS]; /* each level's first index in `nodes` */
    float cell_size;                    /* of the Hilbert curve, in metres; 0 means 4 */
    size_t levels;                      /* 0 if the tree is empty or not yet built */
} Bvh;

void sward_bvh_release(Bvh *tree, Memory *memory);

/* Reserves space for `count` AABBs in total. Returns false if out of memory. */
bool sward_bvh_reserve(Bvh *tree, Memory *memory, size_t count);

static inline void bvh_clear(Bvh *tree) {
    tree->boxes.count = tree->levels = 0;
}

/* Adds an AABB, for which space must have been reserved. AABBs are numbered from 0 as they are
 * added. */
static inline void bvh_add(Bvh *tree, Aabb box) {
    ASSERT(tree->boxes.count < tree->boxes.capacity);
    tree->boxes.items[tree->boxes.count++] = box;
}

/* Sorts the added AABBs and builds the tree over them. Every leaf starts enabled. */
void sward_bvh_build(Bvh *tree);

/* Recomputes the nodes after `boxes` has been modified, without sorting again. It enables every
 * leaf. */
void sward_bvh_refit(Bvh *tree);

/* These do the same on several threads, unless `jobs` is NULL. */
void sward_bvh_build_in_parallel(Bvh *tree, Jobs *jobs);
void sward_bvh_refit_in_parallel(Bvh *tree, Jobs *jobs);

/* Includes a leaf in queries, or excludes it. `leaf` is an index into `order`. */
void sward_bvh_set_enabled(Bvh *tree, size_t leaf, bool enabled);

#endif
