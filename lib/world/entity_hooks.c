/* The definition of each entity type: where its list is, and the hooks that keep its system
 * consistent with that list. */
#include "fire/body_fire.h"
#include "fire/random_fires.h"
#include "land/mask.h"
#include "plants/tiles/view_limit.h"
#include "plants/tiles/views.h"
#include "world/couplings.h"
#include "world/entity_type.h"
#include "world/solid_shelters.h"
#include "world/tile_couplings.h"

static bool reserve_zones(sward_world *world, size_t count) {
    return sward_zones_reserve(&world->wind.zones, &world->memory, count);
}

static bool reserve_shelters(sward_world *world, size_t count) {
    return sward_shelters_reserve(&world->wind.shelters, &world->memory, count);
}

/* Allocates the optional columns that plants need once something can push them. */
static bool reserve_forces(sward_world *world, size_t count) {
    (void)count;
    return sward_plants_ensure_force_columns(&world->plants, &world->memory);
}

static bool reserve_rain(sward_world *world, size_t count) {
    return sward_rains_reserve(&world->wildfire.rains, &world->plants, &world->memory, count);
}

static bool reserve_projectiles(sward_world *world, size_t count) {
    return reserve_forces(world, count) &&
           sward_table_reserve(&world->projectiles.table, &world->memory, count);
}

static void projectile_removed(sward_world *world, size_t index) {
    (void)index;
    sward_projectiles_on_removed(&world->projectiles);
}

static sward_status prepare_crossings(sward_world *world, const CheckedDesc *checked,
                                      sward_error *error) {
    return sward_crossings_prepare(&world->land.crossings, &world->memory, &world->land.rivers,
                                   &world->land.lakes, &world->land.terrain, checked, error);
}

/* The wind's profile starts at a deck, so a sleeping flame's reach may have moved onto fuel. */
static void on_decks_changed(sward_world *world) {
    world->wind.dirty = true;
    world->wildfire.fuel.epoch++;
}

static void crossings_changed(sward_world *world, size_t first, size_t count) {
    Land *land = &world->land;
    sward_crossings_place(&land->crossings, &land->rivers, &land->lakes, &land->terrain, first,
                          count);
    on_decks_changed(world);
}

static void crossing_removed(sward_world *world, size_t index) {
    sward_bodies_wake_in_aabb(&world->bodies, &world->land.crossings.bvh.boxes.items[index]);
    sward_crossings_remove_at(&world->land.crossings, index);
    on_decks_changed(world);
}

/* Makes room for `count` more bodies that can burn or burst, and for their explosions' forces. */
static bool reserve_combustibles(sward_world *world, const sward_body_desc *desc, size_t count) {
    Combustibles *combustibles = &world->wildfire.combustibles;
    BodyRows *rows = &world->bodies.rows;
    return sward_combustibles_reserve(combustibles, &world->memory,
                                      combustibles->list.count + count) &&
           reserve_forces(world, 0) &&
           (!desc->fuel.given ||
            sward_table_allocate_column(&rows->table, &world->memory, &rows->fire));
}

/* Reserves memory here, and not in `reserve`, because an update can also give a body a `bend` or
 * `fuel`. */
static sward_status prepare_bodies(sward_world *world, const CheckedDesc *checked,
                                   sward_error *error) {
    const sward_body_desc *desc = (const void *)checked->desc;
    TRY(sward_geometries_check_body(&world->bodies.geometries, desc, error));
    return sward_bodies_reserve(&world->bodies, &world->memory,
                                world->bodies.list.count + checked->count) &&
                   (!desc->bend.given || reserve_forces(world, 0)) &&
                   (!is_combustible(desc) || reserve_combustibles(world, desc, checked->count))
               ? SWARD_OK
               : NO_MEMORY(error);
}

static void bodies_changed(sward_world *world, size_t first, size_t count) {
    sward_world_before_body_changes(world, first);
    sward_bodies_on_changed(&world->bodies, &world->land, first, count);
    sward_shelters_on_body_updated(world, first);
    BodyRows *rows = &world->bodies.rows;
    if (((const sward_body_desc *)entity_desc(&world->bodies.entities.items[first]))->fuel.given)
        sward_table_enable_column(&rows->table, &world->memory, &rows->fire);
    for (size_t row = first; row < first + count; row++)
        sward_body_fire_on_changed(&world->wildfire, &world->bodies, row, world->clock);
}

static void before_body_removal(sward_world *world, size_t index) {
    sward_world_before_body_changes(world, index);
    sward_shelters_on_body_removed(world, index);
    sward_body_fire_on_removed(&world->wildfire, &world->bodies, index, world->clock);
}

static void body_removed(sward_world *world, size_t index) {
    sward_bodies_remove(&world->bodies, &(uint32_t){(uint32_t)index}, 1);
}

static bool reserve_walkers(sward_world *world, size_t count) {
    return reserve_forces(world, count) &&
           sward_walkers_reserve(&world->walkers, &world->memory, count);
}

static void walkers_changed(sward_world *world, size_t first, size_t count) {
    sward_walkers_on_changed(&world->walkers, world_environment(world), &world->bodies, first,
                             count);
}

static void walker_removed(sward_world *world, size_t index) {
    sward_table_remove(&world->walkers.table, index, 1);
    world->walkers.tree_is_current = false;
}

/* A new owner must exist. A projectile may keep the one that it has after that walker is gone. */
static sward_status prepare_projectiles(sward_world *world, const CheckedDesc *checked,
                                        sward_error *error) {
    const char *owner = ((const sward_projectile_desc *)(const void *)checked->desc)->owner;
    const NameRegistry *names = &world->walkers.entities.names;
    const sward_projectile_desc *replaced =
        checked->replaced ? entity_desc(checked->replaced) : NULL;
    if (!owner || (replaced && replaced->owner && strcmp(replaced->owner, owner) == 0))
        return SWARD_OK;
    if (!sward_map_find(&names->ref_counts, sward_names_tag(names, owner)))
        return REJECT(error, "projectiles.owner",
                      "no walker is called \"%.80s\"; add it first, or leave this out", owner);
    return SWARD_OK;
}

static sward_status prepare_cutters(sward_world *world, const CheckedDesc *checked,
                                    sward_error *error) {
    return sward_cutter_check_species((const void *)checked->desc, &world->plants, error);
}

static sward_status prepare_view(sward_world *world, const CheckedDesc *checked,
                                 sward_error *error) {
    return sward_view_check(&world->plants, checked, error);
}

static sward_status add_fires(sward_world *world, CheckedDesc *checked, uint32_t *id,
                              sward_error *error) {
    FireEnvironment environment = sward_world_fire_environment(world);
    EntityList *fires = &world->wildfire.fires;
    if (is_random_fire((const void *)checked->desc))
        return sward_random_fires_add(&world->wildfire, &environment, &world->memory,
                                      world->jobs.simd, checked, world->clock, id, error);
    TRY(sward_entities_make_room(fires, &world->memory, checked, error));
    return sward_entities_commit(fires, &world->memory, checked, world->clock, id, error);
}

static sward_status prepare_fire_update(sward_world *world, const CheckedDesc *checked,
                                        sward_error *error) {
    (void)world;
    return is_random_fire((const void *)checked->desc)
               ? REJECT(error, "fires.position",
                        "is missing; an update applies to one fire, and takes no area or count")
               : SWARD_OK;
}

static void describe_fire(const sward_world *world, size_t index, void *desc) {
    sward_random_fire_describe(&world->wildfire.fires.items[index], desc);
}

static void wind_source_removed(sward_world *world, size_t index) {
    (void)index;
    world->wind.dirty = true;
}

static void wind_sources_changed(sward_world *world, size_t first, size_t count) {
    (void)count;
    wind_source_removed(world, first);
}

static void shelters_changed(sward_world *world, size_t first, size_t count) {
    wind_sources_changed(world, first, count);
    for (size_t i = first; i < first + count; i++) {
        sward_shelter_destroy_body(world, i);
        sward_shelter_create_body(world, i);
    }
}

static void describe_shelter(const sward_world *world, size_t index, void *desc) {
    ((sward_shelter_desc *)desc)->solid =
        shelter_is_solid(&world->wind.shelters.entities.items[index]);
}

static void describe_body(const sward_world *world, size_t index, void *desc) {
    sward_body_describe(&world->bodies.list.items[index], desc);
}

static void describe_walker(const sward_world *world, size_t index, void *desc) {
    sward_walker_describe(&world->walkers, index, desc);
}

static void describe_projectile(const sward_world *world, size_t index, void *desc) {
    sward_projectile_describe(&world->projectiles, index, world->clock, desc);
}

const EntityType sward_crossing_entity_type = {
    .fields = &sward_crossing_fields,
    .list_offset = offsetof(sward_world, land.crossings.entities),
    .prepare = prepare_crossings,
    .on_changed = crossings_changed,
    .on_removed = crossing_removed,
};

const EntityType sward_body_entity_type = {
    .fields = &sward_body_fields,
    .list_offset = offsetof(sward_world, bodies.entities),
    .prepare = prepare_bodies,
    .on_changed = bodies_changed,
    .before_removal = before_body_removal,
    .on_removed = body_removed,
    .describe = describe_body,
};

const EntityType sward_walker_entity_type = {
    .fields = &sward_walker_fields,
    .list_offset = offsetof(sward_world, walkers.entities),
    .reserve = reserve_walkers,
    .on_changed = walkers_changed,
    .on_removed = walker_removed,
    .describe = describe_walker,
};

const EntityType sward_zone_entity_type = {
    .fields = &sward_zone_fields,
    .list_offset = offsetof(sward_world, wind.zones.entities),
    .reserve = reserve_zones,
    .on_changed = wind_sources_changed,
    .on_removed = wind_source_removed,
};

const EntityType sward_shelter_entity_type = {
    .fields = &sward_shelter_fields,
    .list_offset = offsetof(sward_world, wind.shelters.entities),
    .prepare = sward_shelter_prepare_bodies,
    .reserve = reserve_shelters,
    .on_changed = shelters_changed,
    .before_removal = sward_shelter_destroy_body,
    .on_removed = wind_source_removed,
    .describe = describe_shelter,
};

const EntityType sward_bender_entity_type = {
    .fields = &sward_bender_fields,
    .list_offset = offsetof(sward_world, forces.benders.entities),
    .show_only = true,
    .reserve = reserve_forces,
};

const EntityType sward_cutter_entity_type = {
    .fields = &sward_cutter_fields,
    .list_offset = offsetof(sward_world, cutters.entities),
    .prepare = prepare_cutters,
};

const EntityType sward_explosion_entity_type = {
    .fields = &sward_explosion_fields,
    .list_offset = offsetof(sward_world, forces.explosions.entities),
    .reserve = reserve_forces,
};

const EntityType sward_fire_entity_type = {
    .fields = &sward_fire_fields,
    .list_offset = offsetof(sward_world, wildfire.fires),
    .prepare = prepare_fire_update,
    .add = add_fires,
    .describe = describe_fire,
};

const EntityType sward_rain_entity_type = {
    .fields = &sward_rain_fields,
    .list_offset = offsetof(sward_world, wildfire.rains.entities),
    .reserve = reserve_rain,
};

const EntityType sward_projectile_entity_type = {
    .fields = &sward_projectile_fields,
    .list_offset = offsetof(sward_world, projectiles.entities),
    .prepare = prepare_projectiles,
    .reserve = reserve_projectiles,
    .on_removed = projectile_removed,
    .describe = describe_projectile,
};

const EntityType sward_probe_entity_type = {
    .fields = &sward_probe_fields,
    .list_offset = offsetof(sward_world, probes.entities),
    .show_only = true,
    .reserve = sward_probes_reserve,
    .on_changed = sward_probes_sample,
    .on_removed = sward_probes_remove_at,
};

const EntityType sward_view_entity_type = {
    .fields = &sward_view_fields,
    .list_offset = offsetof(sward_world, plants.tiles.views),
    .show_only = true,
    .prepare = prepare_view,
    .add = sward_world_add_views,
};

const EntityType sward_mask_entity_type = {
    .fields = &sward_mask_fields,
    .list_offset = offsetof(sward_world, land.masks),
};

const EntityType *const sward_entity_types[ENTITY_TYPE_COUNT] = {
    &sward_crossing_entity_type,   &sward_body_entity_type,    &sward_walker_entity_type,
    &sward_zone_entity_type,       &sward_shelter_entity_type, &sward_bender_entity_type,
    &sward_explosion_entity_type,  &sward_fire_entity_type,    &sward_rain_entity_type,
    &sward_projectile_entity_type, &sward_cutter_entity_type,  &sward_probe_entity_type,
    &sward_view_entity_type,
};
