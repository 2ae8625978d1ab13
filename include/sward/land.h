/* Terrain, rivers, lakes, crossings and forests, and spatial queries such as ground height and ray
 * casts. docs/land.md describes the land, and basics.h the rules that all entities share. */
#ifndef SWARD_LAND_H
#define SWARD_LAND_H

#include "events.h"

/* Rolling hills that are generated from noise. */
typedef struct sward_hills {
    double height;     /* The ground lies between y = 0 and this many metres. 0 means no hills. */
    double wavelength; /* The typical distance between hilltops, in metres. */
} sward_hills;

/* The terrain's heightfield, which goes in sward_world_desc and cannot change later. Set either
 * `hills` or `heights`, or neither for flat ground. */
typedef struct sward_terrain_desc {
    size_t struct_size;
    sward_hills hills;
    sward_own_seed seed; /* An optional seed for the hills. */
    /* A row-major grid of heights in metres, or NULL. The first row lies on the world's north edge
     * and the last on its south edge, and each row runs from the west edge to the east. */
    const float *heights;
    int32_t columns, rows; /* The size of that grid, which is at least 2 by 2. */
    /* Where the world lies on a map: the map coordinates of its west, south, east and north edges,
     * or all 0. It is only kept, so that results can be put back on the map. */
    double georeference[4];
} sward_terrain_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_terrain_init(sward_terrain_desc *desc, size_t struct_size);
static inline sward_terrain_desc sward_terrain_defaults(void) {
    sward_terrain_desc desc;
    sward_terrain_init(&desc, sizeof desc);
    return desc;
}

/* Gets the terrain's georeference. Returns false, and gives zeros, if it has none. */
SWARD_API bool sward_terrain_georeference(const sward_world *world, double georeference[4]);

/* One river, or several random ones. Rivers go in sward_world_desc and cannot change later. Set
 * `from` and `to`, or `points`, or `count`. */
typedef struct sward_river_desc {
    size_t struct_size;
    const char *name; /* Optional. It must be unique among the world's rivers. */
    sward_vec2 from;  /* The source, which must be inside the world. */
    /* The control point of its quadratic Bezier curve. Unset, it is straight. */
    sward_vec2 control;
    sward_vec2 to;    /* The mouth. The river ends sooner if it meets an earlier river. */
    int32_t count;    /* How many random rivers to generate, or -1 for a given course. */
    int32_t segments; /* The least number of straight pieces that approximate the curve. */
    /* Keeps random rivers this many metres from the world's corners and edges. SWARD_AUTO is a
     * tenth of the world's shorter side, or a twentieth if they follow the land. */
    double margin;
    double width;        /* The width before any tributary joins it, in metres. */
    double depth;        /* The depth in the middle, in metres. */
    double flow;         /* The water's speed in m/s. */
    int32_t crossings;   /* How many bridges to place along each river. */
    sward_own_seed seed; /* An optional seed for the courses of random rivers. */
    sward_repeat repeat; /* Copies a given river along x and z. */
    /* The points that a smooth course passes through, from source to mouth, or NULL. There must be
     * at least two, all inside the world. */
    const sward_vec2 *points;
    size_t point_count;
    /* How far it winds to either side of its course at most, in metres. SWARD_AUTO is 3 widths for
     * a random river that follows the land, and 0 for any other. */
    double meander;
    /* How far from the water the land may be cut back, in metres. SWARD_AUTO is 2 widths for a
     * river that follows the land, and 16 for any other. */
    double bank;
    /* Whether random rivers run downhill along the valleys. It also picks the defaults of `meander`
     * and `bank`. [off; on] */
    sward_switch follow_land;
    uint64_t user; /* The host's own value; see basics.h. */
} sward_river_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_river_init(sward_river_desc *desc, size_t struct_size);
static inline sward_river_desc sward_river_defaults(void) {
    sward_river_desc desc;
    sward_river_init(&desc, sizeof desc);
    return desc;
}

/* A lake floods the hollow that holds its position, and no other. Lakes go in sward_world_desc and
 * cannot change later. Of two in one hollow, the higher takes in the lower. */
typedef struct sward_lake_desc {
    size_t struct_size;
    const char *name;    /* Optional. It must be unique among the world's lakes. */
    sward_vec2 position; /* Any point of the lake, inside the world. */
    double level;        /* The y of the surface, which must be above the ground at `position`. */
    uint64_t user;       /* The host's own value; see basics.h. */
} sward_lake_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_lake_init(sward_lake_desc *desc, size_t struct_size);
static inline sward_lake_desc sward_lake_defaults(void) {
    sward_lake_desc desc;
    sward_lake_init(&desc, sizeof desc);
    return desc;
}

/* A crossing is a bridge with a flat deck, which spans the nearest river at a right angle. */
typedef struct sward_crossing_desc {
    size_t struct_size;
    const char *name;    /* Optional. It must be unique among the world's crossings. */
    sward_vec3 position; /* A point within 10 m of a river. Its y may be SWARD_ON_GROUND. */
    double width;        /* The width of the deck from side to side, in metres. */
    sward_repeat repeat; /* Adds several copies on a grid. */
    uint64_t user;       /* The host's own value; see basics.h. */
} sward_crossing_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_crossing_init(sward_crossing_desc *desc, size_t struct_size);
static inline sward_crossing_desc sward_crossing_defaults(void) {
    sward_crossing_desc desc;
    sward_crossing_init(&desc, sizeof desc);
    return desc;
}

/* Identifies a crossing. `value` is what the "id" column of the "crossings" table holds. The
 * crossings that rivers place themselves have the first ids. */
typedef struct sward_crossing_id {
    uint32_t value;
} sward_crossing_id;

/* Adds a crossing, which queries see at once. The call fails if there is no river within 10 m of
 * the position, or if that is in a lake. `id` may be NULL. */
SWARD_API sward_status sward_crossing_add(sward_world *world, const sward_crossing_desc *desc,
                                          sward_crossing_id *id, sward_error *error);

/* Replaces a crossing's description, and lays its deck again over the river that is nearest to the
 * position. The call fails if there is none within 10 m. */
SWARD_API sward_status sward_crossing_update(sward_world *world, sward_crossing_id id,
                                             const sward_crossing_desc *desc, sward_error *error);

/* Removes a crossing, and wakes the bodies that rested on it. */
SWARD_API sward_status sward_crossing_remove(sward_world *world, sward_crossing_id id,
                                             sward_error *error);

/* Gets the description that a crossing was last given; the ends of its deck are in the table.
 * `desc` must have come from sward_crossing_defaults(). */
SWARD_API sward_status sward_crossing_get(const sward_world *world, sward_crossing_id id,
                                          sward_crossing_desc *desc, sward_error *error);

/* Finds the crossing called `entry_name`, or the first remaining copy of a repeated one. */
SWARD_API sward_status sward_crossing_find(const sward_world *world, const char *entry_name,
                                           sward_crossing_id *id, sward_error *error);

/* One forest, or several random ones. A forest is an outline filled with trees, which are ordinary
 * plants. The space under its standing trees is cover, which slows the wind and stops projectiles.
 * Set either `polygon` or `count`. */
typedef struct sward_forest_desc {
    size_t struct_size;
    const char *name;      /* Optional. It must be unique among the world's forests. */
    sward_polygon polygon; /* The outline in world space. */
    int32_t count;         /* How many random forests to generate, or -1 to use `polygon`. */

    /* These five shape random forests. `shapes` is an array of outlines to choose from, each around
     * the origin with a radius of about 1. If it is empty, three built-in outlines are used. */
    const sward_polygon *shapes;
    size_t shape_count;
    double radius;     /* The radius of an outline before it is stretched, in metres. */
    sward_range scale; /* The range of the random stretch along each axis. */
    double skew;       /* The largest random shear. */

    const char *species;    /* The name of the trees' species. NULL means "tree". */
    double spacing;         /* The least distance between trees, in metres. */
    sward_range tree_scale; /* The range of each tree's random scale. */
    double porosity;     /* The fraction of the wind that remains below the canopy, from 0 to 1. */
    sward_own_seed seed; /* An optional seed for the outlines and the trees. */
    sward_repeat repeat; /* Copies a given polygon along x and z. */
    uint64_t user;       /* The host's own value, which its cover and its trees give back. */
} sward_forest_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_forest_init(sward_forest_desc *desc, size_t struct_size);
static inline sward_forest_desc sward_forest_defaults(void) {
    sward_forest_desc desc;
    sward_forest_init(&desc, sizeof desc);
    return desc;
}

/* Identifies a forest. `value` is what the "forest" column of the "forests" table holds. */
typedef struct sward_forest_id {
    uint32_t value;
} sward_forest_id;

/* Adds one forest, or `count` of them with consecutive ids. SWARD_AREA_FORESTS includes the new
 * outlines at once. The trees, the cover and the rows of the "forests" table come with
 * sward_forests_grow, or else with the next step. `id` may be NULL. */
SWARD_API sward_status sward_forest_add(sward_world *world, const sward_forest_desc *desc,
                                        sward_forest_id *id, sward_error *error);

/* Replaces the description of one forest, so `desc` must not ask for several. If the outline, the
 * seed, the species, the spacing or the trees' scale changes, the old trees are removed and new
 * ones are planted. The call ends with sward_forests_grow, and is undone if that fails. */
SWARD_API sward_status sward_forest_update(sward_world *world, sward_forest_id id,
                                           const sward_forest_desc *desc, sward_error *error);

/* Removes a forest with its trees and its cover. The call ends with sward_forests_grow, and is
 * undone if that runs out of memory. Another forest that cannot be planted does not make it fail.
 */
SWARD_API sward_status sward_forest_remove(sward_world *world, sward_forest_id id,
                                           sward_error *error);

/* Gets a forest's actual outline as `polygon`, even if it is a random forest or a copy, with its
 * `species`, `spacing`, `tree_scale`, `porosity` and `user`. The other members, including `name`,
 * get their defaults. `desc` must have come from sward_forest_defaults(). */
SWARD_API sward_status sward_forest_get(const sward_world *world, sward_forest_id id,
                                        sward_forest_desc *desc, sward_error *error);

/* Finds the forest called `entry_name`, or the first that remains of those added under that
 * name. */
SWARD_API sward_status sward_forest_find(const sward_world *world, const char *entry_name,
                                         sward_forest_id *id, sward_error *error);

/* Plants the trees and builds the cover of every forest that does not have them yet. Each step does
 * this first, so call it only if you need them sooner. If it fails, none is planted. */
SWARD_API sward_status sward_forests_grow(sward_world *world, sward_error *error);

/* The queries below read the current frame. Any number of threads may call those that take a const
 * world at once. Coordinates are clamped to within 100 km of the origin. */

/* Returns the height of the ground at a point. On a crossing, that is the height of the deck. */
SWARD_API double sward_ground_at(const sward_world *world, sward_vec2 point);

/* Returns whether a point is in a river or a lake, even if a crossing spans it there. */
SWARD_API bool sward_in_water(const sward_world *world, sward_vec2 point);

/* Returns whether a point is under forest cover. There is none where the trees are burnt or
 * broken. */
SWARD_API bool sward_in_forest(const sward_world *world, sward_vec2 point);

/* Returns whether a point is on a crossing, or on dry land that is no steeper than the world's
 * `passable_slope`. */
SWARD_API bool sward_is_passable(const sward_world *world, sward_vec2 point);

/* Returns whether there is room to place an object with a circular footprint. The disc must be
 * clear of water, or lie between the sides of a crossing. No body, walker or trunk may overlap it
 * within 2 m over the ground. */
SWARD_API bool sward_can_place(const sward_world *world, sward_vec2 centre, double radius);

/* What the land is like at one point, as sward_places_at reports it. */
typedef struct sward_place {
    double ground;       /* The height that sward_ground_at gives. */
    sward_vec2 gradient; /* The terrain's rise per metre along +X and along +Z. */
    double water_level;  /* The y of the water's surface, or 0 on dry land. */
    sward_vec2 flow;     /* The water's velocity in m/s, or 0 on dry land. */
    bool water;          /* The result of sward_in_water. */
    bool forest;         /* The result of sward_in_forest. */
    bool passable;       /* The result of sward_is_passable. */
} sward_place;

/* A line segment in world space. The y of either end may be SWARD_ON_GROUND. */
typedef struct sward_segment {
    sward_vec3 from, to;
} sward_segment;

/* The result of a ray cast. */
typedef struct sward_hit {
    sward_list list;  /* The type of what was hit, or SWARD_LIST_NONE if nothing was. */
    uint32_t id;      /* The id of what was hit. */
    double share;     /* The fraction of the segment before the hit, or 1 if there is no hit. */
    sward_vec3 point; /* The point of the hit in world space. */
    /* The unit surface normal. For a forest, it points back along the segment. */
    sward_vec3 normal;
} sward_hit;

/* Casts a ray along a segment, and returns the nearest hit. It hits what a projectile would: the
 * ground, crossings, forest cover, bodies, walkers and trunks, but not water or other plants. To
 * choose what it hits, use sward_cast_ray. */
SWARD_API sward_hit sward_first_hit(const sward_world *world, sward_segment segment);

/* The batch queries below read `count` inputs and write `count` results to the caller's array. They
 * run on the world's threads, so each needs exclusive access to the world. */

/* Describes the land at each point. */
SWARD_API void sward_places_at(sward_world *world, const sward_vec2 *points, size_t count,
                               sward_place *places);

/* Runs sward_can_place for each centre, with the same radius. */
SWARD_API void sward_can_place_each(sward_world *world, const sward_vec2 *centres, size_t count,
                                    double radius, bool *answers);

/* Runs sward_first_hit for each segment. */
SWARD_API void sward_first_hits(sward_world *world, const sward_segment *segments, size_t count,
                                sward_hit *hits);

#endif
