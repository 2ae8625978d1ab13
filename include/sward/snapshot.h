/* One frame's tables as files. docs/formats.md describes them. */
#ifndef SWARD_SNAPSHOT_H
#define SWARD_SNAPSHOT_H

#include "basics.h"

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

#endif
