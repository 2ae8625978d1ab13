/* Minimum travel time over scattered plants. A plant that ignites works out when the front will
 * reach each of its neighbours, and each of those keeps the earliest time that it is offered.
 *
 * A hop is the step from one plant to the next, which hops.h times along a ray. A reach is a
 * plant's `spread_radius`. */
#include "fire/front_spread.h"

#include "fire/hops.h"

/* A round fire's ray is one reach long at most. It may be this many reaches longer for each unit by
 * which the length over the breadth is above 1. */
#define RAY_REACHES 6

/* The slope is measured between points this many reaches to each side of a plant. */
#define SLOPE_REACHES 3

/* A slower head, in m/s, counts as none. */
#define MIN_HEAD_SPEED 1e-4

/* The counter of a plant's random number for how wet it may be and still catch. */
#define WETNESS_DRAW 11

static Wavelet make_wavelet(const Species *species, WindVelocity wind) {
    double speed = vec2_length((sward_vec2){wind.x, wind.z});
    double head = sward_head_speed(species->desc, species->grass_factors, speed),
           shape = sward_length_over_breadth(species->desc, speed);
    double scale = speed > 0 ? square_root(1 - 1 / (shape * shape)) / speed : 0;
    return (Wavelet){head < MIN_HEAD_SPEED ? 0 : (float)head, to_float(wind.x * scale),
                     to_float(wind.z * scale)};
}

static bool is_wind_uniform(const FireEnvironment *environment) {
    const Wind *wind = environment->wind;
    return wind->global.state.gusts.count == 0 && wind->zones.active.count == 0 &&
           wind->shelters.active.count == 0 && environment->land->forests.trees.count == 0;
}

const WaveletMemo *sward_plant_wavelet(const SpreadContext *spread, PlantRef plant) {
    const FireEnvironment *environment = spread->environment;
    const Plants *plants = environment->plants;
    const Species *species = plant_species(plants, plant);
    WaveletMemo *memo = &spread->wildfire->front.memo;
    if (memo->species == species && is_wind_uniform(environment))
        return memo;
    WindVelocity wind = sward_wind_sample_nominal(
        environment->wind, environment->land,
        upright_middle(plant_stem(plants, plant_chunk(plants, plant), plant.row)));
    if (memo->species != species || memo->wind_x != wind.x || memo->wind_z != wind.z) {
        Wavelet wavelet = make_wavelet(species, wind);
        *memo = (WaveletMemo){species,
                              wind.x,
                              wind.z,
                              wavelet,
                              1 / (1 - vec2_length(wavelet_eccentricity(wavelet))),
                              wavelet_shape(wavelet)};
    }
    return memo;
}

/* The front as it leaves one plant. */
typedef struct Departure {
    const SpreadContext *spread;
    const BurningPlant *source;
    const FrontMotion *motion; /* as it came to the plant, or NULL if it starts there */
    FuelLeft left;
    bool may_be_protected; /* the world has had rain, or has walls */
    FrontCourse course;    /* set_course fills in all but its time */
    size_t target_count;   /* the neighbours that wait for an offer */
    HopTarget targets[HOP_BATCH];
} Departure;

/* Whether a plant is too wet from rain, or behind a wall. Each plant has its own limit of wetness,
 * so more burning neighbours do not give it more chances. */
static bool is_protected(const Departure *departure, PlantRef target) {
    const FireEnvironment *environment = departure->spread->environment;
    const Plants *plants = environment->plants;
    double wetness =
        sward_rain_wetness(&departure->spread->wildfire->rains, plants,
                           environment->barriers.occluders, target.row, departure->course.time);
    return (wetness > 0 && random_unit(plant_key(plants, target), WETNESS_DRAW) < wetness) ||
           is_walled_off(environment, departure->source->plant, target);
}

/* Offers a target the time of its hop, which is no later than the one that it has. Returns true if
 * it has an ignition due afterwards. */
static bool offer(const Departure *departure, const Hops *hops, size_t i) {
    const SpreadContext *spread = departure->spread;
    const Plants *plants = spread->environment->plants;
    const uint32_t *ids = plants->rows.id;
    const BurningPlant *source = departure->source;
    Front *front = &spread->wildfire->front;
    PlantRef target = departure->targets[i].plant;
    double time = hops->times[i];
    DueIgnition *old = departure->targets[i].due_time == SWARD_NEVER
                           ? NULL
                           : &front->due.items[departure->targets[i].due_index];
    if (old && time == departure->targets[i].due_time &&
        ids[source->plant.row] > ids[old->source.row])
        return true;
    if (time > MAX_TIME || (departure->may_be_protected && is_protected(departure, target)))
        return old != NULL;

    StepContext *step = spread->step;
    DueIgnition *due = sward_front_begin_put(spread->wildfire, plants, step->memory, old, target);
    if (!step_check_alloc(step, due != NULL))
        return false;
    due->time = time;
    due->start_time = departure->course.time;
    due->source = source->plant;
    due->motion = (FrontMotion){departure->course.wavelet, hops->ray_x[i],  hops->ray_z[i],
                                hops->delays[i],           hops->drifts[i], hops->slowness[i]};
    due->origin = source->origin;
    sward_front_end_put(spread->wildfire, plants, due);
    return step_check_alloc(step,
                            front_enqueue(front, plants, step->memory, due, spread->cutoff_time));
}

/* Continues the ray that brought the front here, in this plant's wind and on its slope. */
static void continue_ray(FrontCourse *course, const FrontMotion *motion) {
    Refraction refraction = {{motion->ray_x, motion->ray_z}, 1, 1};
    if (!wavelet_equal(motion->wavelet, course->wavelet))
        refraction = wavelet_refract(motion->wavelet, course->wavelet, refraction.ray);
    double downwind = vec2_dot(wavelet_eccentricity(course->wavelet), refraction.ray);
    course->drift = motion->drift;
    course->ray = refraction.ray;
    course->ray_run =
        (vec2_length(refraction.ray) - downwind) * course->run_scale * motion->slowness;
    course->slowness = motion->slowness;
    course->delay = motion->delay * refraction.share;
}

/* With the slope of a single triangle, the steps of a map in whole metres would speed up the fire.
 */
static sward_vec2 mean_gradient(const Terrain *terrain, Sphere reach) {
    double x = reach.x, z = reach.z, half = SLOPE_REACHES * (double)reach.radius;
    if (!terrain->heights || half == 0)
        return (sward_vec2){0, 0};
    double east = terrain_sample(terrain, (sward_vec2){x + half, z}).height,
           west = terrain_sample(terrain, (sward_vec2){x - half, z}).height,
           south = terrain_sample(terrain, (sward_vec2){x, z + half}).height,
           north = terrain_sample(terrain, (sward_vec2){x, z - half}).height;
    return (sward_vec2){(east - west) / (2 * half), (south - north) / (2 * half)};
}

/* Works out how the front moves on. That is put off until it has somewhere to go, since a plant's
 * later attempts seldom find any fuel for it. */
static void set_course(Departure *departure) {
    const FireEnvironment *environment = departure->spread->environment;
    PlantRef plant = departure->source->plant;
    Sphere reach = plant_reach(environment->plants, plant);
    const WaveletMemo *memo = sward_plant_wavelet(departure->spread, plant);
    FrontCourse *course = &departure->course;
    course->root = (sward_vec2){reach.x, reach.z};
    course->gradient = mean_gradient(&environment->land->terrain, reach);
    course->wavelet = memo->wavelet;
    course->reach = reach.radius;
    course->run_scale = memo->run_scale;
    course->max_ray_length = reach.radius * (1 + RAY_REACHES * (memo->shape - 1));
    continue_ray(course, departure->motion ? departure->motion
                                           : &(FrontMotion){memo->wavelet, .slowness = 1});
}

/* Makes an offer to each target that waits, if it would reach that one first. */
static void offer_targets(Departure *departure) {
    const SpreadContext *spread = departure->spread;
    size_t count = departure->target_count;
    departure->target_count = 0;
    set_course(departure);
    if (departure->course.wavelet.head_speed == 0) {
        departure->left.for_front = true;
        return;
    }
    Hops hops;
    HopKernel *time_hops = SIMD_PICK(spread->step->jobs->simd, sward_time_hops);
    count = time_hops(&departure->course, &spread->environment->plants->rows, departure->targets,
                      count, &hops);
    for (size_t i = 0; i < count; i++)
        departure->left.for_front |= !offer(departure, &hops, i);
}

static bool add_targets(void *context, PlantRef first, RowMask rows) {
    Departure *departure = context;
    const Plants *plants = departure->spread->environment->plants;
    const Chunk *chunk = plant_chunk(plants, first);
    if (!chunk_species(plants, chunk)->has_spread_speed) {
        departure->left.for_rolls = true;
        return true;
    }
    if (departure->target_count > HOP_BATCH - BLOCK_ROWS)
        offer_targets(departure);
    const DueBlock *block =
        front_find_block(&departure->spread->wildfire->front, plants, first.row);
    if (block && departure->course.time > departure->source->ignition_time)
        rows &= ~block->rows;
    HopTarget *target = &departure->targets[departure->target_count];
    EACH_BIT (offset, rows)
        *target++ = (HopTarget){{first.chunk, first.row + (uint32_t)offset},
                                1 - chunk->moisture,
                                block ? block->indices[offset] : 0,
                                block ? block->times[offset] : SWARD_NEVER};
    departure->target_count = (size_t)(target - departure->targets);
    return true;
}

FuelLeft sward_front_spread(const SpreadContext *spread, const BurningPlant *burning, double time,
                            const FrontMotion *motion) {
    const FireEnvironment *environment = spread->environment;
    Wildfire *wildfire = spread->wildfire;
    if (incident_is_spent(&wildfire->incidents.items[burning->origin.incident]))
        return (FuelLeft){.for_front = true};
    if (wildfire->front.due.count == 0)
        front_note_wind(&wildfire->front, &environment->wind->global.state);

    /* An initializer would clear the whole batch. */
    Departure departure;
    departure.spread = spread;
    departure.source = burning;
    departure.motion = motion;
    departure.left = (FuelLeft){0};
    departure.course.time = time;
    departure.may_be_protected = may_be_wet(&wildfire->rains, environment->plants) ||
                                 has_occluders(environment->barriers.occluders);
    departure.target_count = 0;
    find_fuel(spread, plant_reach(environment->plants, burning->plant), add_targets, &departure);
    if (departure.target_count > 0)
        offer_targets(&departure);
    return departure.left;
}
