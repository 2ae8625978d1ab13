#include "mesh/plant_textures.h"

bool sward_paint_plant(Mesh *mesh, const sward_mesh_desc *desc, int32_t size) {
    for (size_t i = 0; i < mesh->view.section_count; i++) {
        if (strcmp(mesh->sections[i].name, "stem") != 0)
            continue;
        Canvas canvas = sward_mesh_add_texture(mesh, i, size, size, TEXTURE_TILE);
        if (!canvas.texels)
            return false;
        sward_paint_bark(canvas, desc);
    }
    return true;
}
