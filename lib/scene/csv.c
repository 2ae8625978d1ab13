#include "scene/csv.h"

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
