/* Minimum travel time over scattered plants. A plant that ignites works out when the front will
 * reach each of its neighbours, and each of those keeps the earliest time that it is offered.
 *
 * Timing each hop alone would be far too slow, since the hops zigzag and a long ellipse is slow off
 * its axis. So, as in any-angle path finding, hops are timed along a straight ray from a point some
 * way back: a hop costs the ray's travel time to the neighbour, less that to the plant. That point
 * trails the front as a trailer does a car, so the ray follows the fire round corners.
 *
 * A hop is the step from one plant to the next, and a reach is a plant's `spread_radius`. Times are
 * measured as runs: a run of 1 is the time in which the head covers a metre of level ground. */
#include "fire/front_spread.h"

/* A round fire's ray is one reach long at most. It may be this many reaches longer for each unit by
 * which the length over the breadth is above 1. */
#define RAY_REACHES 6

/* Drift is how far the latest hops have strayed to one side of their ray. This share of it is
 * forgotten in a hop of one reach. */
#define DRIFT_DECAY 0.3

/* A hop takes at least this share of the head's time for it. A plant that is late for that reason
 * passes its delay on, so later hops make it up. */
#define MIN_HOP_SHARE 0.3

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

Wavelet sward_plant_wavelet(const SpreadContext *spread, PlantRef plant) {
    const FireEnvironment *environment = spread->environment;
    const Plants *plants = environment->plants;
    const Species *species = plant_species(plants, plant);
    WindVelocity wind = sward_wind_sample_nominal(
        environment->wind, environment->land,
        upright_middle(plant_stem(plants, plant_chunk(plants, plant), plant.row)));
    WaveletMemo *memo = &spread->wildfire->front.memo;
    if (memo->species != species || memo->wind_x != wind.x || memo->wind_z != wind.z)
        *memo = (WaveletMemo){species, wind.x, wind.z, make_wavelet(species, wind)};
    return memo->wavelet;
}

/* The straight line along which the front comes to a plant. */
typedef struct Ray {
    sward_vec2 offset;
    double length;
    double slowness; /* the slope's factor on the time, averaged along it */
    double run;
} Ray;

/* The front as it leaves one plant. */
typedef struct Departure {
    const SpreadContext *spread;
    const BurningPlant *source;
    double time;
    const FrontMotion *motion; /* as it came to the plant, or NULL if it starts there */
    FuelLeft left;
    bool has_course; /* set_course has filled in the rest */
    sward_vec2 root, gradient;
    bool is_level;
    Wavelet wavelet;
    double run_scale; /* 1 / (1 - the eccentricity) */
    Ray ray;
    double delay, drift; /* see FrontMotion */
    double reach, max_ray_length;
} Departure;

static inline Ray make_ray(const Departure *departure, sward_vec2 offset, double length,
                           double slowness) {
    double downwind = vec2_dot(wavelet_eccentricity(departure->wavelet), offset);
    return (Ray){offset, length, slowness, (length - downwind) * departure->run_scale * slowness};
}

/* Returns the ray that ends with a hop, and sets `*slowness` to that of the ground here. The ray's
 * own is an average, or else the front could make its costly sideways hops only where the slope
 * favours them. */
static inline Ray extend_ray(const Departure *departure, sward_vec2 offset, sward_vec2 hop,
                             double *slowness) {
    double length = vec2_length(offset), mean = departure->ray.slowness;
    *slowness = 1;
    if (length == 0 || (departure->is_level && mean == 1))
        return make_ray(departure, offset, length, 1);
    sward_vec2 direction = vec2_scale(offset, 1 / length);
    *slowness = slope_slowness(vec2_dot(departure->gradient, direction));
    double share = mind(vec2_dot(hop, direction) / length, 1);
    return make_ray(departure, offset, length, lerp(mean, *slowness, share));
}

/* Whether a plant is too wet from rain, or behind a wall. Each plant has its own limit of wetness,
 * so more burning neighbours do not give it more chances. */
static bool is_protected(const Departure *departure, PlantRef target) {
    const FireEnvironment *environment = departure->spread->environment;
    const Plants *plants = environment->plants;
    double wetness =
        sward_rain_wetness(&departure->spread->wildfire->rains, plants,
                           environment->barriers.occluders, target.row, departure->time);
    return (wetness > 0 && random_unit(plant_key(plants, target), WETNESS_DRAW) < wetness) ||
           is_walled_off(environment, departure->source->plant, target);
}

static double drift_after(const Departure *departure, Ray ray, sward_vec2 hop, double hop_length) {
    double kept = maxd(1 - DRIFT_DECAY * hop_length / departure->reach, 0);
    return kept * departure->drift + vec2_cross(ray.offset, hop) / (ray.length * departure->reach);
}

/* Shortens a ray from its far end, which changes no time. In the open, hops zigzag within a reach
 * of their ray. If they drift farther, they are rounding a corner that the ray would cut, so it
 * shrinks to almost nothing. */
static FrontMotion make_motion(const Departure *departure, Ray ray, double delay, double drift) {
    double fourth_power = drift * drift * drift * drift;
    double limit = departure->max_ray_length / (1 + fourth_power * fourth_power);
    sward_vec2 offset =
        ray.length > limit ? vec2_scale(ray.offset, limit / ray.length) : ray.offset;
    return (FrontMotion){departure->wavelet, to_float(offset.x),
                         to_float(offset.z), to_float(mind(delay, departure->max_ray_length)),
                         to_float(drift),    (float)ray.slowness};
}

/* Offers a neighbour a time, given its `pace` in seconds for each metre of run. Returns true if it
 * has an ignition due afterwards. */
static bool offer(const Departure *departure, PlantRef target, double pace) {
    const SpreadContext *spread = departure->spread;
    const Plants *plants = spread->environment->plants;
    const uint32_t *ids = plants->rows.id;
    const BurningPlant *source = departure->source;
    DueIgnition *old = front_find(&spread->wildfire->front, ids[target.row]);
    if (old && departure->time > source->ignition_time)
        return true;

    sward_vec2 hop = vec2_sub(vec3_xz(plant_root(plants, target.row)), departure->root);
    sward_vec2 onward = vec2_mul_add(departure->ray.offset, hop, 1);
    bool turns_back = vec2_dot(hop, onward) <= 0;
    double slowness;
    Ray ray = extend_ray(departure, turns_back ? hop : onward, hop, &slowness);
    double run = ray.run - (turns_back ? 0 : departure->ray.run) - departure->delay;
    if (old && departure->time + run * pace > old->time)
        return true;

    double hop_length = vec2_length(hop);
    double taken = maxd(run, MIN_HOP_SHARE * hop_length * slowness);
    double time = departure->time + taken * pace;
    if (old &&
        (time != old->time ? time > old->time : ids[source->plant.row] > ids[old->source.row]))
        return true;
    if (time > MAX_TIME || is_protected(departure, target))
        return old != NULL;

    double drift = turns_back ? 0 : drift_after(departure, ray, hop, hop_length);
    FrontMotion motion = make_motion(departure, ray, taken - run, drift);
    DueIgnition due = {time, departure->time, target, source->plant, motion, source->origin};
    StepContext *step = spread->step;
    return step_check_alloc(step,
                            sward_front_put(spread->wildfire, plants, step->memory, old, &due) &&
                                sward_front_enqueue(&spread->wildfire->front, plants, step->memory,
                                                    &due, previous_frame(step->clock)));
}

/* Continues the ray that brought the front here, in this plant's wind and on its slope. */
static void continue_ray(Departure *departure, const FrontMotion *motion) {
    Refraction refraction = {{motion->ray_x, motion->ray_z}, 1, 1};
    if (!wavelet_equal(motion->wavelet, departure->wavelet))
        refraction = wavelet_refract(motion->wavelet, departure->wavelet, refraction.ray);
    departure->drift = motion->drift;
    departure->ray =
        make_ray(departure, refraction.ray, vec2_length(refraction.ray), motion->slowness);
    departure->delay = motion->delay * refraction.share;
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
    Wavelet wavelet = sward_plant_wavelet(departure->spread, plant);
    departure->has_course = true;
    departure->root = (sward_vec2){reach.x, reach.z};
    departure->gradient = mean_gradient(&environment->land->terrain, reach);
    departure->is_level = departure->gradient.x == 0 && departure->gradient.z == 0;
    departure->wavelet = wavelet;
    departure->reach = reach.radius;
    departure->run_scale = 1 / (1 - vec2_length(wavelet_eccentricity(wavelet)));
    departure->ray.slowness = 1;
    departure->max_ray_length = reach.radius * (1 + RAY_REACHES * (wavelet_shape(wavelet) - 1));
    if (departure->motion)
        continue_ray(departure, departure->motion);
}

static bool offer_block(void *context, PlantRef first, RowMask rows) {
    Departure *departure = context;
    const Plants *plants = departure->spread->environment->plants;
    const Chunk *chunk = plant_chunk(plants, first);
    if (!chunk_species(plants, chunk)->has_spread_speed) {
        departure->left.for_rolls = true;
        return true;
    }
    if (!departure->has_course)
        set_course(departure);
    if (departure->wavelet.head_speed == 0) {
        departure->left.for_front = true;
    } else {
        double pace = 1 / ((double)departure->wavelet.head_speed * (1 - chunk->moisture));
        EACH_BIT (offset, rows)
            departure->left.for_front |=
                !offer(departure, (PlantRef){first.chunk, first.row + (uint32_t)offset}, pace);
    }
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

    Departure departure = {spread, burning, time, .motion = motion};
    find_fuel(spread, plant_reach(environment->plants, burning->plant), offer_block, &departure);
    return departure.left;
}
