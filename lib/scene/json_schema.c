/* Writes the JSON Schema of a scene, from the same field tables that the reader uses. */
#include "base/number.h"
#include "mesh/mesh_fields.h"
#include "platform/float_env.h"
#include "scene/scene.h"
#include "world/world.h"

#include <stdarg.h>
#include <stdio.h>

typedef struct SchemaWriter {
    sward_text_visitor *print;
    void *context;
    int depth;
} SchemaWriter;

/* Prints formatted text, with every single quote turned into a double quote. */
static void emit(const SchemaWriter *writer, const char *format, ...) PRINTF_LIKE(2);
static void emit(const SchemaWriter *writer, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\''));)
        *quote = '"';
    writer->print(writer->context, text);
}

static void emit_string(const SchemaWriter *writer, const char *text) {
    emit(writer, "'");
    for (; *text; text++)
        writer->print(writer->context, *text == '"' ? "\\\"" : (char[]){*text, 0});
    emit(writer, "'");
}

#define NUMBER_ARRAY(min_items, max_items)                                  \
    "'type': 'array', 'items': {'type': 'number'}, 'minItems': " #min_items \
    ", 'maxItems': " #max_items
#define ARRAY_OF(item) "'type': 'array', 'items': {" item "}"
#define POINT_ARRAY ARRAY_OF(NUMBER_ARRAY(2, 2))
#define UINT64_SCHEMA "'type': ['integer', 'string'], 'minimum': 0, 'pattern': '^[0-9]+$'"

/* clang-format off */
#define MASK_SCHEMA \
    "'type': 'object', 'additionalProperties': false, 'required': ['file'], 'properties': {" \
    "'comment': {}, 'file': {'type': 'string'}, " \
    "'values': {" ARRAY_OF("'type': 'number'") ", 'minItems': 1}, " \
    "'channel': {'enum': ['r', 'g', 'b', 'a', 'red', 'green', 'blue', 'alpha']}}"
#define AREA_SCHEMA \
    "'anyOf': [{'const': 'forests'}, {'type': 'object', 'additionalProperties': false, " \
    "'properties': {'comment': {}, 'rect': {" NUMBER_ARRAY(4, 4) "}, " \
    "'circle': {" NUMBER_ARRAY(3, 3) "}, 'polygon': {" POINT_ARRAY "}, " \
    "'riverbanks': {'type': 'number'}, 'line': {" POINT_ARRAY ", 'minItems': 2}, " \
    "'width': {'type': 'number'}, 'mask': {" MASK_SCHEMA "}}}]"
/* clang-format on */

static const char *const type_schemas[] = {
    [FIELD_BOOL] = "'type': 'boolean'",
    [FIELD_SWITCH] = "'type': 'boolean'",
    [FIELD_SEED] = UINT64_SCHEMA,
    [FIELD_OWN_SEED] = UINT64_SCHEMA,
    [FIELD_USER] = UINT64_SCHEMA,
    [FIELD_TEXT] = "'type': 'string', 'minLength': 1",
    [FIELD_NAMES] = "'type': ['string', 'array'], 'minLength': 1, 'minItems': 1, "
                    "'items': {'type': 'string', 'minLength': 1}",
    [FIELD_POSITION] = NUMBER_ARRAY(2, 3),
    [FIELD_PATH] = ARRAY_OF(NUMBER_ARRAY(3, 4)) ", 'minItems': 1",
    [FIELD_DIRECTION] = "'anyOf': [{'type': 'number'}, {" POINT_ARRAY ", 'minItems': 1}]",
    [FIELD_POLYGON] = POINT_ARRAY,
    [FIELD_AREA] = AREA_SCHEMA,
};

typedef enum ContainerKind {
    CONTAINER_NONE,
    CONTAINER_ARRAY,
    CONTAINER_MAP
} ContainerKind;

/* The schema of a field's value: a literal fragment, or a table of fields with the container
 * that holds its objects. */
typedef struct FieldSchema {
    const char *key, *fragment;
    const FieldTable *table;
    ContainerKind container;
} FieldSchema;

/* Every FIELD_CUSTOM field that is not a list of entities needs a row here. Rows are matched by
 * key alone, whichever table the field is in. */
static const FieldSchema custom_schemas[] = {
    {"heights", .fragment = ARRAY_OF(ARRAY_OF("'type': 'number'"))},
    {"positions", .fragment = ARRAY_OF(NUMBER_ARRAY(2, 3))},
    {"exclude", .fragment = ARRAY_OF(AREA_SCHEMA)},
    {"mix", .fragment = "'type': 'object', 'properties': {'comment': {}}, "
                        "'additionalProperties': {'type': 'number', 'minimum': 0}"},
    {"shapes", .fragment = ARRAY_OF(POINT_ARRAY)},
    {"points", .fragment = ARRAY_OF(NUMBER_ARRAY(3, 3))},
    {"triangles", .fragment = ARRAY_OF(ARRAY_OF(
                      "'type': 'integer', 'minimum': 0") ", 'minItems': 3, 'maxItems': 3")},
    {"axes", .fragment = ARRAY_OF("'type': 'string'") ", 'minItems': 3, 'maxItems': 3"},
    {"mesh", .table = &sward_scene_mesh_fields},
    {"terrain", .table = &sward_scene_terrain_fields},
    {"wind", .table = &sward_scene_wind_fields},
    {"force_weights", .table = &sward_force_weights_fields},
    {"changes", NULL, &sward_scene_wind_change_fields, CONTAINER_ARRAY},
    {"name", .fragment = "'type': 'string'"},
    {"rivers", NULL, &sward_river_fields, CONTAINER_ARRAY},
    {"lakes", NULL, &sward_lake_fields, CONTAINER_ARRAY},
    {"forests", NULL, &sward_forest_fields, CONTAINER_ARRAY},
    {"plants", NULL, &sward_scene_plants_fields, CONTAINER_ARRAY},
    {"expect", NULL, &sward_expect_fields, CONTAINER_ARRAY},
    {"species", NULL, &sward_scene_species_fields, CONTAINER_MAP},
};

static FieldSchema find_field_schema(const Field *field) {
    if (field->table)
        return (FieldSchema){NULL, NULL, field->table,
                             field->type == FIELD_LIST ? CONTAINER_ARRAY : CONTAINER_NONE};
    if (field->type != FIELD_CUSTOM)
        return (FieldSchema){
            .fragment = field->type < COUNT_OF(type_schemas) ? type_schemas[field->type] : NULL};
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++)
        if (strcmp(sward_entity_types[i]->fields->name, field->name) == 0)
            return (FieldSchema){.table = scene_fields_of(sward_entity_types[i]),
                                 .container = CONTAINER_ARRAY};
    for (size_t i = 0; i < COUNT_OF(custom_schemas); i++)
        if (strcmp(custom_schemas[i].key, field->name) == 0)
            return custom_schemas[i];
    ASSERT(false);
    return (FieldSchema){.key = NULL};
}

static void emit_number_schema(const SchemaWriter *writer, const Field *field) {
    emit(writer, "'type': '%s', %s'minimum': %s, 'maximum': %s%s",
         field->type == FIELD_INT ? "integer" : "number",
         field->allow_zero ? "'anyOf': [{'const': 0}, {" : "", NUMBER(field->min),
         NUMBER(field->max), field->allow_zero ? "}]" : "");
}

static void emit_numeric_field(const SchemaWriter *writer, const Field *field) {
    unsigned long count = (unsigned long)field_components(field);
    bool is_range = field->type == FIELD_RANGE;
    if (count == 1 || is_range) {
        emit(writer, "%s", is_range ? "'anyOf': [{" : "");
        emit_number_schema(writer, field);
        emit(writer, "%s", is_range ? "}, {" : "");
    }
    if (count > 1) {
        emit(writer, "'type': 'array', 'minItems': %lu, 'maxItems': %lu, 'items': {", count, count);
        emit_number_schema(writer, field);
        emit(writer, "}%s", is_range ? "}]" : "");
    } else if (!field->from_preset && field->versioned == UNVERSIONED &&
               field->default_value[0] >= field->min && field->default_value[0] <= field->max) {
        emit(writer, ", 'default': %s", NUMBER(field->default_value[0]));
    }
}

/* Writes a list of names. If `mask` is not 0, it leaves out those whose VARIANT bit is clear. */
static void emit_names(const SchemaWriter *writer, const char *const *names, unsigned mask) {
    emit(writer, "[");
    for (size_t i = 0, emitted = 0; names[i]; i++)
        if (!mask || (mask & VARIANT(i)))
            emit(writer, "%s'%s'", emitted++ ? ", " : "", names[i]);
    emit(writer, "]");
}

static void emit_keywords(const SchemaWriter *writer, const Field *field) {
    emit(writer, "'enum': ");
    emit_names(writer, field->keywords, 0);
}

static void emit_curve_field(const SchemaWriter *writer, const Field *field) {
    emit(writer, "'anyOf': [{" POINT_ARRAY ", 'minItems': 1}, {");
    emit_number_schema(writer, field);
    if (field->keywords) {
        emit(writer, "}, {");
        emit_keywords(writer, field);
    }
    emit(writer, "}]");
}

/* Writes what an editor needs to know of a field, and a validator ignores. `tag` is the ENUM field
 * that selects the variant of its object. */
static void emit_annotations(const SchemaWriter *writer, const Field *field, const Field *tag) {
    if (field->unit)
        emit(writer, ", 'x-unit': '%s'", field->unit);
    if (field->show_only)
        emit(writer, ", 'x-show-only': true");
    if (tag && field->variants) {
        emit(writer, ", 'x-applies-to': {'%s': ", tag->name);
        emit_names(writer, tag->keywords, field->variants);
        emit(writer, "}");
    }
    if (strcmp(field->name, "preset") == 0) {
        emit(writer, ", 'examples': ");
        emit_names(writer, sward_preset_names, 0);
    } else if (strcmp(field->name, "base") == 0 && field->type == FIELD_TEXT) {
        for (size_t i = 0; sward_builtin_species[i].name; i++)
            emit(writer, ", %s'%s'", i ? "" : "'examples': [", sward_builtin_species[i].name);
        emit(writer, "]");
    }
}

static void emit_object_schema(SchemaWriter writer, const FieldTable *table);

static void emit_property(const SchemaWriter *writer, const Field *field, const Field *tag) {
    static const char *const openings[] = {
        [CONTAINER_NONE] = "",
        [CONTAINER_ARRAY] = "'type': 'array', 'items': {",
        [CONTAINER_MAP] =
            "'type': 'object', 'properties': {'comment': {}}, 'additionalProperties': {"};
    FieldSchema schema = find_field_schema(field);
    emit(writer, ",\n%*s'%s': {'description': ", 2 * writer->depth, "", field->name);
    emit_string(writer, field->help ? field->help : "");
    emit(writer, ", ");
    if (schema.table) {
        emit(writer, "%s", openings[schema.container]);
        emit_object_schema(*writer, schema.table);
        emit(writer, "%s", schema.container == CONTAINER_NONE ? "" : "}");
    } else if (schema.fragment) {
        emit(writer, "%s", schema.fragment);
    } else if (field->type == FIELD_CURVE) {
        emit_curve_field(writer, field);
    } else if (field->keywords) {
        emit_keywords(writer, field);
    } else {
        emit_numeric_field(writer, field);
    }
    emit_annotations(writer, field, tag);
    emit(writer, "}");
}

/* Writes the schema of an object. A field is not listed as required if only some variants need
 * it, or if it is a position, which the `path` key can replace; the reader checks those. */
static void emit_object_schema(SchemaWriter writer, const FieldTable *table) {
    writer.depth++;
    emit(&writer, "'type': 'object', 'additionalProperties': false, 'required': [");
    const Field *field, *tag = NULL;
    for (size_t i = 0, emitted = 0; (field = sward_field_at(table, i)); i++)
        if (field->required && !field->variants && !field->implicit &&
            field->type != FIELD_POSITION)
            emit(&writer, "%s'%s'", emitted++ ? ", " : "", field->name);
    emit(&writer, "], 'properties': {\n%*s'comment': {}", 2 * writer.depth, "");
    for (size_t i = 0; (field = sward_field_at(table, i)); i++) {
        if (!tag && field->type == FIELD_ENUM)
            tag = field;
        if (!field->implicit)
            emit_property(&writer, field, tag);
    }
    emit(&writer, "\n%*s}", 2 * writer.depth - 2, "");
}

void sward_scene_schema(sward_text_visitor *print, void *context) {
    DEFAULT_FLOAT_ENV;
    SchemaWriter writer = {print, context, 0};
    emit(&writer,
         "{'$schema': 'http://json-schema.org/draft-07/schema#', 'title': 'A sward scene', ");
    emit_object_schema(writer, &sward_scene_fields);
    emit(&writer, "}\n");
}
