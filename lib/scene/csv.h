/* Splitting CSV text into cells. */
#ifndef SWARD_SCENE_CSV_H
#define SWARD_SCENE_CSV_H

#include "base/common.h"

typedef struct Csv {
    const char *at, *end;
    char delimiter;
} Csv;

typedef struct Cell {
    const char *text; /* without its quotes and the spaces round it; "" is still doubled */
    size_t length;
    bool quoted;
    bool malformed; /* its quotes never close, or text follows them */
    bool ends_row;
} Cell;

Cell sward_csv_cell(Csv *csv);

/* Copies a cell's text with a NUL; false if it does not fit. */
bool sward_csv_text(Cell cell, char *out, size_t size);

#endif
