/* Finds where a heavy body presses on a much lighter one, so that its island can take more
 * substeps.
 *
 * A contact is only as stiff as its lighter body allows, so it gives way in proportion to the load
 * on that body divided by its mass. Stiffness grows with the square of the substep rate. An island
 * with a mass ratio of R therefore needs about sqrt(R) times the substeps.
 *
 * Loads are estimated from the masses and the contact normals alone, so the answer is ready in the
 * tick of an impact, and needs no saved state. */
#include "bodies/contact_solver.h"

/* A body is overloaded only if one that is this many times as heavy presses on it. */
#define MIN_MASS_RATIO 3

/* The BodyLoad.sag that the usual substeps can bear. Each doubling bears four times as much. */
#define MAX_SAG 16

/* A contact that closes or opens faster than this, in m/s, is taking a blow. */
#define STRIKE_SPEED 0.02f

/* A normal points along an axis if its component is more than this. */
#define MIN_COMPONENT 0.3f

/* A load moves at least one body further in each sweep over the contacts. */
#define MAX_SWEEPS 32

static bool masses_differ(const Bodies *bodies) {
    float least = FLT_MAX, most = 0;
    for (size_t slot = 1; slot <= bodies->awake.count; slot++) {
        float inv_mass = bodies->proxies.items[slot].inv_mass;
        least = inv_mass > 0 ? minf(least, inv_mass) : least;
        most = maxf(most, inv_mass);
    }
    return most / MIN_MASS_RATIO > least;
}

/* Returns a bit for each of +X, -X, +Y, -Y, +Z and -Z that a unit vector points along. */
static uint32_t direction_bits(Vec3f direction) {
    uint32_t bits = 0;
    for (size_t axis = 0; axis < AXES; axis++) {
        float component = vec3f_get(direction, axis);
        bits |= (uint32_t)(absf(component) > MIN_COMPONENT) << (2 * axis + (component < 0));
    }
    return bits;
}

static bool is_strike(const Bodies *bodies, const Contact *contact) {
    const Body *a = &bodies->list.items[contact->a];
    /* The velocity of `a` relative to `b`, at the centre of `a`, and its angular velocity. */
    Vec3f linear = a->velocity, angular = a->angular_velocity;
    if (contact->b != GROUND_BODY) {
        const Body *b = &bodies->list.items[contact->b];
        Vec3f arm = to_vec3f(vec3_sub(a->position, b->position));
        linear = sub(linear, add(b->velocity, cross(b->angular_velocity, arm)));
        angular = sub(angular, b->angular_velocity);
    }
    for (size_t i = 0; i < contact->point_count; i++) {
        Vec3f velocity = add(linear, cross(angular, contact->points[i].geometry.position));
        if (absf(dot(velocity, contact->normal)) > STRIKE_SPEED)
            return true;
    }
    return false;
}

static void note_push(BodyLoad *load, Vec3f direction, bool is_struck) {
    load->pushes |= direction_bits(direction);
    load->is_struck |= is_struck;
}

/* Starts each body with its own mass, and notes how its contacts push it. */
static void reset_loads(const Bodies *bodies) {
    for (size_t slot = 1; slot <= bodies->awake.count; slot++) {
        float inv_mass = bodies->proxies.items[slot].inv_mass,
              mass = inv_mass > 0 ? 1 / inv_mass : 0;
        bodies->loads.items[slot] = (BodyLoad){mass, .heaviest = mass, .total = mass};
    }
    for (size_t i = 0; i < bodies->contacts.count; i++) {
        ContactEdge edge = bodies->edges.items[i];
        if (edge.point_count == 0)
            continue;
        const Contact *contact = &bodies->contacts.items[i];
        bool is_struck = is_strike(bodies, contact);
        note_push(&bodies->loads.items[edge.a], contact->normal, is_struck);
        if (edge.b != 0)
            note_push(&bodies->loads.items[edge.b], mul(contact->normal, -1), is_struck);
    }
}

/* Passes a load on to a body from one above it or beside it, and returns whether it grew. `normal`
 * points towards `from`. A body that nothing pushes back just moves away, and takes no load. Only
 * weight from above adds up, since neighbours side by side press on each other. */
static bool pass_load(const BodyLoad *from, BodyLoad *to, Vec3f normal) {
    if (normal.y < -MIN_COMPONENT || !(to->pushes & direction_bits(normal)))
        return false;
    bool is_above = normal.y > MIN_COMPONENT;
    float total = is_above ? from->total + to->mass : from->heaviest;
    float own_sag = from->heaviest > MIN_MASS_RATIO * to->mass ? total / to->mass : 0;
    float sag = is_above ? from->sag + own_sag : own_sag;
    bool grew = from->heaviest > to->heaviest || total > to->total || sag > to->sag;
    to->heaviest = maxf(to->heaviest, from->heaviest);
    to->total = maxf(to->total, total);
    to->sag = maxf(to->sag, sag);
    return grew;
}

/* Passes loads across every contact, and returns whether any grew. */
static bool sweep(const Bodies *bodies, bool is_reversed) {
    bool grew = false;
    for (size_t i = 0, count = bodies->contacts.count; i < count; i++) {
        size_t index = is_reversed ? count - 1 - i : i;
        ContactEdge edge = bodies->edges.items[index];
        if (!joins_bodies(edge))
            continue;
        BodyLoad *a = &bodies->loads.items[edge.a], *b = &bodies->loads.items[edge.b];
        Vec3f normal = bodies->contacts.items[index].normal;
        grew |= pass_load(a, b, normal);
        grew |= pass_load(b, a, mul(normal, -1));
    }
    return grew;
}

bool sward_bodies_estimate_loads(Bodies *bodies) {
    if (!masses_differ(bodies))
        return false;
    reset_loads(bodies);
    for (int i = 0; i < MAX_SWEEPS && sweep(bodies, i % 2 == 0);)
        i++;
    return true;
}

uint32_t sward_solver_level(const BodyLoad *load) {
    uint32_t level = 0;
    while (level + 2 < SOLVER_LEVELS && load->sag > (float)(MAX_SAG << level))
        level += 2;
    return level + load->is_struck;
}
