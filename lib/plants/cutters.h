/* Cutters are spheres that cut the plants that they touch.
 *
 * Each is swept along its motion in a step, which gives the exact time at which it reaches each
 * plant. The fire's step makes those cuts in time order, among its own events and regrowth. So the
 * step rate does not decide whether the blade or the fire gets to a plant first. */
#ifndef SWARD_PLANTS_CUTTERS_H
#define SWARD_PLANTS_CUTTERS_H

#include "plants/plants.h"

#include <sward/cutters.h>

/* One straight segment of a cutter's motion within a step. */
typedef struct CutterSweep {
    const sward_cutter_desc *desc;
    uint32_t id;
    sward_vec3 from, delta;
    bool on_ground; /* y is measured from the ground under each plant, so that it follows slopes */
    double start_time, end_time;
} CutterSweep;

/* All but `entities` lasts for only one step. */
typedef struct Cutters {
    EntityList entities;
    ARRAY(CutterSweep) sweeps; /* in the order of the cutters' ids, and indexed as in `bvh` */
    Bvh bvh;
    EventQueue cuts; /* the kind is the index of a sweep, and the index is a plant's id */
} Cutters;

extern const FieldTable sward_cutter_fields;

void sward_cutters_release(Cutters *cutters, Memory *memory);

/* Returns the state hash of what the cutters' descriptions do not show: where those that have just
 * been moved will set out from. */
uint64_t sward_cutters_hash(const Cutters *cutters, Clock now);

/* Checks that a cutter's species exist. */
sward_status sward_cutter_check_species(const sward_cutter_desc *desc, const Plants *plants,
                                        sward_error *error);

/* Sweeps the active cutters through this step, and queues their cuts. */
void sward_cutters_sweep(Cutters *cutters, const Plants *plants, const Land *land,
                         StepContext *step);

/* Queues the cuts of a plant that has regrown at `time`, after the cutters were swept. */
void sward_cutters_on_regrowth(Cutters *cutters, const Plants *plants, const Land *land,
                               PlantRef plant, double time, StepContext *step);

/* Returns the time of the earliest queued cut, or SWARD_NEVER. */
static inline double next_cut_time(const Cutters *cutters) {
    return cutters->cuts.count > 0 ? cutters->cuts.items[0].time : SWARD_NEVER;
}

/* Pops the earliest cut, and makes it unless the plant has since been cut or burnt. It wakes the
 * plant's tile. */
void sward_cutters_cut_next(Cutters *cutters, Plants *plants, StepContext *step);

#endif
