/* The built-in species. Their values are frozen for each scene version. */
#include "base/suggestion.h"
#include "base/text.h"
#include "plants/species.h"

#include <string.h>

/* clang-format off */
#define NAMED(text, preset) .name = (text), .mesh = &sward_mesh_presets[preset], \
    .embers = {.rate = DEFAULT_EMBER_RATE, .distance = DEFAULT_EMBER_DISTANCE, \
               .chance = DEFAULT_EMBER_CHANCE}, \
    .fuel_moisture = DEFAULT_FUEL_MOISTURE, .curing = 1, .flutter = SWARD_AUTO

const sward_species_desc sward_builtin_species[] = {
    {NAMED("bamboo", SWARD_MESH_BAMBOO),
     .height = 5, .frequency = 0.55, .damping = 0.12, .max_bend = 0.5,
     .wind_response = 0.5, .bend_response = 0.3, .shock_response = 0.6, .break_shock = 0.8,
     .ignition_chance = 0.2, .burn_time = 12, .spread_radius = 2.2, .spread_interval = 5,
     .wind_shift = 0.15, .slope_shift = 2.5,
     .opacity = 0.3, .crown_radius = 0.8},
    {NAMED("flower", SWARD_MESH_FLOWER),
     .height = 0.45, .frequency = 1.8, .damping = 0.2, .max_bend = 0.75,
     .wind_response = 1, .bend_response = 1, .shock_response = 1, .recovery_delay = 3,
     .ignition_chance = 0.35, .burn_time = 4, .spread_radius = 0.8, .spread_interval = 2,
     .wind_shift = 0.06, .slope_shift = 0.8,
     .opacity = 0.1, .crown_radius = SWARD_AUTO},
    {NAMED("grass_large", PRESET_GRASS_LARGE),
     .height = 1, .frequency = 1.1, .damping = 0.26, .max_bend = 0.8,
     .wind_response = 1.25, .bend_response = 1, .shock_response = 1, .recovery_delay = 2.5,
     .ignition_chance = 0.25, .burn_time = 6, .spread_radius = 1.3, .spread_interval = 3,
     .wind_shift = 0.1, .slope_shift = 1.3,
     .opacity = 0.25, .crown_radius = SWARD_AUTO},
    {NAMED("grass_medium", SWARD_MESH_GRASS),
     .height = 0.5, .frequency = 1.6, .damping = 0.3, .max_bend = 0.85,
     .wind_response = 1.2, .bend_response = 1, .shock_response = 1, .recovery_delay = 2,
     .ignition_chance = 0.3, .burn_time = 5, .spread_radius = 1, .spread_interval = 2.5,
     .wind_shift = 0.08, .slope_shift = 1,
     .opacity = 0.2, .crown_radius = SWARD_AUTO},
    {NAMED("grass_small", PRESET_GRASS_SMALL),
     .height = 0.2, .frequency = 2.4, .damping = 0.36, .max_bend = 0.9,
     .wind_response = 1.1, .bend_response = 1, .shock_response = 1, .recovery_delay = 1.5,
     .ignition_chance = 0.4, .burn_time = 3.5, .spread_radius = 0.8, .spread_interval = 1.75,
     .wind_shift = 0.06, .slope_shift = 0.8,
     .opacity = 0.15, .crown_radius = SWARD_AUTO},
    {NAMED("grass_very_large", PRESET_GRASS_VERY_LARGE),
     .height = 2, .frequency = 0.75, .damping = 0.22, .max_bend = 0.7,
     .wind_response = 1.1, .bend_response = 0.9, .shock_response = 1, .recovery_delay = 3,
     .ignition_chance = 0.25, .burn_time = 8, .spread_radius = 1.7, .spread_interval = 4,
     .wind_shift = 0.13, .slope_shift = 1.7,
     .opacity = 0.3, .crown_radius = SWARD_AUTO},
    {NAMED("tree", SWARD_MESH_TREE),
     .height = 8, .frequency = 0.35, .damping = 0.1, .max_bend = 0.25,
     .wind_response = 0.45, .bend_response = 0, .shock_response = 0.4,
     .break_speed = 42, .break_shock = 0.6,
     .ignition_chance = 0.1, .burn_time = 25, .spread_radius = 5.5, .spread_interval = 2.5,
     .wind_shift = 0.25, .slope_shift = 5, .trunk_radius = SWARD_AUTO,
     .opacity = 0.7, .crown_radius = SWARD_AUTO, .crown_base = 0.3},
    {NAMED("vine", SWARD_MESH_VINE),
     .height = 1.5, .frequency = 0.9, .damping = 0.45, .max_bend = 0.6,
     .wind_response = 0.7, .bend_response = 0.7, .shock_response = 0.8,
     .ignition_chance = 0.25, .burn_time = 8, .spread_radius = 1.4, .spread_interval = 4,
     .wind_shift = 0.08, .slope_shift = 1.5,
     .opacity = 0.3, .crown_radius = SWARD_AUTO},
    {.name = NULL},
};
/* clang-format on */

const sward_species_desc *sward_find_builtin_species(const char *name) {
    for (const sward_species_desc *builtin = sward_builtin_species; builtin->name; builtin++)
        if (sward_equals_ignore_case(name, strlen(name), builtin->name))
            return builtin;
    return NULL;
}

sward_status sward_species_base(sward_species_desc *desc, const char *builtin, sward_error *error) {
    Suggestion suggestion = {.typed = builtin ? builtin : ""};
    const sward_species_desc *base = sward_find_builtin_species(suggestion.typed);
    if (base) {
        sward_species_desc derived = *base;
        derived.name = desc && desc->name ? desc->name : base->name;
        derived.asset = desc ? desc->asset : NULL;
        return sward_desc_export(&sward_species_fields, &derived, desc, error);
    }
    for (base = sward_builtin_species; base->name; base++)
        sward_suggestion_add(&suggestion, base->name);
    return REJECT(error, "species.base", "\"%.80s\" is not a built-in species; %s",
                  suggestion.typed, sward_suggestion_text(&suggestion));
}
