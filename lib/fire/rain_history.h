/* The showers that have moved or ended, and under which plants are still drying.
 *
 * An untiled plant stores its own drying time. A tiled one may have no row, so it looks up the
 * shower that would have set that time. A rain that moves adds a shower in every step. The showers
 * of one rain form a track, in which each also bounds some of those before it, as a node of a
 * Fenwick tree does. So a search can skip most of a long track. */
#ifndef SWARD_FIRE_RAIN_HISTORY_H
#define SWARD_FIRE_RAIN_HISTORY_H

#include "fire/past_roofs.h"

/* Whether a point at (x, z) from a shower's centre is under it. Present and past showers must agree
 * on this to the bit. */
static inline bool is_within_shower(float x, float z, float radius) {
    return x * x + z * z <= radius * radius;
}

/* Wetness falls linearly from 1 to 0 over the `dry_time` seconds before `dry_at`. */
typedef struct Drying {
    double dry_at;
    float dry_time;
} Drying;

/* Bounds on some consecutive showers of a track. */
typedef struct ShowerSpan {
    double dry_at;                    /* the latest */
    float min_x, min_z, max_x, max_z; /* of their centres */
    float radius;                     /* the largest */
    uint32_t first_era;
    OptionalIndex before; /* the track's shower before the first of them */
} ShowerSpan;

typedef struct PastShower {
    double dry_at;
    float dry_time;
    float x, z, radius;
    uint32_t rain_id;
    uint32_t next_plant_id; /* plants from this id on were added after it */
    uint32_t era;           /* of the roofs that it fell on */
    /* A save leaves out the rest. */
    OptionalIndex previous; /* in its track */
    ShowerSpan span;        /* which ends with this shower */
} PastShower;

typedef struct RainTrack {
    uint32_t id; /* of the rain */
    uint32_t count;
    OptionalIndex latest;
    Aabb bounds;
} RainTrack;

typedef struct RainHistory {
    ARRAY(PastShower) showers; /* oldest first */
    ARRAY(RainTrack) tracks;   /* by id, and indexed as in `bvh` */
    Bvh bvh;
    PastRoofs roofs;
    double first_dry_at; /* the earliest of any shower, if there is one */
    CachedHash hash;     /* the sum over `showers` */
    bool is_recording;   /* it is ready for the showers of the latest step */
} RainHistory;

void sward_rain_history_release(RainHistory *history, Memory *memory);

/* Prepares for the `count` showers of a step, so that adding them later allocates nothing. With
 * none, it stops recording. Returns false if out of memory. */
bool sward_rain_history_prepare(RainHistory *history, Memory *memory, const Bodies *bodies,
                                size_t count);

/* Adds a shower of the present era. Call sward_rain_history_index before the next search. */
void sward_rain_history_add(RainHistory *history, PastShower shower);
void sward_rain_history_index(RainHistory *history);

/* Drops the showers that are dry by `time`, if they are enough to be worth it, and the roofs that
 * no shower needs. */
void sward_rain_history_forget(RainHistory *history, Memory *memory, double time);

/* Returns the drying that ends last, of `own` and those of the showers that fell on a plant. `tip`
 * is the top of its stem. Showers that are dry by `time` are ignored. */
Drying sward_rain_history_drying(const RainHistory *history, uint32_t plant_id, sward_vec3 tip,
                                 Drying own, double time);

uint64_t sward_rain_history_hash(RainHistory *history);

/* This must follow the geometries. `active_count` is the number of the latest step's showers. */
void sward_rain_history_serialize(RainHistory *history, Serializer *serializer,
                                  const Geometries *geometries, size_t active_count);

#endif
