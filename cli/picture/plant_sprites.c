#include "picture/plant_sprites.h"

#include <math.h>

#define TALL_PLANT_HEIGHT 3  /* metres; species this tall are drawn as crowns */
#define MIN_CROWN_PIXELS 1.5 /* the width from which a crown is drawn */

/* However far off a plant is, it covers a disc of this radius, so that sparse fields show. */
#define MIN_COVER_PIXELS 0.4
#define MIN_CANOPY_PIXELS 2.2

#define MAX_COVER_RADIUS 20 /* metres */

/* Tiled plants are thinned to this many for each pixel, but not below MIN_SAMPLES in all. */
#define SAMPLES_PER_PIXEL 4
#define MIN_SAMPLES 8e6

/* Lays a sprite along the body that its plant has fallen as, if it has one. */
static void lay_along_body(const Picture *picture, uint32_t plant_id, PlantSprite *sprite) {
    sward_body_id id;
    sward_body_desc body = sward_body_defaults();
    if (!sward_plant_body(picture->world, plant_id, &id) ||
        sward_body_get(picture->world, id, &body, NULL) != SWARD_OK)
        return;
    /* This is the horizontal part of the body's Y axis, times half the plant's height. */
    sward_quaternion q = body.rotation;
    Point half = {(q.x * q.y - q.w * q.z) * sprite->height,
                  (q.y * q.z + q.w * q.x) * sprite->height},
          centre = world_to_pixel(picture, body.position.x, body.position.z);
    sprite->base = (Point){centre.x - half.x, centre.y - half.y};
    sprite->tip = (Point){centre.x + half.x, centre.y + half.y};
    sprite->is_body = sprite->is_fallen = true;
    sprite->is_cut = false;
}

/* Returns the radius of the ground that a plant colours, in metres. A short plant that spreads fire
 * far stands for the grass around it, as on the coarse grid of a large study. */
static double cover_radius(const sward_species_desc *species, double scale) {
    double radius = 0.25 + 0.5 * species->height * scale;
    return species->height < TALL_PLANT_HEIGHT
               ? fmax(radius, fmin(0.3 * species->spread_radius, MAX_COVER_RADIUS))
               : radius;
}

PlantSprite plant_sprite(const Picture *picture, const sward_plant_batch *plants, size_t row) {
    const sward_species_desc *species =
        sward_species_get(picture->world, (sward_species_id){plants->species[row]});
    double x = plants->bend_x[row], z = plants->bend_z[row], bend = sqrt(x * x + z * z);
    double height = species->height * plants->scale[row] * picture->view.scale;
    /* As a broken plant falls, its tip moves out until it is a full height from the base. */
    double tip_scale = height * (1 + plants->fall[row] * (1 / fmax(bend, 1e-6) - 1));
    Point base = world_to_pixel(picture, plants->x[row], plants->z[row]);
    PlantSprite sprite = {base,
                          {base.x + x * tip_scale, base.y + z * tip_scale},
                          height,
                          plant_colour(plants, row, bend),
                          fabs(remainder(plants->yaw[row], 360)) / 180,
                          species->mesh && species->mesh->type == SWARD_MESH_TREE ? 0.55 : 0.3,
                          cover_radius(species, plants->scale[row]) * picture->view.scale,
                          species->height >= TALL_PLANT_HEIGHT,
                          plants->state[row] == SWARD_BROKEN,
                          plants->state[row] == SWARD_CUT,
                          .is_burnt = plants->fire[row] == SWARD_BURNT};
    if (sprite.is_fallen || sprite.is_cut)
        lay_along_body(picture, plants->id[row], &sprite);
    if (sprite.is_body && plants->fire[row] == SWARD_UNBURNT)
        sprite.colour = sprite.is_tall ? bend_colour(0) : state_swatches[SWATCH_BROKEN].colour;
    sprite.is_canopy = sprite.is_tall && !sprite.is_fallen && !sprite.is_cut &&
                       plants->fire[row] == SWARD_UNBURNT &&
                       height * sprite.crown_ratio < MIN_CROWN_PIXELS;
    return sprite;
}

double cover_pixels(const PlantSprite *sprite) {
    return fmax(sprite->cover_radius, sprite->is_canopy ? MIN_CANOPY_PIXELS : MIN_COVER_PIXELS);
}

/* Returns how far outside the map a tiled plant may stand and still be drawn, in metres. */
static double map_margin(const Picture *picture) {
    double height = 0;
    for (uint32_t id = 0; id < sward_species_count(picture->world); id++) {
        const sward_species_desc *species =
            sward_species_get(picture->world, (sward_species_id){id});
        height = fmax(height, species ? species->height : 0);
    }
    return fmax(MAX_COVER_RADIUS, 3 * height) + MIN_CANOPY_PIXELS / picture->view.scale;
}

void visit_tiled(const Picture *picture, const sward_plant_filter *filter,
                 sward_plant_visitor *visit, void *context) {
    const View *view = &picture->view;
    double width = picture->canvas.width, height = picture->canvas.clip_height,
           margin = map_margin(picture);
    sward_visit_desc desc = sward_visit_defaults();
    desc.patches = SWARD_VISIT_TILED;
    desc.min = (sward_vec2){view->min.x - margin, view->min.z - margin};
    desc.max = (sward_vec2){view->min.x + width / view->scale + margin,
                            view->min.z + height / view->scale + margin};
    desc.limit = fmax(SAMPLES_PER_PIXEL * width * height, MIN_SAMPLES);
    sward_plants_visit(picture->world, &desc, filter, visit, context, NULL);
}

void visit_untiled(const Picture *picture, sward_plant_visitor *visit, void *context) {
    sward_visit_desc desc = sward_visit_defaults();
    desc.patches = SWARD_VISIT_UNTILED;
    sward_plants_visit(picture->world, &desc, NULL, visit, context, NULL);
}
