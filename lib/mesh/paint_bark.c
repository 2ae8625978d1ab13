/* Paints the surface of stems. u runs once around a stem and v along it, and each pattern repeats
 * in both. The bare numbers only shape the look. */
#include "mesh/plant_textures.h"

/* Where a point lies among the plates of a tree's bark. */
typedef struct BarkPlate {
    double inset; /* how far it is from the nearest furrow, in widths of a plate */
    double rise;  /* how far it is above the plate's middle, in heights of a plate */
    double tone;  /* a random number from -1 to 1 for the whole plate */
} BarkPlate;

/* The plates are Worley's cells: each holds all that is nearest to one point of a jittered grid. */
static BarkPlate plate_at(double u, double v, uint32_t columns, uint32_t rows) {
    double x = u * columns, y = v * rows, nearest = DBL_MAX, second = DBL_MAX;
    int64_t home_column = floor_to_int(x), home_row = floor_to_int(y);
    BarkPlate plate = {0, 0, 0};
    for (int64_t row = home_row - 1; row <= home_row + 1; row++)
        for (int64_t column = home_column - 1; column <= home_column + 1; column++) {
            uint64_t bits =
                random_key((uint64_t)column & (columns - 1), (uint64_t)row & (rows - 1));
            double dx = x - (double)column - (uint8_t)bits / 256.0;
            double dy = y - (double)row - (uint8_t)(bits >> 8) / 256.0;
            double squared = dx * dx + dy * dy;
            second = mind(second, maxd(squared, nearest));
            if (squared < nearest) {
                nearest = squared;
                plate = (BarkPlate){.rise = dy, .tone = (uint8_t)(bits >> 16) / 127.5 - 1};
            }
        }
    plate.inset = square_root(second) - square_root(nearest);
    return plate;
}

/* A broadleaf has long ridges between deep furrows, and patches of lichen. */
static Color furrowed_bark(Color base, double u, double v) {
    double grain = sward_tiling_noise(u, v, 128, 16, 1),
           rough = sward_tiling_noise(u, v, 32, 32, 2);
    double wander = sward_tiling_noise(u, v, 8, 8, 3);
    BarkPlate plate = plate_at(u + 0.014 * wander + 0.005 * rough, v + 0.02 * grain, 16, 2);
    double ridge = smoothstep(2.4 * plate.inset + 0.08 + 0.1 * grain);
    Color color = color_warm(base, 0.1 * (0.5 - ridge) + 0.03 * plate.tone);
    double lichen = ridge * smoothstep(2 * (sward_tiling_noise(u, v, 4, 4, 4) + 0.4 * rough - 0.3));
    color =
        color_mix(color, (Color){base.green, 1.12 * base.green, 0.9 * base.green}, 0.5 * lichen);
    return color_scale(color,
                       lerp(0.45, 1.16 + 0.08 * plate.tone, ridge) + 0.13 * grain + 0.06 * rough);
}

/* A conifer has scales, each of which is lighter at its lower edge. */
static Color scaly_bark(Color base, double u, double v) {
    double grain = sward_tiling_noise(u, v, 128, 32, 1),
           rough = sward_tiling_noise(u, v, 32, 32, 2);
    double flake = sward_tiling_noise(u, v, 16, 64, 3);
    BarkPlate plate = plate_at(u + 0.008 * rough, v + 0.012 * grain, 16, 4);
    double scale = smoothstep(4.5 * plate.inset + 0.1);
    return color_scale(color_warm(base, 0.07 * plate.tone),
                       lerp(0.45, 1.08 + 0.12 * plate.tone - 0.2 * plate.rise, scale) +
                           0.07 * grain + 0.08 * flake);
}

/* A vine has stringy fibres. */
static Color fibrous_bark(Color base, double u, double v) {
    u += 0.03 * sward_tiling_noise(u, v, 4, 2, 1);
    double strand = sward_tiling_noise(u, v, 32, 2, 2), fibre = sward_tiling_noise(u, v, 64, 8, 3);
    return color_scale(color_warm(base, 0.08 * strand), 1 + 0.22 * strand + 0.12 * fibre);
}

/* A green stem has faint ribs. */
static Color smooth_bark(Color base, double u, double v) {
    double rib = sward_tiling_noise(u, v, 16, 1, 1), mottle = sward_tiling_noise(u, v, 4, 2, 2);
    return color_scale(color_warm(base, 0.05 * mottle + 0.05 * rib), 1 + 0.1 * rib);
}

/* Bamboo has a joint at each whole v: a dark scar, a pale ridge above it, and a waxy bloom
 * below. */
static Color ringed_bark(Color base, double u, double v) {
    double fibre = sward_tiling_noise(u, v, 64, 2, 1), mottle = sward_tiling_noise(u, v, 8, 4, 2);
    double above_joint = v < 0.5 ? v : v - 1;
    double scar = 1 - smoothstep(absd(above_joint) / 0.02);
    double ridge = 1 - smoothstep(absd(above_joint - 0.035) / 0.025);
    double bloom = 1 - smoothstep(absd(above_joint + 0.08) / (0.08 + 0.02 * fibre));
    Color color = color_scale(color_warm(base, 0.05 * mottle), 1 + 0.06 * fibre);
    color = color_mix(color, (Color){0.92, 0.92, 0.82}, 0.4 * bloom + 0.3 * ridge);
    return color_mix(color, color_scale(color_warm(base, 0.35), 0.45), scar);
}

typedef Color BarkPattern(Color base, double u, double v);

static BarkPattern *bark_pattern(const sward_mesh_desc *desc) {
    if (desc->type == SWARD_MESH_TREE)
        return desc->crown == SWARD_CROWN_CONE ? scaly_bark : furrowed_bark;
    if (desc->type == SWARD_MESH_BAMBOO)
        return ringed_bark;
    return desc->type == SWARD_MESH_VINE ? fibrous_bark : smooth_bark;
}

void sward_paint_bark(Canvas canvas, const sward_mesh_desc *desc) {
    BarkPattern *pattern = bark_pattern(desc);
    Color base = color_of_style(&desc->stem);
    for (int32_t y = 0; y < canvas.height; y++)
        for (int32_t x = 0; x < canvas.width; x++)
            *canvas_texel(canvas, x, y) =
                rgba_of(pattern(base, (x + 0.5) / canvas.width, (y + 0.5) / canvas.height), 1);
}
