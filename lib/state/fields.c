/* Reads fields, sets their defaults, and copies descriptions to and from a host. */
#include "state/fields.h"

#include <string.h>

_Static_assert(sizeof(sward_simd) == sizeof(int32_t), "enum fields are read as int32_t");

const Field *sward_field_at(const FieldTable *table, size_t index) {
    size_t inherited = 0;
    for (const FieldTable *base = table->base; base; base = base->base)
        inherited += base->count;
    if (index < inherited)
        return sward_field_at(table->base, index);
    return index - inherited < table->count ? &table->fields[index - inherited] : NULL;
}

static bool is_integer(const Field *field) {
    return field->type == FIELD_INT || field->type == FIELD_ENUM || field->type == FIELD_SWITCH;
}

double sward_field_number(const Field *field, const void *desc, size_t index) {
    ASSERT(index < field_components(field));
    const char *member = (const char *)desc + field->offset;
    int32_t integer;
    double real;
    if (is_integer(field)) {
        memcpy(&integer, member + index * sizeof integer, sizeof integer);
        return integer;
    }
    memcpy(&real, member + index * sizeof real, sizeof real);
    return real;
}

void sward_field_set_number(const Field *field, void *desc, size_t index, double number) {
    ASSERT(index < field_components(field));
    char *member = (char *)desc + field->offset;
    if (is_integer(field)) {
        int32_t integer = (int32_t)number;
        memcpy(member + index * sizeof integer, &integer, sizeof integer);
    } else {
        memcpy(member + index * sizeof number, &number, sizeof number);
    }
}

void sward_fields_reset(const FieldTable *table, void *desc) {
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++) {
        void *member = (char *)desc + field->offset;
        if (field->type == FIELD_BOOL)
            *(bool *)member = field->default_value[0] != 0;
        else if (field->type == FIELD_POSITION)
            *(sward_vec3 *)member = (sward_vec3){SWARD_AUTO, SWARD_AUTO, SWARD_AUTO};
        else if (field->type == FIELD_OBJECT)
            sward_fields_reset(field->table, member);
        else if (is_integer(field) || field->type == FIELD_REAL || field->type == FIELD_RANGE)
            for (size_t k = 0; k < field_components(field); k++)
                sward_field_set_number(field, desc, k, field->default_value[k]);
    }
}

void sward_fields_default(const FieldTable *table, void *desc) {
    memset(desc, 0, table->size);
    sward_fields_reset(table, desc);
}

bool sward_field_is_auto(const Field *field, const void *desc) {
    return field->versioned != UNVERSIONED &&
           sward_field_number(field, desc, 0) ==
               (field->type == FIELD_SWITCH ? SWARD_SWITCH_AUTO : SWARD_AUTO);
}

static void set_versioned(const FieldTable *table, void *desc, int32_t version, bool only_auto) {
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++)
        if (field->type == FIELD_OBJECT)
            set_versioned(field->table, (char *)desc + field->offset, version, only_auto);
        else if (field->versioned != UNVERSIONED &&
                 (!only_auto || sward_field_is_auto(field, desc)))
            sward_field_set_number(field, desc, 0,
                                   sward_versioned_default(field->versioned, version));
}

void sward_fields_resolve(const FieldTable *table, void *desc, int32_t version) {
    set_versioned(table, desc, version, true);
}

void sward_fields_default_in(const FieldTable *table, void *desc, int32_t version) {
    sward_fields_default(table, desc);
    set_versioned(table, desc, version, false);
}

void sward_desc_init(const FieldTable *table, void *desc, size_t struct_size) {
    ASSERT(table->size <= MAX_DESC_SIZE);
    _Alignas(max_align_t) char full[MAX_DESC_SIZE];
    sward_fields_default(table, full);
    memcpy(full, &struct_size, sizeof struct_size);
    memset(desc, 0, struct_size);
    memcpy(desc, full, min_size(struct_size, table->size));
}

/* Reads and checks the `struct_size` that a host's description starts with. */
static sward_status read_size(const FieldTable *table, const void *input, size_t *size,
                              sward_error *error) {
    if (!input)
        return REJECT(error, table->name, "the description is NULL");
    memcpy(size, input, sizeof *size);
    if (*size < sizeof *size || *size > table->size || *size % sizeof(int32_t) != 0)
        return REJECT(error, sward_key_path(table->name, "struct_size").text,
                      "is not one that this release knows; start from the defaults function, and "
                      "link a library as new as the headers");
    return SWARD_OK;
}

void sward_desc_upgrade(const FieldTable *table, const void *input, void *desc) {
    size_t size;
    memcpy(&size, input, sizeof size);
    if (size < table->size)
        sward_fields_default(table, desc);
    memcpy(desc, input, size);
    memcpy(desc, &table->size, sizeof table->size);
}

sward_status sward_desc_import(const FieldTable *table, const void *input, void *desc,
                               sward_error *error) {
    size_t size;
    TRY(read_size(table, input, &size, error));
    sward_desc_upgrade(table, input, desc);
    return sward_fields_check(table, desc, table->name, error);
}

sward_status sward_desc_merge(const FieldTable *table, const void *input, const void *current,
                              void *desc, sward_error *error) {
    size_t size;
    TRY(read_size(table, input, &size, error));
    memcpy(desc, input, size);
    memcpy((char *)desc + size, (const char *)current + size, table->size - size);
    memcpy(desc, &table->size, sizeof table->size);
    return SWARD_OK;
}

sward_status sward_desc_export(const FieldTable *table, const void *desc, void *output,
                               sward_error *error) {
    size_t size;
    TRY(read_size(table, output, &size, error));
    memcpy(output, desc, size);
    memcpy(output, &size, sizeof size);
    return SWARD_OK;
}

size_t sward_field_size(const Field *field) {
    static const size_t sizes[] = {[FIELD_BOOL] = sizeof(bool),
                                   [FIELD_SWITCH] = sizeof(int32_t),
                                   [FIELD_INT] = sizeof(int32_t),
                                   [FIELD_REAL] = sizeof(double),
                                   [FIELD_RANGE] = sizeof(double),
                                   [FIELD_SEED] = sizeof(uint64_t),
                                   [FIELD_OWN_SEED] = sizeof(sward_own_seed),
                                   [FIELD_USER] = sizeof(uint64_t),
                                   [FIELD_TEXT] = sizeof(char *),
                                   [FIELD_NAMES] = sizeof(NameList),
                                   [FIELD_ENUM] = sizeof(int32_t),
                                   [FIELD_POSITION] = sizeof(sward_vec3),
                                   [FIELD_PATH] = sizeof(sward_path),
                                   [FIELD_DIRECTION] = sizeof(sward_direction),
                                   [FIELD_CURVE] = sizeof(sward_wind_curve),
                                   [FIELD_POLYGON] = sizeof(sward_polygon),
                                   [FIELD_LIST] = sizeof(FieldList),
                                   [FIELD_ARRAY] = sizeof(FieldList),
                                   [FIELD_AREA] = sizeof(sward_area),
                                   [FIELD_CUSTOM] = 0};
    return field->type == FIELD_OBJECT ? field->table->size
                                       : sizes[field->type] * field_components(field);
}

size_t sward_field_item_size(const Field *field) {
    return field->type == FIELD_PATH        ? sizeof(sward_waypoint)
           : field->type == FIELD_POLYGON   ? sizeof(sward_vec2)
           : field->type == FIELD_DIRECTION ? sizeof(sward_turn)
           : field->type == FIELD_CURVE     ? sizeof(sward_curve_point)
           : field->type == FIELD_LIST      ? field->table->size
                                            : field->item_size;
}

/* Returns the pointer that a field's member starts with. */
static const char *pointee(const Field *field, const void *desc) {
    const char *data;
    memcpy(&data, (const char *)desc + field->offset, sizeof data);
    return data;
}

/* Returns the names of a NAMES field, and none for any other. */
static NameList names_of(const Field *field, const void *desc) {
    return field->type == FIELD_NAMES ? name_list((const char *)desc + field->offset)
                                      : (NameList){.count = 0};
}

/* Returns the size in bytes of the string or array that a field points to, or 0 if there is
 * none. */
static size_t pointee_size(const Field *field, const void *desc) {
    size_t item_size = field->type == FIELD_NAMES ? sizeof(char *) : sward_field_item_size(field);
    if (item_size > 0)
        return field_list((const char *)desc + field->offset).count * item_size;
    return field->type == FIELD_TEXT && pointee(field, desc) ? strlen(pointee(field, desc)) + 1 : 0;
}

static bool is_within(const void *pointer, const void *block) {
    return (uintptr_t)pointer - (uintptr_t)block < sward_block_size(block);
}

bool sward_desc_points_into(const FieldTable *table, const void *desc, const void *block) {
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++) {
        if (pointee_size(field, desc) > 0 && is_within(pointee(field, desc), block))
            return true;
        NameList list = names_of(field, desc);
        for (size_t k = 0; k < list.count; k++)
            if (is_within(list.names[k], block))
                return true;
    }
    return false;
}

/* Rounds a size up, so that whatever follows it is aligned for a double. */
static size_t padded(size_t size) {
    return ceil_div(size, sizeof(double)) * sizeof(double);
}

size_t sward_desc_packed_size(const FieldTable *table, const void *desc) {
    size_t size = padded(table->size);
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++) {
        size += padded(pointee_size(field, desc));
        NameList list = names_of(field, desc);
        for (size_t k = 0; k < list.count; k++)
            size += padded(strlen(list.names[k]) + 1);
    }
    return size;
}

/* Copies a pointer's data to `copy` and points it there. Returns the next free byte. */
static char *pack_pointee(void *pointer, size_t size, char *copy) {
    const void *data;
    memcpy(&data, pointer, sizeof data);
    memcpy(copy, data, size);
    memcpy(pointer, &copy, sizeof copy);
    return copy + padded(size);
}

void sward_desc_pack(const FieldTable *table, const void *desc, void *block) {
    memcpy(block, desc, table->size);
    char *next = (char *)block + padded(table->size);
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++) {
        size_t size = pointee_size(field, desc);
        if (size == 0)
            continue;
        char *array = next;
        next = pack_pointee((char *)block + field->offset, size, next);
        NameList list = names_of(field, desc);
        for (size_t k = 0; k < list.count; k++)
            next = pack_pointee(array + k * sizeof(char *), strlen(list.names[k]) + 1, next);
    }
}
