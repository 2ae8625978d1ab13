/* Writes binary glTF 2.0 (GLB). The file has two parts, which glTF calls chunks: JSON and binary
 * data. The header holds the length of the JSON, so that is generated twice, the first time only to
 * measure it. */
#include "export/glb.h"

#include "export/gltf_json.h"

/* The 12-byte file header, and an 8-byte header for each of the two chunks. */
#define GLB_HEADERS_SIZE 28

static uint64_t glb_size(const Gltf *gltf, uint64_t json_size) {
    return GLB_HEADERS_SIZE + json_size + gltf->buffer_size;
}

static sward_status check_glb_size(const Gltf *gltf, uint64_t json_size) {
    if (glb_size(gltf, json_size) <= UINT32_MAX)
        return SWARD_OK;
    return FAIL(
        gltf->error, SWARD_BAD_INPUT,
        "%s: would be over the 4 GiB that a GLB can hold; export a smaller area%s",
        sward_path_tail(gltf->scene->desc->path),
        is_posed_export(gltf->scene)
            ? " or a coarser level of detail, or do not pose it, so that plants share meshes"
            : "");
}

static sward_status count_glb_instance(void *context, const MeshInstance *instance) {
    Gltf *gltf = context;
    GltfMesh mesh = sward_gltf_mesh_of(gltf, instance, GLTF_COUNTS);
    gltf->node_count += mesh.primitive_count > 0;
    for (size_t i = 0; i < mesh.primitive_count; i++)
        gltf->triangle_count += mesh.primitives[i].index_count / 3;
    if (!mesh.instance)
        return SWARD_OK;
    gltf->buffer_size += sward_gltf_mesh_size(gltf, &mesh);
    return check_glb_size(gltf, 0);
}

/* Finds the file's totals, and rejects a scene that is too large for the format. */
static sward_status measure_glb(Gltf *gltf, uint64_t *json_size) {
    const ExportScene *scene = gltf->scene;
    for (size_t i = 0; i < scene->textures.count; i++)
        gltf->buffer_size += gltf_aligned(scene->textures.items[i].png.count);
    for (uint32_t i = 0; i < sward_gltf_shared_mesh_count(scene); i++) {
        GltfMesh mesh = sward_gltf_mesh_of(gltf, &IDENTITY_INSTANCE(i), GLTF_COUNTS);
        gltf->buffer_size += sward_gltf_mesh_size(gltf, &mesh);
    }
    TRY(sward_export_scene_visit(scene, &gltf->passes, count_glb_instance, gltf, gltf->error));

    TRY(sward_writer_open_counter(&scene->memory.host, &gltf->writer, gltf->error));
    sward_status status = sward_gltf_write_json(gltf);
    *json_size = writer_size(gltf->writer);
    sward_writer_discard(gltf->writer);
    TRY(status);
    return check_glb_size(gltf, *json_size);
}

static sward_status write_glb_chunks(Gltf *gltf, uint64_t json_size) {
    /* The glTF version, then the lengths of the file, the JSON chunk and the binary chunk. */
    const uint32_t header_fields[] = {2, (uint32_t)glb_size(gltf, json_size), (uint32_t)json_size,
                                      (uint32_t)gltf->buffer_size};
    sward_write_text(gltf->writer, "glTF");
    sward_write(gltf->writer, header_fields, 3 * sizeof *header_fields);
    sward_write_text(gltf->writer, "JSON");
    TRY(sward_gltf_write_json(gltf));
    sward_write(gltf->writer, &header_fields[3], sizeof *header_fields);
    sward_write(gltf->writer, "BIN", sizeof "BIN");
    for (size_t i = 0; i < gltf->scene->textures.count; i++) {
        const ByteArray *png = &gltf->scene->textures.items[i].png;
        sward_write(gltf->writer, png->items, png->count);
        sward_gltf_write_padding(gltf->writer);
    }
    return sward_gltf_write_geometry(gltf);
}

static sward_status write_glb_file(Gltf *gltf, uint64_t json_size) {
    const ExportScene *scene = gltf->scene;
    TRY(sward_writer_open_in(scene->desc->storage, scene->desc->path, &scene->memory.host,
                             &gltf->writer, gltf->error));
    return sward_writers_finish(&gltf->writer, 1, write_glb_chunks(gltf, json_size), gltf->error);
}

/* Returns how many passes over the instances it takes. One counts them, and the JSON takes one for
 * its nodes. If they are posed, three more of its lists take one each, and so does the geometry. */
static uint64_t glb_pass_count(bool is_posed, bool writes) {
    uint64_t json_passes = is_posed ? 4 : 1;
    return 1 + json_passes + (writes ? json_passes + is_posed : 0);
}

static sward_status export_glb(const ExportScene *scene, bool writes, sward_export_size *size,
                               sward_error *error) {
    bool is_posed = is_posed_export(scene);
    Gltf gltf = {scene, error, .passes.count = glb_pass_count(is_posed, writes)};
    Memory memory = sward_memory(&scene->memory.host);
    uint64_t json_size = 0;
    sward_status status = is_posed && !sward_pose_buffers_init(&gltf.pose_buffers, &memory, scene)
                              ? NO_MEMORY(error)
                              : measure_glb(&gltf, &json_size);
    if (status == SWARD_OK && writes)
        status = write_glb_file(&gltf, json_size);
    sward_pose_buffers_release(&gltf.pose_buffers, &memory);
    *size = (sward_export_size){gltf.node_count, gltf.triangle_count, glb_size(&gltf, json_size)};
    return status;
}

sward_status sward_glb_measure(const ExportScene *scene, sward_export_size *size,
                               sward_error *error) {
    return export_glb(scene, false, size, error);
}

sward_status sward_glb_write(const ExportScene *scene, sward_error *error) {
    return export_glb(scene, true, &(sward_export_size){0}, error);
}
