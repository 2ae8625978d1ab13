/* The plants of a world.
 *
 * Each entry's plants take one stretch of rows, sorted by species and then along a Hilbert curve.
 * That stretch is cut into chunks of one species, which are the unit of work. */
#ifndef SWARD_PLANTS_PLANTS_H
#define SWARD_PLANTS_PLANTS_H

#include "base/table.h"
#include "plants/species.h"
#include "wind/gust_map.h"
#include "wind/wind.h"

#include <sward/plants.h>

#define PLANTS_MODEL 1

#define CHUNK_ROWS 1024

typedef struct PlantRows {
    Table table;
    uint32_t *id, *species;
    float *x, *y, *z, *yaw, *scale;
    float *bend_x, *bend_z;
    uint8_t *state, *fire;
    float *dissolve;

    float *swing_x, *swing_z;
    uint8_t *runs; /* from each chunk's first row: how many rows in turn share a gust cell */
} PlantRows;

typedef struct Chunk {
    uint32_t first, count; /* rows */
    uint32_t species;
    uint32_t run_count;
    float run_cell; /* the size of cell that the runs were cut for */
    bool at_rest;   /* every plant stands still on its target */
    bool stepped;   /* in the latest step */
} Chunk;

typedef struct Plants {
    PlantRows rows;
    ARRAY(Chunk) chunks;
    Flora flora;
    Extent extent; /* of all plants */
    GustMap gust_map;
    Names names;
    uint64_t seed;
    uint32_t next_id;
    bool restless; /* some chunk is not at rest */
} Plants;

void sward_plants_open(Plants *plants, uint64_t seed);
void sward_plants_release(Plants *plants, Memory *memory);

/* About how many plants an entry would add. */
sward_status sward_plants_count(const Plants *plants, Memory *memory, const Land *land,
                                const sward_plants_desc *given, size_t *count, sward_error *error);

sward_status sward_plants_make_room(Plants *plants, Memory *memory, size_t count,
                                    sward_error *error);

sward_status sward_plants_place(Plants *plants, Memory *memory, const Land *land,
                                const sward_plants_desc *given, sward_patch *patch,
                                sward_error *error);

/* Call when something that the targets depend on has changed. */
void sward_plants_wake(Plants *plants);

void sward_plants_step(Plants *plants, const Wind *wind, Clock clock, Jobs *jobs);

float sward_plants_max_bend(const Plants *plants);

#endif
