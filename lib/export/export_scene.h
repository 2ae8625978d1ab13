/* The contents of an export, independent of the file format: a few shared meshes, and instances
 * of them. Instances are not stored, but are generated from the world on each visit. */
#ifndef SWARD_EXPORT_EXPORT_SCENE_H
#define SWARD_EXPORT_EXPORT_SCENE_H

#include "export/materials.h"
#include "export/stem_bases.h"
#include "land/region.h"
#include "math/affine.h"
#include "mesh/mesh.h"
#include "state/entity.h"

#include <sward/export.h>
#include <sward/plants.h>
#include <sward/species.h>

/* Each species has up to this many meshes, from consecutive seeds, so that its plants do not all
 * look alike. */
#define VARIANT_COUNT 4

typedef struct SharedMesh {
    const sward_mesh *mesh;
    const char *name;
    uint32_t variant;                 /* tells apart meshes with the same name */
    uint32_t material_owner;          /* the mesh whose materials it uses: this or an earlier one */
    uint32_t materials[MAX_SECTIONS]; /* by section */
    bool is_bendable;
    uint64_t instance_count;
    double unburnt_count; /* `instance_count` minus the fractions that have burnt away */
    StemBases bases;      /* of a plant */
    uint32_t stubble;     /* the index of the mesh that its cut plants use, or 0 for none */
} SharedMesh;

/* The values of a plant's columns that affect how it is drawn. */
typedef struct PlantPose {
    const sward_species_desc *species;
    float bend_x, bend_z, fall, dissolve;
    uint8_t state;
    OptionalIndex body; /* the id of the body that it lies as */
} PlantPose;

typedef struct MeshInstance {
    uint32_t mesh_index;
    const char *table; /* the entity's table, or NULL for land and for a single mesh */
    uint32_t id;
    sward_vec3 position, scale; /* the position is in world space */
    double rotation[4];         /* a unit quaternion: x, y, z, w */
    const PlantPose *plant;     /* NULL unless it is a plant */
    uint8_t fire;               /* the `fire` column of a plant or a body */
} MeshInstance;

#define IDENTITY_INSTANCE(index) \
    ((MeshInstance){index, .scale = {1, 1, 1}, .rotation = {0, 0, 0, 1}})

typedef struct ExportScene {
    Memory memory;
    const sward_export_desc *desc;
    bool is_glb;
    const sward_world *world; /* NULL when exporting a single mesh, which is not owned */
    Region region;
    ARRAY(SharedMesh) meshes;
    ARRAY(ExportMaterial) materials;
    ARRAY(ExportTexture) textures;
    size_t land_mesh_count;   /* these come first, with one instance each at the origin */
    size_t first_plant_mesh;  /* the plants' meshes come last */
    uint32_t *variant_meshes; /* by species and variant: the mesh index + 1, or 0 for none */
    HashMap primitive_meshes; /* the mesh index of each body or walker primitive */
    uint64_t instance_count;
} ExportScene;

/* Returns whether the file shows its plants bent, fallen and burnt, as an OBJ always does. */
static inline bool is_posed_export(const ExportScene *scene) {
    return scene->world && (scene->desc->posed || !scene->is_glb);
}

/* Returns a material's texture, or NULL. */
static inline const ExportTexture *texture_of(const ExportScene *scene,
                                              const ExportMaterial *material) {
    return material->texture ? &scene->textures.items[material->texture - 1] : NULL;
}

/* Builds the meshes for the requested area of the world, and counts their instances. The scene
 * must be released even if this fails. */
sward_status sward_export_scene_init(ExportScene *scene, const sward_world *world,
                                     const sward_export_desc *desc, bool is_glb,
                                     sward_error *error);
void sward_export_scene_release(ExportScene *scene);

/* Adds a shared mesh. The scene takes ownership of it, and destroys it if this fails. */
sward_status sward_export_scene_add_mesh(ExportScene *scene, sward_mesh *mesh, const char *name,
                                         sward_error *error);

/* Adds one mesh that holds the terrain, the water and the bridges. */
sward_status sward_export_scene_add_land(ExportScene *scene, sward_error *error);

typedef sward_status InstanceVisitor(void *context, const MeshInstance *instance);

/* An export that visits the instances several times reports them as one rising count. */
typedef struct ExportPasses {
    uint64_t count, done;
} ExportPasses;

/* Calls `visit` for each instance: the land, then bodies and walkers, then plants. It stops at
 * the first failure, or when the host's `progress` callback cancels. */
sward_status sward_export_scene_visit(const ExportScene *scene, ExportPasses *passes,
                                      InstanceVisitor *visit, void *context, sward_error *error);

/* Returns whether a world position is inside the exported area. */
bool sward_export_scene_contains(const ExportScene *scene, sward_vec3 point);

/* Adds the meshes that the bodies and walkers in the area need, and counts their instances. */
sward_status sward_export_scene_add_bodies(ExportScene *scene, sward_error *error);

/* Calls `visit` for each body and walker in the area. */
sward_status sward_export_scene_visit_bodies(const ExportScene *scene, InstanceVisitor *visit,
                                             void *context);

#endif
