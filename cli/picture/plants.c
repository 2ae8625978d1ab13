/* Paints plants from above. Short plants are splatted into a continuous ground cover, which
 * shows gusts and trails at any scale, and their stems are drawn over it when they are large
 * enough to see. Tall plants are drawn on top as crowns, unless they are so far off that they
 * too are ground cover. */
#include "picture/picture.h"
#include "util/columns.h"
#include "util/macros.h"
#include "util/memory.h"

#include <math.h>
#include <stdlib.h>

#define TALL_PLANT_HEIGHT 3  /* metres; species this tall are drawn as crowns */
#define MIN_STEM_PIXELS 7.0  /* the height from which a stem is drawn */
#define MIN_CROWN_PIXELS 1.5 /* the width from which a crown is drawn */

/* However far off a plant is, it covers a disc of this radius, so that sparse fields and woods
 * show.
 */
#define MIN_COVER_PIXELS 0.4
#define MIN_CANOPY_PIXELS 2.2

#define MAX_COVER_RADIUS 20 /* metres */

/* Tiled plants are thinned to this many for each pixel, but not below MIN_SAMPLES in all. */
#define SAMPLES_PER_PIXEL 4
#define MIN_SAMPLES 8e6

/* On a map with fewer pixels a metre than this, flames in tiles are drawn over the ground cover,
 * since a front is too narrow to show in it. */
#define MAX_FLAME_DOT_SCALE 0.5

enum {
    SWATCH_BENDING,
    SWATCH_RESTORING,
    SWATCH_BROKEN,
    SWATCH_CUT,
    SWATCH_BURNING,
    SWATCH_BURNT
};

const Swatch state_swatches[] = {[SWATCH_BENDING] = {"bending", {196, 222, 240}},
                                 [SWATCH_RESTORING] = {"restoring", {96, 170, 168}},
                                 [SWATCH_BROKEN] = {"broken", {150, 104, 62}},
                                 [SWATCH_CUT] = {"cut", {214, 188, 112}},
                                 [SWATCH_BURNING] = {"burning", {255, 150, 30}},
                                 [SWATCH_BURNT] = {"burnt", {40, 37, 36}}};

static const Colour soil = {104, 88, 66}, black = {0, 0, 0};

Colour bend_colour(double bend) {
    static const Colour ramp[] = {
        {30, 84, 38}, {66, 128, 48}, {136, 176, 74}, {206, 218, 136}, {244, 242, 206}};
    size_t last = COUNT_OF(ramp) - 1;
    /* Staying under 1 leaves a next colour to interpolate toward. */
    double position = fmin(bend, 0.999) * (double)last;
    return lerp_colour(ramp[(size_t)position], ramp[(size_t)position + 1],
                       position - floor(position));
}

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

/* Returns a plant's colour. Burning plants go from yellow through red to black as they are
 * consumed, and other plants are coloured by their state and bend. */
static Colour plant_colour(const sward_plant_batch *plants, size_t row, double bend) {
    const Colour flare = {255, 236, 130}, ember = {190, 40, 20};
    double dissolve = plants->dissolve[row]; /* the fraction that has burnt away */
    if (plants->fire[row] == SWARD_BURNING)
        return dissolve < 0.3
                   ? lerp_colour(flare, state_swatches[SWATCH_BURNING].colour, dissolve / 0.3)
               : dissolve < 0.7 ? lerp_colour(state_swatches[SWATCH_BURNING].colour, ember,
                                              (dissolve - 0.3) / 0.4)
                                : lerp_colour(ember, state_swatches[SWATCH_BURNT].colour,
                                              (dissolve - 0.7) / 0.4);
    if (plants->fire[row] == SWARD_BURNT)
        return lerp_colour(soil, state_swatches[SWATCH_BURNT].colour, 0.6 + 0.4 * dissolve);
    switch (plants->state[row]) {
    case SWARD_BENDING:
        return lerp_colour(bend_colour(bend), state_swatches[SWATCH_BENDING].colour, 0.15 + bend);
    case SWARD_RESTORING:
        return lerp_colour(bend_colour(bend), state_swatches[SWATCH_RESTORING].colour, 0.35);
    case SWARD_BROKEN:
        return state_swatches[SWATCH_BROKEN].colour;
    case SWARD_CUT:
        return state_swatches[SWATCH_CUT].colour;
    default:
        return bend_colour(bend);
    }
}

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

static PlantSprite plant_sprite(const Picture *picture, const sward_plant_batch *plants,
                                size_t row) {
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

static double cover_pixels(const PlantSprite *sprite) {
    return fmax(sprite->cover_radius, sprite->is_canopy ? MIN_CANOPY_PIXELS : MIN_COVER_PIXELS);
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

static void visit_tiled(const Picture *picture, const sward_plant_filter *filter,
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

static void visit_untiled(const Picture *picture, sward_plant_visitor *visit, void *context) {
    sward_visit_desc desc = sward_visit_defaults();
    desc.patches = SWARD_VISIT_UNTILED;
    sward_plants_visit(picture->world, &desc, NULL, visit, context, NULL);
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

static int compare_ids(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return a < b ? -1 : a > b;
}

Colour body_fire_colour(const sward_world *world, uint32_t id, Colour unburnt) {
    size_t count;
    const uint8_t *fire = column_data(world, "bodies.fire", &count);
    if (!fire)
        return unburnt;
    const uint32_t *ids = column_data(world, "bodies.id", &count),
                   *found = bsearch(&id, ids, count, sizeof id, compare_ids);
    if (!found || fire[found - ids] == SWARD_UNBURNT)
        return unburnt;
    return state_swatches[fire[found - ids] == SWARD_BURNING ? SWATCH_BURNING : SWATCH_BURNT]
        .colour;
}
