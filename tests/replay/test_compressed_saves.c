/* The parts of a save that are stored as differences: sway, fire and events. */
#include "base/hash.h"
#include "support/worlds.h"

#define FIELD                                                                                     \
    "{'version': 2, 'rate': 10, 'world': {'max': [%d, %d]}, 'wind': %s, 'species': {'hay': "      \
    "{'base': 'grass_medium', 'spread_speed': 'natural_grass', 'spread_radius': 1.2}}, 'plants':" \
    " [{'species': 'hay', 'density': 3, 'scale': [0.8, 1.2], 'tile': %d}], %s}"

static double bytes_per_shown_plant(const char *wind) {
    sward_world *shown = make_world(FIELD, 32, 32, wind, 32,
                                    "'views': [{'position': [16, 16], 'radius': 30}]"),
                *hidden = make_world(FIELD, 32, 32, wind, 32, "'views': []"),
                *copy = make_world("{}");
    step(shown, 20);
    step(hidden, 20);
    double size = (double)(sward_save_size(shown) - sward_save_size(hidden));
    copy_world(copy, shown);
    assert_int_equal(step_and_hash_frames(copy, 3), step_and_hash_frames(shown, 3));
    return size / (3 * 32 * 32);
}

TEST(sway_takes_less_than_its_16_bytes_in_any_wind) {
    assert_between(bytes_per_shown_plant("{'speed': 0}"), 0.5, 0.8);
    assert_between(bytes_per_shown_plant("{'speed': 7, 'direction': 30, 'gust': 0.25}"), 6, 12);
    assert_between(bytes_per_shown_plant("{'speed': 7, 'direction': 90, 'gust': 0.25}"), 3, 14);
}

/* The checksum is put right, so only the readers' own checks can find the damage. */
TEST(a_changed_byte_gives_a_refusal_or_a_world_that_runs) {
    sward_world *source = make_world(FIELD, 8, 4, "{'speed': 5, 'gust': 0.25}", 4,
                                     "'views': [{'position': [1, 2], 'radius': 1}], "
                                     "'fires': [{'position': [2, 2], 'radius': 1}]"),
                *world = make_world("{}");
    while (metric(source, "ignited") < 20)
        step(source, 1);
    size_t size = sward_save_size(source), end = size - sizeof(uint64_t), refused = 0;
    uint8_t *save = test_malloc(size);
    for (size_t at = 0; at < end; at++) {
        assert_ok(sward_save(source, NULL, save, size, &last_error));
        save[at] ^= (uint8_t)(1 << at % 8);
        memcpy(save + end, &(uint64_t){hash_bytes(0, save, end)}, sizeof(uint64_t));
        sward_status status = sward_restore(world, save, size, NULL, &last_error);
        if (status == SWARD_OK)
            step(world, 2);
        else
            assert_int_equal(status, SWARD_BAD_INPUT);
        refused += status != SWARD_OK;
    }
    assert_between((double)refused / (double)size, 0.2, 0.9);
    test_free(save);
}
