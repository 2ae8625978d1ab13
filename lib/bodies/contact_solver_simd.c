/* The contact solver's SIMD kernels: the passes over wide contacts, and semi-implicit Euler
 * integration of the bodies. The method is described in contact_solver.h. */
#include "bodies/contact_solver.h"

/* The number of iterations over the normal rows of a contact with an impact. With only one, the
 * first corner of a face would take most of the impulse, and a crate that lands flat would spin off
 * to one side. */
#define IMPACT_ITERATIONS 5

#define MAX_PUSH_OUT_SPEED 3 /* m/s: the fastest that an overlap is pushed apart */

/* A SpatialVector in each lane. */
typedef struct SpatialVectorW {
    Vec3W linear, angular;
} SpatialVectorW;

#define VELOCITY offsetof(BodyMotion, velocity)
#define DISPLACEMENT offsetof(BodyMotion, displacement)

/* Gathers the VELOCITY or the DISPLACEMENT of one BodyMotion in each lane. */
ALWAYS_INLINE SpatialVectorW gather_motion(void *const *motions, size_t member) {
    return (SpatialVectorW){gather3(motions, member + offsetof(SpatialVector, linear)),
                            gather3(motions, member + offsetof(SpatialVector, angular))};
}

ALWAYS_INLINE void scatter_velocity(void *const *motions, SpatialVectorW velocity) {
    Vec3W linear = velocity.linear, angular = velocity.angular;
    simd_scatter_quads(motions, VELOCITY + offsetof(SpatialVector, linear),
                       (QuadW){linear.x, linear.y, linear.z, simd_splat(0)});
    simd_scatter_quads(motions, VELOCITY + offsetof(SpatialVector, angular),
                       (QuadW){angular.x, angular.y, angular.z, simd_splat(0)});
}

/* SIMD_WIDTH lanes of a WideContact, starting at `lane`, with the velocities of their bodies. `b`
 * is used only if `has_dynamic_b` is set. */
typedef struct ContactState {
    WideContact *wide;
    size_t lane;
    bool has_dynamic_b;
    SpatialVectorW a, b;
} ContactState;

/* The linear direction of the twist and rolling rows, which are purely angular. */
#define NO_DIRECTION NULL

ALWAYS_INLINE FloatW mul_jacobian_of_body(const AngularTerms *terms, size_t lane,
                                          const Vec3W *direction, SpatialVectorW motion) {
    FloatW angular = dot3(motion.angular, load3(terms->jacobian, lane));
    return direction ? dot3(motion.linear, *direction) + angular : angular;
}

/* Multiplies a row's Jacobian by the bodies' velocities or displacements. The result is the motion
 * of `a` relative to `b` along the row. */
ALWAYS_INLINE FloatW mul_jacobian(const ContactState *state, size_t row, const Vec3W *direction,
                                  SpatialVectorW a, SpatialVectorW b) {
    const WideContact *wide = state->wide;
    FloatW term_a = mul_jacobian_of_body(&wide->rows[row].angular_a, state->lane, direction, a);
    return state->has_dynamic_b
               ? term_a - mul_jacobian_of_body(&wide->angular_b[row], state->lane, direction, b)
               : term_a;
}

ALWAYS_INLINE FloatW relative_speed(const ContactState *state, size_t row, const Vec3W *direction) {
    FloatW speed = mul_jacobian(state, row, direction, state->a, state->b);
    if (UNLIKELY(state->wide->has_kinematic_b))
        speed -= simd_load(state->wide->surface_speeds[row] + state->lane);
    return speed;
}

ALWAYS_INLINE FloatW row_impulse(const ContactState *state, size_t row) {
    return simd_load(state->wide->rows[row].impulse + state->lane);
}

ALWAYS_INLINE FloatW row_mass(const ContactState *state, size_t row) {
    return simd_load(state->wide->rows[row].effective_mass + state->lane);
}

ALWAYS_INLINE void apply_impulse(ContactState *state, size_t row, const Vec3W *direction,
                                 FloatW impulse) {
    const WideContact *wide = state->wide;
    size_t lane = state->lane;
    SpatialVectorW *a = &state->a, *b = &state->b;
    prefetch_next_row(wide, row, state->has_dynamic_b);
    if (direction)
        a->linear = add3(a->linear, mul3(*direction, impulse * simd_load(wide->inv_mass_a + lane)));
    a->angular = add3(a->angular, mul3(load3(wide->rows[row].angular_a.response, lane), impulse));
    if (!state->has_dynamic_b)
        return;
    if (direction)
        b->linear = sub3(b->linear, mul3(*direction, impulse * simd_load(wide->inv_mass_b + lane)));
    b->angular = sub3(b->angular, mul3(load3(wide->angular_b[row].response, lane), impulse));
}

/* Replaces a row's accumulated impulse, and applies the difference to the bodies. A tiny impulse is
 * flushed to zero, to avoid subnormal numbers. */
ALWAYS_INLINE void set_impulse(ContactState *state, size_t row, const Vec3W *direction,
                               FloatW impulse) {
    impulse = simd_masked(MASK(simd_abs(impulse) > 1e-15f), impulse);
    apply_impulse(state, row, direction, impulse - row_impulse(state, row));
    simd_store(state->wide->rows[row].impulse + state->lane, impulse);
}

ALWAYS_INLINE void warm_start(ContactState *state) {
    const WideContact *wide = state->wide;
    Vec3W normal = load3(wide->normal, state->lane);
    for (size_t row = NORMAL_ROWS; row < NORMAL_ROWS + wide->point_count; row++)
        apply_impulse(state, row, &normal, row_impulse(state, row));
    for (size_t i = 0; i < 2; i++) {
        Vec3W tangent = load3(wide->tangents[i], state->lane);
        apply_impulse(state, TANGENT_ROWS + i, &tangent, row_impulse(state, TANGENT_ROWS + i));
    }
    apply_impulse(state, TWIST_ROW, NO_DIRECTION, row_impulse(state, TWIST_ROW));
    for (size_t row = ROLLING_ROWS; wide->has_rolling && row < CONTACT_ROWS; row++)
        apply_impulse(state, row, NO_DIRECTION, row_impulse(state, row));
}

/* Returns the accumulated impulse that would stop the rotation of a purely angular row. */
ALWAYS_INLINE FloatW stopping_impulse(const ContactState *state, size_t row) {
    return row_impulse(state, row) -
           row_mass(state, row) * relative_speed(state, row, NO_DIRECTION);
}

/* Shortens an impulse to a length of `limit`, if it is longer. */
ALWAYS_INLINE Vec2W clamp_length(Vec2W impulse, FloatW limit) {
    FloatW scale = simd_min(
        limit / simd_sqrt(simd_max(length_squared(impulse), simd_splat(1e-30f))), simd_splat(1));
    return (Vec2W){impulse.x * scale, impulse.z * scale};
}

/* Solves rolling resistance, whose angular impulse is at most `limit`. */
ALWAYS_INLINE void solve_rolling(ContactState *state, FloatW limit) {
    Vec2W impulse = clamp_length(
        (Vec2W){stopping_impulse(state, ROLLING_ROWS), stopping_impulse(state, ROLLING_ROWS + 1)},
        limit);
    set_impulse(state, ROLLING_ROWS, NO_DIRECTION, impulse.x);
    set_impulse(state, ROLLING_ROWS + 1, NO_DIRECTION, impulse.z);
}

/* Solves Coulomb friction for the whole manifold. The twist impulse is limited by `twist_weight`,
 * the sum of each point's normal impulse times its radius. The two tangent rows are solved as a 2x2
 * block, and clamped to the friction cone of the total `normal_impulse`. Rolling resistance also
 * adds to the twist limit, or a ball on its one point would spin in place for ever. */
ALWAYS_INLINE void solve_friction(ContactState *state, FloatW normal_impulse, FloatW twist_weight) {
    WideContact *wide = state->wide;
    size_t lane = state->lane;
    FloatW friction = simd_load(wide->friction + lane), limit = friction * twist_weight;
    if (wide->has_rolling) {
        FloatW rolling_limit = simd_load(wide->rolling_arm + lane) * normal_impulse;
        solve_rolling(state, rolling_limit);
        limit += rolling_limit;
    }
    FloatW unclamped = stopping_impulse(state, TWIST_ROW);
    set_impulse(state, TWIST_ROW, NO_DIRECTION, simd_min(simd_max(unclamped, -limit), limit));

    const Vec3W directions[] = {load3(wide->tangents[0], lane), load3(wide->tangents[1], lane)};
    Vec2W speed = {relative_speed(state, TANGENT_ROWS, &directions[0]),
                   relative_speed(state, TANGENT_ROWS + 1, &directions[1])};
    FloatW coupling = simd_load(wide->tangent_coupling + lane);
    Vec2W old = {row_impulse(state, TANGENT_ROWS), row_impulse(state, TANGENT_ROWS + 1)};
    Vec2W sticking = {old.x - (row_mass(state, TANGENT_ROWS) * speed.x + coupling * speed.z),
                      old.z - (coupling * speed.x + row_mass(state, TANGENT_ROWS + 1) * speed.z)};
    /* A contact that slides uses one mass for both rows. With the block, friction would not oppose
     * the motion, and a long box would veer. */
    FloatW cone = friction * normal_impulse, mass = simd_load(wide->sliding_mass + lane);
    UintW slides = MASK(length_squared(sticking) > cone * cone);
    Vec2W impulse = sticking;
    if (simd_any(slides)) {
        Vec2W sliding = clamp_length((Vec2W){old.x - mass * speed.x, old.z - mass * speed.z}, cone);
        impulse = (Vec2W){simd_select(slides, sliding.x, sticking.x),
                          simd_select(slides, sliding.z, sticking.z)};
    }
    set_impulse(state, TANGENT_ROWS, &directions[0], impulse.x);
    set_impulse(state, TANGENT_ROWS + 1, &directions[1], impulse.z);
}

/* How a normal row's impulse changes in one pass, as Softness describes it. `bias` is in m/s. The
 * scales are set only for a pass that uses the springs. */
typedef struct NormalTerms {
    FloatW bias, mass_scale, impulse_scale;
} NormalTerms;

/* Finds the terms of each point. Its separation is updated linearly from the bodies' displacements
 * since the start of the tick. A point with a positive separation is speculative: it only stops the
 * bodies from closing by more than that distance in the substep. With `use_springs`, an overlapping
 * point is pushed apart by the soft constraint. */
ALWAYS_INLINE void find_normal_terms(const ContactState *state, const Substep *substep,
                                     bool use_springs, NormalTerms *terms) {
    const WideContact *wide = state->wide;
    size_t lane = state->lane;
    Vec3W normal = load3(wide->normal, lane);
    SpatialVectorW delta_a = gather_motion(wide->a + lane, DISPLACEMENT),
                   delta_b =
                       state->has_dynamic_b ? gather_motion(wide->b + lane, DISPLACEMENT) : delta_a;
    UintW is_static = MASK(simd_load(wide->inv_mass_b + lane) == 0.0f);
    Softness fixed = substep->static_softness, moving = substep->dynamic_softness;
    FloatW bias_rate =
               simd_select(is_static, simd_splat(fixed.bias_rate), simd_splat(moving.bias_rate)),
           mass_scale =
               simd_select(is_static, simd_splat(fixed.mass_scale), simd_splat(moving.mass_scale)),
           impulse_scale = simd_select(is_static, simd_splat(fixed.impulse_scale),
                                       simd_splat(moving.impulse_scale));
    float inv_dt = 1 / substep->dt;
    for (size_t i = 0; i < wide->point_count; i++) {
        FloatW separation = simd_load(wide->points[i].separation + lane) +
                            mul_jacobian(state, NORMAL_ROWS + i, &normal, delta_a, delta_b);
        if (UNLIKELY(wide->has_kinematic_b))
            separation -=
                simd_load(wide->surface_speeds[NORMAL_ROWS + i] + lane) * substep->elapsed;
        UintW overlaps = MASK(separation < 0.0f);
        terms[i].bias = simd_masked(~overlaps, separation * inv_dt);
        if (use_springs)
            terms[i] = (NormalTerms){
                simd_select(overlaps,
                            simd_max(separation * bias_rate, simd_splat(-MAX_PUSH_OUT_SPEED)),
                            terms[i].bias),
                simd_select(overlaps, mass_scale, simd_splat(1)),
                simd_masked(overlaps, impulse_scale)};
    }
}

/* Returns the new accumulated impulse of a normal row. */
ALWAYS_INLINE FloatW solve_normal_impulse(const ContactState *state, size_t row,
                                          const Vec3W *normal, const NormalTerms *terms,
                                          bool use_springs) {
    FloatW old_impulse = row_impulse(state, row),
           change = row_mass(state, row) * (relative_speed(state, row, normal) + terms->bias);
    if (use_springs)
        change = change * terms->mass_scale + old_impulse * terms->impulse_scale;
    return simd_max(old_impulse - change, simd_splat(0));
}

/* Solves the normal rows, and then friction. */
ALWAYS_INLINE void solve_contact(ContactState *state, const NormalTerms *terms, bool use_springs) {
    WideContact *wide = state->wide;
    size_t lane = state->lane;
    Vec3W normal = load3(wide->normal, lane);
    for (size_t i = 0; i < wide->point_count; i++)
        set_impulse(state, NORMAL_ROWS + i, &normal,
                    solve_normal_impulse(state, NORMAL_ROWS + i, &normal, &terms[i], use_springs));
    for (size_t iteration = 1; wide->has_impact && iteration < IMPACT_ITERATIONS; iteration++)
        for (size_t i = 0, row = NORMAL_ROWS; i < wide->point_count; i++, row++)
            set_impulse(
                state, row, &normal,
                simd_select(MASK(simd_load(wide->is_impact + lane) > 0.0f),
                            solve_normal_impulse(state, row, &normal, &terms[i], use_springs),
                            row_impulse(state, row)));
    FloatW normal_impulse = simd_splat(0), twist_weight = simd_splat(0);
    for (size_t i = 0; i < wide->point_count; i++) {
        WidePoint *point = &wide->points[i];
        prefetch(&wide[1].points[i], sizeof *point);
        FloatW impulse = row_impulse(state, NORMAL_ROWS + i);
        simd_store(point->max_impulse + lane,
                   simd_max(simd_load(point->max_impulse + lane), impulse));
        normal_impulse += impulse;
        twist_weight += impulse * simd_load(point->radius + lane);
    }
    solve_friction(state, normal_impulse, twist_weight);
}

/* Brings each point that had an impact, and did push in this tick, to its bounce speed. */
ALWAYS_INLINE void apply_restitution(ContactState *state) {
    const WideContact *wide = state->wide;
    size_t lane = state->lane;
    Vec3W normal = load3(wide->normal, lane);
    for (size_t iteration = 0; iteration < (wide->has_impact ? IMPACT_ITERATIONS : 1); iteration++)
        for (size_t i = 0, row = NORMAL_ROWS; i < wide->point_count; i++, row++) {
            FloatW target = bounce_speed(wide, i, lane), old_impulse = row_impulse(state, row);
            FloatW unclamped =
                old_impulse + row_mass(state, row) * (target - relative_speed(state, row, &normal));
            UintW bounces = MASK(target > 0.0f) & has_pushed(wide, i, lane);
            bounces &=
                iteration == 0 ? ~(UintW){0} : MASK(simd_load(wide->is_impact + lane) > 0.0f);
            set_impulse(state, row, &normal,
                        simd_select(bounces, simd_max(unclamped, simd_splat(0)), old_impulse));
        }
}

ALWAYS_INLINE void solve_wide_contact(const Substep *substep, SolverPass pass, WideContact *wide,
                                      bool has_dynamic_b) {
    for (size_t lane = 0; lane < wide->lane_count; lane += SIMD_WIDTH) {
        ContactState state = {wide, lane, .has_dynamic_b = has_dynamic_b};
        NormalTerms terms[MAX_MANIFOLD_POINTS];
        if (pass == PASS_SOLVE || pass == PASS_RELAX)
            find_normal_terms(&state, substep, pass == PASS_SOLVE, terms);
        state.a = gather_motion(wide->a + lane, VELOCITY);
        if (has_dynamic_b)
            state.b = gather_motion(wide->b + lane, VELOCITY);
        if (pass == PASS_WARM_START)
            warm_start(&state);
        else if (pass == PASS_RESTITUTION)
            apply_restitution(&state);
        else
            solve_contact(&state, terms, pass == PASS_SOLVE);
        scatter_velocity(wide->a + lane, state.a);
        if (has_dynamic_b)
            scatter_velocity(wide->b + lane, state.b);
    }
}

ALWAYS_INLINE void solve_wide_contacts(const Substep *substep, SolverPass pass, WideContact *wide,
                                       const WideContact *end) {
    for (; wide < end; wide++) {
        if (pass == PASS_RESTITUTION && !wide->may_bounce)
            continue;
        prefetch_next_head(wide);
        if (wide->has_dynamic_b)
            solve_wide_contact(substep, pass, wide, true);
        else
            solve_wide_contact(substep, pass, wide, false);
    }
}

/* Each pass gets its own copy of the loop. */
void SIMD_NAME(sward_solve_contacts)(const Substep *substep, SolverPass pass,
                                     WideContact *wide_contacts, size_t count) {
    const WideContact *end = wide_contacts + count;
    if (pass == PASS_WARM_START)
        solve_wide_contacts(substep, PASS_WARM_START, wide_contacts, end);
    else if (pass == PASS_SOLVE)
        solve_wide_contacts(substep, PASS_SOLVE, wide_contacts, end);
    else if (pass == PASS_RELAX)
        solve_wide_contacts(substep, PASS_RELAX, wide_contacts, end);
    else
        solve_wide_contacts(substep, PASS_RESTITUTION, wide_contacts, end);
}

/* Applies accelerations and drag. Drag is integrated implicitly: the new velocity is a weighted
 * mean of the old one and those of the air and the water, so it can never overshoot them. */
ALWAYS_INLINE SpatialVectorW accelerate(SpatialVectorW velocity, const WideForces *forces,
                                        size_t lane, FloatW dt) {
    Vec3W air = load3(forces->air_velocity, lane), water = load3(forces->water_velocity, lane);
    FloatW air_weight = simd_load(forces->air_drag + lane) * norm3(sub3(air, velocity.linear)) * dt,
           water_weight = simd_load(forces->water_drag + lane) * dt;
    Vec3W linear = mul_add3(velocity.linear, load3(forces->acceleration, lane), dt),
          angular = mul_add3(velocity.angular, load3(forces->angular_acceleration, lane), dt),
          pull = add3(mul3(sub3(air, linear), air_weight), mul3(sub3(water, linear), water_weight));
    return (SpatialVectorW){mul_add3(linear, pull, 1.0f / (1.0f + air_weight + water_weight)),
                            mul3(angular, 1.0f / (1.0f + water_weight))};
}

void SIMD_NAME(sward_integrate_velocities)(const Substep *substep, size_t first_index, size_t end) {
    for (size_t index = first_index; index < end; index += SIMD_WIDTH) {
        void *motions[SIMD_WIDTH];
#pragma GCC unroll 8
        for (size_t i = 0; i < SIMD_WIDTH; i++)
            motions[i] = &substep->motions[index + i];
        scatter_velocity(motions, accelerate(gather_motion(motions, VELOCITY),
                                             &substep->forces[index / WIDE_LANES],
                                             index % WIDE_LANES, simd_splat(substep->dt)));
    }
}

/* Adds one substep of linear and angular velocity to the displacements. */
void SIMD_NAME(sward_integrate_positions)(const Substep *substep, size_t first_index, size_t end) {
    float dt = substep->dt;
    for (BodyMotion *motion = &substep->motions[first_index]; motion < &substep->motions[end];
         motion++) {
        const float *velocity = (const float *)&motion->velocity;
        float *displacement = (float *)&motion->displacement;
        for (size_t i = 0; i < sizeof(SpatialVector) / sizeof(float); i += SIMD_WIDTH)
            simd_store(displacement + i,
                       simd_load(displacement + i) +
                           simd_clamp(simd_load(velocity + i), -MAX_BODY_SPEED, MAX_BODY_SPEED) *
                               dt);
    }
}
