/* Settling gives a tile that has just been shown the same start, whether or not it slept since it
 * was last seen. It has no trail, its broken plants lie flat, and the rest lean with the wind. */
#ifndef SWARD_PLANTS_TILES_SETTLING_H
#define SWARD_PLANTS_TILES_SETTLING_H

#include "plants/plants.h"

/* Settles every tile that `is_unsettled`. The wind and the forests' BVH must be up to date. */
void sward_tiles_settle(Plants *plants, const Land *land, const Wind *wind, Jobs *jobs);

#endif
