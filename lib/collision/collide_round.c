/* Spheres and capsules against any convex shape. The point of the core that is closest to the other
 * shape gives the normal and the first contact point. A capsule that lies along the other shape
 * gets up to two more points, so that it rests without rocking. */
#include "collision/collide.h"
#include "collision/distance.h"

/* The smallest distance from the closest point to another contact point, in the segment's parameter
 * t, which runs from -1 to 1. */
#define MIN_POINT_SPACING 0.05f

/* A further point joins the manifold only if its normal is within about 6 degrees of the
 * manifold's. */
#define SAME_NORMAL_COS 0.995f

/* A capsule lies along an edge of a hull if its slope to the edge is less than this. */
#define EDGE_TILT 0.1f

/* Finds the range of t for which the segment midpoint + t * half lies over a box's face, or
 * alongside a capsule's segment. It clips against the slabs of `other` whose axes are more than
 * about 45 degrees from the normal. The range is empty if t_range[0] >= t_range[1]. */
static void clip_segment(const Shape *other, Vec3f midpoint, Vec3f half, Vec3f normal,
                         float *t_range) {
    t_range[0] = -1;
    t_range[1] = 1;
    for (size_t axis = 0; axis < 3; axis++) {
        Vec3f direction = other->axes.col[axis];
        float projected_half = dot(half, direction), projected_midpoint = dot(midpoint, direction),
              limit = vec3f_get(other->half_extents, axis);
        if (absf(dot(direction, normal)) > 0.7f || absf(projected_half) < 1e-6f ||
            (is_round(other) && axis != 1))
            continue;
        t_range[0] =
            maxf(t_range[0], (-limit * (projected_half < 0 ? -1.0f : 1.0f) - projected_midpoint) /
                                 projected_half);
        t_range[1] =
            minf(t_range[1], (limit * (projected_half < 0 ? -1.0f : 1.0f) - projected_midpoint) /
                                 projected_half);
    }
}

/* Narrows `t_range` to where the segment midpoint + t * half is inside the half-space that is
 * behind `point` along `direction`. */
static void clip_to_plane(Vec3f midpoint, Vec3f half, Vec3f point, Vec3f direction,
                          float *t_range) {
    float rate = dot(half, direction), room = dot(sub(point, midpoint), direction);
    if (rate > 1e-12f)
        t_range[1] = minf(t_range[1], room / rate);
    else if (rate < -1e-12f)
        t_range[0] = maxf(t_range[0], room / rate);
}

/* Does for a hull what clip_segment does for a box. If a face has the normal, the segment is
 * clipped to its outline. Otherwise it is clipped to the ends of the edge that it lies along, if
 * any. */
static void clip_segment_to_hull(const Shape *shape, Vec3f midpoint, Vec3f half, Vec3f normal,
                                 float *t_range) {
    const Polyhedron *hull = &shape->hull->polyhedron;
    midpoint = to_local(&shape->axes, midpoint);
    half = to_local(&shape->axes, half);
    normal = to_local(&shape->axes, normal);
    size_t face = sward_polyhedron_facing(hull, normal), count = polyhedron_face_size(hull, face);
    Vec3f face_normal = polyhedron_plane(hull, face).normal;
    t_range[0] = -1;
    t_range[1] = 1;
    if (dot(face_normal, normal) > SAME_NORMAL_COS) {
        for (size_t i = 0; i < count; i++) {
            Vec3f from = polyhedron_face_vertex(hull, face, i),
                  to = polyhedron_face_vertex(hull, face, (i + 1) % count);
            clip_to_plane(midpoint, half, from, cross(sub(to, from), face_normal), t_range);
        }
        return;
    }
    Vec3f along = normalize_or(half, VEC3F_ZERO);
    for (int sign = -1; sign <= 1; sign += 2) {
        size_t end =
            sward_polyhedron_support(hull, mul_add(normal, along, (float)sign * EDGE_TILT));
        clip_to_plane(midpoint, half, polyhedron_vertex(hull, end), mul(along, (float)sign),
                      t_range);
    }
}

/* Builds the manifold, given the parameter `closest_t` of the point of a's core that is closest to
 * `b`. */
static size_t build_manifold(const Shape *a, const Shape *b, Vec3f offset, float closest_t,
                             float margin, Manifold *manifold) {
    ASSERT(is_round(a));
    Vec3f half_segment = capsule_half_segment(a), midpoint = mul(offset, -1);
    SurfaceDistance closest = sward_surface_distance(b, mul_add(midpoint, half_segment, closest_t));
    manifold->normal = closest.normal;
    manifold->separation = closest.separation - a->radius;

    ManifoldPoint points[3] = {
        {mul_add(mul(half_segment, closest_t), closest.normal, -a->radius), manifold->separation}};
    size_t count = 1;
    float t_range[2] = {0, 0};
    if (a->type == SHAPE_CAPSULE && manifold->separation <= margin)
        (b->type == SHAPE_HULL ? clip_segment_to_hull : clip_segment)(b, midpoint, half_segment,
                                                                      closest.normal, t_range);
    for (size_t end = 0; end < 2 && t_range[0] < t_range[1]; end++) {
        float t = t_range[end];
        SurfaceDistance distance = sward_surface_distance(b, mul_add(midpoint, half_segment, t));
        if (dot(distance.normal, closest.normal) > SAME_NORMAL_COS &&
            absf(t - closest_t) > MIN_POINT_SPACING)
            points[count++] =
                (ManifoldPoint){mul_add(mul(half_segment, t), closest.normal, -a->radius),
                                distance.separation - a->radius};
    }
    sward_manifold_reduce(manifold, points, count, margin);
    return 1;
}

size_t sward_collide_sphere_convex(const Shape *a, const Shape *b, Vec3f offset, float margin,
                                   Manifold *manifolds) {
    return build_manifold(a, b, offset, 0, margin, manifolds);
}

size_t sward_collide_capsule_round(const Shape *a, const Shape *b, Vec3f offset, float margin,
                                   Manifold *manifolds) {
    float t_a, t_b;
    sward_closest_on_segments(capsule_half_segment(a), offset, capsule_half_segment(b), &t_a, &t_b);
    return build_manifold(a, b, offset, t_a, margin, manifolds);
}

size_t sward_collide_capsule_convex(const Shape *a, const Shape *b, Vec3f offset, float margin,
                                    Manifold *manifolds) {
    float t = sward_closest_t_to_convex(b, mul(offset, -1), capsule_half_segment(a));
    return build_manifold(a, b, offset, t, margin, manifolds);
}
