/* The contact solver: sequential impulses with substeps and soft constraints (the "soft step"
 * method). Contacts are generated once a tick. Each substep solves them as damped springs and
 * integrates positions. It then solves them again without the springs, to remove the velocity that
 * those added (relaxation).
 *
 * Contacts are graph coloured so that no two of one colour share a dynamic body, and are packed
 * eight to a WideContact on every back end. SIMD lanes and threads thus get independent work, in a
 * fixed order.
 *
 * Small islands are gathered into batches. One thread takes a batch through the whole tick while it
 * is in the cache. The other bodies form shared batches, which all threads solve colour by colour.
 * The assignment of islands to batches does not affect the results.
 *
 * An island in which a heavy body presses on a light one is solved at a higher "level", with more
 * substeps and stiffer springs (see mass_ratios.c). A batch holds islands of one level. */
#ifndef SWARD_BODIES_CONTACT_SOLVER_H
#define SWARD_BODIES_CONTACT_SOLVER_H

#include "bodies/bodies.h"
#include "bodies/wide_contact.h"
#include "platform/cpu.h"

/* A contact that finds no free colour overflows: it gets the colour GRAPH_COLOURS and a WideContact
 * to itself, and such contacts are solved one after another. */
#define GRAPH_COLOURS 64

/* Level 0 is the usual one. Each even level doubles the substeps and the springs' frequency. The
 * odd level above it has the same frequency and IMPACT_SUBSTEP_FACTOR times the substeps, to absorb
 * an impact. */
#define SOLVER_LEVELS 12
#define IMPACT_SUBSTEP_FACTOR 4

static inline uint32_t frequency_factor(uint32_t level) {
    return 1u << level / 2;
}

static inline uint32_t substep_factor(uint32_t level) {
    return frequency_factor(level) * (level % 2 ? IMPACT_SUBSTEP_FACTOR : 1);
}

/* Bodies.batches starts with a shared batch for each of this many levels. A large island goes no
 * higher, which limits what one heavy body can add to the cost of a whole heap. */
#define SHARED_BATCHES 7

/* Returns the first cache line boundary in a buffer. */
static inline void *align_to_cache_line(char *buffer) {
    return buffer + (0 - (uintptr_t)buffer) % CACHE_LINE;
}

/* The coefficients of a soft constraint, which acts as a damped spring over one substep:
 * change in impulse = -mass_scale * effective mass * (speed + bias_rate * separation)
 * - impulse_scale * accumulated impulse. */
typedef struct Softness {
    float bias_rate, mass_scale, impulse_scale;
} Softness;

typedef enum SolverPass {
    PASS_WARM_START, /* applies the previous substep's impulses */
    PASS_SOLVE,      /* solves with the springs that push overlaps apart */
    PASS_RELAX,      /* solves without those springs */
    PASS_RESTITUTION /* adds bounce, once at the end of the tick */
} SolverPass;

typedef struct Substep {
    BodyMotion *motions;
    const WideForces *forces;
    float dt;
    float elapsed; /* seconds of the tick over which positions have been integrated */
    Softness dynamic_softness, static_softness; /* chosen by whether `b` is dynamic */
} Substep;

typedef void ContactKernel(const Substep *substep, SolverPass pass, WideContact *wide_contacts,
                           size_t count);
typedef void IntegrateKernel(const Substep *substep, size_t first_index, size_t end);
SIMD_DECLARE(ContactKernel, sward_solve_contacts);
SIMD_DECLARE(IntegrateKernel, sward_integrate_velocities);
SIMD_DECLARE(IntegrateKernel, sward_integrate_positions);

/* Fills in Bodies.loads from the contacts. It returns false instead if the awake bodies are all of
 * much the same mass, so that none can be overloaded. */
bool sward_bodies_estimate_loads(Bodies *bodies);

/* Returns the level that an island needs for a body to bear this load. */
uint32_t sward_solver_level(const BodyLoad *load);

/* Assigns the awake bodies to batches and solver indices. */
void sward_island_batches_build(Bodies *bodies);

/* Fills in a batch's `wide_count`, and its parts of Bodies.colours_used, .sorted_contacts and
 * .spans. */
void sward_island_batch_colour(const Bodies *bodies, IslandBatch *batch);

/* Divides Bodies.wide_buffer among the coloured batches in [first, end). If there is no memory, it
 * returns false and leaves them without contacts. */
bool sward_island_batches_allot(Bodies *bodies, Memory *memory, size_t first, size_t end);

/* Fills in the motions and forces for solver indices in [first_index, end), and zeroes the padding
 * up to the next multiple of WIDE_LANES. */
void sward_bodies_load_motion(const Tick *tick, size_t first_index, size_t end);

/* Builds the constraint rows of a WideContact for each span. `level` is that of their batch. */
typedef void PrepareKernel(const Tick *tick, uint32_t level, const ContactSpan *spans,
                           WideContact *wide_contacts, size_t count);
SIMD_DECLARE(PrepareKernel, sward_prepare_wide_contacts);

/* Copies the solved impulses and the impact speeds back to the contacts. */
typedef void StoreKernel(const Tick *tick, uint32_t level, const WideContact *wide_contacts,
                         size_t count);
SIMD_DECLARE(StoreKernel, sward_store_wide_contacts);

#endif
