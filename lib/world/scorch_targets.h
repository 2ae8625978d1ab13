/* Finds the bodies and walkers that may have been in a place at any time in a step. Each is taken
 * to have moved in a straight line. */
#ifndef SWARD_WORLD_SCORCH_TARGETS_H
#define SWARD_WORLD_SCORCH_TARGETS_H

#include "actors/walkers.h"
#include "bodies/bodies.h"

typedef struct BodyStart {
    uint32_t id;
    sward_vec3 position;
} BodyStart;

/* The bodies, or the walkers, that have moved far in this step. */
typedef struct FastTargets {
    ARRAY(uint32_t) rows;
    Bvh paths; /* for each row, the AABB of all that it has passed through */
} FastTargets;

typedef struct ScorchTargets {
    ARRAY(BodyStart) starts; /* the bodies that were awake as the step began, in id order */
    FastTargets fast_bodies, fast_walkers;
    double max_travel; /* of all the others in this step, in metres */
} ScorchTargets;

void sward_scorch_targets_release(ScorchTargets *targets, Memory *memory);

/* Notes where the bodies are, before they move. */
void sward_scorch_targets_begin_step(ScorchTargets *targets, Bodies *bodies, StepContext *step);

/* Prepares for queries, once everything has moved. */
void sward_scorch_targets_index(sward_world *world, StepContext *step);

/* Visits all that may have been in an AABB during the step, and some of them twice. */
void sward_scorch_targets_query(const sward_world *world, Aabb aabb, BodyVisitor *visit_body,
                                BodyVisitor *visit_walker, void *context);

/* These return how far one has moved in this step. A body that has just woken counts as still. */
sward_vec3 sward_body_travel(const sward_world *world, size_t row);
sward_vec3 sward_walker_travel(const Walkers *walkers, size_t row);

#endif
