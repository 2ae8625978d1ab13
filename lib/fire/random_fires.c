#include "fire/random_fires.h"

#include "land/region.h"

/* How many points a fire tries before it gives up on finding fuel. */
#define MAX_TRIES 20000

typedef struct FirePlacer {
    const FireEnvironment *environment;
    const sward_fire_desc *desc;
    FuelTest *has_fuel;
    Region region;
    bool needs_fuel;
} FirePlacer;

static bool reaches_fuel(const FirePlacer *placer, sward_vec2 point) {
    sward_vec3 centre = land_resolve_placement(
        placer->environment->land, (Placement){{point.x, placer->desc->above, point.z}, true});
    Sphere sphere = {to_float(centre.x), to_float(centre.y), to_float(centre.z),
                     (float)placer->desc->radius};
    return placer->has_fuel(placer->environment->plants, sphere);
}

/* Rejection sampling keeps the places uniform over the ground, however dense the plants are. It
 * also means that taking fuel away moves only the fires that would have started in it. */
static bool draw_place(const FirePlacer *placer, uint64_t key, sward_vec3 *place) {
    for (uint64_t try_index = 0; try_index < MAX_TRIES; try_index++) {
        sward_vec2 point;
        if (sward_region_sample(&placer->region, random_key(key, try_index), &point) &&
            maxd(absd(point.x), absd(point.z)) <= MAX_COORDINATE &&
            sward_region_contains(&placer->region, point) &&
            (!placer->needs_fuel || reaches_fuel(placer, point))) {
            *place = (sward_vec3){point.x, 0, point.z};
            return true;
        }
    }
    return false;
}

static sward_status draw_places(FirePlacer *placer, Memory *memory, uint64_t entry_key,
                                sward_vec3 *places, size_t count, sward_error *error) {
    const FireEnvironment *environment = placer->environment;
    Region *region = &placer->region;
    TRY(sward_region_init(region, memory, &placer->desc->area, environment->land, "fires.area",
                          error));
    if (!sward_region_prepare_sampling(region, memory, &environment->plants->tilings, false))
        return NO_MEMORY(error);
    if (region_has_envelope(region) && region->envelope.count == 0)
        return REJECT(error, "fires.area", "covers no ground; check its mask");

    for (size_t copy = 0; copy < count; copy++) {
        uint64_t key = ~random_key(entry_key, copy);
        if (draw_place(placer, key, &places[copy]))
            continue;
        placer->needs_fuel = false;
        if (!draw_place(placer, key, &places[copy]))
            return REJECT(error, "fires.area",
                          "covers too little of its bounds to find a place in; widen it, or cut "
                          "it into parts");
    }
    return SWARD_OK;
}

sward_status sward_random_fires_add(Wildfire *wildfire, const FireEnvironment *environment,
                                    Memory *memory, sward_simd simd, CheckedDesc *checked,
                                    Clock now, uint32_t *id, sward_error *error) {
    EntityList *fires = &wildfire->fires;
    sward_fire_desc *stored = (void *)checked->desc, desc = *stored;
    checked->count *= random_fire_count(&desc);
    TRY(sward_entities_make_room(fires, memory, checked, error));
    sward_vec3 *places = sward_allocate(memory, checked->count, sizeof *places);
    if (!places)
        return NO_MEMORY(error);

    stored->position = (sward_vec3){0, SWARD_ON_GROUND, 0};
    stored->area = (sward_area){.kind = SWARD_AREA_WORLD};
    stored->count = NO_FIRE_COUNT;
    stored->repeat = ONE_COPY;
    checked->offsets = places;

    FirePlacer placer = {environment, &desc, SIMD_PICK(simd, sward_has_fuel), .needs_fuel = true};
    uint64_t entry_key = random_key(fires->seed, sward_names_tag(&fires->names, desc.name));
    sward_status status = draw_places(&placer, memory, entry_key, places, checked->count, error);
    if (status == SWARD_OK)
        status = sward_entities_commit(fires, memory, checked, now, id, error);
    sward_region_release(&placer.region, memory);
    sward_release(memory, places);
    return status;
}

/* A fire that has an offset but no `repeat` must be a random one, and the offset is its place. */
void sward_random_fire_describe(const Entity *fire, sward_fire_desc *desc) {
    if (repeat_copies(&desc->repeat) == 1 && (fire->offset.x != 0 || fire->offset.z != 0))
        desc->position = (sward_vec3){fire->offset.x, SWARD_ON_GROUND, fire->offset.z};
}
