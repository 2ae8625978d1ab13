/* Measuring chunks: how many rows each takes, and its bounds and masks. */
#ifndef SWARD_PLANTS_CHUNK_MEASURE_H
#define SWARD_PLANTS_CHUNK_MEASURE_H

#include "plants/plants.h"

#include <string.h>

/* Returns how many of the `count` rows that start at `species` make the next chunk. */
static inline uint32_t rows_of_next_chunk(const uint32_t *species, size_t count) {
    uint32_t most = (uint32_t)min_size(count, CHUNK_ROWS), rows = 1;
    if (memcmp(species, species + 1, (most - 1) * sizeof *species) == 0)
        return most;
    while (species[rows] == species[0])
        rows++;
    return rows;
}

/* The kernel behind sward_chunk_measure. It may read to the end of the chunk's last block. */
typedef void ChunkMeasure(Plants *plants, Chunk *chunk);
SIMD_DECLARE(ChunkMeasure, sward_chunk_measure);

#endif
