/* The SIMD kernel that finds the strongest gust in a rectangle. */
#include "wind/gust_bound.h"

#include "math/vec3f.h"

static double max_node_factor(const GustPattern *pattern, Rect rect, size_t max_nodes) {
    int64_t first_column = floor_to_int(rect.min.x * pattern->inv_cell_size),
            last_column = floor_to_int(rect.max.x * pattern->inv_cell_size) + 1,
            first_row = floor_to_int(rect.min.z * pattern->inv_cell_size),
            last_row = floor_to_int(rect.max.z * pattern->inv_cell_size) + 1;
    if ((uint64_t)((last_column - first_column + 1) * (last_row - first_row + 1)) > max_nodes)
        return max_pattern_factor(pattern);

    FloatW largest = simd_splat(0);
    for (int64_t column = first_column; column <= last_column; column += SIMD_WIDTH) {
        UintW x = simd_lane_indices() + (uint32_t)column;
        UintW is_inside = MASK(simd_from_int(simd_lane_indices()) <= (float)(last_column - column));
        for (int64_t row = first_row; row <= last_row; row++)
            largest = simd_max(
                largest,
                simd_masked(is_inside, gust_node_factor(pattern, x, (UintW){0} + (uint32_t)row)));
    }
    float lanes[SIMD_WIDTH], factor = 0;
    simd_store(lanes, largest);
    for (size_t lane = 0; lane < SIMD_WIDTH; lane++)
        factor = maxf(factor, lanes[lane]);
    return factor;
}

double SIMD_NAME(sward_max_gust_factor_in)(const WindState *global, Rect rect, size_t max_nodes) {
    double factor = global->gusts.count > 0 ? 0 : 1;
    for (size_t i = 0; i < global->gusts.count; i++)
        factor += max_node_factor(&global->gusts.items[i], rect, max_nodes);
    return factor;
}
