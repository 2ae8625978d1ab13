/* The field tables of sward_world_desc. */
#include "world/world.h"

static sward_status check_world(const void *world, sward_error *error) {
    const sward_world_desc *desc = world;
    if (desc->min.x >= desc->max.x || desc->min.z >= desc->max.z)
        return REJECT(error, "max", "leaves no land; make it larger than min in both x and z");
    return SWARD_OK;
}

#define DESC sward_world_desc

/* sward_ground cannot grow, so the keys of "ground" are spread over the whole description. */
static const Field ground_fields[] = {
    {"friction", offsetof(DESC, ground.friction), FIELD_REAL, .default_value = {0.6}, .max = 100,
     .help = "Coefficient of friction."},
    {"restitution", offsetof(DESC, ground.restitution), FIELD_REAL, .max = 1,
     .help = "The fraction of its speed that a body keeps in a bounce."},
    {"rolling_friction", offsetof(DESC, ground_rolling_friction), FIELD_REAL,
     VERSIONED_REAL(ROLLING_FRICTION), .max = 100, .help = "Coefficient of rolling resistance."},
};
static const FieldTable ground_table = {FIELD_TABLE("ground", ground_fields)};

static const Field clock_fields[] = {
    {FIELD(seed, SEED), .help = "Every random number derives from it."},
    {FIELD(rate, INT), .default_value = {60}, .min = 1, .max = 1000, .unit = "steps a second",
     .help = "Frame n is at n / rate seconds."},
    {FIELD(version, INT), .default_value = {1}, .min = 1, .max = LATEST_VERSION,
     .help = "Picks the defaults and the built-in species. Write the latest in a new scene."},
};
const FieldTable sward_clock_fields = {FIELD_TABLE("world", clock_fields)};

static const Field world_fields[] = {
    {FIELD(min, REAL), .length = 2, COORDINATE_RANGE,
     .help = "The land's north-west corner, [x, z]."},
    {FIELD(max, REAL), .length = 2, .default_value = {100, 100}, COORDINATE_RANGE,
     .help = "The land's south-east corner, [x, z]."},
    {FIELD(gravity, REAL), .default_value = {9.81}, .max = 1000, .unit = "m/s2",
     .help = "The downward acceleration."},
    {FIELD(air_density, REAL), .default_value = {1.225}, .max = 10000, .unit = "kg/m3",
     .help = "Scales the aerodynamic drag on bodies."},
    {FIELD(sleep, BOOL), .default_value = {true}, .help = "Whether bodies at rest may sleep."},
    {"ground", 0, FIELD_OBJECT, .table = &ground_table, .help = "The ground's contact material."},
    {FIELD(passable_slope, REAL), VERSIONED_REAL(PASSABLE_SLOPE), .max = 90, .unit = "degrees",
     .help = "The steepest ground that counts as passable."},
    {FIELD(full_wakes, SWITCH), VERSIONED_SWITCH(FULL_WAKES),
     .help = "Whether a shelter's wake depends on its width, and also reaches upwind."},
    {FIELD(retire, SWITCH), VERSIONED_SWITCH(RETIRE),
     .help = "Whether benders, cutters, views, wind zones, rain and fires are removed once they "
             "are over."},
    {FIELD(occlusion, SWITCH), VERSIONED_SWITCH(OCCLUSION),
     .help = "Whether static bodies and solid shelters stop blasts, flames, rain and new plants."},
    {FIELD(damage_events, SWITCH), VERSIONED_SWITCH(DAMAGE_EVENTS),
     .help = "Whether blast, scorch and splash events, and walkers' impacts, are reported."},
    {FIELD(prompt_breaks, SWITCH), VERSIONED_SWITCH(PROMPT_BREAKS),
     .help =
         "Whether a regrown plant can break in a steady wind at once, before anything sways it."},
};
const FieldTable sward_world_fields = {FIELD_TABLE("world", world_fields), .check = check_world};
#undef DESC

void sward_world_init(sward_world_desc *desc, size_t struct_size) {
    static const FieldTable all = {.size = sizeof *desc,
                                   .fields = world_fields,
                                   .count = COUNT_OF(world_fields),
                                   .base = &sward_clock_fields};
    sward_desc_init(&all, desc, struct_size);
}
