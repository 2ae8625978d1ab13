/* The species that a plant entry draws from: its `mix`, or else its one `species`. */
#ifndef SWARD_PLANTS_SPECIES_MIX_H
#define SWARD_PLANTS_SPECIES_MIX_H

#include "plants/species.h"

#include <sward/plants.h>

typedef struct MixedSpecies {
    const Species *species;
    uint32_t index; /* in the species table */
    double weight;
    double weight_sum; /* of this species and those before it */
} MixedSpecies;

/* It is valid until the species table changes. A zero-initialised mix is empty. */
typedef struct SpeciesMix {
    ARRAY(MixedSpecies); /* sorted by name, so the description's order has no effect */
} SpeciesMix;

/* The mix must not be empty. */
static inline double mix_total_weight(const SpeciesMix *mix) {
    return mix->items[mix->count - 1].weight_sum;
}

/* Fills in an empty mix from a valid description. It stays empty if that has neither `species` nor
 * `mix`. Release `items` even if this fails. */
sward_status sward_species_mix_init(SpeciesMix *mix, Memory *memory,
                                    const SpeciesTable *species_table,
                                    const sward_plants_desc *desc, sward_error *error);

/* Picks a species in proportion to its weight. `key` seeds the random number. */
const MixedSpecies *sward_species_mix_pick(const SpeciesMix *mix, uint64_t key);

#endif
