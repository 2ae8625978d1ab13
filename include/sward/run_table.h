/* Reading a CSV file that lists the runs of a study, as `sward batch --runs` does.
 * docs/batches.md has the rules. */
#ifndef SWARD_RUN_TABLE_H
#define SWARD_RUN_TABLE_H

#include "storage.h"

/* A loaded file. Its header holds paths in the form of --set, and each row one run's values. */
typedef struct sward_run_table sward_run_table;

/* Loads a table, which has at least one row. Free `*table` with sward_run_table_destroy.
 * `allocator` may be NULL. Paths and values are checked only when a scene is loaded with them. */
SWARD_API sward_status sward_run_table_load(const char *path, const sward_allocator *allocator,
                                            sward_run_table **table, sward_error *error);

/* The same, from `storage`, or from the disk if that is NULL. */
SWARD_API sward_status sward_run_table_load_in(const sward_storage *storage, const char *path,
                                               const sward_allocator *allocator,
                                               sward_run_table **table, sward_error *error);

/* Frees a table and its strings. `table` may be NULL. */
SWARD_API void sward_run_table_destroy(sward_run_table *table);

/* Lists the columns' paths. Call it with column 0, 1, ... until it returns NULL. */
SWARD_API const char *sward_run_table_path(const sward_run_table *table, size_t column);

/* Returns a cell as one line of JSON, so that "PATH=VALUE" is an override for sward_scene_desc. An
 * empty cell gives an empty string, and one outside the table gives NULL. */
SWARD_API const char *sward_run_table_value(const sward_run_table *table, size_t row,
                                            size_t column);

/* Takes an error from loading a scene with a row's overrides, and puts the file, line and column of
 * the cell at fault before its message. If no one cell is at fault, it names the row's first. */
SWARD_API void sward_run_table_locate(const sward_run_table *table, size_t row, sward_error *error);

#endif
