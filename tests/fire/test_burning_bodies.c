/* Bodies that catch fire, pass it on and are put out. */
#include "support/bodies.h"
#include "support/body_events.h"

/* A static cube of 1 m. Give its fuel's keys, a closing brace and its position after this. */
#define CRATE "{'shape': 'box', 'size': [1, 1, 1], 'mass': 0, 'fuel': {'ignition_chance': 1, "

/* A species that catches at once, and passes nothing on. */
#define TINDER "'species': {'s': {'height': 0.5, 'ignition_chance': 1, 'spread_radius': 0}}"

static void ignite(sward_world *world, uint32_t id) {
    assert_ok(sward_body_ignite(world, (sward_body_id){id}, &last_error));
}

static double count_lit_bodies(const sward_world *world) {
    double count = 0;
    for (size_t row = 0; row < count_table_rows(world, "bodies"); row++)
        count += body_value(world, "fire", row) != SWARD_UNBURNT;
    return count;
}

TEST(a_body_catches_from_a_flame_and_burns_out_on_time_at_any_rate) {
    FOR_EACH_VALUE (rate, 1, 7, 60) {
        sward_world *world = make_world(
            "{'version': 2, 'rate': %g, 'fires': [{'position': [8.6, 10], 'start': 0.31}], "
            "'bodies': [" CRATE "'burn_time': 2.5}, 'position': [10, 10]}, " CRATE
            "'burn_time': 2.5}, 'position': [7.05, 10]}]}",
            rate);
        BodyEvents events = {.count = 0};
        collect_body_events(&events, world, 2);
        assert_exactly(body_value(world, "fire", 0), SWARD_BURNING);
        assert_int_equal(sward_world_fire_outlook(world), SWARD_FIRE_BURNING);
        sward_fire_desc fire = sward_fire_defaults();
        assert_ok(sward_fire_get(world, (sward_fire_id){0}, &fire, &last_error));

        collect_body_events(&events, world, 4);
        assert_int_equal(events.count, 2);
        check_event(&events.items[0], SWARD_EVENT_IGNITE, 0, BY(FIRES, 0), 0.31);
        check_event(&events.items[1], SWARD_EVENT_BURN_OUT, 0, BY(FIRES, 0), 2.81);
        assert_exactly(body_value(world, "fire", 0), SWARD_BURNT);
        assert_exactly(body_value(world, "fire", 1), SWARD_UNBURNT);
        assert_int_equal(sward_world_fire_outlook(world), SWARD_FIRE_OUT);
        assert_near(metric(world, "fire_out_time"), 2.81, 1e-9);
    }
}

TEST(the_fire_column_appears_only_with_fuel) {
    sward_world *world = make_world(
        "{'bodies': [{'shape': 'sphere', 'radius': 1, 'position': [5, 5], 'break_shock': 1}]}");
    sward_column column;
    assert_refused(sward_column_find(world, "bodies.fire", &column, &last_error), "fire");
    assert_refused(sward_body_ignite(world, (sward_body_id){0}, &last_error), "bodies.fuel");
    assert_refused(sward_body_extinguish(world, (sward_body_id){1}, &last_error), "bodies");

    sward_body_desc desc = sward_body_defaults();
    assert_ok(sward_body_get(world, (sward_body_id){0}, &desc, &last_error));
    desc.fuel.given = true;
    assert_ok(sward_body_update(world, (sward_body_id){0}, &desc, &last_error));
    ignite(world, 0);
    assert_ok(sward_body_update(world, (sward_body_id){0}, &desc, &last_error));
    assert_exactly(body_value(world, "fire", 0), SWARD_BURNING);
    desc.fuel.given = false;
    assert_ok(sward_body_update(world, (sward_body_id){0}, &desc, &last_error));
    assert_exactly(body_value(world, "fire", 0), SWARD_UNBURNT);
    assert_int_equal(sward_world_fire_outlook(world), SWARD_FIRE_OUT);
}

TEST(bodies_catch_by_their_chance_less_their_wetness) {
    /* The rain ends at 1 s, and the bodies are dry at 5 s. */
    FOR_EACH_VALUE (time, 0.7, 2, 6) {
        sward_world *world = make_world(
            "{'rate': 2, 'rain': [{'start': 0.6, 'end': 1, 'dry_time': 4}], "
            "'fires': [{'position': [50, 50], 'radius': 99, 'start': %g}], "
            "'bodies': [{'shape': 'sphere', 'radius': 0.2, 'mass': 0, 'position': [1, 1], "
            "'fuel': {'ignition_chance': 0.6, 'spread_radius': 0}, "
            "'repeat': {'count': [50, 1, 50], 'step': [1, 0, 1]}}]}",
            time);
        step_until(world, time + 1);
        double chance = 0.6 * fmin(fmax((time - 1) / 4, 0), 1);
        assert_near(count_lit_bodies(world) / 2500, chance,
                    3.5 * sqrt(chance * (1 - chance) / 2500));
    }
}

TEST(a_flamethrower_lights_only_the_bodies_in_its_cone) {
    /* The beam's nearest point to the flame is outside the cone, but its far end crosses it. */
    sward_world *world = make_world(
        "{'fires': [{'position': [10, 0.5, 10], 'radius': 8, 'cone': 10}], 'bodies': [" CRATE
        "'spread_radius': 0}, 'position': [15, 10]}, " CRATE
        "'spread_radius': 0}, 'position': [15, 12]}, " CRATE
        "'spread_radius': 0}, 'position': [8, 10]}, "
        "{'shape': 'box', 'size': [7, 1, 0.2], 'mass': 0, 'yaw': 30, 'position': [14, 11.5], "
        "'fuel': {'ignition_chance': 1, 'spread_radius': 0}}]}");
    step(world, 1);
    const uint8_t expected[] = {SWARD_BURNING, SWARD_UNBURNT, SWARD_UNBURNT, SWARD_BURNING};
    for (size_t row = 0; row < COUNT_OF(expected); row++)
        assert_exactly(body_value(world, "fire", row), expected[row]);
}

TEST(a_budget_counts_bodies_and_takes_the_nearest) {
    sward_world *world = make_world(
        "{'fires': [{'position': [14.4, 10], 'radius': 30, 'budget': 2}], 'bodies': [" CRATE
        "'spread_radius': 3}, 'position': [10, 10], "
        "'repeat': {'count': [5, 1, 1], 'step': [2, 0, 0]}}]}");
    step_until(world, 2);
    for (size_t row = 0; row < 5; row++)
        assert_exactly(body_value(world, "fire", row), row == 2 || row == 3);
}

TEST(a_burning_log_lights_the_stems_within_reach_of_its_surface) {
    /* A capsule whose axis runs from (17, 0.3, 20) to (23, 3.3, 20). */
    double half_tilt = atan2(6, 3) / 2;
    sward_world *world =
        make_world("{" TINDER ", 'world': {'min': [14, 17], 'max': [26, 23]}, "
                   "'plants': [{'species': 's', 'count': 4000, 'scale': [0.2, 4]}], "
                   "'bodies': [{'shape': 'capsule', 'radius': 0.25, 'height': %.9f, 'mass': 0, "
                   "'position': [20, 1.8, 20], 'rotation': [0, 0, %.9f, %.9f], "
                   "'fuel': {'spread_radius': 1.2}}]}",
                   hypot(6, 3) + 0.5, -sin(half_tilt), cos(half_tilt));
    ignite(world, 0);
    step_until(world, 0.3);
    for (size_t row = 0; row < 4000; row++) {
        double x = cell_value(world, "plants.x", row), z = cell_value(world, "plants.z", row),
               height = 0.5 * cell_value(world, "plants.scale", row), distance = INFINITY;
        for (int i = 0; i <= 300; i++)
            distance = fmin(distance, hypot(hypot(17 + i * 0.02 - x, 20 - z),
                                            fmax(0.3 + i * 0.01 - height, 0)));
        if (fabs(distance - 1.45) > 1e-3)
            assert_exactly(cell_value(world, "plants.fire", row), distance < 1.45);
    }
    assert_between(metric(world, "ignited"), 500, 1500);
}

TEST(fire_crosses_a_gap_between_bodies_up_to_the_spread_radius) {
    FOR_EACH_VALUE (gap, 0.79, 0.81) {
        /* A corner of the second crate points at the first. */
        sward_world *world =
            make_world("{'bodies': [" CRATE "'spread_radius': 0.8}, 'position': [10, 10]}, " CRATE
                       "'spread_radius': 0}, 'yaw': 45, 'position': [%.9f, 10.3]}]}",
                       10.5 + gap + sqrt(0.5));
        ignite(world, 0);
        step_until(world, 1);
        assert_exactly(body_value(world, "fire", 1), gap < 0.8);
    }
}

/* A burning ball crosses tinder, and lights a row of crates and grass that burn on by themselves.
 */
static sward_world *make_rolling_fire(double rate) {
    sward_world *world = make_world(
        "{'rate': %g, 'world': {'max': [40, 10]}, 'species': {'s': {'spread_radius': 0.5, "
        "'burn_time': 1, 'spread_interval': 0.4}}, 'plants': [{'species': 's', 'density': 6}], "
        "'bodies': [{'shape': 'sphere', 'radius': 0.3, 'kinematic': true, 'position': [0, 0.3, 5], "
        "'velocity': [7.5, 0, 0], 'fuel': {'spread_interval': 0.05, 'spread_radius': 0.6}}, " CRATE
        "'burn_time': 0.7}, 'position': [5, 6.3], 'repeat': {'count': [8, 1, 1], 'step': [3, 0, "
        "0]}}]}",
        rate);
    ignite(world, 0);
    return world;
}

TEST(a_moving_body_leaves_the_same_fire_at_any_rate) {
    sward_world *fine = make_rolling_fire(60);
    BodyEvents expected = {.count = 0};
    collect_body_events(&expected, fine, 5);
    assert_int_equal(expected.count, 1 + 2 * 8);
    assert_between(metric(fine, "ignited"), 300, 2000);
    FOR_EACH_VALUE (rate, 1, 12) {
        sward_world *coarse = make_rolling_fire(rate);
        BodyEvents events = {.count = 0};
        collect_body_events(&events, coarse, 5);
        assert_int_equal(events.count, expected.count);
        for (size_t i = 0; i < events.count; i++)
            check_event(&events.items[i], expected.items[i].type, expected.items[i].subject.id,
                        BY(BODIES, 0), expected.items[i].time);
        for (size_t row = 0; row < count_table_rows(fine, "plants"); row++)
            assert_exactly(cell_value(coarse, "plants.fire", row),
                           cell_value(fine, "plants.fire", row));
    }
}

TEST(a_body_catches_from_a_plant_that_had_nothing_left_to_light) {
    sward_world *world = make_world(
        "{'species': {'s': {'ignition_chance': 1, 'burn_time': 9, 'spread_interval': 0.1}}, "
        "'plants': [{'species': 's', 'positions': [[30, 10]]}], 'fires': [{'position': [30, 10]}], "
        "'bodies': [{'shape': 'sphere', 'radius': 0.5, 'kinematic': true, 'position': [10, 0, 10], "
        "'velocity': [5, 0, 0], 'fuel': {'ignition_chance': 1}}]}");
    BodyEvents events = {.count = 0};
    collect_body_events(&events, world, 5);
    assert_int_equal(events.count, 1);
    check_event(&events.items[0], SWARD_EVENT_IGNITE, 0, BY(FIRES, 0), events.items[0].time);
    assert_between(events.items[0].time, 18.5 / 5, 18.5 / 5 + 0.1);
}

TEST(a_body_that_is_put_out_keeps_the_rest_of_its_fuel) {
    FOR_EACH_VALUE (rate, 1, 60) {
        sward_world *world =
            make_world("{'rate': %g, 'rain': [{'start': 1.25, 'end': 1.5}], 'bodies': [" CRATE
                       "'burn_time': 3}, 'position': [10, 10]}]}",
                       rate);
        BodyEvents events = {.count = 0};
        ignite(world, 0);
        collect_body_events(&events, world, 2);
        assert_exactly(body_value(world, "fire", 0), SWARD_UNBURNT);
        ignite(world, 0);
        collect_body_events(&events, world, 3);
        assert_ok(sward_body_extinguish(world, (sward_body_id){0}, &last_error));
        assert_exactly(body_value(world, "fire", 0), SWARD_UNBURNT);
        collect_body_events(&events, world, 4);
        ignite(world, 0);
        ignite(world, 0);
        copy_world(world, world);
        collect_body_events(&events, world, 6);
        assert_int_equal(events.count, 6);
        check_event(&events.items[0], SWARD_EVENT_IGNITE, 0, BY(BODIES, 0), 0);
        check_event(&events.items[1], SWARD_EVENT_EXTINGUISH, 0, BY(RAIN, 0), 1.25);
        check_event(&events.items[3], SWARD_EVENT_EXTINGUISH, 0, BY(NONE, 0), 3);
        check_event(&events.items[5], SWARD_EVENT_BURN_OUT, 0, BY(BODIES, 0), 4.75);
    }
}

TEST(water_puts_out_a_body_that_falls_in_and_keeps_it_from_catching) {
    FOR_EACH_VALUE (rate, 10, 60) {
        sward_world *world = make_world(
            "{'rate': %g, 'rivers': [{'from': [0, 50], 'to': [100, 50], 'width': 10, 'depth': 3, "
            "'flow': 0}], 'fires': [{'position': [50, 0, 50], 'radius': 5, 'start': 4}], "
            "'bodies': [{'shape': 'sphere', 'radius': 0.5, 'position': [50, 5.5, 50], "
            "'fuel': {'ignition_chance': 1}}]}",
            rate);
        double fall = 5 - cell_value(world, "rivers.level", 0);
        BodyEvents events = {.count = 0};
        ignite(world, 0);
        collect_body_events(&events, world, 5);
        assert_int_equal(events.count, 2);
        assert_int_equal(events.items[1].type, SWARD_EVENT_EXTINGUISH);
        assert_near(events.items[1].time, sqrt(2 * fall / 9.81), 0.02);
    }
}

TEST(a_pier_that_stands_in_water_burns_unless_its_middle_is_under) {
    FOR_EACH_VALUE (height, 0.3, -0.3) {
        sward_world *world = make_world(
            "{'terrain': {'heights': [[-9, -9], [-9, -9]]}, 'lakes': [{'position': [9, 9], "
            "'level': 0}], 'fires': [{'position': [9, 1, 9], 'radius': 2}], "
            "'bodies': [" CRATE "'burn_time': 9}, 'position': [9, %g, 9]}]}",
            height);
        step(world, 30);
        assert_exactly(body_value(world, "fire", 0), height > 0 ? SWARD_BURNING : SWARD_UNBURNT);
    }
}

TEST(walls_stop_the_flames_of_bodies_and_roofs_keep_rain_off_them) {
    FOR_EACH_VALUE (occlusion, 0, 1) {
        sward_world *world = make_world(
            "{" TINDER ", 'world': {'occlusion': %s}, 'rain': [{'start': 1}], "
            "'plants': [{'species': 's', 'positions': [[11.5, 9], [8.5, 10]]}], 'bodies': [" CRATE
            "'spread_radius': 2}, 'position': [10, 10]}, " CRATE
            "'spread_radius': 0}, 'position': [12, 10]}, "
            "{'shape': 'box', 'size': [0.2, 3, 9], 'mass': 0, 'position': [11, 10]}, "
            "{'shape': 'box', 'size': [2, 0.2, 2], 'mass': 0, 'position': [10, 5, 10]}]}",
            occlusion ? "true" : "false");
        ignite(world, 0);
        step_until(world, 0.9);
        assert_exactly(body_value(world, "fire", 1), !occlusion);
        assert_exactly(plant_value(world, "fire", 0), !occlusion);
        assert_exactly(plant_value(world, "fire", 1), SWARD_BURNING);
        assert_int_equal(sward_flame_at(world, (sward_vec3){11.3, 0.5, 10}, 0), !occlusion);
        step_until(world, 2);
        assert_exactly(body_value(world, "fire", 0), occlusion);
    }
}

static void find_fire_outline(void *context, const sward_outline *outline) {
    if (outline->list == SWARD_LIST_BODY_FIRES)
        *(sward_outline *)context = *outline;
}

TEST(flames_surround_a_burning_body_until_it_is_removed) {
    sward_world *world =
        make_world("{'bodies': [" CRATE "'spread_radius': 2}, 'position': [10, 10]}]}");
    sward_vec3 point = {12, 0.5, 10};
    assert_false(sward_flame_at(world, point, 1));
    uint64_t unlit = sward_state_hash(world);
    ignite(world, 0);
    assert_int_not_equal(sward_state_hash(world), unlit);
    assert_true(sward_flame_at(world, point, 0.51));
    assert_false(sward_flame_at(world, point, 0.49));
    sward_outline outline = {.list = SWARD_LIST_NONE};
    sward_world_outlines(world, find_fire_outline, &outline);
    assert_near(outline.size.x, 5, 1e-6);

    assert_ok(sward_body_remove(world, (sward_body_id){0}, &last_error));
    assert_false(sward_flame_at(world, point, 1));
    assert_int_equal(sward_world_fire_outlook(world), SWARD_FIRE_OUT);
}

static void count_warning(void *count, const char *warning) {
    (void)warning;
    ++*(int *)count;
}

TEST(check_does_not_warn_of_a_flame_that_has_only_a_body_to_light) {
    FOR_EACH_VALUE (x, 10, 30) {
        sward_world *world = make_world("{'plants': [{'species': 'grass_medium', 'density': 9, "
                                        "'area': {'rect': [50, 50, 60, 60]}}], "
                                        "'fires': [{'position': [10, 10]}], 'bodies': [" CRATE
                                        "'burn_time': 1}, 'position': [%g, 10]}]}",
                                        x);
        int warnings = 0;
        assert_ok(sward_world_warnings(world, count_warning, &warnings, &last_error));
        assert_int_equal(warnings, x == 30);
    }
}

TEST(the_state_hash_knows_how_much_fuel_a_body_has_left) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        sward_world *world =
            make_world("{'bodies': [" CRATE "'burn_time': 3}, 'position': [10, 10]}]}");
        ignite(world, 0);
        step(world, 5 + i);
        assert_ok(sward_body_extinguish(world, (sward_body_id){0}, &last_error));
        step(world, 5 - i);
        hashes[i] = sward_state_hash(world);
    }
    assert_int_not_equal(hashes[0], hashes[1]);
}
