/* Puts pictures on a map, with the world files that a GIS reads beside an image. */
#ifndef SWARD_CLI_PICTURE_WORLD_FILE_H
#define SWARD_CLI_PICTURE_WORLD_FILE_H

#include "util/exit_status.h"

#include <sward/sward.h>

/* A rectangle in the map coordinates of the terrain's georeference, or all 0 if it has none. */
typedef struct MapBounds {
    double west, south, east, north;
} MapBounds;

static inline bool is_on_map(MapBounds bounds) {
    return bounds.west < bounds.east;
}

static inline bool map_bounds_equal(MapBounds a, MapBounds b) {
    return a.west == b.west && a.south == b.south && a.east == b.east && a.north == b.north;
}

/* Returns where a rectangle of the world lies on the map. */
MapBounds map_bounds(const sward_world *world, sward_vec2 min, sward_vec2 max);

/* Writes NAME.pgw for NAME.png, whose top-left `width` by `height` pixels cover `bounds`. */
ExitStatus write_world_file(const char *png_path, MapBounds bounds, int width, int height);

#endif
