/* Contacts, as the solver's lanes need them. */
#include "bodies/solver.h"

#include <string.h>

/* m/s. Slower meetings neither bounce nor count as impacts. */
#define STRIKING 1

typedef struct Pair {
    const Body *a, *b;
    Vec offset;
    size_t lane;
} Pair;

static void put(Eight *vector, size_t lane, Vec value) {
    vector[0][lane] = value.x;
    vector[1][lane] = value.y;
    vector[2][lane] = value.z;
}

static Vec take(const Eight *vector, size_t lane) {
    return (Vec){vector[0][lane], vector[1][lane], vector[2][lane]};
}

/* Returns what a unit impulse along it adds to the speed. `way` is nothing for a pure twist. */
static float set_lever(Lever *lever, const Pair *pair, Vec way, Vec arm_a, Vec arm_b) {
    const Body *a = pair->a, *b = pair->b;
    Vec turn_a = body_per_inertia(a, arm_a);
    put(lever->arm_a, pair->lane, arm_a);
    put(lever->turn_a, pair->lane, turn_a);
    float give = a->per_mass * dot(way, way) + dot(arm_a, turn_a);
    if (b->per_mass == 0) {
        lever->surface[pair->lane] = dot(b->velocity, way) + dot(b->spin, arm_b);
        return give;
    }
    Vec turn_b = body_per_inertia(b, arm_b);
    put(lever->arm_b, pair->lane, arm_b);
    put(lever->turn_b, pair->lane, turn_b);
    return give + b->per_mass * dot(way, way) + dot(arm_b, turn_b);
}

static float set_lever_at(Lever *lever, const Pair *pair, Vec way, Vec at) {
    return set_lever(lever, pair, way, cross(at, way), cross(sub(at, pair->offset), way));
}

/* Of the points that touch, or soonest will. */
static Vec middle_of(const Contact *contact) {
    float nearest = FLT_MAX, total = 0;
    for (size_t i = 0; i < contact->count; i++)
        nearest = least(nearest, contact->points[i].touch.gap);
    Vec sum = STILL;
    for (size_t i = 0; i < contact->count; i++) {
        float weight = most(
            1 - (most(contact->points[i].touch.gap, 0) - most(nearest, 0)) / (SPECULATION / 4), 0);
        sum = along(sum, contact->points[i].touch.at, weight);
        total += weight;
    }
    return times(sum, 1 / total);
}

/* One pair of slides and one twist, at the middle, stand for the friction of all the points. */
static void set_friction(Bundle *bundle, const Pair *pair, const Contact *contact, Vec middle) {
    size_t lane = pair->lane;
    Vec normal = contact->normal;
    Vec first =
        unit_or(cross(normal, size_of(normal.x) < 0.6f ? (Vec){1, 0, 0} : SKYWARD), SKYWARD);
    const Vec tangents[] = {first, cross(normal, first)};
    double gives[2];
    for (size_t i = 0; i < 2; i++) {
        put(bundle->tangents[i], lane, tangents[i]);
        gives[i] = set_lever_at(&bundle->slides[i], pair, tangents[i], middle);
        bundle->slides[i].impulse[lane] = dot(contact->friction, tangents[i]);
    }
    const Lever *slides = bundle->slides;
    double shared = dot(take(slides[0].arm_a, lane), take(slides[1].turn_a, lane)) +
                    dot(take(slides[0].arm_b, lane), take(slides[1].turn_b, lane));
    double per_whole =
        1 / greater(gives[0] * gives[1] - shared * shared, 1e-6 * gives[0] * gives[1]);
    bundle->slides[0].mass[lane] = (float)(gives[1] * per_whole);
    bundle->slides[1].mass[lane] = (float)(gives[0] * per_whole);
    bundle->slide_coupling[lane] = to_float(-shared * per_whole);

    bundle->twist.mass[lane] = 1 / set_lever(&bundle->twist, pair, STILL, normal, normal);
    bundle->twist.impulse[lane] = contact->twist;
}

/* How fast it will be closing when it meets, which for one that falls is faster than now. */
static float closing_speed(const Pair *pair, const Contact *contact, Touch touch, float gravity) {
    const Body *a = pair->a, *b = pair->b;
    Vec of_a = add(a->velocity, cross(a->spin, touch.at)),
        of_b = add(b->velocity, cross(b->spin, sub(touch.at, pair->offset)));
    float closing = dot(sub(of_b, of_a), contact->normal);
    float gained = b->per_mass == 0 ? 2 * gravity * contact->normal.y * touch.gap : 0;
    return closing > 0 ? (float)square_root(most(closing * closing + gained, 0)) : 0;
}

static void pack_contact(Bundle *bundle, size_t lane, const Tick *tick, const Body *ground) {
    const Bodies *bodies = tick->bodies;
    Contact *contact = &bodies->contacts.items[bundle->contacts[lane]];
    const Body *a = &bodies->list.items[contact->a],
               *b = contact->b == THE_GROUND ? ground : &bodies->list.items[contact->b];
    Pair pair = {a, b, b == ground ? STILL : narrow(vec3_sub(b->position, a->position)), lane};
    bundle->a[lane] = a->slot;
    bundle->b[lane] = b->per_mass > 0 ? b->slot : 0;
    bundle->has_partners |= b->per_mass > 0;
    bundle->per_mass_a[lane] = a->per_mass;
    bundle->per_mass_b[lane] = b->per_mass;
    bundle->friction[lane] = (float)square_root(a->friction * b->friction);
    put(bundle->normal, lane, contact->normal);
    Vec middle = middle_of(contact);
    set_friction(bundle, &pair, contact, middle);

    for (size_t i = 0; i < contact->count; i++) {
        Support *support = &bundle->support[i];
        Touch touch = contact->points[i].touch;
        support->lever.mass[lane] =
            1 / set_lever_at(&support->lever, &pair, contact->normal, touch.at);
        support->lever.impulse[lane] = contact->points[i].impulse;
        support->gap[lane] = touch.gap;
        support->radius[lane] = norm(sub(touch.at, middle));
        float closing = closing_speed(&pair, contact, touch, (float)tick->around.world->gravity);
        contact->points[i].closing = closing > STRIKING ? closing : 0;
        support->rebound[lane] = contact->points[i].closing * most(a->restitution, b->restitution);
        bundle->may_bounce |= support->rebound[lane] > 0;
        if (closing > STRIKING && contact->count > 1) {
            bundle->struck[lane] = 1;
            bundle->any_struck = true;
        }
    }
}

void sward_bundle_pack(Bundle *bundle, const Tick *tick) {
    const sward_ground *of_world = &tick->around.world->ground;
    const Body ground = {.friction = to_float(of_world->friction),
                         .restitution = to_float(of_world->restitution)};
    bundle->supports = bundle->has_partners = bundle->may_bounce = bundle->any_struck = 0;
    for (size_t lane = 0; lane < bundle->lanes; lane++)
        bundle->supports = (uint32_t)max_size(
            bundle->supports, tick->bodies->contacts.items[bundle->contacts[lane]].count);
    memset(bundle, 0, offsetof(Bundle, contacts));
    memset((char *)bundle + offsetof(Bundle, per_mass_a), 0,
           offsetof(Bundle, support) - offsetof(Bundle, per_mass_a) +
               bundle->supports * sizeof(Support));
    for (size_t lane = 0; lane < bundle->lanes; lane++)
        pack_contact(bundle, lane, tick, &ground);
}

void sward_bundle_unpack(const Bundle *bundle, const Tick *tick) {
    for (size_t lane = 0; lane < bundle->lanes; lane++) {
        Contact *contact = &tick->bodies->contacts.items[bundle->contacts[lane]];
        contact->friction = narrow(
            widen(along(times(take(bundle->tangents[0], lane), bundle->slides[0].impulse[lane]),
                        take(bundle->tangents[1], lane), bundle->slides[1].impulse[lane])));
        contact->twist = to_float(bundle->twist.impulse[lane]);
        for (size_t i = 0; i < contact->count; i++) {
            const Support *support = &bundle->support[i];
            contact->points[i].impulse =
                support->rebound[lane] > 0 ? 0 : to_float(support->lever.impulse[lane]);
            contact->impact =
                most(contact->impact, support->pressed[lane] > 0 ? contact->points[i].closing : 0);
        }
    }
}
