/* Draws a top-down map of the world, with north (-Z) up and a legend below it. */
#ifndef SWARD_CLI_PICTURE_PICTURE_H
#define SWARD_CLI_PICTURE_PICTURE_H

#include "picture/scales.h"
#include "simulation/arrivals.h"

#include <sward/sward.h>

/* The bits follow the order of the choices of --show. */
typedef enum Overlay {
    SHOW_WIND = 1 << 0,
    SHOW_BENDERS = 1 << 1,
    SHOW_ZONES = 1 << 2,
    SHOW_SHELTERS = 1 << 3,
    SHOW_SHOCKS = 1 << 4,
    SHOW_FIRE = 1 << 5,
    SHOW_FORESTS = 1 << 6,
    SHOW_CUTTERS = 1 << 7,
    SHOW_ARRIVAL = 1 << 8,
    SHOW_VIEWS = 1 << 9,
    SHOW_TILES = 1 << 10
} Overlay;

typedef struct View {
    sward_vec2 min, max;                               /* the area shown, in world coordinates */
    double scale;                                      /* pixels per metre */
    unsigned overlays;                                 /* a mask of Overlay bits */
    bool has_water, has_bodies_or_walkers, has_meshes; /* which entries the legend needs */
    bool has_embers;                                   /* some species throws brands */
} View;

typedef struct Picture {
    Canvas canvas;
    View view;
    sward_world *world;
    double arrow_speed;      /* the wind speed, in m/s, of an arrow ARROW_SPACING long */
    TimeScale arrival_scale; /* it has no bands if nothing has burnt */

    /* The species with a stem or a crown to draw, which paint_ground_cover() lists. */
    sward_species_id *large_species;
    size_t large_species_count;
} Picture;

#define ARROW_SPACING 36 /* pixels */

static inline Point world_to_pixel(const Picture *picture, double x, double z) {
    const View *view = &picture->view;
    return (Point){(x - view->min.x) * view->scale, (z - view->min.z) * view->scale};
}

/* A labelled colour in the legend. */
typedef struct Swatch {
    const char *name;
    Colour colour;
} Swatch;

/* These three paint the layers of the map, and must be called in this order. */
void paint_ground_cover(Picture *picture);
void paint_land(Picture *picture);
void paint_plants(Picture *picture);

/* Paints when the fire arrived. `arrivals` has a cell for each pixel of the map. */
void paint_isochrones(Picture *picture, const Arrivals *arrivals);

extern const Swatch land_swatches[2], marker_swatches[2];

sward_body_shape body_shape(const sward_world *world, uint32_t id);

/* Whether a shape is drawn from its triangles, and not from its outline. */
static inline bool has_surface(sward_body_shape shape) {
    return shape == SWARD_BODY_MESH || shape == SWARD_BODY_HULL;
}

/* Paints the bodies that are meshes or hulls. */
void paint_surfaces(Picture *picture);
extern const Swatch mesh_swatch;

/* Paints the other bodies, walkers, projectiles, brands and the overlays that the view selects. */
void paint_overlays(Picture *picture);
extern const Swatch wind_swatch, ember_swatch, tile_swatches[3];

/* Returns the swatch of one type of outline and sets the overlay that shows it, or returns NULL
 * if `index` is past the last type. */
const Swatch *outline_swatch(size_t index, Overlay *overlay);

int legend_height(const View *view, int width);

/* Paints the legend from the row `top` down. Call it after paint_isochrones() and
 * paint_overlays(), which set the scales of the times and of the wind arrows. */
void paint_legend(Picture *picture, int top);

/* Paints a legend with a scale bar and one colour ramp, starting at the row `top`, and returns
 * the row where it ends. If `canvas` is NULL, it only measures. */
int paint_ramp_legend(Canvas *canvas, int width, int top, double scale, const char *label,
                      Colour colour_of(double t));

#endif
