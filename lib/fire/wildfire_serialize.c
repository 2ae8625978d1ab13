/* Serialization of fire and rain. */
#include "fire/wildfire.h"
#include "state/serializer.h"

/* While a save is loaded, this value in the `fire` column marks a plant that has been found in the
 * burning list. It checks that each burning plant is listed exactly once. */
#define CLAIMED UINT8_MAX

typedef struct BurningLoadContext {
    Wildfire *wildfire;
    Plants *plants;
    Clock now;
} BurningLoadContext;

static void serialize_shower(Serializer *serializer, void *item, void *context) {
    (void)context;
    Shower *shower = item;
    SERIALIZE(serializer, shower->id);
    SERIALIZE_FLOATS(serializer, shower->x, WORLD_BOUND);
    SERIALIZE_FLOATS(serializer, shower->z, WORLD_BOUND);
    SERIALIZE_FLOATS(serializer, shower->radius, UNBOUNDED);
    sward_serialize_time(serializer, &shower->start);
    sward_serialize_time(serializer, &shower->end);
    sward_serialize_time(serializer, &shower->dry_time);
}

static void serialize_rains(Serializer *serializer, Rains *rains, Plants *plants, Clock now) {
    sward_serialize_entities(serializer, &rains->entities, now);
    SERIALIZE_ARRAY(serializer, &rains->active, MAX_ENTITIES, serialize_shower, NULL);
    size_t count = max_size(rains->entities.count, rains->active.count);
    /* A save leaves out `dry_time` if it is all zeros, but `dry_at` needs it. */
    bool has_rained = count > 0 || (serializer_is_loading(serializer) && plants->rows.dry_at);
    if (serializer_is_restoring(serializer) &&
        serializer_check_alloc(serializer,
                               !has_rained ||
                                   sward_rains_reserve(rains, plants, serializer->memory, count)))
        sward_rains_build_bvh(rains);
}

static void serialize_incident(Serializer *serializer, void *item, void *context) {
    (void)context;
    FireIncident *incident = item;
    SERIALIZE(serializer, incident->source.list);
    SERIALIZE(serializer, incident->source.id);
    SERIALIZE(serializer, incident->budget);
    SERIALIZE(serializer, incident->ignited);
    if (serializer_has_version(serializer, 2))
        SERIALIZE(serializer, incident->user);
    serializer_require(serializer, sward_is_valid_ref(incident->source) && incident->budget >= 0 &&
                                       incident->ignited >= 0 && incident->ignited < INT64_MAX / 2);
}

/* A tile's saved changes leave out its burning plants, so this adds what they need. */
static void serialize_plant_among_tiles(Serializer *serializer, Plants *plants, PlantRef *plant) {
    if (!sward_serialize_plant_ref(serializer, plants, plant) || plant->row < plants->untiled.rows)
        return;
    SERIALIZE_FLOATS(serializer, plants->rows.dissolve[plant->row], 1);
    if (serializer->reading && plants->rows.fire[plant->row] == SWARD_UNBURNT)
        plants->rows.fire[plant->row] = SWARD_BURNING;
}

/* A save does not show whether a plant sleeps. It leaves out `wake_time` and `no_fuel_epoch`, which
 * the next step recomputes, and has the time of the next attempt as if the plant were awake. */
static void serialize_burning(Serializer *serializer, void *item, void *context) {
    const BurningLoadContext *load = context;
    Plants *plants = load->plants;
    BurningPlant *burning = item;
    if (!has_tiles(plants))
        SERIALIZE(serializer, burning->plant.row);
    sward_serialize_time(serializer, &burning->ignition_time);
    sward_serialize_time(serializer, &burning->burnout_time);
    sward_serialize_time(serializer,
                         serializer->reading
                             ? &burning->next_attempt_time
                             : &(double){sward_next_attempt_time(burning, plants, load->now)});
    SERIALIZE_DOUBLES(serializer, burning->inv_burn_time, 2 / MIN_INTERVAL);
    SERIALIZE(serializer, burning->origin.incident);
    SERIALIZE_FLOATS(serializer, burning->origin.x, WORLD_BOUND);
    SERIALIZE_FLOATS(serializer, burning->origin.z, WORLD_BOUND);
    SERIALIZE(serializer, burning->extinguished_by);
    if (serializer_has_version(serializer, 2))
        SERIALIZE(serializer, burning->phase_hash);
    if (serializer_has_version(serializer, 2))
        SERIALIZE_DOUBLES(serializer, burning->next_throw_time, SWARD_NEVER);
    else
        burning->next_throw_time = SWARD_NEVER;
    sward_serialize_bool(serializer, &burning->is_out);
    if (has_tiles(plants) && !burning->is_out)
        serialize_plant_among_tiles(serializer, plants, &burning->plant);
    if (!serializer->reading || burning->is_out ||
        !serializer_require(serializer,
                            burning->plant.row < plants->rows.table.count &&
                                plants->rows.fire[burning->plant.row] == SWARD_BURNING &&
                                burning->origin.incident < load->wildfire->incidents.count &&
                                burning->next_attempt_time >= burning->ignition_time &&
                                burning->ignition_time <= clock_time(load->now)))
        return;
    burning->next_throw_time = maxd(burning->next_throw_time, step_cutoff_time(load->now));
    plants->rows.fire[burning->plant.row] = CLAIMED;
    burning->plant = sward_plant_at_row(plants, burning->plant.row);
    plant_chunk(plants, burning->plant)->burning_count++;
    load->wildfire->burning_count++;
    load->wildfire->incidents.items[burning->origin.incident].burning_count++;
}

/* Restores the claimed plants to SWARD_BURNING. Returns false if a burning plant was not
 * claimed. */
static bool check_and_clear_claims(PlantColumns *rows) {
    bool all_claimed = true;
    for (size_t row = 0; row < rows->table.count; row++) {
        all_claimed &= rows->fire[row] != SWARD_BURNING;
        rows->fire[row] = rows->fire[row] == CLAIMED ? SWARD_BURNING : rows->fire[row];
    }
    return all_claimed;
}

static void refresh_burning_tiles(Plants *plants) {
    for (size_t i = plants->untiled.chunks; i < plants->chunks.count; i++) {
        Chunk *chunk = &plants->chunks.items[i];
        if (chunk->burning_count == 0)
            continue;
        chunk->hash.is_current = false;
        sward_chunk_refresh(plants, chunk);
    }
}

/* A stored fire has its place already, and so no area that it could point into. */
static bool are_all_placed(const EntityList *fires) {
    EACH_ENTITY (fire, fires)
        if (is_random_fire(entity_desc(fire)))
            return false;
    return true;
}

static bool has_valid_incident_indices(const Wildfire *wildfire, const EntityList *sources) {
    for (size_t i = 0; i < sources->count; i++)
        if (sources->items[i].state.incident.plus_one > wildfire->incidents.count)
            return false;
    return true;
}

void sward_wildfire_serialize(Wildfire *wildfire, Serializer *serializer,
                              const FireEnvironment *environment, Clock now) {
    sward_serialize_entities(serializer, &wildfire->fires, now);
    serialize_rains(serializer, &wildfire->rains, environment->plants, now);
    SERIALIZE_ARRAY(serializer, &wildfire->incidents, MAX_ID, serialize_incident, NULL);
    SERIALIZE_ARRAY(serializer, &wildfire->burning, SIZE_MAX, serialize_burning,
                    (&(BurningLoadContext){wildfire, environment->plants, now}));
    sward_embers_serialize(&wildfire->embers, serializer, wildfire->incidents.count, now);
    for (size_t i = 0; serializer_is_loading(serializer) && i < wildfire->embers.brands.count; i++)
        wildfire->incidents.items[wildfire->embers.brands.items[i].origin.incident].burning_count++;
    if (serializer_has_version(serializer, 2))
        sward_front_serialize(wildfire, serializer, environment->plants, now);
    SERIALIZE_CACHED(serializer, wildfire->burning_count);
    SERIALIZE_CACHED(serializer, wildfire->burning_hash);
    SERIALIZE(serializer, wildfire->ignited);
    SERIALIZE_DOUBLES(serializer, wildfire->max_spread_squared, 8 * WORLD_BOUND * WORLD_BOUND);
    sward_serialize_time(serializer, &wildfire->last_burnout_time);
    if (serializer_is_loading(serializer) &&
        serializer_require(
            serializer, check_and_clear_claims(&environment->plants->rows) &&
                            wildfire->max_spread_squared >= 0 && are_all_placed(&wildfire->fires) &&
                            has_valid_incident_indices(wildfire, &wildfire->fires) &&
                            has_valid_incident_indices(wildfire, environment->explosions)))
        refresh_burning_tiles(environment->plants);
}

void sward_wildfire_serialize_bodies(Wildfire *wildfire, Serializer *serializer,
                                     const Bodies *bodies, Clock now) {
    const Combustibles *combustibles = &wildfire->combustibles;
    sward_combustibles_serialize(&wildfire->combustibles, serializer, bodies,
                                 wildfire->incidents.count, now);
    for (size_t i = 0; serializer_is_loading(serializer) && i < combustibles->list.count; i++)
        if (combustibles->list.items[i].fire == SWARD_BURNING)
            wildfire->incidents.items[combustibles->list.items[i].origin.incident].burning_count++;
}
