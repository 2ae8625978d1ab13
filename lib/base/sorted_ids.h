/* Binary search of arrays that are sorted by a uint32_t id. */
#ifndef SWARD_BASE_SORTED_IDS_H
#define SWARD_BASE_SORTED_IDS_H

#include "base/common.h"

/* `count` distinct ids in ascending order, each `stride` bytes after the one before. */
typedef struct SortedIds {
    const uint32_t *first;
    size_t count, stride;
} SortedIds;

/* The `id` members of an ARRAY's items. */
#define IDS_OF(array)                                                             \
    ((SortedIds){(array)->count > 0 ? &(array)->items->id : NULL, (array)->count, \
                 sizeof *(array)->items})

/* Orders two ids for qsort. */
static inline int compare_ids(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static inline uint32_t sorted_id_at(SortedIds ids, size_t index) {
    return *(const uint32_t *)((const char *)ids.first + index * ids.stride);
}

/* Returns the index of the first id that is at least `id`, or the count if there is none. */
static inline size_t sorted_ids_lower_bound(SortedIds ids, uint32_t id) {
    size_t index = 0;
    for (size_t remaining = ids.count; remaining > 1; remaining -= remaining / 2)
        index += sorted_id_at(ids, index + remaining / 2) <= id ? remaining / 2 : 0;
    return index + (ids.count > 0 && sorted_id_at(ids, index) < id);
}

/* Returns the index of `id`, or the count if it is not there. */
static inline size_t sorted_ids_find(SortedIds ids, uint32_t id) {
    size_t index = sorted_ids_lower_bound(ids, id);
    return index < ids.count && sorted_id_at(ids, index) == id ? index : ids.count;
}

/* The same for a plain array of ids. */
static inline size_t find_sorted_id(const uint32_t *ids, size_t count, uint32_t id) {
    return sorted_ids_find((SortedIds){ids, count, sizeof *ids}, id);
}

#endif
