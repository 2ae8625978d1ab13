/* The placement methods. `grid` uses the cell centres of a regular grid, `count`
 * and `density` use rejection sampling, and `spacing` uses poisson_disk.c. root_filters.c then
 * decides which points are kept. */
#include "plants/scatter.h"

#include "base/number.h"
#include "math/random.h"
#include "plants/root_filters.h"
#include "plants/sparse_grid.h"
#include "state/repeat.h"

/* Rejection sampling gives up after the base budget of tries plus this many per plant placed. */
#define MAX_TRIES_PER_PLANT 1000
#define BASE_TRY_BUDGET 1000000

/* Methods that visit every cell of the region's bounds are refused above a base budget of cells
 * plus this many per plant. Riverbanks and forests get a larger budget, because a user cannot split
 * them into smaller areas. */
#define MAX_CELLS_PER_PLANT 100
#define BASE_CELL_BUDGET 4e6
#define BASE_CELL_BUDGET_LAND_AREA 6e7

/* For a line or a mask, those methods visit only the cells of its envelope. The budget per plant
 * allows for the faintest byte of a mask, and the limit for as many plants as a world can hold. */
#define MAX_ENVELOPE_CELLS_PER_PLANT 1000
#define MAX_ENVELOPE_CELLS (4.0 * SWARD_MAX_PLANTS)

/* Plants at an edge have fewer neighbours, so a line holds as many as if it were wider by a margin,
 * and a thin one as if it had a least width. Both are measured, as multiples of `spacing`. */
#define LINE_MARGIN 0.55
#define MIN_LINE_WIDTH 1.15

sward_vec2 sward_scatter_grid_size(const Region *region, double cell_size) {
    return (sward_vec2){(double)-floor_to_int((region->min.x - region->max.x) / cell_size),
                        (double)-floor_to_int((region->min.z - region->max.z) / cell_size)};
}

static sward_status estimate_from_envelope(const sward_plants_desc *desc, const Region *region,
                                           double cell_size, double plants_per_cell,
                                           const char *key, double *count, sward_error *error) {
    *count = region->surface_area / (cell_size * cell_size) * plants_per_cell;
    if (region->area->kind == SWARD_AREA_LINE && desc->spacing != SWARD_AUTO)
        *count *=
            maxd(region->line.width + LINE_MARGIN * desc->spacing, MIN_LINE_WIDTH * desc->spacing) /
            region->line.width;
    double cell_budget = BASE_CELL_BUDGET_LAND_AREA / (double)repeat_copies(&desc->repeat) +
                         *count * MAX_ENVELOPE_CELLS_PER_PLANT;
    /* The caller has a clearer message for too many plants. */
    if (*count <= SWARD_MAX_PLANTS &&
        region->envelope.area / (cell_size * cell_size) > mind(cell_budget, MAX_ENVELOPE_CELLS))
        return REJECT(error, key,
                      "is too fine for an area so large and so faint; make it coarser, or use "
                      "density");
    return SWARD_OK;
}

static sward_status estimate_from_cells(const sward_plants_desc *desc, const Region *region,
                                        double cell_size, double plants_per_cell, const char *key,
                                        double *count, sward_error *error) {
    if (region_has_envelope(region))
        return estimate_from_envelope(desc, region, cell_size, plants_per_cell, key, count, error);
    sward_vec2 cells = sward_scatter_grid_size(region, cell_size);
    /* The copies share the budget, and each gets 1,000 cells more. Only riverbanks and forests have
     * tiles. */
    double cell_budget =
        (region_has_tiles(region) ? BASE_CELL_BUDGET_LAND_AREA : BASE_CELL_BUDGET) /
            (double)repeat_copies(&desc->repeat) +
        1000;
    *count = region->surface_area / (cell_size * cell_size) * plants_per_cell;
    if (desc->grid != SWARD_AUTO) /* no cell centre fits in an area narrower than half a cell */
        *count *=
            mind(region->max.x - region->min.x, region->max.z - region->min.z) >= cell_size / 2;
    if (cells.x * cells.z > cell_budget + *count * MAX_CELLS_PER_PLANT)
        return REJECT(error, key,
                      "is too fine for an area whose bounds are so much larger than itself; cut "
                      "the area into parts, or use density");
    return SWARD_OK;
}

sward_status sward_scatter_estimate(const sward_plants_desc *desc, const Region *region,
                                    double *count, sward_error *error) {
    switch (sward_placement_method(desc)) {
    case PLACEMENT_GRID:
        return estimate_from_cells(desc, region, desc->grid, 1, "plants.grid", count, error);
    case PLACEMENT_POISSON_DISK:
        /* A cell's area is half of `spacing` squared. */
        return estimate_from_cells(desc, region, desc->spacing * POISSON_CELL_RATIO,
                                   POISSON_DENSITY / 2, "plants.spacing", count, error);
    case PLACEMENT_DENSITY:
        *count = (double)round_to_int(desc->density * region->surface_area);
        return SWARD_OK;
    case PLACEMENT_COUNT:
        *count = desc->count;
        if (desc->count > 0 && region_has_envelope(region) && region->envelope.count == 0)
            return REJECT(error, "plants.area",
                          "covers no ground, so no plant can be placed; check the mask's values");
        return SWARD_OK;
    default:
        *count = (double)desc->positions.count;
        return SWARD_OK;
    }
}

bool sward_scatter_place_point(const ScatterParams *scatter, sward_vec2 point, RootPoint *root) {
    *root =
        (RootPoint){to_float(point.x + scatter->offset.x), to_float(point.z + scatter->offset.z)};
    return sward_region_contains(
        scatter->region, (sward_vec2){root->x - scatter->offset.x, root->z - scatter->offset.z});
}

/* Places plants by rejection sampling. A point on ground that cannot be planted is retried
 * if `exact_count` is set, and is otherwise dropped. */
static sward_status scatter_uniform(RootPoints *roots, const ScatterParams *scatter, size_t count,
                                    bool exact_count, sward_error *error) {
    ASSERT(roots->count + count <= roots->capacity);
    uint64_t tries = 0;
    for (size_t plant = 0; plant < count; plant++) {
        uint64_t plant_key = random_key(scatter->key, plant), key;
        uint64_t first_try = tries;
        RootPoint root;
        sward_vec2 point;
        do {
            if (tries > BASE_TRY_BUDGET + (uint64_t)plant * MAX_TRIES_PER_PLANT)
                return REJECT(error, "plants",
                              "gave up after placing %lu of %lu plants: too little of the area's "
                              "bounds can be planted; cut the area into parts, lower clump, or "
                              "move it off water, slopes, solid shelters, static bodies, "
                              "exclusions and other altitudes",
                              (unsigned long)plant, (unsigned long)count);
            key = random_key(plant_key, tries++ - first_try);
        } while (!sward_region_sample(scatter->region, key, &point) ||
                 !sward_scatter_place_point(scatter, point, &root) ||
                 !sward_root_passes_clump_mask(scatter, root, key) ||
                 (exact_count && !sward_root_is_plantable(scatter, root)));
        if (exact_count || sward_root_is_plantable(scatter, root))
            roots->items[roots->count++] = root;
    }
    return SWARD_OK;
}

/* Adds the centres of the cells from `first` up to but not including `end`. Returns false if out of
 * memory. */
static bool add_cell_centres(RootPoints *roots, Memory *memory, const ScatterParams *scatter,
                             GridCell first, GridCell end) {
    double cell_size = scatter->desc->grid;
    sward_vec2 min = scatter->region->min;
    for (int32_t row = first.row; row < end.row; row++)
        for (int32_t column = first.column; column < end.column; column++) {
            sward_vec2 centre = {min.x + (column + 0.5) * cell_size,
                                 min.z + (row + 0.5) * cell_size};
            RootPoint root;
            if (sward_scatter_place_point(scatter, centre, &root) &&
                sward_root_passes_coverage(scatter, root) && !PUSH(memory, roots, root))
                return false;
        }
    return true;
}

/* Returns false if out of memory. */
static bool scatter_regular_grid(RootPoints *roots, Memory *memory, const ScatterParams *scatter) {
    if (!region_has_envelope(scatter->region)) {
        sward_vec2 cells = sward_scatter_grid_size(scatter->region, scatter->desc->grid);
        return add_cell_centres(roots, memory, scatter, (GridCell){0, 0},
                                (GridCell){(int32_t)cells.x, (int32_t)cells.z});
    }
    SparseGrid grid = {0};
    bool ok = sward_sparse_grid_build(&grid, memory, scatter->region, scatter->desc->grid);
    for (size_t i = 0; ok && i < grid.blocks.count; i++) {
        GridCell first = grid.blocks.items[i];
        ok = add_cell_centres(
            roots, memory, scatter, first,
            (GridCell){first.column + GRID_BLOCK_SIDE, first.row + GRID_BLOCK_SIDE});
    }
    sward_sparse_grid_release(&grid, memory);
    return ok;
}

/* Removes the points from index `first` on that the coverage thins out. */
static void thin_by_coverage(RootPoints *roots, size_t first, const ScatterParams *scatter) {
    size_t kept = first;
    for (size_t i = first; i < roots->count; i++)
        if (sward_root_passes_coverage(scatter, roots->items[i]))
            roots->items[kept++] = roots->items[i];
    roots->count = kept;
}

/* Removes the points from index `first` on that fail the clump mask or cannot be planted. */
static void reject_masked_points(RootPoints *roots, size_t first, const ScatterParams *scatter) {
    size_t kept = first;
    for (size_t i = first; i < roots->count; i++)
        if (sward_root_passes_clump_mask(scatter, roots->items[i],
                                         random_key(~scatter->key, i - first)) &&
            sward_root_is_plantable(scatter, roots->items[i]))
            roots->items[kept++] = roots->items[i];
    roots->count = kept;
}

static void copy_listed(RootPoints *roots, const ScatterParams *scatter) {
    const sward_plant_list *list = &scatter->desc->positions;
    for (size_t i = 0; i < list->count; i++)
        roots->items[roots->count++] = (RootPoint){to_float(list->x[i] + scatter->offset.x),
                                                   to_float(list->z[i] + scatter->offset.z)};
}

sward_status sward_scatter(RootPoints *roots, Memory *memory, const ScatterParams *scatter,
                           sward_error *error) {
    double count;
    size_t first = roots->count;
    TRY(sward_scatter_estimate(scatter->desc, scatter->region, &count, error));
    if (!RESERVE(memory, roots, first + (size_t)count))
        return NO_MEMORY(error);

    switch (sward_placement_method(scatter->desc)) {
    case PLACEMENT_LISTED:
        copy_listed(roots, scatter);
        return SWARD_OK;
    case PLACEMENT_GRID:
        if (!scatter_regular_grid(roots, memory, scatter))
            return NO_MEMORY(error);
        break;
    case PLACEMENT_POISSON_DISK:
        TRY(sward_scatter_poisson_disk(roots, memory, scatter, error));
        thin_by_coverage(roots, first, scatter);
        break;
    default:
        return scatter_uniform(roots, scatter, (size_t)count,
                               sward_placement_method(scatter->desc) == PLACEMENT_COUNT, error);
    }
    reject_masked_points(roots, first, scatter);
    return SWARD_OK;
}
