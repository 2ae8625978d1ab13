#include "picture/state_colours.h"

#include "util/columns.h"
#include "util/macros.h"

#include <math.h>
#include <stdlib.h>

const Swatch state_swatches[] = {[SWATCH_BENDING] = {"bending", {196, 222, 240}},
                                 [SWATCH_RESTORING] = {"restoring", {96, 170, 168}},
                                 [SWATCH_BROKEN] = {"broken", {150, 104, 62}},
                                 [SWATCH_CUT] = {"cut", {214, 188, 112}},
                                 [SWATCH_BURNING] = {"burning", {255, 150, 30}},
                                 [SWATCH_BURNT] = {"burnt", {40, 37, 36}}};

Colour bend_colour(double bend) {
    static const Colour ramp[] = {
        {30, 84, 38}, {66, 128, 48}, {136, 176, 74}, {206, 218, 136}, {244, 242, 206}};
    size_t last = COUNT_OF(ramp) - 1;
    /* Staying under 1 leaves a next colour to interpolate toward. */
    double position = fmin(bend, 0.999) * (double)last;
    return lerp_colour(ramp[(size_t)position], ramp[(size_t)position + 1],
                       position - floor(position));
}

Colour plant_colour(const sward_plant_batch *plants, size_t row, double bend) {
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
