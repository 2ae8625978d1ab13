/* Assertions, small integer helpers and the basic headers that every file of the library uses. */
#ifndef SWARD_BASE_COMMON_H
#define SWARD_BASE_COMMON_H

#include "base/limits.h"
#include "platform/compiler.h"

#include <float.h>
#include <sward/basics.h>

/* Checks an invariant in a build with SWARD_DEBUG defined, and costs nothing in any other. Bad
 * input is never an assertion: it gets an error. */
#ifdef SWARD_DEBUG
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)(false && (condition)))
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

/* Returns the index of the lowest set bit. `bits` must not be 0. */
static inline size_t lowest_bit(uint32_t bits) {
    ASSERT(bits != 0);
    return (size_t)__builtin_ctz(bits);
}

/* Runs the following statement once for each set bit, with `index` as its position, lowest
 * first. */
#define EACH_BIT(index, bits)                                                  \
    for (size_t index##_left = (bits), index;                                  \
         index##_left && ((index) = lowest_bit((uint32_t)index##_left), true); \
         index##_left &= index##_left - 1)

#define CACHE_LINE ((size_t)64) /* bytes */

/* Starts loading a range into the cache. It helps where the CPU cannot predict the next access.
 * gcc drops a call to a function that only prefetches, so all such functions are ALWAYS_INLINE. */
ALWAYS_INLINE void prefetch(const void *bytes, size_t size) {
#pragma GCC unroll 16
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)bytes + offset);
}

/* Returns count / group, rounded up. */
static inline size_t ceil_div(size_t count, size_t group) {
    return (count + group - 1) / group;
}

#endif
