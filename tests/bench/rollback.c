/* Checkpoints and saves, against a step of the same scene. */
#include "bench.h"

#include <stdlib.h>

#define SLOTS 8
#define ROUNDS 41

enum {
    STEP,
    TAKE,
    RESTORE,
    SAVE,
    LOAD,
    PARTS
};

/* As a game would: a ring of slots, and a step between any two calls, so that there is always all
 * of a step's changes to copy. */
static void time_round(sward_world *world, uint32_t round, double seconds[PARTS][ROUNDS]) {
    sward_error error;
    double started = seconds_now();
    step_world(world);
    double stepped = seconds_now();
    must(sward_checkpoint_take(world, round % SLOTS, &error), &error);
    seconds[TAKE][round % ROUNDS] = seconds_now() - stepped;
    seconds[STEP][round % ROUNDS] = stepped - started;

    step_world(world);
    started = seconds_now();
    must(sward_checkpoint_restore(world, round % SLOTS, &error), &error);
    seconds[RESTORE][round % ROUNDS] = seconds_now() - started;
}

static void time_saves(sward_world *world, double seconds[PARTS][ROUNDS]) {
    sward_error error;
    size_t size = sward_save_size(world);
    void *save = calloc(size, 1);
    for (size_t round = 0; round < ROUNDS; round++) {
        double started = seconds_now();
        must(sward_save(world, NULL, save, size, &error), &error);
        double saved = seconds_now();
        must(sward_restore(world, save, size, NULL, &error), &error);
        seconds[SAVE][round] = saved - started;
        seconds[LOAD][round] = seconds_now() - saved;
    }
    free(save);
}

static void bench_scene(const char *path) {
    static const char *const parts[] = {
        [TAKE] = "taking a checkpoint", "restoring it", "a portable save", "restoring that"};
    sward_world *world = must_open(path, NULL, 1);
    double seconds[PARTS][ROUNDS];
    for (uint32_t round = 0; round < 3 * ROUNDS; round++)
        time_round(world, round, seconds);
    time_saves(world, seconds);
    heading(path);
    for (size_t part = TAKE; part < PARTS; part++)
        row(parts[part], median(seconds[part], ROUNDS) / median(seconds[STEP], ROUNDS), "steps",
            part < SAVE ? "at most 2" : "");
    sward_world_destroy(world);
}

void bench_rollback(void) {
    bench_scene("fixtures/meadow.json");
    bench_scene("fixtures/storm.json");
}
