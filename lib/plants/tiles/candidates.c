#include "plants/tiles/candidates.h"

#include "base/number.h"

/* A tile is divided until its cells have at most this many candidates on average. */
#define MAX_MEAN_CELL_SLOTS 32

/* Along a longer row of tiles, a bound takes the place of counting each tile's grid lines. */
#define MAX_COUNTED_TILES 65536

static float line_position(const GridLines *lines, int64_t line) {
    return to_float(lines->anchor + ((double)line + 0.5) * lines->step);
}

/* Finds which of `count` lines are from `min` to `max` once they have been rounded to floats. */
static GridLines find_lines(double anchor, double step, double count, double min, double max) {
    GridLines lines = {anchor, step, floor_to_int(maxd((min - anchor) / step - 1, 0)),
                       floor_to_int(mind((max - anchor) / step + 2, count))};
    while (lines.first < lines.end && line_position(&lines, lines.first) < min)
        lines.first++;
    while (lines.first < lines.end && line_position(&lines, lines.end - 1) > max)
        lines.end--;
    return lines;
}

/* Returns the first grid line that is in a cell or after it. */
static int64_t first_line(const CellAxis *axis, double cell_size, uint32_t cell) {
    const GridLines *lines = &axis->lines;
    if (cell == 0 || cell == axis->cells)
        return cell == 0 ? lines->first : lines->end;
    double edge = (double)(axis->first_cell + cell) * cell_size;
    return ceil_to_int(clamp((edge - lines->anchor) / lines->step - 0.5, (double)lines->first,
                             (double)lines->end));
}

static uint32_t count_lines(const CellAxis *axis, double cell_size, uint32_t cell, uint32_t cells) {
    return (uint32_t)(first_line(axis, cell_size, cell + cells) -
                      first_line(axis, cell_size, cell));
}

static double most_lines_in_tile(const Candidates *candidates, const CellAxis *axis) {
    uint32_t side = 1u << candidates->grid.cell_levels;
    if (axis->cells / side > MAX_COUNTED_TILES)
        return (double)ceil_to_int(candidates->grid.size / axis->lines.step) + 2;
    double most = 0;
    for (uint32_t cell = 0; cell < axis->cells; cell += side)
        most = maxd(most, count_lines(axis, candidates->cell_size, cell, side));
    return most;
}

/* Returns the slots that a tile needs. */
static double lay_out_grid(Candidates *candidates, const ScatterParams *scatter, Rect bounds) {
    candidates->source = FROM_GRID;
    double step = scatter->desc->grid;
    sward_vec2 min = scatter->region->min, count = sward_scatter_grid_size(scatter->region, step);
    candidates->x.lines = find_lines(min.x, step, count.x, bounds.min.x, bounds.max.x);
    candidates->z.lines = find_lines(min.z, step, count.z, bounds.min.z, bounds.max.z);
    return most_lines_in_tile(candidates, &candidates->x) *
           most_lines_in_tile(candidates, &candidates->z);
}

/* Returns the most by which rounding to floats can bring two points within the bounds closer. */
static double rounding_margin(Rect bounds) {
    double reach = maxd(maxd(-bounds.min.x, bounds.max.x), maxd(-bounds.min.z, bounds.max.z));
    double power = 1;
    while (power < reach)
        power *= 2;
    return 1.5 * 0x1p-24 * power;
}

/* Sets `*slots` to what the fullest tile needs. Returns false if out of memory. */
static bool lay_out_torus(Candidates *candidates, Arena *arena, double distance, double *slots) {
    PoissonTorus *torus = &candidates->torus;
    if (!sward_poisson_torus_init(torus, arena, distance / candidates->cell_size, candidates->key))
        return false;
    uint32_t period = torus->period, side = 1u << candidates->grid.cell_levels;
    candidates->x.torus_shift = (uint32_t)(candidates->x.first_cell % period + period) % period;
    candidates->z.torus_shift = (uint32_t)(candidates->z.first_cell % period + period) % period;
    candidates->per_tile =
        (double)sward_poisson_torus_count(torus, 0, 0, period) * side * side / (period * period);
    *slots = 0;
    for (uint32_t z = 0; z < period; z++)
        for (uint32_t x = 0; x < period; x++)
            *slots = maxd(*slots, sward_poisson_torus_count(torus, x, z, side));
    return true;
}

/* Returns how many stored points a tile has before one of its cells, or before its end. */
static uint32_t stored_before(const Candidates *candidates, uint32_t tile, uint32_t cell) {
    const TileGrid *grid = &candidates->grid;
    return (
        uint32_t)(sward_stored_points_before(&candidates->stored, stored_cell(grid, tile, cell)) -
                  sward_stored_points_before(&candidates->stored, stored_cell(grid, tile, 0)));
}

/* Sets `*slots` to what the fullest tile needs. Returns false if out of memory. */
static bool lay_out_spacing(Candidates *candidates, Arena *arena, const ScatterParams *scatter,
                            Rect bounds, double *slots) {
    const StoredPattern *stored = &candidates->stored;
    if (!sward_stored_pattern_init(&candidates->stored, arena, scatter, &candidates->grid))
        return false;
    candidates->source = stored->points ? FROM_STORED : FROM_TORUS;
    if (!stored->points)
        return lay_out_torus(candidates, arena, scatter->desc->spacing + rounding_margin(bounds),
                             slots);
    int bits = 2 * candidates->grid.cell_levels;
    *slots = 0;
    for (size_t first = 0, last = 0; last < stored->count; last++) {
        first =
            stored->points[last].cell >> bits == stored->points[first].cell >> bits ? first : last;
        *slots = maxd(*slots, (double)(last + 1 - first));
    }
    return true;
}

static double mean_per_tile(const sward_plants_desc *desc, double oversampling) {
    double area = desc->tile * desc->tile;
    if (desc->grid != SWARD_AUTO)
        return area / (desc->grid * desc->grid);
    if (desc->spacing != SWARD_AUTO)
        return area * POISSON_DENSITY / (desc->spacing * desc->spacing);
    /* A product that is whole but for rounding must not cost each tile another slot. */
    double mean = area * desc->density * oversampling;
    double whole = (double)round_to_int(mind(mean, MAX_TILE_SLOTS));
    return absd(mean - whole) < 1e-12 * whole ? whole : mean;
}

static sward_status check_tile_slots(double slots, sward_error *error) {
    if (slots > MAX_TILE_SLOTS)
        return REJECT(error, "plants.tile",
                      "gives each tile %s places for plants, over the limit of %d; make it smaller",
                      NUMBER((double)ceil_to_int(mind(slots, 1e18))), MAX_TILE_SLOTS);
    return SWARD_OK;
}

/* Covers the range from `min` to `max` with tiles, and returns how many it takes. */
static uint32_t lay_out_axis(CellAxis *axis, const TileGrid *grid, double min, double max) {
    int64_t first = floor_to_int(min / grid->size), count = ceil_to_int(max / grid->size) - first;
    axis->first_cell = first * (1 << grid->cell_levels);
    axis->cells = (uint32_t)count << grid->cell_levels;
    return (uint32_t)count;
}

sward_status sward_candidates_init(Candidates *candidates, Arena *arena,
                                   const ScatterParams *scatter, Rect bounds, double oversampling,
                                   sward_error *error) {
    const sward_plants_desc *desc = scatter->desc;
    *candidates = (Candidates){FROM_DENSITY,
                               {.size = desc->tile, .slots = 1},
                               .per_tile = mean_per_tile(desc, oversampling),
                               .key = scatter->key};
    if (candidates->per_tile == 0 || rect_area(bounds) == 0)
        return SWARD_OK;
    TRY(check_tile_slots(candidates->per_tile, error));

    TileGrid *grid = &candidates->grid;
    while (candidates->per_tile > MAX_MEAN_CELL_SLOTS << 2 * grid->cell_levels)
        grid->cell_levels++;
    candidates->cell_size = grid->size / (1 << grid->cell_levels);
    grid->columns = lay_out_axis(&candidates->x, grid, bounds.min.x, bounds.max.x);
    grid->rows = lay_out_axis(&candidates->z, grid, bounds.min.z, bounds.max.z);
    grid->origin = cells_rect(candidates, (TileCell){0}, 1).min;

    double tiles = (double)grid->columns * grid->rows,
           slots = (double)ceil_to_int(candidates->per_tile);
    if (tiles > PLANT_ID_LIMIT)
        return sward_reject_id_count(tiles * slots, PLANT_ID_LIMIT, error);
    if (desc->grid != SWARD_AUTO)
        slots = lay_out_grid(candidates, scatter, bounds);
    if (desc->spacing != SWARD_AUTO && !lay_out_spacing(candidates, arena, scatter, bounds, &slots))
        return NO_MEMORY(error);
    TRY(check_tile_slots(slots, error));
    grid->slots = (uint32_t)maxd(slots, 1);
    double ids = tiles * grid->slots;
    return ids > PLANT_ID_LIMIT ? sward_reject_id_count(ids, PLANT_ID_LIMIT, error) : SWARD_OK;
}

/* With `density`, returns how many slots are dealt to the cells before this one. */
static uint32_t slots_dealt_before(const TileGrid *grid, uint32_t index) {
    return (uint32_t)((uint64_t)index * grid->slots >> 2 * grid->cell_levels);
}

/* With a grid or a torus, counts the slots in the aligned square of 2^level cells a side around a
 * cell. */
static uint32_t slots_in_square(const Candidates *candidates, TileCell cell, int level) {
    uint32_t side = 1u << level, x = cell.x & ~(side - 1), z = cell.z & ~(side - 1);
    if (candidates->source == FROM_GRID)
        return count_lines(&candidates->x, candidates->cell_size, x, side) *
               count_lines(&candidates->z, candidates->cell_size, z, side);
    return sward_poisson_torus_count(&candidates->torus, x + candidates->x.torus_shift,
                                     z + candidates->z.torus_shift, side);
}

uint32_t sward_cell_slot_count(const Candidates *candidates, TileCell cell) {
    if (candidates->source == FROM_GRID || candidates->source == FROM_TORUS)
        return slots_in_square(candidates, cell, 0);
    TileCell next = {cell.tile, .index = cell.index + 1};
    return sward_cell_first_slot(candidates, next) - cell.first_slot;
}

/* The cells before one on a Hilbert curve make up at most three aligned squares of each size. */
uint32_t sward_cell_first_slot(const Candidates *candidates, TileCell cell) {
    const TileGrid *grid = &candidates->grid;
    if (candidates->source == FROM_DENSITY)
        return slots_dealt_before(grid, cell.index);
    if (candidates->source == FROM_STORED)
        return stored_before(candidates, cell.tile, cell.index);
    uint32_t slot = 0, index = 0;
    for (int level = grid->cell_levels - 1; level >= 0; level--)
        for (uint32_t cells = 1u << 2 * level; index + cells <= cell.index; index += cells)
            slot += slots_in_square(candidates, tile_cell(grid, cell.tile, index), level);
    return slot;
}

uint32_t sward_cell_of_slot(const Candidates *candidates, uint32_t tile, uint32_t slot) {
    const TileGrid *grid = &candidates->grid;
    if (candidates->source == FROM_DENSITY)
        return (uint32_t)(((((uint64_t)slot + 1) << 2 * grid->cell_levels) - 1) / grid->slots);
    if (candidates->source == FROM_STORED) {
        const StoredPattern *stored = &candidates->stored;
        uint64_t first = stored_cell(grid, tile, 0), last = stored_cell(grid, tile + 1, 0) - 1;
        size_t point = sward_stored_points_before(stored, first) + slot;
        bool is_used = point < stored->count && stored->points[point].cell <= last;
        return (uint32_t)((is_used ? stored->points[point].cell : last) - first);
    }
    uint32_t index = 0;
    for (int level = grid->cell_levels - 1; level >= 0; level--)
        for (int skipped = 0; skipped < 3; skipped++) {
            uint32_t count = slots_in_square(candidates, tile_cell(grid, tile, index), level);
            if (slot < count)
                break;
            slot -= count;
            index += 1u << 2 * level;
        }
    return index;
}

/* Returns the random key of the aligned square of 2^level cells a side around a cell. */
static uint64_t square_key(const Candidates *candidates, TileCell cell, int level) {
    uint64_t x = (uint64_t)(candidates->x.first_cell + cell.x) >> level,
             z = (uint64_t)(candidates->z.first_cell + cell.z) >> level;
    return random_key(random_key(candidates->key, x), z);
}

static RootPoint root_in(Rect rect, double u, double v) {
    sward_vec2 point = rect_point(rect, (sward_vec2){u, v});
    return (RootPoint){to_float(point.x), to_float(point.z)};
}

/* A tile's mean count may not be whole, so one slot, chosen at random, may be left empty. Returns
 * it, or else a number that is no slot. */
static uint32_t empty_slot(const Candidates *candidates, TileCell cell) {
    const TileGrid *grid = &candidates->grid;
    uint64_t key = ~square_key(candidates, cell, grid->cell_levels);
    return random_unit(key, 0) < grid->slots - candidates->per_tile
               ? (uint32_t)(random_unit(key, 1) * grid->slots)
               : UINT32_MAX;
}

static size_t random_candidates(const Candidates *candidates, TileCell cell, uint64_t key,
                                Candidate *found) {
    Rect rect = cells_rect(candidates, cell, 1);
    uint32_t slots = sward_cell_slot_count(candidates, cell), empty = empty_slot(candidates, cell);
    size_t count = 0;
    for (uint32_t i = 0; i < slots; i++) {
        uint64_t bits = random_key(key, i);
        found[count] =
            (Candidate){root_in(rect, (uint32_t)(bits >> 32) * 0x1p-32, (uint32_t)bits * 0x1p-32),
                        cell.first_slot + i, bits};
        count += cell.first_slot + i != empty;
    }
    return count;
}

static size_t grid_candidates(const Candidates *candidates, TileCell cell, uint64_t key,
                              Candidate *found) {
    const CellAxis *x = &candidates->x, *z = &candidates->z;
    double size = candidates->cell_size;
    int64_t west = first_line(x, size, cell.x), east = first_line(x, size, cell.x + 1),
            north = first_line(z, size, cell.z), south = first_line(z, size, cell.z + 1);
    ASSERT((east - west) * (south - north) <= MAX_CELL_PLANTS);
    uint32_t count = 0;
    for (int64_t row = north; row < south; row++)
        for (int64_t column = west; column < east; column++, count++)
            found[count] =
                (Candidate){{line_position(&x->lines, column), line_position(&z->lines, row)},
                            cell.first_slot + count,
                            random_key(key, count)};
    return count;
}

static size_t torus_candidates(const Candidates *candidates, TileCell cell, uint64_t key,
                               Candidate *found) {
    Rect rect = cells_rect(candidates, cell, 1);
    uint32_t count;
    const CellPoint *points =
        sward_poisson_torus_cell(&candidates->torus, cell.x + candidates->x.torus_shift,
                                 cell.z + candidates->z.torus_shift, &count);
    for (uint32_t i = 0; i < count; i++)
        found[i] = (Candidate){root_in(rect, points[i].u, points[i].v), cell.first_slot + i,
                               random_key(key, i)};
    return count;
}

static size_t stored_candidates(const Candidates *candidates, TileCell cell, uint64_t key,
                                Candidate *found) {
    const StoredPattern *stored = &candidates->stored;
    uint64_t number = stored_cell(&candidates->grid, cell.tile, cell.index);
    uint32_t count = 0;
    for (size_t i = sward_stored_points_before(stored, number);
         i < stored->count && stored->points[i].cell == number && count < MAX_CELL_PLANTS;
         i++, count++)
        found[count] =
            (Candidate){stored->points[i].root, cell.first_slot + count, random_key(key, count)};
    return count;
}

size_t sward_cell_candidates(const Candidates *candidates, TileCell cell,
                             Candidate found[MAX_CELL_PLANTS]) {
    uint64_t key = square_key(candidates, cell, 0);
    switch (candidates->source) {
    case FROM_GRID:
        return grid_candidates(candidates, cell, key, found);
    case FROM_STORED:
        return stored_candidates(candidates, cell, key, found);
    case FROM_TORUS:
        return torus_candidates(candidates, cell, key, found);
    default:
        return random_candidates(candidates, cell, key, found);
    }
}
