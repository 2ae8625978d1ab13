/* Builds the fuel index, and updates it as plants ignite and regrow. */
#include "fire/fuel.h"

#include "plants/tiles/packed_tile.h"
#include "plants/tiles/reach.h"

void sward_fuel_release(FuelIndex *fuel, Memory *memory) {
    sward_bvh_release(&fuel->bvh, memory);
    sward_release(memory, fuel->chunk_leaves.items);
}

bool sward_chunk_has_fuel(const Plants *plants, const Chunk *chunk) {
    return chunk->unburnt && chunk->moisture < 1 &&
           species_is_flammable(chunk_species(plants, chunk));
}

/* A tile that has burnt right through stays asleep. */
static bool is_burnt_through(const Plants *plants, uint32_t id) {
    const PackedTile *packed = sleeping_tile(plants, id);
    return packed && packed->planes[PLANE_BURNT] == PLANE_FULL;
}

bool sward_wake_fuel(Plants *plants, Sphere sphere, StepContext *step) {
    Rect rect = sphere_rect(sphere);
    uint64_t id_count = 0;
    EACH_PATCH_NEAR (patch, plants, rect) {
        if (!rects_overlap(rect, patch->recipe->bounds, 0))
            continue;
        TileRange range = sward_tile_range(patch->recipe, rect);
        if (ids_in_range(patch, range) == 0 || patch->moisture >= 1 ||
            !sward_patch_has_species(plants, patch, species_is_flammable))
            continue;
        id_count += ids_in_range(patch, range);
        if (id_count > max_ids_in_reach(plants)) {
            plants->tiles.wanted.count = 0;
            sward_refuse_reach(step, "flame", (sward_vec2){sphere.x, sphere.z}, sphere.radius);
            return false;
        }
        EACH_TILE (id, patch, range)
            if (!step->out_of_memory && !is_burnt_through(plants, id))
                step_check_alloc(step, sward_tile_want(plants, step->memory, id));
    }
    step_check_alloc(step, sward_tiles_wake_wanted(plants, step->memory, NULL));
    return true;
}

bool sward_fuel_refresh(FuelIndex *fuel, const Plants *plants, Memory *memory) {
    if (fuel->revision == plants->revision)
        return true;
    size_t count = plants->untiled.chunks;
    if (!sward_bvh_reserve(&fuel->bvh, memory, count) ||
        !RESERVE(memory, &fuel->chunk_leaves, count))
        return false;

    bvh_clear(&fuel->bvh);
    for (size_t i = 0; i < count; i++)
        bvh_add(&fuel->bvh, plants->chunks.items[i].bounds);
    sward_bvh_build(&fuel->bvh);
    for (uint32_t leaf = 0; leaf < count; leaf++) {
        uint32_t chunk = fuel->bvh.order.items[leaf].index;
        fuel->chunk_leaves.items[chunk] = leaf;
        if (!sward_chunk_has_fuel(plants, &plants->chunks.items[chunk]))
            sward_bvh_set_enabled(&fuel->bvh, leaf, false);
    }
    fuel->revision = plants->revision;
    fuel->epoch++;
    return true;
}

void sward_fuel_consume(FuelIndex *fuel, Plants *plants, PlantRef plant) {
    Chunk *chunk = plant_chunk(plants, plant);
    size_t offset = plant.row - chunk->first, block = offset / BLOCK_ROWS;
    RowMask *unburnt = &plants->blocks.unburnt[chunk->first_block + block];
    ASSERT(fuel->revision == plants->revision && (*unburnt >> offset % BLOCK_ROWS & 1));
    /* Clear the plant's bit in its block, and the block's bit in its chunk if that was the last. */
    *unburnt &= ~((RowMask)1 << offset % BLOCK_ROWS);
    chunk->unburnt &= ~((BlockMask)(*unburnt == 0) << block);
    if (!chunk->unburnt && plant.chunk < plants->untiled.chunks)
        sward_bvh_set_enabled(&fuel->bvh, fuel->chunk_leaves.items[plant.chunk], false);
}

void sward_fuel_restore(FuelIndex *fuel, const Plants *plants, uint32_t chunk) {
    if (fuel->revision == plants->revision && chunk < plants->untiled.chunks &&
        sward_chunk_has_fuel(plants, &plants->chunks.items[chunk]))
        sward_bvh_set_enabled(&fuel->bvh, fuel->chunk_leaves.items[chunk], true);
    fuel->epoch++;
}
