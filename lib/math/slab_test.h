/* The slab test of a thick segment against AABBs (Ericson, Real-Time Collision Detection, 5.3.3),
 * four boxes at a time. It is for culling: rounding may accept a near miss, but loses no hit. */
#ifndef SWARD_MATH_SLAB_TEST_H
#define SWARD_MATH_SLAB_TEST_H

#include "math/aabb.h"
#include "platform/four_lanes.h"

/* A box that is swept along a segment. */
typedef struct SlabSegment {
    Aabb start;            /* the box at the start of the segment */
    float inv_delta[AXES]; /* 1 / (end - start), which is kept finite */
} SlabSegment;

/* A segment counts as at least this long on each axis, in metres. */
#define SLAB_LEAST_DELTA 1e-12

/* Returns a box that does not move, which touches whatever it overlaps. */
static inline SlabSegment slab_box(Aabb box) {
    const float inv_delta = (float)(1 / SLAB_LEAST_DELTA);
    return (SlabSegment){box, {inv_delta, inv_delta, inv_delta}};
}

/* Returns the segment from `from` to `to`, thickened by `radius` along each axis. */
static inline SlabSegment slab_segment(sward_vec3 from, sward_vec3 to, double radius) {
    const double delta[AXES] = {to.x - from.x, to.y - from.y, to.z - from.z};
    SlabSegment segment;
    for (size_t axis = 0; axis < AXES; axis++) {
        double length = __builtin_fabs(delta[axis]);
        segment.inv_delta[axis] =
            (float)(1 / (length > SLAB_LEAST_DELTA ? delta[axis] : SLAB_LEAST_DELTA));
        radius += 1e-6 * (1 + length);
    }
    segment.start = aabb_of_sphere(from, radius);
    return segment;
}

/* Returns the start of a segment, up to a little past `fraction` of its length. */
static inline SlabSegment slab_shortened(SlabSegment segment, double fraction) {
    for (size_t axis = 0; axis < AXES; axis++)
        segment.inv_delta[axis] = (float)(segment.inv_delta[axis] / (fraction + 1e-6));
    return segment;
}

/* Returns a bit for each of four boxes that the segment touches. The boxes start at `first` in the
 * arrays of their corners. An empty box is never touched. */
ALWAYS_INLINE uint32_t slab_test_four(const SlabSegment *segment, const float *const min[AXES],
                                      const float *const max[AXES], size_t first) {
    UnalignedFloat4 enters[AXES], leaves[AXES];
    Int4 hits = {1, 2, 4, 8};
#pragma GCC unroll 3
    for (size_t axis = 0; axis < AXES; axis++) {
        float inv_delta = segment->inv_delta[axis];
        UnalignedFloat4 to_min =
            (*(const UnalignedFloat4 *)(min[axis] + first) - segment->start.max[axis]) * inv_delta;
        UnalignedFloat4 to_max =
            (*(const UnalignedFloat4 *)(max[axis] + first) - segment->start.min[axis]) * inv_delta;
        enters[axis] = inv_delta > 0 ? to_min : to_max;
        leaves[axis] = inv_delta > 0 ? to_max : to_min;
    }
#pragma GCC unroll 3
    for (size_t axis = 0; axis < AXES; axis++)
        hits &= (enters[axis] <= 1) & (leaves[axis] >= 0) &
                (enters[axis] <= leaves[(axis + 1) % AXES]) &
                (enters[axis] <= leaves[(axis + 2) % AXES]);
    return (uint32_t)(hits[0] | hits[1] | hits[2] | hits[3]);
}

#endif
