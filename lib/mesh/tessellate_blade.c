/* Tessellates leaves and petals. An outline is swept along a curling midrib (the central vein),
 * and its two halves are folded up from the midrib. */
#include "mesh/tessellator.h"

#define MAX_RIBS 16
#define PETAL_OUTLINE (SWARD_LEAF_FROND + 1)

/* A line across the blade, from the midrib to both edges. `midrib_t` and `edge_t` are where it
 * meets them, as fractions of the blade's length, and `width` is a fraction of the blade's
 * width. */
typedef struct Rib {
    double midrib_t, edge_t, width;
    unsigned lod_mask;
} Rib;

typedef struct BladeOutline {
    unsigned folded_lod_mask; /* the LODs that have vertices on the midrib */
    double base_brightness;   /* at the blade's base; it rises to 1 toward the tip */
    Rib ribs[MAX_RIBS];       /* from base to tip, ending at a `lod_mask` of 0 */
} BladeOutline;

/* clang-format off */
static const BladeOutline outlines[] = {
    [SWARD_LEAF_OVAL] = {LOD0 | LOD1, 0.7, {
        {0, 0, 0, ALL_LODS}, {0.09, 0.07, 0.48, LOD0}, {0.25, 0.22, 0.9, LOD0 | LOD1},
        {0.42, 0.42, 1, LOD0 | LOD2}, {0.6, 0.64, 0.82, LOD0 | LOD1}, {0.82, 0.85, 0.38, LOD0},
        {1, 1, 0, ALL_LODS}}},
    [SWARD_LEAF_LANCE] = {LOD0, 0.7, {
        {0, 0, 0, ALL_LODS}, {0.12, 0.12, 0.66, LOD0}, {0.25, 0.25, 1, LOD1},
        {0.32, 0.32, 1, LOD0 | LOD2}, {0.56, 0.56, 0.84, LOD0}, {0.65, 0.65, 0.72, LOD1},
        {0.8, 0.8, 0.44, LOD0}, {1, 1, 0, ALL_LODS}}},
    [SWARD_LEAF_HEART] = {LOD0 | LOD1, 0.75, {
        {0, 0, 0, ALL_LODS}, {0.04, -0.13, 0.3, LOD0}, {0.09, -0.12, 0.68, LOD0 | LOD1},
        {0.16, 0.03, 0.95, LOD0}, {0.28, 0.24, 1, ALL_LODS}, {0.48, 0.5, 0.76, LOD0},
        {0.68, 0.72, 0.4, LOD0 | LOD1}, {0.85, 0.87, 0.13, LOD0}, {1, 1, 0, ALL_LODS}}},
    [SWARD_LEAF_LOBED] = {LOD0 | LOD1, 0.75, {
        {0, 0, 0, ALL_LODS}, {0.06, -0.1, 0.36, LOD0}, {0.1, -0.03, 0.82, LOD0 | LOD1},
        {0.18, 0.2, 0.62, LOD0}, {0.28, 0.52, 1, ALL_LODS}, {0.5, 0.56, 0.36, LOD0 | LOD1},
        {0.72, 0.76, 0.28, LOD0}, {1, 1, 0, ALL_LODS}}},
    [SWARD_LEAF_BLADE] = {LOD0, 0.3, {
        {0, 0, 0.6, ALL_LODS}, {0.25, 0.25, 0.95, LOD0}, {0.45, 0.45, 1, LOD0 | LOD1},
        {0.62, 0.62, 0.86, LOD0 | LOD2}, {0.77, 0.77, 0.64, LOD0 | LOD1},
        {0.9, 0.9, 0.34, LOD0}, {1, 1, 0, ALL_LODS}}},
    [SWARD_LEAF_FROND] = {LOD0 | LOD1, 0.5, {
        {0, 0, 0, ALL_LODS}, {0.06, 0.24, 0.85, LOD0}, {0.16, 0.22, 0.25, LOD0},
        {0.2, 0.42, 1, ALL_LODS}, {0.33, 0.39, 0.25, LOD0 | LOD1}, {0.38, 0.59, 0.9, LOD0},
        {0.5, 0.56, 0.22, LOD0}, {0.54, 0.75, 0.7, LOD0 | LOD1},
        {0.67, 0.72, 0.18, LOD0 | LOD1}, {0.72, 0.88, 0.42, LOD0}, {0.83, 0.86, 0.1, LOD0},
        {1, 1, 0, ALL_LODS}}},
    [PETAL_OUTLINE] = {LOD0 | LOD1, 0.55, {
        {0, 0, 0.28, LOD0 | LOD1}, {0, 0, 0, LOD2}, {0.22, 0.22, 0.62, LOD0},
        {0.46, 0.46, 0.93, LOD0 | LOD1}, {0.68, 0.68, 1, LOD0 | LOD2},
        {0.84, 0.86, 0.8, LOD0 | LOD1}, {0.94, 0.965, 0.42, LOD0}, {1, 1, 0, ALL_LODS}}},
};
/* clang-format on */

static const BladeOutline *blade_outline(const Tessellator *tess, const Part *part) {
    return &outlines[part->kind == PART_PETAL ? PETAL_OUTLINE : tess->desc->leaf_shape];
}

GeometrySize sward_blade_max_size(const Tessellator *tess, const Part *part) {
    size_t ribs = 0;
    for (const Rib *rib = blade_outline(tess, part)->ribs; rib->lod_mask; rib++)
        ribs += (rib->lod_mask & lod_bit(part)) != 0;
    size_t stalks = part->blade.stalk_length > 0;
    /* Vertices, then indices. A rib has up to 3 vertices, and 4 triangles join it to the next. The
     * tip is a single vertex, which saves 2 of each. A stalk has 6 vertices and 6 triangles. */
    return (GeometrySize){3 * ribs - 2 + 6 * stalks, 12 * ribs - 18 + 18 * stalks};
}

size_t sward_blade_triangle_count(const Tessellator *tess, const Part *part) {
    const BladeOutline *outline = blade_outline(tess, part);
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
static void add_flat_stalk(Tessellator *tess) {
    const Blade *blade = &tess->part->blade;
    double half_width = 2 * stalk_radius(blade);
    const sward_vec3 corners[] = {
        {-half_width, 0, 0}, {half_width, 0, 0}, {0, 1.02 * blade->stalk_length, 0}};
    uint32_t first = next_vertex_index(tess);
    for (size_t i = 0; i < 3; i++)
        emit_vertex(tess, (LocalVertex){corners[i], AFFINE_IDENTITY.z, 0.5, 0, .brightness = 0.8});
    emit_triangle(tess, first, first + 1, first + 2);
}

/* Adds the leaf's stalk: a triangular prism that narrows toward the blade. */
static void add_stalk(Tessellator *tess) {
    /* An equilateral triangle on the unit circle. */
    static const sward_vec3 corners[] = {{0, 0, 1}, {0.866, 0, -0.5}, {-0.866, 0, -0.5}};
    const Blade *blade = &tess->part->blade;
    double radius = stalk_radius(blade);
    uint32_t first = next_vertex_index(tess);
    for (size_t i = 0; i < 6; i++) {
        /* It runs 2% into the blade, to leave no gap. */
        sward_vec3 radial = corners[i % 3], end = {0, i < 3 ? 0 : 1.02 * blade->stalk_length, 0};
        emit_vertex(tess, (LocalVertex){vec3_mul_add(end, radial, i < 3 ? radius : 0.6 * radius),
                                        radial, 0.5, 0, .brightness = 0.8});
    }
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t next = first + (i + 1) % 3;
        emit_triangle(tess, first + i, next, next + 3);
        emit_triangle(tess, first + i, next + 3, first + i + 3);
    }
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
    double brightness = lerp(shape->outline->base_brightness, 1, mind(1.4 * rib->midrib_t, 1));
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

/* Returns the midrib's orientation at a fraction `t` of its length. The blade curls away from
 * its upper face, most strongly near the tip. */
static Affine midrib_frame(const Blade *blade, const Affine *root, double t) {
    SinCos curl = sward_sin_cos(blade->curl * t * (0.35 + 0.65 * t));
    Affine frame = {root->x, vec3_mul_add(vec3_scale(root->y, curl.cos), root->z, -curl.sin),
                    .z = vec3_mul_add(vec3_scale(root->z, curl.cos), root->y, curl.sin)};
    return sward_affine_roll(frame, blade->twist * t);
}

void sward_tessellate_blade(Tessellator *tess) {
    const Part *part = tess->part;
    const Blade *blade = &part->blade;
    const BladeOutline *outline = blade_outline(tess, part);
    BladeShape shape = {outline, part->length, blade->width / 2.0, sward_sin_cos(blade->fold),
                        (outline->folded_lod_mask & lod_bit(part)) != 0};

    if (part->blade.stalk_length > 0)
        (part->detail.lod == SKETCH_LOD ? add_flat_stalk : add_stalk)(tess);
    Affine root =
        blade->yaw != 0 ? sward_affine_rotation(AFFINE_IDENTITY.z, blade->yaw) : AFFINE_IDENTITY;
    Affine frame = affine_with_origin(root, vec3_scale(VEC3_UP, blade->stalk_length));
    VertexRow previous = {0, 0};
    double previous_t = 0;
    for (const Rib *rib = outline->ribs; rib->lod_mask; rib++) {
        if (!(rib->lod_mask & lod_bit(part)))
            continue;
        if (rib->midrib_t > 0) {
            /* Integrate the midrib's direction by the trapezoidal rule to get its position. */
            Affine next = midrib_frame(blade, &root, rib->midrib_t);
            frame = affine_with_origin(
                next, vec3_mul_add(frame.origin, vec3_add(frame.y, next.y),
                                   (rib->midrib_t - previous_t) * shape.length / 2));
        }
        VertexRow row = add_rib(tess, &shape, rib, &frame);
        if (previous.count > 0)
            join_ribs(tess, &shape, previous, row);
        previous = row;
        previous_t = rib->midrib_t;
    }
}
