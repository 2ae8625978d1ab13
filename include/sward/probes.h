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

SWARD_THING(probe)

#endif
