#include "world/sight.h"

#include "collision/distance.h"
#include "collision/ray_cast.h"
#include "plants/crowns.h"
#include "plants/trunks.h"

/* A point that is within this many metres of a surface is on it, and is seen from outside. */
#define SKIN 0.01

typedef struct SolidTest {
    const Bodies *bodies;
    sward_segment ends;
    sward_segment path; /* the segment, less SKIN at each end */
    double clear;       /* 1, or 0 once something blocks it */
} SolidTest;

static bool is_inside(const Shape *shape, sward_vec3 centre, sward_vec3 point) {
    return shape->type != SHAPE_MESH &&
           sward_surface_distance(shape, to_vec3f(vec3_sub(point, centre))).separation < -SKIN;
}

static void test_shape(SolidTest *test, const Shape *shape, sward_vec3 centre) {
    Vec3f normal;
    if (test->clear > 0 &&
        sward_ray_vs_shape(shape, vec3_sub(test->path.from, centre),
                           vec3_sub(test->path.to, test->path.from), &normal) <= 1 &&
        !is_inside(shape, centre, test->ends.from) && !is_inside(shape, centre, test->ends.to))
        test->clear = 0;
}

static void test_body(void *context, size_t row) {
    SolidTest *test = context;
    const Body *body = &test->bodies->list.items[row];
    test_shape(test, &body->shape, body->position);
}

static void test_trunk(void *context, const Trunk *trunk) {
    Shape shape = trunk_shape(trunk);
    test_shape(context, &shape, trunk->centre);
}

static bool is_blocked(const sward_world *world, sward_vec3 from, sward_vec3 to) {
    sward_vec3 delta = vec3_sub(to, from);
    double inset = SKIN / maxd(vec3_length(delta), 2 * SKIN);
    sward_segment path = {vec3_mul_add(from, delta, inset), vec3_mul_add(to, delta, -inset)};
    size_t deck;
    if (sward_terrain_raycast(&world->land.terrain, from, to, -SKIN) <= 1 ||
        sward_decks_raycast(&world->land.crossings, path.from, path.to, &deck) <= 1)
        return true;
    SolidTest test = {&world->bodies, {from, to}, .path = path, .clear = 1};
    sward_bodies_query_segment(&world->bodies, from, to, 0, test_body, &test);
    if (test.clear > 0)
        sward_trunks_query_segment(&world->plants, from, to, 0, &test.clear, test_trunk, &test);
    return test.clear == 0;
}

/* Orders points by height, and then by x and z. */
static bool comes_before(sward_vec3 a, sward_vec3 b) {
    return a.y != b.y ? a.y < b.y : a.x != b.x ? a.x < b.x : a.z < b.z;
}

double sward_world_visibility(const sward_world *world, sward_vec3 from, sward_vec3 to) {
    /* Starting from the same end either way gives the same rounding in both directions. */
    sward_vec3 low = comes_before(from, to) ? from : to, high = comes_before(from, to) ? to : from;
    if (is_blocked(world, low, high))
        return 0;
    return visibility_from_depth(
        SIMD_PICK(world->jobs.simd, sward_crown_depth)(&world->plants, low, high));
}
