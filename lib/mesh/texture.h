/* A section's texture, and what the painters of textures share. They paint in sRGB. */
#ifndef SWARD_MESH_TEXTURE_H
#define SWARD_MESH_TEXTURE_H

#include "math/random.h"
#include "math/vec3.h"
#include "mesh/mesh.h"

/* Simplifying needs no larger textures than this to tell what a card covers. */
#define MAX_CUTOUT_SIZE 128

/* A cutout is drawn where its alpha is at least this. */
#define ALPHA_CUTOFF 128

typedef struct Rgba {
    uint8_t red, green, blue, alpha;
} Rgba;

/* A texture that is being painted, or a region of one. */
typedef struct Canvas {
    Rgba *texels;
    int32_t width, height;
    int32_t stride; /* the texels from one row to the next */
} Canvas;

/* Red, green and blue in sRGB, from 0 to 1. */
typedef struct Color {
    double red, green, blue;
} Color;

typedef enum TextureUse {
    TEXTURE_TILE,  /* opaque, and repeating */
    TEXTURE_CUTOUT /* alpha-tested, and clamped */
} TextureUse;

/* Gives a section a transparent texture, and makes the section's own colour white. The canvas has
 * no `texels` if out of memory. */
Canvas sward_mesh_add_texture(Mesh *mesh, size_t section, int32_t width, int32_t height,
                              TextureUse use);

/* Gives a section a copy of another mesh's texture. Returns false if out of memory. */
bool sward_mesh_copy_texture(Mesh *mesh, size_t section, const sward_section_texture *source);

/* Gives each transparent texel of a whole texture the colour of the nearest that is not, so that
 * filtering leaves no dark fringe. Returns false if out of memory. */
bool sward_canvas_bleed(Canvas canvas, Memory *memory);

static inline Rgba *canvas_texel(Canvas canvas, int32_t x, int32_t y) {
    return &canvas.texels[y * canvas.stride + x];
}

static inline Canvas canvas_region(Canvas canvas, int32_t x, int32_t y, int32_t width,
                                   int32_t height) {
    return (Canvas){canvas_texel(canvas, x, y), width, height, canvas.stride};
}

/* Returns value noise from -1 to 1, which repeats at each whole u and v. Its lattice has `columns`
 * by `rows` cells, and both must be powers of two. Each key gives a different pattern. */
double sward_tiling_noise(double u, double v, uint32_t columns, uint32_t rows, uint64_t key);

static inline Color color_of_style(const sward_part_style *style) {
    return (Color){style->color[0], style->color[1], style->color[2]};
}

static inline Color color_scale(Color color, double factor) {
    return (Color){color.red * factor, color.green * factor, color.blue * factor};
}

static inline Color color_mix(Color from, Color to, double fraction) {
    return (Color){lerp(from.red, to.red, fraction), lerp(from.green, to.green, fraction),
                   lerp(from.blue, to.blue, fraction)};
}

/* Shifts a colour toward yellow, or toward blue if `amount` is negative. */
static inline Color color_warm(Color color, double amount) {
    return (Color){color.red * (1 + amount), color.green * (1 + 0.3 * amount),
                   color.blue * (1 - 0.5 * amount)};
}

static inline uint8_t unit_to_byte(double value) {
    return (uint8_t)(255 * clamp(value, 0, 1) + 0.5);
}

static inline Rgba rgba_of(Color color, double alpha) {
    return (Rgba){unit_to_byte(color.red), unit_to_byte(color.green), unit_to_byte(color.blue),
                  unit_to_byte(alpha)};
}

/* Returns the texel nearest to (u, v). */
static inline Rgba sample_texture(const sward_section_texture *texture, double u, double v) {
    if (!texture->repeats) {
        u = clamp(u, 0, 0.9999);
        v = clamp(v, 0, 0.9999);
    }
    int64_t column = floor_to_int(u * texture->width) & (texture->width - 1);
    int64_t row = floor_to_int(v * texture->height) & (texture->height - 1);
    return ((const Rgba *)texture->pixels)[row * texture->width + column];
}

#endif
