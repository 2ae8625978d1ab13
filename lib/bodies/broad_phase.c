/* The broad phase: finds the pairs of bodies whose swept AABBs overlap, by querying the BVHs, and
 * creates their contacts. Contacts come out sorted by key, so a single merge pass links them to the
 * previous tick's contacts without a hash table.
 *
 * A body's "row" is its index in the list of all bodies. One BVH holds the awake bodies, and
 * another the "resting" ones, which are static or asleep. */
#include "bodies/trunk_contacts.h"
#include "collision/collide.h"
#include "math/bvh_query.h"

/* A body's search among awake bodies stops after this many overlaps, to bound the cost of a dense
 * heap. */
#define MAX_OVERLAPS_PER_BODY 256

#define BODIES_PER_JOB 256

static uint32_t awake_row(const Bodies *bodies, size_t awake_index) {
    return bodies->awake.items[awake_index].key;
}

/* Inserts a row into a pair list, which is a count followed by that many rows in ascending order. A
 * full list ignores it. */
static void add_pair(uint32_t *pair_list, uint32_t row) {
    if (pair_list[0] == MAX_PAIRS_PER_BODY)
        return;
    size_t position = ++pair_list[0];
    for (; position > 1 && pair_list[position - 1] > row; position--)
        pair_list[position] = pair_list[position - 1];
    pair_list[position] = row;
}

/* Whether the pair of two awake bodies belongs to `body`. The smaller body owns it, so that a large
 * body can touch any number of small ones. A tie goes to the lower row, and a kinematic body owns
 * no pairs. */
static bool owns_pair(const Body *body, const Body *other) {
    float size = dot(body->shape.half_extents, body->shape.half_extents) +
                 body->shape.radius * body->shape.radius,
          other_size = dot(other->shape.half_extents, other->shape.half_extents) +
                       other->shape.radius * other->shape.radius;
    return other->inv_mass == 0 || size < other_size || (size == other_size && body < other);
}

/* Fills the pair list of one awake body. */
static void find_pairs(const Bodies *bodies, size_t awake_index, uint32_t *pair_list) {
    const Body *body = &bodies->list.items[awake_row(bodies, awake_index)];
    const Aabb *aabb = &bodies->awake_tree.boxes.items[awake_index];
    pair_list[0] = 0;
    if (body->is_kinematic)
        return;
    BvhQuery query;
    EACH_OVERLAP (query, &bodies->resting_tree, aabb)
        if (!bodies->list.items[bodies->resting_rows.items[query.found]].is_awake)
            add_pair(pair_list, bodies->resting_rows.items[query.found]);
    size_t overlap_count = 0;
    EACH_OVERLAP (query, &bodies->awake_tree, aabb) {
        uint32_t row = awake_row(bodies, query.found);
        if (query.found != awake_index && owns_pair(body, &bodies->list.items[row]))
            add_pair(pair_list, row);
        if (++overlap_count == MAX_OVERLAPS_PER_BODY)
            break;
    }
}

/* Returns a job's part of `pair_lists`, in which the lists of its bodies are packed end to end. */
static uint32_t *job_pair_lists(const Bodies *bodies, size_t job) {
    return bodies->pair_lists.items + job * BODIES_PER_JOB * (1 + MAX_PAIRS_PER_BODY);
}

static size_t job_end(const Bodies *bodies, size_t job) {
    return min_size((job + 1) * BODIES_PER_JOB, bodies->awake.count);
}

static void find_pairs_job(void *data, uint32_t job) {
    const Bodies *bodies = ((const Tick *)data)->bodies;
    uint32_t *pair_list = job_pair_lists(bodies, job);
    for (size_t awake_index = (size_t)job * BODIES_PER_JOB; awake_index < job_end(bodies, job);
         awake_index++) {
        find_pairs(bodies, awake_index, pair_list);
        pair_list += 1 + pair_list[0];
    }
}

/* Gives each awake body its slot (1 + its index in the awake list), and its AABB swept over the
 * tick. */
static void update_aabbs_job(void *data, uint32_t job) {
    const Tick *tick = data;
    Bodies *bodies = tick->bodies;
    for (size_t awake_index = (size_t)job * BODIES_PER_JOB; awake_index < job_end(bodies, job);
         awake_index++) {
        Body *body = awake_body(bodies, awake_index + 1);
        body->awake_slot = (uint32_t)awake_index + 1;
        bodies->awake_tree.boxes.items[awake_index] = sward_body_swept_aabb(body, tick->dt);
    }
}

typedef struct ContactBuilder {
    Bodies *bodies;
    size_t previous_cursor; /* the merge's position in the previous tick's contacts */
} ContactBuilder;

/* Appends a contact, and links it to the first contact of the previous tick that has the same key
 * and is not linked yet. `pair_size` is the pair's number of
 * contacts if this is its first, and otherwise 0. The space must have been reserved. */
static void add_contact(ContactBuilder *builder, uint32_t a, uint32_t b, uint64_t sub_key,
                        size_t pair_size) {
    Bodies *bodies = builder->bodies;
    const ContactArray *previous = &bodies->previous_contacts;
    ASSERT(bodies->contacts.count < bodies->contacts.capacity);
    Contact *contact = &bodies->contacts.items[bodies->contacts.count++];
    contact->key = (uint64_t)bodies->rows.id[a] << SUB_KEY_BITS | sub_key;
    ASSERT(bodies->contacts.count == 1 || contact[-1].key <= contact->key);
    while (builder->previous_cursor < previous->count &&
           previous->items[builder->previous_cursor].key < contact->key)
        builder->previous_cursor++;
    bool persisted = builder->previous_cursor < previous->count &&
                     previous->items[builder->previous_cursor].key == contact->key;
    builder->previous_cursor += persisted;
    contact->previous_slot = persisted ? (uint32_t)builder->previous_cursor : 0;
    contact->pair_size = (uint8_t)pair_size;
    contact->a = a;
    contact->b = b;
}

static void add_ground_contacts(ContactBuilder *builder, uint32_t a, size_t count) {
    for (size_t i = 0; i < count; i++)
        add_contact(builder, a, GROUND_BODY, i, i == 0 ? count : 0);
}

/* Adds a contact for each manifold that the shapes of two bodies can have. */
static void add_body_contacts(ContactBuilder *builder, uint32_t a, uint32_t b) {
    const Bodies *bodies = builder->bodies;
    size_t count = max_manifolds(&bodies->list.items[a].shape, &bodies->list.items[b].shape);
    for (size_t i = 0; i < count; i++)
        add_contact(builder, a, b, (uint64_t)MAX_GROUND_MANIFOLDS + bodies->rows.id[b],
                    i == 0 ? count : 0);
}

/* Adds a contact for each trunk that a body could touch. Returns false if there is no memory. */
static bool add_trunk_contacts(ContactBuilder *builder, const Tick *tick, size_t awake_index) {
    Bodies *bodies = builder->bodies;
    uint32_t row = awake_row(bodies, awake_index);
    const Aabb *swept = &bodies->awake_tree.boxes.items[awake_index];
    if (trunk_cache_rules_out(&bodies->trunk_caches.items[row], tick->env.plants, swept))
        return true;
    NearTrunks near;
    sward_body_find_trunks(tick, row, swept, &near);
    if (!RESERVE(tick->step->memory, &bodies->contacts, bodies->contacts.count + near.count))
        return false;
    for (size_t i = 0; i < near.count; i++)
        add_contact(builder, row, GROUND_BODY, FIRST_TRUNK_KEY + near.items[i].id, 1);
    return true;
}

/* Wakes the bodies that an awake body could reach in this tick, and those that they could reach in
 * turn. Afterwards the awake list is sorted by row, and the awake BVH holds swept AABBs. */
static void wake_and_refit(const Tick *tick) {
    Bodies *bodies = tick->bodies;
    sward_bodies_build_resting_tree(bodies);
    for (size_t i = 0; bodies->asleep_count > 0 && i < bodies->awake.count; i++) {
        const Body *body = &bodies->list.items[awake_row(bodies, i)];
        Aabb aabb = sward_body_swept_aabb(body, tick->dt);
        /* A kinematic body wakes others only while it moves. */
        if (!body->is_kinematic || dot(body->velocity, body->velocity) +
                                           dot(body->angular_velocity, body->angular_velocity) >
                                       0)
            sward_bodies_wake_from_tree(bodies, &aabb);
    }
    sward_bodies_build_trees(bodies);
    sward_jobs_run(tick->step->jobs, ceil_div(bodies->awake.count, BODIES_PER_JOB),
                   update_aabbs_job, (void *)tick);
    sward_bvh_refit(&bodies->awake_tree);
}

bool sward_bodies_broad_phase(const Tick *tick) {
    Bodies *bodies = tick->bodies;
    const Terrain *terrain = &tick->env.land->terrain;
    bodies_swap_contacts(bodies);
    bodies->contacts.count = 0;
    wake_and_refit(tick);

    sward_jobs_run(tick->step->jobs, ceil_div(bodies->awake.count, BODIES_PER_JOB), find_pairs_job,
                   (void *)tick);

    bool has_trunks = may_have_trunks(tick->env.plants);
    if (has_trunks &&
        !sward_trunk_caches_ensure(&bodies->trunk_caches, tick->step->memory, bodies->list.count))
        return false;
    ContactBuilder builder = {.bodies = bodies};
    const uint32_t *pair_list = NULL;
    for (size_t awake_index = 0; awake_index < bodies->awake.count; awake_index++) {
        uint32_t row = awake_row(bodies, awake_index);
        pair_list = awake_index % BODIES_PER_JOB == 0
                        ? job_pair_lists(bodies, awake_index / BODIES_PER_JOB)
                        : pair_list + 1 + pair_list[0];
        if (bodies->list.items[row].is_kinematic)
            continue;
        if (!RESERVE(tick->step->memory, &bodies->contacts,
                     bodies->contacts.count + MAX_GROUND_MANIFOLDS +
                         (size_t)pair_list[0] * MAX_PAIR_MANIFOLDS))
            return false;
        bool is_near_ground = bodies->awake_tree.boxes.items[awake_index].min[AXIS_Y] <
                              terrain->max_height + SPECULATIVE_DISTANCE;
        if (is_near_ground)
            add_ground_contacts(&builder, row, ground_contact_count(terrain));
        for (size_t i = 1; i <= pair_list[0]; i++)
            add_body_contacts(&builder, row, pair_list[i]);
        if (has_trunks && !add_trunk_contacts(&builder, tick, awake_index))
            return false;
    }
    return true;
}
