#include "plants/plants.h"

#include "plants/kernel.h"

#define CHUNKS_A_JOB 16

#define ROWS PlantRows
static const Column plant_columns[] = {
    {COLUMN(id)},
    {COLUMN(species)},
    {COLUMN(x)},
    {COLUMN(y)},
    {COLUMN(z)},
    {COLUMN(yaw)},
    {COLUMN(scale)},
    {COLUMN(bend_x)},
    {COLUMN(bend_z)},
    {COLUMN(state)},
    {COLUMN(fire)},
    {COLUMN(dissolve)},
    {COLUMN(swing_x), .hidden = true},
    {COLUMN(swing_z), .hidden = true},
    {COLUMN(runs), .hidden = true},
};
#undef ROWS

void sward_plants_open(Plants *plants, uint64_t seed) {
    *plants = (Plants){.rows.table = TABLE("plants", plant_columns),
                       .names = {.list = "plants"},
                       .seed = seed,
                       .extent = NO_EXTENT};
}

void sward_plants_release(Plants *plants, Memory *memory) {
    sward_table_release(&plants->rows.table, memory);
    sward_release(memory, plants->chunks.items);
    sward_release(memory, plants->gust_map.nodes.items);
    sward_flora_release(&plants->flora, memory);
    sward_map_release(&plants->names.users, memory);
}

void sward_plants_wake(Plants *plants) {
    for (size_t i = 0; i < plants->chunks.count; i++)
        plants->chunks.items[i].at_rest = false;
    plants->restless = true;
}

typedef struct Stepping {
    PlantStep step;
    ChunkKernel *kernel;
} Stepping;

static void step_chunks(void *data, uint32_t job) {
    const Stepping *stepping = data;
    const Plants *plants = stepping->step.plants;
    size_t end = min_size(((size_t)job + 1) * CHUNKS_A_JOB, plants->chunks.count);
    for (size_t i = (size_t)job * CHUNKS_A_JOB; i < end; i++) {
        Chunk *chunk = &plants->chunks.items[i];
        chunk->stepped = !chunk->at_rest || stepping->step.wind->weather.changed;
        if (chunk->stepped)
            stepping->kernel(&stepping->step, chunk);
    }
}

void sward_plants_step(Plants *plants, const Wind *wind, Clock clock, Jobs *jobs) {
    if (plants->chunks.count == 0 || (!plants->restless && !wind->weather.changed))
        return;
    const Breeze *breeze = &wind->weather.breeze;
    sward_gust_map_update(&plants->gust_map, breeze->gusts.count > 0 ? breeze->gusts.items : NULL,
                          plants->extent, jobs);
    Stepping stepping = {{plants, wind, clock.frame}, SIMD_PICK(jobs->simd, sward_step_chunk)};
    sward_jobs_run(jobs, divide_up(plants->chunks.count, CHUNKS_A_JOB), step_chunks, &stepping);

    PlantRows *rows = &plants->rows;
    plants->restless = false;
    for (size_t i = 0; i < plants->chunks.count; i++) {
        const Chunk *chunk = &plants->chunks.items[i];
        plants->restless |= !chunk->at_rest;
        if (chunk->stepped) {
            sward_table_changed(&rows->table, &rows->bend_x, chunk->first, chunk->count);
            sward_table_changed(&rows->table, &rows->bend_z, chunk->first, chunk->count);
        }
    }
}

float sward_plants_max_bend(const Plants *plants) {
    const PlantRows *rows = &plants->rows;
    double most = 0;
    for (size_t row = 0; row < rows->table.count; row++) {
        double x = rows->bend_x[row], z = rows->bend_z[row];
        most = greater(most, x * x + z * z);
    }
    return (float)square_root(most);
}
