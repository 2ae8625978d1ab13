#include "plants/species_mix.h"

#include "math/random.h"

static const char *name_of(const MixedSpecies *item) {
    return item->species->desc->name;
}

/* Inserts a species in the order of names. Errors are reported at `key`.
 */
static sward_status insert_species(SpeciesMix *mix, Memory *memory,
                                   const SpeciesTable *species_table, sward_species_weight given,
                                   const char *key, sward_error *error) {
    MixedSpecies item = {.weight = given.weight};
    TRY(sward_species_table_find(species_table, given.species, &item.index, key, error));
    item.species = &species_table->species.items[item.index];
    if (!PUSH(memory, mix, item))
        return NO_MEMORY(error);
    size_t slot = mix->count - 1;
    for (; slot > 0 && strcmp(name_of(&mix->items[slot - 1]), name_of(&item)) > 0; slot--)
        mix->items[slot] = mix->items[slot - 1];
    mix->items[slot] = item;
    if (slot > 0 && mix->items[slot - 1].index == item.index)
        return REJECT(error, key, "names \"%.80s\" a second time; keep one of them",
                      name_of(&item));
    return SWARD_OK;
}

sward_status sward_species_mix_init(SpeciesMix *mix, Memory *memory,
                                    const SpeciesTable *species_table,
                                    const sward_plants_desc *desc, sward_error *error) {
    if (desc->species)
        TRY(insert_species(mix, memory, species_table, (sward_species_weight){desc->species, 1},
                           "plants.species", error));
    for (size_t i = 0; i < desc->mix_count; i++)
        TRY(insert_species(mix, memory, species_table, desc->mix[i],
                           sward_key_path("plants.mix", desc->mix[i].species).text, error));
    double weight_sum = 0;
    for (size_t i = 0; i < mix->count; i++)
        mix->items[i].weight_sum = weight_sum += mix->items[i].weight;
    return SWARD_OK;
}

const MixedSpecies *sward_species_mix_pick(const SpeciesMix *mix, uint64_t key) {
    ASSERT(mix->count > 0);
    double target = random_unit(key, 0) * mix_total_weight(mix);
    /* A binary search for the first whose sum is above the target, or else the last. */
    const MixedSpecies *item = mix->items;
    for (size_t remaining = mix->count; remaining > 1; remaining -= remaining / 2)
        item += item[remaining / 2 - 1].weight_sum <= target ? remaining / 2 : 0;
    return item;
}
