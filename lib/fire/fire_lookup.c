#include "fire/fire_lookup.h"

#include "fire/wildfire.h"

#include <stdlib.h>

/* An index is built with at most this many links to a bucket, on average. */
#define LINKS_PER_BUCKET 4

void sward_fire_lookup_release(FireLookup *lookup, Memory *memory) {
    sward_release(memory, lookup->burning.buckets.items);
    sward_release(memory, lookup->burning.links.items);
    sward_release(memory, lookup->sources.buckets.items);
    sward_release(memory, lookup->sources.links.items);
    sward_release(memory, lookup->cancelled.items);
}

/* Empties an index, and gives it buckets for `count` links. Returns false if out of memory. */
static bool reset_index(IdIndex *index, Memory *memory, size_t count) {
    size_t bucket_count = 1;
    while (bucket_count * LINKS_PER_BUCKET < count)
        bucket_count *= 2;
    if (!RESERVE(memory, &index->buckets, bucket_count))
        return false;
    memset(index->buckets.items, 0, bucket_count * sizeof *index->buckets.items);
    index->buckets.count = bucket_count;
    index->links.count = 0;
    return true;
}

static OptionalIndex *bucket_of(const IdIndex *index, uint32_t id) {
    return &index->buckets.items[mix64(id) & (index->buckets.count - 1)];
}

/* Space for the link must have been reserved. */
static inline void add_link(IdIndex *index, uint32_t id, uint32_t value) {
    OptionalIndex *bucket = bucket_of(index, id);
    index->links.items[index->links.count] = (IdLink){id, value, *bucket};
    *bucket = some_index(index->links.count++);
}

/* Returns the first link with this id in the chain that starts `at`, or NULL. */
static const IdLink *find_link(const IdIndex *index, OptionalIndex at, uint32_t id) {
    while (has_index(at) && index->links.items[get_index(at)].id != id)
        at = index->links.items[get_index(at)].next;
    return has_index(at) ? &index->links.items[get_index(at)] : NULL;
}

/* Acts may have ignited more plants since the index was built. */
bool sward_index_burning_plants(Wildfire *wildfire, const Plants *plants, Memory *memory) {
    FireLookup *lookup = &wildfire->lookup;
    IdIndex *index = &lookup->burning;
    size_t count = wildfire->burning.count;
    if (!RESERVE(memory, &index->links, count))
        return false;
    if (count > index->buckets.count * LINKS_PER_BUCKET) {
        if (!reset_index(index, memory, count))
            return false;
        lookup->burning_end = 0;
    }
    for (size_t i = lookup->burning_end; i < count; i++)
        if (!wildfire->burning.items[i].is_out)
            add_link(index, plants->rows.id[wildfire->burning.items[i].plant.row], (uint32_t)i);
    lookup->burning_end = count;
    return true;
}

bool sward_index_due_ignitions(Wildfire *wildfire, const Plants *plants, Memory *memory) {
    const Front *front = &wildfire->front;
    IdIndex *index = &wildfire->lookup.sources;
    if (index->buckets.count > 0)
        return true;
    if (!RESERVE(memory, &index->links, front->due.count) ||
        !RESERVE(memory, &wildfire->lookup.cancelled, front->due.count) ||
        !reset_index(index, memory, front->due.count))
        return false;
    for (size_t i = 0; i < front->due.count; i++)
        add_link(index, plants->rows.id[front->due.items[i].source.row], front->due.items[i].slot);
    return true;
}

/* A plant that was put out and lit again has two entries, and its latest is found first. */
size_t sward_find_burning_plant(const Wildfire *wildfire, uint32_t id) {
    const IdIndex *index = &wildfire->lookup.burning;
    return find_link(index, *bucket_of(index, id), id)->value;
}

static int compare_descending(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a < b) - (a > b);
}

/* Cancelling reorders the list, which a save holds. Going from its end keeps that order the same
 * whenever the index was built. */
static void cancel_from_source(Wildfire *wildfire, const Plants *plants, uint32_t id, double time) {
    const Front *front = &wildfire->front;
    const IdIndex *index = &wildfire->lookup.sources;
    uint32_t *cancelled = wildfire->lookup.cancelled.items;
    size_t count = 0;
    for (const IdLink *link = find_link(index, *bucket_of(index, id), id); link;
         link = find_link(index, link->next, id)) {
        const DueIgnition *due = due_in_slot(front, link->value);
        if (due)
            cancelled[count++] = (uint32_t)(due - front->due.items);
    }
    qsort(cancelled, count, sizeof *cancelled, compare_descending);
    for (size_t i = 0; i < count; i++)
        sward_front_cancel(wildfire, plants, &front->due.items[cancelled[i]], time);
}

void sward_cancel_due_ignitions(Wildfire *wildfire, const Plants *plants, PlantRef plant,
                                double time) {
    DueIgnition *due = front_find(&wildfire->front, plants, plant);
    if (due)
        sward_front_cancel(wildfire, plants, due, time);
    if (wildfire->front.due.count > 0)
        cancel_from_source(wildfire, plants, plants->rows.id[plant.row], time);
}
