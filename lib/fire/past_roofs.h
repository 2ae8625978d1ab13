/* The occluders that past showers fell on. The world's own list has only those of today, but a
 * plant that was under a roof must stay dry when the roof goes.
 *
 * An era is a period in which the occluders did not change. */
#ifndef SWARD_FIRE_PAST_ROOFS_H
#define SWARD_FIRE_PAST_ROOFS_H

#include "bodies/bodies.h"

/* The eras from `first` up to but not including `end`. */
typedef struct Eras {
    uint32_t first, end;
} Eras;

/* The end of a roof that still stands. */
#define OPEN_ERA UINT32_MAX

typedef struct PastRoof {
    Occluder occluder;
    Eras eras;
    /* A hull's or a mesh's geometry, which the roof may outlive. It holds a reference to this
     * description and to the built block in its shape. Any other shape has NULL and 0. */
    const Prototype *geometry;
    uint32_t geometry_id;
} PastRoof;

typedef struct PastRoofs {
    ARRAY(PastRoof) list; /* by body id and then by era, and indexed as in `bvh` */
    Bvh bvh;
    uint32_t era;      /* the present one */
    uint64_t revision; /* the occluders' when they were last noted, or 0 */
    CachedHash hash;
} PastRoofs;

void sward_past_roofs_release(PastRoofs *roofs, Memory *memory);

/* Begins a new era if the occluders have changed. Returns false if out of memory. */
bool sward_past_roofs_note(PastRoofs *roofs, Memory *memory, const Bodies *bodies);

/* Drops the roofs that had gone by an era. With OPEN_ERA it drops them all. */
void sward_past_roofs_forget(PastRoofs *roofs, Memory *memory, uint32_t era);

/* Returns a roof that a point was under in an era, or NULL. */
const PastRoof *sward_past_roof_over(const PastRoofs *roofs, sward_vec3 point, uint32_t era);

uint64_t sward_past_roofs_hash(PastRoofs *roofs);

/* This must follow the geometries. */
void sward_past_roofs_serialize(PastRoofs *roofs, Serializer *serializer,
                                const Geometries *geometries);

#endif
