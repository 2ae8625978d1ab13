/* One frame's tables as files. docs/formats.md describes them. */
#ifndef SWARD_SNAPSHOT_H
#define SWARD_SNAPSHOT_H

#include "host.h"
#include "tables.h"

typedef enum sward_format {
    SWARD_FORMAT_NPZ = 0,
    SWARD_FORMAT_JSON = 1,
    SWARD_FORMAT_CSV = 2
} sward_format;

typedef struct sward_snapshot_desc {
    size_t struct_size;
    /* The path without its ending. "out/a" gives out/a.npz, out/a.json, or out/a.plants.csv and a
     * like file for each other table. The folder must exist. */
    const char *stem;
    sward_format format;
    const char *only; /* tables and columns, such as "plants.fire,probes"; NULL is all */
} sward_snapshot_desc;

SWARD_DEFAULTS(snapshot)

SWARD_API sward_status sward_snapshot_write(const sward_world *world,
                                            const sward_snapshot_desc *desc, sward_error *error);

/* The bytes that sward_snapshot_write would write now. `stem` is not read. */
SWARD_API sward_status sward_snapshot_size(const sward_world *world,
                                           const sward_snapshot_desc *desc, uint64_t *size,
                                           sward_error *error);

/* A snapshot read back: an .npz or a .json, or the .csv of one table. It has the columns of
 * numbers. */
typedef struct sward_snapshot sward_snapshot;

/* `allocator` may be NULL. */
SWARD_API sward_status sward_snapshot_load(const char *path, const sward_allocator *allocator,
                                           sward_snapshot **snapshot, sward_error *error);

/* Accepts NULL. */
SWARD_API void sward_snapshot_destroy(sward_snapshot *snapshot);

/* -1 if the file does not say. */
SWARD_API int64_t sward_snapshot_frame(const sward_snapshot *snapshot);

/* Call with index 0, 1, ... until it returns false. */
SWARD_API bool sward_snapshot_column(const sward_snapshot *snapshot, size_t index,
                                     sward_column *column);

typedef struct sward_array {
    const char *name; /* of at most 40 bytes */
    sward_type type;
    const void *data;
    size_t rows, columns; /* 0 columns for one dimension */
} sward_array;

/* Any arrays as an .npz. */
SWARD_API sward_status sward_arrays_write(const char *path, const sward_array *arrays, size_t count,
                                          sward_error *error);

#endif
