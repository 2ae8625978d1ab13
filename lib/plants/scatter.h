/* Procedural placement: chooses the horizontal positions of a patch's plants. */
#ifndef SWARD_PLANTS_SCATTER_H
#define SWARD_PLANTS_SCATTER_H

#include "land/exclusions.h"
#include "plants/patch.h"
#include "plants/patch_fields.h"
#include "plants/species_mix.h"

typedef struct RootPoint {
    float x, z;
} RootPoint;

typedef ARRAY(RootPoint) RootPoints;

/* Derives a random key from a root's position, so that what it decides depends on no other plant.
 */
static inline uint64_t root_key(uint64_t parent, RootPoint root) {
    uint32_t bits[2];
    memcpy(bits, &root, sizeof bits);
    return random_key(random_key(parent, bits[0]), bits[1]);
}

/* The inputs for scattering one of the copies that a description's `repeat` makes. */
typedef struct ScatterParams {
    const sward_plants_desc *desc;
    const Region *region;
    const PlantingSite *site;
    float height;                 /* of the plants, in metres, if there is no `mix` */
    sward_vec3 offset;            /* of this copy from the first */
    uint64_t key;                 /* this copy's random key */
    uint64_t clump_key;           /* shared by all copies, so that clumps continue across them */
    const Exclusions *exclusions; /* or NULL */
    const SpeciesMix *mix;        /* or NULL */
    uint64_t mix_key;             /* the parent of the root keys that pick from the mix */
} ScatterParams;

/* Estimates the number of plants in one copy. Fails if placing them would take too much time or
 * memory. */
sward_status sward_scatter_estimate(const sward_plants_desc *desc, const Region *region,
                                    double *count, sward_error *error);

/* Appends the positions of one copy's plants to `roots`. */
sward_status sward_scatter(RootPoints *roots, Memory *memory, const ScatterParams *scatter,
                           sward_error *error);

/* Returns how many cells of that size cover the region's bounds along each axis. */
sward_vec2 sward_scatter_grid_size(const Region *region, double cell_size);

/* Offsets a point of the region to this copy and rounds it to floats. Returns whether the rounded
 * point is still inside the region. */
bool sward_scatter_place_point(const ScatterParams *scatter, sward_vec2 point, RootPoint *root);

/* The Poisson disk grid's cell size as a fraction of `spacing`. It is just under 1 / sqrt(2), so
 * that a cell can hold at most one plant. */
#define POISSON_CELL_RATIO 0.7071

/* Each empty cell of that grid gets a dart in each of this many rounds. */
#define DART_ROUNDS 12

/* The column and row offsets of the cells whose plants can conflict with a dart. The nearest come
 * first, because they are the most likely to. */
#define DART_NEIGHBOURS 24
extern const signed char sward_dart_neighbours[DART_NEIGHBOURS][2];

/* The measured number of plants per `spacing` squared that Poisson disk sampling yields. */
#define POISSON_DENSITY 0.64

/* Appends points that are at least `spacing` apart. The caller applies the filters. */
sward_status sward_scatter_poisson_disk(RootPoints *roots, Memory *memory,
                                        const ScatterParams *scatter, sward_error *error);

#endif
