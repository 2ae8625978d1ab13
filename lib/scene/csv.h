/* Splitting CSV text into cells, and reading numbers as spreadsheets show them. */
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

typedef struct Marking {
    char point;       /* the decimal mark that a number shows or implies, or 0 */
    bool is_doubtful; /* that mark could as well be a thousands separator */
} Marking;

Marking sward_csv_marking(Cell cell);

/* `point` may be 0 if there is no decimal mark. */
bool sward_csv_number(Cell cell, char point, double *number);

#endif
