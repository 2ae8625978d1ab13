/* Islands, the groups of bodies that are connected by contacts, as a union-find forest.
 *
 * `parents` is indexed by Body.awake_slot. Each entry is a lower slot of the same island, or its
 * own slot if it is the island's root. */
#ifndef SWARD_BODIES_ISLANDS_H
#define SWARD_BODIES_ISLANDS_H

#include "base/common.h"

/* Returns the root of a slot's island, and halves the path to it. */
static inline size_t island_find(uint32_t *parents, size_t slot) {
    ASSERT(parents[slot] <= slot);
    while (parents[slot] != slot)
        slot = parents[slot] = parents[parents[slot]];
    return slot;
}

static inline void island_union(uint32_t *parents, size_t slot, size_t other) {
    size_t a = island_find(parents, slot), b = island_find(parents, other);
    parents[max_size(a, b)] = (uint32_t)min_size(a, b);
}

#endif
