/* What pushes plants besides the wind. */
#ifndef SWARD_FORCES_H
#define SWARD_FORCES_H

#include "basics.h"

/* A sphere that plants lean away from. One that is updated to a new position sweeps the way there
 * in the next step; to make it jump, remove it and add another. */
typedef struct sward_bender_desc {
    size_t struct_size;
    const char *name;
    sward_vec3 position; /* or `path` */
    sward_path path;
    double above;
    double start, end;
    double radius;
    double strength;
    sward_repeat repeat;
} sward_bender_desc;

SWARD_THING(bender)

/* An explosion is removed once its ring has run out. */
typedef struct sward_explosion_desc {
    size_t struct_size;
    const char *name;
    bool ignite;
    sward_vec3 position;
    double above;
    double time;
    double size;   /* kg of TNT */
    double radius; /* of the instant shock; SWARD_AUTO follows `size` */
    double shock_time;
    double strength;
    double wave_radius, wave_width; /* SWARD_AUTO follows `radius` */
    double wave_speed;
    sward_repeat repeat;
} sward_explosion_desc;

SWARD_THING(explosion)

/* How much each force counts where several act on a plant. */
typedef struct sward_force_weights_desc {
    size_t struct_size;
    double wind, bending, shock;
} sward_force_weights_desc;

SWARD_DEFAULTS(force_weights)

SWARD_API sward_status sward_force_weights_set(sward_world *world,
                                               const sward_force_weights_desc *desc,
                                               sward_error *error);
SWARD_API sward_status sward_force_weights_get(const sward_world *world,
                                               sward_force_weights_desc *desc, sward_error *error);

#endif
