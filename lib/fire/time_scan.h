/* Finds the few things that have an event in a step, among many that have none, by a scan of their
 * times. Those are rounded to floats. Rounding keeps two times in order or makes them equal, so a
 * scan may find too many but misses none. */
#ifndef SWARD_FIRE_TIME_SCAN_H
#define SWARD_FIRE_TIME_SCAN_H

#include "base/common.h"
#include "platform/cpu.h"

/* The most times that one call scans. */
#define SCAN_BATCH 1024

/* Scans a batch of `count` times, from index `first`. Lists the indices of those that are no later
 * than `latest`, in order, and returns their number. */
typedef size_t TimeScan(const float *times, size_t first, size_t count, float latest,
                        uint32_t found[SCAN_BATCH]);
SIMD_DECLARE(TimeScan, sward_scan_times);

#endif
