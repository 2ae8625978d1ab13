/* The list of a tick's contacts. It is sorted by key, and so by the awake slot of each contact's
 * body `a`. The broad phase counts each body's contacts, so threads can fill in separate parts. */
#ifndef SWARD_BODIES_CONTACT_LIST_H
#define SWARD_BODIES_CONTACT_LIST_H

#include "bodies/bodies.h"

/* Turns the count that each slot has in Bodies.contact_ends into the end of its part of the list,
 * and makes room for the list. If there is no memory, it empties the list and returns false. */
bool sward_bodies_allot_contacts(Bodies *bodies, Memory *memory);

/* Fills in the list for one awake body after another. */
typedef struct ContactBuilder {
    const Tick *tick;
    uint32_t slot;          /* of the next body */
    size_t cursor;          /* the index of the next contact */
    size_t previous_cursor; /* the merge's position in the previous tick's contacts */
} ContactBuilder;

ContactBuilder sward_contact_builder(const Tick *tick, size_t first_slot);

/* Creates the next body's contacts and their edges, without their manifolds. */
void sward_contact_builder_add_body(ContactBuilder *builder);

#endif
