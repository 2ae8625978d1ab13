/* Organises a tick's work for the contact solver. It finds islands by union-find, groups them into
 * batches, and gives each batch its ranges of the solver's arrays. */
#include "bodies/contact_solver.h"
#include "bodies/islands.h"

#include <string.h>

/* A batch is closed once it has this many bodies, so that its wide contacts fit in one core's
 * cache. */
#define BODIES_PER_BATCH 256
#define MAX_BATCHED_ISLAND (2 * BODIES_PER_BATCH)

/* Returns a bound on the number of batches. Each level can have one that is not full. */
static size_t max_batches(size_t body_count) {
    return SHARED_BATCHES + SOLVER_LEVELS + body_count / BODIES_PER_BATCH;
}

/* Returns a bound on the number of solver indices. Each batch is padded to a multiple of
 * WIDE_LANES. */
static size_t max_solver_bodies(size_t body_count) {
    return body_count + max_batches(body_count) * WIDE_LANES;
}

static void build_islands(const Bodies *bodies, uint32_t *parents) {
    for (uint32_t slot = 0; slot <= bodies->awake.count; slot++)
        parents[slot] = slot;
    for (size_t i = 0; i < bodies->contacts.count; i++) {
        ContactEdge edge = bodies->edges.items[i];
        if (joins_bodies(edge))
            island_union(parents, edge.a, edge.b);
    }
}

/* Sums up the overloaded bodies of each island in the load of the island's root. */
static void gather_island_loads(const Bodies *bodies, const uint32_t *roots) {
    BodyLoad *loads = bodies->loads.items;
    for (size_t slot = 1; slot <= bodies->awake.count; slot++) {
        BodyLoad *load = &loads[slot], *root = &loads[roots[slot]];
        load->is_struck &= load->sag > 0;
        root->is_struck |= load->is_struck;
        root->sag = maxf(root->sag, load->sag);
    }
}

static uint32_t add_batch(Bodies *bodies, uint32_t level) {
    ASSERT(bodies->batches.count < bodies->batches.capacity);
    bodies->batches.items[bodies->batches.count] = (IslandBatch){.level = level};
    return (uint32_t)bodies->batches.count++;
}

/* Assigns each island to a batch of its level. Large islands go to a shared batch. So do kinematic
 * bodies, because other batches read them and the shared batch of level 0 runs last. */
static void assign_batches(Bodies *bodies, uint32_t *parents) {
    /* Until an island is assigned, its root's entry holds the island's size. */
    uint32_t *batch_of = bodies->batch_of.items;
    memset(batch_of, 0, (bodies->awake.count + 1) * sizeof *batch_of);
    /* A parent has a lower slot, so it already points to its root. */
    for (size_t slot = 1; slot <= bodies->awake.count; slot++)
        batch_of[parents[slot] = parents[parents[slot]]]++;
    bool has_loads = sward_bodies_estimate_loads(bodies);
    if (has_loads)
        gather_island_loads(bodies, parents);

    IslandBatch *batches = bodies->batches.items;
    bodies->batches.count = 0;
    for (uint32_t level = 0; level < SHARED_BATCHES; level++)
        add_batch(bodies, level);
    uint32_t filling[SOLVER_LEVELS] = {0}; /* the latest batch of each level, or 0 for none */
    for (size_t slot = 1; slot <= bodies->awake.count; slot++) {
        if (parents[slot] != slot) {
            batch_of[slot] = batch_of[parents[slot]];
            continue;
        }
        uint32_t size = batch_of[slot],
                 level = has_loads ? sward_solver_level(&bodies->loads.items[slot]) : 0;
        if (size > MAX_BATCHED_ISLAND || bodies->proxies.items[slot].inv_mass == 0) {
            batch_of[slot] = (uint32_t)min_size(level, SHARED_BATCHES - 1);
        } else {
            if (filling[level] == 0 || batches[filling[level]].body_count >= BODIES_PER_BATCH)
                filling[level] = add_batch(bodies, level);
            batch_of[slot] = filling[level];
        }
        batches[batch_of[slot]].body_count += size;
    }
}

/* Gives each batch a contiguous range of solver indices, and room for its contacts. */
static void assign_solver_indices(Bodies *bodies) {
    IslandBatch *batches = bodies->batches.items, *end = batches + bodies->batches.count;
    size_t index_count = 0;
    for (IslandBatch *batch = batches; batch < end; batch++) {
        batch->first_index = (uint32_t)index_count;
        index_count += ceil_div(batch->body_count, WIDE_LANES) * WIDE_LANES;
        batch->body_count = 0;
    }
    ASSERT(index_count <= max_solver_bodies(bodies->awake.count));
    const uint32_t *contact_ends = bodies->contact_ends.items;
    for (uint32_t slot = 1; slot <= bodies->awake.count; slot++) {
        IslandBatch *batch = &batches[bodies->batch_of.items[slot]];
        uint32_t solver_index = batch->first_index + batch->body_count++;
        bodies->solver_indices.items[slot] = solver_index;
        bodies->solver_slots.items[solver_index] = slot;
        batch->contact_count += contact_ends[slot] - contact_ends[slot - 1];
    }
    for (IslandBatch *batch = batches + 1; batch < end; batch++)
        batch->first_contact = batch[-1].first_contact + batch[-1].contact_count;
}

bool sward_island_batches_reserve(Bodies *bodies, Memory *memory, size_t count) {
    size_t index_count = max_solver_bodies(count);
    return RESERVE(memory, &bodies->batches, max_batches(count)) &&
           RESERVE(memory, &bodies->loads, count + 1) &&
           RESERVE(memory, &bodies->batch_of, count + 1) &&
           RESERVE(memory, &bodies->solver_indices, count + 1) &&
           RESERVE(memory, &bodies->solver_slots, index_count) &&
           RESERVE(memory, &bodies->colours_used, index_count) &&
           RESERVE(memory, &bodies->forces, index_count / WIDE_LANES) &&
           RESERVE(memory, &bodies->motion_buffer, index_count * sizeof(BodyMotion) + CACHE_LINE);
}

bool sward_island_batches_allot(Bodies *bodies, Memory *memory, size_t first, size_t end) {
    IslandBatch *batches = bodies->batches.items;
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        batches[i].first_wide = (uint32_t)count;
        count += batches[i].wide_count;
    }
    /* The solver prefetches one more. */
    if (count == 0 ||
        RESERVE(memory, &bodies->wide_buffer, (count + 1) * sizeof(WideContact) + CACHE_LINE))
        return true;
    for (size_t i = first; i < end; i++)
        batches[i].wide_count = 0;
    return false;
}

void sward_island_batches_build(Bodies *bodies) {
    build_islands(bodies, bodies->parents.items);
    assign_batches(bodies, bodies->parents.items);
    assign_solver_indices(bodies);
    bodies->motions = align_to_cache_line(bodies->motion_buffer.items);
}
