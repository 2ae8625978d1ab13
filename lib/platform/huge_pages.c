#include "platform/huge_pages.h"

#include <stdlib.h>

#ifdef __linux__

#include <sys/mman.h>

#define HUGE_PAGE_SIZE ((size_t)2 << 20)

void *sward_malloc_with_huge_pages(size_t size) {
    if (size < HUGE_PAGE_SIZE)
        return malloc(size);
    void *block;
    if (posix_memalign(&block, HUGE_PAGE_SIZE, size) != 0)
        return NULL;
    madvise(block, size, MADV_HUGEPAGE); /* only a hint, so it may fail */
    return block;
}

#else

void *sward_malloc_with_huge_pages(size_t size) {
    return malloc(size);
}

#endif
