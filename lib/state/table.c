/* Allocates column tables, adds and removes their rows, and tracks their dirty pages. */
#include "state/table.h"

#include "base/close_gaps.h"

#include <string.h>

size_t sward_type_size(sward_type type) {
    return type == SWARD_UINT8 ? 1 : type == SWARD_FLOAT64 || type == SWARD_UINT64 ? 8 : 4;
}

void *sward_table_data(const Table *table, size_t column) {
    void *data;
    memcpy(&data, (const char *)table + table->columns[column].offset, sizeof data);
    return data;
}

/* Returns the index of a column, given the address of its pointer. */
static size_t column_of(const Table *table, const void *member) {
    size_t column = 0;
    while (member != (const char *)table + table->columns[column].offset) {
        column++;
        ASSERT(column < table->column_count);
    }
    return column;
}

ColumnSet sward_table_member(const Table *table, const void *member) {
    return (ColumnSet)1 << column_of(table, member);
}

/* Returns how many pages cover `rows` rows, over all the columns. */
static size_t page_count(const Table *table, size_t rows) {
    return ceil_div(rows, PAGE_ROWS) * table->column_count;
}

void sward_extent_release(const Extent *extent, Memory *memory) {
    for (size_t column = 0; column < MAX_COLUMNS; column++)
        sward_release(memory, extent->copies[column]);
}

void sward_table_release(Table *table, Memory *memory) {
    for (size_t column = 0; column < table->column_count; column++)
        sward_release(memory, table->blocks[column]);
    for (size_t i = 0; i < table->extents.count; i++)
        sward_extent_release(&table->extents.items[i], memory);
    sward_release(memory, table->extents.items);
    sward_release(memory, table->page_hashes);
}

/* Reallocates a column for `capacity` rows, aligned to a cache line. A column that had no memory is
 * filled with zeros. One that an earlier, failed reserve has already grown is left as it is. */
static bool move_column(Table *table, Memory *memory, size_t column, size_t capacity) {
    /* Large allocations tend to start at the same offset in a 4 KiB memory page, so the columns
     * that a kernel reads together would compete for the same cache sets. Each is therefore shifted
     * by a different number of cache lines, out of the 64 in such a page. */
    size_t stagger = capacity > PAGE_ROWS ? column * 5 % 64 * CACHE_LINE : 0;
    size_t size = table_cell_size(table, column);
    size_t cells = capacity + TABLE_PADDING + (stagger + CACHE_LINE) / size;
    if (table->blocks[column] && sward_block_size(table->blocks[column]) / size == cells)
        return true;
    char *block = sward_allocate(memory, cells, size);
    if (!block)
        return false;

    char *data = block + (0 - (uintptr_t)block) % CACHE_LINE + stagger;
    size_t copied_rows = table->blocks[column] ? table->count : 0;
    if (copied_rows > 0)
        memcpy(data, sward_table_data(table, column), copied_rows * size);
    memset(data + copied_rows * size, 0, (table->count - copied_rows + TABLE_PADDING) * size);
    memcpy((char *)table + table->columns[column].offset, &data, sizeof data);
    sward_release(memory, table->blocks[column]);
    table->blocks[column] = block;
    return true;
}

bool sward_table_reserve(Table *table, Memory *memory, size_t count) {
    if (count <= table->capacity)
        return true;
    ASSERT(table->column_count <= MAX_COLUMNS);
    size_t capacity = max_size(count, table->capacity + table->capacity / 4 + 16);

    /* The columns move one at a time, so that growing never needs twice the table's memory. */
    for (size_t column = 0; column < table->column_count; column++)
        if (table_has(table, column) && !move_column(table, memory, column, capacity))
            return false;

    uint64_t *hashes = sward_allocate_zeroed(memory, page_count(table, capacity), sizeof *hashes);
    if (!hashes)
        return false;
    for (size_t i = 0; i < page_count(table, table->count); i++)
        hashes[i] = table->page_hashes[i];
    sward_release(memory, table->page_hashes);
    table->page_hashes = hashes;
    table->capacity = capacity;
    return true;
}

bool sward_table_allocate_column(Table *table, Memory *memory, const void *member) {
    size_t column = column_of(table, member);
    ASSERT(table->columns[column].optional);
    return table->blocks[column] || move_column(table, memory, column, table->capacity);
}

bool sward_table_enable_column(Table *table, Memory *memory, const void *member) {
    if (!sward_table_allocate_column(table, memory, member))
        return false;
    table->enabled |= sward_table_member(table, member);
    return true;
}

size_t sward_table_append(Table *table, size_t count) {
    ASSERT(table->count + count <= table->capacity);
    size_t first = table->count;
    if (count == 0)
        return first;
    for (size_t column = 0; column < table->column_count; column++)
        if (table_has(table, column))
            memset(table_cell(table, column, first), 0,
                   (count + TABLE_PADDING) * table_cell_size(table, column));
    table->count += count;
    sward_table_mark_dirty(table, NULL, first,
                           min_size(count + TABLE_PADDING, table->capacity - first));
    return first;
}

void sward_table_move(Table *table, size_t to, size_t from, size_t count) {
    if (count == 0 || to == from)
        return;
    ASSERT(max_size(to, from) + count <= table->count);
    for (size_t column = 0; column < table->column_count; column++)
        if (table_has(table, column))
            memmove(table_cell(table, column, to), table_cell(table, column, from),
                    count * table_cell_size(table, column));
    sward_table_mark_dirty(table, NULL, to, count);
}

void sward_table_insert(Table *table, size_t first, size_t count) {
    size_t following = sward_table_append(table, count) - first;
    if (count == 0 || following == 0)
        return;
    sward_table_move(table, first + count, first, following);
    for (size_t column = 0; column < table->column_count; column++)
        if (table_has(table, column))
            memset(table_cell(table, column, first), 0, count * table_cell_size(table, column));
    sward_table_mark_dirty(table, NULL, first, count);
}

void sward_table_show_rows(Table *table, size_t count) {
    ASSERT(count <= table->count);
    table->hidden_rows = table->count - count;
}

/* Returns where a boundary between rows ends up, once `count` rows from `first` on are removed. */
static size_t shift_boundary(size_t row, size_t first, size_t count) {
    return row <= first ? row : row - min_size(count, row - first);
}

static void shift_extents(Table *table, size_t first, size_t count) {
    for (size_t i = 0; i < table->extents.count; i++) {
        Extent *extent = &table->extents.items[i];
        size_t end = shift_boundary(extent->first + extent->count, first, count);
        extent->first = shift_boundary(extent->first, first, count);
        extent_resize(extent, end - extent->first);
    }
}

void sward_table_remove(Table *table, size_t first, size_t count) {
    if (count == 0)
        return;
    ASSERT(first + count <= table->count);
    size_t following = table->count - first - count;
    for (size_t column = 0; column < table->column_count; column++)
        if (table_has(table, column))
            memmove(table_cell(table, column, first), table_cell(table, column, first + count),
                    following * table_cell_size(table, column));
    sward_table_forget_hashes(table, 0, table->column_count, first, count + following);
    shift_extents(table, first, count);
    table->count -= count;
}

void sward_table_remove_rows(Table *table, const uint32_t *rows, size_t count) {
    ASSERT(count > 0);
    for (size_t column = 0; column < table->column_count; column++)
        if (table_has(table, column))
            close_gaps(table_cell(table, column, 0), table->count, table_cell_size(table, column),
                       rows, count);
    sward_table_remove(table, table->count - count, count);
    sward_table_mark_dirty(table, NULL, rows[0], table->count - rows[0]);
}

void sward_table_resize(Table *table, size_t count) {
    ASSERT(count <= table->capacity);
    if (table->capacity == 0)
        return;
    size_t first = min_size(table->count, count);
    sward_table_mark_dirty(
        table, NULL, first,
        min_size(max_size(table->count, count) + TABLE_PADDING, table->capacity) - first);
    for (size_t column = 0; column < table->column_count; column++)
        if (table_has(table, column))
            memset(table_cell(table, column, count), 0,
                   TABLE_PADDING * table_cell_size(table, column));
    table->count = count;
}

ColumnSet sward_table_visible_columns(const Table *table) {
    ColumnSet visible = 0;
    for (size_t column = 0; column < table->column_count; column++)
        visible |= (ColumnSet)table_shows(table, column) << column;
    return visible;
}

ColumnSet sward_table_hashed_columns(const Table *table) {
    ColumnSet hashed = sward_table_visible_columns(table);
    for (size_t column = 0; column < table->column_count; column++)
        hashed &= ~((ColumnSet)table->columns[column].unhashed << column);
    return hashed;
}

ColumnSet sward_table_required_columns(const Table *table) {
    ColumnSet required = 0;
    for (size_t column = 0; column < table->column_count; column++)
        required |= (ColumnSet)!table->columns[column].optional << column;
    return required;
}

ColumnSet sward_table_column(const Table *table, const char *name, size_t length) {
    for (size_t column = 0; column < table->column_count; column++) {
        const Column *info = &table->columns[column];
        if (table_shows(table, column) && strlen(info->name) == length &&
            !memcmp(info->name, name, length))
            return (ColumnSet)1 << column;
    }
    return 0;
}

void sward_table_forget_hashes(Table *table, size_t column, size_t columns, size_t first,
                               size_t count) {
    ASSERT(count > 0 && (first + count - 1) / PAGE_ROWS < ceil_div(table->capacity, PAGE_ROWS));
    for (size_t page = first / PAGE_ROWS; page <= (first + count - 1) / PAGE_ROWS; page++)
        memset(table_page_hash(table, page, column), 0, columns * sizeof *table->page_hashes);
}

/* Marks the copies of the rows from `first` up to `end` as out of date. */
static void forget_copies(Table *table, ColumnSet columns, size_t first, size_t end) {
    Extent *extents = table->extents.items;
    size_t i = 0;
    for (size_t remaining = table->extents.count; remaining > 1; remaining -= remaining / 2)
        i += extents[i + remaining / 2].first <= first ? remaining / 2 : 0;
    for (; i < table->extents.count && extents[i].first < end; i++)
        extents[i].copied &= ~columns;
}

void sward_table_mark_dirty(Table *table, const void *member, size_t first, size_t count) {
    if (count == 0)
        return;
    size_t column = member ? column_of(table, member) : 0;
    sward_table_forget_hashes(table, column, member ? 1 : table->column_count, first, count);
    forget_copies(table, member ? (ColumnSet)1 << column : ALL_COLUMNS, first - first % PAGE_ROWS,
                  ceil_div(first + count, PAGE_ROWS) * PAGE_ROWS);
}
