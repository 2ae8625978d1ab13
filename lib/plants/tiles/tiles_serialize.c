/* Serialization of tiles.
 *
 * A save has the tiled patches, the packed changes of each tile that has any, and the sway of the
 * shown tiles. It does not say which other tiles are awake. A checkpoint shares the recipes and the
 * sleeping tiles with the world. */
#include "base/lowest_ids.h"
#include "plants/patch.h"
#include "plants/tiles/packed_tile.h"
#include "plants/tiles/sway_serialize.h"
#include "plants/tiles/tile_table.h"
#include "state/serializer.h"

#define SAVE_BATCH_TILES 4096

/* Loading wakes this many slots' worth of tiles at a time, to work out their totals. */
#define LOAD_BATCH_SLOTS 65536

static void checkpoint_tiles(Tiles *tiles, Serializer *serializer) {
    for (size_t i = 0; i < tiles->patches.count; i++)
        sward_serializer_release_recipe(serializer, tiles->patches.items[i].recipe);
    SERIALIZE_ARRAY(serializer, &tiles->patches, MAX_ID, NULL, NULL);
    for (size_t i = 0; i < tiles->patches.count; i++)
        sward_serializer_retain_recipe(serializer, tiles->patches.items[i].recipe);
    for (size_t i = 0; i < tiles->asleep.count; i++)
        sward_serializer_release_block(serializer, tiles->asleep.items[i]);
    SERIALIZE_ARRAY(serializer, &tiles->asleep, SIZE_MAX, NULL, NULL);
    for (size_t i = 0; i < tiles->asleep.count; i++)
        sward_serializer_retain_block(serializer, tiles->asleep.items[i]);
    SERIALIZE_ARRAY(serializer, &tiles->awake, SIZE_MAX, NULL, NULL);
    sward_serialize_map(serializer, &tiles->awake_by_id);
    sward_serialize_map(serializer, &tiles->asleep_by_id);
    SERIALIZE(serializer, tiles->view_headroom);
    SERIALIZE(serializer, tiles->shown_count);
    SERIALIZE(serializer, tiles->shown_chunks);
    SERIALIZE(serializer, tiles->leaving);
    sward_serialize_table(serializer, &tiles->rows.table, SIZE_MAX);
    SERIALIZE(serializer, tiles->asleep_totals);
    SERIALIZE(serializer, tiles->time);
    SERIALIZE(serializer, tiles->slept_at);
    SERIALIZE(serializer, tiles->untested);
    SERIALIZE(serializer, tiles->cover_revision);
}

typedef struct PatchContext {
    const Plants *plants;
    const Land *land;
} PatchContext;

/* Whether any id is in both a tiled patch and an untiled one. */
static bool shares_ids(const Plants *plants, const Patch *tiled) {
    for (size_t i = 0; i < plants->patches.count; i++) {
        const Patch *other = &plants->patches.items[i];
        if (other->first_id < tiled->first_id + tiled->count &&
            tiled->first_id < other->first_id + other->count)
            return true;
    }
    return false;
}

static void serialize_patch(Serializer *serializer, void *item, void *data) {
    const PatchContext *context = data;
    const Plants *plants = context->plants;
    Patch *patch = item;
    if (!sward_serialize_patch_header(serializer, plants, &plants->tiles.patches, patch))
        return;
    sward_recipe_serialize(serializer, &patch->recipe, context->land, &plants->species_table);
    if (serializer_is_loading(serializer))
        serializer_require(serializer, patch->count == recipe_id_count(patch->recipe) &&
                                           patch->first_tree == 0 && !shares_ids(plants, patch));
}

/* Finds the lowest ids, from `least` on, of the tiles that are awake or asleep. */
static void find_next_tiles(const Tiles *tiles, uint64_t least, LowestIds *ids) {
    for (size_t i = 0; i < tiles->awake.count; i++)
        if (tiles->awake.items[i].id >= least)
            lowest_ids_add(ids, tiles->awake.items[i].id);
    for (size_t i = 0; i < tiles->asleep.count; i++)
        if (tiles->asleep.items[i]->id >= least)
            lowest_ids_add(ids, tiles->asleep.items[i]->id);
    sward_lowest_ids_sort(ids);
}

/* The tiles are written in the order of their ids. A save allocates nothing, so they are sorted a
 * batch at a time. */
static void write_changes(const Plants *plants, Serializer *serializer) {
    uint32_t batch[SAVE_BATCH_TILES];
    for (uint64_t least = 0;; least = (uint64_t)batch[SAVE_BATCH_TILES - 1] + 1) {
        LowestIds ids = {batch, .capacity = SAVE_BATCH_TILES};
        find_next_tiles(&plants->tiles, least, &ids);
        for (size_t i = 0; i < min_size(ids.total, SAVE_BATCH_TILES); i++)
            sward_tile_changes_write(serializer, plants, batch[i]);
        if (ids.total <= SAVE_BATCH_TILES)
            break;
    }
    sward_serialize_bool(serializer, &(bool){false});
}

/* Wakes the wanted tiles and puts them back to sleep. That counts and hashes their plants, and
 * drops any change to a slot that has none. */
static bool repack_wanted(Plants *plants, Memory *memory) {
    if (!sward_tiles_wake_wanted(plants, memory, NULL))
        return false;
    for (size_t i = 0; i < plants->tiles.awake.count; i++)
        plants->tiles.awake.items[i].needed_at = -SWARD_NEVER;
    for (size_t i = plants->untiled.chunks; i < plants->chunks.count; i++)
        plants->chunks.items[i].needs_wind_test = false;
    return sward_tiles_arrange(plants, memory, NULL, true);
}

static void read_changes(Plants *plants, Serializer *serializer) {
    Memory *memory = serializer->memory;
    size_t slots = 0;
    uint64_t least_id = 0;
    for (bool has_more = false; sward_serialize_bool(serializer, &has_more), has_more;) {
        const PackedTile *packed = sward_tile_changes_read(serializer, plants);
        if (!packed || !serializer_require(serializer, packed->id >= least_id) ||
            !serializer_check_alloc(serializer,
                                    sward_sleeping_tile_add(&plants->tiles, memory, packed))) {
            sward_release(memory, packed);
            return;
        }
        least_id = (uint64_t)packed->id + 1;
        slots += packed->slots;
        if (serializer_check_alloc(serializer, sward_tile_want(plants, memory, packed->id)) &&
            slots >= LOAD_BATCH_SLOTS) {
            serializer_check_alloc(serializer, repack_wanted(plants, memory));
            slots = 0;
        }
    }
    if (serializer_ok(serializer))
        serializer_check_alloc(serializer, repack_wanted(plants, memory));
}

/* Wakes a tile straight after the shown ones, and shows it. No tile may be hidden. */
static void load_shown_tile(Plants *plants, Serializer *serializer, uint32_t id) {
    Tiles *tiles = &plants->tiles;
    const Patch *patch = sward_tiled_patch_of(plants, id);
    if (!serializer_require(serializer, patch && tile_id_of_plant(patch, id) == id &&
                                            !awake_tile(plants, id)) ||
        !serializer_check_alloc(serializer, sward_tiles_wake_plant(plants, serializer->memory, id)))
        return;
    Tile *tile = &tiles->awake.items[tiles->shown_count++];
    tile->is_in_view = true;
    tiles->shown_chunks += tile->chunks.count;
    sward_table_show_rows(&plants->rows.table, plants->rows.table.count);
}

static void serialize_shown(Plants *plants, Serializer *serializer) {
    PlantColumns *rows = &plants->rows;
    size_t count = plants->tiles.shown_count;
    sward_serialize_count(serializer, &count, SIZE_MAX);
    for (size_t i = 0; i < count && serializer_ok(serializer); i++) {
        uint32_t id = serializer->reading ? 0 : plants->tiles.awake.items[i].id;
        SERIALIZE(serializer, id);
        if (serializer_is_loading(serializer))
            load_shown_tile(plants, serializer, id);
    }
    SERIALIZE(serializer, plants->tiles.leaving.plus_one);
    if (serializer_is_loading(serializer) &&
        serializer_check_alloc(
            serializer, sward_table_reserve(&plants->tiles.rows.table, serializer->memory, count)))
        sward_tile_table_update(plants);

    sward_sway_serialize(serializer, rows, plants->untiled.rows,
                         table_shown_rows(&rows->table) - plants->untiled.rows);
    for (size_t i = plants->untiled.chunks;
         serializer_is_loading(serializer) && i < plants->chunks.count; i++) {
        plants->chunks.items[i].hash.is_current = false;
        sward_chunk_refresh(plants, &plants->chunks.items[i]);
    }
}

void sward_tiles_serialize(Plants *plants, Serializer *serializer, const Land *land) {
    if (serializer->is_checkpoint) {
        checkpoint_tiles(&plants->tiles, serializer);
        return;
    }
    SERIALIZE_ARRAY(serializer, &plants->tiles.patches, MAX_ID, serialize_patch,
                    (&(PatchContext){plants, land}));
    if (!has_tiles(plants) || !serializer_ok(serializer))
        return;
    if (serializer->reading) {
        if (!serializer_check_alloc(serializer,
                                    sward_patch_index_reserve(&plants->tiles, serializer->memory,
                                                              plants->tiles.patches.count)))
            return;
        sward_patch_index_update(plants, 0);
        plants->revision++;
        tiles_request_wind_test(&plants->tiles);
        read_changes(plants, serializer);
    } else {
        write_changes(plants, serializer);
    }
    serialize_shown(plants, serializer);
}
