/* The sphere query on the fuel index. It culls chunks with the BVH and blocks with their AABBs, and
 * then tests each stem. */
#include "fire/fuel.h"
#include "plants/blocks.h"
#include "plants/plant_index.h"

/* `is_level` says that every root is at the height of the sphere's centre. */
ALWAYS_INLINE RowMask rows_in_sphere(const Stems *stems, size_t block, Sphere sphere,
                                     bool is_level) {
    RowMask found = 0;
    EACH_VECTOR_UNROLLED (row, block) {
        Vec2W delta = {simd_load(stems->x + row) - sphere.x, simd_load(stems->z + row) - sphere.z};
        FloatW squared = length_squared(delta);
        if (!is_level) {
            FloatW delta_y = closest_stem_y(stems, row, simd_splat(sphere.y)) - sphere.y;
            squared += delta_y * delta_y;
        }
        found |= to_row_mask(MASK(squared <= sphere.radius * sphere.radius), row_offset);
    }
    return found;
}

typedef struct FuelSearch {
    const Plants *plants;
    Sphere sphere;
    Aabb box;
    FuelVisitor *visit;
    void *context;
    bool found_any;
} FuelSearch;

/* Returns false to end the search. */
ALWAYS_INLINE bool search_chunk(FuelSearch *search, uint32_t index) {
    const Plants *plants = search->plants;
    const Chunk *chunk = &plants->chunks.items[index];
    const Stems stems = chunk_stems(plants, chunk);
    bool is_level = chunk->is_flat && chunk->bounds.min[AXIS_Y] == search->sphere.y;
    EACH_BIT (block,
              blocks_overlapping_aabb(&plants->blocks, chunk, &search->box) & chunk->unburnt) {
        RowMask rows = is_level ? rows_in_sphere(&stems, block, search->sphere, true)
                                : rows_in_sphere(&stems, block, search->sphere, false);
        rows &= plants->blocks.unburnt[chunk->first_block + block];
        if (UNLIKELY(chunk->cut))
            rows &= ~plants->blocks.cut[chunk->first_block + block];
        PlantRef first = {index, (uint32_t)(chunk->first + block * BLOCK_ROWS)};
        search->found_any |= rows != 0;
        if (rows && (!search->visit || !search->visit(search->context, first, rows)))
            return false;
    }
    return true;
}

static bool search_tile(FuelSearch *search, const Tile *tile) {
    for (uint32_t i = tile->chunks.first; i < tile->chunks.first + tile->chunks.count; i++) {
        const Chunk *chunk = &search->plants->chunks.items[i];
        if (aabb_overlaps(&search->box, &chunk->bounds) &&
            sward_chunk_has_fuel(search->plants, chunk) && !search_chunk(search, i))
            return false;
    }
    return true;
}

bool SIMD_NAME(sward_find_fuel)(const FuelIndex *fuel, const Plants *plants, Sphere sphere,
                                FuelVisitor *visit, void *context) {
    FuelSearch search = {plants, sphere, sphere_aabb(sphere), visit, context, false};
    BvhQuery query;
    EACH_OVERLAP (query, &fuel->bvh, &search.box)
        if (!search_chunk(&search, (uint32_t)query.found))
            return true;
    Rect rect = aabb_rect(search.box);
    EACH_PATCH_NEAR (patch, plants, rect) {
        if (!rects_overlap(rect, patch->recipe->bounds, 0))
            continue;
        TileRange range = sward_tile_range(patch->recipe, rect);
        EACH_TILE (id, patch, range) {
            const Tile *tile = awake_tile(plants, id);
            if (tile && !search_tile(&search, tile))
                return true;
        }
    }
    return search.found_any;
}

static float fuel_reach(const Species *species, const void *context) {
    (void)context;
    return species_is_flammable(species) ? 0 : UNWANTED;
}

bool SIMD_NAME(sward_has_fuel)(const Plants *plants, Sphere sphere) {
    static const SearchScope scope = {fuel_reach, .only = ONLY_FUEL};
    FuelSearch search = {plants, sphere, .box = sphere_aabb(sphere)};
    ChunkSearch chunks;
    EACH_WANTED_CHUNK (chunks, plants, slab_box(search.box), &scope) {
        search.plants = chunks.plants;
        if (sward_chunk_has_fuel(plants, chunks.chunk) &&
            !search_chunk(&search, chunks.chunk_index))
            return true;
    }
    return false;
}
