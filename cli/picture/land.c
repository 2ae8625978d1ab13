/* The land, over the carpet of plants and under their crowns: relief, water and bridges. */
#include "picture.h"

#include <math.h>
#include <stdlib.h>

#define CONTOURS 12 /* at most, over the heights in view */

const Swatch land_swatches[] = {{"water", {70, 130, 176}}, {"crossing", {190, 156, 104}}};

/* With a border of one pixel, for slopes. */
static sward_place *survey(Picture *picture, size_t columns, size_t rows) {
    const View *view = &picture->view;
    sward_vec2 *points = must_clear(columns, sizeof *points);
    sward_place *places = must_clear(columns * rows, sizeof *places);
    for (size_t y = 0; y < rows; y++) {
        for (size_t x = 0; x < columns; x++)
            points[x] = (sward_vec2){view->min.x + ((double)x - 0.5) / view->scale,
                                     view->min.z + ((double)y - 0.5) / view->scale};
        sward_places_at(picture->world, points, columns, places + y * columns);
    }
    free(points);
    return places;
}

typedef struct Relief {
    double lowest, span, contour; /* metres */
} Relief;

/* Of the whole land, so that any part of it looks the same alone. */
static Relief relief_of(const sward_world *world) {
    sward_vec2 min, max;
    sward_world_extent(world, &min, &max);
    double lowest = INFINITY, highest = -INFINITY;
    for (int z = 0; z <= 64; z++)
        for (int x = 0; x <= 64; x++) {
            double ground = sward_ground_at(world, (sward_vec2){min.x + (max.x - min.x) * x / 64,
                                                                min.z + (max.z - min.z) * z / 64});
            lowest = fmin(lowest, ground);
            highest = fmax(highest, ground);
        }
    double span = fmax(highest - lowest, 2);
    return (Relief){lowest, span, pow(2, ceil(log2(span / CONTOURS)))};
}

/* Lit from the north-west, paler with height, and with faint contours. */
static Colour dry_colour(Colour colour, const sward_place *place, size_t columns, double scale,
                         Relief relief) {
    double east = (place[1].ground - place[-1].ground) * scale / 2;
    double south = (place[columns].ground - (place - columns)->ground) * scale / 2;
    double slope = hypot(east, south), light = 1.9 * (east + south) / sqrt(1 + 5 * slope * slope);
    colour = mix(colour, (Colour){206, 176, 120},
                 0.3 * pow(fmax(place->ground - relief.lowest, 0) / relief.span, 1.5));
    colour = light > 0 ? mix(colour, (Colour){240, 240, 190}, 0.45 * light)
                       : mix(colour, (Colour){4, 14, 24}, -0.8 * light);
    double pixels_off = fabs(remainder(place->ground - relief.contour / 2, relief.contour)) *
                        scale / fmax(slope, 1e-9);
    return mix(colour, (Colour){20, 24, 10}, 0.16 * fmax(1 - pixels_off, 0));
}

static Colour wet_colour(const sward_place *place) {
    if (place->passable)
        return land_swatches[0].colour;
    return mix((Colour){126, 176, 190}, (Colour){44, 100, 156},
               1 - exp(-1.4 * (place->water_level - place->ground)));
}

static void paint_ground(Picture *picture) {
    Canvas *canvas = &picture->canvas;
    size_t width = (size_t)canvas->width, columns = width + 2;
    Relief relief = relief_of(picture->world);
    sward_place *places = survey(picture, columns, (size_t)canvas->clip_height + 2);
    for (size_t y = 0; y < (size_t)canvas->clip_height; y++)
        for (size_t x = 0; x < width; x++) {
            const sward_place *place = &places[(y + 1) * columns + x + 1];
            Colour *pixel = &canvas->pixels[y * width + x];
            int wet =
                place[1].water + place[-1].water + place[columns].water + (place - columns)->water;
            *pixel = mix(dry_colour(*pixel, place, columns, picture->view.scale, relief),
                         place->water ? wet_colour(place) : land_swatches[0].colour,
                         (2.0 * place->water + wet) / 6);
        }
    free(places);
}

/* As planks. */
static void paint_crossings(Picture *picture) {
    size_t count;
    const sward_world *world = picture->world;
    const float *ax = column_data(world, "crossings.ax", &count),
                *az = column_data(world, "crossings.az", &count);
    const float *bx = column_data(world, "crossings.bx", &count),
                *bz = column_data(world, "crossings.bz", &count);
    const float *width = column_data(world, "crossings.width", &count);
    for (size_t i = 0; i < count; i++) {
        Point a = place_of(picture, ax[i], az[i]), b = place_of(picture, bx[i], bz[i]);
        double length = hypot(b.x - a.x, b.y - a.y),
               half = width[i] * picture->view.scale / 2 / length;
        Point side = {(a.y - b.y) * half, (b.x - a.x) * half};
        int planks = (int)fmin(length / 1.5 + 2, 400);
        for (int k = 0; k <= planks; k++) {
            Point at = {a.x + (b.x - a.x) * k / planks, a.y + (b.y - a.y) * k / planks};
            canvas_line(&picture->canvas, (Point){at.x - side.x, at.y - side.y},
                        (Point){at.x + side.x, at.y + side.y},
                        (Pen){mix(land_swatches[1].colour, (Colour){0, 0, 0}, k % 3 ? 0 : 0.2),
                              length / planks + 1, 1});
        }
    }
}

void paint_land(Picture *picture) {
    paint_ground(picture);
    paint_crossings(picture);
}
