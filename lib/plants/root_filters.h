/* The filters that decide whether a generated plant may stand at a point. Each is a pure function
 * of its arguments, and tiled and untiled entries share them. */
#ifndef SWARD_PLANTS_ROOT_FILTERS_H
#define SWARD_PLANTS_ROOT_FILTERS_H

#include "plants/scatter.h"

/* Returns the chance that `clump` keeps a point. It is never below 0.4%, so that an area which lies
 * between clumps can still be filled. */
double sward_root_clump_chance(const ScatterParams *scatter, RootPoint root);

/* Accepts a point with that chance. `key` seeds the random number. */
bool sward_root_passes_clump_mask(const ScatterParams *scatter, RootPoint root, uint64_t key);

/* Randomly accepts a point of the region according to its coverage. */
bool sward_root_passes_coverage(const ScatterParams *scatter, RootPoint root);

/* Tests for water, slope, altitude, exclusions, crossings and solids. */
bool sward_root_is_plantable(const ScatterParams *scatter, RootPoint root);

#endif
