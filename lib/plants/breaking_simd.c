/* The breaking kernel: tests the plants of one chunk against the step's shocks and wind. A cheap
 * upper bound on each force comes first, so plants are visited only where one might break. */
#include "plants/breaking.h"
#include "plants/shock_blocks.h"

/* Breaks the plants in the SIMD vector at `row` whose lane of `mask` is set, unless they are
 * already broken or burnt. They fall along `push`, which need not have unit length. */
static void break_plants(const Plants *plants, Chunk *chunk, size_t row, const UintW *mask,
                         const Vec2W *push) {
    const PlantColumns *rows = &plants->rows;
    const BlockColumns *blocks = &plants->blocks;
    size_t block = row / BLOCK_ROWS, block_index = chunk->first_block + block;
    RowMask breaking =
        to_row_mask(*mask, row) & block_row_mask(chunk, block) & ~blocks->broken[block_index];
    if (!breaking)
        return;

    Vec2W direction = normalize_or_x_axis(*push);
    float direction_x[SIMD_WIDTH], direction_z[SIMD_WIDTH];
    simd_store(direction_x, direction.x);
    simd_store(direction_z, direction.z);
    EACH_BIT (offset, breaking) {
        size_t plant = chunk->first + block * BLOCK_ROWS + offset;
        if (rows->fire[plant] == SWARD_BURNT)
            continue;
        plant_will_change(plants, chunk, plant);
        rows->state[plant] = SWARD_BROKEN;
        rows->velocity_x[plant] = direction_x[offset % SIMD_WIDTH];
        rows->velocity_z[plant] = direction_z[offset % SIMD_WIDTH];
        blocks->broken[block_index] |= (RowMask)1 << offset;
        blocks->newly_broken[block_index] |= (RowMask)1 << offset;
        chunk->broken |= (BlockMask)1 << block;
        chunk->newly_broken |= (BlockMask)1 << block;
        chunk->state_dirty = chunk->bend_dirty = true;
    }
}

static void break_by_shock(const PlantStepContext *context, Chunk *chunk, Shock shock,
                           float limit) {
    const Plants *plants = context->plants;
    const Stems stems = chunk_stems(plants, chunk);
    EACH_BIT (block, blocks_in_shell(&plants->blocks, chunk, &shock,
                                     max_breaking_distance(&shock, limit))) {
        float exposure[BLOCK_ROWS];
        bool is_shielded = needs_exposure(context, chunk, &shock, block);
        if (is_shielded)
            sward_block_exposure(context, chunk, &shock, block,
                                 rows_in_shock(&shock, &stems, chunk, block, limit) &
                                     ~plants->blocks.broken[chunk->first_block + block],
                                 exposure);
        EACH_VECTOR (row, chunk, block) {
            ShockAtStems sample = sample_shock_at_stems(&shock, &stems, row);
            if (is_shielded)
                shield_sample(&sample, exposure, row);
            UintW breaks = MASK(sample.peak_falloff * shock.strength > limit);
            if (simd_any(breaks))
                break_plants(plants, chunk, row, &breaks, &sample.offset);
        }
    }
}

/* If several shocks could break a plant, the first in BVH order gives it its fall direction. */
static void break_by_shocks(const PlantStepContext *context, Chunk *chunk) {
    const Explosions *explosions = &context->forces->explosions;
    float limit = chunk_species(context->plants, chunk)->break_shock;
    if (limit == 0 || explosions->shocks.count == 0)
        return;
    BvhQuery query;
    EACH_OVERLAP (query, &explosions->bvh, &chunk->bounds) {
        const Shock *shock = &explosions->shocks.items[query.found];
        if (max_shock_strength(shock) > limit)
            break_by_shock(context, chunk, *shock, limit);
    }
}

/* A wind that has not changed since the chunk's last test can break nothing more. Zones are assumed
 * to change in every step, including the step after they leave the chunk. */
static void break_by_wind(const PlantStepContext *context, Chunk *chunk, ChunkWind *wind) {
    float limit = chunk_species(context->plants, chunk)->break_speed;
    bool has_changed = chunk->needs_wind_test || context->wind->global.changed;
    chunk->needs_wind_test = false;
    if (limit == 0 || (!has_changed && context->wind->zones.active.count == 0) ||
        sward_chunk_max_wind_speed(context, chunk) <= limit)
        return;

    SIMD_NAME(sward_chunk_wind_find_zones)(wind, context, chunk);
    chunk->needs_wind_test = wind->zones.blocks != 0;
    if (!has_changed && !wind->zones.blocks)
        return;

    SIMD_NAME(sward_chunk_wind_sample)(wind, context, chunk);
    const WindState global = context->wind->global.state; /* a copy, which stores cannot alias */
    for (size_t row = 0, count = chunk->count; row < count; row += SIMD_WIDTH) {
        Vec2W velocity = chunk_wind_at(wind, &global, row);
        UintW breaks = MASK(length_squared(velocity) > limit * limit);
        if (simd_any(breaks))
            break_plants(context->plants, chunk, row, &breaks, &velocity);
    }
}

void SIMD_NAME(sward_break_chunk)(const PlantStepContext *context, Chunk *chunk, ChunkWind *wind) {
    break_by_shocks(context, chunk);
    break_by_wind(context, chunk, wind);
}

void SIMD_NAME(sward_break_deferred)(const PlantStepContext *context, Chunk *chunk,
                                     ChunkWind *wind) {
    chunk->wind_test_deferred = false;
    chunk->needs_wind_test = true;
    break_by_wind(context, chunk, wind);
}
