#include "world/fallen_bodies.h"

#include "plants/patch.h"
#include "world/entity_type.h"
#include "world/users.h"

#include <stdlib.h>

/* A species with no trunk falls as a capsule that is as slender as the built-in tree's. */
#define HEIGHT_PER_RADIUS 32

/* The range of a body's radius and height, in metres. */
#define MIN_SIZE 0.001
#define MAX_SIZE 10000

/* The tip of a plant 1 m tall starts to fall at this speed, in m/s. It scales with the square root
 * of the height, so that plants of all sizes fall alike. */
#define TOPPLING_SPEED 1.2

/* These stand in for the branches, which keep a tree from sliding or rolling away. */
#define FALLEN_FRICTION 1
#define FALLEN_ROLLING_FRICTION 1

bool sward_find_fallen_body(const sward_world *world, size_t plant_row, size_t *body_row) {
    return plant_has_fallen_as_body(&world->plants, plant_row) &&
           sward_entities_find(&world->bodies.entities,
                               world->plants.rows.fallen_body[plant_row] - 1, body_row,
                               NULL) == SWARD_OK;
}

bool sward_find_fallen_plant(const sward_world *world, size_t body_row, uint32_t *plant_id) {
    *plant_id = (uint32_t)body_plant_id(&world->bodies, body_row);
    return sward_plant_find_patch(&world->plants, *plant_id) != NULL;
}

uint8_t sward_plant_shown_state(const sward_world *world, size_t plant_row) {
    size_t body_row;
    if (!plant_has_fallen_as_body(&world->plants, plant_row))
        return world->plants.rows.state[plant_row];
    return sward_find_fallen_body(world, plant_row, &body_row) ? SWARD_BROKEN : SWARD_CUT;
}

sward_pose sward_fallen_plant_pose(const sward_world *world, float yaw, size_t body_row,
                                   sward_pose body_pose) {
    const Shape *shape = &world->bodies.list.items[body_row].shape;
    sward_quaternion q = body_pose.rotation;
    Quat rotation = {{(float)q.x, (float)q.y, (float)q.z}, (float)q.w};
    SinCos half_yaw = sward_sin_cos(yaw / 2);
    Quat turned = quat_mul(rotation, (Quat){{0, (float)half_yaw.sin, 0}, (float)half_yaw.cos});
    return (sward_pose){vec3_mul_add(body_pose.position, to_vec3d(quat_to_mat3(rotation).col[1]),
                                     -(shape->half_extents.y + shape->radius)),
                        {turned.v.x, turned.v.y, turned.v.z, turned.w}};
}

/* Describes a capsule that stands where the plant does, and turns about its root. */
static sward_body_desc fallen_body_desc(const sward_world *world, const TrunkChange *felling) {
    const Plants *plants = &world->plants;
    const sward_species_desc *species = plant_species(plants, felling->plant)->desc;
    double scale = plants->rows.scale[felling->plant.row],
           radius = species->trunk_radius > 0 ? species->trunk_radius
                                              : species->height / HEIGHT_PER_RADIUS;
    sward_body_desc desc = sward_body_defaults();
    desc.shape = SWARD_BODY_CAPSULE;
    desc.radius = clamp(radius * scale, MIN_SIZE, MAX_SIZE / 2.0);
    desc.height = clamp(species->height * scale, 2 * desc.radius, MAX_SIZE);
    desc.position =
        vec3_clamped(vec3_mul_add(plant_root(plants, felling->plant.row), VEC3_UP, desc.height / 2),
                     MAX_COORDINATE);
    sward_vec3 tip_velocity =
        vec3_scale((sward_vec3){felling->direction.x, 0, felling->direction.z},
                   TOPPLING_SPEED * square_root(desc.height));
    desc.velocity = vec3_scale(tip_velocity, 0.5);
    desc.spin = vec3_scale(vec3_cross(VEC3_UP, tip_velocity), 180 / PI / desc.height);
    desc.friction = FALLEN_FRICTION;
    desc.rolling_friction = FALLEN_ROLLING_FRICTION;
    desc.user = sward_world_user(world, (EntityRef){SWARD_LIST_PLANTS, felling->id});
    return desc;
}

bool sward_fallen_bodies_reserve(sward_world *world, size_t count) {
    if (count == 0)
        return true;
    Bodies *bodies = &world->bodies;
    PlantColumns *rows = &world->plants.rows;
    Memory *memory = &world->memory;
    sward_body_desc desc = sward_body_defaults();
    size_t total = bodies->list.count + count;
    return sward_bodies_reserve(bodies, memory, total) &&
           RESERVE(memory, &bodies->entities, total) &&
           sward_table_allocate_column(&bodies->rows.table, memory, &bodies->rows.plant) &&
           sward_table_allocate_column(&rows->table, memory, &rows->fallen_body) &&
           (bodies->entities.spare_prototypes.count >= count ||
            sward_entities_reserve_prototypes(&bodies->entities, memory, count,
                                              sward_desc_packed_size(&sward_body_fields, &desc)));
}

static void set_fallen_body(Plants *plants, size_t row, uint32_t id_plus_one) {
    plant_will_change(plants, plant_chunk(plants, sward_plant_at_row(plants, (uint32_t)row)), row);
    plants->rows.fallen_body[row] = id_plus_one;
    sward_table_mark_dirty(&plants->rows.table, &plants->rows.fallen_body, row, 1);
}

/* Whether the change is a felling that gives a body. The plant may have burnt or regrown since. */
static bool makes_body(const Plants *plants, const TrunkChange *change) {
    size_t row = change->plant.row;
    return change->kind == TRUNK_FELLED &&
           plant_species(plants, change->plant)->desc->fall_as_body &&
           !plant_is_standing(plants, row) && plants->rows.fire[row] != SWARD_BURNT &&
           !plant_has_fallen_as_body(plants, row);
}

/* If the world has reached its limit of bodies, the plant falls without one. */
static void spawn_body(sward_world *world, const TrunkChange *felling) {
    Bodies *bodies = &world->bodies;
    size_t row = bodies->list.count;
    sward_body_desc desc = fallen_body_desc(world, felling);
    if (row >= MAX_ENTITIES ||
        !sward_entities_spawn(&bodies->entities, &world->memory, &desc,
                              plant_key(&world->plants, felling->plant), world->clock))
        return;
    sward_bodies_on_changed(bodies, &world->land, row, 1);
    sward_body_set_plant(bodies, &world->memory, row, felling->id);
    set_fallen_body(&world->plants, felling->plant.row, bodies->rows.id[row] + 1);
}

/* Unlinks a plant, and marks its body for removal if it has one. */
static void doom_body(sward_world *world, size_t plant_row) {
    size_t row;
    if (sward_find_fallen_body(world, plant_row, &row))
        body_doom(&world->bodies, row);
    if (plant_has_fallen_as_body(&world->plants, plant_row))
        set_fallen_body(&world->plants, plant_row, 0);
}

void sward_fallen_bodies_remove(sward_world *world, const Patch *patch) {
    Bodies *bodies = &world->bodies;
    for (size_t row = 0; world->plants.rows.fallen_body && row < bodies->list.count; row++)
        if ((uint32_t)body_plant_id(bodies, row) - patch->first_id < patch->count)
            body_doom(bodies, row);
    sward_world_remove_doomed_bodies(world);
}

/* A plant may be felled twice in one step, so the direction breaks ties. */
static int compare_changes(const void *first, const void *second) {
    const TrunkChange *a = first, *b = second;
    if (a->id != b->id)
        return a->id < b->id ? -1 : 1;
    if (a->direction.x != b->direction.x)
        return a->direction.x < b->direction.x ? -1 : 1;
    return (a->direction.z > b->direction.z) - (a->direction.z < b->direction.z);
}

bool sward_fallen_bodies_update(sward_world *world) {
    Plants *plants = &world->plants;
    TrunkChange *changes = plants->trunk_changes.items;
    size_t count = plants->trunk_changes.count, new_count = 0;
    for (size_t i = 0; i < count; i++)
        if (changes[i].kind == TRUNK_GONE)
            doom_body(world, changes[i].plant.row);
    sward_world_remove_doomed_bodies(world);

    for (size_t i = 0; i < count; i++)
        new_count += makes_body(plants, &changes[i]);
    if (new_count == 0)
        return true;
    if (!sward_fallen_bodies_reserve(world, new_count))
        return false;
    /* The bodies get their ids in the order of their plants' ids. */
    qsort(changes, count, sizeof *changes, compare_changes);
    for (size_t i = 0; i < count; i++)
        if (makes_body(plants, &changes[i]))
            spawn_body(world, &changes[i]);
    return true;
}
