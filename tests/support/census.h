/* Notes what a random world really does. Worlds in which nothing happened would agree too. */
#ifndef SWARD_TESTS_SUPPORT_CENSUS_H
#define SWARD_TESTS_SUPPORT_CENSUS_H

#include "support/test.h"

/* Two bit sets. A feature is at work in a world if, say, a brand has flown. A meeting is one
 * feature acting on another, as when a brand lights a tiled plant. */
typedef struct Census {
    uint64_t features, meetings;
} Census;

/* Adds what the world has done in its latest step. */
void census_add_step(Census *census, const sward_world *world);

/* Each returns the name of one that has not been seen, or NULL. */
const char *census_missing_feature(Census census);
const char *census_missing_meeting(Census census);

#endif
