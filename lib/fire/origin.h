/* Where a fire came from, which every burning plant and body remembers. */
#ifndef SWARD_FIRE_ORIGIN_H
#define SWARD_FIRE_ORIGIN_H

#include <stdbool.h>
#include <stdint.h>

typedef struct FireOrigin {
    uint32_t incident;
    float x, z; /* the source's position when it ignited the first plant or body of this chain */
} FireOrigin;

static inline bool origins_equal(FireOrigin a, FireOrigin b) {
    return a.incident == b.incident && a.x == b.x && a.z == b.z;
}

#endif
