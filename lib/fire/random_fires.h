/* Fires that start at random places in an area.
 *
 * The places are drawn when the entry is added. Each fire is then an ordinary entity, whose shared
 * description is at the origin and whose offset is its place. The area is not kept. */
#ifndef SWARD_FIRE_RANDOM_FIRES_H
#define SWARD_FIRE_RANDOM_FIRES_H

#include "fire/wildfire.h"

/* Adds the fires of a checked entry that has an `area` or a `count`. `id`, which may be NULL, gets
 * the id of the first. */
sward_status sward_random_fires_add(Wildfire *wildfire, const FireEnvironment *environment,
                                    Memory *memory, sward_simd simd, CheckedDesc *checked,
                                    Clock now, uint32_t *id, sward_error *error);

/* Writes a random fire's own place into a copy of its description. Other fires are left alone. */
void sward_random_fire_describe(const Entity *fire, sward_fire_desc *desc);

#endif
