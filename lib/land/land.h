/* The land: its terrain, rivers, crossings and forests. */
#ifndef SWARD_LAND_LAND_H
#define SWARD_LAND_LAND_H

#include "land/crossings.h"
#include "land/forests.h"

#include <sward/world.h>

#define LAND_MODEL 1

typedef struct Land {
    sward_vec2 min, max;
    Terrain terrain;
    Rivers rivers;
    Crossings crossings;
    Forests forests;
} Land;

void sward_land_open(Land *land, const sward_world_desc *desc);
void sward_land_release(Land *land, Memory *memory);

void sward_land_keep(Land *land, Tape *tape, Clock now);

/* Makes the terrain and the rivers, with the crossings that they place. */
sward_status sward_land_shape(Land *land, Memory *memory, const sward_world_desc *desc,
                              sward_error *error);

sward_hit sward_land_cast(const Land *land, sward_vec3 from, sward_vec3 to);

/* What things stand on: the terrain, or a deck over it. */
static inline double land_height(const Land *land, double x, double z) {
    double height = terrain_at(&land->terrain, (sward_vec2){x, z}).height;
    if (land->crossings.table.count == 0)
        return height;
    return greater(height, sward_deck_under(&land->crossings, (sward_vec2){x, z}));
}

static inline sward_vec2 land_gradient(const Land *land, double x, double z) {
    return terrain_at(&land->terrain, (sward_vec2){x, z}).gradient;
}

/* Whether a disc keeps its feet dry. */
static inline bool land_is_dry(const Land *land, sward_vec2 centre, double radius) {
    return sward_water_near(&land->rivers, centre, radius).distance >= radius ||
           sward_deck_carries(&land->crossings, &land->rivers, centre, radius);
}

static inline sward_vec3 land_resolve(const Land *land, Spot spot) {
    if (spot.on_ground)
        spot.point.y += land_height(land, spot.point.x, spot.point.z);
    return spot.point;
}

static inline sward_vec2 within_reach(sward_vec2 point) {
    return (sward_vec2){clamp(point.x, -MAX_COORDINATE, MAX_COORDINATE),
                        clamp(point.z, -MAX_COORDINATE, MAX_COORDINATE)};
}

/* A host's point, within the limit of coordinates and with its y resolved. */
static inline sward_vec3 land_admit(const Land *land, sward_vec3 point) {
    sward_vec2 at = within_reach(from_above(point));
    return (sward_vec3){at.x,
                        point.y == SWARD_ON_GROUND
                            ? land_height(land, at.x, at.z)
                            : clamp(point.y, -MAX_COORDINATE, MAX_COORDINATE),
                        at.z};
}

/* A thing's centre. */
static inline sward_vec3 land_locate(const Land *land, const Thing *thing, double time) {
    return land_resolve(land, sward_thing_spot(thing, time));
}

#endif
