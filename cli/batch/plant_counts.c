#include "batch/plant_counts.h"

#include "util/memory.h"

#include <math.h>

/* Tiled plants are thinned to this many for each cell, but not below MIN_SAMPLES in all. */
#define SAMPLES_PER_CELL 16
#define MIN_SAMPLES 4e6

typedef struct Counter {
    const PlantHistory *history;
    CellCounts *cells;
    size_t first_cell, end_cell; /* the cells to count in */
    bool skips_damaged;
} Counter;

static bool is_counted(const Counter *counter, size_t cell) {
    return cell >= counter->first_cell && cell < counter->end_cell &&
           !(counter->skips_damaged && counter->history->is_damaged[cell]);
}

/* Returns the share of the interval from `min` to `max` that is between `index` and `index + 1`. */
static double share_in(double min, double max, size_t index) {
    return (fmin(max, (double)index + 1) - fmax(min, (double)index)) / (max - min);
}

/* Shares a thinned batch among the cells that its ground overlaps. */
static void spread_sample(const Counter *counter, const sward_plant_batch *plants) {
    const Grid *grid = &counter->history->arrivals.grid;
    double left = (plants->min.x - grid->min.x) / grid->cell_size,
           right = (plants->max.x - grid->min.x) / grid->cell_size,
           top = (plants->min.z - grid->min.z) / grid->cell_size,
           bottom = (plants->max.z - grid->min.z) / grid->cell_size;
    for (size_t row = (size_t)fmax(top, 0); row < grid->rows && (double)row < bottom; row++)
        for (size_t column = (size_t)fmax(left, 0);
             column < grid->columns && (double)column < right; column++) {
            size_t cell = row * (size_t)grid->columns + column;
            if (is_counted(counter, cell))
                counter->cells[cell].plants += (double)plants->count * plants->weight *
                                               share_in(left, right, column) *
                                               share_in(top, bottom, row);
        }
}

static bool count_batch(void *context, const sward_plant_batch *plants) {
    const Counter *counter = context;
    if (plants->weight > 1) {
        spread_sample(counter, plants);
        return true;
    }
    for (size_t i = 0, cell; i < plants->count; i++) {
        if (!grid_find_cell(&counter->history->arrivals.grid, plants->x[i], plants->z[i], &cell) ||
            !is_counted(counter, cell))
            continue;
        unsigned flags = plant_history_flags(counter->history, plants->id[i]);
        counter->cells[cell].plants++;
        counter->cells[cell].ignited += (flags & HAS_IGNITED) != 0;
        counter->cells[cell].broken += (flags & HAS_BROKEN) != 0;
    }
    return true;
}

/* Counts every tiled plant in some cells of one row. The margin allows for rounding. */
static void count_tiled_exactly(Counter counter, const sward_world *world) {
    const Grid *grid = &counter.history->arrivals.grid;
    size_t row = counter.first_cell / (size_t)grid->columns,
           column = counter.first_cell % (size_t)grid->columns;
    double size = grid->cell_size, margin = size / 1000;
    sward_visit_desc desc = sward_visit_defaults();
    desc.patches = SWARD_VISIT_TILED;
    desc.min = (sward_vec2){grid->min.x + (double)column * size - margin,
                            grid->min.z + (double)row * size - margin};
    desc.max = (sward_vec2){desc.min.x + (double)(counter.end_cell - counter.first_cell) * size +
                                2 * margin,
                            desc.min.z + size + 2 * margin};
    sward_plants_visit(world, &desc, NULL, count_batch, &counter, NULL);
}

CellCounts *count_plants_by_cell(const sward_world *world, const PlantHistory *history) {
    const Grid *grid = &history->arrivals.grid;
    size_t count = grid_cell_count(grid);
    Counter counter = {history, xcalloc(count, sizeof(CellCounts)), .end_cell = count};
    sward_visit_desc desc = sward_visit_defaults();
    desc.patches = SWARD_VISIT_UNTILED;
    sward_plants_visit(world, &desc, NULL, count_batch, &counter, NULL);

    desc.patches = SWARD_VISIT_TILED;
    desc.limit = fmax(SAMPLES_PER_CELL * (double)count, MIN_SAMPLES);
    counter.skips_damaged = true;
    sward_plants_visit(world, &desc, NULL, count_batch, &counter, NULL);

    for (size_t first = 0, end; first < count; first = end) {
        end = first + 1;
        if (!history->is_damaged[first])
            continue;
        while (end % grid->columns != 0 && history->is_damaged[end])
            end++;
        count_tiled_exactly((Counter){history, counter.cells, first, end, false}, world);
    }
    return counter.cells;
}
