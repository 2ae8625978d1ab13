/* Acting on single plants: by id, or in an area. An act takes effect at once, and its events come
 * first in the next step's table, in the order of the plants' ids. */
#ifndef SWARD_PLANT_ACTS_H
#define SWARD_PLANT_ACTS_H

#include "events.h"
#include "plant_queries.h"

/* An act skips the plants that it does not apply to, which is no error. */
typedef enum sward_act {
    SWARD_ACT_UNSET = -1, /* The default, which you must replace. */
    /* Lights an unburnt plant, however wet rain has left it. It skips one that is cut, and one that
     * can never burn because its `ignition_chance` is 0 or its `moisture` is 1. */
    SWARD_ACT_IGNITE = 0,
    SWARD_ACT_EXTINGUISH = 1, /* Puts out a burning plant, or cancels its due ignition. */
    SWARD_ACT_WET = 2,        /* Soaks a plant, and puts it out if it is burning. */
    SWARD_ACT_BREAK = 3,      /* Breaks a standing plant that is not burnt. */
    SWARD_ACT_CUT = 4,        /* Cuts a standing or broken plant that is not burnt. */
    SWARD_ACT_REGROW = 5      /* Puts out a burning plant, and makes a damaged one new. */
} sward_act;

/* What to do to plants, and who does it. */
typedef struct sward_act_desc {
    size_t struct_size;
    sward_act act;
    const sward_plant_filter *filter; /* Optional. Only the plants that it lets through. */

    /* The yaw toward which broken or cut plants fall, in degrees. With SWARD_AUTO they fall away
     * from the centre of an area that is a circle, and otherwise each falls its own random way. */
    double direction;
    double dry_time; /* How long soaked plants take to dry, in seconds. */

    /* Optional. Who did it, such as a walker. Events give it as their "other", and so do those of
     * the plants that a fire spreads to. */
    sward_list cause_table;
    uint32_t cause_id;
} sward_act_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_act_init(sward_act_desc *desc, size_t struct_size);
static inline sward_act_desc sward_act_defaults(void) {
    sward_act_desc desc;
    sward_act_init(&desc, sizeof desc);
    return desc;
}

/* Acts on one plant, with the default description. */
SWARD_API sward_status sward_plant_act(sward_world *world, uint32_t id, sward_act act,
                                       sward_error *error);

/* Acts on the plants with these ids, such as the result of a query. Their order and any repeats
 * make no difference, but an unknown id fails the whole call. `affected`, which may be NULL, gets
 * the number of plants that the act applied to. */
SWARD_API sward_status sward_plants_act(sward_world *world, const sward_act_desc *desc,
                                        const uint32_t *ids, size_t id_count, size_t *affected,
                                        sward_error *error);

/* The same for the plants whose roots are in an area. Where a mask's coverage is between 0 and 1,
 * it takes that share of the plants, and always the same ones.
 *
 * Any act wakes the tiles of its plants, and is refused if those have more than SWARD_MAX_PLANTS
 * ids. */
SWARD_API sward_status sward_plants_act_in_area(sward_world *world, const sward_act_desc *desc,
                                                sward_area area, size_t *affected,
                                                sward_error *error);

#endif
