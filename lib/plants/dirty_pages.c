/* Dirty tracking. Parallel jobs only set flags on their own chunks. At the end of a step, this
 * turns those flags into dirty pages of the tables. */
#include "plants/plants.h"

/* The groups of columns that a step may change in a chunk. */
enum {
    DIRTY_BEND = 1,
    DIRTY_STATE = 2,
    DIRTY_FALL = 4,
    DIRTY_TRAIL = 8,
    DIRTY_RUNS = 16,
    DIRTY_FIRE = 32
};

static void mark_page_dirty(PlantColumns *rows, int dirty, size_t page) {
    const struct {
        int flags;
        const void *column;
    } columns[] = {{DIRTY_BEND, &rows->bend_x},          {DIRTY_BEND, &rows->bend_z},
                   {DIRTY_BEND, &rows->velocity_x},      {DIRTY_BEND, &rows->velocity_z},
                   {DIRTY_STATE, &rows->state},          {DIRTY_STATE | DIRTY_FALL, &rows->fall},
                   {DIRTY_TRAIL, &rows->recovery_steps}, {DIRTY_TRAIL, &rows->held_press},
                   {DIRTY_RUNS, &rows->cell_runs},       {DIRTY_FIRE, &rows->fire},
                   {DIRTY_FIRE, &rows->dissolve}};
    for (size_t i = 0; dirty && i < COUNT_OF(columns); i++)
        if (dirty & columns[i].flags)
            sward_table_mark_dirty(&rows->table, columns[i].column, page * PAGE_ROWS, 1);
}

static inline bool is_clean(const Chunk *chunk) {
    return !(chunk->bend_dirty | chunk->state_dirty | chunk->trail_dirty | chunk->runs_dirty |
             chunk->fire_dirty | chunk->burning_count);
}

/* Clears a chunk's flags and marks its blocks. Returns the groups of columns that are dirty. */
static inline int take_dirty_groups(Plants *plants, Chunk *chunk) {
    chunk->fire_dirty |= chunk->burning_count > 0;
    int dirty = chunk->bend_dirty * DIRTY_BEND | chunk->state_dirty * DIRTY_STATE |
                (chunk->bend_dirty && chunk->broken) * DIRTY_FALL |
                chunk->trail_dirty * DIRTY_TRAIL | chunk->runs_dirty * DIRTY_RUNS |
                chunk->fire_dirty * DIRTY_FIRE;
    chunk->bend_dirty = chunk->state_dirty = chunk->trail_dirty = chunk->runs_dirty =
        chunk->fire_dirty = false;
    if (dirty & (DIRTY_STATE | DIRTY_TRAIL | DIRTY_FIRE))
        sward_table_mark_dirty(&plants->blocks.table, NULL, chunk->first_block,
                               chunk_block_count(chunk));
    return dirty;
}

void sward_chunk_flush_dirty(Plants *plants, Chunk *chunk) {
    int dirty = take_dirty_groups(plants, chunk);
    for (size_t page = chunk->first / PAGE_ROWS; page * PAGE_ROWS < chunk->first + chunk->count;
         page++)
        mark_page_dirty(&plants->rows, dirty, page);
}

/* A chunk is smaller than a page, so it spans at most two pages. */
void sward_plants_flush_dirty(Plants *plants) {
    size_t page = 0;
    int page_dirty = 0;
    for (size_t i = 0; i < plants->chunks.count; i++) {
        Chunk *chunk = &plants->chunks.items[i];
        if (is_clean(chunk))
            continue;
        int dirty = take_dirty_groups(plants, chunk);
        if (chunk->first / PAGE_ROWS > page) {
            mark_page_dirty(&plants->rows, page_dirty, page);
            page = chunk->first / PAGE_ROWS;
            page_dirty = 0;
        }
        page_dirty |= dirty;
        if ((chunk->first + chunk->count - 1) / PAGE_ROWS > page) {
            mark_page_dirty(&plants->rows, page_dirty, page++);
            page_dirty = dirty;
        }
    }
    mark_page_dirty(&plants->rows, page_dirty, page);
}
