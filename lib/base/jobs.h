/* Parallel loops, run by the host's parallel_for callback or by the world's own thread pool. */
#ifndef SWARD_BASE_JOBS_H
#define SWARD_BASE_JOBS_H

#include "base/thread_pool.h"

typedef struct Jobs {
    Memory *memory;
    sward_simd simd;                       /* the chosen back end; never SWARD_SIMD_AUTO */
    sward_parallel_for *host_parallel_for; /* NULL to use the pool */
    void *host_context;
    int threads;      /* requested for the pool; 0 means one per core */
    ThreadPool *pool; /* started by the first loop that can use it */
} Jobs;

/* `host` must already have been checked. `memory` must outlive `jobs`. */
void sward_jobs_init(Jobs *jobs, Memory *memory, const sward_host_desc *host);
void sward_jobs_release(Jobs *jobs);

/* Calls task(data, i) for each i below `count`, and returns when all have finished. The calls
 * may run in any order and on any thread. The caller must be in the default floating-point
 * environment, and tasks on other threads are switched to it. */
void sward_jobs_run(Jobs *jobs, size_t count, sward_task *task, void *data);

typedef void RangeTask(void *data, size_t first, size_t end);

/* Divides the items below `count` into ranges of `items_per_job`, and runs a task for each as
 * sward_jobs_run does. If `jobs` is NULL, this thread takes them all as one range. */
void sward_jobs_run_ranges(Jobs *jobs, size_t count, size_t items_per_job, RangeTask *task,
                           void *data);

#endif
