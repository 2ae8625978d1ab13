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

/* A thing's centre. */
static inline sward_vec3 land_locate(const Land *land, const Thing *thing, double time) {
    Spot spot = sward_thing_spot(thing, time);
    if (spot.on_ground)
        spot.point.y += land_height(land, spot.point.x, spot.point.z);
    return spot.point;
}

#endif
