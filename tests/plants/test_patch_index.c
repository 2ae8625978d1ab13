/* Worlds with many tiled entries, against twins that test every entry. */
#include "support/failing_allocator.h"
#include "support/random_searches.h"

#include "plants/tiles/tiles.h"
#include "world/world.h"

#define LAND                                                                                 \
    "'version': 2, 'rate': 10, 'world': {'max': [200, 200]}, 'wind': {'speed': 4},"          \
    " 'species': {'hay': {'base': 'grass_medium', 'ignition_chance': 1, 'spread_radius': 2," \
    "   'break_shock': 0.3, 'break_speed': 20}, 'oak': {'base': 'tree', 'crown_radius': 4}}"

static Rect gen_rect(GenState *gen, double largest) {
    sward_vec2 min;
    min.x = gen_uniform(gen, 0, 180);
    min.z = gen_uniform(gen, 0, 180);
    double side = gen_uniform(gen, 1, largest);
    return (Rect){min, {min.x + side, min.z + side}};
}

static sward_plants_desc gen_entry(GenState *gen) {
    Rect rect = gen_rect(gen, 20);
    bool is_wood = gen_below(gen, 3) == 0;
    sward_plants_desc desc = sward_plants_defaults();
    desc.species = is_wood ? "oak" : "hay";
    desc.density = is_wood ? 0.05 : 1;
    desc.tile = 8;
    desc.area =
        (sward_area){SWARD_AREA_RECT, .rect = {rect.min.x, rect.min.z, rect.max.x, rect.max.z}};
    return desc;
}

static void add_entries(sward_world *world, GenState *gen, size_t count) {
    for (size_t i = 0; i < count; i++) {
        sward_plants_desc desc = gen_entry(gen);
        assert_ok(sward_plants_add(world, &desc, NULL, &last_error));
    }
}

static double reach_of(const Plants *plants, const Patch *patch) {
    return recipe_species(plants, patch->recipe, 0)->reach * patch->recipe->max_scale;
}

/* A query gives, in order, every patch that reaches the rectangle, and few others. */
static void check_query(const Plants *plants, Rect rect) {
    const Patch *previous = NULL;
    size_t expected = 0, found = 0, others = 0;
    EACH_TILED_PATCH (patch, plants)
        expected += rects_overlap(rect, patch->recipe->bounds, reach_of(plants, patch));
    EACH_PATCH_NEAR (patch, plants, rect) {
        assert_true(!previous || patch > previous);
        previous = patch;
        found += rects_overlap(rect, patch->recipe->bounds, reach_of(plants, patch));
        others += !rects_overlap(rect, patch->recipe->bounds, reach_of(plants, patch) + 0.01);
    }
    assert_int_equal(found, expected);
    assert_true(others < BVH_WIDTH || expected > MAX_NEAR_PATCHES);
}

static void check_index(const sward_world *world, GenState *gen) {
    const Plants *plants = &world->plants;
    Rect bounds = EMPTY_RECT;
    EACH_TILED_PATCH (patch, plants)
        bounds = rect_union(bounds, patch->recipe->bounds);
    assert_memory_equal(&plants->tiles.bounds, &bounds, sizeof bounds);
    check_query(plants, (Rect){{-1e300, -1e300}, {1e300, 1e300}});
    for (int i = 0; i < 5; i++)
        check_query(plants, gen_rect(gen, 60));
}

TEST(the_index_follows_every_change_to_the_entries) {
    GenState gen = {1};
    sward_world *world = make_world("{" LAND "}");
    for (int count = 1; count <= 600; count++) {
        add_entries(world, &gen, 1);
        check_index(world, &gen);
    }
    assert_ok(sward_checkpoint_take(world, 0, &last_error));

    sward_species_id oak;
    assert_ok(sward_species_find(world, "oak", &oak, &last_error));
    sward_species_desc wider = *sward_species_get(world, oak);
    wider.crown_radius = 15;
    assert_ok(sward_species_update(world, &wider, &last_error));
    check_index(world, &gen);
    for (uint32_t i = 0; i < 200; i++) {
        sward_patch_id id = {i * 7 % 600};
        sward_plants_desc desc = gen_entry(&gen);
        assert_ok(i % 4 ? sward_plants_remove(world, id, &last_error)
                        : sward_plants_update(world, id, &desc, NULL, &last_error));
        check_index(world, &gen);
    }
    assert_ok(sward_checkpoint_restore(world, 0, &last_error));
    check_index(world, &gen);
    copy_world(world, world);
    check_index(world, &gen);
}

static sward_world *make_busy_world(void) {
    sward_world *world =
        make_world("{" LAND ", 'views': [{'path': [[0, 20, 20], [3, 180, 150]], 'radius': 25}],"
                   " 'cutters': [{'path': [[0, 0, 190], [3, 200, 100]], 'radius': 3}],"
                   " 'fires': [{'position': [30, 30], 'radius': 9,"
                   "   'repeat': {'count': [3, 1, 3], 'step': [60, 0, 60]}}],"
                   " 'explosions': [{'position': [150, 60], 'radius': 15, 'time': 0.5}],"
                   " 'wind_zones': [{'type': 'radial', 'path': [[0, 60, 0], [3, 60, 200]], "
                   "'radius': 15, 'speed': 40}]}");
    add_entries(world, &(GenState){2}, 160);
    return world;
}

TEST(a_world_plays_and_answers_as_it_does_without_the_index) {
    sward_world *world = make_busy_world(), *twin = make_busy_world();
    sward_patch_index_release(&twin->plants.tiles, &twin->memory);
    twin->plants.tiles.index = NULL;
    for (uint64_t frame = 0; frame < 30; frame++) {
        assert_int_equal(step_and_hash_frames(world, 1), step_and_hash_frames(twin, 1));
        assert_int_equal(sward_state_hash(world), sward_state_hash(twin));
        for (uint64_t seed = 10 * frame; seed < 10 * frame + 10; seed++)
            assert_int_equal(hash_random_searches(&(GenState){seed}, world),
                             hash_random_searches(&(GenState){seed}, twin));
    }
    assert_exactly(metric(world, "burnt_area"), metric(twin, "burnt_area"));
    assert_between(metric(world, "ignited"), 100, 1e4);
    assert_between(metric(world, "broken"), 100, 1e4);
    assert_between(metric(world, "cut"), 100, 1e4);
}

TEST(the_entry_that_needs_an_index_can_be_added_again_after_running_out_of_memory) {
    static AllocationCounter counter;
    sward_host_desc host = host_with(&counter);
    long failing = 0;
    for (bool has_failed = true; has_failed; destroy_test_worlds()) {
        GenState gen = {3};
        sward_world *world = make_world_with_host(&host, "{" LAND "}");
        add_entries(world, &gen, BVH_WIDTH - 1);
        uint64_t save = hash_save(world);
        sward_plants_desc desc = gen_entry(&gen);
        fail_allocation(&counter, ++failing);
        sward_status status = sward_plants_add(world, &desc, NULL, NULL);
        has_failed = stop_failing(&counter);
        assert_int_equal(status, has_failed ? SWARD_OUT_OF_MEMORY : SWARD_OK);
        check_index(world, &gen);
        if (has_failed) {
            assert_int_equal(hash_save(world), save);
            assert_ok(sward_plants_add(world, &desc, NULL, &last_error));
        }
        assert_int_equal(tiered_bvh_count(world->plants.tiles.index), BVH_WIDTH);
    }
    assert_between((double)failing, 5, 100);
    assert_int_equal(counter.bytes, 0);
}

TEST(a_save_with_many_entries_can_be_restored_again_after_running_out_of_memory) {
    static AllocationCounter counter;
    sward_host_desc host = host_with(&counter);
    GenState gen = {4};
    sward_world *world = make_world("{" LAND "}"), *copy = make_world_with_host(&host, "{}");
    add_entries(world, &gen, BVH_WIDTH);
    static char save[1 << 16];
    size_t size = sward_save_size(world);
    assert_ok(sward_save(world, NULL, save, sizeof save, &last_error));
    for (long failing = 1;; failing++) {
        fail_allocation(&counter, failing);
        sward_status status = sward_restore(copy, save, size, NULL, NULL);
        bool has_failed = stop_failing(&counter);
        assert_int_equal(status, has_failed ? SWARD_OUT_OF_MEMORY : SWARD_OK);
        check_index(copy, &gen);
        if (!has_failed)
            break;
    }
    assert_int_equal(tiered_bvh_count(copy->plants.tiles.index), BVH_WIDTH);
}
