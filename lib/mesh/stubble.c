/* Clips each triangle against a horizontal plane, as in Sutherland and Hodgman's algorithm. */
#include "mesh/stubble.h"

#include "math/vec3.h"
#include "mesh/texture.h"

/* A stem gets a cap only if the cosine of its tilt is over this. One that creeps may cross the
 * plane in several places. */
#define MIN_CAPPED_COSINE 0.5f

typedef struct Clipper {
    const sward_mesh *plant;
    Mesh *stubble;
    float up;    /* 1, or -1 for a plant that hangs from its root */
    float level; /* of the plane, measured along `up` */
} Clipper;

/* What is left of a triangle. If the plane crosses it, `rim` is the edge that lies in the plane. */
typedef struct ClippedTriangle {
    sward_vertex corners[4], rim[2];
    size_t count;
    bool is_crossed;
} ClippedTriangle;

static float height_over_plane(const Clipper *clipper, const sward_vertex *vertex) {
    return clipper->up * vertex->position[1] - clipper->level;
}

static sward_vertex blend_vertices(const sward_vertex *a, const sward_vertex *b, double fraction) {
    sward_vertex blend = *a;
    for (size_t i = 0; i < 3; i++) {
        blend.position[i] = to_float(lerp(a->position[i], b->position[i], fraction));
        blend.shade[i] = (uint8_t)lerp(a->shade[i], b->shade[i], fraction);
    }
    for (size_t i = 0; i < 2; i++)
        blend.uv[i] = to_float(lerp(a->uv[i], b->uv[i], fraction));
    return blend;
}

static ClippedTriangle clip_triangle(const Clipper *clipper, const uint32_t *indices) {
    ClippedTriangle clipped = {.count = 0};
    for (size_t i = 0; i < 3; i++) {
        const sward_vertex *a = &clipper->plant->vertices[indices[i]],
                           *b = &clipper->plant->vertices[indices[(i + 1) % 3]];
        double from = height_over_plane(clipper, a), to = height_over_plane(clipper, b);
        if (from < 0)
            clipped.corners[clipped.count++] = *a;
        if ((from < 0) == (to < 0))
            continue;
        /* Blending from the lower end gives both triangles of an edge the same point. */
        sward_vertex crossing = from < 0 ? blend_vertices(a, b, from / (from - to))
                                         : blend_vertices(b, a, to / (to - from));
        clipped.corners[clipped.count++] = clipped.rim[from < 0] = crossing;
        clipped.is_crossed = true;
    }
    return clipped;
}

/* Adds a convex polygon as a fan of triangles. Returns false if out of memory. */
static bool add_polygon(Mesh *mesh, const sward_vertex *corners, size_t count) {
    if (!sward_mesh_reserve(mesh, count, 3 * count))
        return false;
    uint32_t first = (uint32_t)mesh->vertices.count;
    for (uint32_t i = 0; i < count; i++) {
        mesh->vertices.items[mesh->vertices.count++] = corners[i];
        const uint32_t triangle[] = {first, first + i - 1, first + i};
        for (size_t k = 0; i >= 2 && k < 3; k++)
            mesh->indices.items[mesh->indices.count++] = triangle[k];
    }
    return true;
}

/* Closes a stem with a fan from one point of its rim, which is convex. */
static bool add_cap(const Clipper *clipper, const sward_part *stem) {
    sward_vertex fan[3];
    size_t edges = 0;
    for (size_t i = stem->first_index; i < stem->first_index + stem->index_count; i += 3) {
        ClippedTriangle clipped = clip_triangle(clipper, &clipper->plant->indices[i]);
        if (!clipped.is_crossed)
            continue;
        if (edges++ == 0)
            fan[0] = clipped.rim[0];
        fan[1] = clipped.rim[0];
        fan[2] = clipped.rim[1];
        for (size_t k = 0; k < 3; k++)
            vec3_to_floats((sward_vec3){0, clipper->up, 0}, fan[k].normal);
        if (!add_polygon(clipper->stubble, fan, 3))
            return false;
    }
    return true;
}

static bool needs_cap(const Clipper *clipper, const sward_section *section,
                      const sward_part *part) {
    return part->parent < 0 && strcmp(part->kind, "stem") == 0 &&
           strcmp(section->name, "stem") == 0 &&
           clipper->up * part->matrix[1][1] >
               MIN_CAPPED_COSINE * vec3_length(vec3_from_floats(part->matrix[1]));
}

static bool add_section(const Clipper *clipper, const sward_section *source) {
    const sward_mesh *plant = clipper->plant;
    Mesh *mesh = clipper->stubble;
    size_t index = mesh->view.section_count;
    sward_section *section = &mesh->sections[index];
    *section = *source;
    section->first_vertex = (uint32_t)mesh->vertices.count;
    section->first_index = (uint32_t)mesh->indices.count;

    bool ok = true;
    for (size_t i = source->first_index; ok && i < source->first_index + source->index_count;
         i += 3) {
        ClippedTriangle clipped = clip_triangle(clipper, &plant->indices[i]);
        ok = add_polygon(mesh, clipped.corners, clipped.count);
    }
    for (size_t i = 0; ok && i < plant->part_count; i++)
        ok = !needs_cap(clipper, source, &plant->parts[i]) || add_cap(clipper, &plant->parts[i]);
    ok = ok && sward_mesh_clean_triangles(mesh, section->first_index,
                                          MIN_FEATURE_FRACTION * plant->height);
    sward_mesh_end_section(mesh);
    const sward_section_texture *texture =
        sward_mesh_texture(plant, (size_t)(source - plant->sections));
    if (ok && texture && section->index_count > 0)
        return sward_mesh_copy_texture(mesh, index, texture);
    return ok;
}

sward_mesh *sward_stubble_create(const sward_mesh *plant, const sward_allocator *allocator) {
    bool hangs = -plant->min[1] > plant->height / 2 && -plant->min[1] > plant->max[1];
    double bottom = maxd(hangs ? -plant->max[1] : plant->min[1], 0);
    Clipper clipper = {plant, sward_mesh_new(allocator), hangs ? -1.0f : 1.0f,
                       to_float(bottom + stubble_height(plant->height))};
    if (!clipper.stubble)
        return NULL;
    for (size_t i = 0; i < plant->section_count; i++)
        if (!add_section(&clipper, &plant->sections[i])) {
            sward_mesh_destroy(&clipper.stubble->view);
            return NULL;
        }
    sward_mesh_finish(clipper.stubble);
    return &clipper.stubble->view;
}
