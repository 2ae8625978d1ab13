/* The lists of things that need nothing but their field table. */
#ifndef SWARD_WORLD_THINGS_H
#define SWARD_WORLD_THINGS_H

#include "base/fields.h"

typedef struct ThingList {
    const FieldTable *fields;
    sward_status (*add)(sward_world *world, const void *desc,
                        sward_error *error); /* the public call */
} ThingList;

/* In the order in which a scene adds them: crossings first, since others stand on them; bodies
 * before solid shelters, whose ids follow theirs; walkers before the projectiles that they own; and
 * probes last, since they read the rest. */
#define THING_LISTS 11
extern const ThingList sward_thing_lists[THING_LISTS];

#endif
