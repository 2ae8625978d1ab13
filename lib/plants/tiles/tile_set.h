/* The state of a world's tiles. tiles.h explains it, and has the functions. */
#ifndef SWARD_PLANTS_TILES_TILE_SET_H
#define SWARD_PLANTS_TILES_TILE_SET_H

#include "base/hash_map.h"
#include "math/tiered_bvh.h"
#include "plants/storage.h"
#include "state/entity_list.h"

#define EVERYWHERE ((Rect){{-WORLD_BOUND, -WORLD_BOUND}, {WORLD_BOUND, WORLD_BOUND}})

typedef struct PackedTile PackedTile;
typedef struct PlacedPlant PlacedPlant;
typedef struct Plants Plants;

/* A tile that is awake. Its rows are sorted by species, and then by id. */
typedef struct Tile {
    uint32_t id; /* its first plant id */
    IndexRange rows, blocks, chunks;
    bool is_in_view;   /* sward_tiles_arrange is to show it */
    bool is_seen;      /* used only while views are looked through */
    bool is_unsettled; /* it has just been shown; see settling.h */
    double needed_at;  /* the latest time at which play needed it */
    uint64_t order;    /* used only while tiles are arranged */
} Tile;

/* Sums over the plants of tiles that are asleep. */
typedef struct TileTotals {
    uint64_t hash; /* their part of the state hash */
    uint64_t burnt, broken, cut;
} TileTotals;

/* A tile that a view is heading for. */
typedef struct TileAhead {
    double distance_squared;
    uint32_t id, slots;
} TileAhead;

typedef struct ChunkMove {
    uint32_t chunk;     /* its new index */
    uint32_t row_shift; /* added to its rows, modulo 2^32 */
} ChunkMove;

/* See tile_table.h. */
typedef struct TileRows {
    Table table;
    uint32_t *id, *patch, *first_row, *rows;
    float *min_x, *min_y, *min_z, *max_x, *max_y, *max_z;
} TileRows;

typedef struct Tiles {
    Patches patches;
    TieredBvh *index; /* NULL while there are few patches; see patch_index.h */
    Rect bounds;      /* of every root that the patches can give */

    EntityList views;
    /* A lower bound on how many more plants the views could show within SWARD_MAX_PLANTS. Set it to
     * 0 to have the next check count them again. */
    double view_headroom;

    ARRAY(Tile) awake; /* in the order of their rows */
    size_t shown_count, shown_chunks;
    OptionalIndex leaving; /* the first of the shown tiles that are on their way out; see views.c */
    TileRows rows;
    ARRAY(const PackedTile *) asleep;  /* in an order that changes no result */
    HashMap awake_by_id, asleep_by_id; /* the keys are mix64 of the ids */
    TileTotals asleep_totals;
    double time;     /* the world's time */
    double slept_at; /* when quiet tiles were last looked for */

    /* In `untested`, the next step must test whether the wind breaks the plants of tiles that are
     * not awake, even if the wind is steady. `cover_revision` is the forests' at the last test. */
    Rect untested;
    uint64_t cover_revision;

    /* Called after tiles have moved, to apply follow_move to every PlantRef that is kept. */
    void (*on_moved)(Plants *plants);
    uint32_t first_moved_chunk;
    ARRAY(ChunkMove) moves; /* by old index, counted from `first_moved_chunk` */

    /* Scratch memory. */
    ARRAY(uint32_t) wanted;
    ARRAY(TileAhead) ahead;
    ARRAY(PlacedPlant) placed;
    ARRAY(Chunk) old_chunks;
} Tiles;

/* This is chunk_request_wind_test for all the tiles that are not awake. */
static inline void tiles_request_wind_test(Tiles *tiles) {
    tiles->untested = EVERYWHERE;
}

#endif
