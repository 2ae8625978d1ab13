/* The defaults that differ between scene versions. A released version's column never changes. */
#include "state/versions.h"

#include "base/common.h"

static const double defaults[VERSIONED_KEY_COUNT][LATEST_VERSION] = {
    [VERSIONED_ROLLING_FRICTION] = {0, 0.05},
    [VERSIONED_PASSABLE_SLOPE] = {90, 45},
    [VERSIONED_FULL_WAKES] = {SWARD_OFF, SWARD_ON},
    [VERSIONED_RETIRE] = {SWARD_OFF, SWARD_ON},
    [VERSIONED_SHOCK_SCALE] = {0, 1},
    [VERSIONED_CLEARANCE] = {0, 10},
    [VERSIONED_TRUNK_RADIUS] = {0, 0.25},
    [VERSIONED_STRICT_DECIMAL] = {SWARD_OFF, SWARD_ON},
    [VERSIONED_FOLLOW_LAND] = {SWARD_OFF, SWARD_ON},
    [VERSIONED_OCCLUSION] = {SWARD_OFF, SWARD_ON},
    [VERSIONED_DAMAGE_EVENTS] = {SWARD_OFF, SWARD_ON},
    [VERSIONED_PROMPT_BREAKS] = {SWARD_OFF, SWARD_ON},
    [VERSIONED_FLUTTER] = {0, 0.4},
    /* SWARD_AUTO stays in the description, where it means that the time follows the size. */
    [VERSIONED_SHOCK_TIME] = {0.15, SWARD_AUTO},
};

double sward_versioned_default(VersionedKey key, int32_t version) {
    ASSERT(key != UNVERSIONED && version >= 1 && version <= LATEST_VERSION);
    return defaults[key][version - 1];
}
