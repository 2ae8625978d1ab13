/* Local winds, and shelters from the wind. */
#ifndef SWARD_ZONES_H
#define SWARD_ZONES_H

#include "basics.h"

typedef enum sward_zone_type {
    SWARD_ZONE_UNSET = -1,
    SWARD_ZONE_VORTEX = 0,
    SWARD_ZONE_RADIAL = 1,
    SWARD_ZONE_DIRECTIONAL = 2
} sward_zone_type;

/* An upright cylinder whose wind is added to the global one. */
typedef struct sward_zone_desc {
    size_t struct_size;
    const char *name;
    sward_zone_type type;
    sward_vec3 position; /* or `path` */
    sward_path path;
    double above;
    double start, end;
    double radius;
    double edge; /* the outer share of the radius, over which it fades */
    sward_range speed;
    double speed_interval;
    double pulse, pulse_strength;
    double core_radius, inflow, lift; /* of a vortex */
    sward_direction direction;        /* this and the next two, of a directional zone */
    double deviation, direction_interval;
    sward_repeat repeat;
} sward_zone_desc;

SWARD_THING(zone)

typedef enum sward_shelter_shape {
    SWARD_SHELTER_UNSET = -1,
    SWARD_SHELTER_BOX = 0,
    SWARD_SHELTER_SPHERE = 1,
    SWARD_SHELTER_CYLINDER = 2
} sward_shelter_shape;

typedef struct sward_shelter_desc {
    size_t struct_size;
    const char *name;
    sward_shelter_shape shape;
    bool wake;           /* it has a lee */
    bool solid;          /* it is a static body too, and later generated plants keep out */
    sward_vec3 position; /* or `path`; on the ground, it rests there */
    sward_path path;
    double above;
    double start, end;
    sward_vec3 size; /* of a box, like `yaw` */
    double yaw;
    double radius; /* of a sphere or cylinder */
    double height; /* of a cylinder */
    double porosity;
    sward_repeat repeat;
} sward_shelter_desc;

SWARD_THING(shelter)

#endif
