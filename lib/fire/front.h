/* The fire's front in species with a `spread_speed`: the unburnt plants that it is on its way to,
 * each with the earliest time at which it gets there. front_spread.c works out those times. */
#ifndef SWARD_FIRE_FRONT_H
#define SWARD_FIRE_FRONT_H

#include "fire/origin.h"
#include "fire/wavelet.h"
#include "plants/plants.h"

/* How the front moves as it reaches a plant. */
typedef struct FrontMotion {
    Wavelet wavelet;
    float ray_x, ray_z; /* from the point that it seems to come from to the plant, in metres */
    float delay;        /* how late the plant ignites, as a run (see front_spread.c) */
    float drift;    /* how far the latest hops have strayed to one side of the ray, in reaches */
    float slowness; /* the slope's factor on the time, averaged along the ray */
} FrontMotion;

/* An ignition that is on its way from one plant to another. It outlives the source's flames. */
typedef struct DueIgnition {
    double time, start_time; /* when it arrives, and when it set out */
    PlantRef target, source;
    FrontMotion motion;
    FireOrigin origin;
} DueIgnition;

/* The latest wavelet that was worked out in this step. In a uniform wind, it serves every plant. */
typedef struct WaveletMemo {
    const Species *species;
    float wind_x, wind_z;
    Wavelet wavelet;
} WaveletMemo;

typedef struct Front {
    ARRAY(DueIgnition) due; /* at most one for each target, in an order that changes no result */
    HashMap by_target;      /* from a target's id to its index in `due` */
    /* The arrivals before the next whole second, with the target's id as the index. One whose time
     * is no longer that of its target's ignition is ignored. */
    EventQueue arrivals;
    float wind_x, wind_z; /* the mean wind when all were last timed; unused while none is due */
    CachedHash hash;      /* the sum over `due` */
    WaveletMemo memo;
} Front;

typedef struct Wildfire Wildfire;

/* The map hashes by a key's low bits, so those are a Fibonacci hash of the id above them. */
static inline uint64_t front_key(uint32_t plant_id) {
    return (uint64_t)plant_id << 32 | (plant_id * 0x9e3779b97f4a7c15u) >> 32;
}

/* Returns the ignition that is due for the plant with this id, or NULL. */
static inline DueIgnition *front_find(const Front *front, uint32_t plant_id) {
    const uint32_t *index = sward_map_find(&front->by_target, front_key(plant_id));
    return index ? &front->due.items[*index] : NULL;
}

static inline void front_note_wind(Front *front, const WindState *wind) {
    front->wind_x = wind->direction_x * wind->speed;
    front->wind_z = wind->direction_z * wind->speed;
}

/* Makes the next whole second time the due ignitions again, as a change of wind does. */
static inline void front_request_review(Front *front) {
    front->wind_x = UNBOUNDED;
}

void sward_front_release(Front *front, Memory *memory);

/* Stores an ignition in place of `old`, which is the one that its target has, or NULL. Returns
 * false if out of memory. */
bool sward_front_put(Wildfire *wildfire, const Plants *plants, Memory *memory, DueIgnition *old,
                     const DueIgnition *due);

/* Removes an ignition. The last one takes its place. */
void sward_front_remove(Wildfire *wildfire, const Plants *plants, DueIgnition *due);

/* Removes an ignition that will not happen, which leaves its target to any plant that still burns.
 */
void sward_front_cancel(Wildfire *wildfire, const Plants *plants, DueIgnition *due, double time);

/* Queues an ignition's arrival if that is before the first whole second after frame `now`. Returns
 * false if out of memory. */
bool sward_front_enqueue(Front *front, const Plants *plants, Memory *memory, const DueIgnition *due,
                         Clock now);

/* Cancels the ignitions from and to the plants of a patch, and renumbers the rest. */
void sward_front_on_plants_removed(Wildfire *wildfire, const Plants *plants, PlantRemoval removal,
                                   double time);

uint64_t sward_front_hash(Wildfire *wildfire, const Plants *plants);

/* This must follow the plants and the incidents. */
void sward_front_serialize(Wildfire *wildfire, Serializer *serializer, Plants *plants, Clock now);

#endif
