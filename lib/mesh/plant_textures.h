/* Painting a plant's textures. They depend on its description, but not on its seed or its level of
 * detail, so the variants and levels of a species can share them. */
#ifndef SWARD_MESH_PLANT_TEXTURES_H
#define SWARD_MESH_PLANT_TEXTURES_H

#include "mesh/texture.h"

/* Adds a texture to each section of a finished mesh. Returns false if out of memory. */
bool sward_paint_plant(Mesh *mesh, const sward_mesh_desc *desc, int32_t size);

/* Paints the surface of the plant's stems, as a tile. */
void sward_paint_bark(Canvas canvas, const sward_mesh_desc *desc);

#endif
