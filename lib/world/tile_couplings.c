#include "world/tile_couplings.h"

void sward_world_update_tiles(sward_world *world, StepContext *step) {
    Plants *plants = &world->plants;
    plants->tiles.time = clock_time(step->clock);
    if (!has_tiles(plants))
        return;
    bool sleeps = sward_tiles_may_sleep(plants);
    if (sleeps)
        sward_wildfire_keep_tiles_awake(&world->wildfire, plants);
    size_t kept_count;
    step_check_alloc(step, sward_tiles_arrange(plants, step->memory, sleeps, &kept_count));
}

void sward_on_tiles_moved(Plants *plants) {
    sward_world *world = (void *)((char *)plants - offsetof(sward_world, plants));
    sward_wildfire_on_tiles_moved(&world->wildfire, plants);
}
