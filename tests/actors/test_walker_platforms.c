/* Walkers on bodies that slide, turn, rise, sink and float. */
#include "math/elementary.h"
#include "support/walkers.h"

/* Makes a world with a kinematic slab whose top is at (50, 100, 50), and a walker 2 m along +X. */
static sward_world *slab_world(double rate, const char *motion) {
    return make_world("{'rate': %g, 'bodies': [{'shape': 'box', 'size': [8, 0.2, 8], 'position': "
                      "[50, 99.9, 50], 'kinematic': true, %s}], 'walkers': [{'position': [52, 100, "
                      "50]}]}",
                      rate, motion);
}

static void assert_on_slab_at(const sward_world *world, double x, double z, double tolerance) {
    assert_exactly(walker_value(world, "grounded"), 1);
    assert_near(walker_value(world, "x") - body_value(world, "x", 0), x, tolerance);
    assert_near(walker_value(world, "y") - body_value(world, "y", 0), 0.1, 0.002);
    assert_near(walker_value(world, "z") - body_value(world, "z", 0), z, tolerance);
}

static const char *const velocities[] = {"'velocity': [1, 0, 0]", "'velocity': [-30, 0, 17]",
                                         "'velocity': [0, 12, 0]", "'velocity': [2, -12, 1]"};

TEST(a_platform_carries_a_walker_in_any_direction_at_any_rate) {
    for (size_t i = 0; i < COUNT_OF(velocities); i++)
        FOR_EACH_VALUE (rate, 2, 60, 240) {
            sward_world *world = slab_world(rate, velocities[i]);
            while (sward_world_time(world) < 2) {
                step(world, 1);
                assert_on_slab_at(world, 2, 0, 1e-4);
            }
            assert_near(walker_value(world, "vx"), body_value(world, "vx", 0), 1e-3);
            assert_near(walker_value(world, "vy"), body_value(world, "vy", 0), 1e-2);
            while (sward_world_time(world) < 4)
                steer(world, -2, 1);
            assert_on_slab_at(world, -2, 2, 1e-3);
        }
}

/* The wall hangs in the air, so the walker slides down it and comes out underneath. */
TEST(a_walker_that_jumps_off_a_platform_into_a_wall_loses_the_platforms_speed) {
    sward_world *world = make_world(
        "{'bodies': [{'shape': 'box', 'size': [2, 0.2, 2], 'position': [50, 99.9, 50], "
        "'kinematic': true, 'velocity': [10, 0, 0]}, {'shape': 'box', 'size': [1, 4, 9], "
        "'position': [55, 102.2, 50], 'mass': 0}], 'walkers': [{'position': [50, 100, 50]}]}");
    step(world, 2);
    act(world, SWARD_JUMP);
    step_until(world, 2);
    assert_between(walker_value(world, "y"), 80, 98);
    assert_near(walker_value(world, "x"), 54.5 - 0.35, 0.05);
}

TEST(a_turntable_carries_a_walker_round_a_circle) {
    FOR_EACH_VALUE (rate, 4, 60) {
        sward_world *world = slab_world(rate, "'spin': [0, 90, 0]");
        step_until(world, 21);
        assert_on_slab_at(world, 0, -2, 0.005);
    }
}

TEST(a_platform_that_the_host_moves_carries_a_walker_through_sudden_reversals) {
    sward_world *world = slab_world(30, "'yaw': 0");
    for (int frame = 1; frame < 90; frame++) {
        double offset = frame % 10;
        assert_ok(sward_body_move(world, (sward_body_id){0},
                                  (sward_vec3){50 + 0.3 * offset, 99.9 + 0.1 * offset, 50},
                                  (sward_quaternion){0, 0, 0, 1}, &last_error));
        step(world, 1);
        assert_on_slab_at(world, 2, 0, 1e-4);
    }
}

TEST(a_jump_keeps_the_platforms_velocity_and_lands_where_it_began) {
    for (size_t i = 0; i < COUNT_OF(velocities); i++)
        FOR_EACH_VALUE (rate, 10, 60, 240) {
            sward_world *world = slab_world(rate, velocities[i]);
            step_until(world, 0.5);
            act(world, SWARD_JUMP);
            step_until(world, 1);
            copy_world(world, world);
            assert_near(walker_value(world, "vx"), body_value(world, "vx", 0), 1e-3);
            assert_near(walker_value(world, "y") - body_value(world, "y", 0) - 0.1, JUMP_HEIGHT,
                        0.02);
            step_until(world, 2);
            assert_on_slab_at(world, 2, 0, 0.02);
        }
}

TEST(a_walker_that_steps_off_a_platform_keeps_its_velocity_until_it_lands) {
    sward_world *world = slab_world(60, "'velocity': [0, 0, 5]");
    while (sward_world_time(world) < 2)
        steer(world, 2, 0);
    step(world, 30);
    assert_true(walker_value(world, "grounded") == 0 && walker_value(world, "vx") == 0);
    assert_near(walker_value(world, "vz"), 5, 1e-4);
    step_until(world, 7);
    assert_true(walker_value(world, "y") == 0 && walker_value(world, "vz") == 0);
}

TEST(a_walker_walks_and_jumps_inside_a_fast_cabin_as_in_a_still_one) {
    FOR_EACH_VALUE (rate, 10, 60)
        FOR_EACH_VALUE (speed, 0, 40) {
            sward_world *world = make_world(
                "{'rate': %g, 'bodies': [{'shape': 'box', 'size': [3, 0.1, 3], 'position': [0, "
                "9.95, 0], 'kinematic': true, 'velocity': [%g, 0, 0], 'repeat': {'count': [1, 2, "
                "1], 'step': [0, 2.4, 0]}}, {'shape': 'box', 'size': [0.1, 3, 3], 'position': [-1, "
                "11, 0], 'kinematic': true, 'velocity': [%g, 0, 0], 'repeat': {'count': [2, 1, 1], "
                "'step': [2, 0, 0]}}], 'walkers': [{'position': [0, 10, 0]}]}",
                rate, speed, speed);
            FOR_EACH_VALUE (direction, 1, -1) {
                act(world, SWARD_JUMP);
                for (int frame = 0; frame < rate; frame++) {
                    steer(world, 2 * direction, 0);
                    assert_between(walker_value(world, "y"), 9.999, 10.501);
                }
                assert_exactly(walker_value(world, "grounded"), 1);
                assert_near(walker_value(world, "x") - body_value(world, "x", 0), 0.6 * direction,
                            0.002);
            }
        }
}

TEST(a_wall_scrapes_a_walker_off_a_platform_and_a_tilt_slides_it_off) {
    sward_world *world = make_world(
        "{'bodies': [{'shape': 'box', 'size': [4, 0.3, 4], 'position': [0, 0], 'kinematic': true, "
        "'velocity': [3, 0, 0]}, {'shape': 'box', 'size': [0.05, 3, 9], 'position': [5, 2, 0], "
        "'mass': 0}], 'walkers': [{'position': [0, 0.3, 0]}]}");
    step_until(world, 4);
    assert_near(walker_value(world, "x"), 4.625, 0.002);
    assert_exactly(walker_value(world, "y"), 0);

    world = slab_world(60, "'spin': [0, 0, -10]");
    step_until(world, 4.4);
    assert_exactly(walker_value(world, "grounded"), 1);
    assert_near(walker_value(world, "x"), 50 + 2 * cos(44 * PI / 180) + 0.45 * sin(44 * PI / 180),
                0.005);
    step_until(world, 4.7);
    assert_exactly(walker_value(world, "grounded"), 0);
}

#define RAFT(flow)                                                                           \
    "{'rivers': [{'from': [0, 80], 'to': [100, 80], 'width': 12, 'depth': 3, 'flow': " #flow \
    "}], 'bodies': [{'shape': 'box', 'size': [6, 0.6, 4], 'position': [20, -0.6, 80]}"

TEST(a_raft_carries_a_walker_down_a_river) {
    sward_world *world = make_world(RAFT(1) "], 'walkers': [{'position': [21, -0.3, 80]}]}");
    step_until(world, 10);
    assert_between(body_value(world, "x", 0), 27, 31);
    assert_near(walker_value(world, "x") - body_value(world, "x", 0), 1, 0.01);
    assert_near(walker_value(world, "y") - body_value(world, "y", 0), 0.3, 0.01);
}

TEST(a_walker_does_not_propel_its_raft_by_walking_or_by_kicking_the_cargo) {
    sward_world *world = make_world(RAFT(0) "], 'walkers': [{'position': [20, -0.3, 80]}]}");
    for (int frame = 0; frame < 600; frame++)
        steer(world, (frame + 95) / 190 % 2 ? -2 : 2, 0);
    assert_near(body_value(world, "x", 0), 20, 1e-3);

    world = make_world(RAFT(0) ", {'shape': 'box', 'size': [1, 0.5, 1], 'mass': 100, 'friction': "
                               "1, 'position': [20, 0, 80]}], 'walkers': [{'position': [19, -0.3, "
                               "80], 'kick_height': 0.25}]}");
    for (int frame = 0; frame < 300; frame++)
        steer(world, 2, 0);
    double cargo_moved = body_value(world, "x", 1) - body_value(world, "x", 0);
    assert_between(cargo_moved, 0.3, 2.5);
    assert_between(body_value(world, "x", 0), 19.9, 20.005);
}
