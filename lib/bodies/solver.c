/* Colouring the contacts, and the order of the passes. */
#include "bodies/solver.h"

#include <string.h>

#define SUBSTEPS_A_SECOND 240
#define FEWEST_SUBSTEPS 2

/* Of contacts between bodies; against what is fixed they are twice as quick. */
#define CONTACT_HERTZ 40
#define CONTACT_DAMPING 10

/* What turns slower than this many m/s on a contact loses spin at this rate a second. Else a crate
 * on a ridge, or a ball in a hollow, would rock for ever. */
#define ROCKING 0.3f
#define ROCKING_DAMPING 2

/* Contacts that find no colour go one to a bundle, in turn. */
#define COLOURS 64
#define BUNDLES_A_JOB 48

typedef struct Solver {
    const Tick *tick;
    Bundle *bundles;
    size_t ends[COLOURS + 1]; /* of each colour's bundles */
    Substep substep;
    BundleKernel *kernel;

    Pass pass;
    size_t first, end;
} Solver;

/* Contacts with what is fixed come last, so that nothing is left pushed into the ground. */
static uint32_t colour_of(const Bodies *bodies, const Contact *contact) {
    uint64_t *used = bodies->by_slot.items;
    bool is_fixed = contact->b == THE_GROUND || bodies->list.items[contact->b].per_mass == 0;
    size_t a = bodies->list.items[contact->a].slot,
           b = is_fixed ? a : bodies->list.items[contact->b].slot;
    uint64_t free = ~(used[a] | used[b]);
    if (!free)
        return COLOURS;
    uint32_t colour =
        (uint32_t)(is_fixed ? COLOURS - 1 - __builtin_clzll(free) : __builtin_ctzll(free));
    used[a] |= (uint64_t)1 << colour;
    used[b] |= (uint64_t)1 << colour;
    return colour;
}

/* Within a colour, those with as many points go together. */
static bool fill_bundles(Solver *solver) {
    Bodies *bodies = solver->tick->bodies;
    Memory *memory = solver->tick->step->memory;
    if (!RESERVE(memory, &bodies->coloured, 2 * bodies->contacts.count))
        return false;
    memset(bodies->by_slot.items, 0, (bodies->awake.count + 1) * sizeof *bodies->by_slot.items);
    Ranked *coloured = bodies->coloured.items;
    size_t count = 0, counts[COLOURS + 1] = {0};
    for (uint32_t i = 0; i < bodies->contacts.count; i++) {
        const Contact *contact = &bodies->contacts.items[i];
        if (contact->count == 0)
            continue;
        uint32_t colour = colour_of(bodies, contact);
        coloured[count++] = (Ranked){colour * MOST_POINTS + contact->count - 1, i};
        counts[colour]++;
    }
    size_t bundles = counts[COLOURS];
    for (size_t colour = 0; colour < COLOURS; colour++)
        bundles += divide_up(counts[colour], BUNDLE);
    if (count == 0 || !RESERVE(memory, &bodies->bundles, bundles * sizeof(Bundle) + sizeof(Eight)))
        return count == 0;
    sward_sort(coloured, coloured + count, count);

    Bundle *bundle = solver->bundles =
        (Bundle *)(bodies->bundles.items + (0 - (uintptr_t)bodies->bundles.items) % sizeof(Eight));
    for (size_t colour = 0; colour <= COLOURS; colour++) {
        for (size_t left = counts[colour]; left > 0; left -= bundle++->lanes) {
            bundle->lanes = (uint32_t)min_size(left, colour < COLOURS ? BUNDLE : 1);
            for (size_t lane = 0; lane < bundle->lanes; lane++)
                bundle->contacts[lane] = coloured++->index;
        }
        solver->ends[colour] = (size_t)(bundle - solver->bundles);
    }
    return true;
}

static size_t job_end(const Solver *solver, uint32_t job) {
    return min_size(solver->first + ((size_t)job + 1) * BUNDLES_A_JOB, solver->end);
}

static void pack_some(void *data, uint32_t job) {
    const Solver *solver = data;
    for (size_t i = (size_t)job * BUNDLES_A_JOB; i < job_end(solver, job); i++)
        sward_bundle_pack(&solver->bundles[i], solver->tick);
}

static void unpack_some(void *data, uint32_t job) {
    const Solver *solver = data;
    for (size_t i = (size_t)job * BUNDLES_A_JOB; i < job_end(solver, job); i++)
        sward_bundle_unpack(&solver->bundles[i], solver->tick);
}

static void solve_some(void *data, uint32_t job) {
    const Solver *solver = data;
    size_t first = solver->first + (size_t)job * BUNDLES_A_JOB;
    solver->kernel(&solver->substep, solver->pass, solver->bundles + first,
                   job_end(solver, job) - first);
}

static void run_over(Solver *solver, size_t first, size_t end, sward_task *task) {
    solver->first = first;
    solver->end = end;
    sward_jobs_run(solver->tick->step->jobs, divide_up(end - first, BUNDLES_A_JOB), task, solver);
}

static void run_pass(Solver *solver, Pass pass) {
    solver->pass = pass;
    size_t first = 0;
    for (size_t colour = 0; colour < COLOURS; first = solver->ends[colour++])
        if (solver->ends[colour] > first)
            run_over(solver, first, solver->ends[colour], solve_some);
    if (solver->ends[COLOURS] > first)
        solver->kernel(&solver->substep, pass, solver->bundles + first,
                       solver->ends[COLOURS] - first);
}

/* An implicit step of a damped spring, for any mass. */
static Softness softness(double hertz, double seconds) {
    double omega = 2 * PI * hertz, drag = 2 * CONTACT_DAMPING + seconds * omega,
           grip = seconds * omega * drag;
    return (Softness){(float)(omega / drag), (float)(grip / (1 + grip)), (float)(1 / (1 + grip))};
}

static void carry_bodies(Bodies *bodies, float seconds) {
    const MotionRows *motion = &bodies->motion;
    for (size_t slot = 1; slot <= bodies->awake.count; slot++) {
        Body *body = &bodies->list.items[bodies->awake.items[slot - 1].rank];
        sward_vec3 at = vec3_add(body->position, widen(motion_get(motion, MOVED, slot)));
        body->position = (sward_vec3){clamp(at.x, -MAX_COORDINATE, MAX_COORDINATE),
                                      clamp(at.y, -MAX_COORDINATE, MAX_COORDINATE),
                                      clamp(at.z, -MAX_COORDINATE, MAX_COORDINATE)};
        body->rotation = quat_unit(quat_times(
            quat_of_turn(narrow(widen(motion_get(motion, TURNED, slot)))), body->rotation));
        body->solid.axes = axes_of(body->rotation);
        body->velocity = motion_get(motion, VELOCITY, slot);
        body->spin = motion_get(motion, SPIN, slot);
        bool is_touching = bodies->by_slot.items[slot] != 0; /* it has a colour */
        if (is_touching && norm(body->spin) * solid_outer(&body->solid) < ROCKING)
            body->spin = times(body->spin, 1 / (1 + ROCKING_DAMPING * seconds));
        body_limit_speed(body);
    }
}

bool sward_bodies_solve(const Tick *tick) {
    Bodies *bodies = tick->bodies;
    sward_simd simd = tick->step->jobs->simd;
    int64_t substeps = (int64_t)greater(
        (double)-round_down(0.01 - tick->seconds * SUBSTEPS_A_SECOND), FEWEST_SUBSTEPS);
    float seconds = tick->seconds / (float)substeps;
    Solver solver = {tick, .kernel = SIMD_PICK(simd, sward_solve_bundles),
                     .substep = {&bodies->motion, seconds, 0, softness(CONTACT_HERTZ, seconds),
                                 softness(2 * CONTACT_HERTZ, seconds)}};
    bool has_room = fill_bundles(&solver);
    run_over(&solver, 0, solver.ends[COLOURS], pack_some);

    for (int64_t i = 1; i <= substeps; i++) {
        SIMD_PICK(simd, sward_speed_up)(&solver.substep, bodies->awake.count + 1);
        run_pass(&solver, WARM_START);
        run_pass(&solver, PUSH_APART);
        SIMD_PICK(simd, sward_move_on)(&solver.substep, bodies->awake.count + 1);
        solver.substep.elapsed = (float)i * seconds;
        run_pass(&solver, RELAX);
    }
    run_pass(&solver, BOUNCE);
    run_over(&solver, 0, solver.ends[COLOURS], unpack_some);
    carry_bodies(bodies, tick->seconds);
    return has_room;
}
