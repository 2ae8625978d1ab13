/* Finding tiles and their plants. */
#include "plants/tiles/tiles.h"

#include "base/sorted_ids.h"

/* Returns the column or row of a coordinate, limited to the grid. */
static uint32_t tile_index(double offset, double size, uint32_t count) {
    return (uint32_t)clamp(offset / size, 0, count - 1);
}

static TileRange range_in_grid(const Recipe *recipe, const TileGrid *grid, Rect rect) {
    if (grid->columns == 0 || rect.min.x > rect.max.x || !rects_overlap(rect, recipe->bounds, 0))
        return (TileRange){0};
    rect = rect_intersection(rect, recipe->bounds);
    double margin_x = ROOT_ROUNDING * maxd(absd(rect.min.x), absd(rect.max.x)),
           margin_z = ROOT_ROUNDING * maxd(absd(rect.min.z), absd(rect.max.z));
    return (TileRange){
        tile_index(rect.min.x - margin_x - grid->origin.x, grid->size, grid->columns),
        tile_index(rect.min.z - margin_z - grid->origin.z, grid->size, grid->rows),
        tile_index(rect.max.x + margin_x - grid->origin.x, grid->size, grid->columns) + 1,
        tile_index(rect.max.z + margin_z - grid->origin.z, grid->size, grid->rows) + 1};
}

TileRange sward_tile_range(const Recipe *recipe, Rect rect) {
    return range_in_grid(recipe, &recipe->grid, rect);
}

TileRange sward_cell_range(const Recipe *recipe, Rect rect) {
    TileGrid cells = recipe->grid;
    cells.size /= 1 << cells.cell_levels;
    cells.columns <<= cells.cell_levels;
    cells.rows <<= cells.cell_levels;
    return range_in_grid(recipe, &cells, rect);
}

const Patch *sward_tiled_patch_of(const Plants *plants, uint32_t plant_id) {
    return patch_of_id(&plants->tiles.patches, plant_id);
}

/* A tile's chunks each have their rows in the order of their ids. */
bool sward_tiles_find_plant(const Plants *plants, uint32_t id, PlantRef *plant) {
    const Patch *patch = sward_tiled_patch_of(plants, id);
    const Tile *tile = patch ? awake_tile(plants, tile_id_of_plant(patch, id)) : NULL;
    for (uint32_t i = 0; tile && i < tile->chunks.count; i++) {
        const Chunk *chunk = &plants->chunks.items[tile->chunks.first + i];
        size_t offset = find_sorted_id(plants->rows.id + chunk->first, chunk->count, id);
        *plant = (PlantRef){tile->chunks.first + i, chunk->first + (uint32_t)offset};
        if (offset < chunk->count)
            return true;
    }
    return false;
}

bool sward_patch_has_species(const Plants *plants, const Patch *patch, SpeciesTest *test) {
    for (size_t i = 0; i < patch->recipe->species_count; i++)
        if (test(recipe_species(plants, patch->recipe, i)))
            return true;
    return false;
}

void sward_tiles_release(Plants *plants, Memory *memory) {
    Tiles *tiles = &plants->tiles;
    EACH_TILED_PATCH (patch, plants)
        sward_recipe_release(patch->recipe, memory);
    for (size_t i = 0; i < tiles->asleep.count; i++)
        sward_release(memory, tiles->asleep.items[i]);
    const void *arrays[] = {tiles->patches.items,    tiles->awake.items,  tiles->asleep.items,
                            tiles->wanted.items,     tiles->placed.items, tiles->moves.items,
                            tiles->old_chunks.items, tiles->ahead.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        sward_release(memory, arrays[i]);
    sward_patch_index_release(tiles, memory);
    sward_table_release(&tiles->rows.table, memory);
    sward_entities_release(&tiles->views, memory);
    sward_map_release(&tiles->awake_by_id, memory);
    sward_map_release(&tiles->asleep_by_id, memory);
}
