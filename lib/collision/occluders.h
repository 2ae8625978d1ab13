/* Occluders: the static bodies, as things that stop blasts, flames, rain and new plants. A solid
 * shelter has such a body. The list is always current, and it is empty in a world without
 * `occlusion`, so that nothing is ever blocked there. No answer depends on the order of a
 * search. */
#ifndef SWARD_COLLISION_OCCLUDERS_H
#define SWARD_COLLISION_OCCLUDERS_H

#include "collision/shapes.h"
#include "math/bvh_query.h"
#include "state/entity.h"

/* A point counts as on a surface if it is within these distances of it, in metres. */
#define OCCLUDER_SKIN 0.01f          /* outside */
#define OCCLUDER_SURFACE_DEPTH 0.05f /* inside */

typedef struct Serializer Serializer;

typedef struct Occluder {
    sward_vec3 position;
    Shape shape;
    Aabb bounds;
    uint32_t id; /* of its body */
} Occluder;

typedef struct Occluders {
    ARRAY(Occluder) list; /* in id order */
    Bvh bvh;              /* over the start of the list; searches scan the rest */
    uint64_t revision;    /* increases whenever the list changes; it is not saved */
    bool is_enabled;
} Occluders;

void sward_occluders_release(Occluders *occluders, Memory *memory);

/* Reserves space for `count` occluders in all. Returns false if out of memory. */
bool sward_occluders_reserve(Occluders *occluders, Memory *memory, size_t count);

void sward_occluders_clear(Occluders *occluders);

/* Adds an occluder with a new id. Space must have been reserved. */
void sward_occluders_add(Occluders *occluders, const Occluder *occluder);

/* Returns the occluder with this id, or NULL. */
const Occluder *sward_occluders_find(const Occluders *occluders, uint32_t id);

/* Removes the occluders that have any of these ids, which must ascend, in one pass. */
void sward_occluders_remove(Occluders *occluders, const uint32_t *ids, size_t count);

/* Makes the BVH cover the whole list. That speeds up searches, and changes no answer. */
void sward_occluders_update_bvh(Occluders *occluders);

/* Serializes all of an occluder but its id. Of a hull or a mesh it has only the type and the axes,
 * and the caller must make the shape. */
void sward_serialize_occluder(Serializer *serializer, Occluder *occluder);

static inline bool has_occluders(const Occluders *occluders) {
    return occluders->list.count > 0;
}

/* An iterator over the occluders whose bounds overlap an AABB. */
typedef struct OccluderQuery {
    BvhQuery tree;
    size_t next_unindexed;
    const Occluder *found;
} OccluderQuery;

void sward_occluder_query_start(OccluderQuery *query, const Occluders *occluders, const Aabb *box);
bool sward_occluder_query_next(OccluderQuery *query, const Occluders *occluders);

#define EACH_OCCLUDER(query, occluders, box)                   \
    for (sward_occluder_query_start(&(query), occluders, box); \
         sward_occluder_query_next(&(query), occluders);)

bool sward_occluders_overlap_aabb(const Occluders *occluders, const Aabb *box);

/* The ids of the bodies at the two ends of a path, if there are any. Neither blocks the path. */
typedef struct PathEnds {
    OptionalIndex source, target;
} PathEnds;

#define NO_BODIES ((PathEnds){{0}, {0}})

/* Whether an occluder lies between two points. A point on a surface counts as just outside it. An
 * occluder does not block a path that starts deep inside it, but it blocks one that ends there. */
bool sward_occluder_blocks(const Occluder *occluder, sward_vec3 from, sward_vec3 to);
bool sward_occluders_block(const Occluders *occluders, sward_vec3 from, sward_vec3 to,
                           PathEnds ends);

/* Returns a box that every occluder over a point overlaps. */
static inline Aabb column_above(sward_vec3 point) {
    Aabb column = aabb_along(point, point, 0);
    column.max[AXIS_Y] = UNBOUNDED;
    return column;
}

/* Whether a point is under an occluder or deep inside one. The body `own` does not count. */
bool sward_occluder_covers(const Occluder *occluder, sward_vec3 point);
bool sward_occluders_cover(const Occluders *occluders, sward_vec3 point, OptionalIndex own);

/* Whether an upright stem is inside an occluder or passes through one. It may stand on one. */
bool sward_occluders_block_stem(const Occluders *occluders, sward_vec3 root, double height);

#endif
