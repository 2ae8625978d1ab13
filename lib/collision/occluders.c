/* The list of occluders, and searches of it. */
#include "collision/occluders.h"

#include "base/sorted_ids.h"

#include <string.h>

void sward_occluders_release(Occluders *occluders, Memory *memory) {
    sward_release(memory, occluders->list.items);
    sward_bvh_release(&occluders->bvh, memory);
}

bool sward_occluders_reserve(Occluders *occluders, Memory *memory, size_t count) {
    return RESERVE(memory, &occluders->list, count) &&
           sward_bvh_reserve(&occluders->bvh, memory, count);
}

void sward_occluders_clear(Occluders *occluders) {
    occluders->list.count = 0;
    occluders->revision++;
    bvh_clear(&occluders->bvh);
}

/* Drops the BVH if the occluder at `index`, which is about to move, is in it. */
static void invalidate_from(Occluders *occluders, size_t index) {
    if (index < occluders->bvh.boxes.count)
        bvh_clear(&occluders->bvh);
}

void sward_occluders_add(Occluders *occluders, const Occluder *occluder) {
    ASSERT(occluders->list.count < occluders->list.capacity);
    size_t index = sorted_ids_lower_bound(IDS_OF(&occluders->list), occluder->id);
    Occluder *slot = &occluders->list.items[index];
    invalidate_from(occluders, index);
    occluders->revision++;
    memmove(slot + 1, slot, (occluders->list.count++ - index) * sizeof *slot);
    *slot = *occluder;
}

const Occluder *sward_occluders_find(const Occluders *occluders, uint32_t id) {
    size_t index = sorted_ids_find(IDS_OF(&occluders->list), id);
    return index < occluders->list.count ? &occluders->list.items[index] : NULL;
}

void sward_occluders_remove(Occluders *occluders, const uint32_t *ids, size_t count) {
    size_t end = occluders->list.count, first = end;
    for (size_t i = 0; i < count && first == end; i++)
        first = sorted_ids_find(IDS_OF(&occluders->list), ids[i]);
    if (first == end)
        return;
    invalidate_from(occluders, first);
    occluders->revision++;
    occluders->list.count = first;
    for (size_t i = first + 1; i < end; i++)
        if (find_sorted_id(ids, count, occluders->list.items[i].id) == count)
            occluders->list.items[occluders->list.count++] = occluders->list.items[i];
}

void sward_occluders_update_bvh(Occluders *occluders) {
    if (occluders->bvh.boxes.count == occluders->list.count)
        return;
    for (size_t i = occluders->bvh.boxes.count; i < occluders->list.count; i++)
        bvh_add(&occluders->bvh, occluders->list.items[i].bounds);
    sward_bvh_build(&occluders->bvh);
}

void sward_occluder_query_start(OccluderQuery *query, const Occluders *occluders, const Aabb *box) {
    bvh_query_start(&query->tree, &occluders->bvh, box);
    query->next_unindexed = occluders->bvh.boxes.count;
}

bool sward_occluder_query_next(OccluderQuery *query, const Occluders *occluders) {
    if (bvh_query_next(&query->tree)) {
        query->found = &occluders->list.items[query->tree.found];
        return true;
    }
    while (query->next_unindexed < occluders->list.count) {
        query->found = &occluders->list.items[query->next_unindexed++];
        if (aabb_overlaps(&query->found->bounds, &query->tree.box))
            return true;
    }
    return false;
}

bool sward_occluders_overlap_aabb(const Occluders *occluders, const Aabb *box) {
    OccluderQuery query;
    sward_occluder_query_start(&query, occluders, box);
    return sward_occluder_query_next(&query, occluders);
}
