/* Terrain, rivers, crossings and forests, and asking about them. */
#ifndef SWARD_LAND_H
#define SWARD_LAND_H

#include "events.h"

typedef struct sward_hills {
    double height; /* 0 is none */
    double wavelength;
} sward_hills;

/* Set `hills` or `heights`, or neither for flat ground. It goes in sward_world_desc. */
typedef struct sward_terrain_desc {
    size_t struct_size;
    sward_hills hills;
    sward_own_seed seed;
    const float *heights; /* rows from north to south, which span the world */
    int32_t columns, rows;
} sward_terrain_desc;

SWARD_DEFAULTS(terrain)

/* Set `from` and `to`, or `count`. They go in sward_world_desc. */
typedef struct sward_river_desc {
    size_t struct_size;
    const char *name;
    sward_vec2 from, control, to;
    int32_t count;
    int32_t segments;
    double margin;
    double width, depth, flow;
    int32_t crossings;
    sward_own_seed seed;
    sward_repeat repeat;
} sward_river_desc;

SWARD_DEFAULTS(river)

/* A bridge over the nearest river. Those that rivers place themselves have the first ids. */
typedef struct sward_crossing_desc {
    size_t struct_size;
    const char *name;
    sward_vec3 position;
    double width;
    sward_repeat repeat;
} sward_crossing_desc;

SWARD_THING(crossing)

/* Set `polygon` or `count`.
 *
 * The area SWARD_AREA_FORESTS has a forest as soon as it is added. Its trees, cover and rows of the
 * "forests" table come with sward_forests_grow, or else the next step. Updating or removing a
 * forest calls that too. An update of more than its porosity plants it afresh, and its trees are
 * removed with it. */
typedef struct sward_forest_desc {
    size_t struct_size;
    const char *name;
    sward_polygon polygon;
    int32_t count;
    const sward_polygon
        *shapes; /* round the origin, about 1 in radius; none is the built-in three */
    size_t shape_count;
    double radius;
    sward_range scale;
    double skew;
    const char *species; /* NULL is "tree" */
    double spacing;
    sward_range tree_scale;
    double porosity;
    sward_own_seed seed;
    sward_repeat repeat;
} sward_forest_desc;

SWARD_THING(forest)

/* If it fails, the forests before the one at fault have grown. */
SWARD_API sward_status sward_forests_grow(sward_world *world, sward_error *error);

/* The queries read the present frame. Any number of threads may ask at once. Points beyond 100 km
 * read as the nearest point within. */

/* On a crossing, its deck. */
SWARD_API double sward_ground_at(const sward_world *world, sward_vec2 point);

/* Also under a crossing. */
SWARD_API bool sward_in_water(const sward_world *world, sward_vec2 point);

/* Not where its trees have burnt or broken. */
SWARD_API bool sward_in_forest(const sward_world *world, sward_vec2 point);

/* Dry, or on a crossing. */
SWARD_API bool sward_is_passable(const sward_world *world, sward_vec2 point);

/* Whether a disc is clear of water, or between a crossing's sides, and clear of the bodies and
 * walkers within 2 m over the ground. */
SWARD_API bool sward_can_place(const sward_world *world, sward_vec2 centre, double radius);

typedef struct sward_place {
    double ground;
    sward_vec2 gradient; /* of the terrain: its rise for each metre east and south */
    double water_level;  /* this and `flow`, in m/s, are 0 where it is dry */
    sward_vec2 flow;
    bool water, forest, passable;
} sward_place;

/* A `y` may be SWARD_ON_GROUND. */
typedef struct sward_segment {
    sward_vec3 from, to;
} sward_segment;

typedef struct sward_hit {
    sward_list list; /* SWARD_LIST_NONE if the way is clear */
    uint32_t id;
    double share; /* of the way; 1 if it is clear */
    sward_vec3 point;
    sward_vec3 normal; /* back along the segment, for a forest */
} sward_hit;

/* What a projectile would hit. */
SWARD_API sward_hit sward_first_hit(const sward_world *world, sward_segment segment);

/* The same in batches, which are spread over the world's threads, so the call must be alone. */
SWARD_API void sward_places_at(sward_world *world, const sward_vec2 *points, size_t count,
                               sward_place *places);
SWARD_API void sward_can_place_each(sward_world *world, const sward_vec2 *centres, size_t count,
                                    double radius, bool *answers);
SWARD_API void sward_first_hits(sward_world *world, const sward_segment *segments, size_t count,
                                sward_hit *hits);

#endif
