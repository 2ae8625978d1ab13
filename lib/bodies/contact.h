/* Contacts: manifolds between bodies, with the impulses that warm start the next tick. */
#ifndef SWARD_BODIES_CONTACT_H
#define SWARD_BODIES_CONTACT_H

#include "base/memory.h"
#include "collision/collide_terrain.h"

typedef struct ContactPoint {
    ManifoldPoint geometry;
    float normal_impulse; /* N s, over one substep of the usual length */
} ContactPoint;

/* The value of Contact.b for the terrain, the decks of crossings, and trunks. */
#define GROUND_BODY UINT32_MAX

/* The low bits of a contact's key are its sub-key. That of a trunk contact is FIRST_TRUNK_KEY plus
 * its plant's id, which may take all 32 bits. */
#define SUB_KEY_BITS 33
#define FIRST_TRUNK_KEY ((uint64_t)MAX_ID + 2)

/* One manifold between an awake dynamic body `a`, and another body or the ground. A pair has a run
 * of consecutive contacts, one for each manifold that it could have. Those not in use have no
 * points. */
typedef struct Contact {
    /* The high bits are a's id. The sub-key is MAX_GROUND_MANIFOLDS + b's id, which all contacts of
     * the pair share; or the index of a ground contact; or FIRST_TRUNK_KEY + a plant's id. Contacts
     * are sorted by key. */
    uint64_t key;
    uint32_t a, b;          /* rows, valid during one tick */
    uint32_t previous_slot; /* 1 + its index in the previous tick's contacts, or 0 if it is new */
    uint32_t point_count;
    uint8_t pair_size;      /* in a pair's first contact, its number of contacts; otherwise 0 */
    bool is_cached;         /* the local_ members are valid */
    float impact_speed;     /* m/s, or 0 if there was no impact in this tick */
    float twist_impulse;    /* friction about the normal, in N m s */
    Vec3f friction_impulse; /* on `a`, in N s */
    Vec3f rolling_impulse;  /* rolling resistance on `a`, in N m s */
    Vec3f normal;           /* from `b` towards `a` */
    ContactPoint points[MAX_MANIFOLD_POINTS];

    /* The manifold cache. The first three are the normal, b's centre less a's, and a's rotation,
     * all in b's frame, as they were when the points were generated. Each point is kept in both
     * local frames. */
    Vec3f local_normal, local_offset;
    Quat local_rotation;
    Vec3f local_points_a[MAX_MANIFOLD_POINTS], local_points_b[MAX_MANIFOLD_POINTS];
} Contact;

typedef ARRAY(Contact) ContactArray;

/* A contact as an edge of the graph of awake bodies. The stages that run on one thread read these,
 * since the contacts themselves are over twenty times the size. */
typedef struct ContactEdge {
    uint32_t a, b; /* awake slots; `b` is 0 unless that body is dynamic */
    uint8_t point_count;
    bool has_impact; /* set by the solver */
} ContactEdge;

/* Whether the edge is between two dynamic bodies that touch. */
static inline bool joins_bodies(ContactEdge edge) {
    return edge.point_count > 0 && edge.b != 0;
}

static inline uint64_t contact_sub_key(const Contact *contact) {
    return contact->key & (((uint64_t)1 << SUB_KEY_BITS) - 1);
}

/* Prefetches a contact, if there is one at `index`, up to its manifold cache. */
ALWAYS_INLINE void prefetch_contact(const ContactArray *contacts, size_t index) {
    if (index < contacts->count)
        prefetch(&contacts->items[index], offsetof(Contact, local_normal));
}

/* Returns the index of the first contact whose key is at least `key`. */
static inline size_t contacts_lower_bound(const ContactArray *contacts, uint64_t key) {
    size_t low = 0, high = contacts->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (contacts->items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Saves and hashes have the sub-key's highest bit above the id, as released saves need. */
static inline uint64_t stored_contact_key(uint64_t key) {
    uint32_t high = (uint32_t)(key >> 32);
    return (uint64_t)(high >> 1 | high << 31) << 32 | (uint32_t)key;
}

static inline uint64_t contact_key_from_stored(uint64_t stored) {
    uint32_t high = (uint32_t)(stored >> 32);
    return (uint64_t)(high << 1 | high >> 31) << 32 | (uint32_t)stored;
}

static inline bool is_trunk_contact(const Contact *contact) {
    return contact->b == GROUND_BODY && contact_sub_key(contact) >= FIRST_TRUNK_KEY;
}

static inline uint32_t contact_plant_id(const Contact *trunk_contact) {
    return (uint32_t)(contact_sub_key(trunk_contact) - FIRST_TRUNK_KEY);
}

/* Returns the number of contacts that a body near the ground has with it. */
static inline size_t ground_contact_count(const Terrain *terrain) {
    return terrain->heights ? MAX_GROUND_MANIFOLDS : 1;
}

#endif
