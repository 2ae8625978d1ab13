/* Serializes column tables for saves. A save holds the number of rows, then the name, type and
 * values of each persistent column that is in use, and then an empty name. */
#include "math/elementary.h"
#include "math/range_check.h"
#include "state/delta_coder.h"

/* The largest magnitude of a loaded number, in a column that sets no limit of its own. */
#define DEFAULT_REAL_LIMIT 1e12

/* A sparse part has a flag for each run of this many rows, and values only if they are not zeros.
 */
#define SPARSE_RUN_ROWS 64

static uint8_t *part_data(const TablePart *part, size_t column) {
    return part->count > 0 ? (uint8_t *)table_cell(part->table, column, part->first) : NULL;
}

static void serialize_deltas(Serializer *serializer, uint8_t *cells, size_t count,
                             size_t cell_size) {
    DeltaCoder coder = {0};
    uint64_t last = 0, limit = UINT64_MAX >> (64 - 8 * cell_size);
    for (size_t row = 0; row < count; row++) {
        uint64_t cell = 0;
        if (!serializer->reading)
            memcpy(&cell, cells + row * cell_size, cell_size);
        sward_serialize_delta(serializer, &coder, &cell, last, limit);
        if (serializer->reading)
            memcpy(cells + row * cell_size, &cell, cell_size);
        last = cell;
    }
}

/* Returns the largest magnitude of a loaded value. In a column with labels, each is an index. */
static double value_limit(const Column *column) {
    double limit = column->limit > 0 ? column->limit : DEFAULT_REAL_LIMIT;
    for (size_t labels = 0; column->labels && column->labels[labels];)
        limit = (double)labels++;
    return limit;
}

static void check_values(Serializer *serializer, const Column *column, const void *data,
                         size_t count) {
    double limit = value_limit(column);
    if (column->type == SWARD_FLOAT32)
        sward_serializer_check_floats(serializer, data, count, limit);
    else if (column->type == SWARD_FLOAT64)
        sward_serializer_check_doubles(serializer, data, count, limit);
    else if (column->type == SWARD_UINT8)
        serializer_require(serializer,
                           sward_bytes_at_most(data, count, (uint8_t)mind(limit, UINT8_MAX)));
}

static void serialize_values(Serializer *serializer, const TablePart *part, size_t index) {
    const Column *column = &part->table->columns[index];
    uint8_t *data = part_data(part, index);
    size_t cell_size = sward_type_size(column->type);
    if (part->coding != CELLS_DELTA && column->type == SWARD_FLOAT32) {
        sward_serialize_floats(serializer, data, part->count * cell_size, value_limit(column));
        return;
    }
    if (part->coding == CELLS_DELTA)
        serialize_deltas(serializer, data, part->count, cell_size);
    else
        sward_serialize_bytes(serializer, data, part->count * cell_size);
    if (serializer_is_loading(serializer))
        check_values(serializer, column, data, part->count);
}

static bool is_all_zeros(const TablePart *part, size_t column) {
    const uint8_t *bytes = part_data(part, column);
    size_t size = part->count * table_cell_size(part->table, column);
    return !bytes || (bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0);
}

static void serialize_runs(Serializer *serializer, const TablePart *part, size_t index) {
    TablePart run = *part;
    for (size_t end = part->first + part->count; run.first < end; run.first += run.count) {
        run.count = min_size(SPARSE_RUN_ROWS, end - run.first);
        bool has_values = !serializer->reading && !is_all_zeros(&run, index);
        sward_serialize_bool(serializer, &has_values);
        if (has_values)
            serialize_values(serializer, &run, index);
        else if (serializer->reading)
            memset(table_cell(run.table, index, run.first), 0,
                   run.count * table_cell_size(run.table, index));
    }
}

static void serialize_cells(Serializer *serializer, const TablePart *part, size_t index) {
    uint8_t type = (uint8_t)part->table->columns[index].type;
    SERIALIZE(serializer, type);
    if (serializer_require(serializer, type == part->table->columns[index].type))
        (part->coding == CELLS_SPARSE ? serialize_runs : serialize_values)(serializer, part, index);
}

/* A hidden optional column of zeros means the same as none. It is left out, so that a save does not
 * show what a failed call or an abandoned future has allocated. */
static bool is_in_use(const TablePart *part, size_t index) {
    const Column *column = &part->table->columns[index];
    if (!column->hidden)
        return table_shows(part->table, index);
    return !column->optional || (table_has(part->table, index) && !is_all_zeros(part, index));
}

static bool is_saved(const TablePart *part, size_t index) {
    return (part->columns >> index & 1) && part->table->columns[index].persistence == PERSISTENT;
}

static void write_columns(Serializer *serializer, const TablePart *part) {
    for (size_t i = 0; i < part->table->column_count; i++) {
        if (!is_saved(part, i) || !is_in_use(part, i))
            continue;
        sward_serialize_text(serializer, &(const char *){part->table->columns[i].name});
        serialize_cells(serializer, part, i);
    }
    sward_serialize_text(serializer, &(const char *){""});
}

/* Returns the columns that it has filled. */
static ColumnSet read_columns(Serializer *serializer, const TablePart *part) {
    Table *table = part->table;
    ColumnSet filled = 0;
    for (const char *name; sward_serialize_text(serializer, &name), name[0];) {
        size_t i = 0;
        while (i < table->column_count &&
               (!is_saved(part, i) || strcmp(table->columns[i].name, name) != 0))
            i++;
        const Column *column = &table->columns[i];
        if (serializer_require(serializer, i < table->column_count) &&
            serializer_check_alloc(serializer,
                                   !column->optional ||
                                       sward_table_enable_column(table, serializer->memory,
                                                                 (char *)table + column->offset)))
            serialize_cells(serializer, part, i);
        filled |= serializer_ok(serializer) ? (ColumnSet)1 << i : 0;
    }
    return filled;
}

/* Fills an empty table. Each column is written once: with the save's values, or else with zeros. */
static void read_new_rows(Serializer *serializer, const TablePart *part) {
    Table *table = part->table;
    ASSERT(table->count == 0);
    if (!serializer_check_alloc(serializer,
                                sward_table_reserve(table, serializer->memory, part->count)))
        return;
    sward_table_resize(table, part->count);
    ColumnSet filled = read_columns(serializer, part);
    for (size_t i = 0; part->count > 0 && i < table->column_count; i++)
        if (table_has(table, i) && !(filled >> i & 1))
            memset(part_data(part, i), 0, part->count * table_cell_size(table, i));
}

void sward_serialize_table_part(Serializer *serializer, TablePart part) {
    if (serializer->reading)
        read_columns(serializer, &part);
    else
        write_columns(serializer, &part);
}

void sward_serialize_first_rows(Serializer *serializer, Table *table, size_t rows, size_t max_rows,
                                CellCoding coding) {
    sward_serialize_count(serializer, &rows, max_rows);
    TablePart part = {table, 0, rows, ALL_COLUMNS, coding};
    if (serializer->reading)
        read_new_rows(serializer, &part);
    else
        write_columns(serializer, &part);
}

void sward_serialize_table(Serializer *serializer, Table *table, size_t max_rows) {
    if (serializer->is_checkpoint)
        sward_checkpoint_table(serializer, table);
    else
        sward_serialize_first_rows(serializer, table, table->count, max_rows, CELLS_PLAIN);
}
