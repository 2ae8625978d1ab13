/* Views, which say where tiled plants are shown. docs/large-worlds.md explains tiles, and basics.h
 * has the rules that all entities share.
 *
 * A tiled plant sways, and has a row in the "plants" table, only while its tile is shown. The table
 * "tiles" lists those tiles, and tiles.h tells which have come and gone. Views never affect play,
 * so lockstep peers may each have their own. */
#ifndef SWARD_VIEWS_H
#define SWARD_VIEWS_H

#include "basics.h"

/* A view is a disc on the map, usually round a camera. Every tile that it touches is shown. A tile
 * that it has left may stay shown for up to a second more. */
typedef struct sward_view_desc {
    size_t struct_size;
    const char *name;    /* Optional. It must be unique among the world's views. */
    sward_vec3 position; /* The centre. Its y does not matter, and may be SWARD_ON_GROUND. */
    sward_path path;     /* Makes it move. Set either this or `position`. */
    double above;        /* This has no effect, because a view reaches every height. */
    double start;        /* World time at which it begins to show tiles, in seconds. */
    double end;          /* World time at which it stops, or SWARD_NEVER. */
    double radius;       /* In metres. */
    sward_repeat repeat; /* Adds several copies on a grid. */
    uint64_t user;       /* The host's own value; see basics.h. */
} sward_view_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_view_init(sward_view_desc *desc, size_t struct_size);
static inline sward_view_desc sward_view_defaults(void) {
    sward_view_desc desc;
    sward_view_init(&desc, sizeof desc);
    return desc;
}

/* Identifies a view. */
typedef struct sward_view_id {
    uint32_t value;
} sward_view_id;

/* Adds a view, and shows its tiles at once unless it starts later. It fails if the views could show
 * more than SWARD_MAX_PLANTS. After its `end` the world removes it if `retire` is on, and otherwise
 * keeps it until you do. `id` may be NULL. */
SWARD_API sward_status sward_view_add(sward_world *world, const sward_view_desc *desc,
                                      sward_view_id *id, sward_error *error);

/* Replaces a view's description, from the next step on. If that moves it a little, the world
 * expects it to keep moving that way, and makes the tiles ahead of it a few at a time. It fails if
 * the views could then show more than SWARD_MAX_PLANTS. */
SWARD_API sward_status sward_view_update(sward_world *world, sward_view_id id,
                                         const sward_view_desc *desc, sward_error *error);

/* Removes a view. Later steps hide its tiles. */
SWARD_API sward_status sward_view_remove(sward_world *world, sward_view_id id, sward_error *error);

/* Gets the description that a view was last given. `desc` must have come from
 * sward_view_defaults(). */
SWARD_API sward_status sward_view_get(const sward_world *world, sward_view_id id,
                                      sward_view_desc *desc, sward_error *error);

/* Finds the view called `entry_name`, or the first remaining copy of a repeated one. */
SWARD_API sward_status sward_view_find(const sward_world *world, const char *entry_name,
                                       sward_view_id *id, sward_error *error);

#endif
