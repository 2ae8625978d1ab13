#include "export/gltf_meshes.h"

#include <string.h>

size_t sward_gltf_shared_mesh_count(const ExportScene *scene) {
    return is_posed_export(scene) ? scene->first_plant_mesh : scene->meshes.count;
}

static GltfMesh gltf_shared_mesh(const SharedMesh *shared) {
    const sward_mesh *source = shared->mesh;
    GltfMesh mesh = {shared, .primitive_count = source->section_count};
    for (size_t s = 0; s < source->section_count; s++) {
        const sward_section *section = &source->sections[s];
        mesh.primitives[s] = (GltfPrimitive){source->vertices + section->first_vertex,
                                             source->indices + section->first_index,
                                             section->first_vertex,
                                             section->vertex_count,
                                             section->index_count,
                                             shared->materials[s]};
    }
    return mesh;
}

GltfMesh sward_gltf_mesh_of(Gltf *gltf, const MeshInstance *instance, GltfDetail detail) {
    const ExportScene *scene = gltf->scene;
    const SharedMesh *shared = &scene->meshes.items[instance->mesh_index];
    if (!gltf_has_own_mesh(scene, instance))
        return gltf_shared_mesh(shared);

    PosedMesh posed = (detail == GLTF_VERTICES ? sward_pose_instance : sward_dissolve_instance)(
        &gltf->pose_buffers, scene, instance);
    GltfMesh mesh = {shared, instance, .remap = posed.remap};
    for (size_t s = 0, vertex = 0, index = 0; s < shared->mesh->section_count; s++) {
        if (posed.index_counts[s] > 0)
            mesh.primitives[mesh.primitive_count++] =
                (GltfPrimitive){posed.vertices + vertex,
                                posed.indices + index,
                                vertex,
                                posed.vertex_counts[s],
                                posed.index_counts[s],
                                sward_posed_material(scene, instance, s)};
        vertex += posed.vertex_counts[s];
        index += posed.index_counts[s];
    }
    return mesh;
}

typedef struct GltfMeshPass {
    Gltf *gltf;
    GltfDetail detail;
    GltfMeshVisitor *visit;
    void *context;
} GltfMeshPass;

static sward_status visit_own_mesh(void *context, const MeshInstance *instance) {
    const GltfMeshPass *pass = context;
    GltfMesh mesh = sward_gltf_mesh_of(pass->gltf, instance, pass->detail);
    if (mesh.instance && mesh.primitive_count > 0)
        pass->visit(pass->context, &mesh);
    return sward_writer_check(pass->gltf->writer, pass->gltf->error);
}

sward_status sward_gltf_visit_meshes(Gltf *gltf, GltfDetail detail, GltfMeshVisitor *visit,
                                     void *context) {
    const ExportScene *scene = gltf->scene;
    for (size_t i = 0; i < sward_gltf_shared_mesh_count(scene); i++) {
        GltfMesh mesh = gltf_shared_mesh(&scene->meshes.items[i]);
        visit(context, &mesh);
    }
    if (!is_posed_export(scene))
        return SWARD_OK;
    return sward_export_scene_visit(scene, &gltf->passes, visit_own_mesh,
                                    &(GltfMeshPass){gltf, detail, visit, context}, gltf->error);
}

uint64_t sward_gltf_mesh_size(const Gltf *gltf, const GltfMesh *mesh) {
    uint64_t size = 0;
    for (size_t i = 0; i < mesh->primitive_count; i++) {
        const GltfPrimitive *primitive = &mesh->primitives[i];
        size += (uint64_t)primitive->vertex_count * gltf_vertex_size(gltf) +
                gltf_aligned((uint64_t)primitive->index_count * gltf_index_size(primitive));
    }
    return size;
}

void sward_gltf_write_padding(sward_writer *writer) {
    sward_write(writer, "\0\0\0",
                (size_t)(gltf_aligned(writer_size(writer)) - writer_size(writer)));
}

/* The v coordinate is flipped, because glTF counts it from the top of a texture. */
static GltfVertex pack_gltf_vertex(const sward_vertex *vertex, const SharedMesh *shared) {
    float h =
        shared->is_bendable ? to_float(clamp(vertex->position[1] / shared->mesh->height, 0, 1)) : 0;
    GltfVertex packed = {
        .uv = {vertex->uv[0], 1 - vertex->uv[1]}, .bend = {h * h, h}, .height = {h, 0.5f}};
    memcpy(packed.position, vertex->position, sizeof packed.position);
    memcpy(packed.normal, vertex->normal, sizeof packed.normal);
    memcpy(packed.color, vertex->shade, sizeof packed.color);
    return packed;
}

static void write_gltf_mesh_data(void *context, const GltfMesh *mesh) {
    const Gltf *gltf = context;
    size_t vertex_size = gltf_vertex_size(gltf);
    for (const GltfPrimitive *primitive = mesh->primitives;
         primitive < mesh->primitives + mesh->primitive_count; primitive++) {
        for (size_t i = 0; i < primitive->vertex_count; i++) {
            GltfVertex packed = pack_gltf_vertex(&primitive->vertices[i], mesh->shared);
            sward_write(gltf->writer, &packed, vertex_size);
        }
        for (size_t i = 0; i < primitive->index_count; i++) {
            uint32_t index = primitive->indices[i];
            index = (mesh->remap ? mesh->remap[index] : index) - (uint32_t)primitive->first_vertex;
            sward_write(gltf->writer, &index, gltf_index_size(primitive));
        }
        sward_gltf_write_padding(gltf->writer);
    }
}

sward_status sward_gltf_write_geometry(Gltf *gltf) {
    return sward_gltf_visit_meshes(gltf, GLTF_VERTICES, write_gltf_mesh_data, gltf);
}
