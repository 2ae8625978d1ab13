/* Removes entities from a list. A scheduled list uses lazy deletion: it leaves tombstones and
 * compacts them in bulk, so a removal's amortized cost does not depend on the list's length. */
#include "base/close_gaps.h"
#include "state/entity_list.h"

#include <string.h>

static void make_tombstone(EntityList *entities, Memory *memory, Entity *entity) {
    HASH_SUM_REMOVE(&entities->hash,
                    sward_entities_sum_hashes(entities, entity_index(entities, entity), 1));
    sward_names_release(&entities->names, entity->tag);
    sward_release(memory, entity->prototype);
    *entity = (Entity){.id = entity->id};
    entities->tombstone_count++;
}

/* Drops the tombstones if they are over half of the list, and renumbers the active entities. */
static void compact_if_sparse(EntityList *entities) {
    if (entities->tombstone_count <= entities->count / 2)
        return;
    Schedule *schedule = &entities->schedule;
    uint32_t kept = 0, slot = 0;
    EACH_ENTITY (entity, entities) {
        if (slot < schedule->active.count &&
            schedule->active.items[slot] == entity_index(entities, entity))
            schedule->active.items[slot++] = kept;
        entities->items[kept++] = *entity;
    }
    entities->count = kept;
    entities->tombstone_count = 0;
}

/* Drops one tombstone at once, by moving the entities after it down. */
static void close_gap(EntityList *entities, size_t index) {
    Entity *entity = &entities->items[index];
    memmove(entity, entity + 1, (--entities->count - index) * sizeof *entity);
    entities->tombstone_count--;
    Schedule *schedule = &entities->schedule;
    for (size_t slot = schedule->active.count; slot-- > 0 && schedule->active.items[slot] > index;)
        schedule->active.items[slot]--;
}

void sward_entities_remove(EntityList *entities, Memory *memory, size_t index) {
    ASSERT(index < entities->count && entities->items[index].prototype);
    sward_schedule_remove(entities, index);
    make_tombstone(entities, memory, &entities->items[index]);
    if (!entities->uses_tombstones || index + 1 == entities->count)
        close_gap(entities, index);
    compact_if_sparse(entities);
}

void sward_entities_remove_many(EntityList *entities, Memory *memory, const uint32_t *indices,
                                size_t count) {
    ASSERT(!entities->uses_tombstones && !entities->schedule.is_enabled);
    for (size_t i = 0; i < count; i++)
        make_tombstone(entities, memory, &entities->items[indices[i]]);
    entities->count = close_gaps(entities->items, entities->count, sizeof(Entity), indices, count);
    entities->tombstone_count = 0;
}

void sward_entities_end_if(EntityList *entities, Memory *memory, Ending ending,
                           bool is_over(const Entity *, const void *context), const void *context) {
    Schedule *schedule = &entities->schedule;
    ASSERT(entities->uses_tombstones || ending == ENDING_KEEP);
    size_t kept = 0;
    EACH_ACTIVE (entity, entities) {
        if (!is_over(entity, context))
            schedule->active.items[kept++] = entity_index(entities, entity);
        else if (ending == ENDING_REMOVE)
            make_tombstone(entities, memory, entity);
    }
    bool has_removed = ending == ENDING_REMOVE && kept < schedule->active.count;
    schedule->active.count = kept;
    if (has_removed)
        compact_if_sparse(entities);
}
