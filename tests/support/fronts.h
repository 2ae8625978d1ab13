/* Measures the fires of species with a `spread_speed`, and gives the published figures for them. */
#ifndef SWARD_TEST_FRONTS_H
#define SWARD_TEST_FRONTS_H

#include "support/worlds.h"

/* The head's speed in m/s in natural grass, at 6% moisture and fully cured, for a wind in km/h. */
static inline double published_head(double kmh) {
    double base = kmh < 5 ? 0.054 + 0.269 * kmh : 1.4 + 0.838 * pow(kmh - 5, 0.844);
    return base * exp(-0.108 * 6) * 1.036 / (1 + 103.989 * exp(-0.0996 * 80)) / 3.6;
}

static inline double published_shape(double kmh) {
    return fmax(1.1 * pow(kmh, 0.464), 1);
}

static inline double eccentricity_of(double shape) {
    return sqrt(1 - 1 / (shape * shape));
}

/* Returns how fast a straight front moves whose normal is `degrees` from the wind. */
static inline double normal_speed(double head, double shape, double degrees) {
    double e = eccentricity_of(shape), a = head / (1 + e), angle = degrees * M_PI / 180;
    return a * e * cos(angle) + hypot(a * cos(angle), a / shape * sin(angle));
}

/* Returns how far from the origin the fire has come in a direction. */
static inline double fire_extent(const sward_world *world, double degrees) {
    const float *x = float_column(world, "plants.x"), *z = float_column(world, "plants.z");
    sward_column fire;
    assert_ok(sward_column_find(world, "plants.fire", &fire, &last_error));
    double farthest = -INFINITY, c = cos(degrees * M_PI / 180), s = sin(degrees * M_PI / 180);
    for (size_t row = 0; row < fire.count; row++)
        if (((const uint8_t *)fire.data)[row] != SWARD_UNBURNT)
            farthest = fmax(farthest, x[row] * c - z[row] * s);
    return require_finite(farthest);
}

/* Returns the extent of the fire along a line, from end to end. */
static inline double fire_span(const sward_world *world, double degrees) {
    return fire_extent(world, degrees) + fire_extent(world, degrees + 180);
}

#endif
