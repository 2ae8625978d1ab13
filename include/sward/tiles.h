/* What a world's tiled plants amount to, and what state their tiles are in. docs/large-worlds.md
 * explains tiles. Which of them are awake never affects play, and may differ between peers. */
#ifndef SWARD_TILES_H
#define SWARD_TILES_H

#include "plants.h"

/* Totals over a world's tiled patches. */
typedef struct sward_tile_summary {
    size_t struct_size;
    uint64_t plants;
    bool is_estimate; /* Whether `plants`, and so the metric of that name, is only an estimate. */
    uint64_t tiles, awake, shown, asleep; /* The shown tiles are among those that are awake. */

    /* The ids that all patches have taken, tiled or not, and the most that a world has. */
    uint64_t ids_used, id_limit;

    /* About the most rows that the views can show, if all are active and apart, and their bytes. */
    uint64_t view_rows, view_bytes;
} sward_tile_summary;

/* Both give an empty struct. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_tile_summary_init(sward_tile_summary *summary, size_t struct_size);
static inline sward_tile_summary sward_tile_summary_defaults(void) {
    sward_tile_summary summary;
    sward_tile_summary_init(&summary, sizeof summary);
    return summary;
}

/* Fills in `summary`, which must have come from sward_tile_summary_defaults(). */
SWARD_API sward_status sward_tile_summary_get(const sward_world *world, sward_tile_summary *summary,
                                              sward_error *error);

/* The state of a tile that takes memory. An untouched one takes none. */
typedef enum sward_tile_state {
    SWARD_TILE_ASLEEP = 0, /* It is stored as its difference from new. */
    SWARD_TILE_AWAKE = 1,  /* Play needs it, or a view is coming. */
    SWARD_TILE_SHOWN = 2   /* It is awake, and its plants are in the "plants" table. */
} sward_tile_state;

/* Receives the state of one tile, and its north-west and south-east corners. */
typedef void sward_tile_state_visitor(void *context, sward_tile_state state, sward_vec2 min,
                                      sward_vec2 max);

/* Calls `visit` for each tile that takes memory, in the order of the states, for debug drawing.
 * `visit` must not change the world. */
SWARD_API void sward_world_tiles(const sward_world *world, sward_tile_state_visitor *visit,
                                 void *context);

/* The `row` of a tile that is no longer shown. */
#define SWARD_TILE_LEFT SIZE_MAX

/* Receives a tile's id, and its row in the "tiles" table or SWARD_TILE_LEFT. */
typedef void sward_tile_change_visitor(void *context, uint32_t id, size_t row);

/* Reports what has changed since the host copied the column "tiles.id" into `known`, which has
 * `count` ids. It calls `visit` for each tile that has left, and then for each that has come into
 * view. Any number of steps, or a rollback, may lie between the copy and this call. */
SWARD_API sward_status sward_tiles_compare(const sward_world *world, const uint32_t *known,
                                           size_t count, sward_tile_change_visitor *visit,
                                           void *context, sward_error *error);

#endif
