/* Posing a shared mesh for one instance: bending it, toppling it and removing what has burnt
 * away. */
#ifndef SWARD_EXPORT_POSE_H
#define SWARD_EXPORT_POSE_H

#include "export/export_scene.h"

/* Scratch buffers that are reused for every instance. */
typedef struct PoseBuffers {
    sward_vertex *vertices;
    uint32_t *indices, *remap;
} PoseBuffers;

/* Allocates buffers for the scene's largest bendable mesh, and returns false if out of memory.
 * They must be released even if this fails. */
bool sward_pose_buffers_init(PoseBuffers *buffers, Memory *memory, const ExportScene *scene);
void sward_pose_buffers_release(PoseBuffers *buffers, Memory *memory);

typedef struct PosedMesh {
    Affine transform; /* from the mesh's space to world space */
    const sward_vertex *vertices;
    size_t vertex_count;
    const uint32_t *indices; /* these refer to the shared mesh's vertices */
    const uint32_t *remap;   /* maps such an index into `vertices`; NULL for the identity */
    size_t vertex_counts[MAX_SECTIONS], index_counts[MAX_SECTIONS]; /* per section */
} PosedMesh;

/* Poses an instance. The result is valid until the buffers are next used. */
PosedMesh sward_pose_instance(PoseBuffers *buffers, const ExportScene *scene,
                              const MeshInstance *instance);

/* Does only the first step of that, which removes what has burnt away and so fixes the counts. */
PosedMesh sward_dissolve_instance(PoseBuffers *buffers, const ExportScene *scene,
                                  const MeshInstance *instance);

/* Adds the fall of a broken plant to its rotation, which is a quaternion. */
void sward_topple_rotation(const ExportScene *scene, const MeshInstance *instance,
                           float rotation[4]);

#endif
