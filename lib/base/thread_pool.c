#include "base/thread_pool.h"

#include "platform/threads.h"

#include <stdatomic.h>

/* Loops come in bursts, and waking a thread takes longer than a short loop. So an idle worker
 * yields this many times, for about a tenth of a millisecond, before it sleeps. */
#define YIELDS_BEFORE_SLEEP 400

/* A thread claims this fraction of its fair share of the remaining tasks at once, which is guided
 * self-scheduling. It then gets long runs of neighbouring tasks at first, and single ones at the
 * end, where they even out the load. */
#define CLAIMS_PER_SHARE 4

struct ThreadPool {
    Mutex lock;
    ConditionVariable wake;
    Thread workers[MAX_THREADS];
    int worker_count;
    bool stopping; /* guarded by `lock` */

    /* These describe the current loop, and are written only while `unfinished` is 0. */
    sward_task *task;
    void *data;
    uint32_t count;

    _Atomic uint32_t unclaimed;  /* tasks that no thread has started */
    _Atomic uint32_t unfinished; /* tasks that have not returned */
};

/* Runs tasks until none is left to claim. Returns whether it ran any. */
static bool run_tasks(ThreadPool *pool) {
    bool worked = false;
    for (uint32_t remaining = atomic_load(&pool->unclaimed); remaining > 0;) {
        uint32_t claimed =
            1 + (remaining - 1) / ((uint32_t)(pool->worker_count + 1) * CLAIMS_PER_SHARE);
        if (!atomic_compare_exchange_weak(&pool->unclaimed, &remaining, remaining - claimed))
            continue;
        for (uint32_t first = pool->count - remaining, i = first; i < first + claimed; i++)
            pool->task(pool->data, i);
        atomic_fetch_sub(&pool->unfinished, claimed);
        worked = true;
        remaining = atomic_load(&pool->unclaimed);
    }
    return worked;
}

/* Sleeps until there are tasks to claim. Returns false if the pool is stopping instead. */
static bool wait_for_tasks(ThreadPool *pool) {
    sward_mutex_lock(&pool->lock);
    while (!pool->stopping && atomic_load(&pool->unclaimed) == 0)
        sward_condition_wait(&pool->wake, &pool->lock);
    bool keep_running = !pool->stopping;
    sward_mutex_unlock(&pool->lock);
    return keep_running;
}

static void worker_main(void *data) {
    ThreadPool *pool = data;
    while (wait_for_tasks(pool))
        for (int yields = 0; yields < YIELDS_BEFORE_SLEEP;
             yields = run_tasks(pool) ? 0 : yields + 1)
            sward_thread_yield();
}

ThreadPool *sward_pool_start(int threads, Memory *memory) {
    int wanted_workers = (threads > 0 ? threads : sward_core_count()) - 1;
    ThreadPool *pool = wanted_workers > 0 ? sward_allocate_zeroed(memory, 1, sizeof *pool) : NULL;
    if (!pool)
        return NULL;
    sward_mutex_init(&pool->lock);
    sward_condition_init(&pool->wake);
    while (pool->worker_count < wanted_workers && pool->worker_count < MAX_THREADS &&
           sward_thread_start(&pool->workers[pool->worker_count], worker_main, pool))
        pool->worker_count++;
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
    pool->count = count;
    atomic_store(&pool->unfinished, count);

    sward_mutex_lock(&pool->lock);
    atomic_store(&pool->unclaimed, count);
    sward_condition_broadcast(&pool->wake);
    sward_mutex_unlock(&pool->lock);

    run_tasks(pool);
    while (atomic_load(&pool->unfinished) > 0)
        sward_thread_yield();
}
