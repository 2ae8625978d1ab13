/* Reads a snapshot from JSON or CSV. It scans the text straight into typed columns, because a tree
 * of JSON values would take about forty times the memory. */
#include "base/number.h"
#include "formats/snapshot_read.h"
#include "math/elementary.h"
#include "world/tables.h"

#include <stdio.h>
#include <string.h>

#define WHITESPACE " \t\r\n"

typedef struct Scanner {
    const SnapshotReader *reader;
    const sward_world *schema_world;
    const char *cursor;
} Scanner;

static sward_status fail_at_cursor(const Scanner *scanner, const char *cause) {
    const SnapshotReader *reader = scanner->reader;
    return FAIL(reader->error, SWARD_BAD_INPUT,
                "%s: the snapshot is damaged, or the file is not a snapshot: %s; write it again",
                sward_text_locate(&reader->file, reader->path, scanner->cursor).text,
                *scanner->cursor ? cause : "it is truncated");
}

/* Returns the type of a column, even an optional one. One that this build lacks holds doubles. */
static sward_type column_type(const sward_world *world, const char *table_name, const char *name) {
    size_t index = sward_world_table_named(world, table_name, strlen(table_name));
    const Table *table = index < TABLE_COUNT ? sward_world_table(world, index) : NULL;
    for (size_t i = 0; table && i < table->column_count; i++)
        if (!table->columns[i].hidden && strcmp(table->columns[i].name, name) == 0)
            return table->columns[i].type;
    return SWARD_FLOAT64;
}

static sward_status add_column(const Scanner *scanner, const char *table, const char *column) {
    return sward_snapshot_reader_add_column(scanner->reader, sward_key_path(table, column).text,
                                            column_type(scanner->schema_world, table, column));
}

static bool scan_number(Scanner *scanner, double *number) {
    size_t length = strspn(scanner->cursor, "0123456789+-.eE");
    bool ok = sward_parse_real(scanner->cursor, length, '.', number);
    scanner->cursor += ok ? length : 0;
    return ok;
}

/* Reads the digits of a 64-bit integer, which may be in quotes. */
static bool scan_uint64(Scanner *scanner, uint64_t *value) {
    bool is_quoted = *scanner->cursor == '"';
    const char *digits = scanner->cursor + is_quoted;
    size_t length = strspn(digits, "0123456789");
    if (!sward_parse_unsigned(digits, length, value) || (is_quoted && digits[length] != '"'))
        return false;
    scanner->cursor = digits + length + is_quoted;
    return true;
}

typedef union Cell {
    int64_t integer; /* little-endian, so its first bytes serve for any narrower integer */
    uint64_t uint64;
    float float32;
    double float64;
} Cell;

/* Reads a number, and returns false if the type cannot hold it. */
static bool scan_value(Scanner *scanner, sward_type type, Cell *cell) {
    static const sward_range ranges[] = {[SWARD_UINT8] = {0, UINT8_MAX},
                                         [SWARD_INT32] = {-1, UINT32_MAX - 1}, /* an id or none */
                                         [SWARD_UINT32] = {0, UINT32_MAX},
                                         [SWARD_FLOAT32] = {-FLT_MAX, FLT_MAX},
                                         [SWARD_FLOAT64] = {-DBL_MAX, DBL_MAX}};
    if (type == SWARD_UINT64)
        return scan_uint64(scanner, &cell->uint64);
    double number;
    if (!scan_number(scanner, &number) ||
        number != clamp(number, ranges[type].min, ranges[type].max) ||
        (type < SWARD_FLOAT32 && number != (double)floor_to_int(number)))
        return false;
    if (type == SWARD_FLOAT64)
        cell->float64 = number;
    else if (type == SWARD_FLOAT32)
        cell->float32 = (float)number;
    else
        cell->integer = (int64_t)number;
    return true;
}

/* Reads a value, and appends it to the column. */
static sward_status scan_cell(Scanner *scanner, SnapshotColumn *column) {
    Cell cell;
    if (!scan_value(scanner, column->type, &cell))
        return fail_at_cursor(scanner, "this value is not valid for its column");
    size_t size = sward_type_size(column->type);
    if (!RESERVE(&scanner->reader->snapshot->memory, &column->data, column->data.count + size))
        return NO_MEMORY(scanner->reader->error);
    memcpy(column->data.items + column->data.count, &cell, size);
    column->data.count += size;
    return SWARD_OK;
}

/* Skips whitespace, and then `expected` and the whitespace after it. Returns false if the next
 * character is a different one. */
static bool consume(Scanner *scanner, char expected) {
    scanner->cursor += strspn(scanner->cursor, WHITESPACE);
    if (*scanner->cursor != expected)
        return false;
    scanner->cursor += 1 + strspn(scanner->cursor + 1, WHITESPACE);
    return true;
}

static sward_status expect(Scanner *scanner, char expected) {
    return consume(scanner, expected)
               ? SWARD_OK
               : fail_at_cursor(scanner, "a bracket, comma or quote is missing");
}

/* Skips a JSON string, and copies up to 60 bytes of it without decoding its escapes. */
static sward_status scan_string(Scanner *scanner, KeyPath *string) {
    TRY(expect(scanner, '"'));
    snprintf(string->text, sizeof string->text, "%.*s",
             (int)min_size(strcspn(scanner->cursor, "\""), 60), scanner->cursor);
    while (*scanner->cursor && *scanner->cursor != '"')
        scanner->cursor += scanner->cursor[0] == '\\' && scanner->cursor[1] ? 2 : 1;
    return expect(scanner, '"');
}

/* Reads one `"name": [values]` member. The strings of the species table are skipped. */
static sward_status scan_column(Scanner *scanner, const char *table) {
    sward_snapshot *snapshot = scanner->reader->snapshot;
    KeyPath name;
    TRY(scan_string(scanner, &name));
    TRY(expect(scanner, ':'));
    TRY(expect(scanner, '['));
    bool is_text = strcmp(table, "species") == 0;
    if (!is_text)
        TRY(add_column(scanner, table, name.text));
    for (bool has_more = *scanner->cursor != ']'; has_more; has_more = consume(scanner, ','))
        TRY(is_text ? scan_string(scanner, &name)
                    : scan_cell(scanner, &snapshot->columns.items[snapshot->columns.count - 1]));
    return expect(scanner, ']');
}

/* Reads one top-level member, which is either a number or a table of columns. */
static sward_status scan_member(Scanner *scanner) {
    KeyPath name;
    double number;
    TRY(scan_string(scanner, &name));
    TRY(expect(scanner, ':'));
    if (scan_number(scanner, &number)) {
        if (strcmp(name.text, "frame") == 0)
            scanner->reader->snapshot->frame = (int64_t)clamp(number, 0, 1e18);
        return SWARD_OK;
    }
    TRY(expect(scanner, '{'));
    for (bool has_more = *scanner->cursor != '}'; has_more; has_more = consume(scanner, ','))
        TRY(scan_column(scanner, name.text));
    return expect(scanner, '}');
}

sward_status sward_read_json_snapshot(const SnapshotReader *reader,
                                      const sward_world *schema_world) {
    Scanner scanner = {reader, schema_world, reader->file.bytes};
    TRY(expect(&scanner, '{'));
    do
        TRY(scan_member(&scanner));
    while (consume(&scanner, ','));
    TRY(expect(&scanner, '}'));
    if (scanner.cursor != reader->file.bytes + reader->file.size)
        return FAIL_CORRUPT(reader, "there is text after its end");
    return reader->snapshot->frame >= 0 ? SWARD_OK : FAIL_CORRUPT(reader, "it has no frame number");
}

/* Returns the table's name from a CSV file's path, such as "plants" for frame_000060.plants.csv. */
static KeyPath table_name_from_path(const char *path) {
    size_t end = strlen(path) - strlen(".csv"), start = end;
    while (start > 0 && !strchr("./\\", path[start - 1]))
        start--;
    KeyPath table;
    snprintf(table.text, sizeof table.text, "%.*s", (int)min_size(end - start, 60), path + start);
    return table;
}

static bool consume_newline(Scanner *scanner) {
    scanner->cursor += *scanner->cursor == '\r';
    bool found = *scanner->cursor == '\n';
    scanner->cursor += found;
    return found;
}

sward_status sward_read_csv_snapshot(const SnapshotReader *reader,
                                     const sward_world *schema_world) {
    Scanner scanner = {reader, schema_world, reader->file.bytes};
    sward_snapshot *snapshot = reader->snapshot;
    KeyPath table = table_name_from_path(reader->path);
    if (strcmp(table.text, "species") == 0)
        return FAIL(reader->error, SWARD_BAD_INPUT,
                    "%s: has names, not columns of numbers; read it as text",
                    sward_path_tail(reader->path));
    do {
        KeyPath name;
        size_t length = strcspn(scanner.cursor, ",\r\n");
        snprintf(name.text, sizeof name.text, "%.*s", (int)min_size(length, 60), scanner.cursor);
        scanner.cursor += length;
        TRY(add_column(&scanner, table.text, name.text));
    } while (consume(&scanner, ','));

    while (scanner.cursor < reader->file.bytes + reader->file.size) {
        for (size_t i = 0; i < snapshot->columns.count; i++) {
            TRY(i > 0 ? expect(&scanner, ',') : SWARD_OK);
            TRY(scan_cell(&scanner, &snapshot->columns.items[i]));
        }
        if (!consume_newline(&scanner))
            return fail_at_cursor(&scanner, "the row does not end after its last column");
    }
    return SWARD_OK;
}
