/* Includes xxHash, which chooses its vector code from the compiler's flags. */
#ifndef SWARD_PLATFORM_XXH3_H
#define SWARD_PLATFORM_XXH3_H

#define XXH_INLINE_ALL
#include <xxhash.h>

#if XXH_VERSION_NUMBER < 800
#error "XXH3's values are stable only from xxHash 0.8.0"
#endif

/* xxh3_avx2 is XXH3_64bits_withSeed for a CPU that has AVX2. The amalgamation has no -mavx2, so it
 * must ask for those loops by name; see avx2_region.h. The names are private to xxHash, and are
 * used only with the versions that are known to have them. */
#if defined(XXH_DISPATCH_AVX2) && XXH_VERSION_NUMBER >= 801 && XXH_VERSION_NUMBER <= 803

#if XXH_VERSION_NUMBER == 801
#define XXH3_accumulate_avx2 XXH3_accumulate_512_avx2
#endif

static inline XXH_TARGET_AVX2 uint64_t xxh3_avx2(const void *bytes, size_t size, uint64_t seed) {
    if (size <= XXH3_MIDSIZE_MAX)
        return XXH3_64bits_withSeed(bytes, size, seed);
    return XXH3_hashLong_64b_withSeed_internal(bytes, size, seed, XXH3_accumulate_avx2,
                                               XXH3_scrambleAcc_avx2, XXH3_initCustomSecret_avx2);
}

#else
#define xxh3_avx2 XXH3_64bits_withSeed
#endif

#endif
