/* A world's state as tables of columns, read in place, and its hashes. docs/formats.md lists the
 * tables. Rows are in an order chosen for speed; the "id" column says which is which. */
#ifndef SWARD_TABLES_H
#define SWARD_TABLES_H

#include "basics.h"

typedef enum sward_type {
    SWARD_UINT8 = 0,
    SWARD_INT32 = 1,
    SWARD_UINT32 = 2,
    SWARD_FLOAT32 = 3,
    SWARD_FLOAT64 = 4
} sward_type;

/* `data` is valid until the next call that changes the world; the names live on. */
typedef struct sward_column {
    const char *table;
    const char *name;
    sward_type type;
    const void *data;
    size_t count;
} sward_column;

SWARD_API size_t sward_type_size(sward_type type);

/* Finds a column by its full name, such as "plants.bend_x". */
SWARD_API sward_status sward_column_find(const sward_world *world, const char *name,
                                         sward_column *column, sward_error *error);

/* Lists every column, table by table: call with index 0, 1, ... until it returns false. */
SWARD_API bool sward_column_at(const sward_world *world, size_t index, sward_column *column);

/* A hash of every table in the present frame. Only what has changed is hashed again. */
SWARD_API uint64_t sward_world_hash(sward_world *world);

/* Extends a run's hash, which starts at 0, by one frame's. Call it for frame 0 and after every
 * step to get the hash that `sward run` prints. */
SWARD_API uint64_t sward_run_hash(uint64_t run_hash, uint64_t frame_hash);

#endif
