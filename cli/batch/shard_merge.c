#include "batch/shard_merge.h"

#include "batch/accumulator_file.h"
#include "batch/file_header.h"
#include "batch/manifest.h"
#include "batch/probability_maps.h"
#include "batch/results.h"
#include "console/messages.h"
#include "files/file_io.h"
#include "platform/filesystem.h"
#include "platform/signals.h"
#include "util/memory.h"
#include "util/string_utils.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MAX_LISTED_SHARDS 50 /* in the message about missing shards */

typedef struct Merge {
    const Options *options;
    BatchPlan *inputs; /* one for each operand */
    size_t input_count;
    const BatchPlan **shards; /* by shard index: the first complete input, or NULL */
    BatchPlan merged;         /* a shallow copy of the first input, so it is not freed */
    Journal journal;          /* of the merged batch */
} Merge;

static ExitStatus load_input_plans(Merge *merge) {
    const StringList *dirs = &merge->options->operands;
    const BatchPlan *first = merge->inputs;
    while (merge->input_count < dirs->count) {
        BatchPlan *input = &merge->inputs[merge->input_count];
        TRY(plan_load(input, dirs->items[merge->input_count++]));
        TRY(check_file_versions(input));
        char *mismatch = plan_first_mismatch(first, input);
        if (!mismatch && input->shard_count != first->shard_count)
            mismatch = xasprintf("%" PRIu64 " shards where this has %" PRIu64, input->shard_count,
                                 first->shard_count);
        ExitStatus outcome =
            mismatch ? FAIL(EXIT_BAD_INPUT,
                            "%s: %s belongs to another batch, with %s; leave one of them out",
                            first->dir, input->dir, mismatch)
                     : EXIT_OK;
        free(mismatch);
        TRY(outcome);
        const char *model = plan_revised_model(first, input);
        if (model)
            return FAIL(EXIT_BAD_INPUT,
                        "%s and %s cannot be merged, because the %s model has been revised between "
                        "them; run the older one again in a new folder",
                        first->dir, input->dir, model);
    }
    return EXIT_OK;
}

/* Fails unless two copies of a shard have identical records. */
static ExitStatus check_duplicate_shard(const BatchPlan *first, const BatchPlan *second) {
    Journal journals[2];
    journal_open(&journals[0], first, false);
    journal_open(&journals[1], second, false);
    ExitStatus outcome = EXIT_OK;
    for (uint64_t i = 0; outcome == EXIT_OK && i < plan_run_count(first); i++) {
        RunRecord a, b;
        uint64_t run = plan_run_at(first, i);
        if (!journal_read(&journals[0], run, &a) || !journal_read(&journals[1], run, &b) ||
            !records_agree(&a, &b))
            outcome = FAIL(EXIT_MISMATCH,
                           "%s and %s are the same shard, but run %" PRIu64
                           " has different results in them; leave one of them out",
                           first->dir, second->dir, run);
    }
    journal_close(&journals[0]);
    journal_close(&journals[1]);
    return outcome;
}

static ExitStatus check_missing_shards(const Merge *merge) {
    uint64_t shard_count = merge->inputs->shard_count, missing = 0;
    char *names = NULL;
    for (uint64_t shard = 0; shard < shard_count; shard++) {
        if (merge->shards[shard] || ++missing > MAX_LISTED_SHARDS)
            continue;
        append_format(&names, "%s%" PRIu64, missing > 1 ? ", " : "", shard);
        for (const BatchPlan *input = merge->inputs; input < merge->inputs + merge->input_count;
             input++)
            if (input->shard_index == shard)
                append_format(&names, " (%s is unfinished)", input->dir);
    }
    ExitStatus outcome = missing == 0
                             ? EXIT_OK
                             : FAIL(EXIT_BAD_INPUT,
                                    "%" PRIu64 " of %" PRIu64
                                    " shards are missing: %s%s; run each with --shard I/%" PRIu64,
                                    missing, shard_count, names,
                                    missing > MAX_LISTED_SHARDS ? ", ..." : "", shard_count);
    free(names);
    return outcome;
}

static ExitStatus select_shards(Merge *merge) {
    merge->shards = xcalloc((size_t)merge->inputs->shard_count, sizeof(const BatchPlan *));
    for (const BatchPlan *input = merge->inputs; input < merge->inputs + merge->input_count;
         input++) {
        if (!journal_is_complete(input))
            continue;
        if (merge->shards[input->shard_index])
            TRY(check_duplicate_shard(merge->shards[input->shard_index], input));
        else
            merge->shards[input->shard_index] = input;
    }
    return check_missing_shards(merge);
}

/* Copies a shard's traces, snapshots, records and failure messages into the merged batch. */
static ExitStatus copy_shard_runs(const Merge *merge, const BatchPlan *input) {
    char *from = xasprintf("%s/runs", input->dir), *to = xasprintf("%s/runs", merge->merged.dir);
    ExitStatus outcome = is_directory(from) ? copy_tree(from, to) : EXIT_OK;
    free(from);
    free(to);
    Journal journal;
    journal_open(&journal, input, false);
    RunRecord record;
    for (uint64_t i = 0; outcome == EXIT_OK && i < plan_run_count(input) &&
                         journal_read(&journal, plan_run_at(input, i), &record);
         i++) {
        char *message = journal_read_message(&journal, &record);
        outcome = journal_write(&merge->journal, record, message);
        free(message);
    }
    journal_close(&journal);
    return is_interrupted() ? EXIT_INTERRUPTED : outcome;
}

/* Sums one point's accumulators over the shards that contain runs of that point. */
static ExitStatus merge_accumulators(const Merge *merge, uint64_t point) {
    const BatchPlan *merged = &merge->merged;
    uint64_t shard_count = merge->inputs->shard_count;
    Accumulator sum = accumulator_create(merged, point);
    ExitStatus outcome = EXIT_OK;
    for (uint64_t i = 0; i < shard_count && i < merged->seed_count && outcome == EXIT_OK; i++) {
        const BatchPlan *input = merge->shards[(point * merged->seed_count + i) % shard_count];
        Accumulator accumulator = accumulator_load(input, point);
        if (!accumulator_merge(&sum, &accumulator))
            outcome = FAIL(EXIT_BAD_INPUT,
                           "%s: its map counts for point %" PRIu64
                           " are incompatible with those of the other shards; run this shard again "
                           "in a new folder",
                           input->dir, point);
        accumulator_free(&accumulator);
    }
    if (outcome == EXIT_OK && sum.run_count > 0)
        outcome = accumulator_save(&sum);
    accumulator_free(&sum);
    return outcome;
}

static ExitStatus merge_timings(const Merge *merge) {
    sward_error error;
    sward_writer *writer;
    char *path = xasprintf("%s/timings.csv", merge->merged.dir);
    sward_status status = sward_writer_open(path, NULL, &writer, &error);
    for (uint64_t shard = 0; status == SWARD_OK && shard < merge->inputs->shard_count; shard++) {
        size_t size;
        replace_string(&path, xasprintf("%s/timings.csv", merge->shards[shard]->dir));
        char *text = read_file(path, &size), *rows = text ? strchr(text, '\n') : NULL;
        sward_write_text(writer, shard == 0 ? TIMINGS_HEADER : "");
        sward_write_text(writer, rows ? rows + 1 : "");
        free(text);
    }
    free(path);
    return check_status(status == SWARD_OK ? sward_writer_finish(writer, &error) : status, &error);
}

static ExitStatus execute_merge(Merge *merge) {
    TRY(load_input_plans(merge));
    TRY(select_shards(merge));
    BatchPlan *merged = &merge->merged;
    *merged = *merge->inputs;
    merged->dir = merge->options->out_dir;
    merged->shard_index = 0;
    merged->shard_count = 1;
    TRY(plan_prepare_directory(merged, REPLACE_RUNS));
    TRY(journal_open(&merge->journal, merged, true));
    for (uint64_t shard = 0; shard < merge->inputs->shard_count; shard++)
        TRY(copy_shard_runs(merge, merge->shards[shard]));
    for (uint64_t point = 0; merged->map_size > 0 && point < merged->point_count; point++)
        TRY(merge_accumulators(merge, point));
    TRY(merge_timings(merge));
    TRY(write_probability_maps(merged, merge->options));
    return write_results(&merge->journal, merge->options);
}

ExitStatus merge_shards(const Options *options) {
    Merge merge = {options, .inputs = xcalloc(options->operands.count, sizeof(BatchPlan))};
    defer_signals(true);
    ExitStatus outcome = execute_merge(&merge);
    defer_signals(false);
    journal_close(&merge.journal);
    for (size_t i = 0; i < merge.input_count; i++)
        plan_free(&merge.inputs[i]);
    free(merge.inputs);
    free(merge.shards);
    return outcome;
}
