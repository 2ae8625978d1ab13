#include "formats/deflate.h"

/* The symbols are the 256 bytes, the end of the block, and 29 classes of match length. */
#define END_OF_BLOCK 256
#define SYMBOL_COUNT 286
#define MIN_MATCH 3
#define MAX_MATCH 258
#define MAX_CODE_LENGTH 15

#define ADLER_MODULUS 65521

/* A literal byte, or a match that repeats the byte before it. */
typedef struct DeflateToken {
    unsigned symbol, extra, extra_bits;
    size_t length; /* the bytes that it stands for */
} DeflateToken;

static DeflateToken token_at(const uint8_t *bytes, size_t size, size_t at) {
    unsigned run = 0;
    while (at > 0 && at + run < size && run < MAX_MATCH && bytes[at + run] == bytes[at - 1])
        run++;
    if (run < MIN_MATCH)
        return (DeflateToken){bytes[at], .length = 1};
    if (run == MAX_MATCH)
        return (DeflateToken){SYMBOL_COUNT - 1, .length = run};
    /* A length is coded like a floating-point number, with its low bits sent separately. */
    unsigned value = run - MIN_MATCH, bits = 0;
    while (value >> bits >= 8)
        bits++;
    return (DeflateToken){END_OF_BLOCK + 1 + 4 * bits + (value >> bits), value % (1u << bits), bits,
                          run};
}

/* Runs Huffman's algorithm, and returns the longest code's length. Each symbol knows its tree, and
 * each merge of the two lightest trees makes their symbols one bit longer. */
static unsigned find_code_lengths(const size_t *counts, uint8_t *lengths) {
    size_t weights[SYMBOL_COUNT], tree_of[SYMBOL_COUNT];
    for (size_t i = 0; i < SYMBOL_COUNT; i++) {
        weights[i] = counts[i] ? counts[i] : SIZE_MAX;
        tree_of[i] = i;
        lengths[i] = 0;
    }
    for (unsigned longest = 0;;) {
        size_t first = weights[1] < weights[0], second = 1 - first;
        for (size_t i = 2; i < SYMBOL_COUNT; i++)
            if (weights[i] < weights[second]) {
                second = weights[i] < weights[first] ? first : i;
                first = weights[i] < weights[first] ? i : first;
            }
        if (weights[second] == SIZE_MAX)
            return longest;
        weights[first] += weights[second];
        weights[second] = SIZE_MAX;
        for (size_t i = 0; i < SYMBOL_COUNT; i++)
            if (tree_of[i] == first || tree_of[i] == second) {
                tree_of[i] = first;
                longest += ++lengths[i] > longest;
            }
    }
}

typedef struct HuffmanCode {
    uint8_t lengths[SYMBOL_COUNT];
    uint16_t words[SYMBOL_COUNT]; /* reversed, as they are written */
} HuffmanCode;

static unsigned reverse_bits(unsigned value, unsigned count) {
    unsigned reversed = 0;
    for (unsigned i = 0; i < count; i++)
        reversed = reversed << 1 | (value >> i & 1);
    return reversed;
}

static HuffmanCode huffman_code_for(const uint8_t *bytes, size_t size) {
    size_t counts[SYMBOL_COUNT] = {[END_OF_BLOCK] = 1};
    for (size_t at = 0; at < size;) {
        DeflateToken token = token_at(bytes, size, at);
        counts[token.symbol]++;
        at += token.length;
    }
    /* Evening out the counts makes the tree shallower. */
    HuffmanCode code = {0};
    while (find_code_lengths(counts, code.lengths) > MAX_CODE_LENGTH)
        for (size_t i = 0; i < SYMBOL_COUNT; i++)
            counts[i] -= counts[i] / 2;
    /* The canonical code counts up through the symbols, shortest first. */
    for (unsigned length = 1, word = 0; length <= MAX_CODE_LENGTH; length++, word <<= 1)
        for (size_t i = 0; i < SYMBOL_COUNT; i++)
            if (code.lengths[i] == length)
                code.words[i] = (uint16_t)reverse_bits(word++, length);
    return code;
}

typedef struct BitWriter {
    Memory *memory;
    ByteArray *out;
    uint32_t pending, pending_count;
    bool is_out_of_memory;
} BitWriter;

static void put_bits(BitWriter *bits, uint32_t value, uint32_t count) {
    bits->pending |= value << bits->pending_count;
    for (bits->pending_count += count; bits->pending_count >= 8; bits->pending_count -= 8) {
        bits->is_out_of_memory =
            bits->is_out_of_memory || !PUSH(bits->memory, bits->out, (uint8_t)bits->pending);
        bits->pending >>= 8;
    }
}

/* Describes the codes. Their lengths have a code of their own, which here is plain four-bit
 * numbers: its first three symbols, for repeats, go unused. */
static void put_block_header(BitWriter *bits, const HuffmanCode *code) {
    enum {
        DISTANCE_COUNT = 2,
        LENGTH_SYMBOL_COUNT = 19
    };
    put_bits(bits, 1, 1); /* the last block */
    put_bits(bits, 2, 2); /* with its own codes */
    put_bits(bits, SYMBOL_COUNT - 257, 5);
    put_bits(bits, DISTANCE_COUNT - 1, 5);
    put_bits(bits, LENGTH_SYMBOL_COUNT - 4, 4);
    for (size_t i = 0; i < LENGTH_SYMBOL_COUNT; i++)
        put_bits(bits, i < 3 ? 0 : 4, 3);
    for (size_t i = 0; i < SYMBOL_COUNT + DISTANCE_COUNT; i++)
        put_bits(bits, reverse_bits(i < SYMBOL_COUNT ? code->lengths[i] : 1, 4), 4);
}

static uint32_t adler32_of(const uint8_t *bytes, size_t size) {
    uint32_t sum = 1, sum_of_sums = 0;
    for (size_t i = 0; i < size; i++) {
        sum = (sum + bytes[i]) % ADLER_MODULUS;
        sum_of_sums = (sum_of_sums + sum) % ADLER_MODULUS;
    }
    return sum_of_sums << 16 | sum;
}

bool sward_deflate(Memory *memory, const uint8_t *bytes, size_t size, ByteArray *out) {
    ASSERT(size > 0);
    BitWriter bits = {memory, .out = out};
    put_bits(&bits, 0x0178, 16); /* zlib's header: deflate, with no dictionary */
    HuffmanCode code = huffman_code_for(bytes, size);
    put_block_header(&bits, &code);
    for (size_t at = 0; at < size;) {
        DeflateToken token = token_at(bytes, size, at);
        put_bits(&bits, code.words[token.symbol], code.lengths[token.symbol]);
        /* A match's extra bits are followed by a zero, which is the code of the distance 1. */
        if (token.symbol > END_OF_BLOCK)
            put_bits(&bits, token.extra, token.extra_bits + 1);
        at += token.length;
    }
    put_bits(&bits, code.words[END_OF_BLOCK], code.lengths[END_OF_BLOCK]);
    put_bits(&bits, 0, (8 - bits.pending_count) % 8);
    uint32_t checksum = adler32_of(bytes, size);
    for (int shift = 24; shift >= 0; shift -= 8)
        put_bits(&bits, checksum >> shift & 0xff, 8);
    return !bits.is_out_of_memory;
}
