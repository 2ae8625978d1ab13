/* A billboard: a few crossed quads that show pictures of a plant. */
#ifndef SWARD_MESH_BILLBOARD_H
#define SWARD_MESH_BILLBOARD_H

#include "mesh/mesh.h"

/* Returns a new mesh without parts, from the plant's allocator, or NULL if out of memory. Each of
 * its pictures is `size` texels square. */
Mesh *sward_billboard_create(const Mesh *plant, int32_t size);

#endif
