#include "batch/probability_maps.h"

#include "batch/accumulator_file.h"
#include "batch/map_files.h"
#include "console/messages.h"
#include "platform/signals.h"
#include "platform/workers.h"
#include "util/string_utils.h"

#include <stdlib.h>

/* The worker lock guards all but the plan. */
typedef struct MapQueue {
    const BatchPlan *plan;
    uint64_t next_point;
    Accumulator pooled;
    bool is_poolable; /* all points so far cover the same ground */
    ExitStatus outcome;
} MapQueue;

static ExitStatus write_point_maps(const Accumulator *accumulator) {
    char *stem = plan_path(accumulator->plan, "maps/point_", accumulator->point, "");
    ExitStatus outcome = accumulator->run_count > 0 && !has_map_files(stem)
                             ? write_map_files(accumulator, stem)
                             : EXIT_OK;
    free(stem);
    return outcome;
}

static void map_worker(void *context) {
    MapQueue *queue = context;
    lock_workers();
    while (queue->next_point < queue->plan->point_count && queue->outcome == EXIT_OK) {
        uint64_t point = queue->next_point++;
        unlock_workers();
        Accumulator accumulator = accumulator_load(queue->plan, point);
        ExitStatus outcome = is_interrupted() ? EXIT_INTERRUPTED : write_point_maps(&accumulator);
        lock_workers();
        queue->is_poolable &= accumulator_pool(&queue->pooled, &accumulator);
        queue->outcome = worst_status(queue->outcome, outcome);
        accumulator_free(&accumulator);
    }
    unlock_workers();
}

static ExitStatus write_pooled_maps(const MapQueue *queue, bool is_quiet) {
    const char *dir = queue->plan->dir;
    if (queue->pooled.lacks_arrivals && !is_quiet)
        print_stderr("%s: note: release 1.0 kept no arrival times, so the maps that include its "
                     "runs have none; run the batch in a new folder to get them",
                     dir);
    if (!queue->is_poolable && !is_quiet)
        print_stderr("%s: note: the points cover different ground, so there are no pooled maps",
                     dir);
    if (!queue->is_poolable || queue->pooled.run_count == 0)
        return EXIT_OK;
    char *stem = xasprintf("%s/maps/pooled", dir);
    ExitStatus outcome = write_map_files(&queue->pooled, stem);
    free(stem);
    return outcome;
}

ExitStatus write_probability_maps(const BatchPlan *plan, const Options *options) {
    if (plan->map_size == 0)
        return EXIT_OK;
    MapQueue queue = {plan, .pooled = accumulator_create(plan, 0), .is_poolable = true};
    run_workers(worker_count(options->jobs, plan->point_count), map_worker, &queue);
    if (queue.outcome == EXIT_OK)
        queue.outcome = write_pooled_maps(&queue, has_option(options, OPTION_QUIET));
    accumulator_free(&queue.pooled);
    return queue.outcome;
}
