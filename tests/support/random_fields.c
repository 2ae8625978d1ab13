#include "support/random_fields.h"

#include "math/random.h"

#include <sward/areas.h>

double gen_uniform(GenState *gen, double low, double high) {
    return lerp(low, high, random_unit(gen->key, gen->counter++));
}

uint32_t gen_below(GenState *gen, size_t count) {
    return (uint32_t)gen_uniform(gen, 0, (double)count);
}

uint64_t gen_user(GenState *gen) {
    return UINT64_MAX - gen_below(gen, 1000) + gen->user_offset;
}

sward_vec3 gen_position(GenState *gen) {
    sward_vec3 point = {gen_uniform(gen, 0, WORLD_SIZE), SWARD_ON_GROUND, 0};
    point.z = gen_uniform(gen, 0, WORLD_SIZE);
    return point;
}

sward_vec3 gen_vector(GenState *gen, double max_component) {
    sward_vec3 vector = {gen_uniform(gen, -max_component, max_component), 0, 0};
    vector.y = gen_uniform(gen, -max_component, max_component);
    vector.z = gen_uniform(gen, -max_component, max_component);
    return vector;
}

sward_polygon gen_polygon(GenState *gen) {
    sward_vec3 center = gen_position(gen);
    for (size_t i = 0; i < COUNT_OF(gen->corners); i++)
        gen->corners[i] = vec2_mul_add(vec3_xz(center), sward_direction_from_yaw(90.0 * (double)i),
                                       gen_uniform(gen, 2, 8));
    return (sward_polygon){gen->corners, COUNT_OF(gen->corners)};
}

/* Returns a value for one component of a field: near its default, or with `full_range` sometimes
 * anywhere up to its maximum. Times fall in the next few seconds, so that the entity acts. */
static double gen_field_number(GenState *gen, const Field *field, size_t index) {
    if (field->role == ROLE_START)
        return gen->now + gen_uniform(gen, 0, 0.5);
    if (field->role == ROLE_END)
        return gen->now + gen_uniform(gen, 0.5, 3);
    double default_value = field->default_value[index], number;
    if (gen->full_range && gen_below(gen, 3) == 0)
        number =
            gen_below(gen, 4) == 0 ? field->max : field->max * sward_exp(gen_uniform(gen, -25, 0));
    else
        number = (default_value > 0 && default_value <= field->max ? default_value : 1.5) *
                 gen_uniform(gen, 0.3, 2) *
                 (field->unit && strcmp(field->unit, "m/s") == 0 ? 8 : 1);
    number = clamp(field->min < 0 && gen_below(gen, 2) ? -number : number, field->min, field->max);
    return field->type == FIELD_INT ? (double)round_to_int(number) : number;
}

static sward_wind_curve gen_curve(GenState *gen, const Field *field) {
    static const sward_curve_point speeds[] = {{2, 0}, {6, 9}, {20, 30}},
                                   shapes[] = {{0, 1}, {15, 20}};
    uint32_t kind = gen_below(gen, field->keywords ? 4 : 2);
    if (kind == 0)
        return (sward_wind_curve){.constant = gen_field_number(gen, field, 0)};
    if (kind == 1)
        return field->keywords ? (sward_wind_curve){speeds, COUNT_OF(speeds)}
                               : (sward_wind_curve){shapes, COUNT_OF(shapes)};
    return (sward_wind_curve){.named =
                                  kind == 2 ? SWARD_CURVE_NATURAL_GRASS : SWARD_CURVE_CUT_GRASS};
}

static void gen_field(GenState *gen, const Field *field, void *desc) {
    void *destination = (char *)desc + field->offset;
    if (field->type == FIELD_BOOL) {
        *(bool *)destination = field->implicit || gen_below(gen, 2);
    } else if (field->type == FIELD_SWITCH) {
        *(sward_switch *)destination = gen_below(gen, 2) ? SWARD_ON : SWARD_OFF;
    } else if (field->type == FIELD_USER) {
        *(uint64_t *)destination = gen_user(gen);
    } else if (field->type == FIELD_POSITION) {
        *(sward_vec3 *)destination = gen_position(gen);
    } else if (field->type == FIELD_POLYGON) {
        *(sward_polygon *)destination = gen_polygon(gen);
    } else if (field->type == FIELD_CURVE) {
        *(sward_wind_curve *)destination = gen_curve(gen, field);
    } else if (field->role == ROLE_REPEAT) {
        *(sward_repeat *)destination = (sward_repeat){{2, 1, 2}, .step = {1.1, 0, 1.3}};
    } else if (field->type == FIELD_OBJECT) {
        gen_fields(gen, field->table, destination);
    } else if (field->type == FIELD_REAL || field->type == FIELD_INT ||
               field->type == FIELD_RANGE) {
        for (size_t i = 0; i < field_components(field); i++)
            sward_field_set_number(field, desc, i, gen_field_number(gen, field, i));
        if (field->type == FIELD_RANGE)
            ((sward_range *)destination)->max =
                maxd(((sward_range *)destination)->min, ((sward_range *)destination)->max);
    }
}

void gen_fields(GenState *gen, const FieldTable *table, void *desc) {
    uint32_t variant = 0;
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++) {
        /* Four random numbers would hardly ever make a unit quaternion. */
        bool is_quaternion =
            table == &sward_body_fields && field->offset == offsetof(sward_body_desc, rotation);
        bool applies = (!field->variants || field->variants & VARIANT(variant)) && !is_quaternion;
        /* Rain that began at once would often cover the world before its fire was lit. */
        bool is_rain_start = table == &sward_rain_fields && field->role == ROLE_START;
        bool is_needed = field->required || field->implicit || is_rain_start;
        if (field->type == FIELD_ENUM && sward_field_number(field, desc, 0) < 0)
            sward_field_set_number(field, desc, 0, gen_below(gen, 3));
        if (field->type == FIELD_ENUM)
            variant = (uint32_t)sward_field_number(field, desc, 0);
        else if (applies && (is_needed || gen_below(gen, 3) == 0))
            gen_field(gen, field, desc);
    }
}

void gen_path(GenState *gen, const FieldTable *table, void *desc) {
    const Field *field, *position = NULL;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++) {
        position = field->role == ROLE_POSITION ? field : position;
        if (field->role != ROLE_PATH || !position)
            continue;
        for (size_t k = 0; k < 2; k++)
            gen->path[k] = (sward_waypoint){gen->now + 2.0 * (double)k, gen_position(gen)};
        *(sward_path *)((char *)desc + field->offset) = (sward_path){gen->path, 2};
        *(sward_vec3 *)((char *)desc + position->offset) =
            (sward_vec3){SWARD_AUTO, SWARD_AUTO, SWARD_AUTO};
    }
}

sward_area gen_area(GenState *gen) {
    sward_polygon outline = gen_polygon(gen);
    uint32_t kind = gen_below(gen, 4);
    if (kind == 0)
        return sward_mask_area((sward_mask_id){gen_below(gen, 3)});
    if (kind == 1)
        return sward_line_area(outline.corners, outline.count, gen_uniform(gen, 0.5, 4));
    return (sward_area){SWARD_AREA_POLYGON, .polygon = outline.corners,
                        .polygon_count = outline.count};
}
