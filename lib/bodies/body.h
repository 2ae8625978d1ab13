/* One rigid body: its state, its mass, and operations that involve no other body. Vectors are in
 * the world frame and SI units, unless a comment says otherwise. */
#ifndef SWARD_BODIES_BODY_H
#define SWARD_BODIES_BODY_H

#include "bodies/geometries.h"
#include "collision/shapes.h"
#include "land/land.h"

#include <sward/bodies.h>

/* Shapes this many metres apart already get contact points, which let the solver stop them before
 * they overlap (speculative contacts). */
#define SPECULATIVE_DISTANCE 0.02f

/* A body is dynamic if `inv_mass` is positive, kinematic if `is_kinematic` is set, and otherwise
 * static. A dynamic or kinematic body is either awake or asleep. A static body is neither. */
typedef struct Body {
    sward_vec3 position; /* of the centre of mass; see body_origin */
    Shape shape;         /* its axes always match `rotation` */
    Quat rotation;
    Vec3f velocity, angular_velocity; /* m/s and rad/s */
    float inv_mass;
    Vec3f inv_inertia; /* the diagonal of the inverse inertia tensor, on its principal axes */
    float friction, rolling_friction, restitution;
    float drag; /* the drag coefficient */
    float area; /* the reference area for drag, or 0 to use the shape's projected area */
    float wind_scale, volume;

    Vec3f force, torque;           /* applied throughout the next step, and then cleared */
    Vec3f drag_at_sleep;           /* the acceleration from the wind when it fell asleep */
    float sleep_time;              /* how long it has been slow enough to sleep */
    uint32_t awake_slot;           /* during a tick, 1 + its index in Bodies.awake */
    uint32_t solver_index;         /* during a tick, its index in Bodies.motions */
    uint32_t next_asleep;          /* the next row in the circular list of its sleeping island */
    sward_vec3 last_bend_position; /* where its last sweep through the plants ended */
    Vec3f origin_velocity;         /* if body_turns_about_origin; `velocity` follows from it */
    bool is_asleep;
    bool is_drifting; /* it floats in flowing water, and so may not sleep */
    bool is_awake;
    bool is_pushable; /* wind and walkers can move it */
    bool is_kinematic;
    bool is_being_moved; /* sward_body_move set its velocity, for one step only */
    bool is_doomed;      /* it is about to be removed; see body_doom */
} Body;

/* Returns the centre of mass relative to the body's origin. Only a hull has the two apart. */
static inline Vec3f body_centre_offset(const Body *body) {
    return body->shape.type == SHAPE_HULL ? to_world(&body->shape.axes, body->shape.hull->centre)
                                          : VEC3F_ZERO;
}

/* Returns the position that hosts see. It is derived from `position` and never fed back, and the
 * offset is the same number in both directions, so converting back and forth does not drift. */
static inline sward_vec3 body_origin(const Body *body) {
    return body->shape.type == SHAPE_HULL
               ? vec3_clamped(vec3_sub(body->position, to_vec3d(body_centre_offset(body))),
                              MAX_COORDINATE)
               : body->position;
}

/* Whether it is a kinematic hull. Its origin moves in a straight line, as the hinge of a door does,
 * and its centre of mass swings round that. */
static inline bool body_turns_about_origin(const Body *body) {
    return body->is_kinematic && body->shape.type == SHAPE_HULL;
}

/* Returns the velocity that hosts see, which is that of the point about which the body turns. */
static inline Vec3f body_pivot_velocity(const Body *body) {
    return body_turns_about_origin(body) ? body->origin_velocity : body->velocity;
}

/* Sets that velocity. The angular velocity must be set first. */
void sward_body_set_pivot_velocity(Body *body, Vec3f velocity);

/* Places a body whose rotation is set, so that its origin is at `origin`. */
void sward_body_set_origin(Body *body, sward_vec3 origin);

/* The limit on each component of a description's `spin`, in degrees per second. */
#define MAX_SPIN 1e5

extern const FieldTable sward_body_fields;

/* Whether a body gets blast and scorch events. A static mesh does not, since it is usually the
 * level itself. */
static inline bool body_takes_damage(const Body *body) {
    return body->shape.type != SHAPE_MESH || body->is_kinematic;
}

static inline bool body_desc_is_static(const sward_body_desc *desc) {
    return !desc->kinematic && (desc->mass == 0 || desc->shape == SWARD_BODY_MESH);
}

/* Builds the body that an entity describes. It is not yet awake. */
Body sward_body_from_entity(const Entity *entity, const Geometries *geometries, const Land *land);

/* Overwrites the position, rotation and velocities in `desc` with the body's current ones. */
void sward_body_describe(const Body *body, sward_body_desc *desc);

/* The limit on each component of a velocity, in m/s or rad/s. It keeps the solver from
 * overflowing. */
#define MAX_BODY_SPEED 1e4f

static inline void body_clamp_velocity(Body *body) {
    Vec3f v = body->velocity, w = body->angular_velocity;
    body->velocity = vec3f_flush_tiny((Vec3f){clamp_symmetric(v.x, MAX_BODY_SPEED),
                                              clamp_symmetric(v.y, MAX_BODY_SPEED),
                                              clamp_symmetric(v.z, MAX_BODY_SPEED)});
    body->angular_velocity = vec3f_flush_tiny((Vec3f){clamp_symmetric(w.x, MAX_BODY_SPEED),
                                                      clamp_symmetric(w.y, MAX_BODY_SPEED),
                                                      clamp_symmetric(w.z, MAX_BODY_SPEED)});
}

/* Returns a bound on how far rotation can move the body's surface outward in `dt` seconds. Only the
 * shape's core counts, since rotating the rounded part changes nothing. */
static inline float body_rotation_margin(const Body *body, float dt) {
    const Shape *shape = &body->shape;
    return minf(norm(body->angular_velocity) * dt, 1) *
           (shape->type == SHAPE_HULL ? shape->hull->outer_radius : norm(shape->half_extents));
}

/* Applies an impulse at `offset` from the centre of mass. It does not wake the body. */
void sward_body_apply_impulse(Body *body, Vec3f impulse, Vec3f offset);

/* Returns the area on which a flow along `direction` (unit length) acts. */
float sward_body_projected_area(const Body *body, Vec3f direction);

/* Returns the principal axes of inertia, in the world frame. */
static inline Mat3 body_principal_axes(const Body *body) {
    const Shape *shape = &body->shape;
    if (shape->type != SHAPE_HULL)
        return shape->axes;
    const Vec3f *local = shape->hull->principal_axes.col;
    return (Mat3){{to_world(&shape->axes, local[0]), to_world(&shape->axes, local[1]),
                   to_world(&shape->axes, local[2])}};
}

/* Multiplies a vector by the tensor that has these principal axes and values. */
static inline Vec3f mul_principal(const Mat3 *axes, Vec3f values, Vec3f v) {
    Vec3f local = to_local(axes, v);
    return to_world(axes, (Vec3f){local.x * values.x, local.y * values.y, local.z * values.z});
}

/* Multiplies a vector by the inverse inertia tensor in the world frame. */
static inline Vec3f body_mul_inv_inertia(const Body *body, Vec3f torque) {
    if (body->shape.type != SHAPE_HULL)
        return mul_principal(&body->shape.axes, body->inv_inertia, torque);
    Mat3 axes = body_principal_axes(body);
    return mul_principal(&axes, body->inv_inertia, torque);
}

/* Returns an AABB of everything that the body can reach in `dt` seconds at its current velocity. It
 * is inflated by half of SPECULATIVE_DISTANCE. */
Aabb sward_body_swept_aabb(const Body *body, float dt);

#endif
