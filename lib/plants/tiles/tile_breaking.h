/* Breaking in tiles that are not awake. Their plants are made on the stack and tested there, and a
 * tile wakes only if one of them is about to break. The breaking kernel then does the rest. */
#ifndef SWARD_PLANTS_TILES_TILE_BREAKING_H
#define SWARD_PLANTS_TILES_TILE_BREAKING_H

#include "plants/plants.h"

/* Wakes the tiles in which this step's shocks or wind break a plant. Call it in every step, before
 * the breaking kernel. */
void sward_tiles_wake_breaking(Plants *plants, const PlantStepContext *context, StepContext *step);

#endif
