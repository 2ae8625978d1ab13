/* Keeping the list of bodies and their table, and the order of a step. */
#include "bodies/bodies.h"

#include <string.h>

#define FEWEST_TICKS_A_SECOND 60

/* Bodies are smaller and closer than what other trees hold. */
#define TREE_CELL 0.5f

#define ROWS BodyRows
static const Column body_columns[] = {
    {COLUMN(id)},
    {COLUMN(x), .most = FARTHEST},
    {COLUMN(y), .most = FARTHEST},
    {COLUMN(z), .most = FARTHEST},
    {COLUMN(qx)},
    {COLUMN(qy)},
    {COLUMN(qz)},
    {COLUMN(qw)},
    {COLUMN(vx)},
    {COLUMN(vy)},
    {COLUMN(vz)},
    {COLUMN(wx)},
    {COLUMN(wy)},
    {COLUMN(wz)},
    {COLUMN(asleep)},
};
#undef ROWS

void sward_bodies_open(Bodies *bodies, uint64_t seed) {
    *bodies = (Bodies){sward_roster(&sward_body_fields, seed),
                       .rows.table = TABLE("bodies", body_columns), .moving.cell = TREE_CELL,
                       .resting.cell = TREE_CELL};
}

void sward_bodies_release(Bodies *bodies, Memory *memory) {
    const void *blocks[] = {
        bodies->list.items,     bodies->awake.items,         bodies->rested.items,
        bodies->contacts.items, bodies->last_contacts.items, bodies->motion.room.items,
        bodies->by_slot.items,  bodies->coloured.items,      bodies->bundles.items,
        bodies->partners.items, bodies->team_of.items,       bodies->teams.items,
        bodies->seated.items,   bodies->cuts.items};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        sward_release(memory, blocks[i]);
    sward_roster_release(&bodies->roster, memory);
    sward_table_release(&bodies->rows.table, memory);
    sward_box_tree_release(&bodies->moving, memory);
    sward_box_tree_release(&bodies->resting, memory);
}

bool sward_bodies_reserve(Bodies *bodies, Memory *memory, size_t count) {
    return RESERVE(memory, &bodies->list, count) &&
           sward_table_reserve(&bodies->rows.table, memory, count) &&
           RESERVE(memory, &bodies->awake, 2 * count) && RESERVE(memory, &bodies->rested, count) &&
           RESERVE(memory, &bodies->by_slot, count + 1) &&
           RESERVE(memory, &bodies->partners, count * (1 + MOST_PARTNERS)) &&
           sward_teams_reserve(bodies, memory, count) &&
           sward_box_tree_reserve(&bodies->moving, memory, count) &&
           sward_box_tree_reserve(&bodies->resting, memory, count);
}

void sward_body_publish(Bodies *bodies, size_t row) {
    const Body *body = &bodies->list.items[row];
    BodyRows *rows = &bodies->rows;
    Vec spin = times(body->spin, (float)(180 / PI));
    rows->x[row] = body->position.x;
    rows->y[row] = body->position.y;
    rows->z[row] = body->position.z;
    rows->qx[row] = body->rotation.v.x;
    rows->qy[row] = body->rotation.v.y;
    rows->qz[row] = body->rotation.v.z;
    rows->qw[row] = body->rotation.w;
    rows->vx[row] = body->velocity.x;
    rows->vy[row] = body->velocity.y;
    rows->vz[row] = body->velocity.z;
    rows->wx[row] = spin.x;
    rows->wy[row] = spin.y;
    rows->wz[row] = spin.z;
    rows->asleep[row] = !body->is_awake;
}

/* Wakes what may rest on it, and takes it out of those that are awake. */
static void withdraw(Bodies *bodies, size_t row) {
    Box box = sward_body_box(&bodies->list.items[row], 0);
    sward_body_wake(bodies, row);
    sward_bodies_wake_within(bodies, &box);
    size_t kept = 0;
    for (size_t i = 0; i < bodies->awake.count; i++)
        if (bodies->awake.items[i].rank != row)
            bodies->awake.items[kept++] = bodies->awake.items[i];
    bodies->awake.count = kept;
    bodies->resting_changed = true;
    bodies->is_indexed = false;
}

void sward_bodies_set(Bodies *bodies, const Land *land, size_t first, size_t count) {
    bool is_update = first < bodies->list.count;
    if (is_update)
        withdraw(bodies, first);
    sward_table_append(&bodies->rows.table, is_update ? 0 : count);
    bodies->is_indexed = false;
    for (size_t row = first; row < first + count; row++) {
        const Thing *thing = &bodies->roster.things.items[row];
        Body *body = &bodies->list.items[row];
        *body = sward_body_from(thing, land);
        body->next_asleep = (uint32_t)row;
        body->bent_at = body->position;
        bodies->may_bend |= ((const sward_body_desc *)thing_desc(thing))->bend.given;
        bodies->list.count += !is_update;
        bodies->rows.id[row] = thing->id;
        sward_body_wake(bodies, row);
        sward_body_publish(bodies, row);
        if (body->is_awake)
            continue;
        Box box = sward_body_box(body, 0);
        sward_bodies_wake_within(bodies, &box);
        bodies->resting_changed = true;
    }
    sward_table_changed(&bodies->rows.table, NULL, first, count);
}

void sward_bodies_forget(Bodies *bodies, size_t row) {
    withdraw(bodies, row);
    Body *body = &bodies->list.items[row];
    memmove(body, body + 1, (--bodies->list.count - row) * sizeof *body);
    sward_table_remove(&bodies->rows.table, row, 1);
    for (size_t i = 0; i < bodies->list.count; i++)
        bodies->list.items[i].next_asleep -= bodies->list.items[i].next_asleep > row;
    for (size_t i = 0; i < bodies->awake.count; i++)
        bodies->awake.items[i].rank -= bodies->awake.items[i].rank > row;
}

static void report_impacts(const Tick *tick) {
    const Bodies *bodies = tick->bodies;
    for (size_t i = 0; i < bodies->contacts.count; i++) {
        const Contact *contact = &bodies->contacts.items[i];
        if (contact->impact == 0)
            continue;
        Vec middle = STILL;
        for (size_t k = 0; k < contact->count; k++)
            middle = along(middle, contact->points[k].touch.at, 1 / (float)contact->count);
        Subject other = contact->b == THE_GROUND
                            ? (Subject){SWARD_LIST_GROUND, 0}
                            : (Subject){SWARD_LIST_BODIES, bodies->rows.id[contact->b]};
        step_event(tick->step,
                   &(Event){SWARD_EVENT_IMPACT,
                            {SWARD_LIST_BODIES, bodies->rows.id[contact->a]},
                            other,
                            tick->ends,
                            vec3_add(bodies->list.items[contact->a].position, widen(middle)),
                            contact->impact});
    }
}

static void finish_step(Bodies *bodies) {
    for (size_t i = 0; i < bodies->awake.count; i++) {
        size_t row = bodies->awake.items[i].rank;
        Body *body = &bodies->list.items[row];
        body->force = body->torque = STILL;
        if (!body->is_being_moved)
            continue;
        body->velocity = body->spin = STILL;
        body->is_being_moved = false;
        sward_body_publish(bodies, row);
    }
    sward_table_changed(&bodies->rows.table, NULL, 0, bodies->list.count);
}

void sward_bodies_step(Bodies *bodies, Surroundings around, Step *step) {
    int32_t rate = step->clock.rate, ticks = (FEWEST_TICKS_A_SECOND + rate - 1) / rate;
    Tick tick = {bodies, around, step, .seconds = 1 / (float)(rate * ticks)};
    sward_bodies_stir(&tick);
    if (bodies->awake.count == 0) {
        sward_bodies_index(bodies);
        return;
    }
    for (int32_t i = 1; i <= ticks && bodies->awake.count > 0; i++) {
        tick.ends =
            lerp(clock_time(clock_before(step->clock)), clock_time(step->clock), (double)i / ticks);
        step_needs(step, sward_bodies_pair(&tick));
        sward_bodies_touch(&tick);

        step_needs(step, sward_bodies_solve(&tick));
        report_impacts(&tick);
        sward_bodies_rest(&tick);
        bodies->is_indexed = false;
    }
    finish_step(bodies);
    sward_bodies_index(bodies);
}
