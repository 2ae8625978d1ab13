/* The limit on how far one thing may reach over tiles, since it would wake them all.
 *
 * A reach is judged by the ids of the tiles under it, and never by which of them are awake. So a
 * step refuses the same things in every peer, and before it has made any plant. */
#ifndef SWARD_PLANTS_TILES_REACH_H
#define SWARD_PLANTS_TILES_REACH_H

#include "plants/explosions.h"
#include "plants/tiles/tiles.h"

/* The cause that every such error gives. */
#define TOO_MANY_TILES \
    "tiles with room for more than the 100 million plants that a world can hold awake"
_Static_assert(SWARD_MAX_PLANTS == 100000000, "TOO_MANY_TILES gives this number");

/* Returns how many ids the tiles in one thing's reach may have. */
static inline uint64_t max_ids_in_reach(const Plants *plants) {
    return SWARD_MAX_PLANTS - plants->untiled.rows;
}

static inline uint64_t ids_in_range(const Patch *patch, TileRange range) {
    return (uint64_t)(range.end_column - range.first_column) * (range.end_row - range.first_row) *
           patch->recipe->grid.slots;
}

/* Returns at least the number of ids in a patch's tiles within `radius` of a segment. */
uint64_t sward_ids_along(const Patch *patch, sward_vec2 from, sward_vec2 to, double radius);

/* Makes the step fail, unless it already does, because `what` reaches too many ids. */
void sward_refuse_reach(StepContext *step, const char *what, sward_vec2 centre, double radius);

/* Refuses each shock that could break plants in too many tiles, and takes away its strength. */
void sward_refuse_wide_shocks(const Plants *plants, Explosions *explosions, StepContext *step);

#endif
