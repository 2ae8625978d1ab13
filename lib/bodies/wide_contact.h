/* Contacts as the solver holds them: the constraint rows of eight contacts, side by side for SIMD.
 */
#ifndef SWARD_BODIES_WIDE_CONTACT_H
#define SWARD_BODIES_WIDE_CONTACT_H

#include "bodies/contact.h"
#include "bodies/motion.h"
#include "math/vec3w.h"

/* One body's angular part of a constraint row, in the world frame. */
typedef struct AngularTerms {
    Float8 jacobian[3]; /* r x direction, where r is the point's offset from the body's centre */
    Float8 response[3]; /* inverse inertia * jacobian: the angular velocity per unit impulse */
} AngularTerms;

/* A constraint on the relative velocity along one direction, or about one axis. */
typedef struct ConstraintRow {
    AngularTerms angular_a;
    Float8 impulse; /* accumulated, for one substep */
    Float8 effective_mass;
} ConstraintRow;

/* The rows of a contact: two for sliding friction, one for twist friction, a normal row for each
 * point, and two for rolling resistance. Those come last, since many contacts have none. */
enum {
    TANGENT_ROWS = 0,
    TWIST_ROW = 2,
    NORMAL_ROWS = 3,
    ROLLING_ROWS = NORMAL_ROWS + MAX_MANIFOLD_POINTS,
    CONTACT_ROWS = ROLLING_ROWS + 2
};

typedef struct WidePoint {
    Float8 separation; /* at the start of the tick */
    Float8 radius; /* the distance from the friction centre, which is the arm of twist friction */
    Float8 max_impulse; /* the largest normal impulse so far in this tick */
} WidePoint;

/* Up to eight contacts of one colour, one in each lane. Spare lanes repeat the last contact, and so
 * write the same results to the same bodies. A lane with fewer points than another has rows whose
 * effective mass is zero. Members that are seldom read come last. */
typedef struct WideContact {
    void *a[WIDE_LANES], *b[WIDE_LANES]; /* each is a BodyMotion */
    uint32_t contacts[WIDE_LANES];       /* indices into Bodies.contacts */
    uint32_t lane_count;                 /* the number in use */
    uint32_t point_count;                /* the largest in any lane */

    /* Each of these is true if it holds for any lane. */
    bool has_dynamic_b, has_kinematic_b, may_bounce, has_impact, has_rolling;

    _Alignas(CACHE_LINE) Float8 inv_mass_a;
    Float8 inv_mass_b, friction;
    Float8 normal[3], tangents[2][3];
    Float8 tangent_coupling; /* the off-diagonal term of the tangents' 2x2 effective mass */
    Float8 sliding_mass;     /* the tangents' effective mass, or less, in every direction */
    ConstraintRow rows[CONTACT_ROWS];
    WidePoint points[MAX_MANIFOLD_POINTS];
    AngularTerms angular_b[CONTACT_ROWS];

    BodyMotion at_rest; /* stays zero, and stands for each `b` that is not dynamic */
    Float8 rolling_arm; /* metres: the largest resisting torque for each newton of normal force */
    Float8 is_impact;   /* 1 for an impact on a contact with several points, otherwise 0 */
    Float8 surface_speeds[CONTACT_ROWS];       /* of a kinematic `b`, along each row */
    Float8 impact_speeds[MAX_MANIFOLD_POINTS]; /* 0 if the approach is too slow to be an impact */
    Float8 restitution; /* a point bounces back at this fraction of its impact speed */
} WideContact;

/* Loads or stores SIMD_WIDTH lanes of a vector, starting at `lane`. */
ALWAYS_INLINE Vec3W load3(const Float8 *vector, size_t lane) {
    return (Vec3W){simd_load(vector[0] + lane), simd_load(vector[1] + lane),
                   simd_load(vector[2] + lane)};
}

ALWAYS_INLINE void store3(Float8 *vector, size_t lane, Vec3W value) {
    simd_store(vector[0] + lane, value.x);
    simd_store(vector[1] + lane, value.y);
    simd_store(vector[2] + lane, value.z);
}

/* These prefetch parts of the WideContact after `wide`. That one usually has the same rows, because
 * contacts are sorted by their number of points. Prefetching a row at a time, as each is used,
 * overlaps the loads with the arithmetic. */
ALWAYS_INLINE void prefetch_next_head(const WideContact *wide) {
    prefetch(wide + 1, offsetof(WideContact, rows));
}

ALWAYS_INLINE void prefetch_next_row(const WideContact *wide, size_t row, bool has_dynamic_b) {
    prefetch(&wide[1].rows[row], sizeof(ConstraintRow));
    if (has_dynamic_b)
        prefetch(&wide[1].angular_b[row], sizeof(AngularTerms));
}

/* Returns the separating speed that restitution aims for at a point. */
ALWAYS_INLINE FloatW bounce_speed(const WideContact *wide, size_t point, size_t lane) {
    return simd_load(wide->impact_speeds[point] + lane) * simd_load(wide->restitution + lane);
}

/* Returns a mask of the lanes in which a point has had an impulse in this tick. */
ALWAYS_INLINE UintW has_pushed(const WideContact *wide, size_t point, size_t lane) {
    return MASK(simd_load(wide->points[point].max_impulse + lane) > 0.0f);
}

#endif
