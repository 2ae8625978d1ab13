/* Wind zones, which add local winds, and shelters, which block the wind. docs/models.md has the
 * formulas, and basics.h the rules that all entities share. */
#ifndef SWARD_ZONES_H
#define SWARD_ZONES_H

#include "bodies.h"

/* The pattern of the wind inside a zone. */
typedef enum sward_zone_type {
    SWARD_ZONE_UNSET = -1,     /* The default, which you must replace. */
    SWARD_ZONE_VORTEX = 0,     /* It circles the axis counter-clockwise, like a tornado. */
    SWARD_ZONE_RADIAL = 1,     /* It blows outward from the axis, like a helicopter's downwash. */
    SWARD_ZONE_DIRECTIONAL = 2 /* It blows one way, like a fan. */
} sward_zone_type;

/* A wind zone is a vertical cylinder of unlimited height, whose wind is added to the global wind.
 * Set `type` and a place, and leave the members of other types at their defaults. */
typedef struct sward_zone_desc {
    size_t struct_size;
    const char *name; /* Optional. It must be unique among the world's zones. */
    sward_zone_type type;
    sward_vec3 position; /* A point on the axis. Its y may be SWARD_ON_GROUND. */
    sward_path path;     /* Makes it move. Set either this or `position`. */
    double above;        /* Height over the ground in metres, if y is SWARD_ON_GROUND. */
    double start;        /* World time at which it begins to act, in seconds. */
    double end;          /* World time at which it stops acting, or SWARD_NEVER. */
    double radius;       /* The cylinder's radius in metres. */
    double edge;       /* The outer fraction of the radius, over which the wind fades to nothing. */
    sward_range speed; /* The range of the speed, in m/s. A negative speed reverses the flow. */
    double speed_interval; /* Seconds between random values of the speed. */
    double pulse;          /* The frequency of regular pulses in the speed, in Hz. 0 means none. */
    double pulse_strength; /* The fraction of the speed that a surge adds at its peak. */

    /* These three are for a vortex. */
    double core_radius; /* Where it is fastest, in metres. SWARD_AUTO is a fifth of `radius`. */
    double inflow;      /* The speed toward the axis at the core radius, in m/s. */
    double lift;        /* The upward speed inside the core, in m/s. */

    /* These three are for a directional zone. */
    sward_direction direction; /* The mean heading that it blows toward. */
    double deviation;          /* How far the heading varies to either side, in degrees. */
    double direction_interval; /* Seconds between random values of the heading. */

    sward_repeat repeat; /* Adds several copies on a grid. */
    uint64_t user;       /* The host's own value; see basics.h. */
} sward_zone_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_zone_init(sward_zone_desc *desc, size_t struct_size);
static inline sward_zone_desc sward_zone_defaults(void) {
    sward_zone_desc desc;
    sward_zone_init(&desc, sizeof desc);
    return desc;
}

/* Identifies a wind zone. */
typedef struct sward_zone_id {
    uint32_t value;
} sward_zone_id;

/* Adds a wind zone. If its `start` has been reached, sward_wind_at includes it at once. After its
 * `end` the world removes it if `retire` is on, and otherwise keeps it until you do. `id` may be
 * NULL. */
SWARD_API sward_status sward_zone_add(sward_world *world, const sward_zone_desc *desc,
                                      sward_zone_id *id, sward_error *error);

/* Replaces a zone's description at once. Its random speed and heading are not restarted, so you can
 * move a zone in every frame. */
SWARD_API sward_status sward_zone_update(sward_world *world, sward_zone_id id,
                                         const sward_zone_desc *desc, sward_error *error);

/* Removes a zone, whose wind stops at once. */
SWARD_API sward_status sward_zone_remove(sward_world *world, sward_zone_id id, sward_error *error);

/* Gets the description that a zone was last given. `desc` must have come from
 * sward_zone_defaults(). */
SWARD_API sward_status sward_zone_get(const sward_world *world, sward_zone_id id,
                                      sward_zone_desc *desc, sward_error *error);

/* Finds the zone called `entry_name`, or the first remaining copy of a repeated one. */
SWARD_API sward_status sward_zone_find(const sward_world *world, const char *entry_name,
                                       sward_zone_id *id, sward_error *error);

/* The shape of a shelter. */
typedef enum sward_shelter_shape {
    SWARD_SHELTER_UNSET = -1, /* The default, which you must replace. */
    SWARD_SHELTER_BOX = 0,
    SWARD_SHELTER_SPHERE = 1,
    SWARD_SHELTER_CYLINDER = 2 /* Its axis is vertical. */
} sward_shelter_shape;

/* A shelter is a volume in which the wind is reduced, such as a building or a hedge. Set `shape`, a
 * place and that shape's dimensions, and leave the dimensions of other shapes at their defaults. */
typedef struct sward_shelter_desc {
    size_t struct_size;
    const char *name; /* Optional. It must be unique among the world's shelters. */
    sward_shelter_shape shape;
    /* Whether it also slows the global wind on its downwind side and, if the world has
     * `full_wakes`, on its upwind side. */
    bool wake;
    /* Whether it is also a static body, which plants that are generated later keep out of. A solid
     * shelter cannot have a path, a start, an end or a repeat delay. */
    bool solid;
    sward_vec3 position; /* The centre. If y is SWARD_ON_GROUND, the shelter rests on the ground. */
    sward_path path;     /* Makes it move. Set either this or `position`. */
    double above;        /* Height over the ground in metres, if y is SWARD_ON_GROUND. */
    double start;        /* World time at which it begins to act, in seconds. */
    double end;          /* World time at which it stops acting, or SWARD_NEVER. */
    sward_vec3 size;     /* The full extents of a box, in metres. */
    double yaw;          /* The rotation of a box about +Y, in degrees. */
    double radius;       /* The radius of a sphere or cylinder, in metres. */
    double height;       /* The full height of a cylinder, in metres. */
    double porosity;     /* The fraction of the wind that remains inside, from 0 to 1. */
    sward_repeat repeat; /* Adds several copies on a grid. */
    uint64_t user;       /* The host's own value. A solid shelter's body gets it too. */
} sward_shelter_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_shelter_init(sward_shelter_desc *desc, size_t struct_size);
static inline sward_shelter_desc sward_shelter_defaults(void) {
    sward_shelter_desc desc;
    sward_shelter_init(&desc, sizeof desc);
    return desc;
}

/* Identifies a shelter. The body of a solid shelter has a separate id.
 *
 * The shelter stops being solid if that body is removed, or if sward_body_update moves it, turns
 * it, reshapes it or lets it move. sward_shelter_get then gives `solid` as false, and new plants no
 * longer keep out, unless the world has `occlusion` and the body is still static. A change to
 * anything else, such as the body's friction, leaves it solid. An altered body still belongs to its
 * shelter, and goes when the shelter is updated or removed. */
typedef struct sward_shelter_id {
    uint32_t value;
} sward_shelter_id;

/* Adds a shelter. A solid one also adds a static body to the "bodies" table. Plants that already
 * stand there are not removed. `id` may be NULL. */
SWARD_API sward_status sward_shelter_add(sward_world *world, const sward_shelter_desc *desc,
                                         sward_shelter_id *id, sward_error *error);

/* Replaces a shelter's description at once. The body of a solid shelter is replaced by a new one
 * with a new id. */
SWARD_API sward_status sward_shelter_update(sward_world *world, sward_shelter_id id,
                                            const sward_shelter_desc *desc, sward_error *error);

/* Removes a shelter, and its body if it has one. */
SWARD_API sward_status sward_shelter_remove(sward_world *world, sward_shelter_id id,
                                            sward_error *error);

/* Gets the description that a shelter was last given, with `solid` as it is now. `desc` must have
 * come from sward_shelter_defaults(). */
SWARD_API sward_status sward_shelter_get(const sward_world *world, sward_shelter_id id,
                                         sward_shelter_desc *desc, sward_error *error);

/* Finds the shelter called `entry_name`, or the first remaining copy of a repeated one. */
SWARD_API sward_status sward_shelter_find(const sward_world *world, const char *entry_name,
                                          sward_shelter_id *id, sward_error *error);

/* Finds the shelter that a body belongs to. Returns false for any other body, or if it does not
 * exist. `shelter` may be NULL.
 *
 * The body of a cylindrical shelter is described as the box around it. It collides as the cylinder
 * for as long as it is a box with no mass, so use the shelter's `shape` to draw it. */
SWARD_API bool sward_body_shelter(const sward_world *world, sward_body_id body,
                                  sward_shelter_id *shelter);

#endif
