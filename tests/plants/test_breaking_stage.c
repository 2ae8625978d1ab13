/* Breaking as a stage of its own: it gives the same result with and without the sway kernel. */
#include "plants/breaking.h"
#include "support/random_world.h"
#include "world/world.h"

/* Gusts, a tornado and two explosions break trees and bamboo, among shelters, benders and a fire.
 */
#define STORM                                                                                 \
    "{'seed': 4, 'rate': 20, 'world': {'min': [0, 0], 'max': [80, 80]}, "                     \
    "'wind': {'speed': 8, 'gust': 0.4, 'roughness': 0.1, 'changes': [{'time': 4, 'fade': 2, " \
    "'speed': 30, 'direction': 70}, {'time': 9, 'speed': 5, 'gust': 0}]}, "                   \
    "'species': {'tree': {'regrow_time': 1, 'burn_time': 2, 'ignition_chance': 0.2}}, "       \
    "'plants': [{'species': 'tree', 'count': 2100, 'scale': [0.5, 2]}, "                      \
    "{'species': 'bamboo', 'count': 700}, {'species': 'grass_small', 'count': 500}], "        \
    "'forests': [{'polygon': [[50, 5], [75, 5], [75, 30], [50, 30]]}], "                      \
    "'shelters': [{'shape': 'box', 'position': [30, 30], 'size': [4, 12, 20]}], "             \
    "'wind_zones': [{'type': 'vortex', 'path': [[10, 10, 60], [13, 70, 60]], 'start': 10, "   \
    "'end': 13, 'speed': 70, 'radius': 15}], "                                                \
    "'benders': [{'path': [[0, 5, 5], [15, 70, 70]], 'radius': 3}], "                         \
    "'explosions': [{'position': [20, 60], 'time': 1, 'radius': 6, 'strength': 3}, "          \
    "{'position': [24, 60], 'time': 1, 'radius': 6, 'ignite': true}]}"

/* Loops over every plant that hosts see, in row order. `plant` is a PlantRef. */
#define EACH_PLANT(plant, plants)                                                        \
    for (PlantRef plant = {0, 0}; (plant).row < table_shown_rows(&(plants)->rows.table); \
         (plant).chunk += ++(plant).row == (plants)->chunks.items[(plant).chunk].first + \
                                               (plants)->chunks.items[(plant).chunk].count)

static sward_world *without_sway(sward_world *world) {
    world->plants.skips_sway = true;
    return world;
}

static uint64_t hash_events(sward_world *world) {
    Table *events = &world->events.table;
    return sward_table_hash(events, sward_table_visible_columns(events), &world->jobs);
}

/* Returns how many plants are broken. */
static size_t assert_same_breaks(sward_world *swaying, sward_world *still) {
    const PlantColumns *a = &swaying->plants.rows, *b = &still->plants.rows;
    assert_int_equal(hash_events(swaying), hash_events(still));
    assert_int_equal(a->table.count, b->table.count);
    size_t broken = 0;
    for (size_t row = 0; row < a->table.count; row++) {
        assert_int_equal(a->state[row] == SWARD_BROKEN, b->state[row] == SWARD_BROKEN);
        assert_int_equal(a->fire[row], b->fire[row]);
        if (a->state[row] != SWARD_BROKEN)
            continue;
        assert_exactly(a->velocity_x[row], b->velocity_x[row]);
        assert_exactly(a->velocity_z[row], b->velocity_z[row]);
        broken++;
    }
    return broken;
}

TEST(without_sway_the_same_plants_break_in_the_same_frames_and_fall_the_same_way) {
    sward_world *swaying = make_world(STORM), *still = without_sway(make_world(STORM));
    size_t by_shocks = 0, by_gusts = 0, by_tornado = 0;
    for (int frame = 1; frame <= 300; frame++) {
        double time = frame / 20.0;
        size_t breaks = count_events(still, SWARD_EVENT_BREAK, time);
        step_until(swaying, time);
        assert_same_breaks(swaying, still);
        *(time < 4 ? &by_shocks : time < 10 ? &by_gusts : &by_tornado) += breaks;
    }
    assert_between((double)by_shocks, 100, 1e5);
    assert_between((double)by_gusts, 100, 1e5);
    assert_between((double)by_tornado, 100, 1e5);

    size_t bent = 0;
    for (size_t row = 0; row < still->plants.rows.table.count; row++) {
        bent += swaying->plants.rows.bend_x[row] != 0;
        assert_exactly(still->plants.rows.bend_x[row], 0);
    }
    assert_true(bent > 1000);
}

TEST(random_worlds_break_the_same_plants_without_sway) {
    size_t broken = 0;
    for (uint64_t seed = 1; seed <= TRIALS(12); seed++) {
        WorldGenerator generator = {seed, .full_range = seed % 2};
        sward_world *swaying = generate_world(generator, NULL);
        sward_world *still = without_sway(generate_world(generator, NULL));
        for (int frame = 0; frame < 60; frame++) {
            step_with_random_calls(generator, swaying);
            step_with_random_calls(generator, still);
            broken += assert_same_breaks(swaying, still);
        }
        sward_world_destroy(swaying);
        sward_world_destroy(still);
    }
    assert_true(broken > TRIALS(1000));
}

TEST(no_plant_gets_more_wind_than_its_chunks_bound) {
    sward_world *world = without_sway(make_world(STORM));
    const Plants *plants = &world->plants;
    PlantStepContext context = {plants, &world->land, &world->wind, &world->forces,
                                .barriers = world_barriers(world)};
    double closest = 0;
    for (int second = 1; second <= 15; second++) {
        step_until(world, second);
        EACH_PLANT (plant, plants) {
            const Chunk *chunk = &plants->chunks.items[plant.chunk];
            sward_vec3 mid_stem = plant_root(plants, plant.row);
            mid_stem.y += chunk_species(plants, chunk)->height * plants->rows.scale[plant.row] / 2;
            WindVelocity wind = sward_wind_sample(&world->wind, &world->land, mid_stem);
            closest =
                fmax(closest, hypotf(wind.x, wind.z) / sward_chunk_max_wind_speed(&context, chunk));
        }
    }
    assert_between(closest, 0.95, 1);
}

/* Adds a burnt tree, which regrows after 5 s into a steady wind that is above its break speed. */
static sward_world *burnt_tree_in_a_gale(double frequency) {
    sward_world *world = make_world("{'wind': {'speed': 50}, 'species': {'tree': {'regrow_time': "
                                    "5, 'frequency': %g, 'damping': 1}}, "
                                    "'benders': [{'position': [5, 5], 'start': 8}]}",
                                    frequency);
    add_burnt_tree(world, 5, 5);
    return world;
}

TEST(a_tree_that_regrows_in_a_gale_breaks_at_once_unless_its_chunk_is_at_rest) {
    sward_world *breaks_at_once[] = {burnt_tree_in_a_gale(0.05),
                                     without_sway(burnt_tree_in_a_gale(5))};
    for (size_t i = 0; i < COUNT_OF(breaks_at_once); i++) {
        assert_int_equal(count_events(breaks_at_once[i], SWARD_EVENT_BREAK, 5), 0);
        assert_int_equal(count_events(breaks_at_once[i], SWARD_EVENT_BREAK, 5.05), 1);
    }

    /* A stiff tree has come to rest by then, so it stands until the bender wakes its chunk. */
    sward_world *at_rest = burnt_tree_in_a_gale(5);
    assert_int_equal(count_events(at_rest, SWARD_EVENT_BREAK, 8), 0);
    assert_int_equal(count_events(at_rest, SWARD_EVENT_BREAK, 8.05), 1);
}
