/* Times mesh generation, and compares the OBJ writer with plain fprintf. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

#define LIBRARY_OBJ_PATH "build/bench-ours.obj"
#define FPRINTF_OBJ_PATH "build/bench-plain.obj"

static sward_mesh *create_mesh_or_abort(const sward_mesh_desc *desc) {
    sward_mesh *mesh;
    if (sward_mesh_create(desc, NULL, &mesh, NULL) != SWARD_OK)
        abort();
    return mesh;
}

/* malloc would give a small mesh recycled pages and a large mesh fresh ones, which the kernel must
 * clear. A bump allocator over one arena gives recycled pages to every size. */
#define ARENA_SIZE ((size_t)512 << 20)
static char *arena;

static void *bump_allocate(void *used, size_t size) {
    size_t offset = *(size_t *)used;
    *(size_t *)used += (size + 63) / 64 * 64;
    return *(size_t *)used <= ARENA_SIZE ? arena + offset : NULL;
}

static void bump_release(void *used, void *block, size_t size) {
    (void)used, (void)block, (void)size;
}

static void generate_mesh(void *desc) {
    size_t used = 0;
    sward_detail_desc detail = sward_detail_defaults();
    detail.allocator = (sward_allocator){bump_allocate, bump_release, &used};
    sward_mesh *mesh;
    if (sward_mesh_create(desc, &detail, &mesh, NULL) != SWARD_OK)
        abort();
}

/* Raises `*count`, a member of `desc`, until the mesh has at least `target_triangles`. Returns how
 * many it has. */
static double scale_to_triangle_count(sward_mesh_desc *desc, int32_t *count,
                                      double target_triangles) {
    for (*count = 1;; *count += 1 + *count / 20) {
        sward_mesh *mesh = create_mesh_or_abort(desc);
        double triangles = (double)mesh->index_count / 3;
        sward_mesh_destroy(mesh);
        if (triangles >= target_triangles)
            return triangles;
    }
}

static void bench_generation(const char *name) {
    sward_mesh_desc descs[3];
    double triangles[3], seconds[3], target_triangles = 500;
    Benchmark benchmarks[3];
    for (size_t i = 0; i < 3; i++) {
        sward_mesh_desc *desc = &descs[i];
        *desc = sward_mesh_defaults();
        sward_error error;
        exit_on_error(sward_mesh_preset(desc, name, &error), &error);
        desc->sides = desc->type == SWARD_MESH_FLOWER ? 16 : desc->sides;
        desc->segment_length /= desc->type == SWARD_MESH_TREE ? 1 : 10;
        target_triangles *= 10;
        triangles[i] = scale_to_triangle_count(desc,
                                               desc->blades     ? &desc->blades
                                               : desc->branches ? &desc->branches
                                                                : &desc->segments,
                                               target_triangles);
        benchmarks[i] = (Benchmark){generate_mesh, desc, (int)(500000 / target_triangles)};
    }
    measure_interleaved(benchmarks, 3, 9, seconds);
    printf("  %-8s %.1f, %.1f and %.1f million triangles a second, at 5,000, 50,000 and 500,000\n",
           name, triangles[0] / seconds[0] / 1e6, triangles[1] / seconds[1] / 1e6,
           triangles[2] / seconds[2] / 1e6);
}

static void generate_tree(void *detail) {
    sward_mesh_desc desc = sward_mesh_defaults();
    sward_mesh *mesh;
    if (sward_mesh_preset(&desc, "tree", NULL) != SWARD_OK ||
        sward_mesh_create(&desc, detail, &mesh, NULL) != SWARD_OK)
        abort();
    sward_mesh_destroy(mesh);
}

static void bench_textures(void) {
    sward_detail_desc modelled = sward_detail_defaults(), cards = modelled;
    cards.textures = true;
    sward_detail_desc billboard = cards;
    billboard.billboard = true;
    double seconds[3];
    measure_interleaved((Benchmark[]){{generate_tree, &modelled, 1},
                                      {generate_tree, &cards, 1},
                                      {generate_tree, &billboard, 1}},
                        3, 9, seconds);
    print_result("a textured tree, against a modelled one", seconds[1] / seconds[0],
                 "times as long", "");
    print_result("its billboard, against the same", seconds[2] / seconds[0], "times as long", "");
}

static void bench_simplifying(void) {
    sward_detail_desc full = sward_detail_defaults(), simplified = full;
    simplified.triangles = 900;
    double seconds[2];
    measure_interleaved((Benchmark[]){{generate_tree, &full, 1}, {generate_tree, &simplified, 1}},
                        2, 9, seconds);
    print_result("a tree of 900 triangles, against the full one", seconds[1] / seconds[0],
                 "times as long", "at most 10");
}

static void write_with_sward(void *mesh) {
    sward_export_desc desc = sward_export_defaults();
    desc.path = LIBRARY_OBJ_PATH;
    remove(LIBRARY_OBJ_PATH);
    if (sward_mesh_write(mesh, "tree", &desc, NULL) != SWARD_OK)
        abort();
}

/* Writes the lines that the library writes, except for the groups, with the same decimals and
 * buffer size. */
static void write_with_fprintf(void *context) {
    static char buffer[65536];
    const sward_mesh *mesh = context;
    remove(FPRINTF_OBJ_PATH);
    FILE *file = fopen(FPRINTF_OBJ_PATH, "wb");
    if (!file)
        abort();
    setvbuf(file, buffer, _IOFBF, sizeof buffer);
    for (const sward_vertex *v = mesh->vertices; v < mesh->vertices + mesh->vertex_count; v++)
        fprintf(file, "v %.6f %.6f %.6f\nvt %.4f %.4f\nvn %.4f %.4f %.4f\n", v->position[0],
                v->position[1], v->position[2], v->uv[0], v->uv[1], v->normal[0], v->normal[1],
                v->normal[2]);
    for (size_t i = 0; i < mesh->index_count; i += 3) {
        uint32_t a = mesh->indices[i] + 1, b = mesh->indices[i + 1] + 1,
                 c = mesh->indices[i + 2] + 1;
        fprintf(file, "f %u/%u/%u %u/%u/%u %u/%u/%u\n", a, a, a, b, b, b, c, c, c);
    }
    fclose(file);
}

void bench_meshes(void) {
    print_heading("meshes");
    static const char *const types[] = {"flower", "vine", "bamboo", "grass", "tree"};
    arena = malloc(ARENA_SIZE);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        bench_generation(types[i]);
    free(arena);
    bench_textures();
    bench_simplifying();

    sward_mesh_desc desc = sward_mesh_defaults();
    sward_error error;
    exit_on_error(sward_mesh_preset(&desc, "tree", &error), &error);
    sward_mesh *mesh = create_mesh_or_abort(&desc);
    double seconds[2];
    measure_interleaved((Benchmark[]){{write_with_sward, mesh, 1}, {write_with_fprintf, mesh, 1}},
                        2, 15, seconds);
    print_result("writing a tree as OBJ, against fprintf", seconds[1] / seconds[0], "times as fast",
                 "at least 5");
    sward_mesh_destroy(mesh);
    remove(LIBRARY_OBJ_PATH);
    remove("build/bench-ours.mtl");
    remove(FPRINTF_OBJ_PATH);
}
