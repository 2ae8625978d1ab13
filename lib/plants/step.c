/* The plants' step: the order of its stages, and the parallel loop over chunks. */
#include "plants/breaking.h"
#include "plants/canopy_cover.h"
#include "plants/sway_kernel.h"
#include "plants/tiles/tile_breaking.h"

#define CHUNKS_PER_JOB 8
#define JOBS_PER_BAND 8

typedef struct ChunkJob {
    PlantStepContext context;
    BreakingKernel *break_chunk; /* NULL if nothing can break in this step */
    SwayKernel *sway_chunk;      /* NULL if nothing sways in this step */
} ChunkJob;

/* A large world's columns overflow the cache, which then holds only the rows that were stepped
 * last. So every other step starts with those: it takes bands of jobs in reverse order. Within a
 * band it still goes forward, as prefetching does. Returns the first chunk of a job. */
static size_t first_chunk_of_job(const PlantStepContext *context, size_t job) {
    if (context->frame % 2 == 0)
        return job * CHUNKS_PER_JOB;
    size_t in_band = job % JOBS_PER_BAND;
    size_t band_end = ceil_div(context->plants->chunks.count, CHUNKS_PER_JOB) - (job - in_band);
    return (band_end - min_size(band_end, JOBS_PER_BAND) + in_band) * CHUNKS_PER_JOB;
}

/* Both stages run on one chunk before the next, so that they can share its sampled wind. */
static void step_chunks(void *data, uint32_t job_index) {
    const ChunkJob *job = data;
    const Plants *plants = job->context.plants;
    size_t first = first_chunk_of_job(&job->context, job_index);
    size_t end = min_size(first + CHUNKS_PER_JOB, plants->chunks.count);
    ChunkWind wind;
    for (size_t i = first; i < end; i++) {
        Chunk *chunk = &plants->chunks.items[i];
        chunk_wind_reset(&wind);
        if (job->break_chunk && species_can_break(chunk_species(plants, chunk)))
            job->break_chunk(&job->context, chunk, &wind);
        if (job->sway_chunk && i < shown_chunk_count(plants))
            job->sway_chunk(&job->context, chunk, &wind);
    }
}

static bool sway_has_work(const PlantStepContext *context) {
    const Wind *wind = context->wind;
    const Forces *forces = context->forces;
    return !context->plants->skips_sway &&
           (context->plants->any_moving || wind->global.changed || wind->zones.active.count > 0 ||
            forces->benders.sweeps.count > 0 || forces->explosions.shocks.count > 0);
}

static void finish_sway(Plants *plants) {
    bool any_moving = false;
    for (size_t i = 0; i < shown_chunk_count(plants) && !any_moving; i++)
        any_moving = !plants->chunks.items[i].at_rest;
    plants->any_moving = any_moving;
}

/* The gust map is a cache that pays off only when every plant samples the wind, as in sway. */
static void update_gust_map(Plants *plants, const WindState *global, bool sways, Jobs *jobs) {
    const GustPattern *pattern = sways && global->gusts.count > 0 ? global->gusts.items : NULL;
    Rect bounds = plants->bounds;
    for (size_t i = plants->untiled.chunks; pattern && i < shown_chunk_count(plants); i++)
        bounds = rect_union(bounds, chunk_rect(&plants->chunks.items[i]));
    sward_gust_map_update(&plants->gust_map, shown_chunk_count(plants) > 0 ? pattern : NULL, bounds,
                          jobs);
}

void sward_plants_step(Plants *plants, const Land *land, const Wind *wind, const Forces *forces,
                       const Occluders *occluders, StepContext *step) {
    PlantStepContext context = {
        plants, land, wind, forces, step->clock.frame, {occluders, &land->terrain}};
    if (plants->tiles.patches.count > 0)
        sward_tiles_wake_breaking(plants, &context, step);
    sward_plants_update_canopy_cover(plants, land);

    bool breaks = sward_breaking_has_work(&context), sways = sway_has_work(&context);
    if (plants->chunks.count == 0 || (!breaks && !sways))
        return;
    ChunkJob job = {context, breaks ? SIMD_PICK(step->jobs->simd, sward_break_chunk) : NULL,
                    sways ? SIMD_PICK(step->jobs->simd, sward_sway_chunk) : NULL};

    update_gust_map(plants, &wind->global.state, sways, step->jobs);
    sward_jobs_run(step->jobs, ceil_div(plants->chunks.count, CHUNKS_PER_JOB), step_chunks, &job);
    sward_breaking_finish(plants, step);
    if (sways)
        finish_sway(plants);
}
