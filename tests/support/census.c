#include "support/census.h"

#include "plants/tiles/whole_recipe.h"
#include "world/world.h"

/* What a thing in an event is: a bit for its list, and any of the bits after those. */
#define IS(list) (UINT32_C(1) << SWARD_LIST_##list)
enum {
    TILED = 1 << 20,
    UNTILED = 1 << 21,
    MASKED = 1 << 22,   /* a tiled plant whose area is a mask */
    BY_FRONT = 1 << 23, /* a plant whose species has a `spread_speed` */
    BY_ROLLS = 1 << 24,
    HULL = 1 << 25,
    MESH = 1 << 26,
    SHELTER = 1 << 27, /* the body of a solid shelter */
    FALLEN = 1 << 28   /* the body of a plant */
};

static uint32_t plant_traits(const sward_world *world, uint32_t id) {
    sward_plant_info info = sward_plant_info_defaults();
    if (sward_plant_info_get(world, id, &info, NULL) != SWARD_OK)
        return 0;
    const Species *species = sward_species_by_id(&world->plants.species_table, info.species.value);
    const Patch *tiled = sward_tiled_patch_of(&world->plants, id);
    bool is_masked = tiled && whole_recipe(tiled->recipe)->desc.area.kind == SWARD_AREA_MASK;
    return (tiled ? TILED : UNTILED) | (is_masked ? MASKED : 0) |
           (species->has_spread_speed ? BY_FRONT : BY_ROLLS);
}

static uint32_t body_traits(const sward_world *world, uint32_t id) {
    size_t row;
    if (sward_entities_find(&world->bodies.entities, id, &row, NULL) != SWARD_OK)
        return 0;
    ShapeType shape = world->bodies.list.items[row].shape.type;
    uint32_t traits = (shape == SHAPE_HULL ? HULL : 0) | (shape == SHAPE_MESH ? MESH : 0) |
                      (body_plant_id(&world->bodies, row) != NO_PLANT ? FALLEN : 0);
    EACH_ENTITY (shelter, &world->wind.shelters.entities)
        traits |= shelter_body_id(shelter).plus_one == id + 1 ? SHELTER : 0;
    return traits;
}

static uint32_t traits_of(const sward_world *world, sward_list table, uint32_t id) {
    return UINT32_C(1) << table | (table == SWARD_LIST_PLANTS   ? plant_traits(world, id)
                                   : table == SWARD_LIST_BODIES ? body_traits(world, id)
                                                                : 0);
}

static bool shows_tiles(const sward_world *world) {
    return world->plants.tiles.shown_count > 0;
}

static bool has_heights(const sward_world *world) {
    return world->land.terrain.heights != NULL;
}

static bool has_lake(const sward_world *world) {
    return world->land.lakes.table.count > 0;
}

static bool has_river(const sward_world *world) {
    return world->land.rivers.users.count > 0;
}

static bool occludes(const sward_world *world) {
    return has_occluders(&world->bodies.occluders);
}

static bool rains_on_tiles(const sward_world *world) {
    return world->wildfire.rains.history.showers.count > 0;
}

static bool shown_tile_flutters(const sward_world *world) {
    const Plants *plants = &world->plants;
    for (size_t row = plants->untiled.rows; row < table_shown_rows(&plants->rows.table); row++)
        if (plants->rows.bend_x[row] != 0 &&
            sward_species_by_id(&plants->species_table, plants->rows.species[row])->desc->flutter >
                0)
            return true;
    return false;
}

static bool rain_is_waiting(const sward_world *world) {
    const EntityList *rains = &world->wildfire.rains.entities;
    return rains->schedule.active.count < rains->count;
}

static bool roof_has_gone_since_rain(const sward_world *world) {
    const PastRoofs *roofs = &world->wildfire.rains.history.roofs;
    for (size_t i = 0; i < roofs->list.count; i++)
        if (roofs->list.items[i].eras.end != OPEN_ERA)
            return true;
    return false;
}

static bool front_enters_tiles(const sward_world *world) {
    const Front *front = &world->wildfire.front;
    size_t untiled = world->plants.untiled.rows;
    for (size_t i = 0; i < front->due.count; i++)
        if (front->due.items[i].source.row < untiled && front->due.items[i].target.row >= untiled)
            return true;
    return false;
}

#define EVENT(type) (UINT32_C(1) << SWARD_EVENT_##type)
#define CONTACT (EVENT(HIT) | EVENT(IMPACT))

/* Either an event whose two things have at least these traits, or a test of the world's state. */
typedef struct Sign {
    const char *name;
    EventTypeSet types;
    uint32_t subject, other;
    bool (*holds)(const sward_world *world);
} Sign;

static const Sign features[] = {{"tiled plants", EVENT(IGNITE), TILED},
                                {"untiled plants", EVENT(IGNITE), UNTILED},
                                {"masks", EVENT(IGNITE), MASKED},
                                {"fronts", EVENT(IGNITE), BY_FRONT},
                                {"rolls", EVENT(IGNITE), BY_ROLLS},
                                {"embers", EVENT(EMBER_LAUNCH)},
                                {"burning bodies", EVENT(IGNITE), IS(BODIES)},
                                {"cutters", EVENT(CUT), 0, IS(CUTTERS)},
                                {"acts", EVENT(CUT), 0, IS(WALKERS)},
                                {"damage", EVENT(SCORCH)},
                                {"hulls", CONTACT, 0, HULL},
                                {"meshes", CONTACT, 0, MESH},
                                {"solid shelters", CONTACT, 0, SHELTER},
                                {"solid trunks", CONTACT, 0, IS(PLANTS)},
                                {"views", .holds = shows_tiles},
                                {"heights", .holds = has_heights},
                                {"lakes", .holds = has_lake},
                                {"rivers", .holds = has_river},
                                {"occlusion", .holds = occludes},
                                {"rain", .holds = rains_on_tiles},
                                {"flutter", .holds = shown_tile_flutters},
                                {"schedules", .holds = rain_is_waiting}};

static const Sign meetings[] = {
    {"a cutter cuts a tiled plant", EVENT(CUT), TILED, IS(CUTTERS)},
    {"an act cuts a tiled plant", EVENT(CUT), TILED, IS(WALKERS)},
    {"an act lights a tiled plant", EVENT(IGNITE), TILED, IS(WALKERS)},
    {"a body lights a tiled front", EVENT(IGNITE), TILED | BY_FRONT, IS(BODIES)},
    {"a brand lights a tiled front", EVENT(EMBER_LAND), 0, TILED | BY_FRONT},
    {"a brand lights an untiled plant", EVENT(EMBER_LAND), 0, UNTILED},
    {"rain puts out a tiled front", EVENT(EXTINGUISH), TILED | BY_FRONT, IS(RAIN)},
    {"rain puts out a body", EVENT(EXTINGUISH), IS(BODIES), IS(RAIN)},
    {"a tiled plant burns out", EVENT(BURN_OUT), TILED},
    {"a tiled plant breaks", EVENT(BREAK), TILED},
    {"a masked plant regrows", EVENT(REGROW), MASKED},
    {"a fire lights a hull", EVENT(IGNITE), HULL, IS(FIRES)},
    {"a body burns out", EVENT(BURN_OUT), IS(BODIES), IS(FIRES)},
    {"a shock breaks a body", EVENT(BREAK), IS(BODIES), IS(EXPLOSIONS)},
    {"a body bursts", EVENT(EXPLOSION), 0, IS(BODIES)},
    {"a blast reaches a hull", EVENT(BLAST), HULL},
    {"a blast reaches a walker", EVENT(BLAST), IS(WALKERS)},
    {"a fire scorches a fallen tree", EVENT(SCORCH), FALLEN},
    {"a fire scorches a walker", EVENT(SCORCH), IS(WALKERS), IS(FIRES)},
    {"a walker hits a body", EVENT(IMPACT), IS(WALKERS), IS(BODIES)},
    {"a body hits a tiled trunk", EVENT(IMPACT), IS(BODIES), TILED},
    {"a hull hits a mesh", EVENT(IMPACT), HULL, MESH},
    {"a body hits a solid shelter", EVENT(IMPACT), IS(BODIES), SHELTER},
    {"a shot hits a tiled trunk", EVENT(HIT), 0, TILED},
    {"a body falls in a river", EVENT(SPLASH), IS(BODIES), IS(RIVERS)},
    {"a hull falls in a lake", EVENT(SPLASH), HULL, IS(LAKES)},
    {"a roof goes after rain on tiles", .holds = roof_has_gone_since_rain},
    {"a front crosses from untiled plants to tiled ones", .holds = front_enters_tiles}};

static uint64_t find_signs(const Sign *signs, size_t count, const sward_world *world) {
    uint64_t found = 0;
    for (size_t i = 0; i < count; i++)
        found |= (uint64_t)(signs[i].holds && signs[i].holds(world)) << i;
    sward_event event = sward_event_defaults();
    for (size_t index = 0; sward_event_at(world, index, &event); index++) {
        uint32_t subject = traits_of(world, event.table, event.id),
                 other = traits_of(world, event.other_table, event.other_id);
        for (size_t i = 0; i < count; i++)
            if ((signs[i].types >> event.type & 1) && !(signs[i].subject & ~subject) &&
                !(signs[i].other & ~other))
                found |= UINT64_C(1) << i;
    }
    return found;
}

void census_add_step(Census *census, const sward_world *world) {
    census->features |= find_signs(features, COUNT_OF(features), world);
    census->meetings |= find_signs(meetings, COUNT_OF(meetings), world);
}

static const char *first_missing(const Sign *signs, size_t count, uint64_t found) {
    for (size_t i = 0; i < count; i++)
        if (!(found >> i & 1))
            return signs[i].name;
    return NULL;
}

const char *census_missing_feature(Census census) {
    return first_missing(features, COUNT_OF(features), census.features);
}

const char *census_missing_meeting(Census census) {
    return first_missing(meetings, COUNT_OF(meetings), census.meetings);
}
