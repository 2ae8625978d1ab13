#include "platform/workers.h"

#include "platform/os.h"

#include <sward/sward.h>

#if defined(_WIN32)
#include <process.h>
#include <windows.h>
#elif defined(IS_POSIX)
#include <pthread.h>
#endif

/* Workers get 2 MiB of stack, because some systems default to a small fraction of that. */
#define WORKER_STACK_SIZE (2 << 20)

typedef struct WorkerTask {
    void (*work)(void *context);
    void *context;
} WorkerTask;

int worker_count(int64_t requested, uint64_t task_count) {
    uint64_t jobs = (uint64_t)(requested > 0 ? requested : sward_core_count());
    jobs = jobs < task_count ? jobs : task_count;
    return jobs < 1 ? 1 : jobs > MAX_JOBS ? MAX_JOBS : (int)jobs;
}

#if defined(__wasi__)

void run_workers(int count, void work(void *context), void *context) {
    (void)count;
    work(context);
}

void lock_workers(void) {
}
void unlock_workers(void) {
}

#elif defined(_WIN32)

static SRWLOCK worker_mutex = SRWLOCK_INIT;

static unsigned __stdcall worker_main(void *task) {
    ((WorkerTask *)task)->work(((WorkerTask *)task)->context);
    return 0;
}

static HANDLE start_worker(WorkerTask *task) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives the handle as an integer
    return (HANDLE)_beginthreadex(NULL, WORKER_STACK_SIZE, worker_main, task,
                                  STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
}

void run_workers(int count, void work(void *context), void *context) {
    WorkerTask task = {work, context};
    HANDLE threads[MAX_JOBS];
    int started = 0;
    while (started < count - 1 && (threads[started] = start_worker(&task)))
        started++;
    work(context);
    for (int i = 0; i < started; i++) {
        WaitForSingleObject(threads[i], INFINITE);
        CloseHandle(threads[i]);
    }
}

void lock_workers(void) {
    AcquireSRWLockExclusive(&worker_mutex);
}

void unlock_workers(void) {
    ReleaseSRWLockExclusive(&worker_mutex);
}

#else

static pthread_mutex_t worker_mutex = PTHREAD_MUTEX_INITIALIZER;

static void *worker_main(void *task) {
    ((WorkerTask *)task)->work(((WorkerTask *)task)->context);
    return NULL;
}

void run_workers(int count, void work(void *context), void *context) {
    WorkerTask task = {work, context};
    pthread_t threads[MAX_JOBS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_SIZE);
    int started = 0;
    while (started < count - 1 &&
           pthread_create(&threads[started], &attributes, worker_main, &task) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    work(context);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}

void lock_workers(void) {
    pthread_mutex_lock(&worker_mutex);
}

void unlock_workers(void) {
    pthread_mutex_unlock(&worker_mutex);
}

#endif
