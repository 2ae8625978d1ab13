/* Saves leave out what follows from a burning plant's species, and must still be exact. */
#include "support/worlds.h"
#include "world/world.h"

#define PLOT                                                                                      \
    "{'version': 2, 'rate': 10, 'world': {'max': [32, 32]}, 'wind': {'speed': 8}, 'species': "    \
    "{'s': "                                                                                      \
    "{'burn_time': 8, 'spread_radius': 1.2, %s}}, 'plants': [{'species': 's', 'density': 3%s}], " \
    "'fires': [{'position': [4, 4], 'radius': 2}, {'position': [4, 28], 'radius': 2}]%s}"

static const char *const entries[] = {"", ", 'tile': 8"};

/* Checks that a copy has the same fire now, and for some seconds more. */
static void check_copy(sward_world *world) {
    sward_world *copy = make_world("{}");
    copy_world(copy, world);
    assert_int_equal(hash_save(copy), hash_save(world));
    assert_true(world->wildfire.burning_count > 20);
    for (size_t i = 0; i < world->wildfire.burning.count; i++) {
        const BurningPlant *a = &world->wildfire.burning.items[i],
                           *b = &copy->wildfire.burning.items[i];
        assert_int_equal(a->is_out, b->is_out);
        if (a->is_out)
            continue;
        assert_true(origins_equal(a->origin, b->origin));
        assert_exactly(b->inv_burn_time, a->inv_burn_time);
        assert_exactly(b->next_attempt_time,
                       sward_next_attempt_time(a, &world->plants, world->clock));
        assert_exactly(copy->plants.rows.dissolve[b->plant.row],
                       world->plants.rows.dissolve[a->plant.row]);
    }
    for (int frame = 0; frame < 20; frame++) {
        assert_int_equal(sward_state_hash(copy), sward_state_hash(world));
        step(copy, 1);
        step(world, 1);
    }
}

TEST(every_kind_of_burning_plant_survives_a_save) {
    static const char *const kinds[] = {"'spread_interval': 1", "'spread_interval': 0.02",
                                        "'spread_speed': 'natural_grass'",
                                        "'spread_interval': 1, 'embers': {'rate': 1}"};
    for (size_t i = 0; i < COUNT_OF(kinds) * COUNT_OF(entries); i++) {
        sward_world *world =
            make_world(PLOT, kinds[i / 2], entries[i % 2],
                       ", 'rain': [{'position': [4, 4], 'radius': 1.5, 'start': 1.95}]");
        step_until(world, 2);
        check_copy(world);

        sward_species_id id;
        assert_ok(sward_species_find(world, "s", &id, &last_error));
        sward_species_desc species = *sward_species_get(world, id);
        species.burn_time = 3;
        species.spread_interval *= 1.5;
        assert_ok(sward_species_update(world, &species, &last_error));
        check_copy(world);
    }
}

TEST(plants_that_ignite_together_take_under_4_bytes_each_in_a_save) {
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        sward_world *world = make_world(PLOT, "'ignition_chance': 1", entries[i], "");
        sward_fire_desc fire = sward_fire_defaults();
        fire.position = (sward_vec3){16, 0, 16};
        fire.radius = 30;
        fire.budget = -1;
        size_t before = sward_save_size(world);
        assert_ok(sward_fire_add(world, &fire, NULL, &last_error));
        step(world, 3);
        assert_exactly(metric(world, "ignited"), 3 * 32 * 32);
        assert_between((double)(sward_save_size(world) - before) / (3 * 32 * 32), 1, 4);
    }
}
