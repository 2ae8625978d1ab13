/* The poses of bodies, walkers and projectiles between two frames. */
#include "support/worlds.h"

#define RATE 10

static sward_pose pose_of(sward_world *world, sward_list list, uint32_t id, double blend) {
    sward_pose pose;
    assert_ok(sward_pose_get(world, list, id, blend, &pose, &last_error));
    return pose;
}

/* Two bodies glide east at 4 m/s, and the second turns by 30 degrees a step. */
static sward_world *make_moving_world(void) {
    sward_world *world = make_world(
        "{'rate': %d, 'bodies': ["
        "{'shape': 'sphere', 'radius': 1, 'kinematic': true, 'position': [10, 5, 10], "
        "'velocity': [4, 0, 0]},"
        "{'shape': 'box', 'size': [1, 1, 1], 'kinematic': true, 'position': [20, 5, 20], "
        "'velocity': [4, 0, 0], 'spin': [0, 300, 0]}],"
        "'walkers': [{'position': [50, 50], 'speed': 2, 'route': [[90, 50]]}],"
        "'projectiles': [{'time': 0.25, 'position': [0, 50, 80], 'velocity': [30, 10, 0]}]}",
        RATE);
    pose_of(world, SWARD_LIST_BODIES, 0, 0);
    return world;
}

TEST(poses_follow_the_motion_between_frames) {
    sward_world *world = make_moving_world();
    for (int frame = 1; frame <= 14; frame++) {
        step(world, 1);
        FOR_EACH_VALUE (blend, 0, 0.3, 0.5, 1) {
            double time = (frame - 1 + blend) / RATE, half_angle = 150 * time * M_PI / 180;
            sward_pose box = pose_of(world, SWARD_LIST_BODIES, 1, blend);
            assert_near(box.position.x, 20 + 4 * time, 1e-4);
            assert_near(fabs(box.rotation.y * sin(half_angle) + box.rotation.w * cos(half_angle)),
                        1, 1e-4);
            assert_near(pose_of(world, SWARD_LIST_WALKERS, 0, blend).position.x, 50 + 2 * time,
                        1e-4);
            if (frame < 3)
                continue;
            double age = fmax(time - 0.25, 0);
            sward_vec3 shot = pose_of(world, SWARD_LIST_PROJECTILES, 0, blend).position;
            assert_near(shot.x, 30 * age, 1e-5);
            assert_near(shot.y, 50 + 10 * age - 9.81 * age * age / 2, 1e-5);
        }
    }
}

TEST(a_shot_is_blended_along_the_arc_of_its_own_gravity) {
    sward_world *world = make_world("{'rate': 2, 'projectiles': [{'position': [0, 50, 80], "
                                    "'velocity': [30, 0, 0], 'gravity_scale': 0.25}]}");
    step(world, 2);
    assert_near(pose_of(world, SWARD_LIST_PROJECTILES, 0, 0.5).position.y,
                50 - 0.25 * 9.81 * 0.75 * 0.75 / 2, 1e-5);
}

TEST(poses_are_in_row_order_and_survive_a_removal) {
    sward_world *world = make_moving_world();
    step(world, 1);
    sward_pose poses[2] = {0};
    size_t count;
    assert_ok(sward_poses_fill(world, SWARD_LIST_BODIES, 0.5, poses, 1, &count, &last_error));
    assert_int_equal(count, 2);
    assert_near(poses[0].position.x, 10.2, 1e-5);
    assert_exactly(poses[1].position.x, 0);

    assert_ok(sward_body_remove(world, (sward_body_id){0}, &last_error));
    assert_ok(sward_poses_fill(world, SWARD_LIST_BODIES, 0.5, poses, 2, &count, &last_error));
    assert_int_equal(count, 1);
    assert_near(poses[0].position.x, 20.2, 1e-5);
}

TEST(a_teleport_or_a_restore_is_not_blended) {
    sward_world *world = make_moving_world();
    step(world, 1);
    assert_ok(sward_checkpoint_take(world, 0, &last_error));
    sward_body_desc desc = sward_body_defaults();
    assert_ok(sward_body_get(world, (sward_body_id){0}, &desc, &last_error));
    desc.position.x = 70;
    assert_ok(sward_body_update(world, (sward_body_id){0}, &desc, &last_error));
    assert_exactly(pose_of(world, SWARD_LIST_BODIES, 0, 0.5).position.x, 70);
    step(world, 1);
    assert_near(pose_of(world, SWARD_LIST_BODIES, 0, 0.5).position.x, 70.2, 1e-5);

    assert_ok(sward_checkpoint_restore(world, 0, &last_error));
    assert_near(pose_of(world, SWARD_LIST_BODIES, 0, 0.5).position.x, 10.4, 1e-5);
    copy_world(world, world);
    step(world, 1);
    assert_near(pose_of(world, SWARD_LIST_BODIES, 0, 0.5).position.x, 10.6, 1e-5);
}

TEST(a_bad_list_id_or_blend_is_refused) {
    sward_world *world = make_moving_world();
    sward_pose pose;
    assert_refused(sward_pose_get(world, SWARD_LIST_PLANTS, 0, 1, &pose, &last_error),
                   "table: has no poses");
    assert_refused(sward_pose_get(world, SWARD_LIST_PROJECTILES, 0, 1, &pose, &last_error),
                   "0 is not in the table of projectiles");
    assert_refused(sward_pose_get(world, SWARD_LIST_BODIES, 0, NAN, &pose, &last_error), "blend");
}
