/* The public calls that act on plants. They validate an act, and choose its plants. */
#include "world/acts.h"

#include "land/region.h"
#include "plants/plant_filter.h"
#include "plants/plant_index.h"
#include "platform/float_env.h"

/* An area's bounds are widened by this many metres, to cover their rounding to floats. */
#define BOUNDS_MARGIN 0.1

/* The counter of the random number that decides whether a partly covered plant is in an area. */
#define COVERAGE_DRAW SWARD_AREA_MASK

static const char *const act_names[] = {"ignite", "extinguish", "wet", "break",
                                        "cut",    "regrow",     NULL};

#define DESC sward_act_desc
static const Field act_fields[] = {
    {FIELD(act, ENUM), .default_value = {-1}, .keywords = act_names},
    {FIELD(direction, REAL), .default_value = {SWARD_AUTO}, ANGLE_RANGE},
    {FIELD(dry_time, REAL), .default_value = {60}, TIME_RANGE},
    {FIELD(cause_table, ENUM), .keywords = sward_list_names},
    {FIELD(cause_id, INT), .max = MAX_ID},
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

static bool is_wanted(const Selection *selection, PlantRef plant) {
    const Plants *plants = &selection->world->plants;
    return filter_accepts_row(&selection->filter, &plants->rows, plant.row) &&
           sward_act_applies(selection->world, plant, selection->call->desc.act);
}

static sward_status add_target(Selection *selection, uint32_t row, sward_error *error) {
    sward_world *world = selection->world;
    return PUSH(&world->memory, &selection->targets, (SortItem){world->plants.rows.id[row], row})
               ? SWARD_OK
               : NO_MEMORY(error);
}

static sward_status select_by_ids(Selection *selection, sward_error *error) {
    const Plants *plants = &selection->world->plants;
    for (size_t i = 0; i < selection->call->id_count; i++) {
        size_t row;
        TRY(sward_plant_row(selection->world, selection->call->ids[i], &row, error));
        PlantRef plant = sward_plant_at_row(plants, (uint32_t)row);
        if (sward_filter_accepts_species(&selection->filter, plants, plant_chunk(plants, plant)) &&
            is_wanted(selection, plant))
            TRY(add_target(selection, plant.row, error));
    }
    return SWARD_OK;
}

/* The whole world includes the plants that were listed outside its bounds. */
static bool is_in_area(const Selection *selection, PlantRef plant) {
    const Plants *plants = &selection->world->plants;
    return selection->call->area.kind == SWARD_AREA_WORLD ||
           sward_region_coverage(&selection->region, vec3_xz(plant_root(plants, plant.row))) >
               random_unit(plant_key(plants, plant), COVERAGE_DRAW);
}

static sward_status select_by_area(Selection *selection, sward_error *error) {
    sward_world *world = selection->world;
    const Plants *plants = &world->plants;
    Region *region = &selection->region;
    sward_forests_update_bvh(&world->land.forests);
    TRY(sward_region_init(region, &world->memory, &selection->call->area, &world->land, "act.area",
                          error));
    Aabb bounds = aabb_from_rect(
        region->area->kind == SWARD_AREA_WORLD ? plants->bounds : (Rect){region->min, region->max},
        BOUNDS_MARGIN);
    bounds.min[AXIS_Y] = -UNBOUNDED;
    bounds.max[AXIS_Y] = UNBOUNDED;

    ChunkSearch search;
    EACH_CHUNK_NEAR (search, plants, slab_box(bounds)) {
        if (search.plants != plants)
            continue;
        if (!sward_filter_accepts_species(&selection->filter, plants, search.chunk))
            continue;
        EACH_BIT (block, sward_chunk_search_blocks(&search, 0))
            EACH_BLOCK_ROW (row, search.chunk, block) {
                PlantRef plant = {search.chunk_index, row};
                if (is_wanted(selection, plant) && is_in_area(selection, plant))
                    TRY(add_target(selection, row, error));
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

static sward_status select_and_act(Selection *selection, sward_error *error) {
    sward_world *world = selection->world;
    const ActCall *call = selection->call;
    TRY(sward_fields_check(&sward_act_call_fields, call, "act", error));
    /* A log does not hold the filter's size. */
    sward_plant_filter filter = call->filter;
    filter.struct_size = sizeof filter;
    TRY(sward_plant_filter_import(&world->plants, &filter, &selection->filter, error));
    TRY(call->is_by_area ? select_by_area(selection, error) : select_by_ids(selection, error));
    return sort_targets(selection) &&
                   sward_act_on(world, call, selection->targets.items, selection->targets.count)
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

sward_status sward_plants_act_in(sward_world *world, const sward_act_desc *desc, sward_area area,
                                 size_t *affected, sward_error *error) {
    return act_as_described(world, desc, (ActCall){.is_by_area = true, .area = area}, affected,
                            error);
}

sward_status sward_plant_act(sward_world *world, uint32_t id, sward_act act, sward_error *error) {
    sward_act_desc desc = sward_act_defaults();
    desc.act = act;
    return sward_plants_act(world, &desc, &id, 1, NULL, error);
}
