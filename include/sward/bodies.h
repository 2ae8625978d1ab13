/* Rigid bodies. Read them back from the "bodies" table (tables.h). */
#ifndef SWARD_BODIES_H
#define SWARD_BODIES_H

#include "basics.h"

typedef enum sward_body_shape {
    SWARD_BODY_UNSET = -1,
    SWARD_BODY_BOX = 0,
    SWARD_BODY_SPHERE = 1,
    SWARD_BODY_CAPSULE = 2
} sward_body_shape;

typedef struct sward_quaternion {
    double x, y, z, w;
} sward_quaternion;

/* An update puts the body where the description says, with the motion that it says;
 * sward_body_get gives those of the present. */
typedef struct sward_body_desc {
    size_t struct_size;
    const char *name;
    sward_body_shape shape;
    bool kinematic; /* the host moves it; nothing else does */
    bool pushable;
    sward_vec3 size;       /* of a box */
    double radius, height; /* a capsule stands along its own Y */
    sward_vec3 position;   /* on the ground, it rests there */
    double above;
    sward_quaternion rotation; /* or `yaw` */
    double yaw;
    sward_vec3 velocity;
    sward_vec3 spin; /* degrees a second, about the world's axes */
    double mass;     /* 0 is static */
    double friction, restitution;
    double wind_scale, drag, area;
    sward_bending bend;
    sward_repeat repeat;
} sward_body_desc;

SWARD_THING(body)

/* Both are at `offset` from the centre, in the world's axes, and wake it. An impulse, in N s, acts
 * at once; a force, in N, throughout the next step. */
SWARD_API sward_status sward_body_impulse(sward_world *world, sward_body_id id, sward_vec3 impulse,
                                          sward_vec3 offset, sward_error *error);
SWARD_API sward_status sward_body_force(sward_world *world, sward_body_id id, sward_vec3 force,
                                        sward_vec3 offset, sward_error *error);

/* Carries a kinematic body there in the next step, with all that is in its way, and stops it. */
SWARD_API sward_status sward_body_move(sward_world *world, sward_body_id id, sward_vec3 position,
                                       sward_quaternion rotation, sward_error *error);

#endif
