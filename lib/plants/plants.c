/* The plants' columns, chunks and blocks. */
#include "plants/plants.h"

#define ROWS PlantRows
static const Column plant_columns[] = {
    {COLUMN(id)},
    {COLUMN(species)},
    {COLUMN(x)},
    {COLUMN(y)},
    {COLUMN(z)},
    {COLUMN(yaw)},
    {COLUMN(scale)},
    {COLUMN(bend_x)},
    {COLUMN(bend_z)},
    {COLUMN(state)},
    {COLUMN(fire)},
    {COLUMN(dissolve)},
    {COLUMN(fall)},
    {COLUMN(swing_x), .hidden = true},
    {COLUMN(swing_z), .hidden = true},
    {COLUMN(runs), .hidden = true},
    {COLUMN(countdown), .hidden = true, .on_demand = true},
    {COLUMN(held_x), .hidden = true, .on_demand = true},
    {COLUMN(held_z), .hidden = true, .on_demand = true},
    {COLUMN(held_weight), .hidden = true, .on_demand = true},
    {COLUMN(dry_at), .hidden = true, .on_demand = true},
    {COLUMN(dry_time), .hidden = true, .on_demand = true},
    {COLUMN(tree), .hidden = true, .on_demand = true},
};
#undef ROWS

#define ROWS BlockRows
static const Column block_columns[] = {
    {COLUMN(min_x)},  {COLUMN(min_y)},   {COLUMN(min_z)},   {COLUMN(max_x)},
    {COLUMN(max_y)},  {COLUMN(max_z)},   {COLUMN(bending)}, {COLUMN(restoring)},
    {COLUMN(broken)}, {COLUMN(snapped)}, {COLUMN(unburnt)},
};
#undef ROWS

void sward_plants_open(Plants *plants, uint64_t seed) {
    *plants = (Plants){.rows.table = TABLE("plants", plant_columns),
                       .blocks.table = TABLE("blocks", block_columns),
                       .names = {.list = "plants"},
                       .seed = seed,
                       .extent = NO_EXTENT};
}

void sward_plants_release(Plants *plants, Memory *memory) {
    sward_table_release(&plants->rows.table, memory);
    sward_table_release(&plants->blocks.table, memory);
    sward_release(memory, plants->chunks.items);
    sward_release(memory, plants->gust_map.nodes.items);
    sward_release(memory, plants->regrowth.items);
    sward_flora_release(&plants->flora, memory);
    sward_map_release(&plants->names.users, memory);
}

bool sward_plants_expect_forces(Plants *plants, Memory *memory) {
    PlantRows *rows = &plants->rows;
    return sward_table_provide(&rows->table, memory, &rows->countdown) &&
           sward_table_provide(&rows->table, memory, &rows->held_x) &&
           sward_table_provide(&rows->table, memory, &rows->held_z) &&
           sward_table_provide(&rows->table, memory, &rows->held_weight);
}

PlantAt sward_plant_at_row(const Plants *plants, uint32_t row) {
    size_t chunk = 0;
    for (size_t left = plants->chunks.count; left > 1; left -= left / 2)
        if (plants->chunks.items[chunk + left / 2].first <= row)
            chunk += left / 2;
    return (PlantAt){(uint32_t)chunk, row};
}

static void survey_block(Plants *plants, Chunk *chunk, size_t block) {
    const PlantRows *rows = &plants->rows;
    float height = chunk_species(plants, chunk)->height;
    size_t first = chunk->first + block * BLOCK_ROWS;
    Box box = NO_BOX;
    RowSet broken = 0, unburnt = 0;
    for (size_t row = first; row < min_size(first + BLOCK_ROWS, chunk->first + chunk->count);
         row++) {
        float x = rows->x[row], y = rows->y[row], z = rows->z[row];
        box = box_joined(box, (Box){{x, y, z}, {x, y + height * rows->scale[row], z}});
        broken |= (RowSet)(rows->state[row] == SWARD_BROKEN) << (row - first);
        unburnt |= (RowSet)(rows->fire[row] == SWARD_UNBURNT) << (row - first);
    }

    BlockRows *blocks = &plants->blocks;
    size_t at = chunk->first_block + block;
    blocks->min_x[at] = box.min[AXIS_X];
    blocks->min_y[at] = box.min[AXIS_Y];
    blocks->min_z[at] = box.min[AXIS_Z];
    blocks->max_x[at] = box.max[AXIS_X];
    blocks->max_y[at] = box.max[AXIS_Y];
    blocks->max_z[at] = box.max[AXIS_Z];
    blocks->broken[at] = broken;
    blocks->unburnt[at] = unburnt;
    chunk->bounds = box_joined(chunk->bounds, box);
    chunk->broken |= (BlockSet)(broken != 0) << block;
    chunk->unburnt |= (BlockSet)(unburnt != 0) << block;
}

void sward_chunk_survey(Plants *plants, Chunk *chunk) {
    chunk->bounds = NO_BOX;
    chunk->broken = chunk->unburnt = 0;
    for (size_t block = 0; block < chunk_blocks(chunk); block++)
        survey_block(plants, chunk, block);
    chunk->cover_revision = 0;
    chunk->at_rest = false;
    plants->restless = true;
    plants->revision++;
}

void sward_plants_revise(Plants *plants, uint32_t species) {
    for (size_t i = 0; i < plants->chunks.count; i++)
        if (plants->chunks.items[i].species == species)
            sward_chunk_survey(plants, &plants->chunks.items[i]);
}

void sward_plants_publish(Plants *plants) {
    PlantRows *rows = &plants->rows;
    for (size_t i = 0; i < plants->chunks.count; i++) {
        Chunk *chunk = &plants->chunks.items[i];
        chunk->charred |= chunk->burning > 0;
        if (!(chunk->bent | chunk->restated | chunk->charred))
            continue;
        const void *changed[] = {chunk->bent ? &rows->bend_x : NULL,
                                 chunk->bent ? &rows->bend_z : NULL,
                                 chunk->restated ? &rows->state : NULL,
                                 chunk->restated || (chunk->bent && chunk->broken) ? &rows->fall
                                                                                   : NULL,
                                 chunk->charred ? &rows->fire : NULL,
                                 chunk->charred ? &rows->dissolve : NULL};
        for (size_t k = 0; k < COUNT_OF(changed); k++)
            if (changed[k])
                sward_table_changed(&rows->table, changed[k], chunk->first, chunk->count);
        chunk->bent = chunk->restated = chunk->charred = false;
    }
}
