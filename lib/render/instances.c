/* Fills a host's instance buffer with the attributes of the selected plants. */
#include "mesh/stubble.h"
#include "platform/float_env.h"
#include "render/plant_view.h"
#include "world/fallen_bodies.h"

#define DESC sward_instances_desc
static const Field instance_fields[] = {
    {FIELD(min, REAL), WORLD_POINT_RANGE, .default_value = {-WORLD_BOUND, -WORLD_BOUND}},
    {FIELD(max, REAL), WORLD_POINT_RANGE, .default_value = {WORLD_BOUND, WORLD_BOUND}},
    {FIELD(origin, REAL), .length = 3, .min = -WORLD_BOUND, .max = WORLD_BOUND, .unit = "m"},
    VIEW_FIELDS,
    OFFSET_FIELD(position),
    OFFSET_FIELD(bend),
    OFFSET_FIELD(yaw),
    OFFSET_FIELD(scale),
    OFFSET_FIELD(fall),
    OFFSET_FIELD(dissolve),
    OFFSET_FIELD(id),
    OFFSET_FIELD(species),
    OFFSET_FIELD(state),
    OFFSET_FIELD(fire),
    OFFSET_FIELD(stubble),
    OFFSET_FIELD(rotation),
    OFFSET_FIELD(body),
};
static const FieldTable instance_table = {FIELD_TABLE("instances", instance_fields)};
#undef DESC

void sward_instances_init(sward_instances_desc *desc, size_t struct_size) {
    sward_desc_init(&instance_table, desc, struct_size);
}

/* Returns a plant's `fall` at the view's time. The square root of `fall` grows at a constant rate,
 * so an earlier value can be computed and need not be stored. */
static float interpolated_fall(const PlantView *view, const Chunk *chunk, size_t row) {
    float fall = view->plants->rows.fall[row];
    if (fall == 0 || fall == 1 || !should_interpolate(view, chunk))
        return fall;
    double progress =
        maxd(square_root(fall) - view->lag * chunk_species(view->plants, chunk)->fall_per_step, 0);
    return (float)(progress * progress);
}

static float stubble_of(const Plants *plants, const Chunk *chunk, size_t row, uint8_t state) {
    return state == SWARD_CUT ? to_float(stubble_height(chunk_species(plants, chunk)->height) *
                                         plants->rows.scale[row])
                              : 0;
}

static sward_status check_instances(const sward_instances_desc *desc, sward_error *error) {
    const int32_t four_byte_offsets[] = {desc->yaw, desc->scale,   desc->fall,    desc->dissolve,
                                         desc->id,  desc->species, desc->stubble, desc->body};
    bool all_fit = attribute_fits(desc->stride, desc->position, 3 * sizeof(float)) &&
                   attribute_fits(desc->stride, desc->bend, sizeof(Bend)) &&
                   attribute_fits(desc->stride, desc->rotation, 4 * sizeof(float)) &&
                   attribute_fits(desc->stride, desc->state, 1) &&
                   attribute_fits(desc->stride, desc->fire, 1);
    for (size_t i = 0; i < COUNT_OF(four_byte_offsets); i++)
        all_fit &= attribute_fits(desc->stride, four_byte_offsets[i], 4);
    if (!all_fit)
        return REJECT(error, "instances.stride",
                      "is too short for a value at its offset; give the size of a full instance");
    if (desc->capacity > 0 && !desc->buffer)
        return REJECT(error, "instances.buffer", "is NULL; give one, or a capacity of 0 to count");
    return SWARD_OK;
}

static void write_yaw_as_rotation(char *instance, int32_t offset, float yaw) {
    SinCos half = sward_sin_cos(yaw / 2);
    write_attribute(instance, offset, (float[]){0, (float)half.sin, 0, (float)half.cos},
                    4 * sizeof(float));
}

/* Overwrites what differs for a plant that has fallen as a body. */
static void write_fallen(sward_world *world, const sward_instances_desc *layout, char *instance,
                         const Chunk *chunk, size_t row) {
    uint8_t state = sward_plant_shown_state(world, row);
    write_attribute(instance, layout->bend, &(Bend){0, 0}, sizeof(Bend));
    write_attribute(instance, layout->fall, &(float){0}, sizeof(float));
    write_attribute(instance, layout->state, &state, 1);
    write_attribute(instance, layout->stubble,
                    &(float){stubble_of(&world->plants, chunk, row, state)}, sizeof(float));
    size_t body_row;
    if (!sward_find_fallen_body(world, row, &body_row))
        return;
    uint32_t id = world->bodies.rows.id[body_row];
    sward_pose pose;
    sward_pose_get(world, SWARD_LIST_BODIES, id, layout->blend, &pose, NULL);
    pose = sward_fallen_plant_pose(world, world->plants.rows.yaw[row], body_row, pose);
    Vec3f position = to_vec3f(vec3_sub(pose.position, layout->origin));
    sward_quaternion q = pose.rotation;
    write_attribute(instance, layout->position, &position, sizeof position);
    write_attribute(instance, layout->rotation,
                    (float[]){(float)q.x, (float)q.y, (float)q.z, (float)q.w}, 4 * sizeof(float));
    write_attribute(instance, layout->body, &id, sizeof id);
}

sward_status sward_instances_fill(sward_world *world, const sward_instances_desc *desc,
                                  size_t *count, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    sward_instances_desc layout;
    PlantView view;
    *count = 0;
    TRY(sward_desc_import(&instance_table, desc, &layout, error));
    TRY(check_instances(&layout, error));
    TRY(plant_view_init(&view, world, (Rect){layout.min, layout.max}, layout.only_species,
                        layout.blend, error));

    const PlantColumns *rows = &world->plants.rows;
    const Chunk *chunk;
    size_t selected = 0;
    EACH_IN_VIEW(row, chunk, &view) {
        if (selected++ >= layout.capacity)
            continue;
        char *instance = (char *)layout.buffer + (selected - 1) * layout.stride;
        const float position[] = {(float)(rows->x[row] - layout.origin.x),
                                  (float)(rows->y[row] - layout.origin.y),
                                  (float)(rows->z[row] - layout.origin.z)};
        Bend bend = interpolated_bend(&view, chunk, row);
        write_attribute(instance, layout.position, position, sizeof position);
        write_attribute(instance, layout.bend, &bend, sizeof bend);
        write_attribute(instance, layout.yaw, &rows->yaw[row], sizeof(float));
        write_attribute(instance, layout.scale, &rows->scale[row], sizeof(float));
        if (layout.fall != SWARD_UNWANTED)
            write_attribute(instance, layout.fall, &(float){interpolated_fall(&view, chunk, row)},
                            sizeof(float));
        write_attribute(instance, layout.dissolve, &rows->dissolve[row], sizeof(float));
        write_attribute(instance, layout.id, &rows->id[row], sizeof(uint32_t));
        write_attribute(instance, layout.species, &rows->species[row], sizeof(uint32_t));
        write_attribute(instance, layout.state, &rows->state[row], 1);
        write_attribute(instance, layout.fire, &rows->fire[row], 1);
        if (layout.stubble != SWARD_UNWANTED)
            write_attribute(instance, layout.stubble,
                            &(float){stubble_of(view.plants, chunk, row, rows->state[row])},
                            sizeof(float));
        if (layout.rotation != SWARD_UNWANTED)
            write_yaw_as_rotation(instance, layout.rotation, rows->yaw[row]);
        write_attribute(instance, layout.body, &(int32_t){-1}, sizeof(int32_t));
        if (plant_has_fallen_as_body(view.plants, row))
            write_fallen(world, &layout, instance, chunk, row);
    }
    *count = selected;
    return SWARD_OK;
}
