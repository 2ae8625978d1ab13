/* Canopy cover: which forest tree shelters each plant from the wind. */
#ifndef SWARD_PLANTS_CANOPY_COVER_H
#define SWARD_PLANTS_CANOPY_COVER_H

#include "plants/plants.h"

/* Updates the `cover_tree` column of every chunk that has changed or whose forests have. */
void sward_plants_update_canopy_cover(Plants *plants, const Land *land);

/* The same for one chunk. */
void sward_chunk_update_canopy_cover(Plants *plants, Chunk *chunk, const Land *land);

#endif
