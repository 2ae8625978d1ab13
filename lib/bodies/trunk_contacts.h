/* The contacts of bodies with trunks. To the solver a trunk is a part of the ground, so such a
 * contact has GROUND_BODY as its `b`, and its key says which plant it is. */
#ifndef SWARD_BODIES_TRUNK_CONTACTS_H
#define SWARD_BODIES_TRUNK_CONTACTS_H

#include "bodies/bodies.h"

/* Finds the trunks that the body in `row` could touch in this tick, within its swept AABB. They are
 * in id order. If there are too many, it keeps the nearest. */
void sward_body_find_trunks(const Tick *tick, size_t row, const Aabb *swept, NearTrunks *near);

/* Returns the manifold of the body in `row` against the trunk of the plant with this id. */
Manifold sward_body_collide_trunk(const Tick *tick, size_t row, uint32_t plant_id);

/* For a loop over the awake bodies: prefetches the trunk cache of the one a few slots ahead. */
ALWAYS_INLINE void prefetch_trunks_ahead(const Bodies *bodies, size_t slot) {
    size_t ahead = min_size(slot + 4, bodies->awake.count);
    trunk_cache_prefetch(&bodies->trunk_caches.items[awake_row(bodies, ahead)]);
}

#endif
