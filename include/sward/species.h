/* A species holds the parameters that all plants of one kind share. Every world starts with the
 * built-in species grass_small, grass_medium, grass_large, grass_very_large, flower, vine, bamboo
 * and tree. docs/models.md and docs/fire.md have the formulas that use the parameters. */
#ifndef SWARD_SPECIES_H
#define SWARD_SPECIES_H

#include "mesh.h"

/* Makes burning plants throw brands, which fly downwind and start spot fires. docs/fire.md
 * describes how. Keep the defaults of sward_species_defaults(), and set members one by one. */
typedef struct sward_embers {
    bool given;         /* Set this to turn them on. */
    double rate;        /* Brands a second from each burning plant, in a wind of 10 m/s or more. */
    double distance;    /* How far they fly on average in a wind of 10 m/s, in metres. */
    double chance;      /* The probability that one ignites the dry plant that it lands by. */
    double reserved[4]; /* Room for the members of later releases. Leave it as it is. */
} sward_embers;

/* The published head speeds of grass fires (see docs/fire.md). */
typedef enum sward_named_curve {
    SWARD_CURVE_UNNAMED = 0,
    SWARD_CURVE_NATURAL_GRASS = 1,
    SWARD_CURVE_CUT_GRASS = 2 /* Cut or grazed. */
} sward_named_curve;

/* The value of a sward_wind_curve at one wind speed. */
typedef struct sward_curve_point {
    double wind; /* In m/s. */
    double value;
} sward_curve_point;

/* A number that may depend on the wind's speed. Set one of `points`, `constant` and `named`, and
 * leave the rest zero. With none of them, the curve is not given. */
typedef struct sward_wind_curve {
    /* In order of rising wind. The curve is straight between them, and level beyond the ends. */
    const sward_curve_point *points;
    size_t count;
    double constant;
    sward_named_curve named;
    int32_t reserved; /* Must be 0. */
} sward_wind_curve;

/* A species. Its plants sway as damped springs. A plant's bend is the horizontal offset of its tip,
 * as a fraction of its height. */
typedef struct sward_species_desc {
    size_t struct_size;
    const char *name; /* Required. It must be unique among the world's species. */
    /* The name of the host's own model, or NULL. It is copied to output files. */
    const char *asset;
    double height; /* The height at scale 1, in metres. */

    double frequency; /* The undamped natural frequency in Hz. */
    double damping;   /* The damping ratio. Below 1 the plant oscillates, and above 1 it creeps. */
    double max_bend;  /* The largest bend, from 0 to 1. */
    /* The sensitivity to wind. At 1, a wind of 10 m/s bends the plant to half of `max_bend`. 0
     * makes it immune. */
    double wind_response;
    double bend_response;  /* The sensitivity to benders. 0 makes it immune. */
    double shock_response; /* The sensitivity to explosions. 0 makes it immune. */
    double recovery_delay; /* Seconds that it stays down after a bender, which leaves a trail. */
    double break_speed;    /* The wind speed above which it breaks, in m/s. 0 means never. */
    double break_shock;    /* The local strength of an explosion that breaks it. 0 means never. */

    double ignition_chance; /* The probability that one ignition attempt sets it on fire. */
    double burn_time;       /* How long it burns, in seconds. */
    double spread_radius;   /* How far its flames reach at scale 1, in metres. */
    double spread_interval; /* Seconds between its attempts to ignite its neighbours. */
    double wind_shift;      /* Moves that reach downwind, in metres per m/s of wind. */
    double slope_shift;     /* Moves that reach uphill, in metres per unit of gradient. */
    double regrow_time;     /* Seconds until a burnt or broken plant grows back. 0 means never. */

    /* Its mesh in exports, scaled to `height`. NULL is a grass tuft. */
    const sward_mesh_desc *mesh;

    /* The radius of its trunk at scale 1, in metres. A standing plant with a trunk is solid, and 0
     * means none. "tree" has SWARD_AUTO, which is 0 in version 1 and 0.25 in version 2. */
    double trunk_radius;
    /* If true, a plant that is broken or cut becomes a capsule body (see trunks.h). */
    bool fall_as_body;

    /* The share of sight that one plant stops, on a line that touches its crown (see visibility.h).
     * The crown is an upright cylinder round the stem, which reaches up to its tip. */
    double opacity;
    double crown_radius; /* In metres at scale 1. SWARD_AUTO means 0.3 times `height`. */
    double crown_base;   /* The share of the height that is below the crown. */

    sward_embers embers;

    /* The speed of a fire's head in m/s. If it is given, fire crosses these plants as a front at
     * that speed, and `spread_radius` is only the widest gap that it crosses. */
    sward_wind_curve spread_speed;
    /* The fire's length over its breadth. If it is not given, it is that of a grass fire. */
    sward_wind_curve spread_shape;
    double fuel_moisture; /* For a named curve: the dead grass's water, over its dry weight. */
    double curing;        /* For a named curve: the share of the grass that is dead. */

    /* How much it keeps swaying in a steady wind, as a share of its lean. It cannot affect play.
     * [0; 0.4] */
    double flutter;
} sward_species_desc;

/* Both give the default description. C and C++ use `_defaults`, and bindings use `_init`. */
SWARD_API void sward_species_init(sward_species_desc *desc, size_t struct_size);
static inline sward_species_desc sward_species_defaults(void) {
    sward_species_desc desc;
    sward_species_init(&desc, sizeof desc);
    return desc;
}

/* Identifies a species. `value` is what the "species" column of the "plants" table holds. */
typedef struct sward_species_id {
    uint32_t value;
} sward_species_id;

/* Fills `desc` with the parameters of a built-in species, as a starting point for your own. `desc`
 * must have come from sward_species_defaults(). It keeps any name or asset that it already has. The
 * call fails if `builtin` is not the name of a built-in species. */
SWARD_API sward_status sward_species_base(sward_species_desc *desc, const char *builtin,
                                          sward_error *error);

/* Adds a species under the next unused id. `id` may be NULL. */
SWARD_API sward_status sward_species_add(sward_world *world, const sward_species_desc *desc,
                                         sward_species_id *id, sward_error *error);

/* Replaces the parameters of the species called `desc->name`. All its plants follow them from the
 * next step on. A plant that is burning keeps the times of its burnout and of its next attempt to
 * spread. The ignitions that are due take on a new `spread_speed` at the next whole second. */
SWARD_API sward_status sward_species_update(sward_world *world, const sward_species_desc *desc,
                                            sward_error *error);

/* Removes a species. The call fails if any plant or forest still uses it. Its name can be used
 * again, but its id is never reused. */
SWARD_API sward_status sward_species_remove(sward_world *world, sward_species_id id,
                                            sward_error *error);

/* Finds the species called `name`. The call fails if there is none. */
SWARD_API sward_status sward_species_find(const sward_world *world, const char *name,
                                          sward_species_id *id, sward_error *error);

/* Returns how many species the world has had, including removed ones. Every id is below this. */
SWARD_API size_t sward_species_count(const sward_world *world);

/* Returns a species' description, or NULL if the id is unknown or removed. The world owns the
 * description, which is valid until a species changes or a save or checkpoint is restored. */
SWARD_API const sward_species_desc *sward_species_get(const sward_world *world,
                                                      sward_species_id id);

#endif
