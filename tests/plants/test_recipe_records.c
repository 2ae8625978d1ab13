/* A tiled entry keeps its own record of what its plants avoid, through changes, saves and
 * checkpoints. */
#include "support/failing_allocator.h"
#include "support/obstacle_course.h"
#include "support/recipes.h"

static sward_world *plant(sward_world *world, sward_plants_desc desc) {
    assert_ok(sward_plants_add(world, &desc, NULL, &last_error));
    return world;
}

static void remove_obstacles(sward_world *world) {
    for (uint32_t id = 0; id < 4; id++)
        assert_ok(sward_shelter_remove(world, (sward_shelter_id){id}, &last_error));
    while (world->bodies.list.count > 0)
        assert_ok(sward_body_remove(world, (sward_body_id){world->bodies.rows.id[0]}, &last_error));
    for (uint32_t id = 0; id < 2; id++)
        assert_ok(sward_geometry_remove(world, (sward_geometry_id){id}, &last_error));
    assert_ok(sward_crossing_remove(world, (sward_crossing_id){0}, &last_error));
    assert_ok(sward_forest_remove(world, (sward_forest_id){0}, &last_error));
    assert_ok(sward_mask_remove(world, (sward_mask_id){0}, &last_error));
}

TEST(tiled_plants_avoid_what_untiled_ones_do) {
    size_t counts[2];
    for (int has_occlusion = 0; has_occlusion < 2; has_occlusion++) {
        sward_plants_desc desc = course_plants();
        PlantList tiled = list_tiled(plant(obstacle_course(NULL, has_occlusion), desc));
        counts[has_occlusion] = tiled.count;
        desc.tile = SWARD_AUTO;
        assert_same_roots(tiled, list_untiled(plant(obstacle_course(NULL, has_occlusion), desc)));
    }
    assert_true(counts[1] > 2000 && counts[1] < counts[0]);
}

TEST(a_mask_thins_density_and_spacing_as_it_does_untiled) {
    for (int method = 0; method < 2; method++) {
        sward_plants_desc desc = course_plants();
        desc.grid = SWARD_AUTO;
        *(method ? &desc.spacing : &desc.density) = method ? 0.1 : 64;
        sward_world *world = plant(obstacle_course(NULL, true), desc);
        desc.tile = SWARD_AUTO;
        PlantList lists[] = {list_tiled(world), list_untiled(plant(world, desc))};
        double strips[2][4] = {{0}};
        for (size_t list = 0; list < 2; list++) {
            for (size_t i = 0; i < lists[list].count; i++)
                strips[list][(int)fmin(lists[list].items[i].x / 10, 3)]++;
            free(lists[list].items);
        }
        for (size_t strip = 0; strip < 4; strip++)
            assert_within_percent(strips[0][strip], strips[1][strip], 6);
        assert_within_percent(last_recipe(world)->plant_count, (double)lists[0].count, 2);
    }
}

TEST(a_small_mask_in_a_large_world_takes_few_ids) {
    sward_world *world = make_world("{'version': 2, 'world': {'max': [90000, 90000]}}");
    static const uint8_t codes[] = {0, 0, 0, 0, 7, 0, 0, 0, 0};
    sward_mask_desc mask = sward_mask_defaults();
    mask.bytes = codes;
    mask.byte_count = 9;
    mask.columns = 3;
    mask.values = &(float){7};
    mask.value_count = 1;
    mask.min = (sward_vec2){500, 500};
    mask.max = (sward_vec2){700, 700};
    assert_ok(sward_mask_add(world, &mask, NULL, &last_error));
    sward_plants_desc desc = course_plants();
    desc.exclude_count = 0;
    desc.tile = 50;
    assert_int_equal(recipe_id_count(last_recipe(plant(world, desc))), 40000);
    assert_exactly(last_recipe(world)->plant_count, 40000);
}

static void assert_same_after_a_save(sward_world *world, uint64_t plants) {
    sward_world *copy = make_world("{}");
    copy_world(copy, world);
    assert_int_equal(hash_tiled(copy), plants);
    assert_int_equal(last_recipe(copy)->hash, last_recipe(world)->hash);
    assert_exactly(last_recipe(copy)->plant_count, last_recipe(world)->plant_count);
    assert_int_equal(hash_save(copy), hash_save(world));
}

TEST(the_plants_stay_put_when_the_obstacles_go_and_through_saves_and_checkpoints) {
    for (int kind = 0; kind < 4; kind++) {
        AllocationCounter counter = {.failing = -1};
        sward_host_desc host = host_with(&counter);
        sward_plants_desc desc = course_plants();
        desc.grid = SWARD_AUTO;
        desc.clump = 0.3;
        *(kind / 2 ? &desc.spacing : &desc.density) = kind / 2 ? 0.4 : 4.1;
        sward_world *world = plant(obstacle_course(&host, kind % 2), desc);
        uint64_t plants = hash_tiled(world);
        sward_patch_id id = {world->plants.tiles.patches.items[0].id};
        assert_same_after_a_save(world, plants);

        remove_obstacles(world);
        add_rock(world, SWARD_BODY_HULL, 10, 20);
        assert_int_equal(hash_tiled(world), plants);
        assert_same_after_a_save(world, plants);

        assert_ok(sward_checkpoint_take(world, 0, &last_error));
        assert_ok(sward_plants_remove(world, id, &last_error));
        assert_ok(sward_checkpoint_restore(world, 0, &last_error));
        assert_ok(sward_checkpoint_restore(world, 0, &last_error));
        sward_checkpoint_drop(world, 0);
        assert_int_equal(hash_tiled(world), plants);
        destroy_test_worlds();
        assert_int_equal(counter.bytes, 0);
    }
}

static void add_block(sward_world *world, double x, double y) {
    sward_body_desc block = sward_body_defaults();
    block.shape = SWARD_BODY_BOX;
    block.size = (sward_vec3){2, 2, 2};
    block.mass = 0;
    block.position = (sward_vec3){x, y, 19};
    assert_ok(sward_body_add(world, &block, NULL, &last_error));
}

static void set_mask(sward_world *world, float peak) {
    float cells[12];
    sward_mask_desc mask = fading_mask(cells, peak);
    assert_ok(sward_mask_update(world, (sward_mask_id){0}, &mask, &last_error));
}

static void set_tree_height(sward_world *world, double height) {
    sward_species_desc tree = *sward_find_builtin_species("tree");
    tree.struct_size = sizeof tree;
    tree.height = height;
    assert_ok(sward_species_update(world, &tree, &last_error));
}

enum {
    IDLE_CHANGES = 8,
    CHANGES = 26
};

/* The first IDLE_CHANGES of these move no plant. */
static void change(sward_world *world, sward_plants_desc *desc, int which) {
    static const sward_species_weight same[] = {{"tree", 2}, {"vine", 0}, {"grass_small", 6}},
                                      other[] = {{"tree", 2}, {"grass_small", 3}};
    static sward_area areas[3];
    areas[0] = desc->exclude[1];
    areas[1] = desc->exclude[0];
    areas[2] = (sward_area){SWARD_AREA_CIRCLE, .circle = {which < IDLE_CHANGES ? 90 : 9, 19, 2}};
    /* clang-format off */
    switch (which) {
    case 0: desc->moisture = 0.5; break;
    case 1: desc->clump_size = 3; break;
    case 2: desc->user = 9; break;
    case 3: desc->mix = same, desc->mix_count = 3; break;
    case 4: case 8: desc->exclude = areas, desc->exclude_count = 3; break;
    case 5: add_block(world, 90, SWARD_ON_GROUND); break;
    case 6: add_block(world, 9, 200); break;
    case 7: set_mask(world, 1); break;
    case 9: desc->mix = other; break;
    case 10: add_block(world, 9, SWARD_ON_GROUND); break;
    case 11: set_mask(world, 0.9f); break;
    case 12: desc->grid = 0.6; break;
    case 13: desc->tile = 9; break;
    case 14: desc->scale.min = 0.5; break;
    case 15: desc->scale.max = 2; break;
    case 16: desc->clump = 0.2; break;
    case 17: desc->max_slope = 3; break;
    case 18: desc->altitude.min = 1; break;
    case 19: desc->altitude.max = 1; break;
    case 20: desc->seed = (sward_own_seed){.given = true, .value = 77}; break;
    case 21: desc->exclude++, desc->exclude_count = 1; break;
    case 22: desc->area = (sward_area){.kind = SWARD_AREA_WORLD}; break;
    case 23: assert_ok(sward_crossing_remove(world, (sward_crossing_id){0}, &last_error)); break;
    case 24: assert_ok(sward_shelter_remove(world, (sward_shelter_id){0}, &last_error)); break;
    default: set_tree_height(world, 0.05);
    }
    /* clang-format on */
}

TEST(the_hash_moves_when_the_plants_do) {
    sward_world *base = plant(obstacle_course(NULL, true), course_plants());
    for (int which = 0; which < CHANGES; which++) {
        sward_world *world = obstacle_course(NULL, true);
        sward_plants_desc desc = course_plants();
        change(world, &desc, which);
        plant(world, desc);
        if ((hash_tiled(world) == hash_tiled(base)) != (which < IDLE_CHANGES) ||
            (last_recipe(world)->hash == last_recipe(base)->hash) != (which < IDLE_CHANGES))
            fail_msg("change %d", which);
    }
}

static void fail_adding_and_loading(bool has_occlusion, int extra_forests) {
    AllocationCounter counter = {.failing = -1};
    sward_host_desc host = host_with(&counter);
    sward_world *world = obstacle_course(&host, has_occlusion),
                *copy = make_world_with_host(&host, "{}");
    sward_forest_desc forest = sward_forest_defaults();
    assert_ok(sward_forest_get(world, (sward_forest_id){0}, &forest, &last_error));
    for (int i = 0; i < extra_forests; i++)
        assert_ok(sward_forest_add(world, &forest, NULL, &last_error));
    sward_plants_desc desc = course_plants();
    desc.grid = SWARD_AUTO;
    desc.spacing = 3;
    long failures = 0;
    uint64_t before = hash_save(world);
    for (; fail_allocation(&counter, failures + 1),
           sward_plants_add(world, &desc, NULL, &last_error) == SWARD_OUT_OF_MEMORY;
         failures++)
        assert_int_equal(hash_save(world), before);
    stop_failing(&counter);
    assert_true(failures > 20 && has_tiles(&world->plants));

    remove_obstacles(world);
    size_t size = sward_save_size(world);
    void *save = malloc(size);
    assert_ok(sward_save(world, NULL, save, size, &last_error));
    for (failures = 0; fail_allocation(&counter, failures + 1),
        sward_restore(copy, save, size, NULL, &last_error) == SWARD_OUT_OF_MEMORY;)
        failures++;
    assert_int_equal(hash_tiled(copy), hash_tiled(world));
    free(save);
    destroy_test_worlds();
    assert_int_equal(counter.bytes, 0);
}

TEST(a_failed_allocation_in_adding_or_loading_leaks_nothing) {
    fail_adding_and_loading(false, 0);
    /* The record's list of shared blocks grows at another place with each number of forests. */
    for (int extra_forests = 0; extra_forests < 9; extra_forests++)
        fail_adding_and_loading(true, extra_forests);
}
