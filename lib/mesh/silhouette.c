/* A scanline rasteriser that samples the centres of pixels. */
#include "mesh/silhouette.h"

/* The frame's margin on each side, as a fraction of the mesh's extent. */
#define FRAME_MARGIN 0.1

static double project(const PixelAxis *row, const float position[3]) {
    return vec3_dot(vec3_from_floats(position), row->axis) + row->offset;
}

/* Scales and shifts an axis, so that the mesh fills the frame along it. */
static PixelAxis fit_axis(sward_vec3 axis, const sward_mesh *mesh) {
    double low = DBL_MAX, high = -DBL_MAX;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        double along = vec3_dot(vec3_from_floats(mesh->vertices[i].position), axis);
        low = mind(low, along);
        high = maxd(high, along);
    }
    double extent = maxd(high - low, MIN_FEATURE_FRACTION * mesh->height);
    double scale = SILHOUETTE_SIZE / (extent * (1 + 2 * FRAME_MARGIN));
    return (PixelAxis){vec3_scale(axis, scale), (FRAME_MARGIN * extent - low) * scale};
}

void sward_silhouette_frame(Silhouette *silhouette, size_t view, const sward_mesh *mesh) {
    /* Plants are mostly seen from the side. Opposite level views have the same silhouette. */
    static const struct {
        double yaw, elevation;
    } views[SILHOUETTE_VIEWS] = {{0, 0},   {36, 0},  {72, 0},   {108, 0},
                                 {144, 0}, {90, 25}, {200, 25}, {320, 50}};
    SinCos yaw = sward_sin_cos(views[view].yaw), elevation = sward_sin_cos(views[view].elevation);
    silhouette->x = fit_axis((sward_vec3){yaw.cos, 0, -yaw.sin}, mesh);
    silhouette->y = fit_axis(
        (sward_vec3){-yaw.sin * elevation.sin, elevation.cos, -yaw.cos * elevation.sin}, mesh);
}

/* Returns the first row or column whose centre is at or beyond a coordinate. */
static int32_t first_pixel(double coordinate) {
    return (int32_t)ceil_to_int(clamp(coordinate - 0.5, 0, SILHOUETTE_SIZE));
}

typedef struct ScreenPoint {
    double x, y, u, v;
} ScreenPoint;

static ScreenPoint edge_at_row(const ScreenPoint *from, const ScreenPoint *to, double y) {
    double t = (y - from->y) / (to->y - from->y);
    return (ScreenPoint){lerp(from->x, to->x, t), y, lerp(from->u, to->u, t),
                         lerp(from->v, to->v, t)};
}

static bool is_opaque_at(const sward_section_texture *texture, double u, double v) {
    size_t column = (size_t)clamp(u * texture->width, 0, texture->width - 1);
    size_t row = (size_t)clamp(v * texture->height, 0, texture->height - 1);
    return texture->pixels[4 * (row * (size_t)texture->width + column) + 3] > UINT8_MAX / 2;
}

/* Sets the pixels of one row that lie between two points. `cutout` may be NULL. */
static void fill_span(uint16_t *pixels, ScreenPoint a, ScreenPoint b,
                      const sward_section_texture *cutout) {
    int32_t end = first_pixel(maxd(a.x, b.x));
    for (int32_t x = first_pixel(mind(a.x, b.x)); x < end; x++) {
        if (pixels[x])
            continue;
        double t = cutout ? (x + 0.5 - a.x) / (b.x - a.x) : 0;
        pixels[x] = !cutout || is_opaque_at(cutout, lerp(a.u, b.u, t), lerp(a.v, b.v, t));
    }
}

static void sort_by_row(const ScreenPoint **a, const ScreenPoint **b) {
    const ScreenPoint *first = *a, *second = *b;
    *a = first->y > second->y ? second : first;
    *b = first->y > second->y ? first : second;
}

/* Sets a triangle's pixels to 1. The table holds each pixel at the entry that will sum up to it. */
static void fill_triangle(Silhouette *silhouette, const ScreenPoint corners[3],
                          const sward_section_texture *cutout) {
    const ScreenPoint *low = &corners[0], *middle = &corners[1], *high = &corners[2];
    sort_by_row(&low, &middle);
    sort_by_row(&middle, &high);
    sort_by_row(&low, &middle);
    int32_t split = first_pixel(middle->y), end = first_pixel(high->y);
    for (int32_t y = first_pixel(low->y); y < end; y++)
        fill_span(&silhouette->sums[y + 1][1], edge_at_row(low, high, y + 0.5),
                  y < split ? edge_at_row(low, middle, y + 0.5)
                            : edge_at_row(middle, high, y + 0.5),
                  cutout);
}

static const sward_section_texture *find_cutout(const sward_mesh *mesh, const char *section) {
    for (size_t i = 0; i < mesh->section_count; i++) {
        const sward_section_texture *texture = sward_mesh_texture(mesh, i);
        if (texture && texture->is_alpha_tested && strcmp(mesh->sections[i].name, section) == 0)
            return texture;
    }
    return NULL;
}

static void draw_section(Silhouette *silhouette, const sward_mesh *mesh,
                         const sward_section *section, const sward_section_texture *cutout) {
    for (size_t i = 0; i < section->index_count; i += 3) {
        ScreenPoint corners[3];
        for (size_t k = 0; k < 3; k++) {
            const sward_vertex *v = &mesh->vertices[mesh->indices[section->first_index + i + k]];
            corners[k] = (ScreenPoint){project(&silhouette->x, v->position),
                                       project(&silhouette->y, v->position), v->uv[0], v->uv[1]};
        }
        fill_triangle(silhouette, corners, cutout);
    }
}

void sward_silhouette_draw(Silhouette *silhouette, const sward_mesh *mesh,
                           const sward_mesh *textured) {
    memset(silhouette->sums, 0, sizeof silhouette->sums);
    for (const sward_section *s = mesh->sections; s < mesh->sections + mesh->section_count; s++)
        draw_section(silhouette, mesh, s, find_cutout(textured, s->name));

    for (size_t y = 1; y <= SILHOUETTE_SIZE; y++) {
        unsigned in_row = 0;
        for (size_t x = 1; x <= SILHOUETTE_SIZE; x++) {
            in_row += silhouette->sums[y][x];
            silhouette->sums[y][x] = (uint16_t)(silhouette->sums[y - 1][x] + in_row);
        }
    }
}

PixelRect sward_silhouette_bounds(const Silhouette *silhouette, const sward_mesh *mesh,
                                  const sward_part *part, double margin) {
    double x0 = DBL_MAX, y0 = DBL_MAX, x1 = -DBL_MAX, y1 = -DBL_MAX;
    for (size_t i = part->first_index; i < part->first_index + part->index_count; i++) {
        const float *position = mesh->vertices[mesh->indices[i]].position;
        double x = project(&silhouette->x, position), y = project(&silhouette->y, position);
        x0 = mind(x0, x);
        y0 = mind(y0, y);
        x1 = maxd(x1, x);
        y1 = maxd(y1, y);
    }
    return (PixelRect){first_pixel(x0 - margin), first_pixel(y0 - margin), first_pixel(x1 + margin),
                       first_pixel(y1 + margin)};
}
