/* Adding a tiled patch, or giving a patch a tiled description. No plant is made. */
#include "plants/new_patch.h"
#include "plants/tiles/tiles.h"

static void update_in_place(Plants *plants, uint32_t id, const sward_plants_desc *desc) {
    Patch *patch;
    sward_patch_by_id(plants, id, &patch, NULL);
    patch->moisture = to_float(desc->moisture);
    patch->user = desc->user;
    for (size_t i = plants->untiled.chunks; i < plants->chunks.count; i++)
        if (plants->chunks.items[i].first_id == patch->first_id)
            plants->chunks.items[i].moisture = patch->moisture;
}

sward_status sward_tiled_patch_create(NewPatch *new_patch, Plants *plants, Memory *memory,
                                      const sward_plants_desc *desc, sward_error *error) {
    Patches *patches = &plants->tiles.patches;
    TRY(sward_new_patch_prepare(new_patch, plants, memory, desc, error));
    if (!RESERVE(memory, patches, patches->count + 1))
        return NO_MEMORY(error);
    const Recipe *recipe, *old = new_patch->replaced ? new_patch->replaced->recipe : NULL;
    TRY(sward_recipe_create(&recipe, memory, new_patch->site, &plants->species_table, desc,
                            new_patch->key, error));
    if (old && old->hash == recipe->hash) {
        sward_recipe_release(recipe, memory);
        update_in_place(plants, new_patch->replaced->id, desc);
    } else if (recipe_id_count(recipe) > PLANT_ID_LIMIT - plants->next_id) {
        uint32_t needed = recipe_id_count(recipe);
        sward_recipe_release(recipe, memory);
        return sward_reject_id_count(needed, PLANT_ID_LIMIT - plants->next_id, error);
    } else {
        sward_new_patch_commit(new_patch, plants, patches, desc, recipe_id_count(recipe))->recipe =
            recipe;
    }
    plants->revision++;
    return SWARD_OK;
}
