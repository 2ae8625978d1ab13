/* Copies what the solver found from the wide contacts back to the contacts. */
#include "bodies/contact_solver.h"

/* The results for each lane's Contact. */
typedef struct SolvedLanes {
    Float8 friction_impulse[3], rolling_impulse[3], twist_impulse;
    Float8 normal_impulses[MAX_MANIFOLD_POINTS];
    Float8 impact_speed;
} SolvedLanes;

/* Flushes what to_float does. The float nearest to its limit of 1e-12 is just under it. */
ALWAYS_INLINE FloatW flush_tiny(FloatW value) {
    return simd_masked(~MASK(simd_abs(value) <= 1e-12f), value);
}

/* Returns the impulse of two rows, one for each tangent, as a vector multiplied by `scale`. */
ALWAYS_INLINE Vec3W tangent_impulse(const WideContact *wide, size_t first_row, size_t lane,
                                    float scale) {
    const ConstraintRow *rows = &wide->rows[first_row];
    Vec3W sum =
        mul_add3(mul3(load3(wide->tangents[0], lane), simd_load(rows[0].impulse + lane) * scale),
                 load3(wide->tangents[1], lane), simd_load(rows[1].impulse + lane) * scale);
    return (Vec3W){flush_tiny(sum.x), flush_tiny(sum.y), flush_tiny(sum.z)};
}

static void collect_results(SolvedLanes *solved, const WideContact *wide, size_t lane,
                            float scale) {
    store3(solved->friction_impulse, lane, tangent_impulse(wide, TANGENT_ROWS, lane, scale));
    store3(solved->rolling_impulse, lane,
           wide->has_rolling ? tangent_impulse(wide, ROLLING_ROWS, lane, scale) : splat3(0, 0, 0));
    simd_store(solved->twist_impulse + lane,
               flush_tiny(simd_load(wide->rows[TWIST_ROW].impulse + lane) * scale));
    FloatW fastest = simd_splat(0);
    for (size_t i = 0; i < wide->point_count; i++) {
        FloatW impulse = flush_tiny(simd_load(wide->rows[NORMAL_ROWS + i].impulse + lane) * scale);
        /* The impulse of a bounce would be a poor warm start, since the bodies are now
         * separating. */
        simd_store(solved->normal_impulses[i] + lane,
                   simd_masked(~MASK(bounce_speed(wide, i, lane) > 0.0f), impulse));
        fastest = simd_max(fastest, simd_masked(has_pushed(wide, i, lane),
                                                simd_load(wide->impact_speeds[i] + lane)));
    }
    simd_store(solved->impact_speed + lane, fastest);
}

static void store_wide_contact(const WideContact *wide, const Bodies *bodies, float scale) {
    SolvedLanes solved;
    for (size_t lane = 0; lane < wide->lane_count; lane += SIMD_WIDTH)
        collect_results(&solved, wide, lane, scale);
    for (size_t lane = 0; lane < wide->lane_count; lane++) {
        Contact *contact = &bodies->contacts.items[wide->contacts[lane]];
        contact->friction_impulse = get_lane(solved.friction_impulse, lane);
        contact->rolling_impulse = get_lane(solved.rolling_impulse, lane);
        contact->twist_impulse = solved.twist_impulse[lane];
        for (size_t i = 0; i < wide->point_count; i++)
            contact->points[i].normal_impulse = solved.normal_impulses[i][lane];
        contact->impact_speed = solved.impact_speed[lane];
        if (contact->impact_speed > 0)
            bodies->edges.items[wide->contacts[lane]].has_impact = true;
    }
}

/* Impulses are stored for a substep of the usual length, so they still hold if the level changes.
 */
void SIMD_NAME(sward_store_wide_contacts)(const Tick *tick, uint32_t level,
                                          const WideContact *wide_contacts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        for (size_t lane = 0; i + 1 < count && lane < WIDE_LANES; lane++)
            prefetch_contact(&tick->bodies->contacts, wide_contacts[i + 1].contacts[lane]);
        store_wide_contact(&wide_contacts[i], tick->bodies, (float)substep_factor(level));
    }
}
