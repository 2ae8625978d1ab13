/* Searches, trunks, cutters, brands and acts among tiled plants, against an untiled twin that lists
 * the same plants, and so has the same ids and random numbers. */
#include "plants/tiles/stand_in.h"
#include "support/events.h"
#include "support/failing_allocator.h"
#include "world/world.h"

/* A hilly wood of 64 m by 48 m, which is not at the origin. %s is more of the scene. */
#define WOOD                                                                               \
    "{'version': 2, 'world': {'min': [-32, 96], 'max': [32, 144]}, 'wind': {'speed': 6},"  \
    " 'terrain': {'hills': {'height': 3, 'wavelength': 30}},"                              \
    " 'species': {'oak': {'base': 'tree', 'fall_as_body': true, 'ignition_chance': 0},"    \
    "  'birch': {'base': 'tree', 'height': 4, 'trunk_radius': 0.1, 'ignition_chance': 0}," \
    "  'straw': {'base': 'grass_medium', 'burn_time': 0.5, 'spread_radius': 0.05,"         \
    "   'ignition_chance': 1, 'embers': {'rate': 4, 'distance': 15, 'chance': 0.6}}} %s}"

#define MAX_PLANTS 8192

typedef enum WorldKind {
    TWIN,
    UNSEEN,
    SEEN,
    WORLD_KINDS
} WorldKind;

static uint64_t draws;

static double draw(double low, double high) {
    return low + (high - low) * random_unit(11, draws++);
}

static sward_vec3 draw_point(void) {
    return (sward_vec3){draw(-36, 36), draw(-1, 7), draw(92, 148)};
}

static sward_area circle(double x, double z, double radius) {
    return (sward_area){SWARD_AREA_CIRCLE, .circle = {x, z, radius}};
}

static void add_twin(sward_world *twin, const sward_world *tiled, sward_patch patch,
                     const char *name) {
    static float x[MAX_PLANTS], y[MAX_PLANTS], z[MAX_PLANTS], scale[MAX_PLANTS];
    static const char *species[MAX_PLANTS];
    assert_in_range(patch.count, 1, MAX_PLANTS);
    for (uint32_t i = 0; i < patch.count; i++) {
        sward_plant_info info = sward_plant_info_defaults();
        assert_ok(sward_plant_info_get(tiled, patch.first_id + i, &info, &last_error));
        x[i] = (float)info.root.x;
        y[i] = (float)info.root.y;
        z[i] = (float)info.root.z;
        scale[i] = (float)info.scale;
        species[i] = sward_species_get(tiled, info.species)->name;
    }
    sward_plants_desc desc = sward_plants_defaults();
    desc.name = name;
    desc.positions = (sward_plant_list){patch.count, x, y, z, scale, .species = species};
    assert_ok(sward_plants_add(twin, &desc, NULL, &last_error));
}

/* The straw is patch 0, and the trees are patch 1. */
static void plant_wood(sward_world *world, sward_patch patches[2]) {
    sward_plants_desc straw = sward_plants_defaults(), trees = straw;
    straw.name = straw.species = "straw";
    straw.density = 2;
    straw.tile = 8;
    trees.name = "trees";
    trees.mix = (sward_species_weight[]){{"oak", 1}, {"birch", 2}};
    trees.mix_count = 2;
    trees.density = 0.0625;
    trees.tile = 16;
    assert_ok(sward_plants_add(world, &straw, &patches[0], &last_error));
    assert_ok(sward_plants_add(world, &trees, &patches[1], &last_error));
}

static void make_woods(sward_world *worlds[WORLD_KINDS], const char *more) {
    sward_patch patches[2];
    for (WorldKind kind = TWIN; kind < WORLD_KINDS; kind++) {
        worlds[kind] = make_world(WOOD, more);
        if (kind != TWIN)
            plant_wood(worlds[kind], patches);
    }
    add_twin(worlds[TWIN], worlds[UNSEEN], patches[0], "straw");
    add_twin(worlds[TWIN], worlds[UNSEEN], patches[1], "trees");
    sward_view_desc view = sward_view_defaults();
    view.position = (sward_vec3){0, 0, 120};
    view.radius = 50;
    assert_ok(sward_view_add(worlds[SEEN], &view, NULL, &last_error));
}

static size_t act_in(sward_world *world, sward_act act, sward_area area) {
    sward_act_desc desc = sward_act_defaults();
    desc.act = act;
    size_t affected;
    assert_ok(sward_plants_act_in_area(world, &desc, area, &affected, &last_error));
    return affected;
}

static void act_in_all(sward_world *worlds[WORLD_KINDS], sward_act act, sward_area area) {
    size_t expected = act_in(worlds[TWIN], act, area);
    assert_true(expected > 0);
    assert_int_equal(act_in(worlds[UNSEEN], act, area), expected);
    assert_int_equal(act_in(worlds[SEEN], act, area), expected);
}

/* The order of events at one instant follows the rows of untiled plants, so they are summed. */
static uint64_t hash_events(const sward_world *world, size_t counts[]) {
    uint64_t sum = 0;
    sward_event event = sward_event_defaults();
    for (size_t i = 0; sward_event_at(world, i, &event); i++) {
        uint64_t hash = random_key(random_key(event.type, event.id), event.other_id);
        HASH_FOLD(hash, event.time);
        HASH_FOLD(hash, event.position);
        sum += mix64(hash);
        counts[event.type] += event.table == SWARD_LIST_PLANTS ||
                              event.other_table == SWARD_LIST_PLANTS ||
                              event.type == SWARD_EVENT_SCORCH;
    }
    return sum;
}

typedef struct EventCounts {
    size_t of[SWARD_EVENT_EMBER_LAND + 1]; /* scorches, and those in which a plant takes part */
} EventCounts;

static EventCounts play_alike(sward_world *worlds[WORLD_KINDS], int frames) {
    EventCounts counts[WORLD_KINDS] = {0};
    for (int frame = 0; frame < frames; frame++) {
        uint64_t hashes[WORLD_KINDS];
        for (WorldKind kind = TWIN; kind < WORLD_KINDS; kind++) {
            sward_world *world = worlds[kind];
            step(world, 1);
            hashes[kind] =
                hash_events(world, counts[kind].of) +
                sward_table_hash(&world->bodies.rows.table,
                                 sward_table_hashed_columns(&world->bodies.rows.table),
                                 &world->jobs) +
                sward_table_hash(&world->walkers.table,
                                 sward_table_hashed_columns(&world->walkers.table), &world->jobs);
            assert_int_equal(hashes[kind], hashes[TWIN]);
        }
        assert_int_equal(sward_state_hash(worlds[UNSEEN]), sward_state_hash(worlds[SEEN]));
    }
    return counts[UNSEEN];
}

typedef struct Answers {
    uint64_t hash;
    size_t found, nearest, hits, partly_seen, flames;
} Answers;

static void ask_for_plants(const sward_world *world, Answers *answers) {
    sward_species_id species;
    assert_ok(
        sward_species_find(world, draw(0, 1) < 0.5 ? "birch" : "straw", &species, &last_error));
    sward_plant_filter filter = sward_plant_filter_defaults();
    filter.species = &species;
    filter.species_count = draw(0, 1) < 0.3;
    filter.only = draw(0, 1) < 0.5 ? 0 : (int32_t)draw(0, 64);
    sward_vec3 from = draw_point(), to = draw_point(), size = {draw(0, 40), 2, 3};
    double radius = draw(0, 1) < 0.05 ? 100 : draw(0, 4), yaw = draw(0, 360);
    static uint32_t ids[3][MAX_PLANTS];
    size_t counts[3];
    assert_ok(sward_plants_in_circle(world, vec3_xz(from), radius, &filter, ids[0], MAX_PLANTS,
                                     &counts[0], &last_error));
    assert_ok(sward_plants_in_box(world, from, size, yaw, &filter, ids[1], MAX_PLANTS, &counts[1],
                                  &last_error));
    assert_ok(sward_plants_in_capsule(world, (sward_segment){from, to}, radius, &filter, ids[2],
                                      MAX_PLANTS, &counts[2], &last_error));
    for (size_t query = 0; query < 3; query++)
        for (size_t i = 0; i < counts[query]; i++, answers->found++)
            HASH_FOLD(answers->hash, ids[query][i]);

    uint32_t id;
    sward_vec2 point = {from.x * (draw(0, 1) < 0.1 ? 50 : 1), from.z};
    assert_ok(sward_plant_nearest(world, point, draw(0, 1) < 0.5 ? SWARD_NEVER : radius, &filter,
                                  &id, &last_error));
    if (id == SWARD_NO_PLANT)
        return;
    sward_plant_info info = sward_plant_info_defaults();
    assert_ok(sward_plant_info_get(world, id, &info, &last_error));
    HASH_FOLD(answers->hash, id);
    HASH_FOLD_RANGE(answers->hash, info.species, info.wetness);
    answers->nearest++;
    answers->flames += sward_flame_at(world, info.root, 0.1);
}

static void ask_along_a_line(const sward_world *world, Answers *answers) {
    sward_segment line = {draw_point(), draw_point()};
    line.to.x = draw(0, 1) < 0.1 ? line.from.x : line.to.x;
    double seen = sward_visibility(world, line);
    sward_cast_hit hit = sward_cast_hit_defaults();
    assert_ok(
        sward_cast_sphere(world, line, draw(0, 1) < 0.5 ? 0 : draw(0, 1), NULL, &hit, &last_error));
    HASH_FOLD(answers->hash, seen);
    HASH_FOLD(answers->hash, hit.id);
    HASH_FOLD(answers->hash, hit.point);
    answers->partly_seen += seen > 0 && seen < 1;
    answers->hits += hit.table == SWARD_LIST_PLANTS;
}

static Answers answer_alike(sward_world *worlds[WORLD_KINDS]) {
    Answers answers[WORLD_KINDS] = {0};
    uint64_t first_draw = draws;
    size_t awake = worlds[UNSEEN]->plants.tiles.awake.count;
    for (WorldKind kind = TWIN; kind < WORLD_KINDS; kind++) {
        draws = first_draw;
        for (int i = 0; i < TRIALS(400); i++) {
            ask_for_plants(worlds[kind], &answers[kind]);
            ask_along_a_line(worlds[kind], &answers[kind]);
        }
        assert_memory_equal(&answers[kind], &answers[TWIN], sizeof(Answers));
    }
    assert_int_equal(worlds[UNSEEN]->plants.tiles.awake.count, awake);
    assert_true(answers[TWIN].found > 1000 && answers[TWIN].nearest > 20);
    assert_true(answers[TWIN].hits > 5 && answers[TWIN].partly_seen > 5);
    return answers[TWIN];
}

TEST(queries_sight_and_casts_are_alike_in_untouched_awake_and_sleeping_tiles) {
    sward_world *worlds[WORLD_KINDS];
    make_woods(worlds, "");
    const Tiles *tiles = &worlds[UNSEEN]->plants.tiles;
    answer_alike(worlds);
    assert_int_equal(tiles->awake.count + tiles->asleep.count, 0);

    act_in_all(worlds, SWARD_ACT_CUT, circle(-20, 108, 9));
    act_in_all(worlds, SWARD_ACT_BREAK, circle(-14, 114, 8));
    act_in_all(worlds, SWARD_ACT_WET, circle(-20, 130, 5));
    act_in_all(worlds, SWARD_ACT_IGNITE, circle(20, 132, 9));
    play_alike(worlds, 5);
    assert_true(answer_alike(worlds).flames > 0);

    act_in_all(worlds, SWARD_ACT_EXTINGUISH, (sward_area){.kind = SWARD_AREA_WORLD});
    for (int second = 0; second < 60 && tiles->awake.count > 0; second++)
        play_alike(worlds, 60);
    assert_true(tiles->awake.count == 0 && tiles->asleep.count > 10);
    answer_alike(worlds);
    act_in_all(worlds, SWARD_ACT_REGROW, (sward_area){.kind = SWARD_AREA_WORLD});
    play_alike(worlds, 200);
    answer_alike(worlds);
}

TEST(bodies_walkers_and_shots_meet_trunks_without_waking_a_tile) {
    sward_world *worlds[WORLD_KINDS];
    make_woods(worlds,
               ", 'bodies': [{'shape': 'sphere', 'radius': 0.8, 'position': [-30, 99], 'above': 1,"
               "  'velocity': [12, 0, 1], 'repeat': {'count': [1, 1, 14], 'step': [0, 0, 3]}}],"
               " 'walkers': [{'position': [30, 98], 'speed': 4, 'route': [[-30, 98]],"
               "  'repeat': {'count': [1, 1, 20], 'step': [0, 0, 2]}}],"
               " 'projectiles': [{'position': [-31, 98], 'above': 3, 'velocity': [90, 0, 0],"
               "  'repeat': {'count': [1, 1, 40], 'step': [0, 0, 1]}}]");
    EventCounts counts = play_alike(worlds, 300);
    assert_true(counts.of[SWARD_EVENT_IMPACT] > 3 && counts.of[SWARD_EVENT_HIT] > 3);
    assert_int_equal(worlds[UNSEEN]->plants.tiles.awake.count, 0);

    /* The caches still hold the trunks that now fall, and whose tiles then sleep. */
    act_in_all(worlds, SWARD_ACT_CUT, circle(0, 120, 16));
    play_alike(worlds, 400);
    assert_int_equal(worlds[UNSEEN]->plants.tiles.awake.count, 0);
}

TEST(cutters_brands_and_random_fires_wake_only_what_they_change) {
    sward_world *worlds[WORLD_KINDS];
    make_woods(worlds,
               ", 'cutters': [{'path': [[0, -34, 97], [2, 34, 143]], 'radius': 1.5, 'end': 2},"
               " {'path': [[0, -34, 140], [1, 34, 140]], 'radius': 3, 'species': 'oak'}]");
    assert_true(play_alike(worlds, 120).of[SWARD_EVENT_CUT] > 400);
    play_alike(worlds, 200);
    assert_int_equal(worlds[UNSEEN]->plants.tiles.awake.count, 0);

    sward_fire_desc fires = sward_fire_defaults();
    fires.count = 12;
    fires.radius = 0.2;
    for (WorldKind kind = TWIN; kind < WORLD_KINDS; kind++)
        assert_ok(sward_fire_add(worlds[kind], &fires, NULL, &last_error));
    assert_int_equal(worlds[UNSEEN]->plants.tiles.awake.count, 0);
    assert_true(play_alike(worlds, 30).of[SWARD_EVENT_IGNITE] >= 12);
    act_in_all(worlds, SWARD_ACT_IGNITE, circle(-24, 125, 5));
    EventCounts counts = play_alike(worlds, 400);
    assert_in_range(counts.of[SWARD_EVENT_EMBER_LAND], 10, MAX_PLANTS);
}

TEST(burning_tiled_plants_scorch_a_walker) {
    sward_world *worlds[WORLD_KINDS];
    make_woods(worlds, ", 'walkers': [{'position': [-4, 116], 'radius': 0.6,"
                       "  'repeat': {'count': [4, 1, 4], 'step': [2, 0, 2]}}]");
    assert_int_equal(play_alike(worlds, 10).of[SWARD_EVENT_SCORCH], 0);
    act_in_all(worlds, SWARD_ACT_IGNITE, circle(0, 120, 7));
    assert_true(play_alike(worlds, 30).of[SWARD_EVENT_SCORCH] > 0);
}

static uint32_t nearest_of(const sward_world *world, const char *name, double x, double z) {
    sward_species_id species;
    assert_ok(sward_species_find(world, name, &species, &last_error));
    sward_plant_filter filter = sward_plant_filter_defaults();
    filter.species = &species;
    filter.species_count = 1;
    uint32_t id;
    assert_ok(
        sward_plant_nearest(world, (sward_vec2){x, z}, SWARD_NEVER, &filter, &id, &last_error));
    return id;
}

static void assert_linked(const sward_world *world, uint32_t id) {
    sward_body_id body;
    uint32_t plant;
    assert_true(sward_plant_body(world, id, &body) && sward_body_plant(world, body, &plant));
    assert_int_equal(plant, id);
}

TEST(a_fallen_tree_and_its_body_stay_linked_while_its_tile_sleeps) {
    sward_world *world = make_world(WOOD, ""), *loaded = make_world(WOOD, "");
    sward_patch patches[2];
    plant_wood(world, patches);
    uint32_t first = nearest_of(world, "oak", -20, 110), second = nearest_of(world, "oak", 20, 130);
    assert_false(sward_plant_body(world, first, NULL));
    assert_ok(sward_checkpoint_take(world, 0, &last_error));
    assert_ok(sward_plant_act(world, first, SWARD_ACT_CUT, &last_error));
    assert_ok(sward_plant_act(world, second, SWARD_ACT_BREAK, &last_error));
    step_until(world, 4);
    assert_int_equal(world->plants.tiles.awake.count, 0);
    assert_linked(world, first);
    assert_linked(world, second);
    copy_world(loaded, world);
    assert_linked(loaded, first);
    assert_int_equal(step_and_hash_frames(loaded, 30), step_and_hash_frames(world, 30));

    assert_ok(sward_plant_act(world, first, SWARD_ACT_REGROW, &last_error));
    assert_int_equal(count_table_rows(world, "bodies"), 1);
    assert_ok(sward_plants_remove(loaded, patches[0].id, &last_error));
    assert_int_equal(count_table_rows(loaded, "bodies"), 2);
    assert_ok(sward_plants_remove(loaded, patches[1].id, &last_error));
    assert_int_equal(count_table_rows(loaded, "bodies"), 0);
    assert_ok(sward_checkpoint_restore(world, 0, &last_error));
    assert_false(sward_plant_body(world, second, NULL));
}

static bool falls_asleep_after_waking(sward_world *world) {
    bool was_awake = world->bodies.asleep_count == 0;
    step(world, 300);
    return was_awake && world->bodies.asleep_count == 1;
}

TEST(sleeping_bodies_wake_when_tiled_trunks_come_grow_or_go) {
    sward_world *world = make_world(
        "{'version': 2, 'bodies': [{'shape': 'box', 'size': [1, 1, 1], 'position': [20, 20]}]}");
    assert_true(falls_asleep_after_waking(world));
    sward_plants_desc desc = sward_plants_defaults();
    desc.species = "flower";
    desc.grid = 8;
    desc.tile = 16;
    assert_ok(sward_plants_add(world, &desc, NULL, &last_error));
    assert_false(falls_asleep_after_waking(world));
    sward_patch patch;
    desc.species = "tree";
    assert_ok(sward_plants_add(world, &desc, &patch, &last_error));
    assert_true(falls_asleep_after_waking(world));
    assert_true(
        hypot(cell_value(world, "bodies.x", 0) - 20, cell_value(world, "bodies.z", 0) - 20) > 0.6);

    sward_species_id id;
    assert_ok(sward_species_find(world, "tree", &id, &last_error));
    sward_species_desc tree = *sward_species_get(world, id);
    tree.trunk_radius = 2;
    assert_ok(sward_species_update(world, &tree, &last_error));
    assert_true(falls_asleep_after_waking(world));
    assert_true(
        hypot(cell_value(world, "bodies.x", 0) - 20, cell_value(world, "bodies.z", 0) - 20) > 1.8);
    assert_ok(sward_plants_remove(world, patch.id, &last_error));
    assert_true(falls_asleep_after_waking(world));
}

TEST(no_tile_wakes_once_the_most_plants_are_in_memory) {
    sward_world *world =
        make_world("{'version': 2, 'plants': [{'species': 'flower', 'grid': 1, 'tile': 8}]}");
    Table *table = &world->plants.rows.table;
    table->count = SWARD_MAX_PLANTS;
    bool has_woken = sward_tiles_wake_plant(&world->plants, &world->memory, 0);
    table->count = 0;
    assert_false(has_woken);
    assert_between((double)sward_world_peak_memory(world), 0, 1e7);
    assert_true(sward_tiles_wake_plant(&world->plants, &world->memory, 0));
}

TEST(an_act_that_runs_out_of_memory_leaves_the_save_and_the_future) {
    for (sward_act act = SWARD_ACT_IGNITE; act <= SWARD_ACT_REGROW; act++) {
        sward_act_desc desc = sward_act_defaults();
        desc.act = act;
        sward_status status = SWARD_OUT_OF_MEMORY;
        long failing = 1;
        for (; status != SWARD_OK; failing++) {
            static AllocationCounter counter;
            counter = (AllocationCounter){.failing = -1};
            sward_host_desc host = host_with(&counter);
            sward_world *world = make_world_with_host(&host, WOOD, ""),
                        *control = make_world(WOOD, "");
            sward_patch patches[2];
            plant_wood(control, patches);
            act_in(control, SWARD_ACT_CUT, circle(0, 120, 3));
            act_in(control, SWARD_ACT_IGNITE, circle(4, 120, 2));
            copy_world(world, control);
            uint64_t save = hash_save(world);
            fail_allocation(&counter, failing);
            status = sward_plants_act_in_area(world, &desc, circle(0, 120, 10), NULL, &last_error);
            stop_failing(&counter);
            assert_int_equal(hash_save(world) == save, status != SWARD_OK);
            assert_int_equal(step_and_hash_frames(world, 3) == step_and_hash_frames(control, 3),
                             status != SWARD_OK);
            destroy_test_worlds();
        }
        assert_true(failing > 2);
    }
}

/* The grass takes 4,096,000,000 ids, so those of the oaks are near the limit. */
#define PRAIRIE                                                                               \
    "{'version': 2, 'world': {'max': [32000, 32000]},"                                        \
    " 'species': {'oak': {'base': 'tree', 'fall_as_body': true}},"                            \
    " 'plants': [{'species': 'grass_medium', 'density': 4, 'tile': 100},"                     \
    "  {'species': 'oak', 'scale': 1, 'grid': 10, 'tile': 40, 'area': {'circle': [100, 100, " \
    "50]}}] %s}"

TEST(an_act_on_more_than_a_world_can_hold_awake_is_refused) {
    sward_world *world = make_world(PRAIRIE, "");
    const sward_area everywhere = {.kind = SWARD_AREA_WORLD};
    sward_act_desc desc = sward_act_defaults();
    desc.act = SWARD_ACT_CUT;
    assert_refused(sward_plants_act_in_area(world, &desc, everywhere, NULL, &last_error),
                   "hold awake");
    static uint32_t ids[3000];
    for (uint32_t i = 0; i < COUNT_OF(ids); i++)
        ids[i] = i * 40000;
    assert_refused(sward_plants_act(world, &desc, ids, COUNT_OF(ids), NULL, &last_error),
                   "hold awake");
    assert_int_equal(world->plants.tiles.awake.count, 0);

    /* These reach everywhere too, but need only what has changed. */
    size_t cut = act_in(world, SWARD_ACT_CUT, circle(31000, 31000, 5));
    assert_within_percent((double)cut, 4 * PI * 25, 20);
    step_until(world, 3);
    sward_plant_filter filter = sward_plant_filter_defaults();
    filter.only = SWARD_ONLY_CUT;
    size_t count;
    assert_ok(sward_plants_in_circle(world, (sward_vec2){0, 0}, 50000, &filter, NULL, 0, &count,
                                     &last_error));
    assert_int_equal(count, cut);
    assert_int_equal(act_in(world, SWARD_ACT_EXTINGUISH, everywhere), 0);
    assert_int_equal(act_in(world, SWARD_ACT_REGROW, everywhere), cut);
}

TEST(ids_of_32_bits_survive_contacts_events_and_saves) {
    sward_world *world = make_world(PRAIRIE, ", 'bodies': [{'shape': 'sphere', 'radius': 0.5, "
                                             "'position': [102, 105], 'velocity': [9, 0, 0]}]");
    sward_world *loaded = make_world(PRAIRIE, "");
    uint32_t oak = nearest_of(world, "oak", 105, 105);
    assert_true(oak > 4096000000u);
    sward_cast_hit hit = sward_cast_hit_defaults();
    assert_ok(sward_cast_ray(world, (sward_segment){{104, 2, 105}, {130, 2, 105}}, NULL, &hit,
                             &last_error));
    assert_int_equal(hit.id, oak);
    while (world->events.table.count == 0 && sward_world_time(world) < 1)
        step(world, 1);
    sward_event event = sward_event_defaults();
    assert_true(sward_event_at(world, 0, &event));
    assert_cause(event, SWARD_LIST_PLANTS, oak, 0);
    copy_world(loaded, world);
    assert_int_equal(sward_state_hash(loaded), sward_state_hash(world));

    sward_act_desc desc = sward_act_defaults();
    desc.act = SWARD_ACT_CUT;
    desc.cause_table = SWARD_LIST_PLANTS;
    desc.cause_id = oak;
    assert_ok(sward_plants_act(world, &desc, &oak, 1, NULL, &last_error));
    copy_world(loaded, world);
    assert_linked(loaded, oak);
    assert_cause(tally_events(loaded, SWARD_EVENT_CUT, SWARD_LIST_PLANTS, oak, 2).first,
                 SWARD_LIST_PLANTS, oak, 0);

    desc.cause_table = SWARD_LIST_BODIES;
    assert_refused(sward_plants_act(world, &desc, &oak, 1, NULL, &last_error), "cause_id");
    assert_refused(sward_plant_act(world, 4096000000u, SWARD_ACT_CUT, &last_error),
                   "id 4096000000 is a spot");
    assert_refused(sward_plant_act(world, 4200000000u, SWARD_ACT_CUT, &last_error),
                   "id 4200000000 has never");
}
