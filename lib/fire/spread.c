#include "fire/spread.h"

#include <stdlib.h>

typedef struct Rolling {
    const Spreading *spreading;
    const Attempt *attempt;
} Rolling;

static double height_of(const Plants *plants, const Species *species, size_t row) {
    return (double)species->height * plants->rows.scale[row];
}

static bool roll_for_block(void *context, PlantAt first, RowSet rows) {
    const Rolling *rolling = context;
    const Attempt *attempt = rolling->attempt;
    Wildfire *wildfire = rolling->spreading->wildfire;
    Step *step = rolling->spreading->step;
    const Plants *plants = rolling->spreading->scene->plants;
    const Chunk *chunk = &plants->chunks.items[first.chunk];
    const Species *species = chunk_species(plants, chunk);
    double chance = species->desc->ignition_chance;

    EACH_BIT (offset, rows) {
        PlantAt plant = {first.chunk, first.row + (uint32_t)offset};
        double roll = random_share(attempt->key, plant_key(plants, plant));
        if (roll >= chance * (1 - chunk->moisture) ||
            roll >= chance * (1 - sward_rain_wetness(&wildfire->rains, plants, plant.row,
                                                     attempt->time)))
            continue;
        sward_vec3 foot = plant_foot(plants, plant.row);
        if (attempt->reach.is_cone &&
            !sward_cone_touches_stem(&attempt->reach, foot, height_of(plants, species, plant.row)))
            continue;
        double x = foot.x - attempt->reach.sphere.x, z = foot.z - attempt->reach.sphere.z;
        step_needs(step,
                   PUSH(step->memory, &wildfire->catching, (Catch){plant, (float)(x * x + z * z)}));
    }
    return true;
}

static int nearest_first(const void *first, const void *second) {
    const Catch *a = first, *b = second;
    if (a->distance_squared != b->distance_squared)
        return a->distance_squared < b->distance_squared ? -1 : 1;
    return a->plant.row < b->plant.row ? -1 : a->plant.row > b->plant.row;
}

bool sward_attempt(const Spreading *spreading, const Attempt *attempt) {
    Wildfire *wildfire = spreading->wildfire;
    const Blaze *blaze = &wildfire->blazes.items[attempt->lineage.blaze];
    wildfire->catching.count = 0;
    if (blaze->lit >= blaze->budget)
        return true;
    bool has_fuel =
        spreading->find_fuel(&wildfire->fuel, spreading->scene->plants, attempt->reach.sphere,
                             roll_for_block, &(Rolling){spreading, attempt});
    if ((int64_t)wildfire->catching.count > blaze->budget - blaze->lit) {
        qsort(wildfire->catching.items, wildfire->catching.count, sizeof(Catch), nearest_first);
        wildfire->catching.count = (size_t)(blaze->budget - blaze->lit);
    }
    return has_fuel;
}

uint64_t sward_burn_key(const Plants *plants, PlantAt plant, double time) {
    uint64_t moment;
    memcpy(&moment, &time, sizeof moment);
    return random_key(plant_key(plants, plant), moment);
}

static const Species *species_of(const Plants *plants, PlantAt plant) {
    return chunk_species(plants, &plants->chunks.items[plant.chunk]);
}

/* Centred on the foot, so that a burning tree reaches the grass below it. */
static Sphere reach_at_rest(const Plants *plants, PlantAt plant) {
    const PlantRows *rows = &plants->rows;
    return (Sphere){
        rows->x[plant.row], rows->y[plant.row], rows->z[plant.row],
        (float)(species_of(plants, plant)->desc->spread_radius * rows->scale[plant.row])};
}

static sward_vec2 shift_of(const FireScene *scene, PlantAt plant, double most) {
    const Species *species = species_of(scene->plants, plant);
    sward_vec3 middle = plant_foot(scene->plants, plant.row);
    middle.y += height_of(scene->plants, species, plant.row) / 2;
    double by_wind = species->desc->wind_shift, by_slope = species->desc->slope_shift;
    Air air = by_wind > 0 ? sward_wind_sample(scene->wind, scene->land, middle) : (Air){0};
    sward_vec2 uphill = land_gradient(scene->land, middle.x, middle.z);

    sward_vec2 shift = {by_wind * air.x + by_slope * uphill.x,
                        by_wind * air.z + by_slope * uphill.z};
    double squared = shift.x * shift.x + shift.z * shift.z;
    double kept = squared > most * most ? most / square_root(squared) : 1;
    return (sward_vec2){shift.x * kept, shift.z * kept};
}

Attempt sward_plant_attempt(const Spreading *spreading, const Burning *burning, double time) {
    const Plants *plants = spreading->scene->plants;
    Sphere sphere = reach_at_rest(plants, burning->plant);
    sward_vec2 shift = shift_of(spreading->scene, burning->plant, sphere.radius);
    sphere.x = to_float(sphere.x + shift.x);
    sphere.z = to_float(sphere.z + shift.z);
    return (Attempt){
        {.sphere = sphere}, time, sward_burn_key(plants, burning->plant, time), burning->lineage};
}

bool sward_plant_has_prospects(const Spreading *spreading, PlantAt plant) {
    const Plants *plants = spreading->scene->plants;
    const sward_species_desc *desc = species_of(plants, plant)->desc;
    Sphere sphere = reach_at_rest(plants, plant);
    if (desc->wind_shift > 0 || desc->slope_shift > 0) /* with room for the centre's rounding */
        sphere.radius =
            2.001f * sphere.radius + 1e-6f * (float)(magnitude(sphere.x) + magnitude(sphere.z));
    return spreading->find_fuel(&spreading->wildfire->fuel, plants, sphere, NULL, NULL);
}
