/* A tile's difference from new, packed into one immutable block.
 *
 * Whether a plant is burnt, broken or cut is a bit for each slot, and a plane of such bits takes no
 * memory if they are all alike. The few plants that have more to them each get a record. A burning
 * plant is packed as unburnt, since the fire's own list has the rest. */
#ifndef SWARD_PLANTS_TILES_PACKED_TILE_H
#define SWARD_PLANTS_TILES_PACKED_TILE_H

#include "plants/tiles/tiles.h"

enum {
    PLANE_BURNT,
    PLANE_BROKEN,
    PLANE_CUT,
    PLANES
};

typedef enum PlaneKind {
    PLANE_CLEAR,
    PLANE_FULL,
    PLANE_MIXED
} PlaneKind;

/* The members are the plant's columns of the same names. */
typedef struct PlantDetail {
    double dry_at;
    float dry_time, dissolve;
    float velocity_x, velocity_z; /* only if it is broken */
    uint32_t generation, fallen_body;
    uint32_t species, slot;
} PlantDetail;

struct PackedTile {
    uint32_t id, slots;
    TileTotals totals;
    uint8_t planes[PLANES]; /* each is a PlaneKind */
    bool has_upright;       /* some plant is in no plane */
    uint32_t detail_count;
    PlantDetail details[]; /* in row order, and followed by the bytes of each mixed plane */
};

/* Packs an awake tile. `*packed` is NULL if the tile is as new. Returns false if out of memory. */
bool sward_tile_pack(const Plants *plants, Memory *memory, const Tile *tile,
                     const PackedTile **packed);

/* Applies a tile's changes to some new rows of its plants. Each optional column that it has a value
 * for must exist. */
void sward_tile_unpack(const PackedTile *packed, const PlantColumns *rows, IndexRange range);

/* Whether a plant of the tile is neither burnt, broken nor cut. */
bool sward_packed_plant_is_upright(const PackedTile *packed, uint32_t id);

/* Adds a tile to those that are asleep, which takes over the reference. Returns false if out of
 * memory. */
bool sward_sleeping_tile_add(Tiles *tiles, Memory *memory, const PackedTile *packed);
void sward_sleeping_tile_remove(Tiles *tiles, Memory *memory, const PackedTile *packed);

/* Writes `true` and the changes of a tile that is awake or asleep, or nothing if it has none. */
void sward_tile_changes_write(Serializer *serializer, const Plants *plants, uint32_t id);

/* Reads what follows that `true` into a new block, whose `totals` are left 0, and allocates the
 * optional columns that it needs. After a failure, the result may be NULL. */
const PackedTile *sward_tile_changes_read(Serializer *serializer, Plants *plants);

#endif
