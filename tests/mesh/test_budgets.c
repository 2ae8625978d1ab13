/* Budgets of triangles, and chains of them. tests/cli/test_lods.py checks how the meshes look. */
#include "support/failing_allocator.h"
#include "support/meshes.h"
#include "support/random_meshes.h"

static sward_mesh *create(const sward_mesh_desc *desc, sward_detail_desc detail, int32_t budget) {
    detail.triangles = budget;
    sward_mesh *mesh;
    assert_ok(sward_mesh_create(desc, &detail, &mesh, &last_error));
    return mesh;
}

static sward_lod_chain chain_of(const sward_mesh_desc *desc, sward_detail_desc detail) {
    sward_lod_chain chain = sward_lod_chain_defaults();
    assert_ok(sward_mesh_lod_chain(desc, &detail, &chain, &last_error));
    return chain;
}

static sward_mesh_desc preset(const char *name) {
    sward_mesh_desc desc = sward_mesh_defaults();
    assert_ok(sward_mesh_preset(&desc, name, &last_error));
    return desc;
}

static void check_budget_is_met(const sward_mesh_desc *desc, sward_detail_desc detail,
                                int32_t budget) {
    sward_mesh *mesh = create(desc, detail, budget);
    double used = (double)mesh->index_count / 3 / budget;
    if (used < 0.6 || used > 1)
        fail_msg("type %d, seed %d: %zu triangles for a budget of %d", desc->type, (int)desc->seed,
                 mesh->index_count / 3, budget);
    for (size_t i = 0; i < mesh->index_count; i++)
        assert_near(vec3_length(vec3_from_floats(mesh->vertices[mesh->indices[i]].normal)), 1,
                    1e-5);
    sward_mesh_destroy(mesh);
}

/* Tries budgets from the least to one below the full mesh, in equal ratios. */
static void sweep_budgets(const sward_mesh_desc *desc, sward_detail_desc detail, int steps) {
    sward_lod_chain chain = chain_of(desc, detail);
    double least = chain.min_triangles, most = fmax(chain.triangles[0] - 1, least);
    for (int step = 0; step <= steps; step++)
        check_budget_is_met(desc, detail,
                            (int32_t)lround(least * pow(most / least, (double)step / steps)));
}

static sward_detail_desc detail_number(size_t number) {
    sward_detail_desc detail = sward_detail_defaults();
    detail.double_sided = number % 2;
    detail.textures = number / 2 % 2;
    detail.texture_size = 32;
    return detail;
}

TEST(every_preset_meets_every_budget_from_below) {
    static const char *const names[] = {"flower",      "vine",        "bamboo",
                                        "grass",       "broadleaf",   "conifer",
                                        "grass_small", "grass_large", "grass_very_large"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        for (size_t variant = 0; variant < 4; variant++) {
            sward_mesh_desc desc = preset(names[i]);
            desc.variation = variant == 3 ? 0 : desc.variation;
            sweep_budgets(&desc, detail_number(variant), 2 + (int)variant % 3);
        }
}

TEST(random_plants_meet_their_budgets_from_below) {
    for (size_t number = 0; number < 48; number++) {
        sward_mesh_desc desc = random_mesh_desc(number);
        sweep_budgets(&desc, detail_number(number / 6), 5);
    }
}

static bool is_same_mesh(const sward_mesh *a, const sward_mesh *b) {
    return a->vertex_count == b->vertex_count && a->index_count == b->index_count &&
           memcmp(a->vertices, b->vertices, a->vertex_count * sizeof *a->vertices) == 0 &&
           memcmp(a->indices, b->indices, a->index_count * sizeof *a->indices) == 0;
}

TEST(a_budget_that_the_full_mesh_meets_gives_the_full_mesh) {
    sward_mesh_desc desc = preset("bamboo");
    const sward_mesh *full = make_mesh(&desc);
    int32_t triangles = (int32_t)(full->index_count / 3);
    FOR_EACH_VALUE (budget, triangles - 1, triangles, INT32_MAX) {
        sward_mesh *mesh = create(&desc, sward_detail_defaults(), (int32_t)budget);
        assert_int_equal(is_same_mesh(mesh, full), budget >= triangles);
        sward_mesh_destroy(mesh);
    }
}

TEST(a_budget_below_the_least_is_refused_with_the_least) {
    sward_mesh_desc desc = preset("flower");
    sward_detail_desc detail = sward_detail_defaults();
    int32_t least = chain_of(&desc, detail).min_triangles;
    char message[80];
    snprintf(message, sizeof message,
             "detail.triangles: %d is too few; this plant needs at least %d", least - 1, least);
    detail.triangles = least - 1;
    sward_mesh *mesh;
    sward_lod_chain chain = sward_lod_chain_defaults();
    assert_refused(sward_mesh_create(&desc, &detail, &mesh, &last_error), message);
    assert_null(mesh);
    assert_refused(sward_mesh_lod_chain(&desc, &detail, &chain, &last_error), message);

    detail.lod = 1;
    assert_refused(sward_mesh_create(&desc, &detail, &mesh, &last_error), "set only one of them");
    detail.triangles = 0;
    assert_refused(sward_mesh_lod_chain(&desc, &detail, &chain, &last_error),
                   "detail.lod: must be 0 for a chain");
}

TEST(a_chain_quarters_its_budget_and_its_levels_have_one_height_and_scale) {
    sward_mesh_desc desc = preset("bamboo");
    sward_detail_desc detail = sward_detail_defaults();
    assert_int_equal(chain_of(&desc, detail).triangles[0], make_mesh(&desc)->index_count / 3);
    float height = make_mesh(&desc)->height;
    detail.triangles = 1600;
    sward_lod_chain chain = chain_of(&desc, detail);
    assert_int_equal(chain.count, 3);
    for (int32_t level = 0; level < chain.count; level++) {
        assert_int_equal(chain.triangles[level], 1600 >> 2 * level);
        sward_detail_desc taller = detail;
        taller.height = 2 * height;
        sward_mesh *plain = create(&desc, detail, chain.triangles[level]),
                   *scaled = create(&desc, taller, chain.triangles[level]);
        assert_true(plain->height == height && scaled->height == 2 * height);
        assert_true(scaled->max[1] == 2 * plain->max[1]);
        sward_mesh_destroy(plain);
        sward_mesh_destroy(scaled);
    }
}

TEST(a_chain_ends_in_a_billboard_only_if_that_has_fewer_triangles) {
    sward_mesh_desc desc = preset("vine");
    sward_detail_desc detail = sward_detail_defaults();
    assert_true(chain_of(&desc, detail).has_billboard);
    for (detail.triangles = 44; detail.triangles < 56; detail.triangles++) {
        sward_mesh *last = create(&desc, detail, detail.triangles);
        assert_int_equal(chain_of(&desc, detail).has_billboard, last->index_count / 3 > 48);
        sward_mesh_destroy(last);
    }
}

TEST(simplifying_leaks_nothing_whichever_allocation_fails) {
    sward_mesh_desc desc = preset("flower");
    sward_status status = SWARD_OUT_OF_MEMORY;
    long failing = 0;
    while (status != SWARD_OK) {
        AllocationCounter counter = {.failing = ++failing};
        sward_detail_desc detail = detail_number(2);
        detail.allocator = host_with(&counter).allocator;
        detail.triangles = 100;
        sward_mesh *mesh;
        status = sward_mesh_create(&desc, &detail, &mesh, &last_error);
        assert_int_equal(status, counter.allocations < failing ? SWARD_OK : SWARD_OUT_OF_MEMORY);
        sward_mesh_destroy(mesh);
        assert_int_equal(counter.bytes, 0);
    }
    assert_true(failing > 12);
}
