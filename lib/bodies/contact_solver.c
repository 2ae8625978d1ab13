/* Runs the contact solver's passes in order for each batch, and divides them among threads. The
 * method is described in contact_solver.h. */
#include "bodies/contact_solver.h"

#include "bodies/free_rotation.h"

#define SUBSTEP_RATE 240 /* Hz */
#define MIN_SUBSTEPS 2

/* The natural frequency of the contact spring between dynamic bodies. Other contacts use twice
 * this. */
#define CONTACT_HERTZ 40
#define CONTACT_DAMPING_RATIO 10

/* A body in contact whose rotation moves its surface slower than ROCKING_SPEED (m/s) gets angular
 * damping of ROCKING_DAMPING (1/s). Otherwise a crate on a ridge or a ball in a hollow would rock
 * for ever. */
#define ROCKING_SPEED 0.3f
#define ROCKING_DAMPING 2

#define WIDE_CONTACTS_PER_JOB 16

/* A batch that is being solved, and the stage that it has reached. */
typedef struct BatchSolver {
    const Tick *tick;
    const IslandBatch *batch;
    const ContactSpan *spans;
    WideContact *wide_contacts; /* one for each span */
    Substep substep;
    Jobs *jobs; /* NULL if a single thread solves the batch */
    SolverPass pass;
    size_t colour_start; /* the first wide contact of the colour that is being solved */
} BatchSolver;

static void for_bodies(BatchSolver *solver, RangeTask *task) {
    sward_jobs_run_ranges(solver->jobs, solver->batch->body_count, BODIES_PER_JOB, task, solver);
}

static void for_wide_contacts(BatchSolver *solver, RangeTask *task) {
    sward_jobs_run_ranges(solver->jobs, solver->batch->wide_count, WIDE_CONTACTS_PER_JOB, task,
                          solver);
}

static void load_bodies(void *data, size_t first, size_t end) {
    const BatchSolver *solver = data;
    size_t start = solver->batch->first_index;
    sward_bodies_load_motion(solver->tick, start + first, start + end);
}

static void prepare_contacts(void *data, size_t first, size_t end) {
    const BatchSolver *solver = data;
    SIMD_PICK(solver->tick->step->jobs->simd, sward_prepare_wide_contacts)
    (solver->tick, solver->batch->level, solver->spans + first, solver->wide_contacts + first,
     end - first);
}

static void store_impulses(void *data, size_t first, size_t end) {
    const BatchSolver *solver = data;
    SIMD_PICK(solver->tick->step->jobs->simd, sward_store_wide_contacts)
    (solver->tick, solver->batch->level, solver->wide_contacts + first, end - first);
}

static void integrate_velocities(void *data, size_t first, size_t end) {
    const BatchSolver *solver = data;
    size_t start = solver->batch->first_index;
    SIMD_PICK(solver->tick->step->jobs->simd, sward_integrate_velocities)
    (&solver->substep, start + first, start + end);
}

static void integrate_positions(void *data, size_t first, size_t end) {
    const BatchSolver *solver = data;
    size_t start = solver->batch->first_index;
    SIMD_PICK(solver->tick->step->jobs->simd, sward_integrate_positions)
    (&solver->substep, start + first, start + end);
}

static void solve_contacts(void *data, size_t first, size_t end) {
    const BatchSolver *solver = data;
    SIMD_PICK(solver->tick->step->jobs->simd, sward_solve_contacts)
    (&solver->substep, solver->pass, solver->wide_contacts + solver->colour_start + first,
     end - first);
}

/* Runs one pass over a batch's wide contacts. With threads, the colours run one after another and
 * each is solved in parallel, except for the overflow colour. Without threads, a single call covers
 * them all. */
static void run_pass(BatchSolver *solver, SolverPass pass) {
    const ContactSpan *spans = solver->spans;
    size_t count = solver->batch->wide_count;
    solver->pass = pass;
    for (size_t first = 0, end; first < count; first = end) {
        for (end = solver->jobs ? first : count;
             end < count && spans[end].colour == spans[first].colour;)
            end++;
        solver->colour_start = first;
        sward_jobs_run_ranges(spans[first].colour < GRAPH_COLOURS ? solver->jobs : NULL,
                              end - first, WIDE_CONTACTS_PER_JOB, solve_contacts, solver);
    }
}

/* Derives a soft constraint from an implicit Euler step of a damped spring. The spring is given by
 * its frequency, so the result holds for any mass. */
static Softness make_softness(double hertz, double damping_ratio, double dt) {
    double omega = 2 * PI * hertz, damping = 2 * damping_ratio + dt * omega,
           stiffness = dt * omega * damping;
    return (Softness){(float)(omega / damping), (float)(stiffness / (1 + stiffness)),
                      (float)(1 / (1 + stiffness))};
}

/* Rounds up, with some slack so that rounding error in `dt` cannot add a substep. */
static int64_t count_substeps(float dt, uint32_t level) {
    return (int64_t)maxd((double)-floor_to_int(0.01 - dt * SUBSTEP_RATE), MIN_SUBSTEPS) *
           substep_factor(level);
}

/* A spring is tuned to its lighter body, so under a body R times as heavy its damping ratio is
 * smaller by sqrt(R). A level for impacts makes up for that, or the heavy body would rebound. */
static Substep make_substep(const Tick *tick, uint32_t level) {
    float dt = tick->dt / (float)count_substeps(tick->dt, level);
    double hertz = CONTACT_HERTZ * frequency_factor(level),
           damping_ratio = level % 2 ? substep_factor(level) : CONTACT_DAMPING_RATIO;
    return (Substep){tick->bodies->motions,
                     tick->bodies->forces.items,
                     dt,
                     0,
                     make_softness(hertz, damping_ratio, dt),
                     make_softness(2 * hertz, damping_ratio, dt)};
}

/* Does what sward_rotate_freely does, but in the body's frame, which for a hull is not that of its
 * principal axes. */
static Quat free_turn(const Body *body, Vec3f *angular_velocity, float dt) {
    if (body->shape.type != SHAPE_HULL)
        return sward_rotate_freely(body->inv_inertia, angular_velocity, dt);
    const Mat3 *axes = &body->shape.hull->principal_axes;
    Vec3f principal = to_local(axes, *angular_velocity);
    Quat turn = sward_rotate_freely(body->inv_inertia, &principal, dt);
    *angular_velocity = to_world(axes, principal);
    return (Quat){to_world(axes, turn.v), turn.w};
}

/* Turns a body by the rotation vector that the solver found, and sets its angular velocity. The
 * solver leaves out the gyroscopic torque. So the part of the rotation that a steady
 * `angular_velocity` accounts for is replaced by the true motion of a free body. */
ALWAYS_INLINE void rotate_body(Body *body, Vec3f rotation, Vec3f angular_velocity, float dt) {
    bool is_gyroscopic = has_gyroscopic_torque(body->inv_inertia);
    Vec3f local_velocity = VEC3F_ZERO;
    if (is_gyroscopic) {
        body->angular_velocity = angular_velocity;
        body_clamp_velocity(body);
        rotation = mul_add(rotation, body->angular_velocity, -dt);
        local_velocity = to_local(&body->shape.axes, body->angular_velocity);
        body->rotation = quat_mul(body->rotation, free_turn(body, &local_velocity, dt));
    }
    body->rotation = quat_normalize(
        quat_mul(quat_from_rotation_vector(vec3f_flush_tiny(rotation)), body->rotation));
    body->shape.axes = quat_to_mat3(body->rotation);
    body->angular_velocity =
        is_gyroscopic ? to_world(&body->shape.axes, local_velocity) : angular_velocity;
}

/* Moves a kinematic hull's origin in a straight line, and turns the hull about it. */
static void swing_about_origin(Body *body, Vec3f rotation, float dt) {
    sward_vec3 origin = vec3_mul_add(body_origin(body), to_vec3d(body->origin_velocity), dt);
    rotate_body(body, rotation, body->angular_velocity, dt);
    sward_body_set_origin(body, vec3_clamped(origin, MAX_COORDINATE));
    sward_body_set_pivot_velocity(body, body->origin_velocity);
}

/* Moves a body as the solver found. `is_touching` says whether it has a contact with points. */
static void move_body(Body *body, const BodyMotion *motion, bool is_touching, float dt) {
    if (body_turns_about_origin(body)) {
        swing_about_origin(body, motion->displacement.angular, dt);
        return;
    }
    body->position = vec3_clamped(vec3_add(body->position, to_vec3d(motion->displacement.linear)),
                                  MAX_COORDINATE);
    body->velocity = motion->velocity.linear;
    rotate_body(body, motion->displacement.angular, motion->velocity.angular, dt);
    if (is_touching &&
        norm(body->angular_velocity) * shape_bounding_radius(&body->shape) < ROCKING_SPEED)
        body->angular_velocity = mul(body->angular_velocity, 1 / (1 + ROCKING_DAMPING * dt));
    body_clamp_velocity(body);
}

/* Writes the solved motion back to the bodies and their table. */
static void finalize_bodies(void *data, size_t first, size_t end) {
    const BatchSolver *solver = data;
    Bodies *bodies = solver->tick->bodies;
    size_t start = solver->batch->first_index;
    for (size_t index = start + first; index < start + end; index++) {
        size_t row = awake_row(bodies, bodies->solver_slots.items[index]);
        move_body(&bodies->list.items[row], &bodies->motions[index],
                  bodies->colours_used.items[index] != 0, solver->tick->dt);
        sward_body_write_row(bodies, row);
    }
}

static void solve_batch(const Tick *tick, const IslandBatch *batch, Jobs *jobs) {
    if (batch->body_count == 0)
        return;
    const Bodies *bodies = tick->bodies;
    BatchSolver solver = {tick, batch, .substep = make_substep(tick, batch->level), .jobs = jobs};
    if (batch->wide_count > 0) {
        solver.spans = &bodies->spans.items[batch->first_contact];
        solver.wide_contacts =
            (WideContact *)align_to_cache_line(bodies->wide_buffer.items) + batch->first_wide;
    }
    for_bodies(&solver, load_bodies);
    for_wide_contacts(&solver, prepare_contacts);
    for (int64_t i = 1, count = count_substeps(tick->dt, batch->level); i <= count; i++) {
        for_bodies(&solver, integrate_velocities);
        run_pass(&solver, PASS_WARM_START);
        run_pass(&solver, PASS_SOLVE);
        for_bodies(&solver, integrate_positions);
        solver.substep.elapsed = (float)i * solver.substep.dt;
        run_pass(&solver, PASS_RELAX);
    }
    run_pass(&solver, PASS_RESTITUTION);
    for_wide_contacts(&solver, store_impulses);
    for_bodies(&solver, finalize_bodies);
}

static void colour_small_batches(void *data, size_t first, size_t end) {
    Bodies *bodies = data;
    for (size_t i = first; i < end; i++)
        sward_island_batch_colour(bodies, &bodies->batches.items[SHARED_BATCHES + i]);
}

/* Colouring a large island takes one thread a while, so the others solve the small batches
 * meanwhile. */
static void colour_shared_and_solve_small(void *data, size_t first, size_t end) {
    const Tick *tick = data;
    for (size_t i = first; i < end; i++)
        if (i < SHARED_BATCHES)
            sward_island_batch_colour(tick->bodies, &tick->bodies->batches.items[i]);
        else
            solve_batch(tick, &tick->bodies->batches.items[i], NULL);
}

bool sward_bodies_solve(const Tick *tick) {
    Bodies *bodies = tick->bodies;
    Memory *memory = tick->step->memory;
    sward_island_batches_build(bodies);
    size_t count = bodies->batches.count;
    /* A single small batch is not worth waking the other threads for. */
    Jobs *jobs = tick->step->jobs, *batch_jobs = count > SHARED_BATCHES + 1 ? jobs : NULL;
    sward_jobs_run_ranges(jobs, count - SHARED_BATCHES, 1, colour_small_batches, bodies);
    bool ok = sward_island_batches_allot(bodies, memory, SHARED_BATCHES, count);
    sward_jobs_run_ranges(batch_jobs, count, 1, colour_shared_and_solve_small, (void *)tick);
    /* The first batch goes last, because it moves the kinematic bodies that the others read. */
    for (size_t i = SHARED_BATCHES; i-- > 0;) {
        ok &= sward_island_batches_allot(bodies, memory, i, i + 1);
        solve_batch(tick, &bodies->batches.items[i], jobs);
    }
    return ok;
}
