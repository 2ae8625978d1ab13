/* The public calls that act on plants. They validate an act, and choose its plants. */
#include "world/acts.h"

#include "land/region.h"
#include "plants/plant_filter.h"
#include "plants/plant_index.h"
#include "plants/tiles/reach.h"
#include "platform/float_env.h"

/* An area's bounds are widened by this many metres, to cover their rounding to floats. */
#define BOUNDS_MARGIN 0.1

/* The counter of the random number that decides whether a partly covered plant is in an area. */
#define COVERAGE_DRAW SWARD_AREA_MASK

/* The row of a tiled target, until its tile has been woken. */
#define UNKNOWN_ROW UINT32_MAX

static const char *const act_names[] = {"ignite", "extinguish", "wet", "break",
                                        "cut",    "regrow",     NULL};

#define DESC sward_act_desc
static const Field act_fields[] = {
    {FIELD(act, ENUM), .default_value = {SWARD_ACT_UNSET}, .keywords = act_names},
    {FIELD(direction, REAL), .default_value = {SWARD_AUTO}, ANGLE_RANGE},
    {FIELD(dry_time, REAL), .default_value = {60}, TIME_RANGE},
    {FIELD(cause_table, ENUM), .keywords = sward_list_names},
    {FIELD(cause_id, INT), .min = INT32_MIN, .max = INT32_MAX}, /* the bits of a uint32_t */
};
static const FieldTable act_table = {FIELD_TABLE("act", act_fields)};
#undef DESC

#define DESC ActCall
static const Field call_fields[] = {
    {FIELD(filter, OBJECT), .table = &sward_plant_filter_fields},
    {FIELD(ids, ARRAY), .item_size = sizeof(uint32_t)},
    {FIELD(is_by_area, BOOL)},
    {FIELD(area, AREA)},
};
const FieldTable sward_act_call_fields = {FIELD_TABLE("act", call_fields), .base = &act_table};
#undef DESC

void sward_act_init(sward_act_desc *desc, size_t struct_size) {
    sward_desc_init(&act_table, desc, struct_size);
}

typedef struct Selection {
    sward_world *world;
    const ActCall *call;
    sward_plant_filter filter;
    Region region;
    ARRAY(SortItem) targets; /* as sward_act_on takes them */
} Selection;

static bool is_wanted(const Selection *selection, const Plants *plants, PlantRef plant) {
    return filter_accepts_row(&selection->filter, &plants->rows, plant.row) &&
           sward_act_applies(selection->world, plants, plant, selection->call->desc.act);
}

static bool is_wanted_plant(const Selection *selection, PlantRef plant) {
    const Plants *plants = &selection->world->plants;
    return sward_filter_accepts_species(&selection->filter, plants, plant_chunk(plants, plant)) &&
           is_wanted(selection, plants, plant);
}

static sward_status add_target(Selection *selection, uint32_t id, size_t row, sward_error *error) {
    return PUSH(&selection->world->memory, &selection->targets, (SortItem){id, (uint32_t)row})
               ? SWARD_OK
               : NO_MEMORY(error);
}

static sward_status select_by_ids(Selection *selection, sward_error *error) {
    const Plants *plants = &selection->world->plants;
    for (size_t i = 0; i < selection->call->id_count; i++) {
        uint32_t id = selection->call->ids[i];
        PlantRef plant;
        if (sward_tiled_patch_of(plants, id))
            TRY(add_target(selection, id, UNKNOWN_ROW, error));
        else if (!sward_plant_find(plants, id, &plant))
            return sward_reject_plant_id(plants, id, error);
        else if (is_wanted_plant(selection, plant))
            TRY(add_target(selection, id, plant.row, error));
    }
    return SWARD_OK;
}

/* The whole world includes the plants that were listed outside its bounds. */
static bool is_in_area(const Selection *selection, const Plants *plants, PlantRef plant) {
    return selection->call->area.kind == SWARD_AREA_WORLD ||
           sward_region_coverage(&selection->region, vec3_xz(plant_root(plants, plant.row))) >
               random_unit(plant_key(plants, plant), COVERAGE_DRAW);
}

/* An ignition that is due keeps its tile awake, as a burning plant does. */
static SearchScope act_scope(const Selection *selection) {
    const ActCall *call = selection->call;
    SearchScope scope = sward_filter_scope(&selection->filter);
    scope.only = call->desc.act == SWARD_ACT_EXTINGUISH ? SWARD_ONLY_BURNING : scope.only;
    scope.only_changed = call->desc.act == SWARD_ACT_REGROW;
    scope.region = call->area.kind == SWARD_AREA_WORLD ? NULL : &selection->region;
    return scope;
}

static sward_status reject_too_many(sward_error *error) {
    return REJECT(error, "act",
                  "reaches " TOO_MANY_TILES "; act on a part at a time, some seconds apart");
}

static sward_status select_by_area(Selection *selection, sward_error *error) {
    sward_world *world = selection->world;
    const Plants *plants = &world->plants;
    Region *region = &selection->region;
    sward_forests_update_bvh(&world->land.forests);
    TRY(sward_region_init(region, &world->memory, &selection->call->area, &world->land, "act.area",
                          error));
    Aabb bounds =
        aabb_from_rect(region->area->kind == SWARD_AREA_WORLD ? sward_plants_bounds(plants)
                                                              : (Rect){region->min, region->max},
                       BOUNDS_MARGIN);
    bounds.min[AXIS_Y] = -UNBOUNDED;
    bounds.max[AXIS_Y] = UNBOUNDED;
    SearchScope scope = act_scope(selection);
    uint64_t limit = max_ids_in_reach(plants);
    if (sward_scope_count_ids(&scope, plants, aabb_rect(bounds), limit) > limit)
        return reject_too_many(error);

    ChunkSearch search;
    EACH_WANTED_CHUNK (search, plants, slab_box(bounds), &scope) {
        if (!sward_filter_accepts_species(&selection->filter, plants, search.chunk))
            continue;
        bool is_tiled = search.chunk->first >= search.plants->untiled.rows;
        EACH_BIT (block, sward_chunk_search_blocks(&search, 0))
            EACH_BLOCK_ROW (row, search.chunk, block) {
                PlantRef plant = {search.chunk_index, row};
                if (is_wanted(selection, search.plants, plant) &&
                    is_in_area(selection, search.plants, plant))
                    TRY(add_target(selection, search.plants->rows.id[row],
                                   is_tiled ? UNKNOWN_ROW : row, error));
            }
    }
    return SWARD_OK;
}

/* Sorts the targets by id, and drops repeats. Returns false if out of memory. */
static bool sort_targets(Selection *selection) {
    size_t count = selection->targets.count, kept = 1;
    if (count < 2)
        return true;
    if (!RESERVE(&selection->world->memory, &selection->targets, 2 * count))
        return false;
    SortItem *targets = selection->targets.items;
    sward_radix_sort(targets, targets + count, count);
    for (size_t i = 1; i < count; i++)
        if (targets[i].key != targets[kept - 1].key)
            targets[kept++] = targets[i];
    selection->targets.count = kept;
    return true;
}

/* Wakes the tiles of the targets, which are sorted. That changes no play, so it is never undone. */
static sward_status wake_targets(const Selection *selection, sward_error *error) {
    sward_world *world = selection->world;
    Plants *plants = &world->plants;
    uint64_t id_count = 0;
    uint32_t tile_end = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < selection->targets.count; i++) {
        uint32_t id = (uint32_t)selection->targets.items[i].key;
        if (selection->targets.items[i].index != UNKNOWN_ROW || id < tile_end)
            continue;
        const Patch *patch = sward_tiled_patch_of(plants, id);
        id_count += patch->recipe->grid.slots;
        tile_end = tile_id_of_plant(patch, id) + patch->recipe->grid.slots;
        ok = sward_tile_want(plants, &world->memory, tile_id_of_plant(patch, id));
    }
    if (!ok || id_count > max_ids_in_reach(plants)) {
        plants->tiles.wanted.count = 0;
        return ok ? reject_too_many(error) : NO_MEMORY(error);
    }
    return sward_tiles_wake_wanted(plants, &world->memory, &world->jobs) ? SWARD_OK
                                                                         : NO_MEMORY(error);
}

/* Gives the tiled targets their rows, and drops those that are not wanted. */
static sward_status find_tiled_rows(Selection *selection, sward_error *error) {
    const Plants *plants = &selection->world->plants;
    TRY(wake_targets(selection, error));
    size_t kept = 0;
    for (size_t i = 0; i < selection->targets.count; i++) {
        uint32_t id = (uint32_t)selection->targets.items[i].key;
        PlantRef plant;
        if (!sward_plant_find(plants, id, &plant))
            return sward_reject_plant_id(plants, id, error);
        if (is_wanted_plant(selection, plant))
            selection->targets.items[kept++] = (SortItem){id, plant.row};
    }
    selection->targets.count = kept;
    return SWARD_OK;
}

static sward_status select_and_act(Selection *selection, sward_error *error) {
    sward_world *world = selection->world;
    const ActCall *call = selection->call;
    TRY(sward_fields_check(&sward_act_call_fields, call, "act", error));
    if (!sward_is_valid_ref((EntityRef){call->desc.cause_table, call->desc.cause_id}))
        return REJECT(error, "act.cause_id", "nothing in its table can have the id %lu",
                      (unsigned long)call->desc.cause_id);
    /* A log does not hold the filter's size. */
    sward_plant_filter filter = call->filter;
    filter.struct_size = sizeof filter;
    TRY(sward_plant_filter_import(&world->plants, &filter, &selection->filter, error));
    TRY(call->is_by_area ? select_by_area(selection, error) : select_by_ids(selection, error));
    if (!sort_targets(selection))
        return NO_MEMORY(error);
    if (has_tiles(&world->plants))
        TRY(find_tiled_rows(selection, error));
    return sward_act_on(world, call, selection->targets.items, selection->targets.count)
               ? SWARD_OK
               : NO_MEMORY(error);
}

sward_status sward_act_call(sward_world *world, const ActCall *call, size_t *affected,
                            sward_error *error) {
    DEFAULT_FLOAT_ENV;
    Selection selection = {world, .call = call};
    sward_status status = select_and_act(&selection, error);
    if (affected && status == SWARD_OK)
        *affected = selection.targets.count;
    sward_region_release(&selection.region, &world->memory);
    sward_release(&world->memory, selection.targets.items);
    return sward_log_call(world, status, &(Call){VERB_ACT, &sward_act_call_fields, .desc = call});
}

/* Completes a call from a host's description, and makes it. */
static sward_status act_as_described(sward_world *world, const sward_act_desc *desc, ActCall call,
                                     size_t *affected, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    if (affected)
        *affected = 0;
    TRY(sward_desc_import(&act_table, desc, &call.desc, error));
    call.desc.struct_size = sizeof call;
    if (call.desc.filter)
        TRY(sward_desc_import(&sward_plant_filter_fields, call.desc.filter, &call.filter, error));
    return sward_act_call(world, &call, affected, error);
}

sward_status sward_plants_act(sward_world *world, const sward_act_desc *desc, const uint32_t *ids,
                              size_t id_count, size_t *affected, sward_error *error) {
    return act_as_described(world, desc,
                            (ActCall){.ids = id_count > 0 ? ids : NULL, .id_count = id_count},
                            affected, error);
}

sward_status sward_plants_act_in_area(sward_world *world, const sward_act_desc *desc,
                                      sward_area area, size_t *affected, sward_error *error) {
    return act_as_described(world, desc, (ActCall){.is_by_area = true, .area = area}, affected,
                            error);
}

sward_status sward_plant_act(sward_world *world, uint32_t id, sward_act act, sward_error *error) {
    sward_act_desc desc = sward_act_defaults();
    desc.act = act;
    return sward_plants_act(world, &desc, &id, 1, NULL, error);
}
