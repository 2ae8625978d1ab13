/* Paints a spray: several copies of a leaf's picture, laid out in the unit square so that they
 * hardly overlap. */
#include "math/vec2.h"
#include "mesh/card.h"
#include "mesh/rasteriser.h"

#define TWIG_LEAF_LENGTH 0.33
#define FAN_LEAF_WIDTH 0.16

typedef struct SprayLeaf {
    double x, y;    /* of its base */
    double degrees; /* from upright, toward +x */
    double scale, brightness;
} SprayLeaf;

/* clang-format off */
/* A tree's leaves grow from a twig that forks in three. */
static const SprayLeaf twig_leaves[] = {
    {0.5, 0.1, -78, 0.95, 0.84},  {0.5, 0.14, 82, 0.95, 0.9},   {0.33, 0.36, -88, 0.92, 0.97},
    {0.68, 0.39, 86, 0.9, 0.86},  {0.27, 0.46, -38, 1, 1.05},   {0.73, 0.49, 36, 1, 1},
    {0.49, 0.33, -14, 0.9, 0.8},  {0.53, 0.36, 26, 0.85, 0.93}, {0.49, 0.62, -46, 1, 0.94},
    {0.51, 0.64, 46, 1, 1.08},    {0.5, 0.66, -2, 1, 1.03}};
static const sward_vec2 twig_tips[] = {{0.5, 0.68}, {0.27, 0.47}, {0.73, 0.5}};

/* The leaves of grass and bamboo fan out. */
static const SprayLeaf fan_leaves[] = {
    {0.3, 0, -18, 0.82, 0.88}, {0.7, 0, 16, 0.88, 0.95}, {0.4, 0, -9, 0.96, 1.04},
    {0.6, 0, 9, 0.93, 0.86},   {0.5, 0, 0, 0.99, 1}};
/* clang-format on */

typedef struct SprayLayout {
    const SprayLeaf *leaves;
    size_t count;
    double length, width; /* of a leaf of scale 1 */
} SprayLayout;

static SprayLayout spray_layout(const sward_mesh_desc *desc) {
    if (desc->type != SWARD_MESH_TREE)
        return (SprayLayout){fan_leaves, COUNT_OF(fan_leaves), 1, FAN_LEAF_WIDTH};
    return (SprayLayout){twig_leaves, COUNT_OF(twig_leaves), TWIG_LEAF_LENGTH,
                         TWIG_LEAF_LENGTH * mind(card_aspect(desc, PART_LEAF), 0.7)};
}

double sward_spray_density(const sward_mesh_desc *desc) {
    SprayLayout layout = spray_layout(desc);
    double sum = 0;
    for (size_t i = 0; i < layout.count; i++)
        sum += layout.leaves[i].scale * layout.leaves[i].scale;
    return sum * layout.length * layout.width;
}

/* Draws a quad with the leaf's picture, in front of those before it. */
static void draw_spray_leaf(Framebuffer *buffer, const sward_section_texture *texture,
                            sward_range span, const SprayLayout *layout, size_t index) {
    const SprayLeaf *leaf = &layout->leaves[index];
    SinCos angle = sward_sin_cos(leaf->degrees);
    Color tint = color_scale(color_warm((Color){1, 1, 1}, 0.5 * (leaf->brightness - 0.95)),
                             leaf->brightness + 0.04);
    RasterVertex corners[4];
    for (size_t i = 0; i < 4; i++) {
        double u = i % 2 ? 1 : 0, v = i < 2 ? 0 : 1;
        double along = leaf->scale * layout->length * lerp(span.min, span.max, v);
        double across = leaf->scale * layout->width * (1 + 2 * CARD_MARGIN) * (u - 0.5);
        corners[i] = (RasterVertex){leaf->x + along * angle.sin + across * angle.cos,
                                    leaf->y + along * angle.cos - across * angle.sin,
                                    -(double)index,
                                    u / 2,
                                    v,
                                    tint};
    }
    sward_framebuffer_draw(buffer, corners, texture);
    sward_framebuffer_draw(buffer, corners + 1, texture);
}

static void draw_twigs(Framebuffer *buffer, Color color) {
    for (size_t i = 0; i < COUNT_OF(twig_tips); i++) {
        double fork = i == 0 ? 0.01 : 0.16;
        RasterVertex corners[] = {{0.49, fork, 1, .color = color},
                                  {0.51, fork, 1, .color = color},
                                  {twig_tips[i].x, twig_tips[i].z, 1, .color = color}};
        sward_framebuffer_draw(buffer, corners, NULL);
    }
}

bool sward_paint_spray(Canvas canvas, const sward_mesh_desc *desc, Memory *memory) {
    sward_section_texture texture = {
        .pixels = (const uint8_t *)canvas.texels, .width = canvas.width, .height = canvas.height};
    Arena arena = {.memory = memory};
    Framebuffer buffer;
    bool ok = sward_framebuffer_create(&buffer, SUPERSAMPLING * canvas.width / 2,
                                       SUPERSAMPLING * canvas.height, &arena);
    if (ok) {
        SprayLayout layout = spray_layout(desc);
        sward_range span = card_span(sward_blade_outline(desc, PART_LEAF));
        for (size_t i = 0; i < layout.count; i++)
            draw_spray_leaf(&buffer, &texture, span, &layout, i);
        if (desc->type == SWARD_MESH_TREE)
            draw_twigs(&buffer, color_of_style(&desc->stem));
        sward_framebuffer_resolve(
            &buffer, canvas_region(canvas, canvas.width / 2, 0, canvas.width / 2, canvas.height));
    }
    sward_arena_release(&arena);
    return ok;
}
