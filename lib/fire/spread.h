/* One attempt to light what is in reach. */
#ifndef SWARD_FIRE_SPREAD_H
#define SWARD_FIRE_SPREAD_H

#include "fire/wildfire.h"

typedef struct Spreading {
    Wildfire *wildfire;
    const FireScene *scene;
    Step *step;
    FuelSearch *find_fuel;
    double began, ends, horizon; /* of the step */
    bool may_regrow;
} Spreading;

typedef struct Attempt {
    Reach reach;
    double time;
    uint64_t key;
    Lineage lineage;
} Attempt;

/* Leaves the plants that catch in the wildfire's `catching`, within the blaze's budget. Returns
 * whether there was any fuel in reach. */
bool sward_attempt(const Spreading *spreading, const Attempt *attempt);

/* A burning plant's attempt at `time`. */
Attempt sward_plant_attempt(const Spreading *spreading, const Burning *burning, double time);

/* Whether any fuel is left where any wind could carry a plant's flames. */
bool sward_plant_has_prospects(const Spreading *spreading, PlantAt plant);

/* Of all that follows from one plant's burning once. */
uint64_t sward_burn_key(const Plants *plants, PlantAt plant, double time);

#endif
