/* Removes items from an array, and keeps the order of the rest. */
#ifndef SWARD_BASE_CLOSE_GAPS_H
#define SWARD_BASE_CLOSE_GAPS_H

#include "base/common.h"

#include <string.h>

/* `gaps` are the distinct indices of the items to remove, in ascending order. Each run of items
 * between two of them moves once. Returns how many items are left. */
static inline size_t close_gaps(void *items, size_t count, size_t item_size, const uint32_t *gaps,
                                size_t gap_count) {
    for (size_t i = 0; i < gap_count; i++) {
        size_t first = gaps[i] + 1, end = i + 1 < gap_count ? gaps[i + 1] : count;
        ASSERT(first <= end);
        memmove((char *)items + (gaps[i] - i) * item_size, (char *)items + first * item_size,
                (end - first) * item_size);
    }
    return count - gap_count;
}

#endif
