/* Status codes, small value types, and the conventions that the whole API follows.
 *
 * Descriptions. Most calls take their parameters in a description (`sward_*_desc`). Get one from
 * its `sward_*_defaults()` function, and change the members that you need. A description of
 * something that a scene can hold has that scene object's keys as its members; docs/scene-keys.md
 * gives their ranges and defaults. A call copies whatever it keeps, so you may free a description,
 * and all that it points to, as soon as the call returns.
 *
 * Every description starts with `struct_size`, which tells the library what version of the struct
 * the host (the program that uses sward) was compiled with. Do not change it. The defaults
 * functions are inline so that they record the host's size, whichever release of the library is
 * linked. Bindings for other languages call `sward_*_init` with the size of their own struct. The
 * same goes for any other struct that has a defaults function, such as one that a call fills in.
 *
 * Versions. A world has a `version`, which picks the defaults of some members (see docs/scenes.md).
 * Such a member starts as SWARD_AUTO or SWARD_SWITCH_AUTO, and the world fills it in. Its comment
 * gives the defaults as [version 1; version 2].
 *
 * Errors. A call that can fail returns a sward_status and fills in `error`, which may always be
 * NULL. Unless its comment says otherwise, a call that fails leaves the world unchanged. Any other
 * pointer argument, except the context of a callback, must not be NULL unless the comment allows
 * it.
 *
 * Entities. Bodies, walkers, projectiles, benders, cutters, views, explosions, fires, rain, wind
 * zones, shelters, probes, crossings, forests and masks are entities. Each type has the same five
 * calls, to use between steps:
 *
 * - `_add` creates an entity and writes its id to `id`, which may be NULL. With `repeat` it creates
 *   several copies with consecutive ids, and gives the first id. A start time in the past means
 *   now. A name lets you find the entity, and makes its random numbers independent of what else is
 *   added.
 * - `_update` gives one entity a new description. The entity keeps its id, its name, its random
 *   stream and the time at which it was added. `name` must be the same as before, or NULL. `repeat`
 *   must either be unchanged, which keeps a copy at its offset in the grid, or have a count of 1.
 * - `_remove` destroys one entity. Its id is never reused.
 * - `_get` copies an entity's description into `desc`, so that you can change it and pass it to
 *   `_update`. `desc` must have come from the defaults function. The pointers in it then belong to
 *   the world, and are valid until the world changes. Unless the call's comment says otherwise, a
 *   copy reports the position and `repeat` that the whole group was added with.
 * - `_find` looks up an id by name.
 *
 * An id that is unknown or removed, or a name that is not in use, gives SWARD_BAD_INPUT.
 *
 * User values. A description's `user` is any 64 bits that the host chooses, such as the handle of
 * its own object. Events, casts and queries give it back, and the copies of a `repeat` share it. It
 * is saved and logged, but it affects nothing and enters no hash, so peers need not agree on it. */
#ifndef SWARD_BASICS_H
#define SWARD_BASICS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* SWARD_BUILD_SHARED is defined only while sward itself is compiled as a DLL. A host defines
 * nothing, whichever way it links. */
#if defined(_WIN32) && defined(SWARD_BUILD_SHARED)
#define SWARD_VISIBLE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SWARD_VISIBLE __attribute__((visibility("default")))
#else
#define SWARD_VISIBLE
#endif

/* Marks a function that the library exports, with C linkage. */
#ifdef __cplusplus
#define SWARD_API extern "C" SWARD_VISIBLE
#else
#define SWARD_API extern SWARD_VISIBLE
#endif

/* The version of these headers. */
#define SWARD_VERSION "1.1.0"

/* Returns the version of the linked library, as a static string in the form of SWARD_VERSION. */
SWARD_API const char *sward_version(void);

/* The revision of one simulated system, such as wind or fire. It goes up when a release corrects a
 * wrong result of that system, which changes the hashes of worlds that use it. */
typedef struct sward_model {
    const char *name; /* A static string, such as "wind". */
    uint32_t revision;
} sward_model;

/* Lists the systems and their revisions. Call it with index 0, 1, ... until it returns false. */
SWARD_API bool sward_model_at(size_t index, sward_model *model);

/* The result of a call that can fail. */
typedef enum sward_status {
    SWARD_OK = 0,
    SWARD_BAD_INPUT = 1,     /* An argument or an input file is invalid. */
    SWARD_OUT_OF_MEMORY = 2, /* An allocation failed. */
    SWARD_DISK_FAILURE = 3,  /* The file system failed, for example because the disk is full. */
    SWARD_CANCELLED = 4,     /* The host's progress callback asked to stop. */
    SWARD_BAD_BUILD = 5      /* The library was compiled with flags that change its results. */
} sward_status;

/* The details of a failure, filled in by the call that failed. */
typedef struct sward_error {
    sward_status status; /* The same status that the call returned. */
    char key[128];       /* The scene key at fault, such as "wind.speed", or an empty string. */
    char message[1024];  /* One line with the place, cause and remedy. It is safe to print. */
} sward_error;

#define SWARD_AUTO (-1e38f)        /* Marks a value as unset, or as left for sward to choose. */
#define SWARD_ON_GROUND SWARD_AUTO /* As a y coordinate, means the height of the ground there. */
#define SWARD_NEVER (1e38f) /* A time that is never reached, or a limit that never applies. */

/* A setting that is on, off, or left to the default of the world's version. */
typedef enum sward_switch {
    SWARD_SWITCH_AUTO = -1,
    SWARD_OFF = 0,
    SWARD_ON = 1
} sward_switch;

/* A simulated world. It is opaque; world.h creates and destroys it. */
typedef struct sward_world sward_world;

/* A point or vector in the horizontal plane. */
typedef struct sward_vec2 {
    double x, z;
} sward_vec2;

/* A point or vector in space. The coordinates of a position must be within 100 km of the origin. */
typedef struct sward_vec3 {
    double x, y, z;
} sward_vec3;

/* An array of points in the horizontal plane. Used as an outline, it must not cross or touch
 * itself. */
typedef struct sward_polygon {
    const sward_vec2 *corners;
    size_t count;
} sward_polygon;

/* A range from which random values are drawn. Set both ends the same for a constant. */
typedef struct sward_range {
    double min, max;
} sward_range;

/* One keyframe of a path. */
typedef struct sward_waypoint {
    double time; /* World time in seconds. */
    sward_vec3 position;
} sward_waypoint;

/* A position that changes with time. It is interpolated linearly between the waypoints, which must
 * be in time order, and is constant before the first and after the last. Either every y is
 * SWARD_ON_GROUND or none is. */
typedef struct sward_path {
    const sward_waypoint *points;
    size_t count; /* 0 means that there is no path. */
} sward_path;

/* One keyframe of a changing direction. */
typedef struct sward_turn {
    double time;    /* World time in seconds. */
    double degrees; /* The heading at that time. */
} sward_turn;

/* A heading about +Y that is either constant or keyframed. Keyframes must be in time order, and are
 * interpolated like the waypoints of a path. */
typedef struct sward_direction {
    const sward_turn *turns;
    size_t count;   /* The number of keyframes, or 0 for a constant heading. */
    double degrees; /* The constant heading. */
} sward_direction;

/* Makes copies of what a description adds, on a regular grid. They are numbered from 0, with x
 * varying fastest, then y, then z. */
typedef struct sward_repeat {
    int32_t count[3]; /* The number of copies along x, y and z. Each is at least 1. */
    sward_vec3 step;  /* The distance between neighbouring copies along each axis, in metres. */
    double delay;     /* All the times of copy k are later by k * delay seconds. */
} sward_repeat;

/* The shape of a sward_area. */
typedef enum sward_area_kind {
    SWARD_AREA_WORLD = 0,      /* The whole extent of the world. */
    SWARD_AREA_RECT = 1,       /* An axis-aligned rectangle. */
    SWARD_AREA_CIRCLE = 2,     /* A disc. */
    SWARD_AREA_POLYGON = 3,    /* The inside of a simple polygon. */
    SWARD_AREA_RIVERBANKS = 4, /* The dry land within a given distance of any water. */
    SWARD_AREA_FORESTS = 5,    /* The land inside the outline of any forest. */
    SWARD_AREA_LINE = 6,       /* A polyline with a width. Make it with sward_line_area. */
    SWARD_AREA_MASK = 7        /* What a mask covers. Make it with sward_mask_area. */
} sward_area_kind;

/* A region of the ground. Only the members that belong to its `kind` are read. */
typedef struct sward_area {
    sward_area_kind kind;
    double rect[4];            /* Two opposite corners: x0, z0, x1, z1. */
    double circle[3];          /* The centre and the radius: x, z, radius. */
    const sward_vec2 *polygon; /* An array of `polygon_count` corners. */
    size_t polygon_count;
    double riverbanks; /* The width of the banks, in metres from the water's edge. */
} sward_area;

/* Makes a body, walker or projectile push plants aside, as a bender does (see forces.h). */
typedef struct sward_bending {
    bool given;      /* Set this to turn the effect on. */
    double radius;   /* Plants whose stem is within this many metres lean away. */
    double strength; /* Multiplies each species' `bend_response`. The product is capped at 1. */
} sward_bending;

/* An optional seed that replaces the world's when one description is laid out. It keeps that
 * terrain, river, forest or patch of plants the same whatever the world's seed is. */
typedef struct sward_own_seed {
    bool given; /* Set this to use `value`. */
    uint64_t value;
} sward_own_seed;

/* For a struct `sward_NAME_desc`, declares `sward_NAME_init` and defines `sward_NAME_defaults`.
 * sward's own headers write such declarations out, so that searches and binding generators find
 * them. */
#define SWARD_DEFAULTS(name)                                                           \
    SWARD_API void sward_##name##_init(sward_##name##_desc *desc, size_t struct_size); \
    static inline sward_##name##_desc sward_##name##_defaults(void) {                  \
        sward_##name##_desc desc;                                                      \
        sward_##name##_init(&desc, sizeof desc);                                       \
        return desc;                                                                   \
    }

/* For a struct `sward_NAME_desc`, declares the defaults functions, the id type and the five calls
 * of an entity type. Like SWARD_DEFAULTS, it is here for hosts that use it. */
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
