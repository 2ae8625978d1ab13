/* Packs contacts into the lanes of a WideContact before solving, with their Jacobians and effective
 * masses. */
#include "bodies/contact_solver.h"

/* A hull with this many faces can roll, as a barrel or a pebble does. One with fewer tumbles. */
#define MIN_ROLLING_FACES 12

/* One of the two bodies of each lane's contact. */
typedef struct SideSources {
    void *bodies[WIDE_LANES];
    void *axes[WIDE_LANES]; /* each is a Mat3 of principal axes */

    /* A hull's are worked out here. gather3 reads one float into the spare. */
    Mat3 hull_axes[WIDE_LANES + 1];
} SideSources;

/* Where each lane's data is, and the few values that are found one lane at a time. */
typedef struct LaneSources {
    void *contacts[WIDE_LANES];
    SideSources a, b;
    Float8 offset[3]; /* b's centre relative to a's */
    Float8 point_count, is_kinematic;
} LaneSources;

/* Returns the radius on which a body rolls, or 0 if it does not. */
static float rolling_radius(const Body *body) {
    const Shape *shape = &body->shape;
    bool is_round_hull = shape->type == SHAPE_HULL && body->inv_mass > 0 &&
                         shape->hull->polyhedron.face_count >= MIN_ROLLING_FACES;
    return is_round_hull ? shape->hull->inner_radius : shape->radius;
}

/* Returns the arm of rolling resistance, in metres: the larger coefficient times the rolling
 * radius. That is the radius of the round body, or the reduced radius if both are round. It is 0 if
 * neither is. */
static float find_rolling_arm(const Body *a, const Body *b) {
    float coefficient = maxf(a->rolling_friction, b->rolling_friction);
    if (coefficient == 0)
        return 0;
    float radius_a = rolling_radius(a), radius_b = rolling_radius(b);
    float product = radius_a * radius_b, sum = radius_a + radius_b;
    return coefficient * (product > 0 ? product / sum : sum);
}

static void set_side(SideSources *side, size_t lane, Body *body) {
    side->bodies[lane] = body;
    side->axes[lane] = &body->shape.axes;
    if (body->shape.type == SHAPE_HULL) {
        side->hull_axes[lane] = body_principal_axes(body);
        side->axes[lane] = &side->hull_axes[lane];
    }
}

/* Finds the contact and the bodies of each lane, and sets the flags that follow from them. */
static void find_sources(LaneSources *sources, WideContact *wide, const Bodies *bodies,
                         Body *ground) {
    uint32_t point_count = 0;
    bool has_dynamic_b = false, has_kinematic_b = false, has_rolling = false;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        Contact *contact = &bodies->contacts.items[wide->contacts[lane]];
        Body *a = &bodies->list.items[contact->a],
             *b = contact->b == GROUND_BODY ? ground : &bodies->list.items[contact->b];
        ASSERT(contact->point_count > 0);
        ASSERT(a->is_awake && a->inv_mass > 0 && (b->is_awake || b->inv_mass == 0));
        sources->contacts[lane] = contact;
        set_side(&sources->a, lane, a);
        set_side(&sources->b, lane, b);
        set_lane(sources->offset, lane,
                 b == ground ? VEC3F_ZERO : to_vec3f(vec3_sub(b->position, a->position)));
        sources->point_count[lane] = (float)contact->point_count;
        sources->is_kinematic[lane] = b->is_kinematic;
        wide->a[lane] = &bodies->motions[a->solver_index];
        wide->b[lane] = b->inv_mass > 0 ? &bodies->motions[b->solver_index] : &wide->at_rest;
        wide->rolling_arm[lane] = find_rolling_arm(a, b);

        point_count = (uint32_t)max_size(point_count, contact->point_count);
        has_dynamic_b |= b->inv_mass > 0;
        has_kinematic_b |= b->is_kinematic;
        has_rolling |= wide->rolling_arm[lane] > 0;
    }
    wide->point_count = point_count;
    wide->has_dynamic_b = has_dynamic_b;
    wide->has_kinematic_b = has_kinematic_b;
    wide->has_rolling = has_rolling;
    wide->may_bounce = wide->has_impact = false;
    if (has_dynamic_b)
        wide->at_rest = (BodyMotion){0};
}

/* A body in each lane. */
typedef struct BodyW {
    Vec3W velocity, angular_velocity;
    FloatW inv_mass, friction, restitution;
    Vec3W inv_inertia;
    Mat3W axes; /* its principal axes */
} BodyW;

ALWAYS_INLINE void gather_body(BodyW *body, const SideSources *side, size_t lane, bool is_dynamic) {
    void *const *bodies = side->bodies + lane;
    QuadW mass = simd_gather_quads(bodies, offsetof(Body, inv_mass)),
          material = simd_gather_quads(bodies, offsetof(Body, friction));
    body->velocity = gather3(bodies, offsetof(Body, velocity));
    body->angular_velocity = gather3(bodies, offsetof(Body, angular_velocity));
    body->inv_mass = mass.x;
    body->inv_inertia = (Vec3W){mass.y, mass.z, mass.w};
    body->friction = material.x;
    body->restitution = material.z;
    for (size_t i = 0; i < 3; i++)
        body->axes.col[i] =
            is_dynamic ? gather3(side->axes + lane, i * sizeof(Vec3f)) : splat3(0, 0, 0);
}

_Static_assert(offsetof(Body, inv_inertia) == offsetof(Body, inv_mass) + sizeof(float) &&
                   offsetof(Body, restitution) == offsetof(Body, friction) + 2 * sizeof(float),
               "gather_body loads these members together");

/* A contact point in each lane. It is all zero in a lane that has fewer points. */
typedef struct PointW {
    UintW exists;
    Vec3W position;
    FloatW separation, impulse;
} PointW;

/* SIMD_WIDTH contacts, and the lanes of the WideContact that are being filled for them. */
typedef struct ContactW {
    WideContact *wide;
    size_t lane;
    void *const *contacts;
    float impulse_scale; /* the length of a substep, as a fraction of the usual one */
    BodyW a, b;
    UintW is_kinematic; /* `b` is */
    Vec3W offset;       /* b's centre relative to a's */
    Vec3W normal;
    PointW points[MAX_MANIFOLD_POINTS];
} ContactW;

static void gather_contact(ContactW *contact, const LaneSources *sources) {
    size_t lane = contact->lane;
    contact->contacts = sources->contacts + lane;
    prefetch_next_head(contact->wide);
    gather_body(&contact->a, &sources->a, lane, true);
    gather_body(&contact->b, &sources->b, lane, contact->wide->has_dynamic_b);
    contact->is_kinematic = MASK(simd_load(sources->is_kinematic + lane) > 0.0f);
    contact->offset = load3(sources->offset, lane);
    contact->normal = gather3(contact->contacts, offsetof(Contact, normal));
    for (uint32_t i = 0; i < contact->wide->point_count; i++) {
        size_t start = offsetof(Contact, points) + i * sizeof(ContactPoint);
        UintW exists = MASK(simd_load(sources->point_count + lane) > (float)i);
        QuadW geometry = simd_gather_quads(contact->contacts, start);
        FloatW impulse =
            simd_gather_quads(contact->contacts, start + offsetof(ContactPoint, normal_impulse)).x;
        contact->points[i] =
            (PointW){exists, masked3(exists, (Vec3W){geometry.x, geometry.y, geometry.z}),
                     simd_masked(exists, geometry.w), simd_masked(exists, impulse)};
    }
}

/* Fills in one body's angular terms, and returns their contribution to the inverse effective
 * mass. */
ALWAYS_INLINE FloatW prepare_angular_terms(AngularTerms *terms, size_t lane, const BodyW *body,
                                           Vec3W jacobian) {
    Vec3W local = to_local3(&body->axes, jacobian), inv_inertia = body->inv_inertia;
    Vec3W response =
        to_world3(&body->axes, (Vec3W){local.x * inv_inertia.x, local.y * inv_inertia.y,
                                       local.z * inv_inertia.z});
    store3(terms->jacobian, lane, jacobian);
    store3(terms->response, lane, response);
    return dot3(jacobian, response);
}

/* Fills in a row's Jacobians, and returns its inverse effective mass. `direction` has unit length,
 * or is zero for a purely angular row. */
ALWAYS_INLINE FloatW prepare_row(const ContactW *contact, size_t row, Vec3W direction,
                                 Vec3W jacobian_a, Vec3W jacobian_b) {
    const BodyW *a = &contact->a, *b = &contact->b;
    WideContact *wide = contact->wide;
    size_t lane = contact->lane;
    prefetch_next_row(wide, row, wide->has_dynamic_b);
    FloatW inv_effective_mass =
        a->inv_mass * dot3(direction, direction) +
        prepare_angular_terms(&wide->rows[row].angular_a, lane, a, jacobian_a);
    if (wide->has_kinematic_b)
        simd_store(wide->surface_speeds[row] + lane,
                   simd_masked(contact->is_kinematic, dot3(b->velocity, direction) +
                                                          dot3(b->angular_velocity, jacobian_b)));
    if (!wide->has_dynamic_b)
        return inv_effective_mass;
    return inv_effective_mass + b->inv_mass * dot3(direction, direction) +
           prepare_angular_terms(&wide->angular_b[row], lane, b, jacobian_b);
}

/* Prepares a row that acts along `direction` at `point`, which is relative to a's centre. */
ALWAYS_INLINE FloatW prepare_row_at(const ContactW *contact, size_t row, Vec3W direction,
                                    Vec3W point) {
    return prepare_row(contact, row, direction, cross3(point, direction),
                       cross3(sub3(point, contact->offset), direction));
}

/* Prepares a row that acts about an axis. */
ALWAYS_INLINE FloatW prepare_row_about(const ContactW *contact, size_t row, Vec3W axis) {
    return prepare_row(contact, row, splat3(0, 0, 0), axis, axis);
}

/* Returns the point at which friction acts: a weighted mean of the contact points. A point's weight
 * falls to zero as its separation exceeds the smallest by a quarter of SPECULATIVE_DISTANCE. */
ALWAYS_INLINE Vec3W friction_centre(const ContactW *contact) {
    const PointW *points = contact->points, *end = points + contact->wide->point_count;
    FloatW zero = simd_splat(0), min_separation = points[0].separation, total = zero;
    for (const PointW *point = points + 1; point < end; point++)
        min_separation =
            simd_select(point->exists, simd_min(min_separation, point->separation), min_separation);
    Vec3W sum = splat3(0, 0, 0);
    for (const PointW *point = points; point < end; point++) {
        FloatW excess = simd_max(point->separation, zero) - simd_max(min_separation, zero),
               weight = simd_masked(point->exists,
                                    simd_max(1.0f - excess / (SPECULATIVE_DISTANCE / 4), zero));
        sum = mul_add3(sum, point->position, weight);
        total += weight;
    }
    return mul3(sum, 1.0f / total);
}

/* Replaces the tangents' 2x2 inverse effective mass, which one lane holds so far, with its inverse.
 * The lower bound guards against a matrix that is nearly singular. */
static void invert_tangent_mass(WideContact *wide, size_t lane) {
    ConstraintRow *rows = &wide->rows[TANGENT_ROWS];
    double first = rows[0].effective_mass[lane], second = rows[1].effective_mass[lane],
           coupling = wide->tangent_coupling[lane];
    double inv_determinant = 1 / maxd(first * second - coupling * coupling, 1e-6 * first * second);
    rows[0].effective_mass[lane] = (float)(second * inv_determinant);
    rows[1].effective_mass[lane] = (float)(first * inv_determinant);
    wide->tangent_coupling[lane] = to_float(-coupling * inv_determinant);
    wide->sliding_mass[lane] = (float)(1 / (maxd(first, second) + absd(coupling)));
}

/* Prepares the friction of the whole manifold: two tangent rows at `centre`, and a twist row about
 * the normal. */
ALWAYS_INLINE void prepare_friction(const ContactW *contact, Vec3W centre) {
    WideContact *wide = contact->wide;
    ConstraintRow *tangent = &wide->rows[TANGENT_ROWS], *twist = &wide->rows[TWIST_ROW];
    size_t lane = contact->lane;
    Vec3W normal = contact->normal, up = splat3(0, 1, 0);
    Vec3W first_tangent = normalize_or3(
        cross3(normal, select3(MASK(simd_abs(normal.x) < 0.6f), splat3(1, 0, 0), up)), up);
    const Vec3W tangents[] = {first_tangent, cross3(normal, first_tangent)};
    Vec3W impulse = gather3(contact->contacts, offsetof(Contact, friction_impulse));
    for (size_t i = 0; i < 2; i++) {
        store3(wide->tangents[i], lane, tangents[i]);
        simd_store(tangent[i].effective_mass + lane,
                   prepare_row_at(contact, TANGENT_ROWS + i, tangents[i], centre));
        simd_store(tangent[i].impulse + lane, dot3(impulse, tangents[i]) * contact->impulse_scale);
    }
    const AngularTerms *a[] = {&tangent[0].angular_a, &tangent[1].angular_a},
                       *b = &wide->angular_b[TANGENT_ROWS];
    FloatW coupling = dot3(load3(a[0]->jacobian, lane), load3(a[1]->response, lane));
    if (wide->has_dynamic_b)
        coupling += dot3(load3(b[0].jacobian, lane), load3(b[1].response, lane));
    simd_store(wide->tangent_coupling + lane, coupling);
    for (size_t i = 0; i < SIMD_WIDTH; i++)
        invert_tangent_mass(wide, lane + i);

    simd_store(twist->effective_mass + lane, 1.0f / prepare_row_about(contact, TWIST_ROW, normal));
    simd_store(twist->impulse + lane,
               simd_gather_quads(contact->contacts, offsetof(Contact, twist_impulse)).x *
                   contact->impulse_scale);
}

/* Prepares rolling resistance, as an angular row about each tangent. The two share one effective
 * mass, so that the torque comes to oppose the rotation exactly, whatever the body's inertia. */
static void prepare_rolling(const ContactW *contact) {
    WideContact *wide = contact->wide;
    ConstraintRow *rows = &wide->rows[ROLLING_ROWS];
    size_t lane = contact->lane;
    UintW rolls = MASK(simd_load(wide->rolling_arm + lane) > 0.0f);
    Vec3W impulse = masked3(rolls, gather3(contact->contacts, offsetof(Contact, rolling_impulse)));
    FloatW inv_effective_mass = simd_splat(0);
    for (size_t i = 0; i < 2; i++) {
        Vec3W axis = load3(wide->tangents[i], lane);
        inv_effective_mass += prepare_row_about(contact, ROLLING_ROWS + i, axis);
        simd_store(rows[i].impulse + lane, dot3(impulse, axis) * contact->impulse_scale);
    }
    for (size_t i = 0; i < 2; i++)
        simd_store(rows[i].effective_mass + lane, simd_masked(rolls, 1.0f / inv_effective_mass));
}

/* Returns the approach speed that a point will have when it touches, or 0 if that is too slow to be
 * an impact. Against a body that is not dynamic, this includes the speed gained by falling the
 * remaining distance. */
ALWAYS_INLINE FloatW predict_impact_speed(const ContactW *contact, const PointW *point,
                                          float gravity) {
    const BodyW *a = &contact->a, *b = &contact->b;
    Vec3W velocity_a = add3(a->velocity, cross3(a->angular_velocity, point->position)),
          velocity_b = add3(b->velocity,
                            cross3(b->angular_velocity, sub3(point->position, contact->offset)));
    FloatW approach = dot3(sub3(velocity_b, velocity_a), contact->normal),
           gravity_term = simd_masked(MASK(b->inv_mass == 0.0f),
                                      2 * gravity * contact->normal.y * point->separation),
           speed = simd_sqrt(simd_max(approach * approach + gravity_term, simd_splat(0)));
    return simd_masked(
        point->exists & MASK(approach > 0.0f) & MASK(speed > (float)IMPACT_THRESHOLD), speed);
}

ALWAYS_INLINE void prepare_points(const ContactW *contact, Vec3W centre, float gravity) {
    WideContact *wide = contact->wide;
    size_t lane = contact->lane;
    FloatW fastest = simd_splat(0),
           restitution = simd_max(contact->a.restitution, contact->b.restitution);
    for (size_t i = 0; i < wide->point_count; i++) {
        const PointW *point = &contact->points[i];
        ConstraintRow *row = &wide->rows[NORMAL_ROWS + i];
        FloatW inv_effective_mass =
                   prepare_row_at(contact, NORMAL_ROWS + i, contact->normal, point->position),
               impact_speed = predict_impact_speed(contact, point, gravity);
        simd_store(row->effective_mass + lane,
                   simd_masked(point->exists, 1.0f / inv_effective_mass));
        simd_store(row->impulse + lane, point->impulse * contact->impulse_scale);
        simd_store(wide->points[i].separation + lane, point->separation);
        simd_store(wide->points[i].radius + lane, norm3(sub3(point->position, centre)));
        simd_store(wide->points[i].max_impulse + lane, simd_splat(0));
        simd_store(wide->impact_speeds[i] + lane, impact_speed);
        fastest = simd_max(fastest, impact_speed);
    }
    UintW is_impact =
        wide->point_count > 1 ? contact->points[1].exists & MASK(fastest > 0.0f) : (UintW){0};
    simd_store(wide->is_impact + lane, simd_masked(is_impact, simd_splat(1)));
    simd_store(wide->restitution + lane, restitution);
    wide->has_impact |= simd_any(is_impact);
    wide->may_bounce |= simd_any(MASK(fastest * restitution > 0.0f));
}

static void prepare_wide_contact(WideContact *wide, const Tick *tick, Body *ground,
                                 uint32_t level) {
    LaneSources sources;
    find_sources(&sources, wide, tick->bodies, ground);

    ContactW contact;
    contact.wide = wide;
    contact.impulse_scale = 1 / (float)substep_factor(level);
    for (size_t lane = 0; lane < wide->lane_count; lane += SIMD_WIDTH) {
        contact.lane = lane;
        gather_contact(&contact, &sources);
        simd_store(wide->inv_mass_a + lane, contact.a.inv_mass);
        simd_store(wide->inv_mass_b + lane, contact.b.inv_mass);
        simd_store(wide->friction + lane, simd_sqrt(contact.a.friction * contact.b.friction));
        store3(wide->normal, lane, contact.normal);
        Vec3W centre = friction_centre(&contact);
        prepare_friction(&contact, centre);
        if (wide->has_rolling)
            prepare_rolling(&contact);
        prepare_points(&contact, centre, (float)tick->env.world->gravity);
    }
}

static void list_lanes(WideContact *wide, const Bodies *bodies, ContactSpan span) {
    ASSERT(span.count >= 1 && span.count <= WIDE_LANES);
    wide->lane_count = span.count;
    for (size_t lane = 0; lane < WIDE_LANES; lane++) {
        uint32_t index =
            bodies->sorted_contacts.items[span.first + min_size(lane, span.count - 1)].index;
        wide->contacts[lane] = index;
        prefetch_contact(&bodies->contacts, index);
    }
}

void SIMD_NAME(sward_prepare_wide_contacts)(const Tick *tick, uint32_t level,
                                            const ContactSpan *spans, WideContact *wide_contacts,
                                            size_t count) {
    const sward_world_desc *world = tick->env.world;
    Body ground = {.friction = to_float(world->ground.friction),
                   .rolling_friction = to_float(world->ground_rolling_friction),
                   .restitution = to_float(world->ground.restitution)};
    /* Each one's lanes are listed a turn early, which starts to load their contacts. */
    list_lanes(&wide_contacts[0], tick->bodies, spans[0]);
    for (size_t i = 0; i < count; i++) {
        if (i + 1 < count)
            list_lanes(&wide_contacts[i + 1], tick->bodies, spans[i + 1]);
        prepare_wide_contact(&wide_contacts[i], tick, &ground, level);
    }
}
