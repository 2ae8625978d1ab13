/* The public call that tells a host which tiles have come into view and left it. */
#include "world/world.h"

#include <sward/views.h>

sward_status sward_tiles_compare(const sward_world *world, const uint32_t *known, size_t count,
                                 sward_tile_visitor *visit, void *context, sward_error *error) {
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
