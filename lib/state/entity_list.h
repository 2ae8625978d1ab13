/* Entity lists. A world has one for each type of entity, such as its bodies or its probes. The list
 * owns what every type needs: ids, names, random keys and descriptions. A system keeps its own
 * simulation state beside the list, often in a table whose row i belongs to entity i.
 *
 * An entry is one description that was added, by one call or one item of a scene. With `repeat`, an
 * entry makes several entities, called its copies, which share its name and its Prototype.
 *
 * Ids count up and are never reused, and removal keeps the order. A list is therefore always sorted
 * by id, and an entity's index can change while its id cannot.
 *
 * A list whose entities start and end at set times has a schedule (schedule.h), and no table with a
 * row for each. Removing one of them usually leaves a tombstone, which has only its id, and the
 * list is compacted when half of it is tombstones. Loop over it with EACH_ACTIVE or EACH_ENTITY. */
#ifndef SWARD_STATE_ENTITY_LIST_H
#define SWARD_STATE_ENTITY_LIST_H

#include "state/entity.h"
#include "state/repeat.h"
#include "state/schedule.h"
#include "state/state_hash.h"
#include "state/table.h"

/* clang-format off */
#define ABOVE_FIELD \
    {FIELD(above, REAL), .role = ROLE_ABOVE, COORDINATE_RANGE, .help = "The height above the ground, for a position given as [x, z]."}
#define POSITION_FIELDS \
    {FIELD(position, POSITION), .role = ROLE_POSITION, .required = true, \
     .help = "The position: [x, y, z], or [x, z] on the ground."}, \
    ABOVE_FIELD
#define PATH_FIELD \
    {FIELD(path, PATH), .role = ROLE_PATH, .help = "Waypoints to follow, instead of a position: [[t, x, z], ...] or [[t, x, y, z], ...]."}
#define PERIOD_FIELDS \
    {FIELD(start, REAL), .role = ROLE_START, TIME_RANGE, .help = "When the entity becomes active."}, \
    {FIELD(end, REAL), .role = ROLE_END, .default_value = {SWARD_NEVER}, TIME_RANGE, .help = "When the entity stops being active."}
/* clang-format on */

struct EntityList {
    const FieldTable *fields;
    uint64_t seed;   /* the world's */
    int32_t version; /* the world's, which resolves the versioned fields */
    NameRegistry names;
    uint32_t next_id;
    ARRAY(Entity); /* sorted by id */
    bool uses_tombstones;
    size_t tombstone_count;
    Schedule schedule;
    ARRAY(Prototype *) spare_prototypes; /* allocated ahead of need, and not yet filled in */
    CachedHash hash;                     /* the sum of the entities' hashes */
};

/* Loops over the entities in id order, skipping tombstones. The body must not add or remove any. */
#define EACH_ENTITY(entity, entities)                            \
    for (Entity * (entity) = next_entity(entities, 0); (entity); \
         (entity) = next_entity(entities, entity_index(entities, entity) + 1))

/* The same, over only the active entities of a scheduled list. Do not use `break` in it. */
#define EACH_ACTIVE(entity, entities)                                                  \
    for (size_t entity##_slot = 0; entity##_slot < (entities)->schedule.active.count;  \
         entity##_slot++)                                                              \
        for (Entity * (entity) =                                                       \
                 &(entities)->items[(entities)->schedule.active.items[entity##_slot]]; \
             (entity); (entity) = NULL)

/* Returns the first entity at or after `index` that is not a tombstone, or NULL. */
static inline Entity *next_entity(const EntityList *entities, size_t index) {
    while (index < entities->count && !entities->items[index].prototype)
        index++;
    return index < entities->count ? &entities->items[index] : NULL;
}

static inline uint32_t entity_index(const EntityList *entities, const Entity *entity) {
    return (uint32_t)(entity - entities->items);
}

/* Returns the number of entities, without tombstones. */
static inline size_t entity_count(const EntityList *entities) {
    return entities->count - entities->tombstone_count;
}

/* Returns an empty list for descriptions of the given fields, in version 1. */
EntityList sward_entity_list(const FieldTable *fields, uint64_t seed);

/* The same, with a schedule and tombstones. `is_awaited` may be NULL; see Schedule. */
EntityList sward_scheduled_list(const FieldTable *fields, uint64_t seed,
                                bool is_awaited(const Entity *));

void sward_entities_release(EntityList *entities, Memory *memory);

/* Makes a prototype from a deep copy of a valid description. Returns NULL if there is no memory. */
Prototype *sward_prototype_create(Memory *memory, const FieldTable *table, const void *desc);

/* A host's description after validation, with its versioned fields resolved. It still points to the
 * host's strings and arrays. */
typedef struct CheckedDesc {
    _Alignas(max_align_t) char desc[MAX_DESC_SIZE];
    CommonFields common;
    size_t packed_size;     /* the bytes that a deep copy takes */
    size_t count;           /* how many copies `repeat` asks for */
    const Entity *replaced; /* in an update's `prepare` hook, the entity as it is; else NULL */
    /* Each copy's offset, or NULL for the grid of `repeat`. With these, `count` may be a multiple
     * of the repeat's copies, and that many in a row then share a delay. */
    const sward_vec3 *offsets;
} CheckedDesc;

/* The first half of adding an entry: validates the description and reserves room in the list.
 * Adding takes two calls so that a system can reserve its own memory between them. */
sward_status sward_entities_prepare(EntityList *entities, Memory *memory, const void *input,
                                    CheckedDesc *checked, sward_error *error);

/* The part of sward_entities_prepare that follows sward_entities_check. */
sward_status sward_entities_make_room(EntityList *entities, Memory *memory,
                                      const CheckedDesc *checked, sward_error *error);

/* The second half of adding an entry: appends an entity for each copy. `id`, which may be NULL,
 * gets the id of the first. */
sward_status sward_entities_commit(EntityList *entities, Memory *memory, const CheckedDesc *checked,
                                   Clock now, uint32_t *id, sward_error *error);

/* Adds an entity that the simulation itself creates, such as a projectile's explosion. The
 * description must be valid. The entity's random numbers derive from `key`, and it does not count
 * as an unnamed entry, so it changes no other entity's. Returns false if memory or ids have run
 * out. */
bool sward_entities_spawn(EntityList *entities, Memory *memory, const void *desc, uint64_t key,
                          Clock now);

/* Allocates ahead for the next `count` adds, spawns or updates, whose descriptions take at most
 * `packed_size` bytes each. A call that makes several can then fail before the first of them.
 * Returns false if there is no memory. */
bool sward_entities_reserve_prototypes(EntityList *entities, Memory *memory, size_t count,
                                       size_t packed_size);

/* Finds the index of the entity with this id, by binary search. */
sward_status sward_entities_find(const EntityList *entities, uint32_t id, size_t *index,
                                 sward_error *error);

/* Finds the id of the first remaining copy of the entry with this name. */
sward_status sward_entities_find_named(const EntityList *entities, const char *name, uint32_t *id,
                                       sward_error *error);

/* Validates a description for this list, without changing the list. */
sward_status sward_entities_check(const EntityList *entities, const void *input,
                                  CheckedDesc *checked, sward_error *error);

/* Gives one entity a new description. It keeps its id, name, delay and random key. */
sward_status sward_entities_update(EntityList *entities, Memory *memory, size_t index,
                                   const void *input, Clock now, sward_error *error);

/* Changes one entity's user value and nothing else. Returns false if there is no memory. */
bool sward_entities_set_user(EntityList *entities, Memory *memory, size_t index, uint64_t user);

/* Removes one entity. Those after it move down by one index, except in a list with tombstones,
 * where any index may change. */
void sward_entities_remove(EntityList *entities, Memory *memory, size_t index);

/* Removes the entities at some indices, which must ascend, in one pass. The list must have no
 * schedule. */
void sward_entities_remove_many(EntityList *entities, Memory *memory, const uint32_t *indices,
                                size_t count);

/* What becomes of an entity that is over. */
typedef enum Ending {
    ENDING_KEEP,
    ENDING_REMOVE
} Ending;

/* Ends every active entity for which `is_over` returns true. */
void sward_entities_end_if(EntityList *entities, Memory *memory, Ending ending,
                           bool is_over(const Entity *, const void *context), const void *context);

/* Returns the list's part of the state hash. It leaves out what a system writes to an entity: its
 * `state`, `distance_flown`, `updated_frame` and `previous`. A system that reads those for play
 * must hash them. */
uint64_t sward_entities_hash(EntityList *entities);

/* Returns the sum of the hashes of a range of entities. */
uint64_t sward_entities_sum_hashes(const EntityList *entities, size_t first, size_t count);

void sward_serialize_names(Serializer *serializer, NameRegistry *names);
void sward_serialize_entities(Serializer *serializer, EntityList *entities, Clock now);

/* Serializes a table that has a row for each entity, and checks that a loaded one matches the list.
 * `ids` is the address of the pointer to the table's id column. */
void sward_serialize_entity_table(Serializer *serializer, const EntityList *entities, Table *table,
                                  uint32_t *const *ids);

#endif
