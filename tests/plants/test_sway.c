/* Sway: each plant is a damped spring that follows the wind. */
#include "support/worlds.h"

#define ONE_PLANT "'plants': [{'species': 's', 'positions': [[5, 5]]}]"

/* Returns the displacement of a damped harmonic oscillator that was released from rest at 1. */
static double released(double frequency, double damping, double time) {
    double phase = 2 * M_PI * frequency * time, root = sqrt(fabs(1 - damping * damping));
    if (damping < 1)
        return exp(-damping * phase) * (cos(root * phase) + damping / root * sin(root * phase));
    if (damping == 1)
        return exp(-phase) * (1 + phase);
    return exp(-damping * phase) * (cosh(root * phase) + damping / root * sinh(root * phase));
}

TEST(a_released_plant_follows_the_closed_form) {
    FOR_EACH_VALUE (rate, 30, 60, 240)
        FOR_EACH_VALUE (damping, 0.15, 1, 2.5) {
            sward_world *world = make_world(
                "{'rate': %g, 'species': {'s': {'frequency': 1.5, 'damping': %g, 'max_bend': 1}}, "
                "'wind': {'speed': 7, 'changes': [{'time': 20, 'speed': 0}]}, " ONE_PLANT "}",
                rate, damping);
            step_until(world, 20);
            double held = plant_value(world, "bend_x", 0);
            assert_within_percent(held, expected_lean(7, 1, 1), 0.01);
            while (sward_world_time(world) < 24) {
                step(world, 1);
                assert_near(plant_value(world, "bend_x", 0) / held,
                            released(1.5, damping, sward_world_time(world) - 20), 0.0005);
            }
        }
}

TEST(the_spring_is_stable_and_never_subnormal_at_any_rate_or_stiffness) {
    FOR_EACH_VALUE (rate, 1, 1000)
        FOR_EACH_VALUE (frequency, 0.01, 50, 1000)
            FOR_EACH_VALUE (damping, 0, 0.05, 1, 100) {
                sward_world *world = make_world(
                    "{'rate': %g, 'species': {'s': {'frequency': %g, 'damping': %g, "
                    "'max_bend': 0.7}}, "
                    "'wind': {'speed': [0, 60], 'speed_interval': 0.01, 'deviation': 180, "
                    "'gust': 1, "
                    "'changes': [{'time': %g, 'speed': 0}]}, " ONE_PLANT "}",
                    rate, frequency, damping, 200 / rate);
                double peak = 0;
                for (int frame = 0; frame < 1500; frame++) {
                    step(world, 1);
                    peak = fmax(peak, plant_bend(world, 0));
                    assert_between(plant_bend(world, 0), 0, 0.7);
                    assert_int_not_equal(fpclassify(float_column(world, "plants.bend_x")[0]),
                                         FP_SUBNORMAL);
                    assert_int_not_equal(fpclassify(float_column(world, "plants.bend_z")[0]),
                                         FP_SUBNORMAL);
                }

                /* The limit on the bend would hide an unstable spring, so check that it decays too.
                 * Over the 1300 calm frames, its slowest mode decays by e^(-exponent). */
                double decay_ratio = damping < 1 ? damping : damping - sqrt(damping * damping - 1);
                double exponent = 2 * M_PI * frequency * decay_ratio * 1300 / rate;
                if (exponent > 20) {
                    assert_true(peak > 0.01);
                    assert_near(plant_bend(world, 0), 0, 1e-6);
                }
            }
}

TEST(an_overshoot_stops_at_max_bend) {
    sward_world *world =
        make_world("{'species': {'s': {'damping': 0.02, 'max_bend': 0.6}}, 'wind': "
                   "{'speed': 30, 'direction': 33}, " ONE_PLANT "}");
    double peak = 0;
    for (int frame = 0; frame < 200; frame++, step(world, 1))
        peak = fmax(peak, plant_bend(world, 0));
    assert_between(peak, 0.5999, 0.6);
    assert_near(metric(world, "max_bend"), plant_bend(world, 0), 1e-6);
}

TEST(the_lean_grows_with_speed_and_saturates_and_an_immune_plant_stands) {
    FOR_EACH_VALUE (response, 0, 0.4, 3)
        FOR_EACH_VALUE (speed, 0.5, 5, 20, 900) {
            sward_world *world = make_world(
                "{'rate': 1, 'species': {'s': {'frequency': 50, 'max_bend': 0.8, "
                "'wind_response': %g}}, 'wind': {'speed': %g, 'direction': 90}, " ONE_PLANT "}",
                response, speed);
            step(world, 2);
            assert_near(-plant_value(world, "bend_z", 0), expected_lean(speed, response, 0.8),
                        response ? 1e-5 : 0);
            assert_exactly(plant_value(world, "bend_x", 0), 0);
        }
}

static void check_lean_matches_probes(const char *wind, const char *placing) {
    sward_world *world = make_world(
        "{'species': {'s': {'frequency': 200, 'damping': 1, 'height': 2}}, 'wind': {'speed': [5, "
        "9], "
        "'direction': 30, 'gust': 0.3, %s}, 'plants': [{'species': 's', 'scale': [0.5, 2], %s}]}",
        wind, placing);
    step(world, 45);
    assert_true(count_table_rows(world, "plants") > 300);
    sward_probe_desc probe = sward_probe_defaults();
    for (size_t row = 0; row < count_table_rows(world, "plants"); row++) {
        probe.position =
            (sward_vec3){cell_value(world, "plants.x", row), cell_value(world, "plants.scale", row),
                         cell_value(world, "plants.z", row)};
        assert_ok(sward_probe_add(world, &probe, NULL, &last_error));
        double speed = probed_speed(world, row), lean = expected_lean(speed, 1, 0.85);
        assert_near(cell_value(world, "plants.bend_x", row),
                    lean * cell_value(world, "probes.wind_x", row) / speed, 1e-4 * lean + 1e-6);
        assert_near(cell_value(world, "plants.bend_z", row),
                    lean * cell_value(world, "probes.wind_z", row) / speed, 1e-4 * lean + 1e-6);
    }
}

TEST(a_stiff_plants_lean_matches_the_wind_probed_at_half_its_height) {
    const char *placings[] = {"'count': 5003, 'area': {'rect': [-9, -9, 12, 7]}", "'count': 1111",
                              "'count': 301, 'area': {'circle': [0, 0, 90000]}"};
    for (size_t i = 0; i < COUNT_OF(placings); i++) {
        check_lean_matches_probes("'gust_size': 16", placings[i]);
        check_lean_matches_probes("'gust_size': 1.5, 'roughness': 0.3", placings[i]);
        check_lean_matches_probes("'changes': [{'fade': 2, 'gust_size': 5}]", placings[i]);
    }
}

TEST(a_plants_motion_does_not_depend_on_its_neighbours) {
    const char *wind = "'wind': {'speed': [3, 25], 'gust': 0.4, 'deviation': 90, 'changes': "
                       "[{'time': 2, 'speed': 0}, {'time': 9, 'speed': 4, 'gust': 0}]}";
    sward_world *crowd = make_world("{%s, 'plants': [{'species': 'flower', 'count': 3000, 'area': "
                                    "{'circle': [0, 0, 9]}}]}",
                                    wind);
    sward_world *alone =
        make_world("{%s, 'plants': [{'species': 'flower', 'positions': [[%.9g, %.9g]]}]}", wind,
                   plant_value(crowd, "x", 77), plant_value(crowd, "z", 77));
    for (int frame = 0; frame < 1200; frame++, step(crowd, 1), step(alone, 1)) {
        assert_exactly(plant_value(alone, "bend_x", 0), plant_value(crowd, "bend_x", 77));
        assert_exactly(plant_value(alone, "bend_z", 0), plant_value(crowd, "bend_z", 77));
    }
    assert_within_percent(plant_bend(alone, 0), expected_lean(4, 1, 0.75), 10);
}

TEST(plants_come_to_rest_in_calm_air_and_wake_with_the_wind) {
    sward_world *world =
        make_world("{'wind': {'speed': 9, 'changes': [{'time': 1, 'speed': 0}, {'time': "
                   "20, 'speed': 9}]}, 'plants': [{'species': 'grass_large', 'count': 2500}]}");
    step_until(world, 20);
    assert_exactly(metric(world, "max_bend"), 0);
    uint64_t at_rest = sward_world_hash(world);
    step(world, 1);
    assert_between(metric(world, "max_bend"), 1e-4, 0.1);
    assert_int_not_equal(sward_world_hash(world), at_rest);
}

/* These make 75 chunks, so that the last job and the last band of jobs are both short. */
TEST(each_plant_is_stepped_once_whichever_way_a_step_takes_the_chunks) {
    const char *scene = "{'wind': {'speed': 7}, 'plants': [{'species': 'flower', 'count': %d}]}";
    sward_world *field = make_world(scene, 76000), *single = make_world(scene, 1);
    for (int frame = 0; frame < 3; frame++) {
        step(field, 1), step(single, 1);
        const float *bends = float_column(field, "plants.bend_x");
        double expected = plant_value(single, "bend_x", 0);
        assert_true(expected > 0);
        for (size_t row = 0; row < 76000; row++)
            assert_exactly(bends[row], expected);
    }
}
