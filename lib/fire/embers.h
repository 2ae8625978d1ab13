/* Embers: the brands that burning plants throw downwind, and that start spot fires.
 *
 * A brand's whole flight is fixed when it is thrown, so its landing is an event at an exact time.
 * From then on it refers to its incident, and to no plant. */
#ifndef SWARD_FIRE_EMBERS_H
#define SWARD_FIRE_EMBERS_H

#include "fire/origin.h"
#include "math/vec3.h"
#include "state/clock.h"
#include "state/serializer.h"

/* A parabola, which is `rise` metres above the straight line at its middle. */
typedef struct BrandArc {
    sward_vec3 from, to;
    double rise;
} BrandArc;

typedef struct Brand {
    BrandArc arc;
    double launch_time;
    double flight_time;  /* for the whole arc, in seconds */
    double landing_time; /* the end of the arc, or sooner if something is in the way */
    double chance;       /* that it lands alight, fixed when it was thrown */
    uint64_t key;        /* of its random numbers */
    FireOrigin origin;
    uint32_t id;
    bool has_landed; /* It stays in the list until the end of the step. */
} Brand;

/* The public "embers" table, which is worked out from the brands. */
typedef struct EmberRows {
    Table table;
    uint32_t *id;
    float *x, *y, *z, *vx, *vy, *vz;
} EmberRows;

typedef struct Embers {
    ARRAY(Brand) brands; /* in id order; between steps, brand i has row i */
    EmberRows rows;
    uint32_t next_id;
} Embers;

/* Returns the point at a fraction of an arc, from 0 to 1. */
static inline sward_vec3 arc_point(const BrandArc *arc, double fraction) {
    sward_vec3 point = vec3_mul_add(arc->from, vec3_sub(arc->to, arc->from), fraction);
    point.y += 4 * arc->rise * fraction * (1 - fraction);
    return point;
}

static inline double brand_fraction(const Brand *brand, double time) {
    return clamp((time - brand->launch_time) / brand->flight_time, 0, 1);
}

static inline sward_vec3 brand_position(const Brand *brand, double time) {
    return arc_point(&brand->arc, brand_fraction(brand, time));
}

void sward_embers_setup(Embers *embers);
void sward_embers_release(Embers *embers, Memory *memory);

/* Gives a brand the next id, and appends it. Returns false if out of memory. */
bool sward_embers_add(Embers *embers, Memory *memory, Brand brand);

/* Drops the brands that have landed, and writes the table for frame `now`. */
void sward_embers_finish_step(Embers *embers, Clock now);

/* A loaded brand's incident must be below `incident_count`. */
void sward_embers_serialize(Embers *embers, Serializer *serializer, size_t incident_count,
                            Clock now);

/* Returns the hash of all of a brand but its origin. */
uint64_t sward_brand_hash(const Brand *brand);

#endif
