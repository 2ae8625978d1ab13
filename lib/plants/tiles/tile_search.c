#include "plants/tiles/tile_search.h"

#include "math/hilbert.h"
#include "math/vec2.h"
#include "plants/plant_filter.h"
#include "plants/plant_index.h"
#include "plants/tiles/packed_tile.h"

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

/* Returns where on one axis the roots are that the region may touch in a part of the sweep. */
static Interval swept_roots(const ChunkSearch *search, Interval fractions, size_t axis) {
    const SlabSegment *region = &search->region;
    double delta = 1.0 / region->inv_delta[axis], first = fractions.min * delta,
           last = fractions.max * delta;
    return (Interval){region->start.min[axis] + mind(first, last) - search->tiled.margin,
                      region->start.max[axis] + maxd(first, last) + search->tiled.margin};
}

/* Returns the columns, or the rows, that the region sweeps over in a part of a grid. */
static ScanSpan swept_span(const ChunkSearch *search, Rect part, double size, size_t axis) {
    Interval fractions = clip_to_roots(search, part);
    if (fractions.min > fractions.max)
        return (ScanSpan){0};
    Interval swept = swept_roots(search, fractions, axis);
    double origin = axis == AXIS_X ? part.min.x : part.min.z,
           last_middle = (axis == AXIS_X ? part.max.x : part.max.z) - origin - size / 2;
    uint32_t first = (uint32_t)(clamp(swept.min - origin, 0, last_middle) / size),
             last = (uint32_t)(clamp(swept.max - origin, 0, last_middle) / size);
    bool is_backwards = search->region.inv_delta[axis] < 0;
    return (ScanSpan){is_backwards ? last : first, last - first + 1, is_backwards};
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

static Rect current_square(const GridScan *scan) {
    sward_vec2 min =
        vec2_mul_add(scan->rect.min, (sward_vec2){scan->column, scan->row}, scan->size);
    return (Rect){min, {min.x + scan->size, min.z + scan->size}};
}

/* Returns the flags that the plants of a sleeping tile may have. */
static int32_t flags_of_tile(const PackedTile *packed) {
    uint8_t burnt = packed->planes[PLANE_BURNT], broken = packed->planes[PLANE_BROKEN],
            cut = packed->planes[PLANE_CUT];
    return (burnt != PLANE_FULL ? SWARD_ONLY_UNBURNT : 0) |
           (burnt != PLANE_CLEAR ? SWARD_ONLY_BURNT : 0) |
           (broken != PLANE_FULL && cut != PLANE_FULL ? SWARD_ONLY_STANDING : 0) |
           (broken != PLANE_CLEAR ? SWARD_ONLY_BROKEN : 0) |
           (cut != PLANE_CLEAR ? SWARD_ONLY_CUT : 0);
}

/* Whether a scope may want a plant of a tile that is asleep or, if `packed` is NULL, untouched. */
static bool wants_tile(const SearchScope *scope, const PackedTile *packed) {
    const int32_t as_new = SWARD_ONLY_STANDING | SWARD_ONLY_UNBURNT;
    int32_t flags = packed ? flags_of_tile(packed) : as_new,
            conditions = scope->only & ANY_CONDITION, fires = scope->only & ANY_FIRE;
    return (!conditions || conditions & flags) && (!fires || fires & flags) &&
           !(scope->only_changed && flags == as_new);
}

/* A square's corners are less than 3/4 of its side from its centre. */
static bool wants_square(const SearchScope *scope, Rect square) {
    sward_vec2 centre = rect_point(square, (sward_vec2){0.5, 0.5});
    return !scope->region ||
           sward_region_may_overlap(scope->region, centre,
                                    0.75 * (square.max.x - square.min.x) +
                                        ROOT_ROUNDING * (absd(centre.x) + absd(centre.z)));
}

static float wanted_reach(const SearchScope *scope, const Species *species) {
    return scope->reach ? scope->reach(species, scope->context) : species->reach;
}

/* The most of any wanted plant of a recipe, in metres. `reach` is negative if there is none. */
typedef struct PlantSize {
    float reach, height;
} PlantSize;

static PlantSize wanted_size(const SearchScope *scope, const Plants *plants, const Recipe *recipe) {
    PlantSize size = {UNWANTED, 0};
    for (size_t i = 0; i < recipe->species_count; i++) {
        const Species *species = recipe_species(plants, recipe, i);
        float reach = wanted_reach(scope, species);
        if (reach >= 0)
            size = (PlantSize){maxf(size.reach, reach * recipe->max_scale),
                               maxf(size.height, species->height * recipe->max_scale)};
    }
    return size;
}

uint64_t sward_scope_count_ids(const SearchScope *scope, const Plants *plants, Rect rect,
                               uint64_t limit) {
    uint64_t count = 0;
    EACH_PATCH_NEAR (patch, plants, rect) {
        if (!wants_tile(scope, NULL) || wanted_size(scope, plants, patch->recipe).reach < 0)
            continue;
        TileRange range = sward_tile_range(patch->recipe, rect);
        EACH_TILE (id, patch, range) {
            count += wants_square(scope, tile_rect(patch, id)) ? patch->recipe->grid.slots : 0;
            if (count > limit)
                return count;
        }
    }
    return count;
}

/* The scans of the previous patch must have ended. */
static void enter_patch(ChunkSearch *search, const Patch *patch) {
    TileSearch *tiled = &search->tiled;
    const Recipe *recipe = patch->recipe;
    const TileGrid *grid = &recipe->grid;
    PlantSize size = wanted_size(&search->scope, search->world, recipe);
    if (size.reach < 0 || patch->count == 0)
        return;
    Rect rect = grid_rect(grid);
    double furthest = maxd(maxd(-rect.min.x, rect.max.x), maxd(-rect.min.z, rect.max.z));
    tiled->patch = patch;
    tiled->margin = size.reach + ROOT_ROUNDING * (furthest + size.reach);
    tiled->top =
        (double)recipe->max_y + size.height + ROOT_ROUNDING * (absf(recipe->max_y) + size.height);
    tiled->tiles = start_scan(search, rect, grid->size);

    /* A wide search for changed plants is quicker through the lists than through the grid. */
    size_t changed = search->world->tiles.awake.count + search->world->tiles.asleep.count;
    if (!wants_tile(&search->scope, NULL) &&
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
    Rect rect = tile_rect(tiled->patch, id);
    if (wants_tile(&search->scope, tiled->packed) && wants_square(&search->scope, rect))
        tiled->cells = start_scan(search, rect, grid->size / (1 << grid->cell_levels));
}

static void enter_listed_tile(ChunkSearch *search, size_t index) {
    const Tiles *tiles = &search->world->tiles;
    const Patch *patch = search->tiled.patch;
    uint32_t id = index < tiles->awake.count ? tiles->awake.items[index].id
                                             : tiles->asleep.items[index - tiles->awake.count]->id;
    if (id - patch->first_id < patch->count)
        enter_tile(search, id);
}

/* Places the plants of the current cell, and keeps those that the region may touch. */
static void enter_cell(ChunkSearch *search) {
    TileSearch *tiled = &search->tiled;
    const Recipe *recipe = tiled->patch->recipe;
    Rect square = current_square(&tiled->cells);
    Interval fractions = clip_to_roots(search, square);
    if (fractions.min > fractions.max || !wants_square(&search->scope, square))
        return;
    Interval x = swept_roots(search, fractions, AXIS_X), z = swept_roots(search, fractions, AXIS_Z);
    uint32_t cell =
        sward_hilbert_index(tiled->cells.column, tiled->cells.row, recipe->grid.cell_levels);
    size_t count = sward_recipe_place_cell(recipe, tile_number(tiled->patch, tiled->id), cell,
                                           tiled->placed),
           kept = 0;
    for (size_t i = 0; i < count; i++) {
        PlacedPlant plant = tiled->placed[i];
        tiled->placed[kept] = plant;
        kept += (plant.x >= x.min) & (plant.x <= x.max) & (plant.z >= z.min) & (plant.z <= z.max);
    }
    tiled->placed_count = kept;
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
    if (wanted_reach(&search->scope, recipe_species(search->world, tiled->patch->recipe, species)) <
        0)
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
    if (!tiled->has_started) {
        memset(tiled, 0, offsetof(TileSearch, placed));
        tiled->has_started = true;
        tiled->has_stand_in = false;
        patch_query_along(&tiled->patches, search->world, &search->region);
    }
    const Patch *patch;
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
        else if ((patch = patch_query_next(&tiled->patches)))
            enter_patch(search, patch);
        else
            return false;
    }
    return true;
}
