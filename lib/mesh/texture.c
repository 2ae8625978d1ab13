#include "mesh/texture.h"

#include "math/feature_transform.h"

const sward_section_texture *sward_mesh_texture(const sward_mesh *mesh, size_t section) {
    const Mesh *owner = (const Mesh *)mesh;
    return section < mesh->section_count && owner->textures[section].pixels
               ? &owner->textures[section]
               : NULL;
}

Canvas sward_mesh_add_texture(Mesh *mesh, size_t section, int32_t width, int32_t height,
                              TextureUse use) {
    Rgba *texels =
        sward_allocate_zeroed(&mesh->memory, (size_t)width * (size_t)height, sizeof *texels);
    mesh->textures[section] = (sward_section_texture){.struct_size = sizeof(sward_section_texture),
                                                      .pixels = (const uint8_t *)texels,
                                                      .width = width,
                                                      .height = height,
                                                      .is_alpha_tested = use == TEXTURE_CUTOUT,
                                                      .repeats = use == TEXTURE_TILE};
    for (size_t channel = 0; channel < 3; channel++)
        mesh->sections[section].color[channel] = 1;
    return (Canvas){texels, width, height, width};
}

bool sward_mesh_copy_texture(Mesh *mesh, size_t section, const sward_section_texture *source) {
    Canvas copy = sward_mesh_add_texture(mesh, section, source->width, source->height,
                                         source->repeats ? TEXTURE_TILE : TEXTURE_CUTOUT);
    if (copy.texels)
        memcpy(copy.texels, source->pixels, sward_block_size(copy.texels));
    return copy.texels;
}

bool sward_canvas_bleed(Canvas canvas, Memory *memory) {
    int32_t count = canvas.width * canvas.height;
    int32_t *nearest = sward_allocate(memory, (size_t)count, sizeof *nearest);
    if (!nearest)
        return false;
    for (int32_t i = 0; i < count; i++)
        nearest[i] = canvas.texels[i].alpha > 0 ? i : NO_FEATURE;
    bool ok =
        sward_feature_transform(nearest, canvas.width, canvas.height, (sward_vec2){1, 1}, memory);
    for (int32_t i = 0; ok && i < count; i++)
        if (nearest[i] != i && nearest[i] != NO_FEATURE) {
            canvas.texels[i] = canvas.texels[nearest[i]];
            canvas.texels[i].alpha = 0;
        }
    sward_release(memory, nearest);
    return ok;
}

double sward_tiling_noise(double u, double v, uint32_t columns, uint32_t rows, uint64_t key) {
    double x = u * columns, y = v * rows;
    int64_t column = floor_to_int(x), row = floor_to_int(y);
    uint64_t left = (uint64_t)column & (columns - 1), right = (left + 1) & (columns - 1);
    uint64_t below = (uint64_t)row & (rows - 1), above = (below + 1) & (rows - 1);
    double across = smoothstep(x - (double)column), up = smoothstep(y - (double)row);
    double lower = lerp(random_unit(key, below * columns + left),
                        random_unit(key, below * columns + right), across);
    double upper = lerp(random_unit(key, above * columns + left),
                        random_unit(key, above * columns + right), across);
    return 2 * lerp(lower, upper, up) - 1;
}
