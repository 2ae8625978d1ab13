/* Serializes a whole world, for saves and checkpoints. The order of the calls in
 * sward_world_serialize is the layout of a save, so a new system goes at the end. */
#include "plants/forest_trees.h"
#include "state/serializer.h"
#include "world/solid_shelters.h"

/* Serializes the world's description. Loading a save then initialises the empty systems from it. */
static void serialize_settings(sward_world *world, Serializer *serializer) {
    sward_world_desc *desc = &world->desc;
    if (serializer->is_checkpoint) {
        SERIALIZE(serializer, *desc);
        return;
    }
    sward_serialize_fields(serializer, &sward_clock_fields, desc);
    sward_serialize_fields(serializer, &sward_world_fields, desc);
    if (serializer_is_restoring(serializer) &&
        serializer_check_status(serializer,
                                sward_fields_check(&sward_clock_fields, desc, NULL, NULL)) &&
        serializer_check_status(serializer,
                                sward_fields_check(&sward_world_fields, desc, NULL, NULL)))
        serializer_check_alloc(serializer, sward_world_setup_systems(world));
}

/* Whether the indices that patches and forests hold into each other's arrays are in range. */
static bool forests_are_consistent(const Plants *plants, const Forests *forests) {
    bool ok = true;
    for (size_t i = 0; i < plants->patches.count; i++) {
        const Patch *patch = &plants->patches.items[i];
        ok &= patch->first_tree == 0 ||
              (uint64_t)patch->first_tree + patch->count <= forests->trees.count;
    }
    for (size_t i = 0; i < forests->list.count; i++)
        ok &= sward_species_by_id(&plants->species_table, forests->list.items[i].params.species) !=
              NULL;
    return ok;
}

/* Returns false if out of memory. */
static bool compact_trees(Plants *plants, Memory *memory, Forests *forests) {
    uint32_t *marks;
    if (!sward_forests_prepare_compaction(forests, memory, &marks))
        return false;
    if (marks)
        sward_forests_compact_trees(plants, forests, marks);
    sward_release(memory, marks);
    return true;
}

/* Makes the checks that span systems, and allocates the optional plant columns that adding the
 * loaded entities and forests would have allocated. A save of format 1 holds the trees of every
 * forest that there ever was, so those are freed. */
static void finish_loading(sward_world *world, Serializer *serializer) {
    PlantColumns *rows = &world->plants.rows;
    Forests *forests = &world->land.forests;
    bool has_forces = world->bodies.may_bend || world->forces.benders.entities.count +
                                                        world->forces.explosions.entities.count +
                                                        world->walkers.entities.count +
                                                        world->projectiles.entities.count +
                                                        world->wildfire.combustibles.list.count >
                                                    0;
    if (serializer_require(serializer, forests_are_consistent(&world->plants, forests)))
        serializer_check_alloc(
            serializer,
            compact_trees(&world->plants, serializer->memory, forests) &&
                (!has_forces ||
                 sward_plants_ensure_force_columns(&world->plants, serializer->memory)) &&
                (forests->list.count == 0 ||
                 sward_table_enable_column(&rows->table, serializer->memory, &rows->cover_tree)));
}

void sward_world_serialize(sward_world *world, Serializer *serializer) {
    serialize_settings(world, serializer);
    SERIALIZE(serializer, world->clock.frame);
    Clock now = world->clock;
    if (!serializer_ok(serializer) ||
        !serializer_require(serializer, now.frame >= 0 && clock_time(now) <= MAX_TIME))
        return;

    FireEnvironment fire_environment = {&world->plants,
                                        .explosions = &world->forces.explosions.entities};
    sward_land_serialize(&world->land, serializer, now);
    sward_wind_serialize(&world->wind, serializer, &world->land, now);
    sward_forces_serialize(&world->forces, serializer, now);
    sward_plants_serialize(&world->plants, serializer, &world->land);
    sward_wildfire_serialize(&world->wildfire, serializer, &fire_environment, now);
    sward_bodies_serialize(&world->bodies, serializer, &world->land, now);
    sward_wildfire_serialize_bodies(&world->wildfire, serializer, &world->bodies, now);
    sward_walkers_serialize(&world->walkers, serializer, now);
    sward_projectiles_serialize(&world->projectiles, serializer, now);
    sward_serialize_entities(serializer, &world->probes.entities, now);
    sward_serialize_entity_table(serializer, &world->probes.entities, &world->probes.rows.table,
                                 &world->probes.rows.id);
    sward_events_serialize(&world->events, serializer);
    EntityList *const later_lists[] = {&world->cutters.entities, &world->plants.tiles.views};
    for (size_t i = 0; i < COUNT_OF(later_lists); i++)
        if (serializer_has_version(serializer, 2))
            sward_serialize_entities(serializer, later_lists[i], now);
        else
            sward_schedule_rebuild(later_lists[i], now);
    if (serializer_is_loading(serializer) && !serializer_has_version(serializer, 2))
        sward_shelters_follow_bodies(world);
    if (serializer_is_loading(serializer))
        finish_loading(world, serializer);
    sward_plants_serialize_sleep(&world->plants, serializer, &world->land);
}
