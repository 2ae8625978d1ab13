/* The part of a search that covers the tiled patches. plant_index.h has the search itself.
 *
 * It scans a patch's tiles row by row, and in each row only those that the region sweeps over. A
 * tile that is not awake has its cells scanned in the same way, and each is made in a stand-in. */
#ifndef SWARD_PLANTS_TILES_TILE_SEARCH_H
#define SWARD_PLANTS_TILES_TILE_SEARCH_H

#include "land/region.h"
#include "plants/tiles/patch_index.h"
#include "plants/tiles/stand_in.h"

#include <sward/plant_queries.h>

/* Returns how far from its stem a plant of scale 1 matters to a search, in metres, or UNWANTED. */
typedef float SpeciesReach(const Species *species, const void *context);
#define UNWANTED (-1.0f)

/* What a search is for, so that it makes no cell in vain. It may still find other plants. */
typedef struct SearchScope {
    SpeciesReach *reach; /* or NULL for every species, as far as its `reach` */
    const void *context;
    int32_t only;         /* flags, as in sward_plant_filter */
    bool only_changed;    /* It wants no plant that is standing and unburnt. */
    const Region *region; /* where the roots are, or NULL */
} SearchScope;

/* The `only` of a search for the plants that have a trunk and a crown. */
#define ONLY_UPRIGHT (SWARD_ONLY_STANDING | SWARD_ONLY_UNBURNT | SWARD_ONLY_BURNING)

/* The `only` of a search for fuel. */
#define ONLY_FUEL (SWARD_ONLY_STANDING | SWARD_ONLY_BROKEN | SWARD_ONLY_UNBURNT)

/* Returns how many plant ids there are in the tiles of which a search of `rect` would make cells,
 * if they were all untouched. It stops counting once it is past `limit`. */
uint64_t sward_scope_count_ids(const SearchScope *scope, const Plants *plants, Rect rect,
                               uint64_t limit);

/* The rows or columns of a grid that are still to be scanned, in the direction of the sweep. */
typedef struct ScanSpan {
    uint32_t next, count;
    bool is_backwards;
} ScanSpan;

typedef struct GridScan {
    Rect rect;
    double size; /* of a square */
    ScanSpan rows, columns;
    uint32_t column, row; /* the current square */
} GridScan;

typedef struct TileSearch {
    bool has_started; /* the other members are set only once it has */
    const Patch *patch;
    double margin, top; /* how far its wanted plants reach from their roots, and up to what y */
    GridScan tiles, cells;
    size_t listed; /* counts down the awake and sleeping tiles, if those are scanned instead */

    uint32_t id;              /* of the current tile */
    IndexRange chunks;        /* those still to come, if it is awake */
    const PackedTile *packed; /* if it is asleep */

    size_t placed_count; /* how many of the current cell's plants are still to come */
    PlacedPlant placed[MAX_CELL_PLANTS];
    PatchQuery patches;
    bool has_stand_in;
    StandIn stand_in;
} TileSearch;

typedef struct ChunkSearch ChunkSearch;

/* Advances to the next chunk of a tiled patch, and returns false when there are no more. */
bool sward_tile_search_next(ChunkSearch *search);

#endif
