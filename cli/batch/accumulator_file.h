/* Stores an accumulator in maps/point_NNNNNN.sums. The file holds, in this order:
 *
 *   - a FileHeader, and one byte with the number of counters that each cell has;
 *   - the raw Grid and the seed bitmap;
 *   - the counters, as unsigned LEB128 varints;
 *   - the raw MapBounds, if the world is on a map;
 *   - a 64-bit checksum.
 *
 * Version 1 starts at the Grid, and has no counters for arrivals. */
#ifndef SWARD_CLI_BATCH_ACCUMULATOR_FILE_H
#define SWARD_CLI_BATCH_ACCUMULATOR_FILE_H

#include "batch/accumulator.h"

/* Loads a point's accumulator, or returns an empty one if its file is missing or damaged. */
Accumulator accumulator_load(const BatchPlan *plan, uint64_t point);

/* Writes an accumulator's file, and deletes the point's .npz map, which is now out of date. */
ExitStatus accumulator_save(const Accumulator *accumulator);

#endif
