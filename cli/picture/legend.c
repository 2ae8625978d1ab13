/* Paints the legend below a map: the time, a scale bar and a key to the colours. */
#include "picture/state_colours.h"
#include "util/macros.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* These sizes are in pixels. */
#define MARGIN 10
#define LINE_HEIGHT 24
#define ITEM_GAP 18
#define LABEL_GAP 6 /* from a symbol to its label */
#define SWATCH_WIDTH 14
#define RAMP_WIDTH 80
#define MAX_SCALE_BAR_WIDTH 120

static const Colour background_colour = {24, 26, 28}, text_colour = {226, 228, 230};

/* A flow layout, which places items from left to right and wraps them onto new lines. If
 * `canvas` is NULL, it only measures. */
typedef struct Layout {
    Canvas *canvas;
    int width;
    Point cursor;
} Layout;

/* Reserves space for a symbol followed by a label, and draws the label. If `widest_label` is not
 * NULL, it sets the space to reserve. Returns the middle of the symbol's left edge. */
static Point add_item(Layout *layout, double symbol_width, const char *label,
                      const char *widest_label) {
    double indent = symbol_width > 0 ? symbol_width + LABEL_GAP : 0,
           width = indent + text_width(widest_label ? widest_label : label);
    if (layout->cursor.x > MARGIN && layout->cursor.x + width > layout->width - MARGIN)
        layout->cursor = (Point){MARGIN, layout->cursor.y + LINE_HEIGHT};
    Point origin = layout->cursor;
    layout->cursor.x += width + ITEM_GAP;
    if (layout->canvas)
        canvas_text(layout->canvas, (Point){origin.x + indent, origin.y}, label, text_colour);
    return (Point){origin.x, origin.y + TEXT_HEIGHT / 2.0};
}

/* Adds the longest scale bar that fits and is 1, 2 or 5 times a power of ten metres long. */
static void add_scale_bar(Layout *layout, double scale) {
    double max_metres = MAX_SCALE_BAR_WIDTH / scale, power = pow(10, floor(log10(max_metres)));
    double metres = power * (max_metres >= 5 * power ? 5 : max_metres >= 2 * power ? 2 : 1);
    char label[32];
    snprintf(label, sizeof label, "%g m", metres);
    Point left = add_item(layout, metres * scale, label, NULL),
          right = {left.x + metres * scale, left.y};
    if (!layout->canvas)
        return;
    Pen pen = {text_colour, 2, 1};
    canvas_line(layout->canvas, left, right, pen);
    canvas_line(layout->canvas, (Point){left.x, left.y - 4}, (Point){left.x, left.y + 4}, pen);
    canvas_line(layout->canvas, (Point){right.x, left.y - 4}, (Point){right.x, left.y + 4}, pen);
}

static void paint_ramp_column(Canvas *canvas, Point left, int x, Colour colour) {
    Point top = {left.x + x, left.y - 6}, bottom = {left.x + x, left.y + 5};
    canvas_fill(canvas, canvas_clip_bounds(canvas, top, bottom, 0), colour, 1);
}

static void add_ramp(Layout *layout, const char *label, Colour colour_of(double t)) {
    Point left = add_item(layout, RAMP_WIDTH, label, NULL);
    for (int x = 0; layout->canvas && x < RAMP_WIDTH; x++)
        paint_ramp_column(layout->canvas, left, x, colour_of((double)x / RAMP_WIDTH));
}

static void add_time_bands(Layout *layout, TimeScale scale) {
    Label label = scale.band_count > 0 ? time_scale_label(scale) : (Label){"no fire yet"};
    Point left = add_item(layout, RAMP_WIDTH, label.text, "arrival 0000-0000 min");
    for (int x = 0; layout->canvas && scale.band_count > 0 && x < RAMP_WIDTH; x++)
        paint_ramp_column(layout->canvas, left, x,
                          time_band_colour(scale, x * scale.band_count / RAMP_WIDTH));
}

static void add_swatch(Layout *layout, const Swatch *swatch, bool is_filled) {
    Point centre = add_item(layout, SWATCH_WIDTH, swatch->name, NULL);
    centre.x += SWATCH_WIDTH / 2.0;
    if (layout->canvas && is_filled)
        canvas_line(layout->canvas, centre, centre, (Pen){swatch->colour, 13, 1});
    if (layout->canvas)
        canvas_circle(layout->canvas, centre, 6.5,
                      is_filled ? (Pen){text_colour, 1, 0.4} : (Pen){swatch->colour, 1.6, 1});
}

/* Lays out the legend and returns the row where it ends. Labels that change over time reserve a
 * fixed width, so that all images of a sequence have the same size. */
static int layout_legend(Layout layout, const Picture *picture, const char *time_label) {
    const View *view = &picture->view;
    add_item(&layout, 0, time_label, "frame 000000, 0000.00 s");
    add_scale_bar(&layout, view->scale);
    if (view->overlays & SHOW_WIND) {
        char label[32];
        snprintf(label, sizeof label, "%g m/s", picture->arrow_speed);
        Point left = add_item(&layout, ARROW_SPACING, label, "000 m/s");
        if (layout.canvas)
            canvas_arrow(layout.canvas, left, (Point){left.x + ARROW_SPACING, left.y},
                         (Pen){wind_swatch.colour, 1.3, 1});
    }
    if (view->overlays & SHOW_ARRIVAL)
        add_time_bands(&layout, picture->arrival_scale);
    add_ramp(&layout, "bend 0-1", bend_colour);
    for (size_t i = 0; i < COUNT_OF(state_swatches); i++)
        add_swatch(&layout, &state_swatches[i], true);
    for (size_t i = 0; view->has_water && i < COUNT_OF(land_swatches); i++)
        add_swatch(&layout, &land_swatches[i], true);

    for (size_t i = 0; view->has_bodies_or_walkers && i < COUNT_OF(marker_swatches); i++)
        add_swatch(&layout, &marker_swatches[i], true);
    if (view->has_meshes)
        add_swatch(&layout, &mesh_swatch, true);
    if (view->has_embers)
        add_swatch(&layout, &ember_swatch, true);
    for (size_t i = 0; view->overlays & SHOW_TILES && i < COUNT_OF(tile_swatches); i++)
        add_swatch(&layout, &tile_swatches[i], false);

    Overlay overlay;
    const Swatch *swatch;
    for (size_t i = 0; (swatch = outline_swatch(i, &overlay)); i++)
        if (view->overlays & overlay)
            add_swatch(&layout, swatch, false);
    return (int)layout.cursor.y + TEXT_HEIGHT + MARGIN;
}

int legend_height(const View *view, int width) {
    return layout_legend((Layout){NULL, width, {MARGIN, MARGIN}}, &(Picture){.view = *view}, "");
}

void paint_legend(Picture *picture, int top) {
    Canvas *canvas = &picture->canvas;
    char time_label[64];
    snprintf(time_label, sizeof time_label, "frame %" PRId64 ", %.2f s",
             sward_world_frame(picture->world), sward_world_time(picture->world));
    canvas_fill(canvas, (PixelRect){0, top, canvas->width, canvas->height}, background_colour, 1);
    layout_legend((Layout){canvas, canvas->width, {MARGIN, top + MARGIN}}, picture, time_label);
}

int paint_ramp_legend(Canvas *canvas, int width, int top, double scale, const char *label,
                      Colour colour_of(double t)) {
    Layout layout = {canvas, width, {MARGIN, top + MARGIN}};
    if (canvas)
        canvas_fill(canvas, (PixelRect){0, top, width, canvas->height}, background_colour, 1);
    add_scale_bar(&layout, scale);
    add_ramp(&layout, label, colour_of);
    return (int)layout.cursor.y + TEXT_HEIGHT + MARGIN;
}
