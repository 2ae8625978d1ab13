/* Warnings about fires that will not spread, or will be slow to simulate. They come from a sample
 * of the flammable plants, judged by percolation and by the fire's reproduction number. */
#include "base/number.h"
#include "fire/wildfire.h"
#include "plants/plant_visit.h"

#include <stdio.h>

/* The continuum percolation threshold in two dimensions: randomly placed discs first form an
 * unbounded cluster at this mean number of neighbours. */
#define PERCOLATION_THRESHOLD 4.512

#define MAX_SAMPLES 8192
#define MAX_NEIGHBOURS 1000 /* counting stops here */

/* Where more tiled plants than this are round a sample, they are thinned. */
#define MAX_VISITED_NEIGHBOURS (2 * MAX_NEIGHBOURS)

/* Tiled plants are visited by whole cells, so only one in this many is sampled. */
#define TILED_STRIDE 7

/* A plant is rolled for 1 / chance times on average before it ignites, if it has enough burning
 * neighbours. Below this chance, a dense field makes the number of rolls quadratic. */
#define LOW_IGNITION_CHANCE (1.0 / MAX_NEIGHBOURS)

/* Randomly placed plants with fewer neighbours than this hold a front below its `spread_speed`. */
#define MIN_FRONT_NEIGHBOURS 10

/* Means over the sampled flammable plants. */
typedef struct FuelStats {
    double sample_count;       /* how many plants the sample stands for */
    double neighbours;         /* other flammable plants within the spread radius */
    double expected_ignitions; /* the reproduction number: neighbours ignited over one burn */
    double isolated;           /* the fraction with under two neighbours, which cannot relay fire */
    double crowded;            /* the fraction with very many neighbours that rarely ignite */
    double fronts, front_neighbours; /* as `sample_count` and `neighbours`, with a spread_speed */
} FuelStats;

static const Species *run_species(const Plants *plants, const PlantRun *run, size_t row) {
    return sward_species_by_id(&plants->species_table, run->rows->species[row]);
}

static bool is_fuel(const Plants *plants, const PlantRun *run, size_t row) {
    return run->rows->fire[row] == SWARD_UNBURNT && run->rows->state[row] != SWARD_CUT &&
           run->moisture < 1 && species_is_flammable(run_species(plants, run, row));
}

/* Counts the fuel in a sphere. */
typedef struct NeighbourCounter {
    const Plants *plants;
    Sphere sphere;
    uint32_t own_id;
    bool has_front; /* the plant has a `spread_speed` */
    double attempts, neighbours, chance_sum, expected_ignitions;
} NeighbourCounter;

static void count_neighbours(NeighbourCounter *counter, const Species *species, float moisture,
                             double count) {
    double chance = species_ignition_chance(species) * (1 - moisture);
    double full_attempts = (double)floor_to_int(counter->attempts);
    double survival_chance = (full_attempts > 0 ? sward_power(1 - chance, full_attempts) : 1) *
                             (1 - chance * (counter->attempts - full_attempts));
    if (counter->has_front && species->has_spread_speed)
        survival_chance = 0;
    counter->neighbours += count;
    counter->chance_sum += count * chance;
    counter->expected_ignitions += count * (1 - survival_chance);
}

/* The fuel index has only the tiles that are awake, so those are left to count_tiled_neighbours. */
static bool count_untiled_neighbours(void *context, PlantRef first, RowMask rows) {
    NeighbourCounter *counter = context;
    const Plants *plants = counter->plants;
    if (first.chunk >= plants->untiled.chunks)
        return false;
    size_t count = 0;
    EACH_BIT (offset, rows)
        count += plants->rows.id[first.row + offset] != counter->own_id;
    count_neighbours(counter, plant_species(plants, first), plant_chunk(plants, first)->moisture,
                     (double)count);
    return counter->neighbours < MAX_NEIGHBOURS;
}

static bool count_tiled_neighbours(void *context, const PlantRun *run) {
    NeighbourCounter *counter = context;
    const PlantColumns *rows = run->rows;
    Sphere sphere = counter->sphere;
    EACH_RUN_ROW(row, run) {
        const Species *species = run_species(counter->plants, run, row);
        double top = rows->y[row] + species->height * rows->scale[row];
        sward_vec3 offset = {rows->x[row] - sphere.x, clamp(sphere.y, rows->y[row], top) - sphere.y,
                             rows->z[row] - sphere.z};
        if (vec3_length(offset) <= sphere.radius && rows->id[row] != counter->own_id &&
            is_fuel(counter->plants, run, row))
            count_neighbours(counter, species, run->moisture, run->weight);
    }
    return counter->neighbours < MAX_NEIGHBOURS;
}

/* The tiles come first, since the fuel query would look up every one that a wide sphere covers. */
static void count_fuel(NeighbourCounter *counter, const FuelIndex *fuel) {
    PlantVisit visit = {counter->plants, sphere_rect(counter->sphere),
                        .visitor = count_tiled_neighbours, .context = counter};
    if (sward_visit_tiled(&visit, MAX_VISITED_NEIGHBOURS))
        sward_find_fuel_scalar(fuel, counter->plants, counter->sphere, count_untiled_neighbours,
                               counter);
}

/* Its `stats` are weighted sums until the sampling ends. */
typedef struct FuelSampler {
    const Plants *plants;
    const FuelIndex *fuel;
    FuelStats stats;
    size_t tiled_count; /* the flammable tiled plants so far */
} FuelSampler;

/* Samples a plant, which stands for `weight` of them. */
static void sample_plant(FuelSampler *sampler, const Species *species, const PlantColumns *rows,
                         uint32_t row, double weight) {
    const sward_species_desc *desc = species->desc;
    Sphere sphere = {rows->x[row], rows->y[row], rows->z[row],
                     (float)(desc->spread_radius * rows->scale[row])};
    NeighbourCounter counter = {sampler->plants, sphere, rows->id[row], species->has_spread_speed,
                                .attempts = desc->burn_time / desc->spread_interval};
    count_fuel(&counter, sampler->fuel);
    FuelStats *stats = &sampler->stats;
    stats->sample_count += weight;
    stats->neighbours += weight * counter.neighbours;
    stats->expected_ignitions += weight * counter.expected_ignitions;
    stats->fronts += weight * counter.has_front;
    stats->front_neighbours += weight * counter.has_front * counter.neighbours;
    stats->isolated += weight * (counter.neighbours < 2);
    stats->crowded += weight * (counter.neighbours >= MAX_NEIGHBOURS &&
                                counter.chance_sum < LOW_IGNITION_CHANCE * counter.neighbours);
}

static void sample_untiled(FuelSampler *sampler) {
    const Plants *plants = sampler->plants;
    size_t flammable = 0;
    for (size_t i = 0; i < plants->untiled.chunks; i++)
        flammable += sward_chunk_has_fuel(plants, &plants->chunks.items[i])
                         ? plants->chunks.items[i].count
                         : 0;

    size_t stride = ceil_div(flammable + 1, MAX_SAMPLES), offset = 0;
    for (size_t i = 0; i < plants->untiled.chunks; i++) {
        const Chunk *chunk = &plants->chunks.items[i];
        if (!sward_chunk_has_fuel(plants, chunk))
            continue;
        for (; offset < chunk->count; offset += stride)
            sample_plant(sampler, chunk_species(plants, chunk), &plants->rows,
                         chunk->first + (uint32_t)offset, (double)stride);
        offset -= chunk->count;
    }
}

static bool sample_tiled(void *context, const PlantRun *run) {
    FuelSampler *sampler = context;
    EACH_RUN_ROW(row, run)
    if (is_fuel(sampler->plants, run, row) && sampler->tiled_count++ % TILED_STRIDE == 0)
        sample_plant(sampler, run_species(sampler->plants, run, row), run->rows, row,
                     run->weight * TILED_STRIDE);
    return true;
}

static FuelStats measure_fuel_continuity(const FuelIndex *fuel, const Plants *plants) {
    FuelSampler sampler = {plants, .fuel = fuel};
    sample_untiled(&sampler);
    sward_visit_tiled(
        &(PlantVisit){plants, EVERYWHERE, .visitor = sample_tiled, .context = &sampler},
        MAX_SAMPLES * TILED_STRIDE);
    FuelStats stats = sampler.stats;
    double count = maxd(stats.sample_count, 1);
    return (FuelStats){stats.sample_count,
                       stats.neighbours / count,
                       stats.expected_ignitions / count,
                       stats.isolated / count,
                       stats.crowded / count,
                       stats.fronts,
                       stats.front_neighbours / maxd(stats.fronts, 1)};
}

static bool reaches_plant_fuel(const FuelIndex *fuel, const Plants *plants, Sphere sphere) {
    NeighbourCounter counter = {plants, sphere, .own_id = SWARD_NO_PLANT};
    count_fuel(&counter, fuel);
    return counter.neighbours > 0;
}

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
            MAX_NEIGHBOURS);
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
    else if (stats.front_neighbours >= 0.9 * MAX_NEIGHBOURS)
        snprintf(text, size,
                 "the fire will be slow to run: plants with a spread_speed have about %d others "
                 "within reach, or more; lower the density or spread_radius",
                 MAX_NEIGHBOURS);
    else if (stats.fronts > 0 && stats.front_neighbours < MIN_FRONT_NEIGHBOURS)
        snprintf(text, size,
                 "the fire may fall short of its spread_speed and spread_shape: a plant has %s "
                 "others within reach on average, and needs %d; raise the density or spread_radius",
                 format_tenths(stats.front_neighbours).text, MIN_FRONT_NEIGHBOURS);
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
    FuelStats stats = measure_fuel_continuity(&wildfire->fuel, environment->plants);
    bool has_body_fuel = wildfire->combustibles.list.count > 0;
    if ((stats.sample_count > 0 || !has_body_fuel) &&
        format_spread_warning(stats, text, sizeof text))
        warn(context, text);

    size_t no_fuel_count = 0, first_no_fuel_id = 0;
    EACH_ENTITY (fire, &wildfire->fires) {
        Sphere sphere = sward_flame_volume(fire, environment->land, fire->start).sphere;
        if (fire->start >= step_cutoff_time(now) && fire->prototype->common.path.count == 0 &&
            !reaches_plant_fuel(&wildfire->fuel, environment->plants, sphere) &&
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
