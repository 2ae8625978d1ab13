/* An allocator for tests, which counts what a world allocates and can fail one allocation. */
#ifndef SWARD_TESTS_SUPPORT_FAILING_ALLOCATOR_H
#define SWARD_TESTS_SUPPORT_FAILING_ALLOCATOR_H

#include "support/test.h"

typedef struct AllocationCounter {
    long allocations, failing; /* allocation number `failing` returns NULL */
    size_t bytes, peak;
    bool keeps_failing; /* so do all those after it */
} AllocationCounter;

/* Returns a host with one thread, whose allocator uses `counter`. */
sward_host_desc host_with(AllocationCounter *counter);

/* Makes an allocation fail. The next one has the number 1. */
void fail_allocation(AllocationCounter *counter, long number);

/* Lets all further allocations succeed. Returns whether the chosen one has failed. */
bool stop_failing(AllocationCounter *counter);

#endif
