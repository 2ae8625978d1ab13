/* Sources of fire, rain, and queries about what is burning. docs/fire.md describes how fire
 * spreads, and basics.h the rules that all entities share. */
#ifndef SWARD_FIRE_H
#define SWARD_FIRE_H

#include "basics.h"

/* A fire is a source of ignition, such as a spark, a torch or a flamethrower. At each of its
 * ignition attempts, every unburnt plant within reach has a chance to catch fire, as has every body
 * with `fuel`. Those that burn then spread the fire themselves. */
typedef struct sward_fire_desc {
    size_t struct_size;
    const char *name; /* Optional. It must be unique among the world's fires. */
    /* The most plants and bodies that this source may ignite, counting those that catch from others
     * that it lit. -1 means no limit. */
    int32_t budget;
    sward_vec3 position; /* The centre of the flame. Its y may be SWARD_ON_GROUND. */
    sward_path path;     /* Makes it move. Set either this or `position`. */
    double above;        /* Height over the ground in metres, if y is SWARD_ON_GROUND. */
    double start;        /* World time of the first attempt, in seconds. */
    double end;          /* World time at which the attempts stop, or SWARD_NEVER. */
    double interval;     /* Seconds between attempts. 0 is a single spark, which takes no `end`. */
    double radius;       /* How far the flame reaches, in metres. */
    double cone;         /* The full opening angle of the flame in degrees. 360 is a sphere. */
    sward_direction direction; /* The heading of the cone's axis. It needs a cone under 360. */
    double pitch;        /* Tilts the cone's axis upward, in degrees. It needs a cone under 360. */
    sward_repeat repeat; /* Adds several copies on a grid. */
    uint64_t user;       /* The host's own value; see basics.h. */

    /* Set either or both of these, in place of `position`, to add `count` fires at random places in
     * `area`. By default they are one fire and the whole world. Each place has a plant that can
     * burn within `radius`, if the area has any, so add the plants first. The fires have
     * consecutive ids, and sward_fire_get gives each one's place as its `position`. */
    sward_area area;
    int32_t count;
} sward_fire_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_fire_init(sward_fire_desc *desc, size_t struct_size);
static inline sward_fire_desc sward_fire_defaults(void) {
    sward_fire_desc desc;
    sward_fire_init(&desc, sizeof desc);
    return desc;
}

/* Identifies a source of fire. `value` is the id that events give as the cause of an ignition. */
typedef struct sward_fire_id {
    uint32_t value;
} sward_fire_id;

/* Adds a source of fire. If `retire` is on, the world removes it once it has gone out and nothing
 * still burns because of it. Otherwise it stays until you remove it. `id` may be NULL. */
SWARD_API sward_status sward_fire_add(sward_world *world, const sward_fire_desc *desc,
                                      sward_fire_id *id, sward_error *error);

/* Replaces a fire's description. Its attempts stay at `start` plus multiples of `interval`, so
 * moving it causes no extra attempt. The plants that it has already lit still count against its
 * budget. */
SWARD_API sward_status sward_fire_update(sward_world *world, sward_fire_id id,
                                         const sward_fire_desc *desc, sward_error *error);

/* Removes a source of fire. The plants that it lit go on burning and spreading the fire. */
SWARD_API sward_status sward_fire_remove(sward_world *world, sward_fire_id id, sward_error *error);

/* Gets the description that a fire was last given. `desc` must have come from
 * sward_fire_defaults(). */
SWARD_API sward_status sward_fire_get(const sward_world *world, sward_fire_id id,
                                      sward_fire_desc *desc, sward_error *error);

/* Finds the fire called `entry_name`, or the first remaining copy of a repeated one. */
SWARD_API sward_status sward_fire_find(const sward_world *world, const char *entry_name,
                                       sward_fire_id *id, sward_error *error);

/* A shower of rain. It puts out the burning plants under it, and makes plants too wet to ignite.
 * For a local shower, set `radius` and either `position` or `path`. With none of them, it rains
 * everywhere. */
typedef struct sward_rain_desc {
    size_t struct_size;
    const char *name;    /* Optional. It must be unique among the world's showers. */
    sward_vec3 position; /* The centre of the shower. */
    sward_path path;     /* Makes it move. Set either this or `position`. */
    double above;        /* This has no effect, because rain falls at every height. */
    double start;        /* World time at which it begins to act, in seconds. */
    double end;          /* World time at which it stops acting, or SWARD_NEVER. */
    double radius;       /* The radius of the ground that it falls on, in metres. */
    double dry_time;     /* How many seconds plants take to dry once the rain has left them. */
    sward_repeat repeat; /* Adds several copies on a grid. */
    uint64_t user;       /* The host's own value; see basics.h. */
} sward_rain_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_rain_init(sward_rain_desc *desc, size_t struct_size);
static inline sward_rain_desc sward_rain_defaults(void) {
    sward_rain_desc desc;
    sward_rain_init(&desc, sizeof desc);
    return desc;
}

/* Identifies a shower. `value` is the id that events give as the cause when a plant is put out. */
typedef struct sward_rain_id {
    uint32_t value;
} sward_rain_id;

/* Adds a shower. After its `end` the world removes it if `retire` is on, and otherwise keeps it
 * until you do. Either way, plants dry as usual. `id` may be NULL. */
SWARD_API sward_status sward_rain_add(sward_world *world, const sward_rain_desc *desc,
                                      sward_rain_id *id, sward_error *error);

/* Replaces a shower's description, from the next step on. */
SWARD_API sward_status sward_rain_update(sward_world *world, sward_rain_id id,
                                         const sward_rain_desc *desc, sward_error *error);

/* Removes a shower. The plants that it soaked dry over its `dry_time`. */
SWARD_API sward_status sward_rain_remove(sward_world *world, sward_rain_id id, sward_error *error);

/* Gets the description that a shower was last given. `desc` must have come from
 * sward_rain_defaults(). */
SWARD_API sward_status sward_rain_get(const sward_world *world, sward_rain_id id,
                                      sward_rain_desc *desc, sward_error *error);

/* Finds the shower called `entry_name`, or the first remaining copy of a repeated one. */
SWARD_API sward_status sward_rain_find(const sward_world *world, const char *entry_name,
                                       sward_rain_id *id, sward_error *error);

/* Returns whether any flame is within `radius` metres of `point`, whose y may be SWARD_ON_GROUND.
 * The flame of an active source fills its sphere or cone. The flame of a burning plant surrounds
 * its stem, out to half the plant's spread radius, and likewise that of a burning body its surface.
 * With `occlusion`, a flame does not count if a static body keeps it from the point. */
SWARD_API bool sward_flame_at(const sward_world *world, sward_vec3 point, double radius);

/* Whether plants or bodies are burning, or could yet be ignited by something in the world. */
typedef enum sward_fire_outlook {
    /* Nothing is burning, and nothing is left that could start a fire. */
    SWARD_FIRE_OUT = 0,
    /* Nothing is burning, and the only sources left have started and will never end. */
    SWARD_FIRE_POSSIBLE = 1,
    /* Nothing is burning, but an ignition attempt or an igniting explosion is still to come. */
    SWARD_FIRE_COMING = 2,
    /* At least one plant or body is burning or due to ignite, or a brand is in flight. */
    SWARD_FIRE_BURNING = 3
} sward_fire_outlook;

/* Returns the outlook in the current frame. Use it to end a run once the fire is over. */
SWARD_API sward_fire_outlook sward_world_fire_outlook(const sward_world *world);

#endif
