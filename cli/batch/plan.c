#include "batch/plan.h"

#include "util/string_utils.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

StringList plan_overrides(const BatchPlan *plan, const Options *options, uint64_t point) {
    StringList overrides = {0};
    for (size_t i = 0; i < options->overrides.count; i++)
        string_list_push_copy(&overrides, options->overrides.items[i]);
    for (size_t i = 0; i < plan->sweep_count; i++) {
        const char *value = plan_sweep_value(plan, point, i);
        if (value[0])
            string_list_push(&overrides, xasprintf("%s=%s", plan->sweeps[i].path, value));
    }
    return overrides;
}

void plan_free(BatchPlan *plan) {
    for (size_t i = 0; i < plan->sweep_count; i++) {
        free(plan->sweeps[i].path);
        string_list_free(&plan->sweeps[i].values);
    }
    sward_run_table_destroy(plan->table);
    sward_storage_destroy(plan->kept_files);
    free(plan->sweeps);
    free(plan->seed_ranges);
    free(plan->manifest);
}

uint64_t plan_run_count(const BatchPlan *plan) {
    return (plan->seed_count * plan->point_count + plan->shard_count - 1 - plan->shard_index) /
           plan->shard_count;
}

uint64_t plan_seed(const BatchPlan *plan, uint64_t run) {
    const SeedRange *range = plan->seed_ranges;
    for (run %= plan->seed_count; run >= range->count; range++)
        run -= range->count;
    return range->first + run;
}

uint64_t plan_points_per_row(const BatchPlan *plan) {
    uint64_t count = 1;
    for (size_t i = plan->column_count; i < plan->sweep_count; i++)
        count *= plan->sweeps[i].values.count;
    return count;
}

const char *plan_sweep_value(const BatchPlan *plan, uint64_t point, size_t sweep) {
    for (size_t later = sweep + 1; later < plan->sweep_count; later++)
        point /= later < plan->column_count ? 1 : plan->sweeps[later].values.count;
    return plan->sweeps[sweep].values.items[point % plan->sweeps[sweep].values.count];
}

const Sweep *plan_find_sweep(const BatchPlan *plan, const char *path) {
    for (size_t i = 0; i < plan->sweep_count; i++)
        if (strcmp(plan->sweeps[i].path, path) == 0)
            return &plan->sweeps[i];
    return NULL;
}

char *plan_path(const BatchPlan *plan, const char *prefix, uint64_t number, const char *suffix) {
    return xasprintf("%s/%s%06" PRIu64 "%s", plan->dir, prefix, number, suffix);
}
