/* XXH3 for each SIMD back end. */
#include "base/hash_stream.h"
#include "platform/simd_primitives.h"
#include "platform/xxh3.h"

uint64_t SIMD_NAME(sward_hash)(uint64_t seed, const void *bytes, size_t size) {
    if (SIMD_WIDTH == 8)
        return xxh3_avx2(bytes, size, seed);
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
