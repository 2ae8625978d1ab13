/* The disc that a view covers, and the tiles that it touches. */
#ifndef SWARD_PLANTS_TILES_VIEW_DISC_H
#define SWARD_PLANTS_TILES_VIEW_DISC_H

#include "plants/tiles/tiles.h"

#include <sward/views.h>

/* A tile in view costs at least as much as this many plants, even if it has none. */
#define MIN_TILE_PLANTS 16

typedef struct Disc {
    sward_vec2 centre;
    double radius;
} Disc;

static inline double view_radius(const void *desc) {
    return ((const sward_view_desc *)desc)->radius;
}

static inline sward_vec2 view_centre(const Entity *view, double time) {
    sward_vec3 point = sward_entity_placement(view, time).point;
    return (sward_vec2){point.x, point.z};
}

static inline Disc view_disc(const Entity *view, Clock now) {
    return (Disc){view_centre(view, clock_time(now)), view_radius(entity_desc(view))};
}

static inline Rect disc_rect(Disc disc) {
    sward_vec2 at = disc.centre;
    return (Rect){{at.x - disc.radius, at.z - disc.radius},
                  {at.x + disc.radius, at.z + disc.radius}};
}

static inline double distance_squared_to_tile(sward_vec2 point, const Patch *patch, uint32_t id) {
    Rect rect = tile_rect(patch, id);
    double x = point.x - clamp(point.x, rect.min.x, rect.max.x),
           z = point.z - clamp(point.z, rect.min.z, rect.max.z);
    return x * x + z * z;
}

static inline bool touches_tile(Disc disc, const Patch *patch, uint32_t id) {
    return distance_squared_to_tile(disc.centre, patch, id) <= disc.radius * disc.radius;
}

/* Loops over the tiles of a patch that a disc touches, and declares `id` as EACH_TILE does. The
 * outer loop runs only once; it is there to declare the range. */
#define EACH_TOUCHED_TILE(id, patch, disc)                                          \
    for (TileRange id##_range = sward_tile_range((patch)->recipe, disc_rect(disc)); \
         id##_range.end_row > 0; id##_range.end_row = 0)                            \
        EACH_TILE (id, patch, id##_range)                                           \
            if (touches_tile(disc, patch, id))

#endif
