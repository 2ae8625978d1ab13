/* Fire in plants and bodies, as a discrete-event simulation.
 *
 * Flames, explosions, and burning plants and bodies make ignition attempts. Each rolls once for
 * every flammable thing in its volume. Attempts have exact times and are resolved in time order, so
 * the step rate only decides how many are resolved in one step. */
#ifndef SWARD_FIRE_WILDFIRE_H
#define SWARD_FIRE_WILDFIRE_H

#include "collision/exposure.h"
#include "fire/agenda.h"
#include "fire/burn_timers.h"
#include "fire/combustibles.h"
#include "fire/embers.h"
#include "fire/fire_lookup.h"
#include "fire/flames.h"
#include "fire/front.h"
#include "fire/rain.h"
#include "plants/cutters.h"
#include "plants/explosions.h"

#define FIRE_MODEL 1

/* One ignition source, such as a flame, with all the plants and bodies that burn because of it. */
typedef struct FireIncident {
    EntityRef source;
    uint64_t user;               /* the source's, which the fire may outlive */
    int64_t budget, ignited;     /* how many it may ignite, and has ignited */
    uint32_t burning_count;      /* how many of those burn now, plus its brands and due ignitions */
    uint32_t new_index_plus_one; /* used only during compaction, and otherwise 0 */
} FireIncident;

static inline bool incident_is_spent(const FireIncident *incident) {
    return incident->ignited >= incident->budget;
}

/* Starts the hash of a thing that belongs to an incident. */
static inline uint64_t incident_source_hash(const FireIncident *incident) {
    return hash_start((uint64_t)incident->source.list << 32 | incident->source.id);
}

/* A plant that is on fire. Its times are in seconds on the world's clock. */
typedef struct BurningPlant {
    PlantRef plant;
    double ignition_time, burnout_time;
    double inv_burn_time;
    double next_attempt_time; /* lags while it sleeps; see sward_next_attempt_time */
    double next_throw_time;   /* of a brand, or SWARD_NEVER */
    uint64_t no_fuel_epoch;   /* the fuel epoch in which it last found no fuel in range */
    FireOrigin origin;
    int32_t extinguished_by; /* the id of the rain that will put it out, or -1 */
    /* A new `spread_interval` shifts the times of its attempts. This tells the state hash by how
     * much: it is a hash of `next_attempt_time` at the latest such change, or 0. */
    uint32_t phase_hash;
    bool is_out;
    bool sleeps; /* it has queued no attempt, for lack of fuel */
} BurningPlant;

/* For how long the wind has stayed the same at every point. */
typedef struct SteadyWind {
    int64_t steps;
    uint64_t cover_revision; /* the forests' revision in the latest step */
} SteadyWind;

typedef struct PendingIgnition {
    PlantRef plant;
    float distance_squared; /* horizontal, from the centre of the attempt */
    uint64_t order;         /* from plant_order */
} PendingIgnition;

typedef struct Wildfire {
    EntityList fires;
    Rains rains;
    FuelIndex fuel;
    Front front;
    Combustibles combustibles;
    Embers embers;
    ARRAY(FireIncident) incidents;
    ARRAY(BurningPlant) burning; /* entries with `is_out` stay until the next step */
    size_t burning_count;        /* the entries without `is_out` */
    BurnTimers timers;           /* one for each entry */
    uint64_t scheduled_epoch;    /* the fuel epoch at the start of the latest step */
    CachedHash burning_hash;     /* the sum of sward_burning_plant_hash over those not out */
    SteadyWind steady_wind;      /* it changes no result, and is not saved */
    FireLookup lookup;           /* for acts; it is not saved either */

    Agenda agenda;                            /* the current step's events */
    ARRAY(PendingIgnition) pending_ignitions; /* the current attempt's results */

    uint64_t ignited;          /* the total number of ignitions */
    double max_spread_squared; /* the square of the farthest distance from an origin, in metres */
    double last_burnout_time;
} Wildfire;

/* Counts what burns, the ignitions that are due and the brands in flight. */
static inline size_t wildfire_live_count(const Wildfire *wildfire) {
    return wildfire->burning_count + wildfire->combustibles.burning_count +
           wildfire->front.due.count + wildfire->embers.brands.count;
}

/* Reserves room for `count` more burning plants. Returns false if out of memory. */
static inline bool wildfire_reserve_burning(Wildfire *wildfire, Memory *memory, size_t count) {
    size_t total = wildfire->burning.count + count;
    return RESERVE(memory, &wildfire->burning, total) &&
           burn_timers_reserve(&wildfire->timers, memory, total);
}

/* Copies a burning plant to its timer, which then wakes it in the next step. */
static inline void wildfire_reset_timer(Wildfire *wildfire, size_t index) {
    const BurningPlant *burning = &wildfire->burning.items[index];
    BurnTimers *timers = &wildfire->timers;
    timers->ignition_times.items[index] = burning->ignition_time;
    timers->inv_burn_times.items[index] = burning->inv_burn_time;
    timers->rows.items[index] = burning->plant.row;
    timers->wake_times.items[index] = burning->is_out ? TIMER_STOPPED : 0;
}

/* The other systems that fire reads and changes. */
typedef struct FireEnvironment {
    Plants *plants;
    const Wind *wind;
    const Land *land;
    const EntityList *explosions;
    bool projectiles_may_ignite; /* a projectile may yet start a fire; used only for the outlook */
    Barriers barriers;
    Bodies *bodies;
    bool has_projectiles; /* the world has a projectile; used only for the outlook */
    Cutters *cutters;     /* set only in a step */
} FireEnvironment;

void sward_wildfire_init(Wildfire *wildfire, uint64_t seed);
void sward_wildfire_release(Wildfire *wildfire, Memory *memory);

void sward_wildfire_serialize(Wildfire *wildfire, Serializer *serializer,
                              const FireEnvironment *environment, Clock now);

/* Serializes the fire in bodies, and the rain's history, which has their shapes. It must follow
 * both the call above and the bodies. */
void sward_wildfire_serialize_bodies(Wildfire *wildfire, Serializer *serializer,
                                     const Bodies *bodies, Clock now);

uint64_t sward_wildfire_hash(Wildfire *wildfire, const Plants *plants);

/* Whoever adds a burning plant, puts it out or changes its burnout keeps `burning_hash` up to date
 * with this. */
uint64_t sward_burning_plant_hash(const Wildfire *wildfire, const Plants *plants,
                                  const BurningPlant *burning);

/* Returns the time of a burning plant's first attempt after frame `now`, or 0 if it is out. A plant
 * with no fuel in range sleeps through its attempts, so this skips those that it has missed. */
double sward_next_attempt_time(const BurningPlant *burning, const Plants *plants, Clock now);

/* Brings every burning plant's `next_attempt_time` up to date, which changes no result. Call it
 * before a species changes, since the missed attempts were made at the old `spread_interval`. */
void sward_wildfire_skip_missed_attempts(Wildfire *wildfire, const Plants *plants, Clock now);

/* Call this after a species' `spread_interval` has changed. It sets `phase_hash` for its plants. */
void sward_wildfire_on_interval_changed(Wildfire *wildfire, const Plants *plants,
                                        uint32_t species_index);

/* Drops the burning plants of a patch and renumbers the rest. Call it before the plants
 * are removed. */
void sward_wildfire_on_plants_removed(Wildfire *wildfire, const Plants *plants,
                                      PlantRemoval removal, double time);

/* Renumbers the plants that the fire refers to, after tiles have moved. */
void sward_wildfire_on_tiles_moved(Wildfire *wildfire, const Plants *plants);

/* Keeps awake the tiles that a due ignition is on its way from or to. */
void sward_wildfire_keep_tiles_awake(const Wildfire *wildfire, Plants *plants);

/* Removes unreferenced incidents, when there are more than twice as many incidents as possible
 * references. */
void sward_wildfire_compact_incidents(Wildfire *wildfire, const EntityList *explosions);

/* Returns true if a flame is spent and nothing still burns because of it, so that no later event
 * can name it. */
bool sward_wildfire_is_flame_over(const Wildfire *wildfire, const Entity *fire, Clock now);

/* Advances rain, fire, cuts and regrowth by one step. */
void sward_wildfire_step(Wildfire *wildfire, const FireEnvironment *environment, StepContext *step);

/* Returns true if a sphere touches an open flame or the flames of a burning plant or body. */
bool sward_wildfire_overlaps_sphere(const Wildfire *wildfire, const FireEnvironment *environment,
                                    Clock now, sward_vec3 point, double radius);

/* Returns whether anything is burning, and otherwise whether a source has attempts still to
 * make. */
sward_fire_outlook sward_wildfire_outlook(const Wildfire *wildfire,
                                          const FireEnvironment *environment, Clock now);

/* Calls `warn` for each reason why the world's fires will spread poorly or run slowly. Returns
 * false if out of memory. */
bool sward_wildfire_warn(Wildfire *wildfire, const FireEnvironment *environment, Memory *memory,
                         Clock now, void (*warn)(void *context, const char *warning),
                         void *context);

#endif
