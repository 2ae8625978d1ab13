/* A reader for each type of field, and the loop over the members of an object. */
#include "scene/read_fields.h"

#include "base/number.h"
#include "base/suggestion.h"
#include "base/text.h"
#include "math/elementary.h"

#include <stdio.h>
#include <string.h>

#define FAIL_AT_NODE(reader, node, ...) \
    FAIL_AT_VALUE((reader)->json, node, (reader)->error, __VA_ARGS__)

void sward_set_type_error(const JsonReader *reader, const cJSON *node, const char *expected) {
    char list[48];
    snprintf(list, sizeof list, "a list of %lu", (unsigned long)sward_json_length(node));
    const char *found = cJSON_IsArray(node)    ? list
                        : cJSON_IsObject(node) ? "an object"
                        : cJSON_IsString(node) ? "text"
                        : cJSON_IsNumber(node) ? "a number"
                        : cJSON_IsBool(node)   ? "true or false"
                                               : "null";
    sward_json_set_error(reader->json, node, AT_VALUE, NULL, reader->error, "is %s; expected %s",
                         found, expected);
}

bool sward_json_is_comment(const cJSON *member) {
    return strcmp(member->string, "comment") == 0;
}

sward_status sward_read_validate(const JsonReader *reader, const cJSON *node,
                                 const FieldTable *table, const void *desc) {
    return sward_json_locate_error(reader->json, node,
                                   sward_fields_check(table, desc, table->name, reader->error),
                                   reader->error);
}

sward_status sward_read_alloc_list(const JsonReader *reader, const cJSON *node, size_t limit,
                                   size_t item_size, void **items, size_t *count) {
    if (node && !cJSON_IsArray(node))
        return fail_type_mismatch(reader, node, "a list in [ ]");
    *count = sward_json_length(node);
    if (*count > limit)
        return FAIL_AT_NODE(reader, node, "has %lu entries, over the limit of %lu; use fewer",
                            (unsigned long)*count, (unsigned long)limit);
    *items = sward_arena_allocate(reader->arena, *count, item_size);
    return *items ? SWARD_OK : NO_MEMORY(reader->error);
}

static sward_status read_number(const JsonReader *reader, const cJSON *node, const Field *range,
                                double *number) {
    if (!cJSON_IsNumber(node))
        return fail_type_mismatch(reader, node, "a number");
    *number = node->valuedouble;
    return sward_json_locate_error(reader->json, node,
                                   sward_field_check_number(range, *number, NULL, reader->error),
                                   reader->error);
}

static bool is_array_of_length(const cJSON *node, size_t length) {
    return cJSON_IsArray(node) && sward_json_length(node) == length;
}

/* Reads `first` and its following siblings as numbers. */
static sward_status read_numbers(const JsonReader *reader, const cJSON *first, const Field *range,
                                 double *numbers) {
    for (const cJSON *node = first; node; node = node->next)
        TRY(read_number(reader, node, range, numbers++));
    return SWARD_OK;
}

sward_status sward_read_coordinates(const JsonReader *reader, const cJSON *node, size_t length,
                                    const char *expected, double *numbers) {
    return is_array_of_length(node, length)
               ? read_numbers(reader, node->child, &sward_coordinate_range, numbers)
               : fail_type_mismatch(reader, node, expected);
}

static sward_status read_numeric_field(const JsonReader *reader, const cJSON *node,
                                       const Field *field, void *desc) {
    size_t count = field_components(field);
    double numbers[4] = {0};
    ASSERT(count <= COUNT_OF(numbers));
    if (count == 1 || (field->type == FIELD_RANGE && cJSON_IsNumber(node))) {
        TRY(read_number(reader, node, field, &numbers[0]));
        numbers[1] = numbers[0];
    } else if (is_array_of_length(node, count)) {
        TRY(read_numbers(reader, node->child, field, numbers));
    } else {
        char expected[48] = "a number or [min, max]";
        if (field->type != FIELD_RANGE)
            snprintf(expected, sizeof expected, "a list of %d numbers", (int)count);
        return fail_type_mismatch(reader, node, expected);
    }
    for (size_t i = 0; i < count; i++)
        sward_field_set_number(field, desc, i, numbers[i]);
    return SWARD_OK;
}

/* Reads 64 bits from a number or, since JSON numbers lose digits from 2^53, from a string of
 * digits. An error calls the value a `noun`. */
static sward_status read_uint64(const JsonReader *reader, const cJSON *node, const char *noun,
                                uint64_t *value) {
    const char *text = cJSON_GetStringValue(node);
    double number = node->valuedouble;
    if (text && sward_parse_unsigned(text, strlen(text), value))
        return SWARD_OK;
    if (!text && !cJSON_IsNumber(node))
        return fail_type_mismatch(reader, node, "a whole number");
    if (!text && number >= 0x1p53)
        return FAIL_AT_NODE(reader, node,
                            "is 2^53 or more, where JSON numbers lose digits; put it "
                            "in double quotes");
    if (text || number < 0 || number != (double)floor_to_int(number))
        return FAIL_AT_NODE(reader, node,
                            "is not a %s; use a whole number from 0 to 18446744073709551615", noun);
    *value = (uint64_t)number;
    return SWARD_OK;
}

static sward_status read_keyword_index(const JsonReader *reader, const cJSON *node,
                                       const Field *field, int *index) {
    if (!cJSON_IsString(node))
        return fail_type_mismatch(reader, node, "a word in double quotes");
    *index = sward_keyword_index(field->keywords, node->valuestring);
    if (*index >= 0)
        return SWARD_OK;
    Suggestion suggestion = {.typed = node->valuestring};
    for (size_t i = 0; field->keywords[i]; i++)
        sward_suggestion_add(&suggestion, field->keywords[i]);
    return FAIL_AT_NODE(reader, node, "unknown word \"%.80s\"; %s", suggestion.typed,
                        sward_suggestion_text(&suggestion));
}

static sward_status read_keyword(const JsonReader *reader, const cJSON *node, const Field *field,
                                 void *desc) {
    int index = 0;
    TRY(read_keyword_index(reader, node, field, &index));
    sward_field_set_number(field, desc, 0, index);
    return SWARD_OK;
}

static sward_status read_names(const JsonReader *reader, const cJSON *node, void *destination) {
    bool is_list = cJSON_IsArray(node);
    NameList list = {.count = is_list ? sward_json_length(node) : 1};
    if (list.count == 0)
        return fail_type_mismatch(reader, node, "at least one name");
    const char **names = sward_arena_allocate(reader->arena, list.count, sizeof *names);
    if (!names)
        return NO_MEMORY(reader->error);
    const cJSON *item = is_list ? node->child : node;
    for (size_t i = 0; i < list.count; i++, item = item->next) {
        if (!cJSON_IsString(item))
            return fail_type_mismatch(
                reader, item, is_list ? "a name in double quotes" : "a name, or a list of names");
        names[i] = item->valuestring;
    }
    list.names = names;
    memcpy(destination, &list, sizeof list);
    return SWARD_OK;
}

/* Reads a point from `first` and the one or two siblings that follow it. */
static sward_status read_point_from(const JsonReader *reader, const cJSON *first,
                                    sward_vec3 *point) {
    double coords[3] = {0};
    TRY(read_numbers(reader, first, &sward_coordinate_range, coords));
    *point = first->next->next ? (sward_vec3){coords[0], coords[1], coords[2]}
                               : (sward_vec3){coords[0], SWARD_ON_GROUND, coords[1]};
    return SWARD_OK;
}

sward_status sward_read_point(const JsonReader *reader, const cJSON *node, sward_vec3 *point) {
    if (!is_array_of_length(node, 2) && !is_array_of_length(node, 3))
        return fail_type_mismatch(reader, node, "[x, z] or [x, y, z]");
    return read_point_from(reader, node->child, point);
}

static sward_status read_path(const JsonReader *reader, const cJSON *node, sward_path *path) {
    void *buffer;
    TRY(sward_read_alloc_list(reader, node, MAX_ENTITIES, sizeof(sward_waypoint), &buffer,
                              &path->count));
    if (path->count == 0)
        return fail_type_mismatch(reader, node, "at least one [t, x, z] or [t, x, y, z]");
    sward_waypoint *point = buffer;
    path->points = point;
    for (const cJSON *item = node->child; item; item = item->next, point++) {
        if (!is_array_of_length(item, 3) && !is_array_of_length(item, 4))
            return fail_type_mismatch(reader, item, "[t, x, z] or [t, x, y, z]");
        TRY(read_number(reader, item->child, &sward_time_range, &point->time));
        TRY(read_point_from(reader, item->child->next, &point->position));
    }
    return SWARD_OK;
}

static sward_status read_direction(const JsonReader *reader, const cJSON *node,
                                   sward_direction *direction) {
    if (cJSON_IsNumber(node))
        return read_number(reader, node, &sward_angle_range, &direction->degrees);
    if (!cJSON_IsArray(node) || !node->child)
        return fail_type_mismatch(reader, node, "degrees, or [[t, degrees], ...]");
    void *buffer;
    TRY(sward_read_alloc_list(reader, node, MAX_ENTITIES, sizeof(sward_turn), &buffer,
                              &direction->count));
    sward_turn *turn = buffer;
    direction->turns = turn;
    for (const cJSON *item = node->child; item; item = item->next, turn++) {
        if (!is_array_of_length(item, 2))
            return fail_type_mismatch(reader, item, "[t, degrees]");
        TRY(read_number(reader, item->child, &sward_time_range, &turn->time));
        TRY(read_number(reader, item->child->next, &sward_angle_range, &turn->degrees));
    }
    return SWARD_OK;
}

static sward_status read_curve(const JsonReader *reader, const cJSON *node, const Field *field,
                               sward_wind_curve *curve) {
    if (cJSON_IsNumber(node))
        return read_number(reader, node, field, &curve->constant);
    if (cJSON_IsString(node) && field->keywords) {
        int index = 0;
        TRY(read_keyword_index(reader, node, field, &index));
        curve->named = (sward_named_curve)(index + 1);
        return SWARD_OK;
    }
    if (!cJSON_IsArray(node) || !node->child)
        return fail_type_mismatch(reader, node,
                                  field->keywords
                                      ? "a number, [[wind, value], ...] or a curve's name"
                                      : "a number, or [[wind, value], ...]");
    void *buffer;
    TRY(sward_read_alloc_list(reader, node, MAX_ENTITIES, sizeof(sward_curve_point), &buffer,
                              &curve->count));
    sward_curve_point *point = buffer;
    curve->points = point;
    Field range = curve_point_range(field);
    for (const cJSON *item = node->child; item; item = item->next, point++) {
        if (!is_array_of_length(item, 2))
            return fail_type_mismatch(reader, item, "[wind in m/s, value]");
        TRY(read_number(reader, item->child, &sward_wind_range, &point->wind));
        TRY(read_number(reader, item->child->next, &range, &point->value));
    }
    return SWARD_OK;
}

sward_status sward_read_polygon(const JsonReader *reader, const cJSON *node,
                                sward_polygon *polygon) {
    void *buffer;
    TRY(sward_read_alloc_list(reader, node, MAX_ENTITIES, sizeof(sward_vec2), &buffer,
                              &polygon->count));
    sward_vec2 *corner = buffer;
    polygon->corners = corner;
    for (const cJSON *item = node->child; item; item = item->next) {
        double coords[2] = {0};
        TRY(sward_read_coordinates(reader, item, 2, "[x, z]", coords));
        *corner++ = (sward_vec2){coords[0], coords[1]};
    }
    return SWARD_OK;
}

static sward_status read_object_list(const JsonReader *reader, const cJSON *node,
                                     const FieldTable *table, void *destination) {
    void *buffer;
    FieldList list;
    TRY(sward_read_alloc_list(reader, node, MAX_ENTITIES, table->size, &buffer, &list.count));
    list.items = buffer;
    memcpy(destination, &list, sizeof list);
    char *object = buffer;
    for (const cJSON *item = node->child; item; item = item->next, object += table->size) {
        sward_fields_reset(table, object);
        TRY(sward_read_object(reader, item, table, object));
    }
    return SWARD_OK;
}

sward_status sward_read_field(const JsonReader *reader, const cJSON *node, const Field *field,
                              void *desc) {
    void *destination = (char *)desc + field->offset;
    switch (field->type) {
    case FIELD_BOOL:
        *(bool *)destination = cJSON_IsTrue(node);
        return cJSON_IsBool(node) ? SWARD_OK : fail_type_mismatch(reader, node, "true or false");
    case FIELD_SWITCH:
        *(sward_switch *)destination = cJSON_IsTrue(node) ? SWARD_ON : SWARD_OFF;
        return cJSON_IsBool(node) ? SWARD_OK : fail_type_mismatch(reader, node, "true or false");
    case FIELD_INT:
    case FIELD_REAL:
    case FIELD_RANGE:
        return read_numeric_field(reader, node, field, desc);
    case FIELD_SEED:
        return read_uint64(reader, node, "seed", destination);
    case FIELD_USER:
        return read_uint64(reader, node, "user value", destination);
    case FIELD_OWN_SEED:
        ((sward_own_seed *)destination)->given = true;
        return read_uint64(reader, node, "seed", &((sward_own_seed *)destination)->value);
    case FIELD_TEXT:
        *(const char **)destination = node->valuestring;
        return cJSON_IsString(node) ? SWARD_OK
                                    : fail_type_mismatch(reader, node, "text in double quotes");
    case FIELD_NAMES:
        return read_names(reader, node, destination);
    case FIELD_ENUM:
        return read_keyword(reader, node, field, desc);
    case FIELD_POSITION:
        return sward_read_point(reader, node, destination);
    case FIELD_PATH:
        return read_path(reader, node, destination);
    case FIELD_DIRECTION:
        return read_direction(reader, node, destination);
    case FIELD_CURVE:
        return read_curve(reader, node, field, destination);
    case FIELD_LIST:
        return read_object_list(reader, node, field->table, destination);
    case FIELD_POLYGON:
        return sward_read_polygon(reader, node, destination);
    case FIELD_OBJECT:
        /* An implicit first field is a GIVEN_FIELD, which records that the object is present. */
        if (field->table->fields[0].implicit)
            *(bool *)destination = true;
        return sward_read_object(reader, node, field->table, destination);
    case FIELD_AREA:
    case FIELD_ARRAY:
    case FIELD_CUSTOM:
        break;
    }
    return SWARD_OK;
}

static sward_status fail_unknown_key(const JsonReader *reader, const cJSON *member,
                                     const FieldTable *table) {
    Suggestion suggestion = {.typed = member->string};
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++)
        if (!field->implicit)
            sward_suggestion_add(&suggestion, field->name);
    sward_suggestion_add(&suggestion, "comment");
    return FAIL_AT_KEY(reader->json, member, reader->error, "unknown key; %s",
                       sward_suggestion_text(&suggestion));
}

sward_status sward_read_object(const JsonReader *reader, const cJSON *node, const FieldTable *table,
                               void *desc) {
    if (!cJSON_IsObject(node))
        return fail_type_mismatch(reader, node, "an object in { }");
    uint64_t seen = 0; /* a bit for each field */
    for (const cJSON *member = node->child; member; member = member->next) {
        if (sward_json_is_comment(member))
            continue;
        size_t index = 0;
        const Field *field;
        while ((field = sward_field_at(table, index)) &&
               (field->implicit || strcmp(field->name, member->string) != 0))
            index++;
        if (!field)
            return fail_unknown_key(reader, member, table);
        ASSERT(index < 64);
        if (seen >> index & 1)
            return FAIL_AT_KEY(reader->json, member, reader->error,
                               "duplicate key; keep one of them");
        seen |= (uint64_t)1 << index;
        TRY(sward_read_field(reader, member, field, desc));
    }
    return SWARD_OK;
}
