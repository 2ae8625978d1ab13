/* The contact patch of one triangle of a mesh. The shape is brought up to the triangle by
 * conservative advancement, and the axis there is the patch's normal.
 *
 * A triangle that rises out of another surface, like a ramp, must not be met edge first. So where
 * the axis comes from an inactive edge, or from one that is covered, the face's normal replaces
 * it. */
#include "collision/mesh_collider.h"

#define MAX_ADVANCES 8

/* A shape that follows a curved surface sinks into it by up to this fraction of its travel. */
#define CURVE_SINKING 0.25f

/* The solver's last pass also slows a shape that would close a gap in the substep after the tick.
 * So an axis must stay open for this many times the motion, to be sure of having no effect. */
#define LOOK_AHEAD 1.5f
/* A triangle checks the motion if the shape closes on it by this many metres more than on a
 * support. Less is rounding. */
#define MIN_CHECK (FLUSH_TOLERANCE / 100)

static Triangle triangle_at(const MeshCollider *collider, const Triangle *triangle,
                            float fraction) {
    return fraction == 0 ? *triangle
                         : triangle_moved(triangle, mul(collider->translation, -fraction));
}

/* Adds the points that a triangle has with a patch's axis, after `fraction` of the motion. */
static void add_points(const MeshCollider *collider, const Triangle *triangle, float fraction,
                       bool corners_only, ContactPatch *patch) {
    ManifoldPoint points[MAX_TRIANGLE_POINTS];
    Triangle moved = triangle_at(collider, triangle, fraction);
    size_t count =
        sward_triangle_points(&collider->convex, &moved, &patch->axis, corners_only, points);
    for (size_t i = 0; i < count; i++)
        points[i].separation += fraction * approach(collider, patch->axis.normal);
    sward_patch_add(patch, points, count, reach(collider, patch->axis.normal));
}

bool sward_absorb_triangle(const MeshCollider *collider, const Triangle *triangle,
                           ContactPatch *patch) {
    float height = triangle_support_distance(triangle, patch->axis.normal) - patch->plane;
    if (height > FLUSH_TOLERANCE)
        return false;
    if (patch->axis.separation - height <= reach(collider, patch->axis.normal))
        add_points(collider, triangle, patch->fraction, triangle->active_edges == 0, patch);
    return true;
}

/* Where the shape meets a triangle. The axes are those of that moment. */
typedef struct Impact {
    SeparatingAxis face_axis, axis;
    float fraction;
} Impact;

/* Advances the shape until it touches the triangle, or has an axis that the rest of the motion does
 * not close. Returns whether it then comes within the margin. */
static bool advance(const MeshCollider *collider, const NearbyTriangle *nearby, Impact *impact) {
    *impact = (Impact){nearby->face_axis, nearby->axis, 0};
    for (int i = 0; i < MAX_ADVANCES; i++) {
        float speed = maxf(approach(collider, impact->axis.normal), 0),
              gap = impact->axis.separation;
        if (i > 0 && speed == 0)
            return false;
        if (gap <= FLUSH_TOLERANCE || gap >= speed * (LOOK_AHEAD - impact->fraction))
            return gap <= collider->cast->margin + speed * (1 - impact->fraction);
        impact->fraction += (gap - FLUSH_TOLERANCE / 2) / speed;
        Triangle moved = triangle_at(collider, &nearby->triangle, impact->fraction);
        moved.active_edges = ALL_EDGES; /* or it might seem to touch too soon */
        impact->face_axis = sward_plane_axis(&collider->convex, moved.normal, moved.plane);
        impact->axis =
            meets_face(&moved, &impact->face_axis)
                ? impact->face_axis
                : sward_triangle_axis(&collider->convex, &moved, &impact->face_axis, FLT_MAX);
    }
    return true;
}

/* Starts a patch from an axis that was found after `fraction` of the motion. It may get no points.
 */
static void start_patch(const MeshCollider *collider, const Triangle *triangle, SeparatingAxis axis,
                        float fraction, ContactPatch *patch) {
    const Convex *convex = &collider->convex;
    float travel = approach(collider, axis.normal);
    axis.separation += fraction * travel;
    if (convex->polyhedron && axis.face == UNKNOWN_FACE)
        axis.face = sward_incident_face(convex->polyhedron, &axis);
    patch->axis = axis;
    patch->plane = axis.edges ? triangle_support_distance(triangle, axis.normal)
                              : dot(axis.nearest, axis.normal) - axis.separation;
    patch->fraction = fraction;
    patch->closing = maxf(travel, 0);
    patch->count = 0;
    if (!convex->polyhedron)
        patch->points[patch->count++] = (ManifoldPoint){axis.nearest, axis.separation};
    add_points(collider, triangle, fraction, false, patch);
    /* A polyhedron may not be over the triangle until later. */
    if (patch->count == 0 && travel > 0) {
        patch->fraction = 1;
        add_points(collider, triangle, 1, false, patch);
    }
}

/* Returns the point of the mesh that a patch's deepest point meets. */
static Vec3f deepest_on_mesh(const MeshCollider *collider, const ContactPatch *patch) {
    ManifoldPoint deepest = patch->points[0];
    /* Of equally deep points, take their mean, which is covered only if they all are. */
    Vec3f sum = VEC3F_ZERO;
    float count = 0;
    for (size_t i = 1; i < patch->count; i++)
        deepest = patch->points[i].separation < deepest.separation ? patch->points[i] : deepest;
    for (size_t i = 0; i < patch->count; i++)
        if (patch->points[i].separation <= deepest.separation + FLUSH_TOLERANCE) {
            sum = add(sum, patch->points[i].position);
            count++;
        }
    Vec3f normal = patch->axis.normal,
          arrived = mul_add(mul(sum, 1 / count), collider->translation, patch->fraction);
    return mul_add(arrived, normal, patch->plane - dot(arrived, normal));
}

/* Returns the axis of one of the cast's supports, whose plane is then in `*plane`. */
static SeparatingAxis support_axis(const MeshCollider *collider, size_t i, float *plane) {
    SupportPlane support = collider->cast->supports[i];
    SeparatingAxis axis =
        sward_plane_axis(&collider->convex, to_local(&collider->shape->axes, support.normal), 0);
    *plane = axis.separation - support.separation;
    axis.separation = support.separation;
    return axis;
}

/* Whether the edge that a patch comes from cannot be touched. It may be behind the plane of another
 * patch or of a support, or a triangle that is not welded to it may stand in front of it. */
static bool is_covered(const MeshCollider *collider, const Triangle *triangle,
                       const ContactPatch *candidate) {
    Vec3f point = deepest_on_mesh(collider, candidate);
    for (const ContactPatch *patch = collider->patches;
         patch < collider->patches + collider->patch_count; patch++)
        if (dot(point, patch->axis.normal) <= patch->plane + FLUSH_TOLERANCE)
            return true;
    for (size_t i = 0; i < collider->cast->support_count; i++) {
        float plane;
        Vec3f normal = support_axis(collider, i, &plane).normal;
        if (dot(point, normal) <= plane + FLUSH_TOLERANCE)
            return true;
    }
    const Mat3 *axes = &collider->mesh_axes;
    return triangle->is_open &&
           sward_mesh_extends_beyond(
               collider->mesh, vec3_add(collider->sweep.centre, to_vec3d(to_local(axes, point))),
               to_local(axes, candidate->axis.normal), FLUSH_TOLERANCE);
}

/* Returns whether a support hides a triangle. If the triangle would check the shape's motion, the
 * impact then gets the support's axis. */
static bool defer_to_supports(const MeshCollider *collider, const Triangle *triangle,
                              Impact *impact) {
    for (size_t i = 0; i < collider->cast->support_count; i++) {
        float plane;
        SeparatingAxis axis = support_axis(collider, i, &plane);
        float height = triangle_support_distance(triangle, axis.normal) - plane,
              travel = approach(collider, axis.normal);
        if (height > FLUSH_TOLERANCE)
            continue;
        axis.separation -= minf(height, 0) + impact->fraction * travel;
        if (approach(collider, impact->axis.normal) > travel + MIN_CHECK)
            impact->axis = axis;
        return true;
    }
    return false;
}

/* Makes the patch of a triangle's face, in place of that of an edge that cannot be touched. Returns
 * false if the shape does not come over the face. */
static bool make_face_patch(const MeshCollider *collider, const Triangle *triangle,
                            const Impact *impact, ContactPatch *patch) {
    const SeparatingAxis *face = &impact->face_axis;
    float depth = maxf(-impact->axis.separation, 0);
    /* A shape that is well through the plane, but hardly in the triangle, is passing it by. */
    if (depth < SHALLOW_DEPTH && face->separation < -depth - SHALLOW_DEPTH)
        return false;
    start_patch(collider, triangle, *face, impact->fraction, patch);
    if (collider->convex.polyhedron)
        return patch->count > 0;
    float travel = approach(collider, face->normal), gap = maxf(patch->axis.separation, 0);
    Vec3f arrived = mul_add(face->nearest, collider->translation, gap < travel ? gap / travel : 1);
    return patch->count > 1 || dot(face->normal, impact->axis.normal) > SAME_PATCH_COS ||
           is_over_triangle(triangle, arrived, face->normal);
}

bool sward_make_patch(const MeshCollider *collider, const NearbyTriangle *nearby,
                      ContactPatch *patch) {
    const Triangle *triangle = &nearby->triangle;
    Impact impact;
    if (!advance(collider, nearby, &impact))
        return false;
    bool is_hidden = defer_to_supports(collider, triangle, &impact);
    uint32_t edges = impact.axis.edges;
    if (edges && !(edges & triangle->active_edges))
        return !is_hidden && make_face_patch(collider, triangle, &impact, patch);
    start_patch(collider, triangle, impact.axis, impact.fraction, patch);
    /* The triangle's plane can stand in for it only if the shape starts, or ends up, in front. */
    float sinking =
        SHALLOW_DEPTH + CURVE_SINKING * collider->travel - minf(impact.axis.separation, 0);
    bool is_in_front = maxf(nearby->face_axis.separation, impact.face_axis.separation) > -sinking;
    bool is_embedded = triangle->is_open && impact.axis.separation < -EMBEDDED_DEPTH;
    if (edges && (is_in_front || is_embedded) && !is_hidden &&
        (patch->count == 0 || is_covered(collider, triangle, patch)))
        return make_face_patch(collider, triangle, &impact, patch);
    return patch->count > 0;
}
