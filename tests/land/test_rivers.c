/* River networks, their beds and their crossings. */
#include "math/random.h"
#include "support/land_geometry.h"
#include "world/world.h"

typedef struct Network {
    const RiverSegmentRow *rows;
    size_t count;
    sward_vec2 max;
    double near; /* points closer than this many metres touch */
} Network;

static bool is_last(const Network *network, size_t i) {
    return i + 1 == network->count || network->rows[i + 1].river != network->rows[i].river;
}

static void check_confluence(const Network *network, const RiverSegmentRow *mouth) {
    assert_between(mouth->joins, 0, mouth->river - 1);
    const RiverSegmentRow *above = NULL, *below = NULL;
    for (const RiverSegmentRow *trunk = network->rows; trunk < mouth; trunk++)
        if (trunk->river == mouth->joins) {
            above = distance_xz(trunk->b, mouth->b) == 0 ? trunk : above;
            below = distance_xz(trunk->a, mouth->b) == 0 ? trunk : below;
        }
    assert_true(above || below);
    assert_exactly(mouth->end_level, below ? below->level : above->end_level);
    if (below)
        assert_true(below->width > fmax(mouth->width, above ? above->width : 0));
}

/* Checks that two segments do not cross. Segments of different rivers may touch only where the
 * later river ends in a confluence. */
static void check_no_crossing(const Network *network, size_t first, size_t second) {
    const RiverSegmentRow *a = &network->rows[first], *b = &network->rows[second];
    if (fmin(a->a.x, a->b.x) > fmax(b->a.x, b->b.x) + 1 ||
        fmin(b->a.x, b->b.x) > fmax(a->a.x, a->b.x) + 1)
        return;
    assert_false(segments_cross(a->a, a->b, b->a, b->b));
    if (a->river != b->river) {
        assert_true(distance_to_segment_xz(b->a, a->a, a->b) > network->near / 2);
        assert_true(distance_to_segment_xz(b->b, a->a, a->b) > network->near / 2 || b->joins >= 0);
    }
}

/* Checks that the rivers form a valid network, and returns how many of them end in another river.
 */
static int check_network(const sward_world *world, int rivers, bool is_random) {
    Network network = {.near = 0.001};
    sward_vec2 min;
    sward_world_extent(world, &min, &network.max);
    network.rows = read_river_segments(world, &network.count);
    int confluences = 0, river = 0;
    for (size_t i = 0; i < network.count; i++) {
        const RiverSegmentRow *row = &network.rows[i];
        assert_int_equal(row->river, river);
        assert_true(distance_xz(row->a, row->b) > 0.001 && row->end_level <= row->level);
        if (is_random && (i == 0 || is_last(&network, i - 1)))
            assert_true(row->a.x == min.x || row->a.z == min.z);
        if (!is_last(&network, i)) {
            assert_true(distance_xz(row->b, row[1].a) == 0 && row->end_level == row[1].level);
            assert_true(row->joins == -1 && row[1].width >= row->width);
        } else if (row->joins >= 0) {
            check_confluence(&network, row);
            confluences++;
        } else if (is_random) {
            assert_true(row->b.x == network.max.x || row->b.z == network.max.z);
        }
        river += is_last(&network, i);
        for (size_t before = 0; before < i; before++)
            check_no_crossing(&network, before, i);
    }
    assert_int_equal(river, rivers);
    return confluences;
}

#define MAP                                                                                      \
    "{'seed': %d, 'world': {'max': [96, 64]}, 'terrain': {'hills': {'height': 6, 'wavelength': " \
    "90}}, "

TEST(two_thousand_maps_of_five_rivers_are_valid_networks) {
    int confluences = 0;
    for (int seed = 0; seed < TRIALS(2000); seed++) {
        confluences +=
            check_network(make_world(MAP "'rivers': [{'count': 5, 'width': 5}]}", seed), 5, true);
        destroy_test_worlds();
    }
    assert_between(confluences, TRIALS(2000), TRIALS(8000));
}

TEST(a_split_leaves_the_trunk_within_a_millimetre_of_its_line) {
    size_t splits = 0;
    for (int seed = 0; seed < 100; seed++) {
        RiverSegmentRow alone[10];
        size_t count;
        memcpy(alone,
               read_river_segments(make_world(MAP "'rivers': [{'count': 1}]}", seed), &count),
               sizeof alone);
        assert_int_equal(count, 10);
        const RiverSegmentRow *split =
            read_river_segments(make_world(MAP "'rivers': [{'count': 5}]}", seed), &count);
        size_t row = 0;
        for (; row < count && split[row].river == 0; row++)
            assert_near(distance_to_water(alone, 10, split[row].b) + 2, 0, 0.001);
        assert_true(row >= 10);
        splits += row - 10;
        destroy_test_worlds();
    }
    assert_true(splits >= 100);
}

TEST(any_number_of_segments_follows_the_curve_to_its_very_end) {
    for (int segments = 1; segments <= 100; segments++) {
        size_t count;
        const RiverSegmentRow *rows = read_river_segments(
            make_world("{'rivers': [{'from': [10, 0], 'control': [90, 30], 'to': [30, "
                       "100], 'width': 8, 'segments': %d}]}",
                       segments),
            &count);
        assert_int_equal(count, segments);
        for (int i = 0; i < segments; i++) {
            double t = (i + 1.0) / segments, s = 1 - t;
            assert_near(distance_xz(rows[i].b, (sward_vec2){10 * s * s + 180 * s * t + 30 * t * t,
                                                            60 * s * t + 100 * t * t}),
                        0, 1e-5);
        }
        assert_exactly(distance_xz(rows[count - 1].b, (sward_vec2){30, 100}), 0);
        check_network(
            make_world(MAP "'rivers': [{'count': 5, 'segments': %d}]}", segments, segments), 5,
            true);
        destroy_test_worlds();
    }
}

/* Adds a second river to a trunk that runs along x = 50 from z = 20 to 80, with a node every 6 m.
 * Returns the second river's last segment. */
static const RiverSegmentRow *mouth_of(const char *second, size_t *trunk_rows) {
    sward_world *world = make_world(
        "{'rivers': [{'from': [50, 20], 'to': [50, 80], 'width': 4}, {%s, 'width': 3}]}", second);
    check_network(world, 2, false);
    size_t count;
    const RiverSegmentRow *rows = read_river_segments(world, &count);
    for (*trunk_rows = 0; rows[*trunk_rows].river == 0;)
        ++*trunk_rows;
    return &rows[count - 1];
}

TEST(crossing_touching_parallel_and_collinear_rivers) {
    static const struct {
        const char *second;
        sward_vec2 end;
        int joins;
        size_t trunk_rows;
    } cases[] = {
        {"'from': [0, 41], 'to': [93, 41]", {50, 41}, 0, 11},        /* across */
        {"'from': [0, 50], 'to': [100, 50]", {50, 50}, 0, 10},       /* node on node */
        {"'from': [0, 41], 'to': [50, 41]", {50, 41}, 0, 11},        /* ends on it */
        {"'from': [0, 41], 'to': [49.99, 41]", {49.99, 41}, -1, 10}, /* just short */
        {"'from': [20, 25], 'control': [80, 45], 'to': [20, 65]", {50, 45}, 0, 11}, /* a tangent */
        {"'from': [0, 80], 'to': [93, 80]", {50, 80}, 0, 10},                       /* its mouth */
        {"'from': [50.01, 0], 'to': [50.01, 100]", {50.01, 100}, -1, 10},           /* parallel */
        {"'from': [50, 0], 'to': [50, 93]", {50, 20}, 0, 10},                       /* collinear */
        {"'from': [50, 97], 'to': [50, 0]", {50, 80}, 0, 10}, /* and head on */
        {"'from': [0, 30], 'control': [160, 50], 'to': [0, 70], 'segments': 2",
         {50, 42.5},
         0,
         11}, /* twice */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t trunk_rows;
        const RiverSegmentRow *mouth = mouth_of(cases[i].second, &trunk_rows);
        assert_near(distance_xz(mouth->b, cases[i].end), 0, 1e-4);
        assert_int_equal(mouth->joins, cases[i].joins);
        assert_int_equal(trunk_rows, cases[i].trunk_rows);
        destroy_test_worlds();
    }
}

TEST(widths_add_as_squares_all_the_way_down) {
    sward_world *world = make_world("{'rivers': [{'from': [50, 0], 'to': [50, 100], 'width': 12}, "
                                    "{'from': [0, 50], 'to': [70, 50], 'width': 4}, "
                                    "{'from': [25, 0], 'to': [25, 70], 'width': 3}]}");
    size_t count;
    const RiverSegmentRow *rows = read_river_segments(world, &count);
    assert_int_equal(check_network(world, 3, false), 2);
    for (size_t i = 0; i < count; i++)
        assert_exactly(rows[i].width, rows[i].river == 2   ? 3
                                      : rows[i].river == 1 ? (rows[i].a.x < 25 ? 4 : 5)
                                                           : (rows[i].a.z < 50 ? 12 : 13));
}

TEST(the_test_for_a_nearby_river_agrees_with_brute_force) {
    sward_world *world = make_world(MAP "'rivers': [{'count': 3}]}", 1);
    size_t count;
    const RiverSegmentRow *rows = read_river_segments(world, &count);
    for (uint64_t i = 0; i < 1000; i++) {
        sward_vec2 point = {96 * random_unit(1, i), 64 * random_unit(2, i)};
        double distance = distance_to_water(rows, count, point);
        FOR_EACH_VALUE (limit, 0, 3, 20)
            assert_int_equal(sward_is_near_river(&world->land.rivers, point, limit),
                             distance < limit);
    }
}

TEST(a_river_lies_in_its_bed_below_its_banks) {
    size_t segments = 0, banks = 0;
    for (int seed = 0; seed < 20; seed++) {
        sward_world *world =
            make_world(MAP "'rivers': [{'count': 2, 'depth': 2, 'flow': 3}]}", seed);
        size_t count;
        const RiverSegmentRow *rows = read_river_segments(world, &count);
        for (const RiverSegmentRow *row = rows; row < rows + count; row++) {
            sward_vec2 direction = {(row->b.x - row->a.x) / distance_xz(row->a, row->b),
                                    (row->b.z - row->a.z) / distance_xz(row->a, row->b)};
            sward_vec2 points[2] = {{(row->a.x + row->b.x) / 2, (row->a.z + row->b.z) / 2}};
            points[1] = (sward_vec2){points[0].x + direction.z * (row->width / 2 + 1.5),
                                     points[0].z - direction.x * (row->width / 2 + 1.5)};
            sward_place places[2];
            sward_places_at(world, points, 2, places);
            assert_between(places[0].water_level - places[0].ground, 1.7, 8);
            assert_near(hypot(places[0].flow.x, places[0].flow.z), 3, 1e-6);
            bool is_own_bank = distance_to_water(rows, count, points[1]) > 1.49 &&
                               fabs(points[1].x - 48) < 48 && fabs(points[1].z - 32) < 32;
            for (const RiverSegmentRow *other = rows; other < rows + count; other++)
                is_own_bank &=
                    other->river == row->river || distance_to_water(other, 1, points[1]) > 4;
            if (is_own_bank)
                assert_between(places[1].ground - row->end_level, -0.15, 8);
            banks += is_own_bank;
        }
        segments += count;
        destroy_test_worlds();
    }
    assert_true(banks > segments / 2);
}

TEST(on_flat_ground_a_river_is_level_however_it_meets_the_edge) {
    for (int seed = 0; seed < 40; seed++) {
        size_t count;
        const RiverSegmentRow *rows =
            read_river_segments(make_world("{'seed': %d, 'rivers': [{'count': 2}]}", seed), &count);
        for (size_t i = 0; i < count; i++) {
            assert_near(rows[i].level, -0.3, 1e-6);
            assert_near(rows[i].end_level, -0.3, 1e-6);
        }
        destroy_test_worlds();
    }
}

TEST(crossings_span_the_nearest_river_from_bank_to_bank) {
    sward_world *world = make_world(
        "{'rivers': [{'from': [50, 0], 'to': [50, 100], 'width': 6}], 'crossings': [{'position': "
        "[58, 30], 'width': 2}],"
        "'probes': [{'position': [50, 30]}, {'position': [50, 31.1]}, {'position': [60, 30]}]}");
    assert_exactly(fabs(cell_value(world, "crossings.ax", 0) - 50), 4.5);
    assert_exactly(cell_value(world, "crossings.ax", 0) + cell_value(world, "crossings.bx", 0),
                   100);
    static const double expected[][2] = {{1, 1}, {1, 0}, {0, 1}};
    for (size_t i = 0; i < 3; i++) {
        assert_exactly(cell_value(world, "probes.water", i), expected[i][0]);
        assert_exactly(cell_value(world, "probes.passable", i), expected[i][1]);
    }
    assert_between(cell_value(world, "probes.y", 0), -0.29, 0);
    assert_near(cell_value(world, "probes.y", 1), -1.8, 0.15);
    assert_true(sward_can_place(world, (sward_vec2){50, 30}, 0.9));
    assert_false(sward_can_place(world, (sward_vec2){50, 30}, 1.1));
    assert_int_equal(sward_first_hit(world, (sward_segment){{50, 5, 30}, {50, -5, 30}}).list,
                     SWARD_LIST_CROSSINGS);

    sward_crossing_desc desc = sward_crossing_defaults();
    desc.position = (sward_vec3){80, SWARD_ON_GROUND, 70};
    assert_refused(sward_crossing_update(world, (sward_crossing_id){0}, &desc, &last_error),
                   "no river within");
    desc.position.x = 50;
    assert_ok(sward_crossing_update(world, (sward_crossing_id){0}, &desc, &last_error));
    assert_true(sward_is_passable(world, (sward_vec2){50, 70}) &&
                !sward_is_passable(world, (sward_vec2){50, 30}));
    assert_ok(sward_crossing_remove(world, (sward_crossing_id){0}, &last_error));
    assert_false(sward_is_passable(world, (sward_vec2){50, 70}));
}

TEST(a_rivers_own_crossings_land_on_dry_ground) {
    int wet_ends = 0;
    for (int seed = 0; seed < 100; seed++) {
        sward_world *world = make_world(
            "{'seed': %d, 'world': {'max': [200, 150]}, 'rivers': [{'count': 3, 'crossings': 2}]}",
            seed);
        assert_int_equal(count_table_rows(world, "crossings"), 6);
        for (size_t i = 0; i < 6; i++) {
            sward_vec2 a = {cell_value(world, "crossings.ax", i),
                            cell_value(world, "crossings.az", i)};
            sward_vec2 b = {cell_value(world, "crossings.bx", i),
                            cell_value(world, "crossings.bz", i)};
            assert_true(sward_in_water(world, (sward_vec2){(a.x + b.x) / 2, (a.z + b.z) / 2}));
            wet_ends += sward_in_water(world, a) + sward_in_water(world, b);
        }
        destroy_test_worlds();
    }
    assert_int_equal(wet_ends, 0);
}

TEST(a_river_stops_a_fire_until_a_strong_wind_carries_it_over) {
    FOR_EACH_VALUE (speed, 0, 3, 20) {
        sward_world *world =
            make_world("{'rate': 5, 'world': {'max': [30, 30]}, 'wind': {'speed': %g}, 'rivers': "
                       "[{'from': [15, 0], 'to': [15, 30], 'width': 1.4}],"
                       "'plants': [{'species': 'grass_medium', 'density': 6}], 'fires': "
                       "[{'position': [3, 15]}]}",
                       speed);
        step_until(world, 120);
        double burnt[2] = {0, 0};
        for (size_t row = 0; row < count_table_rows(world, "plants"); row++)
            burnt[plant_position(world, row).x > 15] +=
                cell_value(world, "plants.fire", row) == SWARD_BURNT;
        assert_between(burnt[0], 300, 2700);
        assert_between(burnt[1], speed == 20 ? 1000 : 0, speed == 20 ? 2700 : 0);
    }
}

TEST(invalid_rivers_are_refused_by_key) {
    assert_refused(try_scene("{'rivers': [{'count': 1}, {'count': 1, 'margin': 50}]}"),
                   "1:50: rivers[1].margin: 50 m on each side leaves no room");
    assert_refused(try_scene("{'crossings': [{'position': [5, 5]}]}"),
                   "crossings[0].position: [5, 5] has no river within");
    assert_refused(try_scene("{'rivers': [{'from': [0, 5], 'to': [120, 5]}]}"),
                   "takes the river out of the world");
    assert_refused(try_scene("{'rivers': [{'from': [5, 5], 'to': [5, 5]}]}"),
                   "to: is where the river starts");
    assert_refused(try_scene("{'rivers': [{'from': [5, 5], 'control': [90, 5], 'to': [9, 5]}]}"),
                   "control: makes the river run back");
    assert_refused(
        try_scene("{'rivers': [{'from': [0, 5], 'to': [99, 5]}, {'from': [9, 5], 'to': [9, 50]}]}"),
        "rivers[1].from: is on river 0");
    assert_refused(try_scene("{'rivers': [{'from': [0, 5]}]}"), "to: is missing");
    assert_refused(try_scene("{'world': {'max': [50000, 50000]}, 'rivers': [{'count': 1}]}"),
                   "rivers: need terrain cells of 2 m");
    assert_refused(try_scene("{'rivers': [{'count': 1000, 'segments': 1000}]}"),
                   "would exceed the limit");
}
