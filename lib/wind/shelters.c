/* The field table of shelters, and their evaluation for a frame: pose, wake coefficients and
 * bounds. */
#include "wind/shelters.h"

#include "math/bvh_query.h"

static const char *const shelter_shape_names[] = {"box", "sphere", "cylinder", NULL};

static sward_status check_shelter(const void *shelter, sward_error *error) {
    const sward_shelter_desc *desc = shelter;
    if (desc->solid && (desc->path.count > 0 || desc->start > 0 || desc->end != SWARD_NEVER ||
                        desc->repeat.delay > 0))
        return REJECT(
            error, "solid",
            "needs a shelter that is static and permanent; remove path, start, end and delay");
    sward_vec3 size = sward_shelter_size(desc);
    if (desc->solid && maxd(size.x, maxd(size.y, size.z)) > 10000)
        return REJECT(error, "solid",
                      "needs a shelter of at most 10000 m, the size limit of a body; use several");
    return SWARD_OK;
}

#define BOX VARIANT(SWARD_SHELTER_BOX)
#define CYLINDER VARIANT(SWARD_SHELTER_CYLINDER)

#define DESC sward_shelter_desc
static const Field shelter_fields[] = {
    NAME_FIELD,
    {FIELD(shape, ENUM), .default_value = {SWARD_SHELTER_UNSET}, .keywords = shelter_shape_names,
     .required = true, .help = "Its shape. With a position of [x, z], it rests on the ground."},
    POSITION_FIELDS,
    PATH_FIELD,
    PERIOD_FIELDS,
    {FIELD(size, REAL), .length = 3, .default_value = {SWARD_AUTO, SWARD_AUTO, SWARD_AUTO},
     LENGTH_RANGE, .variants = BOX, .required = true, .help = "Its full extents, [x, y, z]."},
    {FIELD(yaw, REAL), ANGLE_RANGE, .variants = BOX, .help = "Its rotation about +Y."},
    {FIELD(radius, REAL), .default_value = {SWARD_AUTO}, LENGTH_RANGE, .variants = ~BOX,
     .required = true, .help = "The radius of a sphere or cylinder."},
    {FIELD(height, REAL), .default_value = {SWARD_AUTO}, LENGTH_RANGE, .variants = CYLINDER,
     .required = true, .help = "Its full height."},
    {FIELD(porosity, REAL), .max = 1, .help = "The fraction of the wind that remains inside it."},
    {FIELD(wake, BOOL),
     .help = "Adds a sheltered wake, mostly on its downwind side, which follows the global wind."},
    {FIELD(solid, BOOL),
     .help = "Makes it a static body too, and keeps generated plants out of it."},
    REPEAT_FIELD,
    USER_FIELD,
};
const FieldTable sward_shelter_fields = {FIELD_TABLE("shelters", shelter_fields),
                                         .check = check_shelter};
#undef DESC

void sward_shelters_release(Shelters *shelters, Memory *memory) {
    sward_entities_release(&shelters->entities, memory);
    sward_release(memory, shelters->active.items);
    sward_bvh_release(&shelters->bvh, memory);
}

bool sward_shelters_reserve(Shelters *shelters, Memory *memory, size_t count) {
    return RESERVE(memory, &shelters->active, count) &&
           sward_bvh_reserve(&shelters->bvh, memory, count);
}

sward_vec3 sward_shelter_size(const sward_shelter_desc *desc) {
    double width = 2 * desc->radius;
    if (desc->shape == SWARD_SHELTER_BOX)
        return desc->size;
    return (sward_vec3){width, desc->shape == SWARD_SHELTER_SPHERE ? width : desc->height, width};
}

static Shelter evaluate_shelter(const Entity *entity, const Land *land, double time) {
    const sward_shelter_desc *desc = entity_desc(entity);
    sward_vec3 size = sward_shelter_size(desc);
    Placement placement = sward_entity_placement(entity, time);
    placement.point.y += placement.on_ground ? size.y / 2 : 0;
    sward_vec3 centre = land_resolve_placement(land, placement);
    sward_vec2 axis = sward_direction_from_yaw(desc->yaw);

    /* Pad the height, so that rounding cannot leave the ground under the shelter outside it. */
    double epsilon = 1e-6 * (absd(centre.y) + size.y);
    return (Shelter){.shape = desc->shape,
                     .x = to_float(centre.x),
                     .y = to_float(centre.y),
                     .z = to_float(centre.z),
                     .half_x = (float)(size.x / 2),
                     .half_y = (float)(size.y / 2 + epsilon),
                     .half_z = (float)(size.z / 2),
                     .axis_x = to_float(axis.x),
                     .axis_z = to_float(axis.z),
                     .porosity = to_float(desc->porosity)};
}

/* Returns the porosity of the thin fence that has the same wake as a shelter that is wide along the
 * wind. That width is the mean over the footprint, so a fence at a slant is still thin. */
static double effective_porosity(const Shelter *shelter, double crosswind_width) {
    double footprint =
        (shelter->shape == SWARD_SHELTER_BOX ? 4 : PI) * shelter->half_x * shelter->half_z;
    double width = footprint / crosswind_width, height = 2.0 * shelter->half_y,
           p = shelter->porosity;
    return p + 0.3 * (1 - p) * (1 - sward_exp(-0.5 * width / height));
}

static Wake compute_wake(const Shelter *shelter, const WindState *wind, bool is_full) {
    double x =
        (double)wind->direction_x * shelter->axis_x + (double)wind->direction_z * shelter->axis_z;
    double z =
        (double)wind->direction_z * shelter->axis_x - (double)wind->direction_x * shelter->axis_z;
    double half_width = shelter->shape == SWARD_SHELTER_BOX
                            ? shelter->half_x * absd(z) + shelter->half_z * absd(x)
                            : shelter->half_x;

    /* The curve describes a long fence, in units of its height. Behind a narrow obstacle the
     * wind closes in from the sides, so the width is used if it is smaller. */
    double length_scale = 2 * mind(shelter->half_y, half_width);

    /* The fit fails as the porosity nears 1, so the wake fades out from 0.7. A full wake keeps to
     * the curve up to 0.9, as WEPS does. */
    double strength = smoothstep((1.0 - shelter->porosity) / (is_full ? 0.1 : 0.3));
    double p = is_full ? effective_porosity(shelter, 2 * half_width) : shelter->porosity;
    return (Wake){.strength = to_float(strength),
                  .is_full = is_full,
                  .m = (float)(0.008 - 0.17 * p + 0.17 * sward_power(p, 1.05)),
                  .n = (float)(1.35 * sward_exp(-0.5 * sward_power(p, 0.2))),
                  .s = (float)(10 - 5 * p),
                  .exponent = (float)(3 - p),
                  .wind_x = to_float(x),
                  .wind_z = to_float(z),
                  .half_width = (float)half_width,
                  .inv_length_scale = (float)(1 / length_scale),
                  .inv_edge_width = (float)(1 / mind(length_scale, 0.6 * half_width))};
}

/* Returns an AABB that contains the shelter and its wake. */
static Aabb shelter_bounds(const Shelter *shelter, const WindState *wind) {
    float abs_cos = __builtin_fabsf(shelter->axis_x), abs_sin = __builtin_fabsf(shelter->axis_z);
    float extent_x = shelter->half_x * abs_cos + shelter->half_z * abs_sin;
    float extent_z = shelter->half_x * abs_sin + shelter->half_z * abs_cos;
    bool has_wake = shelter->wake.strength > 0;
    float extent_y = has_wake ? 2 * shelter->half_y : shelter->half_y;
    float wake_length = has_wake ? WAKE_LENGTH / shelter->wake.inv_length_scale : 0;
    float wake_start = has_wake && shelter->wake.is_full
                           ? -UPWIND_WAKE_LENGTH / shelter->wake.inv_length_scale
                           : 0;

    Aabb bounds = EMPTY_AABB;
    for (int corner = 0; corner < 4; corner++) {
        float side = corner % 2 ? 1.001f : -1.001f,
              downwind = corner < 2 ? wake_start : wake_length;
        bounds = aabb_union(
            bounds,
            aabb_around(shelter->x + side * extent_x + downwind * wind->direction_x, shelter->y,
                        shelter->z + side * extent_z + downwind * wind->direction_z, 0, extent_y));
    }
    return bounds;
}

void sward_shelters_evaluate(Shelters *shelters, const Land *land, const WindState *wind,
                             Clock now) {
    shelters->active.count = 0;
    shelters->time_varying = false;
    bvh_clear(&shelters->bvh);
    EACH_ACTIVE (entity, &shelters->entities) {
        const sward_shelter_desc *desc = entity_desc(entity);
        if (!entity_active_at(entity, now)) {
            shelters->time_varying |= entity->start >= step_cutoff_time(now);
            continue;
        }
        shelters->time_varying |= desc->wake || desc->path.count > 0 || desc->end != SWARD_NEVER;

        Shelter shelter = evaluate_shelter(entity, land, clock_time(now));
        shelter.entity = entity_index(&shelters->entities, entity);
        if (desc->wake && wind->speed > 0)
            shelter.wake = compute_wake(&shelter, wind, shelters->full_wakes);
        ASSERT(shelters->active.count < shelters->active.capacity);
        shelters->active.items[shelters->active.count++] = shelter;
        bvh_add(&shelters->bvh, shelter_bounds(&shelter, wind));
    }
    sward_bvh_build(&shelters->bvh);
}

bool sward_shelters_block_stem(const Shelters *shelters, float x, float base_y, float z,
                               float height) {
    Aabb stem = {{x, base_y, z}, {x, base_y + height, z}};
    BvhQuery query;
    EACH_OVERLAP (query, &shelters->bvh, &stem) {
        const Shelter *shelter = &shelters->active.items[query.found];
        float closest_y = simd_clamp(shelter->y, base_y, base_y + height);
        if ((shelters->is_record || shelter_is_solid(&shelters->entities.items[shelter->entity])) &&
            shelter_contains(shelter, shelter_to_local(shelter, x, z), closest_y - shelter->y))
            return true;
    }
    return false;
}
