/* Checks that every number of a long array is in a range, at the speed of memory. A range includes
 * both of its ends, and never NaN. */
#ifndef SWARD_MATH_RANGE_CHECK_H
#define SWARD_MATH_RANGE_CHECK_H

#include "base/common.h"

bool sward_floats_in_range(const float *floats, size_t count, float low, float high);

/* Copies the floats and checks them in one pass. `from` needs no alignment. */
bool sward_copy_floats_in_range(float *to, const void *from, size_t count, float low, float high);

bool sward_bytes_at_most(const uint8_t *bytes, size_t count, uint8_t high);

#endif
