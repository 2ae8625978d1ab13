/* The poses of bodies, walkers, projectiles and brands at a time within the latest step. */
#include "base/sorted_ids.h"
#include "platform/float_env.h"
#include "world/world.h"

#include <sward/render.h>

static const sward_quaternion no_rotation = {0, 0, 0, 1};

/* Interpolates linearly along the shorter arc, and normalises (nlerp). */
static Quat blend_rotations(Quat from, Quat to, float blend) {
    float from_weight = dot(from.v, to.v) + from.w * to.w < 0 ? blend - 1 : 1 - blend;
    return quat_normalize((Quat){mul_add(mul(to.v, blend), from.v, from_weight),
                                 to.w * blend + from.w * from_weight});
}

/* An entity that the host has updated since the step may have been teleported, and so is not
 * blended. */
static sward_pose blend_poses(const sward_world *world, const PoseList *list, const Entity *entity,
                              sward_vec3 position, Quat rotation, double blend) {
    const PreviousPose *previous = sward_previous_pose(list, entity->id);
    if (previous && blend < 1 && entity->updated_frame != world->clock.frame) {
        position = vec3_mul_add(previous->position, vec3_sub(position, previous->position), blend);
        rotation = blend_rotations(previous->rotation, rotation, (float)blend);
    }
    return (sward_pose){position, {rotation.v.x, rotation.v.y, rotation.v.z, rotation.w}};
}

static sward_pose body_pose(const sward_world *world, size_t row, double blend) {
    const Body *body = &world->bodies.list.items[row];
    return blend_poses(world, &world->previous_poses.bodies, &world->bodies.entities.items[row],
                       body_origin(body), body->rotation, blend);
}

static sward_pose walker_pose(const sward_world *world, size_t row, double blend) {
    return blend_poses(world, &world->previous_poses.walkers, &world->walkers.entities.items[row],
                       walker_foot(&world->walkers, row), (Quat){.w = 1}, blend);
}

/* Follows the arc back from the current frame, but not to before the launch. */
static sward_pose projectile_pose(const sward_world *world, size_t row, double blend) {
    const Projectiles *projectiles = &world->projectiles;
    size_t index = 0;
    sward_entities_find(&projectiles->entities, projectiles->id[row], &index, NULL);
    const Entity *entity = &projectiles->entities.items[index];
    const sward_projectile_desc *desc = entity_desc(entity);
    double lag =
        clamp(clock_time(world->clock) - entity->start, 0, (1 - blend) / world->clock.rate);
    sward_vec3 position = {projectiles->x[row], projectiles->y[row], projectiles->z[row]},
               velocity = {projectiles->vx[row], projectiles->vy[row], projectiles->vz[row]};
    position = vec3_mul_add(position, velocity, -lag);
    position.y -= world->desc.gravity * desc->gravity_scale * lag * lag / 2;
    return (sward_pose){position, no_rotation};
}

static sward_pose brand_pose(const sward_world *world, size_t row, double blend) {
    double time = clock_time(world->clock) - (1 - blend) / world->clock.rate;
    return (sward_pose){brand_position(&world->wildfire.embers.brands.items[row], time),
                        no_rotation};
}

/* The rows of one of the four tables, and how to get a row's pose. */
typedef struct PosedRows {
    size_t count;
    const uint32_t *ids;
    sward_pose (*pose)(const sward_world *world, size_t row, double blend);
} PosedRows;

static sward_status select_rows(sward_world *world, sward_list table, double blend, PosedRows *rows,
                                sward_error *error) {
    const Embers *embers = &world->wildfire.embers;
    if (!(blend >= 0 && blend <= 1))
        return REJECT(error, "blend", "must be from 0 to 1");
    if (table == SWARD_LIST_BODIES)
        *rows = (PosedRows){world->bodies.list.count, world->bodies.rows.id, body_pose};
    else if (table == SWARD_LIST_WALKERS)
        *rows = (PosedRows){world->walkers.table.count, world->walkers.id, walker_pose};
    else if (table == SWARD_LIST_PROJECTILES)
        *rows = (PosedRows){world->projectiles.table.count, world->projectiles.id, projectile_pose};
    else if (table == SWARD_LIST_EMBERS)
        *rows = (PosedRows){embers->brands.count, embers->rows.id, brand_pose};
    else
        return REJECT(error, "table",
                      "has no poses; give that of bodies, walkers, projectiles or embers");
    world->previous_poses.is_wanted |= blend < 1;
    return SWARD_OK;
}

sward_status sward_poses_fill(sward_world *world, sward_list table, double blend, sward_pose *poses,
                              size_t capacity, size_t *count, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    PosedRows rows;
    *count = 0;
    if (capacity > 0 && !poses)
        return REJECT(error, "poses", "is NULL; give an array, or a capacity of 0 to count");
    TRY(select_rows(world, table, blend, &rows, error));
    for (size_t row = 0; row < min_size(rows.count, capacity); row++)
        poses[row] = rows.pose(world, row, blend);
    *count = rows.count;
    return SWARD_OK;
}

sward_status sward_pose_get(sward_world *world, sward_list table, uint32_t id, double blend,
                            sward_pose *pose, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    PosedRows rows;
    TRY(select_rows(world, table, blend, &rows, error));
    size_t row = find_sorted_id(rows.ids, rows.count, id);
    if (row == rows.count)
        return REJECT(error, "id", "%u is not in the table of %s", (unsigned)id,
                      sward_list_names[table]);
    *pose = rows.pose(world, row, blend);
    return SWARD_OK;
}
