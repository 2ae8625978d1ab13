/* Counts the plants of a finished run in each cell of its maps. */
#ifndef SWARD_CLI_BATCH_PLANT_COUNTS_H
#define SWARD_CLI_BATCH_PLANT_COUNTS_H

#include "batch/plant_history.h"

typedef struct CellCounts {
    double plants;
    uint32_t ignited, broken;
} CellCounts;

/* Returns the counts for each cell of the history's grid, which the caller frees. In a large tiled
 * world, `plants` is an estimate in the cells where nothing ignited or broke. */
CellCounts *count_plants_by_cell(const sward_world *world, const PlantHistory *history);

#endif
