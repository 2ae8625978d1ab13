/* The host's acts on plants, and what it means for a plant to be cut. */
#include "support/worlds.h"
#include "world/world.h"

#define HAY                                                                                    \
    "'species': {'hay': {'base': 'grass_medium', 'ignition_chance': 1, 'spread_radius': 1.5, " \
    "'spread_interval': 0.2, 'burn_time': 2, 'regrow_time': 5}}"

static sward_world *one_plant(void) {
    return make_world("{'rate': 10, 'wind': {'speed': 8}, " HAY
                      ", 'plants': [{'species': 'hay', 'positions': [[5, 5]]}]}");
}

/* Plants 0 to 9 stand in a row, 1 m apart. */
static sward_world *row_of_plants(void) {
    return make_world("{'rate': 10, 'world': {'max': [10, 1]}, " HAY
                      ", 'plants': [{'species': 'hay', 'grid': 1, 'scale': 1, 'user': 5}], "
                      "'walkers': [{'position': [0, 30], 'user': 42}]}");
}

static sward_act_desc act_desc(sward_act act) {
    sward_act_desc desc = sward_act_defaults();
    desc.act = act;
    return desc;
}

static size_t act_on(sward_world *world, uint32_t id, sward_act act) {
    sward_act_desc desc = act_desc(act);
    size_t affected;
    assert_ok(sward_plants_act(world, &desc, &id, 1, &affected, &last_error));
    return affected;
}

static size_t act_in(sward_world *world, sward_act_desc desc, sward_area area) {
    size_t affected;
    assert_ok(sward_plants_act_in_area(world, &desc, area, &affected, &last_error));
    return affected;
}

static const sward_area everywhere = {.kind = SWARD_AREA_WORLD};

/* Spells a plant's state and fire as two letters, such as "cu" for cut and unburnt. */
static void spell_plant(const sward_world *world, char *text) {
    text[0] = "sssbc"[(size_t)plant_value(world, "state", 0)];
    text[1] = "ufx"[(size_t)plant_value(world, "fire", 0)];
}

TEST(each_act_changes_each_kind_of_plant_at_once) {
    /* The acts that set the plant up, and its state after each act: standing, broken or cut, and
     * unburnt, on fire or burnt (x). A dash means that the act skips it. */
    static const struct {
        const char *setup, *results;
    } cases[] = {{"", "sf -- su bu cu --"},   {"3", "bf -- bu -- cu su"},
                 {"4", "-- -- cu -- -- su"},  {"0", "-- sx sx bf cf su"},
                 {"04", "-- cx cx -- -- su"}, {"01", "-- -- sx -- -- su"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char results[] = "-- -- -- -- -- --";
        for (size_t act = 0; act <= SWARD_ACT_REGROW; act++) {
            sward_world *world = one_plant();
            for (const char *setup = cases[i].setup; *setup; setup++)
                assert_ok(sward_plant_act(world, 0, (sward_act)(*setup - '0'), &last_error));
            sward_world_hash(world);
            uint64_t before = sward_state_hash(world);
            size_t affected = act_on(world, 0, (sward_act)act);
            if (affected)
                spell_plant(world, results + 3 * act);
            assert_int_equal(sward_state_hash(world) != before, affected);

            /* A loaded world has no cached hashes, so it shows any that an act left stale. */
            sward_world *loaded = one_plant();
            copy_world(loaded, world);
            assert_int_equal(sward_world_hash(loaded), sward_world_hash(world));
            assert_int_equal(sward_state_hash(loaded), sward_state_hash(world));
            assert_int_equal(step_and_hash_frames(loaded, 80), step_and_hash_frames(world, 80));
            destroy_test_worlds();
        }
        assert_string_equal(results, cases[i].results);
    }
}

TEST(events_wait_for_the_next_step_in_the_order_of_ids) {
    sward_world *world = row_of_plants();
    step(world, 3);
    sward_act_desc desc = act_desc(SWARD_ACT_CUT);
    desc.cause_table = SWARD_LIST_WALKERS;
    size_t affected;
    assert_ok(sward_plants_act(world, &desc, (uint32_t[]){7, 2, 7, 4}, 4, &affected, &last_error));
    assert_int_equal(affected, 3);
    assert_int_equal(count_table_rows(world, "events"), 0);
    assert_ok(sward_walker_remove(world, (sward_walker_id){0}, &last_error));
    assert_ok(sward_checkpoint_take(world, 0, &last_error));
    step(world, 1);
    assert_ok(sward_checkpoint_restore(world, 0, &last_error));
    copy_world(world, world);
    step(world, 1);

    assert_int_equal(count_table_rows(world, "events"), 3);
    sward_event event = sward_event_defaults();
    for (size_t i = 0; sward_event_at(world, i, &event); i++) {
        assert_int_equal(event.id, ((uint32_t[]){2, 4, 7})[i]);
        assert_true(event.type == SWARD_EVENT_CUT && event.other_table == SWARD_LIST_WALKERS);
        assert_true(event.user == 5 && event.other_user == 42);
        assert_exactly(event.time, 0.3);
    }
    step(world, 1);
    assert_int_equal(count_table_rows(world, "events"), 0);
}

TEST(a_fire_that_an_act_lights_spreads_in_the_name_of_its_cause) {
    sward_world *world = row_of_plants();
    sward_act_desc desc = act_desc(SWARD_ACT_IGNITE);
    desc.cause_table = SWARD_LIST_WALKERS;
    assert_ok(sward_plants_act(world, &desc, &(uint32_t){0}, 1, NULL, &last_error));
    copy_world(world, world);
    sward_event event = sward_event_defaults();
    for (int frame = 0; frame < 45; frame++) {
        step(world, 1);
        for (size_t i = 0; sward_event_at(world, i, &event); i++)
            assert_true(event.other_table == SWARD_LIST_WALKERS && event.other_user == 42);
    }
    assert_exactly(metric(world, "burnt"), 10);
    assert_exactly(metric(world, "fire_reach"), 9);
}

TEST(a_wet_plant_stops_a_fire_and_dries_in_its_time) {
    sward_world *world = row_of_plants();
    sward_act_desc desc = act_desc(SWARD_ACT_WET);
    FOR_EACH_VALUE (dry_time, 4000, 1) {
        desc.dry_time = dry_time;
        assert_ok(sward_plants_act(world, &desc, &(uint32_t){4}, 1, NULL, &last_error));
    }
    act_on(world, 0, SWARD_ACT_IGNITE);
    step_until(world, 4);
    assert_exactly(metric(world, "ignited"), 4);
    sward_plant_info info = sward_plant_info_defaults();
    assert_ok(sward_plant_info_get(world, 4, &info, &last_error));
    assert_near(info.wetness, 0.999, 1e-9);
}

/* The twin is restored before each act, so it never has an index from an earlier one. */
TEST(many_acts_in_one_step_put_out_what_each_would_alone) {
    const char *scene = "{'version': 2, 'rate': 4, 'world': {'max': [12, 12]}, 'species': {'hay': "
                        "{'spread_speed': 1, 'spread_radius': 2, 'burn_time': 1}}, "
                        "'plants': [{'species': 'hay', 'grid': 1}], "
                        "'fires': [{'position': [6, 6], 'radius': 2}]}";
    const sward_act acts[] = {SWARD_ACT_EXTINGUISH, SWARD_ACT_REGROW, SWARD_ACT_IGNITE};
    sward_world *world = make_world("%s", scene), *twin = make_world("%s", scene);
    for (uint64_t round = 0; round < 8; round++) {
        step(world, 1);
        assert_true(world->wildfire.front.due.count > 0);
        assert_ok(sward_checkpoint_take(world, 0, &last_error));
        for (uint64_t i = 0; i < 120; i++) {
            if (i == 60)
                assert_ok(sward_checkpoint_restore(world, 0, &last_error));
            uint32_t id = (uint32_t)(144 * random_unit(round, i));
            copy_world(twin, world);
            act_on(world, id, acts[i % 3]), act_on(twin, id, acts[i % 3]);
            assert_int_equal(hash_save(world), hash_save(twin));
        }
    }
    act_in(world, act_desc(SWARD_ACT_EXTINGUISH), everywhere);
    assert_int_equal(wildfire_live_count(&world->wildfire), 0);
}

TEST(a_regrown_plant_is_fuel_for_flames_that_had_none) {
    sward_world *world = row_of_plants();
    act_on(world, 1, SWARD_ACT_CUT);
    act_on(world, 0, SWARD_ACT_IGNITE);
    step_until(world, 1);
    assert_exactly(metric(world, "ignited"), 1);
    act_on(world, 1, SWARD_ACT_REGROW);
    step_until(world, 1.3);
    assert_exactly(plant_value(world, "fire", 1), SWARD_BURNING);
}

TEST(regrowth_counts_from_the_latest_felling) {
    const sward_act sequences[][3] = {{SWARD_ACT_CUT, SWARD_ACT_REGROW, SWARD_ACT_CUT},
                                      {SWARD_ACT_BREAK, SWARD_ACT_REGROW, SWARD_ACT_BREAK},
                                      {SWARD_ACT_BREAK, SWARD_ACT_WET, SWARD_ACT_CUT},
                                      {SWARD_ACT_IGNITE, SWARD_ACT_REGROW, SWARD_ACT_CUT}};
    for (size_t i = 0; i < COUNT_OF(sequences); i++) {
        sward_world *world = one_plant();
        for (size_t k = 0; k < 3; k++) {
            step_until(world, (double)k);
            assert_int_equal(act_on(world, 0, sequences[i][k]), 1);
        }
        copy_world(world, world);
        assert_int_equal(count_events(world, SWARD_EVENT_REGROW, 7), 0);
        assert_int_equal(count_events(world, SWARD_EVENT_REGROW, 7.1), 1);
        assert_exactly(plant_value(world, "state", 0), SWARD_IDLE);
    }
}

TEST(cancelled_regrowth_does_not_pile_up) {
    sward_world *world = one_plant();
    for (int i = 0; i < 1001; i++)
        act_on(world, 0, i % 2 ? SWARD_ACT_REGROW : SWARD_ACT_CUT);
    assert_between((double)world->plants.regrowth.count, 1, 5);
    step_until(world, 5.1);
    assert_exactly(metric(world, "cut"), 0);
}

TEST(stubble_stands_still_and_cannot_be_bent_broken_or_lit) {
    sward_world *world =
        make_world("{'wind': {'speed': 8}, 'world': {'max': [8, 8]}, 'species': {'reed': {'base': "
                   "'grass_medium', 'break_shock': 0.01}}, "
                   "'plants': [{'species': 'reed', 'count': 200}], 'benders': [{'position': [4, "
                   "4], 'radius': 3}], "
                   "'explosions': [{'position': [4, 4], 'size': 50, 'time': 1, 'ignite': true}]}");
    step(world, 30);
    size_t cut =
        act_in(world, act_desc(SWARD_ACT_CUT), (sward_area){SWARD_AREA_RECT, .rect = {0, 0, 5, 8}});
    step_until(world, 2);
    assert_exactly(metric(world, "cut"), (double)cut);
    assert_exactly(metric(world, "broken"), 200 - (double)cut);
    for (size_t id = 0; id < 200; id++)
        if (plant_value(world, "x", id) < 5)
            assert_exactly(plant_bend(world, id) + plant_value(world, "fall", id) +
                               plant_value(world, "fire", id),
                           0);
}

TEST(an_area_and_a_filter_choose_the_plants) {
    sward_world *world =
        make_world("{'world': {'max': [60, 60]}, 'terrain': {'heights': [[0, 9], [4, 0]]}, "
                   "'plants': [{'mix': {'flower': 1, 'bamboo': 1}, 'count': 5000}]}");
    sward_species_id flower;
    assert_ok(sward_species_find(world, "flower", &flower, &last_error));
    sward_plant_filter filter = sward_plant_filter_defaults();
    filter.species = &flower;
    filter.species_count = 1;
    sward_act_desc desc = act_desc(SWARD_ACT_BREAK);
    desc.filter = &filter;
    size_t broken = act_in(world, desc, (sward_area){SWARD_AREA_CIRCLE, .circle = {30, 30, 20}});
    step(world, 1);
    assert_exactly(metric(world, "broken"), (double)broken);

    filter.species_count = 0;
    filter.only = SWARD_ONLY_STANDING;
    desc.act = SWARD_ACT_CUT;
    act_in(world, desc, sward_line_area((sward_vec2[]){{-9, 25}, {99, 25}}, 2, 6));
    for (size_t id = 0; id < 5000; id++) {
        double x = plant_value(world, "x", id) - 30, z = plant_value(world, "z", id) - 30;
        bool is_broken = hypot(x, z) <= 20 && plant_value(world, "species", id) == flower.value;
        assert_exactly(plant_value(world, "state", id), is_broken          ? SWARD_BROKEN
                                                        : fabs(z + 5) <= 3 ? SWARD_CUT
                                                                           : SWARD_IDLE);
        if (is_broken)
            assert_near(x * plant_value(world, "bend_x", id) + z * plant_value(world, "bend_z", id),
                        hypot(x, z) * plant_bend(world, id), 1e-5);
    }
}

TEST(a_mask_takes_its_share_of_the_plants) {
    sward_world *world = make_world("{'plants': [{'species': 'flower', 'count': 4000}]}");
    sward_mask_desc mask = sward_mask_defaults();
    mask.floats = (const float[]){0.25f, 0.25f, 0.25f, 0.25f};
    mask.float_count = 4;
    mask.columns = 2;
    sward_mask_id id;
    assert_ok(sward_mask_add(world, &mask, &id, &last_error));
    assert_near((double)act_in(world, act_desc(SWARD_ACT_CUT), sward_mask_area(id)), 1000, 100);
    assert_int_equal(act_in(world, act_desc(SWARD_ACT_CUT), sward_mask_area(id)), 0);
}

TEST(a_cut_forest_gives_no_cover_from_that_moment) {
    sward_world *world = make_world("{'wind': {'speed': 5, 'direction': 0, 'gust': 0}, 'forests': "
                                    "[{'porosity': 0.2, 'polygon': [[10, 10], "
                                    "[50, 10], [50, 50], [10, 50]]}], "
                                    "'plants': [{'species': 'flower', 'positions': [[30, 30]]}]}");
    sward_vec3 point = {30, 1, 30};
    step_until(world, 20);
    double sheltered = sward_wind_at(world, point).x, bend = plant_bend(world, 0);
    sward_species_id tree;
    assert_ok(sward_species_find(world, "tree", &tree, &last_error));
    sward_plant_filter trees = sward_plant_filter_defaults();
    trees.species = &tree;
    trees.species_count = 1;
    sward_act_desc desc = act_desc(SWARD_ACT_CUT);
    desc.filter = &trees;
    act_in(world, desc, (sward_area){.kind = SWARD_AREA_FORESTS});
    assert_true(sward_wind_at(world, point).x > 1.5 * sheltered);
    step_until(world, 25);
    assert_true(plant_bend(world, 0) > 1.5 * bend);
    act_in(world, act_desc(SWARD_ACT_REGROW), everywhere);
    assert_true(sward_wind_at(world, point).x < 1.3 * sheltered);
}

TEST(a_felled_tree_is_a_body_at_once_and_falls_the_given_way) {
    sward_world *world =
        make_world("{'version': 2, 'species': {'oak': {'base': 'tree', 'fall_as_body': true}}, "
                   "'plants': [{'species': 'oak', 'positions': [[30, 30]]}]}");
    sward_act_desc desc = act_desc(SWARD_ACT_BREAK);
    desc.direction = 180;
    act_in(world, desc, everywhere);
    act_on(world, 0, SWARD_ACT_CUT);
    assert_exactly(metric(world, "bodies"), 1);
    step_until(world, 4);
    assert_true(cell_value(world, "bodies.x", 0) < 28);
    act_on(world, 0, SWARD_ACT_REGROW);
    assert_exactly(metric(world, "bodies"), 0);
}

/* A crate sleeps against each trunk. Most of these acts leave the bodies' BVHs as they were. */
TEST(each_of_many_fellings_in_one_step_wakes_its_neighbour_and_is_hit_by_casts) {
    sward_world *world = make_world(
        "{'version': 2, 'world': {'max': [400, 10]}, "
        "'species': {'oak': {'base': 'tree', 'fall_as_body': true, 'trunk_radius': 0.25}}, "
        "'plants': [{'species': 'oak', 'grid': 10, 'scale': 1}], "
        "'bodies': [{'shape': 'box', 'size': [1, 1, 1], 'position': [5.755, 5], "
        "'repeat': {'count': [40, 1, 1], 'step': [10, 0, 0]}}]}");
    step_until(world, 1);
    for (uint32_t id = 0; id < 40; id++) {
        assert_exactly(metric(world, "awake"), 2 * id);
        act_on(world, id, SWARD_ACT_CUT);
        for (uint32_t felled = 0; felled <= id; felled++) {
            sward_segment line = {{10 * felled + 5, 3, 0}, {10 * felled + 5, 3, 10}};
            sward_cast_hit hit = sward_cast_hit_defaults();
            assert_ok(sward_cast_sphere(world, line, 0.1, NULL, &hit, &last_error));
            assert_true(hit.table == SWARD_LIST_BODIES && hit.id == 40 + felled);
        }
    }
}

TEST(a_plant_can_be_added_already_cut) {
    sward_world *world = one_plant();
    sward_plants_desc desc = sward_plants_defaults();
    desc.species = "hay";
    desc.positions =
        (sward_plant_list){1, &(float){1}, .z = &(float){1}, .state = &(uint8_t){SWARD_CUT}};
    assert_ok(sward_plants_add(world, &desc, NULL, &last_error));
    step_until(world, 5);
    assert_exactly(metric(world, "cut"), 1);
    assert_int_equal(count_events(world, SWARD_EVENT_REGROW, 5.1), 1);
}

TEST(renderers_see_what_is_cut) {
    sward_world *world = row_of_plants();
    act_on(world, 3, SWARD_ACT_CUT);
    float values[10];
    sward_instances_desc instances = sward_instances_defaults();
    instances.buffer = values;
    instances.stride = sizeof *values;
    instances.capacity = COUNT_OF(values);
    instances.stubble = 0;
    assert_ok(sward_instances_fill(world, &instances, &(size_t){0}, &last_error));
    sward_plant_info info = sward_plant_info_defaults();
    assert_ok(sward_plant_info_get(world, 3, &info, &last_error));
    for (size_t id = 0; id < 10; id++)
        assert_near(values[row_of_plant(world, id)], id == 3 ? 0.15 * info.height : 0, 1e-6);

    sward_texture_desc texture = sward_texture_defaults();
    texture.buffer = values;
    texture.stride = sizeof *values;
    texture.width = 2;
    texture.height = 1;
    texture.max = (sward_vec2){10, 1};
    texture.cut = 0;
    assert_ok(sward_texture_fill(world, &texture, &last_error));
    assert_near(values[0], 0.2, 1e-6);
    assert_exactly(values[1], 0);
}

TEST(a_bad_act_is_refused_and_changes_nothing) {
    sward_world *world = row_of_plants();
    uint64_t save = hash_save(world);
    sward_act_desc desc = sward_act_defaults();
    assert_refused(sward_plants_act_in_area(world, &desc, everywhere, NULL, &last_error),
                   "act.act: is missing");
    desc.act = SWARD_ACT_CUT;
    assert_refused(sward_plants_act(world, &desc, (uint32_t[]){1, 10}, 2, NULL, &last_error), "10");
    assert_refused(sward_plants_act(world, &desc, NULL, 2, NULL, &last_error), "act.ids");
    assert_refused(sward_plants_act(world, NULL, NULL, 0, NULL, &last_error), "is NULL");
    assert_refused(sward_plants_act_in_area(world, &desc, sward_mask_area((sward_mask_id){0}), NULL,
                                            &last_error),
                   "act.area.mask");
    desc.direction = NAN;
    assert_refused(sward_plants_act_in_area(world, &desc, everywhere, NULL, &last_error),
                   "act.direction");
    desc = act_desc(SWARD_ACT_IGNITE);
    assert_ok(sward_plants_act(world, &desc, NULL, 0, NULL, &last_error));
    assert_int_equal(hash_save(world), save);
}
