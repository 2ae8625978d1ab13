/* The candidates of a tiled entry: the spots where a plant stands unless a filter rejects it. Each
 * has a slot in its tile, and the slots run cell by cell along the tile's Hilbert curve.
 *
 * With `density`, every tile has the same number of slots, which are dealt out evenly to its cells.
 * With `grid` and `spacing`, one pattern covers all tiles, and a cell has a slot for each of the
 * pattern's points that falls in it. */
#ifndef SWARD_PLANTS_TILES_CANDIDATES_H
#define SWARD_PLANTS_TILES_CANDIDATES_H

#include "math/hilbert.h"
#include "plants/tiles/poisson_torus.h"
#include "plants/tiles/stored_pattern.h"

/* The columns or the rows of a `grid`. Line i lies at `anchor + (i + 0.5) * step`. */
typedef struct GridLines {
    double anchor, step;
    int64_t first, end; /* those that are within the bounds */
} GridLines;

/* How the cells are laid out along x or along z. Cell i starts at `(first_cell + i) * cell_size`.
 */
typedef struct CellAxis {
    int64_t first_cell;
    uint32_t cells;
    uint32_t torus_shift; /* `first_cell` modulo the torus's period */
    GridLines lines;
} CellAxis;

typedef enum CandidateSource {
    FROM_DENSITY,
    FROM_GRID,
    FROM_TORUS,
    FROM_STORED
} CandidateSource;

typedef struct Candidates {
    CandidateSource source;
    TileGrid grid;
    double cell_size;
    CellAxis x, z;
    double per_tile; /* on average */
    uint64_t key;
    PoissonTorus torus;
    StoredPattern stored;
} Candidates;

typedef struct Candidate {
    RootPoint root;
    uint32_t slot;
    uint64_t key; /* for its random numbers, whatever the area */
} Candidate;

/* A cell of one tile. */
typedef struct TileCell {
    uint32_t tile, index;
    uint32_t x, z; /* along the axes */
    uint32_t first_slot;
} TileCell;

/* Lays out the tiles that cover `bounds`, a part of the scatter's region, which is prepared for
 * sampling. With `density`, there are `oversampling` times as many candidates as it asks for. Fails
 * if they need too many ids. */
sward_status sward_candidates_init(Candidates *candidates, Arena *arena,
                                   const ScatterParams *scatter, Rect bounds, double oversampling,
                                   sward_error *error);

/* Returns a cell, without its `first_slot`. */
static inline TileCell tile_cell(const TileGrid *grid, uint32_t tile, uint32_t index) {
    HilbertCell cell = sward_hilbert_cell(index, grid->cell_levels);
    return (TileCell){tile, index, (tile % grid->columns << grid->cell_levels) + cell.x,
                      .z = (tile / grid->columns << grid->cell_levels) + cell.z};
}

/* Returns the square of `side` cells that starts at a cell. */
static inline Rect cells_rect(const Candidates *candidates, TileCell cell, uint32_t side) {
    double x = (double)(candidates->x.first_cell + cell.x),
           z = (double)(candidates->z.first_cell + cell.z), size = candidates->cell_size;
    return (Rect){{x * size, z * size}, {(x + side) * size, (z + side) * size}};
}

uint32_t sward_cell_first_slot(const Candidates *candidates, TileCell cell);
uint32_t sward_cell_of_slot(const Candidates *candidates, uint32_t tile, uint32_t slot);

/* Returns how many slots a cell has. This and the next need its `first_slot`. */
uint32_t sward_cell_slot_count(const Candidates *candidates, TileCell cell);

/* Writes a cell's candidates in the order of their slots, and returns how many there are. */
size_t sward_cell_candidates(const Candidates *candidates, TileCell cell,
                             Candidate found[MAX_CELL_PLANTS]);

#endif
