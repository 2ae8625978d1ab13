/* A mesh's silhouettes from several directions, for comparing how much of each region two meshes
 * cover. */
#ifndef SWARD_MESH_SILHOUETTE_H
#define SWARD_MESH_SILHOUETTE_H

#include "math/vec3.h"
#include "mesh/texture.h"

#define SILHOUETTE_VIEWS 8
#define SILHOUETTE_SIZE 128 /* pixels along each side */

/* A row of an orthographic projection. It maps a point p to dot(p, axis) + offset, which runs from
 * 0 to 1 across the picture. */
typedef struct PixelAxis {
    sward_vec3 axis;
    double offset;
} PixelAxis;

typedef struct Silhouette {
    PixelAxis x, y;
    /* A summed-area table: sums[y][x] counts the covered pixels below y and left of x. The first
     * row and column must start at 0, and stay so. */
    uint16_t sums[SILHOUETTE_SIZE + 1][SILHOUETTE_SIZE + 1];
} Silhouette;

/* The pixels from (x0, y0) up to, but not including, (x1, y1). */
typedef struct PixelRect {
    int32_t x0, y0, x1, y1;
} PixelRect;

/* Sets the projection to that of view number `view`, framed around the mesh with a margin. */
void sward_silhouette_frame(Silhouette *silhouette, size_t view, const sward_mesh *mesh);

/* Draws `mesh`, with the alpha-tested textures of the sections of the same names in `textured`.
 * Returns false if out of memory. */
bool sward_silhouette_draw(Silhouette *silhouette, const sward_mesh *mesh,
                           const sward_mesh *textured, Memory *memory);

/* Returns the bounds of a part of the mesh, with `margin` of the picture's size around them. */
PixelRect sward_silhouette_bounds(const Silhouette *silhouette, const sward_mesh *mesh,
                                  const sward_part *part, double margin);

static inline int32_t silhouette_covered_pixels(const Silhouette *silhouette, PixelRect rect) {
    return silhouette->sums[rect.y1][rect.x1] - silhouette->sums[rect.y1][rect.x0] -
           silhouette->sums[rect.y0][rect.x1] + silhouette->sums[rect.y0][rect.x0];
}

#endif
