/* Column tables, which store simulation state as a structure of arrays.
 *
 * A system declares a struct that starts with a Table, followed by a typed pointer for each column,
 * and lists those columns once. Allocation, hashing, saves, checkpoints and snapshots all work from
 * that list, while the system itself indexes the typed pointers directly:
 *
 *     typedef struct ProbeRows { Table table; uint32_t *id; float *x; } ProbeRows;
 *     #define ROWS ProbeRows
 *     static const Column probe_columns[] = {{COLUMN(id)}, {COLUMN(x)}};
 *     #undef ROWS
 *     ProbeRows rows = {.table = TABLE("probes", probe_columns)};
 *
 * A table caches the hash of each page of rows, and a checkpoint copy of each extent. Whoever
 * writes to a column must therefore call sward_table_mark_dirty. Growing a table moves its columns,
 * and a column's name is part of the file formats. */
#ifndef SWARD_STATE_TABLE_H
#define SWARD_STATE_TABLE_H

#include "base/jobs.h"

#include <sward/tables.h>

/* A table has at most as many columns as a ColumnSet has bits. */
#define MAX_COLUMNS 32

/* Every column has this many readable rows past the last, so that a SIMD kernel can load full
 * vectors. */
#define TABLE_PADDING 32

/* The number of rows in a page. Hashes depend on it, so it is part of the trace format. */
#define PAGE_ROWS 16384

/* Where a column is stored. */
typedef enum Persistence {
    PERSISTENT, /* in saves and checkpoints */
    DERIVED,    /* in checkpoints only; loading a save must recompute it */
    TRANSIENT   /* in neither */
} Persistence;

typedef struct Column {
    const char *name;
    sward_type type;
    size_t offset; /* of its pointer, in the system's struct */
    bool hidden;   /* It is working state, which hosts, hashes and snapshots never see. */
    bool optional; /* It has no memory, and is not visible, until sward_table_enable_column. */
    bool unhashed; /* Hosts and snapshots see it, but hashes and traces do not. */
    Persistence persistence;
    double limit; /* the largest magnitude of a loaded float or uint8, or 0 for a loose default */
    const char *const *labels; /* optional names for a uint8's values, ending with NULL */
} Column;

/* Initialisers for a Column. Define ROWS as the system's struct before using them. */
/* clang-format off */
#define COLUMN(member) COLUMN_NAMED(#member, member)
#define COLUMN_NAMED(text, member) \
    .name = (text), .offset = offsetof(ROWS, member), \
    .type = _Generic(((ROWS *)0)->member, uint8_t *: SWARD_UINT8, int32_t *: SWARD_INT32, \
                     uint32_t *: SWARD_UINT32, float *: SWARD_FLOAT32, double *: SWARD_FLOAT64, \
                     uint64_t *: SWARD_UINT64)
/* clang-format on */

/* A set of a table's columns: bit i stands for column i. */
typedef uint32_t ColumnSet;
#define ALL_COLUMNS UINT32_MAX

/* A run of at most PAGE_ROWS rows, which checkpoints copy together. A page has a fixed place in the
 * table, but an extent moves with its rows when earlier ones are removed, and keeps its copies. */
typedef struct Extent {
    size_t first, count;
    ColumnSet copied;          /* the columns whose copy matches the rows */
    void *copies[MAX_COLUMNS]; /* reference-counted, and shared with checkpoints */
} Extent;

static inline void extent_resize(Extent *extent, size_t count) {
    extent->copied = extent->count == count ? extent->copied : 0;
    extent->count = count;
}

typedef struct Table {
    const char *name;
    const Column *columns;
    size_t column_count;
    size_t count, capacity;
    size_t hidden_rows; /* how many of the last rows hosts, hashes and snapshots do not see */
    void *blocks[MAX_COLUMNS]; /* as allocated, before alignment */
    uint64_t *page_hashes;     /* indexed by table_page_hash */
    size_t hashed_rows;        /* how many rows were shown at the latest hash */
    ARRAY(Extent) extents; /* consecutive from row 0; taking a checkpoint fits them to the rows */

    /* The optional columns that are in use. Restoring an earlier checkpoint takes a column out of
     * this set, but does not free it. */
    ColumnSet enabled;
} Table;

#define TABLE(table_name, list)                                                 \
    (Table) {                                                                   \
        .name = (table_name), .columns = (list), .column_count = COUNT_OF(list) \
    }

static inline size_t table_shown_rows(const Table *table) {
    return table->count - table->hidden_rows;
}

/* Whether a column is allocated along with the table's rows. Only an optional one may not be. */
static inline bool table_has(const Table *table, size_t column) {
    return table->blocks[column] || !table->columns[column].optional;
}

/* Whether hosts and snapshots see a column. */
static inline bool table_shows(const Table *table, size_t column) {
    const Column *info = &table->columns[column];
    return !info->hidden && (!info->optional || (table->enabled >> column & 1));
}

/* Returns the address of the cached hash of one page of one column. It is 0 if the page is dirty.
 */
static inline uint64_t *table_page_hash(const Table *table, size_t page, size_t column) {
    return &table->page_hashes[page * table->column_count + column];
}

void sward_table_release(Table *table, Memory *memory);
void sward_extent_release(const Extent *extent, Memory *memory);

/* Makes room for `count` rows in total. Returns false if there is no memory. */
bool sward_table_reserve(Table *table, Memory *memory, size_t count);

/* Brings an optional column into use, filled with zeros, unless it is in use already. `member` is
 * the address of its pointer. Returns false if there is no memory. */
bool sward_table_enable_column(Table *table, Memory *memory, const void *member);

/* Allocates an optional column without bringing it into use, so that enabling it cannot fail.
 * Returns false if there is no memory. */
bool sward_table_allocate_column(Table *table, Memory *memory, const void *member);

/* Appends zeroed rows, which must have been reserved, and returns the index of the first. */
size_t sward_table_append(Table *table, size_t count);

/* Inserts zeroed rows before `first`. They must have been reserved. */
void sward_table_insert(Table *table, size_t first, size_t count);

/* Copies a range of rows over others. The two ranges may overlap. */
void sward_table_move(Table *table, size_t to, size_t from, size_t count);

/* Hides every row from `count` on. */
void sward_table_show_rows(Table *table, size_t count);

/* Removes a range of rows. The rows after it close the gap, by one block move a column. */
void sward_table_remove(Table *table, size_t first, size_t count);

/* Removes one or more rows, which must ascend, in one pass. The rest keep their order. */
void sward_table_remove_rows(Table *table, const uint32_t *rows, size_t count);

/* Sets the number of rows, which must be within the capacity. The caller must fill any new rows. */
void sward_table_resize(Table *table, size_t count);

/* Returns the address of a column's first row. */
void *sward_table_data(const Table *table, size_t column);

static inline size_t table_cell_size(const Table *table, size_t column) {
    return sward_type_size(table->columns[column].type);
}

static inline char *table_cell(const Table *table, size_t column, size_t row) {
    return (char *)sward_table_data(table, column) + row * table_cell_size(table, column);
}

/* Returns a set that holds one column, given the address of its pointer. */
ColumnSet sward_table_member(const Table *table, const void *member);

/* Returns the columns that hosts and snapshots see. */
ColumnSet sward_table_visible_columns(const Table *table);

/* Returns the visible columns that hashes and traces cover. */
ColumnSet sward_table_hashed_columns(const Table *table);

/* Returns the columns that are not optional, whether hidden or not. */
ColumnSet sward_table_required_columns(const Table *table);

/* Returns a set that holds the visible column with this name, or the empty set if there is none. */
ColumnSet sward_table_column(const Table *table, const char *name, size_t length);

/* Invalidates the cached hashes and copies of every page that a range of rows touches. It must
 * follow every write. `member` is the address of the column's pointer, or NULL for every column. */
void sward_table_mark_dirty(Table *table, const void *member, size_t first, size_t count);

/* Invalidates only the hashes of a range of rows, in `columns` columns from `column` on. */
void sward_table_forget_hashes(Table *table, size_t column, size_t columns, size_t first,
                               size_t count);

/* Returns the hash of the given columns, or 0 if the table has no rows. */
uint64_t sward_table_hash(Table *table, ColumnSet columns, Jobs *jobs);

#endif
