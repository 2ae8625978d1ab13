#include "platform/threads.h"

#include <sward/host.h>

#ifdef __wasi__

int32_t sward_core_count(void) {
    return 1;
}

bool sward_thread_start(Thread *thread, ThreadFunction *function, void *data) {
    (void)thread, (void)function, (void)data;
    return false;
}

void sward_thread_join(Thread *thread) {
    (void)thread;
}

void sward_thread_yield(void) {
}

void sward_mutex_init(Mutex *mutex) {
    (void)mutex;
}

void sward_mutex_destroy(Mutex *mutex) {
    (void)mutex;
}

void sward_mutex_lock(Mutex *mutex) {
    (void)mutex;
}

void sward_mutex_unlock(Mutex *mutex) {
    (void)mutex;
}

void sward_condition_init(ConditionVariable *condition) {
    (void)condition;
}

void sward_condition_destroy(ConditionVariable *condition) {
    (void)condition;
}

void sward_condition_broadcast(ConditionVariable *condition) {
    (void)condition;
}

void sward_condition_wait(ConditionVariable *condition, Mutex *mutex) {
    (void)condition, (void)mutex;
}

#endif
