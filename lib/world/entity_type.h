/* Entity types. Bodies, walkers, fires and the other entities are all added, updated, removed and
 * read back by the same code. An EntityType gives that code the little that differs between them.
 * entity_hooks.c defines the types, and api/entities.c wraps them in the public calls. */
#ifndef SWARD_WORLD_ENTITY_TYPE_H
#define SWARD_WORLD_ENTITY_TYPE_H

#include "world/world.h"

/* Any hook may be NULL. An `index` or `first` is a position in the entity list, not an id.
 * Only `prepare`, `reserve` and `add` can fail. The first two change nothing but capacities, so a
 * failed call leaves the world as it was. */
typedef struct EntityType {
    const FieldTable *fields;
    size_t list_offset; /* of the type's EntityList within sward_world */
    bool show_only;     /* Its entities cannot affect play, so the state hash leaves them out. */

    /* Runs before an add or an update changes anything. It checks the description against the rest
     * of the world, and may allocate what the description needs. */
    sward_status (*prepare)(sward_world *world, const CheckedDesc *checked, sward_error *error);

    /* Runs before an add, to make room for `count` entities in total. Returns false if there is no
     * memory. */
    bool (*reserve)(sward_world *world, size_t count);

    /* Adds a checked entry, for a type that chooses where its copies go. It replaces the two hooks
     * above in an add, and must leave the world as it was if it fails. */
    sward_status (*add)(sward_world *world, CheckedDesc *checked, uint32_t *id, sward_error *error);

    /* Runs after a range of entities has been added or updated. */
    void (*on_changed)(sward_world *world, size_t first, size_t count);

    /* Runs while the entity at `index` is still in the list. */
    void (*before_removal)(sward_world *world, size_t index);

    /* Runs after the entity that was at `index` has left the list. */
    void (*on_removed)(sward_world *world, size_t index);

    /* Writes the entity's current state, such as its position, into a copy of its description. */
    void (*describe)(const sward_world *world, size_t index, void *desc);
} EntityType;

extern const EntityType sward_crossing_entity_type, sward_body_entity_type,
    sward_walker_entity_type, sward_zone_entity_type, sward_shelter_entity_type,
    sward_bender_entity_type, sward_cutter_entity_type, sward_explosion_entity_type,
    sward_fire_entity_type, sward_rain_entity_type, sward_projectile_entity_type,
    sward_probe_entity_type, sward_view_entity_type;

/* Masks are not in the list below, because a scene adds them through its areas. */
extern const EntityType sward_mask_entity_type;

/* Every type, in the order in which a scene adds them. Crossings come first, because other entities
 * stand on them. Bodies come before shelters, so that a solid shelter's body gets a later id than
 * the scene's own bodies. Walkers come before the projectiles that they own. Probes come last,
 * because they sample the rest. Fires are the exception: they wait until the plants are there. */
#define ENTITY_TYPE_COUNT 13
extern const EntityType *const sward_entity_types[ENTITY_TYPE_COUNT];

/* Returns the world's list of this type. Do not change it if the world is const. */
static inline EntityList *entities_of(const sward_world *world, const EntityType *type) {
    return (EntityList *)((char *)world + type->list_offset);
}

/* Adds, updates or removes an entity as `verb` says, and logs the call. An add writes the new id to
 * `id`, which may then be NULL. An update or a removal reads it. */
sward_status sward_entity_change(sward_world *world, const EntityType *type, Verb verb,
                                 uint32_t *id, const void *desc, sward_error *error);

/* Copies an entity's description, with its current state, into a host's struct. */
sward_status sward_entity_describe(const sward_world *world, const EntityType *type, uint32_t id,
                                   void *desc, sward_error *error);

/* Removes an entity without logging a call, for when the world itself does the removing. */
void sward_entity_remove_at(sward_world *world, const EntityType *type, size_t index);

/* Removes the bodies that body_doom has marked. It costs about as much as removing one. */
void sward_world_remove_doomed_bodies(sward_world *world);

#endif
