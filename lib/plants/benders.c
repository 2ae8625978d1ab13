/* The fields of a bender, and the sweeps that benders make in each step. */
#include "plants/benders.h"

#include "state/bend_fields.h"

/* At this speed, in radii per second, half of the push along a bender's heading is removed. */
#define LATERAL_BIAS_SPEED 4

#define DESC sward_bender_desc
static const Field bender_fields[] = {
    NAME_FIELD,     POSITION_FIELDS, PATH_FIELD, PERIOD_FIELDS,
    BENDING_FIELDS, REPEAT_FIELD,    USER_FIELD,
};
const FieldTable sward_bender_fields = {FIELD_TABLE("benders", bender_fields)};
#undef DESC

void sward_benders_release(Benders *benders, Memory *memory) {
    sward_entities_release(&benders->entities, memory);
    sward_release(memory, benders->sweeps.items);
    sward_bvh_release(&benders->bvh, memory);
}

static float reciprocal_or_zero(double length_squared) {
    return length_squared > 1e-12 ? (float)(1 / length_squared) : 0;
}

/* The margins cover rounding: of distances, and of the middle when it is far from the origin. */
static void set_bounding_circle(BenderSweep *sweep, double reach) {
    sweep->middle_x = sweep->x + sweep->delta_x / 2;
    sweep->middle_z = sweep->z + sweep->delta_z / 2;
    reach = 1.005 * reach + FLT_EPSILON * (absd(sweep->middle_x) + absd(sweep->middle_z));
    sweep->reach_squared = (float)(reach * reach);
}

void sward_benders_add_sweep(Benders *benders, StepContext *step, sward_bending bending,
                             sward_vec3 from, sward_vec3 to, double step_fraction) {
    if (step_fraction < 1e-9)
        return;
    size_t count = benders->sweeps.count + 1;
    if (!step_check_alloc(step, RESERVE(step->memory, &benders->sweeps, count) &&
                                    sward_bvh_reserve(&benders->bvh, step->memory, count)))
        return;

    sward_vec3 delta = {to.x - from.x, to.y - from.y, to.z - from.z};
    double length_xz_squared = delta.x * delta.x + delta.z * delta.z,
           length_xz = square_root(length_xz_squared);
    double speed_ratio =
        length_xz * step->clock.rate / (step_fraction * bending.radius * LATERAL_BIAS_SPEED);
    bool is_moving = length_xz > 1e-6;
    BenderSweep *sweep = &benders->sweeps.items[benders->sweeps.count++];
    *sweep = (BenderSweep){.x = to_float(from.x),
                           .y = to_float(from.y),
                           .z = to_float(from.z),
                           .delta_x = to_float(delta.x),
                           .delta_y = to_float(delta.y),
                           .delta_z = to_float(delta.z),
                           .inv_length_squared =
                               reciprocal_or_zero(length_xz_squared + delta.y * delta.y),
                           .inv_length_xz_squared = reciprocal_or_zero(length_xz_squared),
                           .inv_radius_squared = (float)(1 / (bending.radius * bending.radius)),
                           .step_fraction = (float)step_fraction,
                           .strength = to_float(bending.strength),
                           .heading_x = is_moving ? to_float(delta.x / length_xz) : 1,
                           .heading_z = is_moving ? to_float(delta.z / length_xz) : 0,
                           .lateral_bias = to_float(1 - 1 / (1 + speed_ratio * speed_ratio))};
    set_bounding_circle(sweep, bending.radius + length_xz / 2);

    float radius = (float)bending.radius;
    bvh_add(&benders->bvh,
            aabb_union(aabb_around(sweep->x, sweep->y, sweep->z, radius, radius),
                       aabb_around((float)to.x, (float)to.y, (float)to.z, radius, radius)));
}

/* Adds one sweep for each path segment that the bender follows in this step, so that it cuts no
 * corner. */
static void sweep_bender(Benders *benders, const Entity *entity, const Land *land,
                         StepContext *step) {
    const sward_bender_desc *desc = entity_desc(entity);
    Clock now = step->clock;
    double time = maxd(clock_time(previous_frame(now)), entity->start);
    double end = mind(clock_time(now), entity->end);
    sward_vec3 from = land_resolve_placement(land, entity_sweep_start(entity, now, time));
    while (time < end) {
        double segment_end = mind(sward_entity_next_waypoint_time(entity, time), end);
        double fraction = step_fraction(now, segment_end) - step_fraction(now, time);
        sward_vec3 to = land_entity_position(land, entity, segment_end);
        if (fraction > 0) {
            sward_benders_add_sweep(benders, step,
                                    (sward_bending){true, desc->radius, desc->strength}, from, to,
                                    fraction);
            from = to;
        }
        time = segment_end;
    }
}

void sward_benders_build_sweeps(Benders *benders, const Land *land, StepContext *step) {
    benders->sweeps.count = 0;
    bvh_clear(&benders->bvh);
    EACH_ACTIVE (bender, &benders->entities)
        if (entity_active_in_step(bender, step->clock))
            sweep_bender(benders, bender, land, step);
}
