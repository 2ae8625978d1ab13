/* The effect of explosions on plants. */
#include "support/worlds.h"

/* Plant i stands i + 0.5 metres east of the origin. */
#define ROW_OF(species, count)                                                                    \
    "'plants': [{'species': '" species "', 'positions': [[0.5, 0]], 'repeat': {'count': [" #count \
    ", 1, 1], 'step': [1, 0, 0]}}]"

TEST(the_blast_arrives_at_once_and_the_ring_travels_at_its_speed_and_weakens) {
    FOR_EACH_VALUE (speed, 10, 340)
        FOR_EACH_VALUE (width, 0.01, 2) {
            sward_world *world = make_world(
                "{'explosions': [{'time': 0.7, 'position': [0, 0], 'radius': 4, 'wave_radius': 30, "
                "'wave_speed': %g, 'wave_width': %g}], " ROW_OF("grass_medium", 32) "}",
                speed, width);
            double first_felt[32] = {0}, peak[32] = {0};
            for (int frame = 1; frame < 300; frame++) {
                step(world, 1);
                for (size_t id = 0; id < 32; id++) {
                    if (first_felt[id] == 0 && plant_value(world, "state", id) == SWARD_BENDING)
                        first_felt[id] = frame;
                    peak[id] = fmax(peak[id], plant_value(world, "bend_x", id));
                }
            }
            for (size_t id = 0; id < 32; id++) {
                double arrival = id < 4 ? 0.7 : 0.7 + 0.15 + ((double)id + 0.5 - 4) / speed;
                if (id < 30)
                    assert_between(first_felt[id], 60 * arrival - 1e-3, 60 * arrival + 1.001);
                assert_int_equal(peak[id] > 0, id < 30);
                if (id > 4 && id < 30)
                    assert_true(peak[id] < peak[id - 1]);
            }
        }
}

/* The shock pushes east and the bender south, for long enough that the spring settles. */
TEST(a_shock_is_blended_by_weight_with_the_wind_and_a_bender) {
    FOR_EACH_VALUE (recovery_delay, 0, 2)
        FOR_EACH_VALUE (distance, 1, 3, 3.9) {
            sward_world *world =
                make_world("{'force_weights': {'wind': 2, 'bending': 3, 'shock': 7}, "
                           "'species': {'s': {'base': 'grass_medium', 'max_bend': 0.8, "
                           "'recovery_delay': %g}}, "
                           "'plants': [{'species': 's', 'positions': [[0, 0]]}], "
                           "'benders': [{'position': [0, -0.5], 'radius': 1}], "
                           "'explosions': [{'position': [%g, 0], 'radius': 4, 'shock_time': 20}]}",
                           recovery_delay, -distance);
            step_until(world, 8);
            double shock = 7 * (1 - distance * distance / 16), bender = 3 * 0.75 * 0.75;
            assert_near(plant_value(world, "bend_x", 0), 0.8 * shock / (2 + bender + shock), 0.001);
            assert_near(plant_value(world, "bend_z", 0), 0.8 * bender / (2 + bender + shock),
                        0.001);
        }
}

static double peak_at(int rate, const char *species, double distance, double time) {
    sward_world *world =
        make_world("{'rate': %d, 'explosions': [{'time': %g, 'position': [0, 0]}], "
                   "'plants': [{'species': '%s', "
                   "'positions': [[0, %g]]}]}",
                   rate, time, species, distance);
    double peak = peak_bend(world, 0, 2);
    destroy_test_worlds();
    return peak;
}

TEST(a_blasts_peak_bend_is_the_same_at_30_and_120_hz) {
    const char *species[] = {"grass_small", "grass_medium", "grass_very_large", "bamboo"};
    for (size_t i = 0; i < COUNT_OF(species); i++)
        FOR_EACH_VALUE (time, 0, 0.111, 0.52)
            for (int step = 0; step < 30; step++) {
                double distance = 1.6 + step * 0.33,
                       fine = peak_at(120, species[i], distance, time);
                assert_true(fine > 0);
                assert_within_percent(peak_at(30, species[i], distance, time), fine, 7);
            }
}

static double farthest_plant_with(double size, const char *column, double value) {
    sward_world *world =
        make_world("{'explosions': [{'position': [0, 0], 'size': %g}], 'plants': [{'species': "
                   "'bamboo', 'positions': "
                   "[[0.005, 0]], 'repeat': {'count': [8000, 1, 1], 'step': [0.01, 0, 0]}}]}",
                   size);
    step_until(world, 4);
    double reach = 0;
    for (size_t row = 0; row < 8000; row++)
        if (cell_value(world, column, row) == value)
            reach = fmax(reach, cell_value(world, "plants.x", row));
    return reach;
}

TEST(eight_times_the_size_reaches_twice_as_far) {
    FOR_EACH_VALUE (size, 1, 8, 20, 160) {
        /* The ring ends at four times the blast's radius. Bamboo breaks where the blast's falloff,
         * 1 - d^2 / R^2, is above its break_shock of 0.8. The plants stand 0.01 m apart. */
        double radius = 3 * cbrt(size);
        assert_near(farthest_plant_with(size, "plants.state", SWARD_RESTORING), 4 * radius - 0.005,
                    0.006);
        assert_near(farthest_plant_with(size, "plants.state", SWARD_BROKEN),
                    sqrt(1 - 0.8) * radius - 0.005, 0.006);
    }
}

TEST(an_air_burst_reaches_tall_plants_first_and_an_immune_one_is_untouched) {
    sward_world *world =
        make_world("{'species': {'post': {'shock_response': 0}}, 'explosions': "
                   "[{'position': [0, 0], 'above': 4, 'wave_radius': 0}], 'plants': "
                   "[{'species': 'grass_very_large', 'positions': [[0, -1]]}, "
                   "{'species': 'grass_small', 'positions': [[0, -1]]}, "
                   "{'species': 'post', 'positions': [[0, 4, -1]]}]}");
    step(world, 9);
    assert_between(plant_value(world, "bend_z", 0), -0.7, -0.05);
    assert_exactly(plant_bend(world, 1), 0);
    assert_exactly(plant_bend(world, 2), 0);
    assert_exactly(plant_value(world, "state", 2), SWARD_IDLE);
}

TEST(a_hosts_explosion_goes_off_at_once_is_reported_once_and_is_then_gone) {
    sward_world *world = make_world("{" ROW_OF("flower", 1) "}");
    step_until(world, 5);
    sward_explosion_desc desc = sward_explosion_defaults();
    desc.position = (sward_vec3){0, SWARD_ON_GROUND, 0};
    desc.size = 2;
    sward_explosion_id id;
    assert_ok(sward_explosion_add(world, &desc, &id, &last_error));
    step(world, 1);
    assert_int_equal(count_table_rows(world, "events"), 1);
    assert_exactly(cell_value(world, "events.type", 0), SWARD_EVENT_EXPLOSION);
    assert_exactly(cell_value(world, "events.time", 0), 5);
    assert_exactly(cell_value(world, "events.strength", 0), 2);
    assert_true(plant_bend(world, 0) > 0);
    assert_int_equal(count_events(world, SWARD_EVENT_EXPLOSION, 7), 0);
    assert_refused(sward_explosion_remove(world, id, &last_error), "has been removed");
}

static sward_explosion_info info_of(const sward_world *world, uint32_t id) {
    sward_explosion_info info = sward_explosion_info_defaults();
    assert_ok(sward_explosion_info_get(world, (sward_explosion_id){id}, &info, &last_error));
    return info;
}

TEST(the_info_of_a_copy_has_its_own_place_and_times_and_the_default_sizes) {
    sward_world *world = make_world("{'version': 2}");
    step_until(world, 5);
    sward_explosion_desc desc = sward_explosion_defaults();
    desc.position = (sward_vec3){10, SWARD_ON_GROUND, 20};
    desc.size = 8;
    desc.shock_time = SWARD_AUTO;
    desc.repeat = (sward_repeat){{2, 1, 1}, {30, 0, 0}, .delay = 7};
    desc.user = 42;
    assert_ok(sward_explosion_add(world, &desc, NULL, &last_error));
    assert_exactly(info_of(world, 0).start, 5);

    sward_explosion_info info = info_of(world, 1);
    assert_exactly(info.start, 7);
    assert_true(info.centre.x == 40 && info.centre.y == 0 && info.centre.z == 20);
    assert_near(info.radius, 6, 1e-6);
    assert_near(info.shock_time, 0.3, 1e-6);
    assert_near(info.wave_radius, 24, 1e-6);
    assert_near(info.wave_width, 3, 1e-6);
    assert_int_equal(info.user, 42);

    /* The world removes it within two steps of its end. */
    step_until(world, info.end);
    assert_exactly(info_of(world, 1).end, info.end);
    step(world, 2);
    assert_refused(sward_explosion_info_get(world, (sward_explosion_id){1}, &info, &last_error),
                   "has been removed");
}
