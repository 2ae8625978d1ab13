#include "plants/trunk_cache.h"

/* A cache covers this many metres round a search, and this many seconds of motion, up to a limit in
 * metres. */
#define CACHE_MARGIN 0.4f
#define LOOK_AHEAD_TIME 0.5f
#define MAX_LOOK_AHEAD 3

/* Where trunks are sparse, those distances are doubled up to this many times. */
#define MAX_DOUBLINGS 3

bool sward_trunk_caches_ensure(TrunkCaches *caches, Memory *memory, size_t count) {
    if (!RESERVE(memory, caches, count))
        return false;
    while (caches->count < count)
        caches->items[caches->count++] = (TrunkCache){.revision = 0};
    return true;
}

static void remember_trunk(void *context, const Trunk *trunk) {
    TrunkCache *cache = context;
    size_t slot = cache->count++;
    if (slot >= CACHED_TRUNKS)
        return;
    Aabb aabb = trunk_aabb(trunk);
    cache->footprints[slot] = footprint_of(&aabb);
    cache->trunks[slot] = *trunk;
}

static void fill(TrunkCache *cache, const Plants *plants, const Aabb *aabb, Vec3f velocity) {
    if (cache->revision > 0 && cache->count <= CACHED_TRUNKS / 8 &&
        cache->doublings < MAX_DOUBLINGS)
        cache->doublings++;
    else if (cache->count > CACHED_TRUNKS * 3 / 4 && cache->doublings > 0)
        cache->doublings--;
    float scale = (float)(1 << cache->doublings), margin = scale * CACHE_MARGIN,
          x = scale * clamp_symmetric(velocity.x * LOOK_AHEAD_TIME, MAX_LOOK_AHEAD),
          z = scale * clamp_symmetric(velocity.z * LOOK_AHEAD_TIME, MAX_LOOK_AHEAD);
    Aabb covered = {{aabb->min[AXIS_X] - margin + minf(x, 0), -UNBOUNDED,
                     aabb->min[AXIS_Z] - margin + minf(z, 0)},
                    {aabb->max[AXIS_X] + margin + maxf(x, 0), UNBOUNDED,
                     aabb->max[AXIS_Z] + margin + maxf(z, 0)}};
    cache->revision = plants->revision + 1;
    cache->covered = footprint_of(&covered);
    cache->count = 0;
    sward_trunks_query_with_fallen(plants, &covered, remember_trunk, cache);
}

static bool is_standing(const Plants *plants, const Trunk *trunk) {
    return has_index(trunk->row) ? is_trunk_standing(plants, get_index(trunk->row))
                                 : sward_is_tiled_trunk_standing(plants, trunk->id);
}

void sward_trunk_cache_query(TrunkCache *cache, const Plants *plants, const Aabb *aabb,
                             Vec3f velocity, TrunkVisitor *visit, void *context) {
    Footprint wanted = footprint_of(aabb);
    if (!trunk_cache_covers(cache, plants, wanted))
        fill(cache, plants, aabb, velocity);
    while (cache->count > CACHED_TRUNKS && cache->doublings > 0)
        fill(cache, plants, aabb, velocity);
    if (cache->count > CACHED_TRUNKS) {
        sward_trunks_query_aabb(plants, aabb, visit, context);
        return;
    }
    for (size_t i = 0; i < cache->count; i++) {
        const Trunk *trunk = &cache->trunks[i];
        if (!footprints_overlap(cache->footprints[i], wanted))
            continue;
        Aabb bounds = trunk_aabb(trunk);
        if (aabb_overlaps(&bounds, aabb) && is_standing(plants, trunk))
            visit(context, trunk);
    }
}

Trunk sward_trunk_cache_find(const TrunkCache *cache, const Plants *plants, uint32_t id) {
    size_t count =
        cache->revision == plants->revision + 1 ? min_size(cache->count, CACHED_TRUNKS) : 0;
    for (size_t i = 0; i < count; i++)
        if (cache->trunks[i].id == id)
            return cache->trunks[i];
    return sward_trunk_by_id(plants, id);
}
