/* Where tiled entries put their plants, measured and compared with untiled entries. */
#include "math/hilbert.h"
#include "support/recipes.h"

#define HILLS "'terrain': {'hills': {'height': 12, 'wavelength': 70}}"
#define VALLEY                                                                                \
    "'version': 2, 'world': {'max': [150, 130]}, " HILLS                                      \
    ", 'forests': [{'count': 2, 'radius': 25, "                                               \
    "'spacing': 9}], 'rivers': [{'points': [[0, 40], [150, 90]], 'width': 5}], 'crossings': " \
    "[{'position': [75, 65], 'width': 9}]"

static const char *const methods[] = {"'density': 2.3", "'grid': 0.7", "'spacing': 0.6"};

static const char *const filters[] = {
    "'seed': 5",
    "'area': {'rect': [-20.3, 7.1, 61.7, 99]}",
    "'area': {'circle': [70, 60, 45]}",
    "'area': {'polygon': [[3, 3], [140, 20], [60, 50], [120, 125], [10, 90]]}",
    "'area': {'line': [[5, 120], [70, 10], [145, 100]], 'width': 14}",
    "'area': {'riverbanks': 12}",
    "'area': 'forests'",
    "'exclude': [{'circle': [30, 100, 20]}, 'forests', {'riverbanks': 4}]",
    "'max_slope': 14",
    "'altitude': [3, 8]"};

static sward_world *valley_with(const char *method, const char *filter, bool is_tiled) {
    return make_world("{" VALLEY ", 'plants': [{'mix': {'tree': 1, 'flower': 3, 'bamboo': 0}, "
                      "'scale': [0.5, 2], %s, %s%s}]}",
                      method, filter, is_tiled ? ", 'tile': 16" : "");
}

static sward_world *field_with(double side, const char *keys) {
    return make_world("{'version': 2, 'world': {'max': [%g, %g]}, 'plants': [{'species': "
                      "'flower', %s}]}",
                      side, side, keys);
}

/* A scene plants its forests last, so their trees must not be taken for the entry. */
static PlantList list_entry(sward_world *world) {
    Patches *patches = &world->plants.patches;
    size_t count = patches->count;
    while (patches->items[patches->count - 1].first_tree > 0)
        patches->count--;
    PlantList list = list_untiled(world);
    patches->count = count;
    return list;
}

static double count_of(PlantList list) {
    free(list.items);
    return (double)list.count;
}

TEST(a_tiled_grid_has_the_plants_of_an_untiled_one_under_every_filter) {
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        PlantList tiled = list_tiled(valley_with("'grid': 0.7", filters[i], true));
        assert_between((double)tiled.count, 2000, 39000);
        assert_same_roots(tiled, list_entry(valley_with("'grid': 0.7", filters[i], false)));
    }
}

TEST(a_tiled_grid_keeps_the_plants_that_lie_on_an_edge) {
    static const char *const grids[] = {
        "'grid': 4, 'area': {'rect': [0, 0, 10, 10]}", "'grid': 25",
        "'grid': 2, 'area': {'rect': [-11, -1, 20, 30]}",
        "'grid': 0.1, 'area': {'rect': [-99999, 99980, -99990.05, 99990.05]}"};
    for (size_t i = 0; i < COUNT_OF(grids); i++) {
        char keys[200];
        snprintf(keys, sizeof keys, "%s, 'tile': 10", grids[i]);
        sward_world *tiled = field_with(100, keys);
        assert_true(last_recipe(tiled)->is_count_exact);
        assert_exactly(last_recipe(tiled)->plant_count, count_of(list_tiled(tiled)));
        assert_same_roots(list_tiled(tiled), list_untiled(field_with(100, grids[i])));
    }
}

TEST(tiled_density_and_spacing_give_as_many_plants_as_untiled_under_every_filter) {
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        assert_within_percent(count_of(list_tiled(valley_with(methods[0], filters[i], true))),
                              count_of(list_entry(valley_with(methods[0], filters[i], false))), 3);
        assert_within_percent(count_of(list_tiled(valley_with(methods[2], filters[i], true))),
                              count_of(list_entry(valley_with(methods[2], filters[i], false))), 4);
    }
}

static void check_cell(const Recipe *recipe, uint32_t tile, uint32_t cell, PlacedPlant plant) {
    const TileGrid *grid = &recipe->grid;
    double side = 1 << grid->cell_levels, slack = 1e-4;
    uint32_t column = tile % grid->columns, row = tile / grid->columns;
    HilbertCell place = sward_hilbert_cell(cell, grid->cell_levels);
    assert_int_equal(sward_hilbert_index(place.x, place.z, grid->cell_levels), cell);
    assert_between(((plant.x - grid->origin.x) / grid->size - column) * side, place.x - slack,
                   place.x + 1 + slack);
    assert_between(((plant.z - grid->origin.z) / grid->size - row) * side, place.z - slack,
                   place.z + 1 + slack);
    assert_int_equal(sward_recipe_cell_of_slot(recipe, tile, plant.slot), cell);
    assert_true(rect_contains(recipe->bounds, (sward_vec2){plant.x, plant.z}));
    assert_between(plant.y, recipe->min_y, recipe->max_y);
    assert_between(plant.scale, 0.5, recipe->max_scale);
    assert_between(plant.yaw, 0, 360);
}

/* Returns the number of plants. */
static double check_tile(const Recipe *recipe, uint32_t tile) {
    PlacedPlant *all = calloc(recipe->grid.slots, sizeof *all), part[MAX_CELL_PLANTS];
    size_t total = sward_recipe_place_tile(recipe, tile, all), done = 0;
    for (uint32_t cell = 0; cell < 1u << 2 * recipe->grid.cell_levels; cell++)
        for (size_t i = 0, count = sward_recipe_place_cell(recipe, tile, cell, part); i < count;
             i++, done++) {
            assert_true(done < total && all[done].slot < recipe->grid.slots);
            assert_true(done == 0 || all[done - 1].slot < all[done].slot);
            assert_memory_equal(&part[i], &all[done], sizeof *part);
            check_cell(recipe, tile, cell, part[i]);
        }
    assert_int_equal(done, total);
    free(all);
    return (double)total;
}

TEST(cells_make_up_their_tile_and_the_count_is_exact_or_close) {
    size_t estimates = 0;
    for (size_t method = 0; method < COUNT_OF(methods); method++)
        for (size_t i = 0; i < COUNT_OF(filters); i++) {
            const Recipe *recipe = last_recipe(valley_with(methods[method], filters[i], true));
            double count = 0;
            for (uint32_t tile = 0; tile < recipe->grid.columns * recipe->grid.rows; tile++)
                count += check_tile(recipe, tile);
            assert_within_percent(recipe->plant_count, count, recipe->is_count_exact ? 0 : 2);
            assert_int_equal(recipe->species_count, 2);
            estimates += !recipe->is_count_exact;
        }
    assert_true(estimates < COUNT_OF(methods) * COUNT_OF(filters));
}

TEST(a_large_entry_is_counted_to_two_percent_without_being_made) {
    static const char *const dense[] = {"'density': 30, 'clump': 0.8", "'grid': 0.2, 'clump': 0.4",
                                        "'spacing': 0.17"};
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        sward_world *world = valley_with(dense[i % COUNT_OF(dense)], filters[i], true);
        assert_false(last_recipe(world)->is_count_exact);
        assert_within_percent(last_recipe(world)->plant_count, count_of(list_tiled(world)), 2);
    }
}

/* Returns the distance from a coordinate to the nearest border of a tile of 8 m. */
static double border_distance(double coordinate) {
    return fabs(coordinate - 8 * round(coordinate / 8));
}

/* The strips are 10 cm wide, at each distance from the borders. */
TEST(the_density_is_the_same_at_every_distance_from_a_border) {
    static const char *const entries[] = {"'density': 3.3, 'tile': 8",
                                          "'spacing': 0.435, 'tile': 8"};
    for (size_t entry = 0; entry < COUNT_OF(entries); entry++) {
        PlantList list = list_tiled(field_with(400, entries[entry]));
        double strips[40] = {0};
        for (size_t i = 0; i < list.count; i++) {
            strips[(int)fmin(border_distance(list.items[i].x) * 10, 39)]++;
            strips[(int)fmin(border_distance(list.items[i].z) * 10, 39)]++;
        }
        assert_within_percent((double)list.count, 3.3 * 400 * 400, entry == 0 ? 0.02 : 2);
        for (size_t i = 0; i < COUNT_OF(strips); i++)
            assert_within_percent(strips[i], (double)list.count / 20, entry == 0 ? 2.5 : 8);
        free(list.items);
    }
}

#define RINGS 8

/* The pairs of plants that are less than `reach` apart, in rings of equal width. */
typedef struct Pairs {
    double all[RINGS], across[RINGS]; /* the latter have a tile's border between them in x */
    double expected_across[RINGS];    /* if borders lay at random */
    double nearest;
} Pairs;

static Pairs find_pairs(PlantList list, double reach) {
    Pairs pairs = {.nearest = reach};
    const PlacedPlant *end = sorted_by_x(list).items + list.count;
    for (const PlacedPlant *a = list.items; a < end; a++)
        for (const PlacedPlant *b = a + 1; b < end && b->x - a->x < reach; b++) {
            double x = (double)b->x - a->x, z = (double)b->z - a->z;
            if (x * x + z * z >= reach * reach)
                continue;
            double distance = sqrt(x * x + z * z);
            size_t ring = (size_t)(distance / reach * RINGS);
            pairs.all[ring] += 1 / (double)list.count;
            pairs.across[ring] += floorf(a->x / 8) != floorf(b->x / 8);
            pairs.expected_across[ring] += x / 8;
            pairs.nearest = fmin(pairs.nearest, distance);
        }
    free(list.items);
    return pairs;
}

STATISTICAL_TEST(spacing_holds_across_borders_with_the_pair_correlation_of_untiled_plants) {
    PlantList tiled = list_tiled(field_with(240, "'spacing': 0.5, 'tile': 8")),
              untiled = list_untiled(field_with(240, "'spacing': 0.5"));
    assert_within_percent((double)tiled.count, (double)untiled.count, 1);
    Pairs pairs = find_pairs(tiled, 2), expected = find_pairs(untiled, 2);
    assert_between(pairs.nearest, 0.5, 0.501);
    for (size_t ring = 2; ring < RINGS; ring++) {
        assert_within_percent(pairs.all[ring], expected.all[ring], 2);
        assert_within_percent(pairs.across[ring], pairs.expected_across[ring], 5);
    }
}

STATISTICAL_TEST(random_plants_pair_up_across_borders_as_they_do_elsewhere) {
    Pairs pairs = find_pairs(list_tiled(field_with(240, "'density': 4, 'tile': 8")), 1);
    for (size_t ring = 1; ring < RINGS; ring++) {
        double poisson = 4 * PI * (double)(2 * ring + 1) / (RINGS * RINGS) / 2;
        assert_within_percent(pairs.all[ring], poisson, 7);
        assert_within_percent(pairs.across[ring], pairs.expected_across[ring], 10);
    }
}

TEST(spacing_holds_far_from_the_origin_and_with_tiles_of_any_size) {
    PlantList far = list_tiled(field_with(
        10, "'spacing': 0.2, 'tile': 7.3, 'area': {'rect': [-99990, 99900, -99920, 99970]}"));
    assert_within_percent((double)far.count, 0.56 * 350 * 350, 2);
    assert_between(find_pairs(far, 0.3).nearest, 0.2, 0.21);
    FOR_EACH_VALUE (tile, 1, 2.7, 500) {
        char keys[64];
        snprintf(keys, sizeof keys, "'spacing': 1, 'tile': %g", tile);
        PlantList list = list_tiled(field_with(350, keys));
        assert_within_percent((double)list.count, 0.63 * 350 * 350, 2);
        assert_between(find_pairs(list, 1.5).nearest, 1, 1.01);
    }
}

TEST(a_narrow_area_has_as_many_spaced_plants_as_untiled) {
    static const char *const areas[] = {
        "'area': {'line': [[5, 120], [70, 10], [145, 100]], 'width': 0.1}",
        "'area': {'line': [[5, 120], [70, 10], [145, 100]], 'width': 1.5}",
        "'area': {'line': [[5, 120], [70, 10], [145, 100]], 'width': 9}",
        "'area': {'line': [[5, 120], [70, 10], [145, 100]], 'width': 14}",
        "'area': {'polygon': [[0, 0], [150, 128], [148, 130]]}",
        "'area': {'riverbanks': 1}",
        "'area': {'circle': [20, 100, 2]}"};
    for (size_t i = 0; i < COUNT_OF(areas); i++) {
        sward_world *world = valley_with("'spacing': 0.7", areas[i], true);
        const Recipe *recipe = last_recipe(world);
        double count = 0;
        for (uint32_t tile = 0; tile < recipe->grid.columns * recipe->grid.rows; tile++)
            count += check_tile(recipe, tile);
        assert_within_percent(
            count, count_of(list_entry(valley_with("'spacing': 0.7", areas[i], false))), 5);
        assert_within_percent(recipe->plant_count, count, recipe->is_count_exact ? 0 : 2);
        assert_between(find_pairs(list_tiled(world), 1).nearest, 0.7, 0.8);
    }
}

TEST(a_fraction_of_a_plant_in_each_tile_keeps_its_mean) {
    assert_within_percent(count_of(list_tiled(field_with(2000, "'density': 0.003, 'tile': 10"))),
                          12000, 3);
    assert_within_percent(count_of(list_tiled(field_with(2000, "'density': 0.025, 'tile': 10"))),
                          100000, 0.5);
    assert_exactly(count_of(list_tiled(field_with(2000, "'density': 0, 'tile': 10"))), 0);
}

/* Counts the plants in each square of 8 m, and frees the list. */
static void count_in_squares(PlantList list, double counts[25 * 25]) {
    for (size_t i = 0; i < list.count; i++)
        counts[(int)fmin(list.items[i].z / 8, 24) * 25 + (int)fmin(list.items[i].x / 8, 24)]++;
    free(list.items);
}

TEST(clumps_keep_the_mean_density_and_lie_where_untiled_ones_do) {
    FOR_EACH_VALUE (size, 10, 80) {
        char keys[100];
        int length =
            snprintf(keys, sizeof keys, "'density': 4, 'clump': 1, 'clump_size': %g", size);
        double tiled[25 * 25] = {0}, untiled[25 * 25] = {0};
        count_in_squares(list_untiled(field_with(200, keys)), untiled);
        snprintf(keys + length, sizeof keys - (size_t)length, ", 'tile': 16");
        count_in_squares(list_tiled(field_with(200, keys)), tiled);
        RunningStats counts = {0}, differences = {0};
        for (size_t i = 0; i < COUNT_OF(tiled); i++) {
            stats_add(&counts, tiled[i]);
            stats_add(&differences, tiled[i] - untiled[i]);
        }
        assert_within_percent(stats_mean(counts), 256, 2);
        assert_between(stats_stddev(counts), 200, 800);
        assert_between(stats_stddev(differences), 0, 30);
    }
}

TEST(a_larger_area_keeps_the_plants_of_a_smaller_one) {
    PlantList large = list_tiled(field_with(90, "'density': 1.01, 'tile': 16"));
    size_t kept = 0;
    for (size_t i = 0; i < large.count; i++)
        if (large.items[i].x >= 40 && large.items[i].z >= 20)
            large.items[kept++] = large.items[i];
    large.count = kept;
    assert_same_roots(large, list_tiled(field_with(90, "'density': 1.01, 'tile': 16, "
                                                       "'area': {'rect': [40, 20, 90, 90]}")));
}

#define PRAIRIE(side)                                                                          \
    "{'version': 2, 'world': {'max': [" side ", " side "]}, 'plants': [{'species': 'flower', " \
    "'density': 3.5, 'tile': 32}, {'species': 'tree', 'density': %g, 'tile': 32}]}"

TEST(a_prairie_wastes_no_ids_and_is_refused_past_their_limit) {
    const Plants *plants = &make_world(PRAIRIE("16000"), 0.5)->plants;
    const Recipe *grass = plants->tiles.patches.items[0].recipe,
                 *trees = plants->tiles.patches.items[1].recipe;
    assert_true(grass->is_count_exact && trees->is_count_exact);
    assert_exactly(grass->plant_count + trees->plant_count, 1024000000);
    assert_int_equal(make_world(PRAIRIE("32000"), 0.5)->plants.next_id, 4096000000);
    assert_refused(try_scene(PRAIRIE("32000"), 1.0), "4294967295, of which 710967295 are left");
    assert_refused(try_scene(PRAIRIE("64000"), 0.5), "needs 14336000000 plant ids");
}

TEST(what_cannot_be_tiled_is_refused) {
    static const char *const cases[][2] = {
        {"'count': 5", "tile: does not work with count"},
        {"'positions': [[1, 1]]", "tile: is for generated plants"},
        {"'grid': 1, 'repeat': {'count': [2, 1, 1], 'step': [1, 0, 0]}",
         "does not work with repeat"},
        {"'spacing': 40", "tile: is less than spacing; make it at least 40 m"},
        {"'density': 2000", "tile: gives each tile 2048000 places for plants"},
        {"'grid': 0.01", "over the limit of 1048576"},
        {"'spacing': 0.01", "over the limit of 1048576"},
        {"'grid': 1, 'area': 'forests'", "there are no forests"},
        {"'grid': 1, 'exclude': [{'riverbanks': 3}]", "there are no rivers"},
        {"'grid': 1, 'area': {'circle': [99999, 0, 5]}", "area"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(
            try_scene("{'plants': [{'species': 'flower', 'tile': 32, %s}]}", cases[i][0]),
            cases[i][1]);
}
