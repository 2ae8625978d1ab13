/* Points whose wind and land are reported in the "probes" table. A probe is read when it is added
 * or updated, and after every step. */
#ifndef SWARD_PROBES_H
#define SWARD_PROBES_H

#include "basics.h"

typedef struct sward_probe_desc {
    size_t struct_size;
    const char *name;
    sward_vec3 position; /* or `path` */
    sward_path path;
    double above; /* metres over the ground, where y is SWARD_ON_GROUND */
    sward_repeat repeat;
} sward_probe_desc;

SWARD_DEFAULTS(probe)

typedef struct sward_probe_id {
    uint32_t value;
} sward_probe_id;

/* `id`, which may be NULL, is the first copy's; those of further copies follow it. */
SWARD_API sward_status sward_probe_add(sward_world *world, const sward_probe_desc *desc,
                                       sward_probe_id *id, sward_error *error);
SWARD_API sward_status sward_probe_update(sward_world *world, sward_probe_id id,
                                          const sward_probe_desc *desc, sward_error *error);
SWARD_API sward_status sward_probe_remove(sward_world *world, sward_probe_id id,
                                          sward_error *error);

#endif
