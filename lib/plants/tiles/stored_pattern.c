#include "plants/tiles/stored_pattern.h"

#include "math/hilbert.h"

#include <stdlib.h>

/* An area is narrow if more than this share of random steps of `spacing` leave it. A seamless
 * pattern falls short by about the same share. */
#define NARROW_SHARE 0.04
#define STEPS 2048
#define MAX_TRIES (1 << 17)

/* The most cells that the sampler's background grid may have. */
#define MAX_BACKGROUND_CELLS 4e6

static bool is_narrow(const Region *region, double spacing) {
    double steps = 0, exits = 0;
    for (uint64_t i = 0; i < MAX_TRIES && steps < STEPS; i++) {
        uint64_t key = random_key(0, i);
        sward_vec2 point;
        if (!sward_region_sample(region, key, &point) || !sward_region_contains(region, point))
            continue;
        sward_vec2 direction = sward_direction_from_yaw(360 * random_unit(key, 5));
        steps++;
        exits += !sward_region_contains(region, vec2_mul_add(point, direction, spacing));
    }
    return exits >= NARROW_SHARE * steps;
}

/* Gives riverbanks or forests an envelope, so that the sampler visits only the cells near them.
 * Returns false if out of memory. */
static bool envelop_tiling(Region *region, Memory *memory) {
    for (size_t i = 0; i < region->tiling->tiles.count; i++) {
        TilingSquare square = region->tiling->tiles.items[i];
        Rect rect = {region_tile_point(region, square, (sward_vec2){0, 0}),
                     region_tile_point(region, square, (sward_vec2){1, 1})};
        if (!envelope_add(&region->envelope, memory, rect, 1))
            return false;
    }
    return true;
}

static bool is_quick_to_fill(const Region *region, double spacing) {
    double size = spacing * POISSON_CELL_RATIO, cells = 0;
    sward_vec2 bounds = sward_scatter_grid_size(region, size);
    for (size_t i = 0; i < region->envelope.count; i++) {
        Rect rect = region->envelope.items[i].rect;
        cells += ((rect.max.x - rect.min.x) / size + 1) * ((rect.max.z - rect.min.z) / size + 1);
    }
    return (region->envelope.count > 0 ? cells : bounds.x * bounds.z) <= MAX_BACKGROUND_CELLS;
}

static uint64_t cell_of_root(const TileGrid *grid, RootPoint root) {
    int levels = grid->cell_levels;
    double per_metre = (1 << levels) / grid->size;
    uint32_t x = (uint32_t)clamp((root.x - grid->origin.x) * per_metre, 0,
                                 (grid->columns << levels) - 1),
             z = (uint32_t)clamp((root.z - grid->origin.z) * per_metre, 0,
                                 (grid->rows << levels) - 1);
    return stored_cell(grid, (z >> levels) * grid->columns + (x >> levels),
                       sward_hilbert_index(x, z, levels));
}

static int compare_points(const void *first, const void *second) {
    const StoredPoint *a = first, *b = second;
    if (a->cell != b->cell)
        return a->cell < b->cell ? -1 : 1;
    if (a->root.z != b->root.z)
        return a->root.z < b->root.z ? -1 : 1;
    return (a->root.x > b->root.x) - (a->root.x < b->root.x);
}

/* Returns false if out of memory. */
static bool store(StoredPattern *pattern, Arena *arena, const RootPoints *roots,
                  const TileGrid *grid) {
    StoredPoint *points = sward_arena_allocate(arena, roots->count, sizeof *points);
    if (!points)
        return false;
    for (size_t i = 0; i < roots->count; i++)
        points[i] = (StoredPoint){cell_of_root(grid, roots->items[i]), roots->items[i]};
    qsort(points, roots->count, sizeof *points, compare_points);
    *pattern = (StoredPattern){points, roots->count};
    return true;
}

bool sward_stored_pattern_init(StoredPattern *pattern, Arena *arena, const ScatterParams *scatter,
                               const TileGrid *grid) {
    double spacing = scatter->desc->spacing;
    if (!is_narrow(scatter->region, spacing))
        return true;
    Memory *memory = arena->memory;
    Region region = *scatter->region;
    ScatterParams enveloped = *scatter;
    enveloped.region = &region;
    RootPoints roots = {0};
    bool ok = !region_has_tiles(&region) || envelop_tiling(&region, memory);
    if (ok && is_quick_to_fill(&region, spacing))
        ok = sward_scatter_poisson_disk(&roots, memory, &enveloped, NULL) == SWARD_OK &&
             store(pattern, arena, &roots, grid);
    sward_release(memory, region_has_tiles(&region) ? region.envelope.items : NULL);
    sward_release(memory, roots.items);
    return ok;
}

size_t sward_stored_points_before(const StoredPattern *pattern, uint64_t cell) {
    size_t low = 0;
    for (size_t high = pattern->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (pattern->points[middle].cell < cell)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
