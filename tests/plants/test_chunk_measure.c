/* Every back end's bounds and masks of a chunk, against a loop over its rows. */
#include "plants/chunk_measure.h"
#include "support/worlds.h"
#include "world/world.h"

static void assert_block_matches(const Plants *plants, const Chunk *chunk, size_t block) {
    const PlantColumns *rows = &plants->rows;
    Aabb box = EMPTY_AABB;
    RowMask by_state[SWARD_CUT + 1] = {0}, unburnt = 0;
    for (size_t bit = 0; bit < BLOCK_ROWS && block * BLOCK_ROWS + bit < chunk->count; bit++) {
        size_t row = chunk->first + block * BLOCK_ROWS + bit;
        float x = rows->x[row], y = rows->y[row], z = rows->z[row];
        float top = y + chunk_species(plants, chunk)->height * rows->scale[row];
        box = aabb_union(box, (Aabb){{x, y, z}, {x, top, z}});
        by_state[rows->state[row]] |= (RowMask)1 << bit;
        unburnt |= (RowMask)(rows->fire[row] == SWARD_UNBURNT) << bit;
    }
    const BlockColumns *blocks = &plants->blocks;
    size_t i = chunk->first_block + block;
    Aabb measured = {{blocks->min_x[i], blocks->min_y[i], blocks->min_z[i]},
                     {blocks->max_x[i], blocks->max_y[i], blocks->max_z[i]}};
    assert_memory_equal(&measured, &box, sizeof box);
    assert_int_equal(blocks->bending[i], by_state[SWARD_BENDING]);
    assert_int_equal(blocks->restoring[i], by_state[SWARD_RESTORING]);
    assert_int_equal(blocks->broken[i], by_state[SWARD_BROKEN] | by_state[SWARD_CUT]);
    assert_int_equal(blocks->cut[i], by_state[SWARD_CUT]);
    assert_int_equal(blocks->unburnt[i], unburnt);
}

static void assert_chunk_matches(const Plants *plants, const Chunk *chunk) {
    float max_scale = 0;
    bool is_flat = true;
    for (size_t row = chunk->first; row < chunk->first + chunk->count; row++) {
        max_scale = fmaxf(max_scale, plants->rows.scale[row]);
        is_flat &= plants->rows.y[row] == plants->rows.y[chunk->first];
    }
    assert_true(chunk->max_scale == max_scale && chunk->is_flat == is_flat);
    for (size_t block = 0; block < chunk_block_count(chunk); block++)
        assert_block_matches(plants, chunk, block);
}

TEST(a_chunk_of_any_length_is_measured_as_its_rows_say) {
    sward_world *world =
        make_world("{'plants': [{'species': 'flower', 'count': 200, 'scale': [0.5, 2]}]}");
    Plants *plants = &world->plants;
    for (size_t row = 20; row < 200; row++) {
        plants->rows.y[row] = (float)random_unit(1, row) - 0.5f;
        plants->rows.state[row] = (uint8_t)(random_unit(2, row) * (SWARD_CUT + 1));
        plants->rows.fire[row] = (uint8_t)(random_unit(3, row) * (SWARD_BURNT + 1));
    }
    Chunk chunk = plants->chunks.items[0];
    for (sward_simd simd = SWARD_SIMD_SCALAR; sward_simd_name(simd); simd++)
        for (chunk.count = 1; sward_simd_available(simd) && chunk.count <= 100; chunk.count++) {
            chunk.first = chunk.count % 7;
            SIMD_PICK(simd, sward_chunk_measure)(plants, &chunk);
            assert_chunk_matches(plants, &chunk);
        }
}
