#include "batch/accumulator_cache.h"

#include "batch/accumulator_file.h"
#include "platform/clock.h"
#include "util/memory.h"

#include <stdlib.h>

/* If the process is killed, runs that finished since the last save must be repeated. */
#define FLUSH_INTERVAL 0.25 /* seconds */

AccumulatorCache cache_create(const BatchPlan *plan, int slot_count) {
    return (AccumulatorCache){plan, xcalloc((size_t)slot_count, sizeof(AccumulatorSlot)),
                              slot_count, EXIT_OK};
}

void cache_free(AccumulatorCache *cache) {
    free(cache->slots);
}

static void flush_slot(AccumulatorCache *cache, AccumulatorSlot *slot) {
    if (slot->is_dirty)
        cache->save_status = worst_status(cache->save_status, accumulator_save(&slot->accumulator));
    slot->is_dirty = false;
    slot->flushed_at = monotonic_seconds();
}

void cache_flush_if_due(AccumulatorCache *cache, AccumulatorSlot *slot) {
    if (monotonic_seconds() - slot->flushed_at > FLUSH_INTERVAL)
        flush_slot(cache, slot);
}

void cache_release(AccumulatorCache *cache, AccumulatorSlot *slot) {
    if (!slot || --slot->ref_count > 0)
        return;
    flush_slot(cache, slot);
    accumulator_free(&slot->accumulator);
}

AccumulatorSlot *cache_acquire(AccumulatorCache *cache, AccumulatorSlot *current, uint64_t point) {
    if (current && current->accumulator.point == point)
        return current;
    cache_release(cache, current);

    /* Use the slot that already holds this point, or else the first free one. */
    AccumulatorSlot *slot = cache->slots;
    for (AccumulatorSlot *other = slot; other < cache->slots + cache->slot_count; other++)
        if (other->ref_count > 0 ? other->accumulator.point == point
                                 : slot->ref_count > 0 && slot->accumulator.point != point)
            slot = other;
    if (slot->ref_count++ == 0)
        *slot = (AccumulatorSlot){accumulator_load(cache->plan, point), 1,
                                  .flushed_at = monotonic_seconds()};
    return slot;
}
