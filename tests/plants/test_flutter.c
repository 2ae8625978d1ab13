/* Flutter: plants keep swaying in a steady wind. */
#include "plants/species.h"
#include "support/worlds.h"

/* 400 plants on a grid, in a wind that blows along +X. */
static sward_world *make_field(double rate, double speed, const char *species_keys) {
    return make_world("{'version': 2, 'rate': %g, 'world': {'max': [20, 20]}, "
                      "'species': {'s': {'max_bend': 0.8, %s}}, 'wind': {'speed': %g}, "
                      "'plants': [{'species': 's', 'grid': 1}]}",
                      rate, species_keys, speed);
}

typedef struct Spread {
    double mean, deviation;
} Spread;

static Spread spread_of(const sward_world *world, const char *column) {
    const float *values = float_column(world, column);
    double count = metric(world, "plants"), sum = 0, squares = 0;
    for (size_t i = 0; i < (size_t)count; i++) {
        sum += values[i];
        squares += (double)values[i] * values[i];
    }
    return (Spread){sum / count, sqrt(fmax(squares / count - sum * sum / count / count, 0))};
}

TEST(plants_sway_along_and_across_a_steady_wind_as_far_as_the_manual_says) {
    double last_motion = 0;
    FOR_EACH_VALUE (speed, 2, 5, 10, 20) {
        sward_world *world = make_field(60, speed, "'flutter': 0.3");
        step_until(world, 10);
        double lean = expected_lean(speed, 1, 0.8);
        Spread along = spread_of(world, "plants.bend_x"),
               across = spread_of(world, "plants.bend_z");
        assert_within_percent(along.mean, lean, 3);
        assert_near(across.mean, 0, 0.02 * lean);
        /* A sine's deviation over all phases is its amplitude over the root of 2. */
        assert_within_percent(along.deviation, 0.3 * lean * (1 - lean / 0.8) / sqrt(2), 10);
        assert_within_percent(across.deviation, 0.15 * lean / sqrt(2), 10);
        assert_true(hypot(along.deviation, across.deviation) > last_motion);
        last_motion = hypot(along.deviation, across.deviation);
    }
}

TEST(neighbours_on_a_grid_have_unrelated_phases) {
    sward_world *world = make_field(60, 6, "'flutter': 0.3");
    step_until(world, 10);
    for (int axis = 0; axis < 2; axis++) {
        const char *name = axis ? "bend_z" : "bend_x";
        Spread spread = spread_of(world, axis ? "plants.bend_z" : "plants.bend_x");
        for (uint32_t apart = 1; apart < 200; apart++) {
            double sum = 0;
            for (uint32_t id = 0; id < 400; id++)
                sum += (plant_value(world, name, id) - spread.mean) *
                       (plant_value(world, name, (id + apart) % 400) - spread.mean);
            assert_near(sum / 400 / pow(spread.deviation, 2), 0, 0.2); /* four standard errors */
        }
    }
}

TEST(it_is_the_same_at_any_rate) {
    static const char *const species[] = {"'frequency': 1.6", "'frequency': 0.35, 'damping': 0.1",
                                          "'frequency': 20, 'damping': 2"};
    for (size_t i = 0; i < COUNT_OF(species); i++) {
        sward_world *fine = make_field(240, 6, species[i]);
        step_until(fine, 40);
        double amplitude = spread_of(fine, "plants.bend_x").deviation * sqrt(2);
        assert_true(amplitude > 0.01);
        FOR_EACH_VALUE (rate, 1, 2, 7, 30, 60) {
            sward_world *coarse = make_field(rate, 6, species[i]);
            step_until(coarse, 40);
            /* The waves are parabolas, whose overtones of 4% a coarse step does not filter out. */
            double tolerance = (rate >= 30 && i < 2 ? 0.01 : 0.1) * amplitude;
            for (uint32_t id = 0; id < 400; id++) {
                assert_near(plant_value(coarse, "bend_x", id), plant_value(fine, "bend_x", id),
                            tolerance);
                assert_near(plant_value(coarse, "bend_z", id), plant_value(fine, "bend_z", id),
                            tolerance);
            }
        }
    }
}

TEST(in_calm_air_plants_come_to_rest_exactly_and_a_zone_alone_stirs_them) {
    sward_world *world = make_world(
        "{'version': 2, 'wind': {'speed': 8, 'changes': [{'time': 2, 'speed': 0}]}, "
        "'wind_zones': [{'type': 'directional', 'position': [5, 5], 'radius': 4, 'speed': 6, "
        "'start': 20}], "
        "'plants': [{'species': 'grass_medium', 'positions': [[5, 5], [50, 50]]}]}");
    step_until(world, 19);
    assert_exactly(metric(world, "max_bend"), 0);
    step_until(world, 30);
    double most_across = 0;
    for (int frame = 0; frame < 120; frame++) {
        step(world, 1);
        most_across = fmax(most_across, fabs(plant_value(world, "bend_z", 0)));
        assert_exactly(plant_bend(world, 1), 0);
    }
    assert_within_percent(most_across, 0.2 * expected_lean(6, 1.2, 0.85), 6);
}

TEST(version_1_is_still_and_every_built_in_of_version_2_keeps_moving) {
    for (const sward_species_desc *builtin = sward_builtin_species; builtin->name; builtin++)
        FOR_EACH_VALUE (version, 1, 2) {
            sward_world *world = make_world("{'version': %g, 'rate': 10, 'wind': {'speed': 7}, "
                                            "'plants': [{'species': '%s', 'positions': [[5, 5]]}]}",
                                            version, builtin->name);
            step_until(world, 100);
            double lowest = 1, highest = 0;
            for (int frame = 0; frame < 50; frame++) {
                step(world, 1);
                lowest = fmin(lowest, plant_value(world, "bend_x", 0));
                highest = fmax(highest, plant_value(world, "bend_x", 0));
            }
            if (version == 1)
                assert_exactly(highest, lowest);
            else
                assert_true(highest > 1.5 * lowest);
        }
}

TEST(no_spring_makes_it_overflow_or_pass_the_largest_bend) {
    FOR_EACH_VALUE (rate, 1, 1000)
        FOR_EACH_VALUE (frequency, 0.01, 1, 1 / 0.87, 1000)
            FOR_EACH_VALUE (damping, 0, 1, 100) {
                char keys[96];
                snprintf(keys, sizeof keys, "'flutter': 1, 'frequency': %.17g, 'damping': %g",
                         frequency, damping);
                sward_world *world = make_field(rate, 30, keys);
                step(world, 200);
                assert_between(metric(world, "max_bend"), 0, 0.8);
                assert_true(isfinite(spread_of(world, "plants.bend_z").mean));
            }
}
