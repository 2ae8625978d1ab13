#include "plants/tiles/tile_table.h"

#include "base/sorted_ids.h"

#include <stdlib.h>

#define ROWS TileRows
static const Column tile_columns[] = {
    {COLUMN(id)},    {COLUMN(patch)}, {COLUMN(first_row)}, {COLUMN(rows)},  {COLUMN(min_x)},
    {COLUMN(min_y)}, {COLUMN(min_z)}, {COLUMN(max_x)},     {COLUMN(max_y)}, {COLUMN(max_z)},
};
#undef ROWS

Table sward_empty_tile_table(void) {
    return TABLE("tiles", tile_columns);
}

static void fill_row(Plants *plants, size_t row) {
    TileRows *rows = &plants->tiles.rows;
    const Tile *tile = awake_tile(plants, rows->id[row]);
    const Patch *patch = sward_tiled_patch_of(plants, tile->id);
    Rect square = tile_rect(patch, tile->id);
    Aabb stems = tile->chunks.count > 0 ? EMPTY_AABB : (Aabb){0};
    for (size_t i = 0; i < tile->chunks.count; i++)
        stems = aabb_union(stems, plants->chunks.items[tile->chunks.first + i].bounds);
    rows->patch[row] = patch->id;
    rows->first_row[row] = tile->rows.first;
    rows->rows[row] = tile->rows.count;
    rows->min_x[row] = (float)square.min.x;
    rows->min_y[row] = stems.min[AXIS_Y];
    rows->min_z[row] = (float)square.min.z;
    rows->max_x[row] = (float)square.max.x;
    rows->max_y[row] = stems.max[AXIS_Y];
    rows->max_z[row] = (float)square.max.z;
}

void sward_tile_table_update(Plants *plants) {
    Tiles *tiles = &plants->tiles;
    TileRows *rows = &tiles->rows;
    if (rows->table.capacity == 0)
        return;
    sward_table_resize(&rows->table, tiles->shown_count);
    for (size_t i = 0; i < tiles->shown_count; i++)
        rows->id[i] = tiles->awake.items[i].id;
    qsort(rows->id, tiles->shown_count, sizeof *rows->id, compare_ids);
    for (size_t row = 0; row < tiles->shown_count; row++)
        fill_row(plants, row);
    sward_table_mark_dirty(&rows->table, NULL, 0, tiles->shown_count);
}

/* This merges two sorted lists from the back. */
void sward_tile_table_add(Plants *plants, size_t first) {
    Tiles *tiles = &plants->tiles;
    TileRows *rows = &tiles->rows;
    ASSERT(rows->table.count == first);
    sward_table_resize(&rows->table, tiles->shown_count);
    for (size_t left = tiles->shown_count - first, end = first; left > 0; left--) {
        uint32_t id = tiles->awake.items[first + left - 1].id;
        size_t place = sorted_ids_lower_bound((SortedIds){rows->id, end, sizeof id}, id),
               row = place + left - 1;
        sward_table_move(&rows->table, row + 1, place, end - place);
        rows->id[row] = id;
        fill_row(plants, row);
        sward_table_mark_dirty(&rows->table, NULL, row, 1);
        end = place;
    }
}
