/* Tessellates leaves and petals: their stalks, their triangles, and the batches in which
 * sweep_blades_simd.c works out their vertices. */
#include "mesh/blade_batch.h"

GeometrySize sward_blade_max_size(const Tessellator *tess, const Part *part) {
    size_t ribs = 0;
    for (const Rib *rib = sward_blade_outline(tess->desc, part->kind)->ribs; rib->lod_mask; rib++)
        ribs += (rib->lod_mask & lod_bit(part)) != 0;
    size_t stalks = part->blade.stalk_length > 0;
    /* Vertices, then indices. A rib has up to 3 vertices, and 4 triangles join it to the next. The
     * tip is a single vertex, which saves 2 of each. A stalk has 6 vertices and 6 triangles. */
    return (GeometrySize){3 * ribs - 2 + 6 * stalks, 12 * ribs - 18 + 18 * stalks};
}

size_t sward_blade_triangle_count(const Tessellator *tess, const Part *part) {
    const BladeOutline *outline = sward_blade_outline(tess->desc, part->kind);
    /* A rib gives a triangle to the strip on either side of it, unless it is a point. A folded
     * blade has two rows of strips. */
    size_t count = 0;
    for (const Rib *rib = outline->ribs; rib->lod_mask; rib++)
        if (rib->lod_mask & lod_bit(part) && rib->width > 0)
            count += (size_t)(rib->midrib_t > 0) + (rib->midrib_t < 1);
    count *= outline->folded_lod_mask & lod_bit(part) ? 2 : 1;
    if (part->blade.stalk_length > 0)
        count += part->detail.lod == SKETCH_LOD ? 1 : 6;
    return count;
}

/* A stalk is thicker for a longer stalk or a wider leaf. */
static double stalk_radius(const Blade *blade) {
    return 0.006 * blade->stalk_length + 0.02 * blade->width;
}

/* Adds the leaf's stalk as one triangle, which has about the prism's silhouette. */
static void add_flat_stalk(Tessellator *tess, double u, double v) {
    const Blade *blade = &tess->part->blade;
    double half_width = 2 * stalk_radius(blade);
    const sward_vec3 corners[] = {
        {-half_width, 0, 0}, {half_width, 0, 0}, {0, 1.02 * blade->stalk_length, 0}};
    uint32_t first = next_vertex_index(tess);
    for (size_t i = 0; i < 3; i++)
        emit_vertex(tess, (LocalVertex){corners[i], AFFINE_IDENTITY.z, u, v, .brightness = 0.8});
    emit_triangle(tess, first, first + 1, first + 2);
}

/* Adds the leaf's stalk: a triangular prism that narrows toward the blade. */
static void add_round_stalk(Tessellator *tess, double u, double v) {
    /* An equilateral triangle on the unit circle. */
    static const sward_vec3 corners[] = {{0, 0, 1}, {0.866, 0, -0.5}, {-0.866, 0, -0.5}};
    const Blade *blade = &tess->part->blade;
    double radius = stalk_radius(blade);
    uint32_t first = next_vertex_index(tess);
    for (size_t i = 0; i < 6; i++) {
        /* It runs 2% into the blade, to leave no gap. */
        sward_vec3 radial = corners[i % 3], end = {0, i < 3 ? 0 : 1.02 * blade->stalk_length, 0};
        emit_vertex(tess, (LocalVertex){vec3_mul_add(end, radial, i < 3 ? radius : 0.6 * radius),
                                        radial, u, v, .brightness = 0.8});
    }
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t next = first + (i + 1) % 3;
        emit_triangle(tess, first + i, next, next + 3);
        emit_triangle(tess, first + i, next + 3, first + i + 3);
    }
}

void sward_add_stalk(Tessellator *tess, bool is_flat, double u, double v) {
    if (tess->part->blade.stalk_length > 0)
        (is_flat ? add_flat_stalk : add_round_stalk)(tess, u, v);
}

static void add_pattern_vertex(BladePattern *pattern, double u, double v, double brightness) {
    size_t index = pattern->vertex_count++;
    pattern->uv[index][0] = (float)u;
    pattern->uv[index][1] = (float)v;
    pattern->brightness[index] = brightness;
}

static VertexRow add_pattern_rib(BladePattern *pattern, const Rib *rib, double brightness) {
    uint32_t first = (uint32_t)pattern->vertex_count;
    pattern->ribs[pattern->rib_count++] = rib;
    for (int side = -1; rib->width > 0 && side <= 1; side += 2)
        add_pattern_vertex(pattern, 0.5 + side * rib->width / 2, maxd(rib->edge_t, 0),
                           0.88 * brightness);
    if (rib->width == 0 || pattern->is_folded)
        add_pattern_vertex(pattern, 0.5, rib->midrib_t, brightness);
    return (VertexRow){first, (uint32_t)pattern->vertex_count - first};
}

/* A triangle with a repeated vertex, as at a pointed tip, is skipped. */
static void add_pattern_triangle(BladePattern *pattern, uint32_t a, uint32_t b, uint32_t c) {
    if (a != b && b != c && c != a)
        memcpy(pattern->triangles[pattern->triangle_count++],
               (uint8_t[]){(uint8_t)a, (uint8_t)b, (uint8_t)c}, 3);
}

static void join_ribs(BladePattern *pattern, VertexRow from, VertexRow to) {
    uint32_t left = row_vertex(from, 0), right = row_vertex(from, 1);
    uint32_t next_left = row_vertex(to, 0), next_right = row_vertex(to, 1);
    if (!pattern->is_folded) {
        add_pattern_triangle(pattern, left, right, next_right);
        add_pattern_triangle(pattern, left, next_right, next_left);
        return;
    }
    uint32_t middle = row_vertex(from, 2), next_middle = row_vertex(to, 2);
    add_pattern_triangle(pattern, middle, right, next_right);
    add_pattern_triangle(pattern, middle, next_right, next_middle);
    add_pattern_triangle(pattern, middle, next_left, left);
    add_pattern_triangle(pattern, middle, next_middle, next_left);
}

static void make_pattern(BladePattern *pattern, const BladeOutline *outline, unsigned lod_mask) {
    pattern->is_folded = (outline->folded_lod_mask & lod_mask) != 0;
    pattern->rib_count = pattern->vertex_count = pattern->triangle_count = 0;
    VertexRow previous = {0, 0};
    for (const Rib *rib = outline->ribs; rib->lod_mask; rib++) {
        if (!(rib->lod_mask & lod_mask))
            continue;
        VertexRow row = add_pattern_rib(pattern, rib, blade_brightness(outline, rib->midrib_t));
        if (previous.count > 0)
            join_ribs(pattern, previous, row);
        previous = row;
    }
}

void sward_blade_batches_init(BladeBatches *batches, const Skeleton *skeleton, PartKind kind) {
    batches->skeleton = skeleton;
    for (size_t lod = 0; lod <= MAX_LOD; lod++) {
        BladeBatch *batch = &batches->by_lod[lod];
        batch->count = batch->used = 0;
        make_pattern(&batch->pattern, sward_blade_outline(skeleton->desc, kind), 1u << lod);
    }
}

/* Fills a batch with `first`, and the next blades that have its pattern. */
static void fill_batch(BladeBatch *batch, const Part *first, const Part *end) {
    batch->count = batch->used = 0;
    for (const Part *part = first; part < end && batch->count < BATCH_BLADES; part++)
        if (part->kind == first->kind && !part->detail.is_omitted &&
            lod_bit(part) == lod_bit(first))
            batch->blades[batch->count++] = part;
    for (size_t i = batch->count; i < BATCH_BLADES; i++)
        batch->blades[i] = batch->blades[i - 1];
}

static void append_blade(Mesh *mesh, const BladeBatch *batch, size_t blade) {
    const BladePattern *pattern = &batch->pattern;
    uint32_t first = (uint32_t)mesh->vertices.count;
    sward_vertex *vertex = mesh->vertices.items + first;
    for (size_t i = 0; i < pattern->vertex_count; i++, vertex++) {
        const BatchVertex *from = &batch->vertices[i];
#pragma GCC unroll 3
        for (size_t axis = 0; axis < 3; axis++) {
            vertex->position[axis] = from->position[axis][blade];
            vertex->normal[axis] = from->normal[axis][blade];
        }
        memcpy(vertex->uv, pattern->uv[i], sizeof vertex->uv);
        memcpy(vertex->shade, from->shade[blade], sizeof vertex->shade);
    }
    uint32_t *corners = mesh->indices.items + mesh->indices.count;
    size_t second = batch->is_mirrored[blade] ? 2 : 1;
    for (size_t i = 0; i < pattern->triangle_count; i++, corners += 3) {
        corners[0] = first + pattern->triangles[i][0];
        corners[1] = first + pattern->triangles[i][second];
        corners[2] = first + pattern->triangles[i][3 - second];
    }
    mesh->vertices.count += pattern->vertex_count;
    mesh->indices.count += 3 * pattern->triangle_count;
}

bool sward_tessellate_blade(Tessellator *tess, BladeBatches *batches) {
    const Part *part = tess->part;
    const Skeleton *skeleton = batches->skeleton;
    BladeBatch *batch = &batches->by_lod[min_size(part->detail.lod, MAX_LOD)];
    if (batch->used == batch->count) {
        fill_batch(batch, part, skeleton->parts + skeleton->count);
        SIMD_PICK(skeleton->simd, sward_sweep_blades)(batch, tess->min_thickness);
    }
    size_t blade = batch->used++;
    ASSERT(batch->blades[blade] == part);
    bool has_stalk = part->blade.stalk_length > 0;
    if (has_stalk) {
        prepare_to_emit(tess);
        sward_add_stalk(tess, part->detail.lod == SKETCH_LOD, 0.5, 0);
    }
    append_blade(tess->mesh, batch, blade);
    return batch->is_clean[blade] && !has_stalk;
}
