/* Checks generated textures against the modelled plants that they stand for. */
#include "mesh/card.h"
#include "support/failing_allocator.h"
#include "support/meshes.h"
#include "support/random_meshes.h"

#include <fenv.h>

static const char *const presets[] = {"flower", "vine", "bamboo", "grass", "tree", "conifer"};

static sward_detail_desc textured(int32_t size) {
    sward_detail_desc detail = sward_detail_defaults();
    detail.textures = true;
    detail.texture_size = size;
    return detail;
}

static sward_mesh *create(const sward_mesh_desc *desc, sward_detail_desc detail) {
    sward_mesh *mesh;
    assert_ok(sward_mesh_create(desc, &detail, &mesh, &last_error));
    return mesh;
}

static const sward_section_texture *texture_of(const sward_mesh *mesh, const char *section) {
    for (size_t i = 0; i < mesh->section_count; i++)
        if (strcmp(mesh->sections[i].name, section) == 0)
            return sward_mesh_texture(mesh, i);
    fail_at(__FILE__, __LINE__, "there is no section %s", section);
}

/* Coordinates wrap. */
static const uint8_t *texel_at(const sward_section_texture *texture, int32_t x, int32_t y) {
    return texture->pixels +
           4 * (size_t)(y % texture->height * texture->width + x % texture->width);
}

static sward_vec3 corner_of(const sward_mesh *mesh, size_t index) {
    return vec3_from_floats(mesh->vertices[mesh->indices[index]].position);
}

/* Whether a part shows at a point in its plane. */
static bool shows_at(const sward_mesh *mesh, const sward_part *part, sward_vec3 point) {
    const sward_section_texture *texture = texture_of(mesh, part->kind);
    for (size_t i = part->first_index; i < part->first_index + part->index_count; i += 3) {
        sward_vec3 normal = vec3_cross(vec3_sub(corner_of(mesh, i + 1), corner_of(mesh, i)),
                                       vec3_sub(corner_of(mesh, i + 2), corner_of(mesh, i)));
        double u = 0, v = 0, least = 1;
        for (size_t k = 0; k < 3; k++) {
            sward_vec3 opposite = vec3_cross(vec3_sub(corner_of(mesh, i + (k + 1) % 3), point),
                                             vec3_sub(corner_of(mesh, i + (k + 2) % 3), point));
            double weight = vec3_dot(opposite, normal) / vec3_dot(normal, normal);
            u += weight * mesh->vertices[mesh->indices[i + k]].uv[0];
            v += weight * mesh->vertices[mesh->indices[i + k]].uv[1];
            least = fmin(least, weight);
        }
        if (least >= 0)
            return !texture || texel_at(texture, (int32_t)(u * texture->width),
                                        (int32_t)(v * texture->height))[3] >= 128;
    }
    return false;
}

/* Lays a grid over a flat blade and the space round it, and compares its model with its card. */
static void check_card(const sward_mesh_desc *desc, const char *kind, double least_overlap) {
    const sward_mesh *model = make_mesh(desc);
    sward_mesh *cards = create(desc, textured(128));
    const sward_part *blade = find_mesh_part(model, kind, 0),
                     *card = find_mesh_part(cards, kind, 0);
    assert_true(2 * card->index_count < blade->index_count);

    sward_vec3 base = part_base(cards, kind, 0), along = vec3_sub(part_tip(cards, kind, 0), base);
    sward_vec3 across =
        vec3_sub(corner_of(cards, card->first_index + 1), corner_of(cards, card->first_index));
    double modelled = 0, painted = 0, both = 0;
    for (int y = -10; y < 90; y++)
        for (int x = -50; x < 50; x++) {
            sward_vec3 point =
                vec3_mul_add(vec3_mul_add(base, along, (y + 0.5) / 80), across, (x + 0.5) / 80);
            bool in_model = shows_at(model, blade, point), in_card = shows_at(cards, card, point);
            modelled += in_model;
            painted += in_card;
            both += in_model && in_card;
        }
    assert_within_percent(painted, modelled, 5);
    assert_between(both / (modelled + painted - both), least_overlap, 1);
    sward_mesh_destroy(cards);
}

TEST(a_card_has_the_area_and_the_outline_of_the_modelled_blade) {
    sward_mesh_desc desc = preset_without_variation("flower");
    desc.leaf_curl = desc.leaf_fold = desc.petal_curl = 0;
    desc.leaf_width = 0.55 * desc.leaf_length;
    for (desc.leaf_shape = 0; desc.leaf_shape <= SWARD_LEAF_FROND; desc.leaf_shape++)
        check_card(&desc, "leaf", desc.leaf_shape == SWARD_LEAF_FROND ? 0.55 : 0.93);
    desc.leaf_shape = SWARD_LEAF_OVAL;
    check_card(&desc, "petal", 0.93);
}

/* Returns the share of the texels of a range of columns that pass the alpha test. */
static double opaque_share(const sward_section_texture *texture, int32_t from, int32_t to) {
    double count = 0;
    for (int32_t y = 0; y < texture->height; y++)
        for (int32_t x = from; x < to; x++)
            count += texel_at(texture, x, y)[3] >= 128;
    return count / ((to - from) * texture->height);
}

TEST(a_spray_is_as_opaque_as_the_leaf_that_it_replaces) {
    for (size_t i = 2; i < COUNT_OF(presets); i++) {
        sward_mesh_desc desc = preset_without_variation(presets[i]);
        sward_mesh *mesh = create(&desc, textured(128));
        const sward_section_texture *texture = texture_of(mesh, "leaf");
        double leaf = opaque_share(texture, 0, 64) * (1 + 2 * CARD_MARGIN) * (1 + CARD_MARGIN);
        assert_within_percent(opaque_share(texture, 64, 128) / sward_spray_density(&desc), leaf, 6);
        sward_mesh_destroy(mesh);
    }
}

static double share_of_sprays(const sward_mesh *mesh) {
    const sward_section *leaves = &mesh->sections[1];
    double count = 0;
    for (size_t i = 0; i < leaves->vertex_count; i++)
        count += mesh->vertices[leaves->first_vertex + i].uv[0] == 1;
    return 2 * count / leaves->vertex_count;
}

TEST(only_a_leaf_that_stands_for_many_shows_the_spray) {
    sward_mesh_desc desc = preset_without_variation("conifer");
    desc.variation = 1;
    sward_detail_desc detail = textured(32);
    sward_mesh *full = create(&desc, detail);
    detail.triangles = 300;
    sward_mesh *coarse = create(&desc, detail);
    assert_exactly(share_of_sprays(full), 0);
    assert_between(share_of_sprays(coarse), 0.8, 1);
    sward_mesh_destroy(full);
    sward_mesh_destroy(coarse);
}

/* Returns the mean step in green from one column or row of texels to the next. */
static double step_after(const sward_section_texture *texture, int32_t line, bool is_row) {
    double sum = 0;
    for (int32_t i = 0; i < texture->width; i++)
        sum += is_row ? abs(texel_at(texture, i, line)[1] - texel_at(texture, i, line + 1)[1])
                      : abs(texel_at(texture, line, i)[1] - texel_at(texture, line + 1, i)[1]);
    return sum / texture->width;
}

TEST(bark_changes_no_more_across_its_seams_than_elsewhere) {
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        sward_mesh_desc desc = preset_without_variation(presets[i]);
        sward_mesh *mesh = create(&desc, textured(256));
        const sward_section_texture *bark = texture_of(mesh, "stem");
        assert_true(bark->repeats && !bark->is_alpha_tested);
        assert_exactly(opaque_share(bark, 0, 256), 1);
        for (int is_row = 0; is_row <= 1; is_row++) {
            double greatest = 0;
            for (int32_t line = 0; line < 255; line++)
                greatest = fmax(greatest, step_after(bark, line, is_row));
            assert_true(greatest > 0);
            assert_between(step_after(bark, 255, is_row), 0, 1.15 * greatest);
        }
        sward_mesh_destroy(mesh);
    }
}

TEST(the_rings_on_bamboo_are_at_its_joints) {
    sward_mesh_desc desc = preset_without_variation("bamboo");
    sward_mesh *mesh = create(&desc, textured(64));
    const sward_section_texture *bark = texture_of(mesh, "stem");
    assert_true(texel_at(bark, 0, 0)[1] < 0.7 * texel_at(bark, 0, 32)[1]);
    for (size_t i = 0; i < mesh->sections[0].vertex_count; i++)
        assert_near(mesh->vertices[i].uv[1], mesh->vertices[i].position[1] / desc.segment_length,
                    0.15); /* the cone at the tip is the furthest off */
    sward_mesh_destroy(mesh);
}

/* Transparent texels count too, since filtering blends them in. */
static void check_color(const sward_section_texture *texture, const double expected[3]) {
    for (size_t channel = 0; channel < 3; channel++) {
        double sum = 0, darkest = 1;
        for (int32_t i = 0; i < texture->width * texture->height; i++) {
            double value = texture->pixels[4 * (size_t)i + channel] / 255.0;
            sum += value;
            darkest = fmin(darkest, value);
        }
        assert_within_percent(sum / (texture->width * texture->height), expected[channel], 20);
        assert_between(darkest, 0.25 * expected[channel], expected[channel]);
    }
}

TEST(textures_have_the_colours_of_the_description_and_no_dark_fringe) {
    static const double autumn[] = {0.7, 0.4, 0.25}, grey[] = {0.5, 0.5, 0.55};
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        sward_mesh_desc desc = preset_without_variation(presets[i]);
        memcpy(desc.leaf.color, autumn, sizeof autumn);
        memcpy(desc.stem.color, grey, sizeof grey);
        sward_mesh *mesh = create(&desc, textured(64));
        check_color(texture_of(mesh, "leaf"), autumn);
        check_color(texture_of(mesh, "stem"), grey);
        assert_exactly(mesh->sections[0].color[0], 1);
        sward_mesh_destroy(mesh);
    }
}

TEST(a_stalk_passes_the_alpha_test_at_every_size) {
    sward_mesh_desc desc = preset_without_variation("bamboo");
    desc.leaves = 1;
    FOR_EACH_VALUE (size, 32, 128)
        for (desc.leaf_shape = 0; desc.leaf_shape <= SWARD_LEAF_FROND; desc.leaf_shape++) {
            sward_mesh *mesh = create(&desc, textured((int32_t)size));
            const sward_part *leaf = find_mesh_part(mesh, "leaf", 0);
            sward_vec3 middle = {0, 0, 0};
            for (size_t i = 0; i < 3; i++)
                middle = vec3_mul_add(middle, corner_of(mesh, leaf->first_index + i), 1.0 / 3);
            assert_true(shows_at(mesh, leaf, middle));
            sward_mesh_destroy(mesh);
        }
}

static void check_same_textures(const sward_mesh *a, const sward_mesh *b) {
    assert_int_equal(a->section_count, b->section_count);
    for (size_t i = 0; i < a->section_count; i++) {
        const sward_section_texture *texture = sward_mesh_texture(a, i);
        assert_memory_equal(texture->pixels, sward_mesh_texture(b, i)->pixels,
                            4 * (size_t)(texture->width * texture->height));
    }
}

TEST(textures_depend_on_neither_seed_nor_detail) {
    sward_mesh_desc desc = preset_without_variation("bamboo");
    desc.variation = 1;
    sward_detail_desc detail = textured(64);
    sward_mesh *first = create(&desc, detail);
    desc.seed = 9;
    detail.lod = 2;
    detail.height = 1;
    sward_mesh *second = create(&desc, detail);
    check_same_textures(first, second);
    sward_mesh_destroy(first);
    sward_mesh_destroy(second);
}

static sward_detail_desc billboard_of_size(int32_t size) {
    sward_detail_desc detail = textured(size);
    detail.billboard = true;
    return detail;
}

TEST(a_billboard_does_not_depend_on_the_rounding_mode) {
    sward_mesh_desc desc = preset_without_variation("grass");
    sward_detail_desc detail = billboard_of_size(64);
    sward_mesh *first = create(&desc, detail);
    fesetround(FE_UPWARD);
    sward_mesh *second = create(&desc, detail);
    fesetround(FE_TONEAREST);
    check_same_textures(first, second);
    assert_memory_equal(first->vertices, second->vertices,
                        first->vertex_count * sizeof(sward_vertex));
    sward_mesh_destroy(first);
    sward_mesh_destroy(second);
}

TEST(a_billboard_refuses_a_level_of_detail) {
    sward_mesh_desc desc = sward_mesh_defaults();
    sward_detail_desc detail = billboard_of_size(32);
    sward_mesh *mesh;
    sward_lod_chain chain = sward_lod_chain_defaults();
    assert_refused(sward_mesh_lod_chain(&desc, &detail, &chain, &last_error),
                   "detail.billboard: must be false for a chain");
    detail.lod = 1;
    assert_refused(sward_mesh_create(&desc, &detail, &mesh, &last_error),
                   "detail.lod: must be 0 for a billboard");
    detail.lod = 0;
    detail.triangles = 50;
    assert_refused(sward_mesh_create(&desc, &detail, &mesh, &last_error),
                   "detail.triangles: must be 0 for a billboard");
}

TEST(any_plant_has_a_billboard_of_its_height_that_faces_outward) {
    for (size_t number = 0; number < (size_t)TRIALS(48); number++) {
        sward_mesh_desc desc = random_mesh_desc(number);
        sward_detail_desc detail = billboard_of_size(32);
        sward_mesh *billboard = create(&desc, detail);
        detail.billboard = false;
        sward_mesh *plant = create(&desc, detail);
        assert_exactly(billboard->height, plant->height);
        assert_exactly(billboard->max[1], plant->max[1]);
        assert_int_equal(billboard->index_count, 3 * 48);
        assert_true(opaque_share(texture_of(billboard, "billboard"), 0, 64) > 0);
        for (size_t i = 0; i < billboard->index_count; i++) {
            size_t first = i - i % 3;
            sward_vec3 corner = corner_of(billboard, first);
            sward_vec3 face = vec3_cross(vec3_sub(corner_of(billboard, first + 1), corner),
                                         vec3_sub(corner_of(billboard, first + 2), corner));
            sward_vec3 normal = vec3_from_floats(billboard->vertices[billboard->indices[i]].normal);
            assert_between(degrees_between(face, normal), 0, 75);
            assert_true(normal.y > 0);
        }
        sward_mesh_destroy(billboard);
        sward_mesh_destroy(plant);
    }
}

TEST(a_bent_billboard_follows_the_curve_of_a_stem) {
    sward_mesh_desc desc = preset_without_variation("grass");
    sward_mesh *mesh = create(&desc, billboard_of_size(32));
    for (size_t i = 0; i < mesh->index_count; i += 3) {
        /* A parabola is furthest from its chord in the middle. */
        sward_vertex points[] = {mesh->vertices[mesh->indices[i]],
                                 mesh->vertices[mesh->indices[i + 2]],
                                 mesh->vertices[mesh->indices[i]]};
        vec3_to_floats(vec3_scale(vec3_add(corner_of(mesh, i), corner_of(mesh, i + 2)), 0.5),
                       points[2].position);
        sward_bend(points, 3, mesh->height, 0.4f, 0);
        assert_near((points[0].position[0] + points[1].position[0]) / 2, points[2].position[0],
                    0.012 * mesh->height);
    }
    sward_mesh_destroy(mesh);
}

TEST(a_billboard_leaks_nothing_whichever_allocation_fails) {
    sward_mesh_desc desc = preset_without_variation("grass");
    desc.blades = 3;
    for (long failing = 1;; failing++) {
        AllocationCounter counter = {.failing = failing};
        sward_detail_desc detail = billboard_of_size(32);
        detail.allocator = host_with(&counter).allocator;
        sward_mesh *mesh;
        sward_status status = sward_mesh_create(&desc, &detail, &mesh, &last_error);
        assert_int_equal(status, counter.allocations < failing ? SWARD_OK : SWARD_OUT_OF_MEMORY);
        sward_mesh_destroy(mesh);
        assert_int_equal(counter.bytes, 0);
        if (status == SWARD_OK) {
            assert_true(failing > 30);
            return;
        }
    }
}

TEST(only_the_sections_that_were_given_a_texture_have_one) {
    sward_mesh_desc desc = preset_without_variation("flower");
    assert_null(sward_mesh_texture(make_mesh(&desc), 0));
    sward_mesh *mesh = create(&desc, textured(32));
    assert_true(texture_of(mesh, "petal")->is_alpha_tested && !texture_of(mesh, "petal")->repeats);
    assert_null(texture_of(mesh, "head"));
    assert_null(sward_mesh_texture(mesh, mesh->section_count));
    sward_mesh_destroy(mesh);
}

TEST(a_texture_size_that_is_not_a_power_of_two_is_refused) {
    sward_mesh_desc desc = sward_mesh_defaults();
    sward_detail_desc detail = textured(100);
    sward_mesh *mesh;
    assert_refused(sward_mesh_create(&desc, &detail, &mesh, &last_error),
                   "texture_size: must be a power of two");
}
