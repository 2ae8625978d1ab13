#include "fire/flames.h"

static sward_status check_fire(const void *fire, sward_error *error) {
    const sward_fire_desc *desc = fire;
    if (desc->interval == 0 && desc->end != SWARD_NEVER)
        return REFUSE(error, "end",
                      "a single spark has no end; give an interval for a lasting flame");
    if (desc->cone == 360 &&
        (desc->pitch != 0 || desc->direction.count > 0 || desc->direction.degrees != 0))
        return REFUSE(error, desc->pitch != 0 ? "pitch" : "direction",
                      "only aims a cone; give a cone too");
    return SWARD_OK;
}

#define DESC sward_fire_desc
static const Field fire_fields[] = {
    NAME_FIELD,
    POSITION_FIELDS,
    PATH_FIELD,
    PERIOD_FIELDS,
    {FIELD(interval, REAL), INTERVALS, .or_zero = true,
     .help = "Between attempts, from the start until the end. 0 is one spark."},
    {FIELD(radius, REAL), .initial = {1}, LENGTHS, .help = "Its reach."},
    {FIELD(cone, REAL), .initial = {360}, .min = 0.001, .max = 360, .unit = "degrees",
     .help = "The full angle of a flamethrower."},
    {FIELD(direction, DIRECTION), .help = "Where the cone points."},
    {FIELD(pitch, REAL), .min = -90, .max = 90, .unit = "degrees",
     .help = "Tilts the cone upward."},
    {FIELD(budget, WHOLE), .initial = {-1}, .max = INT32_MAX,
     .help = "Caps how many plants it, and all that it lights, may light."},
    REPEAT_FIELD,
};
const FieldTable sward_fire_fields = {FIELD_TABLE("fires", fire_fields), .check = check_fire};
#undef DESC

Reach sward_flame_reach(const Thing *fire, const Land *land, double time) {
    const sward_fire_desc *desc = thing_desc(fire);
    sward_vec3 centre = land_locate(land, fire, time);
    Reach reach = {
        {to_float(centre.x), to_float(centre.y), to_float(centre.z), (float)desc->radius},
        .is_cone = desc->cone < 360};
    if (reach.is_cone) {
        sward_vec2 heading = sward_heading(sward_thing_direction(fire, &desc->direction, time));
        SinCos pitch = sward_sin_cos(desc->pitch);
        reach.axis = (sward_vec3){heading.x * pitch.cos, pitch.sin, heading.z * pitch.cos};
        reach.least_cosine = sward_sin_cos(desc->cone / 2).cos;
    }
    return reach;
}

static double time_of(const Thing *fire, int64_t attempt) {
    return fire->start + (double)attempt * ((const sward_fire_desc *)thing_desc(fire))->interval;
}

int64_t sward_flame_next_attempt(const Thing *fire, double time) {
    const sward_fire_desc *desc = thing_desc(fire);
    if (time <= fire->start || desc->interval == 0)
        return time > fire->start;
    int64_t attempt = round_down((time - fire->start) / desc->interval);
    while (time_of(fire, attempt) < time)
        attempt++;
    return attempt;
}

double sward_flame_attempt_time(const Thing *fire, int64_t attempt) {
    const sward_fire_desc *desc = thing_desc(fire);
    if (attempt == 0)
        return fire->start <= fire->end ? fire->start : SWARD_NEVER;

    /* 3 * 0.1 is a hair off 0.3, but an attempt at the end is past it either way. */
    double time = time_of(fire, attempt);
    return desc->interval > 0 && time < fire->end - desc->interval * 1e-6 ? time : SWARD_NEVER;
}

bool sward_flame_shows(const Thing *fire, Clock now) {
    const sward_fire_desc *desc = thing_desc(fire);
    return desc->interval > 0 ? thing_shows(fire, now) : thing_starts(fire, now);
}

static sward_vec3 from_centre(const Reach *reach, sward_vec3 point) {
    return (sward_vec3){point.x - reach->sphere.x, point.y - reach->sphere.y,
                        point.z - reach->sphere.z};
}

bool sward_cone_touches_stem(const Reach *reach, sward_vec3 foot, double height) {
    foot = from_centre(reach, foot);
    double level_squared = foot.x * foot.x + foot.z * foot.z, radius = reach->sphere.radius;
    double half_chord = square_root(greater(radius * radius - level_squared, 0));
    double low = clamp(-half_chord, foot.y, foot.y + height),
           high = clamp(half_chord, foot.y, foot.y + height);

    /* The angle to the axis is least at one end of that stretch, or at its one turning point. */
    double ahead = foot.x * reach->axis.x + foot.z * reach->axis.z;
    double turning = ahead > 1e-12 ? reach->axis.y * level_squared / ahead : 0;
    const double heights[] = {low, high, clamp(turning, low, high)};
    for (size_t i = 0; i < COUNT_OF(heights); i++)
        if (ahead + heights[i] * reach->axis.y >=
            reach->least_cosine * square_root(level_squared + heights[i] * heights[i]))
            return true;
    return false;
}

bool sward_reach_touches(const Reach *reach, sward_vec3 centre, double radius) {
    sward_vec3 out = from_centre(reach, centre);
    double squared = out.x * out.x + out.y * out.y + out.z * out.z, distance = square_root(squared);
    double along = out.x * reach->axis.x + out.y * reach->axis.y + out.z * reach->axis.z;
    if (!reach->is_cone || along >= reach->least_cosine * distance)
        return distance <= reach->sphere.radius + radius;

    /* Outside the cone, the nearest of the flame is on its side. */
    double sine = square_root(1 - reach->least_cosine * reach->least_cosine);
    double up_the_side =
        along * reach->least_cosine + square_root(greater(squared - along * along, 0)) * sine;
    double nearest = clamp(up_the_side, 0, reach->sphere.radius);
    return squared - 2 * nearest * up_the_side + nearest * nearest <= radius * radius;
}
