#include "math/bvh.h"
#include "math/hilbert.h"

/* The Hilbert curve has 2^16 cells a side. At the default size of 4 m, they cover every
 * coordinate up to MAX_COORDINATE. */
#define HILBERT_LEVELS 16
#define DEFAULT_CELL_SIZE 4

#define LEAVES_PER_JOB 512

void sward_bvh_release(Bvh *tree, Memory *memory) {
    sward_release(memory, tree->boxes.items);
    sward_release(memory, tree->order.items);
    sward_release(memory, tree->nodes.items);
}

bool sward_bvh_reserve(Bvh *tree, Memory *memory, size_t count) {
    /* The levels form a geometric series, and each may round up by one node. */
    size_t nodes = count > 0 ? count / (BVH_WIDTH - 1) + BVH_MAX_LEVELS : 0;
    return RESERVE(memory, &tree->boxes, count) && RESERVE(memory, &tree->order, 2 * count) &&
           RESERVE(memory, &tree->nodes, nodes);
}

/* Returns the cell of the AABB's centre along one axis. With a custom cell size the grid repeats,
 * which only costs time where distant AABBs share a cell. Of the offset of 16.5 grid widths, the
 * half centres the grid on the origin, and the 16 keeps the value positive, so that the cast rounds
 * it down. */
static uint32_t hilbert_cell(const Bvh *tree, const Aabb *box, size_t axis) {
    const double cells = 1 << HILBERT_LEVELS;
    double centre = ((double)box->min[axis] + box->max[axis]) / 2;
    if (tree->cell_size > 0)
        return (uint32_t)(int64_t)(centre / tree->cell_size + 16.5 * cells) %
               (1u << HILBERT_LEVELS);
    return (uint32_t)clamp(centre / DEFAULT_CELL_SIZE + cells / 2, 0, cells - 1);
}

static BvhNode *node_at(const Bvh *tree, size_t level, size_t index) {
    return &tree->nodes.items[tree->level_start[level] + index];
}

ALWAYS_INLINE void set_child(Bvh *tree, size_t level, size_t slot, const Aabb *box) {
    BvhNode *node = node_at(tree, level, slot / BVH_WIDTH);
#pragma GCC unroll 3
    for (size_t axis = 0; axis < AXES; axis++) {
        node->min[axis][slot % BVH_WIDTH] = box->min[axis];
        node->max[axis][slot % BVH_WIDTH] = box->max[axis];
    }
}

Aabb sward_bvh_node_bounds(const BvhNode *node) {
    Aabb bounds;
    for (size_t axis = 0; axis < AXES; axis++) {
        float min = FLT_MAX, max = -FLT_MAX;
#pragma GCC unroll 8
        for (size_t i = 0; i < BVH_WIDTH; i++) {
            min = node->min[axis][i] < min ? node->min[axis][i] : min;
            max = node->max[axis][i] > max ? node->max[axis][i] : max;
        }
        bounds.min[axis] = min;
        bounds.max[axis] = max;
    }
    return bounds;
}

/* Copies a node's bounds into its parent, unless it is the root. */
static void update_parent(Bvh *tree, size_t level, size_t index) {
    if (level + 1 == tree->levels)
        return;
    Aabb bounds = sward_bvh_node_bounds(node_at(tree, level, index));
    set_child(tree, level + 1, index, &bounds);
}

static void compute_keys(void *data, size_t first, size_t end) {
    const Bvh *tree = data;
    for (size_t i = first; i < end; i++) {
        const Aabb *box = &tree->boxes.items[i];
        tree->order.items[i] =
            (SortItem){sward_hilbert_index(hilbert_cell(tree, box, AXIS_X),
                                           hilbert_cell(tree, box, AXIS_Z), HILBERT_LEVELS),
                       (uint32_t)i};
    }
}

void sward_bvh_build_in_parallel(Bvh *tree, Jobs *jobs) {
    size_t count = tree->boxes.count;
    sward_jobs_run_ranges(jobs, count, LEAVES_PER_JOB, compute_keys, tree);
    if (count > 0)
        sward_radix_sort(tree->order.items, tree->order.items + count, count);
    sward_bvh_refit_in_parallel(tree, jobs);
}

/* Adds levels until one has a single node, and empties the unused slots at the end of each. Even a
 * single leaf needs one level. */
static void lay_out_levels(Bvh *tree) {
    size_t count = tree->boxes.count, used = 0;
    for (tree->levels = 0; count > (tree->levels > 0);) {
        size_t level = tree->levels++, nodes = ceil_div(count, BVH_WIDTH);
        tree->level_start[level] = used;
        for (size_t slot = count; slot < nodes * BVH_WIDTH; slot++)
            set_child(tree, level, slot, &EMPTY_AABB);
        used += nodes;
        count = nodes;
    }
}

/* Copies the AABBs of a range of leaves into their nodes. The range must not split a node. */
static void refit_leaves(void *data, size_t first, size_t end) {
    Bvh *tree = data;
    for (size_t leaf = first; leaf < end; leaf++)
        set_child(tree, 0, leaf, &tree->boxes.items[tree->order.items[leaf].index]);
    for (size_t node = first / BVH_WIDTH; node * BVH_WIDTH < end; node++)
        update_parent(tree, 0, node);
}

void sward_bvh_refit_in_parallel(Bvh *tree, Jobs *jobs) {
    lay_out_levels(tree);
    sward_jobs_run_ranges(jobs, tree->boxes.count, LEAVES_PER_JOB, refit_leaves, tree);
    for (size_t level = 1; level + 1 < tree->levels; level++)
        for (size_t i = 0; i < tree->level_start[level + 1] - tree->level_start[level]; i++)
            update_parent(tree, level, i);
}

void sward_bvh_build(Bvh *tree) {
    sward_bvh_build_in_parallel(tree, NULL);
}

void sward_bvh_refit(Bvh *tree) {
    sward_bvh_refit_in_parallel(tree, NULL);
}

void sward_bvh_set_enabled(Bvh *tree, size_t leaf, bool enabled) {
    ASSERT(tree->levels > 0 && leaf < tree->boxes.count);
    set_child(tree, 0, leaf,
              enabled ? &tree->boxes.items[tree->order.items[leaf].index] : &EMPTY_AABB);
    for (size_t level = 0; level < tree->levels; level++) {
        leaf /= BVH_WIDTH;
        update_parent(tree, level, leaf);
    }
}
