#include "world/solid_shelters.h"

#include "world/couplings.h"
#include "world/entity_type.h"

/* A body still fills its shelter if it is within this many metres of its place, and its axes have
 * turned by less than this many radians. That allows for the rounding in sward_body_get. */
#define POSE_TOLERANCE 1e-5

/* Returns the description of the body that fills a shelter. A cylinder is described as a box. */
static sward_body_desc body_desc_of(const Entity *shelter, const Land *land) {
    const sward_shelter_desc *desc = entity_desc(shelter);
    sward_body_desc body = sward_body_defaults();
    body.mass = 0;
    body.rolling_friction = 0; /* a shelter has no key for it, so whatever rolls decides */
    body.yaw = desc->yaw;
    body.user = desc->user;
    body.shape = desc->shape == SWARD_SHELTER_SPHERE ? SWARD_BODY_SPHERE : SWARD_BODY_BOX;
    sward_vec3 size = sward_shelter_size(desc);
    if (body.shape == SWARD_BODY_SPHERE)
        body.radius = desc->radius;
    else
        body.size = size;
    /* A shelter that is placed on the ground stands on it, but a body's position is its centre. */
    Placement placement = sward_entity_placement(shelter, 0);
    body.position = vec3_clamped(vec3_mul_add(land_resolve_placement(land, placement), VEC3_UP,
                                              placement.on_ground ? size.y / 2 : 0),
                                 MAX_COORDINATE);
    return body;
}

sward_status sward_shelter_prepare_bodies(sward_world *world, const CheckedDesc *checked,
                                          sward_error *error) {
    if (!((const sward_shelter_desc *)(const void *)checked->desc)->solid)
        return SWARD_OK;
    EntityList *entities = &world->bodies.entities;
    size_t count = checked->replaced ? 1 : checked->count, total = entities->count + count;
    if (count > MAX_ID - entities->next_id)
        return REJECT(error, "shelters.solid",
                      "every id of a body has been used; make a new world");
    sward_body_desc body = sward_body_defaults();
    return sward_bodies_reserve(&world->bodies, &world->memory, total) &&
                   RESERVE(&world->memory, entities, total) &&
                   sward_entities_reserve_prototypes(
                       entities, &world->memory, count,
                       sward_desc_packed_size(&sward_body_fields, &body))
               ? SWARD_OK
               : NO_MEMORY(error);
}

void sward_shelter_create_body(sward_world *world, size_t index) {
    Entity *shelter = &world->wind.shelters.entities.items[index];
    const sward_shelter_desc *desc = entity_desc(shelter);
    if (!desc->solid)
        return;
    Bodies *bodies = &world->bodies;
    size_t row = bodies->list.count;
    sward_body_desc body = body_desc_of(shelter, &world->land);
    sward_entities_spawn(&bodies->entities, &world->memory, &body, shelter->random_key,
                         world->clock);
    ASSERT(bodies->entities.count == row + 1);
    bodies->entities.items[row].state.is_cylinder = desc->shape == SWARD_SHELTER_CYLINDER;
    shelter->state.shelter_body = some_index(bodies->entities.items[row].id).plus_one;
    sward_world_before_body_changes(world, row);
    sward_bodies_on_changed(bodies, &world->land, row, 1);
}

static bool find_body(const sward_world *world, const Entity *shelter, size_t *row) {
    OptionalIndex id = shelter_body_id(shelter);
    return has_index(id) &&
           sward_entities_find(&world->bodies.entities, get_index(id), row, NULL) == SWARD_OK;
}

void sward_shelter_destroy_body(sward_world *world, size_t index) {
    size_t row;
    if (find_body(world, &world->wind.shelters.entities.items[index], &row))
        sward_entity_remove_at(world, &sward_body_entity_type, row);
}

/* Only a spawned body, which has no tag, has a shelter, and then only if it is no fallen plant. */
Entity *sward_shelter_of_body(const sward_world *world, size_t row) {
    const Entity *body = &world->bodies.entities.items[row];
    const EntityList *shelters = &world->wind.shelters.entities;
    if (body->tag != 0 || body_plant_id(&world->bodies, row) != NO_PLANT)
        return NULL;
    for (size_t i = 0; i < shelters->count; i++)
        if (shelter_body_id(&shelters->items[i]).plus_one == some_index(body->id).plus_one)
            return &shelters->items[i];
    return NULL;
}

/* Whether a body is static, and has the shape and the pose that its shelter would give it. */
static bool fills_shelter(const sward_world *world, size_t row, const Entity *shelter) {
    const Body *body = &world->bodies.list.items[row];
    const sward_body_desc *desc = entity_desc(&world->bodies.entities.items[row]);
    sward_body_desc wanted = body_desc_of(shelter, &world->land);
    if (body->inv_mass > 0 || body->is_kinematic || desc->shape != wanted.shape ||
        vec3_length(vec3_sub(body->position, wanted.position)) > POSE_TOLERANCE)
        return false;
    if (wanted.shape == SWARD_BODY_SPHERE)
        return desc->radius == wanted.radius;
    SinCos half_yaw = sward_sin_cos(wanted.yaw / 2);
    Quat turn = quat_mul(body->rotation, (Quat){{0, (float)-half_yaw.sin, 0}, (float)half_yaw.cos});
    return vec3_length(vec3_sub(desc->size, wanted.size)) == 0 &&
           2 * norm(turn.v) <= POSE_TOLERANCE;
}

void sward_shelters_on_body_updated(sward_world *world, size_t row) {
    Entity *shelter = sward_shelter_of_body(world, row);
    if (shelter && !fills_shelter(world, row, shelter))
        shelter->state.shelter_body |= SHELTER_BODY_ALTERED;
}

void sward_shelters_on_body_removed(sward_world *world, size_t row) {
    Entity *shelter = sward_shelter_of_body(world, row);
    if (shelter)
        shelter->state.shelter_body = 0;
}

void sward_shelters_follow_bodies(sward_world *world) {
    const EntityList *shelters = &world->wind.shelters.entities;
    for (size_t i = 0, row; i < shelters->count; i++) {
        Entity *shelter = &shelters->items[i];
        if (!find_body(world, shelter, &row))
            shelter->state.shelter_body = 0;
        else if (!fills_shelter(world, row, shelter))
            shelter->state.shelter_body |= SHELTER_BODY_ALTERED;
    }
}
