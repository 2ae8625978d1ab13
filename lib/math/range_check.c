#include "math/range_check.h"

#include "platform/four_lanes.h"

#include <string.h>

/* Checks floats, and also copies them unless `to` is NULL. */
ALWAYS_INLINE bool scan_floats(float *to, const char *from, size_t count, float low, float high) {
    Int4 lanes_ok = ~(Int4){0};
    size_t i = 0;
    for (UnalignedFloat4 values; i + 4 <= count; i += 4) {
        memcpy(&values, from + i * sizeof(float), sizeof values);
        lanes_ok &= (values >= low) & (values <= high);
        if (to)
            memcpy(to + i, &values, sizeof values);
    }
    bool ok = lanes_ok[0] & lanes_ok[1] & lanes_ok[2] & lanes_ok[3];
    for (float value; i < count; i++) {
        memcpy(&value, from + i * sizeof(float), sizeof value);
        ok &= value >= low && value <= high;
        if (to)
            to[i] = value;
    }
    return ok;
}

bool sward_floats_in_range(const float *floats, size_t count, float low, float high) {
    return scan_floats(NULL, (const char *)floats, count, low, high);
}

bool sward_copy_floats_in_range(float *to, const void *from, size_t count, float low, float high) {
    return scan_floats(to, from, count, low, high);
}

/* It tests eight bytes at a time. Each is given 16 bits of a word, and a sum that carries into the
 * upper eight only if the byte is too high. */
bool sward_bytes_at_most(const uint8_t *bytes, size_t count, uint8_t high) {
    const uint64_t each_lane = 0x0001000100010001u, low_bytes = UINT8_MAX * each_lane;
    uint64_t headroom = (uint64_t)(UINT8_MAX - high) * each_lane, sums = 0;
    size_t i = 0;
    for (uint64_t word; i + sizeof word <= count; i += sizeof word) {
        memcpy(&word, bytes + i, sizeof word);
        sums |= ((word & low_bytes) + headroom) | ((word >> 8 & low_bytes) + headroom);
    }
    for (; i < count; i++)
        sums |= bytes[i] + headroom;
    return (sums & ~low_bytes) == 0;
}
