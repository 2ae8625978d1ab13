/* Scene versions. A version only picks defaults: every behaviour is a key that any version may set,
 * and no system tests the version. versions.c has the one table of the defaults that differ. */
#ifndef SWARD_STATE_VERSIONS_H
#define SWARD_STATE_VERSIONS_H

#include <stdint.h>

#define LATEST_VERSION 2

/* The keys whose default depends on the version. */
typedef enum VersionedKey {
    UNVERSIONED,
    VERSIONED_ROLLING_FRICTION,
    VERSIONED_PASSABLE_SLOPE,
    VERSIONED_FULL_WAKES,
    VERSIONED_RETIRE,
    VERSIONED_SHOCK_SCALE,
    VERSIONED_CLEARANCE,
    VERSIONED_SHOCK_TIME,
    VERSIONED_TRUNK_RADIUS,
    VERSIONED_STRICT_DECIMAL,
    VERSIONED_FOLLOW_LAND,
    VERSIONED_OCCLUSION,
    VERSIONED_DAMAGE_EVENTS,
    VERSIONED_PROMPT_BREAKS,
    VERSIONED_FLUTTER,
    VERSIONED_KEY_COUNT
} VersionedKey;

/* Returns a key's default in a version from 1 to LATEST_VERSION. */
double sward_versioned_default(VersionedKey key, int32_t version);

#endif
