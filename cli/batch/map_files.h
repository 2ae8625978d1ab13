/* Turns an accumulator into maps: the chance that a plant ignites or breaks, and the time at which
 * the fire arrives. */
#ifndef SWARD_CLI_BATCH_MAP_FILES_H
#define SWARD_CLI_BATCH_MAP_FILES_H

#include "batch/accumulator.h"

/* Writes STEM.npz, and for each map STEM_NAME.asc and, if libpng is available, STEM_NAME.png. The
 * accumulator must have a run. */
ExitStatus write_map_files(const Accumulator *accumulator, const char *stem);

/* Returns true if write_map_files() has written all of them. */
bool has_map_files(const char *stem);

#endif
