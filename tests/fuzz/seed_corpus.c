/* Writes the seed corpora of the save and input log fuzz targets. */
#include "support/obstacle_course.h"
#include "support/random_world.h"

TEST(write_saves_and_logs) {
    for (uint64_t seed = 1; seed <= 12; seed++) {
        WorldGenerator generator = {seed, .full_range = seed % 3 == 0};
        sward_world_desc empty = sward_world_defaults();
        sward_world *world = seed % 2 ? generate_world(generator, NULL) : NULL;
        if (!world)
            assert_ok(sward_world_create(&empty, NULL, &world, &last_error));
        assert_ok(sward_inputs_start(world, seed % 2 ? SWARD_LOG_FROM_STATE : SWARD_LOG_FROM_SCENE,
                                     &last_error));
        char path[64];
        for (int frame = 0; frame < 40; frame++) {
            step_with_random_calls(generator, world);
            snprintf(path, sizeof path, "inputs/seed%d", (int)seed);
            if (frame == 5)
                assert_ok(sward_inputs_write(world, path, &last_error));
        }
        snprintf(path, sizeof path, "save/seed%d", (int)seed);
        assert_ok(sward_save_file(world, NULL, path, &last_error));
        sward_world_destroy(world);
    }
}

/* The recipes' records are the only copy of the mask in the last two saves. */
TEST(write_saves_with_recipes) {
    for (int seed = 0; seed < 4; seed++) {
        sward_world *world = obstacle_course(NULL, seed % 2);
        sward_plants_desc desc = course_plants();
        desc.grid = seed < 2 ? 1 : SWARD_AUTO;
        desc.density = seed == 2 ? 0.7 : SWARD_AUTO;
        desc.spacing = seed == 3 ? 1.5 : SWARD_AUTO;
        assert_ok(sward_plants_add(world, &desc, NULL, &last_error));
        if (seed >= 2)
            assert_ok(sward_mask_remove(world, (sward_mask_id){0}, &last_error));
        char path[64];
        snprintf(path, sizeof path, "save/recipe%d", seed);
        assert_ok(sward_save_file(world, NULL, path, &last_error));
    }
}

/* This has tiles that are shown, awake and asleep, and is small enough to be fuzzed whole. */
TEST(write_a_save_with_changed_tiles) {
    static const char text[] =
        "{\"version\": 2, \"rate\": 10, \"world\": {\"min\": [-30, -30], \"max\": [30, 30]},"
        " \"species\": {\"hay\": {\"base\": \"grass_medium\", \"regrow_time\": 20}},"
        " \"plants\": [{\"species\": \"hay\", \"density\": 1, \"tile\": 6},"
        "              {\"species\": \"tree\", \"spacing\": 8, \"tile\": 16}],"
        " \"views\": [{\"path\": [[0, -20, 0], [9, 20, 0]], \"radius\": 4}],"
        " \"cutters\": [{\"path\": [[0, -20, 5], [4, 0, 5]], \"radius\": 1}],"
        " \"fires\": [{\"position\": [0, -10], \"radius\": 2}]}";
    sward_scene_desc desc = sward_scene_defaults();
    desc.text = text;
    desc.text_size = sizeof text - 1;
    sward_scene *scene;
    sward_world *world;
    assert_ok(sward_scene_load(&desc, &scene, &last_error));
    assert_ok(sward_scene_create_world(scene, NULL, &world, &last_error));
    for (int frame = 0; frame < 90; frame++)
        assert_ok(sward_world_step(world, &last_error));
    assert_ok(sward_save_file(world, NULL, "save/tiles", &last_error));
    sward_world_destroy(world);
    sward_scene_destroy(scene);
}
