/* Adding and removing plants, a patch at a time. Read their state from the "plants" table (see
 * tables.h), or copy it for drawing with render.h. */
#ifndef SWARD_PLANTS_H
#define SWARD_PLANTS_H

#include "basics.h"

/* The most plants that one world can hold in memory. Tiled plants count only while awake. */
#define SWARD_MAX_PLANTS 100000000

/* The values of the table's "state" column. */
enum {
    SWARD_IDLE = 0,      /* Only the wind acts on the plant. */
    SWARD_BENDING = 1,   /* A bender or an explosion is pushing it, or it is still held down. */
    SWARD_RESTORING = 2, /* It is swinging back after a push. */
    SWARD_BROKEN = 3,    /* It has snapped, and is falling or lying on the ground. */
    SWARD_CUT = 4        /* Only stubble is left, which does not sway, and is no fuel or cover. */
};

/* The values of the table's "fire" column. */
enum {
    SWARD_UNBURNT = 0,
    SWARD_BURNING = 1,
    SWARD_BURNT = 2 /* The plant has burnt out, or rain has put it out. */
};

/* Plants at explicit positions, as parallel arrays of `count` values. Every array but `x` and `z`
 * may be NULL to use its default. To use the default for one plant, put SWARD_AUTO in `y`, `scale`
 * or `yaw`, or NULL in `species`. */
typedef struct sward_plant_list {
    size_t count;
    const float *x, *y, *z;     /* The base of the stem. By default, y is on the ground. */
    const float *scale;         /* By default, it is drawn from the description's `scale`. */
    const float *yaw;           /* The rotation about +Y in degrees. By default, it is random. */
    const char *const *species; /* Names of species. The default is the description's `species`. */
    const uint8_t *state; /* SWARD_IDLE (default), SWARD_CUT, or SWARD_BROKEN toward its yaw. */
    const uint8_t *fire;  /* SWARD_UNBURNT (the default) or SWARD_BURNT. */
} sward_plant_list;

/* One species of a mix. Its share of the plants is its weight over the sum of the weights. */
typedef struct sward_species_weight {
    const char *species;
    double weight;
} sward_species_weight;

/* A patch of plants. Choose how they are placed by setting exactly one of `positions`, `grid`,
 * `count`, `density` and `spacing`. The last four generate positions within `area`, and keep out of
 * water, crossings and solid shelters, and with the world's `occlusion` out of static bodies. */
typedef struct sward_plants_desc {
    size_t struct_size;
    /* Optional. A name must be unique among the world's patches. It makes the patch's random
     * numbers independent of what else is added. */
    const char *name;
    const char *species; /* The name of a built-in or added species. */
    sward_range scale;   /* The range of each plant's random scale, which multiplies its height. */
    double moisture;     /* Lowers the chance to ignite, from 0 (dry) to 1 (never ignites). */
    sward_plant_list positions; /* Places exactly these plants. */
    double grid;       /* Places a plant at the centre of each square of this size, in metres. */
    int32_t count;     /* Places this many plants uniformly at random. -1 means unset. */
    double density;    /* Places this many plants per m^2 uniformly at random. */
    double spacing;    /* Fills the area at random, with plants at least this many metres apart. */
    sward_area area;   /* Where generated plants go. The default is the whole world. */
    double max_slope;  /* Generated plants keep off ground that is steeper, in degrees. */
    double clump;      /* Gathers generated plants, from 0 (evenly spread) to 1 (only in clumps). */
    double clump_size; /* The typical width of a clump, in metres. */
    sward_own_seed seed; /* An optional seed for the placing. */
    sward_repeat repeat; /* Repeats the placing on a grid. Its `delay` must be 0. */

    /* Generated plants keep out of these areas, which `repeat` does not move. */
    const sward_area *exclude;
    size_t exclude_count;
    sward_range altitude; /* Generated plants keep to ground at these heights, in metres. */
    /* In place of `species`, gives each plant one of these at random. Their order has no effect. */
    const sward_species_weight *mix;
    size_t mix_count;
    uint64_t user; /* The host's own value, which each of the plants gives back. */

    /* Makes the plants only where they are needed, in squares of this size in metres. It needs
     * `grid`, `density` or `spacing`; see docs/large-worlds.md. */
    double tile;
} sward_plants_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_plants_init(sward_plants_desc *desc, size_t struct_size);
static inline sward_plants_desc sward_plants_defaults(void) {
    sward_plants_desc desc;
    sward_plants_init(&desc, sizeof desc);
    return desc;
}

/* Identifies a patch. This is separate from the ids of the plants in it. */
typedef struct sward_patch_id {
    uint32_t value;
} sward_patch_id;

/* A patch is the plants that one call to sward_plants_add made, or the trees of one forest. A tiled
 * patch has `count` ids, of which only some belong to plants. */
typedef struct sward_patch {
    sward_patch_id id;
    uint32_t first_id; /* The patch's i-th plant has the id `first_id + i`. */
    uint32_t count;    /* How many plants it has. */
} sward_patch;

/* Places a new patch of plants, and describes it in `patch`, which may be NULL. */
SWARD_API sward_status sward_plants_add(sward_world *world, const sward_plants_desc *desc,
                                        sward_patch *patch, sward_error *error);

/* Replaces a patch's description, and describes the result in `patch`, which may be NULL. The patch
 * keeps its id, its name and its random stream. The call fails for the trees of a forest.
 *
 * If `desc` puts the same plants at the same positions, and lists no `state` or `fire`, the plants
 * keep their ids and their state, and take the new scale, yaw and moisture. Otherwise they are
 * replaced by new plants with new ids, as tiled plants also are if `scale` or `tile` changes. */
SWARD_API sward_status sward_plants_update(sward_world *world, sward_patch_id id,
                                           const sward_plants_desc *desc, sward_patch *patch,
                                           sward_error *error);

/* Removes a patch and its plants. The rows of later patches move up, which takes time in proportion
 * to their number. The call fails for the trees of a forest; remove the forest instead. */
SWARD_API sward_status sward_plants_remove(sward_world *world, sward_patch_id id,
                                           sward_error *error);

/* Finds the patch called `name`. The call fails if there is none. */
SWARD_API sward_status sward_patch_find(const sward_world *world, const char *name,
                                        sward_patch *patch, sward_error *error);

/* Lists the untiled patches in the order of their rows, and then the tiled ones. Call it with index
 * 0, 1, ... until it returns false. */
SWARD_API bool sward_patch_at(const sward_world *world, size_t index, sward_patch *patch);

/* Finds the row of the "plants" table that holds the plant with this id. The row stays the same
 * until a patch is updated or removed, but that of a tiled plant may change in any step. The call
 * fails for an unknown or removed plant, and for a tiled one that no view shows. */
SWARD_API sward_status sward_plant_row(const sward_world *world, uint32_t id, size_t *row,
                                       sward_error *error);

/* Validates `desc` and estimates how many plants it would add, without placing any. With a
 * `tile` that is 0, since such plants take no rows until they are needed. */
SWARD_API sward_status sward_plants_estimate(sward_world *world, const sward_plants_desc *desc,
                                             size_t *count, sward_error *error);

/* Reserves memory for a total of `count` plants, so that adding patches need not reallocate the
 * table's columns. */
SWARD_API sward_status sward_plants_reserve(sward_world *world, size_t count, sward_error *error);

#endif
