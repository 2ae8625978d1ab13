/* Finds a world's tables and columns by name or by index, and hashes them. */
#include "world/tables.h"
#include "base/hash.h"
#include "base/suggestion.h"
#include "base/text.h"

Table *sward_world_table(const sward_world *world, size_t index) {
    ASSERT(index < TABLE_COUNT);
    const Table *tables[TABLE_COUNT] = {&world->plants.rows.table,
                                        &world->bodies.rows.table,
                                        &world->walkers.table,
                                        &world->projectiles.table,
                                        &world->probes.rows.table,
                                        &world->land.rivers.table,
                                        &world->land.crossings.table,
                                        &world->land.forests.rows.table,
                                        &world->events.table,
                                        &world->land.lakes.table,
                                        &world->wildfire.embers.rows.table,
                                        &world->plants.tiles.rows.table};
    return (Table *)tables[index];
}

size_t sward_world_table_named(const sward_world *world, const char *name, size_t length) {
    size_t index = 0;
    for (; index < TABLE_COUNT; index++) {
        const char *known = sward_world_table(world, index)->name;
        if (strlen(known) == length && memcmp(known, name, length) == 0)
            break;
    }
    return index;
}

/* Reports an unknown column of `table`, or an unknown table if that is NULL, and suggests a
 * name. */
static void report_unknown(const sward_world *world, const Table *table, const char *name,
                           size_t length, sward_error *error) {
    char typed[80] = "";
    memcpy(typed, name, min_size(length, sizeof typed - 1));
    Suggestion suggestion = {.typed = typed};
    for (size_t i = 0; !table && i < TABLE_COUNT; i++)
        sward_suggestion_add(&suggestion, sward_world_table(world, i)->name);
    EACH_BIT (i, table ? sward_table_visible_columns(table) : 0)
        sward_suggestion_add(&suggestion, table->columns[i].name);
    sward_error_set(error, SWARD_BAD_INPUT, NULL, "%s has no %s \"%s\"; %s",
                    table ? table->name : "the world", table ? "column" : "table", typed,
                    sward_suggestion_text(&suggestion));
}

sward_status sward_world_select(const sward_world *world, const char *name, size_t length,
                                size_t *index, ColumnSet *columns, sward_error *error) {
    const char *dot = memchr(name, '.', length);
    size_t table_length = dot ? (size_t)(dot - name) : length;
    *index = sward_world_table_named(world, name, table_length);
    if (*index == TABLE_COUNT) {
        report_unknown(world, NULL, name, table_length, error);
        return SWARD_BAD_INPUT;
    }

    const Table *table = sward_world_table(world, *index);
    size_t column_length = length - table_length - 1;
    *columns = dot ? sward_table_column(table, dot + 1, column_length)
                   : sward_table_visible_columns(table);
    if (*columns || !dot)
        return SWARD_OK;
    report_unknown(world, table, dot + 1, column_length, error);
    return SWARD_BAD_INPUT;
}

static sward_column column_of(const Table *table, size_t index) {
    const Column *column = &table->columns[index];
    return (sward_column){table->name, column->name, column->type, sward_table_data(table, index),
                          table_shown_rows(table)};
}

sward_status sward_column_find(const sward_world *world, const char *name, sward_column *column,
                               sward_error *error) {
    size_t table;
    ColumnSet columns;
    if (!name || !strchr(name, '.'))
        return FAIL(error, SWARD_BAD_INPUT, "name a column with its table, as in \"plants.x\"");
    TRY(sward_world_select(world, name, strlen(name), &table, &columns, error));
    *column = column_of(sward_world_table(world, table), lowest_bit(columns));
    return SWARD_OK;
}

bool sward_column_at(const sward_world *world, size_t index, sward_column *column) {
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        const Table *table = sward_world_table(world, i);
        EACH_BIT (visible, sward_table_visible_columns(table))
            if (index-- == 0) {
                *column = column_of(table, visible);
                return true;
            }
    }
    return false;
}

uint64_t sward_frame_hash(uint64_t frame_hash, const char *table, size_t length, uint64_t hash) {
    return hash ? hash_number(hash_bytes(frame_hash, table, length), hash) : frame_hash;
}

uint64_t sward_world_hash(sward_world *world) {
    uint64_t hash = 0;
    for (size_t i = 0; i < TABLE_COUNT; i++) {
        Table *table = sward_world_table(world, i);
        hash = sward_frame_hash(
            hash, table->name, strlen(table->name),
            sward_table_hash(table, sward_table_hashed_columns(table), &world->jobs));
    }
    return hash;
}

uint64_t sward_run_hash(uint64_t run_hash, uint64_t frame_hash) {
    return hash_number(run_hash, frame_hash);
}
