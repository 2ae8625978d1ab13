/* Every step visits every burning plant, though few have an event in it. So what that visit needs
 * is copied into arrays, which have an item for each entry of the fire's list. */
#ifndef SWARD_FIRE_BURN_TIMERS_H
#define SWARD_FIRE_BURN_TIMERS_H

#include "base/memory.h"
#include "platform/cpu.h"

/* The wake time of a plant that is out. */
#define TIMER_STOPPED (-1.0f)

/* The arrays' own counts are unused. */
typedef struct BurnTimers {
    ARRAY(double) ignition_times, inv_burn_times;
    ARRAY(uint32_t) rows;
    ARRAY(float) wake_times; /* that of the next attempt, throw or burnout, or earlier */
} BurnTimers;

static inline bool burn_timers_reserve(BurnTimers *timers, Memory *memory, size_t total) {
    return RESERVE(memory, &timers->ignition_times, total) &&
           RESERVE(memory, &timers->inv_burn_times, total) &&
           RESERVE(memory, &timers->rows, total) && RESERVE(memory, &timers->wake_times, total);
}

static inline void burn_timers_release(BurnTimers *timers, Memory *memory) {
    sward_release(memory, timers->ignition_times.items);
    sward_release(memory, timers->inv_burn_times.items);
    sward_release(memory, timers->rows.items);
    sward_release(memory, timers->wake_times.items);
}

/* Sets `dissolve` to what burnt_fraction gives at `time`, for the plants of the first `count`
 * timers. None of those may be stopped. */
typedef void DissolveKernel(const BurnTimers *timers, size_t count, double time, float *dissolve);
SIMD_DECLARE(DissolveKernel, sward_dissolve_plants);

#endif
