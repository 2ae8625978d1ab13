#include "scene/csv.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static bool at_cell_end(const CsvReader *csv) {
    return csv->cursor == csv->end || *csv->cursor == csv->delimiter || is_line_end(*csv->cursor);
}

/* Removes spaces, tabs and UTF-8 no-break spaces from both ends. */
static void trim(CsvCell *cell) {
    for (size_t previous_length = SIZE_MAX; cell->length > 0 && cell->length != previous_length;) {
        const char *first = cell->text, *last = first + cell->length - 1;
        previous_length = cell->length;
        size_t leading = *first == ' ' || *first == '\t'                            ? 1
                         : first < last && first[0] == '\xc2' && first[1] == '\xa0' ? 2
                                                                                    : 0;
        size_t trailing = *last == ' ' || *last == '\t'                             ? 1
                          : first < last && last[-1] == '\xc2' && last[0] == '\xa0' ? 2
                                                                                    : 0;
        cell->text += leading;
        cell->length -= leading ? leading : trailing;
    }
}

static CsvCell read_quoted_cell(CsvReader *csv) {
    CsvCell cell = {.text = ++csv->cursor, .quoted = true};
    while (csv->cursor < csv->end && (csv->cursor[0] != '"' || csv->cursor[1] == '"'))
        csv->cursor += csv->cursor[0] == '"' ? 2 : 1;
    cell.length = (size_t)(csv->cursor - cell.text);
    cell.malformed = csv->cursor == csv->end;
    if (!cell.malformed)
        csv->cursor++;
    for (; !at_cell_end(csv); csv->cursor++)
        cell.malformed |= *csv->cursor != ' ';
    return cell;
}

CsvCell sward_csv_next_cell(CsvReader *csv) {
    while (*csv->cursor == ' ')
        csv->cursor++;
    CsvCell cell = {.text = csv->cursor};
    if (*csv->cursor == '"') {
        cell = read_quoted_cell(csv);
    } else {
        while (!at_cell_end(csv))
            csv->cursor++;
        cell.length = (size_t)(csv->cursor - cell.text);
    }
    trim(&cell);

    cell.ends_row = csv->cursor == csv->end || is_line_end(*csv->cursor);
    if (csv->cursor < csv->end)
        csv->cursor += csv->cursor[0] == '\r' && csv->cursor[1] == '\n' ? 2 : 1;
    return cell;
}

const char *sward_csv_next_line(const char *line, const char *end) {
    line += strcspn(line, "\r\n");
    return line + max_size(strspn(line, "\r\n"), line < end); /* It may have stopped at a NUL. */
}

bool sward_csv_copy_text(CsvCell cell, char *out, size_t size) {
    size_t used = 0;
    for (size_t i = 0; i < cell.length; i++) {
        if (used + 1 == size || cell.text[i] == '\0')
            return false;
        out[used++] = cell.text[i];
        if (cell.quoted && cell.text[i] == '"')
            i++;
    }
    out[used] = '\0';
    return true;
}

DecimalMark sward_csv_detect_decimal_mark(CsvCell cell) {
    const char *end = cell.text + cell.length, *last_mark = NULL;
    bool is_repeated = false;
    for (const char *at = cell.text; at < end; at++)
        if (*at == ',' || *at == '.') {
            is_repeated = last_mark && *last_mark == *at;
            last_mark = at;
        }
    if (!last_mark || is_repeated)
        return (DecimalMark){(char)(!last_mark ? 0 : *last_mark == ',' ? '.' : ','), false};

    const char *first_digit = cell.text;
    while (first_digit < last_mark && !is_digit(*first_digit))
        first_digit++;
    size_t integer_digits = (size_t)(last_mark - first_digit);
    return (DecimalMark){*last_mark, integer_digits >= 1 && integer_digits <= 3 &&
                                         *first_digit != '0' && last_mark + 4 == end &&
                                         strspn(last_mark + 1, "0123456789") == 3};
}

/* Returns the length in bytes of the thousands separator at `at`, or 0 if there is none. It must
 * follow a digit and precede exactly three. No-break spaces, ordinary and narrow, count too. */
static size_t thousands_separator_length(const char *at, const char *end) {
    static const char *const separators[] = {",", ".", "'", " ", "\xc2\xa0", "\xe2\x80\xaf"};
    for (size_t i = 0; i < COUNT_OF(separators) && is_digit(at[-1]); i++) {
        size_t size = strlen(separators[i]);
        if (strncmp(at, separators[i], size) == 0 && at + size + 3 <= end &&
            strspn(at + size, "0123456789") == 3)
            return size;
    }
    return 0;
}

bool sward_csv_parse_number(CsvCell cell, char decimal_mark, double *number) {
    const char *unicode_minus = "\xe2\x88\x92", *end = cell.text + cell.length;
    char normalized[128];
    size_t length = 0;
    bool in_integer_part = true;
    for (const char *at = cell.text; at < end && cell.length < sizeof normalized; at++) {
        in_integer_part &= *at != decimal_mark;
        if (in_integer_part && at > cell.text)
            at += thousands_separator_length(at, end);
        bool is_minus = strncmp(at, unicode_minus, strlen(unicode_minus)) == 0;
        normalized[length++] = (char)(is_minus ? '-' : *at);
        at += is_minus ? strlen(unicode_minus) - 1 : 0;
    }
    return length > 0 &&
           sward_parse_real(normalized, length, decimal_mark == ',' ? ',' : '.', number);
}
