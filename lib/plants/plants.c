/* The plants' columns, chunks and blocks. */
#include "plants/plants.h"

#define ROWS PlantRows
static const Column plant_columns[] = {
    {COLUMN(id)},
    {COLUMN(species)},
    {COLUMN(x), .most = MAX_COORDINATE},
    {COLUMN(y), .most = FARTHEST},
    {COLUMN(z), .most = MAX_COORDINATE},
    {COLUMN(yaw), .most = 1e6},
    {COLUMN(scale), .most = 1000},
    {COLUMN(bend_x), .most = 1},
    {COLUMN(bend_z), .most = 1},
    {COLUMN(state), .most = SWARD_BROKEN},
    {COLUMN(fire), .most = SWARD_BURNT},
    {COLUMN(dissolve), .most = 1},
    {COLUMN(fall), .most = 1},
    {COLUMN(swing_x), .hidden = true},
    {COLUMN(swing_z), .hidden = true},
    {COLUMN(runs), .hidden = true, .lasting = DERIVED},
    {COLUMN(place), .hidden = true, .lasting = DERIVED},
    {COLUMN(countdown), .hidden = true, .on_demand = true},
    {COLUMN(held), .hidden = true, .on_demand = true},
    {COLUMN(dry_at), .hidden = true, .on_demand = true},
    {COLUMN(dry_time), .hidden = true, .on_demand = true},
    {COLUMN(tree), .hidden = true, .on_demand = true, .lasting = DERIVED},
    {COLUMN(was_x), .hidden = true, .on_demand = true, .lasting = FLEETING},
    {COLUMN(was_z), .hidden = true, .on_demand = true, .lasting = FLEETING},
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
    sward_release(memory, plants->patches.items);
    sward_release(memory, plants->gust_map.nodes.items);
    sward_release(memory, plants->regrowth.items);
    sward_flora_release(&plants->flora, memory);
    sward_map_release(&plants->names.users, memory);
}

bool sward_plants_expect_forces(Plants *plants, Memory *memory) {
    PlantRows *rows = &plants->rows;
    return sward_table_provide(&rows->table, memory, &rows->countdown) &&
           sward_table_provide(&rows->table, memory, &rows->held);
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
    RowSet by_state[SWARD_BROKEN + 1] = {0}, unburnt = 0;
    for (size_t row = first; row < min_size(first + BLOCK_ROWS, chunk->first + chunk->count);
         row++) {
        float x = rows->x[row], y = rows->y[row], z = rows->z[row];
        box = box_joined(box, (Box){{x, y, z}, {x, y + height * rows->scale[row], z}});
        chunk->is_level &= y == rows->y[chunk->first];
        by_state[rows->state[row]] |= (RowSet)1 << (row - first);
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
    blocks->bending[at] = by_state[SWARD_BENDING];
    blocks->restoring[at] = by_state[SWARD_RESTORING];
    blocks->broken[at] = by_state[SWARD_BROKEN];
    blocks->unburnt[at] = unburnt;
    chunk->bounds = box_joined(chunk->bounds, box);
    chunk->holding |= (BlockSet)(blocks->bending[at] != 0) << block;
    chunk->stirred |= (BlockSet)((blocks->bending[at] | blocks->restoring[at]) != 0) << block;
    chunk->broken |= (BlockSet)(blocks->broken[at] != 0) << block;
    chunk->unburnt |= (BlockSet)(unburnt != 0) << block;
}

void sward_chunk_survey(Plants *plants, Chunk *chunk) {
    chunk->bounds = NO_BOX;
    chunk->is_level = true;
    chunk->holding = chunk->stirred = chunk->broken = chunk->unburnt = 0;
    for (size_t block = 0; block < chunk_blocks(chunk); block++)
        survey_block(plants, chunk, block);
    sward_table_changed(&plants->blocks.table, NULL, chunk->first_block, chunk_blocks(chunk));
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

/* What a step may do to a chunk. */
enum {
    BENT = 1,
    RESTATED = 2,
    TOPPLED = 4,
    PRESSED = 8,
    RECUT = 16,
    CHARRED = 32
};

static void report_changes(PlantRows *rows, int changes, size_t page) {
    const struct {
        int cause;
        const void *column;
    } effects[] = {
        {BENT, &rows->bend_x},       {BENT, &rows->bend_z},     {BENT, &rows->swing_x},
        {BENT, &rows->swing_z},      {RESTATED, &rows->state},  {RESTATED | TOPPLED, &rows->fall},
        {PRESSED, &rows->countdown}, {PRESSED, &rows->held},    {RECUT, &rows->runs},
        {CHARRED, &rows->fire},      {CHARRED, &rows->dissolve}};
    for (size_t i = 0; changes && i < COUNT_OF(effects); i++)
        if (changes & effects[i].cause)
            sward_table_changed(&rows->table, effects[i].column, page * PAGE_ROWS, 1);
}

void sward_plants_publish(Plants *plants) {
    size_t page = 0;
    int in_page = 0;
    for (size_t i = 0; i < plants->chunks.count; i++) {
        Chunk *chunk = &plants->chunks.items[i];
        chunk->charred |= chunk->burning > 0;
        int changes = chunk->bent * BENT | chunk->restated * RESTATED |
                      (chunk->bent && chunk->broken) * TOPPLED | chunk->pressed * PRESSED |
                      chunk->recut * RECUT | chunk->charred * CHARRED;
        chunk->bent = chunk->restated = chunk->pressed = chunk->recut = chunk->charred = false;
        if (changes & (RESTATED | PRESSED | CHARRED))
            sward_table_changed(&plants->blocks.table, NULL, chunk->first_block,
                                chunk_blocks(chunk));
        in_page |= chunk->first / PAGE_ROWS == page ? changes : 0;
        if ((chunk->first + chunk->count - 1) / PAGE_ROWS > page) {
            report_changes(&plants->rows, in_page, page++);
            in_page = changes;
        }
    }
    report_changes(&plants->rows, in_page, page);
}
