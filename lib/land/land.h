/* The land: its terrain, rivers, lakes, crossings and forests. */
#ifndef SWARD_LAND_LAND_H
#define SWARD_LAND_LAND_H

#include "land/crossings.h"
#include "land/forest_cover.h"

#include <sward/casts.h>
#include <sward/world.h>

/* The version of the land model, as reported to hosts. */
#define LAND_MODEL 1

typedef struct Land {
    sward_vec2 min, max; /* the world's bounds, equal to `terrain.bounds` */
    Terrain terrain;
    Rivers rivers;
    Lakes lakes;
    Crossings crossings;
    Forests forests;
    EntityList masks;        /* of sward_mask_desc */
    CachedHash terrain_hash; /* of the terrain and the water */
} Land;

void sward_land_init(Land *land, const sward_world_desc *desc);
void sward_land_release(Land *land, Memory *memory);

void sward_land_serialize(Land *land, Serializer *serializer, Clock now);
uint64_t sward_land_hash(Land *land, Jobs *jobs);

/* Generates the terrain, the lakes and the rivers, with the crossings that the rivers ask for. */
sward_status sward_land_generate(Land *land, Memory *memory, const sward_world_desc *desc,
                                 sward_error *error);

/* Adds the crossings that river number `river` asks for, as part of generating the land. */
sward_status sward_land_add_river_crossings(Land *land, Memory *memory, const RiverPath *path,
                                            size_t river, sward_error *error);

/* Returns a segment's first hit on forest cover, a deck or the terrain, among the SWARD_CAST_ flags
 * in `tables`. Cover is ignored before the fraction `cover_start` of the segment, which is from 0
 * to 1. */
sward_hit sward_land_raycast(const Land *land, sward_vec3 from, sward_vec3 to, double cover_start,
                             int32_t tables);

/* Returns where a segment first enters a river or a lake. One that starts under water misses. */
sward_hit sward_water_raycast(const Land *land, sward_vec3 from, sward_vec3 to);

/* Returns the height of the ground: the terrain, or a deck above it. */
static inline double land_height(const Land *land, double x, double z) {
    double height = terrain_sample(&land->terrain, (sward_vec2){x, z}).height;
    if (land->crossings.table.count == 0)
        return height;
    return maxd(height, sward_deck_height(&land->crossings, (sward_vec2){x, z}));
}

/* Returns the gradient of the terrain, ignoring decks. */
static inline sward_vec2 land_gradient(const Land *land, double x, double z) {
    return terrain_sample(&land->terrain, (sward_vec2){x, z}).gradient;
}

/* Returns the height and gradient of the ground: the terrain, or a level deck above it. */
static inline TerrainSample land_sample(const Land *land, sward_vec2 point) {
    TerrainSample terrain = terrain_sample(&land->terrain, point);
    double deck =
        land->crossings.table.count > 0 ? sward_deck_height(&land->crossings, point) : NO_DECK;
    return deck > terrain.height ? (TerrainSample){deck, {0, 0}} : terrain;
}

/* A slope may exceed a limit by about this many radians, so that one built to match it passes. */
#define SLOPE_TOLERANCE 1e-6

/* Returns whether a gradient is no steeper than an angle. It tests |gradient| <= tan(angle) without
 * dividing, so every gradient passes at 90 degrees. */
static inline bool is_gentle_slope(sward_vec2 gradient, SinCos angle) {
    double sine = angle.sin + SLOPE_TOLERANCE;
    return vec2_dot(gradient, gradient) * angle.cos * angle.cos <= sine * sine;
}

/* The water at a point. All of it is zero on dry land. */
typedef struct Water {
    bool is_present;
    double level;    /* the y of the surface */
    sward_vec2 flow; /* m/s */
} Water;

static inline bool land_has_water(const Land *land) {
    return land->rivers.table.count > 0 || land->lakes.labels;
}

/* Returns the water at a point. Where a river runs through a lake, that is the lake's. */
static inline Water land_water_at(const Land *land, sward_vec2 point) {
    double lake_level = lake_level_at(&land->lakes, &land->terrain, point);
    if (lake_level != NO_LAKE)
        return (Water){true, .level = lake_level};
    const Rivers *rivers = &land->rivers;
    if (rivers->table.count > 0) {
        NearestWater river = sward_nearest_water(rivers, point, 0);
        if (river.distance < 0)
            return (Water){true, water_level(rivers, river), water_velocity(rivers, river)};
    }
    return (Water){.is_present = false};
}

static inline bool land_is_water(const Land *land, sward_vec2 point) {
    return is_in_lake(&land->lakes, &land->terrain, point) ||
           (land->rivers.table.count > 0 && sward_is_near_river(&land->rivers, point, 0));
}

static inline bool land_is_under_water(const Land *land, sward_vec3 point) {
    Water water = land_water_at(land, (sward_vec2){point.x, point.z});
    return water.is_present && point.y < water.level;
}

/* Returns whether a point is in a river, or less than `distance` from a river or a lake's shore. */
static inline bool land_is_by_water(const Land *land, sward_vec2 point, double distance) {
    return sward_is_near_river(&land->rivers, point, distance) ||
           sward_shore_distance(&land->lakes, point, distance) != SWARD_NEVER;
}

/* Returns whether a disc is clear of water or supported by a deck. */
static inline bool land_is_dry(const Land *land, sward_vec2 centre, double radius) {
    if (is_near_lake(&land->lakes, &land->terrain, centre, radius))
        return sward_deck_holds_disc(&land->crossings, centre, radius);
    return !sward_is_near_river(&land->rivers, centre, radius) ||
           sward_deck_supports_disc(&land->crossings, &land->rivers, centre, radius);
}

/* Returns the world position of a placement, whose y may be relative to the ground. */
static inline sward_vec3 land_resolve_placement(const Land *land, Placement placement) {
    if (placement.on_ground)
        placement.point.y += land_height(land, placement.point.x, placement.point.z);
    return placement.point;
}

static inline sward_vec2 clamp_to_coordinate_limit(sward_vec2 point) {
    return (sward_vec2){clamp(point.x, -MAX_COORDINATE, MAX_COORDINATE),
                        clamp(point.z, -MAX_COORDINATE, MAX_COORDINATE)};
}

/* Clamps a point from the host to the coordinate limit, and replaces a y of SWARD_ON_GROUND with
 * the height of the ground. */
static inline sward_vec3 land_resolve_point(const Land *land, sward_vec3 point) {
    sward_vec2 point_xz = clamp_to_coordinate_limit(vec3_xz(point));
    return (sward_vec3){point_xz.x,
                        point.y == SWARD_ON_GROUND
                            ? land_height(land, point_xz.x, point_xz.z)
                            : clamp(point.y, -MAX_COORDINATE, MAX_COORDINATE),
                        point_xz.z};
}

/* Returns an entity's world position at `time`. */
static inline sward_vec3 land_entity_position(const Land *land, const Entity *entity, double time) {
    return land_resolve_placement(land, sward_entity_placement(entity, time));
}

#endif
