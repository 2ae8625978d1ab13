/* Records when fire first reaches each cell of a grid. The world keeps no such times, so they are
 * gathered from its events as it runs. */
#ifndef SWARD_CLI_SIMULATION_ARRIVALS_H
#define SWARD_CLI_SIMULATION_ARRIVALS_H

#include "util/grid.h"

typedef struct Arrivals {
    Grid grid;
    double *times; /* for each cell: the world time of its first ignition, or INFINITY */
} Arrivals;

/* Starts a record at the world's current frame. A world that has already run does not know when its
 * plants ignited, so those that are burning or burnt get the current time. */
Arrivals arrivals_start(Grid grid, const sward_world *world);
void arrivals_free(Arrivals *arrivals);

/* Adds the ignitions of the latest step. Call it after every step. */
void arrivals_update(Arrivals *arrivals, const sward_world *world);

#endif
