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
_Static_assert(SWARD_MAX_PLANTS == 100000000, "the messages give this number");

/* Returns how many ids the tiles in one thing's reach may have. */
static inline uint64_t max_ids_in_reach(const Plants *plants) {
    return SWARD_MAX_PLANTS - plants->untiled.rows;
}

static inline uint64_t ids_in_range(const Patch *patch, TileRange range) {
    return (uint64_t)(range.end_column - range.first_column) * (range.end_row - range.first_row) *
           patch->recipe->grid.slots;
}

static inline Rect swath_bounds(sward_vec2 from, sward_vec2 to, double radius) {
    return aabb_rect(aabb_from_rect(rect_from_points(from, to), radius));
}

/* Returns at least the number of ids in a patch's tiles within `radius` of a segment. */
uint64_t sward_ids_along(const Patch *patch, sward_vec2 from, sward_vec2 to, double radius);

/* A dynamic body looks at every trunk under it in each tick, so it has a far lower limit. */
#define MAX_IDS_UNDER_BODY 1000000

/* Whether `rect` covers more ids than that. It counts whole cells, of the patches with trunks. */
bool sward_spans_too_many_trunks(const Plants *plants, Rect rect);

/* Makes the step fail, unless it already does, because of such a body. */
void sward_refuse_wide_body(StepContext *step, uint32_t id, Rect rect);

/* Makes the step fail, unless it already does, because `what` reaches too many ids. */
void sward_refuse_reach(StepContext *step, const char *what, sward_vec2 centre, double radius);

/* Refuses each shock that could break plants in too many tiles, and takes away its strength. */
void sward_refuse_wide_shocks(const Plants *plants, Explosions *explosions, StepContext *step);

/* Reports that a step has run out of memory. Things that are each within the limit can together
 * wake too many tiles, so in a tiled world the message says so. */
sward_status sward_report_no_memory(const Plants *plants, sward_error *error);

#endif
