/* A world with a tiled entry beside its twin, which lists the same plants untiled. Whatever the
 * weather does to one, it must do to the other. */
#ifndef SWARD_TEST_WEATHER_TWINS_H
#define SWARD_TEST_WEATHER_TWINS_H

#include "support/worlds.h"
#include "world/world.h"

/* An entry of this density fills a world of 64 m with this many plants, in 16 tiles. */
#define TWIN_WORLD "'rate': 10, 'world': {'max': [64, 64]}"
#define TWIN_DENSITY 0.25
#define TWIN_PLANTS 1024

/* `hidden` has no view, and `shown` has a view of everything. */
typedef union Twins {
    struct {
        sward_world *untiled, *hidden, *shown;
    };
    sward_world *all[3];
} Twins;

#define EACH_TWIN(world, twins)                                  \
    for (sward_world *const *world##_at = (twins).all, *(world); \
         world##_at < (twins).all + 3 && ((world) = *world##_at, true); world##_at++)

static inline sward_plant_info plant_info(const sward_world *world, uint32_t id) {
    sward_plant_info info = sward_plant_info_defaults();
    assert_ok(sward_plant_info_get(world, id, &info, &last_error));
    return info;
}

/* Adds an entry of the species "s", whose ids will start at `first_id`. */
static inline void add_twin_entry(Twins twins, const char *name, uint32_t first_id) {
    sward_plants_desc tiled = sward_plants_defaults();
    tiled.name = name;
    tiled.species = "s";
    tiled.scale = (sward_range){0.5, 1.5};
    sward_plants_desc listed = tiled;
    tiled.density = TWIN_DENSITY;
    tiled.tile = 16;
    assert_ok(sward_plants_add(twins.hidden, &tiled, NULL, &last_error));
    assert_ok(sward_plants_add(twins.shown, &tiled, NULL, &last_error));

    float x[TWIN_PLANTS], y[TWIN_PLANTS], z[TWIN_PLANTS], scale[TWIN_PLANTS];
    for (uint32_t i = 0; i < TWIN_PLANTS; i++) {
        sward_plant_info info = plant_info(twins.hidden, first_id + i);
        x[i] = (float)info.root.x;
        y[i] = (float)info.root.y;
        z[i] = (float)info.root.z;
        scale[i] = (float)info.scale;
    }
    listed.positions = (sward_plant_list){TWIN_PLANTS, x, y, z, .scale = scale};
    assert_ok(sward_plants_add(twins.untiled, &listed, NULL, &last_error));
}

/* `keys` are the scene's, and must define the species "s". */
static inline Twins make_twins(const char *keys) {
    Twins twins = {{make_world("{" TWIN_WORLD ", %s}", keys),
                    make_world("{" TWIN_WORLD ", %s}", keys),
                    make_world("{" TWIN_WORLD ", %s, 'views': [{'position': [32, 32], 'radius': "
                               "50}]}",
                               keys)}};
    add_twin_entry(twins, "first", 0);
    return twins;
}

static inline size_t awake_tiles(const sward_world *world) {
    return world->plants.tiles.awake.count;
}

typedef struct TwinCounts {
    size_t wet, broken, burnt;
} TwinCounts;

/* Fails unless each of the first `count` plants is alike in all three worlds. */
static inline TwinCounts compare_twins(Twins twins, uint32_t count) {
    TwinCounts counts = {0};
    assert_int_equal(sward_state_hash(twins.hidden), sward_state_hash(twins.shown));
    for (uint32_t id = 0; id < count; id++) {
        sward_plant_info expected = plant_info(twins.untiled, id);
        for (size_t i = 1; i < COUNT_OF(twins.all); i++) {
            sward_plant_info info = plant_info(twins.all[i], id);
            assert_exactly(info.wetness, expected.wetness);
            assert_int_equal(info.condition, expected.condition);
            assert_int_equal(info.fire, expected.fire);
        }
        counts.wet += expected.wetness > 0;
        counts.broken += expected.condition == SWARD_BROKEN;
        counts.burnt += expected.fire == SWARD_BURNT;
    }
    return counts;
}

/* Steps the twins to a time. On the way, the hidden one keeps going through a save, or runs ahead
 * and rolls back. */
static inline TwinCounts run_twins(Twins twins, double until) {
    while (sward_world_time(twins.hidden) < until - 1e-9) {
        int64_t frame = sward_world_frame(twins.hidden);
        if (frame % 13 == 7)
            copy_world(twins.hidden, twins.hidden);
        if (frame % 17 == 5) {
            assert_ok(sward_checkpoint_take(twins.hidden, 0, &last_error));
            step(twins.hidden, 30);
            assert_ok(sward_checkpoint_restore(twins.hidden, 0, &last_error));
        }
        EACH_TWIN(world, twins)
        step(world, 1);
        if (frame % 5 == 0)
            compare_twins(twins, TWIN_PLANTS);
    }
    return compare_twins(twins, TWIN_PLANTS);
}

#endif
