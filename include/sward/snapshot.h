/* Writing and reading snapshots. A snapshot holds the tables of one frame in a format that analysis
 * tools can open; docs/formats.md describes the files. A world cannot be restored from a snapshot,
 * so use saves.h for that. */
#ifndef SWARD_SNAPSHOT_H
#define SWARD_SNAPSHOT_H

#include "storage.h"
#include "tables.h"

/* The file format of a snapshot. */
typedef enum sward_format {
    SWARD_FORMAT_NPZ = 0,  /* One NumPy archive, with an array for each column. */
    SWARD_FORMAT_JSON = 1, /* One JSON file. */
    SWARD_FORMAT_CSV = 2   /* A CSV file for each table. */
} sward_format;

/* Where to write a snapshot, and what to include. */
typedef struct sward_snapshot_desc {
    size_t struct_size;
    /* The path without an extension, in a folder that exists. Depending on the format, "out/a"
     * gives out/a.npz, out/a.json, or out/a.plants.csv and a similar file for each other table. */
    const char *stem;
    sward_format format;
    /* The tables and columns to write, as in "plants.fire,probes". NULL is all. */
    const char *only;
    sward_storage *storage; /* Where the files go, or NULL for the disk. */
} sward_snapshot_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_snapshot_init(sward_snapshot_desc *desc, size_t struct_size);
static inline sward_snapshot_desc sward_snapshot_defaults(void) {
    sward_snapshot_desc desc;
    sward_snapshot_init(&desc, sizeof desc);
    return desc;
}

/* Writes a snapshot of the current frame. No file appears until all of them have been written. */
SWARD_API sward_status sward_snapshot_write(const sward_world *world,
                                            const sward_snapshot_desc *desc, sward_error *error);

/* Computes how many bytes sward_snapshot_write would write now. `desc->stem` is ignored. */
SWARD_API sward_status sward_snapshot_size(const sward_world *world,
                                           const sward_snapshot_desc *desc, uint64_t *size,
                                           sward_error *error);

/* The numeric columns of a snapshot that has been loaded from a file. */
typedef struct sward_snapshot sward_snapshot;

/* Loads an .npz or .json snapshot, or the .csv file of one table. Free `*snapshot` with
 * sward_snapshot_destroy. `allocator` may be NULL. */
SWARD_API sward_status sward_snapshot_load(const char *path, const sward_allocator *allocator,
                                           sward_snapshot **snapshot, sward_error *error);

/* The same, from `storage`, or from the disk if that is NULL. */
SWARD_API sward_status sward_snapshot_load_in(const sward_storage *storage, const char *path,
                                              const sward_allocator *allocator,
                                              sward_snapshot **snapshot, sward_error *error);

/* Frees a loaded snapshot. `snapshot` may be NULL. */
SWARD_API void sward_snapshot_destroy(sward_snapshot *snapshot);

/* Returns the frame at which the snapshot was taken, or -1 if the file does not say. */
SWARD_API int64_t sward_snapshot_frame(const sward_snapshot *snapshot);

/* Lists the snapshot's columns. Call it with index 0, 1, ... until it returns false. The snapshot
 * owns their names and their data. */
SWARD_API bool sward_snapshot_column(const sward_snapshot *snapshot, size_t index,
                                     sward_column *column);

/* A one- or two-dimensional array of the host's own, for sward_arrays_write. */
typedef struct sward_array {
    const char *name; /* Its name in the archive, of at most 40 bytes. */
    sward_type type;
    const void *data;     /* The values in row-major order. */
    size_t rows, columns; /* Set `columns` to 0 for a one-dimensional array of `rows` values. */
} sward_array;

/* Writes `count` arrays to one NumPy .npz file. */
SWARD_API sward_status sward_arrays_write(const char *path, const sward_array *arrays, size_t count,
                                          sward_error *error);

/* The same, to `storage`, or to the disk if that is NULL. */
SWARD_API sward_status sward_arrays_write_in(sward_storage *storage, const char *path,
                                             const sward_array *arrays, size_t count,
                                             sward_error *error);

#endif
