/* A world's tables, for those who hash and write them. */
#ifndef SWARD_WORLD_TABLES_H
#define SWARD_WORLD_TABLES_H

#include "world/world.h"

#define TABLE_COUNT 9

/* In the order in which they are hashed and written. The table is const if the world is. */
Table *sward_world_table(const sward_world *world, size_t index);

/* Its index, or TABLE_COUNT if there is none of that name. */
size_t sward_world_table_named(const sward_world *world, const char *name, size_t length);

/* Finds "table" or "table.column". */
sward_status sward_world_select(const sward_world *world, const char *name, size_t length,
                                size_t *index, ColumnSet *columns, sward_error *error);

/* Extends a frame's hash, which starts at 0, by a table's. An empty table adds nothing, so a new
 * kind of thing changes no hash of a world without it. */
uint64_t sward_frame_hash(uint64_t frame_hash, const char *table, size_t length, uint64_t hash);

#endif
