/* Placing plants. Read them back from the "plants" table (tables.h). */
#ifndef SWARD_PLANTS_H
#define SWARD_PLANTS_H

#include "basics.h"

#define SWARD_MAX_PLANTS 100000000

/* The `state` column. */
enum {
    SWARD_IDLE = 0,
    SWARD_BENDING = 1,
    SWARD_RESTORING = 2,
    SWARD_BROKEN = 3
};

/* The `fire` column. */
enum {
    SWARD_UNBURNT = 0,
    SWARD_BURNING = 1,
    SWARD_BURNT = 2
};

/* Plants at given spots: arrays of `count` values. All but x and z may be NULL, and single values
 * in them SWARD_AUTO or NULL, which gives the ground, the entry's scale, a random yaw and the
 * entry's species. */
typedef struct sward_plant_list {
    size_t count;
    const float *x, *y, *z;
    const float *scale, *yaw;
    const char *const *species;
    const uint8_t *state; /* SWARD_IDLE, or SWARD_BROKEN and lying the way of its yaw */
    const uint8_t *fire;  /* SWARD_UNBURNT or SWARD_BURNT */
} sward_plant_list;

/* Set exactly one of positions, grid, count, density and spacing. */
typedef struct sward_plants_desc {
    size_t struct_size;
    const char *name; /* keys the entry's random draws; may be NULL */
    const char *species;
    sward_range scale;
    double moisture; /* 0 is dry; 1 never catches */
    sward_plant_list positions;
    double grid;    /* metres between rows */
    int32_t count;  /* uniformly random */
    double density; /* uniformly random, per m2 */
    double spacing; /* random, and at least this many metres apart */
    sward_area area;
    double max_slope;  /* degrees */
    double clump;      /* 0 is even; 1 grows only in patches */
    double clump_size; /* metres across a patch */
    sward_own_seed seed;
    sward_repeat repeat;
} sward_plants_desc;

SWARD_DEFAULTS(plants)

typedef struct sward_patch_id {
    uint32_t value;
} sward_patch_id;

/* The plants of one entry, or the trees of one forest. Its i-th plant has the id `first_id + i`. */
typedef struct sward_patch {
    sward_patch_id id;
    uint32_t first_id;
    uint32_t count;
} sward_patch;

/* `patch` may be NULL, here and in an update. */
SWARD_API sward_status sward_plants_add(sward_world *world, const sward_plants_desc *desc,
                                        sward_patch *patch, sward_error *error);

/* The patch keeps its id, name and random draws. If the description puts the same plants on the
 * same spots, and lists no `state` or `fire`, they go on as they were with its scale, yaw and
 * moisture. If not, they are planted afresh under new ids. */
SWARD_API sward_status sward_plants_update(sward_world *world, sward_patch_id id,
                                           const sward_plants_desc *desc, sward_patch *patch,
                                           sward_error *error);

/* The rows of later patches move up, which takes time in proportion to them. */
SWARD_API sward_status sward_plants_remove(sward_world *world, sward_patch_id id,
                                           sward_error *error);

SWARD_API sward_status sward_patch_find(const sward_world *world, const char *name,
                                        sward_patch *patch, sward_error *error);

/* Lists the patches in the order of their rows: call with index 0, 1, ... until it returns false.
 */
SWARD_API bool sward_patch_at(const sward_world *world, size_t index, sward_patch *patch);

/* Its row in the "plants" table, which holds until a patch is updated or removed. */
SWARD_API sward_status sward_plant_row(const sward_world *world, uint32_t id, size_t *row,
                                       sward_error *error);

/* Checks `desc` and tells about how many plants it would add, without placing them. */
SWARD_API sward_status sward_plants_estimate(sward_world *world, const sward_plants_desc *desc,
                                             size_t *count, sward_error *error);

/* Makes room for `count` plants in all, which saves moving the columns as entries are added. */
SWARD_API sward_status sward_plants_reserve(sward_world *world, size_t count, sward_error *error);

#endif
