/* Both this tick's contacts and the previous tick's are sorted by key, so a merge links them
 * without a hash table. */
#include "bodies/contact_list.h"

#include "bodies/trunk_contacts.h"
#include "collision/collide.h"

#include <string.h>

/* Both lists are prefetched this many contacts ahead. */
#define PREFETCH_DISTANCE 6

bool sward_bodies_allot_contacts(Bodies *bodies, Memory *memory) {
    uint32_t *ends = bodies->contact_ends.items;
    size_t count = ends[0] = 0;
    for (size_t slot = 1; slot <= bodies->awake.count; slot++) {
        count += ends[slot];
        ends[slot] = (uint32_t)count;
    }
    /* The radix sort needs twice the capacity. */
    bool ok = RESERVE(memory, &bodies->contacts, count) && RESERVE(memory, &bodies->edges, count) &&
              RESERVE(memory, &bodies->sorted_contacts, 2 * count) &&
              RESERVE(memory, &bodies->spans, count);
    bodies->contacts.count = ok ? count : 0;
    if (!ok)
        memset(ends, 0, (bodies->awake.count + 1) * sizeof *ends);
    return ok;
}

static uint64_t contact_key(const ContactBuilder *builder, uint64_t sub_key) {
    const Bodies *bodies = builder->tick->bodies;
    return (uint64_t)bodies->rows.id[awake_row(bodies, builder->slot)] << SUB_KEY_BITS | sub_key;
}

ContactBuilder sward_contact_builder(const Tick *tick, size_t first_slot) {
    const Bodies *bodies = tick->bodies;
    ContactBuilder builder = {tick, (uint32_t)first_slot,
                              .cursor = bodies->contact_ends.items[first_slot - 1]};
    builder.previous_cursor =
        contacts_lower_bound(&bodies->previous_contacts, contact_key(&builder, 0));
    return builder;
}

/* Appends a contact, and links it to the first contact of the previous tick that has the same key
 * and is not linked yet. `pair_size` is the pair's number of contacts if this is its first, and
 * otherwise 0. */
ALWAYS_INLINE void add_contact(ContactBuilder *builder, uint32_t b, uint64_t sub_key,
                               size_t pair_size) {
    const Bodies *bodies = builder->tick->bodies;
    const ContactArray *previous = &bodies->previous_contacts;
    prefetch_contact(previous, builder->previous_cursor + PREFETCH_DISTANCE);
    prefetch_contact(&bodies->contacts, builder->cursor + PREFETCH_DISTANCE);
    uint64_t key = contact_key(builder, sub_key);
    while (builder->previous_cursor < previous->count &&
           previous->items[builder->previous_cursor].key < key)
        builder->previous_cursor++;
    bool persisted = builder->previous_cursor < previous->count &&
                     previous->items[builder->previous_cursor].key == key;
    builder->previous_cursor += persisted;

    bool is_dynamic = b != GROUND_BODY && bodies->list.items[b].inv_mass > 0;
    bodies->edges.items[builder->cursor] =
        (ContactEdge){.a = builder->slot, .b = is_dynamic ? bodies->list.items[b].awake_slot : 0};
    Contact *contact = &bodies->contacts.items[builder->cursor++];
    contact->key = key;
    contact->previous_slot = persisted ? (uint32_t)builder->previous_cursor : 0;
    contact->pair_size = (uint8_t)pair_size;
    contact->a = awake_row(bodies, builder->slot);
    contact->b = b;
}

static void add_body_contacts(ContactBuilder *builder, uint32_t b) {
    const Bodies *bodies = builder->tick->bodies;
    size_t count =
        max_manifolds(&awake_body(bodies, builder->slot)->shape, &bodies->list.items[b].shape);
    for (size_t i = 0; i < count; i++)
        add_contact(builder, b, (uint64_t)MAX_GROUND_MANIFOLDS + bodies->rows.id[b],
                    i == 0 ? count : 0);
}

/* Few bodies are near a trunk, so the broad phase keeps only the number that it found. */
static void add_trunk_contacts(ContactBuilder *builder) {
    const Bodies *bodies = builder->tick->bodies;
    NearTrunks near;
    sward_body_find_trunks(builder->tick, awake_row(bodies, builder->slot),
                           &bodies->awake_tree.boxes.items[builder->slot - 1], &near);
    for (size_t i = 0; i < near.count; i++)
        add_contact(builder, GROUND_BODY, FIRST_TRUNK_KEY + near.items[i].id, 1);
}

void sward_contact_builder_add_body(ContactBuilder *builder) {
    const Bodies *bodies = builder->tick->bodies;
    const Neighbours *neighbours = &bodies->neighbours.items[builder->slot];
    for (size_t i = 0; i < neighbours->ground_contacts; i++)
        add_contact(builder, GROUND_BODY, i, i == 0 ? neighbours->ground_contacts : 0);
    for (size_t i = 0; i < neighbours->count; i++)
        add_body_contacts(builder, neighbours->rows[i]);
    if (neighbours->trunk_contacts > 0)
        add_trunk_contacts(builder);
    ASSERT(builder->cursor == bodies->contact_ends.items[builder->slot]);
    builder->slot++;
}
