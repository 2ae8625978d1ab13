/* Saves and checkpoints. */
#include "base/hash.h"
#include "support/random_world.h"
#include "world/world.h"

#define BUSY_FRAMES 150
#define FRAMES_AFTER_RESTORE 300

static const WorldGenerator generator = {.seed = 77};

/* Creates a world with most kinds of state: fire, regrowth, rain, falling and sleeping crates, a
 * walker and a projectile. */
static sward_world *busy_world(void) {
    return make_world(
        "{'rate': 30, 'world': {'max': [40, 40]}, 'terrain': {'hills': {'height': 1, "
        "'wavelength': 40}}, 'wind': {'speed': [1, 3], 'gust': 0.2},"
        "'rivers': [{'from': [34, 0], 'to': [36, 40], 'crossings': 1}], 'forests': "
        "[{'polygon': [[2, 25], [12, 25], [8, 36]]}],"
        "'species': {'straw': {'base': 'grass_medium', 'burn_time': 1, "
        "'spread_interval': 0.3, 'spread_radius': 2, 'regrow_time': 1.5}},"
        "'plants': [{'name': 'field', 'species': 'straw', 'density': 1}], 'fires': "
        "[{'position': [20, 20], 'radius': 3, 'interval': 2}],"
        "'rain': [{'path': [[0, 0, 0], [9, 40, 40]], 'radius': 5, 'dry_time': 1}],"
        "'bodies': [{'shape': 'box', 'size': [1, 1, 1], 'position': [5, 5], 'repeat': "
        "{'count': [3, 1, 3], 'step': [2, 0, 2]}},"
        "{'shape': 'box', 'size': [1, 1, 1], 'position': [20, 3, 5], 'restitution': "
        "0.4, 'repeat': {'count': [1, 8, 1], 'step': [0, 9, 0]}}],"
        "'walkers': [{'position': [2, 15], 'route': [[30, 15]], 'bend': {}}],"
        "'projectiles': [{'time': 1, 'position': [0, 9, 20], 'velocity': [9, 4, 0], "
        "'explosion': {'ignite': true}}]}");
}

static void check_next_hashes(sward_world *world, const uint64_t *hashes, int frames) {
    for (int64_t frame = sward_world_frame(world), end = frame + frames; frame < end; frame++)
        if (step_with_random_calls(generator, world) != hashes[frame])
            fail_at(__FILE__, __LINE__, "frame %d differs, on the way to %d", (int)frame + 1,
                    (int)end);
}

/* Returns how many frames to compare after a restore. The long comparison is made at one frame in
 * fifteen, and at one in fifty under the sanitizers, which are slow. */
static int frames_to_check(int frame, int phase, int otherwise) {
    return frame % (TRIALS(4) == 4 ? 15 : 50) == phase ? FRAMES_AFTER_RESTORE : otherwise;
}

TEST(a_restore_at_any_frame_gives_the_same_hashes_and_ids_from_there_on) {
    static uint64_t hashes[BUSY_FRAMES + FRAMES_AFTER_RESTORE];
    sward_world *straight = busy_world(), *world = busy_world(), *other = make_world("{'seed': 5}");
    double peak_burning = 0, peak_asleep = 0, impacts = 0;
    for (size_t frame = 0; frame < COUNT_OF(hashes); frame++) {
        hashes[frame] = step_with_random_calls(generator, straight);
        for (size_t row = 0; frame < BUSY_FRAMES && row < count_table_rows(straight, "events");
             row++)
            impacts += cell_value(straight, "events.type", row) == SWARD_EVENT_IMPACT;
        peak_burning = fmax(peak_burning, frame < BUSY_FRAMES ? metric(straight, "burning") : 0);
        peak_asleep =
            fmax(peak_asleep,
                 frame < BUSY_FRAMES ? metric(straight, "bodies") - metric(straight, "awake") : 0);
    }
    assert_true(peak_burning > 50 && peak_asleep > 5 && impacts > 8);

    for (int frame = 0; frame < BUSY_FRAMES; frame++) {
        uint64_t hash = sward_world_hash(world);
        copy_world(other, world);
        assert_int_equal(sward_world_hash(other), hash);
        check_next_hashes(other, hashes, frames_to_check(frame, 0, 6));

        assert_ok(sward_checkpoint_take(world, 1, &last_error));
        check_next_hashes(world, hashes, frames_to_check(frame, 5, 6));
        assert_ok(sward_checkpoint_restore(world, 1, &last_error));
        assert_int_equal(sward_world_hash(world), hash);

        copy_world(other, world);
        check_next_hashes(world, hashes, 3);
        copy_world(world, other);
        check_next_hashes(world, hashes, frames_to_check(frame, 10, 1));
        copy_world(world, other);
        check_next_hashes(world, hashes, 1);
    }
}

TEST(checkpoints_go_forward_as_well_as_back) {
    sward_world *world = busy_world();
    uint64_t hashes[8];
    for (uint32_t slot = 0; slot < 8; slot++) {
        for (int i = 0; i < 9; i++)
            step_with_random_calls(generator, world);
        assert_ok(sward_checkpoint_take(world, slot, &last_error));
        hashes[slot] = step_with_random_calls(generator, world);
    }
    FOR_EACH_VALUE (slot, 2, 7, 0, 0, 5, 6, 1) {
        assert_ok(sward_checkpoint_restore(world, (uint32_t)slot, &last_error));
        assert_int_equal(step_with_random_calls(generator, world), hashes[(size_t)slot]);
    }
    sward_checkpoint_drop(world, 5);
    assert_refused(sward_checkpoint_restore(world, 5, &last_error), "5 is empty");
    assert_refused(sward_checkpoint_take(world, SWARD_MAX_CHECKPOINTS, &last_error),
                   "out of range");
    copy_world(world, world);
    assert_refused(sward_checkpoint_restore(world, 0, &last_error), "0 is empty");
}

TEST(checkpoints_share_what_has_not_changed) {
    sward_world *world = make_world("{'wind': {'speed': 5, 'gust': 0.2}, 'plants': [{'species': "
                                    "'grass_small', 'count': 100000}]}");
    step(world, 1);
    assert_ok(sward_checkpoint_take(world, 0, &last_error));
    double before = (double)sward_world_memory(world);
    assert_ok(sward_checkpoint_take(world, 1, &last_error));
    assert_between(((double)sward_world_memory(world) - before) / 100000, 0, 0.5);
    step(world, 1);
    assert_ok(sward_checkpoint_take(world, 1, &last_error));
    assert_between(((double)sward_world_memory(world) - before) / 100000, 16, 17);
}

static void update_checksum(uint8_t *save, size_t size) {
    uint64_t sum = hash_bytes(0, save, size - sizeof sum);
    memcpy(save + size - sizeof sum, &sum, sizeof sum);
}

TEST(a_damaged_save_is_refused_and_the_world_goes_on) {
    sward_world *world = busy_world(), *twin = busy_world(), *source = busy_world();
    step(source, 45);
    size_t size = sward_save_size(source);
    uint8_t *save = malloc(size + 1);
    sward_save_label label = {3, 4};
    assert_refused(sward_save(source, &label, save, size - 1, &last_error), "ask sward_save_size");
    assert_ok(sward_save(source, &label, save, size + 1, &last_error));
    size_t memory = sward_world_memory(world);

    /* The first 12 bytes are the magic number, whose last is 0. */
    for (size_t at = 0; at < size; at += at < 40 ? 1 : 997) {
        assert_refused(sward_restore(world, save, at, NULL, &last_error),
                       at < 11 ? "is not a valid save" : "truncated");
        save[at] ^= 16;
        assert_refused(sward_restore(world, save, size, NULL, &last_error),
                       at < 12 ? "is not a valid save" : "the save is damaged");
        save[at] ^= 16;
    }
    save[12]++;
    update_checksum(save, size);
    assert_refused(sward_restore(world, save, size, NULL, &last_error), "version 3 is newer");
    save[12]--;
    memset(save + size - 200, 0xff, 192);
    update_checksum(save, size);
    assert_refused(sward_restore(world, save, size, NULL, &last_error), "holds invalid data");
    assert_int_equal(sward_world_memory(world), memory);
    assert_int_equal(step_and_hash_frames(world, 40), step_and_hash_frames(twin, 40));

    assert_ok(sward_save(source, &label, save, size, &last_error));
    label = (sward_save_label){0};
    assert_ok(sward_restore(world, save, size + 1, &label, &last_error));
    assert_true(label.scene_hash == 3 && label.run_hash == 4);
    free(save);
}

static sward_status save_and_restore(sward_world *world) {
    size_t size = sward_save_size(world);
    void *save = test_malloc(size);
    assert_ok(sward_save(world, NULL, save, size, &last_error));
    sward_status status = sward_restore(world, save, size, NULL, &last_error);
    test_free(save);
    return status;
}

TEST(a_save_that_lists_a_burning_plant_twice_is_refused) {
    sward_world *world = busy_world();
    step(world, 1);
    BurningPlant *burning = world->wildfire.burning.items;
    assert_true(world->wildfire.burning_count >= 2);
    burning[1].plant = burning[0].plant;
    assert_refused(save_and_restore(world), "holds invalid data");
}

/* Checks that a world's save is refused while one of its cells has this value. */
#define ASSERT_CELL_REFUSED(world, cell, value)                        \
    do {                                                               \
        __typeof__(cell) original = (cell);                            \
        (cell) = (value);                                              \
        assert_refused(save_and_restore(world), "holds invalid data"); \
        (cell) = original;                                             \
    } while (0)

TEST(a_save_with_one_bad_value_in_any_part_of_a_column_is_refused) {
    sward_world *world = make_world("{'plants': [{'species': 'flower', 'count': 1203}]}");
    PlantColumns *rows = &world->plants.rows;
    static const size_t places[] = {0, 1, 2, 3, 127, 128, 1023, 1024, 1199, 1200, 1202};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        size_t row = places[i];
        ASSERT_CELL_REFUSED(world, rows->id[row], 1203);
        ASSERT_CELL_REFUSED(world, rows->id[row], rows->id[row == 0 ? 9 : 0]);
        ASSERT_CELL_REFUSED(world, rows->id[row], rows->id[500]);
        ASSERT_CELL_REFUSED(world, rows->species[row], 999);
        ASSERT_CELL_REFUSED(world, rows->x[row], NAN);
        ASSERT_CELL_REFUSED(world, rows->bend_x[row], nextafterf(1, 2));
        ASSERT_CELL_REFUSED(world, rows->bend_z[row], nextafterf(-1, -2));
        ASSERT_CELL_REFUSED(world, rows->velocity_x[row], nextafterf(1e12f, INFINITY));
        ASSERT_CELL_REFUSED(world, rows->scale[row], 0);
        ASSERT_CELL_REFUSED(world, rows->fall[row], -0.5f);
        ASSERT_CELL_REFUSED(world, rows->state[row], SWARD_CUT + 1);
        ASSERT_CELL_REFUSED(world, rows->state[row], UINT8_MAX);
        ASSERT_CELL_REFUSED(world, rows->fire[row], SWARD_BURNING);
    }
    rows->bend_x[7] = 1;
    rows->bend_z[7] = -1;
    rows->state[8] = SWARD_CUT;
    assert_ok(save_and_restore(world));
}

TEST(a_changed_bit_gives_the_checksum_as_the_cause_wherever_it_is) {
    sward_world *world = make_world("{'plants': [{'species': 'flower', 'count': 300}]}");
    size_t size = sward_save_size(world);
    uint8_t *save = test_malloc(size);
    assert_ok(sward_save(world, NULL, save, size, &last_error));
    /* The first 24 bytes are the header. */
    for (size_t at = 24; at < size; at += at < 600 || at > size - 100 ? 1 : 61) {
        save[at] ^= 1 << at % 8;
        assert_refused(sward_restore(world, save, size, NULL, &last_error), "checksum is wrong");
        save[at] ^= 1 << at % 8;
    }
    test_free(save);
}
