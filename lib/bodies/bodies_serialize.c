/* Serializes bodies for saves and checkpoints. Contacts are included, because their impulses warm
 * start the next tick. */
#include "bodies/bodies.h"
#include "state/serializer.h"

/* The largest force, impulse or acceleration that a save may hold. */
#define MAX_MAGNITUDE 1e30

typedef struct BodySerializeContext {
    Bodies *bodies;
    const Land *land;
} BodySerializeContext;

/* A save holds only the state that changes. The rest is rebuilt from the body's description. */
static void serialize_body(Serializer *serializer, void *item, void *context) {
    const BodySerializeContext *body_context = context;
    const Bodies *bodies = body_context->bodies;
    Body *body = item;
    if (serializer->reading)
        *body = sward_body_from_entity(&bodies->entities.items[body - bodies->list.items],
                                       &bodies->geometries, body_context->land);
    SERIALIZE_DOUBLES(serializer, body->position, WORLD_BOUND);
    SERIALIZE_FLOATS(serializer, body->rotation, 1.001);
    SERIALIZE_FLOATS(serializer, body->velocity, MAX_BODY_SPEED);
    SERIALIZE_FLOATS(serializer, body->angular_velocity, MAX_BODY_SPEED);
    if (body_turns_about_origin(body))
        SERIALIZE_FLOATS(serializer, body->origin_velocity, MAX_BODY_SPEED);
    SERIALIZE_FLOATS(serializer, body->force, MAX_MAGNITUDE);
    SERIALIZE_FLOATS(serializer, body->torque, MAX_MAGNITUDE);
    SERIALIZE_FLOATS(serializer, body->drag_at_sleep, MAX_MAGNITUDE);
    SERIALIZE_FLOATS(serializer, body->sleep_time, MAX_TIME);
    SERIALIZE_DOUBLES(serializer, body->last_bend_position, WORLD_BOUND);
    SERIALIZE(serializer, body->next_asleep);
    sward_serialize_bool(serializer, &body->is_asleep);
    sward_serialize_bool(serializer, &body->is_awake);
    sward_serialize_bool(serializer, &body->is_being_moved);
    if (!serializer->reading)
        return;
    Quat q = body->rotation;
    /* An awake body's link is unused, and may be to a row that has since been removed. */
    bool has_valid_link = !body->is_asleep || body->next_asleep < bodies->entities.count;
    bool can_move = body->inv_mass > 0 || body->is_kinematic;
    serializer_require(serializer, absf(dot(q.v, q.v) + q.w * q.w - 1) < 0.001f && has_valid_link &&
                                       body->is_awake + body->is_asleep == can_move);
    body->shape.axes = quat_to_mat3(q);
}

/* A save holds only what the next tick reads from a previous contact. A pair with several manifolds
 * is written as several contacts with the same key. */
static void serialize_contact(Serializer *serializer, void *item, void *context) {
    (void)context;
    Contact *contact = item;
    uint64_t key = stored_contact_key(contact->key);
    SERIALIZE(serializer, key);
    if (serializer->reading)
        contact->key = contact_key_from_stored(key);
    SERIALIZE(serializer, contact->point_count);
    if (!serializer_require(serializer, contact->point_count <= MAX_MANIFOLD_POINTS) ||
        contact->point_count == 0)
        return;
    SERIALIZE_FLOATS(serializer, contact->twist_impulse, MAX_MAGNITUDE);
    SERIALIZE_FLOATS(serializer, contact->friction_impulse, MAX_MAGNITUDE);
    if (serializer_has_version(serializer, 2))
        SERIALIZE_FLOATS(serializer, contact->rolling_impulse, MAX_MAGNITUDE);
    else
        contact->rolling_impulse = VEC3F_ZERO;
    SERIALIZE_FLOATS(serializer, contact->normal, 1.01);
    for (ContactPoint *point = contact->points; point < contact->points + contact->point_count;
         point++) {
        SERIALIZE_FLOATS(serializer, point->geometry, WORLD_BOUND);
        SERIALIZE_FLOATS(serializer, point->normal_impulse, MAX_MAGNITUDE);
    }
    sward_serialize_bool(serializer, &contact->is_cached);
    if (!contact->is_cached)
        return;
    SERIALIZE_FLOATS(serializer, contact->local_normal, 1.01);
    SERIALIZE_FLOATS(serializer, contact->local_offset, WORLD_BOUND);
    SERIALIZE_FLOATS(serializer, contact->local_rotation, 1.01);
    sward_serialize_floats(serializer, contact->local_points_a,
                           contact->point_count * sizeof(Vec3f), WORLD_BOUND);
    sward_serialize_floats(serializer, contact->local_points_b,
                           contact->point_count * sizeof(Vec3f), WORLD_BOUND);
}

/* Rebuilds the awake list, the occluders, the counts and the BVHs from the restored bodies. */
static void rebuild_derived_state(Bodies *bodies) {
    bodies->awake.count = bodies->asleep_count = 0;
    for (uint32_t row = 0; row < bodies->list.count; row++) {
        const Body *body = &bodies->list.items[row];
        if (body->is_awake)
            bodies->awake.items[bodies->awake.count++] = (SortItem){row, 0};
        bodies->asleep_count += body->is_asleep;
        bodies->may_bend |=
            ((const sward_body_desc *)entity_desc(&bodies->entities.items[row]))->bend.given;
    }
    bodies->contacts_hash.is_current = false;
    bodies->resting_changed = true;
    bodies->trees_are_current = false;
    sward_bodies_build_trees(bodies);
    sward_bodies_rebuild_occluders(bodies);
}

void sward_bodies_serialize(Bodies *bodies, Serializer *serializer, const Land *land, Clock now) {
    SERIALIZE_CACHED(serializer, bodies->occluders.is_enabled);
    sward_geometries_serialize(&bodies->geometries, serializer, now);
    sward_serialize_entities(serializer, &bodies->entities, now);
    sward_serialize_entity_table(serializer, &bodies->entities, &bodies->rows.table,
                                 &bodies->rows.id);
    size_t count = bodies->entities.count;
    for (size_t row = 0; row < count && serializer_is_loading(serializer); row++)
        serializer_check_status(
            serializer, sward_geometries_check_body(
                            &bodies->geometries, entity_desc(&bodies->entities.items[row]), NULL));
    SERIALIZE_ARRAY(serializer, &bodies->list, count, serialize_body,
                    (&(BodySerializeContext){bodies, land}));

    /* Restoring a checkpoint must not allocate. The two arrays are swapped in every tick, so only
     * the larger is sure to have the capacity. */
    if (serializer->reading && bodies->previous_contacts.capacity > bodies->contacts.capacity)
        bodies_swap_contacts(bodies);
    SERIALIZE_ARRAY(serializer, &bodies->contacts, SIZE_MAX, serialize_contact, NULL);
    if (serializer_is_restoring(serializer) &&
        serializer_require(serializer, bodies->list.count == count) &&
        serializer_check_alloc(
            serializer, count == 0 || sward_bodies_reserve(bodies, serializer->memory, count)))
        rebuild_derived_state(bodies);
}
