#ifndef SWARD_PLANTS_KERNEL_H
#define SWARD_PLANTS_KERNEL_H

#include "base/simd.h"
#include "plants/plants.h"

/* What every chunk's step reads. */
typedef struct PlantStep {
    const Plants *plants;
    const Wind *wind;
    int64_t frame;
} PlantStep;

static inline const Species *chunk_species(const Plants *plants, const Chunk *chunk) {
    return &plants->flora.species.items[chunk->species];
}

/* Advances one chunk. It writes only that chunk's rows. */
typedef void ChunkKernel(const PlantStep *step, Chunk *chunk);
SIMD_DECLARE(ChunkKernel, sward_step_chunk);

/* Fills `factors` with what gusts and the profile multiply the mean wind by, for each row of the
 * chunk, followed by TABLE_SLACK zeros. */
typedef void ExposureKernel(float *factors, const PlantStep *step, Chunk *chunk);
SIMD_DECLARE(ExposureKernel, sward_expose_chunk);

#endif
