/* The darts are thrown in the same rounds as in poisson_disk.c, which gives the same density. The
 * squares of the background grid, each with room for one point, are not the pattern's cells. */
#include "plants/tiles/poisson_torus.h"

#include "plants/scatter.h"
#include "plants/tiles/recipe.h"

/* The pattern repeats after this many times the distance, which makes about 16,000 points. */
#define PERIOD_IN_DISTANCES 160
#define MAX_PERIOD 256

/* A point can conflict with darts up to this many squares away. */
#define REACH 2

/* These stand for a point in a square that has none. Both are too far away to be in conflict. */
#define EMPTY 100.0f
#define COVERED 200.0f /* all of the square is too near a point */

/* The grid has a border REACH wide, which holds copies of the squares at the opposite edge. */
typedef struct Background {
    CellPoint *squares;
    ptrdiff_t side, stride;
    float distance_squared; /* in squares */
} Background;

static CellPoint *square_at(const Background *grid, ptrdiff_t x, ptrdiff_t z) {
    return &grid->squares[(z + REACH) * grid->stride + x + REACH];
}

static void add_point(const Background *grid, ptrdiff_t x, ptrdiff_t z, CellPoint point) {
    ptrdiff_t side = grid->side;
    for (ptrdiff_t row = (z + REACH) % side - REACH; row < side + REACH; row += side)
        for (ptrdiff_t column = (x + REACH) % side - REACH; column < side + REACH; column += side)
            *square_at(grid, column, row) = point;
}

static void throw_dart(const Background *grid, ptrdiff_t x, ptrdiff_t z, uint64_t bits) {
    CellPoint dart = {(float)(bits >> 40) * 0x1p-24f, (float)(bits & 0xffffff) * 0x1p-24f};
    CellPoint *square = square_at(grid, x, z);
    for (size_t i = 0; i < DART_NEIGHBOURS; i++) {
        const signed char *offset = sward_dart_neighbours[i];
        CellPoint other = square[offset[1] * grid->stride + offset[0]];
        float u = other.u + (float)offset[0], v = other.v + (float)offset[1];
        if ((u - dart.u) * (u - dart.u) + (v - dart.v) * (v - dart.v) >= grid->distance_squared)
            continue;
        float far_u = maxf(u, 1 - u), far_v = maxf(v, 1 - v);
        if (far_u * far_u + far_v * far_v < grid->distance_squared)
            square->u = COVERED;
        return;
    }
    add_point(grid, x, z, dart);
}

static void throw_darts(const Background *grid, uint64_t key) {
    for (ptrdiff_t i = 0; i < grid->stride * grid->stride; i++)
        grid->squares[i] = (CellPoint){EMPTY, 0};
    uint64_t darts = 0;
    for (int round = 0; round < DART_ROUNDS; round++)
        for (ptrdiff_t z = 0; z < grid->side; z++)
            for (ptrdiff_t x = 0; x < grid->side; x++)
                if (square_at(grid, x, z)->u == EMPTY)
                    throw_dart(grid, x, z, random_key(key, darts++));
}

/* Writes the points of cell (x, z), and returns how many there are. */
static uint32_t gather_cell(const Background *grid, uint32_t period, ptrdiff_t x, ptrdiff_t z,
                            CellPoint *points) {
    double scale = period / (double)grid->side;
    ptrdiff_t side = grid->side, cells = (ptrdiff_t)period;
    uint32_t count = 0;
    for (ptrdiff_t row = z * side / cells; row <= (z + 1) * side / cells && row < side; row++)
        for (ptrdiff_t column = x * side / cells; column <= (x + 1) * side / cells && column < side;
             column++) {
            CellPoint point = *square_at(grid, column, row);
            double u = ((double)column + point.u) * scale - (double)x,
                   v = ((double)row + point.v) * scale - (double)z;
            if (point.u < EMPTY && u >= 0 && u < 1 && v >= 0 && v < 1 && count < MAX_CELL_PLANTS)
                points[count++] = (CellPoint){(float)u, (float)v};
        }
    return count;
}

static bool sort_into_cells(PoissonTorus *torus, Arena *arena, const Background *grid) {
    size_t total = 0, width = torus->period + 1;
    for (ptrdiff_t z = 0; z < grid->side; z++)
        for (ptrdiff_t x = 0; x < grid->side; x++)
            total += square_at(grid, x, z)->u < EMPTY;
    CellPoint *points = sward_arena_allocate(arena, total, sizeof *points);
    uint32_t *sums = points ? sward_arena_allocate(arena, width * width, sizeof *sums) : NULL;
    if (!sums)
        return false;
    torus->points = points;
    torus->sums = sums;
    for (size_t z = 0; z < torus->period; z++)
        for (size_t x = 0; x < torus->period; x++) {
            uint32_t count = gather_cell(grid, torus->period, (ptrdiff_t)x, (ptrdiff_t)z, points);
            uint32_t *north = &sums[z * width + x], *south = north + width;
            south[1] = count + north[1] + south[0] - north[0];
            points += count;
        }
    return true;
}

bool sward_poisson_torus_init(PoissonTorus *torus, Arena *arena, double distance, uint64_t key) {
    torus->period = (uint32_t)ceil_to_int(mind(PERIOD_IN_DISTANCES * distance, MAX_PERIOD));
    ptrdiff_t side = (ptrdiff_t)ceil_to_int(torus->period / (distance * POISSON_CELL_RATIO));
    /* The extra 0.01% covers the rounding of the floats here. */
    double squares = 1.0001 * distance * (double)side / torus->period;
    ASSERT(side > REACH + REACH && squares <= REACH);
    Background grid = {NULL, side, side + REACH + REACH, (float)(squares * squares)};
    grid.squares =
        sward_allocate(arena->memory, (size_t)(grid.stride * grid.stride), sizeof *grid.squares);
    if (!grid.squares)
        return false;
    throw_darts(&grid, key);
    bool ok = sort_into_cells(torus, arena, &grid);
    sward_release(arena->memory, grid.squares);
    return ok;
}

static uint32_t sum_at(const PoissonTorus *torus, uint32_t x, uint32_t z) {
    return torus->sums[z * (torus->period + 1) + x];
}

/* Counts the points to the north-west of a cell's corner, modulo 2^32. */
static uint32_t count_before(const PoissonTorus *torus, uint32_t x, uint32_t z) {
    uint32_t period = torus->period, laps_x = x / period, laps_z = z / period;
    return laps_x * laps_z * sum_at(torus, period, period) +
           laps_x * sum_at(torus, period, z % period) + laps_z * sum_at(torus, x % period, period) +
           sum_at(torus, x % period, z % period);
}

uint32_t sward_poisson_torus_count(const PoissonTorus *torus, uint32_t x, uint32_t z,
                                   uint32_t side) {
    return count_before(torus, x + side, z + side) - count_before(torus, x + side, z) -
           count_before(torus, x, z + side) + count_before(torus, x, z);
}

const CellPoint *sward_poisson_torus_cell(const PoissonTorus *torus, uint32_t x, uint32_t z,
                                          uint32_t *count) {
    x %= torus->period;
    z %= torus->period;
    uint32_t west = sum_at(torus, x, z + 1) - sum_at(torus, x, z);
    *count = sum_at(torus, x + 1, z + 1) - sum_at(torus, x + 1, z) - west;
    return torus->points + sum_at(torus, torus->period, z) + west;
}
