/* The state of one collision between a convex shape and a mesh. collide_mesh.c finds and orders the
 * triangles, and triangle_patch.c turns each into contact points. Vectors are in the shape's frame,
 * relative to its centre at the start of its motion. */
#ifndef SWARD_COLLISION_MESH_COLLIDER_H
#define SWARD_COLLISION_MESH_COLLIDER_H

#include "collision/collide_mesh.h"
#include "collision/internal_edges.h"
#include "collision/mesh_patches.h"
#include "collision/mesh_query.h"

/* One search of the mesh keeps the nearest this many triangles. */
#define MAX_NEARBY 64

/* A polyhedron's contacts share a patch if their normals are within about 1 degree. A round shape
 * rolls at any error in a normal, and a distant contact would be misplaced by it, so those allow a
 * tenth of that. */
#define SAME_PATCH_COS 0.99985f
#define SAME_PLANE_COS 0.999998f

/* In metres: a shape at rest sinks in by less than the first, and only a mishap takes it past the
 * second. */
#define SHALLOW_DEPTH 0.002f
#define EMBEDDED_DEPTH 0.01f

typedef struct NearbyTriangle {
    Triangle triangle;
    SeparatingAxis face_axis, axis;
    bool has_axis; /* The full test is put off until it is needed. */
    float rank;    /* about the separation, or a lower bound on it until the axis is known */
} NearbyTriangle;

typedef struct MeshCollider {
    const Shape *shape;
    const TriangleMesh *mesh;
    const MeshCast *cast;
    Convex convex;
    Mat3 mesh_axes;    /* in the shape's frame */
    BoxSweep sweep;    /* in the mesh's frame */
    Vec3f translation; /* in the shape's frame */
    float travel;      /* its length */
    bool has_overflowed, is_last_search;
    size_t nearby_count, patch_count;
    NearbyTriangle nearby[MAX_NEARBY];
    ContactPatch patches[MAX_PATCHES];
} MeshCollider;

/* Returns how far the motion takes the shape against a normal. */
static inline float approach(const MeshCollider *collider, Vec3f normal) {
    return -dot(collider->translation, normal);
}

/* Returns the largest separation along a normal that can matter in this motion. */
static inline float reach(const MeshCollider *collider, Vec3f normal) {
    return collider->cast->margin + maxf(approach(collider, normal), 0);
}

/* Whether the face's normal is plainly the best axis. The nearest point must be over the face. If
 * it touches, it must also be well away from each active edge. */
static inline bool meets_face(const Triangle *triangle, const SeparatingAxis *face_axis) {
    float depth = -face_axis->separation;
    if (depth > SHALLOW_DEPTH || !is_over_triangle(triangle, face_axis->nearest, triangle->normal))
        return false;
    EACH_BIT (k, depth > -FLUSH_TOLERANCE ? triangle->active_edges : 0) {
        Vec3f edge = triangle_edge(triangle, k);
        if (dot(cross(edge, sub(face_axis->nearest, triangle->vertices[k])), triangle->normal) <
            SHALLOW_DEPTH * norm(edge))
            return false;
    }
    return true;
}

/* Makes the patch of a triangle that no other patch hides. Returns false if it has none. */
bool sward_make_patch(const MeshCollider *collider, const NearbyTriangle *nearby,
                      ContactPatch *patch);

/* Gives a triangle's points to a patch if the patch's plane hides it. Returns whether it does. */
bool sward_absorb_triangle(const MeshCollider *collider, const Triangle *triangle,
                           ContactPatch *patch);

#endif
