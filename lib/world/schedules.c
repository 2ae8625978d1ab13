#include "world/schedules.h"

#include "world/entity_type.h"

static bool period_is_over(const Entity *entity, const void *context) {
    const sward_world *world = context;
    return entity->end != SWARD_NEVER && step_fraction(world->clock, entity->end) <= 0;
}

static bool explosion_is_over(const Entity *explosion, const void *context) {
    const sward_world *world = context;
    return sward_explosion_is_over(explosion, world->clock);
}

static bool fire_is_over(const Entity *fire, const void *context) {
    const sward_world *world = context;
    return sward_wildfire_is_flame_over(&world->wildfire, fire, world->clock);
}

/* When the entities of a type are over, and what then becomes of them. */
typedef struct EndRule {
    const EntityType *type;

    /* Whether the entity has no part in the step that ends at the world's clock, or in any later
     * one. It may depend only on saved state, so that a restored world retires in the same frame.
     */
    bool (*is_over)(const Entity *entity, const void *world);

    Ending ending, ending_with_retire;
} EndRule;

/* Projectiles are not here, because they remove themselves in the step in which they are spent.
 * Removal by these rules runs none of the type's hooks. */
static const EndRule end_rules[] = {
    {&sward_zone_entity_type, period_is_over, ENDING_KEEP, ENDING_REMOVE},
    {&sward_shelter_entity_type, period_is_over, ENDING_KEEP, ENDING_KEEP},
    {&sward_bender_entity_type, period_is_over, ENDING_KEEP, ENDING_REMOVE},
    {&sward_cutter_entity_type, period_is_over, ENDING_KEEP, ENDING_REMOVE},
    {&sward_view_entity_type, period_is_over, ENDING_KEEP, ENDING_REMOVE},
    {&sward_explosion_entity_type, explosion_is_over, ENDING_REMOVE, ENDING_REMOVE},
    {&sward_fire_entity_type, fire_is_over, ENDING_KEEP, ENDING_REMOVE},
    {&sward_rain_entity_type, period_is_over, ENDING_KEEP, ENDING_REMOVE},
};

void sward_world_advance_schedules(sward_world *world) {
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++)
        sward_schedule_advance(entities_of(world, sward_entity_types[i]), world->clock);
    for (const EndRule *rule = end_rules; rule < end_rules + COUNT_OF(end_rules); rule++)
        sward_entities_end_if(entities_of(world, rule->type), &world->memory,
                              world->desc.retire == SWARD_ON ? rule->ending_with_retire
                                                             : rule->ending,
                              rule->is_over, world);
}

void sward_world_rebuild_schedules(sward_world *world) {
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++)
        sward_schedule_rebuild(entities_of(world, sward_entity_types[i]), world->clock);
}
