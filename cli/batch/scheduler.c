#include "batch/scheduler.h"

#include "batch/accumulator_cache.h"
#include "batch/manifest.h"
#include "batch/plan_survey.h"
#include "batch/probability_maps.h"
#include "batch/results.h"
#include "console/messages.h"
#include "console/progress.h"
#include "files/directories.h"
#include "files/file_io.h"
#include "platform/clock.h"
#include "platform/filesystem.h"
#include "platform/signals.h"
#include "platform/workers.h"
#include "simulation/outputs.h"
#include "util/string_utils.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The state that workers share. The first three members are constant, and the worker lock guards
 * the rest. */
typedef struct Batch {
    const Options *options;
    const BatchPlan *plan;
    int worker_count;
    Journal journal;
    FILE *timings;
    AccumulatorCache cache;  /* each sweep point's totals for the probability maps */
    uint64_t next_index;     /* within the shard, of the next run to hand out */
    uint64_t pending_count;  /* runs that were not done at the start */
    uint64_t finished_count; /* how many of those have finished */
    bool skips_expectations; /* --frames ended some run before an expectation was due */
    ExitStatus journal_status;
} Batch;

/* Returns the worst result of writing the batch's own files. Any failure there ends the batch. */
static ExitStatus io_status(const Batch *batch) {
    return worst_status(batch->journal_status, batch->cache.save_status);
}

static bool is_done(const Batch *batch, const Accumulator *accumulator, uint64_t run) {
    RunRecord record;
    return journal_read(&batch->journal, run, &record) &&
           run_is_done(batch->plan, &record, accumulator);
}

static uint64_t count_pending_runs(Batch *batch) {
    AccumulatorSlot *slot = NULL;
    uint64_t pending = 0;
    for (uint64_t i = 0; i < plan_run_count(batch->plan); i++) {
        uint64_t run = plan_run_at(batch->plan, i);
        slot = cache_acquire(&batch->cache, slot, plan_point_of_run(batch->plan, run));
        pending += !is_done(batch, &slot->accumulator, run);
    }
    cache_release(&batch->cache, slot);
    return pending;
}

typedef struct Run {
    RunRecord record;
    Simulation simulation;
    PlantHistory history;
    StringList warnings;
    double seconds;
} Run;

static ExitStatus track_plant_history(Simulation *simulation, void *history) {
    plant_history_update(history, simulation->world);
    return EXIT_OK;
}

/* Simulates one run and fills in its record, except for the outcome, which is returned. */
static ExitStatus simulate_run(Run *run, const Options *options, const BatchPlan *plan) {
    bool has_maps = plan->map_size > 0;
    Simulation *simulation = &run->simulation;
    TRY(plan_open_run(plan, options, plan_point_of_run(plan, run->record.run), simulation));
    if (options->trace)
        TRY(make_parent_directories(options->trace));
    TRY(run_with_outputs(simulation, &(Outputs){options, has_maps ? track_plant_history : NULL,
                                                .context = &run->history}));

    RunRecord *record = &run->record;
    record->seed = sward_world_seed(simulation->world);
    record->hash = simulation->run_hash;
    record->state_hash = sward_state_hash(simulation->world);
    record->frames = sward_world_frame(simulation->world);
    sward_metric metric;
    while (record->metric_count < MAX_METRICS &&
           sward_world_metric(simulation->world, record->metric_count, &metric))
        record->metrics[record->metric_count++] = metric.value;
    for (size_t i = 0; i < simulation->expectations.failures.count; i++)
        print_stderr("%s", simulation->expectations.failures.items[i]);
    return simulation->expectations.failures.count > 0 ? EXIT_MISMATCH : EXIT_OK;
}

/* Applies a run's seed and sweep values to the options, and simulates it with its messages
 * captured. The worker lock is not held. */
static void execute_run(const Batch *batch, Run *run) {
    const BatchPlan *plan = batch->plan;
    uint64_t run_number = run->record.run;
    double started = monotonic_seconds();
    char *trace = plan_path(plan, "runs/", run_number, ".trace"),
         *dir = plan_path(plan, "runs/", run_number, "");
    Options options = *batch->options;
    options.trace = has_option(&options, OPTION_TRACES) ? trace : NULL;
    options.out_dir = has_option(&options, OPTION_SNAPSHOTS) ? dir : NULL;
    options.threads =
        batch->worker_count > 1 && !has_option(&options, OPTION_THREADS) ? 1 : options.threads;
    options.overrides = plan_overrides(plan, batch->options, plan_point_of_run(plan, run_number));
    if (plan->seed_range_count > 0)
        string_list_push(
            &options.overrides,
            xasprintf("seed=\"%" PRIu64 "\"", run->record.seed = plan_seed(plan, run_number)));

    capture_stderr(&run->warnings);
    run->record.outcome = simulate_run(run, &options, plan);
    capture_stderr(NULL);
    run->seconds = monotonic_seconds() - started;
    string_list_free(&options.overrides);
    free(trace);
    free(dir);
}

/* Adds a finished run to the journal, the timings and its accumulator. The worker lock must be
 * held. */
static void commit_run(Batch *batch, AccumulatorSlot *slot, const Run *run) {
    const RunRecord *record = &run->record;
    /* One run's warnings stand for all, since most would be the same. */
    if (record->run == plan_run_at(batch->plan, 0) && run->simulation.world)
        simulation_print_warnings(&run->simulation, batch->options->operands.items[0]);
    char *message = NULL;
    for (size_t i = 0; record->outcome != EXIT_OK && i < run->warnings.count; i++)
        append_format(&message, "%s%s", i > 0 ? "; " : "", run->warnings.items[i]);
    if (message)
        print_stderr("run %" PRIu64 ": %s", record->run, message);
    batch->journal_status =
        worst_status(batch->journal_status, journal_write(&batch->journal, *record, message));
    free(message);
    batch->skips_expectations |= run->simulation.expectations.skipped > 0;
    fprintf(batch->timings, "%" PRIu64 ",%.6f\n", record->run, run->seconds);
    fflush(batch->timings);

    if (record->metric_count > 0 && batch->plan->map_size > 0 &&
        !accumulator_has_run(&slot->accumulator, record->run)) {
        accumulator_add_run(&slot->accumulator, record->run, run->simulation.world, &run->history);
        slot->is_dirty = true;
    }
    cache_flush_if_due(&batch->cache, slot);
    progress_update("run", (int64_t)++batch->finished_count, (int64_t)batch->pending_count);
}

static void batch_worker(void *context) {
    Batch *batch = context;
    const BatchPlan *plan = batch->plan;
    AccumulatorSlot *slot = NULL;
    lock_workers();
    while (batch->next_index < plan_run_count(plan) && io_status(batch) == EXIT_OK &&
           !is_interrupted()) {
        Run run = {.record.run = plan_run_at(plan, batch->next_index++),
                   .history.map_size = plan->map_size};
        slot = cache_acquire(&batch->cache, slot, plan_point_of_run(plan, run.record.run));
        if (is_done(batch, &slot->accumulator, run.record.run))
            continue;
        unlock_workers();
        execute_run(batch, &run);
        lock_workers();
        if (run.record.outcome != EXIT_INTERRUPTED)
            commit_run(batch, slot, &run);
        unlock_workers();
        simulation_close(&run.simulation);
        string_list_free(&run.warnings);
        plant_history_free(&run.history);
        lock_workers();
    }
    cache_release(&batch->cache, slot);
    unlock_workers();
}

static ExitStatus open_timings(Batch *batch) {
    char *path = xasprintf("%s/timings.csv", batch->plan->dir);
    ExitStatus outcome = file_exists(path)
                             ? EXIT_OK
                             : write_file_atomic(path, TIMINGS_HEADER, strlen(TIMINGS_HEADER));
    if (outcome == EXIT_OK && !(batch->timings = fopen(path, "ab")))
        outcome = FAIL(EXIT_FAULT, "%s: cannot be written", path);
    free(path);
    return outcome;
}

static ExitStatus execute_batch(Batch *batch) {
    const Options *options = batch->options;
    TRY(plan_prepare_directory(batch->plan, KEEP_RUNS));
    TRY(journal_open(&batch->journal, batch->plan, true));
    TRY(open_timings(batch));
    batch->pending_count = count_pending_runs(batch);
    if (batch->pending_count < plan_run_count(batch->plan) && !has_option(options, OPTION_QUIET))
        print_stderr("%s: %" PRIu64 " runs are done already, and %" PRIu64 " remain",
                     options->out_dir, plan_run_count(batch->plan) - batch->pending_count,
                     batch->pending_count);

    progress_start(!has_option(options, OPTION_QUIET));
    run_workers(batch->worker_count, batch_worker, batch);
    progress_clear();
    TRY(io_status(batch));
    if (is_interrupted())
        return FAIL(EXIT_INTERRUPTED,
                    "interrupted with %" PRIu64 " runs to go; run the same command to continue",
                    batch->pending_count - batch->finished_count);
    if (batch->skips_expectations)
        print_stderr("note: --frames stops short of some expectations, which are not checked");
    TRY(write_probability_maps(batch->plan, options));
    return write_results(&batch->journal, options);
}

ExitStatus run_plan(const BatchPlan *plan, const Options *options) {
    Batch batch = {options, plan,
                   .worker_count = worker_count(options->jobs, plan_run_count(plan))};
    batch.cache = cache_create(plan, batch.worker_count);
    defer_signals(true);
    ExitStatus outcome = execute_batch(&batch);
    defer_signals(false);
    if (batch.timings)
        fclose(batch.timings);
    journal_close(&batch.journal);
    cache_free(&batch.cache);
    return outcome;
}
