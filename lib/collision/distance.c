#include "collision/distance.h"

#include "collision/mesh_query.h"

#define BISECTION_STEPS 14

/* Returns the t in [-1, 1] for which t * half_segment is closest to `point`. */
static float closest_t_on_segment(Vec3f half_segment, Vec3f point) {
    float length_squared = dot(half_segment, half_segment);
    return length_squared > 1e-12f ? clamp_symmetric(dot(point, half_segment) / length_squared, 1)
                                   : 0;
}

/* Starts from the closest point of the two infinite lines, or from the midpoint if they are
 * parallel, and then clamps to each segment in turn. */
void sward_closest_on_segments(Vec3f half_a, Vec3f midpoint_b, Vec3f half_b, float *t_a,
                               float *t_b) {
    float aa = dot(half_a, half_a), ab = dot(half_a, half_b), bb = dot(half_b, half_b);
    float denominator = aa * bb - ab * ab;
    *t_a = denominator > 1e-6f * aa * bb
               ? clamp_symmetric(
                     (dot(midpoint_b, half_a) * bb - dot(midpoint_b, half_b) * ab) / denominator, 1)
               : 0;
    *t_b = closest_t_on_segment(half_b, sub(mul(half_a, *t_a), midpoint_b));
    *t_a = closest_t_on_segment(half_a, mul_add(midpoint_b, half_b, *t_b));
}

/* The distance to a sphere or a capsule is the distance to its central point or segment, minus its
 * radius. A point that lies on the segment is given a fixed normal perpendicular to it. */
ALWAYS_INLINE SurfaceDistance distance_to_round(const Shape *shape, Vec3f point) {
    Vec3f half_segment = capsule_half_segment(shape);
    Vec3f offset = mul_add(point, half_segment, -closest_t_on_segment(half_segment, point));
    return (SurfaceDistance){
        normalize_or(offset, shape->type == SHAPE_CAPSULE ? shape->axes.col[0] : VEC3F_UP),
        norm(offset) - shape->radius};
}

ALWAYS_INLINE SurfaceDistance distance_to_box(const Shape *box, Vec3f point) {
    Vec3f local = to_local(&box->axes, point), half = box->half_extents;
    Vec3f offset =
        sub(local, (Vec3f){clamp_symmetric(local.x, half.x), clamp_symmetric(local.y, half.y),
                           clamp_symmetric(local.z, half.z)});
    if (dot(offset, offset) > 1e-12f)
        return (SurfaceDistance){to_world(&box->axes, mul(offset, 1 / norm(offset))), norm(offset)};

    /* The point is inside, so the nearest face gives the normal. */
    const float separations[] = {absf(local.x) - half.x, absf(local.y) - half.y,
                                 absf(local.z) - half.z};
    size_t face = separations[1] > separations[0] ? 1 : 0;
    face = separations[2] > separations[face] ? 2 : face;
    return (SurfaceDistance){mul(box->axes.col[face], vec3f_get(local, face) < 0 ? -1 : 1),
                             separations[face]};
}

static SurfaceDistance distance_to_cylinder(const Shape *cylinder, Vec3f point) {
    Shape box = cylinder_as_box(cylinder, point);
    return distance_to_box(&box, point);
}

/* The closest point is on the nearest face's plane, or else on an edge. Of those two directions,
 * the right one is that along which the point is farther from the whole hull. */
static SurfaceDistance distance_to_hull(const Shape *shape, Vec3f point) {
    const Polyhedron *polyhedron = &shape->hull->polyhedron;
    Vec3f local = to_local(&shape->axes, point);
    float distance, overhang = 0;
    Vec3f normal =
        polyhedron_plane(polyhedron, sward_polyhedron_nearest_face(polyhedron, local, &distance))
            .normal;
    if (distance > 0)
        sward_polyhedron_nearest_face(polyhedron, mul_add(local, normal, -distance), &overhang);
    if (overhang > 1e-6f * shape->hull->outer_radius) {
        Vec3f from_edge =
            normalize_or(sub(local, sward_polyhedron_closest_on_edges(polyhedron, local)), normal);
        float edge_distance =
            dot(local, from_edge) - sward_polyhedron_support_distance(polyhedron, from_edge);
        normal = edge_distance > distance ? from_edge : normal;
        distance = maxf(edge_distance, distance);
    }
    return (SurfaceDistance){to_world(&shape->axes, normal), distance};
}

static SurfaceDistance distance_to_mesh(const Shape *shape, Vec3f point) {
    SurfaceDistance distance =
        sward_mesh_distance(shape->mesh, to_vec3d(to_local(&shape->axes, point)), UNBOUNDED);
    return (SurfaceDistance){to_world(&shape->axes, distance.normal), distance.separation};
}

SurfaceDistance sward_surface_distance(const Shape *shape, Vec3f point) {
    switch (shape->type) {
    case SHAPE_SPHERE:
    case SHAPE_CAPSULE:
        return distance_to_round(shape, point);
    case SHAPE_CYLINDER:
        return distance_to_cylinder(shape, point);
    case SHAPE_HULL:
        return distance_to_hull(shape, point);
    case SHAPE_MESH:
        return distance_to_mesh(shape, point);
    case SHAPE_BOX:
        break;
    }
    return distance_to_box(shape, point);
}

/* The distance is convex in t, so bisection on the sign of its derivative finds the minimum. A box
 * is the usual shape, and is much faster inline. */
float sward_closest_t_to_convex(const Shape *shape, Vec3f midpoint, Vec3f half) {
    float low = -1, high = 1;
    for (int i = 0; i < BISECTION_STEPS; i++) {
        float t = (low + high) / 2;
        Vec3f point = mul_add(midpoint, half, t);
        float slope = shape->type == SHAPE_BOX
                          ? dot(distance_to_box(shape, point).normal, half)
                          : dot(sward_surface_distance(shape, point).normal, half);
        if (slope > 0)
            high = t;
        else
            low = t;
    }
    return (low + high) / 2;
}
