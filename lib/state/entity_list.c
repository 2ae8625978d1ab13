#include "state/entity_list.h"

#include "base/number.h"
#include "math/random.h"

#include <string.h>

static bool is_given(sward_vec3 position) {
    return position.x != SWARD_AUTO;
}

static CommonFields read_common(const FieldTable *table, const void *desc) {
    CommonFields common = {
        .position = {SWARD_AUTO, SWARD_AUTO, SWARD_AUTO}, .end = SWARD_NEVER, .repeat = ONE_COPY};
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++) {
        const void *member = (const char *)desc + field->offset;
        switch (field->role) {
        case ROLE_NAME:
            common.name = *(const char *const *)member;
            break;
        case ROLE_POSITION:
            common.position = *(const sward_vec3 *)member;
            break;
        case ROLE_ABOVE:
            common.above = *(const double *)member;
            break;
        case ROLE_PATH:
            common.path = *(const sward_path *)member;
            break;
        case ROLE_START:
            common.start = *(const double *)member;
            break;
        case ROLE_END:
            common.end = *(const double *)member;
            break;
        case ROLE_REPEAT:
            common.repeat = *(const sward_repeat *)member;
            break;
        case ROLE_USER:
            common.user = *(const uint64_t *)member;
            break;
        case ROLE_NONE:
            break;
        }
    }
    return common;
}

static bool needs_position(const FieldTable *table) {
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++)
        if (field->role == ROLE_POSITION)
            return field->required;
    return false;
}

/* Checks that the period, the position or path, and the repeat are consistent with each other. */
static sward_status check_common(const FieldTable *table, const CommonFields *common,
                                 sward_error *error) {
    const char *list = table->name;
    if (common->end < common->start)
        return REJECT(error, sward_key_path(list, "end").text,
                      "%s is before the start, %s; make it later", NUMBER(common->end),
                      NUMBER(common->start));

    bool has_path = common->path.count > 0;
    if (has_path && is_given(common->position))
        return REJECT(error, sward_key_path(list, "path").text,
                      "replaces \"position\"; give only one of them");
    if (!has_path && !is_given(common->position))
        return needs_position(table) ? REJECT(error, sward_key_path(list, "position").text,
                                              "is missing; give [x, z] or [x, y, z]")
                                     : SWARD_OK;

    sward_vec3 first = has_path ? common->path.points[0].position : common->position;
    if (common->above != 0 && first.y != SWARD_ON_GROUND)
        return REJECT(error, sward_key_path(list, "above").text,
                      "only raises a position given as [x, z]; add it to y instead");
    if (repeat_copies(&common->repeat) == 1)
        return SWARD_OK;

    KeyPath key = sward_key_path(list, "repeat");
    for (size_t i = 1; i < common->path.count; i++)
        TRY(sward_repeat_check_bounds(&common->repeat, common->path.points[i].position, key.text,
                                      error));
    return sward_repeat_check_bounds(&common->repeat, first, key.text, error);
}

sward_status sward_entities_check(const EntityList *entities, const void *input,
                                  CheckedDesc *checked, sward_error *error) {
    TRY(sward_desc_import(entities->fields, input, checked->desc, error));
    sward_fields_resolve(entities->fields, checked->desc, entities->version);
    checked->common = read_common(entities->fields, checked->desc);
    checked->packed_size = sward_desc_packed_size(entities->fields, checked->desc);
    checked->count = repeat_copies(&checked->common.repeat);
    checked->replaced = NULL;
    checked->offsets = NULL;
    return check_common(entities->fields, &checked->common, error);
}

static void fill_prototype(Prototype *prototype, const FieldTable *table, const void *desc) {
    sward_desc_pack(table, desc, prototype->desc);
    prototype->common = read_common(table, prototype->desc);
}

Prototype *sward_prototype_create(Memory *memory, const FieldTable *table, const void *desc) {
    Prototype *prototype =
        sward_allocate(memory, 1, sizeof *prototype + sward_desc_packed_size(table, desc));
    if (prototype)
        fill_prototype(prototype, table, desc);
    return prototype;
}

/* Makes a prototype in a spare block if one fits, and otherwise in a new one. */
static Prototype *take_prototype(EntityList *entities, Memory *memory, const void *desc) {
    size_t count = entities->spare_prototypes.count;
    Prototype *spare = count > 0 ? entities->spare_prototypes.items[count - 1] : NULL;
    if (!spare ||
        sward_block_size(spare) < sizeof *spare + sward_desc_packed_size(entities->fields, desc))
        return sward_prototype_create(memory, entities->fields, desc);
    entities->spare_prototypes.count--;
    fill_prototype(spare, entities->fields, desc);
    return spare;
}

static void release_spare_prototypes(EntityList *entities, Memory *memory) {
    while (entities->spare_prototypes.count > 0)
        sward_release(memory, entities->spare_prototypes.items[--entities->spare_prototypes.count]);
}

bool sward_entities_reserve_prototypes(EntityList *entities, Memory *memory, size_t count,
                                       size_t packed_size) {
    release_spare_prototypes(entities, memory);
    if (!RESERVE(memory, &entities->spare_prototypes, count))
        return false;
    while (entities->spare_prototypes.count < count) {
        Prototype *spare = sward_allocate(memory, 1, sizeof *spare + packed_size);
        if (!spare)
            return false;
        entities->spare_prototypes.items[entities->spare_prototypes.count++] = spare;
    }
    return true;
}

EntityList sward_entity_list(const FieldTable *fields, uint64_t seed) {
    return (EntityList){
        .fields = fields, .seed = seed, .version = 1, .names = {.list = fields->name}};
}

EntityList sward_scheduled_list(const FieldTable *fields, uint64_t seed,
                                bool is_awaited(const Entity *)) {
    EntityList entities = sward_entity_list(fields, seed);
    entities.schedule = (Schedule){.is_enabled = true, .is_awaited = is_awaited};
    entities.uses_tombstones = true;
    return entities;
}

static bool reserve_more(EntityList *entities, Memory *memory, size_t count) {
    return RESERVE(memory, entities, entities->count + count) &&
           sward_schedule_reserve(&entities->schedule, memory, entity_count(entities) + count);
}

void sward_entities_release(EntityList *entities, Memory *memory) {
    for (size_t i = 0; i < entities->count; i++)
        sward_release(memory, entities->items[i].prototype);
    sward_release(memory, entities->items);
    release_spare_prototypes(entities, memory);
    sward_release(memory, entities->spare_prototypes.items);
    sward_map_release(&entities->names.ref_counts, memory);
    sward_schedule_release(&entities->schedule, memory);
}

sward_status sward_entities_prepare(EntityList *entities, Memory *memory, const void *input,
                                    CheckedDesc *checked, sward_error *error) {
    TRY(sward_entities_check(entities, input, checked, error));
    return sward_entities_make_room(entities, memory, checked, error);
}

sward_status sward_entities_make_room(EntityList *entities, Memory *memory,
                                      const CheckedDesc *checked, sward_error *error) {
    const char *list = entities->fields->name;
    if (entity_count(entities) + checked->count > MAX_ENTITIES)
        return REJECT(error, list, "would take the %s past the limit of %d; use fewer", list,
                      MAX_ENTITIES);
    if (checked->count > MAX_ID - entities->next_id)
        return REJECT(error, list,
                      "every id has been used; update entities instead of adding new ones");
    TRY(sward_names_prepare(&entities->names, memory, checked->common.name, error));
    if (!reserve_more(entities, memory, checked->count))
        return NO_MEMORY(error);
    return SWARD_OK;
}

sward_status sward_entities_commit(EntityList *entities, Memory *memory, const CheckedDesc *checked,
                                   Clock now, uint32_t *id, sward_error *error) {
    const CommonFields *common = &checked->common;
    size_t copies = checked->count, copies_per_delay = copies / repeat_copies(&common->repeat);
    ASSERT(entities->count + copies <= entities->capacity);
    Prototype *prototype = take_prototype(entities, memory, checked->desc);
    if (!prototype)
        return NO_MEMORY(error);

    EntryTag tag = sward_names_tag(&entities->names, common->name);
    sward_names_register(&entities->names, common->name, (uint32_t)copies);
    if (id)
        *id = entities->next_id;
    for (size_t copy = 0; copy < copies; copy++) {
        size_t delays = copy / copies_per_delay;
        Entity *entity = &entities->items[entities->count++];
        *entity = (Entity){.prototype = copy > 0 ? sward_retain(prototype) : prototype,
                           .id = entities->next_id++,
                           .tag = tag,
                           .random_key = random_key(random_key(entities->seed, tag), copy),
                           .offset = checked->offsets ? checked->offsets[copy]
                                                      : sward_repeat_offset(&common->repeat, copy),
                           .delay = (double)delays * common->repeat.delay,
                           .added_time = clock_time(now),
                           .updated_frame = -1};
        sward_entity_set_period(entity);
        sward_schedule_place(entities, entities->count - 1);
    }
    HASH_SUM_ADD(&entities->hash,
                 sward_entities_sum_hashes(entities, entities->count - copies, copies));
    return SWARD_OK;
}

bool sward_entities_spawn(EntityList *entities, Memory *memory, const void *desc, uint64_t key,
                          Clock now) {
    Prototype *prototype = entities->next_id < MAX_ID && reserve_more(entities, memory, 1)
                               ? take_prototype(entities, memory, desc)
                               : NULL;
    if (!prototype)
        return false;
    sward_fields_resolve(entities->fields, prototype->desc, entities->version);

    Entity *entity = &entities->items[entities->count++];
    *entity = (Entity){.prototype = prototype,
                       .id = entities->next_id++,
                       .random_key = mix64(key),
                       .added_time = clock_time(now),
                       .updated_frame = -1};
    sward_entity_set_period(entity);
    sward_schedule_place(entities, entities->count - 1);
    HASH_SUM_ADD(&entities->hash, sward_entities_sum_hashes(entities, entities->count - 1, 1));
    return true;
}

sward_status sward_entities_find(const EntityList *entities, uint32_t id, size_t *index,
                                 sward_error *error) {
    const Entity *items = entities->items;
    *index = 0;
    for (size_t count = entities->count; count > 1; count -= count / 2)
        if (items[*index + count / 2].id <= id)
            *index += count / 2;
    if (entities->count > 0 && items[*index].id == id && items[*index].prototype)
        return SWARD_OK;
    return REJECT_ID(error, entities->fields->name, id, entities->next_id);
}

sward_status sward_entities_find_named(const EntityList *entities, const char *name, uint32_t *id,
                                       sward_error *error) {
    EntryTag tag = sward_names_tag(&entities->names, name ? name : "");
    EACH_ENTITY (entity, entities)
        if (entity->tag == tag) {
            *id = entity->id;
            return SWARD_OK;
        }
    return sward_names_not_found(&entities->names, name, error);
}

static bool repeats_equal(const sward_repeat *a, const sward_repeat *b) {
    return memcmp(a->count, b->count, sizeof a->count) == 0 &&
           memcmp(&a->step, &b->step, sizeof a->step) == 0 && a->delay == b->delay;
}

sward_status sward_entities_update(EntityList *entities, Memory *memory, size_t index,
                                   const void *input, Clock now, sward_error *error) {
    ASSERT(index < entities->count);
    CheckedDesc checked;
    TRY(sward_entities_check(entities, input, &checked, error));
    Entity *entity = &entities->items[index];
    const char *list = entities->fields->name;
    if (checked.count > 1 &&
        !repeats_equal(&checked.common.repeat, &entity->prototype->common.repeat))
        return REJECT(error, sward_key_path(list, "repeat").text,
                      "an update applies to one copy; leave repeat as it was, or at its default");
    if (checked.common.name &&
        sward_names_tag(&entities->names, checked.common.name) != entity->tag)
        return REJECT(error, sward_key_path(list, "name").text,
                      "cannot be changed; pass the same name, or none");

    Placement previous = entity->updated_frame == now.frame
                             ? entity->previous
                             : sward_entity_placement(entity, clock_time(now));
    previous.point =
        previous.point.x == SWARD_AUTO ? (sward_vec3){0} : previous.point; /* It had no position. */

    CachedHash hash = entities->hash;
    HASH_SUM_REMOVE(&hash, sward_entities_sum_hashes(entities, index, 1));

    /* A host may update an entity in every frame, so the prototype is overwritten in place. That is
     * not possible if it is shared or too small, or if the new description points into it. */
    if (sward_is_shared(entity->prototype) ||
        sward_block_size(entity->prototype) < sizeof(Prototype) + checked.packed_size ||
        sward_desc_points_into(entities->fields, checked.desc, entity->prototype)) {
        Prototype *prototype = take_prototype(entities, memory, checked.desc);
        if (!prototype)
            return NO_MEMORY(error);
        sward_schedule_before_update(&entities->schedule, entity);
        sward_release(memory, entity->prototype);
        entity->prototype = prototype;
    } else {
        sward_schedule_before_update(&entities->schedule, entity);
        fill_prototype(entity->prototype, entities->fields, checked.desc);
    }
    entity->offset = checked.count > 1 ? entity->offset : (sward_vec3){0};
    entity->updated_frame = now.frame;
    entity->previous = previous;
    sward_entity_set_period(entity);
    sward_schedule_place(entities, index);
    HASH_SUM_ADD(&hash, sward_entities_sum_hashes(entities, index, 1));
    entities->hash = hash;
    return SWARD_OK;
}

bool sward_entities_set_user(EntityList *entities, Memory *memory, size_t index, uint64_t user) {
    Entity *entity = &entities->items[index];
    if (sward_is_shared(entity->prototype)) {
        Prototype *copy = sward_prototype_create(memory, entities->fields, entity_desc(entity));
        if (!copy)
            return false;
        sward_release(memory, entity->prototype);
        entity->prototype = copy;
    }
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(entities->fields, i)); i++)
        if (field->role == ROLE_USER)
            memcpy((char *)entity->prototype->desc + field->offset, &user, sizeof user);
    entity->prototype->common.user = user;
    return true;
}
