/* The fields of an open flame, the timing of its attempts, and overlap tests against its volume. */
#include "fire/flames.h"

static sward_status check_place(const sward_fire_desc *desc, sward_error *error) {
    bool is_placed = desc->position.x != SWARD_AUTO || desc->path.count > 0;
    if (!is_random_fire(desc))
        return is_placed ? SWARD_OK
                         : REJECT(error, "position",
                                  "is missing; give [x, z] or [x, y, z], or an area and a count");
    if (is_placed)
        return REJECT(error, desc->area.kind != SWARD_AREA_WORLD ? "area" : "count",
                      "picks random places instead of \"%s\"; give only one of them",
                      desc->path.count > 0 ? "path" : "position");
    sward_vec3 step = desc->repeat.step;
    if (step.x != 0 || step.y != 0 || step.z != 0)
        return REJECT(error, "repeat",
                      "cannot move fires that have random places; remove its step");
    if ((double)random_fire_count(desc) * (double)repeat_copies(&desc->repeat) > MAX_ENTITIES)
        return REJECT(error, "count", "with repeat, makes more than %d fires; use fewer",
                      MAX_ENTITIES);
    return SWARD_OK;
}

static sward_status check_fire(const void *fire, sward_error *error) {
    const sward_fire_desc *desc = fire;
    TRY(check_place(desc, error));
    if (desc->interval == 0 && desc->end != SWARD_NEVER)
        return REJECT(error, "end",
                      "a single spark has no end; give an interval for a lasting flame");
    if (desc->cone == 360 &&
        (desc->pitch != 0 || desc->direction.count > 0 || desc->direction.degrees != 0))
        return REJECT(error, desc->pitch != 0 ? "pitch" : "direction",
                      "applies only to a cone; set cone too");
    return SWARD_OK;
}

#define DESC sward_fire_desc
static const Field fire_fields[] = {
    NAME_FIELD,
    {FIELD(position, POSITION), .role = ROLE_POSITION,
     .help = "The position: [x, y, z], or [x, z] on the ground. It needs this, a path, an area or "
             "a count."},
    ABOVE_FIELD,
    PATH_FIELD,
    {FIELD(area, AREA),
     .help = "Starts it at a random place in this area that has fuel in reach. With a count, it is "
             "the whole world by default."},
    {FIELD(count, INT), .default_value = {NO_FIRE_COUNT}, .min = 1, .max = MAX_ENTITIES,
     .help = "How many fires start at random places. With an area, it is 1 by default."},
    PERIOD_FIELDS,
    {FIELD(interval, REAL), INTERVAL_RANGE, .allow_zero = true,
     .help = "The time between ignition attempts, from start until end. 0 is a single spark."},
    {FIELD(radius, REAL), .default_value = {1}, LENGTH_RANGE, .help = "How far the flame reaches."},
    {FIELD(cone, REAL), .default_value = {360}, .min = 0.001, .max = 360, .unit = "degrees",
     .help = "The full angle of a flamethrower's cone. 360 is a sphere."},
    {FIELD(direction, DIRECTION), .help = "Where the cone points."},
    {FIELD(pitch, REAL), .min = -90, .max = 90, .unit = "degrees",
     .help = "Tilts the cone upward."},
    {FIELD(budget, INT), .default_value = {-1}, .max = INT32_MAX,
     .help = "The most plants and bodies that it may ignite, directly or through others."},
    REPEAT_FIELD,
    USER_FIELD,
};
const FieldTable sward_fire_fields = {FIELD_TABLE("fires", fire_fields), .check = check_fire};
#undef DESC

FlameVolume sward_flame_volume(const Entity *fire, const Land *land, double time) {
    const sward_fire_desc *desc = entity_desc(fire);
    sward_vec3 centre = land_entity_position(land, fire, time);
    FlameVolume volume = {
        {to_float(centre.x), to_float(centre.y), to_float(centre.z), (float)desc->radius},
        .is_cone = desc->cone < 360};
    if (volume.is_cone) {
        sward_vec2 heading =
            sward_direction_from_yaw(sward_entity_direction(fire, &desc->direction, time));
        SinCos pitch = sward_sin_cos(desc->pitch);
        volume.axis = (sward_vec3){heading.x * pitch.cos, pitch.sin, heading.z * pitch.cos};
        volume.cos_half_angle = sward_sin_cos(desc->cone / 2).cos;
    }
    return volume;
}

static double nominal_attempt_time(const Entity *fire, int64_t attempt) {
    return fire->start + (double)attempt * ((const sward_fire_desc *)entity_desc(fire))->interval;
}

int64_t sward_flame_next_attempt(const Entity *fire, double time) {
    const sward_fire_desc *desc = entity_desc(fire);
    if (time <= fire->start || desc->interval == 0)
        return time > fire->start;
    int64_t attempt = floor_to_int((time - fire->start) / desc->interval);
    while (nominal_attempt_time(fire, attempt) < time)
        attempt++;
    return attempt;
}

double sward_flame_attempt_time(const Entity *fire, int64_t attempt) {
    const sward_fire_desc *desc = entity_desc(fire);
    if (attempt == 0)
        return fire->start <= fire->end ? fire->start : SWARD_NEVER;

    /* The tolerance excludes an attempt that falls on the end time, however its time was
     * rounded. */
    double time = nominal_attempt_time(fire, attempt);
    return desc->interval > 0 && time < fire->end - desc->interval * 1e-6 ? time : SWARD_NEVER;
}

bool sward_flame_is_visible(const Entity *fire, Clock now) {
    const sward_fire_desc *desc = entity_desc(fire);
    return desc->interval > 0 ? entity_active_at(fire, now) : entity_starts_in_step(fire, now);
}

bool sward_flame_is_spent(const Entity *fire, Clock now) {
    int64_t attempt = sward_flame_next_attempt(fire, step_cutoff_time(previous_frame(now)));
    return !sward_flame_is_visible(fire, now) &&
           sward_flame_attempt_time(fire, attempt) == SWARD_NEVER;
}

/* Returns the point relative to the flame's centre, on the world's axes. */
static sward_vec3 to_flame_local(const FlameVolume *volume, sward_vec3 point) {
    return (sward_vec3){point.x - volume->sphere.x, point.y - volume->sphere.y,
                        point.z - volume->sphere.z};
}

bool sward_cone_overlaps_stem(const FlameVolume *volume, sward_vec3 root, double height) {
    ASSERT(volume->is_cone);
    root = to_flame_local(volume, root);
    double distance_xz_squared = root.x * root.x + root.z * root.z, radius = volume->sphere.radius;
    double half_chord = square_root(maxd(radius * radius - distance_xz_squared, 0));
    double low = clamp(-half_chord, root.y, root.y + height),
           high = clamp(half_chord, root.y, root.y + height);

    /* The stem is inside the sphere from `low` to `high`. Its angle to the axis is smallest at one
     * of those ends, or at the angle's one stationary point. */
    double axial_xz = root.x * volume->axis.x + root.z * volume->axis.z;
    double stationary_y = axial_xz > 1e-12 ? volume->axis.y * distance_xz_squared / axial_xz : 0;
    const double heights[] = {low, high, clamp(stationary_y, low, high)};
    for (size_t i = 0; i < COUNT_OF(heights); i++)
        if (axial_xz + heights[i] * volume->axis.y >=
            volume->cos_half_angle * square_root(distance_xz_squared + heights[i] * heights[i]))
            return true;
    return false;
}

bool sward_flame_overlaps_sphere(const FlameVolume *volume, sward_vec3 centre, double radius) {
    sward_vec3 delta = to_flame_local(volume, centre);
    double squared = delta.x * delta.x + delta.y * delta.y + delta.z * delta.z,
           distance = square_root(squared);
    double axial = delta.x * volume->axis.x + delta.y * volume->axis.y + delta.z * volume->axis.z;
    if (!volume->is_cone || axial >= volume->cos_half_angle * distance)
        return distance <= volume->sphere.radius + radius;

    /* The centre is outside the cone, so the closest point of the flame is on the cone's
     * surface. */
    double sin_half_angle = square_root(1 - volume->cos_half_angle * volume->cos_half_angle);
    double slant = axial * volume->cos_half_angle +
                   square_root(maxd(squared - axial * axial, 0)) * sin_half_angle;
    double nearest = clamp(slant, 0, volume->sphere.radius);
    return squared - 2 * nearest * slant + nearest * nearest <= radius * radius;
}
