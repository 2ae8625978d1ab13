/* The searches for trunks, and the casts that use them, against brute force. */
#include "support/worlds.h"

#include "math/random.h"
#include "plants/trunk_cache.h"
#include "world/world.h"

#define TREE_COUNT 3000

/* Thick and thin trunks on hills, among grass. A blast has broken some, and some have burnt. */
static sward_world *make_wood(void) {
    sward_world *world =
        make_world("{'version': 2, 'rate': 5, 'terrain': {'hills': {'height': 4}},"
                   " 'species': {'pole': {'height': 3, 'trunk_radius': 0.05, 'burn_time': 0.2, "
                   "'ignition_chance': 1}, 'stump': {'height': 0.3, 'trunk_radius': 0.6}},"
                   " 'plants': [{'species': 'tree', 'count': 1500, 'scale': [0.5, 2]},"
                   "  {'species': 'pole', 'count': 1300}, {'species': 'stump', 'count': 200},"
                   "  {'species': 'grass_small', 'count': 500}],"
                   " 'explosions': [{'position': [30, 30], 'size': 60}],"
                   " 'fires': [{'position': [70, 70], 'radius': 15}]}");
    step(world, 5);
    assert_true(metric(world, "broken") > 10 && metric(world, "burnt") > 10);
    return world;
}

static sward_vec3 random_point(const sward_world *world, uint64_t key) {
    double x = 100 * random_unit(key, 0), z = 100 * random_unit(key, 1);
    return (sward_vec3){x, land_height(&world->land, x, z) + 10 * random_unit(key, 2) - 1, z};
}

/* Reads a plant's trunk from the public tables. Returns false if it has none. */
static bool read_trunk(const sward_world *world, size_t row, sward_vec3 *low, double *length,
                       double *radius) {
    const PlantColumns *rows = &world->plants.rows;
    const sward_species_desc *species =
        sward_species_get(world, (sward_species_id){rows->species[row]});
    *radius = species->trunk_radius * rows->scale[row];
    double top = species->height * rows->scale[row] - *radius;
    *low = (sward_vec3){rows->x[row], rows->y[row] + fmin(top, 0), rows->z[row]};
    *length = fmax(top, 0);
    return *radius > 0 && rows->state[row] < SWARD_BROKEN && rows->fire[row] != SWARD_BURNT;
}

static double distance_to_axis(sward_vec3 point, sward_vec3 low, double length) {
    low.y = clamp(point.y, low.y, low.y + length);
    return vec3_length(vec3_sub(point, low));
}

/* The distance along a segment is convex, so a ternary search finds its least value. */
static double closest_approach(sward_vec3 from, sward_vec3 delta, sward_vec3 low, double length) {
    double a = 0, b = 1;
    for (int i = 0; i < 40; i++) {
        double left = lerp(a, b, 1 / 3.0), right = lerp(a, b, 2 / 3.0);
        if (distance_to_axis(vec3_mul_add(from, delta, left), low, length) <
            distance_to_axis(vec3_mul_add(from, delta, right), low, length))
            b = right;
        else
            a = left;
    }
    return distance_to_axis(vec3_mul_add(from, delta, a), low, length);
}

typedef struct Visits {
    uint8_t by_id[TREE_COUNT];
    size_t count;
} Visits;

static void count_visit(void *context, const Trunk *trunk) {
    Visits *visits = context;
    assert_in_range(trunk->id, 0, TREE_COUNT - 1);
    visits->by_id[trunk->id]++;
    visits->count++;
}

TEST(a_box_finds_each_standing_trunk_once_with_or_without_a_cache) {
    sward_world *world = make_wood();
    TrunkCache cache = {0};
    size_t found = 0;
    for (uint64_t trial = 0; trial < 600; trial++) {
        /* The box drifts for ten trials at a time, so that the cache is reused. */
        Vec3f centre = to_vec3f(random_point(world, trial / 10));
        float half = trial / 10 % 4 == 0 ? 4 : 0.6f;
        Aabb box =
            aabb_around(centre.x + 0.2f * (float)(trial % 10), centre.y, centre.z, half, half);
        Visits direct = {.count = 0}, cached = {.count = 0};
        sward_trunks_query_aabb(&world->plants, &box, count_visit, &direct);
        assert_false(direct.count > 0 && trunk_cache_rules_out(&cache, &world->plants, &box));
        sward_trunk_cache_query(&cache, &world->plants, &box, (Vec3f){3, 0, 0}, count_visit,
                                &cached);
        assert_memory_equal(direct.by_id, cached.by_id, TREE_COUNT);
        found += direct.count;
        for (size_t row = 0; row < TREE_COUNT; row++) {
            sward_vec3 low;
            double length, radius;
            bool stands = read_trunk(world, row, &low, &length, &radius);
            double gap = fmax(fmax(fmax(box.min[0] - low.x, low.x - box.max[0]),
                                   fmax(box.min[2] - low.z, low.z - box.max[2])),
                              fmax(box.min[1] - low.y - length, low.y - box.max[1])) -
                         radius;
            if (fabs(gap) > 1e-3)
                assert_int_equal(direct.by_id[world->plants.rows.id[row]], stands && gap < 0);
        }
    }
    assert_true(found > 1000);
}

TEST(a_cast_stops_on_the_first_trunk_and_passes_through_none) {
    sward_world *world = make_wood();
    size_t hits = 0;
    for (uint64_t trial = 0; trial < 120; trial++) {
        sward_vec3 from = random_point(world, 2 * trial),
                   delta = vec3_scale(vec3_sub(random_point(world, 2 * trial + 1), from), 0.2);
        TrunkHit hit = sward_trunks_cast(&world->plants, from, vec3_add(from, delta));
        sward_vec3 travelled = vec3_scale(delta, fmin(hit.fraction, 1));
        hits += hit.fraction != NO_HIT;
        for (size_t row = 0; row < TREE_COUNT; row++) {
            sward_vec3 low;
            double length, radius;
            bool stands = read_trunk(world, row, &low, &length, &radius);
            if (hit.fraction != NO_HIT && hit.id == world->plants.rows.id[row]) {
                assert_true(stands);
                assert_between(distance_to_axis(vec3_add(from, travelled), low, length),
                               hit.fraction > 0 ? radius - 1e-3 : 0, radius + 1e-3);
            }
            if (stands && hit.fraction > 0)
                assert_true(closest_approach(from, travelled, low, length) > radius - 1e-3);
        }
    }
    assert_in_range(hits, 30, 110);
}

TEST(a_full_list_keeps_the_nearest_trunks_in_any_order) {
    FOR_EACH_VALUE (stride, 1, 37, 99) {
        NearTrunks near = {.count = 0};
        for (uint32_t i = 0; i < 100; i++) {
            uint32_t id = i * (uint32_t)stride % 100, distance = id / 3;
            assert_int_equal(sward_near_trunks_insert(&near, (NearTrunk){(float)distance, id}),
                             i < MAX_NEAR_TRUNKS);
        }
        for (uint32_t i = 0; i < MAX_NEAR_TRUNKS; i++)
            assert_int_equal(near.items[i].id, i);
    }
}

static sward_hit shoot_past(const sward_world *world, double y, double z) {
    return sward_first_hit(world, (sward_segment){{0, y, z}, {20, y, z}});
}

TEST(only_trees_have_trunks_by_default_and_only_in_version_2) {
    FOR_EACH_VALUE (version, 1, 2) {
        sward_world *world =
            make_world("{'version': %g, 'species': {'oak': {'base': 'tree'}, 'reed': {'height': 8},"
                       " 'ghost': {'base': 'tree', 'trunk_radius': 0}, 'pole': {'height': 8, "
                       "'trunk_radius': 0.1}},"
                       " 'plants': [{'species': 'tree', 'positions': [[10, 10]]},"
                       " {'species': 'oak', 'positions': [[10, 20]]}, {'species': 'reed', "
                       "'positions': [[10, 30]]},"
                       " {'species': 'ghost', 'positions': [[10, 40]]}, {'species': 'pole', "
                       "'positions': [[10, 50]]}]}",
                       version);
        const bool is_solid[] = {version == 2, version == 2, false, false, true};
        for (size_t i = 0; i < COUNT_OF(is_solid); i++) {
            assert_int_equal(shoot_past(world, 1, 10.0 * (double)(i + 1)).list,
                             is_solid[i] ? SWARD_LIST_PLANTS : SWARD_LIST_NONE);
            assert_int_equal(
                sward_can_place(world, (sward_vec2){10.5, 10.0 * (double)(i + 1)}, 0.5),
                !is_solid[i]);
        }
    }
    assert_refused(try_scene("{'species': {'tree': {'trunk_radius': -1}}}"), "trunk_radius");
}

TEST(a_trunk_scales_with_its_plant_and_ignores_its_bend) {
    sward_world *world =
        make_world("{'version': 2, 'wind': {'speed': 30, 'direction': 90},"
                   " 'plants': [{'species': 'tree', 'positions': [[10, 10]], 'scale': 2}]}");
    step(world, 60);
    assert_true(plant_bend(world, 0) > 0.1);
    sward_hit hit = shoot_past(world, 15, 10.3);
    assert_near(hit.point.x, 10 - 0.4, 1e-3);
    assert_near(hit.normal.z, 0.6, 1e-3);
    assert_int_equal(shoot_past(world, 15, 10.51).list, SWARD_LIST_NONE);
    assert_int_equal(shoot_past(world, 15.99, 10).list, SWARD_LIST_PLANTS);
    assert_int_equal(shoot_past(world, 16.01, 10).list, SWARD_LIST_NONE);
}

TEST(a_shot_stops_at_a_trunk_at_any_rate) {
    FOR_EACH_VALUE (rate, 1, 60) {
        sward_world *world =
            make_world("{'version': 2, 'rate': %g, 'plants': [{'species': 'tree', 'scale': 1,"
                       " 'positions': [[80, 10], [70, 10]]}], 'projectiles': [{'time': 0, "
                       "'position': [0, 1.5, 10],"
                       " 'velocity': [900, 0, 0], 'gravity_scale': 0}]}",
                       rate);
        while (count_table_rows(world, "events") == 0 && sward_world_time(world) < 1)
            step(world, 1);
        assert_exactly(cell_value(world, "events.other_table", 0), SWARD_LIST_PLANTS);
        assert_exactly(cell_value(world, "events.other_id", 0), 1);
        assert_near(cell_value(world, "events.x", 0), 69.75, 1e-3);
    }
}

TEST(the_trees_of_a_forest_have_trunks) {
    sward_world *world = make_world(
        "{'version': 2, 'forests': [{'polygon': [[0, 0], [40, 0], [40, 40], [0, 40]]}]}");
    step(world, 1);
    size_t count = count_table_rows(world, "plants");
    assert_true(count > 10);
    for (size_t id = 0; id < count; id++)
        assert_false(sward_can_place(
            world, (sward_vec2){plant_value(world, "x", id), plant_value(world, "z", id)}, 0.01));
}
