#include "batch/accumulator.h"

#include "batch/plant_counts.h"
#include "util/memory.h"

#include <math.h>
#include <stdlib.h>

Accumulator accumulator_create(const BatchPlan *plan, uint64_t point) {
    Accumulator accumulator = {plan, .point = point};
    accumulator.seed_bitmap = xcalloc(seed_bitmap_size(&accumulator), 1);
    return accumulator;
}

void accumulator_free(Accumulator *accumulator) {
    free(accumulator->seed_bitmap);
    free(accumulator->counters);
}

void accumulator_set_grid(Accumulator *accumulator, Grid grid, MapBounds bounds) {
    accumulator->grid = grid;
    accumulator->map_bounds = bounds;
    accumulator->counters = xcalloc(grid_cell_count(&grid) * COUNTERS_PER_CELL, sizeof(uint64_t));
}

bool accumulator_has_run(const Accumulator *accumulator, uint64_t run) {
    uint64_t seed = run % accumulator->plan->seed_count;
    return accumulator->seed_bitmap[seed / 8] >> seed % 8 & 1;
}

static void count_plants(Accumulator *accumulator, const sward_world *world,
                         const PlantHistory *history) {
    CellCounts *cells = count_plants_by_cell(world, history);
    for (size_t cell = 0; cell < grid_cell_count(&accumulator->grid); cell++) {
        uint64_t *counters = accumulator->counters + cell * COUNTERS_PER_CELL;
        counters[COUNTER_PLANTS] += (uint64_t)llround(cells[cell].plants);
        counters[COUNTER_IGNITED] += cells[cell].ignited;
        counters[COUNTER_BROKEN] += cells[cell].broken;
    }
    free(cells);
}

static void count_arrivals(Accumulator *accumulator, const Arrivals *arrivals) {
    for (size_t cell = 0; cell < grid_cell_count(&arrivals->grid); cell++) {
        if (arrivals->times[cell] == INFINITY)
            continue;
        uint64_t *counters = accumulator->counters + cell * COUNTERS_PER_CELL;
        counters[COUNTER_REACHED]++;
        counters[COUNTER_ARRIVAL] +=
            (uint64_t)llround(arrivals->times[cell] * ARRIVAL_TICKS_PER_SECOND);
    }
}

void accumulator_add_run(Accumulator *accumulator, uint64_t run, const sward_world *world,
                         const PlantHistory *history) {
    const Grid *grid = &history->arrivals.grid;
    if (!accumulator->counters)
        accumulator_set_grid(accumulator, *grid, map_bounds(world, grid->min, grid_max(grid)));
    /* The grids differ only if the accumulator's file was copied from another batch. */
    if (grids_equal(grid, &accumulator->grid)) {
        count_plants(accumulator, world, history);
        count_arrivals(accumulator, &history->arrivals);
    }
    uint64_t seed = run % accumulator->plan->seed_count;
    accumulator->seed_bitmap[seed / 8] |= (uint8_t)(1 << seed % 8);
    accumulator->run_count++;
}

bool accumulator_pool(Accumulator *accumulator, const Accumulator *other) {
    if (!other->counters)
        return true;
    if (!accumulator->counters)
        accumulator_set_grid(accumulator, other->grid, other->map_bounds);
    accumulator->lacks_arrivals |= other->lacks_arrivals;
    if (!grids_equal(&accumulator->grid, &other->grid) ||
        !map_bounds_equal(accumulator->map_bounds, other->map_bounds))
        return false;
    for (size_t i = 0; i < grid_cell_count(&other->grid) * COUNTERS_PER_CELL; i++)
        accumulator->counters[i] += other->counters[i];
    accumulator->run_count += other->run_count;
    return true;
}

bool accumulator_merge(Accumulator *accumulator, const Accumulator *other) {
    for (size_t i = 0; i < seed_bitmap_size(accumulator); i++) {
        if (accumulator->seed_bitmap[i] & other->seed_bitmap[i])
            return false;
        accumulator->seed_bitmap[i] |= other->seed_bitmap[i];
    }
    return accumulator_pool(accumulator, other);
}
