/* Trunks, which make the standing plants of a species with a `trunk_radius` solid.
 *
 * Nothing is stored for a trunk. It is an upright capsule round its plant's stem, whose top is the
 * plant's tip and whose lower cap is under the root. It ignores the plant's bend. A burning plant
 * still has its trunk, and a burnt or fallen one has none.
 *
 * Searches are const, and visit trunks in no particular order. Break ties by `id`. */
#ifndef SWARD_PLANTS_TRUNKS_H
#define SWARD_PLANTS_TRUNKS_H

#include "collision/shapes.h"
#include "plants/plants.h"

typedef struct Trunk {
    sward_vec3 centre;
    float half_length, radius; /* of the capsule's segment, and round it */
    uint32_t id;               /* of its plant */
    OptionalIndex row;         /* likewise, unless that is tiled */
} Trunk;

static inline Shape trunk_shape(const Trunk *trunk) {
    return capsule_shape(trunk->half_length, trunk->radius, MAT3_IDENTITY);
}

static inline Aabb trunk_aabb(const Trunk *trunk) {
    return aabb_around((float)trunk->centre.x, (float)trunk->centre.y, (float)trunk->centre.z,
                       trunk->radius, trunk->half_length + trunk->radius);
}

/* If this is false, no search can find a trunk. */
static inline bool may_have_trunks(const Plants *plants) {
    return plants->max_trunk_radius > 0;
}

/* Whether the plant in `row` has its trunk now, provided that its species has one. */
static inline bool is_trunk_standing(const Plants *plants, size_t row) {
    return plant_is_standing(plants, row) && plants->rows.fire[row] != SWARD_BURNT;
}

/* Returns the trunk that the plant in `row` has while it stands. Its radius may be 0. */
Trunk sward_trunk_of(const Plants *plants, const Species *species, uint32_t row);

/* The same, for a caller that does not have the species. */
Trunk sward_trunk_at_row(const Plants *plants, uint32_t row);

/* The same, for any plant that exists. */
Trunk sward_trunk_by_id(const Plants *plants, uint32_t id);

/* This is is_trunk_standing for a tiled plant, whatever state its tile is in. */
bool sward_is_tiled_trunk_standing(const Plants *plants, uint32_t id);

typedef void TrunkVisitor(void *context, const Trunk *trunk);

/* Visits each standing trunk whose AABB overlaps `aabb`. */
void sward_trunks_query_aabb(const Plants *plants, const Aabb *aabb, TrunkVisitor *visit,
                             void *context);

/* The same, but it also visits the trunks that fallen and burnt plants would have. */
void sward_trunks_query_with_fallen(const Plants *plants, const Aabb *aabb, TrunkVisitor *visit,
                                    void *context);

/* Visits each standing trunk within `radius` of a segment once, and some that are near it. It may
 * skip those beyond the fraction `*limit` of the segment, which the visitor may lower. */
void sward_trunks_query_segment(const Plants *plants, sward_vec3 from, sward_vec3 to, double radius,
                                const double *limit, TrunkVisitor *visit, void *context);

typedef struct TrunkHit {
    double fraction; /* along the segment, or NO_HIT */
    uint32_t id;     /* of the plant */
    Vec3f normal;
} TrunkHit;

/* A tie goes to the lower id. */
static inline bool is_earlier_trunk_hit(TrunkHit a, TrunkHit b) {
    return a.fraction < b.fraction || (a.fraction == b.fraction && a.id < b.id);
}

/* Casts a ray at a trunk. If it starts inside, it hits at 0. */
TrunkHit sward_cast_at_trunk(const Trunk *trunk, sward_vec3 from, sward_vec3 translation);

/* Returns the first standing trunk on a segment. */
TrunkHit sward_trunks_cast(const Plants *plants, sward_vec3 from, sward_vec3 to);

/* The most trunks that one body or walker can touch at once. */
#define MAX_NEAR_TRUNKS 32

typedef struct NearTrunk {
    float distance;
    uint32_t id;
} NearTrunk;

/* A list that is sorted by distance and then by id, whatever order a search found them in. */
typedef struct NearTrunks {
    size_t count;
    NearTrunk items[MAX_NEAR_TRUNKS];
} NearTrunks;

/* Inserts a trunk. If the list is full, it drops the furthest and returns false. */
bool sward_near_trunks_insert(NearTrunks *near, NearTrunk trunk);

#endif
