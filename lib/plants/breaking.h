/* Breaking: a plant breaks when a shock exceeds its species' `break_shock`, or the wind exceeds its
 * `break_speed`, and it falls in the direction of that force.
 *
 * Breaking is gameplay state, so it reads nothing that the sway kernel writes, and it can run
 * without that kernel. sward_break_deferred describes the one exception. */
#ifndef SWARD_PLANTS_BREAKING_H
#define SWARD_PLANTS_BREAKING_H

#include "plants/chunk_wind.h"
#include "platform/cpu.h"

/* A bound on the wind is raised by this factor to cover rounding in the float kernels. */
#define WIND_BOUND_MARGIN 1.01

static inline bool species_can_break(const Species *species) {
    return species->break_speed > 0 || species->break_shock > 0;
}

/* Returns false if no plant can break in this step. */
bool sward_breaking_has_work(const PlantStepContext *context);

/* Breaks plants in one chunk, first by shocks and then by wind, and flags them in `newly_broken`.
 * It writes only that chunk's rows and blocks, so chunks can run in parallel. */
typedef void BreakingKernel(const PlantStepContext *context, Chunk *chunk, ChunkWind *wind);
SIMD_DECLARE(BreakingKernel, sward_break_chunk);

/* Runs the wind test that regrowth deferred by setting `Chunk.wind_test_deferred`.
 *
 * This is the only way in which sway affects what breaks, and `prompt_breaks` turns it off. A burnt
 * plant that regrows in a chunk at rest is not tested against a steady wind until the sway kernel
 * wakes that chunk and calls this. The hashes of PLANTS_MODEL 1 depend on that delay, so saves keep
 * which chunks are at rest, and nothing but a step or a successful change to the world may wake
 * one. Without the sway kernel no chunk is ever at rest, so the plant is tested in the next step.
 */
void SIMD_NAME(sward_break_deferred)(const PlantStepContext *context, Chunk *chunk,
                                     ChunkWind *wind);

/* Emits an event and schedules regrowth for each plant that broke in this step. It runs on one
 * thread after the kernels, so the order of the events is the same for any number of threads. */
void sward_breaking_finish(Plants *plants, StepContext *step);

/* Returns an upper bound, in m/s, on the speed that the zones add anywhere in a box. */
double sward_max_zone_speed(const Zones *zones, const Aabb *box);

/* Returns an upper bound, in m/s, on the wind speed at any plant of the chunk. */
double sward_chunk_max_wind_speed(const PlantStepContext *context, const Chunk *chunk);

#endif
