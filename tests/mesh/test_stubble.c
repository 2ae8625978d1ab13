/* The mesh of a cut plant. tests/export/test_stubble.py checks its shape. */
#include "math/vec3.h"
#include "mesh/stubble.h"
#include "support/test.h"

/* Whether a vertex lies on an edge, and has the texture coordinates of that point. */
static bool is_blend_of(const sward_vertex *vertex, const sward_vertex *a, const sward_vertex *b) {
    sward_vec3 start = vec3_from_floats(a->position),
               edge = vec3_sub(vec3_from_floats(b->position), start),
               offset = vec3_sub(vec3_from_floats(vertex->position), start);
    double fraction = clamp(vec3_dot(offset, edge) / vec3_dot(edge, edge), 0, 1);
    return vec3_length(vec3_mul_add(offset, edge, -fraction)) < 1e-6 &&
           fabs(lerp(a->uv[0], b->uv[0], fraction) - vertex->uv[0]) < 1e-4 &&
           fabs(lerp(a->uv[1], b->uv[1], fraction) - vertex->uv[1]) < 1e-4;
}

static bool is_on_an_edge(const sward_vertex *vertex, const sward_mesh *mesh) {
    for (size_t i = 0; i < mesh->index_count; i++) {
        size_t next = i % 3 == 2 ? i - 2 : i + 1;
        if (is_blend_of(vertex, &mesh->vertices[mesh->indices[i]],
                        &mesh->vertices[mesh->indices[next]]))
            return true;
    }
    return false;
}

TEST(stubble_keeps_the_texture_where_it_was_on_the_plant) {
    sward_mesh_desc desc = sward_mesh_defaults();
    assert_ok(sward_mesh_preset(&desc, "grass", &last_error));
    sward_mesh *plant;
    assert_ok(sward_mesh_create(&desc, NULL, &plant, &last_error));
    sward_mesh *stubble = sward_stubble_create(plant, NULL);
    assert_true(stubble->vertex_count > 20);
    for (size_t i = 0; i < stubble->vertex_count; i++)
        assert_true(is_on_an_edge(&stubble->vertices[i], plant));
    sward_mesh_destroy(stubble);
    sward_mesh_destroy(plant);
}
