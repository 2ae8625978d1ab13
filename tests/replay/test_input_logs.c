/* Input logs: recording a host's API calls, and replaying them. */
#include "support/random_world.h"

static void play_to_the_end(sward_replay *replay, sward_world *world, sward_world *live) {
    assert_ok(sward_replay_begin(replay, world, &last_error));
    assert_true(sward_world_frame(world) <= sward_replay_start(replay).frame);
    assert_true(sward_replay_start(replay).frame <= sward_replay_end(replay).frame);
    for (;; step(world, 1)) {
        if (sward_world_frame(world) == sward_replay_start(replay).frame)
            assert_int_equal(sward_world_hash(world), sward_replay_start(replay).hash);
        assert_ok(sward_replay_apply(replay, world, &last_error));
        if (sward_world_frame(world) == sward_replay_end(replay).frame)
            break;
    }
    assert_int_equal(sward_world_frame(world), sward_world_frame(live));
    assert_int_equal(step_and_hash_frames(world, 60), step_and_hash_frames(live, 60));
    sward_replay_destroy(replay);
}

TEST(a_log_replays_any_calls_and_forgets_what_was_rolled_back) {
    for (WorldGenerator generator = {.seed = 1}; generator.seed < 6; generator.seed++) {
        sward_world *live = generate_world(generator, NULL),
                    *world = generate_world(generator, NULL);
        step(live, 4);
        assert_ok(sward_inputs_start(live, SWARD_LOG_FROM_SCENE, &last_error));
        for (int frame = 0; frame < 200; frame++) {
            assert_ok(sward_checkpoint_take(live, 0, &last_error));
            step_with_random_calls(generator, live);
            assert_ok(sward_checkpoint_take(live, 1, &last_error));
            assert_ok(sward_checkpoint_restore(live, 0, &last_error));
            step_with_random_calls((WorldGenerator){.seed = 99}, live);
            assert_ok(sward_checkpoint_restore(live, 1, &last_error));
        }
        make_random_calls(generator, live);
        play_to_the_end(replay_of(live), world, live);
        sward_world_destroy(live);
        sward_world_destroy(world);
    }
}

TEST(a_log_from_a_state_needs_no_scene_and_starts_again_at_a_restore) {
    WorldGenerator generator = {.seed = 8};
    sward_world *live = generate_world(generator, NULL);
    assert_refused(sward_inputs_write(live, "unwritten", &last_error), "sward_inputs_start");
    for (int frame = 0; frame < 60; frame++) {
        if (frame == 10)
            assert_ok(sward_inputs_start(live, SWARD_LOG_FROM_STATE, &last_error));
        if (frame == 30) {
            sward_replay *replay = replay_of(live);
            assert_int_equal(sward_replay_start(replay).frame, 10);
            sward_replay_destroy(replay);
            copy_world(live, live);
        }
        step_with_random_calls(generator, live);
    }
    sward_replay *replay = replay_of(live);
    assert_int_equal(sward_replay_start(replay).frame, 30);
    play_to_the_end(replay, make_world("{}"), live);
    sward_world_destroy(live);
}

TEST(a_log_keeps_every_bit_of_a_new_user_value) {
    const char *scene = "{'walkers': [{'position': [1, 1]}, {'position': [5, 5]}]}";
    sward_world *live = make_world("%s", scene), *world = make_world("%s", scene);
    assert_ok(sward_inputs_start(live, SWARD_LOG_FROM_SCENE, &last_error));
    assert_ok(sward_user_set(live, SWARD_LIST_WALKERS, 1, UINT64_MAX - 1, &last_error));
    play_to_the_end(replay_of(live), world, live);
    sward_walker_info walker = sward_walker_info_defaults();
    assert_ok(sward_walker_info_get(world, (sward_walker_id){1}, &walker, &last_error));
    assert_int_equal(walker.user, UINT64_MAX - 1);
}

TEST(a_log_copies_the_polygons_meshes_and_paths_that_descriptions_point_to) {
    const char *scene = "{'wind': {'speed': 9}, 'benders': [{'name': 'b', 'path': [[0, 1, 1], [2, "
                        "60, 60]]}], 'plants': [{'species': 'flower', 'count': 3000}]}";
    sward_world *live = make_world("%s", scene);
    assert_ok(sward_inputs_start(live, SWARD_LOG_FROM_SCENE, &last_error));
    sward_forest_desc forest = sward_forest_defaults();
    forest.count = 2;
    forest.shapes = &(sward_polygon){(sward_vec2[]){{1, 0}, {0, 1}, {-1, -1}}, 3};
    forest.shape_count = 1;
    assert_ok(sward_forest_add(live, &forest, NULL, &last_error));
    assert_ok(sward_forests_grow(live, &last_error));
    assert_ok(sward_forest_get(live, (sward_forest_id){1}, &forest, &last_error));
    forest.spacing = 6;
    assert_ok(sward_forest_update(live, (sward_forest_id){1}, &forest, &last_error));
    sward_bender_desc bender = sward_bender_defaults();
    assert_ok(sward_bender_get(live, (sward_bender_id){0}, &bender, &last_error));
    bender.radius = 9;
    assert_ok(sward_bender_update(live, (sward_bender_id){0}, &bender, &last_error));
    sward_species_desc species = sward_species_defaults();
    species.name = "oak";
    assert_ok(sward_species_base(&species, "tree", &last_error));
    sward_species_id oak;
    assert_ok(sward_species_add(live, &species, &oak, &last_error));

    sward_world *world = make_world("%s", scene);
    play_to_the_end(replay_of(live), world, live);
    assert_int_equal(sward_species_get(world, oak)->mesh->type, SWARD_MESH_TREE);
    assert_exactly(sward_species_get(world, oak)->mesh->stem_radius, species.mesh->stem_radius);
}

TEST(a_log_replays_the_update_of_a_shot_whose_owner_is_gone) {
    sward_world *live =
        make_world("{'walkers': [{'name': 'w', 'position': [0, 0]}], 'projectiles': "
                   "[{'position': [0, 1, 0], 'velocity': [9, 9, 0], 'owner': 'w'}]}");
    assert_ok(sward_walker_remove(live, (sward_walker_id){0}, &last_error));
    assert_ok(sward_inputs_start(live, SWARD_LOG_FROM_STATE, &last_error));
    step(live, 5);
    sward_projectile_desc shot = sward_projectile_defaults();
    assert_ok(sward_projectile_get(live, (sward_projectile_id){0}, &shot, &last_error));
    shot.velocity.z = 4;
    assert_ok(sward_projectile_update(live, (sward_projectile_id){0}, &shot, &last_error));
    step(live, 5);
    play_to_the_end(replay_of(live), make_world("{}"), live);
}

TEST(a_call_that_another_world_refuses_names_the_log_and_the_frame) {
    sward_world *live = make_world("{'walkers': [{'position': [0, 0]}]}"),
                *other = make_world("{}");
    assert_ok(sward_inputs_start(live, SWARD_LOG_FROM_SCENE, &last_error));
    step(live, 3);
    assert_ok(sward_walker_act(live, (sward_walker_id){0}, SWARD_JUMP, &last_error));
    sward_replay *replay = replay_of(live);
    step(other, 3);
    assert_refused(sward_replay_apply(replay, other, &last_error),
                   "frame 3: walkers: id 0 has never been given out");
    sward_replay_destroy(replay);
}

TEST(a_log_replays_acts_on_plants_and_on_burning_bodies) {
    const char *scene =
        "{'version': 2, 'world': {'max': [12, 12]}, 'plants': [{'mix': {'grass_medium': 3, "
        "'flower': 1}, 'density': 5}], 'bodies': [{'shape': 'sphere', 'radius': 0.5, 'position': "
        "[10, 10], 'fuel': {}}]}";
    sward_world *live = make_world("%s", scene), *untouched = make_world("%s", scene);
    assert_ok(sward_inputs_start(live, SWARD_LOG_FROM_SCENE, &last_error));
    sward_plant_filter filter = sward_plant_filter_defaults();
    filter.only = SWARD_ONLY_STANDING;
    for (uint32_t i = SWARD_ACT_IGNITE; i <= SWARD_ACT_REGROW; i++) {
        sward_act_desc act = sward_act_defaults();
        act.act = (sward_act)i;
        act.cause_table = SWARD_LIST_BODIES;
        act.filter = &filter;
        size_t affected;
        sward_area area = {SWARD_AREA_CIRCLE, .circle = {3 + i, 4, 2.5}};
        assert_ok(sward_plants_act_in_area(live, &act, area, &affected, &last_error));
        assert_true(affected > 0);
        assert_ok(sward_plants_act(live, &act, (uint32_t[]){40 + i, 20 + i}, 2, NULL, &last_error));
        assert_ok(sward_plant_act(live, i, act.act, &last_error));
        assert_ok(i % 2 ? sward_body_extinguish(live, (sward_body_id){0}, &last_error)
                        : sward_body_ignite(live, (sward_body_id){0}, &last_error));
        step(live, 10);
    }
    sward_world *world = make_world("%s", scene);
    play_to_the_end(replay_of(live), world, live);
    assert_int_equal(sward_state_hash(world), sward_state_hash(live));
    step(untouched, sward_world_frame(live));
    assert_int_not_equal(sward_state_hash(untouched), sward_state_hash(live));
}
