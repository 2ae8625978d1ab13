#include "plants/tiles/settling.h"

#include "plants/canopy_cover.h"
#include "plants/sway_kernel.h"

#define CHUNKS_PER_JOB 8

typedef struct SettlingJob {
    PlantStepContext context;
    SwayKernel *settle_chunk;
    size_t first_chunk, end_chunk;
} SettlingJob;

static void clear_trails(Plants *plants, Chunk *chunk) {
    PlantColumns *rows = &plants->rows;
    BlockColumns *blocks = &plants->blocks;
    EACH_BIT (block, chunk->disturbed) {
        size_t index = chunk->first_block + block;
        /* A plant that broke while it was hidden is still in those masks. */
        EACH_BIT (bit, (blocks->bending[index] | blocks->restoring[index]) & ~blocks->broken[index])
            rows->state[chunk->first + block * BLOCK_ROWS + bit] = SWARD_IDLE;
        blocks->bending[index] = blocks->restoring[index] = 0;
    }
    chunk->bending = chunk->disturbed = 0;
    if (rows->recovery_steps && rows->held_press) {
        memset(rows->recovery_steps + chunk->first, 0, chunk->count * sizeof(float));
        memset(rows->held_press + chunk->first, 0, chunk->count * sizeof(uint32_t));
    }
    chunk->state_dirty = chunk->trail_dirty = true;
}

static void settle_chunks(void *data, uint32_t job_index) {
    const SettlingJob *job = data;
    size_t first = job->first_chunk + (size_t)job_index * CHUNKS_PER_JOB;
    ChunkWind wind;
    for (size_t i = first; i < min_size(first + CHUNKS_PER_JOB, job->end_chunk); i++) {
        chunk_wind_reset(&wind);
        job->settle_chunk(&job->context, &job->context.plants->chunks.items[i], &wind);
    }
}

void sward_tiles_settle(Plants *plants, const Land *land, const Wind *wind, Jobs *jobs) {
    Tiles *tiles = &plants->tiles;
    SettlingJob job = {{plants, land, .wind = wind},
                       SIMD_PICK(jobs->simd, sward_settle_chunk),
                       shown_chunk_count(plants),
                       shown_chunk_count(plants)};
    /* A tile is shown after all that already are. */
    for (size_t i = tiles->shown_count; i-- > 0 && tiles->awake.items[i].is_unsettled;) {
        tiles->awake.items[i].is_unsettled = false;
        job.first_chunk = tiles->awake.items[i].chunks.first;
    }
    if (job.first_chunk == job.end_chunk)
        return;

    for (size_t i = job.first_chunk; i < job.end_chunk; i++) {
        clear_trails(plants, &plants->chunks.items[i]);
        sward_chunk_update_canopy_cover(plants, &plants->chunks.items[i], land);
    }
    plants->gust_map.pattern = NULL; /* It holds an earlier frame's gusts. */
    sward_jobs_run(jobs, ceil_div(job.end_chunk - job.first_chunk, CHUNKS_PER_JOB), settle_chunks,
                   &job);
    for (size_t i = job.first_chunk; i < job.end_chunk; i++)
        sward_chunk_flush_dirty(plants, &plants->chunks.items[i]);
    plants->any_moving = true;
}
