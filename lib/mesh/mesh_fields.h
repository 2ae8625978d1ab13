/* The field tables of the mesh and detail descriptions, and the built-in presets. */
#ifndef SWARD_MESH_MESH_FIELDS_H
#define SWARD_MESH_MESH_FIELDS_H

#include "state/fields.h"

#include <sward/mesh.h>

extern const FieldTable sward_mesh_fields, sward_detail_fields;

/* The fields that the detail and export descriptions share. */
/* clang-format off */
#define DETAIL_FIELDS(default_lod) \
    {FIELD(lod, INT), .default_value = {default_lod}, .max = 2}, {FIELD(double_sided, BOOL)}, \
    {FIELD(textures, BOOL)}, {FIELD(texture_size, INT), .default_value = {256}, .min = 32, .max = 2048}
/* clang-format on */

/* Rejects a `texture_size` that is not a power of two. */
sward_status sward_check_texture_size(int32_t size, sward_error *error);

/* These lists of names end with NULL. */
extern const char *const sward_mesh_type_names[], *const sward_preset_names[];

/* Indices into sward_mesh_presets. The default preset of each type comes first, at the index of
 * its sward_mesh_type. */
enum {
    PRESET_CONIFER = SWARD_MESH_TREE + 1,
    PRESET_GRASS_SMALL,
    PRESET_GRASS_LARGE,
    PRESET_GRASS_VERY_LARGE,
    PRESET_COUNT
};

extern const sward_mesh_desc sward_mesh_presets[PRESET_COUNT];

/* Looks up a preset by name. An unknown name is rejected at the key "mesh.preset". */
sward_status sward_preset_find(const char *name, const sward_mesh_desc **preset,
                               sward_error *error);

#endif
