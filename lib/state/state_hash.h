/* The building blocks of sward_state_hash, which covers play and leaves out show.
 *
 * Each thing has a hash of its own, which includes its id, and a collection's hash is the sum of
 * those (a multiset hash). A sum does not depend on how the things are stored, and it follows a
 * change at the cost of that one thing. Never hash a row, an index, a pointer or padding, since
 * they may differ after a save is loaded. */
#ifndef SWARD_STATE_STATE_HASH_H
#define SWARD_STATE_STATE_HASH_H

#include "base/hash.h"
#include "math/random.h"

/* A hash that is kept from one call to the next. A zeroed one is out of date, so a world that is
 * never hashed keeps none up to date. */
typedef struct CachedHash {
    uint64_t value;
    bool is_current;
} CachedHash;

static inline CachedHash cached_hash(uint64_t value) {
    return (CachedHash){value, true};
}

/* These keep a cached sum up to date. They evaluate `term` only if the sum is current. */
#define HASH_SUM_ADD(sum, term) ((void)((sum)->is_current && ((sum)->value += (term))))
#define HASH_SUM_REMOVE(sum, term) ((void)((sum)->is_current && ((sum)->value -= (term))))

/* Folds up to eight bytes into a hash. It is a bijection in either argument, so a change to one
 * word always changes the result. */
ALWAYS_INLINE uint64_t hash_fold_word(uint64_t hash, const void *bytes, size_t size) {
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

/* Folds a small, constant number of bytes into a hash, without the call that hash_bytes makes.
 * Finish with mix64 before adding the result to a sum. */
ALWAYS_INLINE uint64_t hash_fold(uint64_t hash, const void *bytes, size_t size) {
#pragma GCC unroll 16
    for (size_t offset = 0; offset < size; offset += sizeof hash)
        hash = hash_fold_word(hash, (const char *)bytes + offset,
                              min_size(size - offset, sizeof hash));
    return hash;
}

/* Folds a variable, which must have no padding, into the variable `hash`. */
#define HASH_FOLD(hash, value) ((hash) = hash_fold(hash, &(value), sizeof(value)))

/* The same for a struct's members from `first` to `last`, with no padding between them. */
#define HASH_FOLD_RANGE(hash, first, last) \
    ((hash) = hash_fold(hash, &(first), RANGE_SIZE(first, last)))

/* GCC makes a constant of this form, but not of a difference from `&last + 1`. */
#define RANGE_SIZE(first, last) \
    ((size_t)((const char *)&(last) - (const char *)&(first)) + sizeof(last))

/* Starts the hash of a thing that has this id. */
static inline uint64_t hash_start(uint64_t id) {
    return random_key(0, id);
}

/* Labels one part of a sum, so that two parts cannot cancel out. An empty part, 0, stays 0. */
static inline uint64_t hash_part(const char *label, uint64_t hash) {
    return hash ? hash_text(hash, label) : 0;
}

#endif
