/* Statuses, errors, and the small values that descriptions are made of.
 *
 * A description (`sward_*_desc`) mirrors an object of the scene format, key for key;
 * docs/scene-keys.md gives each key's range and default. Start from its `sward_*_defaults()` and
 * change what you need. Calls copy what they keep, so a description and all it points to may go
 * when they return.
 */
#ifndef SWARD_BASICS_H
#define SWARD_BASICS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define SWARD_VISIBLE __attribute__((visibility("default")))
#else
#define SWARD_VISIBLE
#endif

#ifdef __cplusplus
#define SWARD_API extern "C" SWARD_VISIBLE
#else
#define SWARD_API extern SWARD_VISIBLE
#endif

#define SWARD_VERSION "1.0.0"

/* The version of the library that is linked, in the form of SWARD_VERSION. */
SWARD_API const char *sward_version(void);

/* A system's revision goes up when a wrong result of it is corrected. */
typedef struct sward_model {
    const char *name;
    uint32_t revision;
} sward_model;

/* Call with index 0, 1, ... until it returns false. */
SWARD_API bool sward_model_at(size_t index, sward_model *model);

typedef enum sward_status {
    SWARD_OK = 0,
    SWARD_BAD_INPUT = 1,
    SWARD_OUT_OF_MEMORY = 2,
    SWARD_DISK_FAILURE = 3,
    SWARD_CANCELLED = 4 /* by the host's own callback */
} sward_status;

/* Filled in by a call that fails; pass NULL if the status is enough. Unless its comment says
 * otherwise, a call that fails leaves the world as it was. */
typedef struct sward_error {
    sward_status status;
    char key[128];      /* the field at fault, such as "wind.speed", or empty */
    char message[1024]; /* place, cause and remedy on one line, safe to print */
} sward_error;

#define SWARD_AUTO (-1e38f)        /* a value that is left to sward */
#define SWARD_ON_GROUND SWARD_AUTO /* a y that follows the ground */
#define SWARD_NEVER (1e38f)        /* a time that does not come */

typedef struct sward_world sward_world;

typedef struct sward_vec2 {
    double x, z;
} sward_vec2;

typedef struct sward_vec3 {
    double x, y, z;
} sward_vec3;

typedef struct sward_polygon {
    const sward_vec2 *corners;
    size_t count;
} sward_polygon;

typedef struct sward_range {
    double min, max;
} sward_range;

typedef struct sward_waypoint {
    double time;
    sward_vec3 position;
} sward_waypoint;

/* Straight lines between waypoints in time order, held at both ends. Either every y is
 * SWARD_ON_GROUND or none is. */
typedef struct sward_path {
    const sward_waypoint *points;
    size_t count;
} sward_path;

typedef struct sward_turn {
    double time;
    double degrees;
} sward_turn;

/* Fixed at `degrees`; or, with `turns` in time order, linear between them and held at both ends. */
typedef struct sward_direction {
    const sward_turn *turns;
    size_t count;
    double degrees;
} sward_direction;

/* Copies an entry over a lattice, x fastest. Copy k has its times moved by k * delay. */
typedef struct sward_repeat {
    int32_t count[3];
    sward_vec3 step;
    double delay;
} sward_repeat;

typedef enum sward_area_kind {
    SWARD_AREA_WORLD = 0,
    SWARD_AREA_RECT = 1,
    SWARD_AREA_CIRCLE = 2,
    SWARD_AREA_POLYGON = 3,
    SWARD_AREA_RIVERBANKS = 4,
    SWARD_AREA_FORESTS = 5
} sward_area_kind;

/* A part of the ground. Only the members that `kind` names are read. */
typedef struct sward_area {
    sward_area_kind kind;
    double rect[4];   /* x0, z0, x1, z1 */
    double circle[3]; /* x, z, radius */
    const sward_vec2 *polygon;
    size_t polygon_count;
    double riverbanks; /* metres from the water's edge */
} sward_area;

/* If `given`, makes a moving thing a bender too. */
typedef struct sward_bending {
    bool given;
    double radius, strength;
} sward_bending;

/* Takes the place of the world's seed for one entry, if `given`. */
typedef struct sward_own_seed {
    bool given;
    uint64_t value;
} sward_own_seed;

/* Defines `sward_NAME_defaults()`. It is inline so that the struct's size is the one the host was
 * compiled with, whichever release of the library it runs against. Bindings from other languages
 * call `sward_NAME_init` with that size. */
#define SWARD_DEFAULTS(name)                                                           \
    SWARD_API void sward_##name##_init(sward_##name##_desc *desc, size_t struct_size); \
    static inline sward_##name##_desc sward_##name##_defaults(void) {                  \
        sward_##name##_desc desc;                                                      \
        sward_##name##_init(&desc, sizeof desc);                                       \
        return desc;                                                                   \
    }

/* Declares the defaults, the id and the calls of a kind of thing, such as a bender:
 *
 * - sward_bender_add gives the id of the first copy, which those of further copies follow. `id` may
 *   be NULL. A start that is past means now.
 * - sward_bender_update gives one thing a new description. It keeps its id, name, clock and random
 *   stream.
 * - sward_bender_remove. The id is never used again, and gives an error from then on.
 * - sward_bender_get overwrites a description from the defaults function with the thing's own, to
 *   change and pass to an update. What it points to is valid until the world changes. A copy's has
 *   the whole entry's `repeat`; an update that leaves that as it is keeps the copy in its place.
 * - sward_bender_find gives the id of the entry of that name, or of the first copy that is left. */
#define SWARD_THING(name)                                                                          \
    SWARD_DEFAULTS(name)                                                                           \
    typedef struct sward_##name##_id {                                                             \
        uint32_t value;                                                                            \
    } sward_##name##_id;                                                                           \
    SWARD_API sward_status sward_##name##_add(sward_world *world, const sward_##name##_desc *desc, \
                                              sward_##name##_id *id, sward_error *error);          \
    SWARD_API sward_status sward_##name##_update(sward_world *world, sward_##name##_id id,         \
                                                 const sward_##name##_desc *desc,                  \
                                                 sward_error *error);                              \
    SWARD_API sward_status sward_##name##_remove(sward_world *world, sward_##name##_id id,         \
                                                 sward_error *error);                              \
    SWARD_API sward_status sward_##name##_get(const sward_world *world, sward_##name##_id id,      \
                                              sward_##name##_desc *desc, sward_error *error);      \
    SWARD_API sward_status sward_##name##_find(const sward_world *world, const char *entry_name,   \
                                               sward_##name##_id *id, sward_error *error);

#endif
