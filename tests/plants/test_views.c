/* Views: which tiles they show, when those are woken, and what hosts learn of them. */
#include "support/failing_allocator.h"
#include "support/worlds.h"

#include "plants/tiles/tiles.h"
#include "world/world.h"

#define SIDE 64 /* tiles of 16 m */
#define LAND \
    "'version': 2, 'rate': 30, 'world': {'max': [1024, 1024]}, 'wind': {'speed': 6, 'gust': 0.3}"
#define GRASS "'plants': [{'species': 'grass_medium', 'density': 3, 'tile': 16}]"
#define ROUTE "'path': [[0, 200, 200], [3, 290, 240], [6, 250, 160]]"

/* It shows enough rows that tiles take several steps to leave, in tiles of uneven sizes. */
#define DRIVE                                                                                   \
    "{" LAND ", 'plants': [{'species': 'grass_medium', 'density': 3, 'tile': 16},"              \
    " {'mix': {'flower': 1, 'grass_large': 2}, 'density': 0.7, 'tile': 24,"                     \
    " 'exclude': [{'circle': [300, 220, 50]}]}, {'species': 'flower', 'count': 100}],"          \
    " 'benders': [{" ROUTE ", 'radius': 4}], 'fires': [{'position': [150, 200], 'radius': 5}]," \
    " 'views': [{" ROUTE ", 'radius': 90}]}"

static sward_view_desc view_at(double x, double z, double radius) {
    sward_view_desc view = sward_view_defaults();
    view.position = (sward_vec3){x, SWARD_ON_GROUND, z};
    view.radius = radius;
    return view;
}

static sward_plants_desc tiled_grass(void) {
    sward_plants_desc grass = sward_plants_defaults();
    grass.species = "grass_medium";
    grass.density = 3;
    grass.tile = 16;
    return grass;
}

static bool disc_touches(double x, double z, double radius, int column, int row) {
    return hypot(fmax(fabs(x - column * 16 - 8) - 8, 0), fmax(fabs(z - row * 16 - 8) - 8, 0)) <=
           radius;
}

static void find_shown(const sward_world *world, bool shown[SIDE][SIDE]) {
    memset(shown, 0, SIDE * sizeof *shown);
    for (size_t i = 0; i < count_table_rows(world, "tiles"); i++)
        shown[(int)cell_value(world, "tiles.min_x", i) / 16]
             [(int)cell_value(world, "tiles.min_z", i) / 16] = true;
}

/* Each tile's rows hold its own plants, and together they are all the tiled rows. */
static void check_tile_table(const sward_world *world) {
    const TileRows *tiles = &world->plants.tiles.rows;
    const PlantColumns *rows = &world->plants.rows;
    size_t total = world->plants.untiled.rows;
    for (size_t i = 0; i < tiles->table.count; i++) {
        const Patch *patch = sward_tiled_patch_of(&world->plants, tiles->id[i]);
        assert_int_equal(tiles->patch[i], patch->id);
        assert_true(i == 0 || tiles->id[i] > tiles->id[i - 1]);
        bool fits = true;
        for (size_t row = tiles->first_row[i]; row < tiles->first_row[i] + tiles->rows[i]; row++)
            fits &= rows->id[row] - tiles->id[i] < patch->recipe->grid.slots &&
                    rows->x[row] >= tiles->min_x[i] && rows->x[row] <= tiles->max_x[i] &&
                    rows->y[row] >= tiles->min_y[i] && rows->y[row] < tiles->max_y[i] &&
                    rows->z[row] >= tiles->min_z[i] && rows->z[row] <= tiles->max_z[i];
        assert_true(fits);
        total += tiles->rows[i];
    }
    assert_int_equal(total, count_table_rows(world, "plants"));
}

TEST(a_scene_shows_the_tiles_that_its_views_touch_at_frame_0) {
    sward_world *world =
        make_world("{" LAND ", " GRASS ", 'views': [{'position': [203, 11], 'radius': 50,"
                   " 'repeat': {'count': [2, 1, 1], 'step': [400, 0, 0]}},"
                   " {'position': [500, 500], 'start': 1}]}");
    bool shown[SIDE][SIDE];
    find_shown(world, shown);
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_int_equal(shown[i / SIDE][i % SIDE],
                         disc_touches(203, 11, 50, i / SIDE, i % SIDE) ||
                             disc_touches(603, 11, 50, i / SIDE, i % SIDE));
    assert_int_equal(count_table_rows(world, "plants"), count_table_rows(world, "tiles") * 768);
    check_tile_table(world);
}

TEST(each_copy_of_a_view_that_is_added_later_shows_its_tiles_at_once) {
    sward_world *world = make_world("{" LAND ", " GRASS "}");
    sward_view_desc view = view_at(8, 8, 1);
    view.repeat = (sward_repeat){{2, 1, 1}, .step = {160, 0, 0}};
    assert_ok(sward_view_add(world, &view, NULL, &last_error));
    bool shown[SIDE][SIDE];
    find_shown(world, shown);
    assert_true(shown[0][0] && shown[10][0]);
    assert_int_equal(count_table_rows(world, "tiles"), 2);
}

TEST(a_view_shows_nothing_before_its_start_or_after_its_end) {
    sward_world *world =
        make_world("{" LAND ", " GRASS
                   ", 'views': [{'position': [8, 8], 'radius': 1, 'start': 1, 'end': 2}]}");
    for (int frame = 0; frame < 90; frame++, step(world, 1))
        assert_int_equal(count_table_rows(world, "plants"), frame > 30 && frame <= 60 ? 768 : 0);
    assert_exactly(metric(world, "max_bend"), 0);
}

TEST(a_moving_view_shows_each_tile_on_time_and_hides_it_within_a_second) {
    sward_world *world = make_world(
        "{" LAND ", " GRASS ", 'views': [{'path': [[0, 200, 200], [5, 350, 260]], 'radius': 90}]}");
    static int touched_at[SIDE][SIDE];
    int leaving_frames = 0;
    for (int frame = 0; frame < 150; frame++, step(world, 1)) {
        bool shown[SIDE][SIDE];
        find_shown(world, shown);
        for (int i = 0; i < SIDE * SIDE; i++) {
            int column = i / SIDE, row = i % SIDE;
            if (disc_touches(200 + frame, 200 + frame * 0.4, 90 - 1e-6, column, row))
                assert_true(shown[column][row]);
            if (disc_touches(200 + frame, 200 + frame * 0.4, 90 + 1e-6, column, row))
                touched_at[column][row] = frame + 100;
            if (shown[column][row])
                assert_between(frame + 100 - touched_at[column][row], 0, 30);
        }
        check_tile_table(world);
        leaving_frames += has_index(world->plants.tiles.leaving);
    }
    assert_between(leaving_frames, 9, 80);
}

TEST(a_view_or_an_entry_that_is_added_between_steps_is_shown_at_once) {
    sward_world *first = make_world("{" LAND "}"), *second = make_world("{" LAND "}");
    sward_view_desc view = view_at(100, 100, 30);
    sward_plants_desc grass = tiled_grass();
    sward_patch patch;
    step(first, 7);
    step(second, 7);
    assert_ok(sward_view_add(first, &view, NULL, &last_error));
    assert_ok(sward_plants_add(first, &grass, &patch, &last_error));
    assert_ok(sward_plants_add(second, &grass, NULL, &last_error));
    assert_int_equal(count_table_rows(second, "plants"), 0);
    assert_ok(sward_view_add(second, &view, NULL, &last_error));
    assert_between(metric(first, "max_bend"), 0.05, 1);
    assert_int_equal(sward_world_hash(first), sward_world_hash(second));

    size_t rows = count_table_rows(first, "plants");
    grass.density = 6;
    assert_ok(sward_plants_update(first, patch.id, &grass, NULL, &last_error));
    assert_int_equal(count_table_rows(first, "plants"), 2 * rows);
    check_tile_table(first);
    assert_ok(sward_view_remove(second, (sward_view_id){0}, &last_error));
    step(second, 1);
    assert_int_equal(count_table_rows(second, "plants"), 0);
}

TEST(the_tiles_table_follows_other_entries_as_they_come_and_go) {
    sward_world *world = make_world(DRIVE);
    sward_plants_desc flowers = sward_plants_defaults();
    flowers.species = "flower";
    flowers.count = 50;
    for (uint32_t patch = 0; patch < 3; patch++) {
        step(world, 15);
        assert_ok(sward_plants_add(world, &flowers, NULL, &last_error));
        check_tile_table(world);
        assert_ok(sward_plants_remove(world, (sward_patch_id){2 - patch}, &last_error));
        check_tile_table(world);
    }
    assert_int_equal(count_table_rows(world, "tiles"), 0);
}

#define HUGE_LAND "'version': 2, 'world': {'max': [16000, 16000]}"

TEST(a_view_of_more_plants_than_a_world_holds_is_refused) {
    assert_refused(try_scene("{" HUGE_LAND ", " GRASS
                             ", 'views': [{'position': [8000, 8000], 'radius': 4000}]}"),
                   "could show about 152 million plants");
    sward_world *world =
        make_world("{" HUGE_LAND ", " GRASS ", 'views': [{'position': [9, 9], 'radius': 9}]}");
    sward_view_desc view = view_at(8000, 8000, 4000);
    assert_refused(sward_view_add(world, &view, NULL, &last_error), "about 152 million plants");
    assert_refused(sward_view_update(world, (sward_view_id){0}, &view, &last_error),
                   "views.radius");
    view = view_at(100, 100, 100);
    view.repeat = (sward_repeat){.count = {50, 1, 50}, .step = {300, 0, 300}};
    assert_refused(sward_view_add(world, &view, NULL, &last_error), "make their radius smaller");
    assert_refused(try_scene("{" HUGE_LAND ", " GRASS
                             ", 'views': [{'position': [3000, 3000], 'radius': "
                             "2500}, {'position': [9000, 9000], 'radius': 2500}]}"),
                   "about 119 million plants");
    assert_ok(
        try_scene("{'version': 2, " GRASS ", 'views': [{'position': [9, 9], 'radius': 4000}]}"));
}

static sward_status move_view(sward_world *world, uint32_t id, double radius) {
    sward_view_desc view = view_at(8000, 8000, radius);
    return sward_view_update(world, (sward_view_id){id}, &view, &last_error);
}

/* A radius of 2500 m shows 59 million plants, and 2000 m 38. No step runs while one is active. */
TEST(the_limit_follows_views_as_they_change_start_and_are_rolled_back) {
    sward_world *world =
        make_world("{" HUGE_LAND ", " GRASS ", 'views': [{'position': [9, 9], 'radius': 1,"
                   " 'repeat': {'count': [3, 1, 1], 'step': [99, 0, 0]}}]}");
    for (int round = 0; round < 3; round++) {
        assert_ok(move_view(world, 0, 2500));
        assert_ok(move_view(world, 1, 2000));
    }
    assert_refused(move_view(world, 2, 1000), "about 107 million");
    assert_ok(sward_checkpoint_take(world, 0, &last_error));
    assert_ok(sward_view_remove(world, (sward_view_id){0}, &last_error));
    assert_ok(move_view(world, 2, 1000));
    assert_ok(sward_checkpoint_restore(world, 0, &last_error));
    assert_refused(move_view(world, 2, 1000), "about 107 million");

    /* This one shows no plants at first, and 59 million at the end of its path. */
    world = make_world(
        "{" HUGE_LAND ", " GRASS ", 'views': [{'position': [9, 9], 'radius': 1},"
        " {'path': [[9, -3000, 8000], [99, 8000, 8000]], 'radius': 2500, 'start': 0.1}]}");
    assert_ok(move_view(world, 0, 1));
    step(world, 9);
    assert_refused(move_view(world, 0, 2500), "about 119 million");
}

/* Its 256 entries each cover a square of 1 km. */
static sward_world *make_open_world(const char *views) {
    sward_world *world = make_world("{" HUGE_LAND ", 'views': [%s]}", views);
    sward_plants_desc grass = tiled_grass();
    for (int x = 0; x < 16000; x += 1000)
        for (int z = 0; z < 16000; z += 1000) {
            grass.area = (sward_area){SWARD_AREA_RECT, .rect = {x, z, x + 1000, z + 1000}};
            assert_ok(sward_plants_add(world, &grass, NULL, &last_error));
        }
    return world;
}

TEST(a_view_counts_only_the_entries_that_it_reaches_at_one_time) {
    sward_world *world =
        make_open_world("{'path': [[0, 0, 0], [600, 16000, 16000]], 'radius': 400, 'start': 9}");
    sward_tile_summary summary = sward_tile_summary_defaults();
    assert_ok(sward_tile_summary_get(world, &summary, &last_error));
    assert_within_percent((double)summary.view_rows, 3 * PI * 400 * 400, 6);
    assert_ok(move_view(world, 0, 2500));
    assert_refused(move_view(world, 0, 3500), "views.radius");
}

/* A lawn of 2 million plants, in a meadow of 256 million. No step runs while a view is on it. */
#define LAWN                                                                      \
    "{" HUGE_LAND ", 'plants': [{'species': 'flower', 'density': 1, 'tile': 16}," \
    " {'species': 'grass_small', 'density': 100, 'tile': 4,"                      \
    " 'area': {'rect': [7930, 7930, 8070, 8070]}}], 'views': [%s]}"

TEST(views_that_gather_in_a_small_dense_entry_count_it_once) {
    sward_world *world = make_world(
        LAWN,
        "{'position': [9, 9], 'radius': 1, 'repeat': {'count': [65, 1, 1], 'step': [9, 0, 0]}}");
    assert_ok(move_view(world, 64, 1000));
    for (uint32_t id = 0; id < 64; id++)
        assert_ok(move_view(world, id, 100));
    assert_ok(move_view(world, 64, 5400));
    assert_refused(move_view(world, 64, 5600), "about 103 million");

    world = make_world(LAWN, "{'position': [8000, 8000], 'radius': 100, 'start': 9,"
                             " 'repeat': {'count': [8, 1, 8], 'step': [1, 0, 1]}}");
    sward_plants_desc grass = tiled_grass();
    assert_ok(sward_plants_add(world, &grass, NULL, &last_error));
    grass.density = 60;
    grass.area = (sward_area){SWARD_AREA_RECT, .rect = {7000, 7000, 9000, 9000}};
    assert_refused(sward_plants_add(world, &grass, NULL, &last_error), "the views could show");
}

TEST(views_that_are_added_one_by_one_show_their_tiles_among_hidden_and_burning_ones) {
    sward_world *world = make_world(DRIVE), *copy = make_world("{}");
    for (uint64_t i = 0; i < 40; i++) {
        sward_view_desc view =
            view_at(50 + 300 * random_unit(1, i), 50 + 300 * random_unit(2, i), 9);
        view.repeat = (sward_repeat){{1 + (int32_t)(i % 2), 1, 1}, .step = {-40, 0, 0}};
        wake_tiles_in(world, (Rect){{view.position.z, 330}, {view.position.z + 20, 350}});
        uint64_t state = sward_state_hash(world);
        assert_ok(sward_view_add(world, &view, NULL, &last_error));
        assert_int_equal(sward_state_hash(world), state);
        check_tile_table(world);
        uint64_t hash = sward_world_hash(world);
        if (i % 8 == 7) {
            copy_world(copy, world);
            assert_int_equal(sward_world_hash(copy), hash);
            assert_int_equal(step_and_hash_frames(copy, 4), step_and_hash_frames(world, 4));
        }
    }
    assert_between(metric(world, "burning"), 10, 1e4);
}

TEST(a_call_that_runs_out_of_memory_shows_nothing) {
    sward_view_desc view = view_at(100, 100, 30);
    sward_plants_desc grass = tiled_grass();
    static AllocationCounter counter;
    for (int adds_view = 0; adds_view < 2; adds_view++) {
        long failures = 0;
        uint64_t hash = 0;
        for (long failing = 0; failing == 0 || failures == failing - 1; failing++) {
            destroy_test_worlds();
            counter = (AllocationCounter){0};
            sward_host_desc host = host_with(&counter);
            sward_world *world = make_world_with_host(
                &host, "{" LAND ", " GRASS ", 'views': [{'position': [50, 90], 'radius': 9}]}");
            uint64_t before = sward_world_hash(world), save = hash_save(world);
            if (failing > 0)
                fail_allocation(&counter, failing);
            while ((adds_view ? sward_view_add(world, &view, NULL, NULL)
                              : sward_plants_add(world, &grass, NULL, NULL)) != SWARD_OK) {
                assert_int_equal(++failures, failing);
                assert_int_equal(sward_world_hash(world), before);
                assert_int_equal(hash_save(world), save);
            }
            stop_failing(&counter);
            hash = failing == 0 ? step_and_hash_frames(world, 2) : hash;
            assert_true(failing == 0 || step_and_hash_frames(world, 2) == hash);
        }
        assert_between((double)failures, 10, 1000);
    }
}

/* Steps, and checks that each tile that is shown was awake already, and that few wake at a time. */
static void step_without_haste(sward_world *world, size_t most_woken) {
    static uint32_t was_awake[4096];
    const Tiles *tiles = &world->plants.tiles;
    size_t count = tiles->awake.count, woken = 0;
    for (size_t i = 0; i < count; i++)
        was_awake[i] = tiles->awake.items[i].id;
    step(world, 1);
    for (size_t i = 0; i < tiles->awake.count; i++) {
        size_t old = 0;
        while (old < count && was_awake[old] != tiles->awake.items[i].id)
            old++;
        assert_true(old < count || i >= tiles->shown_count);
        woken += old == count;
    }
    assert_between((double)woken, 0, (double)most_woken);
}

TEST(tiles_are_woken_a_few_at_a_time_before_a_view_arrives) {
    sward_world *on_path = make_world(
        "{" LAND ", " GRASS ", 'views': [{'path': [[0, 200, 200], [5, 350, 200]], 'radius': 90}]}");
    sward_world *steered =
        make_world("{" LAND ", " GRASS ", 'views': [{'position': [200, 200], 'radius': 90}]}");
    step(on_path, 15);
    size_t capacity = on_path->plants.rows.table.capacity;
    for (int frame = 1; frame <= 120; frame++) {
        sward_view_desc view = view_at(200 + frame, 200, 90);
        assert_ok(sward_view_update(steered, (sward_view_id){0}, &view, &last_error));
        if (frame > 15)
            step_without_haste(steered, 3);
        else
            step(steered, 1);
        step_without_haste(on_path, 3);
    }
    assert_int_equal(on_path->plants.rows.table.capacity, capacity);

    sward_world *later = make_world(
        "{" LAND ", " GRASS ", 'views': [{'position': [200, 200], 'radius': 90, 'start': 1}]}");
    for (int frame = 0; frame < 40; frame++)
        step_without_haste(later, 36);
    assert_between((double)count_table_rows(later, "tiles"), 110, 130);
}

TEST(a_drive_gives_the_same_frames_after_a_save_or_a_rollback_at_any_time) {
    sward_world *world = make_world(DRIVE), *copy = make_world("{}");
    int leaving_saves = 0;
    for (int round = 0; round < 14; round++) {
        leaving_saves += has_index(world->plants.tiles.leaving);
        uint64_t start = sward_world_hash(world);
        copy_world(copy, world);
        assert_int_equal(sward_world_hash(copy), start);
        assert_ok(sward_checkpoint_take(world, 0, &last_error));
        uint64_t hash = step_and_hash_frames(world, 19);
        assert_int_equal(step_and_hash_frames(copy, 19), hash);
        assert_ok(sward_checkpoint_restore(world, 0, &last_error));
        assert_int_equal(sward_world_hash(world), start);
        assert_int_equal(step_and_hash_frames(world, 19), hash);
        assert_ok(sward_checkpoint_restore(world, 0, &last_error));
        step(world, 8);
        check_tile_table(world);
    }
    assert_between(leaving_saves, 1, 13);
}

TEST(a_drive_gives_the_same_frames_on_any_threads_and_back_end_whatever_is_awake) {
    uint64_t hash = step_and_hash_frames(make_world(DRIVE), 120);
    sward_host_desc host = sward_host_defaults();
    host.threads = 3;
    host.simd = SWARD_SIMD_SCALAR;
    sward_world *world = make_world_with_host(&host, DRIVE);
    uint64_t other = 0;
    for (int frame = 0; frame < 120; frame++) {
        Rect around = {{100, 100}, {150 + frame * 2, 350}};
        wake_tiles_in(world, around);
        step(world, 1);
        other = sward_run_hash(other, sward_world_hash(world));
    }
    assert_int_equal(other, hash);
}

TEST(an_input_log_replays_a_view_that_the_host_moves) {
    sward_world *world = make_world("{" LAND ", " GRASS "}"),
                *copy = make_world("{" LAND ", " GRASS "}");
    assert_ok(sward_inputs_start(world, SWARD_LOG_FROM_SCENE, &last_error));
    sward_view_desc view = view_at(100, 100, 30);
    assert_ok(sward_view_add(world, &view, NULL, &last_error));
    for (int frame = 0; frame < 40; frame++, step(world, 1)) {
        view.position.x += 2;
        assert_ok(sward_view_update(world, (sward_view_id){0}, &view, &last_error));
    }
    sward_replay *replay = replay_of(world);
    for (int frame = 0; frame < 40; frame++, step(copy, 1))
        assert_ok(sward_replay_apply(replay, copy, &last_error));
    sward_replay_destroy(replay);
    assert_between((double)count_table_rows(copy, "tiles"), 12, 40);
    assert_int_equal(sward_world_hash(copy), sward_world_hash(world));
}

/* A host's own record of the tiles. */
typedef struct HostTiles {
    const sward_world *world;
    uint32_t known[512];
    size_t count, entered, left;
    uint64_t sum; /* of the hashes of the ids that it holds */
} HostTiles;

static void note_tile(void *context, uint32_t id, size_t row) {
    HostTiles *host = context;
    if (row != SWARD_TILE_LEFT)
        assert_exactly(cell_value(host->world, "tiles.id", row), id);
    host->sum += row == SWARD_TILE_LEFT ? 0 - mix64(id) : mix64(id);
    host->entered += row != SWARD_TILE_LEFT;
    host->left += row == SWARD_TILE_LEFT;
}

static void catch_up(HostTiles *host) {
    assert_ok(
        sward_tiles_compare(host->world, host->known, host->count, note_tile, host, &last_error));
    uint64_t sum = 0;
    host->count = count_table_rows(host->world, "tiles");
    for (size_t i = 0; i < host->count; i++)
        sum += mix64(host->known[i] = (uint32_t)cell_value(host->world, "tiles.id", i));
    assert_int_equal(host->sum, sum);
}

TEST(a_host_learns_which_tiles_came_and_went_even_across_a_rollback) {
    sward_world *world = make_world(DRIVE);
    HostTiles host = {world};
    catch_up(&host);
    size_t at_first = host.entered;
    catch_up(&host);
    assert_int_equal(host.entered + host.left, at_first);
    assert_ok(sward_checkpoint_take(world, 0, &last_error));
    for (int frames = 0; frames < 12; frames++) {
        step(world, frames);
        catch_up(&host);
    }
    assert_between((double)host.left, 30, 200);
    assert_ok(sward_checkpoint_restore(world, 0, &last_error));
    catch_up(&host);
    assert_int_equal(host.entered - host.left, at_first);
    assert_refused(sward_tiles_compare(world, (uint32_t[]){5, 5}, 2, note_tile, &host, &last_error),
                   "ascending order");
}

TEST(gusts_break_the_same_plants_inside_and_outside_a_view) {
#define GALE                                                                                   \
    "{'version': 2, 'world': {'max': [256, 256]}, 'wind': {'speed': 14, 'gust': 0.5},"         \
    " 'species': {'reed': {'break_speed': 17}}, 'plants': [{'species': 'reed', 'density': 1, " \
    "'tile': 16}], 'views': [%s]}"
    sward_world *seen = make_world(GALE, "{'position': [128, 128], 'radius': 30}"),
                *unseen = make_world(GALE, "");
    for (int i = 0; i < 2; i++) {
        sward_world *world = i ? seen : unseen;
        wake_tiles_in(world, (Rect){{0, 0}, {256, 256}});
        step(world, 20);
    }
    assert_non_null(seen->plants.gust_map.pattern);
    assert_between(metric(seen, "broken"), 1000, 60000);
    assert_int_equal(sward_state_hash(seen), sward_state_hash(unseen));
}

TEST(instances_and_textures_have_only_the_shown_plants) {
    sward_world *world = make_world(DRIVE);
    step(world, 50);
    size_t shown = count_table_rows(world, "plants"), count;
    assert_between((double)world->plants.rows.table.hidden_rows, 1000, 1e6);
    static uint32_t ids[200000];
    sward_instances_desc instances = sward_instances_defaults();
    instances.buffer = ids;
    instances.capacity = COUNT_OF(ids);
    instances.stride = sizeof *ids;
    instances.id = 0;
    assert_ok(sward_instances_fill(world, &instances, &count, &last_error));
    assert_int_equal(count, shown);
    assert_memory_equal(ids, world->plants.rows.id, shown * sizeof *ids);

    float plants;
    sward_texture_desc texture = sward_texture_defaults();
    texture.buffer = &plants;
    texture.width = texture.height = 1;
    texture.max = (sward_vec2){1024, 1024};
    texture.stride = sizeof plants;
    texture.plants = 0;
    assert_ok(sward_texture_fill(world, &texture, &last_error));
    assert_exactly(plants, (double)shown);
}
