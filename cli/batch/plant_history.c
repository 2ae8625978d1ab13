#include "batch/plant_history.h"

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

static void note_damage(void *context, const Damage *damage) {
    PlantHistory *history = context;
    uint32_t id = damage->plant_id;
    unsigned flag = damage->type == SWARD_EVENT_IGNITE ? HAS_IGNITED : HAS_BROKEN;
    page_of(history, id)->bytes[id % PAGE_PLANTS / 4] |= (uint8_t)(flag << id % 4 * 2);
    size_t cell;
    if (grid_find_cell(&history->arrivals.grid, damage->x, damage->z, &cell))
        history->is_damaged[cell] = true;
    arrivals_note(&history->arrivals, damage);
}

void plant_history_update(PlantHistory *history, const sward_world *world) {
    if (history->arrivals.times) {
        visit_new_damage(world, note_damage, history);
        return;
    }
    history->arrivals = arrivals_create(grid_for_world(world, history->map_size));
    history->is_damaged = xcalloc(grid_cell_count(&history->arrivals.grid), sizeof(bool));
    sward_visit_desc everywhere = sward_visit_defaults();
    visit_earlier_damage(world, &everywhere, note_damage, history);
}

void plant_history_free(PlantHistory *history) {
    arrivals_free(&history->arrivals);
    free(history->is_damaged);
    for (size_t i = 0; i < history->page_count; i++)
        free(history->pages[i]);
    free(history->pages);
}
