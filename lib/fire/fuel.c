#include "fire/fuel.h"

void sward_fuel_release(Fuel *fuel, Memory *memory) {
    sward_box_tree_release(&fuel->tree, memory);
    sward_release(memory, fuel->places.items);
}

bool sward_chunk_has_fuel(const Plants *plants, const Chunk *chunk) {
    return chunk->unburnt && chunk->moisture < 1 &&
           chunk_species(plants, chunk)->desc->ignition_chance > 0;
}

bool sward_fuel_refresh(Fuel *fuel, const Plants *plants, Memory *memory) {
    if (fuel->revision == plants->revision)
        return true;
    size_t count = plants->chunks.count;
    if (!sward_box_tree_reserve(&fuel->tree, memory, count) ||
        !RESERVE(memory, &fuel->places, count))
        return false;

    box_tree_clear(&fuel->tree);
    for (size_t i = 0; i < count; i++)
        box_tree_add(&fuel->tree, plants->chunks.items[i].bounds);
    sward_box_tree_build(&fuel->tree);
    for (uint32_t place = 0; place < count; place++) {
        uint32_t chunk = fuel->tree.order.items[place].index;
        fuel->places.items[chunk] = place;
        if (!sward_chunk_has_fuel(plants, &plants->chunks.items[chunk]))
            sward_box_tree_show(&fuel->tree, place, false);
    }
    fuel->revision = plants->revision;
    fuel->epoch++;
    return true;
}

void sward_fuel_spend(Fuel *fuel, Plants *plants, PlantAt plant) {
    Chunk *chunk = &plants->chunks.items[plant.chunk];
    size_t offset = plant.row - chunk->first, block = offset / BLOCK_ROWS;
    RowSet *unburnt = &plants->blocks.unburnt[chunk->first_block + block];
    *unburnt &= ~((RowSet)1 << offset % BLOCK_ROWS);
    chunk->unburnt &= ~((BlockSet)(*unburnt == 0) << block);
    if (!chunk->unburnt)
        sward_box_tree_show(&fuel->tree, fuel->places.items[plant.chunk], false);
}

void sward_fuel_restore(Fuel *fuel, const Plants *plants, uint32_t chunk) {
    if (fuel->revision == plants->revision &&
        sward_chunk_has_fuel(plants, &plants->chunks.items[chunk]))
        sward_box_tree_show(&fuel->tree, fuel->places.items[chunk], true);
    fuel->epoch++;
}
