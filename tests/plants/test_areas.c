/* Lines and masks as areas, and a plant entry's exclusions, altitude and mix. */
#include "math/random.h"
#include "support/worlds.h"

/* The methods that generate plants. */
typedef enum Method {
    BY_GRID,
    BY_COUNT,
    BY_DENSITY,
    BY_SPACING,
    METHOD_COUNT
} Method;

#define EACH_METHOD(method) for (Method method = BY_GRID; (method) < METHOD_COUNT; (method)++)

/* Describes `density` plants per square metre, or for BY_COUNT that many in `area` square metres.
 */
static sward_plants_desc grass(Method method, double density, double area) {
    sward_plants_desc desc = sward_plants_defaults();
    desc.species = "grass_small";
    if (method == BY_GRID)
        desc.grid = 1 / sqrt(density);
    if (method == BY_COUNT)
        desc.count = (int32_t)round(density * area);
    if (method == BY_DENSITY)
        desc.density = density;
    if (method == BY_SPACING)
        desc.spacing = sqrt(0.64 / density);
    return desc;
}

/* Adds the plants, checks that the estimate is within `percent` of them, and returns how many. */
static double plant(sward_world *world, const sward_plants_desc *desc, double percent) {
    size_t estimate;
    sward_patch patch;
    assert_ok(sward_plants_estimate(world, desc, &estimate, &last_error));
    assert_ok(sward_plants_add(world, desc, &patch, &last_error));
    assert_within_percent(patch.count, (double)estimate, percent);
    return patch.count;
}

static sward_area add_mask(sward_world *world, const sward_mask_desc *desc) {
    sward_mask_id id;
    assert_ok(sward_mask_add(world, desc, &id, &last_error));
    return sward_mask_area(id);
}

static sward_mask_desc mask_of(const float *cells, size_t columns, size_t rows) {
    sward_mask_desc desc = sward_mask_defaults();
    desc.floats = cells;
    desc.float_count = columns * rows;
    desc.columns = (int32_t)columns;
    return desc;
}

static size_t plant_count(const sward_world *world) {
    return count_table_rows(world, "plants");
}

static double count_between(const sward_world *world, double x0, double x1) {
    const float *x = float_column(world, "plants.x");
    double count = 0;
    for (size_t row = plant_count(world); row-- > 0;)
        count += x[row] >= x0 && x[row] < x1;
    return count;
}

static double distance_to_line(const sward_vec2 *points, size_t count, double x, double z) {
    double nearest = INFINITY;
    for (const sward_vec2 *a = points, *b = a + 1; b < points + count; a++, b++) {
        double dx = b->x - a->x, dz = b->z - a->z;
        double t = fmax(0, fmin(1, ((x - a->x) * dx + (z - a->z) * dz) / (dx * dx + dz * dz)));
        nearest = fmin(nearest, hypot(a->x + t * dx - x, a->z + t * dz - z));
    }
    return nearest;
}

static double closest_pair(const sward_world *world) {
    const float *x = float_column(world, "plants.x"), *z = float_column(world, "plants.z");
    double closest = INFINITY;
    for (size_t i = plant_count(world); i-- > 0;)
        for (size_t k = 0; k < i; k++) {
            double dx = (double)x[i] - x[k], dz = (double)z[i] - z[k];
            closest = dx * dx + dz * dz < closest ? dx * dx + dz * dz : closest;
        }
    return sqrt(closest);
}

static const float ramp[] = {0, 1, 0, 1}; /* from 0 in the west to 1 in the east */

TEST(a_masks_coverage_scales_the_density_of_every_method) {
    EACH_METHOD(method) {
        sward_world *world = make_world("{}");
        sward_mask_desc mask = mask_of(ramp, 2, 2);
        sward_plants_desc desc = grass(method, 4, 5000);
        desc.area = add_mask(world, &mask);
        assert_within_percent(plant(world, &desc, 3), 20000, method == BY_DENSITY ? 0 : 3);
        for (int x = 0; x < 100; x += 10) {
            double expected = 4 * 1000 * (x + 5) / 100.0;
            assert_near(count_between(world, x, x + 10), expected, 4 * sqrt(expected));
        }
    }
}

TEST(an_excluded_mask_leaves_what_it_does_not_cover) {
    EACH_METHOD(method) {
        sward_world *world = make_world("{}");
        sward_mask_desc mask = sward_mask_defaults();
        mask.bytes = (const uint8_t[]){0, 255, 0, 255};
        mask.byte_count = 4;
        mask.columns = 2;
        sward_area area = add_mask(world, &mask);
        sward_plants_desc desc = grass(method, 4, 5000);
        desc.exclude = &area;
        desc.exclude_count = 1;
        assert_ok(sward_plants_add(world, &desc, NULL, &last_error));
        for (int x = 0; x < 100; x += 10) {
            double expected = 4 * 1000 * (95 - x) / 100.0;
            assert_near(count_between(world, x, x + 10), expected, 4 * sqrt(expected));
        }
    }
}

TEST(with_values_a_point_belongs_to_its_nearest_cell) {
    float codes[11][21]; /* 5 m by 10 m each */
    double area = 0;
    for (size_t row = 0; row < 11; row++)
        for (size_t column = 0; column < 21; column++) {
            codes[row][column] = (float)(100 + random_key(row, column) % 5);
            area += (codes[row][column] == 101 || codes[row][column] == 103) *
                    (column % 20 ? 5 : 2.5) * (row % 10 ? 10 : 5);
        }
    EACH_METHOD(method) {
        sward_world *world = make_world("{'world': {'min': [-50, 200], 'max': [50, 300]}}");
        sward_mask_desc mask = mask_of(codes[0], 21, 11);
        mask.values = (const float[]){103, 101};
        mask.value_count = 2;
        sward_plants_desc desc = grass(method, 4, area);
        desc.area = add_mask(world, &mask);
        /* Along an edge, spaced plants have fewer neighbours, and so stand closer. */
        double percent = method == BY_SPACING ? 9 : 0;
        assert_within_percent(plant(world, &desc, percent), 4 * area, percent);
        const float *x = float_column(world, "plants.x"), *z = float_column(world, "plants.z");
        for (size_t row = plant_count(world); row-- > 0;) {
            float code = codes[lround((z[row] - 200.0) / 10)][lround((x[row] + 50.0) / 5)];
            assert_true(code == 101 || code == 103);
        }
    }
}

TEST(a_placed_mask_ends_half_a_cell_beyond_its_centres_or_at_the_worlds_edge) {
    sward_world *world = make_world("{}");
    sward_mask_desc mask = mask_of((const float[]){1, 1, 1, 1}, 2, 2);
    mask.min = (sward_vec2){70, 20};
    mask.max = (sward_vec2){110, 30};
    sward_plants_desc desc = grass(BY_GRID, 1, 0);
    desc.area = add_mask(world, &mask);
    assert_exactly(plant(world, &desc, 0), 50 * 20);
    assert_exactly(count_between(world, 50.5, 99.6), 50 * 20); /* on the world's grid */
}

TEST(two_cells_of_a_vast_mask_are_planted_by_every_method) {
    static float cells[501][501];
    cells[1][1] = cells[499][499] = 1; /* each spreads over 40 m by 40 m, with a mean of 1/4 */
    EACH_METHOD(method) {
        sward_world *world = make_world("{'world': {'max': [10000, 10000]}}");
        sward_mask_desc mask = mask_of(cells[0], 501, 501);
        sward_plants_desc desc = grass(method, 5, 800);
        desc.area = add_mask(world, &mask);
        plant(world, &desc, 5);
        assert_within_percent(count_between(world, 0, 40), 2000, 8);
        assert_within_percent(count_between(world, 9960, 10000), 2000, 8);
        assert_true(method != BY_SPACING || closest_pair(world) >= desc.spacing);
    }
}

TEST(a_line_is_filled_evenly_even_where_it_doubles_back) {
    static const sward_vec2 points[] = {{10, 10}, {90, 70}, {50, 40}};
    double area = 100 * 12 + M_PI * 36;
    EACH_METHOD(method) {
        sward_world *world = make_world("{}");
        sward_plants_desc desc = grass(method, 4, area);
        desc.area = sward_line_area(points, 3, 12);
        assert_within_percent(plant(world, &desc, 4), 4 * area, method == BY_SPACING ? 4 : 0.5);
        assert_within_percent(count_between(world, 0, 50), count_between(world, 50, 100), 8);
        const float *x = float_column(world, "plants.x"), *z = float_column(world, "plants.z");
        for (size_t row = plant_count(world); row-- > 0;)
            assert_between(distance_to_line(points, 2, x[row], z[row]), 0, 6);
    }
}

TEST(a_long_thin_line_is_planted_by_every_method) {
    static const sward_vec2 points[] = {{0, 0}, {6000, 7900}};
    double area = 0.5 * hypot(6000, 7900);
    EACH_METHOD(method) {
        sward_world *world = make_world("{}");
        sward_plants_desc desc = grass(method, 4, area);
        desc.area = sward_line_area(points, 2, 0.5);
        double count = plant(world, &desc, 3);
        assert_between(count / (4 * area), 0.98, method == BY_SPACING ? 1.5 : 1.02);
    }
}

TEST(spacing_makes_an_avenue_along_a_line_that_is_thinner_than_it) {
    FOR_EACH_VALUE (width, 0.1, 2) {
        sward_world *world = make_world("{}");
        sward_plants_desc desc = sward_plants_defaults();
        desc.species = "tree";
        desc.spacing = 10;
        desc.area = sward_line_area((const sward_vec2[]){{0, 0}, {3000, 4000}}, 2, width);
        /* Renyi's parking constant is the share of a line that random cars fill. */
        assert_within_percent(plant(world, &desc, 10), 0.7476 * 500, 6);
        assert_true(closest_pair(world) >= 10);
    }
}

#define EXCLUSIONS                                                                       \
    "'exclude': [{'line': [[0, 20], [60, 30], [100, 90]], 'width': 8}, {'circle': [20, " \
    "70, 15]}, {'rect': [80, 0, 100, 20]}]"

static bool is_excluded(double x, double z) {
    static const sward_vec2 road[] = {{0, 20}, {60, 30}, {100, 90}};
    return distance_to_line(road, 3, x, z) <= 4 || hypot(x - 20, z - 70) <= 15 ||
           (x >= 80 && z <= 20);
}

TEST(exclusions_and_altitude_remove_only_their_own_plants_and_do_not_repeat) {
    static const char *const methods[] = {"'grid': 1", "'density': 1", "'spacing': 1"};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        sward_world *worlds[2];
        for (size_t k = 0; k < 2; k++)
            worlds[k] = make_world(
                "{'terrain': {'heights': [[0, 50], [0, 50]]}, 'plants': [{'species': 'flower', %s, "
                "'area': {'rect': [0, 0, 50, 50]}, "
                "'repeat': {'count': [2, 1, 2], 'step': [50, 0, 50]}, %s}]}",
                methods[i], k ? EXCLUSIONS ", 'altitude': [5, 45]" : "");
        size_t kept = 0;
        for (size_t id = 0; id < plant_count(worlds[0]); id++) {
            double x = plant_value(worlds[0], "x", id), z = plant_value(worlds[0], "z", id);
            if (is_excluded(x, z) || x < 10 || x > 90)
                continue;
            assert_exactly(plant_value(worlds[1], "x", kept), x);
            assert_exactly(plant_value(worlds[1], "z", kept++), z);
        }
        assert_int_equal(plant_count(worlds[1]), kept);
        assert_between((double)kept / (double)plant_count(worlds[0]), 0.55, 0.7);
    }
}

TEST(a_count_stays_exact_around_exclusions_and_within_its_altitude) {
    sward_world *world =
        make_world("{'terrain': {'heights': [[0, 50], [0, 50]]}, 'plants': [{'species': 'flower', "
                   "'count': 3000, 'altitude': [5, 45], " EXCLUSIONS "}]}");
    assert_int_equal(plant_count(world), 3000);
    for (size_t id = 0; id < 3000; id++) {
        assert_false(is_excluded(plant_value(world, "x", id), plant_value(world, "z", id)));
        assert_between(plant_value(world, "y", id), 5, 45);
    }
}

static double count_species(const sward_world *world, const char *name) {
    double count = 0;
    for (size_t row = plant_count(world); row-- > 0;) {
        sward_species_id id = {(uint32_t)cell_value(world, "plants.species", row)};
        count += strcmp(sward_species_get(world, id)->name, name) == 0;
    }
    return count;
}

#define MIXED "{'plants': [{'spacing': 0.8, 'mix': {%s}}]}"

TEST(a_mix_follows_its_weights_in_any_order_and_moves_no_plant) {
    const char *mix = "'flower': 6, 'vine': 3, 'tree': 0, 'bamboo': 1",
               *reordered = "'tree': 0, 'Bamboo': 1, 'comment': '', 'vine': 3, 'flower': 6";
    sward_world *world = make_world(MIXED, mix);
    double total = (double)plant_count(world);
    assert_near(count_species(world, "flower") / total, 0.6, 0.015);
    assert_near(count_species(world, "vine") / total, 0.3, 0.015);
    assert_near(count_species(world, "bamboo") / total, 0.1, 0.015);
    assert_exactly(count_species(world, "tree"), 0);

    assert_int_equal(sward_world_hash(make_world(MIXED, reordered)), sward_world_hash(world));
    assert_int_equal(scene_hash_of(MIXED, reordered), scene_hash_of(MIXED, mix));
    assert_int_equal(
        sward_world_hash(make_world(MIXED, "'flower': 2")),
        sward_world_hash(make_world("{'plants': [{'spacing': 0.8, 'species': 'flower'}]}")));
}

TEST(a_mix_gives_a_species_to_listed_plants_that_have_none) {
    sward_world *world = make_world("{}");
    sward_plants_desc desc = sward_plants_defaults();
    desc.mix = (const sward_species_weight[]){{"tree", 1}, {"flower", 0}};
    desc.mix_count = 2;
    desc.positions = (sward_plant_list){2, (const float[]){1, 2}, .z = (const float[]){1, 2},
                                        .species = (const char *const[]){NULL, "vine"}};
    plant(world, &desc, 0);
    assert_exactly(count_species(world, "tree"), 1);
    assert_exactly(count_species(world, "vine"), 1);
}

TEST(each_new_key_is_in_the_scenes_hash) {
    static const char *const keys[] = {
        "'species': 'flower'",
        "'mix': {'flower': 1, 'tree': 1}",
        "'mix': {'flower': 1, 'tree': 2}",
        "'mix': {'flower': 1, 'vine': 2}",
        "'species': 'flower', 'altitude': [0, 1]",
        "'species': 'flower', 'area': {'line': [[0, 0], [9, 9]], 'width': 1}",
        "'species': 'flower', 'exclude': [{'line': [[0, 0], [9, 9]], 'width': 1}]",
        "'species': 'flower', 'exclude': [{'line': [[0, 0], [9, 9]], 'width': 2}]",
        "'species': 'flower', 'exclude': [{'line': [[0, 0], [9, 8]], 'width': 2}]"};
    uint64_t hashes[COUNT_OF(keys)];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        hashes[i] = scene_hash_of("{'plants': [{'count': 1, %s}]}", keys[i]);
        for (size_t k = 0; k < i; k++)
            assert_int_not_equal(hashes[i], hashes[k]);
    }
}

TEST(a_mask_survives_saves_and_checkpoints_and_its_plants_outlive_it) {
    sward_world *world = make_world("{}"), *copy = make_world("{}");
    sward_mask_desc mask = mask_of(ramp, 2, 2);
    mask.name = "ramp";
    sward_plants_desc desc = grass(BY_GRID, 0.1, 0);
    desc.area = add_mask(world, &mask);
    copy_world(copy, world);
    assert_ok(sward_checkpoint_take(world, 0, &last_error));

    sward_mask_id id;
    assert_ok(sward_mask_find(copy, "ramp", &id, &last_error));
    double count = plant(world, &desc, 15);
    assert_ok(sward_mask_remove(world, id, &last_error));
    assert_exactly(metric(world, "plants"), count);
    assert_refused(sward_plants_add(world, &desc, NULL, &last_error),
                   "plants.area.mask: id 0 has been removed");

    assert_ok(sward_checkpoint_restore(world, 0, &last_error));
    plant(world, &desc, 15);
    assert_exactly(plant(copy, &desc, 15), count);
    assert_int_equal(sward_world_hash(copy), sward_world_hash(world));
}

TEST(an_update_keeps_its_plants_until_their_mask_changes) {
    sward_world *world = make_world("{}");
    sward_mask_desc mask = mask_of(ramp, 2, 2);
    sward_plants_desc desc = grass(BY_COUNT, 1, 500);
    desc.area = add_mask(world, &mask);
    sward_patch patch;
    assert_ok(sward_plants_add(world, &desc, &patch, &last_error));
    assert_ok(sward_plants_update(world, patch.id, &desc, &patch, &last_error));
    assert_int_equal(patch.first_id, 0);

    mask.values = (const float[]){0};
    mask.value_count = 1;
    assert_ok(sward_mask_update(world, (sward_mask_id){0}, &mask, &last_error));
    assert_ok(sward_plants_update(world, patch.id, &desc, &patch, &last_error));
    assert_int_equal(patch.first_id, 500);
    assert_exactly(count_between(world, 0, 50), 500);
}

TEST(an_export_takes_a_line_or_a_mask) {
    sward_world *world = make_world("{'plants': [{'species': 'flower', 'grid': 10}]}");
    sward_mask_desc mask = mask_of(ramp, 2, 2);
    mask.values = (const float[]){1};
    mask.value_count = 1;
    sward_export_desc desc = sward_export_defaults();
    desc.path = "unwritten.glb";
    sward_export_size size;
    desc.area = add_mask(world, &mask);
    assert_ok(sward_export_measure(world, &desc, &size, &last_error));
    assert_int_equal(size.objects, 1 + 50);
    desc.area = sward_line_area((const sward_vec2[]){{0, 0}, {100, 100}}, 2, 3);
    assert_ok(sward_export_measure(world, &desc, &size, &last_error));
    assert_int_equal(size.objects, 1 + 10);
}

TEST(a_bad_mask_is_refused) {
    sward_world *world = make_world("{}");
    sward_mask_desc mask = mask_of((const float[]){0, 0, NAN, 0, 0}, 2, 2);
    assert_refused(sward_mask_add(world, &mask, NULL, &last_error), "column 0 of row 1 holds");
    mask.float_count = 5;
    assert_refused(sward_mask_add(world, &mask, NULL, &last_error), "whole rows of 2");
    FOR_EACH_VALUE (count, 8193.0 * 8193 + 1, 4e9) {
        mask.float_count = (size_t)count;
        assert_refused(sward_mask_add(world, &mask, NULL, &last_error), "than 8193 x 8193 cells");
    }
    mask.float_count = 0;
    assert_refused(sward_mask_add(world, &mask, NULL, &last_error), "exactly one of floats");
    mask = mask_of(ramp, 2, 2);
    mask.min = (sward_vec2){5, 5};
    assert_refused(sward_mask_add(world, &mask, NULL, &last_error), "give both or neither");
    mask.max = (sward_vec2){9, 5};
    assert_refused(sward_mask_add(world, &mask, NULL, &last_error), "east and south of min");

    mask = mask_of((const float[]){1e-9f, 0, 0, 0}, 2, 2);
    sward_plants_desc desc = grass(BY_SPACING, 1e5, 0);
    desc.area = add_mask(world, &mask);
    assert_refused(sward_plants_add(world, &desc, NULL, &last_error), "so large and so faint");
}
