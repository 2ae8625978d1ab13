/* Removes stale entries from the fire's lists: burning plants that have left the world, and
 * incidents that nothing refers to. Incidents are collected by mark and compact. */
#include "fire/wildfire.h"

void sward_wildfire_on_plants_removed(Wildfire *wildfire, const Plants *plants,
                                      PlantRemoval removal, double time) {
    for (size_t i = 0; i < wildfire->burning.count; i++) {
        BurningPlant *burning = &wildfire->burning.items[i];
        if (burning->is_out)
            continue;
        if (!is_removed(plants, burning->plant, removal)) {
            follow_removal(&burning->plant, removal);
            continue;
        }
        burning->is_out = true;
        wildfire->burning_hash.is_current = false;
        wildfire->burning_count--;
        wildfire->incidents.items[burning->origin.incident].burning_count--;
        wildfire->last_burnout_time = time;
    }
    for (size_t i = 0; i < wildfire->burning.count; i++)
        wildfire_reset_timer(wildfire, i);
}

bool sward_wildfire_is_flame_over(const Wildfire *wildfire, const Entity *fire, Clock now) {
    OptionalIndex incident = fire->state.incident;
    return (!has_index(incident) ||
            wildfire->incidents.items[get_index(incident)].burning_count == 0) &&
           sward_flame_is_spent(fire, now);
}

static void mark_source_incidents(FireIncident *incidents, const EntityList *sources) {
    EACH_ENTITY (source, sources)
        if (has_index(source->state.incident))
            incidents[get_index(source->state.incident)].new_index_plus_one = 1;
}

/* Sets `new_index_plus_one` to 1 in every incident that a source or a burning thing refers to. */
static void mark_incidents(Wildfire *wildfire, const EntityList *explosions) {
    FireIncident *incidents = wildfire->incidents.items;
    mark_source_incidents(incidents, &wildfire->fires);
    mark_source_incidents(incidents, explosions);
    for (size_t i = 0; i < wildfire->front.due.count; i++)
        incidents[wildfire->front.due.items[i].origin.incident].new_index_plus_one = 1;
    for (size_t i = 0; i < wildfire->burning.count; i++)
        if (!wildfire->burning.items[i].is_out)
            incidents[wildfire->burning.items[i].origin.incident].new_index_plus_one = 1;
    for (size_t i = 0; i < wildfire->combustibles.list.count; i++) {
        const Combustible *body = &wildfire->combustibles.list.items[i];
        if (body->fire == SWARD_BURNING)
            incidents[body->origin.incident].new_index_plus_one = 1;
    }
    for (size_t i = 0; i < wildfire->embers.brands.count; i++)
        incidents[wildfire->embers.brands.items[i].origin.incident].new_index_plus_one = 1;
}

static void remap_source_incidents(const FireIncident *incidents, const EntityList *sources) {
    EACH_ENTITY (source, sources) {
        OptionalIndex *incident = &source->state.incident;
        if (has_index(*incident))
            *incident = some_index(incidents[get_index(*incident)].new_index_plus_one - 1);
    }
}

/* Points every reference at the index that its incident is about to move to. */
static void remap_incidents(Wildfire *wildfire, const EntityList *explosions) {
    const FireIncident *incidents = wildfire->incidents.items;
    remap_source_incidents(incidents, &wildfire->fires);
    remap_source_incidents(incidents, explosions);
    for (size_t i = 0; i < wildfire->front.due.count; i++) {
        FireOrigin *origin = &wildfire->front.due.items[i].origin;
        origin->incident = incidents[origin->incident].new_index_plus_one - 1;
    }
    for (size_t i = 0; i < wildfire->burning.count; i++) {
        BurningPlant *burning = &wildfire->burning.items[i];
        if (!burning->is_out)
            burning->origin.incident = incidents[burning->origin.incident].new_index_plus_one - 1;
    }
    for (size_t i = 0; i < wildfire->combustibles.list.count; i++) {
        Combustible *body = &wildfire->combustibles.list.items[i];
        if (body->fire == SWARD_BURNING)
            body->origin.incident = incidents[body->origin.incident].new_index_plus_one - 1;
    }
    for (size_t i = 0; i < wildfire->embers.brands.count; i++) {
        FireOrigin *origin = &wildfire->embers.brands.items[i].origin;
        origin->incident = incidents[origin->incident].new_index_plus_one - 1;
    }
}

void sward_wildfire_compact_incidents(Wildfire *wildfire, const EntityList *explosions) {
    size_t reference_count =
        entity_count(&wildfire->fires) + entity_count(explosions) + wildfire_live_count(wildfire);
    if (wildfire->incidents.count <= 2 * reference_count)
        return;
    FireIncident *incidents = wildfire->incidents.items;
    mark_incidents(wildfire, explosions);
    uint32_t kept = 0;
    for (size_t i = 0; i < wildfire->incidents.count; i++)
        incidents[i].new_index_plus_one = incidents[i].new_index_plus_one ? ++kept : 0;
    remap_incidents(wildfire, explosions);
    for (size_t i = 0; i < wildfire->incidents.count; i++) {
        uint32_t new_index_plus_one = incidents[i].new_index_plus_one;
        incidents[i].new_index_plus_one = 0;
        if (new_index_plus_one)
            incidents[new_index_plus_one - 1] = incidents[i];
    }
    wildfire->incidents.count = kept;
}
