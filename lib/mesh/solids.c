#include "mesh/solids.h"

bool sward_mesh_add_box(Mesh *mesh, const Affine *place) {
    static const sward_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    static const uint32_t corners[] = {0, 1, 3, 0, 3, 2};
    if (!sward_mesh_make_room(mesh, 24, 36))
        return false;
    Affine for_normals = affine_for_normals(place);
    for (size_t face = 0; face < 6; face++) {
        sward_vec3 out = vec3_times(axes[face % 3], face < 3 ? 1 : -1);
        sward_vec3 across = axes[(face + 1) % 3], up = vec3_cross(out, across);
        for (size_t i = 0; i < COUNT_OF(corners); i++)
            mesh->indices.items[mesh->indices.count++] =
                (uint32_t)mesh->vertices.count + corners[i];
        for (size_t i = 0; i < 4; i++) {
            float u = (float)(i & 1), v = (float)(i >> 1);
            sward_vertex *vertex = &mesh->vertices.items[mesh->vertices.count++];
            *vertex = (sward_vertex){.uv = {u, v}, .shade = {255, 255, 255, 255}};
            sward_vec3 corner =
                vec3_along(vec3_along(vec3_times(out, 0.5), across, u - 0.5), up, v - 0.5);
            vec3_to_floats(affine_point(place, corner), vertex->position);
            vec3_to_floats(vec3_unit(affine_direction(&for_normals, out)), vertex->normal);
        }
    }
    return true;
}
