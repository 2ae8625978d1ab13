/* A world's species: their descriptions, and the constants that are derived from them. */
#ifndef SWARD_PLANTS_SPECIES_H
#define SWARD_PLANTS_SPECIES_H

#include "base/hash_map.h"
#include "mesh/mesh_fields.h"
#include "plants/damped_spring.h"
#include "plants/flutter.h"
#include "plants/optical_depth.h"
#include "plants/spread_curves.h"
#include "state/fields.h"
#include "state/state_hash.h"

#include <sward/species.h>
#include <sward/world.h>

#define DEFAULT_EMBER_RATE 0.02
#define DEFAULT_EMBER_DISTANCE 10
#define DEFAULT_EMBER_CHANCE 0.5

extern const FieldTable sward_species_fields;

/* The array ends with an entry whose name is NULL. Its entries do not set `struct_size`. */
extern const sward_species_desc sward_builtin_species[];

static inline const sward_mesh_desc *species_mesh(const sward_species_desc *desc) {
    return desc->mesh ? desc->mesh : &sward_mesh_presets[SWARD_MESH_GRASS];
}

/* Validates and copies a mesh description, which may be the caller's own or one of the presets. */
sward_status sward_species_import_mesh(const sward_mesh_desc *user_desc, sward_mesh_desc *mesh,
                                       sward_error *error);

/* A species, with its parameters converted for the kernels at the world's step rate. */
typedef struct Species {
    sward_species_desc *desc; /* owned, in one allocation with its strings and mesh */
    DampedSpring spring;
    Flutter flutter;
    GrassFactors grass_factors;
    bool has_spread_speed; /* fire crosses it as a front, and not by rolls */
    float height, trunk_radius;
    float crown_radius, crown_bottom; /* in metres at scale 1 */
    OpticalDepth optical_depth;       /* of one crown */
    float reach; /* how far from its stem a search must find a plant of scale 1, in metres */
    float max_bend;
    float max_lean;   /* just under max_bend, so that rounding cannot exceed it */
    float compliance; /* multiplies a wind speed in m/s to give wind_lean's load factor */
    float bend_response, shock_response;
    float break_speed, break_shock;
    float hold_steps;     /* `recovery_delay` in steps */
    float settling_steps; /* the spring's settling time in steps */
    float fall_per_step;  /* how much the square root of `fall` grows per step */
    uint32_t id;          /* what hosts and the `species` column call it */
    CachedHash hash;      /* its part of the state hash */
} Species;

static inline bool species_is_flammable(const Species *species) {
    return species->desc->ignition_chance > 0;
}

/* Returns the chance that one attempt ignites a dry plant. */
static inline double species_ignition_chance(const Species *species) {
    double chance = species->desc->ignition_chance;
    return species->has_spread_speed && chance > 0 ? 1 : chance;
}

/* The species that exist now. An id is never reused, whereas an index into `species` goes down when
 * an earlier species is removed. */
typedef struct SpeciesTable {
    ARRAY(Species) species; /* in the order of their ids */
    HashMap by_name;        /* gives the id */
    uint32_t next_id;
    int32_t rate, version;  /* the world's */
    double min_regrow_time; /* the least nonzero `regrow_time` */
} SpeciesTable;

static inline SpeciesTable empty_species_table(const sward_world_desc *world) {
    return (SpeciesTable){
        .rate = world->rate, .version = world->version, .min_regrow_time = SWARD_NEVER};
}

/* Creates a table of the built-in species and the world's own, sorted by name. A given species
 * replaces a built-in of the same name. Release the table even if this fails. */
sward_status sward_species_table_init(SpeciesTable *species_table, Memory *memory,
                                      const sward_world_desc *world, sward_error *error);
void sward_species_table_release(SpeciesTable *species_table, Memory *memory);

sward_status sward_species_table_add(SpeciesTable *species_table, Memory *memory,
                                     const sward_species_desc *user_desc, sward_error *error);

/* What an update did to a species. */
typedef struct SpeciesUpdate {
    uint32_t index;
    bool has_new_interval; /* its `spread_interval` has changed */
    bool is_resized;       /* its `height` or its `trunk_radius` has changed */
    float old_trunk_radius;
} SpeciesUpdate;

sward_status sward_species_table_update(SpeciesTable *species_table, Memory *memory,
                                        const sward_species_desc *user_desc, SpeciesUpdate *update,
                                        sward_error *error);

void sward_species_table_remove(SpeciesTable *species_table, Memory *memory,
                                uint32_t species_index);

/* Finds a species by binary search. Returns NULL if the id is unknown or removed. */
const Species *sward_species_by_id(const SpeciesTable *species_table, uint32_t id);

static inline uint32_t species_index_of(const SpeciesTable *species_table, const Species *species) {
    ASSERT(species);
    return (uint32_t)(species - species_table->species.items);
}

/* Finds a species by name, ignoring case for built-ins. An error is reported at `key`. */
sward_status sward_species_table_find(const SpeciesTable *species_table, const char *name,
                                      uint32_t *species_index, const char *key, sward_error *error);

/* Returns the built-in species of that name, ignoring case, or NULL. */
const sward_species_desc *sward_find_builtin_species(const char *name);

#endif
