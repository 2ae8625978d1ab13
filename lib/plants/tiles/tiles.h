/* The tiles of the patches that are made only where they are needed.
 *
 * A tile is in one of three states. An untouched one is stored nowhere, since its recipe can make
 * it again. An awake one has ordinary rows and chunks. A sleeping one is only its difference from
 * new. Which state a tile is in must never affect play, and nor must the order of its rows.
 *
 * A tile is known by its first plant id. The rows, the blocks and the chunks are all in one order:
 *
 *     the untiled patches | the shown tiles | the hidden tiles
 *
 * Hosts see the first two parts, which have no gaps. A tile wakes at the end, as a hidden one. That
 * moves no other plant, so it can happen in the middle of a step, but it may reallocate the columns
 * and the chunks. Only arranging the tiles and changing the patches move one. */
#ifndef SWARD_PLANTS_TILES_TILES_H
#define SWARD_PLANTS_TILES_TILES_H

#include "plants/tiles/patch_index.h"
#include "plants/tiles/recipe.h"

/* Rounding to floats moves a root by less than this share of its coordinate. */
#define ROOT_ROUNDING 1e-6

/* A block of a patch's tiles, from the first column and row up to but not including the ends. */
typedef struct TileRange {
    uint32_t first_column, first_row, end_column, end_row;
} TileRange;

/* Returns the tiles that may have a root in `rect`. */
TileRange sward_tile_range(const Recipe *recipe, Rect rect);

/* The same for cells, which are counted across all the tiles. */
TileRange sward_cell_range(const Recipe *recipe, Rect rect);

/* Loops over a range of a tiled patch's tiles. It declares `id`, the first plant id of each. */
#define EACH_TILE(id, patch, range)                                                     \
    for (uint32_t id##_row = (range).first_row; id##_row < (range).end_row; id##_row++) \
        for (uint32_t id##_column = (range).first_column, id;                           \
             id##_column < (range).end_column &&                                        \
             ((id) = tile_id(patch, id##_column, id##_row), true);                      \
             id##_column++)

/* Loops over every tiled patch. For those near a place, use EACH_PATCH_NEAR. */
#define EACH_TILED_PATCH(patch, plants)                                                       \
    for (const Patch *(patch) = (plants)->tiles.patches.items,                                \
                     *patch##_end = (patch) ? (patch) + (plants)->tiles.patches.count : NULL; \
         (patch) != patch##_end; (patch)++)

static inline bool has_tiles(const Plants *plants) {
    return plants->tiles.patches.count > 0;
}

static inline const Species *recipe_species(const Plants *plants, const Recipe *recipe,
                                            size_t index) {
    return sward_species_by_id(&plants->species_table, recipe->species_ids[index]);
}

static inline uint32_t tile_id(const Patch *patch, uint32_t column, uint32_t row) {
    const TileGrid *grid = &patch->recipe->grid;
    return patch->first_id + (row * grid->columns + column) * grid->slots;
}

/* Returns the number, in its recipe, of the tile that a plant id belongs to. */
static inline uint32_t tile_number(const Patch *patch, uint32_t plant_id) {
    return (plant_id - patch->first_id) / patch->recipe->grid.slots;
}

static inline uint32_t tile_id_of_plant(const Patch *patch, uint32_t plant_id) {
    return patch->first_id + tile_number(patch, plant_id) * patch->recipe->grid.slots;
}

static inline Rect tile_rect(const Patch *patch, uint32_t id) {
    const TileGrid *grid = &patch->recipe->grid;
    uint32_t number = tile_number(patch, id), row = number / grid->columns;
    sward_vec2 min = {grid->origin.x + (number % grid->columns) * grid->size,
                      grid->origin.z + row * grid->size};
    return (Rect){min, {min.x + grid->size, min.z + grid->size}};
}

/* Returns the tile if it is awake, and otherwise NULL. */
static inline Tile *awake_tile(const Plants *plants, uint32_t id) {
    const uint32_t *index = sward_map_find(&plants->tiles.awake_by_id, mix64(id));
    return index ? &plants->tiles.awake.items[*index] : NULL;
}

/* Returns the tile if it is asleep, and otherwise NULL. */
static inline const PackedTile *sleeping_tile(const Plants *plants, uint32_t id) {
    const uint32_t *index = sward_map_find(&plants->tiles.asleep_by_id, mix64(id));
    return index ? plants->tiles.asleep.items[*index] : NULL;
}

/* Keeps the tile of a chunk awake for a while longer, if it has one. */
static inline void keep_awake(Plants *plants, const Chunk *chunk) {
    if (has_index(chunk->tile))
        plants->tiles.awake.items[get_index(chunk->tile)].needed_at = plants->tiles.time;
}

/* Returns the tiled patch that holds a plant id, or NULL. */
const Patch *sward_tiled_patch_of(const Plants *plants, uint32_t plant_id);

/* Finds a plant of a tile that is awake. Returns false if it is not, or has no such plant. */
bool sward_tiles_find_plant(const Plants *plants, uint32_t id, PlantRef *plant);

/* Returns whether any of a tiled patch's species passes a test. */
typedef bool SpeciesTest(const Species *species);
bool sward_patch_has_species(const Plants *plants, const Patch *patch, SpeciesTest *test);

/* Writes a plant of the tile `id` into a zeroed row. */
void sward_tile_fill_row(const PlantColumns *rows, size_t row, const Patch *patch, uint32_t id,
                         const PlacedPlant *plant);

/* Waking. Each of these returns false if out of memory, and then leaves some tiles as they were. */

/* Keeps a tile awake, or else lists it for sward_tiles_wake_wanted, which must follow. A tile may
 * be listed more than once. */
bool sward_tile_want(Plants *plants, Memory *memory, uint32_t id);

/* Wakes the listed tiles. It uses threads unless `jobs` is NULL. */
bool sward_tiles_wake_wanted(Plants *plants, Memory *memory, Jobs *jobs);

/* Wakes the tile of a plant id, if it has one. */
bool sward_tiles_wake_plant(Plants *plants, Memory *memory, uint32_t plant_id);

/* Whether sward_tiles_arrange should look for quiet tiles in this frame. */
bool sward_tiles_may_sleep(const Plants *plants);

/* Shows the awake tiles that are `is_in_view`, after those that are shown already and in the order
 * of their ids, and hides the others. If `sleeps` is set, it also puts quiet tiles to sleep.
 * Whoever refers to a plant that does not burn must first have called keep_awake.
 *
 * It uses threads unless `jobs` is NULL. Returns false if out of memory, and then no tile has
 * moved. */
bool sward_tiles_arrange(Plants *plants, Memory *memory, Jobs *jobs, bool sleeps);

/* Shows the hidden tiles that are `is_in_view`, and fails as sward_tiles_arrange does. It hides
 * none, so it need not look at those that are shown already. */
bool sward_tiles_show_more(Plants *plants, Memory *memory, Jobs *jobs);

/* Reorders some of the shown tiles, so that those that are not `is_seen` follow those that are.
 * Returns false if out of memory, in which case no tile has moved. */
bool sward_tiles_put_unseen_last(Plants *plants, Memory *memory, Jobs *jobs, size_t first,
                                 size_t count);

/* Drops every tile of a patch, awake or asleep. Nothing may still refer to its plants. */
void sward_tiles_drop_patch(Plants *plants, Memory *memory, const Patch *patch);

/* Makes room for an untiled patch before the tiles, with zeroed rows and blocks. The tables and the
 * chunks must have the capacity. */
void sward_tiles_make_room(Plants *plants, PlantCounts room);

/* Call this after an untiled patch has been removed from before the tiles. */
void sward_tiles_on_patch_removed(Plants *plants, PlantCounts removed);

/* Updates a reference after tiles have moved. Only `Tiles.on_moved` may call it. */
static inline void follow_move(const Plants *plants, PlantRef *plant) {
    const Tiles *tiles = &plants->tiles;
    if (plant->chunk < tiles->first_moved_chunk)
        return;
    ChunkMove move = tiles->moves.items[plant->chunk - tiles->first_moved_chunk];
    *plant = (PlantRef){move.chunk, plant->row + move.row_shift};
}

void sward_tiles_release(Plants *plants, Memory *memory);

/* This must follow the untiled patches. */
void sward_tiles_serialize(Plants *plants, Serializer *serializer, const Land *land);

#endif
