/* Packing for the press that holds a plant down in a trail. A press is its direction times its
 * fraction of the target blend, stored as two 16-bit signed normalized values in one word. Trails
 * cover much of a busy field, and memory traffic is most of their cost. */
#ifndef SWARD_PLANTS_TRAIL_PACKING_H
#define SWARD_PLANTS_TRAIL_PACKING_H

#include "math/simd.h"

#define SNORM16_MAX 32767.0f

ALWAYS_INLINE UintW pack_press(Vec2W press) {
    return (UintW)CONVERT(press.x * SNORM16_MAX, IntW) << 16 |
           ((UintW)CONVERT(press.z * SNORM16_MAX, IntW) & 0xffffu);
}

ALWAYS_INLINE Vec2W unpack_press(UintW word) {
    /* Each half is read in the top 16 bits, which keeps its sign and makes it 2^16 times too
     * large. */
    const float unit = 1 / (SNORM16_MAX * 0x1p16f);
    return (Vec2W){simd_from_int(word & 0xffff0000u) * unit, simd_from_int(word << 16) * unit};
}

#endif
