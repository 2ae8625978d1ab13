/* Fires that start at random places in an area. */
#include "support/worlds.h"

#define TINDER "'species': {'s': {'ignition_chance': 1, 'spread_radius': 0, 'burn_time': 100}}"
#define LAWN TINDER ", 'plants': [{'species': 's', 'grid': 1}]"

static sward_vec3 place_of(const sward_world *world, uint32_t id) {
    sward_fire_desc desc = sward_fire_defaults();
    assert_ok(sward_fire_get(world, (sward_fire_id){id}, &desc, &last_error));
    return desc.position;
}

static bool is_same_place(sward_vec3 a, sward_vec3 b) {
    return a.x == b.x && a.z == b.z;
}

TEST(the_places_are_uniform_over_the_area_however_dense_the_plants_are) {
    sward_world *world = make_world(
        "{" TINDER ", 'plants': [{'species': 's', 'grid': 1}, {'species': 's', 'density': 9, "
        "'area': {'rect': [0, 0, 50, 100]}}], "
        "'fires': [{'area': {'circle': [50, 40, 20]}, 'count': 4000}]}");
    double western = 0, inner = 0;
    for (uint32_t id = 0; id < 4000; id++) {
        sward_vec3 place = place_of(world, id);
        double distance = hypot(place.x - 50, place.z - 40);
        assert_between(distance, 0, 20);
        western += place.x < 50;
        inner += distance < 10;
    }
    assert_near(western / 4000, 0.5, 0.03);
    assert_near(inner / 4000, 0.25, 0.03);
    sward_fire_desc desc = sward_fire_defaults();
    assert_int_not_equal(sward_fire_get(world, (sward_fire_id){4000}, &desc, NULL), SWARD_OK);
}

TEST(the_places_follow_the_seed_and_the_name_and_a_higher_count_keeps_the_first) {
#define NAMED "{'seed': %d, " LAWN ", 'fires': [%s{'name': '%s', 'count': %d}]}"
    sward_vec3 place = place_of(make_world(NAMED, 1, "", "a", 2), 1);
    assert_true(is_same_place(place, place_of(make_world(NAMED, 1, "", "a", 9), 1)));
    assert_true(is_same_place(place, place_of(make_world(NAMED, 1, "{'count': 1}, ", "a", 2), 2)));
    assert_false(is_same_place(place, place_of(make_world(NAMED, 2, "", "a", 2), 1)));
    assert_false(is_same_place(place, place_of(make_world(NAMED, 1, "", "b", 2), 1)));
}

TEST(a_spark_finds_fuel_in_a_sparse_field) {
    for (int seed = 0; seed < 20; seed++) {
        sward_world *world = make_world("{'seed': %d, " TINDER ", 'plants': [{'species': 's', "
                                        "'count': 20}], 'fires': [{'count': 1}]}",
                                        seed);
        step(world, 1);
        assert_between(metric(world, "ignited"), 1, 2);
    }
}

TEST(a_new_road_moves_only_the_fires_that_would_have_started_on_it) {
    sward_world *open = make_world("{" LAWN ", 'fires': [{'count': 300}]}");
    sward_world *cut = make_world("{" TINDER ", 'plants': [{'species': 's', 'grid': 1, 'exclude': "
                                  "[{'rect': [40, 0, 60, 100]}]}], 'fires': [{'count': 300}]}");
    int moved = 0;
    for (uint32_t id = 0; id < 300; id++) {
        sward_vec3 before = place_of(open, id), after = place_of(cut, id);
        assert_true(fabs(after.x - 50) >= 9.5);
        assert_true(is_same_place(before, after) || fabs(before.x - 50) < 10);
        moved += !is_same_place(before, after);
    }
    assert_between(moved, 35, 85);
}

static void keep_warning(void *context, const char *warning) {
    snprintf(context, 256, "%s", warning);
}

TEST(an_area_with_no_fuel_still_gets_its_fires_and_a_warning) {
    sward_world *world = make_world("{'plants': [{'species': 'grass_medium', 'density': 9, 'area': "
                                    "{'rect': [0, 0, 20, 20]}}], 'fires': [{'count': 3, 'area': "
                                    "{'line': [[50, 0], [50, 90]], 'width': 2}}]}");
    assert_near(place_of(world, 2).x, 50, 1);
    char warning[256] = "";
    assert_ok(sward_world_warnings(world, keep_warning, warning, &last_error));
    assert_contains(warning, "fire 0, among others, has no plant within reach");
}

TEST(every_kind_of_area_holds_its_fires) {
    static const struct {
        const char *area;
        double min_x, max_x;
    } cases[] = {{"{'rect': [10, 0, 20, 99]}", 10, 20},
                 {"{'polygon': [[30, 0], [40, 0], [35, 90]]}", 30, 40},
                 {"{'line': [[5, 10], [5, 90]], 'width': 4}", 3, 7},
                 {"{'riverbanks': 3}", 70, 100},
                 {"'forests'", 45, 60}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sward_world *world = make_world(
            "{" LAWN ", 'rivers': [{'from': [85, 0], 'to': [85, 100]}], 'forests': [{'polygon': "
            "[[45, 9], [60, 9], [60, 50], [45, 50]]}], 'fires': [{'area': %s, 'count': 50}]}",
            cases[i].area);
        for (uint32_t id = 0; id < 50; id++)
            assert_between(place_of(world, id).x, cases[i].min_x, cases[i].max_x);
    }
}

TEST(a_mask_weights_the_places_and_an_empty_one_is_refused) {
    sward_world *world = make_world("{" LAWN "}");
    sward_mask_desc mask = sward_mask_defaults();
    mask.floats = (const float[]){0, 1, 0, 1};
    mask.float_count = 4;
    mask.columns = 2;
    sward_mask_id id;
    assert_ok(sward_mask_add(world, &mask, &id, &last_error));
    sward_fire_desc fire = sward_fire_defaults();
    fire.area = sward_mask_area(id);
    fire.count = 2000;
    assert_ok(sward_fire_add(world, &fire, NULL, &last_error));
    RunningStats x = {0};
    for (uint32_t i = 0; i < 2000; i++)
        stats_add(&x, place_of(world, i).x);
    assert_near(stats_mean(x), 200.0 / 3, 2);

    mask.floats = (const float[]){0, 0, 0, 0};
    assert_ok(sward_mask_update(world, id, &mask, &last_error));
    assert_refused(sward_fire_add(world, &fire, NULL, &last_error), "fires.area");
}

TEST(a_repeat_draws_new_places_after_each_delay) {
    sward_world *world = make_world("{" LAWN ", 'fires': [{'count': 2, 'budget': 1, 'repeat': "
                                    "{'count': [3, 1, 1], 'delay': 1}}]}");
    for (int second = 0; second < 4; second++)
        assert_int_equal(count_events(world, SWARD_EVENT_IGNITE, second + 0.5), second < 3 ? 2 : 0);
}

TEST(a_random_fire_keeps_its_place_through_an_update_and_a_save) {
    sward_world *world = make_world("{" LAWN ", 'fires': [{'count': 3, 'start': 1, 'area': "
                                    "{'polygon': [[30, 0], [40, 0], [35, 90]]}}]}");
    sward_world *copy = make_world("{}");
    copy_world(copy, world);
    assert_int_equal(sward_state_hash(copy), sward_state_hash(world));
    sward_fire_desc desc = sward_fire_defaults();
    assert_ok(sward_fire_get(world, (sward_fire_id){1}, &desc, &last_error));
    assert_ok(sward_fire_update(world, (sward_fire_id){1}, &desc, &last_error));
    assert_int_equal(step_and_hash_frames(world, 70), step_and_hash_frames(copy, 70));
    assert_true(metric(world, "ignited") >= 3);

    desc = sward_fire_defaults();
    desc.count = 1;
    assert_refused(sward_fire_update(world, (sward_fire_id){1}, &desc, &last_error),
                   "takes no area or count");
}

TEST(keys_that_contradict_random_places_are_refused) {
    assert_refused(try_scene("{'fires': [{'count': 2, 'position': [1, 1]}]}"), "only one of them");
    assert_refused(try_scene("{'fires': [{'count': 0}]}"), "count");
    assert_refused(try_scene("{'fires': [{}]}"), "or an area and a count");
    assert_refused(try_scene("{'fires': [{'area': 'forests'}]}"), "there are no forests");
    assert_refused(try_scene("{'fires': [{'count': 2, 'repeat': {'step': [1, 0, 0]}}]}"),
                   "remove its step");
}
