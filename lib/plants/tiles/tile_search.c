#include "plants/tiles/tile_search.h"

#include "math/hilbert.h"
#include "plants/plant_filter.h"
#include "plants/plant_index.h"
#include "plants/tiles/packed_tile.h"

/* Rounding to floats moves a point by less than this share of its coordinates. */
#define ROUNDING 1e-6

typedef struct Interval {
    double min, max;
} Interval;

/* Narrows `fractions` to the part of the sweep in which the region overlaps a slab. */
static Interval clip_to_slab(Interval fractions, const SlabSegment *region, size_t axis,
                             Interval slab) {
    double inv_delta = region->inv_delta[axis],
           to_min = (slab.min - region->start.max[axis]) * inv_delta,
           to_max = (slab.max - region->start.min[axis]) * inv_delta;
    return (Interval){maxd(fractions.min, inv_delta > 0 ? to_min : to_max),
                      mind(fractions.max, inv_delta > 0 ? to_max : to_min)};
}

/* Returns the part of the sweep in which the region may touch a plant with its root in `rect`. */
static Interval clip_to_roots(const ChunkSearch *search, Rect rect) {
    const TileSearch *tiled = &search->tiled;
    const Recipe *recipe = tiled->patch->recipe;
    double margin = tiled->margin;
    Interval x = {maxd(rect.min.x, recipe->bounds.min.x) - margin,
                  mind(rect.max.x, recipe->bounds.max.x) + margin},
             z = {maxd(rect.min.z, recipe->bounds.min.z) - margin,
                  mind(rect.max.z, recipe->bounds.max.z) + margin};
    Interval fractions = clip_to_slab((Interval){0, 1}, &search->region, AXIS_Y,
                                      (Interval){recipe->min_y, tiled->top});
    return clip_to_slab(clip_to_slab(fractions, &search->region, AXIS_X, x), &search->region,
                        AXIS_Z, z);
}

/* Returns the columns, or the rows, that the region sweeps over in a part of a grid. */
static ScanSpan swept_span(const ChunkSearch *search, Rect part, double size, size_t axis) {
    Interval fractions = clip_to_roots(search, part);
    if (fractions.min > fractions.max)
        return (ScanSpan){0};
    const SlabSegment *region = &search->region;
    double delta = 1.0 / region->inv_delta[axis], margin = search->tiled.margin,
           first_shift = fractions.min * delta, last_shift = fractions.max * delta,
           origin = axis == AXIS_X ? part.min.x : part.min.z,
           last_middle = (axis == AXIS_X ? part.max.x : part.max.z) - origin - size / 2,
           min = region->start.min[axis] + mind(first_shift, last_shift) - margin - origin,
           max = region->start.max[axis] + maxd(first_shift, last_shift) + margin - origin;
    uint32_t first = (uint32_t)(clamp(min, 0, last_middle) / size),
             last = (uint32_t)(clamp(max, 0, last_middle) / size);
    return (ScanSpan){delta < 0 ? last : first, last - first + 1, delta < 0};
}

static uint32_t take_next(ScanSpan *span) {
    span->count--;
    return span->is_backwards ? span->next-- : span->next++;
}

static GridScan start_scan(const ChunkSearch *search, Rect rect, double size) {
    return (GridScan){rect, size, .rows = swept_span(search, rect, size, AXIS_Z)};
}

/* Advances to the next square, and returns false when there are no more. */
static bool scan_next(const ChunkSearch *search, GridScan *scan) {
    while (scan->columns.count == 0) {
        if (scan->rows.count == 0)
            return false;
        scan->row = take_next(&scan->rows);
        Rect strip = scan->rect;
        strip.min.z += scan->row * scan->size;
        strip.max.z = strip.min.z + scan->size;
        scan->columns = swept_span(search, strip, scan->size, AXIS_X);
    }
    scan->column = take_next(&scan->columns);
    return true;
}

/* Whether a scope wants any plant with one of these conditions and one of these states of fire. */
static bool wants_any(const SearchScope *scope, int32_t flags) {
    int32_t conditions = scope->only & ANY_CONDITION, fires = scope->only & ANY_FIRE;
    return (!conditions || conditions & flags) && (!fires || fires & flags);
}

/* Returns the flags that the plants of a tile that is not awake may have. `packed` may be NULL. */
static int32_t flags_of_tile(const PackedTile *packed) {
    if (!packed)
        return SWARD_ONLY_STANDING | SWARD_ONLY_UNBURNT;
    uint8_t burnt = packed->planes[PLANE_BURNT], broken = packed->planes[PLANE_BROKEN],
            cut = packed->planes[PLANE_CUT];
    return (burnt != PLANE_FULL ? SWARD_ONLY_UNBURNT : 0) |
           (burnt != PLANE_CLEAR ? SWARD_ONLY_BURNT : 0) |
           (broken != PLANE_FULL && cut != PLANE_FULL ? SWARD_ONLY_STANDING : 0) |
           (broken != PLANE_CLEAR ? SWARD_ONLY_BROKEN : 0) |
           (cut != PLANE_CLEAR ? SWARD_ONLY_CUT : 0);
}

static float wanted_reach(const SearchScope *scope, const Species *species) {
    return scope->reach ? scope->reach(species, scope->context) : species->reach;
}

static const Species *recipe_species(const ChunkSearch *search, size_t index) {
    return sward_species_by_id(&search->world->species_table,
                               search->tiled.patch->recipe->species_ids[index]);
}

/* The scans of the previous patch must have ended. */
static void enter_patch(ChunkSearch *search, const Patch *patch) {
    TileSearch *tiled = &search->tiled;
    const Recipe *recipe = patch->recipe;
    const TileGrid *grid = &recipe->grid;
    tiled->patch = patch;
    float reach = UNWANTED, height = 0;
    for (size_t i = 0; i < recipe->species_count; i++) {
        const Species *species = recipe_species(search, i);
        float own = wanted_reach(&search->scope, species);
        reach = maxf(reach, own);
        height = own < 0 ? height : maxf(height, species->height);
    }
    if (reach < 0 || patch->count == 0)
        return;
    Rect rect = {
        grid->origin,
        {grid->origin.x + grid->columns * grid->size, grid->origin.z + grid->rows * grid->size}};
    double furthest = maxd(maxd(-rect.min.x, rect.max.x), maxd(-rect.min.z, rect.max.z));
    reach *= recipe->max_scale;
    height *= recipe->max_scale;
    tiled->margin = reach + ROUNDING * (furthest + reach);
    tiled->top = (double)recipe->max_y + height + ROUNDING * (absf(recipe->max_y) + height);
    tiled->tiles = start_scan(search, rect, grid->size);

    /* A wide search for changed plants is quicker through the lists than through the grid. */
    size_t changed = search->world->tiles.awake.count + search->world->tiles.asleep.count;
    if (!wants_any(&search->scope, flags_of_tile(NULL)) &&
        (uint64_t)tiled->tiles.rows.count * swept_span(search, rect, grid->size, AXIS_X).count >
            changed) {
        tiled->listed = changed;
        tiled->tiles.rows.count = 0;
    }
}

static void enter_tile(ChunkSearch *search, uint32_t id) {
    TileSearch *tiled = &search->tiled;
    const Tile *tile = awake_tile(search->world, id);
    if (tile) {
        tiled->chunks = tile->chunks;
        return;
    }
    const TileGrid *grid = &tiled->patch->recipe->grid;
    tiled->id = id;
    tiled->packed = sleeping_tile(search->world, id);
    if (wants_any(&search->scope, flags_of_tile(tiled->packed)))
        tiled->cells =
            start_scan(search, tile_rect(tiled->patch, id), grid->size / (1 << grid->cell_levels));
}

static void enter_listed_tile(ChunkSearch *search, size_t index) {
    const Tiles *tiles = &search->world->tiles;
    const Patch *patch = search->tiled.patch;
    uint32_t id = index < tiles->awake.count ? tiles->awake.items[index].id
                                             : tiles->asleep.items[index - tiles->awake.count]->id;
    if (id - patch->first_id < patch->count)
        enter_tile(search, id);
}

static void enter_cell(ChunkSearch *search) {
    TileSearch *tiled = &search->tiled;
    const Recipe *recipe = tiled->patch->recipe;
    uint32_t cell =
        sward_hilbert_index(tiled->cells.column, tiled->cells.row, recipe->grid.cell_levels);
    tiled->placed_count =
        sward_recipe_place_cell(recipe, tile_number(tiled->patch, tiled->id), cell, tiled->placed);
}

/* Makes an awake chunk the result. Returns false if it is not near the region. */
static bool yield_chunk(ChunkSearch *search, uint32_t index) {
    const Chunk *chunk = &search->world->chunks.items[index];
    search->plants = search->world;
    search->chunk = chunk;
    search->chunk_index = index;
    Interval fractions = clip_to_roots(search, chunk_rect(chunk));
    return fractions.min <= fractions.max;
}

/* Takes the plants of one species out of the current cell, and makes them the result. Returns false
 * if the species is not wanted. */
static bool yield_species(ChunkSearch *search) {
    TileSearch *tiled = &search->tiled;
    uint32_t species = tiled->placed[0].species;
    PlacedPlant taken[MAX_CELL_PLANTS];
    size_t count = 0, left = 0;
    for (size_t i = 0; i < tiled->placed_count; i++)
        *(tiled->placed[i].species == species ? &taken[count++] : &tiled->placed[left++]) =
            tiled->placed[i];
    tiled->placed_count = left;
    if (wanted_reach(&search->scope, recipe_species(search, species)) < 0)
        return false;
    if (!tiled->has_stand_in)
        sward_stand_in_init(&tiled->stand_in, search->world);
    tiled->has_stand_in = true;
    sward_stand_in_fill(&tiled->stand_in, tiled->patch, tiled->id, tiled->packed, taken, count);
    search->plants = &tiled->stand_in.plants;
    search->chunk = &tiled->stand_in.chunk;
    search->chunk_index = 0;
    return true;
}

bool sward_tile_search_next(ChunkSearch *search) {
    TileSearch *tiled = &search->tiled;
    const Patches *patches = &search->world->tiles.patches;
    if (tiled->next_patch == 0) {
        memset(tiled, 0, offsetof(TileSearch, placed));
        tiled->has_stand_in = false;
    }
    for (bool is_found = false; !is_found;) {
        if (tiled->chunks.count > 0)
            is_found = yield_chunk(search, tiled->chunks.first + --tiled->chunks.count);
        else if (tiled->placed_count > 0)
            is_found = yield_species(search);
        else if (scan_next(search, &tiled->cells))
            enter_cell(search);
        else if (scan_next(search, &tiled->tiles))
            enter_tile(search, tile_id(tiled->patch, tiled->tiles.column, tiled->tiles.row));
        else if (tiled->listed > 0)
            enter_listed_tile(search, --tiled->listed);
        else if (tiled->next_patch < patches->count)
            enter_patch(search, &patches->items[tiled->next_patch++]);
        else
            return false;
    }
    return true;
}
