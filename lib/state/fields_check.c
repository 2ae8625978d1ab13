/* Validates descriptions against their field tables. Scenes and the C API share these checks, so
 * they give the same messages. */
#include "base/number.h"
#include "base/suggestion.h"
#include "base/text.h"
#include "math/elementary.h"
#include "state/area.h"

#include <stdio.h>

const Field sward_coordinate_range = {.type = FIELD_REAL, COORDINATE_RANGE};
const Field sward_time_range = {.type = FIELD_REAL, TIME_RANGE};
const Field sward_angle_range = {.type = FIELD_REAL, ANGLE_RANGE};
const Field sward_wind_range = {.type = FIELD_REAL, .max = 1000, .unit = "m/s"};
static const Field length_range = {.type = FIELD_REAL, LENGTH_RANGE};

/* Prefixes "key.child" to an error's key. Checks run often and seldom fail, so the path to a bad
 * value is built only as the error returns through each level. */
static sward_status reject_in(const char *key, const char *child, sward_error *error) {
    return REJECT_NESTED(error, sward_key_path(key, child).text);
}

static sward_status reject_item(const char *list, size_t index, sward_error *error) {
    char item[NUMBER_TEXT_SIZE];
    snprintf(item, sizeof item, "%lu", (unsigned long)index);
    return reject_in(list, item, error);
}

sward_status sward_field_check_number(const Field *field, double number, const char *key,
                                      sward_error *error) {
    if (!(number >= field->min && number <= field->max) && !(field->allow_zero && number == 0))
        return REJECT(error, key, "%s is out of range; use %s%s to %s%s%s", NUMBER(number),
                      field->allow_zero ? "0, or " : "", NUMBER(field->min), NUMBER(field->max),
                      field->unit ? " " : "", field->unit ? field->unit : "");
    if (field->type == FIELD_INT && number != (int32_t)number)
        return REJECT(error, key, "%s is not a whole number; round it", NUMBER(number));
    return SWARD_OK;
}

static sward_status check_coordinate(double number, const char *key, sward_error *error) {
    return sward_field_check_number(&sward_coordinate_range, number, key, error);
}

sward_status sward_check_position(sward_vec3 point, sward_error *error) {
    TRY(check_coordinate(point.x, NULL, error));
    TRY(check_coordinate(point.z, NULL, error));
    return point.y == SWARD_ON_GROUND ? SWARD_OK : check_coordinate(point.y, NULL, error);
}

/* Checks a keyframe's time. `previous_time` is negative for the first keyframe. */
static sward_status check_time(double time, double previous_time, sward_error *error) {
    TRY(sward_field_check_number(&sward_time_range, time, NULL, error));
    if (time <= previous_time)
        return REJECT(error, NULL, "time %s does not come after %s; list the points in time order",
                      NUMBER(time), NUMBER(previous_time));
    return SWARD_OK;
}

static sward_status check_direction(const sward_direction *direction, sward_error *error) {
    const sward_turn *turns = direction->turns;
    if (direction->count > 0 && !turns)
        return REJECT(error, NULL, "has a count but no turns");
    for (size_t i = 0; i < direction->count; i++)
        if (check_time(turns[i].time, i > 0 ? turns[i - 1].time : -1, error) != SWARD_OK ||
            sward_field_check_number(&sward_angle_range, turns[i].degrees, NULL, error) != SWARD_OK)
            return reject_item(NULL, i, error);
    return sward_field_check_number(&sward_angle_range, direction->degrees, NULL, error);
}

static sward_status check_curve_point(const Field *field, const sward_wind_curve *curve,
                                      size_t index, sward_error *error) {
    const sward_curve_point *point = &curve->points[index];
    TRY(sward_field_check_number(&sward_wind_range, point->wind, NULL, error));
    if (index > 0 && point->wind <= point[-1].wind)
        return REJECT(error, NULL,
                      "wind %s is not above %s; list the points in order of rising wind",
                      NUMBER(point->wind), NUMBER(point[-1].wind));
    Field range = curve_point_range(field);
    return sward_field_check_number(&range, point->value, NULL, error);
}

static sward_status check_curve(const Field *field, const sward_wind_curve *curve,
                                sward_error *error) {
    uint32_t name_count = 0;
    while (field->keywords && field->keywords[name_count])
        name_count++;
    if ((uint32_t)curve->named > name_count)
        return REJECT(error, NULL, "has no named curve %d", (int)curve->named);
    if ((curve->count > 0) + (curve->constant != 0) + (curve->named != SWARD_CURVE_UNNAMED) > 1)
        return REJECT(error, NULL, "has more than one of points, constant and named; keep one");
    if (curve->count > 0 && !curve->points)
        return REJECT(error, NULL, "has a count but no points");
    for (size_t i = 0; i < curve->count; i++)
        if (check_curve_point(field, curve, i, error) != SWARD_OK)
            return reject_item(NULL, i, error);
    return curve->constant == 0 ? SWARD_OK
                                : sward_field_check_number(field, curve->constant, NULL, error);
}

static sward_status check_waypoint(const sward_path *path, size_t index, sward_error *error) {
    const sward_waypoint *point = &path->points[index];
    TRY(check_time(point->time, index > 0 ? point[-1].time : -1, error));
    TRY(sward_check_position(point->position, error));
    if (index > 0 &&
        (point->position.y == SWARD_ON_GROUND) != (point[-1].position.y == SWARD_ON_GROUND))
        return REJECT(error, NULL, "mixes points with and without y; give it in all or in none");
    return SWARD_OK;
}

static sward_status check_path(const sward_path *path, sward_error *error) {
    if (path->count > 0 && !path->points)
        return REJECT(error, NULL, "has a count but no points");
    for (size_t i = 0; i < path->count; i++)
        if (check_waypoint(path, i, error) != SWARD_OK)
            return reject_item(NULL, i, error);
    return SWARD_OK;
}

static sward_status check_rect(const double *rect, sward_error *error) {
    for (size_t i = 0; i < 4; i++)
        TRY(check_coordinate(rect[i], "rect", error));
    if (rect[0] >= rect[2] || rect[1] >= rect[3])
        return REJECT(error, "rect", "is empty; give [x0, z0, x1, z1] with x0 < x1 and z0 < z1");
    return SWARD_OK;
}

static sward_status check_points(sward_polygon polygon, sward_error *error) {
    if (polygon.count > 0 && !polygon.corners)
        return REJECT(error, NULL, "has a count but no points");
    for (size_t i = 0; i < polygon.count; i++)
        if (sward_check_position((sward_vec3){polygon.corners[i].x, 0, polygon.corners[i].z},
                                 error) != SWARD_OK)
            return reject_item(NULL, i, error);
    return SWARD_OK;
}

sward_status sward_check_polygon(sward_polygon polygon, sward_error *error) {
    return polygon.count < 3 ? REJECT(error, NULL, "has fewer than 3 corners; give at least 3")
                             : check_points(polygon, error);
}

static sward_status check_list(const FieldTable *table, FieldList list, sward_error *error) {
    if (list.count > 0 && !list.items)
        return REJECT(error, NULL, "has a count but no items");
    for (size_t i = 0; i < list.count; i++)
        if (sward_fields_check(table, list.items + i * table->size, NULL, error) != SWARD_OK)
            return reject_item(NULL, i, error);
    return SWARD_OK;
}

static sward_status check_line(const sward_area *area, sward_error *error) {
    if (area->polygon_count < 2 || area->polygon_count > MAX_LINE_POINTS)
        return REJECT(error, "line", "needs from 2 to %d points, and has %lu", MAX_LINE_POINTS,
                      (unsigned long)area->polygon_count);
    if (check_points((sward_polygon){area->polygon, area->polygon_count}, error) != SWARD_OK)
        return REJECT_NESTED(error, "line");
    return sward_field_check_number(&length_range, area_line_width(area), "width", error);
}

sward_status sward_check_area(const sward_area *area, sward_error *error) {
    switch (area->kind) {
    case SWARD_AREA_WORLD:
    case SWARD_AREA_FORESTS:
    case SWARD_AREA_MASK:
        return SWARD_OK;
    case SWARD_AREA_RECT:
        return check_rect(area->rect, error);
    case SWARD_AREA_CIRCLE:
        TRY(check_coordinate(area->circle[0], "circle", error));
        TRY(check_coordinate(area->circle[1], "circle", error));
        return sward_field_check_number(&length_range, area->circle[2], "circle", error);
    case SWARD_AREA_POLYGON:
        return sward_check_polygon((sward_polygon){area->polygon, area->polygon_count}, error) ==
                       SWARD_OK
                   ? SWARD_OK
                   : REJECT_NESTED(error, "polygon");
    case SWARD_AREA_RIVERBANKS:
        return sward_field_check_number(&length_range, area->riverbanks, "riverbanks", error);
    case SWARD_AREA_LINE:
        return check_line(area, error);
    }
    return REJECT(error, "kind", "is not a sward_area_kind");
}

static sward_status reject_missing(const Field *field, sward_error *error) {
    return REJECT(error, NULL, "is missing; give it. %s", field->help);
}

/* Whether a field has its default value. It must be numeric, a direction, or an object made of such
 * fields. */
static bool is_default(const Field *field, const void *desc) {
    const void *member = (const char *)desc + field->offset;
    const sward_direction *direction = member;
    if (field->type == FIELD_DIRECTION)
        return direction->count == 0 && direction->degrees == 0;
    if (field->type == FIELD_OBJECT) {
        bool all_default = true;
        for (size_t i = 0; i < field->table->count; i++)
            all_default &= is_default(&field->table->fields[i], member);
        return all_default;
    }
    for (size_t i = 0; i < field_components(field); i++)
        if (sward_field_number(field, desc, i) != field->default_value[i])
            return false;
    return true;
}

static sward_status check_numbers(const Field *field, const void *desc, sward_error *error) {
    if (sward_field_is_auto(field, desc))
        return SWARD_OK;
    if (!field->from_preset && is_default(field, desc))
        return field->required ? reject_missing(field, error) : SWARD_OK;

    for (size_t i = 0; i < field_components(field); i++)
        TRY(sward_field_check_number(field, sward_field_number(field, desc, i), NULL, error));
    if (field->type != FIELD_RANGE)
        return SWARD_OK;
    double min = sward_field_number(field, desc, 0), max = sward_field_number(field, desc, 1);
    if (min > max)
        return REJECT(error, NULL, "the minimum %s is above the maximum %s; write [min, max]",
                      NUMBER(min), NUMBER(max));
    return SWARD_OK;
}

static sward_status check_enum(const Field *field, double index, sward_error *error) {
    Suggestion suggestion = {.typed = ""};
    for (size_t i = 0; field->keywords[i]; i++)
        if (index == (double)i)
            return SWARD_OK;
    for (size_t i = 0; field->keywords[i]; i++)
        sward_suggestion_add(&suggestion, field->keywords[i]);
    return REJECT(error, NULL, "is %s; %s",
                  index == field->default_value[0] ? "missing" : "unknown",
                  sward_suggestion_text(&suggestion));
}

static sward_status check_text(const Field *field, const char *text, sward_error *error) {
    if (!text)
        return field->required ? reject_missing(field, error) : SWARD_OK;
    if (!text[0])
        return REJECT(error, NULL, "is empty; write some text, or leave the key out");
    return sward_is_utf8(text) ? SWARD_OK : REJECT(error, NULL, "is not UTF-8; convert it");
}

static sward_status check_names(const Field *field, NameList list, sward_error *error) {
    if (list.count > 0 && !list.names)
        return REJECT(error, NULL, "has a count but no names");
    for (size_t i = 0; i < list.count; i++)
        if (check_text(field, list.names[i] ? list.names[i] : "", error) != SWARD_OK)
            return reject_item(NULL, i, error);
    return SWARD_OK;
}

static sward_status check_field(const Field *field, const void *desc, sward_error *error) {
    const void *member = (const char *)desc + field->offset;
    const sward_vec3 *position = member;
    const sward_polygon *polygon = member;
    switch (field->type) {
    case FIELD_SWITCH:
        return absd(sward_field_number(field, desc, 0)) <= 1
                   ? SWARD_OK
                   : REJECT(error, NULL, "is not a sward_switch");
    case FIELD_INT:
    case FIELD_REAL:
    case FIELD_RANGE:
        return check_numbers(field, desc, error);
    case FIELD_TEXT:
        return check_text(field, *(const char *const *)member, error);
    case FIELD_NAMES:
        return check_names(field, name_list(member), error);
    case FIELD_ENUM:
        return check_enum(field, sward_field_number(field, desc, 0), error);
    case FIELD_POSITION:
        /* A path can replace the position, so the entity list decides whether it is missing. */
        return position->x == SWARD_AUTO && position->z == SWARD_AUTO
                   ? SWARD_OK
                   : sward_check_position(*position, error);
    case FIELD_DIRECTION:
        return check_direction(member, error);
    case FIELD_CURVE:
        return check_curve(field, member, error);
    case FIELD_PATH:
        return check_path(member, error);
    case FIELD_LIST:
        return check_list(field->table, field_list(member), error);
    case FIELD_ARRAY:
        return field_list(member).count > 0 && !field_list(member).items
                   ? REJECT(error, NULL, "has a count but no items")
                   : SWARD_OK;
    case FIELD_POLYGON:
        if (field->allow_zero)
            return check_points(*polygon, error);
        return polygon->corners || polygon->count > 0 ? sward_check_polygon(*polygon, error)
                                                      : SWARD_OK;
    case FIELD_AREA:
        return sward_check_area(member, error);
    case FIELD_OBJECT:
        return sward_fields_check(field->table, member, NULL, error);
    default:
        return SWARD_OK;
    }
}

/* Checks a field that applies to the object's variant, and requires any other field to be at its
 * default. `tag` is the ENUM field that selects the variant, or NULL if none has come yet. */
static sward_status check_for_variant(const Field *field, const Field *tag, const void *desc,
                                      sward_error *error) {
    size_t keyword = tag ? (size_t)sward_field_number(tag, desc, 0) : 0;
    if (!tag || !field->variants || (field->variants & VARIANT(keyword)))
        return check_field(field, desc, error);
    if (is_default(field, desc))
        return SWARD_OK;
    return REJECT(error, NULL, "means nothing for the %s \"%s\"; remove it", tag->name,
                  tag->keywords[keyword]);
}

sward_status sward_fields_check(const FieldTable *table, const void *desc, const char *key,
                                sward_error *error) {
    const Field *field, *tag = NULL;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++) {
        if (check_for_variant(field, tag, desc, error) != SWARD_OK)
            return reject_in(key, field->name, error);
        if (!tag && field->type == FIELD_ENUM)
            tag = field;
    }
    if (table->check && table->check(desc, error) != SWARD_OK)
        return reject_in(key, NULL, error);
    return SWARD_OK;
}
