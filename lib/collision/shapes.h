/* Collision shapes, as a tagged type. A shape has an orientation but no position: callers give
 * offsets from its centre, in the world frame, so single precision is enough. Lengths are in
 * metres.
 *
 * To add a type, add its constant to ShapeType and its row and column to collision_table.c. Each
 * operation on shapes is a switch with no default, so the compiler names those that lack the
 * case. */
#ifndef SWARD_COLLISION_SHAPES_H
#define SWARD_COLLISION_SHAPES_H

#include "collision/hull.h"
#include "collision/triangle_mesh.h"

typedef enum ShapeType {
    SHAPE_BOX,
    SHAPE_SPHERE,
    SHAPE_CAPSULE,  /* a segment along local Y, inflated by `radius` */
    SHAPE_CYLINDER, /* inscribed in its box; collides as if its axis were vertical */
    SHAPE_HULL,     /* its centre is its centre of mass */
    SHAPE_MESH /* its centre is the origin of its points. It is the only one that is not convex. */
} ShapeType;

#define SHAPE_TYPE_COUNT (SHAPE_MESH + 1)

/* A shape of any type lies within its core, the box of `half_extents`, inflated by `radius`. The
 * core of a capsule is a segment of non-zero length, and the core of a sphere is a point. */
typedef struct Shape {
    ShapeType type;
    Vec3f half_extents; /* along the local axes */
    float radius;       /* 0 unless it is a sphere or a capsule */
    Mat3 axes;          /* rotates the local frame into the world frame */
    union {             /* borrowed, and not retained */
        const Hull *hull;
        const TriangleMesh *mesh;
    };
} Shape;

/* No coordinate of a geometry's points exceeds this, in metres. */
#define MAX_GEOMETRY_COORDINATE 10000

/* A built geometry. Exactly one of the pointers is set. */
typedef struct Geometry {
    const Hull *hull;
    const TriangleMesh *mesh;
} Geometry;

static inline const void *geometry_block(Geometry geometry) {
    return geometry.hull ? (const void *)geometry.hull : geometry.mesh;
}

/* The dimensions from which a shape and its mass properties are computed. */
typedef struct ShapeDef {
    ShapeType type;
    sward_vec3 size;       /* the full extents of a box, or of the box around a cylinder */
    double radius;         /* of a sphere or a capsule */
    double segment_length; /* of a capsule, between the centres of its caps */
    const Hull *hull;
    const TriangleMesh *mesh;
} ShapeDef;

static inline bool shape_has_block(const Shape *shape) {
    return shape->type == SHAPE_HULL || shape->type == SHAPE_MESH;
}

static inline Shape box_shape(Vec3f half_extents, Mat3 axes) {
    return (Shape){SHAPE_BOX, half_extents, 0, .axes = axes};
}

/* Returns a capsule, or a sphere if `half_length`, half the length of the segment, is 0. */
static inline Shape capsule_shape(float half_length, float radius, Mat3 axes) {
    return (Shape){
        half_length > 0 ? SHAPE_CAPSULE : SHAPE_SPHERE, {0, half_length, 0}, radius, .axes = axes};
}

Shape sward_shape_create(const ShapeDef *def, Mat3 axes);

/* Returns the area, in m2, of the shape's silhouette seen along `direction` (unit length). A mesh
 * gives that of its box. */
float sward_shape_projected_area(const Shape *shape, Vec3f direction);

/* Whether the shape is a point or a segment inflated by its radius, and so has no faces. */
static inline bool is_round(const Shape *shape) {
    switch (shape->type) {
    case SHAPE_SPHERE:
    case SHAPE_CAPSULE:
        return true;
    case SHAPE_BOX:
    case SHAPE_CYLINDER:
    case SHAPE_HULL:
    case SHAPE_MESH:
        break;
    }
    return false;
}

/* The support distance of the shape's core box along `direction` (unit length). */
static inline float box_support_distance(const Shape *box, Vec3f direction) {
    return dot(vec3f_abs(to_local(&box->axes, direction)), box->half_extents);
}

/* Support distance: how far the shape extends from its centre along `direction` (unit length). A
 * cylinder or a mesh gives that of its box, which is an upper bound. */
static inline float shape_support_distance(const Shape *shape, Vec3f direction) {
    switch (shape->type) {
    case SHAPE_SPHERE:
        return shape->radius;
    case SHAPE_CAPSULE:
        return absf(dot(shape->axes.col[1], direction)) * shape->half_extents.y + shape->radius;
    case SHAPE_HULL:
        return sward_polyhedron_support_distance(&shape->hull->polyhedron,
                                                 to_local(&shape->axes, direction));
    case SHAPE_BOX:
    case SHAPE_CYLINDER:
    case SHAPE_MESH:
        break;
    }
    return box_support_distance(shape, direction);
}

Vec3f sward_hull_aabb_extents(const Shape *shape);

/* Returns the half extents of an AABB about the centre: the shape's larger support distance on each
 * of the world's axes. */
static inline Vec3f shape_aabb_extents(const Shape *shape) {
    const Vec3f *col = shape->axes.col;
    Vec3f radius = {shape->radius, shape->radius, shape->radius};
    switch (shape->type) {
    case SHAPE_SPHERE:
        return radius;
    case SHAPE_CAPSULE:
        return mul_add(radius, vec3f_abs(col[1]), shape->half_extents.y);
    case SHAPE_HULL:
        return sward_hull_aabb_extents(shape);
    case SHAPE_BOX:
    case SHAPE_CYLINDER:
    case SHAPE_MESH:
        break;
    }
    Mat3 abs_axes = {{vec3f_abs(col[0]), vec3f_abs(col[1]), vec3f_abs(col[2])}};
    return to_world(&abs_axes, shape->half_extents);
}

/* Returns the radius of the largest sphere about the centre that fits inside the shape. */
static inline float shape_inner_radius(const Shape *shape) {
    switch (shape->type) {
    case SHAPE_SPHERE:
    case SHAPE_CAPSULE:
        return shape->radius;
    case SHAPE_HULL:
        return shape->hull->inner_radius;
    case SHAPE_MESH:
        return 0;
    case SHAPE_BOX:
    case SHAPE_CYLINDER:
        break;
    }
    return minf(minf(shape->half_extents.x, shape->half_extents.y), shape->half_extents.z);
}

/* Returns the radius of a sphere about the centre that contains the shape. */
static inline float shape_bounding_radius(const Shape *shape) {
    switch (shape->type) {
    case SHAPE_SPHERE:
        return shape->radius;
    case SHAPE_HULL:
        return shape->hull->outer_radius;
    case SHAPE_CAPSULE:
    case SHAPE_BOX:
    case SHAPE_CYLINDER:
    case SHAPE_MESH:
        break;
    }
    return norm(shape->half_extents) + shape->radius;
}

/* Returns corner `i` of the core box, as an offset from the centre in the world frame. Bits 0, 1
 * and 2 of `i` choose the positive side of local X, Y and Z. */
static inline Vec3f shape_corner(const Shape *shape, size_t i) {
    ASSERT(i < 8);
    Vec3f half = shape->half_extents;
    return to_world(&shape->axes, (Vec3f){i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                                          i & 4 ? half.z : -half.z});
}

/* Returns the vector from a capsule's centre to one end of its segment. It is zero for a sphere. */
static inline Vec3f capsule_half_segment(const Shape *shape) {
    return mul(shape->axes.col[1], shape->half_extents.y);
}

/* Returns a cylinder's box, rotated about the vertical so that a side face looks at `point`. The
 * point has the same distance and normal to that box as to the cylinder. */
static inline Shape cylinder_as_box(const Shape *cylinder, Vec3f point) {
    Vec3f radial = normalize_or((Vec3f){point.x, 0, point.z}, (Vec3f){1, 0, 0});
    return box_shape(cylinder->half_extents, (Mat3){{radial, VEC3F_UP, cross(radial, VEC3F_UP)}});
}

#endif
