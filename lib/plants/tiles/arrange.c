/* Moving the rows of awake tiles: to show them, to hide them, and to close the gaps that they
 * leave.
 *
 * A hidden tile that is in the way of the shown ones is copied to the end, which leaves a gap. The
 * hidden tiles all slide together once their gaps are large enough. */
#include "plants/tiles/packed_tile.h"
#include "plants/tiles/tile_table.h"
#include "state/row_mover.h"

#include <stdlib.h>

/* A tile sleeps when nothing has needed it for this many seconds. */
#define QUIET_TIME 2

/* Quiet tiles are looked for this many seconds apart. */
#define SLEEP_INTERVAL 0.5

/* The gaps between hidden tiles are closed once there is a gap row for this many rows in use. */
#define ROWS_PER_GAP_ROW 3

/* What becomes of a tile. They end up in this order. */
typedef enum Fate {
    STAYS_SHOWN,
    IS_SHOWN,
    IS_HIDDEN,
    IS_DROPPED
} Fate;

static PlantCounts tile_size(const Tile *tile) {
    return (PlantCounts){tile->rows.count, tile->blocks.count, tile->chunks.count};
}

/* Returns where the first `count` tiles end. They must be shown. */
static PlantCounts end_of_shown(const Plants *plants, size_t count) {
    if (count == 0)
        return plants->untiled;
    const Tile *last = &plants->tiles.awake.items[count - 1];
    return counts_add((PlantCounts){last->rows.first, last->blocks.first, last->chunks.first},
                      tile_size(last));
}

/* Moves a tile's rows and blocks to `*end`, and advances that. The rows move when `mover` is
 * flushed, and its chunks are put right later. */
static void move_tile(Plants *plants, RowMover *mover, Tile *tile, PlantCounts *end) {
    sward_row_mover_add(mover, (RowMove){end->rows, tile->rows.first, tile->rows.count});
    sward_table_move(&plants->blocks.table, end->blocks, tile->blocks.first, tile->blocks.count);
    tile->rows.first = end->rows;
    tile->blocks.first = end->blocks;
    *end = counts_add(*end, tile_size(tile));
}

/* Moves the chunks of the tiles from `first` on into the tiles' order, starting at `first_chunk`,
 * and gives them their tiles' new rows and blocks. It calls `on_moved` if any plant has moved. */
static void relist_chunks(Plants *plants, size_t first, uint32_t old_first_chunk,
                          uint32_t first_chunk) {
    Tiles *tiles = &plants->tiles;
    size_t old_count = plants->chunks.count - old_first_chunk;
    if (old_count > 0)
        memcpy(tiles->old_chunks.items, plants->chunks.items + old_first_chunk,
               old_count * sizeof(Chunk));
    plants->chunks.count = first_chunk;
    bool has_moved = false;
    for (size_t index = first; index < tiles->awake.count; index++) {
        Tile *tile = &tiles->awake.items[index];
        uint32_t row = tile->rows.first, block = tile->blocks.first;
        size_t old = tile->chunks.first - old_first_chunk;
        tile->chunks.first = (uint32_t)plants->chunks.count;
        for (size_t i = 0; i < tile->chunks.count; i++, old++) {
            Chunk *chunk = &plants->chunks.items[plants->chunks.count];
            *chunk = tiles->old_chunks.items[old];
            has_moved |= plants->chunks.count != old_first_chunk + old || row != chunk->first;
            tiles->moves.items[old] =
                (ChunkMove){(uint32_t)plants->chunks.count++, row - chunk->first};
            chunk->first = row;
            chunk->first_block = block;
            chunk->tile = some_index(index);
            row += chunk->count;
            block += (uint32_t)chunk_block_count(chunk);
        }
        *sward_map_find(&tiles->awake_by_id, mix64(tile->id)) = (uint32_t)index;
    }
    tiles->first_moved_chunk = old_first_chunk;
    if (has_moved)
        tiles->on_moved(plants);
}

static Fate fate_of(const Tile *tile) {
    return (Fate)(tile->order >> 32);
}

static void set_fate(Tile *tile, Fate fate, uint32_t rank) {
    tile->order = (uint64_t)fate << 32 | rank;
}

static int compare_orders(const void *first, const void *second) {
    const Tile *a = first, *b = second;
    return (a->order > b->order) - (a->order < b->order);
}

static bool is_in_the_way(const Tile *tile, PlantCounts shown_end) {
    return (fate_of(tile) == IS_SHOWN || fate_of(tile) == IS_HIDDEN) &&
           (tile->rows.first < shown_end.rows || tile->blocks.first < shown_end.blocks);
}

/* Appends zeroed rows and blocks, up to `end`. Returns false if out of memory. */
static bool grow_to(Plants *plants, Memory *memory, PlantCounts end) {
    Table *rows = &plants->rows.table, *blocks = &plants->blocks.table;
    if (!sward_table_reserve(rows, memory, end.rows) ||
        !sward_table_reserve(blocks, memory, end.blocks))
        return false;
    sward_table_append(rows, end.rows - rows->count);
    sward_table_append(blocks, end.blocks - blocks->count);
    return true;
}

/* Copies the tiles from `first` on that are in the way of the shown ones to the end. */
static bool clear_the_way(Plants *plants, Memory *memory, Jobs *jobs, size_t first,
                          PlantCounts shown_end) {
    Tile *tiles = plants->tiles.awake.items + first;
    size_t count = plants->tiles.awake.count - first;
    PlantCounts end = {(uint32_t)max_size(plants->rows.table.count, shown_end.rows),
                       .blocks = (uint32_t)max_size(plants->blocks.table.count, shown_end.blocks)},
                needed = end;
    for (size_t i = 0; i < count; i++)
        if (is_in_the_way(&tiles[i], shown_end))
            needed = counts_add(needed, tile_size(&tiles[i]));
    if (!grow_to(plants, memory, needed))
        return false;
    RowMover mover = {&plants->rows.table, .jobs = jobs};
    for (size_t i = 0; i < count; i++)
        if (is_in_the_way(&tiles[i], shown_end))
            move_tile(plants, &mover, &tiles[i], &end);
    sward_row_mover_flush(&mover);
    return true;
}

/* Returns the end of the hidden tiles, after sliding them together if that is worthwhile. */
static PlantCounts compact_hidden(Plants *plants, RowMover *mover, PlantCounts shown_end) {
    Tiles *tiles = &plants->tiles;
    PlantCounts end = shown_end, used = {0};
    for (size_t i = tiles->shown_count; i < tiles->awake.count; i++) {
        const Tile *tile = &tiles->awake.items[i];
        used = counts_add(used, tile_size(tile));
        end.rows = (uint32_t)max_size(end.rows, tile->rows.first + tile->rows.count);
        end.blocks = (uint32_t)max_size(end.blocks, tile->blocks.first + tile->blocks.count);
    }
    if ((uint64_t)(end.rows - shown_end.rows - used.rows) * ROWS_PER_GAP_ROW < used.rows)
        return end;
    end = shown_end;
    for (size_t i = tiles->shown_count; i < tiles->awake.count; i++)
        move_tile(plants, mover, &tiles->awake.items[i], &end);
    return end;
}

/* Shows, hides or drops each tile from `first` on, as its fate says. Those before it stay shown.
 * None may be in the way of the shown ones. */
static void apply_fates(Plants *plants, Jobs *jobs, size_t first) {
    Tiles *tiles = &plants->tiles;
    Tile *awake = tiles->awake.items;
    for (size_t i = first; i < tiles->awake.count; i++)
        if (fate_of(&awake[i]) == IS_HIDDEN)
            set_fate(&awake[i], IS_HIDDEN, awake[i].rows.first);
    if (tiles->awake.count > first)
        qsort(awake + first, tiles->awake.count - first, sizeof *awake, compare_orders);
    while (tiles->awake.count > first && fate_of(&awake[tiles->awake.count - 1]) == IS_DROPPED)
        sward_map_remove(&tiles->awake_by_id, mix64(awake[--tiles->awake.count].id));

    RowMover mover = {&plants->rows.table, .jobs = jobs};
    PlantCounts start = end_of_shown(plants, first), shown_end = start;
    for (tiles->shown_count = first;
         tiles->shown_count < tiles->awake.count && fate_of(&awake[tiles->shown_count]) <= IS_SHOWN;
         tiles->shown_count++) {
        Tile *tile = &awake[tiles->shown_count];
        tile->is_unsettled |= fate_of(tile) == IS_SHOWN;
        move_tile(plants, &mover, tile, &shown_end);
    }
    tiles->shown_chunks = shown_end.chunks - plants->untiled.chunks;
    PlantCounts end = compact_hidden(plants, &mover, shown_end);
    sward_row_mover_flush(&mover);
    sward_table_resize(&plants->rows.table, end.rows);
    sward_table_resize(&plants->blocks.table, end.blocks);
    sward_table_show_rows(&plants->rows.table, shown_end.rows);
    relist_chunks(plants, first, start.chunks, start.chunks);
}

static bool is_quiet(const Plants *plants, const Tile *tile) {
    for (size_t i = 0; i < tile->chunks.count; i++) {
        const Chunk *chunk = &plants->chunks.items[tile->chunks.first + i];
        if (chunk->burning_count > 0 || chunk->needs_wind_test)
            return false;
    }
    return plants->tiles.time - tile->needed_at >= QUIET_TIME;
}

/* Adds the changes of the tiles that are to be dropped to the sleeping tiles. Returns false if out
 * of memory, and the caller must then remove those that were added. */
static bool pack_dropped(Plants *plants, Memory *memory) {
    Tiles *tiles = &plants->tiles;
    for (size_t i = 0; i < tiles->awake.count; i++) {
        const PackedTile *packed = NULL;
        if (fate_of(&tiles->awake.items[i]) == IS_DROPPED &&
            (!sward_tile_pack(plants, memory, &tiles->awake.items[i], &packed) ||
             (packed && !sward_sleeping_tile_add(tiles, memory, packed)))) {
            sward_release(memory, packed);
            return false;
        }
    }
    return true;
}

bool sward_tiles_may_sleep(const Plants *plants) {
    return plants->tiles.time - plants->tiles.slept_at >= SLEEP_INTERVAL;
}

bool sward_tiles_arrange(Plants *plants, Memory *memory, Jobs *jobs, bool sleeps) {
    Tiles *tiles = &plants->tiles;
    PlantCounts shown_end = plants->untiled, old_end = plants->untiled;
    bool has_changed = false;
    size_t shown_count = 0;
    for (uint32_t i = 0; i < tiles->awake.count; i++) {
        Tile *tile = &tiles->awake.items[i];
        bool is_shown = i < tiles->shown_count;
        if (tile->is_in_view)
            set_fate(tile, is_shown ? STAYS_SHOWN : IS_SHOWN, is_shown ? i : tile->id);
        else
            set_fate(tile, sleeps && is_quiet(plants, tile) ? IS_DROPPED : IS_HIDDEN, 0);
        has_changed |= fate_of(tile) != (is_shown ? STAYS_SHOWN : IS_HIDDEN);
        shown_count += tile->is_in_view;
        shown_end = tile->is_in_view ? counts_add(shown_end, tile_size(tile)) : shown_end;
        old_end = is_shown ? counts_add(old_end, tile_size(tile)) : old_end;
    }
    tiles->slept_at = sleeps ? tiles->time : tiles->slept_at;
    if (!has_changed)
        return true;

    /* A tile that is being hidden must be clear of where the shown ones are now, too. */
    shown_end.rows = (uint32_t)max_size(shown_end.rows, old_end.rows);
    shown_end.blocks = (uint32_t)max_size(shown_end.blocks, old_end.blocks);
    size_t asleep_count = tiles->asleep.count;
    if (sward_table_reserve(&tiles->rows.table, memory, shown_count) &&
        pack_dropped(plants, memory) && clear_the_way(plants, memory, jobs, 0, shown_end)) {
        apply_fates(plants, jobs, 0);
        sward_tile_table_update(plants);
        return true;
    }
    while (tiles->asleep.count > asleep_count)
        sward_sleeping_tile_remove(tiles, memory, tiles->asleep.items[tiles->asleep.count - 1]);
    return false;
}

bool sward_tiles_show_more(Plants *plants, Memory *memory, Jobs *jobs) {
    Tiles *tiles = &plants->tiles;
    size_t first = tiles->shown_count, shown_count = first;
    PlantCounts shown_end = end_of_shown(plants, first);
    for (size_t i = first; i < tiles->awake.count; i++) {
        Tile *tile = &tiles->awake.items[i];
        set_fate(tile, tile->is_in_view ? IS_SHOWN : IS_HIDDEN, tile->id);
        shown_count += tile->is_in_view;
        shown_end = tile->is_in_view ? counts_add(shown_end, tile_size(tile)) : shown_end;
    }
    if (shown_count == first)
        return true;
    if (!sward_table_reserve(&tiles->rows.table, memory, shown_count) ||
        !clear_the_way(plants, memory, jobs, first, shown_end))
        return false;
    apply_fates(plants, jobs, first);
    sward_tile_table_add(plants, first);
    return true;
}

bool sward_tiles_put_unseen_last(Plants *plants, Memory *memory, Jobs *jobs, size_t first,
                                 size_t count) {
    Tile *tiles = plants->tiles.awake.items + first;
    const PlantCounts old_end = {(uint32_t)plants->rows.table.count,
                                 .blocks = (uint32_t)plants->blocks.table.count};
    PlantCounts spare = old_end, needed = old_end;
    PlantCounts end = {tiles->rows.first, .blocks = tiles->blocks.first};
    for (size_t i = 0; i < count; i++)
        needed = tiles[i].is_seen ? needed : counts_add(needed, tile_size(&tiles[i]));
    if (!grow_to(plants, memory, needed))
        return false;

    RowMover mover = {&plants->rows.table, .jobs = jobs};
    for (size_t i = 0; i < count; i++) {
        tiles[i].order = tiles[i].is_seen ? i : count + i;
        move_tile(plants, &mover, &tiles[i], tiles[i].is_seen ? &end : &spare);
    }
    qsort(tiles, count, sizeof *tiles, compare_orders);
    for (size_t i = 0; i < count; i++)
        if (!tiles[i].is_seen)
            move_tile(plants, &mover, &tiles[i], &end);
    sward_row_mover_flush(&mover);
    sward_table_resize(&plants->rows.table, old_end.rows);
    sward_table_resize(&plants->blocks.table, old_end.blocks);
    relist_chunks(plants, 0, plants->untiled.chunks, plants->untiled.chunks);
    sward_tile_table_update(plants);
    return true;
}

void sward_tiles_drop_patch(Plants *plants, Memory *memory, const Patch *patch) {
    Tiles *tiles = &plants->tiles;
    for (size_t i = tiles->asleep.count; i-- > 0;)
        if (tiles->asleep.items[i]->id - patch->first_id < patch->count)
            sward_sleeping_tile_remove(tiles, memory, tiles->asleep.items[i]);
    for (uint32_t i = 0; i < tiles->awake.count; i++) {
        Tile *tile = &tiles->awake.items[i];
        set_fate(tile,
                 tile->id - patch->first_id < patch->count ? IS_DROPPED
                 : i < tiles->shown_count                  ? STAYS_SHOWN
                                                           : IS_HIDDEN,
                 i);
    }
    apply_fates(plants, NULL, 0);
    sward_tile_table_update(plants);
}

void sward_tiles_make_room(Plants *plants, PlantCounts room) {
    Tiles *tiles = &plants->tiles;
    PlantCounts at = plants->untiled;
    sward_table_insert(&plants->rows.table, at.rows, room.rows);
    sward_table_insert(&plants->blocks.table, at.blocks, room.blocks);
    for (size_t i = 0; i < tiles->awake.count; i++) {
        tiles->awake.items[i].rows.first += room.rows;
        tiles->awake.items[i].blocks.first += room.blocks;
    }
    if (tiles->awake.count > 0)
        relist_chunks(plants, 0, at.chunks, at.chunks + room.chunks);
    else
        plants->chunks.count += room.chunks;
    sward_tile_table_update(plants);
}

void sward_tiles_on_patch_removed(Plants *plants, PlantCounts removed) {
    for (size_t i = 0; i < plants->tiles.awake.count; i++) {
        Tile *tile = &plants->tiles.awake.items[i];
        tile->rows.first -= removed.rows;
        tile->blocks.first -= removed.blocks;
        tile->chunks.first -= removed.chunks;
    }
    sward_tile_table_update(plants);
}
