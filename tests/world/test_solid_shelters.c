/* A solid shelter and its body agree, whatever is done to either. */
#include "support/worlds.h"
#include "world/solid_shelters.h"

static const sward_shelter_id shelter = {0};
static const sward_body_id body = {0};

/* Two copies of a solid shelter, the first of them around (10, 10). */
static sward_world *walled_world(const char *shape) {
    return make_world("{'shelters': [{%s, 'position': [10, 10], 'solid': true, 'repeat': {'count': "
                      "[2, 1, 1], 'step': [30, 0, 0]}}]}",
                      shape);
}

static const char *const shapes[] = {"'shape': 'box', 'size': [6, 2, 5], 'yaw': 200",
                                     "'shape': 'sphere', 'radius': 30",
                                     "'shape': 'cylinder', 'radius': 3, 'height': 2"};

static bool says_solid(const sward_world *world, sward_shelter_id id) {
    sward_shelter_desc desc = sward_shelter_defaults();
    assert_ok(sward_shelter_get(world, id, &desc, &last_error));
    return desc.solid;
}

/* Checks what the first shelter says and whether new plants keep out of it, also after a save. */
static void assert_solid(sward_world *world, bool is_solid) {
    for (int pass = 0; pass < 2; pass++) {
        assert_int_equal(says_solid(world, shelter), is_solid);
        assert_true(says_solid(world, (sward_shelter_id){1}));
        sward_plants_desc desc = sward_plants_defaults();
        desc.species = "grass_small";
        desc.spacing = 0.3;
        desc.area =
            (sward_area){SWARD_AREA_POLYGON, .polygon = (sward_vec2[]){{9, 9}, {11, 9}, {10, 11}},
                         .polygon_count = 3};
        sward_patch patch;
        assert_ok(sward_plants_add(world, &desc, &patch, &last_error));
        assert_int_equal(patch.count == 0, is_solid);
        copy_world(world, world);
    }
}

static sward_body_desc body_desc(const sward_world *world) {
    sward_body_desc desc = sward_body_defaults();
    assert_ok(sward_body_get(world, body, &desc, &last_error));
    return desc;
}

TEST(a_shelter_is_not_solid_without_its_body_until_it_is_updated) {
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        sward_world *world = walled_world(shapes[i]);
        assert_solid(world, true);
        assert_ok(sward_checkpoint_take(world, 0, &last_error));
        assert_ok(sward_body_remove(world, body, &last_error));
        assert_false(says_solid(world, shelter));
        assert_ok(sward_checkpoint_restore(world, 0, &last_error));
        assert_solid(world, true);

        assert_ok(sward_body_remove(world, body, &last_error));
        assert_solid(world, false);
        sward_shelter_desc desc = sward_shelter_defaults();
        assert_ok(sward_shelter_get(world, shelter, &desc, &last_error));
        desc.solid = true;
        assert_ok(sward_shelter_update(world, shelter, &desc, &last_error));
        assert_solid(world, true);
        assert_int_equal(count_table_rows(world, "bodies"), 2);
        assert_exactly(cell_value(world, "bodies.id", 1), 2);
    }
}

TEST(a_shelter_stays_solid_when_its_body_gets_another_surface) {
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        sward_world *world = walled_world(shapes[i]);
        for (int turn = 1; turn <= 20; turn++) {
            sward_body_desc desc = body_desc(world);
            desc.friction = turn / 20.0;
            assert_ok(sward_body_update(world, body, &desc, &last_error));
        }
        assert_solid(world, true);
    }
}

TEST(an_altered_body_leaves_its_shelter_hollow_and_still_goes_with_it) {
    sward_body_desc original = body_desc(walled_world(shapes[0]));
    sward_body_desc altered[] = {original, original, original, original, original};
    altered[0].position.x += 0.01;
    altered[1].rotation = (sward_quaternion){0, 0, 0, 1};
    altered[2].size.y = 1;
    altered[3].mass = 100;
    altered[4].kinematic = true;
    altered[4].mass = SWARD_AUTO;
    for (size_t i = 0; i < COUNT_OF(altered); i++) {
        sward_world *world = walled_world(shapes[0]);
        assert_ok(sward_body_update(world, body, &altered[i], &last_error));
        assert_solid(world, false);
        assert_ok(sward_shelter_remove(world, shelter, &last_error));
        assert_int_equal(count_table_rows(world, "bodies"), 1);
    }
}

/* In a format 1 save, a shelter still has the plain id of a body that is gone or altered. */
TEST(a_shelter_from_an_old_save_follows_its_body) {
    for (int is_removed = 0; is_removed < 2; is_removed++) {
        sward_world *world = walled_world(shapes[0]);
        EntityState state = world->wind.shelters.entities.items[0].state;
        sward_body_desc desc = body_desc(world);
        desc.position.x = 70;
        assert_ok(is_removed ? sward_body_remove(world, body, &last_error)
                             : sward_body_update(world, body, &desc, &last_error));
        world->wind.shelters.entities.items[0].state = state;
        sward_shelters_follow_bodies(world);
        assert_solid(world, false);
    }
}

TEST(a_ball_without_rolling_friction_rolls_on_a_shelter_alike_in_both_versions) {
    sward_body_desc balls[2];
    for (int i = 0; i < 2; i++) {
        sward_world *world = make_world(
            "{'version': %d, 'shelters': [{'shape': 'box', 'size': [20, 1, 20], 'solid': true, "
            "'position': [10, 10]}], 'bodies': [{'name': 'ball', 'shape': 'sphere', 'radius': 0.5, "
            "'position': [5, 1.5, 10], 'velocity': [2, 0, 0], 'rolling_friction': 0}]}",
            i + 1);
        for (int frame = 0; frame < 120; frame++)
            assert_ok(sward_world_step(world, &last_error));
        sward_body_id ball;
        balls[i] = sward_body_defaults();
        assert_ok(sward_body_find(world, "ball", &ball, &last_error));
        assert_ok(sward_body_get(world, ball, &balls[i], &last_error));
    }
    assert_true(balls[0].velocity.x > 1);
    assert_exactly(balls[1].velocity.x, balls[0].velocity.x);
}

TEST(a_body_leads_to_its_shelter) {
    sward_world *world = walled_world(shapes[2]);
    sward_body_desc lookalike = body_desc(world);
    sward_body_id other;
    assert_ok(sward_body_add(world, &lookalike, &other, &last_error));
    sward_shelter_id found;
    assert_true(sward_body_shelter(world, (sward_body_id){1}, &found));
    assert_int_equal(found.value, 1);
    assert_true(sward_body_shelter(world, body, NULL));
    assert_false(sward_body_shelter(world, other, &found));
    assert_ok(sward_body_remove(world, body, &last_error));
    assert_false(sward_body_shelter(world, body, &found));
}
