/* A CSV tokenizer, and a parser for numbers as spreadsheets format them: with either decimal
 * mark, thousands separators or a Unicode minus sign. */
#ifndef SWARD_SCENE_CSV_H
#define SWARD_SCENE_CSV_H

#include "base/common.h"

#define CSV_DELIMITERS ",;\t|"

/* A title or notes may stand above the header, which must be within this many lines. */
#define CSV_HEADER_SEARCH_LINES 100

#define CSV_MALFORMED_CELL "this cell's quotes do not close at its end; double a quote within it"

/* The text must have a NUL at `end`. */
typedef struct CsvReader {
    const char *cursor, *end;
    char delimiter;
} CsvReader;

typedef struct CsvCell {
    const char *text; /* trimmed and without its outer quotes; inner quotes are still doubled */
    size_t length;
    bool quoted;
    bool malformed; /* its quotes never close, or text follows them */
    bool ends_row;
} CsvCell;

/* Reads one cell, and moves past the delimiter or line break after it. */
CsvCell sward_csv_next_cell(CsvReader *csv);

/* Returns the start of the next line that is not empty, whatever quotes this one has. */
const char *sward_csv_next_line(const char *line, const char *end);

/* Copies a cell's text as a C string, undoubling its quotes. Returns false if it does not fit or
 * contains a NUL. */
bool sward_csv_copy_text(CsvCell cell, char *out, size_t size);

typedef struct DecimalMark {
    char symbol;       /* the decimal mark that a number shows or implies, or 0 */
    bool is_ambiguous; /* it could also be a thousands separator, as in 1,234 */
} DecimalMark;

/* Infers a number's decimal mark from its last point or comma. A repeated one separates
 * thousands, and so implies the other mark. */
DecimalMark sward_csv_detect_decimal_mark(CsvCell cell);

/* Parses a number, skipping thousands separators. `decimal_mark` may be 0 if the number has
 * none. Returns false if the cell is not a number. */
bool sward_csv_parse_number(CsvCell cell, char decimal_mark, double *number);

#endif
