/* Remembers the trunks near something that moves, so that most searches for it need no index (a
 * Verlet list). It holds fallen trunks too, so only a change to the set of plants outdates it.
 *
 * A cache changes no result, and may be used for any search. All zeros is an empty one. */
#ifndef SWARD_PLANTS_TRUNK_CACHE_H
#define SWARD_PLANTS_TRUNK_CACHE_H

#include "plants/trunks.h"

#define CACHED_TRUNKS 8

/* An AABB, seen from above. */
typedef struct Footprint {
    float min_x, min_z, max_x, max_z;
} Footprint;

static inline Footprint footprint_of(const Aabb *aabb) {
    return (Footprint){aabb->min[AXIS_X], aabb->min[AXIS_Z], aabb->max[AXIS_X], aabb->max[AXIS_Z]};
}

/* Each comparison is hard to predict, so they are combined without branches. */
static inline bool footprints_overlap(Footprint a, Footprint b) {
    return (a.min_x <= b.max_x) & (a.max_x >= b.min_x) & (a.min_z <= b.max_z) &
           (a.max_z >= b.min_z);
}

typedef struct TrunkCache {
    uint64_t revision; /* 1 + that of the plants when it was filled */
    Footprint covered;
    uint32_t doublings; /* of the distances that it covers */
    uint32_t count;     /* of the trunks that it covers, which may be more than it can hold */
    Footprint footprints[CACHED_TRUNKS];
    Trunk trunks[CACHED_TRUNKS];
} TrunkCache;

/* Caches are given out by row. They need not follow their owners when rows move. */
typedef ARRAY(TrunkCache) TrunkCaches;

/* Adds empty caches until there are `count`. Returns false if there is no memory. */
bool sward_trunk_caches_ensure(TrunkCaches *caches, Memory *memory, size_t count);

static inline bool trunk_cache_covers(const TrunkCache *cache, const Plants *plants,
                                      Footprint wanted) {
    Footprint covered = cache->covered;
    return cache->revision == plants->revision + 1 && covered.min_x <= wanted.min_x &&
           covered.min_z <= wanted.min_z && covered.max_x >= wanted.max_x &&
           covered.max_z >= wanted.max_z;
}

/* A quick test that saves most queries. If it is true, no trunk overlaps `aabb`. */
static inline bool trunk_cache_rules_out(const TrunkCache *cache, const Plants *plants,
                                         const Aabb *aabb) {
    Footprint wanted = footprint_of(aabb);
    if (!trunk_cache_covers(cache, plants, wanted) || cache->count > CACHED_TRUNKS)
        return false;
    for (size_t i = 0; i < cache->count; i++)
        if (footprints_overlap(cache->footprints[i], wanted))
            return false;
    return true;
}

/* Prefetches what trunk_cache_rules_out reads. */
ALWAYS_INLINE void trunk_cache_prefetch(const TrunkCache *cache) {
    prefetch(cache, offsetof(TrunkCache, trunks));
}

/* Visits the same trunks as sward_trunks_query_aabb. `velocity` says where the next searches are
 * likely to be. */
void sward_trunk_cache_query(TrunkCache *cache, const Plants *plants, const Aabb *aabb,
                             Vec3f velocity, TrunkVisitor *visit, void *context);

/* This is sward_trunk_by_id, but quicker if the cache has the trunk. */
Trunk sward_trunk_cache_find(const TrunkCache *cache, const Plants *plants, uint32_t id);

#endif
