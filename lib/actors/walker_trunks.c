/* A walker against trunks. Both are upright capsules, so their distance has a closed form.
 *
 * A trunk may grow where a walker stands. Most of that overlap is ignored in each step, so that the
 * walker is eased out and does not jump. */
#include "actors/character_controller.h"
#include "math/raycast.h"

/* Returns the contact of an upright capsule with a trunk. Of equally close points, it takes the
 * lowest. */
static WalkerContact trunk_contact(const Trunk *trunk, const UprightCapsule *capsule) {
    double half_length = capsule->shape.half_extents.y;
    sward_vec3 on_trunk = trunk->centre, on_walker = capsule->centre;
    on_trunk.y = clamp(on_walker.y - half_length, on_trunk.y - trunk->half_length,
                       on_trunk.y + trunk->half_length);
    on_walker.y = clamp(on_trunk.y, on_walker.y - half_length, on_walker.y + half_length);
    sward_vec3 offset = vec3_sub(on_walker, on_trunk);
    double distance = vec3_length(offset);
    sward_vec3 normal = distance > 1e-9 ? vec3_scale(offset, 1 / distance) : (sward_vec3){1, 0, 0};
    return (WalkerContact){NO_BODY, vec3_mul_add(on_trunk, normal, trunk->radius), normal,
                           distance - trunk->radius - capsule->shape.radius};
}

static double overlap_at(const Controller *controller, const Trunk *trunk, sward_vec3 foot) {
    UprightCapsule capsule = upright_capsule_at(foot, controller->radius, controller->height);
    return -trunk_contact(trunk, &capsule).separation;
}

static void query_trunks(const Controller *controller, const Aabb *aabb, TrunkVisitor *visit,
                         void *context) {
    sward_vec2 velocity = controller->desired_velocity;
    sward_trunk_cache_query(controller->trunk_cache, controller->plants, aabb,
                            to_vec3f((sward_vec3){velocity.x, 0, velocity.z}), visit, context);
}

typedef struct ContactQuery {
    const Controller *controller;
    const UprightCapsule *capsule;
    double margin;
    NearTrunks near;
} ContactQuery;

static WalkerContact eased_contact(const ContactQuery *query, const Trunk *trunk) {
    const Controller *controller = query->controller;
    WalkerContact contact = trunk_contact(trunk, query->capsule);
    if (controller->easing > 0)
        contact.separation +=
            maxd(overlap_at(controller, trunk, controller->eased_from) - controller->easing, 0);
    return contact;
}

static void list_if_near(void *context, const Trunk *trunk) {
    ContactQuery *query = context;
    double separation = eased_contact(query, trunk).separation;
    if (separation < query->margin)
        sward_near_trunks_insert(&query->near, (NearTrunk){(float)separation, trunk->id});
}

void sward_walker_add_trunk_contacts(const Controller *controller, const UprightCapsule *capsule,
                                     double margin, WalkerContacts *contacts) {
    Aabb aabb = upright_capsule_aabb(capsule, maxd(margin, 0));
    if (trunk_cache_rules_out(controller->trunk_cache, controller->plants, &aabb))
        return;
    ContactQuery query = {controller, capsule, .margin = margin};
    query_trunks(controller, &aabb, list_if_near, &query);
    for (size_t i = 0; i < query.near.count; i++) {
        Trunk trunk = sward_trunk_cache_find(controller->trunk_cache, controller->plants,
                                             query.near.items[i].id);
        sward_walker_add_contact(contacts, eased_contact(&query, &trunk));
    }
}

typedef struct RayQuery {
    sward_vec3 from, translation;
    TrunkHit first;
    bool starts_inside;
} RayQuery;

static void cast_at_trunk(void *context, const Trunk *trunk) {
    RayQuery *query = context;
    TrunkHit hit = sward_cast_at_trunk(trunk, query->from, query->translation);
    query->starts_inside |= hit.fraction == 0;
    if (hit.fraction > 0 && is_earlier_trunk_hit(hit, query->first))
        query->first = hit;
}

void sward_walker_cast_at_trunks(const Controller *controller, sward_vec3 from,
                                 sward_vec3 translation, WalkerRayHit *hit) {
    RayQuery query = {from, translation, .first.fraction = NO_HIT};
    Aabb aabb = aabb_along(from, vec3_add(from, translation), 0);
    query_trunks(controller, &aabb, cast_at_trunk, &query);
    hit->starts_inside |= query.starts_inside;
    hit->hits_resting_body |= query.first.fraction != NO_HIT;
    if (query.first.fraction < hit->fraction) {
        hit->fraction = query.first.fraction;
        hit->normal = to_vec3d(query.first.normal);
    }
}
