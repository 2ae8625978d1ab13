#include "state/delta_coder.h"

#include "math/elementary.h"

#define WORD_BITS 64

/* A length that has no rank yet is spelt out in this many bits. */
#define LENGTH_BITS 7

/* The gamma code of the highest rank starts with this many zeros. */
#define MAX_RANK_ZEROS 6

static unsigned bit_length(uint64_t number) {
    return number ? WORD_BITS - (unsigned)__builtin_clzll(number) : 0;
}

/* `count` is less than 64 here and below. */
static uint64_t low_bits(uint64_t bits, unsigned count) {
    return bits & (((uint64_t)1 << count) - 1);
}

static void store_word(Serializer *serializer, const DeltaCoder *coder) {
    if (coder->word_offset + sizeof coder->word <= serializer->bytes.capacity)
        memcpy(serializer->bytes.items + coder->word_offset, &coder->word, sizeof coder->word);
}

static inline void write_bits(Serializer *serializer, DeltaCoder *coder, uint64_t bits,
                              unsigned count) {
    if (coder->bits_left > 0) {
        coder->word |= bits << (WORD_BITS - coder->bits_left);
        store_word(serializer, coder);
    }
    if (count > coder->bits_left) {
        coder->word = bits >> coder->bits_left;
        coder->word_offset = serializer->offset;
        coder->bits_left += WORD_BITS;
        SERIALIZE(serializer, coder->word);
    }
    coder->bits_left -= count;
}

static inline uint64_t read_bits(Serializer *serializer, DeltaCoder *coder, unsigned count) {
    uint64_t bits = coder->word;
    if (count > coder->bits_left) {
        SERIALIZE(serializer, coder->word);
        bits |= coder->word << coder->bits_left;
        coder->word >>= count - coder->bits_left;
        coder->bits_left += WORD_BITS;
    } else {
        coder->word >>= count;
    }
    coder->bits_left -= count;
    return low_bits(bits, count);
}

/* The gamma code of a number of n bits is n - 1 zeros, a one, and its n - 1 low bits. */
static void write_gamma(Serializer *serializer, DeltaCoder *coder, unsigned number) {
    unsigned zeros = bit_length(number >> 1);
    write_bits(serializer, coder, (low_bits(number, zeros) << 1 | 1) << zeros, 2 * zeros + 1);
}

static unsigned read_gamma(Serializer *serializer, DeltaCoder *coder) {
    unsigned zeros = 0;
    while (zeros <= MAX_RANK_ZEROS && !read_bits(serializer, coder, 1))
        zeros++;
    return 1u << zeros | (unsigned)read_bits(serializer, coder, zeros);
}

/* Counts a use of a length, which moves it ahead of those that have had fewer. */
static inline void count_use(DeltaCoder *coder, unsigned length) {
    unsigned rank =
        coder->rank_of_length[length] ? coder->rank_of_length[length] : ++coder->rank_count;
    uint32_t uses = coder->uses_of_rank[rank] + 1;
    for (; rank > 1 && coder->uses_of_rank[rank - 1] < uses; rank--) {
        coder->uses_of_rank[rank] = coder->uses_of_rank[rank - 1];
        coder->length_of_rank[rank] = coder->length_of_rank[rank - 1];
        coder->rank_of_length[coder->length_of_rank[rank]] = (uint8_t)rank;
    }
    coder->uses_of_rank[rank] = uses;
    coder->length_of_rank[rank] = (uint8_t)length;
    coder->rank_of_length[length] = (uint8_t)rank;
}

/* A new length is announced by the first rank that is free. */
static void write_unsigned(Serializer *serializer, DeltaCoder *coder, uint64_t number) {
    unsigned length = bit_length(number), rank = coder->rank_of_length[length];
    write_gamma(serializer, coder, rank ? rank : coder->rank_count + 1);
    if (!rank)
        write_bits(serializer, coder, length, LENGTH_BITS);
    count_use(coder, length);
    if (length > 1)
        write_bits(serializer, coder, low_bits(number, length - 1), length - 1);
}

static uint64_t read_unsigned(Serializer *serializer, DeltaCoder *coder) {
    unsigned rank = read_gamma(serializer, coder), length;
    if (rank <= coder->rank_count) {
        length = coder->length_of_rank[rank];
    } else {
        length = (unsigned)read_bits(serializer, coder, LENGTH_BITS);
        if (!serializer_require(serializer, rank == coder->rank_count + 1 &&
                                                length < DELTA_LENGTHS &&
                                                !coder->rank_of_length[length]))
            return 0;
    }
    count_use(coder, length);
    return length ? (uint64_t)1 << (length - 1) | read_bits(serializer, coder, length - 1) : 0;
}

/* Zigzag coding numbers the differences 0, -1, 1, -2 and so on, so that small ones are short. */
static uint64_t zigzag(uint64_t difference) {
    return difference << 1 ^ (0 - (difference >> (WORD_BITS - 1)));
}

static uint64_t unzigzag(uint64_t number) {
    return number >> 1 ^ (0 - (number & 1));
}

void sward_serialize_delta(Serializer *serializer, DeltaCoder *coder, uint64_t *number,
                           uint64_t predicted, uint64_t limit) {
    ASSERT(!serializer->is_checkpoint);
    if (!serializer->reading) {
        write_unsigned(serializer, coder, zigzag(*number - predicted));
        return;
    }
    uint64_t loaded = predicted + unzigzag(read_unsigned(serializer, coder));
    *number = serializer_require(serializer, loaded <= limit) ? loaded : 0;
}

void sward_serialize_float_delta(Serializer *serializer, DeltaCoder *coder, float *number,
                                 float predicted, double limit) {
    union {
        float real;
        uint32_t bits;
    } actual = {*number}, guess = {predicted};
    uint64_t bits = actual.bits;
    sward_serialize_delta(serializer, coder, &bits, guess.bits, UINT32_MAX);
    actual.bits = (uint32_t)bits;
    if (serializer->reading)
        *number = serializer_require(serializer, absd(actual.real) <= limit) ? actual.real : 0;
}

void sward_serialize_time_delta(Serializer *serializer, DeltaCoder *coder, double *time,
                                double predicted) {
    union {
        double real;
        uint64_t bits;
    } actual = {*time}, guess = {predicted};
    sward_serialize_delta(serializer, coder, &actual.bits, guess.bits, UINT64_MAX);
    if (serializer->reading)
        *time = serializer_require(serializer, is_stored_time(actual.real)) ? actual.real : 0;
}
