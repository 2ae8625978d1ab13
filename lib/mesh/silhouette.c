#include "mesh/silhouette.h"

/* The frame's margin on each side, as a fraction of the mesh's extent. */
#define FRAME_MARGIN 0.1

ALWAYS_INLINE double project(const PixelAxis *row, const float position[3]) {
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
    double scale = 1 / (extent * (1 + 2 * FRAME_MARGIN));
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

static const sward_section_texture *find_cutout(const sward_mesh *mesh, const char *section) {
    for (size_t i = 0; i < mesh->section_count; i++) {
        const sward_section_texture *texture = sward_mesh_texture(mesh, i);
        if (texture && texture->is_alpha_tested && strcmp(mesh->sections[i].name, section) == 0)
            return texture;
    }
    return NULL;
}

static void draw_section(const Silhouette *silhouette, Framebuffer *buffer, const sward_mesh *mesh,
                         const sward_section *section, const sward_section_texture *cutout) {
    for (size_t i = 0; i < section->index_count; i += 3) {
        RasterVertex corners[3];
        for (size_t k = 0; k < 3; k++) {
            const sward_vertex *v = &mesh->vertices[mesh->indices[section->first_index + i + k]];
            corners[k] =
                (RasterVertex){project(&silhouette->x, v->position),
                               project(&silhouette->y, v->position), .u = v->uv[0], .v = v->uv[1]};
        }
        sward_framebuffer_draw(buffer, corners, cutout);
    }
}

void sward_silhouette_draw(Silhouette *silhouette, Framebuffer *buffer, const sward_mesh *mesh,
                           const sward_mesh *textured) {
    sward_framebuffer_clear(buffer);
    for (const sward_section *s = mesh->sections; s < mesh->sections + mesh->section_count; s++)
        draw_section(silhouette, buffer, mesh, s, find_cutout(textured, s->name));

    for (size_t y = 0; y < SILHOUETTE_SIZE; y++) {
        unsigned in_row = 0;
        for (size_t x = 0; x < SILHOUETTE_SIZE; x++) {
            in_row += buffer->depths[y * SILHOUETTE_SIZE + x] != UNCOVERED;
            silhouette->sums[y + 1][x + 1] = (uint16_t)(silhouette->sums[y][x + 1] + in_row);
        }
    }
}

/* Returns the nearest boundary between pixels. */
static int32_t pixel_edge(double coordinate) {
    return (int32_t)round_to_int(clamp(coordinate, 0, 1) * SILHOUETTE_SIZE);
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
    return (PixelRect){pixel_edge(x0 - margin), pixel_edge(y0 - margin), pixel_edge(x1 + margin),
                       pixel_edge(y1 + margin)};
}
