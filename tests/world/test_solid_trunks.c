/* Bodies and walkers against standing trunks, and as those come and go. */
#include "support/walkers.h"

/* A tree at (10, 10), whose trunk has a radius of 0.25 m. */
#define TREE "'version': 2, 'plants': [{'species': 'tree', 'positions': [[10, 10]], 'scale': 1}]"

static const char *const shapes[] = {
    "'shape': 'sphere', 'radius': 0.2", "'shape': 'box', 'size': [0.4, 0.4, 0.4]",
    "'shape': 'capsule', 'radius': 0.2, 'height': 1",
    "'shape': 'hull', 'points': [[-0.2, -0.2, -0.2], [-0.2, -0.2, 0.2], [-0.2, 0.2, -0.2],"
    " [-0.2, 0.2, 0.2], [0.2, -0.2, -0.2], [0.2, -0.2, 0.2], [0.2, 0.2, -0.2], [0.2, 0.2, 0.2]]"};

static double distance_from_tree(sward_vec3 point) {
    return hypot(point.x - 10, point.z - 10);
}

TEST(a_body_of_any_shape_and_speed_stops_at_a_trunk) {
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        FOR_EACH_VALUE (speed, 4, 300) {
            sward_world *world =
                make_world("{" TREE ", 'world': {'gravity': 0, 'air_density': 0}, 'bodies': [{%s,"
                           " 'position': [8, 2, 10], 'velocity': [%g, 0, 0]}]}",
                           shapes[i], speed);
            while (count_table_rows(world, "events") == 0 && sward_world_time(world) < 1)
                step(world, 1);
            assert_exactly(cell_value(world, "events.type", 0), SWARD_EVENT_IMPACT);
            assert_exactly(cell_value(world, "events.other_table", 0), SWARD_LIST_PLANTS);
            assert_exactly(cell_value(world, "events.other_id", 0), 0);
            assert_within_percent(cell_value(world, "events.strength", 0), speed, 1);
            step(world, 2);
            assert_near(body_value(world, "x", 0), 10 - 0.25 - 0.2, 0.03);
            assert_int_equal(count_table_rows(world, "bodies"), 1);
        }
}

TEST(a_large_ball_does_not_sink_into_a_trunk_in_the_step_that_it_arrives) {
    FOR_EACH_VALUE (start, 6.9, 7, 7.1) {
        sward_world *world = make_world(
            "{" TREE ", 'world': {'gravity': 0, 'air_density': 0}, 'bodies': [{'shape': 'sphere',"
            " 'radius': 1, 'position': [%g, 2, 10], 'velocity': [15, 0, 0]}]}",
            start);
        for (int frame = 0; frame < 12; frame++) {
            step(world, 1);
            assert_between(body_value(world, "x", 0), start, 10 - 0.25 - 1 + 0.03);
        }
        assert_near(body_value(world, "x", 0), 10 - 0.25 - 1, 0.03);
    }
}

TEST(an_elastic_ball_is_reflected_about_the_trunks_normal) {
    sward_world *world = make_world(
        "{" TREE ", 'world': {'gravity': 0, 'air_density': 0}, 'bodies': [{'shape': 'sphere',"
        " 'radius': 0.25, 'friction': 0, 'restitution': 1, 'position': [9, 2, 10.3],"
        " 'velocity': [2, 0, 0]}]}");
    step(world, 60);
    /* The normal is (-0.8, 0, 0.6). */
    assert_near(body_value(world, "vx", 0), 2 - 2 * 1.6 * 0.8, 0.15);
    assert_near(body_value(world, "vz", 0), 2 * 1.6 * 0.6, 0.15);
}

TEST(no_ball_gets_through_a_palisade) {
    sward_world *world = make_world(
        "{'species': {'pole': {'height': 50, 'trunk_radius': 0.05}}, 'plants': [{'species': 'pole',"
        " 'scale': 1, 'positions': [[10, -40]], 'repeat': {'count': [1, 1, 900], 'step': [0, 0, "
        "0.1]}}],"
        " 'bodies': [{'shape': 'sphere', 'radius': 0.1, 'position': [5, 1, 0], 'velocity': [200, "
        "0, 30],"
        " 'restitution': 0.3, 'repeat': {'count': [3, 3, 10], 'step': [0.5, 0.3, 0.33]}}]}");
    assert_true(count_events(world, SWARD_EVENT_IMPACT, 0.3) >= 90);
    for (size_t row = 0; row < 90; row++)
        assert_between(body_value(world, "x", row), -100, 10);
}

TEST(a_plank_rests_on_more_stumps_than_it_can_list) {
    sward_world *world = make_world(
        "{'species': {'stump': {'height': 1, 'trunk_radius': 0.1}}, 'plants': [{'species': 'stump',"
        " 'scale': 1, 'positions': [[8, 8]], 'repeat': {'count': [9, 1, 9], 'step': [0.5, 0, "
        "0.5]}}],"
        " 'bodies': [{'shape': 'box', 'size': [5, 0.2, 5], 'position': [10, 1.2, 10]}]}");
    step(world, 180);
    assert_near(body_value(world, "y", 0), 1.1, 0.02);
}

/* A ball on top of a frictionless tripod of trunks, where it sleeps. */
static sward_world *make_perch(const char *species, const char *more) {
    sward_world *world =
        make_world("{'species': {'post': {'height': 2, 'trunk_radius': 0.1, %s}}, 'plants': "
                   "[{'species': 'post',"
                   " 'scale': 1, 'positions': [[9.7, 10], [10.2, 10.25], [10.2, 9.75]]}],"
                   " 'bodies': [{'shape': 'sphere', 'radius': 0.4, 'pushable': false, 'position': "
                   "[10, 2.35, 10]}] %s}",
                   species, more);
    step_until(world, 2.9);
    assert_exactly(body_value(world, "asleep", 0), 1);
    assert_true(body_value(world, "y", 0) > 2);
    return world;
}

static void assert_drops(sward_world *world) {
    step_until(world, 6);
    assert_near(body_value(world, "y", 0), 0.4, 0.02);
}

TEST(a_sleeping_body_drops_when_its_trunks_break_or_burn) {
    assert_drops(make_perch("'break_speed': 10",
                            ", 'wind_zones': [{'type': 'directional',"
                            " 'position': [10, 10], 'radius': 20, 'speed': 12, 'start': 3}]"));
    assert_drops(make_perch("'burn_time': 0.5, 'ignition_chance': 1",
                            ", 'fires': [{'position': [10, 10], 'radius': 2, 'start': 3}]"));
}

TEST(a_sleeping_body_drops_when_the_host_removes_or_shrinks_its_trunks) {
    sward_world *world = make_perch("'damping': 1", "");
    assert_ok(sward_plants_remove(world, (sward_patch_id){0}, &last_error));
    assert_drops(world);

    world = make_perch("'damping': 1", "");
    sward_species_id id;
    assert_ok(sward_species_find(world, "post", &id, &last_error));
    sward_species_desc post = *sward_species_get(world, id);
    post.damping = 2;
    assert_ok(sward_species_update(world, &post, &last_error));
    assert_exactly(body_value(world, "asleep", 0), 1);
    post = *sward_species_get(world, id);
    post.trunk_radius = 0;
    assert_ok(sward_species_update(world, &post, &last_error));
    assert_drops(world);

    world = make_perch("'damping': 1", "");
    sward_plants_desc plants = sward_plants_defaults();
    plants.species = "post";
    plants.scale = (sward_range){0.01, 0.01};
    plants.positions = (sward_plant_list){3, (const float[]){9.7f, 10.2f, 10.2f},
                                          .z = (const float[]){10, 10.25f, 9.75f}};
    assert_ok(sward_plants_update(world, (sward_patch_id){0}, &plants, NULL, &last_error));
    assert_drops(world);
}

/* Adds a broken tree at (10, 10) to a world in which trees regrow. */
static void add_broken_tree(sward_world *world) {
    sward_plants_desc plants = sward_plants_defaults();
    plants.species = "tree";
    plants.scale = (sward_range){1, 1};
    plants.positions = (sward_plant_list){1, &(const float){10}, .z = &(const float){10},
                                          .state = &(const uint8_t){SWARD_BROKEN}};
    assert_ok(sward_plants_add(world, &plants, NULL, &last_error));
}

#define REGROWING "'version': 2, 'species': {'tree': {'regrow_time': 2}}"

TEST(a_trunk_that_regrows_in_a_sleeping_body_eases_it_out_sideways) {
    const char *const bodies[] = {shapes[0], shapes[1], shapes[3],
                                  "'shape': 'box', 'size': [2, 0.1, 2]"};
    const double half_widths[] = {0.2, 0.2, 0.2, 1};
    for (size_t i = 0; i < COUNT_OF(bodies); i++)
        FOR_EACH_VALUE (x, 10, 10.05) {
            sward_world *world =
                make_world("{" REGROWING ", 'bodies': [{%s, 'position': [%g, 10]}]}", bodies[i], x);
            add_broken_tree(world);
            step_until(world, 1.9);
            assert_exactly(body_value(world, "asleep", 0), 1);
            double y = body_value(world, "y", 0);
            while (sward_world_time(world) < 6) {
                sward_vec3 before = body_vector(world, "", 0);
                step(world, 1);
                assert_between(60 * vec3_length(vec3_sub(body_vector(world, "", 0), before)), 0,
                               1.5);
                assert_between(body_value(world, "y", 0), y - 0.01, y + 0.05);
            }
            assert_between(distance_from_tree(body_vector(world, "", 0)) - 0.25 - half_widths[i],
                           -0.01, 0.3);
            assert_exactly(body_value(world, "asleep", 0), 1);
        }
}

TEST(a_tree_that_is_planted_in_a_sleeping_body_wakes_it) {
    sward_world *world =
        make_world("{'version': 2, 'bodies': [{%s, 'position': [10.1, 10]}]}", shapes[1]);
    step(world, 60);
    sward_plants_desc plants = sward_plants_defaults();
    plants.positions = (sward_plant_list){1, &(const float){10}, .z = &(const float){10}};
    plants.species = "grass_small";
    assert_ok(sward_plants_add(world, &plants, NULL, &last_error));
    assert_exactly(body_value(world, "asleep", 0), 1);
    plants.species = "tree";
    assert_ok(sward_plants_add(world, &plants, NULL, &last_error));
    step(world, 120);
    assert_true(body_value(world, "x", 0) > 10.35);
}

TEST(a_walker_slides_round_a_trunk_and_never_enters_or_climbs_it) {
    FOR_EACH_VALUE (rate, 5, 60) {
        sward_world *world = make_world("{" TREE ", 'rate': %g, 'walkers': [{'position': [7, 10.1],"
                                        " 'radius': 0.3, 'speed': 3, 'route': [[14, 10.1]],"
                                        " 'actions': [{'time': 0.7, 'do': 'jump'}]}]}",
                                        rate);
        double closest = INFINITY;
        while (sward_world_time(world) < 6) {
            step(world, 1);
            closest = fmin(closest, distance_from_tree(walker_position(world, 0)));
        }
        assert_between(closest, 0.548, 0.56);
        assert_near(walker_position(world, 0).x, 14, 1e-6);
        assert_exactly(walker_position(world, 0).y, 0);
    }
}

TEST(a_walker_fits_only_a_gap_that_is_wide_enough) {
    FOR_EACH_VALUE (gap, 0.55, 0.65) {
        sward_world *world =
            make_world("{'version': 2, 'plants': [{'species': 'tree', 'scale': 1, 'positions': "
                       "[[10, %g], [10, %g]]}],"
                       " 'walkers': [{'position': [8, 10], 'radius': 0.3, 'route': [[12, 10]]}]}",
                       9.75 - gap / 2, 10.25 + gap / 2);
        step_until(world, 5);
        assert_int_equal(walker_position(world, 0).x > 10, gap > 0.6);
    }
}

TEST(a_walker_can_stand_on_a_stump) {
    sward_world *world = make_world(
        "{'species': {'stump': {'height': 1.5, 'trunk_radius': 1}}, 'plants': [{'species': 'stump',"
        " 'scale': 1, 'positions': [[10, 10]]}], 'walkers': [{'position': [10, 3, 10]}]}");
    step(world, 90);
    assert_near(walker_position(world, 0).y, 1.5, 0.01);
    assert_exactly(cell_value(world, "walkers.grounded", 0), 1);
}

TEST(a_walker_that_is_added_in_a_trunk_is_moved_out_at_once) {
    sward_world *world = make_world("{" TREE "}");
    sward_walker_desc walker = sward_walker_defaults();
    walker.position = (sward_vec3){10, 0, 10};
    assert_ok(sward_walker_add(world, &walker, NULL, &last_error));
    assert_near(distance_from_tree(walker_position(world, 0)), 0.25 + walker.radius, 0.01);
    assert_exactly(walker_position(world, 0).y, 0);
}

TEST(a_trunk_that_regrows_in_a_walker_eases_it_out_at_any_rate) {
    FOR_EACH_VALUE (rate, 10, 60) {
        sward_world *world = make_world(
            "{" REGROWING ", 'rate': %g, 'walkers': [{'position': [10, 10], 'radius': 0.3}]}",
            rate);
        add_broken_tree(world);
        step_until(world, 2.4);
        assert_near(distance_from_tree(walker_position(world, 0)), 0.4, 1.1 / rate + 0.01);
        step_until(world, 3);
        assert_near(distance_from_tree(walker_position(world, 0)), 0.55, 0.01);
        assert_exactly(walker_position(world, 0).y, 0);
        assert_exactly(cell_value(world, "walkers.crouched", 0), 0);
    }
}
