/* The species table: adding, updating, removing and finding species. */
#include "plants/species.h"

#include "base/hash.h"
#include "base/suggestion.h"
#include "base/text.h"
#include "math/elementary.h"

#include <stdlib.h>

/* The wind speed in m/s that gives half the full lean when `wind_response` is 1. */
#define REFERENCE_WIND_SPEED 10

/* The time in seconds that a plant 1 m tall takes to topple. It scales with the square root of the
 * height. */
#define FALL_TIME 0.7

/* The default radius of a crown, as a share of the height. */
#define CROWN_RADIUS_RATIO 0.3

#define MAX_SETTLING_TIME 60 /* seconds */

/* Returns the time in seconds for the spring's slowest mode to decay to e^-4, or about 2%. */
static double settling_time(const sward_species_desc *desc) {
    double damping = desc->damping;
    /* The decay rate over the natural angular frequency. A `damping` above 1 is overdamped. */
    double decay = damping <= 1 ? damping : 1 / (damping + square_root(damping * damping - 1));
    return 4 / maxd(2 * PI * desc->frequency * decay, 4.0 / MAX_SETTLING_TIME);
}

sward_status sward_species_import_mesh(const sward_mesh_desc *user_desc, sward_mesh_desc *mesh,
                                       sward_error *error) {
    for (size_t i = 0; i < PRESET_COUNT; i++)
        if (user_desc == &sward_mesh_presets[i]) {
            *mesh = *user_desc;
            mesh->struct_size = sizeof *mesh;
            return SWARD_OK;
        }
    return sward_desc_import(&sward_mesh_fields, user_desc, mesh, error) == SWARD_OK
               ? SWARD_OK
               : REJECT_NESTED(error, "species");
}

/* Copies a description, with its strings and its mesh, into one allocation. */
static sward_status pack_desc(const sward_species_desc *desc, Memory *memory,
                              sward_species_desc **packed, sward_error *error) {
    bool has_own_mesh = desc->mesh != NULL;
    sward_mesh_desc mesh;
    if (has_own_mesh)
        TRY(sward_species_import_mesh(desc->mesh, &mesh, error));

    size_t size = sward_desc_packed_size(&sward_species_fields, desc);
    *packed = sward_allocate(memory, 1, size + has_own_mesh * sizeof mesh);
    if (!*packed)
        return NO_MEMORY(error);
    sward_desc_pack(&sward_species_fields, desc, *packed);
    if (has_own_mesh)
        (*packed)->mesh = memcpy((char *)*packed + size, &mesh, sizeof mesh);
    return SWARD_OK;
}

static sward_status init_species(Species *species, uint32_t id, const SpeciesTable *species_table,
                                 Memory *memory, const sward_species_desc *desc,
                                 sward_error *error) {
    sward_species_desc *packed;
    TRY(pack_desc(desc, memory, &packed, error));
    sward_fields_resolve(&sward_species_fields, packed, species_table->version);
    double rate = species_table->rate;
    double crown_radius =
        desc->crown_radius == SWARD_AUTO ? CROWN_RADIUS_RATIO * desc->height : desc->crown_radius;
    /* `max_bend` is shrunk so that rounding to float cannot exceed the described limit. `max_lean`,
     * the furthest that a force pulls, is shrunk more so that it stays within `max_bend`. */
    *species =
        (Species){.desc = packed,
                  .id = id,
                  .spring = sward_damped_spring(desc->frequency, desc->damping, 1 / rate),
                  .grass_factors = sward_grass_factors(desc),
                  .has_spread_speed = curve_is_given(&desc->spread_speed),
                  .height = (float)desc->height,
                  .trunk_radius = (float)packed->trunk_radius,
                  .crown_radius = (float)crown_radius,
                  .crown_bottom = (float)(desc->crown_base * desc->height),
                  .optical_depth = depth_from_opacity(desc->opacity),
                  .reach = (float)maxd(packed->trunk_radius, crown_radius),
                  .max_bend = (float)(desc->max_bend * (1 - 1e-6)),
                  .max_lean = (float)(desc->max_bend * (1 - 1e-5)),
                  .compliance = (float)(desc->wind_response / REFERENCE_WIND_SPEED),
                  .bend_response = (float)desc->bend_response,
                  .shock_response = (float)desc->shock_response,
                  .break_speed = (float)desc->break_speed,
                  .break_shock = (float)desc->break_shock,
                  .hold_steps = (float)round_to_int(desc->recovery_delay * rate),
                  .settling_steps = (float)ceil_to_int(settling_time(desc) * rate),
                  .fall_per_step = (float)(1 / (rate * FALL_TIME * square_root(desc->height)))};
    species->flutter = sward_flutter(packed, &species->spring, rate);
    return SWARD_OK;
}

static void include_regrow_time(SpeciesTable *species_table, double regrow_time) {
    if (regrow_time > 0)
        species_table->min_regrow_time = mind(species_table->min_regrow_time, regrow_time);
}

static void recompute_min_regrow_time(SpeciesTable *species_table) {
    species_table->min_regrow_time = SWARD_NEVER;
    for (size_t i = 0; i < species_table->species.count; i++)
        include_regrow_time(species_table, species_table->species.items[i].desc->regrow_time);
}

const Species *sward_species_by_id(const SpeciesTable *species_table, uint32_t id) {
    const Species *species = species_table->species.items;
    for (size_t remaining = species_table->species.count; remaining > 1; remaining -= remaining / 2)
        species += species[remaining / 2].id <= id ? remaining / 2 : 0;
    return species_table->species.count > 0 && species->id == id ? species : NULL;
}

static uint32_t *find_id(const SpeciesTable *species_table, const char *name) {
    return sward_map_find(&species_table->by_name, hash_text(0, name));
}

sward_status sward_species_table_add(SpeciesTable *species_table, Memory *memory,
                                     const sward_species_desc *user_desc, sward_error *error) {
    sward_species_desc desc;
    TRY(sward_desc_import(&sward_species_fields, user_desc, &desc, error));
    if (find_id(species_table, desc.name))
        return REJECT(error, "species.name",
                      "\"%.80s\" is taken by another of the species; choose another name",
                      desc.name);
    if (species_table->species.count == MAX_ENTITIES)
        return REJECT(error, "species", "are over the limit of %d; use fewer", MAX_ENTITIES);
    if (species_table->next_id == MAX_ID)
        return REJECT(error, "species", "every id has been used; make a new world");
    if (!RESERVE(memory, &species_table->species, species_table->species.count + 1) ||
        !sward_map_reserve(&species_table->by_name, memory))
        return NO_MEMORY(error);
    TRY(init_species(&species_table->species.items[species_table->species.count],
                     species_table->next_id, species_table, memory, &desc, error));
    sward_map_insert(&species_table->by_name, hash_text(0, desc.name), species_table->next_id++);
    species_table->species.count++;
    include_regrow_time(species_table, desc.regrow_time);
    return SWARD_OK;
}

sward_status sward_species_table_update(SpeciesTable *species_table, Memory *memory,
                                        const sward_species_desc *user_desc, SpeciesUpdate *update,
                                        sward_error *error) {
    sward_species_desc desc;
    TRY(sward_desc_import(&sward_species_fields, user_desc, &desc, error));
    TRY(sward_species_table_find(species_table, desc.name, &update->index, "species.name", error));
    Species *species = &species_table->species.items[update->index];
    const sward_species_desc *old = species->desc;
    desc.name = old->name;
    update->old_trunk_radius = species->trunk_radius;
    update->has_new_interval = desc.spread_interval != old->spread_interval;
    TRY(init_species(species, species->id, species_table, memory, &desc, error));
    update->is_resized =
        species->desc->height != old->height || species->desc->trunk_radius != old->trunk_radius;
    sward_release(memory, old);
    recompute_min_regrow_time(species_table);
    return SWARD_OK;
}

void sward_species_table_remove(SpeciesTable *species_table, Memory *memory,
                                uint32_t species_index) {
    Species *species = &species_table->species.items[species_index];
    sward_map_remove(&species_table->by_name, hash_text(0, species->desc->name));
    sward_release(memory, species->desc);
    memmove(species, species + 1,
            (--species_table->species.count - species_index) * sizeof *species);
    recompute_min_regrow_time(species_table);
}

/* Names are unique, so this is a total order. */
static int compare_by_name(const void *a, const void *b) {
    return strcmp(((const Species *)a)->desc->name, ((const Species *)b)->desc->name);
}

sward_status sward_species_table_init(SpeciesTable *species_table, Memory *memory,
                                      const sward_world_desc *world, sward_error *error) {
    *species_table = empty_species_table(world);
    const sward_species_desc *user_desc = world->species;
    if (world->species_count > 0 && !user_desc)
        return REJECT(error, "species", "has a count but no descriptions");
    for (size_t i = 0; i < world->species_count; i++) {
        /* The array's stride is the size that the caller was compiled with. */
        const void *desc = (const char *)user_desc + i * user_desc->struct_size;
        TRY(sward_species_table_add(species_table, memory, desc, error));
    }
    for (const sward_species_desc *builtin = sward_builtin_species; builtin->name; builtin++) {
        sward_species_desc desc = *builtin;
        desc.struct_size = sizeof desc;
        if (!find_id(species_table, desc.name))
            TRY(sward_species_table_add(species_table, memory, &desc, error));
    }

    qsort(species_table->species.items, species_table->species.count, sizeof(Species),
          compare_by_name);
    for (uint32_t id = 0; id < species_table->species.count; id++) {
        Species *species = &species_table->species.items[id];
        species->id = *find_id(species_table, species->desc->name) = id;
    }
    return SWARD_OK;
}

void sward_species_table_release(SpeciesTable *species_table, Memory *memory) {
    for (size_t i = 0; i < species_table->species.count; i++)
        sward_release(memory, species_table->species.items[i].desc);
    sward_release(memory, species_table->species.items);
    sward_map_release(&species_table->by_name, memory);
}

sward_status sward_species_table_find(const SpeciesTable *species_table, const char *name,
                                      uint32_t *species_index, const char *key,
                                      sward_error *error) {
    const uint32_t *found = find_id(species_table, name);
    const sward_species_desc *builtin = found ? NULL : sward_find_builtin_species(name);
    if (builtin)
        found = find_id(species_table, builtin->name);
    if (found) {
        *species_index =
            species_index_of(species_table, sward_species_by_id(species_table, *found));
        return SWARD_OK;
    }

    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < species_table->species.count; i++)
        sward_suggestion_add(&suggestion, species_table->species.items[i].desc->name);
    return REJECT(error, key, "unknown species \"%.80s\"; %s", name,
                  sward_suggestion_text(&suggestion));
}
