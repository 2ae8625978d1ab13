/* The public "tiles" table, which lists the shown tiles in the order of their ids. It is worked out
 * from them, and saves do not hold it. */
#ifndef SWARD_PLANTS_TILES_TILE_TABLE_H
#define SWARD_PLANTS_TILES_TILE_TABLE_H

#include "plants/tiles/tiles.h"

Table sward_empty_tile_table(void);

/* Fills the table again. It must have room for every shown tile. */
void sward_tile_table_update(Plants *plants);

/* Adds the shown tiles from `first` on, which are in the order of their ids. The table must have
 * all those before them, and room. */
void sward_tile_table_add(Plants *plants, size_t first);

#endif
