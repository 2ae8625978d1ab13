#include "mesh/mesh.h"

#include "math/elementary.h"

Mesh *sward_mesh_new(const sward_allocator *allocator) {
    Memory memory = sward_memory(allocator);
    Mesh *mesh = sward_allocate(&memory, 1, sizeof *mesh);
    if (mesh)
        *mesh = (Mesh){.memory = memory};
    return mesh;
}

void sward_mesh_destroy(sward_mesh *mesh) {
    Mesh *owner = (Mesh *)mesh;
    if (!owner)
        return;
    sward_release(&owner->memory, owner->vertices.items);
    sward_release(&owner->memory, owner->indices.items);
    sward_release(&owner->memory, owner->parts);
    for (size_t i = 0; i < MAX_SECTIONS; i++)
        sward_release(&owner->memory, owner->textures[i].pixels);
    sward_release_owner(&owner->memory, owner);
}

bool sward_mesh_reserve(Mesh *mesh, size_t extra_vertices, size_t extra_indices) {
    return RESERVE(&mesh->memory, &mesh->vertices, mesh->vertices.count + extra_vertices) &&
           RESERVE(&mesh->memory, &mesh->indices, mesh->indices.count + extra_indices);
}

static float srgb_to_linear(double srgb) {
    return to_float(srgb <= 0.04045 ? srgb / 12.92
                                    : mind(sward_power((srgb + 0.055) / 1.055, 2.4), 1));
}

sward_section *sward_mesh_begin_section(Mesh *mesh, const char *name, const double srgb[3],
                                        double roughness) {
    ASSERT(mesh->view.section_count < MAX_SECTIONS);
    sward_section *section = &mesh->sections[mesh->view.section_count];
    *section =
        (sward_section){name,
                        {srgb_to_linear(srgb[0]), srgb_to_linear(srgb[1]), srgb_to_linear(srgb[2])},
                        (float)roughness,
                        .first_vertex = (uint32_t)mesh->vertices.count,
                        .first_index = (uint32_t)mesh->indices.count};
    return section;
}

void sward_mesh_end_section(Mesh *mesh) {
    sward_section *section = &mesh->sections[mesh->view.section_count];
    section->vertex_count = (uint32_t)mesh->vertices.count - section->first_vertex;
    section->index_count = (uint32_t)mesh->indices.count - section->first_index;
    if (section->index_count > 0)
        mesh->view.section_count++;
    else
        mesh->vertices.count = section->first_vertex;
}

void sward_mesh_finish(Mesh *mesh) {
    sward_mesh *view = &mesh->view;
    view->vertices = mesh->vertices.items;
    view->vertex_count = mesh->vertices.count;
    view->indices = mesh->indices.items;
    view->index_count = mesh->indices.count;
    view->sections = mesh->sections;
    view->parts = mesh->parts;
    sward_vertex_bounds(view->vertices, view->vertex_count, view->min, view->max);

    /* A mesh that hangs down or lies flat has almost no height, so its largest extent is used. */
    float extent = 0;
    for (size_t axis = 0; axis < 3; axis++)
        extent = (float)maxd(extent, view->max[axis] - view->min[axis]);
    view->height = view->max[1] > extent / 100 ? view->max[1] : extent;
}

void sward_vertex_bounds(const sward_vertex *vertices, size_t count, float min[3], float max[3]) {
    float low[3] = {FLT_MAX, FLT_MAX, FLT_MAX}, high[3] = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    for (size_t i = 0; i < count; i++)
#pragma GCC unroll 3
        for (size_t axis = 0; axis < 3; axis++) {
            float value = vertices[i].position[axis];
            low[axis] = value < low[axis] ? value : low[axis];
            high[axis] = value > high[axis] ? value : high[axis];
        }
    for (size_t axis = 0; axis < 3; axis++) {
        min[axis] = count > 0 ? low[axis] : 0;
        max[axis] = count > 0 ? high[axis] : 0;
    }
}
