/* Overlap queries on a BVH for eight AABBs at once (packet traversal). If they are near each other,
 * as a node's children are, they visit much the same nodes, and each of those is then read once.
 * Each AABB gets the results that bvh_query.h would give it, in the same order. */
#ifndef SWARD_MATH_BVH_PACKET_H
#define SWARD_MATH_BVH_PACKET_H

#include "math/bvh_query.h"

/* An iterator over the AABBs that overlap any in `packet`. */
typedef struct BvhPacketQuery {
    BvhQuery search; /* for the packet's bounds; `search.found` is the current result */
    const BvhNode *packet;
    uint32_t active; /* a bit for each of its AABBs that wants results; the caller may clear them */
    uint32_t hits;   /* a bit for each of those that overlaps the current result */
} BvhPacketQuery;

ALWAYS_INLINE void bvh_packet_start(BvhPacketQuery *query, const Bvh *tree, const BvhNode *packet,
                                    uint32_t active) {
    Aabb bounds = sward_bvh_node_bounds(packet);
    bvh_query_start(&query->search, tree, &bounds);
    query->packet = packet;
    query->active = active;
}

/* Advances to the next result, and returns false when there are no more. */
ALWAYS_INLINE bool bvh_packet_next(BvhPacketQuery *query) {
    BvhQuery *search = &query->search;
    for (size_t child; query->active && bvh_query_next_child(search, &child);) {
        Aabb box = bvh_child_box(bvh_query_node(search), child % BVH_WIDTH);
        query->hits = overlapping_children(query->packet, &box) & query->active;
        if (query->hits && bvh_query_visit(search, child))
            return true;
    }
    return false;
}

/* Runs the following statement for each AABB that overlaps an active one in `packet`. */
#define EACH_PACKET_OVERLAP(query, tree, packet, active) \
    for (bvh_packet_start(&(query), tree, packet, active); bvh_packet_next(&(query));)

#endif
