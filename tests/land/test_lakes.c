/* Lakes: their floods and shores, the rivers that meet them, and all that treats them as water. */
#include "support/failing_allocator.h"
#include "support/land_geometry.h"

#define SIDE 101 /* heights along each side of the default world, 1 m apart */

static float heights[SIDE][SIDE];

static void fill_heights(double height_at(double x, double z)) {
    for (int z = 0; z < SIDE; z++)
        for (int x = 0; x < SIDE; x++)
            heights[z][x] = (float)height_at(x, z);
}

/* The caller destroys the world. */
static sward_world *flood_heights(const sward_vec3 *sources, size_t count) {
    sward_terrain_desc terrain = sward_terrain_defaults();
    terrain.heights = heights[0];
    terrain.columns = terrain.rows = SIDE;
    sward_lake_desc lakes[4];
    for (size_t i = 0; i < count; i++) {
        lakes[i] = sward_lake_defaults();
        lakes[i].position = (sward_vec2){sources[i].x, sources[i].z};
        lakes[i].level = sources[i].y;
    }
    sward_world_desc desc = sward_world_defaults();
    desc.terrain = &terrain;
    desc.lakes = lakes;
    desc.lake_count = count;
    sward_world *world;
    assert_ok(sward_world_create(&desc, NULL, &world, &last_error));
    return world;
}

static sward_vec2 shore_point(const sward_world *world, size_t row, bool is_end) {
    return (sward_vec2){cell_value(world, is_end ? "lakes.bx" : "lakes.ax", row),
                        cell_value(world, is_end ? "lakes.bz" : "lakes.az", row)};
}

/* Checks that every ring is closed, and returns the water's area by the shoelace formula. */
static double lake_area(const sward_world *world, int rings) {
    size_t count = count_table_rows(world, "lakes"), first = 0;
    double area = 0;
    for (size_t row = 0; row < count; row++) {
        bool is_last = row + 1 == count || cell_value(world, "lakes.ring", row + 1) !=
                                               cell_value(world, "lakes.ring", row);
        sward_vec2 a = shore_point(world, row, false), b = shore_point(world, row, true);
        assert_exactly(distance_xz(b, shore_point(world, is_last ? first : row + 1, false)), 0);
        first = is_last ? row + 1 : first;
        rings -= is_last;
        area += (a.x * b.z - b.x * a.z) / 2;
    }
    assert_int_equal(rings, 0);
    return area;
}

static sward_place place_at(sward_world *world, double x, double z) {
    sward_place place;
    sward_places_at(world, &(sward_vec2){x, z}, 1, &place);
    return place;
}

static double cone(double x, double z) {
    return hypot(x - 50, z - 50) / 4;
}

static double bowl(double x, double z) {
    return pow(hypot(x - 50, z - 50), 2) / 120;
}

TEST(the_shore_of_a_cone_or_a_bowl_is_a_circle) {
    for (int is_bowl = 0; is_bowl < 2; is_bowl++) {
        fill_heights(is_bowl ? bowl : cone);
        sward_world *world = flood_heights(&(sward_vec3){60, 7.5, 45}, 1);
        assert_near(lake_area(world, 1), M_PI * 30 * 30, 2);
        for (size_t row = 0; row < count_table_rows(world, "lakes"); row++)
            assert_near(distance_xz(shore_point(world, row, false), (sward_vec2){50, 50}), 30,
                        0.01);
        for (int i = 0; i < 100; i++) {
            double x = cos(i), z = sin(i);
            assert_exactly(place_at(world, 50 + 29.98 * x, 50 + 29.98 * z).water_level, 7.5);
            assert_false(sward_in_water(world, (sward_vec2){50 + 30.02 * x, 50 + 30.02 * z}));
            assert_true(sward_can_place(world, (sward_vec2){50 + 33 * x, 50 + 33 * z}, 2.98));
            assert_false(sward_can_place(world, (sward_vec2){50 + 33 * x, 50 + 33 * z}, 3.02));
        }
        assert_false(sward_can_place(world, (sward_vec2){50, 50}, 1));
        sward_world_destroy(world);
    }
}

/* Two valleys, with a ridge 5 m high between them at x = 50. */
static double ridge(double x, double z) {
    (void)z;
    return fabs(fabs(x - 50) - 25) / 5;
}

TEST(a_lake_that_is_level_with_a_ridge_does_not_spill_over_it) {
    fill_heights(ridge);
    FOR_EACH_VALUE (level, 5, 5.01) {
        sward_world *world = flood_heights(&(sward_vec3){25, level, 50}, 1);
        assert_int_equal(sward_in_water(world, (sward_vec2){75, 50}), level > 5);
        sward_world_destroy(world);
    }
}

static double moat(double x, double z) {
    return fabs(hypot(x - 50, z - 50) - 25);
}

static double coast(double x, double z) {
    (void)z;
    return x / 10;
}

TEST(an_island_stays_dry_and_a_lake_ends_at_the_edge_of_the_world) {
    fill_heights(moat);
    sward_world *world = flood_heights(&(sward_vec3){75, 10, 50}, 1);
    assert_near(lake_area(world, 2), M_PI * (35 * 35 - 15 * 15), 2);
    assert_false(sward_in_water(world, (sward_vec2){50, 50}));
    sward_world_destroy(world);

    fill_heights(coast);
    world = flood_heights(&(sward_vec3){0, 2.05, 100}, 1);
    assert_near(lake_area(world, 1), 2050, 0.01);
    assert_true(sward_in_water(world, (sward_vec2){0, 0}));
    assert_false(sward_in_water(world, (sward_vec2){-0.01, 50}));
    sward_world_destroy(world);
}

static double rough(double x, double z) {
    return sin(x * 0.31 + 2 * sin(z * 0.17)) + sin(z * 0.37 + sin(x * 0.23)) + 0.5 * sin(x * z);
}

/* Spreads each level to lower ground along the triangles' edges, until nothing changes. */
static void spread_levels(double levels[SIDE][SIDE]) {
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < SIDE * SIDE * 9; i++) {
            int x = i / 9 % SIDE, z = i / 9 / SIDE, dx = i % 3 - 1, dz = i / 3 % 3 - 1;
            if (dx == dz || x + dx < 0 || x + dx >= SIDE || z + dz < 0 || z + dz >= SIDE)
                continue;
            double level = levels[z + dz][x + dx];
            if (level > levels[z][x] && level > heights[z][x]) {
                levels[z][x] = level;
                changed = true;
            }
        }
    }
}

TEST(the_flood_agrees_with_brute_force) {
    static double levels[SIDE][SIDE];
    fill_heights(rough);
    int dry_hollows = 0;
    for (int trial = 0, spot = 0; trial < TRIALS(12); trial++) {
        for (int i = 0; i < SIDE * SIDE; i++)
            levels[i / SIDE][i % SIDE] = -9;
        sward_vec3 sources[4];
        for (size_t i = 0; i < COUNT_OF(sources); i++) {
            double level = -0.75 + 0.0625 * trial + 0.125 * (double)(i * 3 % 4);
            do
                spot = (spot + 3779) % (SIDE * SIDE);
            while (heights[spot / SIDE][spot % SIDE] > level - 0.01);
            int x = spot % SIDE, z = spot / SIDE;
            sources[i] = (sward_vec3){x, level, z};
            levels[z][x] = level;
        }
        spread_levels(levels);
        sward_world *world = flood_heights(sources, COUNT_OF(sources));
        for (int z = 0; z < SIDE; z++)
            for (int x = 0; x < SIDE; x++) {
                sward_place place = place_at(world, x, z);
                assert_exactly(place.water ? place.water_level : -9, levels[z][x]);
                dry_hollows += !place.water && heights[z][x] < -1;
            }
        sward_world_destroy(world);
    }
    assert_true(dry_hollows > 100);
}

/* Two square pits with their floors at y = 0, around x = 25 and x = 75, in a plain at y = 4. */
#define PITS                                                                                    \
    "'version': 2, 'terrain': {'heights': [[4, 4, 4, 4, 4], [4, 4, 4, 4, 4], [4, 0, 4, 0, 4], " \
    "[4, 4, 4, 4, 4], [4, 4, 4, 4, 4]]}"
#define WEST_LAKE PITS ", 'lakes': [{'position': [25, 50], 'level': 3}]"

TEST(of_two_lakes_in_one_hollow_the_higher_takes_in_the_lower) {
    sward_world *world =
        make_world("{" PITS ", 'lakes': [{'position': [25, 50], 'level': 1}, {'position': [75, "
                   "50], 'level': 2}, {'position': [30, 50], 'level': 3}]}");
    assert_exactly(place_at(world, 25, 50).water_level, 3);
    assert_exactly(place_at(world, 75, 50).water_level, 2);
    /* Each pit is a hexagonal pyramid, whose rim encloses three cells. */
    assert_near(lake_area(world, 2), 3 * 25 * 25 * (0.75 * 0.75 + 0.5 * 0.5), 0.01);
}

TEST(a_river_enters_and_leaves_a_lake_at_its_level_and_does_not_drain_it) {
    sward_world *world = make_world(
        "{" WEST_LAKE ", 'rivers': [{'from': [25, 0], 'to': [25, 100], 'crossings': 3}]}");
    assert_near(lake_area(world, 1), 3 * 25 * 25 * 0.75 * 0.75, 15);
    for (int z = 0; z <= 200; z++) {
        sward_place place = place_at(world, 25, z / 2.0);
        assert_true(place.water);
        assert_between(place.water_level, z < 130 ? 3 : 2.7 - 1e-6, z < 60 ? 3.71 : 3);
        if (abs(z - 100) < 34 || abs(z - 100) > 42)
            assert_exactly(place.flow.z, abs(z - 100) > 42);
    }
    assert_true(count_table_rows(world, "crossings") >= 2);
    for (size_t i = 0; i < count_table_rows(world, "crossings"); i++)
        assert_true(fabs(cell_value(world, "crossings.az", i) - 50) > 19);
}

TEST(a_river_that_falls_away_from_a_lake_leaks_nowhere_else) {
    sward_world *world =
        make_world("{" WEST_LAKE ", 'rivers': [{'from': [25, 50], 'to': [75, 50]}]}");
    assert_true(place_at(world, 74, 50).water_level < 0.1);
    assert_false(sward_in_water(world, (sward_vec2){75, 55}));
    for (int z = 30; z < 70; z++)
        for (int x = 0; x < 45; x++) {
            sward_place place = place_at(world, x, z);
            assert_true(place.water || place.ground >= 3 - 1e-6 || abs(z - 50) < 4);
        }
}

TEST(a_deep_valley_beside_a_lake_does_not_cut_its_shore_away) {
    sward_world *world = make_world(
        "{" WEST_LAKE ", 'rivers': [{'points': [[75, 50], [55, 50], [48, 20]], 'bank': 20}]}");
    assert_true(sward_ground_at(world, (sward_vec2){47, 40}) < 2);
    assert_true(count_table_rows(world, "lakes") > 100);
    for (size_t row = 0; row < count_table_rows(world, "lakes"); row++)
        assert_near(sward_ground_at(world, shore_point(world, row, false)), 3, 1e-4);
}

TEST(random_rivers_flow_into_a_lake) {
    for (int seed = 0; seed < 5; seed++) {
        sward_world *world =
            make_world("{'seed': %d, " WEST_LAKE ", 'rivers': [{'count': 3, 'width': 2}]}", seed);
        size_t count, in_lake = 0;
        const RiverSegmentRow *rows = read_river_segments(world, &count);
        for (size_t i = 0; i < count; i++) {
            sward_place place = place_at(world, rows[i].b.x, rows[i].b.z);
            in_lake += place.water_level == 3 && place.flow.x == 0 && place.flow.z == 0;
        }
        assert_true(in_lake > 0);
    }
}

TEST(plants_keep_out_of_a_lake_and_riverbanks_surround_it) {
    sward_world *world =
        make_world("{" WEST_LAKE ", 'plants': [{'species': 'grass_small', 'count': 500, 'area': "
                   "{'riverbanks': 2}}, {'species': 'grass_small', 'count': 2000}]}");
    size_t by_shore = 0, in_dry_pit = 0;
    for (size_t row = 0; row < 2500; row++) {
        sward_vec2 point = plant_position(world, row);
        assert_true(point.x > 50 || sward_ground_at(world, point) >= 3 - 1e-4);
        by_shore +=
            cell_value(world, "plants.id", row) < 500 && !sward_can_place(world, point, 2.001);
        in_dry_pit += sward_ground_at(world, point) < 2;
    }
    assert_int_equal(by_shore, 500);
    assert_true(in_dry_pit > 50);
}

TEST(bodies_float_walkers_stop_and_probes_get_wet) {
    sward_world *world = make_world(
        "{" WEST_LAKE
        ", 'bodies': [{'shape': 'sphere', 'radius': 0.5, 'mass': 261.8, 'position': [25, 4, 50]}],"
        "'walkers': [{'position': [25, 24], 'route': [[25, 50]]}], 'probes': [{'position': [20, "
        "50]}, {'position': [75, 50]}]}");
    step_until(world, 15);
    assert_near(cell_value(world, "bodies.y", 0), 3, 0.02);
    assert_near(cell_value(world, "bodies.x", 0), 25, 0.01);
    assert_between(cell_value(world, "walkers.z", 0), 30, 31.25);
    assert_true(cell_value(world, "probes.water", 0) && !cell_value(world, "probes.passable", 0));
    assert_true(!cell_value(world, "probes.water", 1) && cell_value(world, "probes.passable", 1));
}

TEST(a_lake_stops_a_fire) {
    FOR_EACH_VALUE (level, 0.01, 0.2) {
        sward_world *world =
            make_world("{'rate': 5, 'world': {'max': [30, 10]}, 'terrain': {'heights': [[1, 0, 1], "
                       "[1, 0, 1]]}, 'lakes': [{'position': [15, 5], 'level': %g}],"
                       "'wind': {'speed': 3}, 'plants': [{'species': 'grass_medium', 'density': "
                       "8}], 'fires': [{'position': [3, 5]}]}",
                       level);
        step_until(world, 150);
        size_t burnt_beyond = 0;
        for (size_t row = 0; row < count_table_rows(world, "plants"); row++)
            burnt_beyond += plant_position(world, row).x > 15 &&
                            cell_value(world, "plants.fire", row) == SWARD_BURNT;
        assert_int_equal(burnt_beyond > 0, level < 0.1);
    }
}

TEST(a_save_keeps_a_lake_that_a_river_has_cut_into) {
    sward_world *world =
                    make_world("{" WEST_LAKE ", 'rivers': [{'from': [25, 50], 'to': [75, 50]}]}"),
                *copy = make_world("{}");
    copy_world(copy, world);
    assert_true(sward_world_hash(copy) == sward_world_hash(world));
    assert_exactly(place_at(copy, 20, 55).water_level, 3);
    assert_false(sward_can_place(copy, (sward_vec2){25, 31}, 0.5));
    copy_world(copy, make_world("{" PITS "}"));
    assert_false(sward_in_water(copy, (sward_vec2){20, 55}));
}

TEST(creating_rivers_and_lakes_survives_any_failed_allocation) {
    sward_scene_desc desc = sward_scene_defaults();
    desc.text = "{\"version\": 2, \"world\": {\"max\": [40, 40]}, "
                "\"terrain\": {\"heights\": [[3, 3], [0, 3]]}, "
                "\"lakes\": [{\"position\": [0, 40], \"level\": 1}], "
                "\"rivers\": [{\"points\": [[40, 38], [25, 33], [2, 38]], \"meander\": 2}, "
                "{\"count\": 1, \"crossings\": 1}]}";
    desc.text_size = strlen(desc.text);
    sward_scene *scene;
    assert_ok(sward_scene_load(&desc, &scene, &last_error));
    sward_world *expected;
    assert_ok(sward_scene_create_world(scene, NULL, &expected, &last_error));
    sward_status status = SWARD_OUT_OF_MEMORY;
    long failures = 0;
    for (; status == SWARD_OUT_OF_MEMORY; failures++) {
        AllocationCounter counter = {.failing = failures + 1};
        sward_host_desc host = host_with(&counter);
        sward_world *world;
        status = sward_scene_create_world(scene, &host, &world, &last_error);
        assert_true(!world || sward_world_hash(world) == sward_world_hash(expected));
        sward_world_destroy(world);
        assert_int_equal(counter.bytes, 0);
    }
    assert_ok(status);
    assert_true(failures > 50);
    sward_world_destroy(expected);
    sward_scene_destroy(scene);
}

TEST(invalid_lakes_are_refused_by_key) {
    static const char *const cases[][2] = {
        {"{'position': [25, 50], 'level': 1}, {'position': [50, 50], 'level': 3}",
         "lakes[1].level: 3 is not above the ground, which is at y = 4"},
        {"{'position': [25, 500], 'level': 3}",
         "lakes[0].position: [25, 500] is outside the world"},
        {"{'position': [25, 50]}", "level: is missing"},
        {"{'level': 3}", "position: is missing"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(try_scene("{" PITS ", 'lakes': [%s]}", cases[i][0]), cases[i][1]);
    assert_refused(try_scene("{'lakes': [{'position': [5, 5], 'level': 1}]}"), "needs a hollow");
    assert_refused(try_scene("{" WEST_LAKE ", 'rivers': [{'from': [25, 0], 'to': [25, 100]}], "
                             "'crossings': [{'position': [25, 50]}]}"),
                   "[25, 50] is in a lake");

    sward_world *world = make_world("{" WEST_LAKE "}");
    sward_world_desc desc = sward_world_defaults();
    assert_ok(sward_world_get(world, &desc, &last_error));
    assert_ok(sward_world_update(world, &desc, &last_error));
    desc.lake_count = 1;
    assert_refused(sward_world_update(world, &desc, &last_error), "lakes: can only be set when");
}
