#include "fire/hops.h"
#include "math/wide_doubles.h"

/* A hop takes at least this share of the head's time for it. A plant that is late for that reason
 * passes its delay on, so later hops make it up. */
#define MIN_HOP_SHARE 0.3

/* Drift is how far the latest hops have strayed to one side of their ray. This share of it is
 * forgotten in a hop of one reach. */
#define DRIFT_DECAY 0.3

/* The gradients of -10 and 40 degrees. A steeper slope has no further effect. */
#define MIN_FIRE_RISE (-0.17633)
#define MAX_FIRE_RISE 0.8391

/* A horizontal vector in each lane, with its length. */
typedef struct LineD {
    DoubleD x, z, length;
} LineD;

typedef struct HopD {
    LineD step, ray; /* the hop itself, and the ray that ends with it */
    MaskD is_onward; /* A hop that turns back starts a new ray. */
} HopD;

ALWAYS_INLINE LineD make_line(DoubleD x, DoubleD z) {
    return (LineD){x, z, wide_sqrt(x * x + z * z)};
}

ALWAYS_INLINE HopD make_hop(const FrontCourse *course, DoubleD to_x, DoubleD to_z) {
    LineD step = make_line(to_x - course->root.x, to_z - course->root.z);
    DoubleD x = course->ray.x + step.x, z = course->ray.z + step.z;
    MaskD is_onward = (MaskD)(step.x * x + step.z * z > 0.0);
    return (HopD){step,
                  make_line(wide_select(is_onward, x, step.x), wide_select(is_onward, z, step.z)),
                  is_onward};
}

/* Returns the factor on a fire's travel time where the ground rises by `rise` a metre. It halves
 * for each 10 degrees (McArthur). Pade approximants of atan and exp give it to within 1%. */
ALWAYS_INLINE DoubleD slope_slowness(DoubleD rise) {
    rise = wide_clamp(rise, MIN_FIRE_RISE, MAX_FIRE_RISE);
    DoubleD radians = rise * (15.0 + 4.0 * rise * rise) / (15.0 + 9.0 * rise * rise);
    DoubleD x = radians * (LN_2 * 18 / PI / 2);
    DoubleD root = (12.0 - 6.0 * x + x * x) / (12.0 + 6.0 * x + x * x);
    return root * root;
}

/* The slope's factors on the time. The ray's is an average, or else the front could make its costly
 * sideways hops only where the slope favours them. */
typedef struct SlownessD {
    DoubleD here, along_ray;
} SlownessD;

ALWAYS_INLINE SlownessD hop_slowness(const FrontCourse *course, const HopD *hop) {
    const DoubleD one = wide_splat(1);
    if (course->gradient.x == 0 && course->gradient.z == 0 && course->slowness == 1)
        return (SlownessD){one, one};
    MaskD has_length = (MaskD)(hop->ray.length > 0.0);
    DoubleD length = wide_select(has_length, hop->ray.length, one);
    DoubleD x = hop->ray.x * (1.0 / length), z = hop->ray.z * (1.0 / length);
    DoubleD here = slope_slowness(course->gradient.x * x + course->gradient.z * z);
    DoubleD share = wide_min((hop->step.x * x + hop->step.z * z) / length, one);
    DoubleD along_ray = course->slowness + (here - course->slowness) * share;
    return (SlownessD){wide_select(has_length, here, one), wide_select(has_length, along_ray, one)};
}

/* Returns the run that the ray gives a hop, less the delay to make up. It may be negative. */
ALWAYS_INLINE DoubleD hop_run(const FrontCourse *course, const HopD *hop, DoubleD slowness) {
    sward_vec2 eccentricity = wavelet_eccentricity(course->wavelet);
    DoubleD downwind = eccentricity.x * hop->ray.x + eccentricity.z * hop->ray.z;
    return (hop->ray.length - downwind) * course->run_scale * slowness -
           wide_select(hop->is_onward, wide_splat(course->ray_run), wide_splat(0)) - course->delay;
}

/* Only a hop that is not onward can have no length. Its lane divides by zero, and is dropped. */
ALWAYS_INLINE DoubleD drift_after(const FrontCourse *course, const HopD *hop) {
    const DoubleD zero = wide_splat(0);
    DoubleD kept = wide_max(1.0 - DRIFT_DECAY * hop->step.length / course->reach, zero);
    DoubleD across = hop->ray.x * hop->step.z - hop->ray.z * hop->step.x;
    return wide_select(hop->is_onward,
                       kept * course->drift + across / (hop->ray.length * course->reach), zero);
}

/* Returns the factor that shortens a ray from its far end, which changes no time. In the open, hops
 * zigzag within a reach of their ray. If they drift farther, they are rounding a corner that the
 * ray would cut, so it shrinks to almost nothing. */
ALWAYS_INLINE DoubleD ray_scale(const FrontCourse *course, DoubleD length, DoubleD drift) {
    DoubleD fourth_power = drift * drift * drift * drift;
    DoubleD limit = course->max_ray_length / (1.0 + fourth_power * fourth_power);
    return wide_select((MaskD)(length > limit), limit / length, wide_splat(1));
}

typedef struct TimedHopD {
    HopD hop;
    DoubleD time, delay, slowness;
} TimedHopD;

/* Times the hops to the targets from `first`. Lanes past `count` repeat the last. */
ALWAYS_INLINE TimedHopD time_hop(const FrontCourse *course, const PlantColumns *rows,
                                 const HopTarget *targets, size_t first, size_t count) {
    FloatD x = {0}, z = {0}, dryness = {0};
#pragma GCC unroll 4
    for (size_t lane = 0; lane < DOUBLE_LANES; lane++) {
        const HopTarget *target = &targets[min_size(first + lane, count - 1)];
        x[lane] = rows->x[target->plant.row];
        z[lane] = rows->z[target->plant.row];
        dryness[lane] = target->dryness;
    }
    HopD hop = make_hop(course, wide_from_float(x), wide_from_float(z));
    SlownessD slowness = hop_slowness(course, &hop);
    DoubleD run = hop_run(course, &hop, slowness.along_ray);
    DoubleD taken = wide_max(run, MIN_HOP_SHARE * hop.step.length * slowness.here);
    DoubleD pace = 1.0 / ((double)course->wavelet.head_speed * wide_from_float(dryness));
    return (TimedHopD){hop, course->time + taken * pace, taken - run, slowness.along_ray};
}

/* Most targets have an earlier time already, so they are dropped before any motion is worked out.
 */
size_t SIMD_NAME(sward_time_hops)(const FrontCourse *course, const PlantColumns *rows,
                                  HopTarget *targets, size_t count, Hops *hops) {
    for (size_t i = 0; i < count; i += DOUBLE_LANES)
        wide_store(hops->times + i, time_hop(course, rows, targets, i, count).time);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_early = hops->times[i] <= targets[i].due_time;
        targets[kept] = targets[i];
        kept += is_early;
    }
    for (size_t i = 0; i < kept; i += DOUBLE_LANES) {
        TimedHopD timed = time_hop(course, rows, targets, i, kept);
        LineD ray = timed.hop.ray;
        DoubleD delay = wide_min(timed.delay, wide_splat(course->max_ray_length));
        DoubleD drift = drift_after(course, &timed.hop),
                scale = ray_scale(course, ray.length, drift);
        wide_store(hops->times + i, timed.time);
        wide_store_floats(hops->ray_x + i, wide_to_float(ray.x * scale));
        wide_store_floats(hops->ray_z + i, wide_to_float(ray.z * scale));
        wide_store_floats(hops->delays + i, wide_to_float(delay));
        wide_store_floats(hops->drifts + i, wide_to_float(drift));
        wide_store_floats(hops->slowness + i, CONVERT_LANES(timed.slowness, FloatD));
    }
    return kept;
}
