/* The local part of the wind at each plant of a chunk: wind zones add to it, and shelters and
 * forest canopies attenuate it. */
#include "plants/chunk_wind.h"

void SIMD_NAME(sward_chunk_wind_find_zones)(ChunkWind *wind, const PlantStepContext *context,
                                            const Chunk *chunk) {
    if (wind->has_zones)
        return;
    wind->has_zones = true;
    const Zones *zones = &context->wind->zones;
    ZoneWind *sum = &wind->zones;
    sum->blocks = 0;
    BvhQuery query;
    EACH_OVERLAP (query, &zones->bvh, &chunk->bounds) {
        const Zone zone = zones->active.items[query.found];
        const Stems stems = chunk_stems(context->plants, chunk);
        BlockMask touched = blocks_overlapping_aabb(&context->plants->blocks, chunk,
                                                    &zones->bvh.boxes.items[query.found]);
        EACH_BIT (block, touched & ~sum->blocks) {
            clear_block(sum->x, block);
            clear_block(sum->z, block);
        }
        sum->blocks |= touched;
        EACH_BIT (block, touched)
            EACH_VECTOR (row, chunk, block) {
                Vec3W velocity =
                    zone_wind(&zone, simd_load(stems.x + row), simd_load(stems.z + row));
                simd_store(sum->x + row, simd_load(sum->x + row) + velocity.x);
                simd_store(sum->z + row, simd_load(sum->z + row) + velocity.z);
            }
    }
}

ALWAYS_INLINE void attenuate_rows(ChunkWind *wind, size_t row, Exposure factor) {
    ZoneWind *zones = &wind->zones;
    simd_store(wind->exposure + row,
               attenuate_wind(simd_load(wind->exposure + row), factor.global));
    if (zones->blocks >> row / BLOCK_ROWS & 1) {
        simd_store(zones->x + row, attenuate_wind(simd_load(zones->x + row), factor.local));
        simd_store(zones->z + row, attenuate_wind(simd_load(zones->z + row), factor.local));
    }
}

/* A shelter is evaluated at the midpoint of each upright stem, or else at its own centre's height.
 */
ALWAYS_INLINE void attenuate_block(ChunkWind *wind, const Chunk *chunk, Stems stems,
                                   const Shelter *shelter, size_t block, bool at_mid_stem,
                                   bool is_full) {
    EACH_VECTOR (row, chunk, block) {
        FloatW y = at_mid_stem ? simd_load(stems.y + row) +
                                     simd_load(stems.scale + row) * (stems.height / 2)
                               : simd_splat(shelter->y);
        attenuate_rows(wind, row,
                       shelter_exposure(shelter, simd_load(stems.x + row), y,
                                        simd_load(stems.z + row), is_full));
    }
}

/* Returns whether a shelter has the same effect at every height of a block's stems, as a house has
 * on grass. Their heights then need not be read from memory. */
static bool height_is_irrelevant(const Shelter *shelter, const BlockColumns *blocks, size_t index) {
    return shelter->shape != SWARD_SHELTER_SPHERE && shelter->wake.strength == 0 &&
           shelter->y - blocks->min_y[index] <= shelter->half_y &&
           blocks->max_y[index] - shelter->y <= shelter->half_y;
}

static void apply_shelters(ChunkWind *wind, const PlantStepContext *context, const Chunk *chunk) {
    const Shelters *shelters = &context->wind->shelters;
    BvhQuery query;
    EACH_OVERLAP (query, &shelters->bvh, &chunk->bounds) {
        const Shelter shelter = shelters->active.items[query.found];
        const Stems stems = chunk_stems(context->plants, chunk);
        EACH_BIT (block, blocks_overlapping_aabb(&context->plants->blocks, chunk,
                                                 &shelters->bvh.boxes.items[query.found]))
            if (height_is_irrelevant(&shelter, &context->plants->blocks,
                                     chunk->first_block + block))
                attenuate_block(wind, chunk, stems, &shelter, block, false, false);
            else if (shelter.wake.is_full)
                attenuate_block(wind, chunk, stems, &shelter, block, true, true);
            else
                attenuate_block(wind, chunk, stems, &shelter, block, true, false);
    }
}

/* A plant in a forest has its wind scaled by the exposure stored for the tree that covers it. */
static void apply_canopy_cover(ChunkWind *wind, const PlantStepContext *context,
                               const Chunk *chunk) {
    EACH_BIT (block, chunk->covered)
        EACH_VECTOR (row, chunk, block) {
            UintW trees;
            memcpy(&trees, context->plants->rows.cover_tree + chunk->first + row, sizeof trees);
            FloatW factor = simd_gather(context->land->forests.exposure.items, trees);
            attenuate_rows(wind, row, (Exposure){factor, factor});
        }
}

void SIMD_NAME(sward_chunk_wind_sample)(ChunkWind *wind, const PlantStepContext *context,
                                        Chunk *chunk) {
    ASSERT(wind->has_zones);
    if (wind->is_sampled)
        return;
    wind->is_sampled = true;
    SIMD_NAME(sward_chunk_wind_sample_global)(wind->exposure, context, chunk);
    apply_shelters(wind, context, chunk);
    apply_canopy_cover(wind, context, chunk);
}
