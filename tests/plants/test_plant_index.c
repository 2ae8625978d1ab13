/* The index of the chunks and the plant filter, against brute force. */
#include "plants/plant_filter.h"
#include "plants/plant_index.h"
#include "support/worlds.h"
#include "world/world.h"

#define EXTENT 200

static uint64_t draws;

static double draw(double low, double high) {
    return low + (high - low) * random_unit(7, draws++);
}

static sward_vec3 draw_point(void) {
    return (sward_vec3){draw(0, EXTENT), draw(-1, 6), draw(0, EXTENT)};
}

static void add_patch(sward_world *world) {
    sward_plants_desc desc = sward_plants_defaults();
    desc.species = draw(0, 1) < 0.5 ? "bamboo" : "flower";
    desc.count = (int32_t)(draw(0, 1) < 0.03 ? draw(1000, 3000) : draw(0, 6));
    desc.area = (sward_area){SWARD_AREA_CIRCLE, .circle = {draw(0, EXTENT), draw(0, EXTENT), 9}};
    assert_ok(sward_plants_add(world, &desc, NULL, &last_error));
}

/* Searches along a segment that passes within `radius` of a stem's tip, which must be found. */
static void assert_finds_a_stem(const Plants *plants) {
    PlantRef wanted =
        sward_plant_at_row(plants, (uint32_t)draw(0, (double)plants->rows.table.count));
    float height = chunk_species(plants, &plants->chunks.items[wanted.chunk])->height;
    double radius = draw(0, 1) < 0.5 ? 0 : 2;
    sward_vec3 tip = plant_root(plants, wanted.row), from = draw_point();
    tip.y += height * plants->rows.scale[wanted.row] + radius;
    size_t found = 0, visited = 0;
    ChunkSearch search;
    EACH_CHUNK_NEAR (search, plants, slab_segment(from, tip, radius)) {
        visited++;
        EACH_BIT (block, sward_chunk_search_blocks(&search, 0))
            EACH_BLOCK_ROW (row, search.chunk, block)
                found += row == wanted.row;
    }
    assert_int_equal(found, 1);
    assert_true(visited < 20 + plants->chunks.count / 3);
}

static void assert_finds_the_chunks_in_a_box(const Plants *plants) {
    sward_vec3 centre = draw_point();
    Aabb box = aabb_around((float)centre.x, (float)centre.y, (float)centre.z, 30, 1);
    size_t expected = 0, found = 0;
    for (size_t i = 0; i < plants->chunks.count; i++)
        expected += aabb_overlaps(&box, &plants->chunks.items[i].bounds);
    ChunkSearch search;
    EACH_CHUNK_NEAR (search, plants, slab_box(box))
        found += aabb_overlaps(&box, &search.chunk->bounds);
    assert_int_equal(found, expected);
}

TEST(the_index_follows_patches_species_checkpoints_and_saves) {
    sward_world *world = make_world("{'world':{'max':[%d,%d]}}", EXTENT, EXTENT);
    const Plants *plants = &world->plants;
    assert_finds_the_chunks_in_a_box(plants);
    assert_ok(sward_checkpoint_take(world, 0, &last_error));
    for (int turn = 1; turn <= 900; turn++) {
        sward_patch patch;
        if (draw(0, 1) < 0.2 &&
            sward_patch_at(world, (size_t)draw(0, (double)plants->patches.count), &patch))
            assert_ok(sward_plants_remove(world, patch.id, &last_error));
        else
            add_patch(world);
        if (turn % 100 == 0) {
            sward_species_desc flower = sward_species_defaults();
            flower.name = "flower";
            flower.height = draw(0.1, 9);
            assert_ok(sward_species_update(world, &flower, &last_error));
        }
        if (turn % 110 == 80)
            assert_ok(sward_checkpoint_take(world, 0, &last_error));
        if (turn % 110 == 0)
            assert_ok(sward_checkpoint_restore(world, 0, &last_error));
        if (turn == 890)
            copy_world(world, world);
        assert_finds_the_chunks_in_a_box(plants);
        if (plants->chunks.count > 0)
            assert_finds_a_stem(plants);
    }
    assert_true(plants->chunks.count > 1 << 2 * BVH_TIER_BITS);
}

TEST(a_filter_needs_one_flag_of_each_group) {
    sward_world *world = make_world("{}");
    uint8_t state[] = {SWARD_IDLE, SWARD_BENDING, SWARD_RESTORING, SWARD_BROKEN, SWARD_IDLE},
            fire[] = {SWARD_UNBURNT, SWARD_BURNING, SWARD_UNBURNT, SWARD_UNBURNT, SWARD_BURNT};
    const PlantColumns rows = {.state = state, .fire = fire};
    const int32_t cases[][2] = {{0, 0x1f},
                                {SWARD_ONLY_STANDING, 0x17},
                                {SWARD_ONLY_BROKEN | SWARD_ONLY_CUT, 0x08},
                                {SWARD_ONLY_BURNING | SWARD_ONLY_BURNT, 0x12},
                                {SWARD_ONLY_STANDING | SWARD_ONLY_UNBURNT, 0x05}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sward_plant_filter given = sward_plant_filter_defaults(), filter;
        given.only = cases[i][0];
        assert_ok(sward_plant_filter_import(&world->plants, &given, &filter, &last_error));
        for (size_t row = 0; row < COUNT_OF(state); row++)
            assert_int_equal(filter_accepts_row(&filter, &rows, row), cases[i][1] >> row & 1);
    }
}
