#include "world/users.h"

#include "world/entity_type.h"

/* The type of each list whose things are entities. */
static const EntityType *const entity_types[] = {
    [SWARD_LIST_EXPLOSIONS] = &sward_explosion_entity_type,
    [SWARD_LIST_FIRES] = &sward_fire_entity_type,
    [SWARD_LIST_RAIN] = &sward_rain_entity_type,
    [SWARD_LIST_BENDERS] = &sward_bender_entity_type,
    [SWARD_LIST_WIND_ZONES] = &sward_zone_entity_type,
    [SWARD_LIST_SHELTERS] = &sward_shelter_entity_type,
    [SWARD_LIST_PROJECTILES] = &sward_projectile_entity_type,
    [SWARD_LIST_CROSSINGS] = &sward_crossing_entity_type,
    [SWARD_LIST_BODIES] = &sward_body_entity_type,
    [SWARD_LIST_WALKERS] = &sward_walker_entity_type,
    [SWARD_LIST_CUTTERS] = &sward_cutter_entity_type,
    [SWARD_LIST_VIEWS] = &sward_view_entity_type,
};

uint64_t sward_world_user(const sward_world *world, EntityRef thing) {
    if (thing.list == SWARD_LIST_PLANTS) {
        const Patch *patch = sward_plant_find_patch(&world->plants, thing.id);
        return patch ? patch->user : 0;
    }
    if (thing.list == SWARD_LIST_FORESTS) {
        Forest *forest;
        return sward_forests_find(&world->land.forests, thing.id, &forest, NULL) == SWARD_OK
                   ? forest->params.user
                   : 0;
    }
    const Land *land = &world->land;
    if (thing.list == SWARD_LIST_RIVERS)
        return thing.id < land->rivers.users.count ? land->rivers.users.items[thing.id] : 0;
    if (thing.list == SWARD_LIST_LAKES)
        return thing.id < land->lakes.users.count ? land->lakes.users.items[thing.id] : 0;
    if ((size_t)thing.list >= COUNT_OF(entity_types) || !entity_types[thing.list])
        return 0;
    const EntityList *entities = entities_of(world, entity_types[thing.list]);
    size_t index;
    return sward_entities_find(entities, thing.id, &index, NULL) == SWARD_OK
               ? entity_user(&entities->items[index])
               : 0;
}

uint64_t sward_find_event_user(const Events *events, EntityRef thing) {
    const void *world = (const char *)events - offsetof(sward_world, events);
    return sward_world_user(world, thing);
}

void sward_note_water_users(sward_world *world) {
    for (size_t i = 0; i < world->land.rivers.users.count; i++)
        sward_events_note_user(&world->events, world->land.rivers.users.items[i]);
    for (size_t i = 0; i < world->land.lakes.users.count; i++)
        sward_events_note_user(&world->events, world->land.lakes.users.items[i]);
}
