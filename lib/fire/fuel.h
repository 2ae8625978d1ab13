/* A spatial index of fuel, which is the plants that can still ignite. Chunks without fuel are
 * disabled in the BVH, and blocks and rows without it are masked out, so the cost of a query
 * follows the fuel that remains. Tiles are not in the BVH, since their grid finds them. */
#ifndef SWARD_FIRE_FUEL_H
#define SWARD_FIRE_FUEL_H

#include "plants/tiles/tiles.h"
#include "platform/cpu.h"

typedef struct FuelIndex {
    Bvh bvh; /* holds every untiled chunk, so that the order of results is stable */
    ARRAY(uint32_t) chunk_leaves; /* each chunk's leaf index in `bvh` */
    uint64_t revision;            /* the plants' revision when `bvh` was built */
    uint64_t epoch;               /* increases whenever fuel may have come into a reach */
} FuelIndex;

void sward_fuel_release(FuelIndex *fuel, Memory *memory);

bool sward_chunk_has_fuel(const Plants *plants, const Chunk *chunk);

/* Rebuilds the index if plants or species have changed. Returns false if out of memory. */
bool sward_fuel_refresh(FuelIndex *fuel, const Plants *plants, Memory *memory);

/* Removes a plant that has just ignited from the fuel. */
void sward_fuel_consume(FuelIndex *fuel, Plants *plants, PlantRef plant);

/* Puts a chunk back in the index after one of its burnt or cut plants has regrown. */
void sward_fuel_restore(FuelIndex *fuel, const Plants *plants, uint32_t chunk);

/* Starts loading what the fire first reads of a plant. */
ALWAYS_INLINE void prefetch_plant(const Plants *plants, PlantRef plant) {
    const PlantColumns *rows = &plants->rows;
    __builtin_prefetch(rows->id + plant.row);
    __builtin_prefetch(rows->x + plant.row);
    __builtin_prefetch(rows->y + plant.row);
    __builtin_prefetch(rows->z + plant.row);
    __builtin_prefetch(rows->scale + plant.row);
    __builtin_prefetch(rows->fire + plant.row);
    prefetch(plant_chunk(plants, plant), sizeof(Chunk));
}

typedef struct Sphere {
    float x, y, z, radius;
} Sphere;

static inline Aabb sphere_aabb(Sphere sphere) {
    return aabb_around(sphere.x, sphere.y, sphere.z, sphere.radius, sphere.radius);
}

static inline Rect sphere_rect(Sphere sphere) {
    return aabb_rect(sphere_aabb(sphere));
}

/* Wakes the tiles that may have fuel in a flame's reach, unless memory has run out in the step.
 * Returns false if it refuses the flame, because they are too many. */
bool sward_wake_fuel(Plants *plants, Sphere sphere, StepContext *step);

/* Receives the matching plants of one block: bit i of `rows` is the plant at `first.row + i`.
 * Returns false to end the query. */
typedef bool FuelVisitor(void *context, PlantRef first, RowMask rows);

/* Visits the unburnt, uncut, flammable plants whose stem overlaps the sphere, and returns true if
 * there are any. `visit` may be NULL to get only that answer. It sees only the tiles that are
 * awake, in an order that does not depend on their rows. */
typedef bool FuelQuery(const FuelIndex *fuel, const Plants *plants, Sphere sphere,
                       FuelVisitor *visit, void *context);
SIMD_DECLARE(FuelQuery, sward_find_fuel);

/* Returns whether there are any such plants, in tiles of any state. It needs no index. */
typedef bool FuelTest(const Plants *plants, Sphere sphere);
SIMD_DECLARE(FuelTest, sward_has_fuel);

#endif
