/* Tests of schedules and of `world.retire`. */
#include "support/random_world.h"

#include "math/random.h"
#include "world/entity_type.h"

#define GRASS "'plants': [{'species': 'grass_medium', 'count': 400, 'area': {'circle': [9, 9, 3]}}]"

static bool is_listed_as_active(const EntityList *entities, const Entity *entity) {
    EACH_ACTIVE (active, entities)
        if (active == entity)
            return true;
    return false;
}

static void assert_schedule_matches_brute_force(const EntityList *entities, Clock now) {
    const Schedule *schedule = &entities->schedule;
    for (size_t i = 1; i < schedule->active.count; i++)
        assert_true(schedule->active.items[i - 1] < schedule->active.items[i]);
    size_t awaited_count = 0, count = 0;
    EACH_ENTITY (entity, entities) {
        bool is_waiting = frame_at_or_before(entity->start, now.rate) > now.frame;
        if (entity_active_at(entity, now) && entity->end < SWARD_NEVER)
            assert_true(is_listed_as_active(entities, entity));
        if (is_waiting)
            assert_false(is_listed_as_active(entities, entity));
        awaited_count += is_waiting && schedule->is_awaited && schedule->is_awaited(entity);
        count++;
    }
    assert_int_equal(schedule->awaited_count, awaited_count);
    assert_int_equal(entity_count(entities), count);
    assert_true(entities->tombstone_count <= count + 1);
}

TEST(schedules_match_brute_force_under_random_calls) {
    for (uint64_t seed = 1; seed <= (uint64_t)TRIALS(8); seed++) {
        WorldGenerator generator = {seed, false};
        sward_world *world = generate_world(generator, NULL);
        for (int frame = 0; frame < 150; frame++) {
            step_with_random_calls(generator, world);
            for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++)
                if (entities_of(world, sward_entity_types[i])->schedule.is_enabled)
                    assert_schedule_matches_brute_force(entities_of(world, sward_entity_types[i]),
                                                        world->clock);
        }
        sward_world_destroy(world);
    }
}

TEST(what_waits_or_has_ended_is_not_active) {
#define REPEAT "'repeat': {'count': [300, 1, 1], 'step': [0, 0, 0], 'delay': 0.1}"
#define BRIEF "'position': [9, 9], 'end': 0.1, " REPEAT
    sward_world *world = make_world(
        "{'views': [{" BRIEF "}],"
        " 'benders': [{" BRIEF "}], 'wind_zones': [{'type': 'radial', " BRIEF "}],"
        " 'shelters': [{'shape': 'sphere', 'radius': 1, " BRIEF "}], 'rain': [{'radius': 1, " BRIEF
        "}],"
        " 'fires': [{'position': [9, 9], " REPEAT "}], 'cutters': [{'radius': 1, " BRIEF "}],"
        " 'explosions': [{'position': [9, 9], 'shock_time': 0.1, 'wave_radius': 0, " REPEAT "}],"
        " 'projectiles': [{'position': [9, 9, 9], 'velocity': [1, 0, 0], 'lifetime': 0.1, " REPEAT
        "}]}");
    step_until(world, 15);
    size_t scheduled_count = 0;
    for (size_t i = 0; i < ENTITY_TYPE_COUNT; i++) {
        const Schedule *schedule = &entities_of(world, sward_entity_types[i])->schedule;
        scheduled_count += schedule->is_enabled;
        if (schedule->is_enabled)
            assert_between((double)schedule->active.count, 1, 2);
    }
    assert_int_equal(scheduled_count, 9);
}

static void add_outline_id(void *context, const sward_outline *outline) {
    *(uint64_t *)context = sward_run_hash(*(uint64_t *)context, outline->id);
}

TEST(benders_that_are_added_moved_in_time_and_removed_act_when_due_and_in_id_order) {
    enum {
        COUNT = 200
    };
    sward_world *world = make_world("{'rate': 10}");
    struct {
        double start, end;
    } periods[COUNT];
    uint32_t count = 0;
    for (uint64_t frame = 0, draw = 0; frame < 400; frame++) {
        double now = sward_world_time(world);
        for (int call = 0; call < 6; call++) {
            sward_bender_desc desc = sward_bender_defaults();
            desc.position = (sward_vec3){1, 0, 1};
            desc.start = now + 0.05 + floor(30 * random_unit(1, draw++)) / 10;
            desc.end = desc.start + floor(1 + 9 * random_unit(1, draw++)) / 10;
            uint32_t id = (uint32_t)(count * random_unit(1, draw++));
            if (call == 0 && frame % 2 == 0) {
                id = count++;
                assert_ok(sward_bender_add(world, &desc, NULL, &last_error));
            } else if (periods[id].end < 0) {
                assert_refused(sward_bender_remove(world, (sward_bender_id){id}, &last_error),
                               "has been removed");
                continue;
            } else if (call == 1) {
                assert_ok(sward_bender_remove(world, (sward_bender_id){id}, &last_error));
                desc.end = -1;
            } else {
                assert_ok(sward_bender_update(world, (sward_bender_id){id}, &desc, &last_error));
            }
            periods[id].start = desc.start;
            periods[id].end = desc.end;
        }
        step(world, 1);
        uint64_t expected = 0, actual = 0;
        for (uint32_t id = 0; id < count; id++)
            if (periods[id].start < now + 0.1 && periods[id].end > now + 0.1)
                expected = sward_run_hash(expected, id);
        sward_world_outlines(world, add_outline_id, &actual);
        assert_int_equal(actual, expected);
    }
}

static sward_world *make_busy_world(bool retire, int seed) {
    return make_world(
        "{'seed': %d, 'rate': %d, 'world': {'retire': %s}, 'wind': {'speed': 3},"
        " 'species': {'weed': {'burn_time': 0.4, 'spread_interval': 0.1, 'regrow_time': 0.7}},"
        " 'plants': [{'species': 'weed', 'count': 500, 'area': {'circle': [9, 9, 4]}}],"
        " 'bodies': [{'shape': 'sphere', 'radius': 0.5, 'mass': 0.2, 'position': [9, 1, 9]}],"
        " 'benders': [{'path': [[0, 6, 6], [0.3, 7, 12]], 'end': 0.3, %s}],"
        " 'wind_zones': [{'type': 'vortex', 'position': [6, 9], 'start': 0.1, 'end': 0.25, %s}],"
        " 'rain': [{'position': [6, 8], 'radius': 2, 'start': 0.2, 'end': 0.3, 'dry_time': 1, %s}],"
        " 'fires': [{'position': [6, 9], 'budget': 30, %s},"
        "           {'position': [6, 11], 'interval': 0.1, 'end': 0.35, %s}]}",
        seed, (int[]){60, 7, 25}[seed % 3], retire ? "true" : "false",
#define WAVES "'repeat': {'count': [12, 1, 1], 'step': [0.5, 0, 0], 'delay': 0.4}"
        WAVES, WAVES, WAVES, WAVES, WAVES);
}

static size_t retirable_count(const sward_world *world) {
    return entity_count(&world->forces.benders.entities) +
           entity_count(&world->wind.zones.entities) +
           entity_count(&world->wildfire.rains.entities) + entity_count(&world->wildfire.fires);
}

TEST(retiring_changes_no_hash_or_metric_and_a_restored_world_retires_in_the_same_frame) {
    for (int seed = 0; seed < 3; seed++) {
        sward_world *keeping = make_busy_world(false, seed),
                    *retiring = make_busy_world(true, seed),
                    *restored = make_busy_world(true, seed);
        while (sward_world_time(keeping) < 12) {
            assert_ok(sward_checkpoint_take(restored, 0, &last_error));
            step(restored, 2);
            assert_ok(sward_checkpoint_restore(restored, 0, &last_error));
            if (sward_world_frame(restored) % 5 == 0)
                copy_world(restored, restored);
            uint64_t expected = step_and_hash_frames(keeping, 1);
            assert_int_equal(step_and_hash_frames(retiring, 1), expected);
            assert_int_equal(step_and_hash_frames(restored, 1), expected);
            assert_int_equal(retirable_count(restored), retirable_count(retiring));
            assert_int_equal(sward_world_fire_outlook(retiring), sward_world_fire_outlook(keeping));
            sward_metric kept, retired;
            for (size_t i = 0;
                 sward_world_metric(keeping, i, &kept) && sward_world_metric(retiring, i, &retired);
                 i++)
                assert_exactly(retired.value, kept.value);
        }
        assert_true(keeping->wildfire.ignited > 100);
        assert_int_equal(retirable_count(keeping), 60);
        assert_true(retirable_count(retiring) <= (retiring->wildfire.burning_count > 0 ? 12 : 0));
    }
}

TEST(an_entity_is_retired_in_the_step_after_its_last_and_its_name_is_free_again) {
    sward_world *world =
        make_world("{'version': 2, 'benders': [{'name': 'boot', 'position': [1, 1], 'end': 1}]}");
    sward_bender_id id;
    sward_bender_desc desc = sward_bender_defaults();
    step(world, 60);
    assert_ok(sward_bender_find(world, "boot", &id, &last_error));
    step(world, 1);
    assert_refused(sward_bender_get(world, id, &desc, &last_error), "has been removed");
    assert_refused(sward_bender_find(world, "boot", &id, &last_error), "none is called");
    desc.name = "boot";
    desc.position = (sward_vec3){1, 0, 1};
    assert_ok(sward_bender_add(world, &desc, &id, &last_error));
    assert_int_equal(id.value, 1);
}

TEST(a_spent_fire_stays_until_the_last_plant_that_it_lit_is_out) {
    sward_world *world = make_world("{'version': 2, " GRASS ", 'fires': [{'position': [9, 9]}]}");
    sward_fire_desc desc = sward_fire_defaults();
    do {
        step(world, 1);
        assert_ok(sward_fire_get(world, (sward_fire_id){0}, &desc, &last_error));
    } while (sward_world_fire_outlook(world) != SWARD_FIRE_OUT);
    assert_true(world->wildfire.ignited > 100);
    step(world, 1);
    assert_refused(sward_fire_get(world, (sward_fire_id){0}, &desc, &last_error),
                   "has been removed");
    assert_int_equal(world->wildfire.incidents.count, 0);
}

TEST(an_update_switches_retiring_on_for_what_has_already_ended_and_off_again) {
    sward_world *world = make_world(
        "{'rain': [{'end': 1}, {'end': 3}],"
        " 'shelters': [{'shape': 'sphere', 'radius': 1, 'position': [1, 1], 'end': 1}]}");
    sward_world_desc desc = sward_world_defaults();
    assert_ok(sward_world_get(world, &desc, &last_error));
    step_until(world, 2);
    assert_int_equal(retirable_count(world), 2);
    desc.retire = SWARD_ON;
    assert_ok(sward_world_update(world, &desc, &last_error));
    step(world, 1);
    assert_int_equal(retirable_count(world), 1);
    assert_int_equal(entity_count(&world->wind.shelters.entities), 1);
    desc.retire = SWARD_OFF;
    assert_ok(sward_world_update(world, &desc, &last_error));
    step_until(world, 4);
    assert_int_equal(retirable_count(world), 1);
}
