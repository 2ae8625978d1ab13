/* Wakes the sleeping bodies that a change in the wind could move. */
#include "bodies/drag.h"

#define WIND_CHECK_RATE 8 /* how many times a second each sleeping body tests the wind */

ALWAYS_INLINE Vec3f wind_acceleration(const Body *body, Environment env) {
    Vec3f wind = wind_at_body(body, env);
    return mul(wind,
               norm(wind) * drag_factor(body, env.world->air_density * body->wind_scale, wind));
}

Vec3f sward_body_wind_acceleration(const Body *body, Environment env) {
    return wind_acceleration(body, env);
}

/* Whether the wind's force has changed since the body fell asleep, and is at least half of what
 * would slide or tip it. `resistance` is that force as a fraction of the body's weight. A slope
 * lowers it, and a round body has none. */
static bool wind_could_move(const Body *body, Environment env) {
    const Shape *shape = &body->shape;
    Vec3f acceleration = wind_acceleration(body, env);
    float gravity = (float)env.world->gravity;
    if (norm(sub(acceleration, body->drag_at_sleep)) <= 0.005f * gravity)
        return false;
    sward_vec2 gradient = land_gradient(env.land, body->position.x, body->position.z);
    float friction = (float)square_root(body->friction * env.world->ground.friction),
          steepness = norm(to_vec3f((sward_vec3){gradient.x, 0, gradient.z}));
    float resistance = is_round(shape)
                           ? 0
                           : minf(friction, shape_inner_radius(shape) /
                                                shape_support_distance(shape, mul(VEC3F_UP, -1))) -
                                 steepness;
    return norm(acceleration) > 0.5f * minf(resistance, 1) * gravity;
}

/* Each step tests a different subset of the rows, to spread the cost. */
void sward_bodies_wake_by_wind(const Tick *tick) {
    Bodies *bodies = tick->bodies;
    Clock now = tick->step->clock;
    size_t period = max_size((size_t)now.rate / WIND_CHECK_RATE, 1);
    for (size_t row = (size_t)now.frame % period;
         bodies->asleep_count > 0 && row < bodies->list.count; row += period) {
        const Body *body = &bodies->list.items[row];
        if (bodies->rows.asleep[row] && body->inv_mass > 0 && wind_could_move(body, tick->env))
            sward_body_wake(bodies, row);
    }
}
