/* The lists of things that need nothing but their field table. */
#ifndef SWARD_WORLD_THINGS_H
#define SWARD_WORLD_THINGS_H

#include "base/fields.h"

typedef struct ThingList {
    const FieldTable *fields;
    sward_status (*add)(sward_world *world, const void *desc,
                        sward_error *error); /* the public call */
} ThingList;

/* In the order in which a scene adds them: crossings first, since others stand on them, and probes
 * last. */
#define THING_LISTS 11
extern const ThingList sward_thing_lists[THING_LISTS];

#endif
