/* The list of a world's visible tables, which hashes, traces and snapshots are made from. */
#ifndef SWARD_WORLD_TABLES_H
#define SWARD_WORLD_TABLES_H

#include "world/world.h"

#define TABLE_COUNT 12

/* Returns a table by index. The order is the one in which tables are hashed and written, so a new
 * table goes at the end. Do not change the table if the world is const. */
Table *sward_world_table(const sward_world *world, size_t index);

/* Returns the index of the table with this name, or TABLE_COUNT if there is none. */
size_t sward_world_table_named(const sward_world *world, const char *name, size_t length);

/* Resolves "table" or "table.column" to a table's index and a set of its visible columns. */
sward_status sward_world_select(const sward_world *world, const char *name, size_t length,
                                size_t *index, ColumnSet *columns, sward_error *error);

/* Mixes a table's name and hash into a frame's hash, which starts at 0, and returns the result. An
 * empty table adds nothing, so a new table changes no hash of a world that does not use it. */
uint64_t sward_frame_hash(uint64_t frame_hash, const char *table, size_t length, uint64_t hash);

#endif
