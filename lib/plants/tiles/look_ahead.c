#include "plants/tiles/look_ahead.h"

#include "base/sorted_ids.h"
#include "plants/tiles/view_disc.h"

#include <stdlib.h>

/* Tiles are woken this many seconds before a view reaches them. */
#define LOOK_AHEAD_TIME 0.5

/* Returns where a view will be at a later time. One that a host moves is taken to keep its
 * velocity, unless it has jumped. */
static sward_vec2 centre_ahead(const Entity *view, Clock now, double time) {
    sward_vec2 centre = view_centre(view, time);
    if (!entity_was_moved(view, now))
        return centre;
    sward_vec2 moved = {centre.x - view->previous.point.x, centre.z - view->previous.point.z};
    double radius = view_radius(entity_desc(view)), steps = (time - clock_time(now)) * now.rate;
    return vec2_dot(moved, moved) > radius * radius
               ? centre
               : (sward_vec2){centre.x + moved.x * steps, centre.z + moved.z * steps};
}

/* Lists the tiles that a view will touch soon and that are not awake, and keeps the others awake.
 */
static bool list_tiles_ahead(Plants *plants, Memory *memory, const Entity *view, Clock now) {
    double time = clock_time(now) + LOOK_AHEAD_TIME;
    if (view->start > time || view->end < time)
        return true;
    Disc disc = {centre_ahead(view, now, time), view_radius(entity_desc(view))};
    sward_vec2 centre = view_centre(view, maxd(clock_time(now), view->start));
    bool ok = true;
    EACH_PATCH_NEAR (patch, plants, disc_rect(disc))
        EACH_TOUCHED_TILE (id, patch, disc) {
            Tile *tile = awake_tile(plants, id);
            if (tile)
                tile->needed_at = plants->tiles.time;
            else
                ok = ok && PUSH(memory, &plants->tiles.ahead,
                                ((TileAhead){distance_squared_to_tile(centre, patch, id), id,
                                             patch->recipe->grid.slots}));
        }
    return ok;
}

static int compare_distances(const void *first, const void *second) {
    const TileAhead *a = first, *b = second;
    return a->distance_squared != b->distance_squared
               ? (a->distance_squared > b->distance_squared ? 1 : -1)
               : compare_ids(&a->id, &b->id);
}

/* At this pace, the listed tiles would all be awake in a quarter of the time that is left. */
bool sward_views_look_ahead(Plants *plants, StepContext *step) {
    Tiles *tiles = &plants->tiles;
    const EntityList *views = &tiles->views;
    const EventQueue *starts = &views->schedule.starts;
    bool ok = true;
    size_t next;
    tiles->ahead.count = 0;
    EACH_ACTIVE (view, views)
        ok = ok && list_tiles_ahead(plants, step->memory, view, step->clock);
    if (starts->count > 0 &&
        sward_entities_find(views, starts->items[0].index, &next, NULL) == SWARD_OK)
        ok = ok && list_tiles_ahead(plants, step->memory, &views->items[next], step->clock);
    if (!ok || tiles->ahead.count == 0)
        return ok;

    qsort(tiles->ahead.items, tiles->ahead.count, sizeof(TileAhead), compare_distances);
    double budget = 0;
    for (size_t i = 0; i < tiles->ahead.count; i++)
        budget += tiles->ahead.items[i].slots / (LOOK_AHEAD_TIME / 4 * step->clock.rate);
    for (size_t i = 0; ok && i < tiles->ahead.count && budget > 0; i++) {
        ok = sward_tile_want(plants, step->memory, tiles->ahead.items[i].id);
        budget -= tiles->ahead.items[i].slots;
    }
    return sward_tiles_wake_wanted(plants, step->memory, step->jobs) && ok;
}
