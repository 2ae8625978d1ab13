/* Whether this build of the library gives the same results as every other. docs/determinism.md
 * lists the compiler flags that matter. */
#ifndef SWARD_BUILD_H
#define SWARD_BUILD_H

#include "basics.h"

/* Returns a hash of the release (sward_version) and of the revision of each system (sward_model).
 * It is the same for every compiler, platform and SIMD back end. Peers whose fingerprints are equal
 * get the same results from the same calls, so compare them before a game starts. */
SWARD_API uint64_t sward_fingerprint(void);

/* Tests the library's arithmetic, on each back end that this CPU can run. It fails with
 * SWARD_BAD_BUILD if the compiler has changed it, and the message names the flag to add.
 * sward_world_create and sward_mesh_create make this check themselves. */
SWARD_API sward_status sward_self_check(sward_error *error);

#endif
