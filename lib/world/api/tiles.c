/* The public calls that describe a world's tiles. */
#include "plants/patch.h"
#include "plants/tiles/packed_tile.h"
#include "plants/tiles/view_limit.h"
#include "platform/float_env.h"
#include "world/world.h"

#include <sward/tiles.h>

static const FieldTable summary_table = {.name = "summary", .size = sizeof(sward_tile_summary)};

void sward_tile_summary_init(sward_tile_summary *summary, size_t struct_size) {
    sward_desc_init(&summary_table, summary, struct_size);
}

/* Returns the bytes of one row, in the columns that a table has now. */
static double row_size(const Table *table) {
    size_t size = 0;
    for (size_t column = 0; column < table->column_count; column++)
        size += table_has(table, column) ? sward_type_size(table->columns[column].type) : 0;
    return (double)size;
}

sward_status sward_tile_summary_get(const sward_world *world, sward_tile_summary *summary,
                                    sward_error *error) {
    DEFAULT_FLOAT_ENV;
    const Plants *plants = &world->plants;
    const Tiles *tiles = &plants->tiles;
    sward_tile_summary found = {.awake = tiles->awake.count,
                                .shown = tiles->shown_count,
                                .asleep = tiles->asleep.count,
                                .ids_used = plants->next_id,
                                .id_limit = PLANT_ID_LIMIT};
    EACH_TILED_PATCH (patch, plants) {
        found.plants += (uint64_t)round_to_int(patch->recipe->plant_count);
        found.is_estimate |= !patch->recipe->is_count_exact;
        found.tiles += (uint64_t)patch->recipe->grid.columns * patch->recipe->grid.rows;
    }
    double rows = mind(sward_views_most_shown(plants), (double)found.plants),
           size = row_size(&plants->rows.table) + row_size(&plants->blocks.table) / BLOCK_ROWS;
    found.view_rows = (uint64_t)round_to_int(rows);
    found.view_bytes = (uint64_t)round_to_int(rows * size);
    return sward_desc_export(&summary_table, &found, summary, error);
}

void sward_world_tiles(const sward_world *world, sward_tile_state_visitor *visit, void *context) {
    DEFAULT_FLOAT_ENV;
    const Plants *plants = &world->plants;
    const Tiles *tiles = &plants->tiles;
    for (size_t i = 0; i < tiles->asleep.count; i++) {
        uint32_t id = tiles->asleep.items[i]->id;
        Rect rect = tile_rect(sward_tiled_patch_of(plants, id), id);
        visit(context, SWARD_TILE_ASLEEP, rect.min, rect.max);
    }
    for (size_t i = tiles->awake.count; i-- > 0;) {
        uint32_t id = tiles->awake.items[i].id;
        Rect rect = tile_rect(sward_tiled_patch_of(plants, id), id);
        visit(context, i < tiles->shown_count ? SWARD_TILE_SHOWN : SWARD_TILE_AWAKE, rect.min,
              rect.max);
    }
}

sward_status sward_tiles_compare(const sward_world *world, const uint32_t *known, size_t count,
                                 sward_tile_change_visitor *visit, void *context,
                                 sward_error *error) {
    if (!visit || (count > 0 && !known))
        return REJECT(error, "tiles", "give a function to call, and the ids unless there are none");
    for (size_t i = 1; i < count; i++)
        if (known[i] <= known[i - 1])
            return REJECT(error, "tiles",
                          "the known ids are not in ascending order; copy them from the table");

    const TileRows *shown = &world->plants.tiles.rows;
    for (size_t i = 0, row = 0; i < count; i++) {
        while (row < shown->table.count && shown->id[row] < known[i])
            row++;
        if (row == shown->table.count || shown->id[row] != known[i])
            visit(context, known[i], SWARD_TILE_LEFT);
    }
    for (size_t row = 0, i = 0; row < shown->table.count; row++) {
        while (i < count && known[i] < shown->id[row])
            i++;
        if (i == count || known[i] != shown->id[row])
            visit(context, shown->id[row], row);
    }
    return SWARD_OK;
}
