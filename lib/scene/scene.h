/* A loaded scene: validated descriptions, and the JSON tree that they were read from. */
#ifndef SWARD_SCENE_SCENE_H
#define SWARD_SCENE_SCENE_H

#include "plants/species.h"
#include "scene/read_fields.h"
#include "scene/warnings.h"
#include "wind/global_wind.h"
#include "world/entity_type.h"

#include <sward/areas.h>
#include <sward/forces.h>
#include <sward/plants.h>
#include <sward/scene.h>
#include <sward/world.h>

typedef struct SceneRoot {
    sward_world_desc world;
    const char *name;
    const char *schema;
    double duration;
} SceneRoot;

typedef struct SceneWindChange {
    WindChange change;
    const cJSON *node;
    size_t order; /* its index in the file, where changes need not be in time order */
} SceneWindChange;

typedef struct SceneExpectation {
    size_t struct_size;
    int32_t metric; /* an index into sward_metric_names */
    double min, max, time;
} SceneExpectation;

/* A geometry that one or more bodies use. Its index in the scene is its id in the world. */
typedef struct SceneGeometry {
    sward_geometry_desc desc;
    const cJSON *node; /* the first of those bodies */
    const char *path;  /* of the file that it came from, or NULL */
} SceneGeometry;

typedef struct SceneMask {
    sward_mask_desc desc;
    uint64_t hash; /* of its contents */
} SceneMask;

typedef struct DescArray {
    void *items;
    size_t count;
} DescArray;

struct sward_scene {
    Memory memory;
    Arena arena;
    JsonDocument json;
    const char *path;          /* NULL if relative paths start from the working directory */
    ARRAY(const char *) files; /* the paths of the files that were read */

    /* These are used only while the scene loads. */
    const sward_storage *storage;
    sward_image_decoder *decode_image;
    void *decode_context;

    uint64_t hash;
    SceneWarnings warnings;

    SceneRoot root;
    sward_terrain_desc terrain;
    DescArray forests;
    sward_wind_desc wind;
    SceneWindChange *wind_changes; /* in time order */
    size_t wind_change_count;
    sward_force_weights_desc weights;
    SpeciesTable species_table; /* every species, to check names against */
    ARRAY(SceneMask) masks;     /* in the order of their ids */
    HashMap mask_by_source;     /* from a hash of a mask's keys to its id */
    sward_plants_desc *plants;
    size_t plants_count;
    ARRAY(SceneGeometry) geometries;
    DescArray entities[ENTITY_TYPE_COUNT];
    DescArray expectations;
};

extern const FieldTable sward_scene_fields, sward_expect_fields;

/* These extend the library's field tables with the keys that only a scene has. */
extern const FieldTable sward_scene_wind_fields, sward_scene_wind_change_fields,
    sward_scene_species_fields, sward_scene_plants_fields, sward_scene_mesh_fields,
    sward_scene_terrain_fields, sward_scene_body_fields;

/* Returns the keys that an entity of this type has in a scene. */
static inline const FieldTable *scene_fields_of(const EntityType *type) {
    return type == &sward_body_entity_type ? &sward_scene_body_fields : type->fields;
}

/* Each of these reads its part of the top-level object, and adds it to the scene's hash.
 * sward_read_entries reads the list whose key is the table's name. */
sward_status sward_read_root(sward_scene *scene, const JsonReader *reader);
sward_status sward_read_wind(sward_scene *scene, const JsonReader *reader);
sward_status sward_read_land(sward_scene *scene, const JsonReader *reader);
sward_status sward_read_entries(sward_scene *scene, const JsonReader *reader,
                                const FieldTable *table, DescArray *descs);
sward_status sward_read_bodies(sward_scene *scene, const JsonReader *json, DescArray *descs);
sward_status sward_read_species(sward_scene *scene, const JsonReader *reader);
sward_status sward_read_plants(sward_scene *scene, const JsonReader *reader);

/* Reads `expect`, which is not part of the scene's hash. */
sward_status sward_read_expectations(sward_scene *scene, const JsonReader *reader);

/* Adds the entries of one of sward_entity_types to a world, from the entry `first` on. */
sward_status sward_scene_add_entities(const sward_scene *scene, size_t type_index, size_t first,
                                      sward_world *world, sward_error *error);

/* Traces an error in a geometry back to the scene's text, and names its file. Returns `status`. */
sward_status sward_scene_locate_geometry_error(const sward_scene *scene,
                                               const SceneGeometry *geometry, sward_status status,
                                               sward_error *error);

/* Reads a mesh object over `desc`, or over a preset if the object names one or a different type. */
sward_status sward_read_mesh(const JsonReader *reader, const cJSON *node, sward_mesh_desc *desc);

/* Adds a description's differences from `base` to the scene's hash. A NULL `base` means the
 * defaults of the scene's version. */
void sward_scene_hash_entry(sward_scene *scene, const FieldTable *table, const void *desc,
                            const void *base);

#endif
