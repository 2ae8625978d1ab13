/* XXH3 for each SIMD back end. xxHash chooses its vector code from the compiler's flags. */
#include "base/hash_stream.h"
#include "platform/simd_primitives.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#if XXH_VERSION_NUMBER < 800
#error "XXH3's values are stable only from xxHash 0.8.0"
#endif

#if XXH_VERSION_NUMBER < 802
#define ACCUMULATE_AVX2 XXH3_accumulate_512_avx2
#else
#define ACCUMULATE_AVX2 XXH3_accumulate_avx2
#endif

uint64_t SIMD_NAME(sward_hash)(uint64_t seed, const void *bytes, size_t size) {
    /* The amalgamation has no -mavx2, so it must ask for the AVX2 loops by name. The names are
     * private to xxHash, and are used only with the versions that are known to have them. */
#if defined(SIMD_AVX2) && defined(XXH_DISPATCH_AVX2) && XXH_VERSION_NUMBER >= 801 && \
    XXH_VERSION_NUMBER <= 803
    if (size > XXH3_MIDSIZE_MAX)
        return XXH3_hashLong_64b_withSeed_internal(
            bytes, size, seed, ACCUMULATE_AVX2, XXH3_scrambleAcc_avx2, XXH3_initCustomSecret_avx2);
#endif
    return XXH3_64bits_withSeed(bytes, size, seed);
}

void SIMD_NAME(sward_hash_stream_add)(HashStream *stream, const void *bytes, size_t size) {
    _Static_assert(sizeof(XXH3_state_t) <= sizeof stream->state, "XXH3's state has grown");
    XXH3_state_t *state = (XXH3_state_t *)stream->state;
    if (stream->size == 0)
        XXH3_64bits_reset(state);
    XXH3_64bits_update(state, bytes, size);
    stream->size += size;
}

uint64_t SIMD_NAME(sward_hash_stream_digest)(const HashStream *stream) {
    return XXH3_64bits_digest((const XXH3_state_t *)stream->state);
}
