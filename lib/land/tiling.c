/* Covers riverbanks or forests with tiles, and estimates their area by Monte Carlo sampling. */
#include "land/region.h"

#define TILES_PER_SIDE 256
#define SAMPLES_PER_TILE 16

/* Tiles are first culled in square blocks of this many a side. */
#define BLOCK_TILES 8

_Static_assert(TILES_PER_SIDE - 1 <= UINT8_MAX, "a TilingSquare holds each coordinate in a byte");

void sward_tiling_cache_release(TilingCache *cache, Memory *memory) {
    sward_release(memory, cache->forests.tiles.items);
    for (size_t i = 0; i < CACHED_RIVERBANKS; i++)
        sward_release(memory, cache->riverbanks[i].tiles.items);
}

static Tiling *emptied(Tiling *tiling) {
    *tiling = (Tiling){.tiles = {tiling->tiles.items, .capacity = tiling->tiles.capacity}};
    return tiling;
}

/* Returns the region's slot in the cache, which is empty unless its tiling is already known. Rivers
 * never change, so only the forests' tiling can go stale. */
static Tiling *find_slot(TilingCache *cache, const Region *region) {
    if (region->area->kind == SWARD_AREA_FORESTS) {
        bool is_stale = cache->forests_bvh_revision != region->land->forests.bvh_revision;
        cache->forests_bvh_revision = region->land->forests.bvh_revision;
        return is_stale ? emptied(&cache->forests) : &cache->forests;
    }
    for (size_t i = 0; i < CACHED_RIVERBANKS; i++)
        if (cache->riverbanks[i].has_tiles &&
            cache->riverbank_widths[i] == region->area->riverbanks)
            return &cache->riverbanks[i];
    size_t slot = cache->oldest_riverbanks;
    cache->oldest_riverbanks = (slot + 1) % CACHED_RIVERBANKS;
    cache->riverbank_widths[slot] = region->area->riverbanks;
    return emptied(&cache->riverbanks[slot]);
}

static bool tile_may_overlap(const Region *region, TilingSquare tile) {
    return sward_region_may_overlap(region, region_tile_point(region, tile, (sward_vec2){0.5, 0.5}),
                                    region->tiling->tile_size);
}

/* Returns false only if tile_may_overlap does for every tile of the block that starts at `first`.
 * The second term of the radius allows for queries that round their point to float. */
static bool block_may_overlap(const Region *region, TilingSquare first) {
    sward_vec2 centre =
        region_tile_point(region, first, (sward_vec2){BLOCK_TILES / 2.0, BLOCK_TILES / 2.0});
    return sward_region_may_overlap(region, centre,
                                    BLOCK_TILES * region->tiling->tile_size +
                                        1e-6 * (absd(centre.x) + absd(centre.z)));
}

/* Returns false if out of memory. */
static bool collect_tiles(Tiling *tiling, Memory *memory, const Region *region) {
    sward_vec2 size = vec2_sub(region->max, region->min);
    double tile_size = tiling->tile_size = maxd(size.x, size.z) / TILES_PER_SIDE;
    bool is_block_near[TILES_PER_SIDE / BLOCK_TILES] = {0};
    tiling->tiles.count = 0;
    for (size_t row = 0; row < TILES_PER_SIDE && (double)row * tile_size < size.z; row++)
        for (size_t column = 0; column < TILES_PER_SIDE && (double)column * tile_size < size.x;
             column++) {
            TilingSquare tile = {(uint8_t)column, (uint8_t)row};
            if (row % BLOCK_TILES == 0 && column % BLOCK_TILES == 0)
                is_block_near[column / BLOCK_TILES] = block_may_overlap(region, tile);
            if (is_block_near[column / BLOCK_TILES] && tile_may_overlap(region, tile) &&
                !PUSH(memory, &tiling->tiles, tile))
                return false;
        }
    return tiling->has_tiles = true;
}

/* The estimate is good to about 1%. */
static void estimate_surface_area(Tiling *tiling, const Region *region) {
    for (size_t i = 0; i < tiling->tiles.count; i++)
        for (uint64_t sample = 0; sample < SAMPLES_PER_TILE; sample++) {
            uint64_t key = random_key(i + 1, sample);
            sward_vec2 uv = {random_unit(key, 0), random_unit(key, 1)};
            if (sward_region_contains(region,
                                      region_tile_point(region, tiling->tiles.items[i], uv)))
                tiling->surface_area += tiling->tile_size * tiling->tile_size / SAMPLES_PER_TILE;
        }
    tiling->has_surface_area = true;
}

bool sward_region_find_tiling(Region *region, Memory *memory, TilingCache *cache,
                              bool needs_surface_area) {
    ASSERT(region_is_riverbanks_or_forests(region));
    Tiling *tiling = find_slot(cache, region);
    region->tiling = tiling;
    if (!tiling->has_tiles && !collect_tiles(tiling, memory, region))
        return false;
    if (needs_surface_area && !tiling->has_surface_area)
        estimate_surface_area(tiling, region);
    region->surface_area = tiling->surface_area;
    return true;
}
