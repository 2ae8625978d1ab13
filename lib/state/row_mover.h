/* Moves many ranges of a table's rows, as a series of calls to sward_table_move would. The moves
 * are queued, so that threads can then take a column each. */
#ifndef SWARD_STATE_ROW_MOVER_H
#define SWARD_STATE_ROW_MOVER_H

#include "state/table.h"

typedef struct RowMove {
    size_t to, from, count;
} RowMove;

/* Start one with only `table` and `jobs` set. */
typedef struct RowMover {
    Table *table;
    Jobs *jobs; /* NULL to use only this thread */
    RowMove queue[64];
    size_t queued, queued_rows;
} RowMover;

/* Queues a move. Flush before using the table in any other way. */
void sward_row_mover_add(RowMover *mover, RowMove move);

/* Makes the queued moves. */
void sward_row_mover_flush(RowMover *mover);

#endif
