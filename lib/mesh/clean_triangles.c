/* Mesh clean-up: removes sliver triangles, and splits vertices whose normals disagree with a
 * face. */
#include "math/vec3.h"
#include "mesh/mesh.h"

/* Gives a triangle's corner its own copy of the vertex, with the face normal. */
static bool split_vertex(Mesh *mesh, uint32_t *corner, sward_vec3 face_normal) {
    sward_vertex copy = mesh->vertices.items[*corner];
    vec3_to_floats(vec3_normalize(face_normal), copy.normal);
    *corner = (uint32_t)mesh->vertices.count;
    return PUSH(&mesh->memory, &mesh->vertices, copy);
}

bool sward_mesh_clean_triangles(Mesh *mesh, size_t first_index, double min_thickness) {
    uint32_t *indices = mesh->indices.items;
    size_t kept = first_index;
    for (size_t i = first_index; i < mesh->indices.count; i += 3) {
        const sward_vertex *vertices = mesh->vertices.items;
        sward_vec3 a = vec3_from_floats(vertices[indices[i]].position);
        sward_vec3 ab = vec3_sub(vec3_from_floats(vertices[indices[i + 1]].position), a);
        sward_vec3 ac = vec3_sub(vec3_from_floats(vertices[indices[i + 2]].position), a);
        sward_vec3 face_normal = vec3_cross(ab, ac), bc = vec3_sub(ac, ab);
        double normal_squared = vec3_dot(face_normal, face_normal);
        double longest_squared = maxd(maxd(vec3_dot(ab, ab), vec3_dot(ac, ac)), vec3_dot(bc, bc));
        /* The normal's length is twice the area, so this compares the triangle's smallest
         * altitude with `min_thickness`. */
        if (normal_squared <= min_thickness * min_thickness * longest_squared)
            continue;

        for (size_t k = 0; k < 3; k++, kept++) {
            indices[kept] = indices[i + k];
            double alignment =
                vec3_dot(face_normal, vec3_from_floats(mesh->vertices.items[indices[kept]].normal));
            /* Both sides are squared, keeping the sign, to avoid normalizing the face normal. */
            if (UNLIKELY(alignment * absd(alignment) <
                         MIN_NORMAL_COSINE * MIN_NORMAL_COSINE * normal_squared) &&
                !split_vertex(mesh, &indices[kept], face_normal))
                return false;
        }
    }
    mesh->indices.count = kept;
    return true;
}
