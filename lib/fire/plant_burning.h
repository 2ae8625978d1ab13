/* A burning plant: its ignition, the timing of its attempts, and how its burn ends. */
#ifndef SWARD_FIRE_PLANT_BURNING_H
#define SWARD_FIRE_PLANT_BURNING_H

#include "fire/spread.h"

static inline float burnt_fraction(const BurningPlant *burning, double time) {
    return to_float(clamp((time - burning->ignition_time) * burning->inv_burn_time, 0, 1));
}

/* Returns the state of a plant that has just ignited, with no brand to throw. */
BurningPlant sward_new_burning_plant(const Plants *plants, PlantRef plant, double time,
                                     FireOrigin origin);

/* Sets an unburnt plant on fire, at the attempt's time and in its incident. */
void sward_plant_fire_start(const SpreadContext *spread, const IgnitionAttempt *attempt,
                            PlantRef plant);

/* Sets the target of a due ignition on fire, and sends the front on from it. */
void sward_plant_fire_arrive(const SpreadContext *spread, DueIgnition *arriving);

/* Ends the burning of the plant at `index` in the fire's list. If `extinguisher` is NULL, it has
 * burnt out. */
void sward_plant_fire_stop(const SpreadContext *spread, size_t index, double time,
                           const EntityRef *extinguisher);

/* Ignites the bodies that catch from an attempt, and then the plants. */
void sward_resolve_attempt(const SpreadContext *spread, const IgnitionAttempt *attempt);

/* Drops the plants that have gone out, advances `dissolve` for the rest, and queues the events that
 * they have in this step. */
void sward_burning_plants_update(const SpreadContext *spread);

/* Wakes the plants that sleep for lack of fuel, from `time` until the end of the step. */
void sward_burning_plants_wake(SpreadContext *spread, double time);

/* The handlers of those events. */
void sward_on_plant_attempt(const SpreadContext *spread, TimedEvent timed_event);
void sward_on_plant_burnout(const SpreadContext *spread, TimedEvent timed_event);

#endif
