/* Serializes descriptions. The format is a name and a value for each field that differs from its
 * default, followed by an empty name. A name that the table does not have makes the input
 * invalid. */
#include "state/area.h"
#include "state/serializer.h"

/* This keeps a list's size in bytes from overflowing. */
#define MAX_LIST_ITEMS (SIZE_MAX / 64)

static void serialize_list(Serializer *serializer, void *pointer, size_t *count, size_t size) {
    sward_serialize_count(serializer, count, MAX_LIST_ITEMS);
    if (*count > 0)
        sward_serialize_pointee(serializer, pointer, *count, size);
}

void sward_serialize_area(Serializer *serializer, sward_area *area) {
    SERIALIZE(serializer, area->kind);
    if (area->kind == SWARD_AREA_RECT)
        SERIALIZE(serializer, area->rect);
    if (area->kind == SWARD_AREA_CIRCLE)
        SERIALIZE(serializer, area->circle);
    if (area->kind == SWARD_AREA_POLYGON || area->kind == SWARD_AREA_LINE)
        serialize_list(serializer, &area->polygon, &area->polygon_count, sizeof *area->polygon);
    if (area->kind == SWARD_AREA_RIVERBANKS || area->kind == SWARD_AREA_LINE)
        SERIALIZE(serializer, area->riverbanks);
    if (area->kind == SWARD_AREA_MASK)
        sward_serialize_size(serializer, &area->polygon_count, UINT32_MAX);
}

static void serialize_names(Serializer *serializer, void *member) {
    NameList list = name_list(member);
    sward_serialize_count(serializer, &list.count, MAX_LIST_ITEMS);
    if (serializer->reading) {
        list.names = sward_serializer_allocate(serializer, list.count, sizeof *list.names);
        list.count = list.names ? list.count : 0;
        memcpy(member, &list, sizeof list);
    }
    for (size_t i = 0; i < list.count; i++)
        sward_serialize_text(serializer, (const char **)&list.names[i]);
}

static void serialize_curve(Serializer *serializer, sward_wind_curve *curve) {
    SERIALIZE(serializer, curve->constant);
    SERIALIZE(serializer, curve->named);
    serialize_list(serializer, &curve->points, &curve->count, sizeof *curve->points);
}

static void serialize_value(Serializer *serializer, const Field *field, void *member) {
    sward_own_seed *seed = member;
    sward_direction *direction = member;
    switch (field->type) {
    case FIELD_BOOL:
        sward_serialize_bool(serializer, member);
        return;
    case FIELD_OWN_SEED:
        sward_serialize_bool(serializer, &seed->given);
        SERIALIZE(serializer, seed->value);
        return;
    case FIELD_TEXT:
        sward_serialize_text(serializer, member);
        return;
    case FIELD_NAMES:
        serialize_names(serializer, member);
        return;
    case FIELD_CURVE:
        serialize_curve(serializer, member);
        return;
    case FIELD_DIRECTION:
        SERIALIZE(serializer, direction->degrees);
        /* fall through */
    case FIELD_PATH:
    case FIELD_POLYGON:
    case FIELD_LIST:
    case FIELD_ARRAY:
        serialize_list(serializer, member, (size_t *)((char *)member + offsetof(FieldList, count)),
                       sward_field_item_size(field));
        return;
    case FIELD_AREA:
        sward_serialize_area(serializer, member);
        return;
    case FIELD_OBJECT:
        sward_serialize_fields(serializer, field->table, member);
        return;
    case FIELD_CUSTOM:
        field->serialize(serializer, member);
        return;
    default:
        sward_serialize_bytes(serializer, member, sward_field_size(field));
    }
}

static void write_fields(Serializer *serializer, const FieldTable *table, void *desc) {
    ASSERT(table->size <= MAX_DESC_SIZE);
    _Alignas(max_align_t) char defaults[MAX_DESC_SIZE];
    sward_fields_default(table, defaults);
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++) {
        void *member = (char *)desc + field->offset;
        if (field->type == FIELD_NAMES && name_list(member).count == 0)
            continue;
        if (field->type != FIELD_CUSTOM &&
            memcmp(member, defaults + field->offset, sward_field_size(field)) == 0)
            continue;
        sward_serialize_text(serializer, &(const char *){field->name});
        serialize_value(serializer, field, member);
    }
    sward_serialize_text(serializer, &(const char *){""});
}

static void read_fields(Serializer *serializer, const FieldTable *table, void *desc) {
    for (const char *name; sward_serialize_text(serializer, &name), name[0];) {
        const Field *field;
        for (size_t i = 0; (field = sward_field_at(table, i)) && strcmp(field->name, name) != 0;)
            i++;
        if (serializer_require(serializer, field) && field)
            serialize_value(serializer, field, (char *)desc + field->offset);
    }
}

void sward_serialize_fields(Serializer *serializer, const FieldTable *table, void *desc) {
    (serializer->reading ? read_fields : write_fields)(serializer, table, desc);
}

void sward_serialize_desc(Serializer *serializer, const FieldTable *table, void *desc) {
    if (serializer->reading)
        sward_desc_init(table, desc, table->size);
    sward_serialize_fields(serializer, table, desc);
}
