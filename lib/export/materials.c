#include "export/materials.h"

#include "export/export_scene.h"
#include "formats/png_write.h"
#include "mesh/texture.h"

#include <string.h>

static const ExportMaterial fire_materials[] = {
    {.fire = "burning", {0.3f, 0.07f, 0.01f}, {0.9f, 0.2f, 0.02f}, 1, .is_two_sided = true},
    {.fire = "charred", {0.02f, 0.018f, 0.016f}, {0, 0, 0}, 1, .is_two_sided = true}};

/* Encodes a texture as RGBA, as RGB, or with 2 channels as a mask. A mask has its outline in both
 * grey and alpha, because readers differ in which they take. */
static bool encode_texture(Memory *memory, const sward_section_texture *texture, size_t channels,
                           ByteArray *png) {
    size_t width = (size_t)texture->width, height = (size_t)texture->height;
    uint8_t *pixels = sward_allocate(memory, width * height, channels);
    for (size_t y = 0; pixels && y < height; y++)
        for (size_t x = 0; x < width; x++) {
            const uint8_t *from = texture->pixels + ((height - 1 - y) * width + x) * 4;
            uint8_t *to = pixels + (y * width + x) * channels;
            if (channels == 2)
                to[0] = to[1] = from[3] < ALPHA_CUTOFF ? 0 : 255;
            else
                memcpy(to, from, channels);
        }
    bool ok = pixels && sward_png_encode(memory, (PngImage){pixels, width, height, channels}, png);
    sward_release(memory, pixels);
    return ok;
}

static bool add_export_texture(ExportScene *scene, const sward_section_texture *source,
                               ExportMaterial *material) {
    ExportTexture empty = {material->owner, material->section, source->is_alpha_tested,
                           .repeats = source->repeats};
    if (!PUSH(&scene->memory, &scene->textures, empty))
        return false;
    material->texture = (uint32_t)scene->textures.count;
    ExportTexture *texture = &scene->textures.items[material->texture - 1];
    return encode_texture(&scene->memory, source, source->is_alpha_tested ? 4 : 3, &texture->png) &&
           (!source->is_alpha_tested || scene->is_glb ||
            encode_texture(&scene->memory, source, 2, &texture->mask_png));
}

/* Gives a section the material of that name that its owner or a sibling has, or a new one. */
static bool assign_material(ExportScene *scene, SharedMesh *shared, size_t s) {
    const sward_section *section = &shared->mesh->sections[s];
    const SharedMesh *owner = &scene->meshes.items[shared->material_owner];
    size_t index = shared == owner ? scene->materials.count : owner->materials[0];
    while (index < scene->materials.count &&
           (scene->materials.items[index].owner != shared->name ||
            strcmp(scene->materials.items[index].section, section->name) != 0))
        index++;
    shared->materials[s] = (uint32_t)index;
    if (index < scene->materials.count)
        return true;

    ExportMaterial material = {shared->name, section->name, .roughness = section->roughness,
                               .is_two_sided = section->is_two_sided};
    memcpy(material.color, section->color, sizeof material.color);
    const sward_section_texture *texture = sward_mesh_texture(shared->mesh, s);
    return (!texture || add_export_texture(scene, texture, &material)) &&
           PUSH(&scene->memory, &scene->materials, material);
}

/* Everything burns in the same two materials, except cards, which must keep their outlines. */
static bool add_fire_materials(ExportScene *scene) {
    size_t unburnt_count = scene->materials.count;
    bool ok = PUSH(&scene->memory, &scene->materials, fire_materials[0]) &&
              PUSH(&scene->memory, &scene->materials, fire_materials[1]);
    for (size_t i = 0; ok && i < unburnt_count; i++) {
        ExportMaterial unburnt = scene->materials.items[i];
        const ExportTexture *texture = texture_of(scene, &unburnt);
        bool is_card = texture && texture->is_alpha_tested;
        scene->materials.items[i].burning =
            (uint32_t)(is_card ? scene->materials.count : unburnt_count);
        for (size_t k = 0; ok && is_card && k < COUNT_OF(fire_materials); k++) {
            ExportMaterial burnt = fire_materials[k];
            burnt.owner = unburnt.owner;
            burnt.section = unburnt.section;
            burnt.texture = unburnt.texture;
            ok = PUSH(&scene->memory, &scene->materials, burnt);
        }
    }
    return ok;
}

bool sward_export_materials_init(ExportScene *scene) {
    for (size_t i = 0; i < scene->meshes.count; i++)
        for (size_t s = 0; s < scene->meshes.items[i].mesh->section_count; s++)
            if (!assign_material(scene, &scene->meshes.items[i], s))
                return false;
    return !is_posed_export(scene) || add_fire_materials(scene);
}

void sward_export_materials_release(ExportScene *scene) {
    for (size_t i = 0; i < scene->textures.count; i++) {
        sward_release(&scene->memory, scene->textures.items[i].png.items);
        sward_release(&scene->memory, scene->textures.items[i].mask_png.items);
    }
    sward_release(&scene->memory, scene->textures.items);
    sward_release(&scene->memory, scene->materials.items);
}

uint32_t sward_posed_material(const ExportScene *scene, const MeshInstance *instance,
                              size_t section) {
    uint32_t material = scene->meshes.items[instance->mesh_index].materials[section];
    return instance->fire == SWARD_UNBURNT
               ? material
               : scene->materials.items[material].burning + (instance->fire == SWARD_BURNT);
}
