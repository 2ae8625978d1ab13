#include "platform/threads.h"

#include "platform/cgroup.h"

#include <sward/host.h>

#if !defined(_WIN32) && !defined(__wasi__)

#include <sched.h>
#include <unistd.h>

static int32_t allowed_core_count(void) {
#ifdef CPU_COUNT
    /* A container or a batch scheduler may allow fewer cores than the machine has. */
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

int32_t sward_core_count(void) {
    int32_t cores = allowed_core_count();
#ifdef __linux__
    /* Threads beyond the quota would use it up early in each period, and then all be stopped. */
    int32_t quota = sward_cgroup_cpu_quota("");
    cores = quota < cores ? quota : cores;
#endif
    return cores;
}

static void *thread_entry(void *argument) {
    const Thread *thread = argument;
    thread->function(thread->data);
    return NULL;
}

bool sward_thread_start(Thread *thread, ThreadFunction *function, void *data) {
    thread->function = function;
    thread->data = data;
    return pthread_create(&thread->handle, NULL, thread_entry, thread) == 0;
}

void sward_thread_join(Thread *thread) {
    pthread_join(thread->handle, NULL);
}

void sward_thread_yield(void) {
    sched_yield();
}

void sward_mutex_init(Mutex *mutex) {
    pthread_mutex_init(mutex, NULL);
}

void sward_mutex_destroy(Mutex *mutex) {
    pthread_mutex_destroy(mutex);
}

void sward_mutex_lock(Mutex *mutex) {
    pthread_mutex_lock(mutex);
}

void sward_mutex_unlock(Mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

void sward_condition_init(ConditionVariable *condition) {
    pthread_cond_init(condition, NULL);
}

void sward_condition_destroy(ConditionVariable *condition) {
    pthread_cond_destroy(condition);
}

void sward_condition_broadcast(ConditionVariable *condition) {
    pthread_cond_broadcast(condition);
}

void sward_condition_wait(ConditionVariable *condition, Mutex *mutex) {
    pthread_cond_wait(condition, mutex);
}

#endif
