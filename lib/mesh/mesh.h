/* Building an indexed triangle mesh, for a plant or anything else that is exported. A mesh is
 * divided into sections, each with one material. */
#ifndef SWARD_MESH_MESH_H
#define SWARD_MESH_MESH_H

#include "state/fields.h"

#include <sward/mesh.h>

#define MAX_SECTIONS 4

/* The thinnest feature that survives rounding to float32 and printing, as a fraction of the
 * mesh's size. */
#define MIN_FEATURE_FRACTION 4e-6

/* The cosine of the largest angle allowed between a vertex normal and its face normal: about 76
 * degrees. */
#define MIN_NORMAL_COSINE 0.25

typedef struct Mesh {
    sward_mesh view; /* the public part; first, so that its pointer casts to the Mesh */
    Memory memory;
    ARRAY(sward_vertex) vertices;
    ARRAY(uint32_t) indices;
    sward_section sections[MAX_SECTIONS];
    sward_section_texture textures[MAX_SECTIONS]; /* by section; `pixels` is NULL for none */
    sward_part *parts;
} Mesh;

/* Creates an empty mesh, or returns NULL if out of memory. Free it with sward_mesh_destroy. */
Mesh *sward_mesh_new(const sward_allocator *allocator);

/* Reserves space beyond what the mesh already holds. Returns false if out of memory. */
bool sward_mesh_reserve(Mesh *mesh, size_t extra_vertices, size_t extra_indices);

/* Geometry that is added between these two calls forms one section. A section without triangles
 * is discarded. */
sward_section *sward_mesh_begin_section(Mesh *mesh, const char *name, const double srgb[3],
                                        double roughness);
void sward_mesh_end_section(Mesh *mesh);

/* Fills in `view`, including the bounds and the height. */
void sward_mesh_finish(Mesh *mesh);

/* Computes the AABB of the vertices. It is all zeros if there are none. */
void sward_vertex_bounds(const sward_vertex *vertices, size_t count, float min[3], float max[3]);

/* Cleans up the triangles from `first_index` onward, dropping those thinner than
 * `min_thickness`. Where a tight bend or a transform has turned a vertex normal far from its
 * face normal, the vertex is split, which makes a hard edge. Returns false if out of memory. */
bool sward_mesh_clean_triangles(Mesh *mesh, size_t first_index, double min_thickness);

#endif
