#include "mesh/affine.h"

static sward_vec3 turned(sward_vec3 v, sward_vec3 axis, SinCos angle) {
    return vec3_along(vec3_along(vec3_times(v, angle.cos), vec3_cross(axis, v), angle.sin), axis,
                      vec3_dot(axis, v) * (1 - angle.cos));
}

Affine sward_turning(sward_vec3 axis, double degrees) {
    SinCos angle = sward_sin_cos(degrees);
    return (Affine){turned(UNMOVED.x, axis, angle), turned(UNMOVED.y, axis, angle),
                    .z = turned(UNMOVED.z, axis, angle)};
}

Affine sward_sprouting(double azimuth, double degrees) {
    sward_vec2 out = sward_heading(azimuth);
    SinCos angle = sward_sin_cos(degrees);
    sward_vec3 along = {out.x * angle.sin, angle.cos, out.z * angle.sin};
    sward_vec3 face = {-out.x * angle.cos, angle.sin, -out.z * angle.cos};
    return (Affine){vec3_cross(along, face), along, .z = face};
}

Affine sward_rolled(Affine m, double degrees) {
    SinCos angle = sward_sin_cos(degrees);
    return (Affine){vec3_along(vec3_times(m.x, angle.cos), m.z, -angle.sin), m.y,
                    vec3_along(vec3_times(m.z, angle.cos), m.x, angle.sin), m.origin};
}

Affine sward_facing(Affine m, sward_vec3 way) {
    sward_vec3 across = vec3_cross(m.y, way);
    if (vec3_dot(across, across) < 1e-6)
        return m;
    m.x = vec3_unit(across);
    m.z = vec3_cross(m.x, m.y);
    return m;
}
