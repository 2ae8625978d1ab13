/* Hashes descriptions. A scene's hash is built from these, and traces store it, so the result for a
 * given description must never change. */
#include "base/hash.h"
#include "state/area.h"

uint64_t sward_hash_area(const sward_area *area) {
    uint64_t hash = (uint64_t)area->kind;
    switch (area->kind) {
    case SWARD_AREA_RECT:
        return hash_bytes(hash, area->rect, sizeof area->rect);
    case SWARD_AREA_CIRCLE:
        return hash_bytes(hash, area->circle, sizeof area->circle);
    case SWARD_AREA_POLYGON:
        return hash_bytes(hash, area->polygon, area->polygon_count * sizeof *area->polygon);
    case SWARD_AREA_RIVERBANKS:
        return hash_bytes(hash, &area->riverbanks, sizeof area->riverbanks);
    case SWARD_AREA_LINE:
        hash = hash_bytes(hash, &(double){area_line_width(area)}, sizeof(double));
        return hash_bytes(hash, area->polygon, area->polygon_count * sizeof *area->polygon);
    case SWARD_AREA_MASK:
        return hash_number(hash, area_mask_id(area));
    default:
        return hash;
    }
}

static uint64_t hash_names(NameList list) {
    uint64_t sum = 0;
    for (size_t i = 0; i < list.count; i++)
        sum += hash_text(0, list.names[i]);
    return sum;
}

static uint64_t hash_curve(const sward_wind_curve *curve) {
    return curve->count ? hash_bytes(0, curve->points, curve->count * sizeof *curve->points)
                        : hash_bytes((uint64_t)curve->named, &curve->constant, sizeof(double));
}

/* Hashes one field's value. Returns 0 for a USER, an OBJECT or a CUSTOM field. */
static uint64_t hash_value(const Field *field, const void *desc) {
    const void *member = (const char *)desc + field->offset;
    const sward_own_seed *seed = member;
    const sward_path *path = member;
    const sward_polygon *polygon = member;
    const sward_direction *direction = member;
    const char *const *text = member;
    switch (field->type) {
    case FIELD_BOOL:
        return *(const bool *)member;
    case FIELD_SWITCH:
    case FIELD_INT:
    case FIELD_ENUM:
        return hash_bytes(0, member, field_components(field) * sizeof(int32_t));
    case FIELD_REAL:
    case FIELD_RANGE:
        return hash_bytes(0, member, field_components(field) * sizeof(double));
    case FIELD_SEED:
        return *(const uint64_t *)member;
    case FIELD_OWN_SEED:
        return seed->given ? hash_number(0, seed->value) : 0;
    case FIELD_TEXT:
        return *text ? hash_text(0, *text) : 0;
    case FIELD_NAMES:
        return hash_names(name_list(member));
    case FIELD_POSITION:
        return hash_bytes(0, member, sizeof(sward_vec3));
    case FIELD_PATH:
        return path->count ? hash_bytes(0, path->points, path->count * sizeof *path->points) : 0;
    case FIELD_DIRECTION:
        return direction->count
                   ? hash_bytes(0, direction->turns, direction->count * sizeof(sward_turn))
                   : hash_bytes(1, &direction->degrees, sizeof(double));
    case FIELD_CURVE:
        return hash_curve(member);
    case FIELD_LIST:
    case FIELD_ARRAY:
        return field_list(member).count
                   ? hash_bytes(0, field_list(member).items,
                                field_list(member).count * sward_field_item_size(field))
                   : 0;
    case FIELD_POLYGON:
        return polygon->count ? hash_bytes(0, polygon->corners, polygon->count * sizeof(sward_vec2))
                              : 0;
    case FIELD_AREA:
        return sward_hash_area(member);
    default:
        return 0;
    }
}

uint64_t sward_fields_hash(uint64_t hash, const FieldTable *table, const void *desc,
                           const void *defaults) {
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++) {
        uint64_t value =
            field->type == FIELD_OBJECT
                ? sward_fields_hash(0, field->table, (const char *)desc + field->offset,
                                    (const char *)defaults + field->offset)
                : hash_value(field, desc);
        /* The fields' hashes are summed, so that reordering a field table changes nothing. */
        if (value != hash_value(field, defaults))
            hash += hash_text(value, field->name);
    }
    return hash;
}

/* Whether a nested object starts with GIVEN_FIELD, and is not given. */
static bool is_absent(const FieldTable *table, const void *desc) {
    const Field *first = sward_field_at(table, 0);
    return first->type == FIELD_BOOL && first->implicit && !hash_value(first, desc);
}

static uint64_t hash_play(const FieldTable *table, const char *desc, const char *defaults) {
    uint64_t sum = 0;
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++) {
        const char *member = desc + field->offset, *default_member = defaults + field->offset;
        if (field->show_only || field->role == ROLE_NAME ||
            memcmp(member, default_member, sward_field_size(field)) == 0)
            continue;
        uint64_t value;
        if (field->type == FIELD_OBJECT)
            value = is_absent(field->table, member)
                        ? 0
                        : hash_play(field->table, member, default_member);
        else
            value = hash_value(field, desc);
        if (value != hash_value(field, defaults))
            sum += hash_text(value, field->name);
    }
    return sum;
}

uint64_t sward_fields_hash_play(const FieldTable *table, const void *desc) {
    ASSERT(table->size <= MAX_DESC_SIZE);
    _Alignas(max_align_t) char defaults[MAX_DESC_SIZE];
    sward_fields_default(table, defaults);
    return hash_play(table, desc, defaults);
}
