/* Makes a recipe from a description and a site, and releases it. */
#include "base/number.h"
#include "base/sorted_ids.h"
#include "plants/tiles/whole_recipe.h"
#include "state/repeat.h"

#include <stdlib.h>

/* To keep its mean density, `clump` has at most this many candidates for each plant. Only an area
 * that lies between clumps would need more. */
#define MAX_OVERSAMPLING 16

sward_status sward_reject_id_count(double needed, double left, sward_error *error) {
    bool is_first = left == PLANT_ID_LIMIT;
    return REJECT(error, "plants",
                  "needs %s plant ids, one for each place in the tiles over its bounds, but a "
                  "world has %s%s%s%s; use fewer plants or a smaller area",
                  NUMBER(mind(needed, 1e18)), NUMBER(PLANT_ID_LIMIT), is_first ? "" : ", of which ",
                  is_first ? "" : NUMBER(left), is_first ? "" : " are left");
}

WholeRecipe *sward_recipe_start(Memory *memory, const Land *land) {
    WholeRecipe *whole = sward_allocate_zeroed(memory, 1, sizeof *whole);
    if (!whole)
        return NULL;
    whole->arena.memory = memory;
    sward_site_record_init(&whole->record, &whole->arena, land);
    return whole;
}

void sward_recipe_release(const Recipe *recipe, Memory *memory) {
    if (!recipe)
        return;
    Arena arena = {memory, whole_recipe(recipe)->arena.blocks};
    sward_arena_release(&arena);
    sward_release(memory, recipe);
}

static void *copy_items(Arena *arena, const void *items, size_t count, size_t size) {
    void *copy = sward_arena_allocate(arena, count, size);
    return copy ? memcpy(copy, items, count * size) : NULL;
}

/* Gives an area its own copy of any points. Returns false if out of memory. */
static bool copy_points(Arena *arena, sward_area *area) {
    if (area->kind != SWARD_AREA_POLYGON && area->kind != SWARD_AREA_LINE)
        return true;
    area->polygon = copy_items(arena, area->polygon, area->polygon_count, sizeof *area->polygon);
    return area->polygon != NULL;
}

bool sward_recipe_set_desc(WholeRecipe *whole, const sward_plants_desc *desc) {
    sward_plants_desc *kept = &whole->desc;
    sward_plants_init(kept, sizeof *kept);
    kept->species = "unused"; /* a valid description names one */
    kept->scale = desc->scale;
    kept->grid = desc->grid;
    kept->density = desc->density;
    kept->spacing = desc->spacing;
    kept->tile = desc->tile;
    kept->area = desc->area;
    kept->altitude = desc->altitude;
    kept->max_slope = desc->max_slope;
    kept->clump = desc->clump;
    if (desc->clump > 0)
        kept->clump_size = desc->clump_size;
    if (desc->exclude_count > 0) {
        sward_area *areas =
            copy_items(&whole->arena, desc->exclude, desc->exclude_count, sizeof *areas);
        for (size_t i = 0; i < desc->exclude_count; i++)
            if (!areas || !copy_points(&whole->arena, &areas[i]))
                return false;
        kept->exclude = areas;
        kept->exclude_count = desc->exclude_count;
    }
    return copy_points(&whole->arena, &kept->area);
}

/* Returns false if out of memory. */
static bool build_mix(WholeRecipe *whole) {
    size_t count = whole->species.count;
    uint32_t *ids = sward_arena_allocate(&whole->arena, count, sizeof *ids);
    MixedSpecies *items = ids ? sward_arena_allocate(&whole->arena, count, sizeof *items) : NULL;
    if (!items)
        return false;
    for (size_t i = 0; i < count; i++)
        ids[i] = whole->species.items[i].id;
    qsort(ids, count, sizeof *ids, compare_ids);
    double weight_sum = 0;
    for (size_t i = 0; i < count; i++) {
        const RecipeSpecies *species = &whole->species.items[i];
        const uint32_t *id = bsearch(&species->id, ids, count, sizeof *ids, compare_ids);
        weight_sum += species->weight;
        items[i] = (MixedSpecies){NULL, (uint32_t)(id - ids), species->weight, weight_sum};
    }
    whole->mix.items = items;
    whole->mix.count = count;
    whole->recipe.species_ids = ids;
    whole->recipe.species_count = (uint32_t)count;
    return true;
}

static sward_status build_filters(WholeRecipe *whole, sward_error *error) {
    const sward_plants_desc *desc = &whole->desc;
    const SiteRecord *record = &whole->record;
    const Land *land = &record->land;
    Memory memory = sward_arena_memory(&whole->arena);
    TRY(sward_region_init(&whole->region, &memory, &desc->area, land, "plants.area", error));
    TRY(sward_exclusions_init(&whole->exclusions, &memory, desc->exclude, desc->exclude_count, land,
                              "plants.exclude", error));
    sward_vec2 min = whole->region.min, max = whole->region.max;
    TRY(sward_repeat_check_bounds(&desc->repeat, (sward_vec3){min.x, 0, min.z}, "plants.area",
                                  error));
    TRY(sward_repeat_check_bounds(&desc->repeat, (sward_vec3){max.x, 0, max.z}, "plants.area",
                                  error));
    /* The keys are those of an untiled entry, so a `grid` is thinned and mixed as it is there. */
    whole->scatter = (ScatterParams){desc,
                                     &whole->region,
                                     &record->site,
                                     .key = random_key(random_key(whole->key, STREAM_POSITION), 0),
                                     .clump_key = random_key(whole->key, STREAM_CLUMPS),
                                     .exclusions = &whole->exclusions,
                                     .mix_key = random_key(whole->key, STREAM_MIX)};
    whole->has_filters = land_has_water(land) || land->crossings.table.count > 0 ||
                         record->shelters.active.count > 0 || has_occluders(&record->occluders) ||
                         desc->exclude_count > 0 || desc->max_slope != 90 || limits_altitude(desc);
    return SWARD_OK;
}

/* A mask's bounds are the world's, so they are narrowed to what it covers. */
static Rect covered_bounds(const Region *region) {
    if (region->area->kind != SWARD_AREA_MASK)
        return (Rect){region->min, region->max};
    Rect bounds = EMPTY_RECT;
    for (size_t i = 0; i < region->envelope.count; i++)
        bounds = rect_union(bounds, region->envelope.items[i].rect);
    return bounds;
}

static void find_height_range(Recipe *recipe, const Terrain *terrain) {
    if (!terrain->heights || rect_area(recipe->bounds) == 0)
        return;
    sward_vec2 min = terrain_grid_coords(terrain, recipe->bounds.min),
               max = terrain_grid_coords(terrain, recipe->bounds.max);
    double last_column = (double)terrain->columns - 1, last_row = (double)terrain->rows - 1;
    size_t west = (size_t)clamp(min.x, 0, last_column), north = (size_t)clamp(min.z, 0, last_row),
           east = (size_t)clamp(max.x + 1, 0, last_column),
           south = (size_t)clamp(max.z + 1, 0, last_row);
    float low = terrain->heights[north * terrain->columns + west], high = low;
    for (size_t row = north; row <= south; row++)
        for (size_t column = west; column <= east; column++) {
            low = minf(low, terrain->heights[row * terrain->columns + column]);
            high = maxf(high, terrain->heights[row * terrain->columns + column]);
        }
    recipe->min_y = low;
    recipe->max_y = high;
}

/* `region` is the recipe's, prepared for sampling. */
static sward_status lay_out(WholeRecipe *whole, const Region *region, sward_error *error) {
    Recipe *recipe = &whole->recipe;
    double clump_chance = sward_recipe_mean_clump_chance(whole, region);
    recipe->bounds = covered_bounds(region);
    ScatterParams scatter = whole->scatter;
    scatter.region = region;
    TRY(sward_candidates_init(&whole->candidates, &whole->arena, &scatter, recipe->bounds,
                              1 / maxd(clump_chance, 1.0 / MAX_OVERSAMPLING), error));
    recipe->grid = whole->candidates.grid;
    recipe->max_scale = to_float(whole->desc.scale.max);
    find_height_range(recipe, &whole->record.land.terrain);
    sward_recipe_count_plants(whole, region, clump_chance);
    recipe->hash = sward_recipe_hash(whole);
    return SWARD_OK;
}

sward_status sward_recipe_finish(WholeRecipe *whole, sward_error *error) {
    if (!sward_site_record_index(&whole->record) || !build_mix(whole))
        return NO_MEMORY(error);
    TRY(build_filters(whole, error));

    Memory *memory = whole->arena.memory;
    Region sampled = whole->region;
    TilingCache tilings = {0};
    sward_status status = sward_region_prepare_sampling(&sampled, memory, &tilings, false)
                              ? lay_out(whole, &sampled, error)
                              : NO_MEMORY(error);
    sward_release(memory, sampled.envelope.items);
    sward_tiling_cache_release(&tilings, memory);
    return status;
}

/* Returns false if out of memory. */
static bool record_species(WholeRecipe *whole, const SpeciesMix *mix) {
    Memory memory = sward_arena_memory(&whole->arena);
    for (size_t i = 0; i < mix->count; i++) {
        const MixedSpecies *item = &mix->items[i];
        if (item->weight > 0 &&
            !PUSH(&memory, &whole->species,
                  (RecipeSpecies){item->species->id, item->species->height, item->weight}))
            return false;
    }
    return true;
}

static sward_status record_inputs(WholeRecipe *whole, const PlantingSite *site,
                                  const SpeciesTable *species_table, const sward_plants_desc *desc,
                                  sward_error *error) {
    Memory *memory = whole->arena.memory;
    SpeciesMix mix = {0};
    Region region = {0};
    sward_status status = sward_species_mix_init(&mix, memory, species_table, desc, error);
    if (status == SWARD_OK)
        status = sward_region_init(&region, memory, &desc->area, site->land, "plants.area", error);
    if (status == SWARD_OK &&
        !(record_species(whole, &mix) && sward_recipe_set_desc(whole, desc) &&
          sward_site_record_areas(&whole->record, site->land, desc) &&
          sward_site_record_obstacles(&whole->record, site, (Rect){region.min, region.max})))
        status = NO_MEMORY(error);
    sward_release(memory, mix.items);
    sward_region_release(&region, memory);
    return status;
}

sward_status sward_recipe_create(const Recipe **recipe, Memory *memory, const PlantingSite *site,
                                 const SpeciesTable *species_table, const sward_plants_desc *desc,
                                 uint64_t key, sward_error *error) {
    WholeRecipe *whole = sward_recipe_start(memory, site->land);
    if (!whole)
        return NO_MEMORY(error);
    whole->key = key;
    sward_status status = record_inputs(whole, site, species_table, desc, error);
    if (status == SWARD_OK)
        status = sward_recipe_finish(whole, error);
    if (status == SWARD_OK)
        *recipe = &whole->recipe;
    else
        sward_recipe_release(&whole->recipe, memory);
    return status;
}
