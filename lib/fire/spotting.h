/* Spotting: how burning plants throw brands, and how those start fires where they land. */
#ifndef SWARD_FIRE_SPOTTING_H
#define SWARD_FIRE_SPOTTING_H

#include "fire/spread.h"

/* Returns when a burning plant next has a brand to throw after `time`, or SWARD_NEVER. */
double sward_next_throw_time(const Plants *plants, PlantRef plant, double time);

/* Queues the next throw of the plant at `index` in the fire's list, if it still burns by then. */
static inline void schedule_throw(const SpreadContext *spread, size_t index) {
    const BurningPlant *burning = &spread->wildfire->burning.items[index];
    if (UNLIKELY(burning->next_throw_time < burning->burnout_time))
        schedule_event(spread, burning->next_throw_time, FIRE_EVENT_BRAND_THROW, index);
}

/* Queues the landings that fall within this step. */
void sward_brands_schedule(const SpreadContext *spread);

/* The handlers of those events. */
void sward_on_brand_throw(const SpreadContext *spread, TimedEvent timed_event);
void sward_on_brand_landing(const SpreadContext *spread, TimedEvent timed_event);

#endif
