#include "world/tile_couplings.h"

#include "plants/tiles/settling.h"
#include "plants/tiles/view_limit.h"
#include "plants/tiles/views.h"

void sward_world_update_tiles(sward_world *world, StepContext *step) {
    Plants *plants = &world->plants;
    plants->tiles.time = clock_time(step->clock);
    if (!has_tiles(plants))
        return;
    bool sleeps = sward_tiles_may_sleep(plants);
    if (sleeps)
        sward_wildfire_keep_tiles_awake(&world->wildfire, plants);
    step_check_alloc(step, sward_views_step(plants, step, sleeps));
    sward_world_settle_tiles(world);
}

void sward_world_settle_tiles(sward_world *world) {
    const Tiles *tiles = &world->plants.tiles;
    if (tiles->shown_count == 0 || !tiles->awake.items[tiles->shown_count - 1].is_unsettled)
        return;
    sward_wind_refresh(&world->wind, &world->land, world->clock);
    sward_forests_update_bvh(&world->land.forests);
    sward_tiles_settle(&world->plants, &world->land, &world->wind, &world->jobs);
}

sward_status sward_world_add_views(sward_world *world, CheckedDesc *checked, uint32_t *id,
                                   sward_error *error) {
    EntityList *views = &world->plants.tiles.views;
    TRY(sward_view_check(&world->plants, checked, error));
    TRY(sward_entities_make_room(views, &world->memory, checked, error));
    if (!sward_entities_reserve_prototypes(views, &world->memory, 1, checked->packed_size))
        return NO_MEMORY(error);
    TRY(sward_view_show_new(&world->plants, &world->memory, &world->jobs, checked, error));
    sward_world_settle_tiles(world);
    return sward_entities_commit(views, &world->memory, checked, world->clock, id, error);
}

void sward_on_tiles_moved(Plants *plants) {
    sward_world *world = (void *)((char *)plants - offsetof(sward_world, plants));
    sward_wildfire_on_tiles_moved(&world->wildfire, plants);
}
