/* Contacts between rigid bodies: resting, stacking, tunnelling and sleeping. */
#include "support/bodies.h"

/* Each shape is 1 m tall. The capsule lies along X. */
static const char *const shapes[] = {
    "'shape': 'box', 'size': [1, 1, 1]", "'shape': 'sphere', 'radius': 0.5",
    "'shape': 'capsule', 'radius': 0.5, 'height': 3, 'rotation': [0, 0, 0.70710678, 0.70710678]"};

TEST(each_shape_rests_on_each_without_sinking) {
    for (size_t pair = 0; pair < 9; pair++) {
        sward_world *world = make_world(
            "{'world': {'sleep': false}, 'bodies': [{%s, 'mass': 0, 'position': [0, 0]}, "
            "{%s, 'mass': 20, 'position': [0, 1.55, 0]}]}",
            shapes[pair / 3], shapes[pair % 3]);
        step_until(world, 1);
        assert_near(body_value(world, "y", 1), 1.5, 0.003);
        assert_near(body_speed(world, 1), 0, 0.01);
    }
}

/* Returns the least height of a body's surface above the ground, found by sampling the surface. It
 * is negative if the body has sunk in. */
static double clearance(const sward_world *world, size_t row, size_t shape) {
    double x = body_value(world, "qx", row), y = body_value(world, "qy", row),
           z = body_value(world, "qz", row), w = body_value(world, "qw", row);
    const double axes[3][3] = {{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                               {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                               {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
    const double centre[] = {body_value(world, "x", row), body_value(world, "y", row),
                             body_value(world, "z", row)};
    double lowest = INFINITY;
    for (int i = 0; i < 21 * 21 * 21; i++) {
        int steps[] = {i % 21 - 10, i / 21 % 21 - 10, i / 441 - 10};
        double local[] = {steps[0] / 20.0, steps[1] / 20.0, steps[2] / 20.0}, point[3];
        double length = fmax(hypot(hypot(local[0], local[1]), local[2]), 1e-9);
        for (size_t k = 0; k < 3 && shape > 0; k++)
            local[k] = local[k] * 0.5 / length + (shape == 2 && k == 1 ? i % 5 / 2.0 - 1 : 0);
        for (size_t k = 0; k < 3; k++)
            point[k] =
                centre[k] + local[0] * axes[0][k] + local[1] * axes[1][k] + local[2] * axes[2][k];
        lowest = fmin(lowest, point[1] - require_finite(sward_ground_at(
                                             world, (sward_vec2){point[0], point[2]})));
    }
    return lowest;
}

TEST(each_shape_lies_on_hills_without_sinking) {
    for (size_t shape = 0; shape < 3; shape++) {
        sward_world *world =
            make_world("{'world': {'air_density': 150}, 'terrain': {'hills': {'height': 3, "
                       "'wavelength': 25}}, 'bodies': [{%s, 'mass': 30, "
                       "'position': [30, 30], 'above': 1, 'repeat': {'count': [4, 1, 4], 'step': "
                       "[13, 0, 13]}}]}",
                       shapes[shape]);
        step_until(world, 40);
        for (size_t row = 0; row < 16; row++)
            assert_near(clearance(world, row, shape), 0, 0.015);

        /* The air is thick and still, so every body should have come to rest. */
        assert_exactly(metric(world, "awake"), 0);
    }
}

TEST(at_100_m_s_nothing_tunnels_through_a_thin_wall_or_hits_one_that_it_should_miss) {
    static const char *const small[] = {"'shape': 'sphere', 'radius': 0.05",
                                        "'shape': 'box', 'size': [0.1, 0.1, 0.1]",
                                        "'shape': 'capsule', 'radius': 0.04, 'height': 0.12"};
    for (int i = 0; i < 120; i++) {
        bool misses = i % 2;
        sward_world *world =
            make_world("{'rate': %d, 'world': {'gravity': 0, 'air_density': 0}, 'bodies': [{%s, "
                       "'position': [%g, 5, %g], 'velocity': [100, 0, 0]}, "
                       "{'shape': 'box', 'size': [0.1, 4, 4], 'mass': 0, 'position': [20, 5, 0]}]}",
                       i % 5 ? 60 : 10, small[i % 3], i * 0.0137, misses ? 2.1 : 0.3);
        step_until(world, 1);
        /* The wall's face is at 19.95, and each shape reaches 0.04 to 0.09 m from its centre. A
         * body that the impact sets spinning may drift back a little. */
        if (misses)
            assert_near(body_value(world, "x", 0), 100 + i * 0.0137, 1e-4);
        else
            assert_between(body_value(world, "x", 0), 19.8, 19.92);
        destroy_test_worlds();
    }
}

TEST(a_heavy_crate_rests_on_a_light_one) {
    sward_world *world =
        make_world("{'world': {'sleep': false}, 'bodies': [{%s, 'mass': 10, 'position': [0, 0]}, "
                   "{%s, 'mass': 150, 'position': [0.1, 1.5, 0]}]}",
                   shapes[0], shapes[0]);
    step_until(world, 10);
    assert_near(body_value(world, "y", 1), 1.5, 0.01);
    assert_near(body_value(world, "x", 1), 0.1, 0.01);
    assert_near(body_speed(world, 1), 0, 0.01);
}

TEST(bodies_created_at_the_same_position_separate) {
    for (size_t shape = 0; shape < 3; shape++) {
        sward_world *world = make_world("{'bodies': [{%s, 'position': [5, 5], 'repeat': {'count': "
                                        "[4, 1, 1], 'step': [0, 0, 0]}}]}",
                                        shapes[shape]);
        step_until(world, 8);
        for (size_t a = 0; a < 4; a++)
            for (size_t b = 0; b < a; b++)
                assert_between(hypot(hypot(body_value(world, "x", a) - body_value(world, "x", b),
                                           body_value(world, "y", a) - body_value(world, "y", b)),
                                     body_value(world, "z", a) - body_value(world, "z", b)),
                               0.98, 100);
    }
}

TEST(stacks_stand) {
    sward_world *world = fixture_world("stacks", NULL);
    step(world, 600);
    for (size_t row = 0; row < 1000; row++) {
        size_t storey = row / 10 % 10, line = row / 100;
        assert_near(hypot(body_value(world, "x", row) - 4.0 * (double)(row % 10),
                          body_value(world, "z", row) - 4.0 * (double)line),
                    0, 0.01);
        assert_near(body_value(world, "y", row), 0.5 + (double)storey, 0.03);
    }
}

STATISTICAL_TEST(the_storm_ends_as_it_does_in_other_engines) {
    sward_world *world = fixture_world("storm", NULL);
    step(world, 600);
    RunningStats x = {0}, speed = {0};
    for (size_t row = 0; row < 4096; row++) {
        assert_between(body_value(world, "y", row), 0.24, 4);
        assert_between(body_value(world, "x", row), 0, 135.76);
        stats_add(&x, body_value(world, "x", row));
        stats_add(&speed, body_speed(world, row));
    }
    assert_between(stats_mean(x), 121, 124);
    assert_between(stats_mean(speed), 3.7, 4.2);
}

TEST(a_stack_sleeps_and_wakes_as_one_island_when_it_is_hit_or_loses_its_base) {
    FOR_EACH_VALUE (is_hit, 0, 1) {
        sward_world *world = make_world("{'bodies': [{%s, 'mass': 5, 'position': [0, 0.5, 0], "
                                        "'repeat': {'count': [2, 3, 1], 'step': [9, 1, 0]}}]}",
                                        shapes[0]);
        step_until(world, 2);
        assert_exactly(metric(world, "awake"), 0);
        sward_body_desc ball = sward_body_defaults();
        ball.shape = SWARD_BODY_SPHERE;
        ball.radius = 0.3;
        ball.position = (sward_vec3){0, 0.6, -2};
        ball.velocity.z = 20;
        assert_ok(is_hit ? sward_body_add(world, &ball, NULL, &last_error)
                         : sward_body_remove(world, (sward_body_id){0}, &last_error));
        step(world, 10);
        assert_exactly(metric(world, "awake"), is_hit ? 4 : 2);
        step_until(world, 8);
        assert_between(body_value(world, "y", is_hit ? 4 : 3), 0.49, 1.51);
    }
}

TEST(a_gale_wakes_what_it_can_shift_and_friction_holds_the_rest) {
    sward_world *world = make_world(
        "{'wind': {'changes': [{'time': 2, 'speed': 20}]}, 'shelters': [{'shape': 'box', "
        "'size': [4, 4, 4], 'position': [0, 20]}], "
        "'bodies': [{%s, 'mass': 10, 'position': [0, 0], 'bend': {}}, {%s, 'mass': 150, "
        "'position': [0, 10]}, {%s, 'mass': 10, 'position': [0, 20]}, "
        "{%s, 'mass': 10, 'position': [0, 30], 'pushable': false}], 'species': {'s': "
        "{'wind_response': 0, 'recovery_delay': 60}}, "
        "'plants': [{'species': 's', 'positions': [[3, 0.2], [3, 10.2]]}]}",
        shapes[0], shapes[0], shapes[0], shapes[0]);
    step_until(world, 1.9);
    assert_exactly(metric(world, "awake"), 0);
    step_until(world, 6);
    assert_between(body_value(world, "x", 0), 15, 80);
    for (size_t row = 1; row < 4; row++)
        assert_true(fabs(body_value(world, "x", row)) < 0.001 &&
                    body_value(world, "asleep", row) == 1);
    assert_true(plant_bend(world, 0) > 0.3 && plant_bend(world, 1) == 0);
}

TEST(a_tornado_lifts_a_crate) {
    sward_world *world = make_world("{'wind_zones': [{'type': 'vortex', 'position': [0, 0], "
                                    "'radius': 30, 'speed': 20, 'inflow': 20, 'lift': 30}], "
                                    "'bodies': [{%s, 'mass': 10, 'position': [2, 0]}]}",
                                    shapes[0]);
    step_until(world, 1);
    assert_between(body_value(world, "y", 0), 3, 30);
}

TEST(invalid_bodies_are_refused_by_key) {
    assert_refused(try_scene("{'bodies': [{'shape': 'box', 'position': [0, 0]}]}"),
                   "bodies[0].size: is missing");
    assert_refused(
        try_scene(
            "{'bodies': [{'shape': 'capsule', 'radius': 1, 'height': 1, 'position': [0, 0]}]}"),
        "height: 1 is less than the diameter");
    assert_refused(
        try_scene("{'bodies': [{%s, 'position': [0, 0], 'rotation': [0, 0, 0, 0]}]}", shapes[0]),
        "rotation: is not a unit quaternion");
    assert_refused(
        try_scene("{'bodies': [{%s, 'position': [0, 0], 'mass': 0, 'velocity': [1, 0, 0]}]}",
                  shapes[0]),
        "mass: of 0 is static");
}

TEST(a_body_100_km_under_the_ground_leaves_a_world_that_can_be_saved) {
    sward_world *world = make_world("{'terrain': {'hills': {'height': 5}}, 'bodies': [{'shape': "
                                    "'box', 'size': [1, 3, 3], 'mass': 1e9, "
                                    "'position': [14, -99997, 16], 'spin': [40, 5, 9]}]}");
    for (int frame = 0; frame < 120; frame++) {
        step(world, 1);
        copy_world(world, world);
    }
    /* The ground pushes it up, but gives it less speed than two seconds of free fall would. */
    assert_true(body_value(world, "y", 0) > -99997);
    assert_between(body_speed(world, 0), 0, 2 * 9.81);
}

TEST(a_buried_ball_comes_to_the_surface_before_it_sleeps) {
    sward_world *world =
        make_world("{'version': 2, 'terrain': {'heights': [[10, 10], [14, 14]]}, "
                   "'bodies': [{'shape': 'sphere', 'radius': 0.5, 'position': [60, 0, 50]}]}");
    step_until(world, 20);
    sward_vec3 centre = body_vector(world, "", 0);
    assert_near(centre.y, sward_ground_at(world, (sward_vec2){centre.x, centre.z}) + 0.5, 0.01);
    assert_exactly(metric(world, "awake"), 0);
}
