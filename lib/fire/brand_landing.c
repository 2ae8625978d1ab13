/* What a brand ignites where it lands. */
#include "fire/body_fire.h"
#include "fire/plant_burning.h"
#include "fire/spotting.h"
#include "plants/patch.h"
#include "plants/plant_index.h"

/* A brand reaches the stems and bodies within this many metres, and any crown that it is under. */
#define BRAND_REACH 0.5

/* The nearest plant so far that a brand reaches. */
typedef struct Target {
    uint32_t id;
    double squared_distance; /* horizontal, or SWARD_NEVER if there is none */
} Target;

static void consider_plant(const FireEnvironment *environment, sward_vec3 point,
                           const Plants *plants, PlantRef plant, Target *target) {
    const PlantColumns *rows = &plants->rows;
    const Chunk *chunk = plant_chunk(plants, plant);
    Upright stem = plant_stem(plants, chunk, plant.row);
    sward_vec3 gap = vec3_sub(point, stem.foot);
    double squared = gap.x * gap.x + gap.z * gap.z,
           reach = maxd(BRAND_REACH,
                        chunk_species(plants, chunk)->crown_radius * rows->scale[plant.row]);
    uint32_t id = rows->id[plant.row];
    if (squared > reach * reach || gap.y < -reach || gap.y > stem.height + reach ||
        squared > target->squared_distance ||
        (squared == target->squared_distance && id > target->id))
        return;
    if (rows->fire[plant.row] == SWARD_UNBURNT && rows->state[plant.row] != SWARD_CUT &&
        sward_flame_reaches(environment->barriers, (Upright){point, 0}, stem, NO_BODIES))
        *target = (Target){id, squared};
}

static float brand_reach(const Species *species, const void *context) {
    (void)context;
    return species_is_flammable(species) ? species->crown_radius : UNWANTED;
}

static Target find_target(const FireEnvironment *environment, sward_vec3 point) {
    const Plants *plants = environment->plants;
    Target target = {.squared_distance = SWARD_NEVER};
    Aabb column = aabb_around((float)point.x, 0, (float)point.z, (float)BRAND_REACH, UNBOUNDED);
    static const SearchScope scope = {brand_reach, .only = ONLY_FUEL};
    ChunkSearch search;
    EACH_WANTED_CHUNK (search, plants, slab_box(column), &scope) {
        const Chunk *chunk = search.chunk;
        if (!sward_chunk_has_fuel(plants, chunk))
            continue;
        EACH_BIT (block,
                  sward_chunk_search_blocks(&search, chunk_reach(plants, chunk)) & chunk->unburnt)
            EACH_BLOCK_ROW (row, chunk, block)
                consider_plant(environment, point, search.plants,
                               (PlantRef){search.chunk_index, row}, &target);
    }
    return target;
}

/* Finds a plant's row, for which it wakes its tile. Returns false if out of memory. */
static bool wake_target(const SpreadContext *spread, uint32_t id, PlantRef *plant) {
    Plants *plants = spread->environment->plants;
    return step_check_alloc(spread->step,
                            sward_tiles_wake_plant(plants, spread->step->memory, id)) &&
           sward_plant_find(plants, id, plant);
}

/* Decides at random whether a plant catches fire. The damper it is, the less likely that is. */
static bool catches(const SpreadContext *spread, const IgnitionAttempt *attempt, PlantRef plant) {
    const Plants *plants = spread->environment->plants;
    double wetness =
        sward_rain_wetness(&spread->wildfire->rains, plants,
                           spread->environment->barriers.occluders, plant.row, attempt->time);
    return random_unit(attempt->key, plant_key(plants, plant)) >=
           maxd(wetness, plant_chunk(plants, plant)->moisture);
}

void sward_on_brand_landing(const SpreadContext *spread, TimedEvent timed_event) {
    const FireEnvironment *environment = spread->environment;
    Brand *brand = &spread->wildfire->embers.brands.items[timed_event.index];
    FireIncident *incident = &spread->wildfire->incidents.items[brand->origin.incident];
    sward_vec3 point = brand_position(brand, timed_event.time);
    IgnitionAttempt attempt = {
        {.sphere = {to_float(point.x), to_float(point.y), to_float(point.z), (float)BRAND_REACH}},
        timed_event.time,
        random_key(brand->key, 0),
        .origin = brand->origin};
    bool is_alight =
        !incident_is_spent(incident) && random_unit(brand->key, 1) < brand->chance &&
        !land_is_under_water(environment->land, vec3_mul_add(point, VEC3_UP, -OCCLUDER_SKIN));
    Target target =
        is_alight ? find_target(environment, point) : (Target){.squared_distance = SWARD_NEVER};
    PlantRef plant;
    bool lights_plant = target.squared_distance != SWARD_NEVER &&
                        wake_target(spread, target.id, &plant) && catches(spread, &attempt, plant);

    sward_vec2 flown = vec3_xz(vec3_sub(point, brand->arc.from));
    step_emit(spread->step,
              &(Event){SWARD_EVENT_EMBER_LAND,
                       {SWARD_LIST_EMBERS, brand->id},
                       lights_plant ? (EntityRef){SWARD_LIST_PLANTS, target.id} : (EntityRef){0},
                       timed_event.time,
                       point,
                       .strength = vec2_length(flown)});
    brand->has_landed = true;
    incident->burning_count--;
    if (lights_plant)
        sward_plant_fire_start(spread, &attempt, plant);
    if (is_alight && spread->has_combustibles)
        sward_ignite_bodies(spread, &attempt);
}

void sward_brands_schedule(const SpreadContext *spread) {
    const Embers *embers = &spread->wildfire->embers;
    for (size_t i = 0; i < embers->brands.count; i++)
        schedule_event(spread, embers->brands.items[i].landing_time, FIRE_EVENT_BRAND_LANDING, i);
}
