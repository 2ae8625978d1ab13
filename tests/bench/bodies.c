/* How the cost of a step grows with the number of bodies, and what a sleeping body costs. */
#include "bench.h"

#define WARMUP_STEPS 120

/* Crates and balls 4 m apart, with no wall. */
static sward_world *create_storm_world(const char *crates, const char *balls, const char *wind,
                                       const char *sleep, int threads) {
    sward_world *world =
        load_world_or_exit("fixtures/storm.json",
                           (const char *[]){crates, balls, "bodies.1.repeat.count=[1,1,1]",
                                            "bodies.3.repeat.count=[1,1,1]",
                                            "bodies.4.position=[-50,2,100]", wind, sleep, NULL},
                           threads);
    for (int i = 0; i < WARMUP_STEPS; i++)
        step_world(world);
    return world;
}

void bench_bodies(void) {
    const char *crates = "bodies.0.repeat.count=[32,1,32]",
               *balls = "bodies.2.repeat.count=[32,1,32]";
    const char *windy = "wind.speed=15.811388", *awake = "world.sleep=false";
    print_heading("bodies");
    sward_world *worlds[] = {
        create_storm_world(crates, balls, windy, awake, 1),
        create_storm_world("bodies.0.repeat.count=[80,1,128]", "bodies.2.repeat.count=[80,1,128]",
                           windy, awake, 1),
        create_storm_world(crates, balls, "wind.speed=0", "world.sleep=true", 1),
        load_world_or_exit("fixtures/storm.json", NULL, 1),
        load_world_or_exit("fixtures/storm.json", NULL, 2)};
    double seconds[5];
    measure_interleaved((Benchmark[]){{step_world, worlds[0], 6},
                                      {step_world, worlds[1], 6},
                                      {step_world, worlds[2], 32}},
                        3, 11, seconds);
    measure_interleaved((Benchmark[]){{step_world, worlds[3], 19}, {step_world, worlds[4], 19}}, 2,
                        29, seconds + 3);
    print_result("ten times the bodies, as thinly spread", seconds[1] / seconds[0],
                 "times the cost", "at most 12");
    print_result("a sleeping body", 100 * seconds[2] / seconds[0], "% of a moving", "under 5");
    print_result("storm.json on two threads", seconds[3] / seconds[4], "times as fast",
                 "at least 1.75");
    for (size_t i = 0; i < COUNT_OF(worlds); i++)
        sward_world_destroy(worlds[i]);
}
