/* What stops a front, and what becomes of the ignitions that are due. */
#include "support/events.h"
#include "support/fronts.h"

/* Plants 0, 1 and 2 stand a metre apart. A spark lights the first for 1 s, and the front reaches
 * the others at 10 s and 20 s. The arguments are more keys of the species, the fire and the scene.
 */
static sward_world *make_row(const char *species, const char *fire, const char *scene) {
    return make_world(
        "{'version': 2, 'rate': 2, 'species': {'s': {'spread_speed': 0.1, 'spread_radius': 1.5, "
        "'burn_time': 1, 'ignition_chance': 0.01%s}}, "
        "'plants': [{'species': 's', 'positions': [[10, 10], [11, 10], [12, 10]]}], "
        "'fires': [{'position': [10, 10], 'radius': 0.1, 'user': 77%s}]%s}",
        species, fire, scene);
}

static double burn_out(sward_world *world) {
    while (sward_world_fire_outlook(world) != SWARD_FIRE_OUT) {
        assert_between(sward_world_time(world), 0, 5000);
        step(world, 1);
    }
    return metric(world, "ignited");
}

static sward_event next_ignition(sward_world *world, uint32_t id, double until) {
    Tally tally = tally_events(world, SWARD_EVENT_IGNITE, SWARD_LIST_PLANTS, id, until);
    assert_int_equal(tally.count, 1);
    return tally.first;
}

static void act(sward_world *world, uint32_t id, sward_act kind) {
    assert_ok(sward_plant_act(world, id, kind, &last_error));
}

static sward_species_desc species_of(const sward_world *world) {
    sward_species_id id;
    assert_ok(sward_species_find(world, "s", &id, &last_error));
    return *sward_species_get(world, id);
}

TEST(an_ignition_outlives_its_flame_and_counts_as_fire) {
    sward_world *world = make_row("", "", "");
    step_until(world, 5);
    assert_exactly(metric(world, "burning"), 0);
    assert_int_equal(sward_world_fire_outlook(world), SWARD_FIRE_BURNING);
    sward_event event = next_ignition(world, 2, 20.5);
    assert_near(event.time, 20, 1e-4);
    assert_cause(event, SWARD_LIST_FIRES, 0, 77);
    assert_exactly(burn_out(world), 3);
    assert_near(metric(world, "fire_out_time"), 21, 1e-4);
}

TEST(rain_on_either_end_cancels_an_ignition) {
    FOR_EACH_VALUE (x, 10, 11, 15) {
        char rain[128];
        snprintf(rain, sizeof rain,
                 ", 'rain': [{'position': [%g, 10], 'radius': 0.3, 'start': 4.1, 'end': 4.2, "
                 "'dry_time': 0}]",
                 x);
        sward_world *world = make_row("", "", rain);
        assert_exactly(burn_out(world), x == 15 ? 3 : 1);
        assert_near(metric(world, "fire_out_time"), x == 15 ? 21 : 4.1, 1e-4);
    }
}

TEST(extinguishing_wetting_or_cutting_cancels_an_ignition) {
    const struct {
        double time;
        uint32_t id;
        sward_act act;
        double ignited;
    } cases[] = {{0.5, 0, SWARD_ACT_EXTINGUISH, 1}, {5, 1, SWARD_ACT_EXTINGUISH, 1},
                 {5, 2, SWARD_ACT_EXTINGUISH, 3},   {5, 1, SWARD_ACT_WET, 1},
                 {9, 1, SWARD_ACT_CUT, 1},          {5, 1, SWARD_ACT_BREAK, 3},
                 {5, 0, SWARD_ACT_REGROW, 1},       {5, 1, SWARD_ACT_IGNITE, 3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sward_world *world = make_row("", "", "");
        step_until(world, cases[i].time);
        act(world, cases[i].id, cases[i].act);
        assert_exactly(burn_out(world), cases[i].ignited);
    }
}

TEST(a_plant_that_still_burns_sends_the_front_again) {
    sward_world *world = make_row("", "", ""), *loaded = make_row("", "", "");
    sward_species_desc desc = species_of(world);
    desc.burn_time = 30;
    assert_ok(sward_species_update(world, &desc, &last_error));
    step_until(world, 9);
    act(world, 1, SWARD_ACT_CUT);
    copy_world(loaded, world);
    step_until(world, 12), step_until(loaded, 12);
    act(world, 1, SWARD_ACT_REGROW), act(loaded, 1, SWARD_ACT_REGROW);
    double time = next_ignition(world, 1, 30).time;
    assert_between(time, 22, 22 + desc.spread_interval);
    assert_exactly(next_ignition(loaded, 1, 30).time, time);
}

TEST(a_budget_ends_the_front_and_leaves_its_plants_to_another_fire) {
    assert_exactly(burn_out(make_row("", ", 'budget': 2", "")), 2);
    sward_world *world =
        make_world("{'rate': 1, 'world': {'max': [20, 20]}, 'species': {'s': {'spread_speed': 1}}, "
                   "'plants': [{'species': 's', 'grid': 0.5}], 'fires': [{'position': [5, 10], "
                   "'budget': 100}]}");
    assert_exactly(burn_out(world), 100);
    assert_between(metric(world, "fire_reach"), 2.5, 3.2);
    act(world, 0, SWARD_ACT_IGNITE);
    assert_exactly(burn_out(world), 1600);
}

TEST(a_new_speed_applies_to_the_ignitions_that_are_due) {
    sward_world *world = make_row("", "", "");
    step_until(world, 6);
    sward_species_desc desc = species_of(world);
    desc.spread_speed.constant = 0.4;
    assert_ok(sward_species_update(world, &desc, &last_error));
    assert_near(next_ignition(world, 1, 7.5).time, 7, 1e-4);
    desc = species_of(world);
    desc.spread_speed.constant = 0;
    desc.spread_radius = 0;
    assert_ok(sward_species_update(world, &desc, &last_error));
    assert_exactly(burn_out(world), 2);
}

#define TWO_PATCHES                                                                              \
    "{'rate': 2, 'world': {'max': [40, 10]}, 'species': {'s': {'spread_speed': 1}}, 'plants': [" \
    "{'name': 'west', 'species': 's', 'grid': 0.5, 'area': {'rect': [0, 0, 20, 10]}}, "          \
    "{'name': 'east', 'species': 's', 'grid': 0.5, 'area': {'rect': [20, 0, 40, 10]}}], "        \
    "'fires': [{'position': [21, 5]}]}"

TEST(removing_a_patch_leaves_the_rest_of_the_front_as_it_was) {
    sward_world *whole = make_world(TWO_PATCHES), *half = make_world(TWO_PATCHES);
    step_until(whole, 6), step_until(half, 6);
    assert_ok(sward_plants_remove(half, (sward_patch_id){0}, &last_error));
    assert_exactly(next_ignition(half, 1599, 30).time, next_ignition(whole, 1599, 30).time);
    assert_exactly(metric(half, "burnt"), 800);
}

TEST(a_front_keeps_its_source_while_many_other_fires_come_and_go) {
    sward_world *world = make_row(
        "", ", 'start': 2}, {'position': [50, 50], 'repeat': {'count': [40, 1, 1], 'delay': 0.2}",
        "");
    assert_cause(next_ignition(world, 2, 23), SWARD_LIST_FIRES, 0, 77);
}

TEST(a_front_resumes_from_a_save_or_a_checkpoint_and_is_in_the_state_hash) {
    sward_world *world = make_row("", "", ""), *loaded = make_row("", "", "");
    step_until(world, 9.5);
    uint64_t due = sward_state_hash(world);
    copy_world(loaded, world);
    assert_ok(sward_checkpoint_take(world, 0, &last_error));
    act(world, 1, SWARD_ACT_EXTINGUISH);
    assert_int_not_equal(sward_state_hash(world), due);
    assert_ok(sward_checkpoint_restore(world, 0, &last_error));
    assert_int_equal(sward_state_hash(world), due);
    assert_int_equal(sward_state_hash(loaded), due);
    assert_int_equal(step_and_hash_frames(world, 30), step_and_hash_frames(loaded, 30));
    assert_exactly(metric(loaded, "ignited"), 3);
}

/* A field in a wind of 50 km/h, with more keys for its plants and for the scene. */
static double reach_across(const char *plants, const char *scene) {
    sward_world *world = make_world(
        "{'version': 2, 'rate': 1, 'world': {'max': [60, 16]}, 'wind': {'speed': 13.9}, "
        "'species': {'s': {'spread_speed': 'natural_grass', 'wind_shift': 1}, "
        "'rolled': {'ignition_chance': 0.8, 'spread_interval': 0.5}}, "
        "'plants': [{'species': 's', 'density': 8%s}], 'fires': [{'position': [2, 8]}]%s}",
        plants, scene);
    burn_out(world);
    return fire_extent(world, 0);
}

#define GAP(width) ", 'exclude': [{'line': [[30, -5], [30, 25]], 'width': " #width "}]"
#define WALL(height, length)                                                       \
    ", 'bodies': [{'shape': 'box', 'mass': 0, 'size': [0.1, " #height ", " #length \
    "], 'position': [30, 8]}]"

TEST(a_road_of_6_m_stops_the_fire_and_so_does_any_gap_wider_than_the_reach) {
    assert_between(reach_across(GAP(6), ""), 26, 27);
    assert_between(reach_across(GAP(1.01), ""), 29, 29.5);
    assert_between(reach_across(GAP(0.7), ""), 59, 60);
}

TEST(a_wall_stops_the_fire_unless_it_is_low_or_has_an_end) {
    assert_between(reach_across("", WALL(3, 20)), 29, 30.05);
    assert_between(reach_across("", WALL(0.2, 20)), 59, 60);
    assert_between(reach_across("", WALL(3, 10)), 59, 60);
}

TEST(a_wall_that_is_built_in_the_way_cancels_an_ignition) {
    sward_world *world = make_row("", "", "");
    step_until(world, 9);
    sward_body_desc wall = sward_body_defaults();
    wall.shape = SWARD_BODY_BOX;
    wall.mass = 0;
    wall.size = (sward_vec3){0.1, 4, 4};
    wall.position = (sward_vec3){10.5, 2, 10};
    assert_ok(sward_body_add(world, &wall, NULL, &last_error));
    assert_exactly(burn_out(world), 1);
}

TEST(ground_that_is_still_wet_stops_the_fire_and_ground_that_has_dried_does_not) {
    assert_between(
        reach_across("",
                     ", 'rain': [{'position': [40, 8], 'radius': 15, 'end': 1, 'dry_time': 1e4}]"),
        25, 35);
    assert_between(
        reach_across("",
                     ", 'rain': [{'position': [40, 8], 'radius': 15, 'end': 1, 'dry_time': 2}]"),
        59, 60);
}

TEST(fire_passes_between_the_two_models_and_through_bodies) {
    assert_between(
        reach_across(
            GAP(6) "}, {'species': 'rolled', 'density': 8, 'area': {'rect': [27, 0, 33, 16]}", ""),
        59, 60);
    assert_between(reach_across(GAP(6),
                                ", 'bodies': [{'shape': 'box', 'mass': 0, 'size': [6, 0.2, 2], "
                                "'position': [30, 8], 'fuel': {'ignition_chance': 1}}]"),
                   59, 60);
}

TEST(regrown_plants_burn_again) {
    sward_world *world = make_row(", 'regrow_time': 2", "", "");
    assert_near(tally_events(world, SWARD_EVENT_IGNITE, SWARD_LIST_PLANTS, 0, 25).last.time, 20,
                1e-4);
}

#define SPECIES(keys) "{'species': {'s': {" keys "}}}"

TEST(a_bad_curve_is_refused_at_its_place) {
    assert_refused(try_scene(SPECIES("'spread_speed': 'natural'")), "natural_grass");
    assert_refused(try_scene(SPECIES("'spread_speed': 0")), "0 is out of range");
    assert_refused(try_scene(SPECIES("'spread_speed': []")), "[[wind, value], ...]");
    assert_refused(try_scene(SPECIES("'spread_speed': [1, 2]")), "[wind in m/s, value]");
    assert_refused(try_scene(SPECIES("'spread_speed': [[5, 1], [5, 2]]")),
                   "in order of rising wind");
    assert_refused(try_scene(SPECIES("'spread_shape': 'cut_grass'")), "expected a number");
    assert_refused(try_scene(SPECIES("'spread_shape': [[0, 0.5]]")), "0.5 is out of range");
    assert_refused(try_scene(SPECIES("'fuel_moisture': 6")), "6 is out of range");

    sward_world *world = make_row("", "", "");
    sward_species_desc desc = species_of(world);
    desc.spread_speed.named = SWARD_CURVE_CUT_GRASS;
    assert_refused(sward_species_update(world, &desc, &last_error), "keep one");
    desc.spread_speed = (sward_wind_curve){.count = 2};
    assert_refused(sward_species_update(world, &desc, &last_error), "no points");
}

static void append_warning(void *text, const char *warning) {
    snprintf((char *)text + strlen(text), 256, "%s\n", warning);
}

static const char *warnings_for(const char *species, double density) {
    static char text[1024];
    text[0] = '\0';
    sward_world *world =
        make_world("{'world': {'max': [20, 20]}, 'species': {'s': {%s}}, "
                   "'plants': [{'species': 's', 'density': %g}], 'fires': [{'position': [9, 9]}]}",
                   species, density);
    assert_ok(sward_world_warnings(world, append_warning, text, &last_error));
    return text;
}

TEST(check_warns_of_a_front_that_will_not_do_as_asked) {
    assert_string_equal(
        warnings_for("'spread_speed': 1, 'ignition_chance': 0.001, 'burn_time': 0.1", 4), "");
    assert_contains(warnings_for("'spread_speed': 1", 2.5), "may fall short of its spread_speed");
    assert_contains(warnings_for("'spread_speed': 1", 1), "cannot carry fire");
    assert_contains(warnings_for("'spread_speed': 1, 'spread_radius': 20", 4), "slow to run");
    assert_contains(warnings_for("'spread_speed': 'cut_grass', 'curing': 0.1", 4),
                    "cannot carry fire");
    assert_contains(warnings_for("'spread_speed': 1, 'curing': 0.5", 4), "does nothing unless");
    assert_contains(warnings_for("'spread_shape': 2", 4), "does nothing without");
}

/* Each field gets the warning if, and only if, its fire is well ahead of the front after 12 s. */
TEST(check_warns_of_rolls_that_outrun_the_front) {
    static const struct {
        const char *species;
        double density;
        bool outruns;
    } others[] = {{"'base': 'flower'", 1.5, true},
                  {"'base': 'tree'", 0.06, true},
                  {"'base': 'flower'", 0.1, false},
                  {"'base': 'flower', 'ignition_chance': 0.01", 1.5, false},
                  {"'base': 'flower', 'spread_speed': 1.3", 1.5, false}};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        sward_world *world = make_world(
            "{'rate': 5, 'world': {'max': [40, 20]}, 'wind': {'speed': 6}, 'species': {'hay': "
            "{'spread_speed': 1.3}, 'other': {%s}}, 'plants': [{'species': 'hay', 'density': 6}, "
            "{'species': 'other', 'density': %g}], 'fires': [{'position': [2, 10], 'radius': 2}]}",
            others[i].species, others[i].density);
        char text[1024] = "";
        assert_ok(sward_world_warnings(world, append_warning, text, &last_error));
        assert_int_equal(strstr(text, "may outrun its spread_speed") != NULL, others[i].outruns);
        step_until(world, 12);
        assert_int_equal(metric(world, "fire_reach") > 2 + 1.2 * 1.3 * 12, others[i].outruns);
    }
}
