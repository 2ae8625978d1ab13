#include "support/failing_allocator.h"

static void *allocate(void *context, size_t size) {
    AllocationCounter *counter = context;
    if (++counter->allocations == counter->failing ||
        (counter->keeps_failing && counter->allocations > counter->failing))
        return NULL;
    counter->peak = max_size(counter->peak, counter->bytes += size);
    return malloc(size);
}

static void release(void *context, void *block, size_t size) {
    ((AllocationCounter *)context)->bytes -= size;
    free(block);
}

sward_host_desc host_with(AllocationCounter *counter) {
    sward_host_desc host = sward_host_defaults();
    host.allocator = (sward_allocator){allocate, release, counter};
    host.threads = 1;
    return host;
}

void fail_allocation(AllocationCounter *counter, long number) {
    counter->failing = counter->allocations + number;
}

bool stop_failing(AllocationCounter *counter) {
    bool has_failed = counter->allocations >= counter->failing;
    counter->failing = 0;
    counter->keeps_failing = false;
    return has_failed;
}
