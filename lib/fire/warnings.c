/* Warnings about fires that will not spread, or will be slow to simulate. They come from a sample
 * of the flammable plants, judged by percolation and by the fire's reproduction number. */
#include "base/number.h"
#include "fire/fuel_stats.h"
#include "fire/wildfire.h"

#include <stdio.h>

/* The continuum percolation threshold in two dimensions: randomly placed discs first form an
 * unbounded cluster at this mean number of neighbours. */
#define PERCOLATION_THRESHOLD 4.512

/* Randomly placed plants with fewer neighbours than this hold a front below its `spread_speed`. */
#define MIN_FRONT_NEIGHBOURS 10

/* In trials, a fire with this `roll_lead` ran about a fifth faster than its front alone. */
#define MAX_ROLL_LEAD 0.3

static sward_number_text format_tenths(double value) {
    return sward_text_of((double)floor_to_int(value * 10) / 10);
}

/* Writes a warning to `text`, or returns false if none applies. A regular grid carries fire below
 * the percolation threshold, so that warning also requires some isolated plants. */
static bool format_spread_warning(FuelStats stats, char *text, size_t size) {
    if (stats.sample_count == 0)
        snprintf(text, size, "no plant can burn; add some, with an ignition_chance above 0");
    else if (stats.crowded > 0.01)
        snprintf(
            text, size,
            "the fire will be slow to run, with a cost quadratic in the number of plants: some "
            "plants have over %d others within reach that rarely ignite; spread them out, "
            "or raise ignition_chance",
            MAX_FUEL_NEIGHBOURS);
    else if (stats.neighbours < PERCOLATION_THRESHOLD && stats.isolated > 0.02)
        snprintf(text, size,
                 "the field cannot carry fire: a plant has %s others within reach on average, and "
                 "randomly placed ones need %s; raise the density or spread_radius",
                 format_tenths(stats.neighbours).text, NUMBER(PERCOLATION_THRESHOLD));
    else if (stats.expected_ignitions < 1)
        snprintf(text, size,
                 "the field cannot carry fire: a burning plant ignites %s others on average; raise "
                 "ignition_chance or burn_time, or lower moisture",
                 format_tenths(stats.expected_ignitions).text);
    else if (stats.front_neighbours >= 0.9 * MAX_FUEL_NEIGHBOURS)
        snprintf(text, size,
                 "the fire will be slow to run: plants with a spread_speed have about %d others "
                 "within reach, or more; lower the density or spread_radius",
                 MAX_FUEL_NEIGHBOURS);
    else if (stats.fronts > 0 && stats.front_neighbours < MIN_FRONT_NEIGHBOURS)
        snprintf(text, size,
                 "the fire may fall short of its spread_speed and spread_shape: a plant has %s "
                 "others within reach on average, and needs %d; raise the density or spread_radius",
                 format_tenths(stats.front_neighbours).text, MIN_FRONT_NEIGHBOURS);
    else if (stats.roll_lead > MAX_ROLL_LEAD)
        snprintf(text, size,
                 "the fire may outrun its spread_speed: plants that have none grow among those "
                 "that do, and carry it ahead by rolls; give every species there a spread_speed");
    else
        return false;
    return true;
}

/* Returns what is amiss with a species' keys for a front, or NULL. */
static const char *front_keys_problem(const Species *species) {
    const sward_species_desc *desc = species->desc;
    bool is_named = desc->spread_speed.named != SWARD_CURVE_UNNAMED;
    if (!species->has_spread_speed && curve_is_given(&desc->spread_shape))
        return "has a spread_shape, which does nothing without a spread_speed";
    if (!is_named && (desc->fuel_moisture != DEFAULT_FUEL_MOISTURE || desc->curing != 1))
        return "has a fuel_moisture or curing, which does nothing unless its spread_speed is "
               "\"natural_grass\" or \"cut_grass\"";
    if (is_named && species->grass_factors.strong_wind == 0)
        return "cannot carry fire; it needs a fuel_moisture under 0.24 and a curing of 0.2 or more";
    return NULL;
}

typedef struct BodyFuelSearch {
    const Bodies *bodies;
    bool is_found;
} BodyFuelSearch;

static void test_body_fuel(void *context, size_t row) {
    BodyFuelSearch *search = context;
    const sward_body_desc *desc = entity_desc(&search->bodies->entities.items[row]);
    search->is_found |= desc->fuel.given;
}

/* Whether the bounds of a flame overlap those of a body with fuel. */
static bool reaches_body_fuel(const Bodies *bodies, Sphere sphere) {
    BodyFuelSearch search = {bodies, false};
    Aabb box = sphere_aabb(sphere);
    if (bodies->rows.fire)
        sward_bodies_query_aabb(bodies, &box, test_body_fuel, &search);
    return search.is_found;
}

bool sward_wildfire_warn(Wildfire *wildfire, const FireEnvironment *environment, Memory *memory,
                         Clock now, void (*warn)(void *context, const char *warning),
                         void *context) {
    if (sward_wildfire_outlook(wildfire, environment, now) == SWARD_FIRE_OUT)
        return true;
    if (!sward_fuel_refresh(&wildfire->fuel, environment->plants, memory))
        return false;
    char text[256];
    const SpeciesTable *table = &environment->plants->species_table;
    for (size_t i = 0; i < table->species.count; i++) {
        const char *problem = front_keys_problem(&table->species.items[i]);
        if (!problem)
            continue;
        snprintf(text, sizeof text, "species \"%.80s\" %s", table->species.items[i].desc->name,
                 problem);
        warn(context, text);
    }
    FuelStats stats = sward_measure_fuel(&wildfire->fuel, environment->plants,
                                         environment->wind->global.state.speed);
    bool has_body_fuel = wildfire->combustibles.list.count > 0;
    if ((stats.sample_count > 0 || !has_body_fuel) &&
        format_spread_warning(stats, text, sizeof text))
        warn(context, text);

    size_t no_fuel_count = 0, first_no_fuel_id = 0;
    EACH_ENTITY (fire, &wildfire->fires) {
        Sphere sphere = sward_flame_volume(fire, environment->land, fire->start).sphere;
        if (fire->start >= step_cutoff_time(now) && fire->prototype->common.path.count == 0 &&
            !sward_reaches_plant_fuel(&wildfire->fuel, environment->plants, sphere) &&
            !reaches_body_fuel(environment->bodies, sphere) && no_fuel_count++ == 0)
            first_no_fuel_id = fire->id;
    }
    if (no_fuel_count > 0 && stats.sample_count > 0) {
        snprintf(text, sizeof text,
                 "fire %lu%s has no plant within reach that can burn; move it, or raise its radius",
                 (unsigned long)first_no_fuel_id, no_fuel_count > 1 ? ", among others," : "");
        warn(context, text);
    }
    return true;
}
