/* Maintains the list of bodies and their table, and runs the stages of a step in order. */
#include "bodies/bodies.h"

/* The BVHs sort bodies on a grid of this many metres. It is finer than the default, because bodies
 * are small and close together. */
#define BVH_CELL_SIZE 0.5f

#define ROWS BodyRows
static const Column body_columns[] = {
    {COLUMN(id)},
    {COLUMN(x), .limit = WORLD_BOUND},
    {COLUMN(y), .limit = WORLD_BOUND},
    {COLUMN(z), .limit = WORLD_BOUND},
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
    [BODY_PLANT_COLUMN] = {COLUMN(plant), .optional = true},
    {COLUMN(fire), .optional = true, .limit = SWARD_BURNT},
};
#undef ROWS

void sward_bodies_init(Bodies *bodies, uint64_t seed) {
    *bodies = (Bodies){
        sward_entity_list(&sward_body_fields, seed), .rows.table = TABLE("bodies", body_columns),
        .geometries.entities = sward_entity_list(&sward_geometry_fields, seed),
        .awake_tree.cell_size = BVH_CELL_SIZE, .resting_tree.cell_size = BVH_CELL_SIZE};
}

void sward_bodies_release(Bodies *bodies, Memory *memory) {
    const void *blocks[] = {bodies->list.items,
                            bodies->awake.items,
                            bodies->resting_rows.items,
                            bodies->awake_rows.items,
                            bodies->doomed.items,
                            bodies->contacts.items,
                            bodies->previous_contacts.items,
                            bodies->trunk_caches.items,
                            bodies->tick_starts.items,
                            bodies->edges.items,
                            bodies->proxies.items,
                            bodies->neighbours.items,
                            bodies->contact_ends.items,
                            bodies->parents.items,
                            bodies->loads.items,
                            bodies->batch_of.items,
                            bodies->solver_indices.items,
                            bodies->solver_slots.items,
                            bodies->colours_used.items,
                            bodies->forces.items,
                            bodies->batches.items,
                            bodies->sorted_contacts.items,
                            bodies->spans.items,
                            bodies->motion_buffer.items,
                            bodies->wide_buffer.items};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        sward_release(memory, blocks[i]);
    sward_entities_release(&bodies->entities, memory);
    sward_geometries_release(&bodies->geometries, memory);
    sward_table_release(&bodies->rows.table, memory);
    sward_occluders_release(&bodies->occluders, memory);
    sward_bvh_release(&bodies->awake_tree, memory);
    sward_bvh_release(&bodies->resting_tree, memory);
}

bool sward_bodies_reserve(Bodies *bodies, Memory *memory, size_t count) {
    return RESERVE(memory, &bodies->list, count) &&
           sward_table_reserve(&bodies->rows.table, memory, count) &&
           RESERVE(memory, &bodies->awake, 2 * count) &&
           RESERVE(memory, &bodies->resting_rows, count) &&
           RESERVE(memory, &bodies->awake_rows, count) && RESERVE(memory, &bodies->doomed, count) &&
           RESERVE(memory, &bodies->proxies, count + 1) &&
           RESERVE(memory, &bodies->neighbours, count + 1) &&
           RESERVE(memory, &bodies->contact_ends, count + 1) &&
           RESERVE(memory, &bodies->parents, count + 1) &&
           sward_island_batches_reserve(bodies, memory, count) &&
           (!bodies->occluders.is_enabled ||
            sward_occluders_reserve(&bodies->occluders, memory, count)) &&
           sward_bvh_reserve(&bodies->awake_tree, memory, count) &&
           sward_bvh_reserve(&bodies->resting_tree, memory, count);
}

void sward_body_write_row(Bodies *bodies, size_t row) {
    const Body *body = &bodies->list.items[row];
    BodyRows *rows = &bodies->rows;
    Vec3f spin_degrees = mul(body->angular_velocity, (float)(180 / PI));
    Vec3f velocity = body_pivot_velocity(body);
    sward_vec3 origin = body_origin(body);
    rows->x[row] = origin.x;
    rows->y[row] = origin.y;
    rows->z[row] = origin.z;
    rows->qx[row] = body->rotation.v.x;
    rows->qy[row] = body->rotation.v.y;
    rows->qz[row] = body->rotation.v.z;
    rows->qw[row] = body->rotation.w;
    rows->vx[row] = velocity.x;
    rows->vy[row] = velocity.y;
    rows->vz[row] = velocity.z;
    rows->wx[row] = spin_degrees.x;
    rows->wy[row] = spin_degrees.y;
    rows->wz[row] = spin_degrees.z;
    rows->asleep[row] = !body->is_awake;
}

static void add_occluder(Bodies *bodies, size_t row) {
    const Body *body = &bodies->list.items[row];
    if (bodies->occluders.is_enabled && body->inv_mass == 0 && !body->is_kinematic)
        sward_occluders_add(&bodies->occluders,
                            &(Occluder){body->position, body->shape, sward_body_swept_aabb(body, 0),
                                        bodies->rows.id[row]});
}

void sward_bodies_rebuild_occluders(Bodies *bodies) {
    sward_occluders_clear(&bodies->occluders);
    for (size_t row = 0; bodies->occluders.is_enabled && row < bodies->list.count; row++)
        add_occluder(bodies, row);
    sward_occluders_update_bvh(&bodies->occluders);
}

/* Prepares a body for being replaced: wakes its island and its neighbours, and takes it off the
 * lists of awake bodies and occluders. */
static void detach_body(Bodies *bodies, size_t row) {
    Aabb aabb = sward_body_swept_aabb(&bodies->list.items[row], 0);
    sward_body_wake(bodies, row);
    sward_bodies_wake_in_aabb(bodies, &aabb);
    size_t kept = 0;
    for (size_t i = 0; i < bodies->awake.count; i++)
        if (bodies->awake.items[i].key != row)
            bodies->awake.items[kept++] = bodies->awake.items[i];
    bodies->awake.count = kept;
    sward_occluders_remove(&bodies->occluders, &bodies->rows.id[row], 1);
    bodies->resting_changed = true;
    bodies->trees_are_current = false;
}

void sward_bodies_on_changed(Bodies *bodies, const Land *land, size_t first, size_t count) {
    bool is_update = first < bodies->list.count;
    ASSERT(is_update ? count == 1 : first == bodies->list.count);
    ASSERT(first + count <= bodies->list.capacity);
    if (is_update)
        detach_body(bodies, first);
    sward_table_append(&bodies->rows.table, is_update ? 0 : count);
    for (size_t row = first; row < first + count; row++) {
        const Entity *entity = &bodies->entities.items[row];
        Body *body = &bodies->list.items[row];
        *body = sward_body_from_entity(entity, &bodies->geometries, land);
        body->next_asleep = (uint32_t)row;
        body->last_bend_position = body->position;
        bodies->may_bend |= ((const sward_body_desc *)entity_desc(entity))->bend.given;
        bodies->list.count += !is_update;
        bodies->rows.id[row] = entity->id;
        if (!is_update && bodies->rows.plant)
            bodies->rows.plant[row] = NO_PLANT;
        add_occluder(bodies, row);
        sward_body_wake(bodies, row);
        sward_body_write_row(bodies, row);
        if (body->is_awake)
            continue;
        Aabb aabb = sward_body_swept_aabb(body, 0);
        sward_bodies_wake_in_aabb(bodies, &aabb);
        bodies->resting_changed = true;
        bodies->trees_are_current = false;
    }
    sward_table_mark_dirty(&bodies->rows.table, NULL, first, count);
}

void sward_body_set_plant(Bodies *bodies, Memory *memory, size_t row, uint32_t plant_id) {
    BodyRows *rows = &bodies->rows;
    if (!table_shows(&rows->table, BODY_PLANT_COLUMN)) {
        sward_table_enable_column(&rows->table, memory, &rows->plant);
        for (size_t i = 0; i < rows->table.count; i++)
            rows->plant[i] = NO_PLANT;
        sward_table_mark_dirty(&rows->table, &rows->plant, 0, rows->table.count);
    }
    rows->plant[row] = (int32_t)plant_id;
    sward_table_mark_dirty(&rows->table, &rows->plant, row, 1);
}

/* Returns what a contact's body `a` touches. */
static EntityRef other_party(const Bodies *bodies, const Contact *contact) {
    if (is_trunk_contact(contact))
        return (EntityRef){SWARD_LIST_PLANTS, contact_plant_id(contact)};
    if (contact->b == GROUND_BODY)
        return (EntityRef){SWARD_LIST_GROUND, 0};
    return (EntityRef){SWARD_LIST_BODIES, bodies->rows.id[contact->b]};
}

/* Emits an event, at the centroid of the points, for each contact that had an impact in this
 * tick. */
static void report_impacts(const Tick *tick) {
    const Bodies *bodies = tick->bodies;
    for (size_t i = 0; i < bodies->contacts.count; i++) {
        if (!bodies->edges.items[i].has_impact)
            continue;
        const Contact *contact = &bodies->contacts.items[i];
        Vec3f centroid = VEC3F_ZERO;
        for (size_t k = 0; k < contact->point_count; k++)
            centroid = mul_add(centroid, contact->points[k].geometry.position,
                               1 / (float)contact->point_count);
        EntityRef other = other_party(bodies, contact);
        step_emit(tick->step,
                  &(Event){SWARD_EVENT_IMPACT,
                           {SWARD_LIST_BODIES, bodies->rows.id[contact->a]},
                           other,
                           tick->end_time,
                           vec3_add(bodies->list.items[contact->a].position, to_vec3d(centroid)),
                           .strength = contact->impact_speed});
    }
}

/* Clears the applied forces, and stops the kinematic bodies that were moved to a target. */
static void finish_step(void *data, size_t first, size_t end) {
    Bodies *bodies = data;
    for (size_t i = first; i < end; i++) {
        size_t row = bodies->awake.items[i].key;
        Body *body = &bodies->list.items[row];
        body->force = body->torque = VEC3F_ZERO;
        if (!body->is_being_moved)
            continue;
        body->velocity = body->origin_velocity = body->angular_velocity = VEC3F_ZERO;
        body->is_being_moved = false;
        sward_body_write_row(bodies, row);
    }
}

void sward_bodies_step(Bodies *bodies, Environment env, StepContext *step) {
    int32_t rate = step->clock.rate, ticks = ticks_per_step(rate);
    Tick tick = {bodies, env, step, .dt = 1 / (float)(rate * ticks)};
    sward_bodies_wake_by_wind(&tick);
    if (bodies->awake.count == 0) {
        sward_bodies_build_trees(bodies);
        return;
    }
    for (int32_t i = 1; i <= ticks && bodies->awake.count > 0; i++) {
        tick.end_time = lerp(clock_time(previous_frame(step->clock)), clock_time(step->clock),
                             (double)i / ticks);
        step_check_alloc(step, sward_bodies_broad_phase(&tick));
        sward_bodies_narrow_phase(&tick);
        sward_bodies_prepare_splashes(&tick);
        if (step_check_alloc(step, sward_bodies_solve(&tick)))
            sward_bodies_stop_tunnelling(&tick);
        sward_bodies_report_splashes(&tick);
        report_impacts(&tick);
        sward_bodies_sleep_islands(&tick);
        bodies->trees_are_current = false;
    }
    bodies->contacts_hash.is_current = false;
    sward_jobs_run_ranges(step->jobs, bodies->awake.count, BODIES_PER_JOB, finish_step, bodies);
    sward_table_mark_dirty(&bodies->rows.table, NULL, 0, bodies->list.count);
    sward_bodies_build_trees_in_parallel(bodies, step->jobs);
}
