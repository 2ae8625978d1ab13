/* The meadow under marching units, explosions, a tornado and shelters. */
#include "bench.h"

#include <stdlib.h>

#define ROUNDS 29
#define BATCH 20 /* with the warming steps, the rounds go once through the scene's 600 frames */

void bench_battle(void) {
    heading("battle.json");
    Floor floor = floor_create(MEADOW_PLANTS);
    sward_world *world = must_open("fixtures/battle.json", NULL, 1);
    sward_world *threaded = must_open("fixtures/battle.json", NULL, 2);
    double seconds[3];
    race((Work[]){{floor_run, &floor, BATCH},
                  {step_world, world, BATCH},
                  {step_world, threaded, BATCH}},
         3, ROUNDS, seconds);
    row("a step", seconds[1] / seconds[0], "floors", "at most 5");
    row("two threads", seconds[1] / seconds[2], "times as fast", "at least 1.6");
    row("memory at its peak", (double)sward_world_peak_memory(world) / (double)MEADOW_PLANTS,
        "bytes a plant", "");
    sward_world_destroy(threaded);
    sward_world_destroy(world);
    free(floor.block);
}
