/* The Hilbert curve, a space-filling curve that orders grid cells by locality. */
#ifndef SWARD_MATH_HILBERT_H
#define SWARD_MATH_HILBERT_H

#include "base/common.h"

/* Returns a cell's position along the curve over a square of 2^levels cells a side, for levels
 * up to 16. Cells that are close on the curve are close in space, and each aligned power-of-two
 * square is one contiguous range of it. */
uint32_t sward_hilbert_index(uint32_t x, uint32_t z, int levels);

typedef struct HilbertCell {
    uint32_t x, z;
} HilbertCell;

/* The inverse of sward_hilbert_index. */
HilbertCell sward_hilbert_cell(uint32_t position, int levels);

#endif
