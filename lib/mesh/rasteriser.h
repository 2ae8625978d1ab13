/* A small software rasteriser, with a depth buffer and an alpha test, which bakes geometry into
 * textures. */
#ifndef SWARD_MESH_RASTERISER_H
#define SWARD_MESH_RASTERISER_H

#include "mesh/texture.h"

/* A picture is drawn with this many samples along each side of a texel. */
#define SUPERSAMPLING 2

/* The depth of a sample that nothing covers. */
#define UNCOVERED FLT_MAX

typedef struct Raster {
    int32_t width, height;
    float *depths;
    Rgba *colors; /* only those of covered samples are set */
} Raster;

typedef struct RasterVertex {
    double x, y;  /* from 0 to 1 across the raster */
    double depth; /* the least is in front */
    double u, v;
    Color color; /* multiplies the texture's */
} RasterVertex;

/* Allocates a clear raster. Returns false if out of memory. Release it in either case. */
bool sward_raster_create(Raster *raster, int32_t width, int32_t height, Memory *memory);
void sward_raster_release(Raster *raster, Memory *memory);
void sward_raster_clear(Raster *raster);

/* Draws a triangle that faces either way. `texture` may be NULL. */
void sward_raster_draw(Raster *raster, const RasterVertex corners[3],
                       const sward_section_texture *texture);

/* Filters a supersampled raster down into the canvas, from that column and row on. The texels that
 * pass the alpha test cover as much as the samples did, however thin the shapes are. */
void sward_raster_resolve(const Raster *raster, Canvas canvas, int32_t column, int32_t row);

#endif
