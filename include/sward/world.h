/* A world and its clock. Worlds share nothing, so each may live on its own thread. Calls that
 * take a const world may run at the same time as each other. */
#ifndef SWARD_WORLD_H
#define SWARD_WORLD_H

#include "basics.h"
#include "host.h"
#include "land.h"
#include "species.h"

typedef struct sward_ground {
    double friction;
    double restitution;
} sward_ground;

typedef struct sward_world_desc {
    size_t struct_size;
    uint64_t seed;
    int32_t rate; /* steps a second */
    bool sleep;
    sward_vec2 min, max; /* the generated land */
    double gravity;      /* m/s2 */
    double air_density;  /* kg/m3 */
    sward_ground ground;
    /* These and the built-in species are numbered by name. One with a built-in's name replaces
     * it. */
    const sward_species_desc *species;
    size_t species_count;
    const sward_terrain_desc *terrain; /* NULL is flat, at y = 0 */
    const sward_river_desc *rivers;
    size_t river_count;
} sward_world_desc;

SWARD_DEFAULTS(world)

/* Makes an empty world in calm air, at frame 0. `host` may be NULL. */
SWARD_API sward_status sward_world_create(const sward_world_desc *desc, const sward_host_desc *host,
                                          sward_world **world, sward_error *error);

/* Accepts NULL. */
SWARD_API void sward_world_destroy(sward_world *world);

/* For changing gravity, the air's density, the ground or sleep: get, change, and update. That wakes
 * every body. The description has no species, terrain or rivers. */
SWARD_API sward_status sward_world_get(const sward_world *world, sward_world_desc *desc,
                                       sward_error *error);
SWARD_API sward_status sward_world_update(sward_world *world, const sward_world_desc *desc,
                                          sward_error *error);

/* Advances by one frame, 1 / rate seconds. If memory runs out, the step is finished without what
 * needed it: the world can go on, but no longer matches other runs. */
SWARD_API sward_status sward_world_step(sward_world *world, sward_error *error);

SWARD_API int64_t sward_world_frame(const sward_world *world);
SWARD_API double sward_world_time(const sward_world *world);
SWARD_API int32_t sward_world_rate(const sward_world *world);
SWARD_API uint64_t sward_world_seed(const sward_world *world);

/* The first frame at or after a time from 0 to 1e9 s. */
SWARD_API int64_t sward_world_frame_at(const sward_world *world, double time);

/* The corners of the generated land. */
SWARD_API void sward_world_extent(const sward_world *world, sward_vec2 *min, sward_vec2 *max);

/* The back end in use; never SWARD_SIMD_AUTO. */
SWARD_API sward_simd sward_world_simd(const sward_world *world);

/* Bytes taken from the allocator now, and the most at any one time. */
SWARD_API size_t sward_world_memory(const sward_world *world);
SWARD_API size_t sward_world_peak_memory(const sward_world *world);

/* One figure of the summary. */
typedef struct sward_metric {
    const char *name; /* lives as long as the program */
    double value;     /* SWARD_AUTO while there is none */
} sward_metric;

/* Measures the present frame, which takes a pass over the plants. Call with index 0, 1, ... until
 * it returns false. */
SWARD_API bool sward_world_metric(const sward_world *world, size_t index, sward_metric *metric);

#endif
