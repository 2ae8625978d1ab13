/* Statistics of the fuel, from a sample of the flammable plants and the neighbours of each. */
#ifndef SWARD_FIRE_FUEL_STATS_H
#define SWARD_FIRE_FUEL_STATS_H

#include "fire/fuel.h"

#define MAX_FUEL_NEIGHBOURS 1000 /* counting stops here */

/* Means over the sampled flammable plants. */
typedef struct FuelStats {
    double sample_count;       /* how many plants the sample stands for */
    double neighbours;         /* other flammable plants within the spread radius */
    double expected_ignitions; /* the reproduction number: neighbours ignited over one burn */
    double isolated;           /* the fraction with under two neighbours, which cannot relay fire */
    double crowded;            /* the fraction with very many neighbours that rarely ignite */
    double fronts, front_neighbours; /* as `sample_count` and `neighbours`, with a spread_speed */
    double roll_lead; /* the metres that rolls gain on a front in each metre that it advances */
} FuelStats;

/* The index must be up to date. `wind_speed` is in m/s. */
FuelStats sward_measure_fuel(const FuelIndex *fuel, const Plants *plants, double wind_speed);

/* Returns true if there is fuel in a sphere, in tiles of any state. */
bool sward_reaches_plant_fuel(const FuelIndex *fuel, const Plants *plants, Sphere sphere);

#endif
