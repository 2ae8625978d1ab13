/* The journal, runs.bin, holds the result of every finished run of a shard. It is not
 * append-only: each run has a fixed slot, so the file is the same whatever order the runs finish
 * in. The slots follow a FileHeader, except in a file that release 1.0 began. A record that was
 * only partly written fails its checksum, and its run is repeated. The message of a failed run is
 * stored separately, in failures/NNNNNN.txt. */
#ifndef SWARD_CLI_BATCH_JOURNAL_H
#define SWARD_CLI_BATCH_JOURNAL_H

#include "batch/accumulator.h"

#include <assert.h>
#include <stdio.h>

#define MAX_METRICS 23 /* part of the file format */

/* Run times are not reproducible, so they go in a separate file, timings.csv. */
#define TIMINGS_HEADER "run,seconds\n"

typedef struct RunRecord {
    uint64_t run, seed, hash;
    int64_t frames;
    uint32_t outcome;      /* an ExitStatus */
    uint32_t metric_count; /* 0 if the run did not reach its last frame */
    double metrics[MAX_METRICS];
    uint64_t state_hash; /* 0 in a record from release 1.0, which left these bytes unused */
    uint64_t checksum;   /* of all the members above */
} RunRecord;

static_assert(sizeof(RunRecord) == 240, "RunRecord is stored raw in runs.bin");

/* Returns true if a recorded run need not be repeated. A disk or memory failure may be
 * temporary, so that run is retried. So is a completed run that is missing from the accumulator. */
static inline bool run_is_done(const BatchPlan *plan, const RunRecord *record,
                               const Accumulator *accumulator) {
    return record->outcome != EXIT_FAULT && (record->metric_count == 0 || plan->map_size == 0 ||
                                             accumulator_has_run(accumulator, record->run));
}

/* Returns true if two records of a run have the same results. An older release recorded fewer, so
 * only those that both have are compared. */
bool records_agree(const RunRecord *a, const RunRecord *b);

typedef struct Journal {
    const BatchPlan *plan;
    FILE *file;
    size_t header_size;
} Journal;

/* Opens a plan's journal. For writing, this also locks out other batches and deletes temporary
 * files left by a killed process. For reading, a missing journal acts as an empty one. Call
 * journal_close() even if this fails. */
ExitStatus journal_open(Journal *journal, const BatchPlan *plan, bool for_writing);
void journal_close(Journal *journal);

/* Reads a run's record. Returns false if it is missing or damaged. */
bool journal_read(const Journal *journal, uint64_t run, RunRecord *record);

/* Writes a run's record, with its checksum. `message` explains a failure, and is NULL for a
 * success. */
ExitStatus journal_write(const Journal *journal, RunRecord record, const char *message);

/* Returns a failed run's message, or NULL if there is none. The caller frees it. */
char *journal_read_message(const Journal *journal, const RunRecord *record);

/* Returns true if the plan's folder holds every run of its shard, and none needs repeating. */
bool journal_is_complete(const BatchPlan *plan);

#endif
