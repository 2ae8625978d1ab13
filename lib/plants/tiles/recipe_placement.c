/* Turns the candidates of a cell or a tile into plants. */
#include "plants/tiles/whole_recipe.h"

static bool is_in_area(const ScatterParams *scatter, RootPoint root) {
    return sward_region_contains(scatter->region, (sward_vec2){root.x, root.z}) &&
           sward_root_passes_coverage(scatter, root);
}

static PlacedPlant make_plant(const WholeRecipe *whole, const Candidate *candidate,
                              size_t species) {
    RootPoint root = candidate->root;
    sward_range scale = whole->desc.scale;
    uint64_t bits = random_key(candidate->key, STREAM_APPEARANCE);
    double y = terrain_sample(&whole->record.land.terrain, (sward_vec2){root.x, root.z}).height;
    return (PlacedPlant){candidate->slot,
                         whole->mix.items[species].index,
                         root.x,
                         to_float(y),
                         root.z,
                         (float)((uint32_t)(bits >> 40) * (360 * 0x1p-24)),
                         (float)lerp(scale.min, scale.max, (uint32_t)bits * 0x1p-32)};
}

static size_t place_cell(const WholeRecipe *whole, TileCell cell, Overlap overlap,
                         PlacedPlant *plants) {
    Candidate candidates[MAX_CELL_PLANTS];
    size_t total = sward_cell_candidates(&whole->candidates, cell, candidates), count = 0;
    ScatterParams scatter = whole->scatter;
    bool has_clumps = whole->desc.clump > 0;
    for (const Candidate *candidate = candidates; candidate < candidates + total; candidate++) {
        RootPoint root = candidate->root;
        if (!rect_contains(whole->recipe.bounds, (sward_vec2){root.x, root.z}) ||
            (overlap != OVERLAP_FULL && !is_in_area(&scatter, root)) ||
            (has_clumps && !sward_root_passes_clump_mask(&scatter, root, candidate->key)))
            continue;
        size_t species = species_at_root(whole, root);
        scatter.height = whole->species.items[species].height;
        if (!whole->has_filters || sward_root_is_plantable(&scatter, root))
            plants[count++] = make_plant(whole, candidate, species);
    }
    return count;
}

/* Tests the aligned square of 2^level cells a side around a cell against the area. */
static Overlap square_overlap(const WholeRecipe *whole, TileCell cell, int level) {
    const TileGrid *grid = &whole->recipe.grid;
    uint32_t side = 1u << level;
    cell.x &= ~(side - 1);
    cell.z &= ~(side - 1);
    return sward_region_overlap(&whole->region, cells_rect(&whole->candidates, cell, side),
                                grid->slots >> 2 * (grid->cell_levels - level));
}

size_t sward_recipe_place_cell(const Recipe *recipe, uint32_t tile, uint32_t cell,
                               PlacedPlant plants[MAX_CELL_PLANTS]) {
    const WholeRecipe *whole = whole_recipe(recipe);
    TileCell place = tile_cell(&recipe->grid, tile, cell);
    Overlap overlap = square_overlap(whole, place, 0);
    if (overlap == OVERLAP_NONE)
        return 0;
    place.first_slot = sward_cell_first_slot(&whole->candidates, place);
    return place_cell(whole, place, overlap, plants);
}

size_t sward_recipe_place_tile(const Recipe *recipe, uint32_t tile, PlacedPlant *plants) {
    const WholeRecipe *whole = whole_recipe(recipe);
    const TileGrid *grid = &recipe->grid;
    Overlap tile_overlap = square_overlap(whole, tile_cell(grid, tile, 0), grid->cell_levels);
    if (tile_overlap == OVERLAP_NONE)
        return 0;
    size_t count = 0;
    for (uint32_t index = 0, slot = 0; index < 1u << 2 * grid->cell_levels; index++) {
        TileCell cell = tile_cell(grid, tile, index);
        cell.first_slot = slot;
        slot += sward_cell_slot_count(&whole->candidates, cell);
        Overlap overlap =
            tile_overlap == OVERLAP_FULL ? OVERLAP_FULL : square_overlap(whole, cell, 0);
        if (overlap != OVERLAP_NONE)
            count += place_cell(whole, cell, overlap, plants + count);
    }
    return count;
}

uint32_t sward_recipe_cell_of_slot(const Recipe *recipe, uint32_t tile, uint32_t slot) {
    return sward_cell_of_slot(&whole_recipe(recipe)->candidates, tile, slot);
}
