/* Scorch events, which say how long each walker and body has been in flames.
 *
 * The flames are sampled at instants that are fixed in world time, SCORCH_RATE of them a second. A
 * step tests those that fall within it, so the totals do not depend on the rate. */
#ifndef SWARD_WORLD_SCORCH_H
#define SWARD_WORLD_SCORCH_H

#include "world/scorch_targets.h"

#define SCORCH_RATE 60

/* A set of one step's sampling instants: bit i stands for the i-th. */
typedef uint64_t SampleSet;

/* One target in the flames of one cause. */
typedef struct Scorch {
    uint64_t key; /* sorts by target and then by cause */
    Event event;
    SampleSet samples;
} Scorch;

/* Scratch space, which means nothing between steps. */
typedef struct Scorches {
    ScorchTargets targets;
    ARRAY(bool) chunk_has_target; /* for each chunk of plants */
    ARRAY(Scorch) list;
    HashMap index; /* from a mixed key to its place in `list` */
} Scorches;

void sward_scorches_release(Scorches *scorches, Memory *memory);

/* Emits the step's events. Call it after the fire's step. */
void sward_report_scorches(sward_world *world, StepContext *step);

#endif
