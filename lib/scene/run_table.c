/* Reads a table of runs, and turns what a spreadsheet wrote in each cell into JSON. */
#include "base/number.h"
#include "base/text.h"
#include "platform/float_env.h"
#include "scene/csv.h"
#include "scene/scene.h"

#include <sward/run_table.h>

#include <stdio.h>
#include <string.h>

#define MAX_HEADINGS 1000
#define MAX_CELLS 4000000
#define NO_DELIMITER '\n'   /* for a file of one column */
#define MAX_EXACT_DIGITS 15 /* of an integer, in a spreadsheet or a double */

static const SizeLimit table_size_limit = {(uint64_t)64 << 20,
                                           .remedy = "split it into several batches"};

typedef struct TableCell {
    CsvCell source;
    const char *text; /* a path in the header, and JSON below it */
} TableCell;

struct sward_run_table {
    Memory memory;
    Arena arena;
    const char *name;
    Text text;
    size_t column_count;
    ARRAY(TableCell) cells; /* row by row, starting with the header */
};

typedef struct TableParser {
    sward_run_table *table;
    sward_error *error;
    CsvReader csv;
    char decimal_mark; /* 0 if no number settles it */
} TableParser;

#define FAIL_AT(parser, at, format, ...)                                                    \
    FAIL((parser)->error, SWARD_BAD_INPUT, "%s: " format, locate((parser)->table, at).text, \
         __VA_ARGS__)

static Location locate(const sward_run_table *table, const char *at) {
    return sward_text_locate(&table->text, table->name, at);
}

static const char *path_of(const sward_run_table *table, const TableCell *cell) {
    return table->cells.items[(size_t)(cell - table->cells.items) % table->column_count].text;
}

static int shown_length(CsvCell cell) {
    return (int)min_size(cell.length, 60);
}

/* Whether a cell starts with one of a scene's top-level keys, as a path does. */
static bool resembles_path(CsvCell cell) {
    size_t length = 0;
    while (length < cell.length && cell.text[length] != '.' && cell.text[length] != '[')
        length++;
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(&sward_scene_fields, i)); i++)
        if (sward_equals_ignore_case(cell.text, length, field->name))
            return true;
    return false;
}

/* Tries each delimiter on a line, and points `header` at it with the one that gives the most paths,
 * and then the most cells. Returns false if none gives a path. */
static bool try_header(const char *line, const char *end, CsvReader *header) {
    size_t most_paths = 0, most_cells = 0;
    for (const char *delimiter = CSV_DELIMITERS; *delimiter; delimiter++) {
        CsvReader csv = {line, end, *delimiter};
        size_t paths = 0, cells = 0;
        for (CsvCell cell = {0}; !cell.ends_row; cells++) {
            cell = sward_csv_next_cell(&csv);
            paths += resembles_path(cell);
        }
        if (paths < most_paths || (paths == most_paths && cells <= most_cells))
            continue;
        *header = (CsvReader){line, end, (char)(cells > 1 ? *delimiter : NO_DELIMITER)};
        most_paths = paths;
        most_cells = cells;
    }
    return most_paths > 0;
}

/* Skips any title or notes above the header, and the '#' that NumPy puts before it. */
static sward_status find_header(TableParser *parser) {
    const Text *text = &parser->table->text;
    const char *line = text->bytes, *end = line + text->size;
    for (int i = 0; i < CSV_HEADER_SEARCH_LINES && line < end; i++) {
        if (try_header(line + (*line == '#'), end, &parser->csv))
            return SWARD_OK;
        line = sward_csv_next_line(line, end);
    }
    return FAIL_AT(parser, text->bytes, "%s",
                   "no row names a key of a scene; add a header of paths, as in seed,wind.speed");
}

static sward_status push_cell(TableParser *parser, CsvCell cell) {
    sward_run_table *table = parser->table;
    if (table->cells.count == MAX_CELLS)
        return FAIL_AT(parser, cell.text, "is past the limit of %d cells; %s", MAX_CELLS,
                       table_size_limit.remedy);
    if (!PUSH(&table->memory, &table->cells, (TableCell){cell, ""}))
        return NO_MEMORY(parser->error);
    return SWARD_OK;
}

/* Appends a row's cells, up to the last that is not empty. */
static sward_status split_row(TableParser *parser, size_t max_cells) {
    sward_run_table *table = parser->table;
    size_t used = table->cells.count, index = 0;
    for (CsvCell cell = {0}; !cell.ends_row; index++) {
        cell = sward_csv_next_cell(&parser->csv);
        if (cell.malformed)
            return FAIL_AT(parser, cell.text, "%s", CSV_MALFORMED_CELL);
        if (index >= max_cells && cell.length > 0)
            return FAIL_AT(parser, cell.text,
                           "this row has more than %lu cells; give each column a heading, and put "
                           "quotes around cells that hold a '%c'",
                           (unsigned long)max_cells, parser->csv.delimiter);
        if (index < max_cells)
            TRY(push_cell(parser, cell));
        if (cell.length > 0)
            used = table->cells.count;
    }
    table->cells.count = used;
    return SWARD_OK;
}

/* Refuses a note or a row of totals below the table, which would pass for a run whose name it is.
 */
static sward_status check_last_row(const TableParser *parser) {
    const sward_run_table *table = parser->table;
    CsvCell first = table->cells.items[table->cells.count - table->column_count].source;
    if (table->column_count > 1 && first.ends_row)
        return FAIL_AT(parser, first.text,
                       "the last row has only one cell; remove it if it is a note, or else end it "
                       "with a '%c'",
                       parser->csv.delimiter);
    if (sward_equals_ignore_case(first.text, first.length, "total"))
        return FAIL_AT(parser, first.text, "%s",
                       "the last row looks like totals; remove it, or give that run another name");
    return SWARD_OK;
}

/* Splits the header and the rows. Empty rows are dropped, and short ones get empty cells. */
static sward_status split_rows(TableParser *parser) {
    sward_run_table *table = parser->table;
    TRY(split_row(parser, MAX_HEADINGS));
    table->column_count = table->cells.count;
    while (parser->csv.cursor < parser->csv.end) {
        CsvCell empty = {.text = parser->csv.cursor};
        TRY(split_row(parser, table->column_count));
        while (table->cells.count % table->column_count != 0)
            TRY(push_cell(parser, empty));
    }
    if (table->cells.count == table->column_count)
        return FAIL_AT(parser, table->cells.items->source.text, "%s",
                       "no rows follow this header; add one for each run");
    return check_last_row(parser);
}

/* Copies a cell's text onto one line, as it stands or as a JSON string. */
static sward_status copy_cell(TableParser *parser, TableCell *cell, bool as_string) {
    CsvCell source = cell->source;
    char *out = sward_arena_allocate(&parser->table->arena, 2 * source.length + sizeof "\"\"", 1);
    if (!out)
        return NO_MEMORY(parser->error);
    cell->text = out;
    if (as_string)
        *out++ = '"';
    for (const char *at = source.text; at < source.text + source.length; at++) {
        if (*at == '\0')
            return FAIL_AT(parser, at, "%s", "found a zero byte; save the file as CSV text");
        if (as_string && (*at == '"' || *at == '\\'))
            *out++ = '\\';
        *out++ = (char)(strchr("\t\r\n", *at) ? ' ' : *at);
        at += source.quoted && *at == '"';
    }
    if (as_string)
        *out++ = '"';
    *out = '\0';
    return SWARD_OK;
}

static sward_status read_heading(TableParser *parser, TableCell *heading) {
    const char *at = heading->source.text;
    TRY(copy_cell(parser, heading, false));
    if (!heading->text[0])
        return FAIL_AT(parser, at, "%s",
                       "this column has no heading; give it a path, or remove it");
    if (strchr(heading->text, '='))
        return FAIL_AT(parser, at, "\"%.60s\" is not a path; put its value in the rows below",
                       heading->text);
    for (const TableCell *other = parser->table->cells.items; other < heading; other++)
        if (strcmp(other->text, heading->text) == 0)
            return FAIL_AT(parser, at, "there are two columns \"%.60s\"; keep one", heading->text);
    return SWARD_OK;
}

static bool ends_in_key(const char *path, const char *key) {
    const char *dot = strrchr(path, '.');
    return strcmp(dot ? dot + 1 : path, key) == 0;
}

/* Whether a column holds text, even where a cell looks like a number or a list. */
static bool is_text_column(const char *path) {
    return ends_in_key(path, "name") || ends_in_key(path, "comment");
}

/* Returns the decimal mark of the first number that shows it beyond doubt, or 0 if none does. */
static char find_decimal_mark(const TableParser *parser) {
    const sward_run_table *table = parser->table;
    for (size_t i = table->column_count; i < table->cells.count; i++) {
        const TableCell *cell = &table->cells.items[i];
        DecimalMark mark = sward_csv_detect_decimal_mark(cell->source);
        double number;
        /* A spreadsheet that has decimal commas uses another delimiter. */
        bool is_sure =
            !mark.is_ambiguous || (mark.symbol == '.' && !strchr(";\t|", parser->csv.delimiter));
        if (mark.symbol && is_sure && !is_text_column(path_of(table, cell)) &&
            sward_csv_parse_number(cell->source, mark.symbol, &number))
            return mark.symbol;
    }
    return 0;
}

/* Reads a cell that is known to be a number with some decimal mark. */
static sward_status parse_number(const TableParser *parser, const TableCell *cell, double *number) {
    CsvCell source = cell->source;
    const char *path = path_of(parser->table, cell);
    DecimalMark mark = sward_csv_detect_decimal_mark(source);
    if (mark.is_ambiguous && !parser->decimal_mark)
        return FAIL_AT(parser, source.text,
                       "%.60s: no number shows whether the '%c' in %.*s marks decimals or "
                       "thousands; add a decimal place, or remove the '%c'",
                       path, mark.symbol, shown_length(source), source.text, mark.symbol);
    if ((mark.symbol && !mark.is_ambiguous && mark.symbol != parser->decimal_mark) ||
        !sward_csv_parse_number(source, parser->decimal_mark, number))
        return FAIL_AT(parser, source.text,
                       "%.60s: %.*s conflicts with '%c' as the decimal mark; use one decimal mark, "
                       "and write a list as [4, 9]",
                       path, shown_length(source), source.text, parser->decimal_mark);
    return SWARD_OK;
}

static sward_status read_number(TableParser *parser, TableCell *cell) {
    CsvCell source = cell->source;
    const char *path = path_of(parser->table, cell);
    uint64_t integer;
    /* A JSON number cannot hold every 64-bit integer, so a long one becomes a string. */
    if (source.length > MAX_EXACT_DIGITS &&
        sward_parse_unsigned(source.text, source.length, &integer))
        return copy_cell(parser, cell, true);

    double number;
    TRY(parse_number(parser, cell, &number));
    if (!(absd(number) < 1e300))
        return FAIL_AT(parser, source.text, "%.60s: %.*s is too large", path, shown_length(source),
                       source.text);
    if (ends_in_key(path, "seed") &&
        (memchr(source.text, 'E', source.length) || memchr(source.text, 'e', source.length)))
        return FAIL_AT(parser, source.text,
                       "%.60s: %.*s may have lost digits; format the column as text", path,
                       shown_length(source), source.text);
    cell->text = sward_arena_copy_text(&parser->table->arena, NUMBER(number));
    return cell->text ? SWARD_OK : NO_MEMORY(parser->error);
}

static sward_status read_value(TableParser *parser, TableCell *cell) {
    static const char *const booleans[] = {"true", "false"};
    CsvCell source = cell->source;
    double number;
    if (source.length == 0)
        return SWARD_OK;
    if (is_text_column(path_of(parser->table, cell)))
        return copy_cell(parser, cell, true);
    if (sward_csv_parse_number(source, sward_csv_detect_decimal_mark(source).symbol, &number))
        return read_number(parser, cell);
    for (size_t i = 0; i < COUNT_OF(booleans); i++)
        if (sward_equals_ignore_case(source.text, source.length, booleans[i])) {
            cell->text = booleans[i];
            return SWARD_OK;
        }
    return copy_cell(parser, cell, !strchr("[{\"", source.text[0]));
}

static sward_status read_table(sward_run_table *table, const sward_storage *storage,
                               const char *path, sward_error *error) {
    TableParser parser = {table, .error = error};
    if (!(table->name = sward_arena_copy_text(&table->arena, path)))
        return NO_MEMORY(error);
    TRY(sward_text_read(&table->text, &table->memory, storage, path, path, table_size_limit,
                        error));
    TRY(find_header(&parser));
    TRY(split_rows(&parser));
    for (size_t i = 0; i < table->column_count; i++)
        TRY(read_heading(&parser, &table->cells.items[i]));
    parser.decimal_mark = find_decimal_mark(&parser);
    for (size_t i = table->column_count; i < table->cells.count; i++)
        TRY(read_value(&parser, &table->cells.items[i]));
    return SWARD_OK;
}

sward_status sward_run_table_load_in(const sward_storage *storage, const char *path,
                                     const sward_allocator *allocator, sward_run_table **table,
                                     sward_error *error) {
    DEFAULT_FLOAT_ENV;
    *table = NULL;
    Memory memory = sward_memory(allocator);
    sward_run_table *loaded = sward_allocate(&memory, 1, sizeof *loaded);
    if (!loaded)
        return NO_MEMORY(error);
    *loaded = (sward_run_table){.memory = memory};
    loaded->arena.memory = &loaded->memory;

    sward_status status = read_table(loaded, storage, path, error);
    if (status == SWARD_OK)
        *table = loaded;
    else
        sward_run_table_destroy(loaded);
    return status;
}

sward_status sward_run_table_load(const char *path, const sward_allocator *allocator,
                                  sward_run_table **table, sward_error *error) {
    return sward_run_table_load_in(NULL, path, allocator, table, error);
}

void sward_run_table_destroy(sward_run_table *table) {
    if (!table)
        return;
    sward_release(&table->memory, table->cells.items);
    sward_release(&table->memory, table->text.bytes);
    sward_arena_release(&table->arena);
    sward_release_owner(&table->memory, table);
}

const char *sward_run_table_path(const sward_run_table *table, size_t column) {
    return column < table->column_count ? table->cells.items[column].text : NULL;
}

static const TableCell *cell_at(const sward_run_table *table, size_t row, size_t column) {
    return row < table->cells.count / table->column_count - 1 && column < table->column_count
               ? &table->cells.items[(row + 1) * table->column_count + column]
               : NULL;
}

const char *sward_run_table_value(const sward_run_table *table, size_t row, size_t column) {
    const TableCell *cell = cell_at(table, row, column);
    return cell ? cell->text : NULL;
}

void sward_run_table_locate(const sward_run_table *table, size_t row, sward_error *error) {
    const TableCell *cell = cell_at(table, row, 0);
    if (!cell || !error)
        return;
    const sward_error cause = *error;
    for (size_t column = 0; column < table->column_count; column++) {
        char prefix[200];
        snprintf(prefix, sizeof prefix, "--set %s=", sward_run_table_path(table, column));
        if (strncmp(cause.message, prefix, strlen(prefix)) == 0)
            cell = cell_at(table, row, column);
    }
    sward_error_set(error, cause.status, NULL, "%s: %s", locate(table, cell->source.text).text,
                    cause.message);
    memcpy(error->key, cause.key, sizeof error->key);
}
