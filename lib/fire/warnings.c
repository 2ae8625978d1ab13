/* Fires that will disappoint. */
#include "base/number.h"
#include "fire/wildfire.h"

#include <stdio.h>

/* Randomly placed discs first join up across a plane at this many neighbours each. */
#define PERCOLATION_THRESHOLD 4.512

#define SAMPLES 8192
#define ENOUGH_NEIGHBOURS 1000 /* to stop counting at */

/* A plant is rolled for 1 / chance times on average, if it has that many neighbours to do it. */
#define SLIM_CHANCE (1.0 / ENOUGH_NEIGHBOURS)

/* Means over plants that can burn. */
typedef struct Census {
    double sampled;
    double neighbours; /* other such plants within reach */
    double lit;        /* how many of them it would light, in the whole of its burn */
    double stranded;   /* plants with fewer than two, through which fire cannot pass */
    double crowded;    /* plants with a great many, which hardly ever catch */
} Census;

typedef struct Counting {
    const Plants *plants;
    uint32_t own_row;
    double attempts, neighbours, chances, lit;
} Counting;

static bool count_block(void *context, PlantAt first, RowSet rows) {
    Counting *counting = context;
    const Chunk *chunk = &counting->plants->chunks.items[first.chunk];
    double chance =
        chunk_species(counting->plants, chunk)->desc->ignition_chance * (1 - chunk->moisture);
    double sure_attempts = (double)round_down(counting->attempts);
    double spared = (sure_attempts > 0 ? sward_power(1 - chance, sure_attempts) : 1) *
                    (1 - chance * (counting->attempts - sure_attempts));
    EACH_BIT (offset, rows)
        if (first.row + offset != counting->own_row) {
            counting->neighbours++;
            counting->chances += chance;
            counting->lit += 1 - spared;
        }
    return counting->neighbours < ENOUGH_NEIGHBOURS;
}

static void sample(Census *census, const Fuel *fuel, const Plants *plants, const Chunk *chunk,
                   uint32_t row) {
    const sward_species_desc *species = chunk_species(plants, chunk)->desc;
    const PlantRows *rows = &plants->rows;
    Counting counting = {plants, row, .attempts = species->burn_time / species->spread_interval};
    Sphere reach = {rows->x[row], rows->y[row], rows->z[row],
                    (float)(species->spread_radius * rows->scale[row])};
    sward_find_fuel_scalar(fuel, plants, reach, count_block, &counting);
    census->sampled++;
    census->neighbours += counting.neighbours;
    census->lit += counting.lit;
    census->stranded += counting.neighbours < 2;
    census->crowded += counting.neighbours >= ENOUGH_NEIGHBOURS &&
                       counting.chances < SLIM_CHANCE * counting.neighbours;
}

static Census take_census(const Fuel *fuel, const Plants *plants) {
    size_t flammable = 0;
    for (size_t i = 0; i < plants->chunks.count; i++)
        flammable += sward_chunk_has_fuel(plants, &plants->chunks.items[i])
                         ? plants->chunks.items[i].count
                         : 0;

    Census census = {0};
    size_t stride = divide_up(flammable + 1, SAMPLES), offset = 0;
    for (size_t i = 0; i < plants->chunks.count; i++) {
        const Chunk *chunk = &plants->chunks.items[i];
        if (!sward_chunk_has_fuel(plants, chunk))
            continue;
        for (; offset < chunk->count; offset += stride)
            sample(&census, fuel, plants, chunk, chunk->first + (uint32_t)offset);
        offset -= chunk->count;
    }
    double count = greater(census.sampled, 1);
    return (Census){census.sampled, census.neighbours / count, census.lit / count,
                    census.stranded / count, census.crowded / count};
}

static sward_number_text to_tenths(double value) {
    return sward_text_of((double)round_down(value * 10) / 10);
}

/* False if there is nothing to say. A grid strands no plant, and carries fire below the threshold.
 */
static bool judge_field(Census census, char *text, size_t size) {
    if (census.sampled == 0)
        snprintf(text, size, "no plant can burn; add some, with an ignition_chance above 0");
    else if (census.crowded > 0.01)
        snprintf(
            text, size,
            "the fire will be slow to run, its time growing with the square of the crowd: some "
            "plants have over %d others within reach that hardly ever catch; spread them out, "
            "or raise ignition_chance",
            ENOUGH_NEIGHBOURS);
    else if (census.neighbours < PERCOLATION_THRESHOLD && census.stranded > 0.02)
        snprintf(text, size,
                 "the field cannot carry fire: a plant has %s others within reach on average, and "
                 "randomly placed ones need 4.512; raise the density or spread_radius",
                 to_tenths(census.neighbours).text);
    else if (census.lit < 1)
        snprintf(text, size,
                 "the field cannot carry fire: a burning plant lights %s others on average; raise "
                 "ignition_chance or burn_time, or lower moisture",
                 to_tenths(census.lit).text);
    else
        return false;
    return true;
}

bool sward_wildfire_warn(Wildfire *wildfire, const FireScene *scene, Memory *memory, Clock now,
                         void (*warn)(void *context, const char *warning), void *context) {
    if (sward_wildfire_outlook(wildfire, scene, now) == SWARD_FIRE_OUT)
        return true;
    if (!sward_fuel_refresh(&wildfire->fuel, scene->plants, memory))
        return false;
    char text[256];
    Census census = take_census(&wildfire->fuel, scene->plants);
    if (judge_field(census, text, sizeof text))
        warn(context, text);

    size_t idle = 0, first_idle = 0;
    for (size_t i = 0; i < wildfire->fires.things.count && census.sampled > 0; i++) {
        const Thing *fire = &wildfire->fires.things.items[i];
        Sphere reach = sward_flame_reach(fire, scene->land, fire->start).sphere;
        if (fire->start >= step_horizon(now) && fire->entry->common.path.count == 0 &&
            !sward_find_fuel_scalar(&wildfire->fuel, scene->plants, reach, NULL, NULL) &&
            idle++ == 0)
            first_idle = fire->id;
    }
    if (idle > 0) {
        snprintf(text, sizeof text,
                 "fire %lu%s has no plant within reach that can burn; move it, or raise its radius",
                 (unsigned long)first_idle, idle > 1 ? ", among others," : "");
        warn(context, text);
    }
    return true;
}
