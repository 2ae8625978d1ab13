#include "base/jobs.h"

#include "platform/cpu.h"
#include "platform/float_env.h"

void sward_jobs_init(Jobs *jobs, Memory *memory, const sward_host_desc *host) {
    *jobs = (Jobs){.memory = memory,
                   .simd = host->simd == SWARD_SIMD_AUTO ? sward_simd_fastest() : host->simd,
                   .host_parallel_for = host->parallel_for,
                   .host_context = host->parallel_context,
                   .threads = host->threads};
}

void sward_jobs_release(Jobs *jobs) {
    sward_pool_stop(jobs->pool, jobs->memory);
}

typedef struct Job {
    sward_task *task;
    void *data;
} Job;

static void run_in_default_env(void *data, uint32_t index) {
    const Job *job = data;
    DEFAULT_FLOAT_ENV;
    job->task(job->data, index);
}

/* Starts the pool on first use, and returns whether there is one. Results do not depend on the
 * number of threads, so a pool that fails to start is not an error. */
static bool has_pool(Jobs *jobs) {
    if (!jobs->pool && jobs->threads != 1) {
        jobs->pool = sward_pool_start(jobs->threads, jobs->memory);
        if (!jobs->pool)
            jobs->threads = 1;
    }
    return jobs->pool != NULL;
}

void sward_jobs_run(Jobs *jobs, size_t count, sward_task *task, void *data) {
    Job job = {task, data};
    if (count > 1 && jobs->host_parallel_for)
        jobs->host_parallel_for(jobs->host_context, (uint32_t)count, run_in_default_env, &job);
    else if (count > 1 && has_pool(jobs))
        sward_pool_run(jobs->pool, (uint32_t)count, run_in_default_env, &job);
    else
        for (uint32_t i = 0; i < count; i++)
            task(data, i);
}

typedef struct RangeLoop {
    RangeTask *task;
    void *data;
    size_t count, items_per_job;
} RangeLoop;

static void run_range(void *data, uint32_t index) {
    const RangeLoop *loop = data;
    size_t first = index * loop->items_per_job;
    loop->task(loop->data, first, min_size(first + loop->items_per_job, loop->count));
}

void sward_jobs_run_ranges(Jobs *jobs, size_t count, size_t items_per_job, RangeTask *task,
                           void *data) {
    if (jobs)
        sward_jobs_run(jobs, ceil_div(count, items_per_job), run_range,
                       &(RangeLoop){task, data, count, items_per_job});
    else if (count > 0)
        task(data, 0, count);
}
