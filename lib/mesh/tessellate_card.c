/* Tessellates a leaf or a petal as a card: a strip of quads that follows its midrib. */
#include "mesh/card.h"

#define MAX_CARD_QUADS 4

/* A leaf is drawn as a spray once it has this many times the area of a full-grown one. Random
 * variation alone never takes it so far. */
#define MIN_SPRAY_ENLARGEMENT 2.5

/* A long leaf needs more quads to show its arch. */
static size_t card_quad_count(const Tessellator *tess, const Part *part) {
    static const size_t broad[] = {2, 1, 1, 1}, lance[] = {3, 2, 1, 1}, grass[] = {4, 3, 2, 1};
    sward_leaf_shape shape = part->kind == PART_LEAF ? tess->desc->leaf_shape : SWARD_LEAF_OVAL;
    return (shape == SWARD_LEAF_BLADE   ? grass
            : shape == SWARD_LEAF_LANCE ? lance
                                        : broad)[part->detail.lod];
}

/* Only plants with few leaves are seen closely enough for a round stalk to matter. */
static bool has_flat_stalk(const Tessellator *tess, const Part *part) {
    return part->detail.lod > 0 || has_spray(tess->desc, part->kind);
}

GeometrySize sward_card_size(const Tessellator *tess, const Part *part) {
    GeometrySize stalk = {0, 0};
    if (part->blade.stalk_length > 0)
        stalk = has_flat_stalk(tess, part) ? (GeometrySize){3, 3} : (GeometrySize){6, 18};
    size_t quads = card_quad_count(tess, part);
    return (GeometrySize){2 * (quads + 1) + stalk.vertices, 6 * quads + stalk.indices};
}

/* The picture that a card shows, and the size that it shows it at. */
typedef struct CardPicture {
    sward_range u;
    sward_range span; /* along the midrib, in lengths of the blade */
    double width;
} CardPicture;

/* A spray is given the size at which it is as opaque as the leaf that it replaces. */
static CardPicture card_picture(const sward_mesh_desc *desc, const Part *part, sward_range span) {
    double area = (double)part->length * part->blade.width;
    bool shares_texture = has_spray(desc, part->kind);
    if (!shares_texture || area < MIN_SPRAY_ENLARGEMENT * desc->leaf_length * desc->leaf_width)
        return (CardPicture){
            {0, shares_texture ? 0.5 : 1}, span, (1 + 2 * CARD_MARGIN) * part->blade.width};
    area /= sward_spray_density(desc);
    double length = part->blade.is_in_crown ? square_root(area) : part->length;
    return (CardPicture){{0.5, 1}, {0, length / part->length}, area / length};
}

void sward_tessellate_card(Tessellator *tess) {
    /* Where the quads meet, by their count. They are shorter toward the tip, which curls most. */
    static const double joints[MAX_CARD_QUADS + 1][MAX_CARD_QUADS + 1] = {
        [1] = {0, 1}, [2] = {0, 0.56, 1}, [3] = {0, 0.42, 0.74, 1}, [4] = {0, 0.36, 0.62, 0.82, 1}};
    const Part *part = tess->part;
    const BladeOutline *outline = sward_blade_outline(tess->desc, part->kind);
    sward_range span = card_span(outline);
    CardPicture picture = card_picture(tess->desc, part, span);
    prepare_to_emit(tess);
    sward_add_stalk(tess, has_flat_stalk(tess, part),
                    has_spray(tess->desc, part->kind) ? 0.25 : 0.5,
                    (STALK_T - span.min) / (span.max - span.min));

    /* The card is flat across, but its normals lean as those of the folded halves do. */
    SinCos fold = sward_sin_cos(part->blade.fold);
    Affine root = blade_root(&part->blade), frame = root;
    size_t quads = card_quad_count(tess, part);
    double previous_t = 0;
    for (size_t i = 0; i <= quads; i++) {
        double v = joints[quads][i], t = lerp(picture.span.min, picture.span.max, v);
        frame = follow_midrib(part, &root, &frame, previous_t, t);
        previous_t = t;
        uint32_t left = next_vertex_index(tess);
        for (int side = -1; side <= 1; side += 2)
            emit_vertex(tess,
                        (LocalVertex){vec3_mul_add(frame.origin, frame.x, side * picture.width / 2),
                                      affine_transform_vector(
                                          &frame, (sward_vec3){-side * fold.sin, 0, fold.cos}),
                                      side < 0 ? picture.u.min : picture.u.max, v,
                                      .brightness = 0.94 * blade_brightness(outline, v)});
        if (i > 0) {
            emit_triangle(tess, left - 2, left - 1, left + 1);
            emit_triangle(tess, left - 2, left + 1, left);
        }
    }
}
