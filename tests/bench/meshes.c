/* Growing meshes, and writing them beside a plain fprintf writer. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

#define OURS "build/bench-ours.obj"
#define PLAIN "build/bench-plain.obj"

static sward_mesh *must_grow(const sward_mesh_desc *desc) {
    sward_mesh *mesh;
    if (sward_mesh_create(desc, NULL, &mesh, NULL) != SWARD_OK)
        abort();
    return mesh;
}

/* malloc would hand a small mesh pages that it has used before, and a large one fresh pages, which
 * the kernel must clear. This gives every size the former. */
#define ARENA ((size_t)512 << 20)
static char *arena;

static void *take(void *used, size_t size) {
    size_t first = *(size_t *)used;
    *(size_t *)used += (size + 63) / 64 * 64;
    return *(size_t *)used <= ARENA ? arena + first : NULL;
}

static void leave(void *used, void *block, size_t size) {
    (void)used, (void)block, (void)size;
}

static void grow(void *desc) {
    size_t used = 0;
    sward_detail_desc detail = sward_detail_defaults();
    detail.allocator = (sward_allocator){take, leave, &used};
    sward_mesh *mesh;
    if (sward_mesh_create(desc, &detail, &mesh, NULL) != SWARD_OK)
        abort();
}

/* Raises the count that multiplies its parts until it has that many triangles. */
static double size_to(sward_mesh_desc *desc, int32_t *count, double wanted) {
    for (*count = 1;; *count += 1 + *count / 20) {
        sward_mesh *mesh = must_grow(desc);
        double triangles = (double)mesh->index_count / 3;
        sward_mesh_destroy(mesh);
        if (triangles >= wanted)
            return triangles;
    }
}

static void bench_growing(const char *name) {
    sward_mesh_desc descs[3];
    double triangles[3], seconds[3], wanted = 500;
    Work works[3];
    for (size_t i = 0; i < 3; i++) {
        sward_mesh_desc *desc = &descs[i];
        *desc = sward_mesh_defaults();
        sward_mesh_preset(desc, name, NULL);
        desc->sides = desc->type == SWARD_MESH_FLOWER ? 16 : desc->sides;
        desc->segment_length /= desc->type == SWARD_MESH_TREE ? 1 : 10;
        wanted *= 10;
        triangles[i] = size_to(desc,
                               desc->blades     ? &desc->blades
                               : desc->branches ? &desc->branches
                                                : &desc->segments,
                               wanted);
        works[i] = (Work){grow, desc, (int)(500000 / wanted)};
    }
    race(works, 3, 9, seconds);
    printf("  %-8s %.1f, %.1f and %.1f million triangles a second, at 5,000, 50,000 and 500,000\n",
           name, triangles[0] / seconds[0] / 1e6, triangles[1] / seconds[1] / 1e6,
           triangles[2] / seconds[2] / 1e6);
}

static void write_ours(void *mesh) {
    sward_export_desc desc = sward_export_defaults();
    desc.path = OURS;
    remove(OURS);
    if (sward_mesh_write(mesh, "tree", &desc, NULL) != SWARD_OK)
        abort();
}

/* The same lines with as many decimals, but for the groups, through a buffer as large. */
static void write_plainly(void *context) {
    static char buffer[65536];
    const sward_mesh *mesh = context;
    remove(PLAIN);
    FILE *file = fopen(PLAIN, "wb");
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
    heading("meshes");
    static const char *const types[] = {"flower", "vine", "bamboo", "grass", "tree"};
    arena = malloc(ARENA);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        bench_growing(types[i]);
    free(arena);

    sward_mesh_desc desc = sward_mesh_defaults();
    sward_mesh_preset(&desc, "tree", NULL);
    sward_mesh *mesh = must_grow(&desc);
    double seconds[2];
    race((Work[]){{write_ours, mesh, 1}, {write_plainly, mesh, 1}}, 2, 15, seconds);
    row("writing a tree as OBJ, against fprintf", seconds[1] / seconds[0], "times as fast",
        "at least 5");
    sward_mesh_destroy(mesh);
    remove(OURS);
    remove("build/bench-ours.mtl");
    remove(PLAIN);
}
