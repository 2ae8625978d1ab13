/* The sway kernel moves the plants of one chunk by one step. Each plant is a damped spring in the
 * horizontal plane, and its target is a weighted mean of the leans that the wind, benders and
 * shocks ask for. Sway is only visual, so a world can skip it (see breaking.h).
 *
 * A bend is the horizontal offset of a plant's tip, as a fraction of its height. A lean is the bend
 * that one force alone would cause. A press is a bender's push, and a trail is the plants that
 * are still held down after the bender has passed.
 *
 * The stages run in this order:
 *   1. Find the benders that overlap the chunk.          sway_benders_simd.c
 *   2. Sum the wind zones.                               chunk_wind_local_simd.c
 *   3. Accumulate the shocks' forces.                    sway_shocks_simd.c
 *      A chunk at rest that nothing touches stops here, unless the global wind has changed.
 *   4. Sample gusts, shelters and canopy cover.          chunk_wind_*_simd.c
 *   5. Accumulate the benders' forces, or lay trails.    sway_benders_simd.c
 *   6. Set each target from the wind and its flutter,    sway_springs_simd.c, sway_targets.h
 *      blend in the forces,                              sway_blend.h
 *      integrate the springs, and topple broken plants.  sway_integrator.h
 *   7. Store the plants' new states.                     sway_states_simd.c */
#ifndef SWARD_PLANTS_SWAY_KERNEL_H
#define SWARD_PLANTS_SWAY_KERNEL_H

#include "plants/chunk_wind.h"
#include "platform/cpu.h"

/* Advances one chunk. It writes only that chunk's rows and blocks, so chunks can run in parallel.
 */
typedef void SwayKernel(const PlantStepContext *context, Chunk *chunk, ChunkWind *wind);
SIMD_DECLARE(SwayKernel, sward_sway_chunk);

/* Leaves a chunk's standing plants motionless at the lean that the wind gives them, and its broken
 * ones lying flat. It reads no forces. */
SIMD_DECLARE(SwayKernel, sward_settle_chunk);

#endif
