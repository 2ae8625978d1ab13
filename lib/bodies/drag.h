/* The drag on a body, which follows F = 0.5 * density * drag coefficient * area * speed^2. */
#ifndef SWARD_BODIES_DRAG_H
#define SWARD_BODIES_DRAG_H

#include "bodies/bodies.h"

ALWAYS_INLINE Vec3f wind_at_body(const Body *body, Environment env) {
    if (!body->is_pushable || body->wind_scale == 0)
        return VEC3F_ZERO;
    WindVelocity wind = sward_wind_sample(env.wind, env.land, body->position);
    return (Vec3f){wind.x, wind.y, wind.z};
}

/* Returns the acceleration from drag, divided by the squared speed of the relative `flow`. */
ALWAYS_INLINE float drag_factor(const Body *body, double density, Vec3f flow) {
    if (density == 0)
        return 0;
    float area = body->area > 0
                     ? body->area
                     : sward_shape_projected_area(&body->shape, normalize_or(flow, VEC3F_UP));
    return to_float(0.5 * density * body->drag * area * body->inv_mass);
}

#endif
