/* The built-in thread pool, which runs one parallel loop at a time. Threads claim the loop's
 * indices from atomic counters. */
#ifndef SWARD_BASE_THREAD_POOL_H
#define SWARD_BASE_THREAD_POOL_H

#include "base/memory.h"

#define MAX_THREADS 256

typedef struct ThreadPool ThreadPool;

/* Starts a pool. `threads` includes the calling thread, and 0 means one per core. Returns NULL
 * if no worker is needed or none can be started. */
ThreadPool *sward_pool_start(int threads, Memory *memory);

/* Joins the workers and frees the pool. Accepts NULL. */
void sward_pool_stop(ThreadPool *pool, Memory *memory);

/* Calls task(data, i) for each i below `count`, and returns when all have finished. The calling
 * thread runs tasks too, so it never has to wait for a worker to wake up. */
void sward_pool_run(ThreadPool *pool, uint32_t count, sward_task *task, void *data);

#endif
