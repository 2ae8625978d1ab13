/* Vectors that have four lanes on every back end, the scalar one included. The compiler maps them
 * to whatever vector instructions its target always has. */
#ifndef SWARD_PLATFORM_FOUR_LANES_H
#define SWARD_PLATFORM_FOUR_LANES_H

#include <stdint.h>

typedef float UnalignedFloat4 __attribute__((vector_size(16), aligned(4)));
typedef int32_t Int4 __attribute__((vector_size(16)));

#endif
