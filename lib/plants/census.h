/* Totals of the plants that are burning, burnt, broken or cut. */
#ifndef SWARD_PLANTS_CENSUS_H
#define SWARD_PLANTS_CENSUS_H

#include "plants/plants.h"

/* Returns the SWARD_ONLY_ flags for the changes that a tile's plants have: broken, cut, burning and
 * burnt. */
int32_t sward_tile_changes(const Plants *plants, uint32_t id);

/* Counts the plants with a value in a column, in the chunks from `first_chunk` on. */
size_t sward_count_in_chunks(const Plants *plants, size_t first_chunk, const uint8_t *column,
                             uint8_t value);

#endif
