/* The meshes of a glTF file, and their layout in its buffer. First come the scene's shared meshes.
 * In a posed file each plant and burning body then has one of its own, which is never stored, but
 * is made again on each visit. */
#ifndef SWARD_EXPORT_GLTF_MESHES_H
#define SWARD_EXPORT_GLTF_MESHES_H

#include "base/writer.h"
#include "export/pose.h"

/* An interleaved vertex. The last two members are for wind shaders, and a posed file omits them.
 * With h as the vertex's height over the plant's, they are (h^2, h) and (h, 1/2). Many importers
 * replace v with 1 - v, which leaves the second as it is. */
typedef struct GltfVertex {
    float position[3], normal[3], uv[2];
    uint8_t color[4];
    float bend[2], height[2];
} GltfVertex;

/* A section of a mesh that has any triangles. */
typedef struct GltfPrimitive {
    const sward_vertex *vertices;
    const uint32_t *indices; /* these refer to the shared mesh's vertices */
    size_t first_vertex, vertex_count, index_count;
    uint32_t material;
} GltfPrimitive;

typedef struct GltfMesh {
    const SharedMesh *shared;
    const MeshInstance *instance; /* NULL unless the mesh is its own */
    const uint32_t *remap;        /* as in PosedMesh */
    GltfPrimitive primitives[MAX_SECTIONS];
    size_t primitive_count; /* 0 if it has burnt away */
} GltfMesh;

/* A glTF file that is being measured or written. */
typedef struct Gltf {
    const ExportScene *scene;
    sward_error *error;
    sward_writer *writer;
    PoseBuffers pose_buffers;
    ExportPasses passes;
    uint64_t node_count, triangle_count;
    uint64_t buffer_size; /* the one buffer holds the textures, and then the geometry */
} Gltf;

static inline size_t gltf_vertex_size(const Gltf *gltf) {
    return is_posed_export(gltf->scene) ? offsetof(GltfVertex, bend) : sizeof(GltfVertex);
}

/* glTF forbids the 16-bit index 65535, which means primitive restart. */
static inline size_t gltf_index_size(const GltfPrimitive *primitive) {
    return primitive->vertex_count <= UINT16_MAX ? 2 : 4;
}

/* Rounds a size up to the four bytes at which everything in a GLB is aligned. */
static inline uint64_t gltf_aligned(uint64_t size) {
    return (size + 3) / 4 * 4;
}

static inline bool gltf_has_own_mesh(const ExportScene *scene, const MeshInstance *instance) {
    return is_posed_export(scene) && (instance->plant || instance->fire != SWARD_UNBURNT);
}

/* Returns how many of the scene's shared meshes the file has. A posed one has none for plants. */
size_t sward_gltf_shared_mesh_count(const ExportScene *scene);

/* Bending takes most of the time, so a visit that only counts does without it. */
typedef enum GltfDetail {
    GLTF_COUNTS,
    GLTF_VERTICES
} GltfDetail;

/* Returns the mesh that an instance shows. It is valid until the next is asked for. */
GltfMesh sward_gltf_mesh_of(Gltf *gltf, const MeshInstance *instance, GltfDetail detail);

typedef void GltfMeshVisitor(void *context, const GltfMesh *mesh);

/* Calls `visit` for each of the file's meshes, in order. It stops if the writer fails. */
sward_status sward_gltf_visit_meshes(Gltf *gltf, GltfDetail detail, GltfMeshVisitor *visit,
                                     void *context);

/* Returns the bytes that a mesh takes in the buffer. */
uint64_t sward_gltf_mesh_size(const Gltf *gltf, const GltfMesh *mesh);

/* Writes the vertices and then the indices of each primitive of each mesh. */
sward_status sward_gltf_write_geometry(Gltf *gltf);

/* Writes zeros up to the next multiple of four bytes. */
void sward_gltf_write_padding(sward_writer *writer);

#endif
