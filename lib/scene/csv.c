#include "scene/csv.h"

#include "base/number.h"
#include "base/text.h"

#include <string.h>

static bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static bool ends_cell(const Csv *csv) {
    return csv->at == csv->end || *csv->at == csv->delimiter || is_line_end(*csv->at);
}

static void trim(Cell *cell) {
    for (size_t before = SIZE_MAX; cell->length > 0 && cell->length != before;) {
        const char *first = cell->text, *last = first + cell->length - 1;
        before = cell->length;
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

static Cell quoted_cell(Csv *csv) {
    Cell cell = {.text = ++csv->at, .quoted = true};
    while (csv->at < csv->end && (csv->at[0] != '"' || csv->at[1] == '"'))
        csv->at += csv->at[0] == '"' ? 2 : 1;
    cell.length = (size_t)(csv->at - cell.text);
    cell.malformed = csv->at == csv->end;
    if (!cell.malformed)
        csv->at++;
    for (; !ends_cell(csv); csv->at++)
        cell.malformed |= *csv->at != ' ';
    return cell;
}

Cell sward_csv_cell(Csv *csv) {
    while (*csv->at == ' ')
        csv->at++;
    Cell cell = {.text = csv->at};
    if (*csv->at == '"') {
        cell = quoted_cell(csv);
    } else {
        while (!ends_cell(csv))
            csv->at++;
        cell.length = (size_t)(csv->at - cell.text);
    }
    trim(&cell);

    cell.ends_row = csv->at == csv->end || is_line_end(*csv->at);
    if (csv->at < csv->end)
        csv->at += csv->at[0] == '\r' && csv->at[1] == '\n' ? 2 : 1;
    return cell;
}

bool sward_csv_text(Cell cell, char *out, size_t size) {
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

Marking sward_csv_marking(Cell cell) {
    const char *end = cell.text + cell.length, *last = NULL;
    bool is_repeated = false;
    for (const char *at = cell.text; at < end; at++)
        if (*at == ',' || *at == '.') {
            is_repeated = last && *last == *at;
            last = at;
        }
    if (!last || is_repeated)
        return (Marking){(char)(!last ? 0 : *last == ',' ? '.' : ','), false};

    const char *first = cell.text;
    while (first < last && !is_digit(*first))
        first++;
    size_t before = (size_t)(last - first);
    return (Marking){*last, before >= 1 && before <= 3 && *first != '0' && last + 4 == end &&
                                strspn(last + 1, "0123456789") == 3};
}

/* The bytes of a thousands separator at `at`, which must stand between a digit and three more. */
static size_t separator_at(const char *at, const char *end) {
    static const char *const separators[] = {",", ".", "'", " ", "\xc2\xa0", "\xe2\x80\xaf"};
    for (size_t i = 0; i < COUNT_OF(separators) && is_digit(at[-1]); i++) {
        size_t size = strlen(separators[i]);
        if (strncmp(at, separators[i], size) == 0 && at + size + 3 <= end &&
            strspn(at + size, "0123456789") == 3)
            return size;
    }
    return 0;
}

bool sward_csv_number(Cell cell, char point, double *number) {
    const char *minus = "\xe2\x88\x92", *end = cell.text + cell.length;
    char plain[128];
    size_t length = 0;
    bool is_whole_part = true;
    for (const char *at = cell.text; at < end && cell.length < sizeof plain; at++) {
        is_whole_part &= *at != point;
        if (is_whole_part && at > cell.text)
            at += separator_at(at, end);
        bool is_minus = strncmp(at, minus, strlen(minus)) == 0;
        plain[length++] = (char)(is_minus ? '-' : *at);
        at += is_minus ? strlen(minus) - 1 : 0;
    }
    return length > 0 && sward_parse_real(plain, length, point == ',' ? ',' : '.', number);
}
