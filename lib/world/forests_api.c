#include "base/float_env.h"
#include "plants/woods.h"
#include "world/world.h"

static sward_status take(sward_world *world, const sward_forest_desc *given,
                         sward_forest_desc *desc, Woodland *woodland, sward_error *error) {
    TRY(sward_desc_take(&sward_forest_fields, given, desc, error));
    Plants *plants = &world->plants;
    uint32_t species;
    TRY(sward_flora_find(&plants->flora, desc->species ? desc->species : "tree", &species,
                         "forests.species", error));
    *woodland = (Woodland){species, desc->spacing, desc->porosity, desc->tree_scale,
                           plants->flora.species.items[species].desc->height *
                               (desc->tree_scale.min + desc->tree_scale.max) / 2};
    return sward_table_provide(&plants->rows.table, &world->memory, &plants->rows.tree)
               ? SWARD_OK
               : NO_MEMORY(error);
}

sward_status sward_forest_add(sward_world *world, const sward_forest_desc *desc,
                              sward_forest_id *id, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    sward_forest_desc taken;
    Woodland woodland;
    TRY(take(world, desc, &taken, &woodland, error));
    return sward_forests_add(&world->land.forests, &world->memory, &taken, woodland,
                             world->land.terrain.extent, world->desc.seed,
                             SWARD_MAX_PLANTS - (double)world->plants.rows.table.count,
                             id ? &id->value : NULL, error);
}

sward_status sward_forest_update(sward_world *world, sward_forest_id id,
                                 const sward_forest_desc *desc, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    sward_forest_desc taken;
    Woodland woodland;
    TRY(take(world, desc, &taken, &woodland, error));
    TRY(sward_forests_update(&world->land.forests, &world->memory, id.value, &taken, woodland,
                             world->land.terrain.extent, error));
    return sward_forests_grow(world, error);
}

sward_status sward_forest_remove(sward_world *world, sward_forest_id id, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    TRY(sward_forests_remove(&world->land.forests, &world->memory, id.value, error));
    return sward_forests_grow(world, error);
}

sward_status sward_forests_grow(sward_world *world, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    Forests *forests = &world->land.forests;
    if (!forests->unsettled)
        return SWARD_OK;

    Site site = sward_world_site(world);
    for (size_t i = 0; i < forests->list.count; i++)
        if (!forests->list.items[i].has_grown)
            TRY(sward_woods_plant(&world->plants, &world->memory, &site, forests, i, error));
    for (size_t i = 0; i < forests->list.count; i++)
        if (!forests->list.items[i].squares &&
            !sward_cover_lay(forests, &world->memory, &forests->list.items[i]))
            return NO_MEMORY(error);
    if (!sward_forests_tabulate(forests, &world->memory))
        return NO_MEMORY(error);
    forests->unsettled = false;
    sward_probes_read(world, 0, world->probes.roster.things.count);
    return SWARD_OK;
}
