/* A batch plan lists the runs of a batch: every seed at every point. A sweep is a scene key with
 * a list of values, and a point is a choice of one value from each sweep.
 *
 * The columns of a --runs file are the first sweeps. They advance together, a row at a time, and an
 * empty value in one sets nothing.
 *
 * Runs are numbered with the seed varying fastest, then the last sweep, so that a run's point is
 * run / seed_count. Shard I of N contains the runs for which run % N == I. */
#ifndef SWARD_CLI_BATCH_PLAN_H
#define SWARD_CLI_BATCH_PLAN_H

#include "options/options.h"

#include <sward/sward.h>

#include <stddef.h>
#include <stdint.h>

typedef struct Sweep {
    char *path; /* a scene key, such as "wind.speed" */
    StringList values;
} Sweep;

typedef struct SeedRange {
    uint64_t first, count;
} SeedRange;

typedef struct BatchPlan {
    const char *dir;        /* the output directory; not owned */
    char *manifest;         /* the text of batch.txt, without the shard line */
    SeedRange *seed_ranges; /* empty if the scene's own seed is used */
    size_t seed_range_count;
    Sweep *sweeps;
    size_t sweep_count;
    size_t column_count;    /* how many of the sweeps are columns */
    sward_run_table *table; /* the --runs file; NULL without one, and in a plan from a manifest */
    sward_storage *kept_files; /* those of --resume and --inputs, or NULL without either */
    uint64_t save_checksum, log_checksum; /* of those files, or 0 */
    uint64_t seed_count, point_count;
    uint64_t shard_index, shard_count;
    int64_t map_size; /* cells along a map's longer side, or 0 for no maps */
} BatchPlan;

void plan_free(BatchPlan *plan);

/* Returns the number of runs in this shard. */
uint64_t plan_run_count(const BatchPlan *plan);

/* Returns the sweep point of a run: the number of its combination of swept values. */
static inline uint64_t plan_point_of_run(const BatchPlan *plan, uint64_t run) {
    return run / plan->seed_count;
}

/* Converts an index within this shard to a run number. */
static inline uint64_t plan_run_at(const BatchPlan *plan, uint64_t index) {
    return index * plan->shard_count + plan->shard_index;
}

/* Returns a run's seed. The plan must have at least one seed range. */
uint64_t plan_seed(const BatchPlan *plan, uint64_t run);

/* Returns how many points each row of --runs has. Without --runs, that is all of them. */
uint64_t plan_points_per_row(const BatchPlan *plan);

/* Returns the value that a sweep takes at a point. */
const char *plan_sweep_value(const BatchPlan *plan, uint64_t point, size_t sweep);

/* Returns the command line's overrides followed by those of a point. The caller frees the list. */
StringList plan_overrides(const BatchPlan *plan, const Options *options, uint64_t point);

/* Returns the plan's sweep or column of a path, or NULL. */
const Sweep *plan_find_sweep(const BatchPlan *plan, const char *path);

/* Returns a numbered path in the output directory, such as DIR/runs/000123.trace. The caller
 * frees it. */
char *plan_path(const BatchPlan *plan, const char *prefix, uint64_t number, const char *suffix);

#endif
