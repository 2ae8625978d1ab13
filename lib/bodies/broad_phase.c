#include "bodies/broad_phase.h"

#include "bodies/contact_list.h"
#include "bodies/trunk_contacts.h"
#include "plants/tiles/reach.h"

#define NODES_PER_JOB 32

/* Wakes the bodies that an awake body could reach in this tick, and those that they could reach in
 * turn. */
static void wake_reachable(const Tick *tick) {
    Bodies *bodies = tick->bodies;
    sward_bodies_build_resting_tree(bodies);
    for (size_t slot = 1; bodies->asleep_count > 0 && slot <= bodies->awake.count; slot++) {
        const Body *body = awake_body(bodies, slot);
        Aabb aabb = sward_body_swept_aabb(body, tick->dt);
        /* A kinematic body wakes others only while it moves. */
        if (!body->is_kinematic || dot(body->velocity, body->velocity) +
                                           dot(body->angular_velocity, body->angular_velocity) >
                                       0)
            sward_bodies_wake_in_aabb(bodies, &aabb);
    }
}

typedef struct Sweep {
    const Tick *tick;
    bool has_trunks, has_tiles;
} Sweep;

/* Gives each awake body its slot, its proxy and its swept AABB, and counts its contacts with the
 * ground and with trunks. */
static void sweep_bodies(void *data, size_t first, size_t end) {
    const Sweep *sweep = data;
    const Tick *tick = sweep->tick;
    const Bodies *bodies = tick->bodies;
    const Terrain *terrain = &tick->env.land->terrain;
    for (size_t slot = first + 1; slot <= end; slot++) {
        Body *body = awake_body(bodies, slot);
        const Shape *shape = &body->shape;
        Aabb *aabb = &bodies->awake_tree.boxes.items[slot - 1];
        body->awake_slot = (uint32_t)slot;
        *aabb = sward_body_swept_aabb(body, tick->dt);
        bodies->proxies.items[slot] = (BodyProxy){dot(shape->half_extents, shape->half_extents) +
                                                      shape->radius * shape->radius,
                                                  body->inv_mass};

        Neighbours *neighbours = &bodies->neighbours.items[slot];
        neighbours->count = neighbours->ground_contacts = neighbours->trunk_contacts = 0;
        neighbours->is_too_wide = sweep->has_tiles && !body->is_kinematic &&
                                  sward_spans_too_many_trunks(tick->env.plants, aabb_rect(*aabb));
        if (body->is_kinematic)
            continue;
        if (aabb->min[AXIS_Y] < terrain->max_height + SPECULATIVE_DISTANCE)
            neighbours->ground_contacts = (uint16_t)ground_contact_count(terrain);
        if (sweep->has_trunks && !neighbours->is_too_wide) {
            prefetch_trunks_ahead(bodies, slot);
            NearTrunks near;
            sward_body_find_trunks(tick, awake_row(bodies, slot), aabb, &near);
            neighbours->trunk_contacts = (uint8_t)near.count;
        }
    }
}

static void refuse_wide_bodies(const Tick *tick) {
    const Bodies *bodies = tick->bodies;
    for (size_t slot = 1; slot <= bodies->awake.count; slot++)
        if (bodies->neighbours.items[slot].is_too_wide)
            sward_refuse_wide_body(tick->step, bodies->rows.id[awake_row(bodies, slot)],
                                   aabb_rect(bodies->awake_tree.boxes.items[slot - 1]));
}

bool sward_bodies_broad_phase(const Tick *tick) {
    Bodies *bodies = tick->bodies;
    Jobs *jobs = tick->step->jobs;
    Memory *memory = tick->step->memory;
    bodies_swap_contacts(bodies);
    wake_reachable(tick);
    sward_bodies_build_trees_in_parallel(bodies, jobs);

    bool has_trunks = may_have_trunks(tick->env.plants),
         ok = !has_trunks ||
              sward_trunk_caches_ensure(&bodies->trunk_caches, memory, bodies->list.count);
    Sweep sweep = {tick, has_trunks && ok, has_trunks && has_tiles(tick->env.plants)};
    sward_jobs_run_ranges(jobs, bodies->awake.count, BODIES_PER_JOB, sweep_bodies, &sweep);
    if (sweep.has_tiles)
        refuse_wide_bodies(tick);
    sward_bvh_refit_in_parallel(&bodies->awake_tree, jobs);
    sward_jobs_run_ranges(jobs, ceil_div(bodies->awake.count, BVH_WIDTH), NODES_PER_JOB,
                          SIMD_PICK(jobs->simd, sward_find_pairs), bodies);
    return sward_bodies_allot_contacts(bodies, memory) && ok;
}
