/* The public functions that export a mesh or a world as OBJ or GLB. */
#include "base/text.h"
#include "export/glb.h"
#include "export/obj.h"
#include "mesh/mesh_fields.h"
#include "platform/float_env.h"

#include <string.h>

static bool has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), size = strlen(extension);
    return length >= size && sward_equals_ignore_case(path + length - size, size, extension);
}

static bool is_glb(const sward_export_desc *desc) {
    return has_extension(desc->path, ".glb");
}

static sward_status check_export(const void *export, sward_error *error) {
    const sward_export_desc *desc = export;
    if (!desc->path || (!is_glb(desc) && !has_extension(desc->path, ".obj")))
        return REJECT(error, "path", "has no known file extension; end it in .obj or .glb");
    if (is_glb(desc) && (desc->up != SWARD_UP_Y || desc->scale != 1))
        return REJECT(error, desc->scale != 1 ? "scale" : "up",
                      "is for OBJ alone, since a GLB is always Y-up and in metres; leave it out");
    return sward_check_texture_size(desc->texture_size, error);
}

static const char *const up_axis_names[] = {"y", "z", NULL};

#define DESC sward_export_desc
static const Field export_fields[] = {
    {FIELD(up, ENUM), .keywords = up_axis_names},
    {FIELD(scale, REAL), .default_value = {1}, .min = 1e-6, .max = 1e6},
    DETAIL_FIELDS(1),
    {FIELD(area, AREA)},
    {FIELD(posed, BOOL)},
};
static const FieldTable export_table = {FIELD_TABLE("export", export_fields),
                                        .check = check_export};
#undef DESC

void sward_export_init(sward_export_desc *desc, size_t struct_size) {
    sward_desc_init(&export_table, desc, struct_size);
}

static sward_status write_scene(const ExportScene *scene, sward_error *error) {
    return (scene->is_glb ? sward_glb_write : sward_obj_write)(scene, error);
}

sward_status sward_mesh_write(const sward_mesh *mesh, const char *name,
                              const sward_export_desc *desc, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    sward_export_desc checked;
    TRY(sward_desc_import(&export_table, desc, &checked, error));
    SharedMesh shared = {mesh, name && name[0] ? name : "plant", .is_bendable = true};
    /* The mesh takes the place of the land, which is written once, at the origin. */
    ExportScene scene = {sward_memory(&((const Mesh *)mesh)->memory.host),
                         &checked,
                         is_glb(&checked),
                         .meshes = {&shared, 1, 1},
                         .land_mesh_count = 1,
                         .instance_count = 1};
    sward_status status =
        sward_export_materials_init(&scene) ? write_scene(&scene, error) : NO_MEMORY(error);
    sward_export_materials_release(&scene);
    return status;
}

sward_status sward_export_write(const sward_world *world, const sward_export_desc *desc,
                                sward_error *error) {
    DEFAULT_FLOAT_ENV;
    sward_export_desc checked;
    TRY(sward_desc_import(&export_table, desc, &checked, error));
    ExportScene scene;
    sward_status status = sward_export_scene_init(&scene, world, &checked, is_glb(&checked), error);
    if (status == SWARD_OK)
        status = write_scene(&scene, error);
    sward_export_scene_release(&scene);
    return status;
}

static sward_status measure_scene(const ExportScene *scene, sward_export_size *size,
                                  sward_error *error) {
    if (scene->is_glb)
        return sward_glb_measure(scene, size, error);
    *size = (sward_export_size){scene->instance_count, .bytes = sward_obj_estimate_size(scene)};
    for (size_t i = 0; i < scene->meshes.count; i++) {
        const SharedMesh *shared = &scene->meshes.items[i];
        size->triangles +=
            (uint64_t)round_to_int(shared->unburnt_count) * (shared->mesh->index_count / 3);
    }
    return SWARD_OK;
}

sward_status sward_export_measure(const sward_world *world, const sward_export_desc *desc,
                                  sward_export_size *size, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    sward_export_desc checked;
    TRY(sward_desc_import(&export_table, desc, &checked, error));
    ExportScene scene;
    sward_status status = sward_export_scene_init(&scene, world, &checked, is_glb(&checked), error);
    if (status == SWARD_OK)
        status = measure_scene(&scene, size, error);
    sward_export_scene_release(&scene);
    return status;
}
