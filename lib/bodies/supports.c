#include "bodies/supports.h"

#include "collision/internal_edges.h"

/* Finds the velocity of the other side of a previous contact, whose rows are no longer valid.
 * Returns false if that is a dynamic body, or has been removed. */
static bool find_support_velocity(const Bodies *bodies, const Contact *previous, Vec3f *velocity) {
    /* A sub-key numbers a manifold of the ground or, after those, the other body or
     * a trunk. */
    uint64_t sub_key = contact_sub_key(previous);
    size_t row;
    *velocity = VEC3F_ZERO;
    if (sub_key < MAX_GROUND_MANIFOLDS || sub_key >= FIRST_TRUNK_KEY)
        return true;
    if (sward_entities_find(&bodies->entities, (uint32_t)sub_key - MAX_GROUND_MANIFOLDS, &row,
                            NULL) != SWARD_OK)
        return false;
    *velocity = bodies->list.items[row].velocity;
    return bodies->list.items[row].inv_mass == 0;
}

size_t sward_find_supports(const Tick *tick, const Contact *contact, SupportPlane *supports) {
    const Bodies *bodies = tick->bodies;
    const ContactArray *contacts = &bodies->previous_contacts;
    uint64_t id = contact->key >> SUB_KEY_BITS;
    size_t count = 0;
    for (size_t i = contacts_lower_bound(contacts, id << SUB_KEY_BITS);
         i < contacts->count && contacts->items[i].key >> SUB_KEY_BITS == id &&
         count < MAX_SUPPORTS;
         i++) {
        const Contact *previous = &contacts->items[i];
        float separation = 0, impulse = 0;
        for (size_t k = 0; previous->key != contact->key && k < previous->point_count; k++) {
            separation = minf(separation, previous->points[k].geometry.separation);
            impulse += previous->points[k].normal_impulse;
        }
        Vec3f velocity;
        if (impulse == 0 || !find_support_velocity(bodies, previous, &velocity))
            continue;
        Vec3f translation = mul(sub(bodies->list.items[contact->a].velocity, velocity), tick->dt);
        if (absf(dot(translation, previous->normal)) < FLUSH_TOLERANCE)
            supports[count++] = (SupportPlane){previous->normal, separation};
    }
    return count;
}
