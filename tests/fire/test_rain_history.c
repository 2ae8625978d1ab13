/* Rain on tiled plants, which look their wetness up in the history of past showers. */
#include "support/geometries.h"
#include "support/triangle_soup.h"
#include "support/weather_twins.h"

#define GRASS \
    "'species': {'s': {'height': 1, 'spread_radius': 0, 'burn_time': 1, 'ignition_chance': 1}}"

static const RainHistory *history_of(const sward_world *world) {
    return &world->wildfire.rains.history;
}

TEST(crossing_showers_wet_tiled_plants_as_untiled_ones_and_wake_no_tile) {
    Twins twins = make_twins(
        GRASS
        ", 'rain': [{'path': [[0, 0, 10], [6, 64, 50], [9, 20, 50]], 'radius': 12, 'end': 9, "
        "'dry_time': 7}, {'path': [[0, 60, 0], [8, 0, 60]], 'radius': 9, 'end': 8, "
        "'dry_time': 2}, {'position': [10, 10], 'radius': 4, 'start': 1, 'end': 2.05, "
        "'dry_time': 11, 'repeat': {'count': [3, 1, 3], 'step': [20, 0, 20], 'delay': 0.5}}]");
    assert_between((double)run_twins(twins, 10).wet, 300, 900);
    assert_int_equal(awake_tiles(twins.hidden), 0);
    assert_int_equal(twins.hidden->plants.tiles.asleep.count, 0);
    assert_true(history_of(twins.hidden)->showers.count > 50);
    assert_int_equal(history_of(twins.untiled)->showers.count, 0);

    assert_int_equal(run_twins(twins, 22).wet, 0);
    assert_int_equal(history_of(twins.hidden)->showers.count, 0);
}

TEST(a_wet_track_keeps_fire_off_tiles_that_have_woken_and_slept) {
    Twins twins = make_twins(
        GRASS ", 'rain': [{'path': [[0, -9, 32], [2, 73, 32]], 'radius': 8, 'end': 2, 'dry_time': "
              "1000}], 'fires': [{'position': [16, 32], 'radius': 16, 'start': 3}, {'position': "
              "[32, 32], 'radius': 50, 'start': 9}]");
    run_twins(twins, 8.5);
    assert_true(twins.hidden->plants.tiles.asleep.count > 0);
    assert_within_percent((double)run_twins(twins, 11).burnt, TWIN_PLANTS * 0.75, 5);
}

TEST(the_history_of_a_shower_that_keeps_moving_stays_as_long_as_its_drying) {
    Twins twins = make_twins(GRASS ", 'rain': [{'path': [[0, 0, 0], [100, 64, 64]], 'radius': 9, "
                                   "'dry_time': 10}]");
    step_until(twins.hidden, 90);
    assert_between((double)history_of(twins.hidden)->showers.count, 100, 150);
    assert_ok(sward_plants_remove(twins.hidden, (sward_patch_id){0}, &last_error));
    step(twins.hidden, 1);
    assert_int_equal(history_of(twins.hidden)->showers.count, 0);
}

TEST(tiled_plants_that_are_added_after_a_shower_are_dry) {
    Twins twins = make_twins(GRASS ", 'rain': [{'end': 1, 'dry_time': 100}]");
    run_twins(twins, 2);
    add_twin_entry(twins, "second", TWIN_PLANTS);
    assert_int_equal(compare_twins(twins, 2 * TWIN_PLANTS).wet, TWIN_PLANTS);
}

TEST(a_soaking_and_a_shower_leave_whichever_dries_last) {
    Twins twins = make_twins(GRASS ", 'rain': [{'end': 1, 'dry_time': 10}]");
    run_twins(twins, 2);
    sward_act_desc act = sward_act_defaults();
    act.act = SWARD_ACT_WET;
    for (uint32_t id = 0; id < 2; id++) {
        act.dry_time = id ? 20 : 5;
        EACH_TWIN(world, twins)
        assert_ok(sward_plants_act(world, &act, &id, 1, NULL, &last_error));
    }
    assert_int_equal(run_twins(twins, 12).wet, 1);
}

TEST(the_state_hash_tells_where_a_shower_has_been) {
    uint64_t hashes[2];
    for (size_t i = 0; i < COUNT_OF(hashes); i++) {
        sward_world *world = make_twins(GRASS).hidden;
        sward_rain_desc rain = sward_rain_defaults();
        sward_rain_id id;
        rain.position = (sward_vec3){10 + (double)i, 0, 10};
        rain.radius = 5;
        assert_ok(sward_rain_add(world, &rain, &id, &last_error));
        step(world, 1);
        assert_ok(sward_rain_remove(world, id, &last_error));
        step(world, 1);
        hashes[i] = sward_state_hash(world);
    }
    assert_int_not_equal(hashes[0], hashes[1]);
}

/* Adds a roof of 20 by 10 m, whose body and geometry are both the world's first. */
static void add_roof(sward_world *world, sward_body_shape shape) {
    sward_body_desc roof = sward_body_defaults();
    roof.mass = 0;
    roof.shape = shape;
    if (shape == SWARD_BODY_BOX) {
        roof.size = (sward_vec3){20, 1, 10};
    } else {
        sward_geometry_desc geometry = pyramid(shape);
        float points[15];
        for (size_t i = 0; i < COUNT_OF(points); i++)
            points[i] = 10 * geometry.points[i];
        geometry.points = points;
        assert_ok(sward_geometry_add(world, &geometry, &roof.geometry, &last_error));
    }
    place_body(world, roof, (sward_vec3){30, 4, 30});
}

static void remove_roof(sward_world *world, sward_body_shape shape) {
    assert_ok(sward_body_remove(world, (sward_body_id){0}, &last_error));
    if (shape != SWARD_BODY_BOX)
        assert_ok(sward_geometry_remove(world, (sward_geometry_id){0}, &last_error));
}

#define UNDER_ROOF (20 * 10 * TWIN_DENSITY)

TEST(plants_under_a_roof_stay_dry_when_it_goes_until_it_rains_again) {
    FOR_EACH_VALUE (shape, SWARD_BODY_BOX, SWARD_BODY_HULL, SWARD_BODY_MESH) {
        Twins twins = make_twins("'version': 2, " GRASS ", 'rain': [{'end': 1, 'dry_time': 9}, "
                                 "{'start': 5, 'end': 6, 'dry_time': 2}]");
        EACH_TWIN(world, twins)
        add_roof(world, (sward_body_shape)shape);
        run_twins(twins, 2);
        EACH_TWIN(world, twins)
        remove_roof(world, (sward_body_shape)shape);
        assert_within_percent(TWIN_PLANTS - (double)run_twins(twins, 4.5).wet, UNDER_ROOF, 30);
        assert_int_equal(run_twins(twins, 7).wet, TWIN_PLANTS);
        assert_int_equal(run_twins(twins, 12).wet, 0);
        assert_int_equal(history_of(twins.hidden)->roofs.list.count, 0);
    }
}

TEST(a_roof_that_comes_and_moves_in_the_rain_leaves_plants_as_wet_as_they_were) {
    Twins twins = make_twins("'version': 2, " GRASS ", 'rain': [{'path': [[0, 30, 30], [9, 34, "
                             "30]], 'radius': 60, 'dry_time': 2}]");
    run_twins(twins, 1);
    EACH_TWIN(world, twins)
    add_roof(world, SWARD_BODY_BOX);
    assert_int_equal(run_twins(twins, 2).wet, TWIN_PLANTS);
    assert_within_percent(TWIN_PLANTS - (double)run_twins(twins, 4).wet, UNDER_ROOF, 30);
    for (int move = 1; move <= 10; move++) {
        EACH_TWIN(world, twins) {
            sward_body_desc roof = sward_body_defaults();
            assert_ok(sward_body_get(world, (sward_body_id){0}, &roof, &last_error));
            roof.position.z += 1;
            assert_ok(sward_body_update(world, (sward_body_id){0}, &roof, &last_error));
        }
        compare_twins(twins, TWIN_PLANTS);
        run_twins(twins, 4 + 0.3 * move);
    }
}
