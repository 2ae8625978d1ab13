/* Brands: their flight, the spot fires that they start, and what stops them. */
#include "support/worlds.h"

/* A torch at (10, 50) throws brands east over a lawn, which begins at x = 14 and spreads no fire of
 * its own. The arguments are the rate, the wind, the embers' keys, the lawn's, and the scene's. */
#define TORCH                                                                                     \
    "{'version': 2, 'rate': %g, 'wind': {'speed': %g, 'gust': 0}, 'species': {'lawn': {"          \
    "'spread_radius': 0, 'burn_time': 0.5}, 'torch': {'ignition_chance': 1, 'spread_radius': 0, " \
    "'burn_time': 20, 'embers': {%s}}}, 'plants': [{'species': 'torch', "                         \
    "'positions': [[10, 50]]}, {'species': 'lawn', 'grid': 0.25, 'area': {'rect': [14, 30, 50, "  \
    "70]}%s}], 'fires': [{'position': [10, 50]}]%s}"
#define SHOWER "'rate': 100, 'chance': 1"

static sward_world *torch(double wind, const char *embers, const char *lawn, const char *scene) {
    return make_world(TORCH, 10.0, wind, embers, lawn, scene);
}

typedef struct Landings {
    double launched, landed, lit;
    RunningStats distance, log_distance, heading;
    double max_x, max_y;
    uint64_t hash; /* of the times and places of the landings and the ignitions */
} Landings;

static void note_event(Landings *landings, const sward_event *event) {
    landings->launched += event->type == SWARD_EVENT_EMBER_LAUNCH;
    if (event->type != SWARD_EVENT_EMBER_LAND && event->type != SWARD_EVENT_IGNITE)
        return;
    const double numbers[] = {event->id, event->time, event->position.x, event->position.z};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        landings->hash = sward_run_hash(landings->hash, bits);
    }
    if (event->type == SWARD_EVENT_IGNITE)
        return;
    landings->landed++;
    landings->lit += event->other_table == SWARD_LIST_PLANTS;
    stats_add(&landings->distance, event->strength);
    stats_add(&landings->log_distance, log(event->strength + 1e-9));
    stats_add(&landings->heading, atan2(event->position.z - 50, event->position.x - 10));
    landings->max_x = fmax(landings->max_x, event->position.x);
    landings->max_y = fmax(landings->max_y, event->position.y);
}

static Landings run_until_out(sward_world *world) {
    Landings landings = {0};
    sward_event event = sward_event_defaults();
    while (sward_world_fire_outlook(world) != SWARD_FIRE_OUT) {
        step(world, 1);
        for (size_t i = 0; sward_event_at(world, i, &event); i++)
            note_event(&landings, &event);
    }
    assert_exactly(landings.landed, landings.launched);
    return landings;
}

static void step_until_brands_fly(sward_world *world) {
    while (count_table_rows(world, "embers") < 10)
        step(world, 1);
}

TEST(brands_fly_downwind_by_a_log_normal_distance_that_grows_with_the_wind) {
    FOR_EACH_VALUE (wind, 10, 25) {
        Landings landings = run_until_out(torch(wind, "'rate': 100, 'distance': 7", "", ""));
        assert_near(landings.launched, 2000, 150);
        assert_within_percent(stats_mean(landings.distance), 7 * pow(wind / 10, 0.7), 5);
        assert_within_percent(stats_stddev(landings.log_distance), 0.6, 5);
        assert_near(stats_mean(landings.heading), 0, 0.02);
        assert_within_percent(stats_stddev(landings.heading), 0.1745, 5);
    }
}

TEST(a_lighter_wind_lifts_fewer_brands_and_a_calm_none) {
    assert_near(run_until_out(torch(6, SHOWER, "", "")).launched, 250, 50);
    assert_exactly(run_until_out(torch(2, SHOWER, "", "")).launched, 0);
    assert_exactly(run_until_out(torch(10, "'rate': 0", "", "")).launched, 0);
}

TEST(a_windbreak_lifts_fewer_brands_from_its_lee) {
    const char *hedge =
        ", 'shelters': [{'shape': 'box', 'position': [7, 50], 'size': [1, 3, 30], 'wake': true}]";
    assert_between(run_until_out(torch(10, SHOWER, "", hedge)).launched, 0, 500);
}

TEST(in_a_steady_wind_landings_and_spot_fires_do_not_depend_on_the_rate) {
    Landings first = run_until_out(make_world(TORCH, 1.0, 12.0, "'rate': 9", "", ""));
    assert_true(first.lit > 30);
    FOR_EACH_VALUE (rate, 7, 60)
        assert_int_equal(run_until_out(make_world(TORCH, rate, 12.0, "'rate': 9", "", "")).hash,
                         first.hash);
}

TEST(a_brand_ignites_by_its_chance_times_the_dryness) {
#define FAR "'rate': 50, 'distance': 14, "
    sward_world *world = torch(10, FAR "'chance': 1", "", "");
    double all = run_until_out(world).lit;
    assert_between(all, 850, 1100);
    assert_exactly(metric(world, "ignited"), all + 1);
    assert_near(run_until_out(torch(10, FAR "'chance': 0.3", "", "")).lit / all, 0.3, 0.05);
    assert_near(run_until_out(torch(10, FAR "'chance': 1", ", 'moisture': 0.6", "")).lit / all, 0.4,
                0.05);
}

TEST(brands_that_land_on_stubble_light_nothing) {
    Landings landings = run_until_out(torch(
        10, SHOWER, "",
        ", 'cutters': [{'position': [52, 50], 'radius': 41.5, 'species': 'lawn', 'end': 0.1}]"));
    assert_true(landings.landed > 1000);
    assert_exactly(landings.lit, 0);
}

TEST(brands_that_land_in_rain_light_nothing) {
    Landings landings =
        run_until_out(torch(10, SHOWER, "", ", 'rain': [{'position': [52, 50], 'radius': 41}]"));
    assert_true(landings.landed > 1000);
    assert_between(landings.lit, 0, 0);
}

TEST(brands_clear_a_fence_but_not_a_tall_wall) {
#define WALL(height)                                                                           \
    ", 'bodies': [{'shape': 'box', 'mass': 0, 'position': [12, 0, 50], 'size': [0.1, " #height \
    ", 90]}]"
    assert_true(run_until_out(torch(10, SHOWER, "", WALL(2))).lit > 1000);
    Landings landings = run_until_out(torch(10, SHOWER, "", WALL(40)));
    assert_exactly(landings.lit, 0);
    assert_between(landings.max_x, 11.9, 11.98);
}

TEST(no_brand_slips_through_a_mesh) {
    sward_world *world = torch(10, SHOWER, "", "");
    sward_geometry_desc sheet = sward_geometry_defaults();
    sheet.shape = SWARD_BODY_MESH;
    sheet.points = (const float[]){0, -9, -200, 0, -9, 200, 0, 200, 0};
    sheet.point_count = 3;
    sheet.triangles = (const uint32_t[]){0, 1, 2};
    sheet.triangle_count = 1;
    sward_body_desc wall = sward_body_defaults();
    wall.shape = SWARD_BODY_MESH;
    wall.position = (sward_vec3){13.9, 0, 50};
    assert_ok(sward_geometry_add(world, &sheet, &wall.geometry, &last_error));
    assert_ok(sward_body_add(world, &wall, NULL, &last_error));
    Landings landings = run_until_out(world);
    assert_between(landings.max_x, 13.8, 13.91);
    assert_between(landings.lit, 0, 0);
}

TEST(brands_stop_at_a_hillside) {
    sward_world *world = torch(10, "'rate': 100, 'distance': 40", "",
                               ", 'terrain': {'hills': {'height': 30, 'wavelength': 25}}");
    sward_event event = sward_event_defaults();
    int landings = 0;
    for (int frame = 0; frame < 200; frame++) {
        step(world, 1);
        for (size_t i = 0; sward_event_at(world, i, &event); i++)
            if (event.type == SWARD_EVENT_EMBER_LAND) {
                sward_vec2 point = {event.position.x, event.position.z};
                assert_near(event.position.y, sward_ground_at(world, point), 0.5);
                landings++;
            }
    }
    assert_true(landings > 1000);
}

#define ROOF(keys)                                                                           \
    ", 'bodies': [{'shape': 'box', 'mass': 0, 'position': [32, 0.7, 50], 'size': [38, 0.1, " \
    "44]" keys "}]"

TEST(a_roof_catches_brands_and_burns_only_if_it_has_fuel) {
    const char *const far = "'rate': 2, 'distance': 20, 'chance': 1";
    assert_true(run_until_out(torch(10, far, "", "")).lit > 20);
    sward_world *world = torch(10, far, "", ROOF(""));
    Landings landings = run_until_out(world);
    assert_exactly(metric(world, "ignited"), 1);
    assert_between(landings.max_y, 0.7, 0.85);

    world = torch(10, far, "", ROOF(", 'fuel': {'burn_time': 1}"));
    run_until_out(world);
    assert_exactly(cell_value(world, "bodies.fire", 0), SWARD_BURNT);
}

TEST(water_puts_brands_out) {
#define RIVER ", 'rivers': [{'from': [30, 0], 'to': [30, 100], 'width': 12, 'meander': 0}]"
    sward_world *world = torch(10, "'rate': 100, 'distance': 20, 'chance': 1", "", RIVER);
    sward_event event = sward_event_defaults();
    int wet = 0, lit = 0;
    for (int frame = 0; frame < 200; frame++) {
        step(world, 1);
        for (size_t i = 0; sward_event_at(world, i, &event); i++) {
            bool is_wet = event.type == SWARD_EVENT_EMBER_LAND && fabs(event.position.x - 30) < 5.9;
            assert_false(is_wet && event.other_table != SWARD_LIST_NONE);
            wet += is_wet;
            lit += event.type == SWARD_EVENT_IGNITE;
        }
    }
    assert_true(wet > 200 && lit > 200);
}

TEST(a_crown_catches_the_brands_that_fall_through_it) {
#define TREE                                                                                  \
    "{'wind': {'speed': 10}, 'rate': 5, 'species': {'tree': {'crown_radius': %g}, 'torch': {" \
    "'ignition_chance': 1, 'burn_time': 20, 'embers': {'rate': 9}}}, 'plants': [{'species': " \
    "'torch', 'positions': [[10, 50]]}, {'species': 'tree', 'positions': [[20, 56]]}], "      \
    "'fires': [{'position': [10, 50]}]}"
    assert_exactly(run_until_out(make_world(TREE, 6.0)).lit, 1);
    assert_exactly(run_until_out(make_world(TREE, 0.1)).lit, 0);
}

TEST(spot_fires_belong_to_their_incident_and_its_budget) {
    sward_world *world = torch(10, SHOWER, "", "");
    sward_fire_desc fire = sward_fire_defaults();
    assert_ok(sward_fire_get(world, (sward_fire_id){0}, &fire, &last_error));
    fire.budget = 25;
    fire.user = 77;
    assert_ok(sward_fire_update(world, (sward_fire_id){0}, &fire, &last_error));
    sward_event event = sward_event_defaults();
    for (int frame = 0; frame < 100; frame++) {
        step(world, 1);
        for (size_t i = 0; sward_event_at(world, i, &event); i++)
            assert_true(event.type != SWARD_EVENT_IGNITE ||
                        (event.other_table == SWARD_LIST_FIRES && event.other_user == 77));
    }
    assert_exactly(metric(world, "ignited"), 25);
}

TEST(brands_outlive_their_plant_and_their_source_and_count_as_fire) {
    sward_world *world = torch(10, SHOWER, "", "");
    step_until_brands_fly(world);
    double flying = (double)count_table_rows(world, "embers");
    assert_ok(sward_plants_remove(world, (sward_patch_id){0}, &last_error));
    assert_ok(sward_fire_remove(world, (sward_fire_id){0}, &last_error));
    assert_exactly(metric(world, "burning"), 0);
    assert_int_equal(sward_world_fire_outlook(world), SWARD_FIRE_BURNING);
    assert_exactly((double)count_events(world, SWARD_EVENT_EMBER_LAND, 30), flying);
    assert_between(metric(world, "ignited"), 5, flying + 1);
    assert_int_equal(sward_world_fire_outlook(world), SWARD_FIRE_OUT);
}

TEST(a_plant_that_is_put_out_throws_no_more) {
    sward_world *world = torch(10, SHOWER, "", "");
    step_until_brands_fly(world);
    assert_ok(sward_plant_act(world, 0, SWARD_ACT_EXTINGUISH, &last_error));
    assert_int_equal(count_events(world, SWARD_EVENT_EMBER_LAUNCH, 30), 0);
}

TEST(the_table_and_the_poses_follow_the_flight) {
    sward_world *world = torch(10, "'rate': 100, 'distance': 30", "", "");
    step_until_brands_fly(world);
    sward_vec3 before = {cell_value(world, "embers.x", 0), cell_value(world, "embers.y", 0), 0};
    double climb = cell_value(world, "embers.vy", 0);
    step(world, 1);
    assert_near(hypot(cell_value(world, "embers.vx", 0), cell_value(world, "embers.vz", 0)), 5,
                1e-4);
    assert_near(cell_value(world, "embers.x", 0) - before.x, cell_value(world, "embers.vx", 0) / 10,
                1e-4);
    assert_near(cell_value(world, "embers.y", 0) - before.y,
                (climb + cell_value(world, "embers.vy", 0)) / 20, 1e-4);
    sward_pose pose;
    assert_ok(sward_pose_get(world, SWARD_LIST_EMBERS, 0, 0, &pose, &last_error));
    assert_near(pose.position.x, before.x, 1e-4);
    assert_near(pose.position.y, before.y, 1e-4);
}

TEST(saves_and_checkpoints_hold_the_brands_in_flight) {
    sward_world *world = torch(10, SHOWER, "", ""), *copy = make_world("{}");
    step(world, 30);
    assert_ok(sward_checkpoint_take(world, 0, &last_error));
    copy_world(copy, world);
    uint64_t hash = sward_world_hash(world), state = sward_state_hash(world),
             future = step_and_hash_frames(world, 250);
    assert_ok(sward_checkpoint_restore(world, 0, &last_error));
    for (int i = 0; i < 2; i++) {
        sward_world *restored = i ? copy : world;
        assert_true(count_table_rows(restored, "embers") > 50);
        assert_int_equal(sward_world_hash(restored), hash);
        assert_int_equal(sward_state_hash(restored), state);
        assert_int_equal(step_and_hash_frames(restored, 250), future);
    }
}

/* Returns in how many of 40 seeds a fire crosses a road of 6 m, after a run of 30 m towards it. */
static int count_crossings(const char *species_keys, double wind_kmh) {
    int crossings = 0;
    for (int seed = 0; seed < 40; seed++) {
        sward_world *world = make_world(
            "{'version': 2, 'seed': %d, 'rate': 2, 'world': {'max': [70, 30]}, 'wind': {'speed': "
            "%g}, 'species': {'grass_medium': {%s}}, 'plants': [{'species': 'grass_medium', "
            "'density': 5, 'exclude': [{'line': [[38, 0], [38, 30]], 'width': 6}]}], "
            "'fires': [{'position': [5, 15], 'radius': 2}]}",
            seed, wind_kmh / 3.6, species_keys);
        run_until_out(world);
        size_t count = count_table_rows(world, "plants");
        const float *x = float_column(world, "plants.x"),
                    *dissolve = float_column(world, "plants.dissolve");
        int at_road = 0, beyond = 0;
        for (size_t row = 0; row < count; row++) {
            at_road += dissolve[row] > 0 && x[row] > 33 && x[row] < 38;
            beyond += dissolve[row] > 0 && x[row] > 38;
        }
        assert_true(at_road > 0);
        crossings += beyond > 50;
        destroy_test_worlds();
    }
    return crossings;
}

STATISTICAL_TEST(a_road_of_6_m_stops_a_fire_of_rolls_unless_it_has_embers_and_a_strong_wind) {
    assert_int_equal(count_crossings("", 50), 0);
    assert_int_equal(count_crossings("'embers': {}", 50), 40);
    assert_between(count_crossings("'embers': {}", 10), 0, 3);
}

STATISTICAL_TEST(a_road_of_6_m_stops_a_front_unless_it_has_embers_and_a_strong_wind) {
#define FRONT "'spread_speed': 'natural_grass'"
    assert_int_equal(count_crossings(FRONT, 50), 0);
    assert_int_equal(count_crossings(FRONT ", 'embers': {}", 50), 40);
    assert_between(count_crossings(FRONT ", 'embers': {}", 10), 0, 3);
}

TEST(a_front_with_spot_fires_does_not_depend_on_the_rate) {
#define MEADOW                                                                               \
    "{'rate': %g, 'world': {'max': [60, 16]}, 'wind': {'speed': 12, 'gust': 0}, 'species': " \
    "{'s': {" FRONT ", 'embers': {}}}, 'plants': [{'species': 's', 'density': 5}], "         \
    "'fires': [{'position': [5, 8]}]}"
    Landings slow = run_until_out(make_world(MEADOW, 1.0));
    assert_true(slow.lit > 10);
    assert_int_equal(run_until_out(make_world(MEADOW, 30.0)).hash, slow.hash);
}
