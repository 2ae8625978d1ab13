/* Writes a batch's maps: those of each point, and those of all its runs pooled. */
#ifndef SWARD_CLI_BATCH_PROBABILITY_MAPS_H
#define SWARD_CLI_BATCH_PROBABILITY_MAPS_H

#include "batch/plan.h"

/* Skips the points whose maps are up to date. It uses as many threads as --jobs asks for. */
ExitStatus write_probability_maps(const BatchPlan *plan, const Options *options);

#endif
