/* Adding a tiled patch, or giving a patch a tiled description. Only plants in view are made. */
#include "plants/new_patch.h"
#include "plants/tiles/views.h"

static void update_in_place(Plants *plants, uint32_t id, const sward_plants_desc *desc) {
    Patch *patch;
    sward_patch_by_id(plants, id, &patch, NULL);
    patch->moisture = to_float(desc->moisture);
    patch->user = desc->user;
    for (size_t i = plants->untiled.chunks; i < plants->chunks.count; i++)
        if (plants->chunks.items[i].first_id == patch->first_id)
            plants->chunks.items[i].moisture = patch->moisture;
}

/* Does all that can still fail, which is to find ids and to show the tiles that are in view. The
 * patch is listed only for that long. */
static sward_status try_recipe(const NewPatch *new_patch, Plants *plants, Memory *memory,
                               const sward_plants_desc *desc, const Recipe *recipe,
                               sward_error *error) {
    if (recipe_id_count(recipe) > PLANT_ID_LIMIT - plants->next_id)
        return sward_reject_id_count(recipe_id_count(recipe), PLANT_ID_LIMIT - plants->next_id,
                                     error);
    Patches *patches = &plants->tiles.patches;
    Patch *patch = &patches->items[patches->count++];
    *patch = sward_new_patch(new_patch, plants, desc, recipe_id_count(recipe));
    patch->recipe = recipe;
    sward_status status = sward_views_show_new_patch(plants, memory, new_patch->site->jobs, error);
    if (status != SWARD_OK)
        sward_tiles_drop_patch(plants, memory, patch);
    patches->count--;
    return status;
}

sward_status sward_tiled_patch_create(NewPatch *new_patch, Plants *plants, Memory *memory,
                                      const sward_plants_desc *desc, sward_error *error) {
    Patches *patches = &plants->tiles.patches;
    TRY(sward_new_patch_prepare(new_patch, plants, memory, desc, error));
    if (!RESERVE(memory, patches, patches->count + 1) ||
        !sward_patch_index_reserve(&plants->tiles, memory, patches->count + 1))
        return NO_MEMORY(error);
    const Recipe *recipe, *old = new_patch->replaced ? new_patch->replaced->recipe : NULL;
    TRY(sward_recipe_create(&recipe, memory, new_patch->site, &plants->species_table, desc,
                            new_patch->key, error));
    if (old && old->hash == recipe->hash) {
        sward_recipe_release(recipe, memory);
        update_in_place(plants, new_patch->replaced->id, desc);
    } else {
        sward_status status = try_recipe(new_patch, plants, memory, desc, recipe, error);
        if (status != SWARD_OK) {
            sward_recipe_release(recipe, memory);
            return status;
        }
        Patch *patch =
            sward_new_patch_commit(new_patch, plants, patches, desc, recipe_id_count(recipe));
        patch->recipe = recipe;
        sward_patch_index_update(plants, patches->count - 1);
        if (recipe->plant_count == 0)
            sward_note_empty_patch(plants, patch, desc);
    }
    plants->revision++;
    tiles_request_wind_test(&plants->tiles);
    return SWARD_OK;
}
