/* The fields of a species. Their defaults are frozen for each scene version. */
#include "plants/species.h"
#include "state/serializer.h"

#define RESPONSE_RANGE .min = 0.001, .max = 1000, .allow_zero = true

static void serialize_mesh(Serializer *serializer, void *member) {
    const sward_mesh_desc **mesh = member;
    bool has_mesh = *mesh != NULL;
    sward_serialize_bool(serializer, &has_mesh);
    sward_mesh_desc copy, *target = &copy;
    if (!has_mesh)
        return;
    if (!serializer->reading)
        sward_species_import_mesh(*mesh, &copy, NULL);
    else if (!(*mesh = target = sward_serializer_allocate(serializer, 1, sizeof copy)))
        return;
    sward_serialize_desc(serializer, &sward_mesh_fields, target);
}

#define DESC sward_embers
static const Field ember_fields[] = {
    GIVEN_FIELD,
    {FIELD(rate, REAL), .default_value = {DEFAULT_EMBER_RATE}, .min = 1e-6, .max = 100,
     .allow_zero = true, .unit = "per s",
     .help = "How many brands a burning plant throws, in a wind of 10 m/s or more. 0 is none."},
    {FIELD(distance, REAL), .default_value = {DEFAULT_EMBER_DISTANCE}, .min = 0.01, .max = 1000,
     .unit = "m", .help = "How far they fly on average, in a wind of 10 m/s."},
    {FIELD(chance, REAL), .default_value = {DEFAULT_EMBER_CHANCE}, .max = 1,
     .help = "The probability that one ignites the dry plant that it lands by."},
};
static const FieldTable ember_table = {FIELD_TABLE("embers", ember_fields)};
#undef DESC

static const char *const grass_curves[] = {"natural_grass", "cut_grass", NULL};

#define DESC sward_species_desc
static const Field species_fields[] = {
    {FIELD(name, TEXT), .required = true, .implicit = true,
     .help = "The name by which plants refer to it."},
    {FIELD(asset, TEXT), .show_only = true,
     .help = "The name of your own model, passed through to snapshots."},
    {FIELD(mesh, CUSTOM), .serialize = serialize_mesh, .show_only = true,
     .help = "Its mesh in exports; see below."},
    {FIELD(height, REAL), .default_value = {0.5}, .min = 0.001, .max = 1000, .unit = "m",
     .help = "The height at scale 1."},
    {FIELD(frequency, REAL), .default_value = {1.6}, .min = 0.01, .max = 1000, .unit = "Hz",
     .show_only = true, .help = "Undamped natural frequency."},
    {FIELD(damping, REAL), .default_value = {0.3}, .max = 100, .show_only = true,
     .help = "Damping ratio: under 1 it oscillates, and over 1 it returns without overshoot."},
    {FIELD(max_bend, REAL), .default_value = {0.85}, .min = 0.001, .max = 1, .allow_zero = true,
     .show_only = true, .help = "The largest bend."},
    {FIELD(wind_response, REAL), .default_value = {1}, RESPONSE_RANGE, .show_only = true,
     .help = "Sensitivity to wind. At 1, 10 m/s bends it to half of max_bend. 0 is immune."},
    {FIELD(flutter, REAL), VERSIONED_REAL(FLUTTER), .min = 0.001, .max = 1, .allow_zero = true,
     .show_only = true,
     .help = "How much it keeps swaying in a steady wind, as a share of its lean."},
    {FIELD(bend_response, REAL), .default_value = {1}, RESPONSE_RANGE, .show_only = true,
     .help = "Sensitivity to benders. 0 is immune."},
    {FIELD(shock_response, REAL), .default_value = {1}, RESPONSE_RANGE, .show_only = true,
     .help = "Sensitivity to explosions. 0 is immune."},
    {FIELD(recovery_delay, REAL), .max = 3600, .unit = "s", .show_only = true,
     .help = "How long it stays down after a bender has passed, which leaves a trail."},
    {FIELD(break_speed, REAL), .min = 0.001, .max = 1e5, .allow_zero = true, .unit = "m/s",
     .help = "The wind speed above which it breaks. 0 is never."},
    {FIELD(break_shock, REAL), .min = 1e-6, .max = 1e6, .allow_zero = true,
     .help = "The shock strength above which it breaks. 0 is never."},
    {FIELD(ignition_chance, REAL), .default_value = {0.3}, .max = 1,
     .help = "The probability that one attempt ignites it. 0 is not flammable."},
    {FIELD(burn_time, REAL), .default_value = {5}, INTERVAL_RANGE, .help = "How long it burns."},
    {FIELD(spread_radius, REAL), .default_value = {1}, LENGTH_RANGE, .allow_zero = true,
     .help = "The radius within which it can ignite other plants, at scale 1."},
    {FIELD(spread_interval, REAL), .default_value = {2.5}, INTERVAL_RANGE,
     .help = "The time between its attempts to ignite other plants."},
    {FIELD(wind_shift, REAL), .default_value = {0.08}, .max = 1000, .unit = "m per m/s",
     .help = "Moves the centre of its spread radius downwind."},
    {FIELD(slope_shift, REAL), .default_value = {1}, .max = 1e5, .unit = "m per unit of gradient",
     .help = "Moves the centre of its spread radius uphill."},
    {FIELD(embers, OBJECT), .table = &ember_table,
     .help = "Makes it throw brands as it burns, which fly downwind and start spot fires."},
    {FIELD(regrow_time, REAL), INTERVAL_RANGE, .allow_zero = true,
     .help = "The time from burning out or breaking until it regrows. 0 is never."},
    {FIELD(trunk_radius, REAL), .versioned = VERSIONED_TRUNK_RADIUS, .min = 0.001, .max = 100,
     .allow_zero = true, .unit = "m",
     .help = "The radius of its trunk at scale 1, which is solid while it stands. 0 is no trunk."},
    {FIELD(fall_as_body, BOOL),
     .help = "If true, a plant that is broken or cut becomes a capsule body, which topples."},
    {FIELD(opacity, REAL), .default_value = {0.2}, .max = 1,
     .help = "The share of sight that one plant stops, on a line through its crown."},
    {FIELD(crown_radius, REAL), .default_value = {SWARD_AUTO}, .min = 0.001, .max = 1000,
     .unit = "m",
     .help = "The radius of its crown at scale 1, for sight; by default 0.3 times its height."},
    {FIELD(crown_base, REAL), .max = 1,
     .help = "The share of its height that is below its crown, and stops no sight."},
    {FIELD(spread_speed, CURVE), .min = 0.001, .max = 1000, .unit = "m/s", .keywords = grass_curves,
     .help = "The speed of a fire's head. With it, fire spreads as a front, and not by rolls."},
    {FIELD(spread_shape, CURVE), .min = 1, .max = MAX_SPREAD_SHAPE,
     .help = "A front's length over its breadth; by default that of a grass fire in the wind."},
    {FIELD(fuel_moisture, REAL), .default_value = {DEFAULT_FUEL_MOISTURE}, .max = 1,
     .help =
         "For a named spread_speed: the water in the dead grass, as a share of its dry weight."},
    {FIELD(curing, REAL), .default_value = {1}, .max = 1,
     .help = "For a named spread_speed: the share of the grass that is dead."},
};
const FieldTable sward_species_fields = {FIELD_TABLE("species", species_fields)};
#undef DESC

void sward_species_init(sward_species_desc *desc, size_t struct_size) {
    sward_desc_init(&sward_species_fields, desc, struct_size);
}
