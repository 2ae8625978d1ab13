/* A species' `spread_speed` and `spread_shape` in a given wind, including the published curves of
 * the CSIRO grassland model. */
#ifndef SWARD_PLANTS_SPREAD_CURVES_H
#define SWARD_PLANTS_SPREAD_CURVES_H

#include "base/common.h"

#include <sward/species.h>

#define DEFAULT_FUEL_MOISTURE 0.06
#define MAX_SPREAD_SHAPE 20

/* What `fuel_moisture` and `curing` together multiply a named curve by. */
typedef struct GrassFactors {
    double light_wind, strong_wind; /* under 10 km/h, and from there up */
} GrassFactors;

static inline bool curve_is_given(const sward_wind_curve *curve) {
    return curve->count > 0 || curve->constant != 0 || curve->named != SWARD_CURVE_UNNAMED;
}

GrassFactors sward_grass_factors(const sward_species_desc *desc);

/* Returns the head's speed on level ground, or 0 if the species has no `spread_speed`. Both it and
 * `wind` are in m/s. */
double sward_head_speed(const sward_species_desc *desc, GrassFactors factors, double wind);

/* Returns a fire's length over its breadth, which is from 1 to MAX_SPREAD_SHAPE. */
double sward_length_over_breadth(const sward_species_desc *desc, double wind);

#endif
