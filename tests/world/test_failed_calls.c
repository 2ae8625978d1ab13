/* A call that fails leaves the world as it was: the same save, the same ids and the same future.
 * Each kind of call has each of its allocations fail in turn. */
#include "land/mask.h"
#include "plants/patch_fields.h"
#include "plants/tiles/views.h"
#include "support/failing_allocator.h"
#include "support/geometries.h"
#include "support/random_world.h"
#include "world/acts.h"
#include "world/entity_type.h"
#include "world/users.h"

/* Has one or more of everything, with overlapping forests, a crate asleep beside a wall, a fire and
 * shots in flight. Eight named probes fill their map, so that a ninth makes it grow. */
#define BUSY_SCENE                                                                                \
    "{'rate': 10, 'world': {'max': [40, 40]}, 'wind': {'speed': 3}, "                             \
    "'rivers': [{'from': [34, 0], 'to': [36, 40]}], 'crossings': [{'position': [35, 20]}], "      \
    "'forests': [{'polygon': [[2, 25], [12, 25], [8, 36]]}, {'polygon': [[6, 24], [19, 27], [9, " \
    "38]]}], "                                                                                    \
    "'plants': [{'name': 'lawn', 'species': 'grass_small', 'count': 200}], "                      \
    "'shelters': [{'shape': 'box', 'size': [1, 2, 3], 'position': [6, 5], 'solid': true}], "      \
    "'bodies': [{'shape': 'box', 'size': [1, 1, 1], 'position': [5, 5]}], "                       \
    "'walkers': [{'position': [2, 15], 'route': [[30, 15]]}], "                                   \
    "'wind_zones': [{'type': 'radial', 'position': [20, 30], 'radius': 3}], "                     \
    "'benders': [{'position': [20, 9]}], 'explosions': [{'position': [25, 30], 'time': 9}], "     \
    "'views': [{'position': [20, 9]}], "                                                          \
    "'cutters': [{'position': [20, 20], 'species': ['tree', 'grass_small']}], "                   \
    "'fires': [{'position': [8, 28], 'radius': 9}], 'rain': [{'position': [25, 3], 'radius': "    \
    "2}], "                                                                                       \
    "'projectiles': [{'name': 'volley', 'position': [0, 9, 20], 'velocity': [1, 40, 0], "         \
    "'repeat': {'count': [3, 1, 1], 'step': [1, 0, 0]}}], 'probes': [{'position': [8, 28]}]}"

/* Has nothing that would have allocated an optional column of the plants. */
#define BARE_SCENE                                                                             \
    "{'rate': 10, 'world': {'max': [40, 40]}, 'rivers': [{'from': [34, 0], 'to': [36, 40]}], " \
    "'plants': [{'species': 'grass_small', 'count': 200}]}"

/* Makes a copy of `source` with no spare capacity, and with a checkpoint that shares its
 * descriptions, so that a call allocates all that it ever can. */
static sward_world *tight_copy(const sward_world *source, AllocationCounter *counter) {
    sward_host_desc host = host_with(counter);
    sward_world_desc empty = sward_world_defaults();
    sward_world *world;
    assert_ok(sward_world_create(&empty, &host, &world, &last_error));
    copy_world(world, source);
    assert_ok(sward_checkpoint_take(world, 0, &last_error));
    return world;
}

/* Hashes the next frames, and then the save, which holds every list's next id. */
static uint64_t hash_future(sward_world *world) {
    uint64_t frames = step_and_hash_frames(world, 3);
    return sward_run_hash(frames, hash_save(world));
}

/* Returns the future of a copy of `source`, after `call` if that is not NULL. */
static uint64_t expected_future(const sward_world *source, const Call *call) {
    AllocationCounter counter = {0};
    sward_world *world = tight_copy(source, &counter);
    if (call)
        assert_ok(sward_call_invoke(world, call, &last_error));
    uint64_t future = hash_future(world);
    sward_world_destroy(world);
    return future;
}

/* Fails each allocation of a call in turn, and returns how many there are. After a failure, the
 * world alternately goes on without the call, and makes it again. */
static long fail_each_allocation(const sward_world *source, const Call *call) {
    const uint64_t futures[] = {expected_future(source, NULL), expected_future(source, call)};
    for (long trial = 0;; trial++) {
        long failing = trial / 2 + 1;
        bool retries = trial % 2;
        AllocationCounter counter = {0};
        sward_world *world = tight_copy(source, &counter);
        uint64_t save = hash_save(world), hash = sward_world_hash(world);
        fail_allocation(&counter, failing);
        sward_status status = sward_call_invoke(world, call, &last_error);
        bool has_failed = stop_failing(&counter);
        assert_int_equal(status, has_failed ? SWARD_OUT_OF_MEMORY : SWARD_OK);

        bool is_same = !has_failed || (hash_save(world) == save && sward_world_hash(world) == hash);
        if (has_failed && retries)
            assert_ok(sward_call_invoke(world, call, &last_error));
        if (!is_same || hash_future(world) != futures[retries || !has_failed])
            fail_at(__FILE__, __LINE__, "verb %d on %s shows that its allocation %ld failed",
                    (int)call->verb, call->fields->name, failing);
        sward_world_destroy(world);
        assert_int_equal(counter.bytes, 0);
        if (!has_failed)
            return failing - 1;
    }
}

static sward_world *busy_world(void) {
    sward_world *world = make_world(BUSY_SCENE);
    for (char name[] = "a"; name[0] < 'a' + 8; name[0]++) {
        sward_probe_desc probe = sward_probe_defaults();
        probe.name = name;
        probe.position = (sward_vec3){1, 1, 1};
        assert_ok(sward_probe_add(world, &probe, NULL, &last_error));
    }
    step(world, 15);
    assert_exactly(cell_value(world, "bodies.asleep", 0), 1);
    assert_true(metric(world, "ignited") > 0 && count_table_rows(world, "projectiles") == 3);
    return world;
}

/* Sets the member of a description that has this role. */
static void set_member(const FieldTable *table, void *desc, FieldRole role, const void *value,
                       size_t size) {
    const Field *field;
    for (size_t i = 0; (field = sward_field_at(table, i)); i++)
        if (field->role == role)
            memcpy((char *)desc + field->offset, value, size);
}

TEST(every_type_of_entity_is_added_updated_and_removed_whole_or_not_at_all) {
    sward_world *busy = busy_world(), *bare = make_world(BARE_SCENE);
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++) {
        const FieldTable *table = sward_entity_types[i]->fields;
        _Alignas(max_align_t) char desc[MAX_DESC_SIZE];
        sward_desc_init(table, desc, table->size);
        assert_ok(sward_entity_describe(busy, sward_entity_types[i], 0, desc, &last_error));
        assert_true(fail_each_allocation(busy, &(Call){VERB_UPDATE, table, .desc = desc}) > 0);
        assert_int_equal(fail_each_allocation(busy, &(Call){VERB_REMOVE, .fields = table}), 0);

        sward_repeat repeat = {{1, 1, 3}, .step = {0, 0, 4}};
        set_member(table, desc, ROLE_NAME, &(const char *){"new"}, sizeof(const char *));
        set_member(table, desc, ROLE_REPEAT, &repeat, sizeof repeat);
        assert_true(fail_each_allocation(busy, &(Call){VERB_ADD, table, .desc = desc}) > 0);
        assert_true(fail_each_allocation(bare, &(Call){VERB_ADD, table, .desc = desc}) > 0);
    }
}

TEST(a_body_gets_fuel_and_is_lit_and_put_out_whole_or_not_at_all) {
    sward_world *world = make_world(BARE_SCENE);
    sward_body_desc barrel = sward_body_defaults();
    barrel.shape = SWARD_BODY_SPHERE;
    barrel.radius = 1;
    barrel.position = (sward_vec3){9, 1, 9};
    assert_ok(sward_body_add(world, &barrel, NULL, &last_error));
    barrel.fuel.given = barrel.explosion.given = true;
    barrel.fuel.burn_time = 0.15;
    const Call calls[] = {{VERB_ADD, &sward_body_fields, .desc = &barrel},
                          {VERB_UPDATE, &sward_body_fields, .desc = &barrel},
                          {VERB_IGNITE, .fields = &sward_body_fields},
                          {VERB_EXTINGUISH, .fields = &sward_body_fields}};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        assert_true(fail_each_allocation(world, &calls[i]) > 0);
        if (calls[i].verb != VERB_ADD)
            assert_ok(sward_call_invoke(world, &calls[i], &last_error));
        step(world, 1);
    }
}

TEST(a_user_is_set_whole_or_not_at_all) {
    UserCall user = {sizeof user, SWARD_LIST_PROJECTILES, 7};
    Call call = {VERB_SET, &sward_user_call_fields, .desc = &user};
    assert_true(fail_each_allocation(busy_world(), &call) > 0);
}

TEST(a_failed_call_on_masks_lines_or_mixes_changes_nothing) {
    sward_world *world = make_world(BARE_SCENE);
    sward_mask_desc mask = sward_mask_defaults();
    mask.bytes = (const uint8_t[]){0, 99, 255, 9};
    mask.byte_count = 4;
    mask.columns = 2;
    assert_true(fail_each_allocation(world, &(Call){VERB_ADD, &sward_mask_fields, .desc = &mask}) >
                0);
    assert_ok(sward_mask_add(world, &mask, NULL, &last_error));
    assert_true(
        fail_each_allocation(world, &(Call){VERB_UPDATE, &sward_mask_fields, .desc = &mask}) > 0);
    assert_int_equal(
        fail_each_allocation(world, &(Call){VERB_REMOVE, .fields = &sward_mask_fields}), 0);

    const sward_area areas[] = {sward_mask_area((sward_mask_id){0}),
                                sward_line_area((const sward_vec2[]){{0, 0}, {9, 9}}, 2, 4)};
    for (size_t i = 0; i < 2; i++) {
        sward_plants_desc plants = sward_plants_defaults();
        plants.mix = (const sward_species_weight[]){{"flower", 1}, {"tree", 1}};
        plants.mix_count = 2;
        *(i == 0 ? &plants.spacing : &plants.grid) = 2;
        plants.area = areas[i];
        plants.exclude = &areas[1 - i];
        plants.exclude_count = 1;
        assert_true(fail_each_allocation(
                        world, &(Call){VERB_ADD, &sward_plants_fields, .desc = &plants}) > 10);
        sward_fire_desc fires = sward_fire_defaults();
        fires.area = areas[i];
        fires.count = 3;
        assert_true(
            fail_each_allocation(world, &(Call){VERB_ADD, &sward_fire_fields, .desc = &fires}) > 3);
    }
}

TEST(a_failed_call_on_plants_or_species_changes_nothing) {
    sward_world *world = busy_world();
    sward_plants_desc plants = sward_plants_defaults();
    plants.species = "grass_small";
    FOR_EACH_VALUE (count, 200, 300) {
        plants.count = (int32_t)count;
        assert_true(fail_each_allocation(
                        world, &(Call){VERB_UPDATE, &sward_plants_fields, .desc = &plants}) > 0);
    }
    plants.name = "new";
    assert_true(
        fail_each_allocation(world, &(Call){VERB_ADD, &sward_plants_fields, .desc = &plants}) > 10);
    fail_each_allocation(world, &(Call){VERB_REMOVE, .fields = &sward_plants_fields});

    sward_species_desc species = sward_species_defaults();
    species.name = "grass_small";
    assert_true(fail_each_allocation(
                    world, &(Call){VERB_UPDATE, &sward_species_fields, .desc = &species}) > 0);
    species.name = "new";
    assert_true(fail_each_allocation(
                    world, &(Call){VERB_ADD, &sward_species_fields, .desc = &species}) > 0);
    fail_each_allocation(world, &(Call){VERB_REMOVE, .fields = &sward_species_fields});
}

TEST(stacked_copies_of_plants_that_will_regrow_are_added_whole_or_not_at_all) {
    sward_world *world = make_world("{'species': {'reed': {'regrow_time': 0.01}}}");
    sward_plants_desc plants = sward_plants_defaults();
    plants.species = "reed";
    plants.positions = (sward_plant_list){
        .count = 1, .x = &(float){9}, .z = &(float){9}, .state = &(uint8_t){SWARD_BROKEN}};
    plants.repeat = (sward_repeat){{1, 2, 1}, .step = {0, 3, 0}};
    assert_true(
        fail_each_allocation(world, &(Call){VERB_ADD, &sward_plants_fields, .desc = &plants}) > 10);
}

TEST(an_act_reaches_all_of_its_plants_or_none) {
    sward_world *world = make_world(
        "{'version': 2, 'rate': 10, 'world': {'max': [20, 20]}, 'species': {"
        "'oak': {'base': 'tree', 'fall_as_body': true, 'regrow_time': 9, 'ignition_chance': 1}}, "
        "'plants': [{'species': 'grass_small', 'count': 100}, {'species': 'oak', 'grid': 7}]}");
    const sward_vec2 corners[] = {{0, 0}, {20, 0}, {20, 20}};
    ActCall act;
    sward_desc_init(&sward_act_call_fields, &act, sizeof act);
    act.is_by_area = true;
    act.area = (sward_area){SWARD_AREA_POLYGON, .polygon = corners, .polygon_count = 3};
    Call call = {VERB_ACT, &sward_act_call_fields, .desc = &act};
    FOR_EACH_VALUE (kind, SWARD_ACT_IGNITE, SWARD_ACT_WET, SWARD_ACT_REGROW, SWARD_ACT_BREAK,
                    SWARD_ACT_IGNITE, SWARD_ACT_CUT, SWARD_ACT_REGROW) {
        act.desc.act = (sward_act)kind;
        assert_true(fail_each_allocation(world, &call) > 2);
        assert_ok(sward_call_invoke(world, &call, &last_error));
    }
}

TEST(a_geometry_is_added_whole_or_not_at_all) {
    sward_world *world = make_world(BARE_SCENE);
    FOR_EACH_VALUE (shape, SWARD_BODY_MESH, SWARD_BODY_HULL) {
        sward_geometry_desc desc = pyramid((sward_body_shape)shape);
        desc.name = shape == SWARD_BODY_MESH ? "mesh" : "hull";
        Call call = {VERB_ADD, &sward_geometry_fields, .desc = &desc};
        assert_true(fail_each_allocation(world, &call) > 1);
        assert_ok(sward_call_invoke(world, &call, &last_error));
    }
    assert_int_equal(
        fail_each_allocation(world, &(Call){VERB_REMOVE, .fields = &sward_geometry_fields}), 0);
}

static sward_forest_desc grove(void) {
    static const sward_vec2 corners[] = {{3, 20}, {14, 22}, {9, 31}};
    sward_forest_desc desc = sward_forest_defaults();
    desc.polygon = (sward_polygon){corners, COUNT_OF(corners)};
    desc.spacing = 2;
    return desc;
}

TEST(a_forest_changes_only_if_the_growth_that_follows_succeeds) {
    sward_world *world = busy_world();
    sward_forest_desc replanted = grove(), thinned = sward_forest_defaults();
    assert_ok(sward_forest_get(world, (sward_forest_id){0}, &thinned, &last_error));
    thinned.porosity = 0.9;
    const Call calls[] = {{VERB_ADD, &sward_forest_fields, .desc = &replanted},
                          {VERB_UPDATE, &sward_forest_fields, .desc = &replanted},
                          {VERB_UPDATE, &sward_forest_fields, .desc = &thinned},
                          {VERB_REMOVE, .fields = &sward_forest_fields}};
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        assert_true(fail_each_allocation(world, &calls[i]) > 0);

    /* Two more forests now wait for their trees, so a failure can come between them. */
    for (int i = 0; i < 2; i++)
        assert_ok(sward_forest_add(world, &replanted, NULL, &last_error));
    assert_true(fail_each_allocation(world, &calls[3]) > 20);
    assert_true(fail_each_allocation(world, &(Call){VERB_GROW, .fields = &sward_forest_fields}) >
                20);
}

/* The other forest's trees move down, so it must copy the grid that it shares with a checkpoint. */
TEST(a_forest_is_removed_only_if_its_trees_can_be_freed) {
    sward_world *world = make_world("{'forests': [{'polygon': [[2, 2], [12, 2], [8, 12]]}, "
                                    "{'polygon': [[82, 82], [92, 82], [88, 92]]}]}");
    assert_true(fail_each_allocation(world, &(Call){VERB_REMOVE, .fields = &sward_forest_fields}) >
                1);
}

TEST(forests_that_cannot_be_planted_change_nothing_and_can_be_removed) {
    sward_world *world = busy_world();
    sward_forest_desc desc = grove();
    sward_forest_id ids[2];
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        assert_ok(sward_forest_add(world, &desc, &ids[i], &last_error));
    world->plants.next_patch_id = MAX_ID;
    uint64_t save = hash_save(world);
    assert_refused(sward_world_step(world, &last_error), "every id");
    assert_refused(sward_forest_update(world, (sward_forest_id){0}, &desc, &last_error),
                   "every id");
    assert_int_equal(hash_save(world), save);
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        assert_ok(sward_forest_remove(world, ids[i], &last_error));
    step(world, 1);
}

TEST(new_gravity_relaunches_every_shot_or_none) {
    sward_world *world = busy_world();
    sward_world_desc desc = sward_world_defaults();
    assert_ok(sward_world_get(world, &desc, &last_error));
    desc.gravity = 3;
    assert_true(
        fail_each_allocation(world, &(Call){VERB_UPDATE, &sward_world_fields, .desc = &desc}) >= 3);
}

TEST(a_failed_change_of_wind_is_not_scheduled) {
    sward_world *world = busy_world();
    sward_wind_desc desc = sward_wind_defaults();
    Call call = {VERB_ADD, &sward_wind_fields, .desc = &desc};
    long failures = 0;
    for (int i = 0; i < 20; i++) {
        failures += fail_each_allocation(world, &call);
        assert_ok(sward_call_invoke(world, &call, &last_error));
    }
    assert_true(failures > 0);
}

TEST(tiled_patches_and_views_are_added_updated_and_removed_whole_or_not_at_all) {
    sward_world *world =
        make_world("{'rate': 10, 'world': {'max': [40, 40]}, 'wind': {'speed': 3},"
                   " 'plants': [{'species': 'grass_medium', 'density': 4, 'tile': 8}],"
                   " 'views': [{'position': [5, 5], 'radius': 6}], 'fires': [{'position': [20, "
                   "20], 'radius': 9}]}");
    step(world, 15);
    assert_true(metric(world, "burning") > 0);
    sward_plants_desc tiled = sward_plants_defaults(), untiled = sward_plants_defaults();
    tiled.species = untiled.species = "tree";
    tiled.spacing = untiled.spacing = 3;
    tiled.tile = 16;
    sward_view_desc view = sward_view_defaults();
    view.position = (sward_vec3){30, 0, 30};
    view.radius = 12;
    const Call calls[] = {{VERB_ADD, &sward_plants_fields, .desc = &tiled},
                          {VERB_ADD, &sward_plants_fields, .desc = &untiled},
                          {VERB_UPDATE, &sward_plants_fields, .desc = &tiled},
                          {VERB_UPDATE, &sward_plants_fields, .desc = &untiled},
                          {VERB_ADD, &sward_view_fields, .desc = &view}};
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        assert_true(fail_each_allocation(world, &calls[i]) > 0);
    assert_int_equal(
        fail_each_allocation(world, &(Call){VERB_REMOVE, .fields = &sward_plants_fields}), 0);
}
