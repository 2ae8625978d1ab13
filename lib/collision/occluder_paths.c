/* Straight paths against occluders: between two points, down from the sky, and along a stem. */
#include "collision/mesh_query.h"
#include "collision/occluders.h"
#include "collision/ray_cast.h"
#include "math/bvh_sweep.h"

/* The skin grows by this fraction of a shape's radius, since the error of a ray cast does too. */
#define RELATIVE_SKIN 4e-5f

/* A path is long from this many metres on. No occluder blocks one from further away than the
 * margin, which is more than the skin of the largest. */
#define LONG_PATH 16.0
#define LONG_PATH_MARGIN 2.0

static bool is_body(const Occluder *occluder, OptionalIndex id) {
    return has_index(id) && get_index(id) == occluder->id;
}

/* Moves a point that is on a convex shape's surface to just outside it. Returns false if the point
 * is deep inside. */
static bool lift_off_surface(const Shape *shape, sward_vec3 *point) {
    SurfaceDistance distance = sward_surface_distance(shape, to_vec3f(*point));
    float skin = OCCLUDER_SKIN + RELATIVE_SKIN * shape_bounding_radius(shape);
    if (distance.separation < skin)
        *point = vec3_mul_add(*point, to_vec3d(distance.normal), skin - distance.separation);
    return distance.separation >= -OCCLUDER_SURFACE_DEPTH;
}

bool sward_occluder_blocks(const Occluder *occluder, sward_vec3 from, sward_vec3 to) {
    const Shape *shape = &occluder->shape;
    from = vec3_sub(from, occluder->position);
    to = vec3_sub(to, occluder->position);
    if (shape->type == SHAPE_MESH)
        return sward_mesh_separates(shape->mesh, to_local_precisely(&shape->axes, from),
                                    to_local_precisely(&shape->axes, to), OCCLUDER_SKIN);
    Vec3f normal;
    return lift_off_surface(shape, &from) &&
           (!lift_off_surface(shape, &to) ||
            sward_ray_vs_shape(shape, from, vec3_sub(to, from), &normal) <= 1);
}

static bool blocks_path(const Occluder *occluder, sward_vec3 from, sward_vec3 to, PathEnds ends) {
    return !is_body(occluder, ends.source) && !is_body(occluder, ends.target) &&
           sward_occluder_blocks(occluder, from, to);
}

/* The AABB of a long path may hold a whole town, so this visits only the occluders along it. The
 * BVH must cover them all. */
static bool block_long_path(const Occluders *occluders, sward_vec3 from, sward_vec3 to,
                            PathEnds ends) {
    Aabb bounds = aabb_along(from, to, 0);
    SlabSegment segment = slab_segment(from, to, LONG_PATH_MARGIN);
    BvhSweep sweep;
    EACH_SWEPT (sweep, &occluders->bvh, &segment) {
        const Occluder *occluder = &occluders->list.items[sweep.found];
        if (aabb_overlaps(&occluder->bounds, &bounds) && blocks_path(occluder, from, to, ends))
            return true;
    }
    return false;
}

bool sward_occluders_block(const Occluders *occluders, sward_vec3 from, sward_vec3 to,
                           PathEnds ends) {
    sward_vec3 delta = vec3_sub(to, from);
    if (vec3_dot(delta, delta) > LONG_PATH * LONG_PATH &&
        occluders->bvh.boxes.count == occluders->list.count)
        return block_long_path(occluders, from, to, ends);
    Aabb bounds = aabb_along(from, to, 0);
    OccluderQuery query;
    EACH_OCCLUDER (query, occluders, &bounds)
        if (blocks_path(query.found, from, to, ends))
            return true;
    return false;
}

bool sward_occluder_covers(const Occluder *occluder, sward_vec3 point) {
    sward_vec3 sky = {point.x, occluder->bounds.max[AXIS_Y] + 1.0, point.z};
    return sward_occluder_blocks(occluder, sky, point);
}

bool sward_occluders_cover(const Occluders *occluders, sward_vec3 point, OptionalIndex own) {
    Aabb column = column_above(point);
    OccluderQuery query;
    EACH_OCCLUDER (query, occluders, &column)
        if (!is_body(query.found, own) && sward_occluder_covers(query.found, point))
            return true;
    return false;
}

static bool blocks_stem(const Occluder *occluder, sward_vec3 root, sward_vec3 tip) {
    const Shape *shape = &occluder->shape;
    sward_vec3 start = vec3_sub(root, occluder->position);
    start.y = mind(start.y + OCCLUDER_SKIN + RELATIVE_SKIN * shape_bounding_radius(shape),
                   tip.y - occluder->position.y);
    sward_vec3 rise = {0, tip.y - occluder->position.y - start.y, 0};
    Vec3f normal;
    return sward_ray_vs_shape(shape, start, rise, &normal) <= 1 ||
           (shape->type == SHAPE_MESH && sward_mesh_encloses(shape->mesh, &shape->axes, start));
}

bool sward_occluders_block_stem(const Occluders *occluders, sward_vec3 root, double height) {
    sward_vec3 tip = vec3_mul_add(root, VEC3_UP, height);
    Aabb bounds = aabb_along(root, tip, 0);
    OccluderQuery query;
    EACH_OCCLUDER (query, occluders, &bounds)
        if (blocks_stem(query.found, root, tip))
            return true;
    return false;
}
