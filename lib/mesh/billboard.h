/* A billboard: upright planes that cross at a plant's root, and show pictures of it. */
#ifndef SWARD_MESH_BILLBOARD_H
#define SWARD_MESH_BILLBOARD_H

#include "mesh/texture.h"

#define BILLBOARD_PLANES 4

typedef struct BillboardPlane {
    sward_vec2 right, facing;   /* its horizontal axes */
    sward_range across, upward; /* the plant's extent along `right`, and along +Y */
    Canvas picture;             /* its region of the texture, which spans that extent */
} BillboardPlane;

/* Returns a new mesh without parts, from the plant's allocator, or NULL if out of memory. Its
 * texture is twice `size` texels square. */
Mesh *sward_billboard_create(const Mesh *plant, int32_t size);

/* Draws the plant into the pictures of the planes. Returns false if out of memory. */
bool sward_billboard_bake(const sward_mesh *plant, const BillboardPlane planes[BILLBOARD_PLANES],
                          Memory *memory);

static inline double offset_along(const sward_vertex *vertex, sward_vec2 axis) {
    return vertex->position[0] * axis.x + vertex->position[2] * axis.z;
}

#endif
