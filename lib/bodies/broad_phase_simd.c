/* Finds the pairs of bodies whose swept AABBs overlap. The eight bodies of one node of the awake
 * BVH search together, as a packet. */
#include "bodies/broad_phase.h"
#include "collision/collide.h"
#include "math/bvh_packet.h"

/* A body's search among awake bodies stops after this many overlaps, to bound the cost of a dense
 * heap. */
#define MAX_OVERLAPS_PER_BODY 256

typedef struct BodyPacket {
    const BvhNode *aabbs;
    size_t count;
    uint32_t slots[BVH_WIDTH];
    uint32_t dynamic; /* a bit for each body that is dynamic, since the others own no pairs */
} BodyPacket;

/* Inserts a row in order. A full list ignores it. */
static void add_pair(Neighbours *neighbours, uint32_t row) {
    if (neighbours->count == MAX_PAIRS_PER_BODY)
        return;
    size_t position = neighbours->count++;
    for (; position > 0 && neighbours->rows[position - 1] > row; position--)
        neighbours->rows[position] = neighbours->rows[position - 1];
    neighbours->rows[position] = row;
}

/* Whether the pair of two awake bodies belongs to the dynamic one in `slot`. The smaller body owns
 * it, so that a large body can touch any number of small ones. A tie goes to the lower slot. */
static bool owns_pair(const BodyProxy *proxies, size_t slot, size_t other) {
    float size = proxies[slot].size, other_size = proxies[other].size;
    return (proxies[other].inv_mass == 0) | (size < other_size) |
           ((size == other_size) & (slot < other));
}

static void pair_with_resting(const Bodies *bodies, const BodyPacket *packet) {
    BvhPacketQuery query;
    EACH_PACKET_OVERLAP (query, &bodies->resting_tree, packet->aabbs, packet->dynamic) {
        uint32_t row = bodies->resting_rows.items[query.search.found];
        if (!bodies->list.items[row].is_awake)
            EACH_BIT (i, query.hits)
                add_pair(&bodies->neighbours.items[packet->slots[i]], row);
    }
}

static void pair_with_awake(const Bodies *bodies, const BodyPacket *packet) {
    uint32_t overlap_counts[BVH_WIDTH] = {0};
    BvhPacketQuery query;
    EACH_PACKET_OVERLAP (query, &bodies->awake_tree, packet->aabbs, packet->dynamic) {
        size_t other = query.search.found + 1;
        EACH_BIT (i, query.hits) {
            if (owns_pair(bodies->proxies.items, packet->slots[i], other))
                add_pair(&bodies->neighbours.items[packet->slots[i]], awake_row(bodies, other));
            if (++overlap_counts[i] == MAX_OVERLAPS_PER_BODY)
                query.active &= ~(1u << i);
        }
    }
}

static size_t count_contacts(const Bodies *bodies, size_t slot) {
    const Neighbours *neighbours = &bodies->neighbours.items[slot];
    size_t count = (size_t)neighbours->ground_contacts + neighbours->trunk_contacts;
    for (size_t i = 0; i < neighbours->count; i++)
        count += max_manifolds(&awake_body(bodies, slot)->shape,
                               &bodies->list.items[neighbours->rows[i]].shape);
    return count;
}

void SIMD_NAME(sward_find_pairs)(void *data, size_t first, size_t end) {
    const Bodies *bodies = data;
    const Bvh *tree = &bodies->awake_tree;
    for (size_t node = first; node < end; node++) {
        BodyPacket packet = {&tree->nodes.items[node],
                             .count = min_size(tree->boxes.count - node * BVH_WIDTH, BVH_WIDTH)};
        for (size_t i = 0; i < packet.count; i++) {
            packet.slots[i] = tree->order.items[node * BVH_WIDTH + i].index + 1;
            packet.dynamic |= (uint32_t)(bodies->proxies.items[packet.slots[i]].inv_mass > 0) << i;
        }
        pair_with_resting(bodies, &packet);
        pair_with_awake(bodies, &packet);
        for (size_t i = 0; i < packet.count; i++)
            bodies->contact_ends.items[packet.slots[i]] =
                (uint32_t)count_contacts(bodies, packet.slots[i]);
    }
}
