/* Upright capsules that walk: a player, a unit. Read them back from the "walkers" table. */
#ifndef SWARD_WALKERS_H
#define SWARD_WALKERS_H

#include "basics.h"

typedef enum sward_deed {
    SWARD_DEED_UNSET = -1,
    SWARD_JUMP = 0,
    SWARD_CROUCH = 1,
    SWARD_STAND = 2
} sward_deed;

typedef struct sward_action {
    double time;
    sward_deed deed; /* a scene's "do" */
    int32_t unused;  /* 0 */
} sward_action;

typedef struct sward_actions {
    const sward_action *items;
    size_t count;
} sward_actions;

/* An update puts it where the description says, at the start of its route; sward_walker_get
 * gives its present place and what is left of the route. Unless it is put somewhere else, a jump
 * goes on. */
typedef struct sward_walker_desc {
    size_t struct_size;
    const char *name;
    sward_vec3 position; /* its foot */
    double above;
    double radius, height, mass;
    double speed, jump_speed;
    double step_height, max_slope;
    double wind_scale;
    double push, kick_height;
    sward_polygon route; /* points to walk to, in order */
    sward_actions actions;
    sward_bending bend;
    sward_repeat repeat;
} sward_walker_desc;

SWARD_THING(walker)

/* The velocity that it wants in the next step, in place of its route's. */
SWARD_API sward_status sward_walker_steer(sward_world *world, sward_walker_id id,
                                          sward_vec2 velocity, sward_error *error);

/* In the next step. It can only jump from the ground. */
SWARD_API sward_status sward_walker_act(sward_world *world, sward_walker_id id, sward_deed deed,
                                        sward_error *error);

#endif
