/* The calls that add, update and remove things. */
#include "world/things.h"
#include "base/float_env.h"
#include "world/couplings.h"

/* What a kind of thing needs beyond its roster. Any of the functions may be NULL. */
typedef struct Kind {
    size_t roster;                                                   /* its offset in the world */
    bool (*make_room)(sward_world *world, size_t count);             /* for that many in all */
    void (*changed)(sward_world *world, size_t first, size_t count); /* added or updated */
    void (*removed)(sward_world *world, size_t index);
    sward_status (*admit)(sward_world *world, const NewThings *things, sward_error *error);

    /* For what a thing has in another list. `attach` is false if there is no memory. */
    bool (*attach)(sward_world *world, size_t index);
    void (*detach)(sward_world *world, size_t index);
} Kind;

static Roster *roster_of(sward_world *world, const Kind *kind) {
    return (Roster *)((char *)world + kind->roster);
}

static void remove_at(sward_world *world, const Kind *kind, size_t index) {
    if (kind->detach)
        kind->detach(world, index);
    sward_roster_remove(roster_of(world, kind), &world->memory, index);
    if (kind->removed)
        kind->removed(world, index);
}

static sward_status put_in(sward_world *world, const Kind *kind, const void *desc, uint32_t *id,
                           sward_error *error) {
    DEFAULT_FLOAT_ENV;
    Roster *roster = roster_of(world, kind);
    size_t first = roster->things.count;
    NewThings adding;
    TRY(sward_roster_prepare(roster, &world->memory, desc, &adding, error));
    if (kind->admit)
        TRY(kind->admit(world, &adding, error));
    if (kind->make_room && !kind->make_room(world, first + adding.count))
        return NO_MEMORY(error);
    TRY(sward_roster_commit(roster, &world->memory, &adding, world->clock, id, error));
    if (kind->changed)
        kind->changed(world, first, adding.count);
    for (size_t i = first; kind->attach && i < roster->things.count; i++)
        if (!kind->attach(world, i)) {
            while (roster->things.count > first)
                remove_at(world, kind, roster->things.count - 1);
            return NO_MEMORY(error);
        }
    return SWARD_OK;
}

static sward_status update(sward_world *world, const Kind *kind, uint32_t id, const void *desc,
                           sward_error *error) {
    DEFAULT_FLOAT_ENV;
    size_t index;
    TRY(sward_roster_find(roster_of(world, kind), id, &index, error));
    if (kind->admit) {
        NewThings checked;
        TRY(sward_roster_check(roster_of(world, kind), desc, &checked, error));
        TRY(kind->admit(world, &checked, error));
    }
    TRY(sward_roster_update(roster_of(world, kind), &world->memory, index, desc, world->clock,
                            error));
    if (kind->changed)
        kind->changed(world, index, 1);
    if (kind->detach)
        kind->detach(world, index);
    return !kind->attach || kind->attach(world, index) ? SWARD_OK : NO_MEMORY(error);
}

static sward_status take_away(sward_world *world, const Kind *kind, uint32_t id,
                              sward_error *error) {
    DEFAULT_FLOAT_ENV;
    size_t index;
    TRY(sward_roster_find(roster_of(world, kind), id, &index, error));
    remove_at(world, kind, index);
    return SWARD_OK;
}

static bool room_for_zones(sward_world *world, size_t count) {
    return sward_zones_reserve(&world->wind.zones, &world->memory, count);
}

static bool room_for_shelters(sward_world *world, size_t count) {
    return sward_shelters_reserve(&world->wind.shelters, &world->memory, count);
}

static bool room_for_forces(sward_world *world, size_t count) {
    (void)count;
    return sward_plants_expect_forces(&world->plants, &world->memory);
}

static bool room_for_rain(sward_world *world, size_t count) {
    return sward_rains_reserve(&world->wildfire.rains, &world->plants, &world->memory, count);
}

static bool room_for_projectiles(sward_world *world, size_t count) {
    return room_for_forces(world, count) &&
           sward_table_reserve(&world->projectiles.table, &world->memory, count);
}

static void projectile_lost(sward_world *world, size_t index) {
    (void)index;
    sward_projectiles_forget(&world->projectiles);
}

static sward_status admit_crossings(sward_world *world, const NewThings *things,
                                    sward_error *error) {
    return sward_crossings_prepare(&world->land.crossings, &world->memory, &world->land.rivers,
                                   things, error);
}

static void crossings_changed(sward_world *world, size_t first, size_t count) {
    Land *land = &world->land;
    sward_crossings_lay(&land->crossings, &land->rivers, &land->terrain, first, count);
    world->wind.stale = true;
}

static void crossing_lost(sward_world *world, size_t index) {
    sward_bodies_wake_within(&world->bodies, &world->land.crossings.tree.boxes.items[index]);
    sward_crossings_forget(&world->land.crossings, index);
    world->wind.stale = true;
}

static sward_status admit_bodies(sward_world *world, const NewThings *things, sward_error *error) {
    const sward_body_desc *desc = (const void *)things->desc;
    return sward_bodies_reserve(&world->bodies, &world->memory,
                                world->bodies.list.count + things->count) &&
                   (!desc->bend.given || room_for_forces(world, 0))
               ? SWARD_OK
               : NO_MEMORY(error);
}

static void bodies_changed(sward_world *world, size_t first, size_t count) {
    sward_bodies_set(&world->bodies, &world->land, first, count);
}

static void body_lost(sward_world *world, size_t index) {
    sward_bodies_forget(&world->bodies, index);
}

static bool room_for_walkers(sward_world *world, size_t count) {
    return room_for_forces(world, count) &&
           sward_walkers_reserve(&world->walkers, &world->memory, count);
}

static void walkers_changed(sward_world *world, size_t first, size_t count) {
    sward_walkers_set(&world->walkers, &world->land, first, count);
}

static void walker_lost(sward_world *world, size_t index) {
    sward_table_remove(&world->walkers.table, index, 1);
    world->walkers.is_indexed = false;
}

static sward_status admit_projectiles(sward_world *world, const NewThings *things,
                                      sward_error *error) {
    const char *owner = ((const sward_projectile_desc *)(const void *)things->desc)->owner;
    const Names *names = &world->walkers.roster.names;
    if (owner && !sward_map_find(&names->users, sward_names_tag(names, owner)))
        return REFUSE(error, "projectiles.owner",
                      "no walker is called \"%.80s\"; add it first, or leave this out", owner);
    return SWARD_OK;
}

static void wind_lost(sward_world *world, size_t index) {
    (void)index;
    world->wind.stale = true;
}

static void wind_changed(sward_world *world, size_t first, size_t count) {
    (void)count;
    wind_lost(world, first);
}

/* Defines what SWARD_THING declares, and a typeless `add` for the table below. */
#define THING(name, roster, ...)                                                               \
    static const Kind name##_kind = {offsetof(sward_world, roster), __VA_ARGS__};              \
    void sward_##name##_init(sward_##name##_desc *desc, size_t struct_size) {                  \
        sward_desc_init(&sward_##name##_fields, desc, struct_size);                            \
    }                                                                                          \
    sward_status sward_##name##_add(sward_world *world, const sward_##name##_desc *desc,       \
                                    sward_##name##_id *id, sward_error *error) {               \
        return put_in(world, &name##_kind, desc, id ? &id->value : NULL, error);               \
    }                                                                                          \
    sward_status sward_##name##_update(sward_world *world, sward_##name##_id id,               \
                                       const sward_##name##_desc *desc, sward_error *error) {  \
        return update(world, &name##_kind, id.value, desc, error);                             \
    }                                                                                          \
    sward_status sward_##name##_remove(sward_world *world, sward_##name##_id id,               \
                                       sward_error *error) {                                   \
        return take_away(world, &name##_kind, id.value, error);                                \
    }                                                                                          \
    static sward_status add_##name(sward_world *world, const void *desc, sward_error *error) { \
        return sward_##name##_add(world, desc, NULL, error);                                   \
    }

THING(crossing, land.crossings.roster, NULL, crossings_changed, crossing_lost,
      .admit = admit_crossings)
THING(projectile, projectiles.roster, room_for_projectiles, .removed = projectile_lost,
      .admit = admit_projectiles)
THING(body, bodies.roster, NULL, bodies_changed, body_lost, .admit = admit_bodies)
THING(walker, walkers.roster, room_for_walkers, walkers_changed, .removed = walker_lost)
THING(zone, wind.zones.roster, room_for_zones, wind_changed, .removed = wind_lost)
THING(shelter, wind.shelters.roster, room_for_shelters, wind_changed, wind_lost,
      .attach = sward_shelter_solidify, .detach = sward_shelter_dissolve)
THING(bender, forces.benders.roster, .make_room = room_for_forces)
THING(explosion, forces.explosions.roster, .make_room = room_for_forces)
THING(fire, wildfire.fires, .make_room = NULL)
THING(rain, wildfire.rains.roster, .make_room = room_for_rain)
THING(probe, probes.roster, sward_probes_make_room, sward_probes_read,
      .removed = sward_probes_forget)

const ThingList sward_thing_lists[THING_LISTS] = {
    {&sward_crossing_fields, add_crossing},   {&sward_body_fields, add_body},
    {&sward_walker_fields, add_walker},       {&sward_zone_fields, add_zone},
    {&sward_shelter_fields, add_shelter},     {&sward_bender_fields, add_bender},
    {&sward_explosion_fields, add_explosion}, {&sward_fire_fields, add_fire},
    {&sward_rain_fields, add_rain},           {&sward_projectile_fields, add_projectile},
    {&sward_probe_fields, add_probe},
};
