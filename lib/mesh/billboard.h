/* A billboard: upright planes that cross at a plant's root, and show pictures of it. */
#ifndef SWARD_MESH_BILLBOARD_H
#define SWARD_MESH_BILLBOARD_H

#include "mesh/texture.h"

#define BILLBOARD_PLANES 4
#define PLANE_BANDS 3 /* the quads of a plane, from bottom to top, so that it can bend */

/* Each band has two triangles on each face. */
#define BILLBOARD_TRIANGLES ((size_t)BILLBOARD_PLANES * PLANE_BANDS * 4)

typedef struct BillboardPlane {
    sward_vec2 right, facing;   /* its horizontal axes */
    sward_range across, upward; /* the plant's extent along `right`, and along +Y */
    Canvas picture;             /* its region of the texture, which spans that extent */
} BillboardPlane;

/* Returns a new mesh without parts, from the plant's allocator, or NULL if out of memory. Its
 * texture is twice `size` texels square. `has_crown` says that the plant has many small leaves,
 * which stand well away from its stem. */
Mesh *sward_billboard_create(const Mesh *plant, bool has_crown, int32_t size);

/* Draws the plant into the pictures of the planes. Returns false if out of memory. */
bool sward_billboard_bake(const sward_mesh *plant, bool has_crown,
                          const BillboardPlane planes[BILLBOARD_PLANES], Memory *memory);

static inline double offset_along(const sward_vertex *vertex, sward_vec2 axis) {
    return vertex->position[0] * axis.x + vertex->position[2] * axis.z;
}

static inline double fraction_of_range(sward_range range, double value) {
    return (value - range.min) / (range.max - range.min);
}

#endif
