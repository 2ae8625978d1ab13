/* The two BVHs of bodies, one for awake bodies and one for the rest, and queries on them. Adding an
 * awake body leaves the trees as they are, and queries scan such bodies until the next build. */
#include "bodies/bodies.h"
#include "math/bvh_query.h"
#include "math/bvh_sweep.h"

/* A build is worthwhile once more than one body in this many is outside the trees. */
#define BODIES_PER_UNINDEXED 16

void sward_bodies_build_resting_tree(Bodies *bodies) {
    if (!bodies->resting_changed)
        return;
    bvh_clear(&bodies->resting_tree);
    bodies->resting_rows.count = 0;
    for (uint32_t row = 0; row < bodies->list.count; row++)
        if (!bodies->list.items[row].is_awake) {
            bodies->resting_rows.items[bodies->resting_rows.count++] = row;
            bvh_add(&bodies->resting_tree, sward_body_swept_aabb(&bodies->list.items[row], 0));
        }
    sward_bvh_build(&bodies->resting_tree);
    bodies->resting_changed = bodies->trees_are_current = false;
    bodies->resting_hash.is_current = false;
}

static void compute_awake_aabbs(void *data, size_t first, size_t end) {
    const Bodies *bodies = data;
    for (size_t i = first; i < end; i++) {
        bodies->awake_rows.items[i] = awake_row(bodies, i + 1);
        bodies->awake_tree.boxes.items[i] = sward_body_swept_aabb(awake_body(bodies, i + 1), 0);
    }
}

/* Sorting by row makes the trees depend only on the current state, and not on the order in which
 * bodies woke. A restored world therefore gets the same trees. */
void sward_bodies_build_trees_in_parallel(Bodies *bodies, Jobs *jobs) {
    if (bodies->awake_changed)
        sward_radix_sort(bodies->awake.items, bodies->awake.items + bodies->awake.count,
                         bodies->awake.count);
    else if (bodies->trees_are_current)
        return;
    bodies->awake_changed = false;
    sward_bodies_build_resting_tree(bodies);
    bodies->awake_tree.boxes.count = bodies->awake_rows.count = bodies->awake.count;
    sward_jobs_run_ranges(jobs, bodies->awake.count, BODIES_PER_JOB, compute_awake_aabbs, bodies);
    sward_bvh_build_in_parallel(&bodies->awake_tree, jobs);
    bodies->trees_are_current = true;
    bodies->indexed_count = bodies->list.count;
}

void sward_bodies_build_trees(Bodies *bodies) {
    sward_bodies_build_trees_in_parallel(bodies, NULL);
}

static size_t first_unindexed(const Bodies *bodies) {
    return bodies->trees_are_current ? bodies->indexed_count : 0;
}

void sward_bodies_prepare_queries(Bodies *bodies) {
    if ((bodies->list.count - first_unindexed(bodies)) * BODIES_PER_UNINDEXED > bodies->list.count)
        sward_bodies_build_trees(bodies);
}

static void scan_unindexed(const Bodies *bodies, const Aabb *aabb, BodyVisitor *visit,
                           void *context) {
    for (size_t row = first_unindexed(bodies); row < bodies->list.count; row++) {
        Aabb body_aabb = sward_body_swept_aabb(&bodies->list.items[row], 0);
        if (aabb_overlaps(&body_aabb, aabb))
            visit(context, row);
    }
}

/* A body that has woken since the trees were built has not moved yet, and is found in the resting
 * tree. */
void sward_bodies_query_aabb(const Bodies *bodies, const Aabb *aabb, BodyVisitor *visit,
                             void *context) {
    scan_unindexed(bodies, aabb, visit, context);
    if (!bodies->trees_are_current)
        return;
    BvhQuery query;
    EACH_OVERLAP (query, &bodies->resting_tree, aabb)
        visit(context, bodies->resting_rows.items[query.found]);
    EACH_OVERLAP (query, &bodies->awake_tree, aabb)
        visit(context, bodies->awake_rows.items[query.found]);
}

void sward_bodies_query_segment(const Bodies *bodies, sward_vec3 from, sward_vec3 to, double radius,
                                BodyVisitor *visit, void *context) {
    if (first_unindexed(bodies) < bodies->list.count) {
        Aabb aabb = aabb_along(from, to, radius);
        scan_unindexed(bodies, &aabb, visit, context);
    }
    if (!bodies->trees_are_current)
        return;
    SlabSegment segment = slab_segment(from, to, radius);
    BvhSweep sweep;
    EACH_SWEPT (sweep, &bodies->resting_tree, &segment)
        visit(context, bodies->resting_rows.items[sweep.found]);
    EACH_SWEPT (sweep, &bodies->awake_tree, &segment)
        visit(context, bodies->awake_rows.items[sweep.found]);
}
