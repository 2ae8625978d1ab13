/* Prints docs/scene-keys.md from the field tables. */
#include "base/number.h"
#include "math/elementary.h"
#include "scene/scene.h"
#include "state/repeat.h"
#include "world/world.h"

#include <stdio.h>
#include <string.h>

/* The keys that many types of entity share. The page describes them once, as a bender has them. */
static const char *const common_keys[] = {"name",  "position", "above",  "path",
                                          "start", "end",      "repeat", "user"};

static const Field *bender_field(const char *name) {
    size_t i = 0;
    while (strcmp(sward_field_at(&sward_bender_fields, i)->name, name) != 0)
        i++;
    return sward_field_at(&sward_bender_fields, i);
}

/* Whether a field is one of the common keys, and has its usual meaning. */
static bool is_common(const Field *field) {
    for (size_t i = 0; i < COUNT_OF(common_keys); i++)
        if (strcmp(field->name, common_keys[i]) == 0)
            return strcmp(field->help, bender_field(field->name)->help) == 0;
    return false;
}

static bool is_numeric(const Field *field) {
    return field->type == FIELD_INT || field->type == FIELD_REAL || field->type == FIELD_RANGE;
}

static void print_form(const Field *field) {
    static const char *const forms[] = {[FIELD_BOOL] = "true or false",
                                        [FIELD_INT] = "integer",
                                        [FIELD_REAL] = "number",
                                        [FIELD_RANGE] = "range",
                                        [FIELD_SEED] = "seed",
                                        [FIELD_OWN_SEED] = "seed",
                                        [FIELD_TEXT] = "text",
                                        [FIELD_NAMES] = "a name or a list",
                                        [FIELD_ENUM] = "",
                                        [FIELD_POSITION] = "position",
                                        [FIELD_PATH] = "path",
                                        [FIELD_AREA] = "area",
                                        [FIELD_OBJECT] = "object",
                                        [FIELD_DIRECTION] = "direction",
                                        [FIELD_CURVE] = "curve or number",
                                        [FIELD_POLYGON] = "points",
                                        [FIELD_LIST] = "list",
                                        [FIELD_CUSTOM] = "",
                                        [FIELD_SWITCH] = "true or false",
                                        [FIELD_USER] = "64-bit integer"};
    if (field->length > 1)
        printf("list of %zu: ", field->length);
    for (size_t i = 0; field->keywords && field->keywords[i]; i++)
        printf("%s`%s`", i ? ", " : "", field->keywords[i]);
    printf("%s%s", field->keywords && field->type == FIELD_CURVE ? ", " : "", forms[field->type]);
    if (field->max > field->min)
        printf(", %s%s to %s%s%s", field->allow_zero ? "0 or " : "", NUMBER(field->min),
               NUMBER(field->max), field->unit ? " " : "", field->unit ? field->unit : "");
}

static void print_versioned_default(const Field *field) {
    for (int32_t version = 1; version <= LATEST_VERSION; version++) {
        double value = sward_versioned_default(field->versioned, version);
        printf("%s%s", version > 1 ? "; " : "",
               field->type == FIELD_SWITCH ? (value != 0 ? "true" : "false")
               : value == SWARD_AUTO       ? "auto"
                                           : NUMBER(value));
    }
}

static void print_default(const Field *field) {
    const double *defaults = field->default_value;
    bool is_in_range = defaults[0] == clamp(defaults[0], field->min, field->max) ||
                       (field->allow_zero && defaults[0] == 0);
    if (field->from_preset)
        printf("by type");
    else if (field->versioned != UNVERSIONED && field->versioned != VERSIONED_TRUNK_RADIUS)
        print_versioned_default(field);
    else if (field->required)
        printf("required");
    else if (field->type == FIELD_BOOL)
        printf("%s", defaults[0] != 0 ? "true" : "false");
    else if (defaults[0] == SWARD_NEVER && field->role == ROLE_END)
        printf("never");
    else if (field->type == FIELD_ENUM && defaults[0] >= 0)
        printf("`%s`", field->keywords[(size_t)defaults[0]]);
    else if (field->type == FIELD_SEED || field->type == FIELD_USER ||
             field->type == FIELD_DIRECTION || (is_numeric(field) && is_in_range))
        for (size_t i = 0; i < (field->type == FIELD_RANGE && defaults[1] != defaults[0]
                                    ? 2
                                    : max_size(field->length, 1));
             i++)
            printf("%s%s", i ? ", " : "", NUMBER(defaults[i]));
}

static void print_heading(const char *title) {
    printf("\n## %s\n\n| Key | Form | Default | Meaning |\n|---|---|---|---|\n", title);
}

/* `discriminant` is the key, such as `shape`, whose value decides which other keys apply. */
static void print_row(const Field *field, const Field *discriminant) {
    printf("| `%s` | ", field->name);
    print_form(field);
    printf(" | ");
    print_default(field);
    printf(" | ");
    size_t variants = 0;
    for (size_t i = 0; discriminant && discriminant->keywords[i]; i++)
        if (field->variants & VARIANT(i))
            printf("%s`%s`", variants++ ? ", " : "For ", discriminant->keywords[i]);
    printf("%s", variants ? ": " : "");
    for (const char *c = field->help; *c; c++)
        printf(*c == '|' ? "\\%c" : "%c", *c);
    printf(" |\n");
}

/* Returns true only the first time that it is given a table. */
static bool is_new(const FieldTable *table) {
    static const FieldTable *seen[64];
    size_t i = 0;
    while (seen[i] && seen[i] != table)
        i++;
    bool was_seen = seen[i] != NULL;
    seen[i] = table;
    return !was_seen;
}

/* Prints an object's keys, and then those of the objects inside it that no earlier section had. */
static void print_section(const char *title, const FieldTable *table) {
    print_heading(title);
    const Field *field, *discriminant = NULL;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++) {
        if (field->implicit || is_common(field))
            continue;
        if (!discriminant && field->type == FIELD_ENUM)
            discriminant = field;
        print_row(field, discriminant);
    }
    size_t common = 0;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++)
        if (!field->implicit && is_common(field))
            printf("%s`%s`", common++ ? ", " : "| ", field->name);
    printf("%s", common ? " | | | See the [common keys](#common-keys). |\n" : "");

    for (size_t i = 0; (field = sward_field_at(table, i)); i++)
        if (field->table && !is_common(field) && is_new(field->table))
            print_section(field->table->name, field->table);
}

static void print_common_keys(void) {
    print_heading("Common keys");
    for (size_t i = 0; i < COUNT_OF(common_keys); i++)
        print_row(bender_field(common_keys[i]), NULL);
    print_section("repeat", &sward_repeat_fields);
}

static void print_builtins(void) {
    printf("\n## Built-in species\n\n| Key |");
    for (const sward_species_desc *desc = sward_builtin_species; desc->name; desc++)
        printf(" `%s` |", desc->name);
    printf("\n|---|");
    for (const sward_species_desc *desc = sward_builtin_species; desc->name; desc++)
        printf("---|");
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(&sward_species_fields, i)); i++) {
        if (!is_numeric(field))
            continue;
        printf("\n| `%s` |", field->name);
        for (const sward_species_desc *desc = sward_builtin_species; desc->name; desc++) {
            printf(" ");
            if (sward_field_is_auto(field, desc))
                print_versioned_default(field);
            else if (sward_field_number(field, desc, 0) == SWARD_AUTO)
                printf("auto");
            else
                printf("%s", NUMBER(sward_field_number(field, desc, 0)));
            printf(" |");
        }
    }
    printf("\n");
}

int main(void) {
    printf(
        "# Scene keys\n\nEvery key, with its range and default. [scenes.md](scenes.md) explains "
        "the forms.\nA default written as \"a; b\" is a in "
        "[version](upgrading.md#the-defaults-that-differ) 1, and b "
        "in version 2.\n`make fresh-docs` writes this page from the tables that the library itself "
        "reads.\n");
    print_section("The top level", &sward_scene_fields);
    print_common_keys();
    print_section("wind", &sward_scene_wind_fields);
    FieldTable change = sward_wind_change_fields;
    change.base = NULL;
    FieldTable named_change = sward_scene_wind_change_fields;
    named_change.base = &change;
    print_section("wind.changes", &named_change);
    print_section("terrain", &sward_scene_terrain_fields);
    print_section("rivers", &sward_river_fields);
    print_section("lakes", &sward_lake_fields);
    print_section("forests", &sward_forest_fields);
    print_section("species", &sward_scene_species_fields);
    print_builtins();
    print_section("mesh", &sward_scene_mesh_fields);
    print_section("plants", &sward_scene_plants_fields);
    print_section("force_weights", &sward_force_weights_fields);
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++)
        print_section(sward_entity_types[i]->fields->name, scene_fields_of(sward_entity_types[i]));
    print_section("expect", &sward_expect_fields);
    return 0;
}
