/* The public calls that push, move and ask about bodies. */
#include "platform/float_env.h"
#include "world/solid_shelters.h"

/* The range of each component of a force or an impulse. */
static const Field push_range = {.type = FIELD_REAL, .min = -1e15, .max = 1e15};

static sward_status check_vector(const Field *range, sward_vec3 vector, const char *key,
                                 sward_error *error) {
    TRY(sward_field_check_number(range, vector.x, key, error));
    TRY(sward_field_check_number(range, vector.y, key, error));
    return sward_field_check_number(range, vector.z, key, error);
}

/* Validates a force or an impulse, finds the body's row, and wakes the body. */
static sward_status prepare_push(sward_world *world, sward_body_id id, const char *key,
                                 sward_vec3 push, sward_vec3 offset, size_t *row,
                                 sward_error *error) {
    TRY(sward_entities_find(&world->bodies.entities, id.value, row, error));
    TRY(check_vector(&push_range, push, key, error));
    TRY(check_vector(&sward_coordinate_range, offset, "bodies.offset", error));
    if (world->bodies.list.items[*row].inv_mass == 0)
        return REJECT(error, key, "cannot move body %lu, which has no mass; give it one",
                      (unsigned long)id.value);
    sward_body_wake(&world->bodies, *row);
    return SWARD_OK;
}

static sward_status log_push(sward_world *world, Verb verb, sward_body_id id, sward_vec3 push,
                             sward_vec3 offset) {
    return sward_log_call(
        world, SWARD_OK,
        &(Call){verb, &sward_body_fields, id.value,
                .numbers = {push.x, push.y, push.z, offset.x, offset.y, offset.z}});
}

sward_status sward_body_impulse(sward_world *world, sward_body_id id, sward_vec3 impulse,
                                sward_vec3 offset, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    size_t row;
    TRY(prepare_push(world, id, "bodies.impulse", impulse, offset, &row, error));
    sward_body_apply_impulse(&world->bodies.list.items[row], to_vec3f(impulse), to_vec3f(offset));
    sward_body_write_row(&world->bodies, row);
    sward_table_mark_dirty(&world->bodies.rows.table, NULL, row, 1);
    return log_push(world, VERB_IMPULSE, id, impulse, offset);
}

sward_status sward_body_force(sward_world *world, sward_body_id id, sward_vec3 force,
                              sward_vec3 offset, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    size_t row;
    TRY(prepare_push(world, id, "bodies.force", force, offset, &row, error));
    Body *body = &world->bodies.list.items[row];
    body->force = add(body->force, to_vec3f(force));
    body->torque = add(body->torque, cross(to_vec3f(offset), to_vec3f(force)));
    return log_push(world, VERB_FORCE, id, force, offset);
}

static const FieldTable mass_properties_table = {"properties",
                                                 .size = sizeof(sward_mass_properties)};

void sward_mass_properties_init(sward_mass_properties *properties, size_t struct_size) {
    sward_desc_init(&mass_properties_table, properties, struct_size);
}

static sward_mass_properties mass_properties_of(const Body *body) {
    sward_mass_properties properties = {.volume = body->volume, .centre = body->position};
    if (body->inv_mass == 0)
        return properties;
    properties.mass = 1 / (double)body->inv_mass;
    Mat3 axes = body_principal_axes(body);
    for (size_t axis = 0; axis < 3; axis++)
        for (size_t i = 0; i < 3; i++)
            for (size_t k = 0; k < 3; k++)
                properties.inertia[i][k] += (double)vec3f_get(axes.col[axis], i) *
                                            vec3f_get(axes.col[axis], k) /
                                            vec3f_get(body->inv_inertia, axis);
    return properties;
}

sward_status sward_body_mass_properties(const sward_world *world, sward_body_id id,
                                        sward_mass_properties *properties, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    size_t row;
    TRY(sward_entities_find(&world->bodies.entities, id.value, &row, error));
    sward_mass_properties found = mass_properties_of(&world->bodies.list.items[row]);
    return sward_desc_export(&mass_properties_table, &found, properties, error);
}

bool sward_body_shelter(const sward_world *world, sward_body_id body, sward_shelter_id *shelter) {
    size_t row;
    if (sward_entities_find(&world->bodies.entities, body.value, &row, NULL) != SWARD_OK)
        return false;
    const Entity *owner = sward_shelter_of_body(world, row);
    if (owner && shelter)
        shelter->value = owner->id;
    return owner != NULL;
}

/* Converts a quaternion to a rotation vector: its axis times its angle in radians, taking the
 * shorter way round. sward_yaw_from_direction serves as a deterministic atan2(|v|, |w|). */
static Vec3f rotation_vector(Quat q) {
    double half_angle = sward_yaw_from_direction((sward_vec2){absf(q.w), -norm(q.v)}) * (PI / 180);
    return mul(normalize_or(q.v, VEC3F_ZERO), (float)(half_angle * (q.w < 0 ? -2 : 2)));
}

sward_status sward_body_move(sward_world *world, sward_body_id id, sward_vec3 position,
                             sward_quaternion rotation, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    size_t row;
    TRY(sward_entities_find(&world->bodies.entities, id.value, &row, error));
    TRY(check_vector(&sward_coordinate_range, position, "bodies.position", error));
    sward_vec3 axis = {rotation.x, rotation.y, rotation.z};
    if (!(absd(vec3_dot(axis, axis) + rotation.w * rotation.w - 1) <= 0.05))
        return REJECT(error, "bodies.rotation",
                      "is not a unit quaternion; give [x, y, z, w] of length 1");
    Body *body = &world->bodies.list.items[row];
    if (!body->is_kinematic)
        return REJECT(error, "bodies.kinematic",
                      "is false for body %lu; set it, or update the body", (unsigned long)id.value);

    sward_body_wake(&world->bodies, row);
    /* The body gets the velocities that take it to the target in one step, so that it pushes what
     * it meets on the way. */
    body->angular_velocity =
        mul(rotation_vector(quat_mul((Quat){to_vec3f(axis), to_float(rotation.w)},
                                     quat_conjugate(body->rotation))),
            (float)world->clock.rate);
    sward_body_set_pivot_velocity(
        body, to_vec3f(vec3_scale(vec3_sub(position, body_origin(body)), world->clock.rate)));
    body->is_being_moved = true;
    body_clamp_velocity(body);
    return sward_log_call(world, SWARD_OK,
                          &(Call){VERB_MOVE, &sward_body_fields, id.value,
                                  .numbers = {position.x, position.y, position.z, rotation.x,
                                              rotation.y, rotation.z, rotation.w}});
}
