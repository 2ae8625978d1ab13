/* A world's life, and the order of a step. */
#include "world/world.h"

#include "base/float_env.h"

const Model sward_models[] = {{"wind", WIND_MODEL}, {"plants", PLANTS_MODEL}, {NULL, 0}};

static sward_status open_systems(sward_world *world, sward_error *error) {
    const sward_world_desc *desc = &world->desc;
    world->clock.rate = desc->rate;
    world->land = (Land){.min = desc->min, .max = desc->max};
    sward_probes_open(&world->probes, desc->seed);
    sward_plants_open(&world->plants, desc->seed);
    if (!sward_weather_init(&world->wind.weather, &world->memory, desc->seed))
        return NO_MEMORY(error);
    return sward_flora_init(&world->plants.flora, &world->memory, desc->species,
                            desc->species_count, desc->rate, error);
}

sward_status sward_world_create(const sward_world_desc *desc, const sward_host_desc *host,
                                sward_world **world, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    *world = NULL;
    sward_world_desc taken;
    sward_allocator allocator;
    Jobs jobs;
    TRY(sward_desc_take(&sward_world_fields, desc, &taken, error));
    TRY(sward_fields_check(&sward_clock_fields, &taken, NULL, error));
    TRY(sward_jobs_init(&jobs, &allocator, host, error));

    Memory memory = sward_memory(&allocator);
    sward_world *made = sward_allocate(&memory, 1, sizeof *made);
    if (!made)
        return NO_MEMORY(error);
    *made = (sward_world){.memory = memory, .jobs = jobs, .desc = taken};
    made->jobs.memory = &made->memory;

    sward_status status = open_systems(made, error);
    made->desc.species = NULL;
    made->desc.species_count = 0;
    if (status == SWARD_OK)
        *world = made;
    else
        sward_world_destroy(made);
    return status;
}

void sward_world_destroy(sward_world *world) {
    if (!world)
        return;
    Memory *memory = &world->memory;
    sward_jobs_release(&world->jobs);
    sward_probes_release(&world->probes, memory);
    sward_plants_release(&world->plants, memory);
    sward_weather_release(&world->wind.weather, memory);
    sward_release_owner(memory, world);
}

sward_status sward_world_step(sward_world *world, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    if (clock_time(world->clock) >= MAX_TIME)
        return REFUSE(error, NULL, "the world has reached the end of its clock");
    world->clock.frame++;

    sward_weather_advance(&world->wind.weather, world->clock);
    sward_plants_step(&world->plants, &world->wind, world->clock, &world->jobs);
    world->wind.weather.changed = false;
    sward_probes_read(world, 0, world->probes.roster.things.count);
    return SWARD_OK;
}

int64_t sward_world_frame(const sward_world *world) {
    return world->clock.frame;
}

double sward_world_time(const sward_world *world) {
    DEFAULT_FLOAT_ENV;
    return clock_time(world->clock);
}

int32_t sward_world_rate(const sward_world *world) {
    return world->clock.rate;
}

uint64_t sward_world_seed(const sward_world *world) {
    return world->desc.seed;
}

sward_simd sward_world_simd(const sward_world *world) {
    return world->jobs.simd;
}

size_t sward_world_memory(const sward_world *world) {
    return world->memory.used;
}

size_t sward_world_peak_memory(const sward_world *world) {
    return world->memory.peak;
}
