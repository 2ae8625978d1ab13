/* An accumulator sums the runs of one sweep point. For each cell of a grid over the world, it
 * counts the plants, how many of them ignited or broke, and when the fire arrived. The counts are
 * integers, so the totals do not depend on the order in which runs finish. It also records which
 * seeds it includes, so that a resumed batch counts each exactly once. */
#ifndef SWARD_CLI_BATCH_ACCUMULATOR_H
#define SWARD_CLI_BATCH_ACCUMULATOR_H

#include "batch/plan.h"
#include "batch/plant_history.h"
#include "picture/world_file.h"

/* The order of a cell's counters is part of the file format. */
enum {
    COUNTER_PLANTS,
    COUNTER_IGNITED,
    COUNTER_BROKEN,
    COUNTER_REACHED, /* the runs in which the fire reached the cell */
    COUNTER_ARRIVAL, /* the sum of the times at which it did, in ticks */
    COUNTERS_PER_CELL
};

#define ARRIVAL_TICKS_PER_SECOND 1000

typedef struct Accumulator {
    const BatchPlan *plan;
    uint64_t point;
    uint64_t run_count;
    Grid grid;            /* it has no cells until a run has been counted */
    MapBounds map_bounds; /* of the grid */
    bool lacks_arrivals;  /* it has a run from release 1.0, so the last two counters are unusable */
    uint8_t *seed_bitmap; /* one bit for each of the plan's seeds, set once it is counted */
    uint64_t *counters;   /* COUNTERS_PER_CELL for each cell, in row-major order */
} Accumulator;

static inline size_t seed_bitmap_size(const Accumulator *accumulator) {
    return (size_t)(accumulator->plan->seed_count + 7) / 8;
}

/* Returns an empty accumulator. */
Accumulator accumulator_create(const BatchPlan *plan, uint64_t point);
void accumulator_free(Accumulator *accumulator);

/* Gives an empty accumulator its grid, with every counter at 0. */
void accumulator_set_grid(Accumulator *accumulator, Grid grid, MapBounds bounds);

/* Returns true if the run's seed has been counted. */
bool accumulator_has_run(const Accumulator *accumulator, uint64_t run);

/* Counts the plants of a finished run. The first run counted fixes the grid. */
void accumulator_add_run(Accumulator *accumulator, uint64_t run, const sward_world *world,
                         const PlantHistory *history);

/* Adds the counters of `other`, which may be of another point, to `accumulator`. It returns false
 * if they cover different ground. */
bool accumulator_pool(Accumulator *accumulator, const Accumulator *other);

/* Adds other runs of the same point. It returns false, leaving `accumulator` unusable, if the two
 * cover different ground or share a seed. */
bool accumulator_merge(Accumulator *accumulator, const Accumulator *other);

#endif
