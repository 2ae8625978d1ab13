/* Rivers, as a table of straight segments. The water is the union of the segments' 2D capsules,
 * each as wide as its segment, so a bend leaves no gap. */
#ifndef SWARD_LAND_RIVERS_H
#define SWARD_LAND_RIVERS_H

#include "land/occupancy_grid.h"
#include "land/river_network.h"
#include "math/bvh.h"
#include "state/table.h"

/* A row is a segment that flows from a to b. The surface height runs from `level` at a to
 * `end_level` at b, and `flow` is the speed in m/s. `joins` is the river that the segment ends
 * on, or -1. */
typedef struct Rivers {
    Table table;
    uint32_t *river;
    float *ax, *az, *bx, *bz, *width, *level;
    int32_t *joins;
    float *end_level, *depth, *flow;

    ARRAY(uint64_t) users; /* by river */

    Bvh bvh; /* indexed as the rows */
    OccupancyGrid occupancy;
    Rect bounds;
} Rivers;

void sward_rivers_init(Rivers *rivers);
void sward_rivers_release(Rivers *rivers, Memory *memory);

/* Computes the network's widths and water levels, fills the table, and carves the terrain.
 * Returns false if out of memory. */
bool sward_rivers_build(Rivers *rivers, RiverNetwork *network, Terrain *terrain);

/* Builds the BVH, the occupancy grid and the bounds from the table. Space in the BVH must have
 * been reserved. */
void sward_rivers_build_bvh(Rivers *rivers);

/* Resets the terrain to `base_heights`, and carves every channel and valley into it. */
void sward_rivers_carve_channels(const Rivers *rivers, const RiverNetwork *network,
                                 Terrain *terrain, const float *base_heights);

/* Smooths the banks of the rivers that follow the land. Returns false if out of memory. */
bool sward_rivers_smooth_banks(const Rivers *rivers, const RiverNetwork *network, Terrain *terrain,
                               const float *base_heights);

/* Raises any bank that is still lower than the water beside it, whether of a river or a lake. */
void sward_rivers_raise_banks(const Rivers *rivers, const Lakes *lakes, Terrain *terrain);

static inline sward_vec2 river_segment_start(const Rivers *rivers, size_t row) {
    return (sward_vec2){rivers->ax[row], rivers->az[row]};
}

static inline sward_vec2 river_segment_end(const Rivers *rivers, size_t row) {
    return (sward_vec2){rivers->bx[row], rivers->bz[row]};
}

typedef struct NearestWater {
    double distance; /* signed, to the shore: negative in the water; SWARD_NEVER if none is near */
    size_t row;
    double t; /* along that segment, from 0 to 1 */
} NearestWater;

/* Returns the nearest river segment whose edge is less than `max_distance` from the point. */
NearestWater sward_nearest_water(const Rivers *rivers, sward_vec2 point, double max_distance);

/* Returns whether there is any such segment, which is quicker to find. */
bool sward_is_near_river(const Rivers *rivers, sward_vec2 point, double max_distance);

static inline double water_level(const Rivers *rivers, NearestWater water) {
    return lerp(rivers->level[water.row], rivers->end_level[water.row], water.t);
}

static inline sward_vec2 water_velocity(const Rivers *rivers, NearestWater water) {
    return vec2_mul_add((sward_vec2){0, 0},
                        vec2_direction(river_segment_start(rivers, water.row),
                                       river_segment_end(rivers, water.row)),
                        rivers->flow[water.row]);
}

#endif
