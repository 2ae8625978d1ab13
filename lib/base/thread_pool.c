#include "base/thread_pool.h"

#include "platform/threads.h"

#include <stdatomic.h>

/* Loops come in bursts, and waking a thread takes longer than a short loop. So an idle worker
 * yields this many times, for about a tenth of a millisecond, before it sleeps. */
#define YIELDS_BEFORE_SLEEP 400

/* A thread claims this fraction of a slice's remaining tasks at once, which is guided
 * self-scheduling. It then gets long runs of neighbouring tasks at first, and single ones at the
 * end, where they even out the load. */
#define CLAIMS_PER_SLICE 3

/* A loop's tasks are divided into a slice for each thread, which runs its own and then steals from
 * the others. So successive loops over the same data mostly find it in the same core's cache. */
typedef struct Slice {
    _Atomic uint32_t unclaimed; /* tasks that no thread has started */
    uint32_t end;
    char padding[CACHE_LINE - 2 * sizeof(uint32_t)];
} Slice;

struct ThreadPool {
    Mutex lock;
    ConditionVariable wake;
    Thread workers[MAX_THREADS];
    int worker_count;
    int started_count; /* guarded by `lock` */
    bool stopping;     /* guarded by `lock` */

    /* These and the slices' ends describe the current loop, and are written only while
     * `unfinished` is 0. */
    sward_task *task;
    void *data;

    Slice slices[MAX_THREADS + 1]; /* the first is that of the thread that starts the loop */
    _Atomic uint32_t unfinished;   /* tasks that have not returned */
};

/* Runs a slice's tasks until none is left to claim. Returns how many it ran. */
static uint32_t run_slice(const ThreadPool *pool, Slice *slice) {
    uint32_t finished = 0;
    for (uint32_t remaining = atomic_load(&slice->unclaimed); remaining > 0;) {
        uint32_t claimed = 1 + (remaining - 1) / CLAIMS_PER_SLICE;
        if (!atomic_compare_exchange_weak(&slice->unclaimed, &remaining, remaining - claimed))
            continue;
        for (uint32_t first = slice->end - remaining, i = first; i < first + claimed; i++)
            pool->task(pool->data, i);
        finished += claimed;
        remaining = atomic_load(&slice->unclaimed);
    }
    return finished;
}

/* Runs all the tasks that it can claim, starting with its own slice. Returns whether it ran any. */
static bool run_tasks(ThreadPool *pool, int own_slice) {
    uint32_t finished = 0;
    for (int i = 0; i <= pool->worker_count; i++)
        finished += run_slice(pool, &pool->slices[(own_slice + i) % (pool->worker_count + 1)]);
    if (finished > 0)
        atomic_fetch_sub(&pool->unfinished, finished);
    return finished > 0;
}

static bool has_unclaimed_tasks(ThreadPool *pool) {
    for (int i = 0; i <= pool->worker_count; i++)
        if (atomic_load(&pool->slices[i].unclaimed) > 0)
            return true;
    return false;
}

/* Sleeps until there are tasks to claim. Returns false if the pool is stopping instead. */
static bool wait_for_tasks(ThreadPool *pool) {
    sward_mutex_lock(&pool->lock);
    while (!pool->stopping && !has_unclaimed_tasks(pool))
        sward_condition_wait(&pool->wake, &pool->lock);
    bool keep_running = !pool->stopping;
    sward_mutex_unlock(&pool->lock);
    return keep_running;
}

static void worker_main(void *data) {
    ThreadPool *pool = data;
    sward_mutex_lock(&pool->lock);
    int own_slice = ++pool->started_count;
    sward_mutex_unlock(&pool->lock);
    while (wait_for_tasks(pool))
        for (int yields = 0; yields < YIELDS_BEFORE_SLEEP;
             yields = run_tasks(pool, own_slice) ? 0 : yields + 1)
            sward_thread_yield();
}

ThreadPool *sward_pool_start(int threads, Memory *memory) {
    int wanted_workers = (threads > 0 ? threads : sward_core_count()) - 1;
    ThreadPool *pool = wanted_workers > 0 ? sward_allocate_zeroed(memory, 1, sizeof *pool) : NULL;
    if (!pool)
        return NULL;
    sward_mutex_init(&pool->lock);
    sward_condition_init(&pool->wake);
    /* The workers wait for the lock, and so see their final count. */
    sward_mutex_lock(&pool->lock);
    while (pool->worker_count < wanted_workers && pool->worker_count < MAX_THREADS &&
           sward_thread_start(&pool->workers[pool->worker_count], worker_main, pool))
        pool->worker_count++;
    sward_mutex_unlock(&pool->lock);
    if (pool->worker_count > 0)
        return pool;
    sward_pool_stop(pool, memory);
    return NULL;
}

void sward_pool_stop(ThreadPool *pool, Memory *memory) {
    if (!pool)
        return;
    sward_mutex_lock(&pool->lock);
    pool->stopping = true;
    sward_condition_broadcast(&pool->wake);
    sward_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->worker_count; i++)
        sward_thread_join(&pool->workers[i]);
    sward_condition_destroy(&pool->wake);
    sward_mutex_destroy(&pool->lock);
    sward_release(memory, pool);
}

void sward_pool_run(ThreadPool *pool, uint32_t count, sward_task *task, void *data) {
    ASSERT(atomic_load(&pool->unfinished) == 0);
    pool->task = task;
    pool->data = data;
    atomic_store(&pool->unfinished, count);

    sward_mutex_lock(&pool->lock);
    for (uint32_t i = 0, slices = (uint32_t)pool->worker_count + 1, first = 0; i < slices; i++) {
        uint32_t end = (uint32_t)((uint64_t)count * (i + 1) / slices);
        pool->slices[i].end = end;
        atomic_store(&pool->slices[i].unclaimed, end - first);
        first = end;
    }
    sward_condition_broadcast(&pool->wake);
    sward_mutex_unlock(&pool->lock);

    run_tasks(pool, 0);
    while (atomic_load(&pool->unfinished) > 0)
        sward_thread_yield();
}
