/* Checks that any mesh description gives either a valid mesh or an error. */
#include "base/hash.h"
#include "support/meshes.h"
#include "support/random_meshes.h"

#include <locale.h>
#include <unistd.h>

static const char *const presets[] = {"flower", "vine", "bamboo", "grass", "tree", "conifer"};

/* Reads a line of three numbers, strictly. */
static sward_vec3 read_vector(const char *text) {
    double numbers[3];
    for (size_t i = 0; i < 3; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        assert_true(end > text && isfinite(numbers[i]));
        text = end;
    }
    assert_string_equal(text, "\n");
    return (sward_vec3){numbers[0], numbers[1], numbers[2]};
}

static void check_face(char *text, const sward_vec3 *points, const sward_vec3 *normals,
                       size_t count) {
    size_t corners[3][3]; /* the v, vt and vn indices of each corner */
    for (size_t i = 0; i < 9; i++) {
        corners[i / 3][i % 3] = strtoul(text + 1, &text, 10) - 1;
        assert_true(corners[i / 3][i % 3] < count);
    }
    sward_vec3 first = points[corners[0][0]];
    sward_vec3 face =
        vec3_cross(vec3_sub(points[corners[1][0]], first), vec3_sub(points[corners[2][0]], first));
    assert_true(vec3_length(face) > 0);
    for (size_t i = 0; i < 3; i++)
        assert_between(vec3_dot(vec3_normalize(face), normals[corners[i][2]]), 0.01, 1.001);
}

/* Checks an OBJ file's vertices, normals and faces against the mesh, and returns its highest y. */
static double check_obj_file(const char *path, const sward_mesh *mesh) {
    sward_vec3 *points = calloc(2 * mesh->vertex_count, sizeof *points),
               *normals = points + mesh->vertex_count;
    size_t point_count = 0, normal_count = 0, faces = 0;
    double top = -INFINITY;
    FILE *file = fopen(path, "r");
    assert_true(file && points);
    for (char line[256]; fgets(line, sizeof line, file);)
        if (strncmp(line, "v ", 2) == 0 && point_count < mesh->vertex_count) {
            points[point_count] = read_vector(line + 2);
            top = fmax(top, points[point_count++].y);
        } else if (strncmp(line, "vn ", 3) == 0 && normal_count < mesh->vertex_count) {
            normals[normal_count] = read_vector(line + 3);
            assert_near(vec3_length(normals[normal_count++]), 1, 2e-4);
        } else if (line[0] == 'f') {
            check_face(line + 1, points, normals, normal_count);
            faces++;
        }
    assert_int_equal(point_count, mesh->vertex_count);
    assert_int_equal(faces, mesh->index_count / 3);
    fclose(file);
    free(points);
    return top;
}

static void check_sections(const sward_mesh *mesh) {
    size_t indices = 0;
    for (const sward_section *s = mesh->sections; s < mesh->sections + mesh->section_count; s++)
        for (size_t i = 0; i < s->index_count; i++, indices++)
            assert_true(mesh->indices[s->first_index + i] - s->first_vertex < s->vertex_count);
    assert_int_equal(indices, mesh->index_count);
}

typedef struct Scratch {
    char folder[32], obj[48], mtl[48];
} Scratch;

static Scratch open_scratch(void) {
    Scratch scratch = {"/tmp/sward-XXXXXX"};
    assert_non_null(mkdtemp(scratch.folder));
    snprintf(scratch.obj, sizeof scratch.obj, "%s/a.obj", scratch.folder);
    snprintf(scratch.mtl, sizeof scratch.mtl, "%s/a.mtl", scratch.folder);
    return scratch;
}

static void close_scratch(const Scratch *scratch) {
    assert_int_equal(remove(scratch->obj) + remove(scratch->mtl) + rmdir(scratch->folder), 0);
}

TEST(a_thousand_random_plants_give_valid_obj_files) {
    Scratch scratch = open_scratch();
    size_t upright = 0;
    for (size_t number = 0; number < 1000; number++) {
        sward_mesh_desc desc = random_mesh_desc(number);
        sward_detail_desc detail = sward_detail_defaults();
        detail.height = pow(10, mesh_random_between(-2, 2));
        detail.lod = mesh_random_int(0, 2);
        detail.double_sided = number % 5 == 0;
        sward_export_desc file = sward_export_defaults();
        file.path = scratch.obj;
        file.scale = pow(100, mesh_random_int(-1, 1));

        sward_mesh *mesh;
        assert_ok(sward_mesh_create(&desc, &detail, &mesh, &last_error));
        check_sections(mesh);
        assert_ok(sward_mesh_write(mesh, "a", &file, &last_error));
        double top = check_obj_file(scratch.obj, mesh) / file.scale;
        assert_near(top, mesh->max[1], detail.height * 1e-4);
        assert_within_percent(mesh->height, detail.height, 0.001);
        if (top > detail.height / 50) { /* otherwise a transform has laid it flat or hung it down */
            assert_within_percent(top, detail.height, 0.01);
            upright++;
        }
        sward_mesh_destroy(mesh);
    }
    assert_true(upright > 700);
    close_scratch(&scratch);
}

TEST(a_stem_is_as_long_and_as_thick_as_asked) {
    for (size_t number = 0; number < 300;
         number += number % 6 == 2 ? 4 : 1) { /* only the presets with one stem */
        sward_mesh_desc desc = random_mesh_desc(number);
        desc.stem.transform = preset_without_variation("vine").stem.transform;
        desc.sides = 7;
        desc.taper *= 0.9;
        const sward_mesh *mesh = make_mesh(&desc);
        double length = 0;
        for (uint32_t i = 0; i < (uint32_t)desc.segments; i++)
            length += distance_between(part_base(mesh, "stem", i), part_tip(mesh, "stem", i));
        assert_within_percent(length, desc.segments * desc.segment_length, 0.1);
        assert_within_percent(vec3_length(vec3_from_floats(mesh->vertices[0].position)),
                              desc.stem_radius * (desc.type == SWARD_MESH_BAMBOO ? 1.14 : 1), 0.1);
    }
}

/* The generator repairs a normal that disagrees with its triangle, which would hide wrong normals
 * from the test of random plants. So this test compares them with the exact normals of an ellipse.
 */
TEST(normals_are_smooth_and_outward_under_a_mirror_and_a_stretch) {
    sward_mesh_desc desc = preset_without_variation("bamboo");
    desc.leaves = 0;
    desc.taper = 0;
    size_t vertices = make_mesh(&desc)->vertex_count;
    desc.stem.transform.scale = (sward_vec3){-2, 1, 1};
    const sward_mesh *mesh = make_mesh(&desc);
    assert_int_equal(mesh->vertex_count, vertices);
    size_t checked = 0;
    for (const sward_vertex *v = mesh->vertices; v < mesh->vertices + vertices; v++)
        if (fabsf(v->normal[1]) < 0.9f) {
            sward_vec3 of_ellipse = {v->position[0] / 4, 0, v->position[2]};
            assert_near(degrees_between((sward_vec3){v->normal[0], 0, v->normal[2]}, of_ellipse), 0,
                        0.01);
            checked++;
        }
    assert_true(checked > vertices * 9 / 10);
}

static uint64_t hash_of(const sward_mesh_desc *desc) {
    const sward_mesh *mesh = make_mesh(desc);
    return hash_bytes(0, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
}

TEST(each_seed_gives_another_plant_unless_there_is_no_variation) {
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        sward_mesh_desc desc = preset_without_variation(presets[i]);
        uint64_t plain = hash_of(&desc), seen[8];
        desc.seed = 5;
        assert_true(hash_of(&desc) == plain);
        desc.variation = 0.5;
        for (desc.seed = 0; desc.seed < COUNT_OF(seen); desc.seed++) {
            seen[desc.seed] = hash_of(&desc);
            for (size_t before = 0; before < desc.seed; before++)
                assert_true(seen[before] != seen[desc.seed]);
        }
        desc.seed = 3;
        assert_true(hash_of(&desc) == seen[3]);
    }
}

TEST(each_level_of_detail_has_far_fewer_triangles_and_the_same_size) {
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        sward_mesh_desc desc = preset_without_variation(presets[i]);
        const sward_mesh *finest = make_mesh(&desc);
        sward_detail_desc detail = sward_detail_defaults();
        size_t before = finest->index_count;
        for (detail.lod = 1; detail.lod <= 2; detail.lod++) {
            sward_mesh *mesh;
            assert_ok(sward_mesh_create(&desc, &detail, &mesh, &last_error));
            assert_true(mesh->index_count > 0 && mesh->index_count < before * 6 / 10);
            assert_within_percent(mesh->height, finest->height, 12);
            before = mesh->index_count;
            sward_mesh_destroy(mesh);
        }
    }
}

static sward_status try_mesh(const sward_mesh_desc *desc) {
    sward_mesh *mesh;
    sward_status status = sward_mesh_create(desc, NULL, &mesh, &last_error);
    sward_mesh_destroy(mesh);
    return status;
}

#define assert_mesh_refused(preset, change, message)             \
    do {                                                         \
        sward_mesh_desc desc = preset_without_variation(preset); \
        desc.change;                                             \
        assert_refused(try_mesh(&desc), message);                \
    } while (0)

TEST(bad_sizes_and_counts_are_refused_by_name) {
    assert_mesh_refused("flower", stem_radius = 0, "mesh.stem_radius: 0 is out of range");
    assert_mesh_refused("flower", petal_length = -1, "mesh.petal_length: -1 is out of range");
    assert_mesh_refused("vine", leaf_width = NAN, "mesh.leaf_width: NaN is out of range");
    assert_mesh_refused("grass", blades = 0, "mesh.blades: 0 is out of range");
    assert_mesh_refused("vine", segments = INT32_MAX, "mesh.segments: 2147483647 is out of range");
    assert_mesh_refused("tree", levels = 6, "mesh.levels: with the other counts makes up to");
    assert_mesh_refused("tree", leaf.transform.scale.y = 0, "mesh.leaf.transform.scale: flattens");
    assert_mesh_refused("tree", petals = 5, "mesh.petals: means nothing for the type \"tree\"");
    assert_mesh_refused("flower", type = SWARD_MESH_VINE, "means nothing for the type \"vine\"");
    assert_mesh_refused("vine", segment_length = 1000,
                        "mesh.stem_radius: leaves the stem too fine");
}

TEST(a_decimal_comma_locale_changes_no_byte) {
    Scratch scratch = open_scratch();
    sward_mesh_desc desc = preset_without_variation("flower");
    sward_export_desc file = sward_export_defaults();
    char glb[48];
    snprintf(glb, sizeof glb, "%s/a.glb", scratch.folder);
    uint64_t hashes[2] = {0, 0};
    for (size_t round = 0; round < 2; round++) {
        assert_non_null(setlocale(LC_ALL, round == 0 ? "de_DE.UTF-8" : "C"));
        assert_string_equal(localeconv()->decimal_point, round == 0 ? "," : ".");
        const char *paths[] = {scratch.obj, scratch.mtl, glb};
        for (size_t i = 0; i < COUNT_OF(paths); i++) {
            file.path = paths[i == 1 ? 0 : i];
            assert_ok(sward_mesh_write(make_mesh(&desc), "a", &file, &last_error));
            static char bytes[1 << 20];
            FILE *written = fopen(paths[i], "rb");
            assert_non_null(written);
            hashes[round] =
                hash_bytes(hashes[round], bytes, fread(bytes, 1, sizeof bytes, written));
            fclose(written);
        }
    }
    assert_true(hashes[0] == hashes[1]);
    remove(glb);
    close_scratch(&scratch);
}
