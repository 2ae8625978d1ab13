/* The public calls that every entity type has: _init, _add, _update, _remove, _get and _find. */
#include "land/mask.h"
#include "plants/tiles/views.h"
#include "world/entity_type.h"

#define DEFINE_ENTITY_CALLS(name)                                                                \
    void sward_##name##_init(sward_##name##_desc *desc, size_t struct_size) {                    \
        sward_desc_init(&sward_##name##_fields, desc, struct_size);                              \
    }                                                                                            \
    sward_status sward_##name##_add(sward_world *world, const sward_##name##_desc *desc,         \
                                    sward_##name##_id *id, sward_error *error) {                 \
        return sward_entity_change(world, &sward_##name##_entity_type, VERB_ADD,                 \
                                   id ? &id->value : NULL, desc, error);                         \
    }                                                                                            \
    sward_status sward_##name##_update(sward_world *world, sward_##name##_id id,                 \
                                       const sward_##name##_desc *desc, sward_error *error) {    \
        return sward_entity_change(world, &sward_##name##_entity_type, VERB_UPDATE, &id.value,   \
                                   desc, error);                                                 \
    }                                                                                            \
    sward_status sward_##name##_remove(sward_world *world, sward_##name##_id id,                 \
                                       sward_error *error) {                                     \
        return sward_entity_change(world, &sward_##name##_entity_type, VERB_REMOVE, &id.value,   \
                                   NULL, error);                                                 \
    }                                                                                            \
    sward_status sward_##name##_get(const sward_world *world, sward_##name##_id id,              \
                                    sward_##name##_desc *desc, sward_error *error) {             \
        return sward_entity_describe(world, &sward_##name##_entity_type, id.value, desc, error); \
    }                                                                                            \
    sward_status sward_##name##_find(const sward_world *world, const char *entry_name,           \
                                     sward_##name##_id *id, sward_error *error) {                \
        return sward_entities_find_named(entities_of(world, &sward_##name##_entity_type),        \
                                         entry_name, &id->value, error);                         \
    }

DEFINE_ENTITY_CALLS(crossing)
DEFINE_ENTITY_CALLS(body)
DEFINE_ENTITY_CALLS(walker)
DEFINE_ENTITY_CALLS(zone)
DEFINE_ENTITY_CALLS(shelter)
DEFINE_ENTITY_CALLS(bender)
DEFINE_ENTITY_CALLS(cutter)
DEFINE_ENTITY_CALLS(explosion)
DEFINE_ENTITY_CALLS(fire)
DEFINE_ENTITY_CALLS(rain)
DEFINE_ENTITY_CALLS(projectile)
DEFINE_ENTITY_CALLS(probe)
DEFINE_ENTITY_CALLS(view)
DEFINE_ENTITY_CALLS(mask)
