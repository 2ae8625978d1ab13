#include "canvas.h"

#include <math.h>
#include <stdlib.h>

static double within(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

Colour mix(Colour from, Colour to, double share) {
    float part = (float)within(share, 0, 1);
    return (Colour){from.red + (to.red - from.red) * part,
                    from.green + (to.green - from.green) * part,
                    from.blue + (to.blue - from.blue) * part};
}

Canvas canvas_create(int width, int height) {
    return (Canvas){width, height, height,
                    must_clear((size_t)width * (size_t)height, sizeof(Colour))};
}

void canvas_free(Canvas *canvas) {
    free(canvas->pixels);
}

Window canvas_window(const Canvas *canvas, Point a, Point b, double reach) {
    return (Window){(int)within((a.x < b.x ? a.x : b.x) - reach, 0, canvas->width),
                    (int)within((a.y < b.y ? a.y : b.y) - reach, 0, canvas->clip_height),
                    (int)within((a.x > b.x ? a.x : b.x) + reach + 1, 0, canvas->width),
                    (int)within((a.y > b.y ? a.y : b.y) + reach + 1, 0, canvas->clip_height)};
}

static void blend(Canvas *canvas, int x, int y, Colour colour, double opacity) {
    Colour *pixel = &canvas->pixels[(size_t)y * (size_t)canvas->width + (size_t)x];
    if (opacity > 0)
        *pixel = mix(*pixel, colour, opacity);
}

void canvas_fill(Canvas *canvas, Window window, Colour colour, double opacity) {
    for (int y = window.top; y < window.bottom; y++)
        for (int x = window.left; x < window.right; x++)
            blend(canvas, x, y, colour, opacity);
}

/* How much of a pixel a stroke covers, at this distance from its middle. */
static double coverage(Pen pen, double distance) {
    return pen.opacity * within(pen.width / 2 + 0.5 - distance, 0, pen.width < 1 ? pen.width : 1);
}

void canvas_line(Canvas *canvas, Point from, Point to, Pen pen) {
    Point along = {to.x - from.x, to.y - from.y};
    double per_length_squared = 1 / (along.x * along.x + along.y * along.y + 1e-12);
    Window window = canvas_window(canvas, from, to, pen.width / 2 + 0.5);
    for (int y = window.top; y < window.bottom; y++)
        for (int x = window.left; x < window.right; x++) {
            Point out = {x + 0.5 - from.x, y + 0.5 - from.y};
            double share = within((out.x * along.x + out.y * along.y) * per_length_squared, 0, 1);
            out = (Point){out.x - share * along.x, out.y - share * along.y};
            blend(canvas, x, y, pen.colour, coverage(pen, sqrt(out.x * out.x + out.y * out.y)));
        }
}

void canvas_arrow(Canvas *canvas, Point from, Point to, Pen pen) {
    double length = hypot(to.x - from.x, to.y - from.y);
    canvas_line(canvas, from, to, pen);
    if (length < 2)
        return;
    double head = fmin(6, length / 2) / length;
    Point back = {(from.x - to.x) * head, (from.y - to.y) * head};
    canvas_line(canvas, to, (Point){to.x + back.x + back.y / 2, to.y + back.y - back.x / 2}, pen);
    canvas_line(canvas, to, (Point){to.x + back.x - back.y / 2, to.y + back.y + back.x / 2}, pen);
}

void canvas_circle(Canvas *canvas, Point centre, double radius, Pen pen) {
    Window window = canvas_window(canvas, centre, centre, radius + pen.width / 2 + 0.5);
    for (int y = window.top; y < window.bottom; y++)
        for (int x = window.left; x < window.right; x++) {
            Point out = {x + 0.5 - centre.x, y + 0.5 - centre.y};
            blend(canvas, x, y, pen.colour,
                  coverage(pen, fabs(sqrt(out.x * out.x + out.y * out.y) - radius)));
        }
}
