/* How tiles follow the rest of the world: they are shown where views are, and sleep when nothing
 * needs them. */
#ifndef SWARD_WORLD_TILE_COUPLINGS_H
#define SWARD_WORLD_TILE_COUPLINGS_H

#include "world/world.h"

/* Shows, hides and puts to sleep the tiles for this step. It may move any tiled plant's row. */
void sward_world_update_tiles(sward_world *world, StepContext *step);

/* Gives the tiles that have just been shown their start. Call it after adding a tiled patch. */
void sward_world_settle_tiles(sward_world *world);

/* The `add` hook of views. */
sward_status sward_world_add_views(sward_world *world, CheckedDesc *checked, uint32_t *id,
                                   sward_error *error);

/* The hook `Tiles.on_moved`. `plants` must be a world's. */
void sward_on_tiles_moved(Plants *plants);

#endif
