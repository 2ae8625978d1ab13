/* The public calls on species. */
#include "base/sorted_ids.h"
#include "platform/float_env.h"
#include "world/trunk_couplings.h"

sward_status sward_species_add(sward_world *world, const sward_species_desc *desc,
                               sward_species_id *id, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    TRY(sward_species_table_add(&world->plants.species_table, &world->memory, desc, error));
    if (id)
        id->value = world->plants.species_table.next_id - 1;
    return sward_log_call(world, SWARD_OK, &(Call){VERB_ADD, &sward_species_fields, .desc = desc});
}

sward_status sward_species_update(sward_world *world, const sward_species_desc *desc,
                                  sward_error *error) {
    DEFAULT_FLOAT_ENV;
    SpeciesUpdate update;
    sward_wildfire_skip_missed_attempts(&world->wildfire, &world->plants, world->clock);
    TRY(sward_species_table_update(&world->plants.species_table, &world->memory, desc, &update,
                                   error));
    uint32_t species = update.index;
    front_request_review(&world->wildfire.front);
    if (update.has_new_interval)
        sward_wildfire_on_interval_changed(&world->wildfire, &world->plants, species);
    if (update.is_resized)
        sward_wake_among_species(world, species, update.old_trunk_radius);
    sward_plants_on_species_changed(&world->plants, species);
    if (update.is_resized)
        sward_wake_among_species(world, species,
                                 world->plants.species_table.species.items[species].trunk_radius);
    return sward_log_call(world, SWARD_OK,
                          &(Call){VERB_UPDATE, &sward_species_fields,
                                  .desc = world->plants.species_table.species.items[species].desc});
}

static bool is_in_use(const sward_world *world, const Species *species) {
    bool is_used = false;
    for (size_t i = 0; i < world->plants.chunks.count; i++)
        is_used |= chunk_species(&world->plants, &world->plants.chunks.items[i]) == species;
    for (size_t i = 0; i < world->land.forests.list.count; i++)
        is_used |= world->land.forests.list.items[i].params.species == species->id;
    EACH_TILED_PATCH (patch, &world->plants) {
        const Recipe *recipe = patch->recipe;
        is_used |= find_sorted_id(recipe->species_ids, recipe->species_count, species->id) <
                   recipe->species_count;
    }
    return is_used;
}

sward_status sward_species_remove(sward_world *world, sward_species_id id, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    const SpeciesTable *table = &world->plants.species_table;
    const Species *species = sward_species_by_id(table, id.value);
    if (!species)
        return REJECT_ID(error, "species", id.value, sward_species_count(world));
    if (is_in_use(world, species))
        return REJECT(error, "species", "\"%.80s\" still has plants or forests; remove those first",
                      species->desc->name);
    sward_plants_remove_species(&world->plants, &world->memory, species_index_of(table, species));
    return sward_log_call(world, SWARD_OK,
                          &(Call){VERB_REMOVE, &sward_species_fields, .id = id.value});
}

sward_status sward_species_find(const sward_world *world, const char *name, sward_species_id *id,
                                sward_error *error) {
    const SpeciesTable *table = &world->plants.species_table;
    uint32_t index;
    TRY(sward_species_table_find(table, name ? name : "", &index, "species", error));
    id->value = table->species.items[index].id;
    return SWARD_OK;
}

size_t sward_species_count(const sward_world *world) {
    return world->plants.species_table.next_id;
}

const sward_species_desc *sward_species_get(const sward_world *world, sward_species_id id) {
    const Species *species = sward_species_by_id(&world->plants.species_table, id.value);
    return species ? species->desc : NULL;
}
