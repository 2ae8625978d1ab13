/* The list of occluders, and paths against every type of shape. */
#include "collision/distance.h"
#include "collision/exposure.h"
#include "collision/samples.h"
#include "math/random.h"

#define MAX_OCCLUDERS 40

static sward_vec3 random_point(uint64_t key, double side) {
    return (sward_vec3){side * random_unit(key, 0), side * random_unit(key, 1),
                        side * random_unit(key, 2)};
}

static Occluder make_occluder(uint32_t id, Shape shape, sward_vec3 position) {
    float radius = shape_bounding_radius(&shape);
    Vec3f centre = to_vec3f(position);
    return (Occluder){position, shape, aabb_around(centre.x, centre.y, centre.z, radius, radius),
                      id};
}

static Occluder random_occluder(uint32_t id, uint64_t key) {
    size_t type = key % COUNT_OF(samples);
    Mat3 axes = type == SHAPE_CYLINDER
                    ? MAT3_IDENTITY
                    : rotation_about(spread_direction((int)(key % 997)), 360 * random_unit(key, 3));
    return make_occluder(id, sample_shape(type, axes), random_point(key, 6));
}

static float separation_at(const Occluder *occluder, sward_vec3 point) {
    return sward_surface_distance(&occluder->shape, to_vec3f(vec3_sub(point, occluder->position)))
        .separation;
}

/* Marches along the segment in steps of at least 5 mm, and returns the least separation. */
static double march(const Occluder *occluder, sward_vec3 from, sward_vec3 to) {
    sward_vec3 direction = vec3_normalize(vec3_sub(to, from));
    double least = separation_at(occluder, to);
    for (double travelled = 0; travelled < vec3_length(vec3_sub(to, from));) {
        double separation = separation_at(occluder, vec3_mul_add(from, direction, travelled));
        least = fmin(least, separation);
        travelled += fmax(separation / 2, 0.005);
    }
    return least;
}

TEST(paths_agree_with_marching_while_occluders_come_and_go) {
    Memory memory = sward_memory(NULL);
    Occluders occluders = {.is_enabled = true};
    assert_true(sward_occluders_reserve(&occluders, &memory, MAX_OCCLUDERS));
    Occluder all[MAX_OCCLUDERS];
    bool is_present[MAX_OCCLUDERS] = {false};
    int outcomes[2] = {0, 0};
    for (uint64_t trial = 0; trial < (uint64_t)TRIALS(4000); trial++) {
        uint64_t key = random_key(1, trial);
        uint32_t id = (uint32_t)(key % MAX_OCCLUDERS);
        sward_occluders_remove(&occluders, &id, 1);
        is_present[id] = !is_present[id];
        all[id] = random_occluder(id, random_key(key, 0));
        if (is_present[id])
            sward_occluders_add(&occluders, &all[id]);
        if (trial % 2 == 0)
            sward_occluders_update_bvh(&occluders);

        sward_vec3 from = random_point(random_key(key, 1), 6),
                   to = random_point(random_key(key, 2), 6);
        size_t ignored = random_key(key, 3) % MAX_OCCLUDERS;
        double least = 1;
        bool ends_near_surface = false;
        for (size_t i = 0; i < MAX_OCCLUDERS; i++) {
            if (!is_present[i] || i == ignored)
                continue;
            float at_start = separation_at(&all[i], from);
            ends_near_surface |= absf(at_start) < 0.06f || absf(separation_at(&all[i], to)) < 0.06f;
            least = at_start < 0 ? least : fmin(least, march(&all[i], from, to));
        }
        if (ends_near_surface || fabs(least) < 0.01)
            continue;
        PathEnds ends = NO_BODIES;
        *(trial % 3 ? &ends.source : &ends.target) = some_index(ignored);
        assert_int_equal(sward_occluders_block(&occluders, from, to, ends), least < 0);
        outcomes[least < 0]++;
    }
    assert_true(outcomes[0] > TRIALS(500) && outcomes[1] > TRIALS(500));
    sward_occluders_release(&occluders, &memory);
}

TEST(a_long_path_is_blocked_alike_with_and_without_the_bvh) {
    Memory memory = sward_memory(NULL);
    Occluders indexed = {.is_enabled = true};
    assert_true(sward_occluders_reserve(&indexed, &memory, MAX_OCCLUDERS));
    for (uint32_t id = 0; id < MAX_OCCLUDERS; id++) {
        Occluder occluder = random_occluder(id, random_key(3, id));
        occluder = make_occluder(id, occluder.shape, vec3_scale(occluder.position, 5));
        sward_occluders_add(&indexed, &occluder);
    }
    Occluders listed = indexed;
    sward_occluders_update_bvh(&indexed);
    int outcomes[2] = {0, 0};
    for (uint64_t trial = 0; trial < 4000; trial++) {
        sward_vec3 near = indexed.list.items[trial % MAX_OCCLUDERS].position,
                   to = vec3_add(near, random_point(random_key(4, trial), 1)),
                   from = vec3_mul_add(to, to_vec3d(spread_direction((int)trial % 997)),
                                       trial % 3 ? 20 : 20000);
        bool is_blocked = sward_occluders_block(&listed, from, to, NO_BODIES);
        assert_int_equal(sward_occluders_block(&indexed, from, to, NO_BODIES), is_blocked);
        outcomes[is_blocked]++;
    }
    assert_true(outcomes[0] > 500 && outcomes[1] > 500);
    sward_occluders_release(&indexed, &memory);
}

TEST(a_point_on_a_surface_sees_outward_and_not_through) {
    for (int i = 0; i < 200; i++) {
        Occluder occluder = random_occluder(0, random_key(2, (uint64_t)i));
        sward_vec3 far = vec3_mul_add(occluder.position, to_vec3d(spread_direction(i)), 5);
        SurfaceDistance distance =
            sward_surface_distance(&occluder.shape, to_vec3f(vec3_sub(far, occluder.position)));
        FOR_EACH_VALUE (depth, -0.001, 0, 0.001) {
            sward_vec3 on =
                vec3_mul_add(far, to_vec3d(distance.normal), -distance.separation - depth);
            sward_vec3 behind = vec3_mul_add(on, vec3_sub(occluder.position, on), 20);
            assert_false(sward_occluder_blocks(&occluder, on, far));
            assert_false(sward_occluder_blocks(&occluder, far, on));
            assert_true(sward_occluder_blocks(&occluder, on, behind));
            assert_true(sward_occluder_blocks(&occluder, behind, on));
        }
        assert_false(sward_occluder_blocks(&occluder, occluder.position, far));
        assert_true(sward_occluder_blocks(&occluder, far, occluder.position));
    }
}

TEST(a_path_along_a_floor_is_clear_however_large_the_floor) {
    FOR_EACH_VALUE (half, 10, 5000) {
        Shape slab = box_shape((Vec3f){(float)half, 1, (float)half}, MAT3_IDENTITY);
        Occluder floor = make_occluder(0, slab, (sward_vec3){0, -1, 0});
        assert_false(sward_occluder_blocks(&floor, (sward_vec3){-9, 0, 1}, (sward_vec3){9, 0, 2}));
        assert_true(sward_occluder_blocks(&floor, (sward_vec3){-9, 0, 1}, (sward_vec3){9, -3, 2}));
    }
}

TEST(a_rising_wall_hides_a_box_an_eighth_at_a_time) {
    Terrain flat = {.heights = NULL};
    Shape crate = box_shape((Vec3f){0.01f, 1, 1}, MAT3_IDENTITY);
    for (int eighths = 0; eighths <= 8; eighths++) {
        Occluder wall = make_occluder(0, box_shape((Vec3f){0.1f, 5, 5}, MAT3_IDENTITY),
                                      (sward_vec3){-0.2, 4 + eighths / 4.0, 0});
        Occluders occluders = {{&wall, 1, 1}, .is_enabled = true};
        assert_exactly(sward_blast_exposure((Barriers){&occluders, &flat}, (sward_vec3){-50, 10, 0},
                                            &crate, (sward_vec3){0, 10, 0}, NO_INDEX),
                       1 - eighths / 8.0);
    }
}
