/* Records when fire first reaches each cell of a grid. The world keeps no such times, so they are
 * gathered from its events as it runs. */
#ifndef SWARD_CLI_SIMULATION_ARRIVALS_H
#define SWARD_CLI_SIMULATION_ARRIVALS_H

#include "simulation/damage.h"
#include "util/grid.h"

typedef struct Arrivals {
    Grid grid;
    double *times; /* for each cell: the world time of its first ignition, or INFINITY */
} Arrivals;

Arrivals arrivals_create(Grid grid);
void arrivals_free(Arrivals *arrivals);

/* Records the damage if it is an ignition. The context is the Arrivals. */
DamageVisitor arrivals_note;

#endif
