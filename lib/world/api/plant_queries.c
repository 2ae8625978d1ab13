/* The public calls that find and describe single plants. */
#include "math/vec3.h"
#include "plants/plant_search.h"
#include "platform/float_env.h"
#include "world/world.h"

static const Field size_range = {.type = FIELD_REAL, .max = WORLD_BOUND, .unit = "m"},
                   distance_range = {.type = FIELD_REAL, .max = SWARD_NEVER, .unit = "m"};

/* Validates a point, and replaces a y of SWARD_ON_GROUND with the height of the ground. */
static sward_status import_point(const sward_world *world, sward_vec3 *point, const char *key,
                                 sward_error *error) {
    if (sward_check_position(*point, error) != SWARD_OK)
        return REJECT_NESTED(error, key);
    *point = land_resolve_point(&world->land, *point);
    return SWARD_OK;
}

static sward_status find_plants(const sward_world *world, const Volume *volume,
                                const sward_plant_filter *user_filter, LowestIds found,
                                size_t *count, sward_error *error) {
    sward_plant_filter filter;
    TRY(sward_plant_filter_import(&world->plants, user_filter, &filter, error));
    if (found.capacity > 0 && !found.items)
        return REJECT(error, "ids", "is NULL; give a buffer, or a capacity of 0 to only count");
    sward_plants_find(&world->plants, volume, &filter, &found);
    sward_lowest_ids_sort(&found);
    *count = found.total;
    return SWARD_OK;
}

sward_status sward_plants_in_circle(const sward_world *world, sward_vec2 centre, double radius,
                                    const sward_plant_filter *filter, uint32_t *ids,
                                    size_t capacity, size_t *count, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    Volume circle = {VOLUME_CIRCLE, {centre.x, 0, centre.z}, .radius = radius};
    TRY(import_point(world, &circle.origin, "centre", error));
    TRY(sward_field_check_number(&size_range, radius, "radius", error));
    return find_plants(world, &circle, filter, (LowestIds){ids, .capacity = capacity}, count,
                       error);
}

sward_status sward_plants_in_box(const sward_world *world, sward_vec3 centre, sward_vec3 size,
                                 double yaw, const sward_plant_filter *filter, uint32_t *ids,
                                 size_t capacity, size_t *count, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    TRY(import_point(world, &centre, "centre", error));
    TRY(sward_field_check_number(&size_range, size.x, "size.x", error));
    TRY(sward_field_check_number(&size_range, size.y, "size.y", error));
    TRY(sward_field_check_number(&size_range, size.z, "size.z", error));
    TRY(sward_field_check_number(&sward_angle_range, yaw, "yaw", error));
    Volume box = {VOLUME_BOX, centre, .half_size = vec3_scale(size, 0.5),
                  .x_axis = sward_direction_from_yaw(yaw)};
    return find_plants(world, &box, filter, (LowestIds){ids, .capacity = capacity}, count, error);
}

sward_status sward_plants_in_capsule(const sward_world *world, sward_segment segment, double radius,
                                     const sward_plant_filter *filter, uint32_t *ids,
                                     size_t capacity, size_t *count, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    TRY(import_point(world, &segment.from, "from", error));
    TRY(import_point(world, &segment.to, "to", error));
    TRY(sward_field_check_number(&size_range, radius, "radius", error));
    return find_plants(world, &(Volume){VOLUME_CAPSULE, segment.from, radius, .end = segment.to},
                       filter, (LowestIds){ids, .capacity = capacity}, count, error);
}

sward_status sward_plant_nearest(const sward_world *world, sward_vec2 point, double max_distance,
                                 const sward_plant_filter *user_filter, uint32_t *id,
                                 sward_error *error) {
    DEFAULT_FLOAT_ENV;
    sward_plant_filter filter;
    TRY(import_point(world, &(sward_vec3){point.x, 0, point.z}, "point", error));
    TRY(sward_field_check_number(&distance_range, mind(SWARD_NEVER, max_distance), "max_distance",
                                 error));
    TRY(sward_plant_filter_import(&world->plants, user_filter, &filter, error));
    *id = sward_plants_find_nearest(&world->plants, point, max_distance, &filter);
    return SWARD_OK;
}

/* The struct is only ever filled in, so its table needs no fields. */
static const FieldTable plant_info_table = {"info", .size = sizeof(sward_plant_info)};

void sward_plant_info_init(sward_plant_info *info, size_t struct_size) {
    sward_desc_init(&plant_info_table, info, struct_size);
}

sward_status sward_plant_info_get(const sward_world *world, uint32_t id, sward_plant_info *info,
                                  sward_error *error) {
    DEFAULT_FLOAT_ENV;
    StandIn stand_in;
    FoundPlant plant;
    if (!sward_plant_read(&world->plants, id, &stand_in, &plant))
        return sward_reject_plant_id(&world->plants, id, error);
    const Plants *plants = plant.plants;
    const PlantColumns *rows = &plants->rows;
    size_t row = plant.ref.row;
    const Patch *patch = sward_plant_find_patch(&world->plants, id);
    const Species *species = plant_species(plants, plant.ref);
    sward_plant_info found = {
        .species = {species->id},
        .patch = {patch->id},
        .root = plant_root(plants, row),
        .height = (double)species->height * rows->scale[row],
        .scale = rows->scale[row],
        .condition = plant_is_standing(plants, row) ? SWARD_STANDING : rows->state[row],
        .fire = rows->fire[row],
        .wetness = sward_rain_wetness(&world->wildfire.rains, plants, &world->bodies.occluders, row,
                                      clock_time(world->clock)),
        .user = patch->user};
    return sward_desc_export(&plant_info_table, &found, info, error);
}
