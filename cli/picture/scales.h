/* Colour ramps and round numbers for the quantities that maps show. */
#ifndef SWARD_CLI_PICTURE_SCALES_H
#define SWARD_CLI_PICTURE_SCALES_H

#include "picture/canvas.h"

/* Both take a share from 0 to 1. A chance goes from dark to light, and a time the other way. */
Colour chance_colour(double share);
Colour arrival_colour(double share);

/* Returns the least number that is 1, 2 or 5 times a power of ten, and is at least `value`, which
 * must be positive. */
double round_number_above(double value);

/* Divides a span of time into equal bands, whose edges are round on a clock. */
typedef struct TimeScale {
    double start, interval; /* seconds */
    int band_count;
} TimeScale;

#define MAX_TIME_BANDS 10

TimeScale time_scale_between(double earliest, double latest);

/* Returns the band that holds a time, counted from 0. */
int time_band(TimeScale scale, double time);

/* Returns a band's colour. */
Colour time_band_colour(TimeScale scale, int band);

typedef struct Label {
    char text[64];
} Label;

/* Names the time at which a band starts, such as "20 min". */
Label time_band_label(TimeScale scale, int band);

/* Names the whole scale, such as "arrival 0-80 min". */
Label time_scale_label(TimeScale scale);

#endif
