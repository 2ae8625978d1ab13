/* Rain, and how wet it leaves plants.
 *
 * A stationary shower writes nothing to the plants: wetness under it is computed when an ignition
 * attempt needs it. Only when it moves, ends or is removed do the plants under it store the time at
 * which they will be dry. Tiled plants never do; see rain_history.h. */
#ifndef SWARD_FIRE_RAIN_H
#define SWARD_FIRE_RAIN_H

#include "fire/rain_history.h"
#include "plants/plants.h"

#include <sward/fire.h>

/* One rain entity in one step. It covers a vertical cylinder, except under occluders. */
typedef struct Shower {
    uint32_t id;
    float x, z, radius;
    double start, end; /* in seconds; `end` is clamped to the end of the step */
    double dry_time;
} Shower;

static inline bool shower_covers_point(const Shower *shower, float x, float z) {
    return is_within_shower(x - shower->x, z - shower->z, shower->radius);
}

/* Wetness falls linearly from 1 to 0 over the `dry_time` seconds before `dry_at`. */
static inline double wetness_at(double time, double dry_at, double dry_time) {
    return time >= dry_at ? 0 : dry_time > 0 ? mind((dry_at - time) / dry_time, 1) : 1;
}

/* Returns the wetness of something under a shower that has started. */
static inline double shower_wetness(const Shower *shower, double time) {
    return wetness_at(time, shower->end + shower->dry_time, shower->dry_time);
}

typedef ARRAY(Shower) Showers;

typedef struct Rains {
    EntityList entities;
    Showers active;   /* sorted by id, and indexed as in `bvh` */
    Showers previous; /* the previous step's showers */
    Bvh bvh;
    RainHistory history;
} Rains;

extern const FieldTable sward_rain_fields;

void sward_rains_release(Rains *rains, Memory *memory);

/* Reserves memory for `count` rains in total, and allocates the plants' wetness columns. Returns
 * false if out of memory. */
bool sward_rains_reserve(Rains *rains, Plants *plants, Memory *memory, size_t count);

/* Rebuilds `bvh` from the active showers. */
void sward_rains_build_bvh(Rains *rains);

/* Computes this step's showers, and stores drying times under those that have moved or ended. */
void sward_rains_advance(Rains *rains, Plants *plants, const Land *land, const Bodies *bodies,
                         StepContext *step);

/* Stores the drying times under this step's showers and drops them, until the next step starts them
 * again. Call it before the occluders change, since they decide which plants have got wet. */
void sward_rains_settle(Rains *rains, Plants *plants, const Occluders *occluders);

/* Makes a plant dry over `dry_time` seconds from `time`, unless it would stay wet for longer. */
void sward_wet_plant(Plants *plants, PlantRef plant, double time, double dry_time);

/* Returns false only if every plant is dry. */
static inline bool may_be_wet(const Rains *rains, const Plants *plants) {
    return (plants->rows.dry_at && plants->rows.dry_time) || rains->history.showers.count > 0 ||
           rains->active.count > 0;
}

/* Returns a plant's wetness at a time within this step, from 0 (dry) to 1 (soaked). */
double sward_rain_wetness(const Rains *rains, const Plants *plants, const Occluders *occluders,
                          size_t row, double time);

/* Returns the earliest-starting shower that covers a plant and ends after `time`, or NULL. */
const Shower *sward_rain_first_shower(const Rains *rains, const Plants *plants,
                                      const Occluders *occluders, size_t row, double time);

#endif
