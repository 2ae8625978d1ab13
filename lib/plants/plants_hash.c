/* The plants' part of the state hash.
 *
 * Each patch has one hash for its plants as they were placed. Each plant that has since changed
 * adds a hash of its own, and those are summed by chunk, or by sleeping tile. A plant that is about
 * to change is taken out of its chunk's sum, and the next state hash puts it back. */
#include "plants/regrowth.h"
#include "plants/tiles/tiles.h"

uint64_t sward_changed_plant_hash(const Plants *plants, size_t row) {
    const PlantColumns *rows = &plants->rows;
    uint8_t felled = rows->state[row] >= SWARD_BROKEN ? rows->state[row] : 0;
    uint32_t condition = (uint32_t)felled << 8 | rows->fire[row];
    bool was_wet = rows->dry_at && rows->dry_at[row] != 0;
    uint32_t generation = rows->generation ? rows->generation[row] : 0,
             body = rows->fallen_body ? rows->fallen_body[row] : 0;
    if (!condition && !was_wet && !generation && !body)
        return 0;
    uint64_t hash = hash_start((uint64_t)condition << 32 | rows->id[row]);
    if (generation || body)
        hash = random_key(hash, (uint64_t)body << 32 | generation);
    if (was_wet) {
        HASH_FOLD(hash, rows->dry_at[row]);
        HASH_FOLD(hash, rows->dry_time[row]);
    }
    return mix64(hash);
}

void sward_plant_unhash(const Plants *plants, Chunk *chunk, size_t row) {
    size_t block = (row - chunk->first) / BLOCK_ROWS;
    RowMask *unhashed = &plants->blocks.unhashed[chunk->first_block + block];
    RowMask plant = (RowMask)1 << (row - chunk->first) % BLOCK_ROWS;
    if (!(chunk->unhashed >> block & 1))
        *unhashed = 0;
    if (!(*unhashed & plant))
        chunk->hash.value -= sward_changed_plant_hash(plants, row);
    *unhashed |= plant;
    chunk->unhashed |= (BlockMask)1 << block;
}

static uint64_t chunk_hash(const Plants *plants, Chunk *chunk) {
    if (!chunk->hash.is_current) {
        uint64_t sum = 0;
        for (size_t row = chunk->first; row < chunk->first + chunk->count; row++)
            sum += sward_changed_plant_hash(plants, row);
        chunk->hash = cached_hash(sum);
        chunk->unhashed = 0;
    } else if (chunk->unhashed) {
        EACH_BIT (block, chunk->unhashed)
            EACH_BIT (offset, plants->blocks.unhashed[chunk->first_block + block])
                chunk->hash.value +=
                    sward_changed_plant_hash(plants, chunk->first + block * BLOCK_ROWS + offset);
        chunk->unhashed = 0;
    }
    return chunk->hash.value;
}

/* A plant's yaw only turns its mesh, so it is show. */
static uint64_t placed_plant_hash(const PlantColumns *rows, size_t row) {
    const float placement[] = {rows->x[row], rows->y[row], rows->z[row], rows->scale[row]};
    uint64_t hash = hash_start((uint64_t)rows->species[row] << 32 | rows->id[row]);
    return mix64(HASH_FOLD(hash, placement));
}

static uint64_t patch_hash(const Plants *plants, Patch *patch) {
    if (!patch->hash.is_current) {
        uint64_t hash = hash_start(patch->id);
        for (size_t row = patch->first_row; row < patch->first_row + patch->count; row++)
            hash += placed_plant_hash(&plants->rows, row);
        HASH_FOLD(hash, patch->tag);
        HASH_FOLD(hash, patch->moisture);
        patch->hash = cached_hash(mix64(hash));
    }
    return patch->hash.value;
}

static uint64_t species_table_hash(SpeciesTable *species_table) {
    uint64_t sum = hash_start(species_table->next_id);
    for (size_t i = 0; i < species_table->species.count; i++) {
        Species *species = &species_table->species.items[i];
        if (!species->hash.is_current)
            species->hash = cached_hash(random_key(
                sward_fields_hash_play(&sward_species_fields, species->desc), species->id));
        sum += species->hash.value;
    }
    return sum;
}

static uint64_t tiled_patch_hash(const Patch *patch) {
    uint64_t hash = hash_start((uint64_t)patch->first_id << 32 | patch->id);
    HASH_FOLD(hash, patch->recipe->hash);
    HASH_FOLD(hash, patch->tag);
    return mix64(HASH_FOLD(hash, patch->moisture));
}

uint64_t sward_plants_hash(Plants *plants) {
    uint64_t placed = hash_start((uint64_t)plants->next_patch_id << 32 | plants->next_id),
             changed = plants->tiles.asleep_totals.hash;
    HASH_FOLD(placed, plants->names.unnamed);
    for (size_t i = 0; i < plants->patches.count; i++)
        placed += patch_hash(plants, &plants->patches.items[i]);
    EACH_TILED_PATCH (patch, plants)
        placed += tiled_patch_hash(patch);
    for (size_t i = 0; i < plants->chunks.count; i++)
        changed += chunk_hash(plants, &plants->chunks.items[i]);
    return hash_part("species", species_table_hash(&plants->species_table)) +
           hash_part("patches", placed) + hash_part("changed plants", changed) +
           hash_part("regrowth", sward_regrowth_hash(plants));
}
