/* Ignition rolls, and the sphere within which a burning plant spreads fire. A roll is keyed by the
 * attempt and the target plant, so its result does not depend on the order of the search. */
#include "fire/body_fire.h"

#include <stdlib.h>

typedef struct IgnitionRoll {
    const SpreadContext *spread;
    const IgnitionAttempt *attempt;
} IgnitionRoll;

/* Returns the share of an attempt, from 0 to 1, that gets past the occluders to a stem. */
static float stem_exposure(const IgnitionAttempt *attempt, Barriers barriers, Upright stem) {
    if (attempt->is_blast)
        return sward_blast_exposure_of_stem(barriers, flame_upright(&attempt->volume).foot, stem);
    return sward_flame_reaches(barriers, attempt_flame(attempt), stem, NO_BODIES);
}

static bool roll_block_ignitions(void *context, PlantRef first, RowMask rows) {
    const IgnitionRoll *ignition_roll = context;
    const IgnitionAttempt *attempt = ignition_roll->attempt;
    Wildfire *wildfire = ignition_roll->spread->wildfire;
    StepContext *step = ignition_roll->spread->step;
    const Plants *plants = ignition_roll->spread->environment->plants;
    const Chunk *chunk = plant_chunk(plants, first);
    Barriers barriers = ignition_roll->spread->environment->barriers;
    const Species *species = chunk_species(plants, chunk);
    if (species->has_spread_speed && attempt->leaves_front)
        return true;
    double chance = species_ignition_chance(species);

    EACH_BIT (offset, rows) {
        PlantRef plant = {first.chunk, first.row + (uint32_t)offset};
        double roll = random_unit(attempt->key, plant_key(plants, plant));
        /* The larger of moisture and rain wetness counts. Moisture is the cheaper test. */
        if (roll >= chance * (1 - chunk->moisture))
            continue;
        double wetness = sward_rain_wetness(&wildfire->rains, plants, barriers.occluders, plant.row,
                                            attempt->time);
        if (roll >= chance * (1 - wetness))
            continue;
        Upright stem = plant_stem(plants, chunk, plant.row);
        sward_vec3 root = stem.foot;
        if (attempt->volume.is_cone &&
            !sward_cone_overlaps_stem(&attempt->volume, root, stem.height))
            continue;
        if (attempt->body) {
            if (!sward_body_reaches_stem(ignition_roll->spread, attempt, stem))
                continue;
        } else if (barriers.occluders->is_enabled) {
            double damp_chance = chance * (1 - maxd(chunk->moisture, wetness));
            if (roll >= damp_chance * stem_exposure(attempt, barriers, stem))
                continue;
        }
        double x = root.x - attempt->volume.sphere.x, z = root.z - attempt->volume.sphere.z;
        PendingIgnition ignition = {plant, (float)(x * x + z * z), plant_order(plants, plant.row)};
        if (!step_check_alloc(step, PUSH(step->memory, &wildfire->pending_ignitions, ignition)))
            return false;
    }
    return true;
}

static int compare_by_distance(const void *first, const void *second) {
    const PendingIgnition *a = first, *b = second;
    if (a->distance_squared != b->distance_squared)
        return a->distance_squared < b->distance_squared ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

bool sward_roll_ignitions(const SpreadContext *spread, const IgnitionAttempt *attempt) {
    Wildfire *wildfire = spread->wildfire;
    const FireIncident *incident = &wildfire->incidents.items[attempt->origin.incident];
    wildfire->pending_ignitions.count = 0;
    if (incident_is_spent(incident) || spread->step->out_of_memory)
        return true;
    bool has_fuel = find_fuel(spread, attempt->volume.sphere, roll_block_ignitions,
                              &(IgnitionRoll){spread, attempt});
    if ((int64_t)wildfire->pending_ignitions.count > incident->budget - incident->ignited) {
        qsort(wildfire->pending_ignitions.items, wildfire->pending_ignitions.count,
              sizeof(PendingIgnition), compare_by_distance);
        wildfire->pending_ignitions.count = (size_t)(incident->budget - incident->ignited);
    }
    return has_fuel;
}

uint64_t sward_burn_key(const Plants *plants, PlantRef plant, double time) {
    uint64_t time_bits;
    memcpy(&time_bits, &time, sizeof time_bits);
    return random_key(plant_key(plants, plant), time_bits);
}

/* Returns how far wind and slope move a plant's spread sphere, limited to `max_shift` metres. */
static sward_vec2 wind_slope_shift(const FireEnvironment *environment, PlantRef plant,
                                   double max_shift) {
    const Plants *plants = environment->plants;
    const Species *species = plant_species(plants, plant);
    sward_vec3 mid_stem = upright_middle(plant_stem(plants, plant_chunk(plants, plant), plant.row));
    double wind_factor = species->desc->wind_shift, slope_factor = species->desc->slope_shift;
    WindVelocity wind = wind_factor > 0
                            ? sward_wind_sample(environment->wind, environment->land, mid_stem)
                            : (WindVelocity){0};
    sward_vec2 gradient = land_gradient(environment->land, mid_stem.x, mid_stem.z);

    sward_vec2 shift = {wind_factor * wind.x + slope_factor * gradient.x,
                        wind_factor * wind.z + slope_factor * gradient.z};
    double squared = shift.x * shift.x + shift.z * shift.z;
    double scale = squared > max_shift * max_shift ? max_shift / square_root(squared) : 1;
    return (sward_vec2){shift.x * scale, shift.z * scale};
}

IgnitionAttempt sward_make_spread_attempt(const SpreadContext *spread, const BurningPlant *burning,
                                          double time) {
    const Plants *plants = spread->environment->plants;
    Sphere sphere = plant_reach(plants, burning->plant);
    bool has_speed = plant_species(plants, burning->plant)->has_spread_speed;
    if (!has_speed) {
        sward_vec2 shift = wind_slope_shift(spread->environment, burning->plant, sphere.radius);
        sphere.x = to_float(sphere.x + shift.x);
        sphere.z = to_float(sphere.z + shift.z);
    }
    return (IgnitionAttempt){{.sphere = sphere},
                             time,
                             sward_burn_key(plants, burning->plant, time),
                             burning->origin,
                             .flame = plant_flame_upright(
                                 plants, plant_chunk(plants, burning->plant), burning->plant.row),
                             .leaves_front = has_speed};
}

bool sward_plant_has_fuel_in_range(const SpreadContext *spread, PlantRef plant) {
    const Plants *plants = spread->environment->plants;
    const sward_species_desc *desc = plant_species(plants, plant)->desc;
    Sphere sphere = plant_reach(plants, plant);
    /* The shift is at most one radius. The extra margin covers rounding of the shifted centre. */
    if (desc->wind_shift > 0 || desc->slope_shift > 0)
        sphere.radius = 2.001f * sphere.radius + 1e-6f * (float)(absd(sphere.x) + absd(sphere.z));
    return find_fuel(spread, sphere, NULL, NULL);
}
