/* Paints meshes and hulls from their triangles, with a depth buffer and flat shading. The
 * rasterization is conservative: a triangle covers every pixel that it touches, so that a wall with
 * no thickness still shows. */
#include "picture/state_colours.h"
#include "util/columns.h"
#include "util/memory.h"

#include <math.h>
#include <stdlib.h>

/* A surface that is lower than its neighbour by this many pixel widths gets a border. */
#define STEP_HEIGHT 4

#define BURIED_DEPTH 0.05 /* metres under the ground from which a surface is drawn faintly */

const Swatch mesh_swatch = {"mesh", {184, 180, 170}};

/* The highest surface at one pixel. */
typedef struct Fragment {
    float height;
    Colour colour;
    uint32_t body; /* 1 + the body's row, or 0 if there is no surface */
    bool is_wall;  /* it is the top edge of a vertical triangle */
} Fragment;

typedef struct Rasterizer {
    Picture *picture;
    Fragment *fragments; /* one for each pixel of the map */
    Fragment brush;      /* the body that is being drawn, and its unlit colour */
} Rasterizer;

/* Returns the unit normal on a triangle's upper side. */
static sward_vec3 upward_normal(const sward_vec3 *p) {
    sward_vec3 u = {p[1].x - p[0].x, p[1].y - p[0].y, p[1].z - p[0].z},
               v = {p[2].x - p[0].x, p[2].y - p[0].y, p[2].z - p[0].z},
               n = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
    double length = copysign(fmax(hypot(hypot(n.x, n.y), n.z), 1e-300), n.y);
    return (sward_vec3){n.x / length, n.y / length, n.z / length};
}

static bool is_vertical(sward_vec3 normal) {
    return normal.y < 1e-4;
}

/* Lights a face from the north-west, as the terrain is. The factors only set the look. */
static Colour lit_colour(Colour colour, sward_vec3 normal) {
    double light = -0.55 * normal.x - 0.4 * normal.z + 0.5 * (normal.y - 1);
    return light > 0 ? lerp_colour(colour, (Colour){255, 255, 240}, 1.2 * light)
                     : lerp_colour(colour, (Colour){4, 14, 24}, -0.7 * light);
}

/* Finds the least and greatest x of the part of a triangle that is in one row of pixels. */
static void row_span(const Point *corners, int row, double *left, double *right) {
    *left = INFINITY;
    *right = -INFINITY;
    for (int i = 0; i < 3; i++) {
        Point from = corners[i], to = corners[(i + 1) % 3];
        if (fmax(from.y, to.y) < row || fmin(from.y, to.y) > row + 1)
            continue;
        for (int end = 0; end < 2; end++) {
            double t = from.y == to.y ? end : (row + end - from.y) / (to.y - from.y);
            double x = from.x + (to.x - from.x) * fmin(fmax(t, 0), 1);
            *left = fmin(*left, x);
            *right = fmax(*right, x);
        }
    }
}

static sward_vec2 pixel_centre(const View *view, int x, int y) {
    return (sward_vec2){view->min.x + (x + 0.5) / view->scale,
                        view->min.z + (y + 0.5) / view->scale};
}

/* Returns the height of a triangle's plane at a point, within the triangle's own range of heights.
 * A vertical triangle gives a little less than its top, so that a roof on it hides it. */
static double height_at(const sward_vec3 *p, sward_vec3 normal, sward_vec2 point) {
    double top = fmax(fmax(p[0].y, p[1].y), p[2].y), bottom = fmin(fmin(p[0].y, p[1].y), p[2].y);
    if (is_vertical(normal))
        return top - (top - bottom) / 100;
    double rise = -(normal.x * (point.x - p[0].x) + normal.z * (point.z - p[0].z)) / normal.y;
    return fmin(fmax(p[0].y + rise, bottom), top);
}

static void rasterize_triangle(void *context, const sward_vec3 *p) {
    const Rasterizer *rasterizer = context;
    const Picture *picture = rasterizer->picture;
    const Canvas *canvas = &picture->canvas;
    Point corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = world_to_pixel(picture, p[i].x, p[i].z);
    sward_vec3 normal = upward_normal(p);
    Fragment fragment = rasterizer->brush;
    fragment.is_wall = is_vertical(normal);
    if (!fragment.is_wall)
        fragment.colour = lit_colour(fragment.colour, normal);

    PixelRect rows =
        canvas_clip_bounds(canvas, (Point){0, fmin(fmin(corners[0].y, corners[1].y), corners[2].y)},
                           (Point){0, fmax(fmax(corners[0].y, corners[1].y), corners[2].y)}, 0);
    for (int y = rows.top; y < rows.bottom; y++) {
        double left, right;
        row_span(corners, y, &left, &right);
        PixelRect span = canvas_clip_bounds(canvas, (Point){left, 0}, (Point){right, 0}, 0);
        for (int x = span.left; x < span.right && left <= right; x++) {
            Fragment *highest =
                &rasterizer->fragments[(size_t)y * (size_t)canvas->width + (size_t)x];
            fragment.height = (float)height_at(p, normal, pixel_centre(&picture->view, x, y));
            if (highest->body == 0 || fragment.height > highest->height)
                *highest = fragment;
        }
    }
}

/* Whether a pixel is at the edge of its body's silhouette, or at the top of a step within it. A
 * wall that stands alone stays pale, to show against the ground. */
static bool is_border(const Rasterizer *rasterizer, int x, int y) {
    static const int offsets[][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const Canvas *canvas = &rasterizer->picture->canvas;
    const Fragment *here = &rasterizer->fragments[(size_t)y * (size_t)canvas->width + (size_t)x];
    for (int i = 0; i < 4; i++) {
        int near_x = x + offsets[i][0], near_y = y + offsets[i][1];
        if (near_x < 0 || near_x >= canvas->width || near_y < 0 || near_y >= canvas->clip_height)
            continue;
        const Fragment *other = here + (ptrdiff_t)offsets[i][1] * canvas->width + offsets[i][0];
        double drop = (here->height - other->height) * rasterizer->picture->view.scale;
        if (other->body == 0 ? !here->is_wall
                             : drop > (other->body == here->body ? STEP_HEIGHT : 0))
            return true;
    }
    return false;
}

static void paint_fragments(const Rasterizer *rasterizer) {
    Picture *picture = rasterizer->picture;
    const Fragment *fragment = rasterizer->fragments;
    Colour *pixel = picture->canvas.pixels;
    for (int y = 0; y < picture->canvas.clip_height; y++)
        for (int x = 0; x < picture->canvas.width; x++, fragment++, pixel++) {
            if (fragment->body == 0)
                continue;
            double ground = sward_ground_at(picture->world, pixel_centre(&picture->view, x, y));
            Colour colour = lerp_colour(fragment->colour, (Colour){0, 0, 0},
                                        is_border(rasterizer, x, y) ? 0.55 : 0);
            *pixel =
                lerp_colour(*pixel, colour, fragment->height < ground - BURIED_DEPTH ? 0.2 : 1);
        }
}

sward_body_shape body_shape(const sward_world *world, uint32_t id) {
    sward_body_desc body = sward_body_defaults();
    sward_body_get(world, (sward_body_id){id}, &body, NULL);
    return body.shape;
}

void paint_surfaces(Picture *picture) {
    const Canvas *canvas = &picture->canvas;
    Rasterizer rasterizer = {picture, .fragments = NULL};
    size_t count;
    const uint32_t *ids = column_data(picture->world, "bodies.id", &count);
    for (size_t row = 0; row < count; row++) {
        sward_body_shape shape = body_shape(picture->world, ids[row]);
        if (!has_surface(shape))
            continue;
        if (!rasterizer.fragments)
            rasterizer.fragments =
                xcalloc((size_t)canvas->width * (size_t)canvas->clip_height, sizeof(Fragment));
        const Swatch *swatch = shape == SWARD_BODY_MESH ? &mesh_swatch : &marker_swatches[0];
        rasterizer.brush =
            (Fragment){.colour = body_fire_colour(picture->world, ids[row], swatch->colour),
                       .body = (uint32_t)row + 1};
        sward_body_triangles(picture->world, (sward_body_id){ids[row]}, rasterize_triangle,
                             &rasterizer, NULL);
    }
    if (rasterizer.fragments)
        paint_fragments(&rasterizer);
    free(rasterizer.fragments);
}
