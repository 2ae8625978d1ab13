/* Open flames, and rain. */
#ifndef SWARD_FIRE_H
#define SWARD_FIRE_H

#include "basics.h"

typedef struct sward_fire_desc {
    size_t struct_size;
    const char *name;
    int32_t budget;      /* plants that it and all that it lights may light; -1 is any number */
    sward_vec3 position; /* or `path` */
    sward_path path;
    double above;
    double start, end;
    double interval; /* between attempts; 0 is a single spark */
    double radius;
    double cone; /* the full angle; 360 is all round */
    sward_direction direction;
    double pitch;
    sward_repeat repeat;
} sward_fire_desc;

SWARD_THING(fire)

typedef struct sward_rain_desc {
    size_t struct_size;
    const char *name;
    sward_vec3 position; /* or `path`, with `radius`; without them it rains everywhere */
    sward_path path;
    double above; /* makes no difference: rain falls at every height */
    double start, end;
    double radius;
    double dry_time;
    sward_repeat repeat;
} sward_rain_desc;

SWARD_THING(rain)

/* Whether there is flame within `radius` of `point`, whose y may be SWARD_ON_GROUND. An open flame
 * fills its reach; a burning plant's stands round its stem, half its reach wide on every side. */
SWARD_API bool sward_flame_at(const sward_world *world, sward_vec3 point, double radius);

typedef enum sward_fire_outlook {
    SWARD_FIRE_OUT = 0,      /* nothing burns, and nothing is left that could light it */
    SWARD_FIRE_POSSIBLE = 1, /* only a flame that never ends is left */
    SWARD_FIRE_COMING = 2,   /* nothing burns, but an attempt or a blast is still to come */
    SWARD_FIRE_BURNING = 3
} sward_fire_outlook;

SWARD_API sward_fire_outlook sward_world_fire_outlook(const sward_world *world);

#endif
