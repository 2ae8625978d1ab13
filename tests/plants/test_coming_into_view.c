/* What a view finds when it comes to a tile, for the first time or again. */
#include "support/worlds.h"

#include "plants/tiles/tiles.h"
#include "world/world.h"

#define LAND "'version': 2, 'rate': 30, 'world': {'max': [2048, 128]}"
#define HERE "'position': [64, 64], 'radius': 40"

static void look_here(sward_world *world) {
    sward_view_desc view = sward_view_defaults();
    view.position = (sward_vec3){64, SWARD_ON_GROUND, 64};
    view.radius = 40;
    assert_ok(sward_view_add(world, &view, NULL, &last_error));
}

typedef struct BendGap {
    double worst, mean;
} BendGap;

/* Compares two worlds that show the same plants in the same rows. */
static BendGap bend_gap(const sward_world *a, const sward_world *b) {
    const PlantColumns *first = &a->plants.rows, *second = &b->plants.rows;
    size_t count = count_table_rows(a, "plants");
    assert_int_equal(count_table_rows(b, "plants"), count);
    assert_memory_equal(first->id, second->id, count * sizeof *first->id);
    BendGap gap = {0, 0};
    for (size_t row = 0; row < count; row++) {
        double distance = hypot((double)first->bend_x[row] - second->bend_x[row],
                                first->bend_z[row] - second->bend_z[row]);
        gap = (BendGap){fmax(gap.worst, require_finite(distance)),
                        gap.mean + distance / (double)count};
    }
    return gap;
}

#define SHELTERED                                                                               \
    "{" LAND ", 'wind': {'speed': 7, 'direction': 20, 'gust': %g, 'roughness': 0.03},"          \
    " 'species': {'calm': {'base': 'grass_medium', 'flutter': 0}},"                             \
    " 'plants': [{'species': 'calm', 'density': 1, 'scale': [0.7, 1.3], 'tile': 16}],"          \
    " 'shelters': [{'shape': 'box', 'position': [50, 50], 'size': [4, 3, 10]}],"                \
    " 'wind_zones': [{'type': 'vortex', 'position': [80, 50], 'radius': 9}], 'forests': [%s], " \
    "'views': [%s]}"
#define WOOD "{'polygon': [[50, 70], [80, 70], [80, 100], [50, 100]]}"

TEST(a_plant_comes_into_view_leaning_as_if_it_had_always_been_seen) {
    sward_world *watched = make_world(SHELTERED, 0.0, WOOD, "{" HERE "}"),
                *unseen = make_world(SHELTERED, 0.0, WOOD, "");
    step(watched, 300);
    step(unseen, 300);
    look_here(unseen);
    assert_between(metric(unseen, "max_bend"), 0.2, 1);
    assert_between(bend_gap(watched, unseen).worst, 0, 1e-4);

    /* The canopy matters: the same grass leans further without it. */
    sward_world *open = make_world(SHELTERED, 0.0, "", "{" HERE "}");
    double most = 0;
    for (size_t row = open->plants.untiled.rows; row < count_table_rows(open, "plants"); row++)
        most = fmax(most, open->plants.rows.bend_x[row] -
                              unseen->plants.rows.bend_x[unseen->plants.untiled.rows + row]);
    assert_between(most, 0.02, 1);
}

TEST(in_gusts_it_differs_from_that_only_by_its_swing) {
    sward_world *watched = make_world(SHELTERED, 0.3, "", "{" HERE "}"),
                *unseen = make_world(SHELTERED, 0.3, "", "");
    sward_world *earlier = make_world(SHELTERED, 0.3, "", "{" HERE "}");
    step(watched, 150);
    step(unseen, 150);
    look_here(unseen);
    assert_between(bend_gap(watched, unseen).mean, 0, bend_gap(watched, earlier).mean / 3);
}

TEST(a_plant_that_has_just_come_into_view_is_not_blended_from_upright) {
    sward_world *world = make_world(SHELTERED, 0.0, "", "{" HERE ", 'start': 1}");
    static float bends[20000][2];
    sward_instances_desc instances = sward_instances_defaults();
    instances.buffer = bends;
    instances.capacity = COUNT_OF(bends);
    instances.stride = sizeof *bends;
    instances.bend = 0;
    instances.blend = 0;
    size_t count = 0;
    for (int frame = 0; frame <= 30; frame++) {
        step(world, 1);
        assert_ok(sward_instances_fill(world, &instances, &count, &last_error));
    }
    assert_between((double)count, 5000, 20000);
    for (size_t row = 0; row < count; row++)
        assert_near(bends[row][0], world->plants.rows.bend_x[row], 1e-3);
}

static size_t count_rows_with(const sward_world *world, const uint8_t *column, uint8_t value) {
    size_t count = 0;
    for (size_t row = 0; row < count_table_rows(world, "plants"); row++)
        count += column[row] == value;
    return count;
}

#define TRAMPLED                                                                                \
    "{" LAND ", 'wind': {'speed': 5, 'gust': 0.3}, 'species': {'reed': {'base': 'grass_large'," \
    " 'recovery_delay': 60, 'break_shock': 0.3}},"                                              \
    " 'plants': [{'species': 'reed', 'density': 1, 'tile': 16}],"                               \
    " 'benders': [{'path': [[0, 40, 50], [1, 90, 50]], 'radius': 4, 'end': 1}],"                \
    " 'explosions': [{'position': [64, 80], 'radius': 9, 'time': 0.9}],"                        \
    " 'views': [{" HERE ", 'end': 1}, {" HERE ", 'start': 5}]}"

TEST(a_tile_comes_back_the_same_whether_or_not_it_slept) {
    sward_world *slept = make_world(TRAMPLED), *awake = make_world(TRAMPLED);
    const PlantColumns *rows = &awake->plants.rows;
    step(awake, 30);
    assert_between((double)count_rows_with(awake, rows->state, SWARD_BENDING), 100, 5000);
    while (awake->clock.frame < 150) {
        wake_tiles_in(awake, (Rect){{0, 0}, {128, 128}});
        step(awake, 1);
        assert_exactly(metric(awake, "max_bend"), 0);
    }
    step(slept, 130);
    assert_int_equal(slept->plants.tiles.awake.count, 0);
    step(slept, 20);

    assert_int_equal(step_and_hash_frames(awake, 1), step_and_hash_frames(slept, 1));
    assert_int_equal(hash_save(awake), hash_save(slept));
    size_t broken = count_rows_with(awake, rows->state, SWARD_BROKEN);
    assert_between((double)broken, 100, 2000);
    assert_int_equal(count_rows_with(awake, rows->state, SWARD_IDLE) + broken,
                     count_table_rows(awake, "plants"));
    for (size_t row = 0; row < count_table_rows(awake, "plants"); row++)
        if (rows->state[row] == SWARD_BROKEN) {
            double x = rows->x[row] - 64.0, z = rows->z[row] - 80.0;
            assert_exactly(rows->fall[row], 1);
            assert_between((rows->bend_x[row] * x + rows->bend_z[row] * z) / hypot(x, z), 0.5, 1);
        }
    assert_int_equal(step_and_hash_frames(awake, 20), step_and_hash_frames(slept, 20));
}

#define FUEL "'base': 'grass_medium', 'burn_time': 1, 'spread_radius': 0.01, 'ignition_chance': 1"
#define SCARRED                                                                                  \
    "{" LAND ", 'wind': {'speed': 3}, 'species': {"                                              \
    " 'slow': {" FUEL ", 'regrow_time': 500},"                                                   \
    " 'quick': {" FUEL ", 'regrow_time': 8}},"                                                   \
    " 'plants': [{'mix': {'slow': 1, 'quick': 1}, 'density': 2, 'scale': [0.7, 1.3], 'tile': "   \
    "16}],"                                                                                      \
    " 'fires': [{'position': [64, 48], 'radius': 8}],"                                           \
    " 'cutters': [{'path': [[0, 40, 80], [1, 90, 80]], 'radius': 2, 'end': 1}],"                 \
    " 'views': [{'path': [[3, 64, 64], [8, 1500, 64], [15, 1500, 64], [20, 64, 64]], 'radius': " \
    "40}]}"

TEST(driving_away_and_back_finds_the_same_plants_scars_and_stubble_and_the_regrowth) {
    sward_world *before = make_world(SCARRED), *after = make_world(SCARRED);
    step_until(before, 3);
    step_until(after, 19);
    assert_null(awake_tile(&after->plants, before->plants.tiles.rows.id[0]));
    step_until(after, 22);

    const PlantColumns *old = &before->plants.rows, *now = &after->plants.rows;
    size_t burnt[2] = {0}, cut[2] = {0};
    assert_int_equal(count_table_rows(after, "plants"), count_table_rows(before, "plants"));
    for (uint32_t i = 0; i < count_table_rows(before, "plants"); i++) {
        size_t row = row_of_plant(after, old->id[i]);
        assert_true(now->x[row] == old->x[i] && now->y[row] == old->y[i] &&
                    now->z[row] == old->z[i] && now->yaw[row] == old->yaw[i] &&
                    now->scale[row] == old->scale[i] && now->species[row] == old->species[i]);
        const Species *species =
            plant_species(&before->plants, sward_plant_at_row(&before->plants, i));
        bool regrows = strcmp(species->desc->name, "quick") == 0;
        assert_int_equal(now->fire[row], regrows ? SWARD_UNBURNT : old->fire[i]);
        assert_int_equal(now->state[row], regrows ? SWARD_IDLE : old->state[i]);
        assert_exactly(now->dissolve[row], regrows ? 0 : old->dissolve[i]);
        burnt[regrows] += old->fire[i] == SWARD_BURNT;
        cut[regrows] += old->state[i] == SWARD_CUT;
    }
    for (size_t regrows = 0; regrows < 2; regrows++) {
        assert_between((double)burnt[regrows], 50, 400);
        assert_between((double)cut[regrows], 50, 400);
    }
}
