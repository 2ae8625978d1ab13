/* Serialization of fire and rain. */
#include "fire/burning_serialize.h"
#include "state/serializer.h"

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
    if (serializer->reading)
        fire_lookup_invalidate(&wildfire->lookup);
    sward_serialize_entities(serializer, &wildfire->fires, now);
    serialize_rains(serializer, &wildfire->rains, environment->plants, now);
    SERIALIZE_ARRAY(serializer, &wildfire->incidents, MAX_ID, serialize_incident, NULL);
    sward_burning_serialize(wildfire, serializer, environment->plants, now);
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
    if (serializer_is_loading(serializer))
        serializer_require(serializer,
                           wildfire->max_spread_squared >= 0 && are_all_placed(&wildfire->fires) &&
                               has_valid_incident_indices(wildfire, &wildfire->fires) &&
                               has_valid_incident_indices(wildfire, environment->explosions));
}

void sward_wildfire_serialize_bodies(Wildfire *wildfire, Serializer *serializer,
                                     const Bodies *bodies, Clock now) {
    const Combustibles *combustibles = &wildfire->combustibles;
    sward_combustibles_serialize(&wildfire->combustibles, serializer, bodies,
                                 wildfire->incidents.count, now);
    for (size_t i = 0; serializer_is_loading(serializer) && i < combustibles->list.count; i++)
        if (combustibles->list.items[i].fire == SWARD_BURNING)
            wildfire->incidents.items[combustibles->list.items[i].origin.incident].burning_count++;
    if (serializer_has_version(serializer, 2) && serializer_ok(serializer))
        sward_rain_history_serialize(&wildfire->rains.history, serializer, &bodies->geometries,
                                     wildfire->rains.active.count);
}
