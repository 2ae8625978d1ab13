/* Burnt and broken plants standing again. */
#include "plants/plants.h"

bool sward_plant_will_regrow(Plants *plants, Memory *memory, PlantAt plant, uint32_t why,
                             double time) {
    double delay = chunk_species(plants, &plants->chunks.items[plant.chunk])->desc->regrow_time;
    return delay == 0 ||
           sward_agenda_add(&plants->regrowth, memory, (Due){time + delay, why, plant.row});
}

static void stand_up(Plants *plants, Chunk *chunk, size_t row) {
    PlantRows *rows = &plants->rows;
    size_t block = (row - chunk->first) / BLOCK_ROWS;
    RowSet *broken = &plants->blocks.broken[chunk->first_block + block];
    *broken &= ~((RowSet)1 << (row - chunk->first) % BLOCK_ROWS);
    chunk->broken &= ~((BlockSet)(*broken == 0) << block);
    rows->state[row] = SWARD_IDLE;
    rows->bend_x[row] = rows->bend_z[row] = rows->swing_x[row] = rows->swing_z[row] = 0;
    rows->fall[row] = 0;
    chunk->bent = chunk->restated = plants->restless = true;
    chunk->at_rest = false;
}

static void green_again(Plants *plants, Chunk *chunk, size_t row) {
    size_t block = (row - chunk->first) / BLOCK_ROWS;
    plants->blocks.unburnt[chunk->first_block + block] |= (RowSet)1
                                                          << (row - chunk->first) % BLOCK_ROWS;
    chunk->unburnt |= (BlockSet)1 << block;
    plants->rows.fire[row] = SWARD_UNBURNT;
    plants->rows.dissolve[row] = 0;
    chunk->charred = true;
}

bool sward_plants_regrow_next(Plants *plants, Step *step) {
    Due due = sward_agenda_take(&plants->regrowth);
    size_t row = due.index;
    bool is_burnt = plants->rows.fire[row] == SWARD_BURNT,
         is_broken = plants->rows.state[row] == SWARD_BROKEN;

    /* One that has caught since it broke waits for its burn to run its course. */
    if (due.kind == SWARD_BROKEN ? !is_broken || plants->rows.fire[row] != SWARD_UNBURNT
                                 : !is_burnt)
        return false;

    Chunk *chunk = &plants->chunks.items[sward_plant_at_row(plants, due.index).chunk];
    if (is_broken)
        stand_up(plants, chunk, row);
    if (is_burnt)
        green_again(plants, chunk, row);
    Event event = plant_event(plants, SWARD_EVENT_REGROW, row, due.time);
    step_event(step, &event);
    return is_burnt;
}
