#include "state/row_mover.h"

#include <string.h>

/* Fewer rows are not worth sharing among threads. */
#define MIN_PARALLEL_ROWS 4096

static void move_in_column(void *data, uint32_t column) {
    const RowMover *mover = data;
    const Table *table = mover->table;
    if (!table_has(table, column))
        return;
    char *cells = sward_table_data(table, column);
    size_t size = table_cell_size(table, column);
    for (const RowMove *move = mover->queue; move < mover->queue + mover->queued; move++)
        memmove(cells + move->to * size, cells + move->from * size, move->count * size);
}

void sward_row_mover_add(RowMover *mover, RowMove move) {
    if (move.count == 0 || move.to == move.from)
        return;
    ASSERT(max_size(move.to, move.from) + move.count <= mover->table->count);
    if (mover->queued == COUNT_OF(mover->queue))
        sward_row_mover_flush(mover);
    mover->queue[mover->queued++] = move;
    mover->queued_rows += move.count;
    sward_table_mark_dirty(mover->table, NULL, move.to, move.count);
}

void sward_row_mover_flush(RowMover *mover) {
    if (mover->jobs && mover->queued_rows >= MIN_PARALLEL_ROWS)
        sward_jobs_run(mover->jobs, mover->table->column_count, move_in_column, mover);
    else if (mover->queued > 0)
        for (uint32_t column = 0; column < mover->table->column_count; column++)
            move_in_column(mover, column);
    mover->queued = mover->queued_rows = 0;
}
