/* The public call that visits the plants of a region. */
#include "plants/plant_visit.h"
#include "platform/float_env.h"
#include "world/world.h"

#include <sward/plant_visits.h>

static const char *const patches_names[] = {"all", "untiled", "tiled", NULL};

#define DESC sward_visit_desc
static const Field visit_fields[] = {
    {FIELD(min, REAL), .length = 2, .default_value = {-WORLD_BOUND, -WORLD_BOUND},
     .min = -SWARD_NEVER, .max = SWARD_NEVER, .unit = "m"},
    {FIELD(max, REAL), .length = 2, .default_value = {WORLD_BOUND, WORLD_BOUND},
     .min = -SWARD_NEVER, .max = SWARD_NEVER, .unit = "m"},
    {FIELD(patches, ENUM), .keywords = patches_names},
    {FIELD(limit, REAL), .min = 1, .max = SWARD_NEVER, .allow_zero = true},
};
static const FieldTable visit_table = {FIELD_TABLE("visit", visit_fields)};
#undef DESC

void sward_visit_init(sward_visit_desc *desc, size_t struct_size) {
    sward_desc_init(&visit_table, desc, struct_size);
}

typedef struct HostVisitor {
    sward_plant_visitor *visit;
    void *context;
} HostVisitor;

static bool pass_to_host(void *context, const PlantRun *run) {
    const HostVisitor *host = context;
#define VALUES(name) .name = (run->rows->name + run->range.first)
    sward_plant_batch batch = {sizeof batch,
                               run->range.count,
                               VALUES(id),
                               VALUES(species),
                               VALUES(x),
                               VALUES(y),
                               VALUES(z),
                               VALUES(yaw),
                               VALUES(scale),
                               VALUES(bend_x),
                               VALUES(bend_z),
                               VALUES(dissolve),
                               VALUES(fall),
                               VALUES(state),
                               VALUES(fire),
                               .weight = run->weight,
                               .min = run->ground.min,
                               .max = run->ground.max};
#undef VALUES
    return host->visit(host->context, &batch);
}

sward_status sward_plants_visit(const sward_world *world, const sward_visit_desc *user_desc,
                                const sward_plant_filter *user_filter, sward_plant_visitor *visitor,
                                void *context, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    sward_visit_desc desc;
    sward_plant_filter filter;
    TRY(sward_desc_import(&visit_table, user_desc, &desc, error));
    TRY(sward_plant_filter_import(&world->plants, user_filter, &filter, error));
    if (desc.min.x > desc.max.x || desc.min.z > desc.max.z)
        return REJECT(error, "visit.max", "is below \"min\"; swap the corners");
    if (!visitor)
        return REJECT(error, "visit", "is NULL; give a function to receive the plants");
    PlantVisit visit = {&world->plants,
                        {desc.min, desc.max},
                        user_filter ? &filter : NULL,
                        pass_to_host,
                        .context = &(HostVisitor){visitor, context}};
    bool goes_on = desc.patches == SWARD_VISIT_TILED || sward_visit_untiled(&visit);
    if (goes_on && desc.patches != SWARD_VISIT_UNTILED)
        sward_visit_tiled(&visit, desc.limit);
    return SWARD_OK;
}
