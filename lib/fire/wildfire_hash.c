/* Fire's and rain's part of the state hash. The totals in the summary are only statistics, so they
 * are left out. */
#include "fire/wildfire.h"

/* The time of the next attempt lags while a plant sleeps, so it is left out. It follows from the
 * time of ignition, the species and `phase_hash`. */
uint64_t sward_burning_plant_hash(const Wildfire *wildfire, const Plants *plants,
                                  const BurningPlant *burning) {
    uint64_t hash = incident_source_hash(&wildfire->incidents.items[burning->origin.incident]);
    const uint32_t numbers[] = {plants->rows.id[burning->plant.row], burning->phase_hash};
    HASH_FOLD(hash, numbers);
    HASH_FOLD(hash, burning->ignition_time);
    HASH_FOLD(hash, burning->burnout_time);
    HASH_FOLD(hash, burning->extinguished_by);
    if (burning->next_throw_time != SWARD_NEVER)
        HASH_FOLD(hash, burning->next_throw_time);
    return mix64(hash);
}

static uint64_t burning_plants_hash(Wildfire *wildfire, const Plants *plants) {
    if (!wildfire->burning_hash.is_current) {
        wildfire->burning_hash = cached_hash(0);
        for (size_t i = 0; i < wildfire->burning.count; i++)
            if (!wildfire->burning.items[i].is_out)
                wildfire->burning_hash.value +=
                    sward_burning_plant_hash(wildfire, plants, &wildfire->burning.items[i]);
    }
    return wildfire->burning_hash.value;
}

static uint64_t combustibles_hash(const Wildfire *wildfire) {
    uint64_t sum = 0;
    for (size_t i = 0; i < wildfire->combustibles.list.count; i++) {
        const Combustible *body = &wildfire->combustibles.list.items[i];
        uint64_t hash = sward_combustible_hash(body);
        sum += body->fire == SWARD_BURNING
                   ? mix64(hash ^
                           incident_source_hash(&wildfire->incidents.items[body->origin.incident]))
                   : hash;
    }
    return sum;
}

static uint64_t embers_hash(const Wildfire *wildfire) {
    uint64_t sum = wildfire->embers.next_id;
    for (size_t i = 0; i < wildfire->embers.brands.count; i++) {
        const Brand *brand = &wildfire->embers.brands.items[i];
        sum += mix64(sward_brand_hash(brand) ^
                     incident_source_hash(&wildfire->incidents.items[brand->origin.incident]));
    }
    return sum;
}

static uint64_t incidents_hash(const Wildfire *wildfire) {
    uint64_t sum = 0;
    for (size_t i = 0; i < wildfire->incidents.count; i++) {
        const FireIncident *incident = &wildfire->incidents.items[i];
        uint64_t hash = incident_source_hash(incident);
        HASH_FOLD(hash, incident->budget);
        HASH_FOLD(hash, incident->ignited);
        sum += mix64(hash);
    }
    return sum;
}

/* A shower outlives a rain that has been moved or removed, until the next step. */
static uint64_t showers_hash(const Showers *showers) {
    uint64_t sum = 0;
    for (size_t i = 0; i < showers->count; i++) {
        const Shower *shower = &showers->items[i];
        const double numbers[] = {shower->x,     shower->z,   shower->radius,
                                  shower->start, shower->end, shower->dry_time};
        uint64_t hash = hash_start(shower->id);
        sum += mix64(HASH_FOLD(hash, numbers));
    }
    return sum;
}

uint64_t sward_wildfire_hash(Wildfire *wildfire, const Plants *plants) {
    return hash_part("burning plants", burning_plants_hash(wildfire, plants)) +
           hash_part("front", sward_front_hash(wildfire, plants)) +
           hash_part("combustibles", combustibles_hash(wildfire)) +
           hash_part("embers", embers_hash(wildfire)) +
           hash_part("incidents", incidents_hash(wildfire)) +
           hash_part("showers", showers_hash(&wildfire->rains.active)) +
           hash_part("past showers", sward_rain_history_hash(&wildfire->rains.history));
}
