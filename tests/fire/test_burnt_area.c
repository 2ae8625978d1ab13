/* The `burnt_area` metric, against the areas of shapes that are set alight all at once. */
#include "support/worlds.h"

/* No species spreads, so that only what the flame reaches burns. */
#define FIELD                                                                                   \
    "{'rate': 1, 'world': {'min': [-50, -50], 'max': [50.3, 50]}, 'species': {'s': {'height': " \
    "1, 'ignition_chance': 1, 'spread_radius': %g, 'spread_interval': 1e4, 'burn_time': 1.5, "  \
    "'regrow_time': 3}, 'stone': {'ignition_chance': 0}}, 'plants': [%s], 'fires': "            \
    "[{'position': [3, -7], 'radius': %g}]}"

static double area_burnt_by(double flame_radius, const char *plants, double spread_radius) {
    sward_world *world = make_world(FIELD, spread_radius, plants, flame_radius);
    step(world, 1);
    return metric(world, "burnt_area");
}

static void assert_within(double share, double area, double expected) {
    assert_between(area, expected * (1 - share), expected * (1 + share));
}

TEST(a_disc_has_its_area_however_the_plants_are_placed) {
    static const char *const plants[] = {
        "{'species': 's', 'density': 4}", "{'species': 's', 'density': 16}",
        "{'species': 's', 'grid': 0.3}", "{'species': 's', 'grid': 1}",
        "{'species': 's', 'spacing': 0.6}"};
    for (size_t i = 0; i < COUNT_OF(plants); i++)
        assert_within(0.01, area_burnt_by(30, plants[i], 1), M_PI * 30 * 30);
    assert_within(0.03, area_burnt_by(40, "{'species': 's', 'grid': 4}", 6), M_PI * 40 * 40);
}

TEST(a_world_that_burns_whole_gives_its_own_area) {
    assert_within(1e-6, area_burnt_by(200, "{'species': 's', 'grid': 0.5}", 1), 100.3 * 100);
    assert_within(1e-6, area_burnt_by(200, "{'species': 's', 'grid': 20}", 30), 100.3 * 100);
}

TEST(overlapping_entries_count_the_ground_once) {
    assert_within(0.01,
                  area_burnt_by(30,
                                "{'species': 's', 'density': 4}, {'species': 's', 'grid': 0.7}, "
                                "{'species': 'stone', 'density': 4}",
                                1),
                  M_PI * 30 * 30);
}

/* The rows beside the road are 6.5 m apart, and each covers 0.75 m of that. */
TEST(a_road_is_not_burnt_ground) {
    const char *plants = "{'species': 's', 'grid': 0.5, 'exclude': [{'rect': [-60, 10, 60, 16]}]}";
    assert_between(area_burnt_by(200, plants, 1), 100.3 * 94, 100.3 * 95 + 0.01);
}

TEST(the_area_counts_from_ignition_until_regrowth) {
    sward_world *world = make_world(FIELD, 1.0, "{'species': 's', 'density': 4}", 10.0);
    assert_true(metric(world, "burnt_area") == 0);
    step(world, 1);
    double area = metric(world, "burnt_area");
    assert_true(area > 300 && metric(world, "burnt") == 0);
    step(world, 2);
    assert_true(metric(world, "burnt_area") == area && metric(world, "burning") == 0);
    step(world, 2);
    assert_true(metric(world, "burnt_area") == 0);
}

/* Strips burn one after another, so that few tiles are awake at once. The road has no plants. */
TEST(a_large_tiled_scar_is_sampled_closely) {
    sward_world *world = make_world(
        "{'rate': 1, 'world': {'max': [4000, 4000]}, 'species': {'s': {'ignition_chance': 1, "
        "'spread_radius': 1, 'spread_interval': 1e4, 'burn_time': 1}}, 'plants': [{'species': 's', "
        "'density': 4, 'tile': 32, 'exclude': [{'rect': [0, 1300, 4000, 1341.5]}]}]}");
    sward_act_desc ignite = sward_act_defaults();
    ignite.act = SWARD_ACT_IGNITE;
    for (int x = 1000; x < 1800; x += 50) {
        sward_area strip = {SWARD_AREA_RECT, .rect = {x, 1000, x + 50, 1700}};
        assert_ok(sward_plants_act_in_area(world, &ignite, strip, NULL, &last_error));
        step(world, 2);
    }
    assert_true(metric(world, "burnt") > 2e6);
    assert_within(0.01, metric(world, "burnt_area"), 800 * (700 - 40));
}
