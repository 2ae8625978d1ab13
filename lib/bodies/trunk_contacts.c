#include "bodies/trunk_contacts.h"

#include "collision/collide.h"
#include "collision/shape_cast.h"

/* Overlap is capped at this many metres, so that a trunk that grows inside a body pushes it out at
 * about a walking pace. It is more than BURIED_DEPTH, so the body stays awake. */
#define MAX_TRUNK_OVERLAP 0.06f

static float contact_margin(const Body *body, float dt) {
    return SPECULATIVE_DISTANCE + body_rotation_margin(body, dt);
}

typedef struct TrunkSearch {
    const Body *body;
    float dt;
    NearTrunks *near;
    bool has_too_many;
} TrunkSearch;

/* Tries the horizontal direction from the body to the trunk as a separating axis. */
static bool may_touch(const Body *body, const Trunk *trunk, float dt) {
    Vec3f offset = to_vec3f(vec3_sub(trunk->centre, body->position));
    offset.y = 0;
    Vec3f axis = normalize_or(offset, VEC3F_UP);
    return dot(offset, axis) - trunk->radius - shape_support_distance(&body->shape, axis) <=
           contact_margin(body, dt) + maxf(dot(body->velocity, axis) * dt, 0);
}

static void list_by_id(void *context, const Trunk *trunk) {
    TrunkSearch *search = context;
    if (may_touch(search->body, trunk, search->dt))
        search->has_too_many |= !sward_near_trunks_insert(search->near, (NearTrunk){0, trunk->id});
}

static void list_by_distance(void *context, const Trunk *trunk) {
    const TrunkSearch *search = context;
    Shape shape = trunk_shape(trunk);
    Manifold manifold;
    sward_collide(&search->body->shape, &shape,
                  to_vec3f(vec3_sub(trunk->centre, search->body->position)), 0, &manifold);
    sward_near_trunks_insert(search->near, (NearTrunk){manifold.separation, trunk->id});
}

void sward_body_find_trunks(const Tick *tick, size_t row, const Aabb *swept, NearTrunks *near) {
    const Body *body = &tick->bodies->list.items[row];
    TrunkSearch search = {body, tick->dt, .near = near};
    TrunkCache *cache = &tick->bodies->trunk_caches.items[row];
    near->count = 0;
    if (trunk_cache_rules_out(cache, tick->env.plants, swept))
        return;
    sward_trunk_cache_query(cache, tick->env.plants, swept, body->velocity, list_by_id, &search);
    if (!search.has_too_many)
        return;
    NearTrunks nearest = {.count = 0};
    search.near = &nearest;
    sward_trunks_query_aabb(tick->env.plants, swept, list_by_distance, &search);
    near->count = 0;
    for (const NearTrunk *trunk = nearest.items; trunk < nearest.items + nearest.count; trunk++)
        sward_near_trunks_insert(near, (NearTrunk){0, trunk->id});
}

/* Whether the trunk's axis runs through the body. The nearest face may then be its top or its
 * bottom, and pushing on that would never free it. */
static bool is_impaled(const Body *body, const Trunk *trunk, const Manifold *manifold) {
    return manifold->separation < -trunk->radius - body->shape.radius &&
           trunk->centre.y + trunk->half_length > body->position.y;
}

/* Pushes a body's centre straight away from the trunk, which is at `offset` from it. */
static Manifold sideways_manifold(Vec3f offset) {
    return (Manifold){normalize_or((Vec3f){-offset.x, 0, -offset.z}, (Vec3f){1, 0, 0}),
                      -MAX_TRUNK_OVERLAP, 1, .points = {{VEC3F_ZERO, -MAX_TRUNK_OVERLAP}}};
}

Manifold sward_body_collide_trunk(const Tick *tick, size_t row, uint32_t plant_id) {
    const Body *body = &tick->bodies->list.items[row];
    Trunk trunk =
        sward_trunk_cache_find(&tick->bodies->trunk_caches.items[row], tick->env.plants, plant_id);
    Shape shape = trunk_shape(&trunk);
    Vec3f offset = to_vec3f(vec3_sub(trunk.centre, body->position));
    Manifold manifold;
    sward_shape_cast(&body->shape, &shape, offset, mul(body->velocity, tick->dt),
                     contact_margin(body, tick->dt), &manifold);
    if (is_impaled(body, &trunk, &manifold))
        return sideways_manifold(offset);
    for (size_t i = 0; i < manifold.count; i++)
        manifold.points[i].separation = maxf(manifold.points[i].separation, -MAX_TRUNK_OVERLAP);
    return manifold;
}
