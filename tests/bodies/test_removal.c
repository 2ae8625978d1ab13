/* Removing and changing bodies between steps, which does not build their BVHs again. */
#include "math/random.h"
#include "support/bodies.h"
#include "world/entity_type.h"

#define COPIES(y) "'repeat': {'count': [6, " #y ", 6], 'step': [3, 1, 3]}"
#define MAX_ROWS 256

/* It has static pedestals, sleeping stacks on them, and balls that are still falling. */
static sward_world *make_yard(void) {
    sward_world *world =
        make_world("{'version': 2, 'bodies': ["
                   "{'shape': 'box', 'size': [1, 1, 1], 'position': [5, 1.5, 5], %s},"
                   "{'shape': 'sphere', 'radius': 0.5, 'position': [5, 90, 5], %s},"
                   "{'shape': 'box', 'size': [1, 1, 1], 'mass': 0, 'position': [5, 0.5, 5], %s}]}",
                   COPIES(2), COPIES(1), COPIES(1));
    step(world, 60);
    assert_int_equal(world->bodies.asleep_count, 72);
    return world;
}

static void count_visit(void *visits, size_t row) {
    assert_true(row < MAX_ROWS);
    ((int *)visits)[row]++;
}

static void assert_query_is_exact(const Bodies *bodies, const Aabb *aabb) {
    int visits[MAX_ROWS] = {0};
    sward_bodies_query_aabb(bodies, aabb, count_visit, visits);
    for (size_t row = 0; row < MAX_ROWS; row++) {
        Aabb own = row < bodies->list.count ? sward_body_swept_aabb(&bodies->list.items[row], 0)
                                            : EMPTY_AABB;
        assert_int_equal(visits[row], aabb_overlaps(&own, aabb));
    }
}

static void remove_row(sward_world *world, size_t row) {
    assert_ok(sward_body_remove(world, (sward_body_id){world->bodies.rows.id[row]}, &last_error));
}

TEST(queries_agree_with_brute_force_while_bodies_come_and_go) {
    sward_world *world = make_yard();
    sward_body_desc ball = sward_body_defaults();
    ball.shape = SWARD_BODY_SPHERE;
    ball.radius = 0.5;
    ball.position = (sward_vec3){9, 9, 9};
    for (uint64_t call = 0; world->bodies.list.count > 0; call++) {
        if (call % 4 == 0)
            assert_ok(sward_body_add(world, &ball, NULL, &last_error));
        remove_row(world, random_key(1, call) % world->bodies.list.count);
        assert_true(world->bodies.trees_are_current);
        Aabb aabb = aabb_around(20 * (float)random_unit(2, call), 0, 12, 8, 100);
        assert_query_is_exact(&world->bodies, &aabb);
    }
}

/* A restored world has new trees, which its one removal then finds as they should be. */
TEST(removals_in_one_pass_or_many_give_the_future_of_a_world_that_is_restored_between_them) {
    sward_world *at_once = make_yard(), *in_turn = make_yard(), *restored = make_yard();
    for (size_t row = at_once->bodies.list.count; row-- > 0;) {
        if (random_unit(3, row) > 0.2)
            continue;
        body_doom(&at_once->bodies, row);
        remove_row(in_turn, row);
        copy_world(restored, restored);
        remove_row(restored, row);
    }
    sward_world_remove_doomed_bodies(at_once);
    assert_between((double)at_once->bodies.asleep_count, 10, 60);
    assert_int_equal(at_once->bodies.occluders.list.count, restored->bodies.occluders.list.count);
    assert_int_equal(sward_state_hash(at_once), sward_state_hash(restored));
    assert_int_equal(sward_state_hash(in_turn), sward_state_hash(restored));
    uint64_t future = step_and_hash_frames(restored, 30);
    assert_int_equal(step_and_hash_frames(at_once, 30), future);
    assert_int_equal(step_and_hash_frames(in_turn, 30), future);
}

/* Adds a static box, moves a body to become one, or removes a body. */
static void edit_at_random(sward_world *world, uint64_t key) {
    sward_body_desc box = sward_body_defaults();
    box.shape = SWARD_BODY_BOX;
    box.size = (sward_vec3){1, 1, 1};
    box.mass = 0;
    box.position = (sward_vec3){25 * random_unit(key, 0), 1, 25 * random_unit(key, 1)};
    size_t row = random_key(key, 2) % world->bodies.list.count;
    double kind = random_unit(key, 3);
    if (kind < 0.5)
        assert_ok(sward_body_add(world, &box, NULL, &last_error));
    else if (kind < 0.85)
        assert_ok(sward_body_update(world, (sward_body_id){world->bodies.rows.id[row]}, &box,
                                    &last_error));
    else
        remove_row(world, row);
}

TEST(edits_wake_the_same_bodies_as_in_a_world_that_is_restored_between_them) {
    sward_world *edited = make_yard(), *restored = make_yard();
    size_t woken = 0;
    for (uint64_t call = 0; call < 100; call++) {
        size_t asleep = edited->bodies.asleep_count;
        edit_at_random(edited, random_key(4, call));
        woken += asleep - edited->bodies.asleep_count;
        copy_world(restored, restored);
        edit_at_random(restored, random_key(4, call));
        assert_int_equal(sward_state_hash(edited), sward_state_hash(restored));
        if (call % 25 == 24)
            assert_int_equal(step_and_hash_frames(edited, 40), step_and_hash_frames(restored, 40));
    }
    assert_true(woken > 30);
}
