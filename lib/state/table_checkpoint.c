/* Copies column tables to and from checkpoints, by copy-on-write.
 *
 * A checkpoint holds a reference to a copy of each column of each extent (see table.h). Checkpoints
 * share that copy for as long as its rows are unchanged, even if they move, so taking or restoring
 * one copies only what differs. */
#include "state/serializer.h"

/* Drops the extents from index `first` onwards. */
static void truncate_extents(Table *table, Memory *memory, size_t first) {
    while (table->extents.count > first)
        sward_extent_release(&table->extents.items[--table->extents.count], memory);
}

/* Any two neighbours have more than PAGE_ROWS rows between them, once they have been fitted. */
static size_t max_extents(const Table *table) {
    return table->capacity > PAGE_ROWS ? 2 * ceil_div(table->capacity, PAGE_ROWS) : 1;
}

/* Makes the extents cover exactly the table's rows, and merges neighbours that fit in one. An empty
 * table keeps one extent. Returns false if out of memory. */
static bool fit_extents(Table *table, Memory *memory) {
    if (!RESERVE(memory, &table->extents, max_extents(table)))
        return false;
    Extent *extents = table->extents.items;
    size_t old_count = table->extents.count, kept = 0, row = 0;
    for (size_t i = 0; i < old_count || row < table->count || kept == 0; i++) {
        Extent extent = i < old_count ? extents[i] : (Extent){.first = row};
        extent_resize(&extent,
                      min_size(i + 1 < old_count ? extent.count : PAGE_ROWS, table->count - row));
        row += extent.count;
        if (kept > 0 && extents[kept - 1].count + extent.count <= PAGE_ROWS) {
            Extent *previous = &extents[kept - 1];
            if (previous->count == 0) {
                /* The empty one gives way, so that the other keeps its copies. */
                sward_extent_release(previous, memory);
                *previous = extent;
                continue;
            }
            extent_resize(previous, previous->count + extent.count);
            sward_extent_release(&extent, memory);
        } else {
            ASSERT(kept < max_extents(table));
            extents[kept++] = extent;
        }
    }
    table->extents.count = kept;
    return true;
}

/* Serializes the extents' ranges. Restoring keeps the copies of each extent whose range matches. */
static void serialize_extents(Serializer *serializer, Table *table) {
    size_t count = table->extents.count;
    SERIALIZE(serializer, count);
    ASSERT(count <= table->extents.capacity);
    truncate_extents(table, serializer->memory, count);
    while (table->extents.count < count)
        table->extents.items[table->extents.count++] = (Extent){0};
    for (size_t i = 0, first = 0; i < count; i++) {
        Extent *extent = &table->extents.items[i];
        size_t rows = extent->count;
        SERIALIZE(serializer, rows);
        extent_resize(extent, rows);
        extent->copied = extent->first == first ? extent->copied : 0;
        extent->first = first;
        first += rows;
    }
}

/* Makes `*retained` refer to an up-to-date copy of one column of an extent. If a new copy is
 * needed, it reuses the memory of the checkpoint's old one, unless that is shared. */
static void copy_cells(Serializer *serializer, Table *table, Extent *extent, size_t column,
                       void **retained) {
    void **copy = &extent->copies[column];
    size_t size = table_cell_size(table, column);
    if (!(extent->copied >> column & 1)) {
        sward_release(serializer->memory, *copy);
        bool can_reuse = *retained && !sward_is_shared(*retained) &&
                         sward_block_size(*retained) >= extent->count * size;
        /* The last extent gets room to grow, so that its memory can go on being reused. */
        bool is_last = extent->first + extent->count == table->count;
        size_t rows =
            is_last ? min_size(PAGE_ROWS, table->capacity - extent->first) : extent->count;
        *copy =
            can_reuse ? sward_retain(*retained) : sward_allocate(serializer->memory, rows, size);
        if (!serializer_check_alloc(serializer, *copy) || !*copy)
            return;
        memcpy(*copy, table_cell(table, column, extent->first), extent->count * size);
        extent->copied |= (ColumnSet)1 << column;
    }
    sward_retain(*copy);
    sward_release(serializer->memory, *retained);
    *retained = *copy;
}

/* Sets one column of an extent from a checkpoint's copy, unless it already matches. `retained` is
 * NULL if the column had no memory when the checkpoint was taken, and the rows are then zeroed. */
static void restore_cells(Memory *memory, Table *table, Extent *extent, size_t column,
                          void *retained) {
    if ((extent->copied >> column & 1) && extent->copies[column] == retained)
        return;
    char *cells = table_cell(table, column, extent->first);
    size_t size = extent->count * table_cell_size(table, column);
    if (retained)
        memcpy(cells, retained, size);
    else
        memset(cells, 0, size);
    sward_table_forget_hashes(table, column, 1, extent->first, extent->count);
    sward_retain(retained);
    sward_release(memory, extent->copies[column]);
    extent->copies[column] = retained;
    extent->copied &= ~((ColumnSet)1 << column);
    extent->copied |= (ColumnSet)(retained != NULL) << column;
}

/* Copies or restores one column of the extent at `index`, which may be past the last. */
static void serialize_cells(Serializer *serializer, Table *table, size_t column, size_t index) {
    RetainedBlocks *copies = &serializer->table_copies;
    if (copies->next == copies->blocks.count &&
        !serializer_check_alloc(serializer, PUSH(serializer->memory, &copies->blocks, NULL)))
        return;
    void **retained = &copies->blocks.items[copies->next++];
    if (index >= table->extents.count || !table_has(table, column)) {
        sward_release(serializer->memory, *retained);
        *retained = NULL;
        return;
    }
    Extent *extent = &table->extents.items[index];
    if (extent->count > 0 && serializer->reading)
        restore_cells(serializer->memory, table, extent, column, *retained);
    else if (extent->count > 0)
        copy_cells(serializer, table, extent, column, retained);
}

void sward_checkpoint_table(Serializer *serializer, Table *table) {
    size_t rows = table->count;
    SERIALIZE(serializer, rows);
    SERIALIZE(serializer, table->hidden_rows);
    SERIALIZE(serializer, table->enabled);
    if (rows != table->count)
        sward_table_resize(table, rows);

    /* Each extent that the table could have gets an entry in the checkpoint. The entries therefore
     * stay in place as the number of rows changes, and each finds its previous copy to reuse. */
    size_t entries = table->capacity > 0 ? max_extents(table) : 0;
    SERIALIZE(serializer, entries);
    if (entries == 0 ||
        !serializer_check_alloc(serializer,
                                serializer->reading || fit_extents(table, serializer->memory)))
        return;
    serialize_extents(serializer, table);
    for (size_t column = 0; column < table->column_count; column++)
        for (size_t i = 0; i < entries && table->columns[column].persistence != TRANSIENT &&
                           serializer_ok(serializer);
             i++)
            serialize_cells(serializer, table, column, i);
}
