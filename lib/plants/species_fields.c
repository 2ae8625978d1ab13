/* What a species has, and the built-in ones. Their values are frozen with the scene version. */
#include "base/text.h"
#include "plants/species.h"

#include <string.h>

#define DESC sward_species_desc
static const Field species_fields[] = {
    {FIELD(name, TEXT), .required = true, .implied = true, .help = "What plants call it."},
    {FIELD(asset, TEXT), .help = "The name of your own model, passed through to snapshots."},
    {FIELD(height, REAL), .initial = {0.5}, .min = 0.001, .max = 1000, .unit = "m",
     .help = "At scale 1."},
    {FIELD(frequency, REAL), .initial = {1.6}, .min = 0.01, .max = 1000, .unit = "Hz",
     .help = "Undamped natural frequency."},
    {FIELD(damping, REAL), .initial = {0.3}, .max = 100,
     .help = "Damping ratio: under 1 it swings, over 1 it creeps."},
    {FIELD(max_bend, REAL), .initial = {0.85}, .min = 0.001, .max = 1, .or_zero = true,
     .help = "The bend never exceeds it."},
    {FIELD(wind_response, REAL), .initial = {1}, .min = 0.001, .max = 1000, .or_zero = true,
     .help = "At 1, a wind of 10 m/s leans it to half of max_bend. 0 is immune."},
};
const FieldTable sward_species_fields = {FIELD_TABLE("species", species_fields)};
#undef DESC

/* clang-format off */
const sward_species_desc sward_builtin_species[] = {
    {.name = "bamboo", .height = 5, .frequency = 0.55, .damping = 0.12, .max_bend = 0.5,
     .wind_response = 0.45},
    {.name = "flower", .height = 0.45, .frequency = 1.8, .damping = 0.2, .max_bend = 0.75,
     .wind_response = 0.7},
    {.name = "grass_large", .height = 1, .frequency = 1.1, .damping = 0.26, .max_bend = 0.8,
     .wind_response = 0.85},
    {.name = "grass_medium", .height = 0.5, .frequency = 1.6, .damping = 0.3, .max_bend = 0.85,
     .wind_response = 0.8},
    {.name = "grass_small", .height = 0.2, .frequency = 2.4, .damping = 0.36, .max_bend = 0.9,
     .wind_response = 0.7},
    {.name = "grass_very_large", .height = 2, .frequency = 0.75, .damping = 0.22, .max_bend = 0.7,
     .wind_response = 0.8},
    {.name = "tree", .height = 8, .frequency = 0.35, .damping = 0.1, .max_bend = 0.25,
     .wind_response = 0.3},
    {.name = "vine", .height = 1.5, .frequency = 0.9, .damping = 0.45, .max_bend = 0.6,
     .wind_response = 0.5},
    {.name = NULL},
};
/* clang-format on */

void sward_species_init(sward_species_desc *desc, size_t struct_size) {
    sward_desc_init(&sward_species_fields, desc, struct_size);
}

const sward_species_desc *sward_builtin_named(const char *name) {
    for (const sward_species_desc *builtin = sward_builtin_species; builtin->name; builtin++)
        if (sward_is_word(name, strlen(name), builtin->name))
            return builtin;
    return NULL;
}

sward_status sward_species_base(sward_species_desc *desc, const char *builtin, sward_error *error) {
    Advice advice = {.typed = builtin ? builtin : ""};
    const sward_species_desc *base = sward_builtin_named(advice.typed);
    if (base)
        return sward_desc_give(&sward_species_fields, base, desc, error);
    for (base = sward_builtin_species; base->name; base++)
        sward_advice_offer(&advice, base->name);
    return REFUSE(error, "species.base", "\"%.80s\" is not a built-in species; %s", advice.typed,
                  sward_advice(&advice));
}
