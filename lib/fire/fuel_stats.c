#include "fire/fuel_stats.h"

#include "plants/plant_visit.h"

#define MAX_SAMPLES 8192

/* Where more tiled plants than this are round a sample, they are thinned. */
#define MAX_VISITED_NEIGHBOURS (2 * MAX_FUEL_NEIGHBOURS)

/* Tiled plants are visited by whole cells, so only one in this many is sampled. */
#define TILED_STRIDE 7

/* A plant is rolled for 1 / chance times on average before it ignites, if it has enough burning
 * neighbours. Below this chance, a dense field makes the number of rolls quadratic. */
#define LOW_IGNITION_CHANCE (1.0 / MAX_FUEL_NEIGHBOURS)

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
    double wind_speed, head_speed, interval; /* the last two are the plant's, if it has a front */
    double lead; /* its `roll_lead`, if every neighbour that burns by rolls is lit in time */
    double lead_per_flame; /* the part of that which one burning plant lights in time */
} NeighbourCounter;

/* A rough estimate for neighbours that burn by rolls. One that is lit as the front nears throws the
 * fire to the far side of its own reach, at a random phase. That gains the jump, less the front's
 * run in that time. The fire meets those that lie within a jump to each side of its way. */
static void count_roll_lead(NeighbourCounter *counter, const sward_species_desc *desc,
                            double chance, double count) {
    double reach = counter->sphere.radius, speed = counter->head_speed;
    if (reach == 0 || speed == 0)
        return;
    double jump =
        desc->spread_radius + mind(desc->wind_shift * counter->wind_speed, desc->spread_radius);
    double run = speed * desc->spread_interval;
    double mean_gain = jump < run ? jump * jump / (2 * run) : jump - run / 2;
    double lead = count / (PI * reach * reach) * 2 * jump * mean_gain;
    counter->lead += lead;
    counter->lead_per_flame += lead * chance * (reach + jump) / (speed * counter->interval);
}

static void count_neighbours(NeighbourCounter *counter, const Species *species, float moisture,
                             double count) {
    double chance = species_ignition_chance(species) * (1 - moisture);
    double full_attempts = (double)floor_to_int(counter->attempts);
    double survival_chance = (full_attempts > 0 ? sward_power(1 - chance, full_attempts) : 1) *
                             (1 - chance * (counter->attempts - full_attempts));
    if (counter->has_front && species->has_spread_speed)
        survival_chance = 0;
    else if (counter->has_front)
        count_roll_lead(counter, species->desc, chance, count);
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
    return counter->neighbours < MAX_FUEL_NEIGHBOURS;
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
    return counter->neighbours < MAX_FUEL_NEIGHBOURS;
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
    double wind_speed;
    FuelStats stats;
    size_t tiled_count; /* the flammable tiled plants so far */
} FuelSampler;

/* Samples a plant, which stands for `weight` of them. */
static void sample_plant(FuelSampler *sampler, const Species *species, const PlantColumns *rows,
                         uint32_t row, double weight) {
    const sward_species_desc *desc = species->desc;
    Sphere sphere = {rows->x[row], rows->y[row], rows->z[row],
                     (float)(desc->spread_radius * rows->scale[row])};
    NeighbourCounter counter = {sampler->plants,
                                sphere,
                                rows->id[row],
                                species->has_spread_speed,
                                .attempts = desc->burn_time / desc->spread_interval,
                                .wind_speed = sampler->wind_speed,
                                .interval = desc->spread_interval};
    if (counter.has_front)
        counter.head_speed = sward_head_speed(desc, species->grass_factors, sampler->wind_speed);
    count_fuel(&counter, sampler->fuel);
    FuelStats *stats = &sampler->stats;
    stats->sample_count += weight;
    stats->neighbours += weight * counter.neighbours;
    stats->expected_ignitions += weight * counter.expected_ignitions;
    stats->fronts += weight * counter.has_front;
    stats->front_neighbours += weight * counter.has_front * counter.neighbours;
    /* About half of a plant's neighbours burn as the front passes it. */
    stats->roll_lead +=
        weight * mind(counter.lead, counter.lead_per_flame * counter.neighbours / 2);
    stats->isolated += weight * (counter.neighbours < 2);
    stats->crowded += weight * (counter.neighbours >= MAX_FUEL_NEIGHBOURS &&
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

FuelStats sward_measure_fuel(const FuelIndex *fuel, const Plants *plants, double wind_speed) {
    FuelSampler sampler = {plants, fuel, .wind_speed = wind_speed};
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
                       stats.front_neighbours / maxd(stats.fronts, 1),
                       stats.roll_lead / maxd(stats.fronts, 1)};
}

bool sward_reaches_plant_fuel(const FuelIndex *fuel, const Plants *plants, Sphere sphere) {
    NeighbourCounter counter = {plants, sphere, .own_id = SWARD_NO_PLANT};
    count_fuel(&counter, fuel);
    return counter.neighbours > 0;
}
