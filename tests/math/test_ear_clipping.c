/* The triangles of a simple polygon all face its way, and their areas add up to its own. */
#include "math/ear_clipping.h"
#include "math/random.h"
#include "math/vec2.h"
#include "support/test.h"

#define MAX_CORNERS 300

static void triangulate(const PolygonCorner *corners, size_t count, uint32_t *triangles) {
    Memory memory = sward_memory(NULL);
    Triangulator triangulator = {0};
    assert_true(sward_triangulator_reserve(&triangulator, &memory, count));
    memcpy(triangulator.corners.items, corners, count * sizeof *corners);
    sward_triangulate_polygon(&triangulator, count, triangles);
    sward_triangulator_release(&triangulator, &memory);
}

static double cross_2d(sward_vec2 a, sward_vec2 b, sward_vec2 c) {
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

/* Triangulates an outline from each of its corners in turn, both ways round, in a tilted plane. */
static void assert_tiled(const sward_vec2 *outline, size_t count) {
    double area = 0; /* twice the true one, by the shoelace formula */
    for (size_t i = 0; i < count; i++)
        area += cross_2d((sward_vec2){0, 0}, outline[i], outline[(i + 1) % count]);
    for (size_t trial = 0; trial < 2 * count; trial++) {
        bool is_reversed = trial >= count;
        PolygonCorner corners[MAX_CORNERS];
        for (size_t i = 0; i < count; i++) {
            size_t index = (is_reversed ? trial - i : trial + i) % count;
            sward_vec2 p = outline[index];
            corners[i] = (PolygonCorner){{p.x + 8, 2 * p.z - p.x, p.z}, .index = (uint32_t)index};
        }
        uint32_t triangles[3 * MAX_CORNERS];
        triangulate(corners, count, triangles);
        double total = 0;
        for (const uint32_t *t = triangles; t < triangles + 3 * (count - 2); t += 3) {
            double part = cross_2d(outline[t[0]], outline[t[1]], outline[t[2]]);
            assert_true(part * area * (is_reversed ? -1 : 1) >= 0);
            total += fabs(part);
        }
        assert_near(total, fabs(area), 1e-9);
    }
}

#define ASSERT_TILED(...) \
    assert_tiled((sward_vec2[]){__VA_ARGS__}, COUNT_OF(((sward_vec2[]){__VA_ARGS__})))

TEST(concave_outlines_are_tiled) {
    ASSERT_TILED({0, 0}, {2, 1}, {4, 0}, {2, 4});
    ASSERT_TILED({0, 0}, {5, 0}, {5, 3}, {4, 3}, {4, 1}, {3, 1}, {3, 3}, {2, 3}, {2, 1}, {1, 1},
                 {1, 3}, {0, 3});
    /* A spiral. */
    ASSERT_TILED({0, 0}, {5, 0}, {5, 5}, {1, 5}, {1, 2}, {3, 2}, {3, 3}, {2, 3}, {2, 4}, {4, 4},
                 {4, 1}, {0, 1});
}

TEST(collinear_and_repeated_corners_and_holes_are_tiled) {
    ASSERT_TILED({0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 1});
    ASSERT_TILED({0, 0}, {0, 0}, {2, 0}, {2, 0}, {1, 1}, {1, 1}, {2, 2}, {2, 2}, {0, 2}, {0, 2});
    ASSERT_TILED({0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1});
    ASSERT_TILED({0, 0}, {1, 0}, {3, 0}, {2, 0});
}

TEST(random_stars_are_tiled) {
    for (uint64_t seed = 0; seed < TRIALS(100); seed++) {
        sward_vec2 outline[MAX_CORNERS];
        size_t count = 4 + seed % 40;
        for (size_t i = 0; i < count; i++)
            outline[i] = vec2_mul_add((sward_vec2){0, 0},
                                      sward_direction_from_yaw(360.0 * (double)i / (double)count),
                                      0.1 + random_unit(seed, i));
        assert_tiled(outline, count);
    }
}

/* Ear clipping by brute force, on an array from which each clipped corner is deleted. */
typedef struct Outline {
    struct {
        sward_vec3 position;
        uint32_t index;
        bool is_ear;
    } at[MAX_CORNERS];
    size_t count;
    sward_vec3 normal;
} Outline;

static double turn(const Outline *outline, size_t a, size_t b, size_t c) {
    sward_vec3 from = outline->at[a].position;
    return vec3_dot(vec3_cross(vec3_sub(outline->at[b].position, from),
                               vec3_sub(outline->at[c].position, from)),
                    outline->normal);
}

static size_t before(const Outline *outline, size_t i) {
    return (i + outline->count - 1) % outline->count;
}

static double turn_at(const Outline *outline, size_t i) {
    return turn(outline, before(outline, i), i, (i + 1) % outline->count);
}

static bool are_apart(const Outline *outline, size_t a, size_t b) {
    return vec3_length(vec3_sub(outline->at[a].position, outline->at[b].position)) > 0;
}

static void mark_ear(Outline *outline, size_t b) {
    size_t a = before(outline, b), c = (b + 1) % outline->count;
    bool is_ear = outline->count > 3 && turn_at(outline, b) > 0;
    for (size_t p = 0; is_ear && p < outline->count; p++)
        is_ear = turn(outline, c, a, p) < 0 || turn(outline, a, b, p) < 0 ||
                 turn(outline, b, c, p) < 0 || !are_apart(outline, p, a) ||
                 !are_apart(outline, p, b) || !are_apart(outline, p, c);
    outline->at[b].is_ear = is_ear;
}

static size_t next_ear(const Outline *outline, size_t start) {
    size_t flattest = start;
    for (size_t step = 0; outline->count > 3 && step < outline->count; step++) {
        size_t i = (start + step) % outline->count;
        if (outline->at[i].is_ear)
            return i;
        if (fabs(turn_at(outline, i)) < fabs(turn_at(outline, flattest)))
            flattest = i;
    }
    return flattest;
}

static void assert_same_as_brute_force(const PolygonCorner *corners, size_t count) {
    uint32_t triangles[3 * MAX_CORNERS], *triangle = triangles;
    triangulate(corners, count, triangles);
    Outline outline = {.count = count};
    for (size_t i = 0; i < count; i++) {
        outline.at[i].position = corners[i].position;
        outline.at[i].index = corners[i].index;
        outline.normal = vec3_add(
            outline.normal, vec3_cross(vec3_sub(corners[i - (i > 0)].position, corners[0].position),
                                       vec3_sub(corners[i].position, corners[0].position)));
    }
    for (size_t i = 0; i < count; i++)
        mark_ear(&outline, i);
    for (size_t i = 1; outline.count >= 3; triangle += 3) {
        i = next_ear(&outline, i);
        assert_int_equal(triangle[0], outline.at[before(&outline, i)].index);
        assert_int_equal(triangle[1], outline.at[i].index);
        memmove(&outline.at[i], &outline.at[i + 1], (--outline.count - i) * sizeof *outline.at);
        i %= outline.count;
        assert_int_equal(triangle[2], outline.at[i].index);
        mark_ear(&outline, before(&outline, i));
        mark_ear(&outline, i);
    }
}

/* Returns the point that is a fraction `t` of the way round one of several outlines. */
static sward_vec3 outline_point(uint64_t shape, double t, double random) {
    sward_vec2 way = sward_direction_from_yaw(360 * t);
    sward_vec3 on_circle = {way.x, 0, way.z};
    switch (shape % 6) {
    case 0:
        return on_circle;
    case 1: /* a star */
        return vec3_scale(on_circle, 0.1 + random);
    case 2: /* a square, whose sides are straight but for rounding */
        return vec3_scale(on_circle, 1 / maxd(fabs(way.x), fabs(way.z)));
    case 3: /* a square with notches, and with corners that repeat */
        return (sward_vec3){round(4 * way.x + random), 0, round(4 * way.z)};
    case 4: /* a ring that is far from flat */
        return (sward_vec3){way.x, 3 * random, way.z * (1 + random)};
    default: /* a tangle */
        return (sward_vec3){random, 0, way.z};
    }
}

TEST(large_polygons_get_the_same_triangles_as_by_brute_force) {
    for (uint64_t seed = 0; seed < TRIALS(120); seed++) {
        PolygonCorner corners[MAX_CORNERS];
        size_t count = MAX_CORNERS - seed % 200;
        double scale = pow(10, 12 * random_unit(seed, 1000) - 6),
               tilt = seed % 5 ? 4 * random_unit(seed, 1001) : 0;
        for (uint32_t i = 0; i < count; i++) {
            sward_vec3 p = outline_point(seed, i / (double)count, random_unit(seed, i));
            p.y += tilt * (p.x - p.z / 3);
            corners[i] = (PolygonCorner){vec3_scale(p, scale), .index = i};
        }
        assert_same_as_brute_force(corners, count);
    }
}
