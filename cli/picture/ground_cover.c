/* Splats plants into a continuous ground cover, which shows gusts and trails at any scale. */
#include "picture/plant_sprites.h"
#include "util/macros.h"
#include "util/memory.h"

#include <math.h>
#include <stdlib.h>

/* A weighted sum of the colours of the plants that cover a pixel. */
typedef struct CoverPixel {
    float red, green, blue, weight;
} CoverPixel;

static void add_cover(CoverPixel *pixel, Colour colour, float weight) {
    *pixel = (CoverPixel){pixel->red + weight * colour.red, pixel->green + weight * colour.green,
                          pixel->blue + weight * colour.blue, pixel->weight + weight};
}

static Colour mean_colour(CoverPixel pixel) {
    float weight = pixel.weight + 1e-9f;
    return (Colour){pixel.red / weight, pixel.green / weight, pixel.blue / weight};
}

/* Adds a plant to the ground cover with the kernel (1 - d^2 / r^2)^2. A splat with a radius
 * under 1.2 pixels is widened to that and made fainter, so that its total weight stays the same. */
static void splat_plant(CoverPixel *ground_cover, const Picture *picture,
                        const PlantSprite *sprite) {
    /* The kernel's mean over its disc is 1/3, which the 3 cancels. */
    double radius = cover_pixels(sprite), splat_radius = fmax(radius, 1.2);
    double density = 3 * (radius * radius) / (splat_radius * splat_radius);
    PixelRect rect = canvas_clip_bounds(&picture->canvas, sprite->base, sprite->base, splat_radius);
    for (int y = rect.top; y < rect.bottom; y++)
        for (int x = rect.left; x < rect.right; x++) {
            Point offset = {x + 0.5 - sprite->base.x, y + 0.5 - sprite->base.y};
            double falloff =
                1 - (offset.x * offset.x + offset.y * offset.y) / (splat_radius * splat_radius);
            float weight = falloff > 0 ? (float)(density * falloff * falloff) : 0;
            add_cover(&ground_cover[(size_t)y * (size_t)picture->canvas.width + (size_t)x],
                      sprite->colour, weight);
        }
}

/* Spreads the sum of a thinned batch over the ground that it stands for. The kernel is a tent,
 * which blends evenly with those of its neighbours. */
static void splat_sample(CoverPixel *ground_cover, const Picture *picture,
                         const sward_plant_batch *plants, CoverPixel sum) {
    Point min = world_to_pixel(picture, plants->min.x, plants->min.z),
          max = world_to_pixel(picture, plants->max.x, plants->max.z),
          centre = {(min.x + max.x) / 2, (min.y + max.y) / 2},
          reach = {fmax(max.x - min.x, 1), fmax(max.y - min.y, 1)};
    double density = sum.weight * plants->weight / (reach.x * reach.y);
    Colour colour = mean_colour(sum);
    PixelRect rect = canvas_clip_bounds(&picture->canvas, centre, centre, fmax(reach.x, reach.y));
    for (int y = rect.top; y < rect.bottom; y++)
        for (int x = rect.left; x < rect.right; x++)
            add_cover(&ground_cover[(size_t)y * (size_t)picture->canvas.width + (size_t)x], colour,
                      (float)(density * fmax(1 - fabs(x + 0.5 - centre.x) / reach.x, 0) *
                              fmax(1 - fabs(y + 0.5 - centre.y) / reach.y, 0)));
}

static void note_large_species(Picture *picture, uint32_t id) {
    for (size_t i = 0; i < picture->large_species_count; i++)
        if (picture->large_species[i].value == id)
            return;
    picture->large_species = xrealloc(picture->large_species, (picture->large_species_count + 1) *
                                                                  sizeof *picture->large_species);
    picture->large_species[picture->large_species_count++].value = id;
}

typedef struct CoverPainter {
    Picture *picture;
    CoverPixel *pixels;
} CoverPainter;

static bool cover_batch(void *context, const sward_plant_batch *plants) {
    const CoverPainter *painter = context;
    CoverPixel sum = {0};
    for (size_t row = 0; row < plants->count; row++) {
        PlantSprite sprite = plant_sprite(painter->picture, plants, row);
        if (sprite.is_tall ? !sprite.is_canopy : sprite.height >= MIN_STEM_PIXELS)
            note_large_species(painter->picture, plants->species[row]);
        if (sprite.is_tall && !sprite.is_canopy)
            continue;
        /* The cover is dark in woods, and where stems will be drawn, so that they stand out. */
        if ((sprite.height >= MIN_STEM_PIXELS && !sprite.is_cut) || sprite.is_canopy)
            sprite.colour = lerp_colour(sprite.colour, black, sprite.is_canopy ? 0.4 : 0.25);
        double radius = cover_pixels(&sprite);
        if (plants->weight > 1)
            add_cover(&sum, sprite.colour, (float)(M_PI * radius * radius));
        else
            splat_plant(painter->pixels, painter->picture, &sprite);
    }
    if (sum.weight > 0)
        splat_sample(painter->pixels, painter->picture, plants, sum);
    return true;
}

void paint_ground_cover(Picture *picture) {
    size_t count = (size_t)picture->canvas.width * (size_t)picture->canvas.clip_height;
    CoverPainter painter = {picture, xcalloc(count, sizeof(CoverPixel))};
    visit_untiled(picture, cover_batch, &painter);
    visit_tiled(picture, NULL, cover_batch, &painter);
    /* The soil that shows through decreases exponentially with the density of plants. */
    for (size_t i = 0; i < count; i++)
        picture->canvas.pixels[i] = lerp_colour(soil, mean_colour(painter.pixels[i]),
                                                1 - exp(-1.6 * (painter.pixels[i].weight + 1e-9f)));
    free(painter.pixels);
}
