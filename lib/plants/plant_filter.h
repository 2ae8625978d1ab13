/* Validating a host's sward_plant_filter, and testing plants against it. */
#ifndef SWARD_PLANTS_PLANT_FILTER_H
#define SWARD_PLANTS_PLANT_FILTER_H

#include "plants/tiles/tile_search.h"

#include <sward/plant_queries.h>

#define ANY_CONDITION (SWARD_ONLY_STANDING | SWARD_ONLY_BROKEN | SWARD_ONLY_CUT)
#define ANY_FIRE (SWARD_ONLY_UNBURNT | SWARD_ONLY_BURNING | SWARD_ONLY_BURNT)

extern const FieldTable sward_plant_filter_fields;

/* Validates a host's filter, which may be NULL, and makes a shallow copy of it in which each group
 * of flags has at least one set. The tests below need such a copy. */
sward_status sward_plant_filter_import(const Plants *plants, const sward_plant_filter *user_filter,
                                       sward_plant_filter *filter, sward_error *error);

/* Returns whether the filter lets the chunk's species through. */
bool sward_filter_accepts_species(const sward_plant_filter *filter, const Plants *plants,
                                  const Chunk *chunk);
bool sward_filter_accepts_species_id(const sward_plant_filter *filter, uint32_t id);

/* Returns a scope in which to search for the stems that pass the filter, which it points to. */
SearchScope sward_filter_scope(const sward_plant_filter *filter);

/* Returns the one flag of ANY_CONDITION that a plant has. */
static inline int32_t plant_condition_flag(const PlantColumns *rows, size_t row) {
    uint8_t state = rows->state[row];
    return state < SWARD_BROKEN ? SWARD_ONLY_STANDING : SWARD_ONLY_BROKEN << (state - SWARD_BROKEN);
}

/* Returns whether the filter's flags let a plant through. */
static inline bool filter_accepts_row(const sward_plant_filter *filter, const PlantColumns *rows,
                                      size_t row) {
    int32_t flags = plant_condition_flag(rows, row) | SWARD_ONLY_UNBURNT << rows->fire[row];
    return (filter->only & flags) == flags;
}

#endif
