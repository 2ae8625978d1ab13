#include "simulation/arrivals.h"

#include "util/memory.h"

#include <math.h>
#include <stdlib.h>

Arrivals arrivals_create(Grid grid) {
    Arrivals arrivals = {grid, xcalloc(grid_cell_count(&grid), sizeof(double))};
    for (size_t cell = 0; cell < grid_cell_count(&grid); cell++)
        arrivals.times[cell] = INFINITY;
    return arrivals;
}

void arrivals_free(Arrivals *arrivals) {
    free(arrivals->times);
}

void arrivals_note(void *context, const Damage *damage) {
    Arrivals *arrivals = context;
    size_t cell;
    if (damage->type == SWARD_EVENT_IGNITE &&
        grid_find_cell(&arrivals->grid, damage->x, damage->z, &cell))
        arrivals->times[cell] = fmin(arrivals->times[cell], damage->time);
}
