/* Reading plants whose tile is not awake, without waking it.
 *
 * A stand-in is a small Plants on the stack, with one chunk that holds some plants of one cell. It
 * has their play state, and no bends. Whatever only reads a plant can take it in place of the
 * world's Plants, but its rows and its chunk mean nothing anywhere else. */
#ifndef SWARD_PLANTS_TILES_STAND_IN_H
#define SWARD_PLANTS_TILES_STAND_IN_H

#include "plants/plants.h"
#include "plants/tiles/recipe.h"

/* The memory of the columns of the same names. */
typedef struct StandInPlaces {
    uint32_t id[MAX_CELL_PLANTS], species[MAX_CELL_PLANTS];
    float x[MAX_CELL_PLANTS], y[MAX_CELL_PLANTS], z[MAX_CELL_PLANTS];
    float yaw[MAX_CELL_PLANTS], scale[MAX_CELL_PLANTS];
} StandInPlaces;

typedef struct StandInChanges {
    uint8_t state[MAX_CELL_PLANTS], fire[MAX_CELL_PLANTS];
    float dissolve[MAX_CELL_PLANTS], fall[MAX_CELL_PLANTS];
    float bend_x[MAX_CELL_PLANTS], bend_z[MAX_CELL_PLANTS];
    float velocity_x[MAX_CELL_PLANTS], velocity_z[MAX_CELL_PLANTS];
    double dry_at[MAX_CELL_PLANTS];
    float dry_time[MAX_CELL_PLANTS];
    uint32_t generation[MAX_CELL_PLANTS], fallen_body[MAX_CELL_PLANTS];
} StandInChanges;

/* There is room past the last block, so that SIMD code can load full vectors. */
typedef struct StandInBlocks {
    float min[AXES][CHUNK_BLOCKS], max[AXES][CHUNK_BLOCKS];
    RowMask bending[CHUNK_BLOCKS], restoring[CHUNK_BLOCKS];
    RowMask broken[CHUNK_BLOCKS], cut[CHUNK_BLOCKS], unburnt[CHUNK_BLOCKS];
} StandInBlocks;

/* It points into itself, so it cannot be copied. */
typedef struct StandIn {
    Plants plants;
    Chunk chunk;
    StandInPlaces places;
    StandInChanges changes;
    StandInBlocks blocks;
    bool has_changes; /* `changes` may not be all zeros */
} StandIn;

void sward_stand_in_init(StandIn *stand_in, const Plants *plants);

/* Fills a stand-in's rows with `count` plants from the tile `id`. `packed` is that tile if it is
 * asleep, and otherwise NULL. */
void sward_stand_in_fill_rows(StandIn *stand_in, const Patch *patch, uint32_t id,
                              const PackedTile *packed, const PlacedPlant *placed, size_t count);

/* The same for plants of one species, which also become its chunk. */
void sward_stand_in_fill(StandIn *stand_in, const Patch *patch, uint32_t id,
                         const PackedTile *packed, const PlacedPlant *placed, size_t count);

/* Where a plant can be read: in the world's Plants, or in a stand-in. */
typedef struct FoundPlant {
    const Plants *plants;
    PlantRef ref;
} FoundPlant;

/* Finds any plant by its id, and uses `stand_in`, which need not be initialised, if the plant has
 * no row. Returns false if there is no such plant. */
bool sward_plant_read(const Plants *plants, uint32_t id, StandIn *stand_in, FoundPlant *found);

#endif
