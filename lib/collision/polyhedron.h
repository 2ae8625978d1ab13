/* Convex polyhedra, stored as vertices, face planes and edges. A hull, a box and a triangle can all
 * be one. Coordinates are in metres, in the polyhedron's own frame. */
#ifndef SWARD_COLLISION_POLYHEDRON_H
#define SWARD_COLLISION_POLYHEDRON_H

#include "math/vec3f.h"
#include "platform/four_lanes.h"

/* The limits on faces and edges follow from that on vertices, by Euler's formula. */
#define MAX_POLYHEDRON_VERTICES 128
#define MAX_POLYHEDRON_FACES (2 * MAX_POLYHEDRON_VERTICES - 4)
#define MAX_POLYHEDRON_EDGES (3 * MAX_POLYHEDRON_VERTICES - 6)

/* Four vectors, one in each lane. */
typedef struct Vec3x4 {
    UnalignedFloat4 x, y, z;
} Vec3x4;

/* The points p for which dot(normal, p) = offset. The normal has unit length and points outward. */
typedef struct FacePlane {
    Vec3f normal;
    float offset;
} FacePlane;

typedef struct FacePlanex4 {
    Vec3x4 normal;
    UnalignedFloat4 offset;
} FacePlanex4;

/* An edge runs anticlockwise round its `left` face, and clockwise round its `right` face. */
typedef struct PolyhedronEdge {
    uint8_t from, to;    /* vertices */
    uint8_t left, right; /* faces */
} PolyhedronEdge;

/* Vertices and planes are stored in groups of four, so that they can be searched with SIMD. Spare
 * lanes repeat the last item. */
typedef struct Polyhedron {
    size_t vertex_count, face_count, edge_count;
    const Vec3x4 *vertices;
    const FacePlanex4 *planes;
    const PolyhedronEdge *edges;
    /* Face f is a convex polygon. Its vertices, anticlockwise seen from outside, are those that
     * `face_vertices` lists from face_starts[f] up to face_starts[f + 1]. */
    const uint16_t *face_starts;
    const uint8_t *face_vertices;
} Polyhedron;

static inline Vec3f vec3x4_get(const Vec3x4 *group, size_t lane) {
    return (Vec3f){group->x[lane], group->y[lane], group->z[lane]};
}

static inline void vec3x4_set(Vec3x4 *group, size_t lane, Vec3f v) {
    group->x[lane] = v.x;
    group->y[lane] = v.y;
    group->z[lane] = v.z;
}

static inline UnalignedFloat4 vec3x4_dot(const Vec3x4 *group, Vec3f v) {
    return group->x * v.x + group->y * v.y + group->z * v.z;
}

/* Returns the signed distances of a point from four planes. */
static inline UnalignedFloat4 plane_distances(const FacePlanex4 *group, Vec3f point) {
    return vec3x4_dot(&group->normal, point) - group->offset;
}

static inline Vec3f polyhedron_vertex(const Polyhedron *polyhedron, size_t vertex) {
    ASSERT(vertex < polyhedron->vertex_count);
    return vec3x4_get(&polyhedron->vertices[vertex / 4], vertex % 4);
}

static inline FacePlane polyhedron_plane(const Polyhedron *polyhedron, size_t face) {
    ASSERT(face < polyhedron->face_count);
    const FacePlanex4 *group = &polyhedron->planes[face / 4];
    return (FacePlane){vec3x4_get(&group->normal, face % 4), group->offset[face % 4]};
}

/* Returns the number of vertices that a face has. */
static inline size_t polyhedron_face_size(const Polyhedron *polyhedron, size_t face) {
    return (size_t)(polyhedron->face_starts[face + 1] - polyhedron->face_starts[face]);
}

static inline Vec3f polyhedron_face_vertex(const Polyhedron *polyhedron, size_t face, size_t i) {
    return polyhedron_vertex(polyhedron,
                             polyhedron->face_vertices[polyhedron->face_starts[face] + i]);
}

/* Returns the index of the vertex that is farthest along `direction`. */
size_t sward_polyhedron_support(const Polyhedron *polyhedron, Vec3f direction);

/* Returns the largest dot product of a vertex with `direction`. */
float sward_polyhedron_support_distance(const Polyhedron *polyhedron, Vec3f direction);

/* Returns the face whose normal is closest to `direction`. */
size_t sward_polyhedron_facing(const Polyhedron *polyhedron, Vec3f direction);

/* Returns the face whose plane a point is farthest outside, or least inside, and sets `distance` to
 * the signed distance from that plane. */
size_t sward_polyhedron_nearest_face(const Polyhedron *polyhedron, Vec3f point, float *distance);

/* Returns the closest point on the edges that are visible from `point`, which must be outside. */
Vec3f sward_polyhedron_closest_on_edges(const Polyhedron *polyhedron, Vec3f point);

/* Clipping one face to the sides of another can add a vertex for each side. */
#define MAX_CLIPPED_POLYGON ((size_t)2 * MAX_POLYHEDRON_VERTICES)

/* Clips a polygon of at least one vertex to the half-space dot(p, direction) <= limit
 * (Sutherland-Hodgman). Returns the number of vertices in `output`, at most MAX_CLIPPED_POLYGON. */
size_t sward_clip_polygon(const Vec3f *input, size_t count, Vec3f direction, float limit,
                          Vec3f *output);

typedef struct BoxPolyhedron {
    Polyhedron polyhedron;
    Vec3x4 vertices[2];
    FacePlanex4 planes[2];
} BoxPolyhedron;

/* Returns a box about the origin as a polyhedron, which is stored in `box`. */
const Polyhedron *sward_box_polyhedron(BoxPolyhedron *box, Vec3f half_extents);

#endif
