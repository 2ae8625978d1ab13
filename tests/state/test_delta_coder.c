#include "math/random.h"
#include "state/delta_coder.h"
#include "support/test.h"

#define COUNT 3000

static uint8_t bytes[COUNT * 32];

static Serializer start_writing(void) {
    return (Serializer){.has_fixed_buffer = true, .bytes = {bytes, .capacity = sizeof bytes}};
}

static Serializer start_reading(size_t size) {
    return (Serializer){.reading = true, .bytes = {bytes, .count = size}};
}

/* Returns numbers of every length, in no order. */
static uint64_t any_number(uint64_t index) {
    return mix64(index) >> mix64(~index) % 64;
}

/* Two series and a plain byte take turns. Returns whether each value was what it should be. */
static bool serialize_mixture(Serializer *serializer) {
    DeltaCoder coders[2] = {0};
    bool all_equal = true;
    for (uint64_t i = 0; i < COUNT; i++) {
        uint64_t number = serializer->reading ? 0 : any_number(i);
        uint8_t byte = serializer->reading ? 0 : (uint8_t)i;
        sward_serialize_delta(serializer, &coders[i % 3 == 0], &number,
                              i % 7 == 0 ? any_number(i) : any_number(i + COUNT), UINT64_MAX);
        SERIALIZE(serializer, byte);
        all_equal &= number == any_number(i) && byte == (uint8_t)i;
    }
    return all_equal;
}

TEST(series_and_plain_values_can_be_interleaved) {
    Serializer writer = start_writing();
    serialize_mixture(&writer);
    Serializer reader = start_reading(writer.offset);
    assert_true(serialize_mixture(&reader));
    assert_int_equal(reader.status, SWARD_OK);
    assert_int_equal(reader.offset, writer.offset);

    reader = start_reading(writer.offset - 1);
    serialize_mixture(&reader);
    assert_int_equal(reader.status, SWARD_BAD_INPUT);
}

TEST(a_buffer_that_is_too_small_is_not_overrun_and_gives_the_size) {
    Serializer whole = start_writing();
    serialize_mixture(&whole);
    for (size_t capacity = 0; capacity < 40; capacity++) {
        memset(bytes, 0xaa, sizeof bytes);
        Serializer writer = {.has_fixed_buffer = true, .bytes = {bytes, .capacity = capacity}};
        serialize_mixture(&writer);
        assert_int_equal(writer.offset, whole.offset);
        for (size_t i = capacity; i < whole.offset; i++)
            assert_int_equal(bytes[i], 0xaa);
    }
}

/* Returns the mean size in bits of differences that are 0 or, one time in `period`, 40 bits long.
 */
static double bits_per_number(uint64_t period) {
    Serializer writer = start_writing();
    DeltaCoder coder = {0};
    for (uint64_t i = 0; i < COUNT; i++)
        sward_serialize_delta(&writer, &coder, &(uint64_t){i % period ? 0 : (uint64_t)1 << 38}, 0,
                              UINT64_MAX);
    return 8.0 * (double)writer.offset / COUNT;
}

TEST(the_commonest_length_takes_one_bit_and_the_next_three) {
    assert_near(bits_per_number(COUNT), 1, 0.05);
    assert_near(bits_per_number(1), 1 + 39, 0.05);
    assert_near(bits_per_number(4), 0.75 * 1 + 0.25 * (3 + 39), 0.05);
}

static sward_status reload_float(float value, float predicted, double limit) {
    Serializer writer = start_writing();
    sward_serialize_float_delta(&writer, &(DeltaCoder){0}, &value, predicted, limit);
    Serializer reader = start_reading(writer.offset);
    float loaded = 1;
    sward_serialize_float_delta(&reader, &(DeltaCoder){0}, &loaded, predicted, limit);
    assert_memory_equal(&loaded, serializer_ok(&reader) ? &value : &(float){0}, sizeof loaded);
    return reader.status;
}

static sward_status reload_time(double time) {
    Serializer writer = start_writing();
    sward_serialize_time_delta(&writer, &(DeltaCoder){0}, &time, 12.5);
    Serializer reader = start_reading(writer.offset);
    double loaded = 1;
    sward_serialize_time_delta(&reader, &(DeltaCoder){0}, &loaded, 12.5);
    assert_exactly(loaded, serializer_ok(&reader) ? time : 0);
    return reader.status;
}

TEST(real_numbers_keep_their_bits_and_are_checked) {
    FOR_EACH_VALUE (value, 0, -0.0, 1e-45, 0.3, -2, 2)
        FOR_EACH_VALUE (predicted, 0, 0.3, -1e30)
            assert_int_equal(reload_float((float)value, (float)predicted, 2), SWARD_OK);
    FOR_EACH_VALUE (value, 2.001, -3, INFINITY, NAN)
        assert_int_equal(reload_float((float)value, 1, 2), SWARD_BAD_INPUT);
    FOR_EACH_VALUE (time, 0, 12.5, 0.1, MAX_TIME)
        assert_int_equal(reload_time(time), SWARD_OK);
    FOR_EACH_VALUE (time, -1, 5 * MAX_TIME, NAN)
        assert_int_equal(reload_time(time), SWARD_BAD_INPUT);
}

/* Reads `count` numbers of at most 100 from one word. */
static sward_status read_word(uint64_t word, int count) {
    memcpy(bytes, &word, sizeof word);
    Serializer reader = start_reading(sizeof word);
    DeltaCoder coder = {0};
    for (uint64_t number = 0; count-- > 0;)
        sward_serialize_delta(&reader, &coder, &number, 0, 100);
    return reader.status;
}

TEST(codes_that_no_writer_makes_are_refused) {
    /* From the lowest bit, a first number has a 1, its length in 7 bits, and its own low bits. */
    assert_int_equal(read_word(1 | 8 << 1 | (200 - 128) << 8, 1), SWARD_OK);
    assert_int_equal(read_word(1 | 8 << 1 | (202 - 128) << 8, 1), SWARD_BAD_INPUT);
    assert_int_equal(read_word(1 | 65 << 1, 1), SWARD_BAD_INPUT);
    assert_int_equal(read_word(0, 1), SWARD_BAD_INPUT);

    /* After a zero, the code 2 announces a second length, which must be new. 6 skips a rank. */
    assert_int_equal(read_word(1 | 2 << 8 | 2 << 11, 2), SWARD_OK);
    assert_int_equal(read_word(1 | 2 << 8 | 0 << 11, 2), SWARD_BAD_INPUT);
    assert_int_equal(read_word(1 | 6 << 8 | 2 << 11, 2), SWARD_BAD_INPUT);
}
