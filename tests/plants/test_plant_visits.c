/* Visits, metrics and warnings in tiled worlds, against the table of a world that shows everything.
 */
#include "math/random.h"
#include "support/worlds.h"

/* A fire that burns out, one that burns on and a mown strip, among tiled and untiled plants. */
#define SCENE                                                                                     \
    "{'version': 2, 'rate': 4, 'world': {'max': [128, 128]}, 'wind': {'speed': 0}, 'species': "   \
    "{'s': {'ignition_chance': 1, 'spread_interval': 1e4, 'burn_time': 1, 'spread_radius': 1}, "  \
    "'oak': {'base': 'tree', 'ignition_chance': 0}}, 'plants': [{'species': 's', 'density': 4, "  \
    "'tile': 16}, {'species': 'oak', 'count': 50}, {'species': 'oak', 'density': 0.0625, "        \
    "'tile': 32}], 'fires': [{'position': [40, 40], 'radius': 30}, {'position': [100, 20], "      \
    "'radius': 5, 'start': 9.5}], 'cutters': [{'path': [[0, 0, 90], [2, 128, 90]], 'radius': 2, " \
    "'end': 2}], 'views': [%s]}"

#define VIEW_OF_ALL "{'position': [64, 64], 'radius': 100}"

static sward_world *played(const char *views) {
    sward_world *world = make_world(SCENE, views);
    sward_act_desc snap = sward_act_defaults();
    snap.act = SWARD_ACT_BREAK;
    snap.direction = 0;
    sward_area circle = {SWARD_AREA_CIRCLE, .circle = {100, 110, 9}};
    assert_ok(sward_plants_act_in_area(world, &snap, circle, NULL, &last_error));
    step(world, 40);
    return world;
}

static sward_tile_summary summary_of(const sward_world *world) {
    sward_tile_summary summary = sward_tile_summary_defaults();
    assert_ok(sward_tile_summary_get(world, &summary, &last_error));
    return summary;
}

typedef struct Tally {
    double count, weight;
    uint64_t sum, chain; /* hashes, of which only the second depends on the order */
    double by_quarter[4];
} Tally;

static void add_plant(Tally *tally, uint32_t id, double x, double z, int state, int fire,
                      double weight) {
    uint64_t hash = random_key(random_key(id, (uint64_t)(x * 1e4) << 32 | (uint64_t)(z * 1e4)),
                               (uint64_t)(state < SWARD_BROKEN ? 0 : state) * 4 + (uint64_t)fire);
    tally->count++;
    tally->weight += weight;
    tally->sum += hash;
    tally->chain = random_key(tally->chain, hash);
    tally->by_quarter[(x >= 64) + 2 * (z >= 64)] += weight;
}

static bool add_batch(void *context, const sward_plant_batch *plants) {
    for (size_t i = 0; i < plants->count; i++)
        add_plant(context, plants->id[i], plants->x[i], plants->z[i], plants->state[i],
                  plants->fire[i], plants->weight);
    return true;
}

static Tally visited(const sward_world *world, sward_visit_desc desc, int32_t only) {
    Tally tally = {0};
    sward_plant_filter filter = sward_plant_filter_defaults();
    filter.only = only;
    assert_ok(sward_plants_visit(world, &desc, &filter, add_batch, &tally, &last_error));
    return tally;
}

static const void *values_of(const sward_world *world, const char *name) {
    sward_column column;
    assert_ok(sward_column_find(world, name, &column, &last_error));
    return column.data;
}

/* `only` has at most one flag. */
static Tally tabled(const sward_world *world, sward_visit_desc desc, int32_t only) {
    Tally tally = {0};
    const float *x = values_of(world, "plants.x"), *z = values_of(world, "plants.z");
    const uint32_t *id = values_of(world, "plants.id");
    const uint8_t *state = values_of(world, "plants.state"),
                  *fire = values_of(world, "plants.fire");
    for (size_t i = 0, count = count_table_rows(world, "plants"); i < count; i++) {
        int32_t flags =
            SWARD_ONLY_UNBURNT << fire[i] |
            (state[i] < SWARD_BROKEN ? 1 : SWARD_ONLY_BROKEN << (state[i] - SWARD_BROKEN));
        if ((flags & only) == only && x[i] >= desc.min.x && x[i] <= desc.max.x &&
            z[i] >= desc.min.z && z[i] <= desc.max.z)
            add_plant(&tally, id[i], x[i], z[i], state[i], fire[i], 1);
    }
    return tally;
}

TEST(a_visit_finds_what_a_view_of_everything_shows) {
    sward_world *shown = played(VIEW_OF_ALL), *unseen = played("");
    sward_tile_summary tiles = summary_of(unseen);
    assert_true(tiles.asleep > 10 && tiles.awake > 0 && tiles.awake + tiles.asleep < tiles.tiles);
    size_t memory = sward_world_memory(unseen);
    sward_visit_desc descs[] = {sward_visit_defaults(), sward_visit_defaults()};
    descs[1].min = (sward_vec2){31.3, 16};
    descs[1].max = (sward_vec2){101, 112.5};
    for (size_t i = 0; i < COUNT_OF(descs); i++)
        for (int32_t only = 0; only <= SWARD_ONLY_BURNT; only += only ? only : 1) {
            Tally found = visited(unseen, descs[i], only), table = tabled(shown, descs[i], only);
            assert_true(table.count > 0);
            assert_exactly(found.weight, table.count);
            assert_int_equal(found.sum, table.sum);
            assert_int_equal(found.chain, visited(shown, descs[i], only).chain);
        }
    assert_int_equal(sward_world_memory(unseen), memory);
}

TEST(thinning_is_even_and_the_same_whichever_tiles_are_awake) {
    sward_world *shown = played(VIEW_OF_ALL), *unseen = played("");
    sward_visit_desc desc = sward_visit_defaults();
    desc.patches = SWARD_VISIT_TILED;
    const int32_t filters[] = {0, SWARD_ONLY_BURNT};
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        desc.limit = 0;
        Tally all = visited(unseen, desc, filters[i]);
        desc.limit = 8000;
        Tally few = visited(unseen, desc, filters[i]);
        assert_between(few.count, 1000, fmin(9000, all.count / 2));
        for (size_t quarter = 0; quarter < 4; quarter++)
            assert_near(few.by_quarter[quarter], all.by_quarter[quarter], 1200);
        assert_int_equal(few.chain, visited(shown, desc, filters[i]).chain);
    }
    desc.patches = SWARD_VISIT_UNTILED;
    desc.limit = 1;
    assert_exactly(visited(unseen, desc, 0).count, 50);
}

static bool check_fallen(void *context, const sward_plant_batch *plants) {
    const sward_world *shown = context;
    for (size_t i = 0; i < plants->count; i++) {
        assert_exactly(plants->fall[i], 1);
        assert_true(plants->bend_x[i] > 0.1);
        assert_near(plants->bend_x[i], plant_value(shown, "bend_x", plants->id[i]), 1e-5);
    }
    return true;
}

TEST(broken_plants_lie_flat_where_no_view_is) {
    sward_visit_desc desc = sward_visit_defaults();
    sward_plant_filter broken = sward_plant_filter_defaults();
    broken.only = SWARD_ONLY_BROKEN;
    assert_ok(sward_plants_visit(played(""), &desc, &broken, check_fallen, played(VIEW_OF_ALL),
                                 &last_error));
}

static bool stop_at_once(void *context, const sward_plant_batch *plants) {
    *(size_t *)context += plants->count > 0;
    return false;
}

TEST(a_visitor_can_stop_and_bad_input_is_refused) {
    sward_world *world = make_world(SCENE, "");
    sward_visit_desc desc = sward_visit_defaults();
    size_t calls = 0;
    assert_ok(sward_plants_visit(world, &desc, NULL, stop_at_once, &calls, &last_error));
    desc.patches = SWARD_VISIT_TILED;
    assert_ok(sward_plants_visit(world, &desc, NULL, stop_at_once, &calls, &last_error));
    assert_int_equal(calls, 2);
    assert_refused(sward_plants_visit(world, &desc, NULL, NULL, NULL, &last_error), "NULL");
    desc.limit = -1;
    assert_refused(sward_plants_visit(world, &desc, NULL, add_batch, NULL, &last_error), "limit");
    desc = sward_visit_defaults();
    desc.min.x = NAN;
    assert_refused(sward_plants_visit(world, &desc, NULL, add_batch, NULL, &last_error), "min");
    desc.min.x = 1e7;
    assert_refused(sward_plants_visit(world, &desc, NULL, add_batch, NULL, &last_error), "swap");
}

TEST(metrics_count_the_whole_world_with_any_views) {
    sward_world *shown = played(VIEW_OF_ALL);
    sward_world *others[] = {played(""),
                             played("{'path': [[0, 0, 0], [9, 128, 99]], 'radius': 9}")};
    const struct {
        const char *name;
        int32_t only;
    } counts[] = {{"plants", 0},
                  {"burning", SWARD_ONLY_BURNING},
                  {"burnt", SWARD_ONLY_BURNT},
                  {"broken", SWARD_ONLY_BROKEN},
                  {"cut", SWARD_ONLY_CUT}};
    for (size_t world = 0; world < COUNT_OF(others); world++) {
        for (size_t i = 0; i < COUNT_OF(counts); i++)
            assert_exactly(metric(others[world], counts[i].name),
                           tabled(shown, sward_visit_defaults(), counts[i].only).count);
        assert_exactly(metric(others[world], "burnt_area"), metric(shown, "burnt_area"));
    }
    assert_within_percent(metric(shown, "burnt_area"), M_PI * (30 * 30 + 5 * 5), 2);
}

TEST(the_summary_predicts_the_rows_of_a_view) {
    sward_world *world = make_world("{'world': {'max': [4096, 4096]}, 'plants': [{'species': "
                                    "'flower', 'density': 2, 'tile': 16}], 'views': [{'position': "
                                    "[1001, 2005], 'radius': 100}]}");
    sward_tile_summary tiles = summary_of(world);
    assert_int_equal(tiles.plants, 4096 * 4096 * 2);
    assert_true(!tiles.is_estimate && tiles.ids_used >= tiles.plants);
    assert_within_percent((double)tiles.view_rows, (double)count_table_rows(world, "plants"), 5);
    assert_between((double)tiles.view_bytes / (double)sward_world_memory(world), 0.4, 1);
}
