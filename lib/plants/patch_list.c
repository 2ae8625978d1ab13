/* The list of patches: dividing a patch into chunks, looking one up, and removing one. */
#include "plants/patch.h"
#include "plants/plant_index.h"
#include "plants/regrowth.h"
#include "plants/tiles/tiles.h"

#include <string.h>

bool sward_patch_reserve(Plants *plants, Memory *memory, PlantCounts size) {
    return RESERVE(memory, &plants->chunks, plants->chunks.count + size.chunks) &&
           sward_tiered_bvh_reserve(&plants->index, memory, plants->untiled.chunks + size.chunks) &&
           sward_table_reserve(&plants->blocks.table, memory,
                               plants->blocks.table.count + size.blocks);
}

Chunk sward_patch_chunk(const Plants *plants, const Patch *patch) {
    return (Chunk){.key = random_key(random_key(plants->seed, patch->tag), STREAM_FIRE),
                   .first_id = patch->first_id,
                   .first_tree = patch->first_tree,
                   .moisture = patch->moisture};
}

void sward_patch_build_chunks(Plants *plants, const Patch *patch, PlantCounts size) {
    PlantCounts first = plants->untiled;
    sward_chunks_build(plants, sward_patch_chunk(plants, patch),
                       (IndexRange){patch->first_row, patch->count}, first.blocks, first.chunks);
    plants->untiled = counts_add(first, size);
    for (size_t i = first.chunks; i < plants->untiled.chunks; i++)
        plants->bounds = rect_union(plants->bounds, chunk_rect(&plants->chunks.items[i]));
    sward_plant_index_update(plants, first.chunks);
    plants->revision += size.chunks > 0;
}

sward_status sward_patch_by_id(const Plants *plants, uint32_t id, Patch **patch,
                               sward_error *error) {
    for (size_t i = patch_count(plants); i-- > 0;)
        if ((*patch = patch_at_index(plants, i))->id == id)
            return SWARD_OK;
    return REJECT_ID(error, "plants", id, plants->next_patch_id);
}

const Patch *sward_plant_find_patch(const Plants *plants, uint32_t id) {
    const Patch *patch = patch_of_id(&plants->patches, id);
    return patch ? patch : sward_tiled_patch_of(plants, id);
}

sward_status sward_reject_plant_id(const Plants *plants, uint32_t id, sward_error *error) {
    if (sward_tiled_patch_of(plants, id))
        return REJECT(
            error, "plants",
            "id %lu is a spot of a tiled entry where no plant stands; get ids from a query",
            (unsigned long)id);
    return REJECT_ID(error, "plants", id, plants->next_id);
}

bool sward_plant_find(const Plants *plants, uint32_t id, PlantRef *plant) {
    const Patch *patch = patch_of_id(&plants->patches, id);
    if (!patch)
        return sward_tiles_find_plant(plants, id, plant);
    uint32_t offset = plants->rows.row_of_id[patch->first_row + (id - patch->first_id)];
    *plant = sward_plant_at_row(plants, patch->first_row + offset);
    return true;
}

IndexRange sward_patch_chunk_range(const Plants *plants, const Patch *patch) {
    if (patch->count == 0 || patch->recipe)
        return (IndexRange){0, 0};
    uint32_t first = sward_plant_at_row(plants, patch->first_row).chunk;
    return (IndexRange){
        first, sward_plant_at_row(plants, patch->first_row + patch->count - 1).chunk + 1 - first};
}

static void remove_rows(Plants *plants, const Patch *patch) {
    IndexRange chunks = sward_patch_chunk_range(plants, patch);
    Chunk *first = plants->chunks.items + chunks.first;
    const Chunk *last = first + chunks.count - 1;
    PlantCounts size = {patch->count,
                        last->first_block + (uint32_t)chunk_block_count(last) - first->first_block,
                        chunks.count};
    sward_table_remove(&plants->rows.table, patch->first_row, size.rows);
    sward_table_remove(&plants->blocks.table, first->first_block, size.blocks);
    plants->chunks.count -= size.chunks;
    memmove(first, last + 1, (plants->chunks.count - chunks.first) * sizeof *first);
    for (size_t i = chunks.first; i < plants->chunks.count; i++) {
        plants->chunks.items[i].first -= size.rows;
        plants->chunks.items[i].first_block -= size.blocks;
    }
    plants->untiled = counts_sub(plants->untiled, size);
    sward_tiles_on_patch_removed(plants, size);

    plants->bounds = EMPTY_RECT;
    for (size_t i = 0; i < plants->untiled.chunks; i++)
        plants->bounds = rect_union(plants->bounds, chunk_rect(&plants->chunks.items[i]));
    sward_plant_index_update(plants, chunks.first);
}

void sward_patch_destroy(Plants *plants, Memory *memory, Patch *patch) {
    Patches *list = patch->recipe ? &plants->tiles.patches : &plants->patches;
    uint32_t rows = patch->recipe ? 0 : patch->count;
    sward_regrowth_on_patch_removed(plants, patch);
    if (rows > 0)
        remove_rows(plants, patch);
    if (patch->recipe) {
        sward_tiles_drop_patch(plants, memory, patch);
        sward_recipe_release(patch->recipe, memory);
    }
    sward_names_release(&plants->names, patch->tag);
    for (Patch *end = list->items + --list->count; patch < end; patch++) {
        *patch = patch[1];
        patch->first_row -= rows;
    }
    if (list == &plants->tiles.patches)
        sward_patch_index_update(plants, 0);
    plants->revision++;
}
