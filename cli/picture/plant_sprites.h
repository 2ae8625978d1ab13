/* Which plants are on the map, and how each appears from above. Short plants are splatted into the
 * ground cover, and their stems are drawn over it when they are large enough to see. Tall plants
 * are drawn as crowns, unless they are so far off that they too are ground cover. */
#ifndef SWARD_CLI_PICTURE_PLANT_SPRITES_H
#define SWARD_CLI_PICTURE_PLANT_SPRITES_H

#include "picture/state_colours.h"

#define MIN_STEM_PIXELS 7.0 /* the height from which a stem is drawn */

/* How one plant appears on the canvas. */
typedef struct PlantSprite {
    Point base, tip;
    double height; /* pixels */
    Colour colour;
    double shade;        /* from 0 to 1; varies with yaw so that neighbours differ */
    double crown_ratio;  /* crown width divided by height */
    double cover_radius; /* of the ground that it colours, in pixels */
    bool is_tall, is_fallen, is_cut, is_burnt;
    bool is_canopy; /* a tall, unharmed plant that is too small for a crown */
    bool is_body;   /* it has fallen as a body, and so keeps its crown */
} PlantSprite;

PlantSprite plant_sprite(const Picture *picture, const sward_plant_batch *plants, size_t row);

/* Returns the radius of the ground cover that a plant colours. */
double cover_pixels(const PlantSprite *sprite);

void visit_untiled(const Picture *picture, sward_plant_visitor *visit, void *context);

/* Visits the tiled plants on and near the map, thinned if there are many. `filter` may be NULL. */
void visit_tiled(const Picture *picture, const sward_plant_filter *filter,
                 sward_plant_visitor *visit, void *context);

#endif
