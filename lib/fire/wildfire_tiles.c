/* What the fire does as tiles move and sleep. */
#include "fire/wildfire.h"

void sward_wildfire_on_tiles_moved(Wildfire *wildfire, const Plants *plants) {
    for (size_t i = 0; i < wildfire->burning.count; i++) {
        BurningPlant *burning = &wildfire->burning.items[i];
        if (burning->is_out)
            continue;
        follow_move(plants, &burning->plant);
        wildfire->timers.rows.items[i] = burning->plant.row;
    }
    for (size_t i = 0; i < wildfire->front.due.count; i++) {
        follow_move(plants, &wildfire->front.due.items[i].target);
        follow_move(plants, &wildfire->front.due.items[i].source);
    }
}

void sward_wildfire_keep_tiles_awake(const Wildfire *wildfire, Plants *plants) {
    for (size_t i = 0; i < wildfire->front.due.count; i++) {
        keep_awake(plants, plant_chunk(plants, wildfire->front.due.items[i].target));
        keep_awake(plants, plant_chunk(plants, wildfire->front.due.items[i].source));
    }
}
