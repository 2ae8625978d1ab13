/* The ground: level, at y = 0, and dry. */
#ifndef SWARD_LAND_LAND_H
#define SWARD_LAND_LAND_H

#include "base/roster.h"

typedef struct Land {
    sward_vec2 min, max;
    double level;
} Land;

static inline double land_height(const Land *land, double x, double z) {
    (void)x, (void)z;
    return land->level;
}

/* The rise of the ground for each metre east and south. */
static inline sward_vec2 land_gradient(const Land *land, double x, double z) {
    return (sward_vec2){land_height(land, x + 0.5, z) - land_height(land, x - 0.5, z),
                        land_height(land, x, z + 0.5) - land_height(land, x, z - 0.5)};
}

static inline sward_vec3 land_resolve(const Land *land, Spot spot) {
    if (spot.on_ground)
        spot.point.y += land_height(land, spot.point.x, spot.point.z);
    return spot.point;
}

/* A host's point, within the limit of coordinates and with its y resolved. */
static inline sward_vec3 land_admit(const Land *land, sward_vec3 point) {
    point.x = clamp(point.x, -MAX_COORDINATE, MAX_COORDINATE);
    point.z = clamp(point.z, -MAX_COORDINATE, MAX_COORDINATE);
    point.y = point.y == SWARD_ON_GROUND ? land_height(land, point.x, point.z)
                                         : clamp(point.y, -MAX_COORDINATE, MAX_COORDINATE);
    return point;
}

/* A thing's centre. */
static inline sward_vec3 land_locate(const Land *land, const Thing *thing, double time) {
    return land_resolve(land, sward_thing_spot(thing, time));
}

#endif
