/* The colours that show the state of a plant or a body. */
#ifndef SWARD_CLI_PICTURE_STATE_COLOURS_H
#define SWARD_CLI_PICTURE_STATE_COLOURS_H

#include "picture/picture.h"

enum {
    SWATCH_BENDING,
    SWATCH_RESTORING,
    SWATCH_BROKEN,
    SWATCH_CUT,
    SWATCH_BURNING,
    SWATCH_BURNT,
    STATE_SWATCH_COUNT
};

extern const Swatch state_swatches[STATE_SWATCH_COUNT];

static const Colour soil = {104, 88, 66}, black = {0, 0, 0};

/* Returns the colour of a plant whose bend is from 0 (upright) to 1. */
Colour bend_colour(double bend);

/* Returns a plant's colour. Burning plants go from yellow through red to black as they are
 * consumed, and other plants are coloured by their state and bend. */
Colour plant_colour(const sward_plant_batch *plants, size_t row, double bend);

/* Returns the colour of a body that is burning or burnt, and `unburnt` for any other. */
Colour body_fire_colour(const sward_world *world, uint32_t id, Colour unburnt);

#endif
