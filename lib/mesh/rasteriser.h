/* A small software rasteriser, with a depth buffer and an alpha test, which bakes geometry into
 * textures. */
#ifndef SWARD_MESH_RASTERISER_H
#define SWARD_MESH_RASTERISER_H

#include "mesh/texture.h"

/* A picture is drawn with this many samples along each side of a texel. */
#define SUPERSAMPLING 2

/* The depth of a sample that nothing covers. */
#define UNCOVERED FLT_MAX

typedef struct Framebuffer {
    int32_t width, height;
    float *depths;
    Rgba *colors; /* only those of covered samples are set */
} Framebuffer;

typedef struct RasterVertex {
    double x, y;  /* from 0 to 1 across the framebuffer */
    double depth; /* the least is in front */
    double u, v;
    Color color; /* multiplies the texture's */
} RasterVertex;

/* Allocates a clear buffer. Returns false if out of memory. */
bool sward_framebuffer_create(Framebuffer *buffer, int32_t width, int32_t height, Arena *arena);
void sward_framebuffer_clear(Framebuffer *buffer);

/* Draws a triangle that faces either way. `texture` may be NULL. */
void sward_framebuffer_draw(Framebuffer *buffer, const RasterVertex corners[3],
                            const sward_section_texture *texture);

/* Filters a supersampled buffer down into a canvas. The texels that pass the alpha test cover as
 * much as the samples did, however thin the shapes are. */
void sward_framebuffer_resolve(const Framebuffer *buffer, Canvas canvas);

#endif
