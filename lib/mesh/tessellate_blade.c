/* Tessellates leaves and petals. An outline is swept along the midrib, and its two halves are
 * folded up from it. */
#include "mesh/blade_outline.h"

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

typedef struct BladeShape {
    const BladeOutline *outline;
    double length, half_width;
    SinCos fold;
    bool is_folded;
} BladeShape;

/* Emits the vertices of one rib. `frame` has its origin on the midrib and its +Y along it. */
static VertexRow add_rib(Tessellator *tess, const BladeShape *shape, const Rib *rib,
                         const Affine *frame) {
    double brightness = blade_brightness(shape->outline, rib->midrib_t);
    LocalVertex middle = {frame->origin, frame->z, 0.5, rib->midrib_t, .brightness = brightness};
    VertexRow row = {next_vertex_index(tess), rib->width == 0 ? 1 : shape->is_folded ? 3 : 2};
    if (rib->width == 0) {
        emit_vertex(tess, middle);
        return row;
    }

    SinCos fold = shape->is_folded ? shape->fold : (SinCos){0, 1};
    double lateral = rib->width * shape->half_width;
    double forward = (rib->edge_t - rib->midrib_t) * shape->length;
    for (int side = -1; side <= 1; side += 2) {
        sward_vec3 edge = {side * lateral * fold.cos, forward, lateral * fold.sin};
        emit_vertex(tess, (LocalVertex){affine_transform_point(frame, edge),
                                        affine_transform_vector(
                                            frame, (sward_vec3){-side * fold.sin, 0, fold.cos}),
                                        0.5 + side * rib->width / 2, maxd(rib->edge_t, 0),
                                        .brightness = 0.88 * brightness});
    }
    if (shape->is_folded)
        emit_vertex(tess, middle);
    return row;
}

/* Emits the triangles between two ribs. A rib's vertices are its left edge, its right edge and
 * then, if the blade is folded, its middle. */
static void join_ribs(Tessellator *tess, const BladeShape *shape, VertexRow from, VertexRow to) {
    uint32_t left = row_vertex(from, 0), right = row_vertex(from, 1);
    uint32_t next_left = row_vertex(to, 0), next_right = row_vertex(to, 1);
    if (!shape->is_folded) {
        emit_triangle(tess, left, right, next_right);
        emit_triangle(tess, left, next_right, next_left);
        return;
    }
    uint32_t middle = row_vertex(from, 2), next_middle = row_vertex(to, 2);
    emit_triangle(tess, middle, right, next_right);
    emit_triangle(tess, middle, next_right, next_middle);
    emit_triangle(tess, middle, next_left, left);
    emit_triangle(tess, middle, next_middle, next_left);
}

void sward_tessellate_blade(Tessellator *tess) {
    const Part *part = tess->part;
    const Blade *blade = &part->blade;
    const BladeOutline *outline = sward_blade_outline(tess->desc, part->kind);
    BladeShape shape = {outline, part->length, blade->width / 2.0, sward_sin_cos(blade->fold),
                        (outline->folded_lod_mask & lod_bit(part)) != 0};

    sward_add_stalk(tess, part->detail.lod == SKETCH_LOD, 0.5, 0);
    Affine root = blade_root(blade), frame = root;
    VertexRow previous = {0, 0};
    double previous_t = 0;
    for (const Rib *rib = outline->ribs; rib->lod_mask; rib++) {
        if (!(rib->lod_mask & lod_bit(part)))
            continue;
        if (rib->midrib_t > 0)
            frame = follow_midrib(part, &root, &frame, previous_t, rib->midrib_t);
        VertexRow row = add_rib(tess, &shape, rib, &frame);
        if (previous.count > 0)
            join_ribs(tess, &shape, previous, row);
        previous = row;
        previous_t = rib->midrib_t;
    }
}
