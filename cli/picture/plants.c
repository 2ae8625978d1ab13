/* Paints stems, crowns and flames over the ground cover. */
#include "picture/plant_sprites.h"
#include "util/macros.h"

#include <math.h>

/* On a map with fewer pixels a metre than this, flames in tiles are drawn over the ground cover,
 * since a front is too narrow to show in it. */
#define MAX_FLAME_DOT_SCALE 0.5

/* Paints the stem of a short plant, or the trunk of a tall one that is fallen, cut or burnt. */
static void paint_stem(Canvas *canvas, const PlantSprite *sprite) {
    if (!sprite->is_tall && !sprite->is_burnt && !sprite->is_cut &&
        sprite->height >= MIN_STEM_PIXELS)
        canvas_line(canvas, sprite->base, sprite->tip,
                    (Pen){lerp_colour(sprite->colour, (Colour){255, 255, 230}, 0.2 * sprite->shade),
                          1 + sprite->height / 40, 0.9});
    Colour wood = sprite->is_body ? state_swatches[SWATCH_BROKEN].colour : sprite->colour;
    if (sprite->is_tall && (sprite->is_fallen || sprite->is_cut || sprite->is_burnt))
        canvas_line(canvas, sprite->base, sprite->is_fallen ? sprite->tip : sprite->base,
                    (Pen){sprite->is_burnt ? black : wood, fmax(1.5, sprite->height * 0.08), 1});
}

/* Paints a tall plant's crown in three layers: its shadow to the south-east, a dark disc, and a
 * lighter streak toward its tip. */
static void paint_crown(Canvas *canvas, const PlantSprite *sprite) {
    if (!sprite->is_tall || sprite->is_canopy || (sprite->is_fallen && !sprite->is_body) ||
        sprite->is_cut || sprite->is_burnt)
        return;
    double width = fmax(2, sprite->height * sprite->crown_ratio);
    Point middle = {(sprite->base.x + sprite->tip.x) / 2, (sprite->base.y + sprite->tip.y) / 2};
    /* A crown that lies on its side leaves the lower part of the trunk in view. */
    if (sprite->is_body)
        middle = (Point){0.2 * sprite->base.x + 0.8 * sprite->tip.x,
                         0.2 * sprite->base.y + 0.8 * sprite->tip.y};
    Point shadow = {middle.x + width / 8, middle.y + width / 8};
    Colour colour = lerp_colour(sprite->colour, black, 0.1 + 0.15 * sprite->shade);
    canvas_line(canvas, shadow, shadow, (Pen){black, width, 0.35});
    canvas_line(canvas, middle, middle, (Pen){lerp_colour(colour, black, 0.25), width, 1});
    canvas_line(canvas, middle, sprite->is_body ? middle : sprite->tip,
                (Pen){colour, width * 0.6, 1});
}

static void paint_flame(Canvas *canvas, const PlantSprite *sprite) {
    canvas_line(canvas, sprite->base, sprite->base,
                (Pen){state_swatches[SWATCH_BURNING].colour, 1.2, 0.3});
}

typedef struct Layer {
    Picture *picture;
    void (*paint)(Canvas *canvas, const PlantSprite *sprite);
} Layer;

static bool paint_batch(void *context, const sward_plant_batch *plants) {
    const Layer *layer = context;
    for (size_t row = 0; row < plants->count; row++) {
        PlantSprite sprite = plant_sprite(layer->picture, plants, row);
        layer->paint(&layer->picture->canvas, &sprite);
    }
    return true;
}

void paint_plants(Picture *picture) {
    Layer layers[] = {{picture, paint_stem}, {picture, paint_crown}};
    sward_plant_filter large = sward_plant_filter_defaults(), burning = large;
    large.species = picture->large_species;
    large.species_count = picture->large_species_count;
    for (size_t i = 0; large.species_count > 0 && i < COUNT_OF(layers); i++) {
        visit_untiled(picture, paint_batch, &layers[i]);
        visit_tiled(picture, &large, paint_batch, &layers[i]);
    }
    burning.only = SWARD_ONLY_BURNING;
    if (picture->view.scale < MAX_FLAME_DOT_SCALE)
        visit_tiled(picture, &burning, paint_batch, &(Layer){picture, paint_flame});
}
