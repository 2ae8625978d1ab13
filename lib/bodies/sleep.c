/* Sleeping and waking. An island falls asleep when all its bodies have been slow for long enough,
 * and is then not simulated until something wakes one of them. */
#include "bodies/bodies.h"
#include "bodies/islands.h"
#include "math/bvh_query.h"

#define SLEEP_SPEED 0.05f  /* m/s, at the body's fastest point */
#define TIME_TO_SLEEP 0.5f /* seconds */
#define BURIED_DEPTH 0.05f /* metres of overlap with the ground */

void sward_body_wake(Bodies *bodies, size_t row) {
    Body *body = &bodies->list.items[row];
    body->sleep_time = 0;
    while (!body->is_awake && (body->inv_mass > 0 || body->is_kinematic)) {
        ASSERT(bodies->awake.count < bodies->list.count);
        bodies->awake.items[bodies->awake.count++] = (SortItem){(uint32_t)row, 0};
        bodies->asleep_count -= body->is_asleep;
        bodies->awake_changed = true;
        bodies->resting_changed |= body->is_asleep;
        bodies->rows.asleep[row] = 0;
        sward_table_mark_dirty(&bodies->rows.table, &bodies->rows.asleep, row, 1);
        body->is_awake = true;
        body->is_asleep = false;
        body->sleep_time = 0;
        row = body->next_asleep;
        body = &bodies->list.items[row];
    }
}

/* The resting tree may be out of date, but it still has every sleeping body in the right place: it
 * is rebuilt after each tick, which is the only time that bodies fall asleep. */
void sward_bodies_wake_in_aabb(Bodies *bodies, const Aabb *aabb) {
    if (bodies->asleep_count == 0)
        return;
    BvhQuery query;
    EACH_OVERLAP (query, &bodies->resting_tree, aabb) {
        const Body *other = &bodies->list.items[bodies->resting_rows.items[query.found]];
        if (!other->is_awake && other->inv_mass > 0)
            sward_body_wake(bodies, bodies->resting_rows.items[query.found]);
    }
}

/* The solver pushes a buried body out without leaving it any velocity, so it would seem at rest. */
static bool is_buried(const Contact *contact) {
    for (size_t i = 0; contact->b == GROUND_BODY && i < contact->point_count; i++)
        if (contact->points[i].geometry.separation < -BURIED_DEPTH)
            return true;
    return false;
}

/* Advances the sleep timers and builds the islands. Returns whether any body is ready to sleep. A
 * body that is not ready joins island 0, which never sleeps. Pairs with no contact points are
 * joined too, or the broad phase would have the two bodies wake each other in turn. */
static bool find_sleepy_islands(const Tick *tick, uint32_t *parents) {
    const Bodies *bodies = tick->bodies;
    bool any_sleepy = false;
    parents[0] = 0;
    for (size_t slot = 1; slot <= bodies->awake.count; slot++) {
        Body *body = awake_body(bodies, slot);
        float speed = norm(body->velocity) +
                      norm(body->angular_velocity) * shape_bounding_radius(&body->shape);
        bool is_slow = body->is_kinematic ? speed == 0 : speed < SLEEP_SPEED && !body->is_drifting;
        body->sleep_time = is_slow ? body->sleep_time + tick->dt : 0;
        parents[slot] = body->sleep_time >= TIME_TO_SLEEP ? (uint32_t)slot : 0;
        any_sleepy |= body->sleep_time >= TIME_TO_SLEEP;
    }
    for (size_t i = 0; any_sleepy && i < bodies->contacts.count; i++) {
        const Contact *contact = &bodies->contacts.items[i];
        if (is_buried(contact)) {
            bodies->list.items[contact->a].sleep_time = 0;
            island_union(parents, bodies->list.items[contact->a].awake_slot, 0);
        }
        if (contact->b == GROUND_BODY || !bodies->list.items[contact->b].is_awake)
            continue;
        island_union(parents, bodies->list.items[contact->a].awake_slot,
                     bodies->list.items[contact->b].awake_slot);
    }
    return any_sleepy;
}

void sward_bodies_sleep_islands(const Tick *tick) {
    Bodies *bodies = tick->bodies;
    uint32_t *parents = bodies->parents.items;
    if (!tick->env.world->sleep || !find_sleepy_islands(tick, parents))
        return;
    for (size_t slot = 1; slot <= bodies->awake.count; slot++) {
        size_t island = island_find(parents, slot);
        if (island == 0)
            continue;
        uint32_t row = awake_row(bodies, slot);
        Body *body = awake_body(bodies, slot), *root = awake_body(bodies, island);
        /* Insert the body after the root in the island's circular list. */
        body->next_asleep = island == slot ? row : root->next_asleep;
        root->next_asleep = row;
        body->is_awake = false;
        body->is_asleep = true;
        body->velocity = body->angular_velocity = body->force = body->torque = VEC3F_ZERO;
        body->drag_at_sleep = sward_body_wind_acceleration(body, tick->env);
        sward_body_write_row(bodies, row);
        bodies->asleep_count++;
        bodies->resting_changed = true;
    }
    size_t kept = 0;
    for (size_t i = 0; i < bodies->awake.count; i++)
        if (bodies->list.items[bodies->awake.items[i].key].is_awake)
            bodies->awake.items[kept++] = bodies->awake.items[i];
    bodies->awake.count = kept;
}
