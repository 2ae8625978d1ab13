#include "platform/threads.h"

#include <sward/host.h>

#ifdef _WIN32

#include <process.h>
#define NOGDI /* It would define Polygon, which the amalgamation has too. */
#include <windows.h>

_Static_assert(sizeof(Mutex) == sizeof(SRWLOCK), "a Mutex holds an SRWLOCK");
_Static_assert(sizeof(ConditionVariable) == sizeof(CONDITION_VARIABLE),
               "a ConditionVariable holds a CONDITION_VARIABLE");

int32_t sward_core_count(void) {
    DWORD_PTR allowed = 0, present;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    /* A mask covers one group of up to 64 cores, and is empty if the process spans several. */
    return allowed ? __builtin_popcountll(allowed)
                   : (int32_t)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

static unsigned __stdcall thread_entry(void *argument) {
    const Thread *thread = argument;
    thread->function(thread->data);
    return 0;
}

bool sward_thread_start(Thread *thread, ThreadFunction *function, void *data) {
    thread->function = function;
    thread->data = data;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives the handle as an integer
    thread->handle = (HANDLE)_beginthreadex(NULL, 0, thread_entry, thread, 0, NULL);
    return thread->handle != NULL;
}

void sward_thread_join(Thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void sward_thread_yield(void) {
    SwitchToThread();
}

void sward_mutex_init(Mutex *mutex) {
    InitializeSRWLock((SRWLOCK *)mutex);
}

void sward_mutex_destroy(Mutex *mutex) {
    (void)mutex;
}

void sward_mutex_lock(Mutex *mutex) {
    AcquireSRWLockExclusive((SRWLOCK *)mutex);
}

void sward_mutex_unlock(Mutex *mutex) {
    ReleaseSRWLockExclusive((SRWLOCK *)mutex);
}

void sward_condition_init(ConditionVariable *condition) {
    InitializeConditionVariable((CONDITION_VARIABLE *)condition);
}

void sward_condition_destroy(ConditionVariable *condition) {
    (void)condition;
}

void sward_condition_broadcast(ConditionVariable *condition) {
    WakeAllConditionVariable((CONDITION_VARIABLE *)condition);
}

void sward_condition_wait(ConditionVariable *condition, Mutex *mutex) {
    SleepConditionVariableSRW((CONDITION_VARIABLE *)condition, (SRWLOCK *)mutex, INFINITE, 0);
}

#endif
