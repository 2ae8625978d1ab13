#include "mesh/plant_textures.h"

#include "mesh/card.h"

static bool add_bark(Mesh *mesh, size_t section, const sward_mesh_desc *desc, int32_t size) {
    Canvas canvas = sward_mesh_add_texture(mesh, section, size, size, TEXTURE_TILE);
    if (canvas.texels)
        sward_paint_bark(canvas, desc);
    return canvas.texels;
}

static bool add_card_texture(Mesh *mesh, size_t section, const sward_mesh_desc *desc, PartKind kind,
                             int32_t size) {
    bool is_square = has_spray(desc, kind) || card_aspect(desc, kind) > 0.7;
    Canvas canvas =
        sward_mesh_add_texture(mesh, section, is_square ? size : size / 2, size, TEXTURE_CUTOUT);
    if (!canvas.texels)
        return false;
    if (!has_spray(desc, kind))
        sward_paint_blade(canvas, desc, kind);
    else {
        sward_paint_blade(canvas_region(canvas, 0, 0, size / 2, size), desc, kind);
        if (!sward_paint_spray(canvas, desc, &mesh->memory))
            return false;
    }
    return sward_canvas_bleed(canvas, &mesh->memory);
}

bool sward_paint_plant(Mesh *mesh, const sward_mesh_desc *desc, int32_t size) {
    bool ok = true;
    for (size_t i = 0; ok && i < mesh->view.section_count; i++) {
        const char *name = mesh->sections[i].name;
        if (strcmp(name, "stem") == 0)
            ok = add_bark(mesh, i, desc, size);
        else if (strcmp(name, "leaf") == 0)
            ok = add_card_texture(mesh, i, desc, PART_LEAF, size);
        else if (strcmp(name, "petal") == 0)
            ok = add_card_texture(mesh, i, desc, PART_PETAL, size);
    }
    return ok;
}
