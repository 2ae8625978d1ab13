#include "mesh/silhouette.h"

#include "mesh/scan_conversion.h"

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

/* A bit for each pixel of a row. */
typedef struct PixelRow {
    uint64_t left, right;
} PixelRow;
_Static_assert(SILHOUETTE_SIZE == 2 * 64, "a row of pixels must fill two words");

/* The first column and row of pixels that are not before a vertex. Rounding can move the edge of a
 * triangle a little, so the column is given for a point just left of it, and one just right. */
typedef struct VertexPixel {
    uint8_t left, right, row;
} VertexPixel;

typedef struct Drawing {
    const Silhouette *silhouette;
    const sward_mesh *mesh;
    VertexPixel *pixels;                  /* for each vertex */
    PixelRow before[SILHOUETTE_SIZE + 1]; /* the pixels before each column */
    PixelRow uncovered[SILHOUETTE_SIZE + 1];
} Drawing;

ALWAYS_INLINE double project_to_pixels(const PixelAxis *row, const sward_vertex *vertex) {
    return sample_coordinate(project(row, vertex->position), SILHOUETTE_SIZE);
}

static uint8_t first_pixel_from(double coordinate) {
    return (uint8_t)ceil_to_int(clamp(coordinate, 0, SILHOUETTE_SIZE));
}

static void begin_drawing(Drawing *drawing) {
    const Silhouette *silhouette = drawing->silhouette;
    PixelRow before = {0, 0};
    for (size_t i = 0; i <= SILHOUETTE_SIZE; i++) {
        drawing->before[i] = before;
        drawing->uncovered[i] = (PixelRow){UINT64_MAX, UINT64_MAX};
        before = (PixelRow){before.left << 1 | 1, before.right << 1 | before.left >> 63};
    }
    for (size_t i = 0; i < drawing->mesh->vertex_count; i++) {
        const sward_vertex *vertex = &drawing->mesh->vertices[i];
        double x = project_to_pixels(&silhouette->x, vertex);
        drawing->pixels[i] =
            (VertexPixel){first_pixel_from(x - 1e-6), first_pixel_from(x + 1e-6),
                          first_pixel_from(project_to_pixels(&silhouette->y, vertex))};
    }
}

/* Returns the pixels from column `first` up to `end`, which are none if `end` is not after it. */
ALWAYS_INLINE PixelRow pixels_between(const Drawing *drawing, size_t first, size_t end) {
    return (PixelRow){drawing->before[end].left & ~drawing->before[first].left,
                      drawing->before[end].right & ~drawing->before[first].right};
}

/* Returns whether a triangle's bounds hold an uncovered pixel. In a dense plant, few do. */
ALWAYS_INLINE bool may_show(const Drawing *drawing, const uint32_t corners[3]) {
    VertexPixel a = drawing->pixels[corners[0]], b = drawing->pixels[corners[1]],
                c = drawing->pixels[corners[2]];
    PixelRow uncovered = {0, 0};
    for (size_t row = min_size(min_size(a.row, b.row), c.row),
                end = max_size(max_size(a.row, b.row), c.row);
         row < end; row++) {
        uncovered.left |= drawing->uncovered[row].left;
        uncovered.right |= drawing->uncovered[row].right;
    }
    PixelRow bounds = pixels_between(drawing, min_size(min_size(a.left, b.left), c.left),
                                     max_size(max_size(a.right, b.right), c.right));
    return ((uncovered.left & bounds.left) | (uncovered.right & bounds.right)) != 0;
}

static bool is_uncovered(const PixelRow *row, size_t column) {
    return (column < 64 ? row->left : row->right) >> column % 64 & 1;
}

static void cover_pixels(Drawing *drawing, int64_t row, int64_t first, int64_t end) {
    PixelRow covered = pixels_between(drawing, (size_t)first, (size_t)end);
    drawing->uncovered[row].left &= ~covered.left;
    drawing->uncovered[row].right &= ~covered.right;
}

static void draw_solid(Drawing *drawing, const ScanTriangle *triangle, SampleRun rows) {
    for (int64_t row = rows.first; row < rows.end; row++) {
        SampleRun columns = scan_columns(triangle, row, SILHOUETTE_SIZE);
        cover_pixels(drawing, row, columns.first, columns.end);
    }
}

static void draw_cutout(Drawing *drawing, const ScanTriangle *triangle, SampleRun rows,
                        const uint32_t corners[3], const sward_section_texture *cutout) {
    const sward_vertex *vertices = drawing->mesh->vertices;
    const float *uvs[] = {vertices[corners[0]].uv, vertices[corners[1]].uv,
                          vertices[corners[2]].uv};
    WeightSlope b_slope, c_slope;
    scan_slopes(triangle, &b_slope, &c_slope);
    for (int64_t row = rows.first; row < rows.end; row++) {
        SampleRun columns = scan_columns(triangle, row, SILHOUETTE_SIZE);
        for (int64_t column = columns.first; column < columns.end; column++) {
            if (!is_uncovered(&drawing->uncovered[row], (size_t)column))
                continue;
            double b = scan_weight(triangle, b_slope, column, row),
                   c = scan_weight(triangle, c_slope, column, row);
            Rgba texel =
                sample_texture(cutout, blend_corners(uvs[0][0], uvs[1][0], uvs[2][0], b, c),
                               blend_corners(uvs[0][1], uvs[1][1], uvs[2][1], b, c));
            if (texel.alpha >= ALPHA_CUTOFF)
                cover_pixels(drawing, row, column, column + 1);
        }
    }
}

static void draw_section(Drawing *drawing, const sward_section *section,
                         const sward_section_texture *cutout) {
    const sward_mesh *mesh = drawing->mesh;
    const uint32_t *corners = mesh->indices + section->first_index;
    for (const uint32_t *end = corners + section->index_count; corners < end; corners += 3) {
        if (!may_show(drawing, corners))
            continue;
        ScanTriangle triangle;
        for (size_t i = 0; i < 3; i++) {
            triangle.x[i] = project_to_pixels(&drawing->silhouette->x, &mesh->vertices[corners[i]]);
            triangle.y[i] = project_to_pixels(&drawing->silhouette->y, &mesh->vertices[corners[i]]);
        }
        SampleRun rows = scan_rows(&triangle, SILHOUETTE_SIZE);
        if (cutout)
            draw_cutout(drawing, &triangle, rows, corners, cutout);
        else
            draw_solid(drawing, &triangle, rows);
    }
}

static void sum_covered(Silhouette *silhouette, const PixelRow uncovered[SILHOUETTE_SIZE]) {
    for (size_t y = 0; y < SILHOUETTE_SIZE; y++) {
        unsigned in_row = 0;
        for (size_t x = 0; x < SILHOUETTE_SIZE; x++) {
            in_row += !is_uncovered(&uncovered[y], x);
            silhouette->sums[y + 1][x + 1] = (uint16_t)(silhouette->sums[y][x + 1] + in_row);
        }
    }
}

bool sward_silhouette_draw(Silhouette *silhouette, const sward_mesh *mesh,
                           const sward_mesh *textured, Memory *memory) {
    Drawing drawing = {silhouette, mesh,
                       .pixels = sward_allocate(memory, mesh->vertex_count, sizeof(VertexPixel))};
    if (!drawing.pixels)
        return false;
    begin_drawing(&drawing);
    /* The leaves come after the stems, and hide most of them, so the last section is drawn first.
     */
    for (size_t i = mesh->section_count; i-- > 0;)
        draw_section(&drawing, &mesh->sections[i], find_cutout(textured, mesh->sections[i].name));
    sum_covered(silhouette, drawing.uncovered);
    sward_release(memory, drawing.pixels);
    return true;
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
