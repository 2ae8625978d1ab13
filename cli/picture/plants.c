/* Plants from above. Low ones blend into a carpet, which shows gusts and trails at any scale; up
 * close their stems are drawn over it. Tall ones are crowns on top. */
#include "picture.h"

#include <math.h>
#include <stdlib.h>

#define TALL 3         /* metres */
#define STEMS_FROM 7.0 /* pixels of height */

enum {
    PRESSED,
    RESTORING,
    BROKEN,
    BURNING,
    BURNT
};

const Swatch state_swatches[] = {[PRESSED] = {"bending", {196, 222, 240}},
                                 [RESTORING] = {"restoring", {96, 170, 168}},
                                 [BROKEN] = {"broken", {150, 104, 62}},
                                 [BURNING] = {"burning", {255, 150, 30}},
                                 [BURNT] = {"burnt", {40, 37, 36}}};

static const Colour soil = {104, 88, 66}, black = {0, 0, 0};

Colour bend_colour(double bend) {
    static const Colour ramp[] = {
        {30, 84, 38}, {66, 128, 48}, {136, 176, 74}, {206, 218, 136}, {244, 242, 206}};
    size_t last = COUNT_OF(ramp) - 1;
    double place = fmin(bend, 0.999) * (double)last;
    return mix(ramp[(size_t)place], ramp[(size_t)place + 1], place - floor(place));
}

typedef struct Columns {
    size_t count;
    const uint32_t *species;
    const float *x, *z, *yaw, *scale, *bend_x, *bend_z, *dissolve, *fall;
    const uint8_t *state, *fire;
} Columns;

static Columns columns_of(const sward_world *world) {
    Columns plants;
#define READ(name) plants.name = column_data(world, "plants." #name, &plants.count)
    READ(species), READ(x), READ(z), READ(yaw), READ(scale), READ(bend_x), READ(bend_z);
    READ(dissolve), READ(fall), READ(state), READ(fire);
#undef READ
    return plants;
}

typedef struct Look {
    Point foot, tip;
    double height; /* pixels */
    Colour colour;
    double shade; /* from 0 to 1, to tell neighbours apart */
    double crown; /* its width, as a share of the height */
    bool is_tall, is_down, is_burnt;
} Look;

static Colour colour_of(const Columns *plants, size_t row, double bend) {
    const Colour flare = {255, 236, 130}, ember = {190, 40, 20};
    double dissolve = plants->dissolve[row];
    if (plants->fire[row] == SWARD_BURNING)
        return dissolve < 0.3   ? mix(flare, state_swatches[BURNING].colour, dissolve / 0.3)
               : dissolve < 0.7 ? mix(state_swatches[BURNING].colour, ember, (dissolve - 0.3) / 0.4)
                                : mix(ember, state_swatches[BURNT].colour, (dissolve - 0.7) / 0.4);
    if (plants->fire[row] == SWARD_BURNT)
        return mix(soil, state_swatches[BURNT].colour, 0.6 + 0.4 * dissolve);
    switch (plants->state[row]) {
    case SWARD_BENDING:
        return mix(bend_colour(bend), state_swatches[PRESSED].colour, 0.15 + bend);
    case SWARD_RESTORING:
        return mix(bend_colour(bend), state_swatches[RESTORING].colour, 0.35);
    case SWARD_BROKEN:
        return state_swatches[BROKEN].colour;
    default:
        return bend_colour(bend);
    }
}

static Look look_of(const Picture *picture, const Columns *plants, size_t row) {
    const sward_species_desc *species =
        sward_species_get(picture->world, (sward_species_id){plants->species[row]});
    double x = plants->bend_x[row], z = plants->bend_z[row], bend = sqrt(x * x + z * z);
    double height = species->height * plants->scale[row] * picture->view.scale;
    double reach = height * (1 + plants->fall[row] * (1 / fmax(bend, 1e-6) - 1));
    Point foot = place_of(picture, plants->x[row], plants->z[row]);
    return (Look){foot,
                  {foot.x + x * reach, foot.y + z * reach},
                  height,
                  colour_of(plants, row, bend),
                  fabs(remainder(plants->yaw[row], 360)) / 180,
                  species->mesh && species->mesh->type == SWARD_MESH_TREE ? 0.55 : 0.3,
                  species->height >= TALL,
                  plants->state[row] == SWARD_BROKEN,
                  plants->fire[row] == SWARD_BURNT};
}

typedef struct Tuft {
    float red, green, blue, cover;
} Tuft;

static void add_to_carpet(Tuft *carpet, const Picture *picture, const Look *look) {
    double radius = 0.25 * picture->view.scale + 0.5 * look->height, drawn = fmax(radius, 1.2);
    double density = 3 * (radius * radius) / (drawn * drawn);
    Window window = canvas_window(&picture->canvas, look->foot, look->foot, drawn);
    for (int y = window.top; y < window.bottom; y++)
        for (int x = window.left; x < window.right; x++) {
            Point out = {x + 0.5 - look->foot.x, y + 0.5 - look->foot.y};
            double inside = 1 - (out.x * out.x + out.y * out.y) / (drawn * drawn);
            float cover = inside > 0 ? (float)(density * inside * inside) : 0;
            Tuft *tuft = &carpet[(size_t)y * (size_t)picture->canvas.width + (size_t)x];
            *tuft = (Tuft){tuft->red + cover * look->colour.red,
                           tuft->green + cover * look->colour.green,
                           tuft->blue + cover * look->colour.blue, tuft->cover + cover};
        }
}

void paint_carpet(Picture *picture) {
    const Columns columns = columns_of(picture->world), *plants = &columns;
    size_t count = (size_t)picture->canvas.width * (size_t)picture->canvas.clip_height;
    Tuft *carpet = must_clear(count, sizeof *carpet);
    for (size_t row = 0; row < plants->count; row++) {
        Look look = look_of(picture, plants, row);
        if (look.height >= STEMS_FROM)
            look.colour = mix(look.colour, black, 0.25);
        if (!look.is_tall)
            add_to_carpet(carpet, picture, &look);
    }
    for (size_t i = 0; i < count; i++) {
        Tuft tuft = carpet[i];
        float cover = tuft.cover + 1e-9f;
        Colour mean = {tuft.red / cover, tuft.green / cover, tuft.blue / cover};
        picture->canvas.pixels[i] = mix(soil, mean, 1 - exp(-1.6 * cover));
    }
    free(carpet);
}

static void paint_stem(Canvas *canvas, const Look *look) {
    if (!look->is_tall && !look->is_burnt && look->height >= STEMS_FROM)
        canvas_line(canvas, look->foot, look->tip,
                    (Pen){mix(look->colour, (Colour){255, 255, 230}, 0.2 * look->shade),
                          1 + look->height / 40, 0.9});
    if (look->is_tall && (look->is_down || look->is_burnt))
        canvas_line(
            canvas, look->foot, look->is_down ? look->tip : look->foot,
            (Pen){look->is_burnt ? black : look->colour, fmax(1.5, look->height * 0.08), 1});
}

static void paint_crown(Canvas *canvas, const Look *look) {
    if (!look->is_tall || look->is_down || look->is_burnt)
        return;
    double width = fmax(2, look->height * look->crown);
    Point middle = {(look->foot.x + look->tip.x) / 2, (look->foot.y + look->tip.y) / 2};
    Point shadow = {middle.x + width / 8, middle.y + width / 8};
    Colour colour = mix(look->colour, black, 0.1 + 0.15 * look->shade);
    canvas_line(canvas, shadow, shadow, (Pen){black, width, 0.35});
    canvas_line(canvas, middle, middle, (Pen){mix(colour, black, 0.25), width, 1});
    canvas_line(canvas, middle, look->tip, (Pen){colour, width * 0.6, 1});
}

void paint_plants(Picture *picture) {
    static void (*const layers[])(Canvas *, const Look *) = {paint_stem, paint_crown};
    Columns plants = columns_of(picture->world);
    for (size_t layer = 0; layer < COUNT_OF(layers); layer++)
        for (size_t row = 0; row < plants.count; row++) {
            Look look = look_of(picture, &plants, row);
            layers[layer](&picture->canvas, &look);
        }
}
