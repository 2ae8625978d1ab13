/* The public calls on plants. Each entry of plants that is added becomes one patch. */
#include "plants/patch_fields.h"
#include "plants/tiles/tiles.h"
#include "platform/float_env.h"
#include "world/couplings.h"
#include "world/tile_couplings.h"
#include "world/trunk_couplings.h"

static sward_status export_patch(const Patch *patch, sward_patch *output) {
    if (output)
        *output = (sward_patch){{patch->id}, patch->first_id, patch->count};
    return SWARD_OK;
}

/* Returns the patch that has just been given an id, or a new description. */
static const Patch *changed_patch(const Plants *plants, uint32_t id) {
    Patch *patch;
    sward_patch_by_id(plants, id, &patch, NULL);
    return patch;
}

sward_status sward_plants_add(sward_world *world, const sward_plants_desc *desc, sward_patch *patch,
                              sward_error *error) {
    DEFAULT_FLOAT_ENV;
    PlantingSite site = sward_world_planting_site(world);
    TRY(sward_patch_create(&world->plants, &world->memory, &site, desc, NULL, error));
    sward_world_settle_tiles(world);
    const Patch *added = changed_patch(&world->plants, world->plants.next_patch_id - 1);
    sward_events_note_user(&world->events, added->user);
    sward_wake_among_trunks(world, sward_patch_trunk_bounds(&world->plants, added));
    return sward_log_call(world, export_patch(added, patch),
                          &(Call){VERB_ADD, &sward_plants_fields, .desc = desc});
}

/* Finds a patch that the host may change, which is any but the trees of a forest. */
static sward_status find_host_patch(sward_world *world, sward_patch_id id, Patch **patch,
                                    sward_error *error) {
    TRY(sward_patch_by_id(&world->plants, id.value, patch, error));
    if ((*patch)->first_tree > 0)
        return REJECT(error, "plants",
                      "patch %lu holds the trees of a forest; update or remove the forest instead",
                      (unsigned long)id.value);
    return SWARD_OK;
}

sward_status sward_plants_update(sward_world *world, sward_patch_id id,
                                 const sward_plants_desc *desc, sward_patch *patch,
                                 sward_error *error) {
    DEFAULT_FLOAT_ENV;
    Plants *plants = &world->plants;
    Patch *old;
    TRY(find_host_patch(world, id, &old, error));
    Patches *list = old->recipe ? &plants->tiles.patches : &plants->patches;
    size_t index = (size_t)(old - list->items), count = patch_count(plants);
    PlantingSite site = sward_world_planting_site(world);
    Aabb old_trunks = sward_patch_trunk_bounds(plants, old);
    TRY(sward_patch_create(plants, &world->memory, &site, desc, old, error));
    /* If the plants differ, their new patch has been appended and the old one must be removed. */
    if (patch_count(plants) > count)
        sward_world_remove_patch(world, &list->items[index]);
    sward_world_settle_tiles(world);
    const Patch *updated = changed_patch(plants, id.value);
    sward_events_note_user(&world->events, updated->user);
    sward_wake_among_trunks(world, old_trunks);
    sward_wake_among_trunks(world, sward_patch_trunk_bounds(plants, updated));
    return sward_log_call(world, export_patch(updated, patch),
                          &(Call){VERB_UPDATE, &sward_plants_fields, id.value, .desc = desc});
}

sward_status sward_plants_remove(sward_world *world, sward_patch_id id, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    Patch *patch;
    TRY(find_host_patch(world, id, &patch, error));
    sward_world_remove_patch(world, patch);
    return sward_log_call(world, SWARD_OK,
                          &(Call){VERB_REMOVE, &sward_plants_fields, .id = id.value});
}

sward_status sward_patch_find(const sward_world *world, const char *name, sward_patch *patch,
                              sward_error *error) {
    const Plants *plants = &world->plants;
    EntryTag tag = sward_names_tag(&plants->names, name ? name : "");
    for (size_t i = 0; i < patch_count(plants); i++)
        if (patch_at_index(plants, i)->tag == tag)
            return export_patch(patch_at_index(plants, i), patch);
    return sward_names_not_found(&plants->names, name, error);
}

bool sward_patch_at(const sward_world *world, size_t index, sward_patch *patch) {
    return index < patch_count(&world->plants) &&
           export_patch(patch_at_index(&world->plants, index), patch) == SWARD_OK;
}

sward_status sward_plant_row(const sward_world *world, uint32_t id, size_t *row,
                             sward_error *error) {
    const Plants *plants = &world->plants;
    PlantRef plant;
    if (sward_plant_find(plants, id, &plant) && plant.row < table_shown_rows(&plants->rows.table)) {
        *row = plant.row;
        return SWARD_OK;
    }
    if (sward_tiled_patch_of(plants, id))
        return REJECT(error, "plants", "no plant in view has the id %lu, so it has no row",
                      (unsigned long)id);
    return REJECT_ID(error, "plants", id, world->plants.next_id);
}

sward_status sward_plants_estimate(sward_world *world, const sward_plants_desc *desc, size_t *count,
                                   sward_error *error) {
    DEFAULT_FLOAT_ENV;
    sward_forests_update_bvh(&world->land.forests);
    return sward_patch_estimate_count(&world->plants, &world->memory, &world->land, desc, count,
                                      error);
}

sward_status sward_plants_reserve(sward_world *world, size_t count, sward_error *error) {
    DEFAULT_FLOAT_ENV;
    return sward_plants_reserve_rows(&world->plants, &world->memory, count, error);
}
