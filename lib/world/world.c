/* Creates and destroys worlds, and gathers the parts of a world that its systems ask for. */
#include "world/world.h"

#include "platform/float_env.h"
#include "state/host.h"
#include "world/entity_type.h"
#include "world/tile_couplings.h"
#include "world/users.h"

#include <sward/build.h>

bool sward_world_setup_systems(sward_world *world) {
    sward_world_desc *desc = &world->desc;
    sward_fields_resolve(&sward_world_fields, desc, desc->version);
    world->clock.rate = desc->rate;
    sward_land_init(&world->land, desc);
    sward_bodies_init(&world->bodies, desc->seed);
    world->bodies.occluders.is_enabled = desc->occlusion == SWARD_ON;
    sward_walkers_init(&world->walkers, desc->seed);
    sward_projectiles_init(&world->projectiles, desc->seed);
    sward_probes_setup(&world->probes, desc->seed);
    sward_plants_setup(&world->plants, desc->seed, sward_on_tiles_moved);
    world->plants.species_table = empty_species_table(desc);
    sward_plants_set_prompt_breaks(&world->plants, desc->prompt_breaks == SWARD_ON);
    sward_forces_init(&world->forces, desc->seed);
    world->cutters =
        (Cutters){.entities = sward_scheduled_list(&sward_cutter_fields, desc->seed, NULL)};
    sward_wildfire_init(&world->wildfire, desc->seed);
    bool ok = sward_events_setup(&world->events, &world->memory, sward_find_event_user);
    events_report_damage(&world->events, desc->damage_events == SWARD_ON);
    ok &= sward_wind_setup(&world->wind, &world->memory, desc->seed);
    sward_wind_set_full_wakes(&world->wind, desc->full_wakes == SWARD_ON);
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++) {
        EntityList *entities = entities_of(world, sward_entity_types[i]);
        entities->version = desc->version;
        entities->schedule.now = world->clock;
    }
    return ok;
}

static sward_status build_world(sward_world *world, sward_error *error) {
    const sward_world_desc *desc = &world->desc;
    if (!sward_world_setup_systems(world))
        return NO_MEMORY(error);
    TRY(sward_land_generate(&world->land, &world->memory, desc, error));
    sward_note_water_users(world);
    return sward_species_table_init(&world->plants.species_table, &world->memory, desc, error);
}

sward_status sward_world_create(const sward_world_desc *desc, const sward_host_desc *host,
                                sward_world **world, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    *world = NULL;
    TRY(sward_self_check(error));
    sward_world_desc checked, defaults = sward_world_defaults();
    sward_host_desc checked_host;
    TRY(sward_desc_merge(&sward_world_fields, desc, &defaults, &checked, error));
    TRY(sward_fields_check(&sward_world_fields, &checked, "world", error));
    TRY(sward_fields_check(&sward_clock_fields, &checked, NULL, error));
    TRY(sward_host_import(host, &checked_host, error));

    Memory memory = sward_memory(&checked_host.allocator);
    sward_world *created = sward_allocate(&memory, 1, sizeof *created);
    if (!created)
        return NO_MEMORY(error);
    *created = (sward_world){.memory = memory, .desc = checked};
    sward_jobs_init(&created->jobs, &created->memory, &checked_host);

    sward_status status = build_world(created, error);
    /* These point to the host's memory, which is valid only during this call. */
    created->desc.species = NULL;
    created->desc.terrain = NULL;
    created->desc.rivers = NULL;
    created->desc.lakes = NULL;
    created->desc.species_count = created->desc.river_count = created->desc.lake_count = 0;
    if (status == SWARD_OK)
        *world = created;
    else
        sward_world_destroy(created);
    return status;
}

void sward_world_release_systems(sward_world *world, Memory *memory) {
    sward_probes_release(&world->probes, memory);
    sward_plants_release(&world->plants, memory);
    sward_table_release(&world->events.table, memory);
    sward_release(memory, world->events.pending.items);
    sward_wildfire_release(&world->wildfire, memory);
    sward_cutters_release(&world->cutters, memory);
    sward_forces_release(&world->forces, memory);
    sward_wind_release(&world->wind, memory);
    sward_bodies_release(&world->bodies, memory);
    sward_walkers_release(&world->walkers, memory);
    sward_projectiles_release(&world->projectiles, memory);
    sward_land_release(&world->land, memory);
}

void sward_world_destroy(sward_world *world) {
    if (!world)
        return;
    sward_jobs_release(&world->jobs);
    sward_log_release(&world->log, &world->memory);
    checkpoints_release(&world->checkpoints, &world->memory);
    sward_world_release_systems(world, &world->memory);
    sward_release(&world->memory, world->texels.items);
    sward_scorches_release(&world->scorches, &world->memory);
    sward_release(&world->memory, world->nearest_texels.items);
    sward_previous_poses_release(&world->previous_poses, &world->memory);
    sward_release_owner(&world->memory, world);
}

FireEnvironment sward_world_fire_environment(const sward_world *world) {
    return (FireEnvironment){(Plants *)&world->plants,
                             &world->wind,
                             &world->land,
                             &world->forces.explosions.entities,
                             sward_projectiles_may_ignite(&world->projectiles),
                             world_barriers(world),
                             (Bodies *)&world->bodies,
                             .has_projectiles = entity_count(&world->projectiles.entities) > 0};
}

PlantingSite sward_world_planting_site(sward_world *world) {
    sward_wind_refresh(&world->wind, &world->land, world->clock);
    sward_forests_update_bvh(&world->land.forests);
    sward_occluders_update_bvh(&world->bodies.occluders);
    return (PlantingSite){&world->land,
                          &world->wind.shelters,
                          &world->bodies.occluders,
                          &world->bodies.geometries.entities,
                          world->bodies.geometries.list.items,
                          .time = clock_time(world->clock),
                          .jobs = &world->jobs};
}
