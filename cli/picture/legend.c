/* The strip below the map: the time, a scale bar, and what the colours mean. */
#include "picture.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define MARGIN 10
#define LINE_HEIGHT 24
#define GAP 18
#define RAMP_WIDTH 80
#define LONGEST_BAR 120

static const Colour paper = {24, 26, 28}, ink = {226, 228, 230};

/* Lays items out left to right, in as many lines as they need. Without a canvas it only measures.
 */
typedef struct Layout {
    Canvas *canvas;
    int width;
    Point next;
} Layout;

/* Places a label after room for a sign. Returns where the sign goes: its left end, half way up. */
static Point add_item(Layout *layout, double sign_width, const char *label, const char *widest) {
    double indent = sign_width > 0 ? sign_width + 6 : 0,
           width = indent + text_width(widest ? widest : label);
    if (layout->next.x > MARGIN && layout->next.x + width > layout->width - MARGIN)
        layout->next = (Point){MARGIN, layout->next.y + LINE_HEIGHT};
    Point at = layout->next;
    layout->next.x += width + GAP;
    if (layout->canvas)
        canvas_text(layout->canvas, (Point){at.x + indent, at.y}, label, ink);
    return (Point){at.x, at.y + TEXT_HEIGHT / 2.0};
}

static void add_scale_bar(Layout *layout, double scale) {
    double most = LONGEST_BAR / scale, power = pow(10, floor(log10(most)));
    double metres = power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
    char label[32];
    snprintf(label, sizeof label, "%g m", metres);
    Point left = add_item(layout, metres * scale, label, NULL),
          right = {left.x + metres * scale, left.y};
    if (!layout->canvas)
        return;
    Pen pen = {ink, 2, 1};
    canvas_line(layout->canvas, left, right, pen);
    canvas_line(layout->canvas, (Point){left.x, left.y - 4}, (Point){left.x, left.y + 4}, pen);
    canvas_line(layout->canvas, (Point){right.x, left.y - 4}, (Point){right.x, left.y + 4}, pen);
}

static void add_ramp(Layout *layout, const char *label, Colour colour_of(double share)) {
    Point left = add_item(layout, RAMP_WIDTH, label, NULL);
    for (int x = 0; layout->canvas && x < RAMP_WIDTH; x++)
        canvas_fill(layout->canvas,
                    canvas_window(layout->canvas, (Point){left.x + x, left.y - 6},
                                  (Point){left.x + x, left.y + 5}, 0),
                    colour_of((double)x / RAMP_WIDTH), 1);
}

static void add_swatch(Layout *layout, const Swatch *swatch, bool is_filled) {
    Point centre = add_item(layout, 14, swatch->name, NULL);
    centre.x += 7;
    if (layout->canvas && is_filled)
        canvas_line(layout->canvas, centre, centre, (Pen){swatch->colour, 13, 1});
    if (layout->canvas)
        canvas_circle(layout->canvas, centre, 6.5,
                      is_filled ? (Pen){ink, 1, 0.4} : (Pen){swatch->colour, 1.6, 1});
}

/* Labels that change are given room for their widest, so that a sequence keeps one size. */
static int lay_out(Layout layout, const View *view, const char *moment, double arrow_speed) {
    add_item(&layout, 0, moment, "frame 000000, 0000.00 s");
    add_scale_bar(&layout, view->scale);
    if (view->overlays & SHOW_WIND) {
        char label[32];
        snprintf(label, sizeof label, "%g m/s", arrow_speed);
        Point left = add_item(&layout, ARROW_SPACING, label, "000 m/s");
        if (layout.canvas)
            canvas_arrow(layout.canvas, left, (Point){left.x + ARROW_SPACING, left.y},
                         (Pen){wind_swatch.colour, 1.3, 1});
    }
    add_ramp(&layout, "bend 0-1", bend_colour);
    for (size_t i = 0; i < COUNT_OF(state_swatches); i++)
        add_swatch(&layout, &state_swatches[i], true);
    for (size_t i = 0; view->has_rivers && i < COUNT_OF(land_swatches); i++)
        add_swatch(&layout, &land_swatches[i], true);

    for (size_t i = 0; view->has_figures && i < COUNT_OF(figure_swatches); i++)
        add_swatch(&layout, &figure_swatches[i], true);

    Overlay overlay;
    const Swatch *swatch;
    for (size_t i = 0; (swatch = outline_swatch(i, &overlay)); i++)
        if (view->overlays & overlay)
            add_swatch(&layout, swatch, false);
    return (int)layout.next.y + TEXT_HEIGHT + MARGIN;
}

int legend_height(const View *view, int width) {
    return lay_out((Layout){NULL, width, {MARGIN, MARGIN}}, view, "", 0);
}

void paint_legend(Picture *picture, int top) {
    Canvas *canvas = &picture->canvas;
    char moment[64];
    snprintf(moment, sizeof moment, "frame %" PRId64 ", %.2f s", sward_world_frame(picture->world),
             sward_world_time(picture->world));
    canvas_fill(canvas, (Window){0, top, canvas->width, canvas->height}, paper, 1);
    lay_out((Layout){canvas, canvas->width, {MARGIN, top + MARGIN}}, &picture->view, moment,
            picture->arrow_speed);
}

int paint_ramp_legend(Canvas *canvas, int width, int top, double scale, const char *label,
                      Colour colour_of(double share)) {
    Layout layout = {canvas, width, {MARGIN, top + MARGIN}};
    if (canvas)
        canvas_fill(canvas, (Window){0, top, width, canvas->height}, paper, 1);
    add_scale_bar(&layout, scale);
    add_ramp(&layout, label, colour_of);
    return (int)layout.next.y + TEXT_HEIGHT + MARGIN;
}
