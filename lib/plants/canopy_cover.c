#include "plants/canopy_cover.h"

#include "math/bvh_query.h"

/* Looks up the tree over the midpoint of each stem, and wakes the chunk if its cover may differ. */
static void update_chunk_cover(Plants *plants, Chunk *chunk, const Land *land) {
    const PlantColumns *rows = &plants->rows;
    float half_height = chunk_species(plants, chunk)->height / 2;
    BvhQuery query;
    bvh_query_start(&query, &land->forests.bvh, &chunk->bounds);
    bool is_near = bvh_query_next(&query);
    if (is_near || chunk->covered) {
        chunk_request_wind_test(plants, chunk);
        chunk->at_rest = false;
        plants->any_moving = true;
    }
    chunk->covered = 0;
    sward_table_mark_dirty(&plants->rows.table, &rows->cover_tree, chunk->first,
                           is_near ? chunk->count : 0);
    for (size_t offset = 0; is_near && offset < chunk->count; offset++) {
        size_t row = chunk->first + offset;
        float x = rows->x[row], z = rows->z[row],
              mid_stem_y = rows->y[row] + rows->scale[row] * half_height;
        rows->cover_tree[row] = sward_cover_tree_at(
            &land->forests, (sward_vec2){x, z},
            mid_stem_y - terrain_sample(&land->terrain, (sward_vec2){x, z}).height);
        chunk->covered |= (BlockMask)(rows->cover_tree[row] > 0) << offset / BLOCK_ROWS;
    }
}

void sward_chunk_update_canopy_cover(Plants *plants, Chunk *chunk, const Land *land) {
    if (chunk->cover_revision != land->forests.revision)
        update_chunk_cover(plants, chunk, land);
    chunk->cover_revision = land->forests.revision;
}

void sward_plants_update_canopy_cover(Plants *plants, const Land *land) {
    for (size_t i = 0; land->forests.revision > 0 && i < plants->chunks.count; i++)
        sward_chunk_update_canopy_cover(plants, &plants->chunks.items[i], land);
}
