#include "plants/plant_filter.h"

#define DESC sward_plant_filter
static const Field filter_fields[] = {
    {FIELD(species, ARRAY), .item_size = sizeof(sward_species_id)},
    {FIELD(only, INT), .max = ANY_CONDITION | ANY_FIRE},
};
const FieldTable sward_plant_filter_fields = {FIELD_TABLE("filter", filter_fields)};
#undef DESC

void sward_plant_filter_init(sward_plant_filter *filter, size_t struct_size) {
    sward_desc_init(&sward_plant_filter_fields, filter, struct_size);
}

sward_status sward_plant_filter_import(const Plants *plants, const sward_plant_filter *user_filter,
                                       sward_plant_filter *filter, sward_error *error) {
    *filter = (sward_plant_filter){.struct_size = sizeof *filter};
    if (user_filter)
        TRY(sward_desc_import(&sward_plant_filter_fields, user_filter, filter, error));
    for (size_t i = 0; i < filter->species_count; i++) {
        uint32_t id = filter->species[i].value;
        if (!sward_species_by_id(&plants->species_table, id))
            return REJECT_ID(error, "filter.species", id, plants->species_table.next_id);
    }
    filter->only |= filter->only & ANY_CONDITION ? 0 : ANY_CONDITION;
    filter->only |= filter->only & ANY_FIRE ? 0 : ANY_FIRE;
    return SWARD_OK;
}

bool sward_filter_accepts_species_id(const sward_plant_filter *filter, uint32_t id) {
    for (size_t i = 0; i < filter->species_count; i++)
        if (filter->species[i].value == id)
            return true;
    return filter->species_count == 0;
}

bool sward_filter_accepts_species(const sward_plant_filter *filter, const Plants *plants,
                                  const Chunk *chunk) {
    return sward_filter_accepts_species_id(filter, chunk_species(plants, chunk)->id);
}

static float stem_reach(const Species *species, const void *filter) {
    return sward_filter_accepts_species_id(filter, species->id) ? 0 : UNWANTED;
}

SearchScope sward_filter_scope(const sward_plant_filter *filter) {
    return (SearchScope){stem_reach, filter, .only = filter->only};
}
