/* Paints a leaf or a petal: its modelled outline, smoothed, and then its veins or needles.
 *
 * Points are in lengths of the blade, with x across it and z along its midrib from the base. The
 * bare numbers only shape the look. */
#include "math/segment2d.h"
#include "mesh/card.h"

#define STEPS_PER_RIB 6
#define MAX_EDGE_POINTS (MAX_RIBS * STEPS_PER_RIB)
#define SCANLINES_PER_ROW 4

typedef struct BladePainter {
    Canvas canvas;
    const BladeOutline *outline;
    Color color;
    double half_width;
    sward_vec2 origin, texel_size;    /* the corner of the first texel, and the size of each */
    sward_vec2 edge[MAX_EDGE_POINTS]; /* the outline's right half, from base to tip */
    size_t edge_count;
} BladePainter;

static sward_vec2 texel_centre(const BladePainter *painter, int32_t x, int32_t y) {
    return (sward_vec2){painter->origin.x + (x + 0.5) * painter->texel_size.x,
                        painter->origin.z + (y + 0.5) * painter->texel_size.z};
}

static sward_vec2 rib_end(const BladePainter *painter, const Rib *rib) {
    return (sward_vec2){rib->width * painter->half_width, rib->edge_t};
}

/* Interpolates from p[1] to p[2]. */
static sward_vec2 catmull_rom(const sward_vec2 p[4], double t) {
    sward_vec2 point = vec2_lerp(p[1], p[2], smoothstep(t));
    point = vec2_mul_add(point, vec2_sub(p[2], p[0]), t * (1 - t) * (1 - t) / 2);
    return vec2_mul_add(point, vec2_sub(p[3], p[1]), t * t * (t - 1) / 2);
}

/* Traces a smooth curve through the ends of the ribs. Every other point is drawn in by `teeth`,
 * which serrates it. */
static void trace_edge(BladePainter *painter, double teeth) {
    sward_vec2 ends[MAX_RIBS + 2] = {{0, 0}};
    size_t count = 1;
    for (const Rib *rib = painter->outline->ribs; rib->lod_mask; rib++)
        if (rib->lod_mask & LOD0)
            ends[count++] = rib_end(painter, rib);
    ends[0] = ends[1];
    ends[count] = ends[count - 1];
    for (size_t i = 0; i + 2 < count; i++)
        for (int step = 0; step < STEPS_PER_RIB; step++) {
            sward_vec2 point = catmull_rom(&ends[i], (double)step / STEPS_PER_RIB);
            point.x *= 1 - teeth * (step % 3) / 2;
            painter->edge[painter->edge_count++] = point;
        }
    painter->edge[painter->edge_count++] = ends[count];
}

/* Where the outline crosses the scanlines of a row of texels. */
typedef struct RowCrossings {
    double x[SCANLINES_PER_ROW * MAX_RIBS];
    double sign[SCANLINES_PER_ROW * MAX_RIBS]; /* 1 if the blade lies toward the midrib, or -1 */
    size_t count;
    double outermost;
} RowCrossings;

static void find_crossings(const BladePainter *painter, int32_t row, RowCrossings *crossings) {
    crossings->count = 0;
    crossings->outermost = painter->texel_size.x;
    for (int line = 0; line < SCANLINES_PER_ROW; line++) {
        double z =
            painter->origin.z + (row + (line + 0.5) / SCANLINES_PER_ROW) * painter->texel_size.z;
        for (size_t i = 1; i < painter->edge_count; i++) {
            sward_vec2 from = painter->edge[i - 1], to = painter->edge[i];
            if ((from.z <= z) == (to.z <= z))
                continue;
            double x = lerp(from.x, to.x, (z - from.z) / (to.z - from.z));
            crossings->x[crossings->count] = x;
            crossings->sign[crossings->count++] = to.z > from.z ? 1 : -1;
            crossings->outermost = maxd(crossings->outermost, x);
        }
    }
}

/* Returns how much of a texel at that distance from the midrib lies inside the outline. */
static double texel_coverage(const RowCrossings *crossings, double distance, double texel_width) {
    double sum = 0;
    for (size_t i = 0; i < crossings->count; i++)
        sum += crossings->sign[i] * clamp((crossings->x[i] - distance) / texel_width + 0.5, 0, 1);
    return sum / SCANLINES_PER_ROW;
}

/* Gives the colour of a blade's surface at a point. `across` is -1 at its left edge, and 1 at its
 * right. */
typedef Color BladePattern(Color base, sward_vec2 point, double across);

/* A broad leaf is mottled, and yellower toward its tip. One half catches more light. */
static Color broad_pattern(Color base, sward_vec2 point, double across) {
    double patch = sward_tiling_noise(point.x, point.z, 4, 4, 1);
    double speckle = sward_tiling_noise(point.x, point.z, 64, 64, 2);
    return color_scale(color_warm(base, 0.08 * patch + 0.16 * (point.z - 0.5)),
                       (across < 0 ? 0.95 : 1.02) + 0.04 * patch + 0.035 * speckle -
                           0.07 * across * across);
}

/* A narrow leaf has parallel veins and a pale midrib, and dries toward its tip. */
static Color narrow_pattern(Color base, sward_vec2 point, double across) {
    double vein = sward_tiling_noise(across / 2, point.z, 16, 1, 1);
    double patch = sward_tiling_noise(across / 2, point.z, 2, 8, 2);
    double midrib = 1 - smoothstep(absd(across) / 0.16), dry = smoothstep(4 * point.z - 3);
    return color_scale(color_warm(base, 0.05 * patch + 0.1 * midrib + 0.25 * dry - 0.04),
                       (across < 0 ? 0.94 : 1) + 0.07 * vein + 0.03 * patch + 0.16 * midrib);
}

/* A petal has streaks that fan out from its base, where its colour is deepest. */
static Color petal_pattern(Color base, sward_vec2 point, double across) {
    double streak = sward_tiling_noise(across / 2, point.z, 16, 1, 1) +
                    0.5 * sward_tiling_noise(across / 2, point.z, 64, 2, 2);
    Color deep = {base.red * base.red, base.green * base.green, base.blue * base.blue};
    return color_mix(base, deep, 0.75 * (1 - smoothstep(1.3 * point.z)) - 0.22 + 0.2 * streak);
}

static void fill_outline(BladePainter *painter, BladePattern *pattern, double teeth) {
    trace_edge(painter, teeth);
    for (int32_t y = 0; y < painter->canvas.height; y++) {
        RowCrossings crossings;
        find_crossings(painter, y, &crossings);
        for (int32_t x = 0; x < painter->canvas.width; x++) {
            sward_vec2 point = texel_centre(painter, x, y);
            double coverage = texel_coverage(&crossings, absd(point.x), painter->texel_size.x);
            if (coverage > 0)
                *canvas_texel(painter->canvas, x, y) = rgba_of(
                    pattern(painter->color, point, point.x / crossings.outermost), coverage);
        }
    }
}

/* A line that tapers. */
typedef struct Stroke {
    sward_vec2 from, to;
    double from_radius, to_radius;
    Color color;
    bool is_vein; /* it tints the blade, and adds nothing to its outline */
} Stroke;

static void blend_texel(Rgba *texel, const Stroke *stroke, double coverage) {
    double alpha = texel->alpha / 255.0, share = 0.6 * coverage;
    if (!stroke->is_vein) {
        alpha = lerp(alpha, 1, coverage);
        share = coverage / alpha;
    }
    Color under = {texel->red / 255.0, texel->green / 255.0, texel->blue / 255.0};
    *texel = rgba_of(color_mix(under, stroke->color, share), alpha);
}

/* Returns the texel of a row or column of `count` that holds an offset from its start. */
static int32_t texel_index(double offset, double texel_size, int32_t count) {
    return (int32_t)clamp(offset / texel_size, 0, count - 1);
}

static void draw_stroke(const BladePainter *painter, Stroke stroke) {
    sward_vec2 size = painter->texel_size, from = vec2_sub(stroke.from, painter->origin),
               to = vec2_sub(stroke.to, painter->origin);
    double blur = (size.x + size.z) / 2, reach = stroke.from_radius + blur;
    Canvas canvas = painter->canvas;
    int32_t left = texel_index(mind(from.x, to.x) - reach, size.x, canvas.width),
            right = texel_index(maxd(from.x, to.x) + reach, size.x, canvas.width),
            bottom = texel_index(mind(from.z, to.z) - reach, size.z, canvas.height),
            top = texel_index(maxd(from.z, to.z) + reach, size.z, canvas.height);
    for (int32_t y = bottom; y <= top; y++)
        for (int32_t x = left; x <= right; x++) {
            ClosestPoint closest =
                closest_on_segment(stroke.from, stroke.to, texel_centre(painter, x, y));
            double radius = lerp(stroke.from_radius, stroke.to_radius, closest.t);
            double coverage =
                mind((radius - closest.distance) / blur + 0.5, mind(2 * radius / blur, 1));
            if (coverage > 0)
                blend_texel(canvas_texel(canvas, x, y), &stroke, coverage);
        }
}

/* Returns `direction` turned toward +x by an angle. */
static sward_vec2 turn_direction(sward_vec2 direction, double degrees) {
    SinCos angle = sward_sin_cos(degrees);
    return vec2_mul_add(vec2_scale(direction, angle.cos), (sward_vec2){direction.z, -direction.x},
                        angle.sin);
}

/* Draws a vein that bows sideways by `bow` of its length, with pairs of finer veins along it. */
static void draw_vein(const BladePainter *painter, sward_vec2 from, sward_vec2 to, double radius,
                      double bow, int pairs) {
    enum {
        PIECES = 6
    };
    Color color = color_scale(color_warm(painter->color, 0.2), 1.32);
    sward_vec2 chord = vec2_sub(to, from), previous = from;
    for (int i = 1; i <= PIECES; i++) {
        double t = (double)i / PIECES;
        sward_vec2 point =
            vec2_mul_add(vec2_lerp(from, to, t), turn_direction(chord, 90), 4 * bow * t * (1 - t));
        draw_stroke(painter, (Stroke){previous, point, radius * (1 - 0.8 * (t - 1.0 / PIECES)),
                                      radius * (1 - 0.8 * t), color, .is_vein = true});
        for (int side = -1; i <= pairs && side <= 1; side += 2)
            draw_stroke(painter, (Stroke){point,
                                          vec2_mul_add(point, turn_direction(chord, 48 * side),
                                                       0.22 - 0.12 * t),
                                          0.3 * radius, 0.05 * radius, color, .is_vein = true});
        previous = point;
    }
}

/* Returns the outermost point of the edge at about `z`. */
static sward_vec2 edge_near(const BladePainter *painter, double z) {
    size_t i = painter->edge_count - 1;
    while (i > 0 && painter->edge[i].z > z)
        i--;
    return painter->edge[i];
}

/* Pinnate veins leave the midrib on alternate sides, and curve toward the tip. */
static void draw_pinnate_veins(const BladePainter *painter) {
    for (int i = 0; i < 13; i++) {
        double side = i % 2 ? 1 : -1, z = 0.03 + 0.06 * i;
        sward_vec2 end = edge_near(painter, 0.2 + 0.94 * z);
        draw_vein(painter, (sward_vec2){0, z}, (sward_vec2){0.94 * side * end.x, end.z},
                  0.0065 - 0.003 * z, 0.08 * side, 4);
    }
    draw_vein(painter, (sward_vec2){0, 0}, (sward_vec2){0, 0.98}, 0.014, 0, 0);
}

static bool is_lobe(const Rib *rib) {
    return rib->width > rib[-1].width && rib->width > rib[1].width;
}

/* Palmate veins fan out from the base, to the lobes if there are any. */
static void draw_palmate_veins(const BladePainter *painter, bool has_lobes) {
    for (const Rib *rib = painter->outline->ribs + 2; rib->width > 0; rib++) {
        bool has_vein = has_lobes ? is_lobe(rib) : rib->lod_mask & LOD1 || rib->width > 0.7;
        sward_vec2 end = vec2_scale(rib_end(painter, rib), 0.95);
        for (int side = -1; has_vein && side <= 1; side += 2)
            draw_vein(painter, (sward_vec2){0, 0.02}, (sward_vec2){side * end.x, end.z}, 0.009,
                      has_lobes ? 0 : -0.07 * side * (end.z < 0.2 ? 1 : -1), 5);
    }
    draw_vein(painter, (sward_vec2){0, 0}, (sward_vec2){0, 0.97}, 0.013, 0, 5);
}

/* Draws a shoot that is lined with needles. Those at its tip are young, and so lighter. */
static void draw_shoot(const BladePainter *painter, sward_vec2 from, sward_vec2 tip, uint64_t key) {
    const double needle_length = 0.062, spacing = 0.0065;
    sward_vec2 direction = vec2_direction(from, tip);
    double length = vec2_distance(from, tip) - 0.8 * needle_length;
    draw_stroke(painter, (Stroke){from, vec2_mul_add(from, direction, length), 0.016, 0.012,
                                  .color = color_scale(color_warm(painter->color, 0.5), 0.6)});
    for (uint64_t i = 0; (double)i * spacing < length; i++) {
        double along = (double)i * spacing, youth = smoothstep((along - length) / 0.14 + 1);
        double angle = lerp(28, 58, random_unit(key, 2 * i)) * (1 - 0.75 * youth * youth * youth);
        sward_vec2 base = vec2_mul_add(from, direction, along);
        Color color = color_scale(color_warm(painter->color, 0.22 * youth),
                                  0.8 + 0.36 * random_unit(key, 2 * i + 1) + 0.22 * youth);
        draw_stroke(painter,
                    (Stroke){base,
                             vec2_mul_add(base, turn_direction(direction, i % 2 ? angle : -angle),
                                          needle_length),
                             0.0062, 0.003, .color = color});
    }
}

/* A frond is a spray of needles, with a shoot to each lobe of its outline. */
static void draw_frond(const BladePainter *painter) {
    uint64_t key = 0;
    for (const Rib *rib = painter->outline->ribs + 1; rib->width > 0; rib++) {
        sward_vec2 end = rib_end(painter, rib);
        for (int side = -1; is_lobe(rib) && side <= 1; side += 2)
            draw_shoot(painter, (sward_vec2){0, rib->midrib_t - 0.02},
                       (sward_vec2){side * end.x, end.z}, key++);
    }
    draw_shoot(painter, (sward_vec2){0, 0}, (sward_vec2){0, 1}, key);
}

void sward_paint_blade(Canvas canvas, const sward_mesh_desc *desc, PartKind kind) {
    const BladeOutline *outline = sward_blade_outline(desc, kind);
    sward_range span = card_span(outline);
    double width = card_aspect(desc, kind), card_width = (1 + 2 * CARD_MARGIN) * width;
    BladePainter painter = {
        canvas,
        outline,
        color_of_style(sward_style_for_part(desc, kind)),
        width / 2,
        {-card_width / 2, span.min},
        .texel_size = {card_width / canvas.width, (span.max - span.min) / canvas.height}};
    if (kind == PART_PETAL) {
        fill_outline(&painter, petal_pattern, 0);
        return;
    }
    switch (desc->leaf_shape) {
    case SWARD_LEAF_OVAL:
        fill_outline(&painter, broad_pattern, 0.06);
        draw_pinnate_veins(&painter);
        break;
    case SWARD_LEAF_HEART:
    case SWARD_LEAF_LOBED:
        fill_outline(&painter, broad_pattern, 0);
        draw_palmate_veins(&painter, desc->leaf_shape == SWARD_LEAF_LOBED);
        break;
    case SWARD_LEAF_LANCE:
    case SWARD_LEAF_BLADE:
        fill_outline(&painter, narrow_pattern, 0);
        break;
    case SWARD_LEAF_FROND:
        draw_frond(&painter);
        break;
    }
}
