/* Reading the plants of a whole region, for maps and tools. The "plants" table has tiled plants
 * only where a view is. A visit sees them everywhere, and neither wakes a tile nor allocates. */
#ifndef SWARD_PLANT_VISITS_H
#define SWARD_PLANT_VISITS_H

#include "plant_queries.h"

/* Which patches a visit covers. */
typedef enum sward_visited_patches {
    SWARD_VISIT_ALL = 0,
    SWARD_VISIT_UNTILED = 1,
    SWARD_VISIT_TILED = 2
} sward_visited_patches;

/* Chooses the plants to visit. The default is every plant of the world. */
typedef struct sward_visit_desc {
    size_t struct_size;
    sward_vec2 min, max; /* The rectangle that holds their roots, edges included. */
    sward_visited_patches patches;

    /* If this is above 0, tiled plants are thinned evenly, so that at most about this many are
     * made. Untiled plants are never thinned. */
    double limit;
} sward_visit_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_visit_init(sward_visit_desc *desc, size_t struct_size);
static inline sward_visit_desc sward_visit_defaults(void) {
    sward_visit_desc desc;
    sward_visit_init(&desc, sizeof desc);
    return desc;
}

/* Some nearby plants, as arrays of `count` values that are named after the columns of the "plants"
 * table. A tiled plant that no view shows is upright, or lies flat if it is broken. */
typedef struct sward_plant_batch {
    size_t struct_size; /* The library sets it. */
    size_t count;
    const uint32_t *id, *species;
    const float *x, *y, *z, *yaw, *scale, *bend_x, *bend_z, *dissolve, *fall;
    const uint8_t *state, *fire;

    /* How many plants each one stands for. It is 1 unless they have been thinned, in which case
     * they are a sample of the ground from `min` to `max`. */
    double weight;
    sward_vec2 min, max;
} sward_plant_batch;

/* Receives one batch, which is valid only during the call. Return true to continue. */
typedef bool sward_plant_visitor(void *context, const sward_plant_batch *batch);

/* Calls `visit` for the chosen plants that pass `filter`, which may be NULL. Neither the plants nor
 * their order depends on which tiles are awake. `visit` must not change the world.
 *
 * The cost follows the plants that are made. A filter that leaves out new plants, as
 * SWARD_ONLY_BURNT does, makes only the tiles that have such changes. */
SWARD_API sward_status sward_plants_visit(const sward_world *world, const sward_visit_desc *desc,
                                          const sward_plant_filter *filter,
                                          sward_plant_visitor *visit, void *context,
                                          sward_error *error);

#endif
