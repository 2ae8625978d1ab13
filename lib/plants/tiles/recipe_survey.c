/* What can be known of all of a recipe's plants without making them all. Where there is no closed
 * form, it comes from Monte Carlo sampling of the area. */
#include "plants/tiles/whole_recipe.h"

/* Sampling ends when this many plants' worth of points have passed, which gives a standard error of
 * under 1%, or else after the most tries. */
#define ENOUGH_SAMPLES 16384
#define MAX_TRIES (1 << 19)

/* A recipe with no more ids than this is counted plant by plant. */
#define MAX_COUNTED_IDS 65536

typedef struct Survey {
    double tries, points; /* a point is a try that fell in the area */
    double clumped;       /* the sum over the points of the chance that `clump` keeps one */
    double planted;       /* the same over those that pass the filters */
} Survey;

static Survey survey(const WholeRecipe *whole, const Region *region, bool uses_filters) {
    Survey sums = {0};
    if (region_has_envelope(region) && region->envelope.count == 0)
        return sums;
    ScatterParams scatter = whole->scatter;
    for (uint32_t i = 0; i < MAX_TRIES && sums.planted < ENOUGH_SAMPLES; i++) {
        sward_vec2 point;
        RootPoint root;
        sums.tries++;
        if (!sward_region_sample(region, random_key(~whole->key, i), &point) ||
            !sward_scatter_place_point(&scatter, point, &root))
            continue;
        double chance = sward_root_clump_chance(&scatter, root);
        scatter.height = whole->species.items[species_at_root(whole, root)].height;
        sums.points++;
        sums.clumped += chance;
        sums.planted += !uses_filters || sward_root_is_plantable(&scatter, root) ? chance : 0;
    }
    return sums;
}

double sward_recipe_mean_clump_chance(const WholeRecipe *whole, const Region *region) {
    if (whole->desc.clump == 0)
        return 1;
    Survey sums = survey(whole, region, false);
    return sums.points > 0 ? sums.clumped / sums.points : 1;
}

/* Returns the area that the region covers, less the share of it that the filters reject. */
static double plantable_area(const WholeRecipe *whole, const Region *region) {
    if (!whole->has_filters && !region_is_riverbanks_or_forests(region))
        return region->surface_area;
    Survey sums = survey(whole, region, whole->has_filters);
    if (sums.points == 0)
        return 0;
    double area = region->surface_area;
    if (region_has_tiles(region))
        area = (double)region->tiling->tiles.count * region->tiling->tile_size *
               region->tiling->tile_size * sums.points / sums.tries;
    return area * sums.planted / sums.clumped;
}

static double count_one_by_one(const Recipe *recipe) {
    const TileGrid *grid = &recipe->grid;
    PlacedPlant plants[MAX_CELL_PLANTS];
    size_t count = 0;
    for (uint32_t tile = 0; tile < grid->columns * grid->rows; tile++)
        for (uint32_t cell = 0; cell < 1u << 2 * grid->cell_levels; cell++)
            count += sward_recipe_place_cell(recipe, tile, cell, plants);
    return (double)count;
}

static double count_stored(const Recipe *recipe, const StoredPattern *stored) {
    int bits = 2 * recipe->grid.cell_levels;
    PlacedPlant plants[MAX_CELL_PLANTS];
    size_t count = 0;
    for (size_t i = 0; i < stored->count; i++) {
        uint64_t cell = stored->points[i].cell;
        if (i == 0 || cell != stored->points[i - 1].cell)
            count += sward_recipe_place_cell(recipe, (uint32_t)(cell >> bits),
                                             (uint32_t)cell & ((1u << bits) - 1), plants);
    }
    return (double)count;
}

/* Whether every candidate within the bounds becomes a plant. */
static bool keeps_all(const WholeRecipe *whole) {
    sward_area_kind kind = whole->desc.area.kind;
    return (kind == SWARD_AREA_WORLD || kind == SWARD_AREA_RECT) && !whole->has_filters &&
           whole->desc.clump == 0;
}

/* Whether `density` has a candidate within the bounds in every slot, even after rounding. */
static bool fills_every_slot(const Candidates *candidates, Rect bounds) {
    Rect tiles = {
        candidates->grid.origin,
        cells_rect(candidates, (TileCell){.x = candidates->x.cells, .z = candidates->z.cells}, 0)
            .min};
    return candidates->source == FROM_DENSITY && candidates->per_tile == candidates->grid.slots &&
           rect_contains_rect(
               bounds, (Rect){vec2_round_to_float(tiles.min), vec2_round_to_float(tiles.max)});
}

void sward_recipe_count_plants(WholeRecipe *whole, const Region *region, double clump_chance) {
    Recipe *recipe = &whole->recipe;
    const Candidates *candidates = &whole->candidates;
    const GridLines *columns = &candidates->x.lines, *rows = &candidates->z.lines;
    recipe->is_count_exact = true;
    if (keeps_all(whole) && fills_every_slot(candidates, recipe->bounds)) {
        recipe->plant_count = recipe_id_count(recipe);
    } else if (keeps_all(whole) && candidates->source == FROM_GRID) {
        recipe->plant_count = (double)((columns->end - columns->first) * (rows->end - rows->first));
    } else if (candidates->source == FROM_STORED) {
        recipe->plant_count = count_stored(recipe, &candidates->stored);
    } else if (recipe_id_count(recipe) <= MAX_COUNTED_IDS) {
        recipe->plant_count = count_one_by_one(recipe);
    } else {
        double density = candidates->per_tile / (recipe->grid.size * recipe->grid.size);
        recipe->plant_count =
            (double)round_to_int(density * clump_chance * plantable_area(whole, region));
        recipe->is_count_exact = false;
    }
}
