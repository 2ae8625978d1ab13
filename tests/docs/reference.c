/* Prints docs/scene-keys.md from the field tables. */
#include "base/number.h"
#include "math/elementary.h"
#include "scene/scene.h"
#include "state/repeat.h"
#include "world/world.h"

#include <stdio.h>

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
        printf("%zu of: ", field->length);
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

static void print_section(const char *title, const FieldTable *table) {
    printf("\n## %s\n\n| Key | Form | Default | Meaning |\n|---|---|---|---|\n", title);
    const Field *field, *discriminant = NULL;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++) {
        if (field->implicit)
            continue;
        printf("| `%s` | ", field->name);
        print_form(field);
        printf(" | ");
        print_default(field);
        printf(" | ");
        if (!discriminant && field->type == FIELD_ENUM)
            discriminant = field;
        for (size_t k = 0; discriminant && discriminant->keywords[k]; k++)
            if (field->variants & VARIANT(k))
                printf("`%s`: ", discriminant->keywords[k]);
        for (const char *c = field->help; *c; c++)
            printf(*c == '|' ? "\\%c" : "%c", *c);
        printf(" |\n");
    }
    const FieldTable *printed = &sward_repeat_fields;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++)
        if (field->table && field->table != &sward_repeat_fields && field->table != printed) {
            printed = field->table;
            print_section(printed->name, printed);
        }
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
        "the forms.\nA default written as \"a; b\" is a in [version](scenes.md#versions) 1, and b "
        "in version 2.\n`make fresh-docs` writes this page from the tables that the library itself "
        "reads.\n");
    print_section("The top level", &sward_scene_fields);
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
    print_section("repeat", &sward_repeat_fields);
    return 0;
}
