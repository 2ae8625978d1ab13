#include "simulation/damage.h"

#include "util/columns.h"

typedef struct DamageSearch {
    sward_event_type type;
    double time;
    DamageVisitor *visit;
    void *context;
} DamageSearch;

static bool visit_batch(void *context, const sward_plant_batch *plants) {
    const DamageSearch *search = context;
    for (size_t i = 0; i < plants->count; i++)
        search->visit(search->context, &(Damage){search->type, plants->id[i], plants->x[i],
                                                 plants->z[i], search->time});
    return true;
}

void visit_earlier_damage(const sward_world *world, const sward_visit_desc *region,
                          DamageVisitor *visit, void *context) {
    if (sward_world_frame(world) == 0)
        return;
    DamageSearch search = {SWARD_EVENT_IGNITE, sward_world_time(world), visit, context};
    sward_plant_filter filter = sward_plant_filter_defaults();
    filter.only = SWARD_ONLY_BURNING | SWARD_ONLY_BURNT;
    sward_plants_visit(world, region, &filter, visit_batch, &search, NULL);

    search.type = SWARD_EVENT_BREAK;
    filter.only = SWARD_ONLY_BROKEN;
    sward_plants_visit(world, region, &filter, visit_batch, &search, NULL);
}

void visit_new_damage(const sward_world *world, DamageVisitor *visit, void *context) {
    size_t count;
    const uint8_t *types = column_data(world, "events.type", &count);
    if (count == 0)
        return;
    const uint8_t *tables = column_data(world, "events.table", &count);
    const uint32_t *ids = column_data(world, "events.id", &count);
    const double *times = column_data(world, "events.time", &count);
    const float *x = column_data(world, "events.x", &count),
                *z = column_data(world, "events.z", &count);
    for (size_t i = 0; i < count; i++)
        if (tables[i] == SWARD_LIST_PLANTS &&
            (types[i] == SWARD_EVENT_IGNITE || types[i] == SWARD_EVENT_BREAK))
            visit(context, &(Damage){(sward_event_type)types[i], ids[i], x[i], z[i], times[i]});
}
