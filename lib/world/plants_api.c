#include "base/float_env.h"
#include "plants/patch.h"
#include "world/world.h"

sward_status sward_species_add(sward_world *world, const sward_species_desc *desc,
                               sward_species_id *id, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    TRY(sward_flora_add(&world->plants.flora, &world->memory, desc, error));
    if (id)
        id->value = (uint32_t)world->plants.flora.species.count - 1;
    return SWARD_OK;
}

sward_status sward_species_update(sward_world *world, const sward_species_desc *desc,
                                  sward_error *error) {
    DEFAULT_FLOAT_ENV;
    uint32_t number;
    TRY(sward_flora_update(&world->plants.flora, &world->memory, desc, &number, error));
    sward_plants_revise(&world->plants, number);
    return SWARD_OK;
}

sward_status sward_species_find(const sward_world *world, const char *name, sward_species_id *id,
                                sward_error *error) {
    return sward_flora_find(&world->plants.flora, name ? name : "", &id->value, "species", error);
}

size_t sward_species_count(const sward_world *world) {
    return world->plants.flora.species.count;
}

const sward_species_desc *sward_species_get(const sward_world *world, sward_species_id id) {
    const Flora *flora = &world->plants.flora;
    return id.value < flora->species.count ? flora->species.items[id.value].desc : NULL;
}

sward_status sward_plants_add(sward_world *world, const sward_plants_desc *desc, sward_patch *patch,
                              sward_error *error) {
    DEFAULT_FLOAT_ENV;
    sward_patch unwanted;
    Site site = sward_world_site(world);
    return sward_plants_place(&world->plants, &world->memory, &site, desc,
                              patch ? patch : &unwanted, error);
}

sward_status sward_plants_estimate(sward_world *world, const sward_plants_desc *desc, size_t *count,
                                   sward_error *error) {
    DEFAULT_FLOAT_ENV;
    sward_forests_index(&world->land.forests);
    return sward_plants_count(&world->plants, &world->memory, &world->land, desc, count, error);
}

sward_status sward_plants_reserve(sward_world *world, size_t count, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    return sward_plants_make_room(&world->plants, &world->memory, count, error);
}

sward_status sward_force_weights_set(sward_world *world, const sward_force_weights_desc *desc,
                                     sward_error *error) {
    DEFAULT_FLOAT_ENV;
    return sward_forces_weigh(&world->forces, desc, error);
}
