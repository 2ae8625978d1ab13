/* Benders and explosions, which push plants as the wind does. docs/models.md has the formulas, and
 * basics.h the rules that all entities share. */
#ifndef SWARD_FORCES_H
#define SWARD_FORCES_H

#include "basics.h"

/* A bender is an invisible sphere that plants lean away from. Attach one to a character or a
 * vehicle that the host simulates. */
typedef struct sward_bender_desc {
    size_t struct_size;
    const char *name;    /* Optional. It must be unique among the world's benders. */
    sward_vec3 position; /* The centre. Its y may be SWARD_ON_GROUND. */
    sward_path path;     /* Makes it move. Set either this or `position`. */
    double above;        /* Height over the ground in metres, if y is SWARD_ON_GROUND. */
    double start;        /* World time at which it begins to act, in seconds. */
    double end;          /* World time at which it stops acting, or SWARD_NEVER. */
    double radius;       /* Plants whose stem is within this many metres lean away. */
    double strength;     /* Multiplies each species' `bend_response`. The product is capped at 1. */
    sward_repeat repeat; /* Adds several copies on a grid. */
    uint64_t user;       /* The host's own value; see basics.h. */
} sward_bender_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_bender_init(sward_bender_desc *desc, size_t struct_size);
static inline sward_bender_desc sward_bender_defaults(void) {
    sward_bender_desc desc;
    sward_bender_init(&desc, sizeof desc);
    return desc;
}

/* Identifies a bender. */
typedef struct sward_bender_id {
    uint32_t value;
} sward_bender_id;

/* Adds a bender. After its `end` the world removes it if `retire` is on, and otherwise keeps it
 * until you do. `id` may be NULL. */
SWARD_API sward_status sward_bender_add(sward_world *world, const sward_bender_desc *desc,
                                        sward_bender_id *id, sward_error *error);

/* Replaces a bender's description. If that moves it, the next step sweeps it from the old position
 * to the new one, and bends the plants in between. To teleport a bender, remove it and add
 * another. */
SWARD_API sward_status sward_bender_update(sward_world *world, sward_bender_id id,
                                           const sward_bender_desc *desc, sward_error *error);

/* Removes a bender. The plants that it pressed recover in their usual time. */
SWARD_API sward_status sward_bender_remove(sward_world *world, sward_bender_id id,
                                           sward_error *error);

/* Gets the description that a bender was last given. `desc` must have come from
 * sward_bender_defaults(). */
SWARD_API sward_status sward_bender_get(const sward_world *world, sward_bender_id id,
                                        sward_bender_desc *desc, sward_error *error);

/* Finds the bender called `entry_name`, or the first remaining copy of a repeated one. */
SWARD_API sward_status sward_bender_find(const sward_world *world, const char *entry_name,
                                         sward_bender_id *id, sward_error *error);

/* An explosion, which pushes plants and bodies in two phases. First a shock acts at once on
 * everything within `radius`. Then a ring-shaped blast wave travels outward from there. */
typedef struct sward_explosion_desc {
    size_t struct_size;
    const char *name;    /* Optional. It must be unique among the world's explosions. */
    bool ignite;         /* Whether it makes one attempt to ignite what is within `radius`. */
    sward_vec3 position; /* The centre. Its y may be SWARD_ON_GROUND. */
    double above;        /* Height over the ground in metres, if y is SWARD_ON_GROUND. */
    double time; /* World time of the detonation, in seconds. A time in the past means now. */
    double size; /* The yield in kg of TNT. */
    /* The shock's radius in metres. SWARD_AUTO is 3 times the cube root of `size`. */
    double radius;
    /* How long the shock lasts, in seconds. It starts as 0.15. Set it to SWARD_AUTO for the default
     * of the world's version. [0.15; 0.15 times the cube root of `size`] */
    double shock_time;
    /* The shock's strength at the centre. To a body, 1 is a pressure of 1000 Pa. */
    double strength;
    /* The distance in metres at which the wave dies out. SWARD_AUTO is 4 times `radius`, and 0
     * means that there is no wave. */
    double wave_radius;
    double wave_width;   /* The wave's thickness in metres. SWARD_AUTO is half of `radius`. */
    double wave_speed;   /* The wave's speed in m/s. */
    sward_repeat repeat; /* Adds several copies on a grid. */
    uint64_t user;       /* The host's own value; see basics.h. */
} sward_explosion_desc;

/* The explosion of a projectile that hits, or of a body that bursts. The members after `given` mean
 * the same as in sward_explosion_desc. */
typedef struct sward_charge {
    bool given; /* Set this to make the projectile or the body explode. */
    bool ignite;
    double size, radius, shock_time, strength;
    double wave_radius, wave_width, wave_speed;
} sward_charge;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_explosion_init(sward_explosion_desc *desc, size_t struct_size);
static inline sward_explosion_desc sward_explosion_defaults(void) {
    sward_explosion_desc desc;
    sward_explosion_init(&desc, sizeof desc);
    return desc;
}

/* Identifies an explosion. `value` is the id that its events carry. */
typedef struct sward_explosion_id {
    uint32_t value;
} sward_explosion_id;

/* Schedules an explosion. The world removes it once its shock and its wave have ended; its id is
 * invalid from then on. `id` may be NULL. */
SWARD_API sward_status sward_explosion_add(sward_world *world, const sward_explosion_desc *desc,
                                           sward_explosion_id *id, sward_error *error);

/* Replaces an explosion's description. One that has gone off continues from the same age, unless
 * you change `time`. */
SWARD_API sward_status sward_explosion_update(sward_world *world, sward_explosion_id id,
                                              const sward_explosion_desc *desc, sward_error *error);

/* Cancels an explosion that is still to come, or ends one that is in progress. */
SWARD_API sward_status sward_explosion_remove(sward_world *world, sward_explosion_id id,
                                              sward_error *error);

/* Gets the description that an explosion was last given. `desc` must have come from
 * sward_explosion_defaults(). For its actual times and sizes, see sward_explosion_info_get. */
SWARD_API sward_status sward_explosion_get(const sward_world *world, sward_explosion_id id,
                                           sward_explosion_desc *desc, sward_error *error);

/* Finds the explosion called `entry_name`, or the first remaining copy of a repeated one. */
SWARD_API sward_status sward_explosion_find(const sward_world *world, const char *entry_name,
                                            sward_explosion_id *id, sward_error *error);

/* One explosion as it takes place. Its place and its times allow for `repeat`, and for a `time`
 * that was in the past. */
typedef struct sward_explosion_info {
    size_t struct_size;
    sward_vec3 centre;
    double start; /* World time of the detonation, in seconds. */
    double end;   /* World time at which both its shock and its wave are over. */
    /* These are as in its description, but never SWARD_AUTO. */
    double radius, shock_time, wave_radius, wave_width;
    uint64_t user;
} sward_explosion_info;

/* Both give an empty struct. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_explosion_info_init(sward_explosion_info *info, size_t struct_size);
static inline sward_explosion_info sward_explosion_info_defaults(void) {
    sward_explosion_info info;
    sward_explosion_info_init(&info, sizeof info);
    return info;
}

/* Describes an explosion that is still to come, or in progress. `info` must have come from
 * sward_explosion_info_defaults(). */
SWARD_API sward_status sward_explosion_info_get(const sward_world *world, sward_explosion_id id,
                                                sward_explosion_info *info, sward_error *error);

/* Where several forces act on one plant, it leans by a weighted average of them. These are the
 * weights, and only their ratios matter. */
typedef struct sward_force_weights_desc {
    size_t struct_size;
    double wind;    /* The weight of the wind. It must be greater than 0. */
    double bending; /* The weight of a bender. */
    double shock;   /* The weight of an explosion. */
} sward_force_weights_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_force_weights_init(sward_force_weights_desc *desc, size_t struct_size);
static inline sward_force_weights_desc sward_force_weights_defaults(void) {
    sward_force_weights_desc desc;
    sward_force_weights_init(&desc, sizeof desc);
    return desc;
}

/* Sets the weights for all the plants of the world. */
SWARD_API sward_status sward_force_weights_set(sward_world *world,
                                               const sward_force_weights_desc *desc,
                                               sward_error *error);

/* Copies the current weights into `desc`, which must have come from
 * sward_force_weights_defaults(). */
SWARD_API sward_status sward_force_weights_get(const sward_world *world,
                                               sward_force_weights_desc *desc, sward_error *error);

#endif
