/* The meadow under marching units, explosions, a tornado and shelters. */
#include "bench.h"

#include <stdlib.h>

/* With their warm-up steps, the rounds cover the scene's 600 frames once. */
#define ROUNDS 29
#define ITERATIONS 20

/* Returns the cost of the battle with occlusion, relative to the same battle without it. */
static double occlusion_cost(const char *terrain) {
    sward_world *worlds[2];
    for (size_t i = 0; i < 2; i++)
        worlds[i] = load_world_or_exit(
            "fixtures/battle.json",
            (const char *[]){"shelters[0].solid=true",
                             i ? "world.occlusion=true" : "world.occlusion=false", terrain, NULL},
            1);
    double seconds[2];
    measure_interleaved(
        (Benchmark[]){{step_world, worlds[0], ITERATIONS}, {step_world, worlds[1], ITERATIONS}}, 2,
        ROUNDS, seconds);
    for (size_t i = 0; i < 2; i++)
        sward_world_destroy(worlds[i]);
    return seconds[1] / seconds[0];
}

void bench_occlusion(void) {
    print_heading("battle.json with solid shelters, with and without occlusion");
    print_result("on flat ground", occlusion_cost(NULL), "times the cost", "at most 1.15");
    print_result("among hills",
                 occlusion_cost("terrain={\"hills\": {\"height\": 10, \"wavelength\": 60}}"),
                 "times the cost", "");
}

void bench_battle(void) {
    print_heading("battle.json");
    Floor floor = floor_create(MEADOW_PLANTS);
    sward_world *world = load_world_or_exit("fixtures/battle.json", NULL, 1);
    sward_world *threaded = load_world_or_exit("fixtures/battle.json", NULL, 2);
    sward_world *version_2 =
        load_world_or_exit("fixtures/battle.json", (const char *[]){"version=2", NULL}, 1);
    double seconds[4];
    measure_interleaved((Benchmark[]){{floor_run, &floor, ITERATIONS},
                                      {step_world, world, ITERATIONS},
                                      {step_world, threaded, ITERATIONS},
                                      {step_world, version_2, ITERATIONS}},
                        4, ROUNDS, seconds);
    print_result("a step", seconds[1] / seconds[0], "floors", "at most 5");
    print_result("two threads", seconds[1] / seconds[2], "times as fast", "at least 1.75");
    print_result("as version 2", seconds[3] / seconds[1], "times the cost", "at most 1.3");
    print_result("memory at its peak",
                 (double)sward_world_peak_memory(world) / (double)MEADOW_PLANTS, "bytes a plant",
                 "");
    sward_world_destroy(version_2);
    sward_world_destroy(threaded);
    sward_world_destroy(world);
    free(floor.block);
}
