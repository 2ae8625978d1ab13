#include "export/export_scene.h"

#include "export/exported_plants.h"
#include "mesh/stubble.h"
#include "mesh/texture.h"
#include "world/world.h"

#define PROGRESS_INTERVAL 256 /* instances between progress callbacks */

sward_status sward_export_scene_add_mesh(ExportScene *scene, sward_mesh *mesh, const char *name,
                                         sward_error *error) {
    SharedMesh shared = {mesh, name, .material_owner = (uint32_t)scene->meshes.count};
    if (PUSH(&scene->memory, &scene->meshes, shared))
        return SWARD_OK;
    sward_mesh_destroy(mesh);
    return NO_MEMORY(error);
}

bool sward_export_scene_contains(const ExportScene *scene, sward_vec3 point) {
    return scene->desc->area.kind == SWARD_AREA_WORLD ||
           sward_region_contains(&scene->region, (sward_vec2){point.x, point.z});
}

static sward_status add_variant_mesh(ExportScene *scene, size_t slot, sward_error *error) {
    const sward_species_desc *species =
        scene->world->plants.species_table.species.items[slot / VARIANT_COUNT].desc;
    sward_mesh_desc desc = *species_mesh(species);
    desc.seed += slot % VARIANT_COUNT;

    /* All variants of a species share the materials of the first one to be built. */
    uint32_t owner = (uint32_t)scene->meshes.count;
    const uint32_t *siblings = &scene->variant_meshes[slot - slot % VARIANT_COUNT];
    for (size_t i = 0; i < VARIANT_COUNT; i++)
        if (siblings[i])
            owner = scene->meshes.items[siblings[i] - 1].material_owner;

    sward_detail_desc detail = sward_detail_defaults();
    detail.height = species->height;
    detail.lod = scene->desc->lod;
    detail.double_sided = scene->desc->double_sided;
    detail.allocator = scene->memory.host;
    detail.texture_size = scene->desc->texture_size;
    /* The others' textures are never written, so they need only be large enough to shape them. */
    if (owner != scene->meshes.count && detail.texture_size > MAX_CUTOUT_SIZE)
        detail.texture_size = MAX_CUTOUT_SIZE;
    detail.textures = scene->desc->textures;
    sward_mesh *mesh;
    sward_status status = sward_mesh_create(&desc, &detail, &mesh, error);
    if (status == SWARD_BAD_INPUT)
        return REJECT_NESTED(error, sward_key_path("species", species->name).text);
    TRY(status);
    TRY(sward_export_scene_add_mesh(scene, mesh, species->name, error));

    SharedMesh *shared = &scene->meshes.items[scene->meshes.count - 1];
    shared->variant = slot % VARIANT_COUNT;
    shared->is_bendable = true;
    shared->bases = sward_stem_bases_find(mesh);
    shared->material_owner = owner;
    scene->variant_meshes[slot] = (uint32_t)scene->meshes.count;
    return SWARD_OK;
}

/* Adds the stubble of a plant's mesh, which shares its name and its materials. */
static sward_status add_stubble_mesh(ExportScene *scene, size_t whole_index, sward_error *error) {
    SharedMesh whole = scene->meshes.items[whole_index];
    sward_mesh *mesh = sward_stubble_create(whole.mesh, &scene->memory.host);
    if (!mesh)
        return NO_MEMORY(error);
    TRY(sward_export_scene_add_mesh(scene, mesh, whole.name, error));
    SharedMesh *shared = &scene->meshes.items[scene->meshes.count - 1];
    shared->variant = VARIANT_COUNT + whole.variant;
    shared->material_owner = whole.material_owner;
    shared->is_bendable = true;
    scene->meshes.items[whole_index].stubble = (uint32_t)scene->meshes.count - 1;
    return SWARD_OK;
}

/* The context of a pass over the plants that builds their meshes. */
typedef struct MeshPass {
    ExportScene *scene;
    sward_error *error;
} MeshPass;

/* Moves a cut plant to a mesh of its own. These are made last, from the lowered stems. */
static sward_status add_stubble(void *context, const ExportedPlant *plant) {
    const MeshPass *pass = context;
    ExportScene *scene = pass->scene;
    if (plant->pose.state != SWARD_CUT)
        return SWARD_OK;
    size_t index = scene->variant_meshes[plant->variant_slot] - 1;
    if (!scene->meshes.items[index].stubble)
        TRY(add_stubble_mesh(scene, index, pass->error));
    SharedMesh *whole = &scene->meshes.items[index],
               *stubble = &scene->meshes.items[whole->stubble];
    double unburnt = 1 - plant->pose.dissolve;
    whole->instance_count--;
    whole->unburnt_count -= unburnt;
    stubble->instance_count++;
    stubble->unburnt_count += unburnt;
    return SWARD_OK;
}

static sward_status add_plant(void *context, const ExportedPlant *plant) {
    const MeshPass *pass = context;
    ExportScene *scene = pass->scene;
    if (!scene->variant_meshes[plant->variant_slot])
        TRY(add_variant_mesh(scene, plant->variant_slot, pass->error));
    SharedMesh *shared = &scene->meshes.items[scene->variant_meshes[plant->variant_slot] - 1];
    shared->instance_count++;
    shared->unburnt_count += 1 - plant->pose.dissolve;
    sward_stem_bases_fit(&shared->bases, &scene->world->land, plant->root, plant->scale);
    return SWARD_OK;
}

static sward_status add_plants(ExportScene *scene, sward_error *error) {
    const Plants *plants = &scene->world->plants;
    scene->variant_meshes =
        sward_allocate_zeroed(&scene->memory, plants->species_table.species.count * VARIANT_COUNT,
                              sizeof *scene->variant_meshes);
    if (!scene->variant_meshes)
        return NO_MEMORY(error);
    MeshPass pass = {scene, error};
    TRY(sward_export_visit_plants(scene, add_plant, &pass));
    for (size_t i = 0; i < scene->meshes.count; i++)
        sward_stem_bases_lower(&scene->meshes.items[i].bases,
                               (sward_mesh *)scene->meshes.items[i].mesh);
    return sward_export_visit_plants(scene, add_stubble, &pass);
}

sward_status sward_export_scene_init(ExportScene *scene, const sward_world *world,
                                     const sward_export_desc *desc, bool is_glb,
                                     sward_error *error) {
    *scene = (ExportScene){sward_memory(&world->memory.host), desc, is_glb, .world = world};
    TRY(sward_region_init(&scene->region, &scene->memory, &desc->area, &world->land, "export.area",
                          error));
    TRY(sward_export_check_plant_count(scene, error));
    TRY(sward_export_scene_add_land(scene, error));
    scene->land_mesh_count = scene->meshes.count;
    for (size_t i = 0; i < scene->land_mesh_count; i++) {
        scene->meshes.items[i].instance_count = 1;
        scene->meshes.items[i].unburnt_count = 1;
    }
    TRY(sward_export_scene_add_bodies(scene, error));
    scene->first_plant_mesh = scene->meshes.count;
    TRY(add_plants(scene, error));
    for (size_t i = 0; i < scene->meshes.count; i++)
        scene->instance_count += scene->meshes.items[i].instance_count;
    return sward_export_materials_init(scene) ? SWARD_OK : NO_MEMORY(error);
}

void sward_export_scene_release(ExportScene *scene) {
    sward_export_materials_release(scene);
    for (size_t i = 0; i < scene->meshes.count; i++)
        sward_mesh_destroy((sward_mesh *)scene->meshes.items[i].mesh);
    sward_release(&scene->memory, scene->meshes.items);
    sward_release(&scene->memory, scene->variant_meshes);
    sward_map_release(&scene->primitive_meshes, &scene->memory);
    sward_region_release(&scene->region, &scene->memory);
}

typedef struct InstancePass {
    const ExportScene *scene;
    ExportPasses passes; /* `done` counts those before this one */
    InstanceVisitor *visit;
    void *context;
    sward_error *error;
    uint64_t done;
} InstancePass;

static sward_status visit_plant(void *context, const ExportedPlant *plant) {
    InstancePass *pass = context;
    const ExportScene *scene = pass->scene;
    sward_quaternion q = plant->placement.rotation;
    uint32_t mesh = scene->variant_meshes[plant->variant_slot] - 1;
    if (plant->pose.state == SWARD_CUT)
        mesh = scene->meshes.items[mesh].stubble;
    TRY(pass->visit(pass->context, &(MeshInstance){mesh,
                                                   scene->world->plants.rows.table.name,
                                                   plant->id,
                                                   plant->placement.position,
                                                   {plant->scale, plant->scale, plant->scale},
                                                   {q.x, q.y, q.z, q.w},
                                                   .plant = &plant->pose,
                                                   .fire = plant->fire}));
    const sward_export_desc *desc = scene->desc;
    uint64_t done = ++pass->done + pass->passes.done * scene->instance_count;
    if (pass->done % PROGRESS_INTERVAL == 0 && desc->progress &&
        !desc->progress(desc->progress_context, done / pass->passes.count, scene->instance_count))
        return FAIL(pass->error, SWARD_CANCELLED, "%s: the export was cancelled before it finished",
                    sward_path_tail(desc->path));
    return SWARD_OK;
}

sward_status sward_export_scene_visit(const ExportScene *scene, ExportPasses *passes,
                                      InstanceVisitor *visit, void *context, sward_error *error) {
    InstancePass pass = {scene, *passes, visit, context, error, .done = 0};
    passes->done++;
    for (; pass.done < scene->land_mesh_count; pass.done++)
        TRY(visit(context, &IDENTITY_INSTANCE((uint32_t)pass.done)));
    if (!scene->world)
        return SWARD_OK;
    TRY(sward_export_scene_visit_bodies(scene, visit, context));
    return sward_export_visit_plants(scene, visit_plant, &pass);
}
