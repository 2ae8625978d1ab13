#include "plants/census.h"

#include "plants/tiles/packed_tile.h"

#include <sward/plant_queries.h>

size_t sward_count_in_chunks(const Plants *plants, size_t first_chunk, const uint8_t *column,
                             uint8_t value) {
    size_t count = 0;
    for (size_t i = first_chunk; i < plants->chunks.count; i++) {
        const Chunk *chunk = &plants->chunks.items[i];
        for (size_t row = chunk->first; row < chunk->first + chunk->count; row++)
            count += column[row] == value;
    }
    return count;
}

static int32_t chunk_changes(const Plants *plants, const Chunk *chunk) {
    const uint8_t *state = plants->rows.state + chunk->first,
                  *fire = plants->rows.fire + chunk->first;
    return (chunk->broken && memchr(state, SWARD_BROKEN, chunk->count) ? SWARD_ONLY_BROKEN : 0) |
           (chunk->cut ? SWARD_ONLY_CUT : 0) | (chunk->burning_count ? SWARD_ONLY_BURNING : 0) |
           (memchr(fire, SWARD_BURNT, chunk->count) ? SWARD_ONLY_BURNT : 0);
}

int32_t sward_tile_changes(const Plants *plants, uint32_t id) {
    const PackedTile *packed = sleeping_tile(plants, id);
    if (packed)
        return (packed->totals.broken ? SWARD_ONLY_BROKEN : 0) |
               (packed->totals.cut ? SWARD_ONLY_CUT : 0) |
               (packed->totals.burnt ? SWARD_ONLY_BURNT : 0);
    const Tile *tile = awake_tile(plants, id);
    int32_t changes = 0;
    for (size_t i = 0; tile && i < tile->chunks.count; i++)
        changes |= chunk_changes(plants, &plants->chunks.items[tile->chunks.first + i]);
    return changes;
}
