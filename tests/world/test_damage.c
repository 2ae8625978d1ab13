/* The events that `damage_events` turns on: blasts, scorches, walkers' impacts and splashes. */
#include "base/hash.h"
#include "support/events.h"
#include "support/walkers.h"

#define WALKER SWARD_LIST_WALKERS, 0
#define BODY SWARD_LIST_BODIES, 0
#define RATES 1, 7, 60, 120, 250

/* Speeds are known to within what gravity adds in one tick. */
#define TICK_OF_GRAVITY (9.81 / 60 + 1e-3)

/* A walker whose centre is 3 m from the charge. */
#define BLAST_SCENE                                                                              \
    "{'version': 2, 'rate': %g, 'walkers': [{'position': [53, 50], 'height': 2, 'shock_scale': " \
    "0}],"                                                                                       \
    "'explosions': [{'position': [50, 1, 50], 'time': 0.3, 'radius': 6, 'shock_time': 0.2,"      \
    "                'strength': 2, 'wave_width': 2.5, 'user': 9}]%s}"

TEST(blasts_add_up_to_the_closed_form_at_any_rate) {
    FOR_EACH_VALUE (rate, RATES) {
        /* The wave starts at 6 m, so of its 2.5 m none is left at 3 m, and all passes 12 m. */
        Tally near = tally_events(make_world(BLAST_SCENE, rate, ""), SWARD_EVENT_BLAST, WALKER, 3);
        assert_within_percent(near.sum, 2000 * (1 - 0.25) * 0.2, 0.01);
        assert_cause(near.first, SWARD_LIST_EXPLOSIONS, 0, 9);
        assert_near(near.first.time, 0.3, 1e-9);

        sward_world *world = make_world(
            BLAST_SCENE, rate,
            ", 'bodies': [{'shape': 'sphere', 'radius': 1, 'mass': 0, 'position': [38, 1, 50]}]");
        assert_within_percent(tally_events(world, SWARD_EVENT_BLAST, BODY, 3).sum,
                              2000 * 0.5 * 6 / 12 * (1 - 1 / 9.0) * 2.5 / 25, 0.01);
    }
}

TEST(an_update_turns_damage_events_off_and_on) {
    sward_world *world = make_world(BLAST_SCENE, 60.0, "");
    sward_world_desc desc = sward_world_defaults();
    assert_ok(sward_world_get(world, &desc, &last_error));
    desc.damage_events = SWARD_OFF;
    assert_ok(sward_world_update(world, &desc, &last_error));
    assert_exactly(tally_events(world, SWARD_EVENT_BLAST, WALKER, 0.4).sum, 0);
    desc.damage_events = SWARD_ON;
    assert_ok(sward_world_update(world, &desc, &last_error));
    assert_within_percent(tally_events(world, SWARD_EVENT_BLAST, WALKER, 3).sum,
                          2000 * (1 - 0.25) * 0.1, 0.01);
}

#define WALL(height)                                                                            \
    ", 'bodies': [{'shape': 'box', 'size': [0.2, " #height ", 9], 'mass': 0, 'position': [52, " \
    "50]}]"

TEST(a_wall_takes_the_blast_that_it_keeps_from_a_walker) {
    Tally behind =
              tally_events(make_world(BLAST_SCENE, 60.0, WALL(4)), SWARD_EVENT_BLAST, WALKER, 3),
          low =
              tally_events(make_world(BLAST_SCENE, 60.0, WALL(1.1)), SWARD_EVENT_BLAST, WALKER, 3),
          wall = tally_events(make_world(BLAST_SCENE, 60.0, WALL(4)), SWARD_EVENT_BLAST, BODY, 3);
    assert_int_equal(behind.count, 0);
    assert_between(low.sum, 0.2 * 300, 0.8 * 300);
    assert_within_percent(wall.sum, 2000 * (1 - 5 / 36.0) * 0.2, 0.01);
}

TEST(an_explosion_names_its_projectile_even_across_a_save) {
    /* The shot lands exactly on frame 1, so its explosion is in the step after that. */
    sward_world *world =
        make_world("{'version': 2, 'rate': 2, 'projectiles': [{'position': [9, 1000, "
                   "9], 'user': 4, 'explosion': {},"
                   "'velocity': [0, -2000.0005, 0], 'gravity_scale': 0}]}");
    assert_int_equal(count_events(world, SWARD_EVENT_HIT, 0.5), 1);
    copy_world(world, world);
    Tally tally = tally_events(world, SWARD_EVENT_EXPLOSION, SWARD_LIST_EXPLOSIONS, 0, 1);
    assert_cause(tally.first, SWARD_LIST_PROJECTILES, 0, 4);
}

static double scorch_of_walker(sward_world *world, double until) {
    return tally_events(world, SWARD_EVENT_SCORCH, WALKER, until).sum;
}

TEST(a_walker_is_scorched_for_as_long_as_it_takes_to_cross_a_flame) {
    FOR_EACH_VALUE (rate, RATES) {
        sward_world *world = make_world(
            "{'version': 2, 'rate': %g, 'walkers': [{'position': [40, 50], 'radius': 0.5,"
            "'speed': 4, 'route': [[90, 50]]}], 'fires': [{'position': [45, 50], 'radius': 9},"
            "{'position': [50, 1, 50], 'radius': 2, 'interval': 0.7, 'user': 3}]}",
            rate);
        Tally tally = tally_events(world, SWARD_EVENT_SCORCH, WALKER, 5);
        assert_near(tally.sum, 5.0 / 4, 1.01 / 60);
        assert_near(tally.first.time, 7.5 / 4, 1.01 / 60);
        assert_cause(tally.first, SWARD_LIST_FIRES, 1, 3);
    }
}

TEST(a_fast_body_is_scorched_by_the_flames_that_it_passes_within_a_step) {
    FOR_EACH_VALUE (rate, RATES) {
        sward_world *world = make_world(
            "{'version': 2, 'rate': %g, 'bodies': [{'shape': 'sphere', 'radius': 3, 'kinematic': "
            "true, 'position': [0, 9, 50], 'velocity': [200, 0, 0]}], 'fires': [{'position': "
            "[50, 9, 50], 'radius': 7, 'interval': 1}]}",
            rate);
        Tally tally = tally_events(world, SWARD_EVENT_SCORCH, BODY, 1);
        assert_near(tally.sum, 20.0 / 200, 1e-6);
        assert_near(tally.first.time, 40.0 / 200 + 0.5 / 60, 1e-6);
    }
}

TEST(a_flamethrower_scorches_only_what_it_points_at) {
    const char *scene =
        "{'version': 2, 'walkers': [{'position': [54, 50]}], 'fires': [{'position': [50, 1, 50],"
        "'radius': 6, 'cone': 20, 'direction': %d, 'interval': 0.1, 'start': 0.5, 'end': 1.25}]%s}";
    assert_near(scorch_of_walker(make_world(scene, 0, ""), 2), 0.75, 1e-6);
    assert_exactly(scorch_of_walker(make_world(scene, 30, ""), 2), 0);
    assert_exactly(scorch_of_walker(make_world(scene, 0, WALL(3)), 2), 0);
}

/* An explosion lights two plants at 0.25 s, and is long gone when they burn out. */
#define PLANT_SCENE                                                                              \
    "{'version': 2, 'rate': %g, 'species': {'reed': {'base': 'grass_medium', 'height': 0.5,"     \
    "'ignition_chance': 1, 'burn_time': 2.5, 'spread_radius': 2}},"                              \
    "'plants': [{'species': 'reed', 'positions': [[51.7, 50], [51.7, 50.1]]}],"                  \
    "'explosions': [{'position': [51, 50], 'time': 0.25, 'radius': 1, 'strength': 0,"            \
    "                'ignite': true, 'user': 6}], 'walkers': [{'position': [%g, 50], 'radius': " \
    "0.4}]%s}"

TEST(plants_of_one_fire_scorch_once_and_name_what_lit_them) {
    FOR_EACH_VALUE (rate, RATES) {
        Tally tally =
            tally_events(make_world(PLANT_SCENE, rate, 53.05, ""), SWARD_EVENT_SCORCH, WALKER, 4);
        assert_near(tally.sum, 2.5, 1e-5);
        assert_cause(tally.last, SWARD_LIST_EXPLOSIONS, 0, 6);
    }
    assert_exactly(scorch_of_walker(make_world(PLANT_SCENE, 60.0, 53.15, ""), 4), 0);
    assert_exactly(scorch_of_walker(make_world(PLANT_SCENE, 60.0, 53.05, WALL(4)), 4), 0);
    assert_near(
        tally_events(make_world(PLANT_SCENE, 60.0, 53.05, WALL(4)), SWARD_EVENT_SCORCH, BODY, 4)
            .sum,
        2.5, 1e-5);
}

TEST(a_burning_body_scorches_itself_and_its_neighbours) {
    const char *scene =
        "{'version': 2, 'rate': %g, 'fires': [{'position': [49, 50], 'start': 0.25, 'user': 2}],"
        "'bodies': [{'shape': 'box', 'size': [1, 1, 1], 'mass': 0, 'position': [50, 50], 'fuel':"
        "{'ignition_chance': 1, 'burn_time': 1.5, 'spread_radius': 2}}],"
        "'walkers': [{'position': [%g, 50], 'radius': 0.4}]}";
    FOR_EACH_VALUE (rate, RATES) {
        Tally tally = tally_events(make_world(scene, rate, 51.85), SWARD_EVENT_SCORCH, WALKER, 3);
        assert_near(tally.sum, 1.5, 1e-5);
        assert_cause(tally.last, SWARD_LIST_FIRES, 0, 2);
        assert_near(tally_events(make_world(scene, rate, 60.0), SWARD_EVENT_SCORCH, BODY, 3).sum,
                    1.5, 1e-5);
    }
    assert_exactly(scorch_of_walker(make_world(scene, 60.0, 51.95), 3), 0);
}

TEST(scorches_agree_with_flame_queries_in_a_grass_fire) {
    /* The walker is a sphere, and at this rate every other frame is a sampling instant. */
    sward_world *world = make_world(
        "{'version': 2, 'rate': 120, 'world': {'max': [12, 12]}, 'fires': [{'position': [3, 6]}],"
        "'plants': [{'species': 'grass_medium', 'density': 5}],"
        "'walkers': [{'position': [6, 6], 'radius': 0.3, 'height': 0.6, 'step_height': 0.1}]}");
    double scorched = 0, in_flames = 0;
    for (int frame = 1; frame <= 120 * 30; frame += 2) {
        scorched += scorch_of_walker(world, frame / 120.0);
        in_flames += sward_flame_at(world, (sward_vec3){6, 0.3, 6}, 0.3) / 60.0;
    }
    assert_between(in_flames, 1, 25);
    assert_near(scorched, in_flames, 1.01 / 60);
}

TEST(a_walker_lands_once_at_the_speed_of_its_fall) {
    FOR_EACH_VALUE (rate, RATES) {
        const char *scene = "{'version': 2, 'rate': %g, 'walkers': [{'position': [52, 5, 50]}]%s}";
        Tally tally = tally_events(make_world(scene, rate, ""), SWARD_EVENT_IMPACT, WALKER, 3);
        assert_int_equal(tally.count, 1);
        assert_near(tally.sum, sqrt(2 * 9.81 * 5), TICK_OF_GRAVITY);
        assert_near(tally.first.time, sqrt(2 * 5 / 9.81), 1.01 / 60);
        assert_cause(tally.first, SWARD_LIST_GROUND, 0, 0);

        tally = tally_events(make_world(scene, rate, WALL(3)), SWARD_EVENT_IMPACT, WALKER, 3);
        assert_int_equal(tally.count, 1);
        assert_near(tally.sum, sqrt(2 * 9.81 * 2), TICK_OF_GRAVITY);
        assert_cause(tally.first, SWARD_LIST_BODIES, 0, 0);
    }
}

TEST(walking_over_hills_and_into_a_wall_is_no_impact) {
    sward_world *world = make_world(
        "{'version': 2, 'terrain': {'hills': {'height': 3, 'wavelength': 20}},"
        "'walkers': [{'position': [20, 50], 'speed': 6, 'route': [[90, 50]]}]" WALL(9) "}");
    assert_int_equal(tally_events(world, SWARD_EVENT_IMPACT, WALKER, 8).count, 0);
    assert_between(walker_value(world, "x"), 51, 52);
}

TEST(a_blast_throws_a_walker_against_a_trunk) {
    sward_world *world = make_world(
        "{'version': 2, 'walkers': [{'position': [52, 1, 50]}], 'explosions': [{'position':"
        "[50, 1.5, 50], 'strength': 30, 'shock_time': 0.03, 'wave_radius': 0}],"
        "'plants': [{'species': 'tree', 'positions': [[54, 50]], 'user': 8}]}");
    Tally tally = tally_events(world, SWARD_EVENT_IMPACT, WALKER, 2);
    assert_cause(tally.first, SWARD_LIST_PLANTS, 0, 8);
    assert_near(tally.first.position.x, 53.75, 0.01);
    assert_between(tally.first.strength, 3, 20);
}

TEST(a_body_strikes_a_walker_once_however_long_it_pushes) {
    const char
        *scene = "{'version': 2, 'rate': %g, 'world': {'gravity': 0, 'air_density': 0}, 'walkers':"
                 "[{'position': [50, 50], 'radius': 0.4, 'speed': 1, 'route': [[%g, 50]]}],"
                 "'bodies': [{%s, 'position': [40, 1, 50], 'velocity': [%g, 0, 0], 'user': 5}]}",
        *truck = "'shape': 'box', 'size': [2, 1.5, 4], 'kinematic': true",
        *stone = "'shape': 'sphere', 'radius': 0.05";
    FOR_EACH_VALUE (rate, RATES) {
        Tally tally =
            tally_events(make_world(scene, rate, 50.0, truck, 6.0), SWARD_EVENT_IMPACT, WALKER, 4);
        assert_int_equal(tally.count, 1);
        assert_near(tally.sum, 6, 1e-3);
        assert_near(tally.first.time, 8.6 / 6, 0.01);
        assert_cause(tally.first, SWARD_LIST_BODIES, 0, 5);

        tally =
            tally_events(make_world(scene, rate, 90.0, truck, 6.0), SWARD_EVENT_IMPACT, WALKER, 4);
        assert_int_equal(tally.count, 1);
        assert_near(tally.sum, 5, 1e-3);

        tally =
            tally_events(make_world(scene, rate, 50.0, stone, 40.0), SWARD_EVENT_IMPACT, WALKER, 1);
        assert_int_equal(tally.count, 1);
        assert_near(tally.sum, 40, 1e-2);
    }
}

/* The lake's surface is at y = 5, and its bed is flat around (20, 20). */
#define LAKE_SCENE                                                                      \
    "{'version': 2, 'rate': %g, 'world': {'max': [40, 40], 'air_density': 0},"          \
    "'terrain': {'heights': [[6, 6, 6, 6], [6, 0, 0, 6], [6, 0, 0, 6], [6, 6, 6, 6]]}," \
    "'lakes': [{'position': [20, 20], 'level': 5, 'user': 7}], %s}"

TEST(what_falls_into_a_lake_splashes_once) {
    const char *entries[] = {
        "'bodies': [{'shape': 'sphere', 'radius': 0.5, 'mass': 900, 'position': [20, 9.5, 20]}]",
        "'walkers': [{'position': [20, 9, 20]}]", "'projectiles': [{'position': [20, 9, 20]}]"};
    const sward_list tables[] = {SWARD_LIST_BODIES, SWARD_LIST_WALKERS, SWARD_LIST_PROJECTILES};
    FOR_EACH_VALUE (rate, RATES)
        for (size_t i = 0; i < COUNT_OF(entries); i++) {
            Tally tally = tally_events(make_world(LAKE_SCENE, rate, entries[i]), SWARD_EVENT_SPLASH,
                                       tables[i], 0, 4);
            assert_int_equal(tally.count, 1);
            assert_within_percent(tally.sum, sqrt(2 * 9.81 * 4), 1);
            assert_near(tally.first.time, sqrt(2 * 4 / 9.81), 0.01);
            assert_near(tally.first.position.y, 5, 1e-4);
            assert_cause(tally.first, SWARD_LIST_LAKES, 0, 7);
        }
}

TEST(a_ball_that_rolls_into_a_river_splashes_and_a_shot_onto_its_bridge_does_not) {
    sward_world *world = make_world(
        "{'version': 2, 'rivers': [{'from': [0, 50], 'to': [100, 50], 'width': 8, 'user': 7}],"
        "'crossings': [{'position': [80, 50], 'width': 4}], 'projectiles': [{'position': [80, 2, "
        "50]}],"
        "'bodies': [{'shape': 'sphere', 'radius': 0.3, 'position': [20, 42], 'velocity': [0, 0, "
        "5]}]}");
    assert_int_equal(count_events(world, SWARD_EVENT_SPLASH, 0.75), 0);
    assert_int_equal(count_table_rows(world, "projectiles"), 0);
    Tally tally = tally_events(world, SWARD_EVENT_SPLASH, BODY, 6);
    assert_int_equal(tally.count, 1);
    assert_between(tally.first.position.z, 45.9, 49);
    assert_cause(tally.first, SWARD_LIST_RIVERS, 0, 7);
}

static uint64_t hash_motion(const sward_world *world) {
    uint64_t hash = 0;
    sward_column column;
    for (size_t i = 0; sward_column_at(world, i, &column); i++)
        if (strcmp(column.table, "events") != 0)
            hash = hash_bytes(hash, column.data, column.count * sward_type_size(column.type));
    return hash;
}

TEST(the_switch_adds_events_and_changes_nothing_else) {
    const char *scene =
        "{'world': {'max': [30, 30]%s}, 'rivers': [{'from': [0, 20], 'to': [30, 20], 'width': 6}],"
        "'fires': [{'position': [12, 13], 'radius': 3, 'interval': 1}],"
        "'explosions': [{'position': [12, 10], 'time': 0.5, 'size': 30, 'strength': 6}],"
        "'walkers': [{'position': [9, 1, 14], 'shock_scale': 1, 'repeat': {'count': [5, 1, 1], "
        "'step': [1.5, 0, 0]}}],"
        "'bodies': [{'shape': 'box', 'size': [0.5, 0.5, 0.5], 'mass': 20, 'position': [9, 12],"
        "            'repeat': {'count': [8, 2, 1], 'step': [0.8, 0.6, 0]}}]}";
    sward_world *off = make_world(scene, ""), *on = make_world(scene, ", 'damage_events': true");
    size_t counts[2][SWARD_EVENT_SPLASH + 1] = {{0}};
    sward_event event = sward_event_defaults();
    for (int frame = 0; frame < 240; frame++) {
        for (size_t is_on = 0; is_on < 2; is_on++) {
            step(is_on ? on : off, 1);
            for (size_t i = 0; sward_event_at(is_on ? on : off, i, &event); i++)
                counts[is_on][event.type] +=
                    event.type != SWARD_EVENT_IMPACT || event.table == SWARD_LIST_WALKERS;
        }
        assert_int_equal(hash_motion(on), hash_motion(off));
    }
    FOR_EACH_VALUE (type, SWARD_EVENT_IMPACT, SWARD_EVENT_BLAST, SWARD_EVENT_SCORCH,
                    SWARD_EVENT_SPLASH) {
        assert_int_equal(counts[0][(size_t)type], 0);
        assert_int_not_equal(counts[1][(size_t)type], 0);
    }
}
