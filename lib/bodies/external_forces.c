/* Gravity, air drag, buoyancy and water drag on the awake bodies. They are computed once a tick and
 * written to the solver's WideForces. */
#include "bodies/contact_solver.h"
#include "bodies/drag.h"
#include "collision/mass_properties.h"

#include <string.h>

#define WATER_DENSITY 1000 /* kg/m3 */

/* The linear damping, in 1/s, of a submerged body as dense as water. It models the energy lost to
 * waves. */
#define WATER_DAMPING 3

typedef struct WaterForces {
    Vec3f buoyancy, angular_acceleration; /* m/s2 and rad/s2 */
    Vec3f flow;                           /* the water's velocity */
    float drag;                           /* linear, in 1/s */
} WaterForces;

/* Estimates what is under water at the centres of the eight octants of the shape's box, each in
 * proportion to its depth. A sphere's samples lie on its vertical axis, so it gets no righting
 * torque. */
static Submersion sample_octants(const Shape *shape, float depth, float half_height) {
    Shape bounds = *shape;
    bounds.half_extents =
        add(bounds.half_extents, (Vec3f){bounds.radius, bounds.radius, bounds.radius});
    Submersion sum = {0, VEC3F_ZERO};
    for (size_t i = 0; i < 8; i++) {
        Vec3f octant_centre = shape->half_extents.y > 0
                                  ? mul(shape_corner(&bounds, i), 0.5f)
                                  : (Vec3f){0, i & 2 ? half_height / 2 : -half_height / 2, 0};
        float fraction =
            (0.5f + clamp_symmetric((depth - octant_centre.y) / half_height, 0.5f)) / 8;
        sum.fraction += fraction;
        sum.moment_arm = mul_add(sum.moment_arm, octant_centre, fraction);
    }
    return sum;
}

static WaterForces water_forces(const Body *body, const Tick *tick) {
    Water water = land_water_at(tick->env.land, vec3_xz(body->position));
    if (!water.is_present)
        return (WaterForces){.drag = 0};

    float depth = (float)(water.level - body->position.y),
          half_height = shape_support_distance(&body->shape, VEC3F_UP);
    Submersion part = body->shape.type == SHAPE_HULL
                          ? sward_hull_submersion(&body->shape, depth)
                          : sample_octants(&body->shape, depth, half_height);
    float submerged = part.fraction;
    if (submerged == 0)
        return (WaterForces){.drag = 0};

    float displaced_mass = WATER_DENSITY * body->volume, gravity = (float)tick->env.world->gravity;
    WaterForces forces = {
        mul(VEC3F_UP, gravity * displaced_mass * submerged * body->inv_mass),
        body_mul_inv_inertia(body, cross(part.moment_arm, mul(VEC3F_UP, gravity * displaced_mass))),
        .flow = to_vec3f((sward_vec3){water.flow.x, 0, water.flow.z})};

    /* The last term damps buoyancy as an implicit step would. Without it, one tick could throw a
     * very light body out of the water. */
    Vec3f relative_flow = sub(forces.flow, body->velocity);
    forces.drag =
        submerged * norm(relative_flow) * drag_factor(body, WATER_DENSITY, relative_flow) +
        displaced_mass * body->inv_mass *
            (submerged * WATER_DAMPING + gravity / half_height * tick->dt);
    return forces;
}

static void load_forces(const Tick *tick, Body *body, WideForces *forces, size_t lane) {
    const sward_world_desc *world = tick->env.world;
    Vec3f wind = wind_at_body(body, tick->env);
    WaterForces water = body->is_kinematic ? (WaterForces){.drag = 0} : water_forces(body, tick);
    set_lane(forces->acceleration, lane,
             mul_add(mul_add(water.buoyancy, body->force, body->inv_mass), VEC3F_UP,
                     body->is_kinematic ? 0 : -(float)world->gravity));
    set_lane(forces->angular_acceleration, lane,
             add(water.angular_acceleration, body_mul_inv_inertia(body, body->torque)));
    set_lane(forces->air_velocity, lane, wind);
    set_lane(forces->water_velocity, lane, water.flow);
    forces->air_drag[lane] =
        drag_factor(body, world->air_density * body->wind_scale, sub(wind, body->velocity));
    forces->water_drag[lane] = water.drag;
    body->is_drifting =
        water.buoyancy.y > 0.9f * (float)world->gravity && dot(water.flow, water.flow) > 0;
}

void sward_bodies_load_motion(const Tick *tick, size_t first_index, size_t end) {
    ASSERT(first_index % WIDE_LANES == 0);
    Bodies *bodies = tick->bodies;
    size_t padded_end = ceil_div(end, WIDE_LANES) * WIDE_LANES;
    memset(&bodies->motions[first_index], 0, (padded_end - first_index) * sizeof(BodyMotion));
    if (end < padded_end)
        bodies->forces.items[end / WIDE_LANES] = (WideForces){0};
    for (size_t index = first_index; index < end; index++) {
        Body *body = awake_body(bodies, bodies->solver_slots.items[index]);
        body->solver_index = (uint32_t)index;
        bodies->motions[index].velocity.linear = body->velocity;
        bodies->motions[index].velocity.angular = body->angular_velocity;
        load_forces(tick, body, &bodies->forces.items[index / WIDE_LANES], index % WIDE_LANES);
    }
}
