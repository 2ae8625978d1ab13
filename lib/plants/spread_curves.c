/* The named curves are those of Cheney, Gould and Catchpole (1998), with the curing factor of Cruz
 * and others (2015). Their formulas take speeds in km/h, and moisture and curing in percent. */
#include "plants/spread_curves.h"

#include "math/elementary.h"

#define KMH_PER_METRE_PER_SECOND 3.6

GrassFactors sward_grass_factors(const sward_species_desc *desc) {
    double moisture = 100 * desc->fuel_moisture, curing = 100 * desc->curing;
    double cured = curing < 20 ? 0 : 1.036 / (1 + 103.989 * sward_exp(-0.0996 * (curing - 20)));
    if (moisture < 12) {
        double factor = cured * sward_exp(-0.108 * moisture);
        return (GrassFactors){factor, factor};
    }
    return (GrassFactors){cured * maxd(0.684 - 0.0342 * moisture, 0),
                          cured * maxd(0.547 - 0.0228 * moisture, 0)};
}

/* Evaluates a curve that has no name. */
static double curve_at(const sward_wind_curve *curve, double wind) {
    if (curve->count == 0)
        return curve->constant;
    const sward_curve_point *point = curve->points, *last = point + curve->count - 1;
    for (size_t remaining = curve->count; remaining > 1; remaining -= remaining / 2)
        point += point[remaining / 2].wind <= wind ? remaining / 2 : 0;
    if (point == last || wind <= point->wind)
        return point->value;
    return lerp(point->value, point[1].value, (wind - point->wind) / (point[1].wind - point->wind));
}

double sward_head_speed(const sward_species_desc *desc, GrassFactors factors, double wind) {
    if (desc->spread_speed.named == SWARD_CURVE_UNNAMED)
        return curve_at(&desc->spread_speed, wind);
    bool is_cut = desc->spread_speed.named == SWARD_CURVE_CUT_GRASS;
    double kmh = wind * KMH_PER_METRE_PER_SECOND;
    double head =
        kmh < 5 ? 0.054 + (is_cut ? 0.209 : 0.269) * kmh
                : (is_cut ? 1.1 : 1.4) + (is_cut ? 0.715 : 0.838) * sward_power(kmh - 5, 0.844);
    return head * (kmh < 10 ? factors.light_wind : factors.strong_wind) / KMH_PER_METRE_PER_SECOND;
}

double sward_length_over_breadth(const sward_species_desc *desc, double wind) {
    if (curve_is_given(&desc->spread_shape))
        return curve_at(&desc->spread_shape, wind);
    return clamp(1.1 * sward_power(wind * KMH_PER_METRE_PER_SECOND, 0.464), 1, MAX_SPREAD_SHAPE);
}
