/* Hashing bytes that arrive in pieces. The result is what hash_bytes, with a seed of 0, gives for
 * all of them together. */
#ifndef SWARD_BASE_HASH_STREAM_H
#define SWARD_BASE_HASH_STREAM_H

#include "base/hash.h"

/* Set `size` to 0 to start one. */
typedef struct HashStream {
    _Alignas(64) unsigned char state[576]; /* xxHash's XXH3_state_t */
    size_t size;                           /* how many bytes have been added */
} HashStream;

typedef void HashStreamAdd(HashStream *stream, const void *bytes, size_t size);
SIMD_DECLARE(HashStreamAdd, sward_hash_stream_add);

/* Returns the hash of all that has been added, which must be at least one byte. */
typedef uint64_t HashStreamDigest(const HashStream *stream);
SIMD_DECLARE(HashStreamDigest, sward_hash_stream_digest);

#endif
