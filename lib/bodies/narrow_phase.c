/* The narrow phase: generates the manifolds of each pair from the broad phase, and copies matching
 * impulses from the previous tick to warm start the solver. */
#include "bodies/contact_list.h"
#include "bodies/supports.h"
#include "bodies/trunk_contacts.h"
#include "collision/internal_edges.h"
#include "collision/mesh_query.h"
#include "collision/shape_cast.h"
#include "math/bvh_query.h"

#define NARROW_PHASE_BODIES_PER_JOB 64

/* Two shapes with faces reuse their contact points until they have moved, relative to each other,
 * by this fraction of the smaller inner radius. That is faster than colliding them again, and
 * steadies stacks. */
#define CACHE_TOLERANCE 0.01f

/* Beyond this many metres from a mesh's origin, single precision is too coarse for the cache. */
#define MAX_CACHED_OFFSET 500

/* A probe for seams counts as inside a mesh if it is this near to it. */
#define MESH_THICKNESS (1.5f * FLUSH_TOLERANCE)

/* A manifold continues one of the previous tick if their normals are within about 8 degrees. */
#define SAME_MANIFOLD_COS 0.99f

static const Contact *previous_contact(const Bodies *bodies, const Contact *contact) {
    return contact->previous_slot ? &bodies->previous_contacts.items[contact->previous_slot - 1]
                                  : NULL;
}

/* Returns the impulse of the nearest point of `previous` that is not yet in `matched`, and adds it
 * to those. It returns 0 if there is none within a quarter of `size`. */
ALWAYS_INLINE float match_impulse(const Contact *previous, Vec3f position, float size,
                                  unsigned *matched) {
    float best_distance_squared = size * size / 16, impulse = 0;
    unsigned match_bit = 0;
    for (size_t i = 0; i < previous->point_count; i++) {
        Vec3f delta = sub(position, previous->points[i].geometry.position);
        if (dot(delta, delta) < best_distance_squared && !(*matched >> i & 1)) {
            best_distance_squared = dot(delta, delta);
            impulse = previous->points[i].normal_impulse;
            match_bit = 1u << i;
        }
    }
    *matched |= match_bit;
    return impulse;
}

/* Stores a manifold of the body `a` in a contact, and warm starts it from `previous`, which may be
 * NULL. */
static void set_manifold(Contact *contact, const Manifold *manifold, const Contact *previous,
                         const Body *a) {
    static const Contact none = {0};
    previous = previous && previous->point_count > 0 ? previous : &none;
    contact->normal = manifold->normal;
    contact->point_count = (uint32_t)manifold->count;
    contact->impact_speed = 0;
    contact->is_cached = false;
    contact->friction_impulse = previous->friction_impulse;
    contact->rolling_impulse = previous->rolling_impulse;
    contact->twist_impulse = previous->twist_impulse;
    float size = shape_bounding_radius(&a->shape);
    unsigned matched = 0;
    for (size_t i = 0; i < manifold->count; i++)
        contact->points[i] =
            (ContactPoint){manifold->points[i],
                           match_impulse(previous, manifold->points[i].position, size, &matched)};
}

/* Stores manifolds in the contacts of a pair, of which `first` is the first, and empties the rest.
 * The order of manifolds can change between ticks, so each is warm started from the pair's previous
 * manifold with the most similar normal. Against a mesh, normals can be very alike, so each
 * previous manifold is used only once. */
static void set_manifolds(const Bodies *bodies, Contact *first, const Manifold *manifolds,
                          size_t count) {
    ASSERT(first + first->pair_size <= bodies->contacts.items + bodies->contacts.count);
    unsigned used = 0;
    for (size_t i = 0; i < first->pair_size; i++) {
        const Contact *best_match = NULL;
        unsigned match_bit = 0;
        float best_cos = SAME_MANIFOLD_COS;
        for (size_t k = 0; i < count && k < first->pair_size; k++) {
            const Contact *previous = previous_contact(bodies, first + k);
            if (previous && previous->point_count > 0 && !(used >> k & 1) &&
                dot(previous->normal, manifolds[i].normal) > best_cos) {
                best_cos = dot(previous->normal, manifolds[i].normal);
                best_match = previous;
                match_bit = 1u << k;
            }
        }
        used |= first->b == GROUND_BODY ? 0 : match_bit;
        set_manifold(first + i, i < count ? &manifolds[i] : &(Manifold){.count = 0}, best_match,
                     &bodies->list.items[first->a]);
    }
}

/* What a body slides over: the terrain, and the static and kinematic bodies. */
typedef struct Scenery {
    const Tick *tick;
    sward_vec3 origin; /* the body's centre */
} Scenery;

static bool is_scenery_at(const Body *body, sward_vec3 point) {
    if (body->inv_mass > 0)
        return false;
    sward_vec3 offset = vec3_sub(point, body->position);
    if (body->shape.type != SHAPE_MESH)
        return sward_surface_distance(&body->shape, to_vec3f(offset)).separation <= 0;
    return sward_mesh_distance(body->shape.mesh, to_local_precisely(&body->shape.axes, offset),
                               MESH_THICKNESS)
               .separation < MESH_THICKNESS;
}

static bool scenery_contains(const void *context, Vec3f offset) {
    const Scenery *scenery = context;
    const Bodies *bodies = scenery->tick->bodies;
    sward_vec3 point = vec3_add(scenery->origin, to_vec3d(offset));
    Vec3f rounded = to_vec3f(point);
    Aabb aabb = {{rounded.x, rounded.y, rounded.z}, {rounded.x, rounded.y, rounded.z}};
    BvhQuery query;
    EACH_OVERLAP (query, &bodies->resting_tree, &aabb)
        if (is_scenery_at(&bodies->list.items[bodies->resting_rows.items[query.found]], point))
            return true;
    EACH_OVERLAP (query, &bodies->awake_tree, &aabb)
        if (is_scenery_at(awake_body(bodies, query.found + 1), point))
            return true;
    return point.y <= terrain_sample(&scenery->tick->env.land->terrain, vec3_xz(point)).height;
}

/* Corrects a manifold of `body` against a piece of scenery if it lies on an internal edge, and
 * returns whether it did. */
static bool correct_ghost_collision(const Tick *tick, const Body *body, const Shape *piece,
                                    Vec3f offset, Vec3f translation, Manifold *manifold) {
    Scenery scenery = {tick, body->position};
    return sward_correct_internal_edge(&body->shape, piece, offset, translation,
                                       (Solid){scenery_contains, &scenery}, manifold);
}

/* Adds a manifold for the first deck of a crossing that the body touches, and returns the new
 * count. If the array is full, the deck replaces the shallowest terrain manifold. */
static size_t collide_with_decks(const Tick *tick, const Body *body, Manifold *manifolds,
                                 size_t count) {
    const Crossings *decks = &tick->env.land->crossings;
    if (decks->table.count == 0)
        return count;
    Aabb aabb = sward_body_swept_aabb(body, tick->dt);
    BvhQuery query;
    EACH_OVERLAP (query, &decks->bvh, &aabb) {
        size_t row = query.found;
        sward_vec3 a = {decks->ax[row], decks->ay[row], decks->az[row]},
                   b = {decks->bx[row], decks->by[row], decks->bz[row]};
        Vec3f span = to_vec3f(vec3_sub(b, a)), direction = normalize_or(span, VEC3F_UP),
              across = normalize_or(cross(direction, VEC3F_UP), VEC3F_UP),
              up = cross(across, direction);
        Shape deck =
            box_shape((Vec3f){norm(span) / 2, (float)DECK_THICKNESS / 2, decks->width[row] / 2},
                      (Mat3){{direction, up, across}});
        Vec3f offset = mul_add(mul_add(to_vec3f(vec3_sub(a, body->position)), span, 0.5f), up,
                               -deck.half_extents.y);
        Manifold deck_manifolds[MAX_PAIR_MANIFOLDS];
        Vec3f translation = mul(body->velocity, tick->dt);
        size_t deck_count = sward_shape_cast(
            &body->shape, &deck, offset, translation,
            SPECULATIVE_DISTANCE + body_rotation_margin(body, tick->dt), deck_manifolds);
        if (deck_count == 0)
            continue;
        correct_ghost_collision(tick, body, &deck, offset, translation, &deck_manifolds[0]);
        if (deck_manifolds[0].count == 0)
            continue;
        count = min_size(count + 1, MAX_GROUND_MANIFOLDS);
        manifolds[count - 1] = deck_manifolds[0];
        break;
    }
    return count;
}

static void collide_with_ground(const Tick *tick, Contact *first) {
    const Terrain *terrain = &tick->env.land->terrain;
    const Body *body = &tick->bodies->list.items[first->a];
    Manifold manifolds[MAX_GROUND_MANIFOLDS];
    size_t manifold_count = sward_collide_terrain(
        &body->shape, body->position, mul(body->velocity, tick->dt), terrain,
        SPECULATIVE_DISTANCE + body_rotation_margin(body, tick->dt), manifolds);

    manifold_count = collide_with_decks(tick, body, manifolds, manifold_count);
    set_manifolds(tick->bodies, first, manifolds, manifold_count);
}

static void collide_with_trunk(const Tick *tick, Contact *contact) {
    const Body *body = &tick->bodies->list.items[contact->a];
    Manifold manifold = sward_body_collide_trunk(tick, contact->a, contact_plant_id(contact));
    set_manifold(contact, &manifold, previous_contact(tick->bodies, contact), body);
}

/* Records in a contact how its bodies lie, for the cache. */
static void set_relative_pose(Contact *contact, const Body *a, const Body *b, Vec3f offset) {
    contact->local_offset = to_local(&b->shape.axes, offset);
    contact->local_rotation = quat_mul(quat_conjugate(b->rotation), a->rotation);
}

/* Whether `previous`, which may be NULL, has cached points from nearly the relative pose that
 * `contact` has. `size` is the smaller inner radius. */
static bool is_cache_valid(const Contact *contact, const Contact *previous, const Body *a,
                           float size) {
    if (!previous || previous->point_count == 0 || !previous->is_cached)
        return false;
    Vec3f delta_rotation =
        quat_mul(quat_conjugate(previous->local_rotation), contact->local_rotation).v;
    return norm(sub(contact->local_offset, previous->local_offset)) +
               2 * norm(delta_rotation) * shape_bounding_radius(&a->shape) <=
           CACHE_TOLERANCE * size;
}

/* Copies the previous tick's points to `contact`, and updates them for the bodies' current poses.
 */
static void reuse_cached_points(Contact *contact, const Contact *previous, const Body *a,
                                const Body *b, Vec3f offset) {
    uint32_t row_a = contact->a, row_b = contact->b;
    uint8_t pair_size = contact->pair_size;
    *contact = *previous;
    contact->a = row_a;
    contact->b = row_b;
    contact->pair_size = pair_size;
    contact->impact_speed = 0;
    contact->normal = to_world(&b->shape.axes, contact->local_normal);
    for (size_t i = 0; i < contact->point_count; i++) {
        ManifoldPoint *point = &contact->points[i].geometry;
        point->position = to_world(&a->shape.axes, contact->local_points_a[i]);
        point->separation = dot(
            sub(sub(point->position, offset), to_world(&b->shape.axes, contact->local_points_b[i])),
            contact->normal);
    }
}

/* Stores the normal and the points in local frames, for reuse_cached_points. */
static void cache_points(Contact *contact, const Body *a, const Body *b, Vec3f offset) {
    contact->is_cached = true;
    contact->local_normal = to_local(&b->shape.axes, contact->normal);
    for (size_t i = 0; i < contact->point_count; i++) {
        ManifoldPoint point = contact->points[i].geometry;
        contact->local_points_a[i] = to_local(&a->shape.axes, point.position);
        contact->local_points_b[i] =
            to_local(&b->shape.axes,
                     sub(mul_add(point.position, contact->normal, -point.separation), offset));
    }
}

/* Whether a manifold has exactly the normal that was accepted in the previous tick. A body that
 * slides over a face then needs no further check for ghost collisions. */
static bool is_on_same_face(const Manifold *manifold, const Contact *previous) {
    if (!previous || previous->point_count == 0)
        return false;
    Vec3f change = sub(manifold->normal, previous->normal);
    return dot(change, change) == 0;
}

/* Fills in the contact of a pair of convex bodies. */
static void collide_with_convex(const Tick *tick, Contact *contact) {
    const Body *a = &tick->bodies->list.items[contact->a],
               *b = &tick->bodies->list.items[contact->b];
    const Contact *previous = previous_contact(tick->bodies, contact);
    Vec3f offset = to_vec3f(vec3_sub(b->position, a->position)),
          translation = mul(sub(a->velocity, b->velocity), tick->dt);
    bool may_cache = !is_round(&a->shape) && !is_round(&b->shape) &&
                     norm(translation) < SPECULATIVE_DISTANCE / 4;
    if (may_cache) {
        set_relative_pose(contact, a, b, offset);
        if (is_cache_valid(contact, previous, a,
                           minf(shape_inner_radius(&a->shape), shape_inner_radius(&b->shape)))) {
            reuse_cached_points(contact, previous, a, b, offset);
            return;
        }
    }

    Manifold manifold;
    sward_shape_cast(&a->shape, &b->shape, offset, translation,
                     SPECULATIVE_DISTANCE + body_rotation_margin(a, tick->dt) +
                         body_rotation_margin(b, tick->dt),
                     &manifold);
    if (b->inv_mass == 0 && !is_on_same_face(&manifold, previous) &&
        correct_ghost_collision(tick, a, &b->shape, offset, translation, &manifold))
        may_cache = false;
    set_manifold(contact, &manifold, previous, a);
    if (may_cache)
        cache_points(contact, a, b, offset);
}

/* Reuses all the manifolds that a body had with a mesh, if it has hardly moved since. */
static bool reuse_mesh_contacts(const Bodies *bodies, Contact *first, Vec3f offset) {
    const Body *a = &bodies->list.items[first->a], *b = &bodies->list.items[first->b];
    /* The limit keeps a large body from reaching a triangle that was beyond the margin. */
    float size = minf(shape_inner_radius(&a->shape), SPECULATIVE_DISTANCE / 4 / CACHE_TOLERANCE);
    set_relative_pose(first, a, b, offset);
    if (!is_cache_valid(first, previous_contact(bodies, first), a, size))
        return false;
    for (Contact *contact = first; contact < first + first->pair_size; contact++) {
        const Contact *previous = previous_contact(bodies, contact);
        if (previous && previous->point_count > 0 && previous->is_cached)
            reuse_cached_points(contact, previous, a, b, offset);
        else
            set_manifold(contact, &(Manifold){.count = 0}, NULL, a);
    }
    return true;
}

/* Fills in the contacts of a body with a mesh, of which `first` is the first. A mesh may be far
 * larger than the body, so only its motion at the body counts. */
static void collide_with_mesh(const Tick *tick, Contact *first) {
    const Body *a = &tick->bodies->list.items[first->a], *b = &tick->bodies->list.items[first->b];
    MeshCast cast = {.offset = vec3_sub(b->position, a->position)};
    Vec3f offset = to_vec3f(cast.offset);
    cast.translation =
        mul(sub(a->velocity, add(b->velocity, cross(offset, b->angular_velocity))), tick->dt);
    float travel = norm(cast.translation);
    bool may_cache = !is_round(&a->shape) && travel < SPECULATIVE_DISTANCE / 4 &&
                     norm(offset) < MAX_CACHED_OFFSET;
    if (may_cache && reuse_mesh_contacts(tick->bodies, first, offset))
        return;

    cast.margin =
        SPECULATIVE_DISTANCE + body_rotation_margin(a, tick->dt) +
        minf(norm(b->angular_velocity) * tick->dt, 1) * (norm(a->shape.half_extents) + travel);
    SupportPlane supports[MAX_SUPPORTS];
    cast.supports = supports;
    cast.support_count = sward_find_supports(tick, first, supports);
    Manifold manifolds[MAX_PAIR_MANIFOLDS];
    size_t count = sward_cast_against_mesh(&a->shape, &b->shape, &cast, manifolds);
    set_manifolds(tick->bodies, first, manifolds, count);
    for (size_t i = 0; may_cache && i < count; i++) {
        set_relative_pose(first + i, a, b, offset);
        cache_points(first + i, a, b, offset);
    }
}

/* Fills in all the contacts of a pair, of which `first` is the first. */
static void collide_pair(const Tick *tick, Contact *first) {
    if (is_trunk_contact(first))
        collide_with_trunk(tick, first);
    else if (first->b == GROUND_BODY)
        collide_with_ground(tick, first);
    else if (tick->bodies->list.items[first->b].shape.type == SHAPE_MESH)
        collide_with_mesh(tick, first);
    else
        collide_with_convex(tick, first);
}

static void collide_bodies(void *data, size_t first, size_t end) {
    const Tick *tick = data;
    const Bodies *bodies = tick->bodies;
    for (ContactBuilder builder = sward_contact_builder(tick, first + 1); builder.slot <= end;) {
        size_t i = builder.cursor;
        for (sward_contact_builder_add_body(&builder); i < builder.cursor; i++) {
            Contact *contact = &bodies->contacts.items[i];
            if (contact->pair_size > 0)
                collide_pair(tick, contact);
            bodies->edges.items[i].point_count = (uint8_t)contact->point_count;
        }
    }
}

void sward_bodies_narrow_phase(const Tick *tick) {
    if (tick->bodies->contacts.count > 0)
        sward_jobs_run_ranges(tick->step->jobs, tick->bodies->awake.count,
                              NARROW_PHASE_BODIES_PER_JOB, collide_bodies, (void *)tick);
}
