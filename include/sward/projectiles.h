/* Shots. Those in flight are in the "projectiles" table. */
#ifndef SWARD_PROJECTILES_H
#define SWARD_PROJECTILES_H

#include "basics.h"

/* If `given`, the explosion that it sets off. The rest is as in sward_explosion_desc. */
typedef struct sward_charge {
    bool given;
    bool ignite;
    double size, radius, shock_time, strength;
    double wave_radius, wave_width, wave_speed;
} sward_charge;

/* It is removed when it hits or its lifetime is up. One that is updated in flight sets out again,
 * from its new position at its new velocity; sward_projectile_get gives those of the present. */
typedef struct sward_projectile_desc {
    size_t struct_size;
    const char *name;
    sward_vec3 position;
    double above;
    double time;
    sward_vec3 velocity;
    double gravity_scale;
    double lifetime;
    const char *owner; /* a walker's name: it is never hit */
    sward_bending bend;
    sward_charge explosion;
    sward_repeat repeat;
} sward_projectile_desc;

SWARD_THING(projectile)

#endif
