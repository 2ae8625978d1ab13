/* Finding single plants. A query sees each plant's stem, which is the vertical segment from its
 * root to its full height, and never its bend. So peers agree on the results whatever they show.
 * A broken or cut plant keeps that stem; leave such plants out with a filter. A query's cost
 * follows the plants that are near it, and not the size of the world. */
#ifndef SWARD_PLANT_QUERIES_H
#define SWARD_PLANT_QUERIES_H

#include "land.h"
#include "plants.h"
#include "species.h"

/* The flags of a filter's `only`, in two groups. A plant must match one of the flags that are set
 * in each group, and a group with none set lets every plant through. */
enum {
    SWARD_ONLY_STANDING = 1, /* Neither broken nor cut, however it is bent or burnt. */
    SWARD_ONLY_BROKEN = 2,
    SWARD_ONLY_CUT = 4,

    SWARD_ONLY_UNBURNT = 8,
    SWARD_ONLY_BURNING = 16,
    SWARD_ONLY_BURNT = 32
};

/* Chooses among plants. The default filter, or NULL in place of one, lets every plant through. */
typedef struct sward_plant_filter {
    size_t struct_size;
    const sward_species_id *species; /* Only plants of these species, unless the count is 0. */
    size_t species_count;
    int32_t only; /* SWARD_ONLY_ flags, such as SWARD_ONLY_STANDING | SWARD_ONLY_UNBURNT. */
} sward_plant_filter;

/* Both give the default filter. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_plant_filter_init(sward_plant_filter *filter, size_t struct_size);
static inline sward_plant_filter sward_plant_filter_defaults(void) {
    sward_plant_filter filter;
    sward_plant_filter_init(&filter, sizeof filter);
    return filter;
}

/* The next three calls set `*count` to the number of plants that they find, and write their ids to
 * `ids` in ascending order. If the count is over `capacity`, they write only the lowest ids, which
 * is no failure. With a capacity of 0, `ids` may be NULL. A y may be SWARD_ON_GROUND. */

/* Finds the plants whose roots are within `radius` of `centre` horizontally, at any height. */
SWARD_API sward_status sward_plants_in_circle(const sward_world *world, sward_vec2 centre,
                                              double radius, const sward_plant_filter *filter,
                                              uint32_t *ids, size_t capacity, size_t *count,
                                              sward_error *error);

/* Finds the plants whose stems touch a box. `size` is its full extent along its own axes, and `yaw`
 * is the heading of its x axis in degrees. */
SWARD_API sward_status sward_plants_in_box(const sward_world *world, sward_vec3 centre,
                                           sward_vec3 size, double yaw,
                                           const sward_plant_filter *filter, uint32_t *ids,
                                           size_t capacity, size_t *count, sward_error *error);

/* Finds the plants whose stems come within `radius` of a segment. Equal ends make a sphere. */
SWARD_API sward_status sward_plants_in_capsule(const sward_world *world, sward_segment segment,
                                               double radius, const sward_plant_filter *filter,
                                               uint32_t *ids, size_t capacity, size_t *count,
                                               sward_error *error);

/* An id that no plant ever has. */
#define SWARD_NO_PLANT UINT32_MAX

/* Finds the plant whose root is horizontally nearest to `point`. A tie goes to the lower id. If no
 * plant is within `max_distance`, which may be SWARD_NEVER, the call succeeds with SWARD_NO_PLANT.
 * Its cost follows the plants that are nearer than the one that it finds. */
SWARD_API sward_status sward_plant_nearest(const sward_world *world, sward_vec2 point,
                                           double max_distance, const sward_plant_filter *filter,
                                           uint32_t *id, sward_error *error);

/* The condition of a plant that is neither broken nor cut, however it is bent. */
enum {
    SWARD_STANDING = SWARD_IDLE
};

/* What a game may ask about one plant. None of it depends on bends. */
typedef struct sward_plant_info {
    size_t struct_size;
    sward_species_id species;
    sward_patch_id patch;
    sward_vec3 root;
    double scale;
    double height;     /* Its height when it stands, in metres. */
    int32_t condition; /* SWARD_STANDING, SWARD_BROKEN or SWARD_CUT. */
    int32_t fire;      /* SWARD_UNBURNT, SWARD_BURNING or SWARD_BURNT. */
    double wetness;    /* From 0 (dry) to 1 (soaked). */
    uint64_t user;     /* The `user` of its patch or forest. */
} sward_plant_info;

/* Both give an empty struct. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_plant_info_init(sward_plant_info *info, size_t struct_size);
static inline sward_plant_info sward_plant_info_defaults(void) {
    sward_plant_info info;
    sward_plant_info_init(&info, sizeof info);
    return info;
}

/* Describes a plant. `info` must have come from sward_plant_info_defaults(). The call fails for an
 * unknown or removed plant. */
SWARD_API sward_status sward_plant_info_get(const sward_world *world, uint32_t id,
                                            sward_plant_info *info, sward_error *error);

#endif
