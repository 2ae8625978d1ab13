/* The ground, as a mesh. */
#include "output/scenery.h"
#include "world/world.h"

/* Metres that a texture covers. */
#define TILE 4

sward_status sward_scenery_add_land(Scenery *scenery, sward_error *error) {
    static const double soil[] = {0.36, 0.31, 0.2};
    static const uint32_t corners[] = {0, 2, 1, 1, 2, 3};
    Extent extent = {scenery->region.min, scenery->region.max};
    if (scenery->desc->area.kind == SWARD_AREA_WORLD)
        extent = extent_joined(extent, scenery->world->plants.extent);

    Mesh *mesh = sward_mesh_new(&scenery->memory.host);
    if (!mesh || !sward_mesh_make_room(mesh, 4, 6)) {
        sward_mesh_destroy((sward_mesh *)mesh);
        return NO_MEMORY(error);
    }
    sward_section_open(mesh, "soil", soil, 1);
    for (size_t i = 0; i < 4; i++) {
        float x = (float)(i % 2 ? extent.max.x : extent.min.x),
              z = (float)(i / 2 ? extent.max.z : extent.min.z);
        mesh->vertices.items[mesh->vertices.count++] =
            (sward_vertex){{x, 0, z}, {0, 1, 0}, {x / TILE, -z / TILE}, {255, 255, 255, 255}};
    }
    memcpy(mesh->indices.items, corners, sizeof corners);
    mesh->indices.count = 6;
    sward_section_close(mesh);
    sward_mesh_finish(mesh);
    return sward_scenery_add(scenery, &mesh->shown, "ground", error);
}
