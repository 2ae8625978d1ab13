#include "fire/flame_reach.h"

#include "collision/closest_points.h"

/* A point of a body is in a cone of flame if it is within this many metres of it. */
#define CONE_TOLERANCE 1e-3

/* Bounding spheres are enlarged by this factor, so that rounding rules out nothing in reach. */
#define BOUND_MARGIN 1.01f

Upright sward_body_flame_upright(const Shape *shape, sward_vec3 position, sward_vec3 foot,
                                 double spread_radius) {
    double top =
        position.y + shape_support_distance(shape, VEC3F_UP) + FLAME_RADIUS_RATIO * spread_radius;
    return (Upright){foot, maxd(top - foot.y, 0)};
}

/* Returns the upright segment from a point of a shape to the height of the shape's top. */
static Upright rise_to_top(PlacedShape target, sward_vec3 point) {
    double top = target.position.y + shape_support_distance(target.shape, VEC3F_UP);
    return (Upright){point, maxd(top - point.y, 0)};
}

/* Occlusion needs the very closest points. Otherwise any pair within reach will do. */
static ClosestPoints points_in_reach(Barriers barriers, PlacedShape source, float reach,
                                     PlacedShape target, bool needs_closest) {
    Vec3f offset = to_vec3f(vec3_sub(target.position, source.position));
    float bound = shape_bounding_radius(source.shape) + shape_bounding_radius(target.shape) + reach;
    if (norm(offset) > BOUND_MARGIN * bound)
        return (ClosestPoints){.distance = UNBOUNDED};
    return sward_closest_points(source.shape, target.shape, offset,
                                needs_closest || has_occluders(barriers.occluders) ? 0 : reach);
}

double sward_distance_from_body(Barriers barriers, PlacedShape body, float reach,
                                float spread_radius, PlacedShape target,
                                bool needs_exact_distance) {
    ClosestPoints points = points_in_reach(barriers, body, reach, target, needs_exact_distance);
    if (points.distance > reach)
        return SWARD_NEVER;
    Upright flame = sward_body_flame_upright(body.shape, body.position,
                                             vec3_add(body.position, to_vec3d(points.on_a)),
                                             spread_radius),
            side = rise_to_top(target, vec3_add(body.position, to_vec3d(points.on_b)));
    return sward_flame_reaches(barriers, flame, side, (PathEnds){body.id, target.id})
               ? points.distance
               : SWARD_NEVER;
}

bool sward_stem_flame_reaches(Barriers barriers, PlacedShape stem, float reach, Upright flame,
                              PlacedShape target) {
    ClosestPoints points = points_in_reach(barriers, stem, reach, target, false);
    return points.distance <= reach &&
           sward_flame_reaches(barriers, flame,
                               rise_to_top(target, vec3_add(stem.position, to_vec3d(points.on_b))),
                               (PathEnds){.target = target.id});
}

/* Returns the point of a target that is nearest to the axis of a cone of flame. */
static sward_vec3 point_nearest_axis(const FlameVolume *cone, sward_vec3 apex, PlacedShape target) {
    Shape axis = sward_segment_shape(to_vec3f(cone->axis), cone->sphere.radius);
    sward_vec3 middle = vec3_mul_add(apex, cone->axis, cone->sphere.radius / 2);
    ClosestPoints points =
        sward_closest_points(&axis, target.shape, to_vec3f(vec3_sub(target.position, middle)), 0);
    return vec3_add(middle, to_vec3d(points.on_b));
}

/* A cone is tested against the target's points that are nearest to its apex and to its axis. */
double sward_distance_from_volume(Barriers barriers, const FlameVolume *volume,
                                  const Upright *flame, PlacedShape target) {
    sward_vec3 centre = {volume->sphere.x, volume->sphere.y, volume->sphere.z};
    Vec3f offset = to_vec3f(vec3_sub(centre, target.position));
    sward_vec3 point =
        vec3_add(target.position, to_vec3d(sward_closest_point(target.shape, offset)));
    double distance = vec3_length(vec3_sub(point, centre));
    if (distance > volume->sphere.radius)
        return SWARD_NEVER;
    if (volume->is_cone && !sward_flame_overlaps_sphere(volume, point, CONE_TOLERANCE)) {
        point = point_nearest_axis(volume, centre, target);
        if (!sward_flame_overlaps_sphere(volume, point, CONE_TOLERANCE))
            return SWARD_NEVER;
    }
    return !flame || sward_flame_reaches(barriers, *flame, rise_to_top(target, point),
                                         (PathEnds){.target = target.id})
               ? distance
               : SWARD_NEVER;
}
