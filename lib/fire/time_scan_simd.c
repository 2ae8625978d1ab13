#include "fire/time_scan.h"
#include "math/simd.h"

/* The times whose results fill one mask. */
#define MASK_BITS 32

size_t SIMD_NAME(sward_scan_times)(const float *times, size_t first, size_t count, float latest,
                                   uint32_t found[SCAN_BATCH]) {
    size_t end = min_size(first + SCAN_BATCH, count), found_count = 0, i = first;
    for (; i + MASK_BITS <= end; i += MASK_BITS) {
        uint32_t early = 0;
#pragma GCC unroll 8
        for (size_t lane = 0; lane < MASK_BITS; lane += SIMD_WIDTH)
            early |= simd_movemask(MASK(simd_load(times + i + lane) <= latest)) << lane;
            /* A mask seldom has over two bits, so those are listed without a branch. */
#pragma GCC unroll 2
        for (size_t turn = 0; turn < 2; turn++, early &= early - 1) {
            found[found_count] = (uint32_t)(i + lowest_bit(early | 1u << 31));
            found_count += early != 0;
        }
        EACH_BIT (lane, early)
            found[found_count++] = (uint32_t)(i + lane);
    }
    for (; i < end; i++) {
        found[found_count] = (uint32_t)i;
        found_count += times[i] <= latest;
    }
    return found_count;
}
