#include "picture/scales.h"

#include "util/macros.h"

#include <math.h>

#define MINUTE 60.0
#define HOUR 3600.0

/* The ramp's lightness rises steadily, so that it also reads in greyscale. */
Colour chance_colour(double share) {
    static const Colour stops[] = {
        {30, 52, 44}, {110, 44, 96}, {206, 68, 60}, {246, 156, 42}, {252, 246, 178}};
    const size_t last = COUNT_OF(stops) - 1;
    double position = fmin(share, 0.9999) * (double)last;
    return lerp_colour(stops[(size_t)position], stops[(size_t)position + 1],
                       position - floor(position));
}

/* It stops short of the darkest colour, which stands for ground that never burns. */
Colour arrival_colour(double share) {
    return chance_colour(1 - 0.8 * share);
}

double round_number_above(double value) {
    double power = pow(10, floor(log10(value)));
    return power * (value <= power ? 1 : value <= 2 * power ? 2 : value <= 5 * power ? 5 : 10);
}

/* Returns the least round interval that is at least `seconds` long. */
static double round_interval_above(double seconds) {
    double unit = seconds > 30 * MINUTE ? HOUR : seconds > 30 ? MINUTE : 1;
    double count = fmax(seconds / unit, unit == 1 ? 0.1 : 1);
    return unit * (unit < HOUR && count > 20 ? 30 : round_number_above(count));
}

TimeScale time_scale_between(double earliest, double latest) {
    /* Rounding the start down can add a band. */
    double interval = round_interval_above((latest - earliest) / (MAX_TIME_BANDS - 1));
    double start = floor(earliest / interval) * interval;
    return (TimeScale){start, interval,
                       (int)fmin(fmax(ceil((latest - start) / interval), 1), MAX_TIME_BANDS)};
}

int time_band(TimeScale scale, double time) {
    return (int)fmin(fmax((time - scale.start) / scale.interval, 0), scale.band_count - 1);
}

Colour time_band_colour(TimeScale scale, int band) {
    return arrival_colour((band + 0.5) / scale.band_count);
}

typedef struct TimeUnit {
    const char *name;
    double seconds;
} TimeUnit;

static TimeUnit unit_of(TimeScale scale) {
    return scale.interval >= HOUR     ? (TimeUnit){"h", HOUR}
           : scale.interval >= MINUTE ? (TimeUnit){"min", MINUTE}
                                      : (TimeUnit){"s", 1};
}

static double band_start_in_units(TimeScale scale, int band) {
    return (scale.start + band * scale.interval) / unit_of(scale).seconds;
}

Label time_band_label(TimeScale scale, int band) {
    Label label;
    snprintf(label.text, sizeof label.text, "%.9g %s", band_start_in_units(scale, band),
             unit_of(scale).name);
    return label;
}

Label time_scale_label(TimeScale scale) {
    Label label;
    snprintf(label.text, sizeof label.text, "arrival %.9g-%.9g %s", band_start_in_units(scale, 0),
             band_start_in_units(scale, scale.band_count), unit_of(scale).name);
    return label;
}
