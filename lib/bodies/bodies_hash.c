/* The bodies' part of the state hash. It covers what a save holds, except for where a body last
 * bent the plants. Only the awake bodies and their contacts are hashed in every frame. */
#include "bodies/bodies.h"

#define BUFFER_SIZE 8192     /* bytes of packed contacts that are hashed at a time */
#define PREFETCH_DISTANCE 16 /* contacts */

static uint64_t body_hash(const Bodies *bodies, size_t row) {
    const Body *body = &bodies->list.items[row];
    uint64_t flags =
        (uint64_t)body->shape.type << 2 | (uint64_t)body->is_being_moved << 1 | body->is_awake;
    uint64_t hash = hash_start(flags << 32 | bodies->rows.id[row]);
    int32_t plant_id = body_plant_id(bodies, row);
    if (plant_id != NO_PLANT)
        HASH_FOLD(hash, plant_id);
    HASH_FOLD(hash, body->position);
    HASH_FOLD_RANGE(hash, body->rotation, body->angular_velocity);
    if (body->is_awake) {
        HASH_FOLD_RANGE(hash, body->force, body->torque);
        HASH_FOLD(hash, body->sleep_time);
        if (body_turns_about_origin(body))
            HASH_FOLD(hash, body->origin_velocity);
    } else if (body->is_asleep) {
        HASH_FOLD(hash, body->drag_at_sleep);
        HASH_FOLD(hash, bodies->rows.id[body->next_asleep]);
    }
    return mix64(hash);
}

/* Copies a struct's members from `first` to `last` to `out`, and returns the end of the copy. */
#define PACK(out, first, last) \
    ((char *)memcpy(out, &(first), RANGE_SIZE(first, last)) + RANGE_SIZE(first, last))

/* Packs the impulses that warm start the next tick, and the manifold that it may reuse. */
static char *pack_contact(char *out, const Contact *contact) {
    size_t count = contact->point_count;
    uint64_t key = stored_contact_key(contact->key);
    out = PACK(out, key, key);
    out = PACK(out, contact->twist_impulse, contact->normal);
    for (const ContactPoint *point = contact->points; point < contact->points + count; point++)
        out = PACK(out, point->geometry, point->normal_impulse);
    if (!contact->is_cached)
        return out;
    out = PACK(out, contact->local_normal, contact->local_rotation);
    for (size_t i = 0; i < count; i++) {
        out = PACK(out, contact->local_points_a[i], contact->local_points_a[i]);
        out = PACK(out, contact->local_points_b[i], contact->local_points_b[i]);
    }
    return out;
}

/* The contacts are sorted by key, so they can be hashed as one stream, which is faster in SIMD. */
static uint64_t hash_contacts(const ContactArray *contacts, HashFunction *hash_function) {
    char buffer[BUFFER_SIZE + sizeof(Contact)];
    uint64_t hash = 0;
    for (size_t i = 0; i < contacts->count;) {
        char *out = buffer;
        for (; i < contacts->count && out < buffer + BUFFER_SIZE; i++) {
            prefetch_contact(contacts, i + PREFETCH_DISTANCE);
            if (contacts->items[i].point_count > 0)
                out = pack_contact(out, &contacts->items[i]);
        }
        hash = out > buffer ? hash_function(hash, buffer, (size_t)(out - buffer)) : hash;
    }
    return hash;
}

static uint64_t resting_bodies_hash(Bodies *bodies) {
    if (!bodies->resting_hash.is_current || bodies->resting_changed) {
        uint64_t sum = 0;
        for (size_t row = 0; row < bodies->list.count; row++)
            if (!bodies->list.items[row].is_awake)
                sum += body_hash(bodies, row);
        bodies->resting_hash = cached_hash(sum);
    }
    return bodies->resting_hash.value;
}

uint64_t sward_bodies_hash(Bodies *bodies, const Jobs *jobs) {
    if (!bodies->contacts_hash.is_current)
        bodies->contacts_hash =
            cached_hash(hash_contacts(&bodies->contacts, SIMD_PICK(jobs->simd, sward_hash)));
    uint64_t sum = resting_bodies_hash(bodies);
    for (size_t i = 0; i < bodies->awake.count; i++)
        sum += body_hash(bodies, bodies->awake.items[i].key);
    return hash_part("motion", sum) + hash_part("contacts", bodies->contacts_hash.value) +
           sward_entities_hash(&bodies->geometries.entities);
}
