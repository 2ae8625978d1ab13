#include "batch/plant_history.h"

#include "util/columns.h"
#include "util/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Returns a grid that covers the world, with `size` cells along its longer side. The 1e-9 stops
 * rounding error from adding a row or a column. */
static Grid grid_for_world(const sward_world *world, int64_t size) {
    sward_vec2 min, max;
    sward_world_extent(world, &min, &max);
    double width = max.x - min.x, depth = max.z - min.z,
           cell_size = fmax(width, depth) / (double)size;
    return (Grid){min, cell_size, (uint64_t)fmax(ceil(width / cell_size - 1e-9), 1),
                  (uint64_t)fmax(ceil(depth / cell_size - 1e-9), 1)};
}

static void set_flag(PlantHistory *history, uint32_t id, uint8_t flag) {
    if (id >= history->count) {
        size_t capacity = (size_t)id + id / 2 + 1;
        history->flags = xrealloc(history->flags, capacity);
        memset(history->flags + history->count, 0, capacity - history->count);
        history->count = capacity;
    }
    history->flags[id] |= flag;
}

static void note_earlier_damage(PlantHistory *history, const sward_world *world) {
    size_t count;
    const uint32_t *ids = column_data(world, "plants.id", &count);
    const uint8_t *fire = column_data(world, "plants.fire", &count),
                  *state = column_data(world, "plants.state", &count);
    for (size_t i = 0; i < count; i++) {
        if (fire[i] != SWARD_UNBURNT)
            set_flag(history, ids[i], HAS_IGNITED);
        if (state[i] == SWARD_BROKEN)
            set_flag(history, ids[i], HAS_BROKEN);
    }
}

static void note_events(PlantHistory *history, const sward_world *world) {
    size_t count;
    const uint8_t *types = column_data(world, "events.type", &count);
    if (count == 0)
        return;
    const uint8_t *tables = column_data(world, "events.table", &count);
    const uint32_t *ids = column_data(world, "events.id", &count);
    for (size_t i = 0; i < count; i++)
        if (tables[i] == SWARD_LIST_PLANTS &&
            (types[i] == SWARD_EVENT_IGNITE || types[i] == SWARD_EVENT_BREAK))
            set_flag(history, ids[i], types[i] == SWARD_EVENT_IGNITE ? HAS_IGNITED : HAS_BROKEN);
}

void plant_history_update(PlantHistory *history, const sward_world *world) {
    if (history->arrivals.times) {
        arrivals_update(&history->arrivals, world);
        note_events(history, world);
        return;
    }
    history->arrivals = arrivals_start(grid_for_world(world, history->map_size), world);
    if (sward_world_frame(world) > 0)
        note_earlier_damage(history, world);
}

void plant_history_free(PlantHistory *history) {
    arrivals_free(&history->arrivals);
    free(history->flags);
}
