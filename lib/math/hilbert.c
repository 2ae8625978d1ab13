/* The curve visits the quadrants in the order north-west, south-west, south-east, north-east. It is
 * transposed in the two northern quadrants, and also mirrored in the north-east one. */
#include "math/hilbert.h"

/* The bits of a square's orientation. */
enum {
    TRANSPOSED = 0x10,
    MIRRORED = 0x20
};

/* Two levels of the curve. The index is a square's orientation + 4 * x + z, for a cell among its
 * 4 x 4. The entry is that cell's orientation + its position along the curve. */
/* clang-format off */
static const uint8_t two_levels[] = {
    0x00, 0x23, 0x14, 0x05, 0x11, 0x12, 0x37, 0x06, 0x3e, 0x3d, 0x18, 0x09, 0x0f, 0x2c, 0x3b, 0x0a,
    0x10, 0x01, 0x2e, 0x1f, 0x33, 0x02, 0x2d, 0x3c, 0x04, 0x27, 0x08, 0x2b, 0x15, 0x16, 0x19, 0x1a,
    0x2a, 0x1b, 0x0c, 0x2f, 0x29, 0x38, 0x1d, 0x1e, 0x26, 0x17, 0x32, 0x31, 0x25, 0x34, 0x03, 0x20,
    0x3a, 0x39, 0x36, 0x35, 0x0b, 0x28, 0x07, 0x24, 0x1c, 0x0d, 0x22, 0x13, 0x3f, 0x0e, 0x21, 0x30,
};
/* clang-format on */

uint32_t sward_hilbert_index(uint32_t x, uint32_t z, int levels) {
    ASSERT(levels >= 0 && levels <= 16);
    /* An odd number of levels is the north-west quadrant of one more, which transposes it back. */
    uint32_t position = 0, orientation = levels % 2 ? TRANSPOSED : 0, mask = (1u << levels) - 1;
    x &= mask;
    z &= mask;
    for (int level = levels + levels % 2 - 2; level >= 0; level -= 2) {
        uint32_t entry = two_levels[orientation + 4 * (x >> level & 3) + (z >> level & 3)];
        position = position << 4 | (entry & 15);
        orientation = entry & (TRANSPOSED | MIRRORED);
    }
    return position;
}

/* It works from the smallest square outward, and orients the cell within each larger one. */
HilbertCell sward_hilbert_cell(uint32_t position, int levels) {
    ASSERT(levels >= 0 && levels <= 16);
    uint32_t x = 0, z = 0;
    for (int level = 0; level < levels; level++, position >>= 2) {
        uint32_t east = position >> 1 & 1, south = (position ^ east) & 1;
        uint32_t mirror = east > south ? (1u << level) - 1 : 0, transpose = south ? 0 : x ^ z;
        x = (x ^ transpose ^ mirror) | east << level;
        z = (z ^ transpose ^ mirror) | south << level;
    }
    return (HilbertCell){x, z};
}
