/* When a burning plant throws a brand, and where that flies.
 *
 * A plant tries to throw at random times, at its species' full rate. In a light wind, most tries
 * fail. The distance is log-normal, and its mean grows with the wind as in ELMFIRE. */
#include "fire/spotting.h"

#define LOFTING_WIND 2    /* m/s; below it no brand flies */
#define REFERENCE_WIND 10 /* m/s; the wind that `rate` and `distance` are given for */
#define WIND_EXPONENT 0.7

#define DISTANCE_SIGMA 0.6 /* the standard deviation of the distance's logarithm */
#define HEADING_SIGMA 10   /* degrees */
#define MAX_DISTANCE 1e4   /* metres */
#define SPEED_RATIO 0.5    /* a brand's speed over the ground, as a share of the wind's */
#define RISE_RATIO 0.25    /* an arc's height, as a share of its length */

/* An arc is tested for obstacles as this many chords, and a blocked chord is then bisected. */
#define CHORD_COUNT 8
#define BISECTIONS 16

/* Each throw comes at least this many seconds after the last, so that time always advances. */
#define MIN_THROW_GAP 1e-6

/* The random numbers of one throw. */
enum {
    DRAW_GAP,
    DRAW_LOFTING,
    DRAW_RADIUS,
    DRAW_ANGLE,
    DRAW_LANDING
};

/* The key is mixed, so that a throw and an ignition attempt at the same time draw different
 * random numbers. */
static uint64_t throw_key(const Plants *plants, PlantRef plant, double time) {
    return mix64(sward_burn_key(plants, plant, time));
}

static double random_exponential(uint64_t key, uint64_t draw) {
    return -sward_log(1 - random_unit(key, draw));
}

double sward_next_throw_time(const Plants *plants, PlantRef plant, double time) {
    const sward_embers *embers = &plant_species(plants, plant)->desc->embers;
    if (!embers->given || embers->rate == 0)
        return SWARD_NEVER;
    double gap = random_exponential(throw_key(plants, plant, time), DRAW_GAP) / embers->rate;
    return time + maxd(gap, MIN_THROW_GAP);
}

/* Returns the share of its brands that a plant throws in a wind of `speed` m/s. */
static double lofted_share(double speed) {
    double excess = clamp((speed - LOFTING_WIND) / (REFERENCE_WIND - LOFTING_WIND), 0, 1);
    return excess * excess * excess;
}

/* Returns how far a brand flies along x and z. The Box-Muller transform gives one normal variate
 * for the distance and one for the heading. */
static sward_vec2 draw_displacement(uint64_t key, double mean_distance, sward_vec2 downwind) {
    double radius = square_root(2 * random_exponential(key, DRAW_RADIUS));
    SinCos angle = sward_sin_cos(360 * random_unit(key, DRAW_ANGLE));
    double distance =
        mind(mean_distance * sward_exp(DISTANCE_SIGMA * (radius * angle.cos - DISTANCE_SIGMA / 2)),
             MAX_DISTANCE);
    SinCos turn = sward_sin_cos(HEADING_SIGMA * radius * angle.sin);
    return (sward_vec2){distance * (downwind.x * turn.cos - downwind.z * turn.sin),
                        distance * (downwind.x * turn.sin + downwind.z * turn.cos)};
}

/* Returns the height of the ground, a deck or the water, whichever is highest. */
static double surface_height(const Land *land, sward_vec2 point) {
    Water water = land_water_at(land, point);
    double ground = land_height(land, point.x, point.z);
    return water.is_present ? maxd(ground, water.level) : ground;
}

static bool is_blocked(Barriers barriers, sward_vec3 from, sward_vec3 to) {
    return to.y < terrain_sample(barriers.terrain, vec3_xz(to)).height - OCCLUDER_SKIN ||
           (has_occluders(barriers.occluders) &&
            sward_occluders_block(barriers.occluders, from, to, NO_BODIES));
}

/* Returns the fraction of an arc that comes before any hill, wall or roof. A path may start or end
 * a little inside an occluder, so the chords overlap, and the result is moved back out. */
static double clear_fraction(const BrandArc *arc, double distance, Barriers barriers) {
    double margin = OCCLUDER_SURFACE_DEPTH / distance;
    for (int chord = 0; chord < CHORD_COUNT; chord++) {
        double clear = (double)chord / CHORD_COUNT, blocked = (double)(chord + 1) / CHORD_COUNT;
        sward_vec3 start = arc_point(arc, maxd(clear - 0.5 / CHORD_COUNT, 0));
        if (!is_blocked(barriers, start, arc_point(arc, blocked)))
            continue;
        for (int i = 0; i < BISECTIONS; i++) {
            double middle = (clear + blocked) / 2;
            *(is_blocked(barriers, start, arc_point(arc, middle)) ? &blocked : &clear) = middle;
        }
        return maxd(clear - margin, 0);
    }
    /* A brand that comes down at the very foot of a wall must stay on its own side too. */
    sward_vec3 before = arc_point(arc, maxd(1 - margin, 0)), beyond = arc_point(arc, 1 + margin);
    beyond.y = before.y;
    return sward_occluders_block(barriers.occluders, before, beyond, NO_BODIES)
               ? maxd(1 - margin, 0)
               : 1;
}

/* Plans the flight of a plant's next brand. Returns false if the wind is too light to lift it. */
static bool plan_flight(const FireEnvironment *environment, const BurningPlant *burning,
                        Brand *brand) {
    const Plants *plants = environment->plants;
    PlantRef plant = burning->plant;
    const sward_embers *embers = &plant_species(plants, plant)->desc->embers;
    Upright stem = plant_stem(plants, plant_chunk(plants, plant), plant.row);
    double time = burning->next_throw_time;
    uint64_t key = throw_key(plants, plant, time);
    sward_vec3 tip = vec3_mul_add(stem.foot, VEC3_UP, stem.height);
    WindVelocity sample = sward_wind_sample_nominal(environment->wind, environment->land, tip);
    sward_vec2 wind = {sample.x, sample.z};
    double speed = vec2_length(wind);
    if (!embers->given || embers->rate == 0 ||
        random_unit(key, DRAW_LOFTING) >= lofted_share(speed))
        return false;

    sward_vec2 move = draw_displacement(
        key, embers->distance * sward_power(speed / REFERENCE_WIND, WIND_EXPONENT),
        vec2_scale(wind, 1 / speed));
    sward_vec2 end = clamp_to_coordinate_limit(vec2_mul_add(vec3_xz(stem.foot), move, 1));
    double distance = vec2_length(move);
    *brand = (Brand){
        {tip, {end.x, surface_height(environment->land, end), end.z}, RISE_RATIO * distance},
        .launch_time = time,
        .flight_time = maxd(distance / (SPEED_RATIO * speed), MIN_INTERVAL),
        .chance = embers->chance,
        .key = random_key(key, DRAW_LANDING),
        .origin = burning->origin};
    brand->landing_time =
        time + brand->flight_time * clear_fraction(&brand->arc, distance, environment->barriers);
    return true;
}

static void launch(const SpreadContext *spread, const Brand *brand, PlantRef plant) {
    Wildfire *wildfire = spread->wildfire;
    Embers *embers = &wildfire->embers;
    /* The list must stay in id order, so ids start again only when it is empty. */
    if (embers->next_id == MAX_ID && embers->brands.count == 0)
        embers->next_id = 0;
    uint32_t id = embers->next_id;
    if (id == MAX_ID ||
        !step_check_alloc(spread->step, sward_embers_add(embers, spread->step->memory, *brand)))
        return;
    wildfire->incidents.items[brand->origin.incident].burning_count++;
    step_emit(spread->step,
              &(Event){SWARD_EVENT_EMBER_LAUNCH,
                       {SWARD_LIST_EMBERS, id},
                       {SWARD_LIST_PLANTS, spread->environment->plants->rows.id[plant.row]},
                       brand->launch_time,
                       brand->arc.from,
                       .strength = brand->landing_time - brand->launch_time});
    schedule_event(spread, brand->landing_time, FIRE_EVENT_BRAND_LANDING, embers->brands.count - 1);
}

void sward_on_brand_throw(const SpreadContext *spread, TimedEvent timed_event) {
    Wildfire *wildfire = spread->wildfire;
    const Plants *plants = spread->environment->plants;
    BurningPlant *burning = &wildfire->burning.items[timed_event.index];
    Brand brand;
    if (plan_flight(spread->environment, burning, &brand))
        launch(spread, &brand, burning->plant);
    HASH_SUM_REMOVE(&wildfire->burning_hash, sward_burning_plant_hash(wildfire, plants, burning));
    burning->next_throw_time = sward_next_throw_time(plants, burning->plant, timed_event.time);
    HASH_SUM_ADD(&wildfire->burning_hash, sward_burning_plant_hash(wildfire, plants, burning));
    schedule_throw(spread, timed_event.index);
}
