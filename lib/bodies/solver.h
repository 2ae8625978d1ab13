/* A soft-step solver. Contacts are found once a tick and solved in substeps, as damped springs;
 * after each, a second pass without the springs takes out the speed that they added.
 *
 * Contacts are coloured so that no two of a colour share a body, and packed eight to a bundle on
 * every back end. So lanes and threads have independent work, in a fixed order. */
#ifndef SWARD_BODIES_SOLVER_H
#define SWARD_BODIES_SOLVER_H

#include "base/simd.h"
#include "bodies/bodies.h"

#define BUNDLE 8
typedef float Eight[BUNDLE];

/* One direction in which a contact can push. */
typedef struct Lever {
    Eight arm_a[3], arm_b[3];   /* what a spin adds to the speed along it */
    Eight turn_a[3], turn_b[3]; /* the spin that an impulse gives */
    Eight surface;              /* the speed of a kinematic partner along it */
    Eight mass, impulse;
} Lever;

typedef struct Support {
    Lever lever;
    Eight gap;
    Eight radius;  /* from the contact's middle */
    Eight rebound; /* the speed that it should leave with */
    Eight pressed; /* the largest impulse of the tick */
} Support;

typedef struct Bundle {
    uint32_t a[BUNDLE], b[BUNDLE]; /* slots; 0 for what cannot be moved, and in a spare lane */
    uint32_t contacts[BUNDLE];
    uint32_t lanes, supports; /* in use */
    uint32_t has_partners, may_bounce, any_struck;
    uint32_t padding[3];

    Eight per_mass_a, per_mass_b, friction;
    Eight struck; /* 1 for a blow on more than one point */
    Eight normal[3], tangents[2][3];
    Lever slides[2], twist;
    Eight slide_coupling; /* the off-diagonal of their mass matrix */
    Support support[MOST_POINTS];
} Bundle;

/* A spring and damper, as they act in one substep. */
typedef struct Softness {
    float rate, mass_scale, impulse_scale;
} Softness;

typedef enum Pass {
    WARM_START,
    PUSH_APART,
    RELAX,
    BOUNCE
} Pass;

typedef struct Substep {
    MotionRows *motion;
    float seconds, elapsed;
    Softness between_bodies, against_fixed;
} Substep;

typedef void BundleKernel(const Substep *substep, Pass pass, Bundle *bundles, size_t count);
typedef void MotionKernel(const Substep *substep, size_t slots);
SIMD_DECLARE(BundleKernel, sward_solve_bundles);
SIMD_DECLARE(MotionKernel, sward_speed_up);
SIMD_DECLARE(MotionKernel, sward_move_on);

/* From a bundle's `contacts` and `lanes`, and back to them. */
void sward_bundle_pack(Bundle *bundle, const Tick *tick);
void sward_bundle_unpack(const Bundle *bundle, const Tick *tick);

#endif
