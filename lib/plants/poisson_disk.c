/* Poisson disk sampling by dart throwing on a background grid. Each cell can hold at most one
 * plant, and in each round every empty cell gets one random candidate, or dart. Unlike methods that
 * grow outward from a seed point, this reaches every part of a disconnected area.
 *
 * A line or a mask has a sparse grid. Each of its blocks is copied in turn, with a border from its
 * neighbours, into a small dense grid, where the same code throws the darts. */
#include "math/random.h"
#include "plants/scatter.h"
#include "plants/sparse_grid.h"

/* Darts mostly miss a region that is thinner than a cell, so they are thrown again, up to this many
 * times in a round. */
#define MAX_THROWS_AT_LINE 256
#define MAX_THROWS_AT_MASK 16

/* A plant can conflict with darts up to this many cells away. The grid has a border of empty cells
 * this wide, so that neighbour lookups need no bounds checks. */
#define GRID_PADDING 2

/* A cell holds 1 + the index of its plant in `roots`, or one of these values. */
#define CELL_EMPTY 0
#define CELL_COVERED UINT32_MAX /* wholly too near a plant, or outside the area */

#define BLOCK_CELLS ((size_t)GRID_BLOCK_SIDE * GRID_BLOCK_SIDE)

/* A dense grid over all of the region's bounds, or over one block of them. */
typedef struct BackgroundGrid {
    uint32_t *cells;
    GridCell first; /* the north-west cell, not counting the padding */
    size_t columns, rows, stride;
    uint64_t total_columns; /* across the region's bounds */
    double cell_size, min_distance;
    uint64_t max_throws; /* at a cell in one round */
} BackgroundGrid;

const signed char sward_dart_neighbours[DART_NEIGHBOURS][2] = {
    {-1, 0},  {1, 0},  {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1},
    {-2, 0},  {2, 0},  {0, -2}, {0, 2}, {-2, -1}, {2, -1}, {-2, 1}, {2, 1},
    {-1, -2}, {1, -2}, {-1, 2}, {1, 2}, {-2, -2}, {2, -2}, {-2, 2}, {2, 2}};

/* Returns a plant that is closer to `root` than the minimum distance, or NULL. */
static const RootPoint *find_conflict(const BackgroundGrid *grid, const uint32_t *cell,
                                      const RootPoints *roots, RootPoint root) {
    for (size_t i = 0; i < DART_NEIGHBOURS; i++) {
        const signed char *offset = sward_dart_neighbours[i];
        uint32_t occupant = cell[offset[1] * (ptrdiff_t)grid->stride + offset[0]];
        if (occupant == CELL_EMPTY || occupant == CELL_COVERED)
            continue;
        const RootPoint *other = &roots->items[occupant - 1];
        double x = (double)other->x - root.x, z = (double)other->z - root.z;
        if (x * x + z * z < grid->min_distance * grid->min_distance)
            return other;
    }
    return NULL;
}

/* Tries one dart in a cell, if it is empty. Returns false if out of memory. */
static bool throw_dart(const BackgroundGrid *grid, RootPoints *roots, Memory *memory,
                       const ScatterParams *scatter, size_t column, size_t row, uint64_t key) {
    uint32_t *cell = &grid->cells[(row + GRID_PADDING) * grid->stride + column + GRID_PADDING];
    if (*cell != CELL_EMPTY)
        return true;

    column += (size_t)grid->first.column;
    row += (size_t)grid->first.row;
    sward_vec2 corner = {scatter->region->min.x + (double)column * grid->cell_size,
                         scatter->region->min.z + (double)row * grid->cell_size};
    key = random_key(key, row * grid->total_columns + column);
    RootPoint root;
    for (uint64_t throws = 0;; throws++) {
        if (throws == grid->max_throws)
            return true;
        sward_vec2 dart = {corner.x + random_unit(key, 2 * throws) * grid->cell_size,
                           corner.z + random_unit(key, 2 * throws + 1) * grid->cell_size};
        if (sward_scatter_place_point(scatter, dart, &root))
            break;
        if (throws == 0 && !sward_region_may_overlap(scatter->region, dart, grid->min_distance)) {
            *cell = CELL_COVERED;
            return true;
        }
    }

    /* Far from the origin, rounding to float can move a dart out of its cell. */
    double half_size = grid->cell_size / 2;
    sward_vec2 centre = {corner.x + scatter->offset.x + half_size,
                         corner.z + scatter->offset.z + half_size};
    if (absd(root.x - centre.x) > half_size || absd(root.z - centre.z) > half_size)
        return true;

    const RootPoint *conflict = find_conflict(grid, cell, roots, root);
    if (!conflict) {
        *cell = (uint32_t)roots->count + 1;
        return PUSH(memory, roots, root);
    }
    /* If even the cell's farthest corner is too near that plant, no later dart can succeed. */
    double far_x = absd(conflict->x - centre.x) + half_size,
           far_z = absd(conflict->z - centre.z) + half_size;
    if (far_x * far_x + far_z * far_z < grid->min_distance * grid->min_distance)
        *cell = CELL_COVERED;
    return true;
}

/* Throws one round of darts. Returns false if out of memory. */
static bool throw_round(const BackgroundGrid *grid, RootPoints *roots, Memory *memory,
                        const ScatterParams *scatter, uint64_t round) {
    uint64_t key = random_key(scatter->key, round);
    for (size_t row = 0; row < grid->rows; row++)
        for (size_t column = 0; column < grid->columns; column++)
            if (!throw_dart(grid, roots, memory, scatter, column, row, key))
                return false;
    return true;
}

/* Allocates empty cells. Returns false if out of memory. */
static bool allocate_grid(BackgroundGrid *grid, Memory *memory, size_t columns, size_t rows) {
    grid->columns = columns;
    grid->rows = rows;
    grid->stride = columns + GRID_PADDING + GRID_PADDING;
    grid->cells = sward_allocate_zeroed(memory, grid->stride * (rows + GRID_PADDING + GRID_PADDING),
                                        sizeof *grid->cells);
    return grid->cells != NULL;
}

static bool fill_dense(BackgroundGrid *grid, RootPoints *roots, Memory *memory,
                       const ScatterParams *scatter) {
    sward_vec2 cells = sward_scatter_grid_size(scatter->region, grid->cell_size);
    bool ok = allocate_grid(grid, memory, (size_t)cells.x, (size_t)cells.z);
    for (uint64_t round = 0; round < DART_ROUNDS && ok; round++)
        ok = throw_round(grid, roots, memory, scatter, round);
    return ok;
}

/* Copies the block at `grid->first` and its border into the grid, from the cells of all blocks. */
static void load_block(BackgroundGrid *grid, const SparseGrid *sparse, const uint32_t *cells) {
    static const uint32_t empty_block[BLOCK_CELLS] = {CELL_EMPTY};
    const uint32_t *around[3][3];
    for (int32_t z = 0; z < 3; z++)
        for (int32_t x = 0; x < 3; x++) {
            const uint32_t *index = sward_sparse_grid_find(
                sparse, (GridCell){grid->first.column + (x - 1) * GRID_BLOCK_SIDE,
                                   grid->first.row + (z - 1) * GRID_BLOCK_SIDE});
            around[z][x] = index ? cells + *index * BLOCK_CELLS : empty_block;
        }
    /* Here z and x count cells from the corner of the north-west neighbour. */
    size_t start = GRID_BLOCK_SIDE - GRID_PADDING, end = start + grid->stride;
    uint32_t *cell = grid->cells;
    for (size_t z = start; z < end; z++)
        for (size_t x = start; x < end; x++)
            *cell++ = around[z / GRID_BLOCK_SIDE][x / GRID_BLOCK_SIDE]
                            [z % GRID_BLOCK_SIDE * GRID_BLOCK_SIDE + x % GRID_BLOCK_SIDE];
}

static void store_block(const BackgroundGrid *grid, uint32_t *block) {
    for (size_t row = 0; row < GRID_BLOCK_SIDE; row++)
        memcpy(block + row * GRID_BLOCK_SIDE,
               grid->cells + (row + GRID_PADDING) * grid->stride + GRID_PADDING,
               GRID_BLOCK_SIDE * sizeof *block);
}

static bool fill_sparse(BackgroundGrid *grid, RootPoints *roots, Memory *memory,
                        const ScatterParams *scatter) {
    SparseGrid sparse = {0};
    uint32_t *cells =
        sward_sparse_grid_build(&sparse, memory, scatter->region, grid->cell_size)
            ? sward_allocate_zeroed(memory, sparse.blocks.count, BLOCK_CELLS * sizeof *cells)
            : NULL;
    bool ok = cells && allocate_grid(grid, memory, GRID_BLOCK_SIDE, GRID_BLOCK_SIDE);
    for (uint64_t round = 0; round < DART_ROUNDS && ok; round++)
        for (size_t i = 0; i < sparse.blocks.count && ok; i++) {
            grid->first = sparse.blocks.items[i];
            load_block(grid, &sparse, cells);
            ok = throw_round(grid, roots, memory, scatter, round);
            store_block(grid, cells + i * BLOCK_CELLS);
        }
    sward_release(memory, cells);
    sward_sparse_grid_release(&sparse, memory);
    return ok;
}

/* Returns how many darts it takes to hit the region's thinnest part within a cell. */
static uint64_t max_throws(const Region *region, double cell_size) {
    sward_vec2 mask_cell = region->mask.cell_size;
    if (region->area->kind == SWARD_AREA_LINE)
        return (uint64_t)mind(1 + cell_size / region->line.width, MAX_THROWS_AT_LINE);
    if (region->area->kind == SWARD_AREA_MASK)
        return (uint64_t)mind(1 + cell_size / mind(mask_cell.x, mask_cell.z), MAX_THROWS_AT_MASK);
    return 1;
}

sward_status sward_scatter_poisson_disk(RootPoints *roots, Memory *memory,
                                        const ScatterParams *scatter, sward_error *error) {
    const Region *region = scatter->region;
    double cell_size = scatter->desc->spacing * POISSON_CELL_RATIO;
    BackgroundGrid grid = {.total_columns = (uint64_t)sward_scatter_grid_size(region, cell_size).x,
                           .cell_size = cell_size,
                           .min_distance = scatter->desc->spacing,
                           .max_throws = max_throws(region, cell_size)};
    bool is_sparse = region_has_envelope(region) || region->envelope.count > 0;
    bool ok = (is_sparse ? fill_sparse : fill_dense)(&grid, roots, memory, scatter);
    sward_release(memory, grid.cells);
    return ok ? SWARD_OK : NO_MEMORY(error);
}
