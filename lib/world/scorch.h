/* Scorch events, which say how long each walker and body has been in flames.
 *
 * The flames are sampled at instants that are fixed in world time, SCORCH_RATE of them a second. A
 * step tests those that fall within it, so the totals do not depend on the rate. */
#ifndef SWARD_WORLD_SCORCH_H
#define SWARD_WORLD_SCORCH_H

#include "bodies/bodies.h"

#define SCORCH_RATE 60

/* A set of one step's sampling instants: bit i stands for the i-th. */
typedef uint64_t SampleSet;

/* One target in the flames of one cause. */
typedef struct Scorch {
    uint64_t key; /* sorts by target and then by cause */
    Event event;
    SampleSet samples;
} Scorch;

typedef struct BodyStart {
    uint32_t id;
    sward_vec3 position;
} BodyStart;

/* The bodies, or the walkers, that have moved far in this step. */
typedef struct FastTargets {
    ARRAY(uint32_t) rows;
    Bvh paths; /* for each row, the AABB of all that it has passed through */
} FastTargets;

/* Scratch space, which means nothing between steps. */
typedef struct Scorches {
    ARRAY(BodyStart) starts;      /* the bodies that were awake as the step began, in id order */
    ARRAY(bool) chunk_has_target; /* for each chunk of plants */
    FastTargets fast_bodies, fast_walkers;
    ARRAY(Scorch) list;
    HashMap index; /* from a mixed key to its place in `list` */
} Scorches;

void sward_scorches_release(Scorches *scorches, Memory *memory);

/* Notes where the bodies are, before they move. */
void sward_scorches_begin_step(Scorches *scorches, Bodies *bodies, StepContext *step);

/* Emits the step's events. Call it after the fire's step. */
void sward_report_scorches(sward_world *world, StepContext *step);

#endif
