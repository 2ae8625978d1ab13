/* Hulls in a world: what their position and velocity mean, and how they move, float and rest. */
#include "math/quat.h"
#include "support/bodies.h"

#define SPACE "'world': {'air_density': 0, 'gravity': 0}"
#define VACUUM "'world': {'air_density': 0, 'sleep': false}"

/* A tetrahedron whose centre of mass is at (3.25, 1.5, 0.75). */
#define CORNER "'shape': 'hull', 'points': [[3, 1, 0], [4, 1, 0], [3, 3, 0], [3, 1, 3]]"

/* A cube 1 m wide, with its origin at a corner. */
#define CUBE                                                                                     \
    "'shape': 'hull', 'points': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0], [0, 0, 1], [1, 0, " \
    "1], [0, 1, 1], [1, 1, 1]]"

#define FIRST ((sward_body_id){0})
#define assert_vec3_near(value, x, y, z, tolerance) \
    assert_near(vec3_length(vec3_sub(value, (sward_vec3){x, y, z})), 0, tolerance)

static sward_mass_properties mass_of(const sward_world *world) {
    sward_mass_properties properties = sward_mass_properties_defaults();
    assert_ok(sward_body_mass_properties(world, FIRST, &properties, &last_error));
    return properties;
}

static sward_vec3 angular_momentum(const sward_world *world) {
    sward_mass_properties p = mass_of(world);
    sward_vec3 spin = vec3_scale(body_vector(world, "w", 0), PI / 180);
    double rows[3];
    for (size_t i = 0; i < 3; i++)
        rows[i] = vec3_dot((sward_vec3){p.inertia[i][0], p.inertia[i][1], p.inertia[i][2]}, spin);
    return (sward_vec3){rows[0], rows[1], rows[2]};
}

/* Returns the keys of a prism along Z, with this many sides and a radius of 0.5 m. */
static const char *barrel_keys(int sides) {
    static char keys[4000];
    int length = snprintf(keys, sizeof keys, "'shape': 'hull', 'points': [");
    for (int i = 0; i < 2 * sides; i++) {
        double angle = 2 * PI * (floor(i / 2.0) + 0.5) / sides;
        length += snprintf(keys + length, sizeof keys - (size_t)length, "[%f, %f, %d]%c",
                           sin(angle) / 2, -cos(angle) / 2, i % 2, i + 1 < 2 * sides ? ',' : ']');
    }
    return keys;
}

TEST(a_host_reads_the_true_mass_properties_in_world_space) {
    sward_world *world =
        make_world("{'bodies': [{" CORNER ", 'position': [10, 20, 30], 'yaw': 90}]}");
    sward_mass_properties properties = mass_of(world);
    assert_vec3_near(body_vector(world, "", 0), 10, 20, 30, 0);
    assert_vec3_near(properties.centre, 10.75, 21.5, 26.75, 1e-5);
    assert_near(properties.volume, 1, 1e-6);
    assert_near(properties.mass, 500, 1e-3);
    assert_near(properties.inertia[0][0], 500 * 3 * (1 + 4) / 80.0, 1e-3);
    assert_near(properties.inertia[0][1], 500 * 3 * 2 / 80.0, 1e-3);
    assert_near(properties.inertia[1][2], -500 * 2 * 1 / 80.0, 1e-3);
}

TEST(in_flight_the_centre_of_mass_goes_straight_and_the_angular_momentum_is_kept) {
    sward_world *world =
        make_world("{" SPACE ", 'bodies': [{" CORNER ", 'position': [0, 50, 0]}]}");
    assert_ok(sward_body_impulse(world, FIRST, (sward_vec3){500, 0, 1000}, (sward_vec3){0, 0.5, 0},
                                 &last_error));
    assert_vec3_near(angular_momentum(world), 500, 0, -250, 0.01);
    step_until(world, 5);
    assert_vec3_near(angular_momentum(world), 500, 0, -250, 0.5);
    assert_vec3_near(mass_of(world).centre, 8.25, 51.5, 10.75, 1e-4);
    assert_vec3_near(body_vector(world, "v", 0), 1, 0, 2, 1e-6);

    Mat3 axes = quat_to_mat3(
        (Quat){to_vec3f(body_vector(world, "q", 0)), (float)body_value(world, "qw", 0)});
    assert_vec3_near(
        vec3_add(body_vector(world, "", 0), to_vec3d(to_world(&axes, (Vec3f){3.25f, 1.5f, 0.75f}))),
        8.25, 51.5, 10.75, 1e-4);
}

TEST(getting_and_updating_a_hull_again_and_again_does_not_move_it) {
    FOR_EACH_VALUE (kinematic, 0, 1) {
        sward_world *world = make_world("{" SPACE ", 'bodies': [{" CORNER
                                        ", 'position': [0.1, 50.3, 7000.7], 'velocity': [0.1, 0.2, "
                                        "0.3], 'spin': [10, 70, 30], 'kinematic': %s}]}",
                                        kinematic ? "true" : "false");
        step(world, 17);
        sward_vec3 origin = body_vector(world, "", 0);
        for (int i = 0; i < 1000; i++) {
            sward_body_desc desc = sward_body_defaults();
            assert_ok(sward_body_get(world, FIRST, &desc, &last_error));
            assert_ok(sward_body_update(world, FIRST, &desc, &last_error));
        }
        assert_vec3_near(body_vector(world, "", 0), origin.x, origin.y, origin.z, 2e-12);
        assert_vec3_near(body_vector(world, "v", 0), 0.1f, 0.2f, 0.3f, 0);
    }
}

TEST(a_kinematic_hull_turns_about_its_origin_and_carries_what_rests_on_it) {
    const char *format =
        "{'bodies': [{" CUBE
        ", 'position': [0, 5, 0], 'kinematic': true, 'spin': [0, 30, 0], 'velocity': [0.25, 0, "
        "0]}, {'shape': 'box', 'size': [0.2, 0.2, 0.2], 'position': [0.5, 6.1, 0.5], 'velocity': "
        "[0.5, 0, -0.26], 'spin': [0, 30, 0]}]}";
    sward_world *world = make_world("%s", format), *copy = make_world("%s", format);
    step_until(world, 3);
    assert_vec3_near(body_vector(world, "", 0), 0.75, 5, 0, 1e-6);
    assert_vec3_near(body_vector(world, "v", 0), 0.25, 0, 0, 0);
    assert_vec3_near(body_vector(world, "", 1), 1.25, 6.1, -0.5, 0.02);

    assert_ok(sward_body_move(world, FIRST, (sward_vec3){1, 4, 2}, (sward_quaternion){0, 1, 0, 0},
                              &last_error));
    copy_world(copy, world);
    assert_true(step_and_hash_frames(world, 3) == step_and_hash_frames(copy, 3));
    assert_vec3_near(body_vector(world, "", 0), 1, 4, 2, 1e-6);
    assert_vec3_near(mass_of(world).centre, 0.5, 4.5, 1.5, 1e-3);
    assert_vec3_near(body_vector(world, "v", 0), 0, 0, 0, 0);
}

TEST(a_geometry_with_no_height_rests_on_its_lowest_point) {
    sward_world *world =
        make_world("{'bodies': [{" CORNER
                   ", 'position': [10, 10]}, {'shape': 'mesh', 'points': [[0, -2, 0], [1, 3, 0], "
                   "[0, 3, 9]], 'triangles': [[0, 1, 2]], 'position': [30, 10], 'above': 0.5}]}");
    assert_vec3_near(body_vector(world, "", 0), 10, -1, 10, 1e-6);
    assert_vec3_near(body_vector(world, "", 1), 30, 2.5, 10, 1e-6);
    step_until(world, 2);
    assert_vec3_near(body_vector(world, "", 0), 10, -1, 10, 2e-3);
    assert_exactly(body_value(world, "asleep", 0), 1);
}

TEST(wind_and_blasts_move_a_hull_as_they_do_a_box_wherever_its_origin_is) {
    sward_world *worlds[2];
    for (int i = 0; i < 2; i++)
        worlds[i] = make_world(
            "{'world': {'gravity': 0}, 'wind': {'speed': 9}, 'explosions': [{'time': 0.1, "
            "'position': [20, 9, 0]}], 'bodies': [{%s, 'mass': 20, 'drag': 1}]}",
            i ? "'shape': 'box', 'size': [1, 1, 1], 'position': [21.5, 9.5, 0.5]"
              : "'shape': 'hull', 'position': [-29, 9, 0], 'points': [[50, 0, 0], [51, 0, 0], [50, "
                "1, 0], [51, 1, 0], [50, 0, 1], [51, 0, 1], [50, 1, 1], [51, 1, 1]]");
    step_until(worlds[0], 1);
    step_until(worlds[1], 1);
    sward_vec3 expected = body_vector(worlds[1], "v", 0);
    assert_true(expected.y > 1);
    assert_vec3_near(body_vector(worlds[0], "v", 0), expected.x, expected.y, expected.z, 1e-4);
}

/* An eighth of a pyramid's volume is within half its height of the apex. */
TEST(a_flat_pyramid_floats_at_the_depth_that_displaces_its_weight) {
    sward_world *world =
        make_world("{'rivers': [{'from': [0, 50], 'to': [100, 50], 'width': 10, 'depth': 3}], "
                   "'bodies': [{'shape': 'hull', 'points': [[0, 0, 0], [-1.5, 0.5, -1.5], [1.5, "
                   "0.5, -1.5], [1.5, 0.5, 1.5], [-1.5, 0.5, 1.5]], 'mass': 187.5, 'position': [5, "
                   "0, 50], 'rotation': [0.0871557, 0, 0, 0.9961947]}]}");
    step_until(world, 15);
    assert_near(body_value(world, "y", 0), cell_value(world, "rivers.level", 0) - 0.25, 0.005);
    assert_near(hypot(body_value(world, "qx", 0), body_value(world, "qz", 0)), 0, 0.01);
}

/* The floor is the terrain, or a mesh just above it. */
TEST(stacks_of_hulls_stand_and_fall_asleep) {
    FOR_EACH_VALUE (floor_y, -1, 0.005)
        FOR_EACH_VALUE (sides, 0, 3, 5, 7, 12, 32) {
            sward_world *world = make_world(
                "{'bodies': [{%s, 'position': [0, 0.01, 0], 'rotation': [%s], 'repeat': {'count': "
                "[1, 8, 1], 'step': [0, 1.01, 0]}}, {'shape': 'mesh', 'points': [[-9, 0, -9], [9, "
                "0, -9], [0, 0, 9]], 'triangles': [[0, 2, 1]], 'position': [0, %g, 0]}]}",
                sides ? barrel_keys((int)sides) : CUBE,
                sides ? "-0.70710678, 0, 0, 0.70710678" : "0, 0, 0, 1", floor_y);
            step_until(world, 8);
            /* Four contact points cannot be centred on a pentagon, so that stack leans the most. */
            assert_vec3_near(body_vector(world, "", 7), 0, 7, 0, sides == 5 ? 0.06 : 0.03);
            assert_exactly(body_value(world, "asleep", 7), 1);
        }
}

TEST(a_heap_of_every_shape_comes_to_rest) {
    sward_world *world = make_world(
        "{'version': 2, 'wind': {'speed': 0}, 'shelters': [{'shape': 'cylinder', 'radius': 0.5, "
        "'height': 1, 'position': [1, 1], 'solid': true}], 'bodies': [{%s, 'position': [0, 2, 0], "
        "'yaw': 20, 'repeat': {'count': [2, 3, 2], 'step': [1.3, 1.3, 1.3]}}, {" CORNER
        ", 'position': [-3, 6, 0], 'repeat': {'count': [1, 3, 1], 'step': [0, 2.1, 0]}}, {'shape': "
        "'capsule', 'radius': 0.3, 'height': 2, 'position': [1, 16, 1]}, {'shape': 'sphere', "
        "'radius': 0.4, 'position': [0.5, 18, 1]}, {'shape': 'box', 'size': [1, 1, 2], 'position': "
        "[1, 20, 0.5]}]}",
        barrel_keys(12));
    step_until(world, 25);
    for (size_t row = 0; row < 18; row++)
        assert_exactly(body_value(world, "asleep", row), 1);
}

TEST(rolling_friction_slows_a_barrel) {
    double distances[2];
    for (int i = 0; i < 2; i++) {
        sward_world *world =
            make_world("{" VACUUM ", 'bodies': [{%s, 'position': [0, 0], 'velocity': [2, 0, 0], "
                       "'spin': [0, 0, -229], 'rolling_friction': %g}]}",
                       barrel_keys(64), 0.1 * i);
        step_until(world, 4);
        distances[i] = body_value(world, "x", 0);
    }
    /* A cylinder stops after 0.75 * speed^2 / (coefficient * gravity). Its corners slow it too. */
    assert_between(distances[1], 2, 0.75 * 4 / (0.1 * 9.81));
    assert_true(distances[0] > 1.5 * distances[1]);
}

/* Each tile is one of two prisms that fit together, with slanted faces between them. */
#define TILES(points)                                                                       \
    "{'shape': 'hull', 'mass': 0, 'position': [0, 0, 0], 'repeat': {'count': [12, 1, 10], " \
    "'step': [1, 0, 1]}, 'points': " points "}"
#define FLOOR                                                                                   \
    TILES("[[0, 1, 0], [0.7, 1, 0], [0.3, 1, 1], [0, 1, 1], [0, 0.5, 0], [0.5, 0.5, 0], [0.1, " \
          "0.5, 1], [0, 0.5, 1]]")                                                              \
    ", " TILES("[[1, 1, 0], [0.7, 1, 0], [0.3, 1, 1], [1, 1, 1], [1, 0.5, 0], [0.5, 0.5, 0], "  \
               "[0.1, 0.5, 1], [1, 0.5, 1]]")

TEST(bodies_slide_over_flush_hulls_without_a_bump_and_a_real_step_stops_them) {
    const char *shapes[] = {"'shape': 'box', 'size': [0.4, 0.4, 0.4], 'yaw': 25",
                            "'shape': 'sphere', 'radius': 0.2",
                            "'shape': 'capsule', 'radius': 0.2, 'height': 1, 'rotation': [0, 0, "
                            "0.70710678, 0.70710678]",
                            "'shape': 'hull', 'points': [[-0.3, -0.2, -0.3], [0.3, -0.2, -0.2], "
                            "[0.1, -0.2, 0.3], [0, 0.1, 0]]"};
    for (size_t i = 0; i < 2 * COUNT_OF(shapes); i++)
        FOR_EACH_VALUE (speed, 1, 5, 30) {
            double z_speed = i % 2 ? speed / 2 : -speed / 9;
            sward_world *world =
                make_world("{" VACUUM ", 'bodies': [{%s, 'friction': 0, 'position': [1.3, 1.2, "
                           "3.1], 'velocity': [%g, 0, %g]}, " FLOOR "]}",
                           shapes[i / 2], speed, z_speed);
            while (sward_world_time(world) < fmin(8 / speed, 2.5)) {
                step(world, 1);
                assert_vec3_near(body_vector(world, "v", 0), speed, 0, z_speed, 0.06);
            }
            destroy_test_worlds();
        }
    sward_world *world = make_world("{" VACUUM ", 'bodies': [{%s, 'friction': 0, 'position': [1.3, "
                                    "1.2, 3.5], 'velocity': [1, 0, 0]}, " FLOOR ", {" CUBE
                                    ", 'mass': 0, 'position': [3, 0.03, 3]}]}",
                                    shapes[0]);
    step_until(world, 3);
    assert_between(body_value(world, "x", 0), 2, 3);
}

TEST(fast_bodies_do_not_pass_through_a_half_buried_hull) {
    for (int i = 0; i < 60; i++) {
        sward_world *world =
            make_world("{" VACUUM ", 'bodies': [{%s, 'position': [-3, %g, %g], 'velocity': [%d, 0, "
                       "0]}, {%s, 'mass': 0, 'position': [0, 0.1, -0.5]}]}",
                       i % 2 ? "'shape': 'sphere', 'radius': 0.05"
                             : "'shape': 'hull', 'points': [[-0.1, -0.05, -0.1], [0.1, -0.05, 0], "
                               "[0, -0.05, 0.1], [0, 0.1, 0]]",
                       0.05 + 0.003 * i, 0.3 * sin(i), 20 + 3 * i, barrel_keys(7));
        while (sward_world_time(world) < 0.3) {
            step(world, 1);
            sward_vec3 at = mass_of(world).centre;
            assert_false(at.x > -0.3 && at.y < 0.3 && fabs(at.z) < 0.45);
        }
        destroy_test_worlds();
    }
}

TEST(plants_cannot_be_placed_in_a_hull_but_can_at_its_origin) {
    sward_world *world = make_world("{'bodies': [{" CORNER ", 'position': [10, 10], 'mass': 0}]}");
    assert_false(sward_can_place(world, (sward_vec2){13.2, 10.5}, 0.1));
    assert_true(sward_can_place(world, (sward_vec2){13.9, 12.5}, 0.1));
    assert_true(sward_can_place(world, (sward_vec2){10, 10}, 0.1));
}
