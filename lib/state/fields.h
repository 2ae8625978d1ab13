/* Field tables, which are run-time reflection for description structs such as sward_body_desc.
 *
 * Each description lists its members once, as an array of Field, with the name, type, default,
 * valid range and help text of each. Generic code does everything else from that list: it sets
 * defaults (fields.c), validates (fields_check.c), hashes (fields_hash.c), serializes
 * (fields_serialize.c), reads scenes and writes the reference of scene keys. A table is declared
 * like this:
 *
 *     #define DESC sward_ground
 *     static const Field ground_fields[] = {
 *         {FIELD(friction, REAL), .default_value = {0.6}, .max = 100, .help = "..."},
 *     };
 *     static const FieldTable ground_table = {FIELD_TABLE("ground", ground_fields)};
 *     #undef DESC
 *
 * A member's name is also its key in scenes, saves and input logs, so it must never change. */
#ifndef SWARD_STATE_FIELDS_H
#define SWARD_STATE_FIELDS_H

#include "base/error.h"
#include "base/memory.h"
#include "state/versions.h"

#include <string.h>
#include <sward/species.h>

/* A buffer of this many bytes can hold any description struct. */
#define MAX_DESC_SIZE 1024

/* A field's type. The comments give the C type of its member. */
typedef enum FieldType {
    FIELD_BOOL,
    FIELD_SWITCH,   /* sward_switch, for a boolean whose default is versioned */
    FIELD_INT,      /* int32_t, or `length` of them */
    FIELD_REAL,     /* double, or `length` of them */
    FIELD_RANGE,    /* sward_range */
    FIELD_SEED,     /* uint64_t */
    FIELD_OWN_SEED, /* sward_own_seed */
    FIELD_USER,     /* uint64_t that belongs to the host, and that no hash includes */
    FIELD_TEXT,     /* const char *, NULL by default */
    FIELD_NAMES,    /* const char *const * and a count; a set of names, whose order has no effect */
    FIELD_ENUM,     /* an enum whose values index `keywords` */
    FIELD_POSITION, /* sward_vec3 */
    FIELD_PATH,     /* sward_path */
    FIELD_DIRECTION, /* sward_direction */
    FIELD_CURVE,     /* sward_wind_curve; `keywords` names the named curves, from the value 1 */
    FIELD_POLYGON,   /* sward_polygon; with `allow_zero`, it may have any number of points */
    FIELD_LIST,   /* a pointer and a count; `table` describes the items, which hold no pointers */
    FIELD_ARRAY,  /* a pointer and a count of `item_size` bytes each, which its owner must check */
    FIELD_AREA,   /* sward_area */
    FIELD_OBJECT, /* a struct with its own `table` */
    FIELD_CUSTOM  /* any type, zero by default; its owner must read, check and hash it */
} FieldType;

/* What a field means to code that works on any type of entity. */
typedef enum FieldRole {
    ROLE_NONE,
    ROLE_NAME,     /* TEXT: the entry's name */
    ROLE_POSITION, /* POSITION: where it is */
    ROLE_ABOVE,    /* REAL: its height above the ground */
    ROLE_PATH,     /* PATH: how it moves */
    ROLE_START,    /* REAL: when it becomes active */
    ROLE_END,      /* REAL: when it stops */
    ROLE_REPEAT,   /* OBJECT: its sward_repeat */
    ROLE_USER      /* USER: the host's own value */
} FieldRole;

typedef struct FieldTable FieldTable;
typedef struct Serializer Serializer;

/* The layout that PATH, DIRECTION, CURVE, POLYGON, LIST and ARRAY members all start with. */
typedef struct FieldList {
    const char *items;
    size_t count;
} FieldList;

static inline FieldList field_list(const void *member) {
    FieldList list;
    memcpy(&list, member, sizeof list);
    return list;
}

/* The layout of a NAMES member. */
typedef struct NameList {
    const char *const *names;
    size_t count;
} NameList;

static inline NameList name_list(const void *member) {
    NameList list;
    memcpy(&list, member, sizeof list);
    return list;
}

typedef struct Field {
    const char *name;
    size_t offset; /* of the member, within the description */
    FieldType type;
    FieldRole role;
    size_t length;    /* the number of components of a vector, or 0 for a scalar */
    size_t item_size; /* of an ARRAY, in bytes */

    /* A default outside [min, max], such as SWARD_AUTO, means "not given". */
    double default_value[4];
    double min, max;
    VersionedKey versioned; /* If set, "auto" is valid, and the world's version resolves it. */
    bool allow_zero;        /* 0 is valid even if it is outside the range, and means "off". */
    bool required;          /* Leaving the field at its default is an error. */
    bool from_preset;       /* It has no default of its own, so every value is range-checked. */
    bool implicit;          /* It has no key in scenes. The reader sets it from the context. */
    bool show_only;         /* It cannot affect play, so the state hash leaves it out. */

    /* The variants of the object that the field applies to, as VARIANT bits, or 0 for all. The
     * object's first ENUM field selects the variant, and must come before this one. */
    unsigned variants;

    const char *unit;
    const char *const *keywords; /* the names of an ENUM's values, ending with NULL */
    const FieldTable *table;     /* the fields of an OBJECT, or of a LIST's items */
    const char *help;

    /* Serializes a CUSTOM field. It is needed if the description can be saved or logged. */
    void (*serialize)(Serializer *serializer, void *member);
} Field;

struct FieldTable {
    const char *name; /* the scene's key for this object, or for the list that holds it */
    size_t size;
    const Field *fields;
    size_t count;
    const FieldTable *base; /* the table of a struct that this one starts with, or NULL */
    /* Checks that the fields are consistent with each other, after each has passed its own check.
     * Its errors name the bare field as their key. It may be NULL. */
    sward_status (*check)(const void *desc, sward_error *error);
};

/* Initialisers for a Field and a FieldTable. Define DESC as the struct's type before using them. */
#define FIELD(member, kind) .name = #member, .offset = offsetof(DESC, member), .type = FIELD_##kind
#define FIELD_TABLE(key, list) \
    .name = (key), .size = sizeof(DESC), .fields = (list), .count = COUNT_OF(list)

/* Marks a REAL or a SWITCH as versioned, and makes it start as "auto". */
#define VERSIONED_REAL(key) .versioned = VERSIONED_##key, .default_value = {SWARD_AUTO}
#define VERSIONED_SWITCH(key) .versioned = VERSIONED_##key, .default_value = {SWARD_SWITCH_AUTO}

/* Ranges that many fields share. */
#define COORDINATE_RANGE .min = -MAX_COORDINATE, .max = MAX_COORDINATE, .unit = "m"
#define LENGTH_RANGE .min = 0.001, .max = MAX_COORDINATE, .unit = "m"
#define TIME_RANGE .max = MAX_TIME, .unit = "s"
#define INTERVAL_RANGE .min = MIN_INTERVAL, .max = MAX_TIME, .unit = "s"
#define ANGLE_RANGE .min = -1e6, .max = 1e6, .unit = "degrees"

/* The bit for one enum value in Field.variants. */
#define VARIANT(keyword) (1u << (keyword))

#define NAME_FIELD                                                                   \
    {                                                                                \
        FIELD(name, TEXT),                                                           \
            .role = ROLE_NAME,                                                       \
            .help = "Unique in its list. The entry's random numbers derive from it." \
    }

/* clang-format off */
#define USER_FIELD \
    {FIELD(user, USER), .role = ROLE_USER, .help = "The host's own value, which events and casts give back. It enters no hash."}
/* clang-format on */

/* The first field of an optional nested object, which says whether the object is present. The scene
 * reader sets it when it finds the object's key. */
#define GIVEN_FIELD \
    { FIELD(given, BOOL), .implicit = true }

/* Ranges for checking numbers that are not fields themselves, such as those in a path. */
extern const Field sward_coordinate_range, sward_time_range, sward_angle_range, sward_wind_range;

/* Returns a table's field by index, or NULL past the last. The base table's fields come first. */
const Field *sward_field_at(const FieldTable *table, size_t index);

/* Returns how many numbers a numeric field holds. */
static inline size_t field_components(const Field *field) {
    return field->type == FIELD_RANGE ? 2 : max_size(field->length, 1);
}

/* Returns the range of the values of a curve's points. Unlike a constant, a speed may be 0 there.
 */
static inline Field curve_point_range(const Field *field) {
    Field range = *field;
    range.min = field->min < 1 ? 0 : field->min;
    return range;
}

/* Returns the size of a field's member in bytes, or 0 for a CUSTOM field. */
size_t sward_field_size(const Field *field);

/* Returns the size of one item of the array that a field points to, or 0 if it has no array. */
size_t sward_field_item_size(const Field *field);

/* These get and set component `index` of a SWITCH, INT, REAL, RANGE or ENUM field. */
double sward_field_number(const Field *field, const void *desc, size_t index);
void sward_field_set_number(const Field *field, void *desc, size_t index, double number);

/* Sets each field to its default. The struct must already be zeroed. */
void sward_fields_reset(const FieldTable *table, void *desc);

/* Zeroes a struct and sets each field to its default. */
void sward_fields_default(const FieldTable *table, void *desc);

/* Whether a versioned field is left for the world's version to resolve. */
bool sward_field_is_auto(const Field *field, const void *desc);

/* Gives each versioned field that is "auto" its default in `version`. */
void sward_fields_resolve(const FieldTable *table, void *desc, int32_t version);

/* Zeroes a struct and sets each field to the default that it has in a scene of `version`. */
void sward_fields_default_in(const FieldTable *table, void *desc, int32_t version);

/* Sets a host's description to the defaults, and sets its `struct_size`.
 *
 * A public description starts with its own size, because later releases append members. A host that
 * was built with older headers passes a shorter struct, so the library never works on a host's
 * struct directly: it imports and exports copies. */
void sward_desc_init(const FieldTable *table, void *desc, size_t struct_size);

/* Makes a shallow, full-size copy of a host's description, and validates it. Members that the
 * host's struct lacks get their defaults. */
sward_status sward_desc_import(const FieldTable *table, const void *input, void *desc,
                               sward_error *error);

/* Makes the copy that sward_desc_import does, of a description that is known to be valid. */
void sward_desc_upgrade(const FieldTable *table, const void *input, void *desc);

/* Makes a shallow, full-size copy of a host's description for an update, without validating its
 * fields. Members that the host's struct lacks keep their values from `current`. */
sward_status sward_desc_merge(const FieldTable *table, const void *input, const void *current,
                              void *desc, sward_error *error);

/* Copies as much of `desc` into a host's struct as its `struct_size` allows. */
sward_status sward_desc_export(const FieldTable *table, const void *desc, void *output,
                               sward_error *error);

/* Returns how many bytes sward_desc_pack needs. */
size_t sward_desc_packed_size(const FieldTable *table, const void *desc);

/* Makes a deep copy of a description in one block: the struct, followed by the strings and arrays
 * that its own fields point to. Pointers within AREA, OBJECT and CUSTOM fields are not followed. */
void sward_desc_pack(const FieldTable *table, const void *desc, void *block);

/* Whether any string or array that sward_desc_pack would copy lies within an allocated block. */
bool sward_desc_points_into(const FieldTable *table, const void *desc, const void *block);

/* Validates every field, and then runs the table's own check. An error names "key.field", or only
 * the field if `key` is NULL. */
sward_status sward_fields_check(const FieldTable *table, const void *desc, const char *key,
                                sward_error *error);

/* Checks that a number is in the field's range, and that it is an integer if the field is an
 * INT. */
sward_status sward_field_check_number(const Field *field, double number, const char *key,
                                      sward_error *error);

/* Checks that a point is within the coordinate limit. Its y may be SWARD_ON_GROUND. */
sward_status sward_check_position(sward_vec3 point, sward_error *error);

/* Checks that a polygon has at least three vertices, all within the coordinate limit. */
sward_status sward_check_polygon(sward_polygon polygon, sward_error *error);

/* Adds to `hash` the fields whose values differ from those in `defaults`, and returns the result.
 * Leaving the others out means that a field added in a later release changes no existing hash. */
uint64_t sward_fields_hash(uint64_t hash, const FieldTable *table, const void *desc,
                           const void *defaults);

/* Returns the hash of the fields that can affect play and differ from their defaults. It leaves out
 * an entry's name, which its random key stands for, and CUSTOM fields, which their owner must hash
 * or mark as `show_only`. */
uint64_t sward_fields_hash_play(const FieldTable *table, const void *desc);

#endif
