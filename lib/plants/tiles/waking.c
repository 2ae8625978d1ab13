/* Waking tiles: placing their plants, in parallel, and appending them as hidden rows. */
#include "base/sorted_ids.h"
#include "plants/patch.h"
#include "plants/patch_fields.h"
#include "plants/tiles/packed_tile.h"

#include <stdlib.h>

/* A batch has at most this many tiles, and takes no more once it has this many slots. */
#define BATCH_TILES 64
#define BATCH_SLOTS 32768

typedef struct NewTile {
    const Patch *patch;
    uint32_t id;
    size_t first_placed, count; /* its range of `Tiles.placed` */
} NewTile;

typedef struct Batch {
    PlacedPlant *placed;
    NewTile tiles[BATCH_TILES];
    size_t count;
} Batch;

static void place_tile(void *context, uint32_t index) {
    Batch *batch = context;
    NewTile *tile = &batch->tiles[index];
    tile->count = sward_recipe_place_tile(tile->patch->recipe, tile_number(tile->patch, tile->id),
                                          batch->placed + tile->first_placed);
}

/* Reserves all that an awake tile needs, which includes the room to move it. */
static bool reserve_tile(Plants *plants, Memory *memory, PlantCounts size) {
    Tiles *tiles = &plants->tiles;
    size_t rows = plants->rows.table.count + size.rows, chunks = plants->chunks.count + size.chunks;
    size_t tile_chunks = chunks - plants->untiled.chunks;
    return rows <= SWARD_MAX_PLANTS && sward_table_reserve(&plants->rows.table, memory, rows) &&
           sward_table_reserve(&plants->blocks.table, memory,
                               plants->blocks.table.count + size.blocks) &&
           RESERVE(memory, &plants->chunks, chunks) &&
           RESERVE(memory, &tiles->moves, tile_chunks) &&
           RESERVE(memory, &tiles->old_chunks, tile_chunks) &&
           RESERVE(memory, &tiles->awake, tiles->awake.count + 1) &&
           sward_map_reserve(&tiles->awake_by_id, memory);
}

void sward_tile_fill_row(const PlantColumns *rows, size_t row, const Patch *patch, uint32_t id,
                         const PlacedPlant *plant) {
    rows->id[row] = id + plant->slot;
    rows->species[row] = patch->recipe->species_ids[plant->species];
    rows->x[row] = plant->x;
    rows->y[row] = plant->y;
    rows->z[row] = plant->z;
    rows->yaw[row] = plant->yaw;
    rows->scale[row] = plant->scale;
}

/* Adds the chunks of a tile whose rows have been filled in. */
static void add_chunks(Plants *plants, const Patch *patch, const Tile *tile, bool is_changed) {
    plants->chunks.count += tile->chunks.count;
    Chunk chunk = sward_patch_chunk(plants, patch);
    chunk.tile = some_index(plants->tiles.awake.count);
    chunk.hash.is_current = !is_changed;
    sward_chunks_build(plants, chunk, tile->rows, tile->blocks.first, tile->chunks.first);
}

/* The rows are put in order of species by a counting sort, which keeps the order of slots. */
static bool append_tile(Plants *plants, Memory *memory, const NewTile *new_tile) {
    const Patch *patch = new_tile->patch;
    const PlacedPlant *placed = plants->tiles.placed.items + new_tile->first_placed;
    uint32_t next_row[MAX_MIXED_SPECIES];
    memset(next_row, 0, patch->recipe->species_count * sizeof *next_row);
    for (size_t i = 0; i < new_tile->count; i++)
        next_row[placed[i].species]++;
    PlantCounts size = {0};
    for (size_t species = 0; species < patch->recipe->species_count; species++) {
        uint32_t first = size.rows;
        size = counts_add(size, counts_of_run(next_row[species]));
        next_row[species] = first;
    }
    if (!reserve_tile(plants, memory, size))
        return false;

    Tiles *tiles = &plants->tiles;
    Table *table = &plants->rows.table;
    Tile tile = {new_tile->id,
                 {(uint32_t)sward_table_append(table, size.rows), size.rows},
                 {(uint32_t)sward_table_append(&plants->blocks.table, size.blocks), size.blocks},
                 {(uint32_t)plants->chunks.count, size.chunks},
                 .needed_at = tiles->time};
    table->hidden_rows += size.rows;
    for (size_t i = 0; i < new_tile->count; i++)
        sward_tile_fill_row(&plants->rows, tile.rows.first + next_row[placed[i].species]++, patch,
                            tile.id, &placed[i]);
    const PackedTile *packed = sleeping_tile(plants, tile.id);
    if (packed)
        sward_tile_unpack(packed, &plants->rows, tile.rows);
    add_chunks(plants, patch, &tile, packed != NULL);
    if (packed)
        sward_sleeping_tile_remove(tiles, memory, packed);
    sward_map_insert(&tiles->awake_by_id, mix64(tile.id), (uint32_t)tiles->awake.count);
    tiles->awake.items[tiles->awake.count++] = tile;
    return true;
}

/* Wakes one batch of the wanted tiles from `*next` on, which are sorted. */
static bool wake_batch(Plants *plants, Memory *memory, Jobs *jobs, size_t *next) {
    Tiles *tiles = &plants->tiles;
    const uint32_t *ids = tiles->wanted.items;
    Batch batch;
    size_t slots = batch.count = 0;
    for (; *next < tiles->wanted.count && batch.count < BATCH_TILES && slots < BATCH_SLOTS;
         ++*next) {
        if (*next > 0 && ids[*next] == ids[*next - 1])
            continue;
        const Patch *patch = sward_tiled_patch_of(plants, ids[*next]);
        batch.tiles[batch.count++] = (NewTile){patch, ids[*next], .first_placed = slots};
        slots += patch->recipe->grid.slots;
    }
    if (!RESERVE(memory, &tiles->placed, slots))
        return false;
    batch.placed = tiles->placed.items;
    if (jobs)
        sward_jobs_run(jobs, batch.count, place_tile, &batch);
    for (uint32_t i = 0; i < batch.count; i++) {
        if (!jobs)
            place_tile(&batch, i);
        if (!append_tile(plants, memory, &batch.tiles[i]))
            return false;
    }
    return true;
}

bool sward_tile_want(Plants *plants, Memory *memory, uint32_t id) {
    Tile *tile = awake_tile(plants, id);
    if (tile)
        tile->needed_at = plants->tiles.time;
    return tile || PUSH(memory, &plants->tiles.wanted, id);
}

bool sward_tiles_wake_wanted(Plants *plants, Memory *memory, Jobs *jobs) {
    Tiles *tiles = &plants->tiles;
    if (tiles->wanted.count == 0)
        return true;
    qsort(tiles->wanted.items, tiles->wanted.count, sizeof(uint32_t), compare_ids);
    bool ok = true;
    for (size_t next = 0; ok && next < tiles->wanted.count;)
        ok = wake_batch(plants, memory, jobs, &next);
    tiles->wanted.count = 0;
    return ok;
}

bool sward_tiles_wake_plant(Plants *plants, Memory *memory, uint32_t plant_id) {
    const Patch *patch = sward_tiled_patch_of(plants, plant_id);
    return !patch || (sward_tile_want(plants, memory, tile_id_of_plant(patch, plant_id)) &&
                      sward_tiles_wake_wanted(plants, memory, NULL));
}
