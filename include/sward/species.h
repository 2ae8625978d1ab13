/* Kinds of plant. Every world has grass_small, grass_medium, grass_large, grass_very_large,
 * flower, vine, bamboo and tree. */
#ifndef SWARD_SPECIES_H
#define SWARD_SPECIES_H

#include "mesh.h"

typedef struct sward_species_desc {
    size_t struct_size;
    const char *name;
    const char *asset; /* the host's own model, passed through to snapshots; may be NULL */
    double height;     /* metres, at scale 1 */
    double frequency;  /* undamped, in Hz */
    double damping;    /* ratio to critical */
    double max_bend;   /* share of the height, at most 1 */
    double wind_response, bend_response, shock_response; /* 0 is immune */
    double recovery_delay;                               /* seconds that a bender's press lasts */
    double break_speed, break_shock;                     /* 0 is never */
    double ignition_chance;                              /* at each attempt */
    double burn_time;
    double spread_radius, spread_interval;
    double wind_shift;           /* metres per m/s */
    double slope_shift;          /* metres per unit of gradient */
    double regrow_time;          /* 0 is never */
    const sward_mesh_desc *mesh; /* for export, scaled to `height`; NULL is a tuft of grass */
} sward_species_desc;

SWARD_DEFAULTS(species)

/* The value in the plants' `species` column. */
typedef struct sward_species_id {
    uint32_t value;
} sward_species_id;

/* Overwrites `desc`, which came from sward_species_defaults(), with a built-in species. A name or
 * an asset that it already has is kept. */
SWARD_API sward_status sward_species_base(sward_species_desc *desc, const char *builtin,
                                          sward_error *error);

/* Adds a species under the next free number. `id` may be NULL. */
SWARD_API sward_status sward_species_add(sward_world *world, const sward_species_desc *desc,
                                         sward_species_id *id, sward_error *error);

/* Changes the species called `desc->name`, and so all its plants, from the next step on. */
SWARD_API sward_status sward_species_update(sward_world *world, const sward_species_desc *desc,
                                            sward_error *error);

/* It must have no plants or forests. Its name is free again, but its number is not. */
SWARD_API sward_status sward_species_remove(sward_world *world, sward_species_id id,
                                            sward_error *error);

SWARD_API sward_status sward_species_find(const sward_world *world, const char *name,
                                          sward_species_id *id, sward_error *error);

/* Those that have been removed too. */
SWARD_API size_t sward_species_count(const sward_world *world);

/* NULL for an id that is unknown or removed. Valid until a species changes or a state is restored.
 */
SWARD_API const sward_species_desc *sward_species_get(const sward_world *world,
                                                      sward_species_id id);

#endif
