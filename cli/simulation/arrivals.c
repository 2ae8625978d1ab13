#include "simulation/arrivals.h"

#include "util/columns.h"
#include "util/memory.h"

#include <math.h>
#include <stdlib.h>

static void note_ignition(Arrivals *arrivals, double x, double z, double time) {
    size_t cell;
    if (grid_find_cell(&arrivals->grid, x, z, &cell) && time < arrivals->times[cell])
        arrivals->times[cell] = time;
}

typedef struct EarlierFires {
    Arrivals *arrivals;
    double time;
} EarlierFires;

static bool note_batch(void *context, const sward_plant_batch *plants) {
    const EarlierFires *fires = context;
    for (size_t i = 0; i < plants->count; i++)
        note_ignition(fires->arrivals, plants->x[i], plants->z[i], fires->time);
    return true;
}

static void note_earlier_fires(Arrivals *arrivals, const sward_world *world) {
    sward_visit_desc desc = sward_visit_defaults();
    desc.min = arrivals->grid.min;
    desc.max = grid_max(&arrivals->grid);
    sward_plant_filter filter = sward_plant_filter_defaults();
    filter.only = SWARD_ONLY_BURNING | SWARD_ONLY_BURNT;
    sward_plants_visit(world, &desc, &filter, note_batch,
                       &(EarlierFires){arrivals, sward_world_time(world)}, NULL);
}

Arrivals arrivals_start(Grid grid, const sward_world *world) {
    Arrivals arrivals = {grid, xcalloc(grid_cell_count(&grid), sizeof(double))};
    for (size_t cell = 0; cell < grid_cell_count(&grid); cell++)
        arrivals.times[cell] = INFINITY;
    if (sward_world_frame(world) > 0)
        note_earlier_fires(&arrivals, world);
    return arrivals;
}

void arrivals_free(Arrivals *arrivals) {
    free(arrivals->times);
}

void arrivals_update(Arrivals *arrivals, const sward_world *world) {
    size_t count;
    const uint8_t *types = column_data(world, "events.type", &count);
    if (count == 0)
        return;
    const uint8_t *tables = column_data(world, "events.table", &count);
    const double *times = column_data(world, "events.time", &count);
    const float *x = column_data(world, "events.x", &count),
                *z = column_data(world, "events.z", &count);
    for (size_t i = 0; i < count; i++)
        if (types[i] == SWARD_EVENT_IGNITE && tables[i] == SWARD_LIST_PLANTS)
            note_ignition(arrivals, x[i], z[i], times[i]);
}
