/* Finds the tiled patches near a place, so that a world may have thousands.
 *
 * A query gives patches in the order of their list, and may give some that are not near. The last
 * few patches are in no BVH, and it always gives those. So a world with few has no BVH at all. */
#ifndef SWARD_PLANTS_TILES_PATCH_INDEX_H
#define SWARD_PLANTS_TILES_PATCH_INDEX_H

#include "plants/plants.h"

/* A query that is near more patches than this gives every patch. */
#define MAX_NEAR_PATCHES 256

void sward_patch_index_release(Tiles *tiles, Memory *memory);

/* Reserves memory for an index of up to `count` patches. Returns false if out of memory. */
bool sward_patch_index_reserve(Tiles *tiles, Memory *memory, size_t count);

/* Updates the index, `Tiles.bounds` and `max_trunk_radius`. Every patch from `first_new` on must
 * have just been added. Pass 0 after any other change to the patches, or to their species. */
void sward_patch_index_update(Plants *plants, size_t first_new);

/* An iterator that gives the patches in `near`, and then all from `rest` on. */
typedef struct PatchQuery {
    const Patches *patches;
    size_t next, near_count, rest;
    uint32_t near[MAX_NEAR_PATCHES];
} PatchQuery;

/* These narrow a query of all patches to those near a place. Use the inline functions below. */
void sward_patch_query_sweep(PatchQuery *query, const TieredBvh *index, const SlabSegment *region);
void sward_patch_query_rect(PatchQuery *query, const TieredBvh *index, Rect rect);

static inline void patch_query_all(PatchQuery *query, const Plants *plants) {
    query->patches = &plants->tiles.patches;
    query->next = query->near_count = query->rest = 0;
}

/* Starts a query for the patches that may have a stem, a trunk or a crown in a region. */
static inline void patch_query_along(PatchQuery *query, const Plants *plants,
                                     const SlabSegment *region) {
    patch_query_all(query, plants);
    if (plants->tiles.index)
        sward_patch_query_sweep(query, plants->tiles.index, region);
}

/* The same for a rectangle. It returns `query`. */
static inline PatchQuery *patch_query_near(PatchQuery *query, const Plants *plants, Rect rect) {
    patch_query_all(query, plants);
    if (plants->tiles.index)
        sward_patch_query_rect(query, plants->tiles.index, rect);
    return query;
}

/* Returns the next patch, or NULL when there are no more. */
static inline const Patch *patch_query_next(PatchQuery *query) {
    const Patches *patches = query->patches;
    if (query->next < query->near_count)
        return &patches->items[query->near[query->next++]];
    return query->rest < patches->count ? &patches->items[query->rest++] : NULL;
}

/* Loops over the tiled patches near a rectangle, and declares `patch`. The outer loop runs only
 * once; it is there to declare the query. */
#define EACH_PATCH_NEAR(patch, plants, rect)                                                       \
    for (PatchQuery patch##_query, *patch##_once = patch_query_near(&patch##_query, plants, rect); \
         patch##_once; patch##_once = NULL)                                                        \
        for (const Patch *(patch); ((patch) = patch_query_next(&patch##_query));)

#endif
