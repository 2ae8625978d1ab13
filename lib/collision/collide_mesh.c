/* A convex shape against a triangle mesh, without ghost collisions.
 *
 * Nearby triangles are taken nearest first. The nearest is always a true contact, and founds a
 * patch, whose plane the shape cannot cross. That plane hides each triangle that lies behind it:
 * such a triangle may add points to the patch, but never a normal of its own. The nearest of the
 * rest founds the next patch, and so on. Since this uses no adjacency, it holds across T-junctions,
 * cracks and overlaps. */
#include "collision/collide_mesh.h"

#include "collision/mesh_collider.h"

/* If there are too many nearby triangles, the mesh is searched again for those that the patches so
 * far do not hide. The last search takes them all, a batch at a time. */
#define MAX_SEARCHES 4

/* A shape runs into a surface if it closes on it at more than about 6 degrees. */
#define RUNNING_INTO_SINE 0.1f
/* A triangle whose axis is not yet known gets a little less than a face's preference, so that an
 * equally near face that has been tested goes first. */
#define UNTESTED_PREFERENCE (0.9f * FACE_PREFERENCE)

/* Returns the nearest of the nearby triangles if `sign` is 1, and the farthest if it is -1. */
static size_t nearest_or_farthest(const MeshCollider *collider, float sign) {
    size_t best = 0;
    for (size_t i = 1; i < collider->nearby_count; i++)
        if (sign * collider->nearby[i].rank < sign * collider->nearby[best].rank)
            best = i;
    return best;
}

/* Returns a lower bound on the separation: the largest along the shape's own axes. */
static float box_separation(const Shape *shape, const Triangle *triangle) {
    const Vec3f *v = triangle->vertices, half = shape->half_extents;
    float x = maxf(minf(minf(v[0].x, v[1].x), v[2].x), -maxf(maxf(v[0].x, v[1].x), v[2].x)),
          y = maxf(minf(minf(v[0].y, v[1].y), v[2].y), -maxf(maxf(v[0].y, v[1].y), v[2].y)),
          z = maxf(minf(minf(v[0].z, v[1].z), v[2].z), -maxf(maxf(v[0].z, v[1].z), v[2].z));
    return maxf(maxf(x - half.x, y - half.y), z - half.z) - shape->radius;
}

/* Records a nearby triangle's axis, and ranks it. Of triangles that are about as near, a face goes
 * before an edge, and one that the shape slides along before one that it runs into. */
static void set_axis(const MeshCollider *collider, NearbyTriangle *nearby, SeparatingAxis axis) {
    nearby->axis = axis;
    nearby->has_axis = true;
    nearby->rank = axis.separation - (axis.edges ? 0 : FACE_PREFERENCE);
    if (axis.separation < FLUSH_TOLERANCE && collider->convex.polyhedron &&
        approach(collider, axis.normal) > RUNNING_INTO_SINE * collider->travel)
        nearby->rank += FLUSH_TOLERANCE;
}

/* Runs the full test on a nearby triangle. A shape that is deep in a surface must leave it on the
 * side of its centre, although each triangle alone might push it aside or through. */
static void find_axis(const MeshCollider *collider, NearbyTriangle *nearby) {
    const Triangle *triangle = &nearby->triangle;
    SeparatingAxis axis = sward_triangle_axis(&collider->convex, triangle, &nearby->face_axis,
                                              collider->cast->margin + collider->travel);
    bool is_embedded = collider->convex.polyhedron && axis.separation < -EMBEDDED_DEPTH &&
                       is_over_triangle(triangle, VEC3F_ZERO, triangle->normal);
    set_axis(collider, nearby, is_embedded ? nearby->face_axis : axis);
}

/* Accepts the new patch that follows the others. It takes in the nearby triangles that it hides,
 * and joins any patch that has the same normal. */
static void accept_patch(MeshCollider *collider) {
    ContactPatch *patch = &collider->patches[collider->patch_count];
    float min_cos =
        collider->convex.polyhedron && patch->fraction == 0 ? SAME_PATCH_COS : SAME_PLANE_COS;
    for (size_t i = collider->nearby_count; i-- > 0;)
        if (sward_absorb_triangle(collider, &collider->nearby[i].triangle, patch))
            collider->nearby[i] = collider->nearby[--collider->nearby_count];
    for (ContactPatch *other = collider->patches; other < patch; other++)
        if (dot(other->axis.normal, patch->axis.normal) > min_cos) {
            sward_patch_add(other, patch->points, patch->count, FLT_MAX);
            return;
        }
    collider->patch_count++;
}

/* Empties the list of nearby triangles, nearest first. Finding a triangle's axis changes its rank,
 * so it then waits its turn again. */
static void make_patches(MeshCollider *collider) {
    while (collider->nearby_count > 0 && collider->patch_count < MAX_PATCHES) {
        NearbyTriangle *nearest = &collider->nearby[nearest_or_farthest(collider, 1)];
        if (!nearest->has_axis) {
            find_axis(collider, nearest);
            if (nearest->axis.separation <= reach(collider, nearest->axis.normal))
                continue;
        }
        bool has_patch =
            nearest->axis.separation <= reach(collider, nearest->axis.normal) &&
            sward_make_patch(collider, nearest, &collider->patches[collider->patch_count]);
        *nearest = collider->nearby[--collider->nearby_count];
        if (has_patch)
            accept_patch(collider);
    }
}

static void gather_triangle(void *context, const MeshTriangle *source) {
    MeshCollider *collider = context;
    if (collider->nearby_count == MAX_NEARBY && collider->is_last_search)
        make_patches(collider);
    Triangle triangle = triangle_seen_from(collider->mesh, source, collider->sweep.centre);
    for (size_t k = 0; k < 3; k++)
        triangle.vertices[k] = to_world(&collider->mesh_axes, triangle.vertices[k]);
    triangle.normal = to_world(&collider->mesh_axes, triangle.normal);
    float bound = box_separation(collider->shape, &triangle);
    if (bound > collider->cast->margin + collider->travel)
        return;
    for (size_t i = 0; i < collider->patch_count; i++)
        if (sward_absorb_triangle(collider, &triangle, &collider->patches[i]))
            return;
    SeparatingAxis face_axis = sward_plane_axis(&collider->convex, triangle.normal, triangle.plane);
    if (face_axis.separation > reach(collider, triangle.normal))
        return;
    NearbyTriangle nearby = {triangle, face_axis,
                             .rank = maxf(face_axis.separation, bound) - UNTESTED_PREFERENCE};
    if (meets_face(&triangle, &face_axis))
        set_axis(collider, &nearby, face_axis);
    size_t slot = collider->nearby_count;
    if (slot == MAX_NEARBY) {
        collider->has_overflowed = true;
        slot = nearest_or_farthest(collider, -1);
        if (nearby.rank >= collider->nearby[slot].rank)
            return;
    } else
        collider->nearby_count++;
    collider->nearby[slot] = nearby;
}

/* Sets the members that say how the shape lies in the mesh's frame, and the mesh in the shape's. */
static void set_frames(MeshCollider *collider, const Mat3 *mesh_axes) {
    const MeshCast *cast = collider->cast;
    Shape turned = *collider->shape;
    for (size_t k = 0; k < 3; k++) {
        collider->mesh_axes.col[k] = to_local(&collider->shape->axes, mesh_axes->col[k]);
        turned.axes.col[k] = to_local(mesh_axes, collider->shape->axes.col[k]);
    }
    collider->translation = to_local(&collider->shape->axes, cast->translation);
    collider->travel = norm(cast->translation);
    collider->sweep =
        (BoxSweep){to_local_precisely(mesh_axes, vec3_scale(cast->offset, -1)),
                   to_vec3d(mul_add(shape_aabb_extents(&turned), (Vec3f){1, 1, 1}, cast->margin)),
                   to_vec3d(to_local(mesh_axes, cast->translation)), 1};
}

size_t sward_cast_against_mesh(const Shape *shape, const Shape *mesh, const MeshCast *cast,
                               Manifold *manifolds) {
    ASSERT(shape->type != SHAPE_MESH && mesh->type == SHAPE_MESH);
    BoxPolyhedron box;
    MeshCollider collider;
    collider.shape = shape;
    collider.mesh = mesh->mesh;
    collider.cast = cast;
    collider.convex =
        (Convex){is_round(shape)             ? NULL
                 : shape->type == SHAPE_HULL ? &shape->hull->polyhedron
                                             : sward_box_polyhedron(&box, shape->half_extents),
                 {0, shape->half_extents.y, 0},
                 shape->radius};
    collider.patch_count = 0;
    set_frames(&collider, &mesh->axes);
    collider.is_last_search = false;
    for (int i = 1;; i++) {
        size_t patches_before = collider.patch_count;
        collider.nearby_count = 0;
        collider.has_overflowed = false;
        sward_mesh_query(collider.mesh, &collider.sweep, gather_triangle, &collider);
        make_patches(&collider);
        if (!collider.has_overflowed || collider.patch_count == MAX_PATCHES)
            break;
        collider.is_last_search = i + 1 == MAX_SEARCHES || collider.patch_count == patches_before;
    }
    size_t count = sward_patches_to_manifolds(collider.patches, collider.patch_count,
                                              &collider.convex, manifolds);
    for (Manifold *manifold = manifolds; manifold < manifolds + count; manifold++) {
        manifold->normal = to_world(&shape->axes, manifold->normal);
        for (size_t i = 0; i < manifold->count; i++)
            manifold->points[i].position = to_world(&shape->axes, manifold->points[i].position);
    }
    return count;
}

size_t sward_collide_convex_mesh(const Shape *a, const Shape *b, Vec3f offset, float margin,
                                 Manifold *manifolds) {
    return sward_cast_against_mesh(a, b, &(MeshCast){to_vec3d(offset), .margin = margin},
                                   manifolds);
}

/* Two meshes never collide. */
size_t sward_collide_meshes(const Shape *a, const Shape *b, Vec3f offset, float margin,
                            Manifold *manifolds) {
    (void)a, (void)b, (void)offset, (void)margin, (void)manifolds;
    return 0;
}
