/* The lists of things that need nothing but their field table. */
#ifndef SWARD_WORLD_THINGS_H
#define SWARD_WORLD_THINGS_H

#include "base/fields.h"

typedef struct ThingList {
    const FieldTable *fields;
    sward_status (*add)(sward_world *world, const void *desc,
                        sward_error *error); /* the public call */
} ThingList;

/* In the order in which a scene adds them: probes last, since they read the others. */
#define THING_LISTS 7
extern const ThingList sward_thing_lists[THING_LISTS];

#endif
