/* The broad phase: finds what each awake body could touch in a tick, by querying the BVHs with
 * swept AABBs. One BVH holds the awake bodies, and another the "resting" ones, which are static or
 * asleep. */
#ifndef SWARD_BODIES_BROAD_PHASE_H
#define SWARD_BODIES_BROAD_PHASE_H

#include "bodies/bodies.h"
#include "platform/cpu.h"

/* Takes a Bodies, and a range of the awake BVH's lowest nodes. It finds the pairs that the bodies
 * in those own, and writes each body's number of contacts to Bodies.contact_ends. */
SIMD_DECLARE(RangeTask, sward_find_pairs);

#endif
