/* The events of the fire's step, and the rolls by which an ignition attempt lights plants. */
#ifndef SWARD_FIRE_SPREAD_H
#define SWARD_FIRE_SPREAD_H

#include "fire/wildfire.h"

/* The kinds of event. Events at the same time are handled in this order. */
enum {
    FIRE_EVENT_PLANT_BURNOUT,
    FIRE_EVENT_BODY_BURNOUT,
    FIRE_EVENT_BLAST_ATTEMPT,
    FIRE_EVENT_FLAME_ATTEMPT,
    FIRE_EVENT_PLANT_ATTEMPT,
    FIRE_EVENT_BODY_ATTEMPT,
    FIRE_EVENT_BRAND_THROW,
    FIRE_EVENT_BRAND_LANDING
};

/* The data that all the fire's events in one step share. */
typedef struct SpreadContext {
    Wildfire *wildfire;
    const FireEnvironment *environment;
    StepContext *step;
    FuelQuery *fuel_query;
    double start_time, end_time; /* of the step, in seconds */
    double cutoff_time;          /* events before this time belong to the step */
    bool may_gain_fuel;          /* a plant may regrow, or lose its due ignition, in the step */
    bool is_wind_steady;         /* the fuel epoch will end when the wind changes */
    bool has_combustibles;       /* some body can burn or burst */
} SpreadContext;

/* Queues an event if it falls within this step. A later one is queued again by its own step. */
static inline void schedule_event(const SpreadContext *spread, double time, uint32_t kind,
                                  size_t index) {
    StepContext *step = spread->step;
    if (time < spread->cutoff_time)
        step_check_alloc(step, agenda_add(&spread->wildfire->agenda, step->memory,
                                          (TimedEvent){time, kind, (uint32_t)index}));
}

/* Searches for fuel as a FuelQuery does, after waking the tiles that may have some. That may move
 * the plants' columns and chunks in memory. A search that is refused visits nothing, and returns
 * true, since there may be fuel. */
static inline bool find_fuel(const SpreadContext *spread, Sphere sphere, FuelVisitor *visit,
                             void *context) {
    Plants *plants = spread->environment->plants;
    if (UNLIKELY(has_tiles(plants)) && !sward_wake_fuel(plants, sphere, spread->step))
        return true;
    return spread->fuel_query(&spread->wildfire->fuel, plants, sphere, visit, context);
}

typedef struct IgnitionAttempt {
    FlameVolume volume;
    double time;
    uint64_t key; /* the random key for its rolls */
    FireOrigin origin;
    /* The rest says what makes the attempt. If it is all zeros, that is an open flame. */
    Upright flame; /* a burning plant's flames */
    bool is_blast;
    const Combustible *body; /* a burning body, whose reach `volume` only bounds */
    bool leaves_front; /* it passes over plants with a `spread_speed`, which the front lights */
} IgnitionAttempt;

/* Returns the flames of an attempt that neither a blast nor a body makes. */
static inline Upright attempt_flame(const IgnitionAttempt *attempt) {
    return attempt->flame.height > 0 ? attempt->flame : flame_upright(&attempt->volume);
}

/* Returns a burning plant's reach, before wind and slope shift it. It is centred on the root, so
 * that a burning tree reaches the grass below it. */
static inline Sphere plant_reach(const Plants *plants, PlantRef plant) {
    const PlantColumns *rows = &plants->rows;
    return (Sphere){
        rows->x[plant.row], rows->y[plant.row], rows->z[plant.row],
        (float)(plant_species(plants, plant)->desc->spread_radius * rows->scale[plant.row])};
}

/* Rolls for each flammable plant in the attempt's volume, and lists those that catch fire in
 * `pending_ignitions`. If they exceed the incident's budget, only the nearest are kept. Returns
 * false if it searched and found no fuel. */
bool sward_roll_ignitions(const SpreadContext *spread, const IgnitionAttempt *attempt);

/* Returns the attempt that a burning plant makes at `time`. */
IgnitionAttempt sward_make_spread_attempt(const SpreadContext *spread, const BurningPlant *burning,
                                          double time);

/* Returns true if there is fuel that the plant could reach under any wind and slope. */
bool sward_plant_has_fuel_in_range(const SpreadContext *spread, PlantRef plant);

/* Returns the random key for a burning plant's draws at `time`. */
uint64_t sward_burn_key(const Plants *plants, PlantRef plant, double time);

#endif
