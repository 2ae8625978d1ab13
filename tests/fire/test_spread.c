/* The spread of fire from plant to plant. */
#include "support/worlds.h"

static void burn_out(sward_world *world) {
    while (sward_world_fire_outlook(world) != SWARD_FIRE_OUT)
        step(world, 1);
}

static double farthest_burnt(const sward_world *world, double degrees) {
    const float *x = float_column(world, "plants.x"), *z = float_column(world, "plants.z"),
                *dissolve = float_column(world, "plants.dissolve");
    double farthest = -INFINITY, c = cos(degrees * M_PI / 180), s = sin(degrees * M_PI / 180);
    for (size_t row = count_table_rows(world, "plants"); row-- > 0;)
        if (dissolve[row] > 0)
            farthest = fmax(farthest, x[row] * c - z[row] * s);
    return farthest;
}

#define STRIP                                                                                     \
    "{'seed': %g, 'rate': 1, 'world': {'max': [200, 200]}, 'species': {'s': {'ignition_chance': " \
    "1, 'spread_radius': 1, "                                                                     \
    "'burn_time': 0.25, 'spread_interval': 0.25}}, 'plants': [{'species': 's', 'density': "       \
    "%.9f}], "                                                                                    \
    "'fires': [{'position': [0, 0.5], 'radius': 1.5, 'repeat': {'count': [1, 1, 200], 'step': "   \
    "[0, 0, 1]}}]}"

static void append_warning(void *text, const char *warning) {
    snprintf((char *)text + strlen(text), 256, "%s\n", warning);
}

static const char *warnings_of(sward_world *world) {
    static char text[1024];
    text[0] = '\0';
    assert_ok(sward_world_warnings(world, append_warning, text, &last_error));
    return text;
}

TEST(fire_dies_out_at_4_neighbours_and_crosses_at_5_as_percolation_says) {
    FOR_EACH_VALUE (seed, 1, 2, 3, 4, 5) {
        sward_world *thin = make_world(STRIP, seed, 4 / M_PI),
                    *thick = make_world(STRIP, seed, 5 / M_PI);
        const char *warning = "the field cannot carry fire: a plant has ";
        assert_contains(warnings_of(thin), warning);
        assert_null(strstr(warnings_of(thick), warning));
        burn_out(thin), burn_out(thick);
        assert_between(farthest_burnt(thin, 0), 5, 120);
        assert_between(farthest_burnt(thick, 0), 199, 200);
    }
}

#define PLOT                                                                              \
    "{'world': {'max': [30, 30]}, 'plants': [{'species': 'grass_medium', %s}], 'fires': " \
    "[{'position': [%d, 9]}]}"

TEST(only_a_fire_that_cannot_spread_gets_a_warning) {
    assert_string_equal(warnings_of(make_world(PLOT, "'density': 4", 9)), "");
    assert_string_equal(warnings_of(make_world(PLOT, "'grid': 0.9", 9)), "");
    assert_contains(warnings_of(make_world(PLOT, "'density': 4, 'moisture': 0.9", 9)),
                    "a burning plant ignites 0.7 others");
    assert_contains(warnings_of(make_world(PLOT, "'density': 4", 90)),
                    "fire 0 has no plant within reach");
    assert_contains(warnings_of(make_world(PLOT, "'grid': 70", 9)), "plants[0] places no plant");
    assert_contains(warnings_of(make_world(PLOT, "'count': 0", 9)), "no plant can burn");
    assert_string_equal(warnings_of(make_world("{'plants': [{'species': 'flower', 'count': 9}]}")),
                        "");
}

TEST(every_built_in_grass_carries_fire_at_4_plants_a_square_metre) {
    const char *grasses[] = {"grass_small", "grass_medium", "grass_large", "grass_very_large"};
    for (size_t i = 0; i < COUNT_OF(grasses); i++)
        FOR_EACH_VALUE (speed, 0, 6) {
            sward_world *world = make_world("{'rate': 1, 'world': {'max': [50, 50]}, 'wind': "
                                            "{'speed': %g}, 'plants': [{'species': '%s', "
                                            "'density': 4}], 'fires': [{'position': [2, 25]}]}",
                                            speed, grasses[i]);
            burn_out(world);
            assert_between(metric(world, "burnt"), 8000, 10000);
        }
}

#define WINDY_FIELD(keys)                                                              \
    "'species': {'s': {'ignition_chance': 0.3, 'burn_time': 4, 'spread_radius': 1.2, " \
    "'spread_interval': 0.25" keys "}}"

/* Returns how far a fire runs in 16 s along a strip of grass that lies downwind. */
static double reach_downwind(double heading, int seed) {
    double x = cos(heading * M_PI / 180), z = -sin(heading * M_PI / 180);
    sward_world *world = make_world(
        "{'seed': %d, 'rate': 2, %s, 'wind': {'speed': 6, 'direction': %g}, 'plants': [{'species': "
        "'s', 'density': 4, 'area': {'polygon': [[%f, %f], [%f, %f], [%f, %f], [%f, %f]]}}], "
        "'fires': [{'position': [%f, %f], 'radius': 2}]}",
        seed, WINDY_FIELD(""), heading, 7 * z, -7 * x, -7 * z, 7 * x, 500 * x - 7 * z,
        500 * z + 7 * x, 500 * x + 7 * z, 500 * z - 7 * x, 3 * x, 3 * z);
    step_until(world, 16);
    double reach = farthest_burnt(world, heading);
    assert_between(reach, 250, 490);
    assert_near(metric(world, "fire_reach"), reach - 3, 1);
    destroy_test_worlds();
    return reach;
}

/* A single fire's reach varies by about 3% at random, so each heading uses the mean of five. */
STATISTICAL_TEST(a_fires_reach_downwind_is_the_same_at_16_headings) {
    double shortest = INFINITY, longest = 0;
    for (int i = 0; i < 16; i++) {
        double reach = 0;
        for (int seed = 0; seed < 5; seed++)
            reach += reach_downwind(22.5 * i, seed) / 5;
        shortest = fmin(shortest, reach);
        longest = fmax(longest, reach);
    }
    assert_between(longest / shortest, 1, 1.08);
}

TEST(wind_moves_the_reach_by_wind_shift_and_never_beyond_its_radius) {
    FOR_EACH_VALUE (speed, 0, 5, 100) {
        sward_world *world = make_world(
            "{'species': {'torch': {'ignition_chance': 1, 'spread_radius': 2, 'wind_shift': 0.2}, "
            "'tinder': {'ignition_chance': 1, 'spread_radius': 0}}, "
            "'wind': {'speed': %g, 'direction': 90}, 'plants': [{'species': 'torch', 'positions': "
            "[[0, 0]], 'scale': 1.5}, {'species': 'tinder', 'grid': 0.1, "
            "'area': {'rect': [-8, -8, 8, 8]}}], 'fires': [{'position': [0, 0], 'radius': 0.01}]}",
            speed);
        burn_out(world);
        assert_near(farthest_burnt(world, 90), 3 + fmin(0.2 * speed, 3), 0.1);
        assert_near(farthest_burnt(world, 270), 3 - fmin(0.2 * speed, 3), 0.1);
        assert_within_percent(metric(world, "ignited"), M_PI * 9 * 100, 1);
    }
}

/* Steps to the time `until`, and combines the times of each plant's events into one number in
 * `times`. Also checks that each frame's events are in time order. */
static void accumulate_event_times(sward_world *world, double *times, double until) {
    double ignitions = 0;
    while (sward_world_time(world) < until) {
        step(world, 1);
        for (size_t i = 0; i < count_table_rows(world, "events"); i++) {
            double *time = &times[(size_t)cell_value(world, "events.id", i)];
            *time = *time * 1.5 + cell_value(world, "events.time", i);
            ignitions += cell_value(world, "events.type", i) == SWARD_EVENT_IGNITE;
            if (i > 0)
                assert_true(cell_value(world, "events.time", i) >=
                            cell_value(world, "events.time", i - 1));
        }
    }
    assert_exactly(ignitions, metric(world, "ignited"));
}

TEST(in_steady_wind_each_plant_catches_at_the_same_time_at_any_rate) {
    FOR_EACH_VALUE (regrow_time, 0, 0.3, 2.5) {
        static double expected[2500], times[2500];
        FOR_EACH_VALUE (rate, 120, 60, 20, 1) {
            sward_world *world = make_world(
                "{'rate': %g, 'world': {'max': [25, 25]}, " WINDY_FIELD(
                    ", 'regrow_time': %g") ", 'wind': {'speed': 6, 'direction': 30}, "
                                           "'plants': [{'species': 's', 'count': 2500}], "
                                           "'fires': [{'position': [8, 15], 'start': "
                                           "0.13}, {'position': [22, 22], 'budget': 90}], "
                                           "'rain': [{'position': [15, 10], 'radius': 4, "
                                           "'start': 2.22, 'end': 3.33, 'dry_time': 2}]}",
                rate, regrow_time);
            memset(times, 0, sizeof times);
            accumulate_event_times(world, times, 12);
            if (rate == 120)
                memcpy(expected, times, sizeof times);
            assert_memory_equal(times, expected, sizeof times);
            assert_true(metric(world, "ignited") > (regrow_time > 0 ? 3000 : 2000));
        }
    }
}

TEST(first_attempts_come_at_a_uniform_phase_and_a_plant_dissolves_evenly) {
    sward_world *world = make_world(
        "{'species': {'s': {'ignition_chance': 1, 'spread_interval': 2, 'burn_time': 3}}, "
        "'plants': [{'species': 's', 'positions': [[0, 0], [0, 0.9]], "
        "'repeat': {'count': [2000, 1, 1], 'step': [5, 0, 0]}}], 'fires': [{'position': "
        "[0, 0], 'radius': 0.1, 'repeat': {'count': [2000, 1, 1], 'step': [5, 0, 0]}}]}");
    FOR_EACH_VALUE (time, 0.5, 1, 1.5, 2) {
        step_until(world, time);
        assert_near(metric(world, "ignited"), 2000 + 1000 * time, time < 2 ? 80 : 0);
        assert_near(plant_value(world, "dissolve", 0), time / 3, 1e-6);
        assert_exactly(metric(world, "fire_out_time"), SWARD_AUTO);
    }
    burn_out(world);
    assert_exactly(plant_value(world, "fire", 0), SWARD_BURNT);
    assert_exactly(plant_value(world, "dissolve", 0), 1);
    assert_between(metric(world, "fire_out_time"), 4.99, 5);
}

TEST(a_budget_caps_a_fire_with_all_that_it_lights_and_no_other) {
    FOR_EACH_VALUE (budget, 0, 1, 7, 500) {
        sward_world *world =
            make_world("{'rate': 5, 'world': {'max': [120, 30]}, " WINDY_FIELD(
                           "") ", 'plants': [{'species': 's', 'density': 4}], "
                               "'fires': [{'position': [20, 15], 'radius': 9, 'budget': %g, "
                               "'interval': 1, 'end': 30}, {'position': [90, 15], 'budget': 300}]}",
                       budget);
        burn_out(world);
        assert_exactly(metric(world, "burnt"), budget + 300);
        if (budget == 7)
            assert_between(-farthest_burnt(world, 180), 17.5,
                           20); /* the nearest plants ignite first */
    }
}

TEST(a_burnt_plant_regrows_on_time_and_can_burn_again) {
    sward_world *world =
        make_world("{'species': {'s': {'ignition_chance': 1, 'burn_time': 2, 'regrow_time': 2.9}}, "
                   "'plants': [{'species': 's', "
                   "'positions': [[0, 0]]}], 'fires': [{'position': [0, 0], 'interval': 1}]}");
    for (int cycle = 0; cycle < 4; cycle++) {
        step_until(world, 5 * cycle + 4.9);
        assert_exactly(plant_value(world, "fire", 0), SWARD_BURNT);
        assert_int_equal(count_events(world, SWARD_EVENT_REGROW, 5 * cycle + 5), 1);
        assert_exactly(plant_value(world, "fire", 0), SWARD_UNBURNT);
        assert_exactly(plant_value(world, "dissolve", 0), 0);
        assert_exactly(metric(world, "ignited"), cycle + 1);
    }
    assert_int_equal(sward_world_fire_outlook(world), SWARD_FIRE_POSSIBLE);
}

TEST(a_plant_that_had_nothing_to_light_lights_what_is_added_beside_it) {
    sward_world *world = make_world("{'species': {'s': {'ignition_chance': 1, 'burn_time': 20, "
                                    "'spread_interval': 1}}, 'plants': [{'species': 's', "
                                    "'positions': [[0, 0]]}], 'fires': [{'position': [0, 0]}]}");
    step_until(world, 10);
    sward_plants_desc desc = sward_plants_defaults();
    desc.species = "s";
    desc.positions = (sward_plant_list){.count = 1, .x = &(float){0.5f}, .z = &(float){0}};
    assert_ok(sward_plants_add(world, &desc, NULL, &last_error));
    assert_int_equal(count_events(world, SWARD_EVENT_IGNITE, 11), 1);
}

TEST(ignition_draws_depend_on_the_scenes_seed_but_not_on_other_entries) {
    const char *named =
        "{'name': 'far', 'species': 's', 'count': 700, 'area': {'circle': [500, 0, 9]}}, ";
    double reach[3];
    for (int i = 0; i < 3; i++) {
        sward_world *world =
            make_world("{'seed': %d, " WINDY_FIELD(
                           "") ", 'plants': [%s{'species': 's', 'density': 4, 'seed': 8}], "
                               "'fires': [{'position': [50, 50], 'radius': 2}]}",
                       i / 2, i == 1 ? named : "");
        step_until(world, 3);
        reach[i] = metric(world, "fire_reach");
    }
    assert_exactly(reach[1], reach[0]);
    assert_true(reach[2] != reach[0]);
}
