/* Adds, updates, removes and reads back entities of any type, and runs the type's hooks. */
#include "world/entity_type.h"

#include "base/sorted_ids.h"
#include "platform/float_env.h"

#include <stdlib.h>

void sward_entity_remove_at(sward_world *world, const EntityType *type, size_t index) {
    if (type->before_removal)
        type->before_removal(world, index);
    sward_entities_remove(entities_of(world, type), &world->memory, index);
    if (type->on_removed)
        type->on_removed(world, index);
}

void sward_world_remove_doomed_bodies(sward_world *world) {
    Bodies *bodies = &world->bodies;
    uint32_t *rows = bodies->doomed.items;
    size_t count = bodies->doomed.count;
    if (count == 0)
        return;
    qsort(rows, count, sizeof *rows, compare_ids);
    for (size_t i = 0; i < count; i++)
        sward_body_entity_type.before_removal(world, rows[i]);
    sward_entities_remove_many(&bodies->entities, &world->memory, rows, count);
    sward_bodies_remove(bodies, rows, count);
    bodies->doomed.count = 0;
}

static sward_status add_checked(sward_world *world, const EntityType *type,
                                const CheckedDesc *checked, uint32_t *id, sward_error *error) {
    EntityList *entities = entities_of(world, type);
    TRY(sward_entities_make_room(entities, &world->memory, checked, error));
    if (type->prepare)
        TRY(type->prepare(world, checked, error));
    if (type->reserve && !type->reserve(world, entities->count + checked->count))
        return NO_MEMORY(error);
    return sward_entities_commit(entities, &world->memory, checked, world->clock, id, error);
}

/* Adds every copy of an entry. */
static sward_status add_entities(sward_world *world, const EntityType *type, const void *desc,
                                 uint32_t *id, sward_error *error) {
    EntityList *entities = entities_of(world, type);
    size_t first = entities->count;
    CheckedDesc checked;
    TRY(sward_entities_check(entities, desc, &checked, error));
    TRY(type->add ? type->add(world, &checked, id, error)
                  : add_checked(world, type, &checked, id, error));
    sward_events_note_user(&world->events, checked.common.user);
    if (type->on_changed)
        type->on_changed(world, first, checked.count);
    return SWARD_OK;
}

static sward_status update_at(sward_world *world, const EntityType *type, size_t index,
                              const void *desc, sward_error *error) {
    if (type->prepare) {
        CheckedDesc checked;
        TRY(sward_entities_check(entities_of(world, type), desc, &checked, error));
        checked.replaced = &entities_of(world, type)->items[index];
        TRY(type->prepare(world, &checked, error));
    }
    TRY(sward_entities_update(entities_of(world, type), &world->memory, index, desc, world->clock,
                              error));
    sward_events_note_user(&world->events, entity_user(&entities_of(world, type)->items[index]));
    if (type->on_changed)
        type->on_changed(world, index, 1);
    return SWARD_OK;
}

sward_status sward_entity_change(sward_world *world, const EntityType *type, Verb verb,
                                 uint32_t *id, const void *desc, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    ASSERT(verb == VERB_ADD || verb == VERB_UPDATE || verb == VERB_REMOVE);
    const EntityList *entities = entities_of(world, type);
    if (verb == VERB_ADD)
        return sward_log_call(world, add_entities(world, type, desc, id, error),
                              &(Call){verb, entities->fields, .desc = desc});
    size_t index;
    TRY(sward_entities_find(entities, *id, &index, error));
    if (verb == VERB_REMOVE) {
        sward_entity_remove_at(world, type, index);
        return sward_log_call(world, SWARD_OK, &(Call){verb, entities->fields, .id = *id});
    }

    _Alignas(max_align_t) char merged[MAX_DESC_SIZE];
    TRY(sward_desc_merge(entities->fields, desc, entity_desc(&entities->items[index]), merged,
                         error));

    /* The description may point into the old prototype, which must therefore live until the call
     * has been logged. */
    const Prototype *old = world->log.last ? sward_retain(entities->items[index].prototype) : NULL;
    sward_status status = sward_log_call(world, update_at(world, type, index, merged, error),
                                         &(Call){verb, entities->fields, *id, .desc = merged});
    sward_release(&world->memory, old);
    return status;
}

sward_status sward_entity_describe(const sward_world *world, const EntityType *type, uint32_t id,
                                   void *desc, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    const EntityList *entities = entities_of(world, type);
    size_t index;
    TRY(sward_entities_find(entities, id, &index, error));
    _Alignas(max_align_t) char full[MAX_DESC_SIZE];
    memcpy(full, entity_desc(&entities->items[index]), entities->fields->size);
    if (type->describe)
        type->describe(world, index, full);
    return sward_desc_export(entities->fields, full, desc, error);
}
