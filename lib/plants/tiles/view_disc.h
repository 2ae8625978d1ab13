/* The disc that a view covers, and the tiles that it touches. */
#ifndef SWARD_PLANTS_TILES_VIEW_DISC_H
#define SWARD_PLANTS_TILES_VIEW_DISC_H

#include "plants/tiles/tiles.h"

#include <sward/views.h>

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

static inline TileRange tiles_around(const Patch *patch, Disc disc) {
    sward_vec2 at = disc.centre;
    return sward_tile_range(patch->recipe, (Rect){{at.x - disc.radius, at.z - disc.radius},
                                                  {at.x + disc.radius, at.z + disc.radius}});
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

/* Loops over the tiles of every tiled patch that a disc touches. It declares `patch`, and `id` as
 * EACH_TILE does. The second loop runs only once; it is there to declare the range. */
#define EACH_TOUCHED_TILE(id, patch, plants, disc)                                     \
    EACH_TILED_PATCH (patch, plants)                                                   \
        for (TileRange id##_range = tiles_around(patch, disc); id##_range.end_row > 0; \
             id##_range.end_row = 0)                                                   \
            EACH_TILE (id, patch, id##_range)                                          \
                if (touches_tile(disc, patch, id))

#endif
