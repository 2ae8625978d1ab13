/* The geometries of a world: the triangle meshes and convex hulls that its bodies share.
 *
 * A geometry's description keeps the points and triangles as the host gave them, and is all that a
 * save holds. What collision needs is built from it, as one immutable, reference-counted block. The
 * list and its checkpoints hold the references. A body only borrows the block, so a geometry cannot
 * be removed while a body uses it. */
#ifndef SWARD_BODIES_GEOMETRIES_H
#define SWARD_BODIES_GEOMETRIES_H

#include "collision/shapes.h"
#include "state/entity_list.h"

#include <sward/geometry.h>

typedef struct Geometries {
    EntityList entities;
    ARRAY(Geometry) list; /* one for each entity */
} Geometries;

extern const FieldTable sward_geometry_fields;

/* The values of a body's `shape` that have a geometry, as Field.variants. */
#define GEOMETRY_VARIANTS (VARIANT(SWARD_BODY_MESH) | VARIANT(SWARD_BODY_HULL))

static inline bool shape_has_geometry(sward_body_shape shape) {
    return shape == SWARD_BODY_MESH || shape == SWARD_BODY_HULL;
}

void sward_geometries_release(Geometries *geometries, Memory *memory);

/* Builds a valid description, without adding it to a list. */
sward_status sward_geometry_build(Memory *memory, const sward_geometry_desc *desc,
                                  Geometry *geometry, sward_error *error);

/* Validates, copies and builds a host's description. `id` may be NULL. */
sward_status sward_geometries_add(Geometries *geometries, Memory *memory,
                                  const sward_geometry_desc *desc, Clock now, uint32_t *id,
                                  sward_error *error);

/* Removes a geometry that no body uses. */
void sward_geometries_remove_at(Geometries *geometries, Memory *memory, size_t index);

/* Checks that the geometry that a valid body description names, if any, exists and is of the body's
 * shape. */
sward_status sward_geometries_check_body(const Geometries *geometries, const sward_body_desc *body,
                                         sward_error *error);

/* Returns the geometry of a mesh or a hull that has passed that check. */
Geometry sward_geometry_of_body(const Geometries *geometries, const sward_body_desc *body);

void sward_geometries_serialize(Geometries *geometries, Serializer *serializer, Clock now);

#endif
