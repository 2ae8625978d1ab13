/* Threads, mutexes and condition variables, as a thin layer over those of POSIX or Windows. WASI
 * has no threads: there, starting one fails and the other functions do nothing. */
#ifndef SWARD_PLATFORM_THREADS_H
#define SWARD_PLATFORM_THREADS_H

#include <stdbool.h>

#if defined(__wasi__)
typedef char ThreadHandle, Mutex, ConditionVariable;
#define MUTEX_INITIALIZER 0
#elif defined(_WIN32)
/* Each is one pointer on Windows. Saying so keeps the macros of windows.h out of other files. */
typedef void *ThreadHandle, *Mutex, *ConditionVariable;
#define MUTEX_INITIALIZER 0
#else
#include <pthread.h>
typedef pthread_t ThreadHandle;
typedef pthread_mutex_t Mutex;
typedef pthread_cond_t ConditionVariable;
#define MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#endif

typedef void ThreadFunction(void *data);

typedef struct Thread {
    ThreadHandle handle;
    ThreadFunction *function;
    void *data;
} Thread;

/* Runs function(data) on a new thread, and returns false if none can be started. `thread` must stay
 * at its address until it has been joined. */
bool sward_thread_start(Thread *thread, ThreadFunction *function, void *data);
void sward_thread_join(Thread *thread);

/* Offers the rest of the calling thread's time slice to other threads. */
void sward_thread_yield(void);

/* Mutexes are not recursive. A static one is initialised with MUTEX_INITIALIZER instead of by a
 * call, and is never destroyed. */
void sward_mutex_init(Mutex *mutex);
void sward_mutex_destroy(Mutex *mutex);
void sward_mutex_lock(Mutex *mutex);
void sward_mutex_unlock(Mutex *mutex);

void sward_condition_init(ConditionVariable *condition);
void sward_condition_destroy(ConditionVariable *condition);
void sward_condition_broadcast(ConditionVariable *condition);

/* Unlocks `mutex`, sleeps until a broadcast or a spurious wake-up, and locks `mutex` again. */
void sward_condition_wait(ConditionVariable *condition, Mutex *mutex);

#endif
