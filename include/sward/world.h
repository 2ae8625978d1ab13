/* Creating a world, stepping it, and reading its clock and settings.
 *
 * Thread safety. Worlds share no state, so each may run on a thread of its own. Calls that take a
 * const world may run at the same time as each other. A call that takes a non-const world needs
 * exclusive access to it, unless its comment says otherwise. */
#ifndef SWARD_WORLD_H
#define SWARD_WORLD_H

#include "basics.h"
#include "host.h"
#include "land.h"
#include "species.h"

/* The material of the ground, for contacts with bodies. */
typedef struct sward_ground {
    double friction;    /* The coefficient of friction. */
    double restitution; /* The coefficient of restitution, from 0 to 1. */
} sward_ground;

/* The settings and the fixed land of a world. The seed, rate, version, bounds, species, terrain,
 * rivers and lakes are fixed when it is created. The other members can be updated. */
typedef struct sward_world_desc {
    size_t struct_size;
    uint64_t seed;       /* Every random number in the world derives from this. */
    int32_t rate;        /* Steps per second. Frame n is at n / rate seconds. */
    bool sleep;          /* Whether bodies that have come to rest may sleep. */
    sward_vec2 min, max; /* The north-west and south-east corners of the land, in metres. */
    double gravity;      /* The downward acceleration in m/s^2. */
    double air_density;  /* In kg/m^3, for aerodynamic drag. */
    sward_ground ground;
    /* An array of species to have besides the built-in ones. One that has the name of a built-in
     * species replaces it. All of them together are numbered in the byte order of their names. */
    const sward_species_desc *species;
    size_t species_count;
    const sward_terrain_desc *terrain; /* NULL gives flat ground at y = 0. */
    const sward_river_desc *rivers;    /* An array of `river_count` descriptions. */
    size_t river_count;
    /* The ground's coefficient of rolling resistance, which a scene gives as
     * `ground.rolling_friction`. [0; 0.05] */
    double ground_rolling_friction;
    double passable_slope; /* The steepest ground that is `passable`, in degrees. [90; 45] */
    int32_t version;       /* The scene version whose defaults apply: 1, the default, or 2. */
    /* Whether a shelter's wake depends on its width, and also reaches upwind. [off; on] */
    sward_switch full_wakes;
    /* Whether benders, cutters, views, wind zones, rain and fires are removed once they are over.
     * Their ids then become invalid and their names free, and nothing else changes. Switching it on
     * also removes those that are already over, in the next step. [off; on] */
    sward_switch retire;
    const sward_lake_desc *lakes; /* An array of `lake_count` descriptions. */
    size_t lake_count;
    /* Whether static bodies and solid shelters stop blasts, flames, rain and generated plants.
     * [off; on] */
    sward_switch occlusion;
    /* Whether the world reports the events that a game scores; see events.h. [off; on] */
    sward_switch damage_events;
    /* Whether a burnt plant that regrows is tested against the wind at once. If off, it may stand
     * in a steady wind until something sways it, so that show can affect play. [off; on] */
    sward_switch prompt_breaks;
} sward_world_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_world_init(sward_world_desc *desc, size_t struct_size);
static inline sward_world_desc sward_world_defaults(void) {
    sward_world_desc desc;
    sward_world_init(&desc, sizeof desc);
    return desc;
}

/* Creates a world at frame 0, with its terrain and water but no plants and no wind. `host` may be
 * NULL for the default allocator and threads. The caller owns `*world`, which is NULL on
 * failure. */
SWARD_API sward_status sward_world_create(const sward_world_desc *desc, const sward_host_desc *host,
                                          sward_world **world, sward_error *error);

/* Frees a world and everything in it, and stops its threads. `world` may be NULL. */
SWARD_API void sward_world_destroy(sward_world *world);

/* Copies the world's settings into `desc`, which must have come from sward_world_defaults(). The
 * result has no species, terrain, rivers or lakes, so it can be passed to sward_world_update. */
SWARD_API sward_status sward_world_get(const sward_world *world, sward_world_desc *desc,
                                       sward_error *error);

/* Changes the world's settings, and wakes every body. Start from sward_world_get, because the call
 * fails if it would change a member that is fixed. */
SWARD_API sward_status sward_world_update(sward_world *world, const sward_world_desc *desc,
                                          sward_error *error);

/* Advances the world by one frame, which is 1 / rate seconds.
 *
 * If memory runs out, the step skips that work and some that follows it, finishes, and returns
 * SWARD_OUT_OF_MEMORY. The world is still usable, but it no longer matches other runs.
 *
 * A cutter, flame or blast that reaches too many tiles (see docs/large-worlds.md) is skipped, and a
 * dynamic body that does has no contact with trunks. The step finishes and returns SWARD_BAD_INPUT,
 * and the world still matches other runs. */
SWARD_API sward_status sward_world_step(sward_world *world, sward_error *error);

/* Returns the number of the current frame, which is how many steps the world has taken. */
SWARD_API int64_t sward_world_frame(const sward_world *world);

/* Returns the world time of the current frame, in seconds since frame 0. */
SWARD_API double sward_world_time(const sward_world *world);

/* Returns the number of steps per second. */
SWARD_API int32_t sward_world_rate(const sward_world *world);

/* Returns the seed from which the world's random numbers derive. */
SWARD_API uint64_t sward_world_seed(const sward_world *world);

/* Returns the first frame at or after `time`, which is clamped to between 0 and 1e9 seconds. */
SWARD_API int64_t sward_world_frame_at(const sward_world *world, double time);

/* Gets the north-west and south-east corners of the land. */
SWARD_API void sward_world_extent(const sward_world *world, sward_vec2 *min, sward_vec2 *max);

/* Returns the SIMD back end that the world uses, which is never SWARD_SIMD_AUTO. */
SWARD_API sward_simd sward_world_simd(const sward_world *world);

/* Returns how many bytes the world holds from its allocator now. */
SWARD_API size_t sward_world_memory(const sward_world *world);

/* Returns the most bytes that the world has held from its allocator at any one time. */
SWARD_API size_t sward_world_peak_memory(const sward_world *world);

/* One statistic of a world, such as the number of burning plants. docs/formats.md lists them under
 * "The summary". */
typedef struct sward_metric {
    const char *name; /* From sward_world_metric, this is a static string. */
    double value;     /* SWARD_AUTO if the statistic has no value yet. */
} sward_metric;

/* Measures one statistic of the current frame, which may take a pass over all the plants. Call it
 * with index 0, 1, ... until it returns false. */
SWARD_API bool sward_world_metric(const sward_world *world, size_t index, sward_metric *metric);

#endif
