/* The last guard against tunnelling. Speculative contacts come from a straight sweep at the start
 * of the tick, so they can miss a body that is deflected, is struck, or spins off its first corner.
 * After the solver, the path of each fast body's centre is therefore cast against the static and
 * kinematic bodies, and trunks. A body whose centre went into one is put back, and loses the rest
 * of its move.
 */
#include "bodies/bodies.h"
#include "bodies/trunk_contacts.h"
#include "collision/ray_cast.h"
#include "math/bvh_query.h"

/* A body is fast if it moves by more than this fraction of its inner radius in a tick. */
#define FAST_FRACTION 0.25f
/* A body that meets a surface within this fraction of its move was already touching it. */
#define TOUCHING_FRACTION 0.01

typedef struct CentreCast {
    const Bodies *bodies;
    const Body *body;
    Vec3f move;

    /* The first hit so far. The path is as the obstacle sees it, where that is now. */
    double fraction;
    Vec3f path, normal, obstacle_move;
} CentreCast;

/* Returns how far a kinematic body has carried a point that is now at `offset` from its centre. */
static Vec3f carried_move(const Bodies *bodies, const Body *carrier, Vec3f offset) {
    SpatialVector displacement = bodies->motions[carrier->solver_index].displacement;
    Mat3 rotation = quat_to_mat3(quat_normalize(quat_from_rotation_vector(displacement.angular)));
    Vec3f move = displacement.linear, old_offset = add(offset, move);
    return add(move, sub(to_world(&rotation, old_offset), old_offset));
}

/* Lengthens a path, so that a centre that stops just short of a surface counts as having hit it. */
ALWAYS_INLINE Vec3f overshot(const Body *body, Vec3f path) {
    return mul_add(path, normalize_or(path, VEC3F_ZERO), shape_inner_radius(&body->shape) / 2);
}

/* Casts the body's path relative to an obstacle. `end` is its offset from that obstacle now. */
static void cast_at_shape(CentreCast *cast, const Shape *shape, sward_vec3 end,
                          Vec3f obstacle_move) {
    Vec3f path = sub(cast->move, obstacle_move), normal = VEC3F_UP;
    Vec3f ray = overshot(cast->body, path);
    double fraction =
        sward_ray_vs_shape(shape, vec3_sub(end, to_vec3d(path)), to_vec3d(ray), &normal);
    if (fraction == NO_HIT || dot(path, normal) > -1e-6f)
        return;
    fraction *= norm(ray) / norm(path);
    if (fraction > 0 && fraction < cast->fraction)
        *cast = (CentreCast){cast->bodies, cast->body, cast->move,   fraction,
                             path,         normal,     obstacle_move};
}

static void cast_at(CentreCast *cast, const Body *obstacle) {
    if (obstacle->inv_mass > 0)
        return;
    sward_vec3 end = vec3_sub(cast->body->position, obstacle->position);
    Vec3f obstacle_move = obstacle->is_awake
                              ? carried_move(cast->bodies, obstacle, sub(to_vec3f(end), cast->move))
                              : VEC3F_ZERO;
    cast_at_shape(cast, &obstacle->shape, end, obstacle_move);
}

typedef struct TrunkCast {
    const CentreCast *cast;
    Trunk first;
    TrunkHit hit;
} TrunkCast;

static void find_first_trunk(void *context, const Trunk *trunk) {
    TrunkCast *search = context;
    const CentreCast *cast = search->cast;
    TrunkHit hit = sward_cast_at_trunk(trunk, vec3_sub(cast->body->position, to_vec3d(cast->move)),
                                       to_vec3d(overshot(cast->body, cast->move)));
    if (hit.fraction > 0 && is_earlier_trunk_hit(hit, search->hit))
        *search = (TrunkCast){cast, *trunk, hit};
}

static void cast_at_trunks(CentreCast *cast, const Plants *plants, TrunkCache *cache,
                           const Aabb *aabb) {
    if (trunk_cache_rules_out(cache, plants, aabb))
        return;
    TrunkCast search = {cast, .hit.fraction = NO_HIT};
    sward_trunk_cache_query(cache, plants, aabb, cast->body->velocity, find_first_trunk, &search);
    if (search.hit.fraction == NO_HIT)
        return;
    Shape shape = trunk_shape(&search.first);
    cast_at_shape(cast, &shape, vec3_sub(cast->body->position, search.first.centre), VEC3F_ZERO);
}

/* Puts the body where its inner sphere met the surface. It keeps its velocity, so that it collides
 * as usual in the next tick. If it was already that close, contacts have failed to stop it, and it
 * loses its speed towards the surface. */
static void put_back(const CentreCast *cast, Body *body, float dt) {
    double fraction =
        cast->fraction + shape_inner_radius(&body->shape) / dot(cast->path, cast->normal);
    body->position = vec3_mul_add(body->position, to_vec3d(cast->path), maxd(fraction, 0) - 1);
    if (fraction > TOUCHING_FRACTION)
        return;
    float speed = dot(mul_add(body->velocity, cast->obstacle_move, -1 / dt), cast->normal);
    body->velocity = mul_add(body->velocity, cast->normal, -minf(speed, 0));
    body_clamp_velocity(body);
}

ALWAYS_INLINE Aabb path_aabb(const Body *body, Vec3f move) {
    Vec3f from = sub(to_vec3f(body->position), move), to = add(from, overshot(body, move));
    return aabb_along(to_vec3d(from), to_vec3d(to), 0);
}

typedef struct TunnellingCheck {
    const Tick *tick;
    bool has_kinematic, has_trunks;
} TunnellingCheck;

static void check_bodies(void *data, size_t first, size_t end) {
    const TunnellingCheck *check = data;
    const Tick *tick = check->tick;
    Bodies *bodies = tick->bodies;
    for (size_t slot = first + 1; slot <= end; slot++) {
        if (check->has_trunks)
            prefetch_trunks_ahead(bodies, slot);
        Body *body = awake_body(bodies, slot);
        Vec3f move = bodies->motions[bodies->solver_indices.items[slot]].displacement.linear;
        if (bodies->proxies.items[slot].inv_mass == 0 ||
            norm(move) < FAST_FRACTION * shape_inner_radius(&body->shape))
            continue;
        CentreCast cast = {bodies, body, move, .fraction = SWARD_NEVER};
        Aabb aabb = path_aabb(body, move);
        BvhQuery query;
        EACH_OVERLAP (query, &bodies->resting_tree, &aabb)
            cast_at(&cast, &bodies->list.items[bodies->resting_rows.items[query.found]]);
        if (check->has_kinematic)
            EACH_OVERLAP (query, &bodies->awake_tree, &aabb)
                cast_at(&cast, awake_body(bodies, query.found + 1));
        size_t row = awake_row(bodies, slot);
        if (check->has_trunks)
            cast_at_trunks(&cast, tick->env.plants, &bodies->trunk_caches.items[row], &aabb);
        if (cast.fraction == SWARD_NEVER)
            continue;
        put_back(&cast, body, tick->dt);
        sward_body_write_row(bodies, row);
    }
}

void sward_bodies_stop_tunnelling(const Tick *tick) {
    const Bodies *bodies = tick->bodies;
    /* The caches are missing only if the broad phase ran out of memory. */
    TunnellingCheck check = {tick, .has_trunks = may_have_trunks(tick->env.plants) &&
                                                 bodies->trunk_caches.count >= bodies->list.count};
    for (size_t slot = 1; slot <= bodies->awake.count && !check.has_kinematic; slot++)
        check.has_kinematic = bodies->proxies.items[slot].inv_mass == 0;
    if (check.has_kinematic || check.has_trunks || bodies->resting_rows.count > 0)
        sward_jobs_run_ranges(tick->step->jobs, bodies->awake.count, BODIES_PER_JOB, check_bodies,
                              &check);
}
