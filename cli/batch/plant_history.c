#include "batch/plant_history.h"

#include "util/columns.h"
#include "util/memory.h"

#include <math.h>
#include <stdlib.h>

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

static FlagPage *page_of(PlantHistory *history, uint32_t id) {
    size_t index = id / PAGE_PLANTS;
    if (index >= history->page_count) {
        size_t count = index + index / 2 + 1;
        history->pages = xrealloc(history->pages, count * sizeof(FlagPage *));
        while (history->page_count < count)
            history->pages[history->page_count++] = NULL;
    }
    if (!history->pages[index])
        history->pages[index] = xcalloc(1, sizeof(FlagPage));
    return history->pages[index];
}

static void set_flags(PlantHistory *history, uint32_t id, double x, double z, unsigned flags) {
    page_of(history, id)->bytes[id % PAGE_PLANTS / 4] |= (uint8_t)(flags << id % 4 * 2);
    size_t cell;
    if (grid_find_cell(&history->arrivals.grid, x, z, &cell))
        history->is_damaged[cell] = true;
}

static bool note_batch(void *context, const sward_plant_batch *plants) {
    for (size_t i = 0; i < plants->count; i++)
        set_flags(context, plants->id[i], plants->x[i], plants->z[i],
                  (plants->fire[i] != SWARD_UNBURNT ? HAS_IGNITED : 0) |
                      (plants->state[i] == SWARD_BROKEN ? HAS_BROKEN : 0));
    return true;
}

static void note_earlier_damage(PlantHistory *history, const sward_world *world) {
    sward_visit_desc desc = sward_visit_defaults();
    sward_plant_filter filter = sward_plant_filter_defaults();
    filter.only = SWARD_ONLY_BURNING | SWARD_ONLY_BURNT;
    sward_plants_visit(world, &desc, &filter, note_batch, history, NULL);
    filter.only = SWARD_ONLY_BROKEN;
    sward_plants_visit(world, &desc, &filter, note_batch, history, NULL);
}

static void note_events(PlantHistory *history, const sward_world *world) {
    size_t count;
    const uint8_t *types = column_data(world, "events.type", &count);
    if (count == 0)
        return;
    const uint8_t *tables = column_data(world, "events.table", &count);
    const uint32_t *ids = column_data(world, "events.id", &count);
    const float *x = column_data(world, "events.x", &count),
                *z = column_data(world, "events.z", &count);
    for (size_t i = 0; i < count; i++)
        if (tables[i] == SWARD_LIST_PLANTS &&
            (types[i] == SWARD_EVENT_IGNITE || types[i] == SWARD_EVENT_BREAK))
            set_flags(history, ids[i], x[i], z[i],
                      types[i] == SWARD_EVENT_IGNITE ? HAS_IGNITED : HAS_BROKEN);
}

void plant_history_update(PlantHistory *history, const sward_world *world) {
    if (history->arrivals.times) {
        arrivals_update(&history->arrivals, world);
        note_events(history, world);
        return;
    }
    history->arrivals = arrivals_start(grid_for_world(world, history->map_size), world);
    history->is_damaged = xcalloc(grid_cell_count(&history->arrivals.grid), sizeof(bool));
    if (sward_world_frame(world) > 0)
        note_earlier_damage(history, world);
}

void plant_history_free(PlantHistory *history) {
    arrivals_free(&history->arrivals);
    free(history->is_damaged);
    for (size_t i = 0; i < history->page_count; i++)
        free(history->pages[i]);
    free(history->pages);
}
