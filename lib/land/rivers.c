/* The rivers' table and spatial index, and the queries for nearby water. */
#include "land/rivers.h"

#include "math/bvh_query.h"

#define ROWS Rivers
static const Column river_columns[] = {
    {COLUMN(river)},
    {COLUMN(ax), .limit = WORLD_BOUND},
    {COLUMN(az), .limit = WORLD_BOUND},
    {COLUMN(bx), .limit = WORLD_BOUND},
    {COLUMN(bz), .limit = WORLD_BOUND},
    {COLUMN(width), .limit = WORLD_BOUND},
    {COLUMN(level), .limit = WORLD_BOUND},
    {COLUMN(joins)},
    {COLUMN(end_level), .limit = WORLD_BOUND},
    {COLUMN(depth)},
    {COLUMN(flow)},
};
#undef ROWS

void sward_rivers_init(Rivers *rivers) {
    *rivers = (Rivers){TABLE("rivers", river_columns), .bounds = EMPTY_RECT};
}

void sward_rivers_release(Rivers *rivers, Memory *memory) {
    sward_table_release(&rivers->table, memory);
    sward_release(memory, rivers->users.items);
    sward_bvh_release(&rivers->bvh, memory);
}

void sward_rivers_build_bvh(Rivers *rivers) {
    bvh_clear(&rivers->bvh);
    for (size_t row = 0; row < rivers->table.count; row++) {
        Aabb box = aabb_from_rect(
            rect_from_points(river_segment_start(rivers, row), river_segment_end(rivers, row)),
            rivers->width[row] / 2);
        bvh_add(&rivers->bvh, box);
        rivers->bounds = rect_union(rivers->bounds, (Rect){{box.min[AXIS_X], box.min[AXIS_Z]},
                                                           {box.max[AXIS_X], box.max[AXIS_Z]}});
    }
    sward_bvh_build(&rivers->bvh);
    sward_occupancy_build(&rivers->occupancy, &rivers->bvh);
}

ALWAYS_INLINE NearestWater water_of_segment(const Rivers *rivers, size_t row, sward_vec2 point) {
    ClosestPoint closest =
        closest_on_segment(river_segment_start(rivers, row), river_segment_end(rivers, row), point);
    return (NearestWater){closest.distance - rivers->width[row] / 2, row, closest.t};
}

NearestWater sward_nearest_water(const Rivers *rivers, sward_vec2 point, double max_distance) {
    NearestWater nearest = {.distance = SWARD_NEVER};
    Aabb box = aabb_around_xz(point, max_distance);
    if (!occupancy_may_overlap(&rivers->occupancy, &box))
        return nearest;
    BvhQuery query;
    EACH_OVERLAP (query, &rivers->bvh, &box) {
        NearestWater water = water_of_segment(rivers, query.found, point);
        if (water.distance < mind(max_distance, nearest.distance))
            nearest = water;
    }
    return nearest;
}

bool sward_is_near_river(const Rivers *rivers, sward_vec2 point, double max_distance) {
    Aabb box = aabb_around_xz(point, max_distance);
    if (!occupancy_may_overlap(&rivers->occupancy, &box))
        return false;
    BvhQuery query;
    EACH_OVERLAP (query, &rivers->bvh, &box)
        if (water_of_segment(rivers, query.found, point).distance < max_distance)
            return true;
    return false;
}
