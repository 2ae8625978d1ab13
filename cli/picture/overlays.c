/* Paints what lies on top of the map: wind arrows, the outlines of entities and forests, and
 * markers for bodies, walkers, projectiles and brands. */
#include "picture/state_colours.h"
#include "util/columns.h"
#include "util/macros.h"

#include <math.h>

#define RADIANS_PER_DEGREE (M_PI / 180)

const Swatch wind_swatch = {"wind", {255, 255, 255}};

/* Forests must come last, because paint_forests() uses the last entry. */
static const struct {
    sward_list list;
    Overlay overlay;
    Swatch swatch;
} outline_styles[] = {{SWARD_LIST_BENDERS, SHOW_BENDERS, {"bender", {255, 110, 220}}},
                      {SWARD_LIST_CUTTERS, SHOW_CUTTERS, {"cutter", {235, 235, 245}}},
                      {SWARD_LIST_WIND_ZONES, SHOW_ZONES, {"zone", {90, 220, 255}}},
                      {SWARD_LIST_SHELTERS, SHOW_SHELTERS, {"shelter", {255, 226, 150}}},
                      {SWARD_LIST_EXPLOSIONS, SHOW_SHOCKS, {"shock", {255, 90, 80}}},
                      {SWARD_LIST_FIRES, SHOW_FIRE, {"flame", {255, 230, 40}}},
                      {SWARD_LIST_RAIN, SHOW_FIRE, {"rain", {110, 140, 255}}},
                      {SWARD_LIST_VIEWS, SHOW_VIEWS, {"view", {255, 255, 255}}},
                      {SWARD_LIST_FORESTS, SHOW_FORESTS, {"forest", {170, 255, 150}}}};

const Swatch *outline_swatch(size_t index, Overlay *overlay) {
    if (index >= COUNT_OF(outline_styles))
        return NULL;
    *overlay = outline_styles[index].overlay;
    return &outline_styles[index].swatch;
}

/* Samples the wind 2 m above the ground. */
static sward_vec3 wind_at_pixel(const Picture *picture, int x, int y) {
    const View *view = &picture->view;
    sward_vec2 point = {view->min.x + x / view->scale, view->min.z + y / view->scale};
    return sward_wind_at(
        picture->world, (sward_vec3){point.x, sward_ground_at(picture->world, point) + 2, point.z});
}

/* Paints a grid of wind arrows. Their length is proportional to the square root of the speed, so
 * that a breeze is still visible beside a tornado. The full length stands for the fastest wind
 * in view, rounded up to a multiple of 10 m/s, unless `arrow_speed` is already more. */
static void paint_wind(Picture *picture) {
    Canvas *canvas = &picture->canvas;
    for (int y = ARROW_SPACING / 2; y < canvas->clip_height; y += ARROW_SPACING)
        for (int x = ARROW_SPACING / 2; x < canvas->width; x += ARROW_SPACING) {
            sward_vec3 wind = wind_at_pixel(picture, x, y);
            picture->arrow_speed =
                fmax(picture->arrow_speed, 10 * ceil(hypot(wind.x, wind.z) / 10));
        }
    for (int y = ARROW_SPACING / 2; y < canvas->clip_height; y += ARROW_SPACING)
        for (int x = ARROW_SPACING / 2; x < canvas->width; x += ARROW_SPACING) {
            sward_vec3 wind = wind_at_pixel(picture, x, y);
            /* This factor turns the wind into half of its arrow, in pixels. */
            double half_scale =
                ARROW_SPACING / 2.0 / sqrt(hypot(wind.x, wind.z) * picture->arrow_speed + 1e-9);
            canvas_arrow(canvas, (Point){x - wind.x * half_scale, y - wind.z * half_scale},
                         (Point){x + wind.x * half_scale, y + wind.z * half_scale},
                         (Pen){wind_swatch.colour, 1.3, 0.8});
        }
}

/* Returns the point at a distance and angle from another. Angles run anticlockwise from east. */
static Point polar_offset(Point from, double degrees, double distance) {
    return (Point){from.x + distance * cos(degrees * RADIANS_PER_DEGREE),
                   from.y - distance * sin(degrees * RADIANS_PER_DEGREE)};
}

/* Paints the outline of a rotated rectangle. `size` is in pixels and `yaw` is in degrees. */
static void paint_box(Canvas *canvas, Point centre, sward_vec2 size, double yaw, Pen pen) {
    Point corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = polar_offset(polar_offset(centre, yaw, i < 2 ? size.x / 2 : -size.x / 2),
                                  yaw + 90, i % 3 ? size.z / 2 : -size.z / 2);
    for (int i = 0; i < 4; i++)
        canvas_line(canvas, corners[i], corners[(i + 1) % 4], pen);
}

static void paint_cone(Canvas *canvas, Point apex, double radius, const sward_outline *outline,
                       Pen pen) {
    const int segments = 24;
    Point from = apex;
    for (int i = 0; i <= segments; i++) {
        Point to = polar_offset(
            apex, outline->direction + outline->cone * ((double)i / segments - 0.5), radius);
        canvas_line(canvas, from, to, pen);
        from = to;
    }
    canvas_line(canvas, from, apex, pen);
}

/* Paints an outer circle, an inner one if its radius is positive, and optionally arrows that
 * point outward. */
static void paint_rings(Canvas *canvas, Point centre, double inner, double outer, bool has_arrows,
                        Pen pen) {
    canvas_circle(canvas, centre, outer, pen);
    if (inner > 0)
        canvas_circle(canvas, centre, inner, (Pen){pen.colour, 1, 0.7});
    /* Eight arrows, up to 24 pixels long, end on the outer circle if it has room for them. */
    for (int degrees = 0; has_arrows && outer >= 12 && degrees < 360; degrees += 45)
        canvas_arrow(canvas,
                     polar_offset(centre, degrees, fmax(fmax(inner, outer / 2), outer - 24)),
                     polar_offset(centre, degrees, outer), pen);
}

const Swatch marker_swatches[] = {{"body", {226, 170, 100}}, {"walker", {90, 130, 255}}};

/* Paints a body or walker as a filled shape, at least a few pixels wide. A box is filled with
 * concentric outlines. */
static void paint_marker(Picture *picture, const sward_outline *outline) {
    Canvas *canvas = &picture->canvas;
    double scale = picture->view.scale;
    Point centre = world_to_pixel(picture, outline->centre.x, outline->centre.z);
    Pen pen = {marker_swatches[outline->list == SWARD_LIST_WALKERS].colour,
               fmax(2 * outline->radius * scale, 4), 1};
    Pen border = {lerp_colour(pen.colour, (Colour){0, 0, 0}, 0.7), 1, 1};
    if (outline->list == SWARD_LIST_BODIES)
        pen.colour = body_fire_colour(picture->world, outline->id, pen.colour);
    if (outline->radius > 0) {
        canvas_line(canvas, centre, centre, pen);
        canvas_circle(canvas, centre, pen.width / 2, border);
        return;
    }
    sward_vec2 size = {fmax(outline->size.x * scale, 3), fmax(outline->size.z * scale, 3)};
    double min_side = fmin(size.x, size.z);
    int rings = (int)fmin(min_side / 2, 200) + 1;
    for (int i = 1; i <= rings; i++)
        paint_box(canvas, centre,
                  (sward_vec2){size.x - min_side * i / rings, size.z - min_side * i / rings},
                  outline->direction, (Pen){pen.colour, 1 + min_side / rings, 1});
    paint_box(canvas, centre, size, outline->direction, border);
}

/* A mesh or a hull has been painted from its triangles, but may be too small to see. */
static bool needs_marker(const Picture *picture, const sward_outline *outline) {
    if (outline->list != SWARD_LIST_BODIES)
        return outline->list == SWARD_LIST_WALKERS;
    return !has_surface(body_shape(picture->world, outline->id)) ||
           fmax(outline->size.x, outline->size.z) * picture->view.scale < 4;
}

static void paint_outline(void *context, const sward_outline *outline) {
    Picture *picture = context;
    /* A fallen plant's body has been painted as that plant. */
    if (outline->list == SWARD_LIST_BODIES &&
        sward_body_plant(picture->world, (sward_body_id){outline->id}, NULL))
        return;
    if (needs_marker(picture, outline))
        paint_marker(picture, outline);
    sward_list list = outline->list == SWARD_LIST_BODY_FIRES ? SWARD_LIST_FIRES : outline->list;
    size_t style = 0;
    while (style < COUNT_OF(outline_styles) && outline_styles[style].list != list)
        style++;
    if (style == COUNT_OF(outline_styles) ||
        !(picture->view.overlays & outline_styles[style].overlay))
        return;

    Canvas *canvas = &picture->canvas;
    double scale = picture->view.scale;
    Point centre = world_to_pixel(picture, outline->centre.x, outline->centre.z);
    Pen pen = {outline_styles[style].swatch.colour, 1.6, 0.95};
    /* An infinite radius covers the whole map, and a radius of 0 means a rectangle. */
    if (outline->radius == SWARD_NEVER)
        canvas_fill(canvas, (PixelRect){0, 0, canvas->width, canvas->clip_height}, pen.colour,
                    0.15);
    else if (outline->radius == 0)
        paint_box(canvas, centre, (sward_vec2){outline->size.x * scale, outline->size.z * scale},
                  outline->direction, pen);
    else if (outline->cone < 360)
        paint_cone(canvas, centre, outline->radius * scale, outline, pen);
    else
        paint_rings(canvas, centre, outline->inner_radius * scale, outline->radius * scale,
                    outline->list == SWARD_LIST_BENDERS || outline->list == SWARD_LIST_EXPLOSIONS,
                    pen);
}

/* Paints each forest's boundary. Its vertices are consecutive rows of the forests table. */
static void paint_forests(Picture *picture) {
    size_t count;
    const uint32_t *forest = column_data(picture->world, "forests.forest", &count);
    const float *x = column_data(picture->world, "forests.x", &count),
                *z = column_data(picture->world, "forests.z", &count);
    for (size_t row = 0, first = 0; row < count; row++) {
        size_t next = row + 1 < count && forest[row + 1] == forest[row] ? row + 1 : first;
        canvas_line(&picture->canvas, world_to_pixel(picture, x[row], z[row]),
                    world_to_pixel(picture, x[next], z[next]),
                    (Pen){outline_styles[COUNT_OF(outline_styles) - 1].swatch.colour, 1.4, 0.9});
        first = next == first ? row + 1 : first;
    }
}

/* Paints each projectile as an arrow along its velocity, with the tip at its position. */
static void paint_projectiles(Picture *picture) {
    size_t count;
    const sward_world *world = picture->world;
    const double *x = column_data(world, "projectiles.x", &count),
                 *z = column_data(world, "projectiles.z", &count);
    const float *vx = column_data(world, "projectiles.vx", &count),
                *vz = column_data(world, "projectiles.vz", &count);
    for (size_t row = 0; row < count; row++) {
        Point tip = world_to_pixel(picture, x[row], z[row]);
        const double arrow_length = 18; /* pixels; it is shorter below 1 m/s */
        double tail_scale = arrow_length / fmax(hypotf(vx[row], vz[row]), 1);
        canvas_arrow(&picture->canvas,
                     (Point){tip.x - vx[row] * tail_scale, tip.y - vz[row] * tail_scale}, tip,
                     (Pen){{255, 250, 220}, 2.4, 1});
    }
}

const Swatch ember_swatch = {"ember", {255, 245, 190}};

/* Paints each brand as a bright dot with a short tail. */
static void paint_embers(Picture *picture) {
    size_t count;
    const sward_world *world = picture->world;
    const float *x = column_data(world, "embers.x", &count),
                *z = column_data(world, "embers.z", &count),
                *vx = column_data(world, "embers.vx", &count),
                *vz = column_data(world, "embers.vz", &count);
    for (size_t row = 0; row < count; row++) {
        Point head = world_to_pixel(picture, x[row], z[row]);
        const double tail_length = 9; /* pixels */
        double tail_scale = tail_length / fmax(hypotf(vx[row], vz[row]), 1);
        canvas_line(&picture->canvas,
                    (Point){head.x - vx[row] * tail_scale, head.y - vz[row] * tail_scale}, head,
                    (Pen){{255, 150, 40}, 1.4, 0.8});
        canvas_line(&picture->canvas, head, head, (Pen){ember_swatch.colour, 3.2, 1});
    }
}

const Swatch tile_swatches[] = {[SWARD_TILE_ASLEEP] = {"asleep", {150, 140, 220}},
                                [SWARD_TILE_AWAKE] = {"awake", {255, 214, 90}},
                                [SWARD_TILE_SHOWN] = {"shown", {130, 230, 255}}};

static void paint_tile(void *context, sward_tile_state state, sward_vec2 min, sward_vec2 max) {
    Picture *picture = context;
    double side = (max.x - min.x) * picture->view.scale;
    paint_box(&picture->canvas, world_to_pixel(picture, (min.x + max.x) / 2, (min.z + max.z) / 2),
              (sward_vec2){side, side}, 0, (Pen){tile_swatches[state].colour, 1, 0.3});
}

void paint_overlays(Picture *picture) {
    if (picture->view.overlays & SHOW_TILES)
        sward_world_tiles(picture->world, paint_tile, picture);
    if (picture->view.overlays & SHOW_FORESTS)
        paint_forests(picture);
    paint_projectiles(picture);
    paint_embers(picture);
    if (picture->view.overlays & SHOW_WIND)
        paint_wind(picture);
    sward_world_outlines(picture->world, paint_outline, picture);
}
