/* A million plants in the wind. */
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

#define MEADOW "fixtures/meadow.json"
#define ROUNDS 15

static void step_and_hash(void *world) {
    step_world(world);
    sward_world_hash(world);
}

static void create_and_destroy(void *scene) {
    sward_world_destroy(create_world_or_exit(scene, 1, SWARD_SIMD_AUTO));
}

static void bench_step(Floor *floor) {
    sward_scene *scene = load_scene_or_exit(MEADOW, NULL);
    sward_world *world = create_world_or_exit(scene, 1, SWARD_SIMD_AUTO);
    sward_world *threaded = create_world_or_exit(scene, 2, SWARD_SIMD_AUTO);
    sward_world *calm = load_world_or_exit(MEADOW, (const char *[]){"wind.speed=0", NULL}, 1);
    sward_world *lively = load_world_or_exit(MEADOW, (const char *[]){"version=2", NULL}, 1);
    Baseline *baseline = baseline_create(world, false), *sorted = baseline_create(world, true);

    enum {
        FLOOR,
        STEP,
        HASHED,
        THREADED,
        BASELINE,
        SORTED,
        CREATE,
        CALM,
        LIVELY,
        BENCHMARK_COUNT
    };
    double seconds[BENCHMARK_COUNT];
    measure_interleaved((Benchmark[BENCHMARK_COUNT]){{floor_run, floor, 20},
                                                     {step_world, world, 20},
                                                     {step_and_hash, world, 20},
                                                     {step_world, threaded, 20},
                                                     {baseline_run, baseline, 2},
                                                     {baseline_run, sorted, 2},
                                                     {create_and_destroy, scene, 1},
                                                     {step_world, calm, 20},
                                                     {step_world, lively, 20}},
                        BENCHMARK_COUNT, ROUNDS, seconds);

    print_result("the floor", seconds[FLOOR] * 1e9 / (double)MEADOW_PLANTS, "ns a plant", "");
    print_result("a step", seconds[STEP] / seconds[FLOOR], "floors", "at most 2.5");
    print_result("the baseline's step", seconds[BASELINE] / seconds[STEP], "of ours",
                 "at least 15");
    print_result("the same, with its plants sorted in space", seconds[SORTED] / seconds[STEP],
                 "of ours", "");
    print_result("a step as version 2, with flutter", seconds[LIVELY] / seconds[STEP], "steps",
                 "at most 1.25");
    print_result("hashing a frame", seconds[HASHED] / seconds[STEP] - 1, "steps", "at most 1");
    print_result("two threads", seconds[STEP] / seconds[THREADED], "times as fast", "");
    print_result("creating the world", seconds[CREATE] / seconds[FLOOR], "floors", "at most 500");
    print_result("a step in calm air", 100 * seconds[CALM] / seconds[STEP], "% of a step",
                 "under 2");
    print_result("memory at its peak",
                 (double)sward_world_peak_memory(world) / (double)MEADOW_PLANTS, "bytes a plant",
                 "at most 80");
    free(baseline);
    free(sorted);
    sward_world_destroy(calm);
    sward_world_destroy(lively);
    sward_world_destroy(threaded);
    sward_world_destroy(world);
    sward_scene_destroy(scene);
}

static void bench_variant(Floor *floor, const char *label, const char *override, sward_simd simd) {
    sward_scene *scene = load_scene_or_exit(MEADOW, (const char *[]){override, NULL});
    sward_world *world = create_world_or_exit(scene, 1, simd);
    double seconds[2];
    measure_interleaved((Benchmark[]){{floor_run, floor, 20}, {step_world, world, 5}}, 2, ROUNDS,
                        seconds);
    print_result(label, seconds[1] / seconds[0], "floors", "");
    sward_world_destroy(world);
    sward_scene_destroy(scene);
}

static void bench_tenfold_plants(void) {
    const char *larger[] = {"world.max=[809.5,809.5]", "plants.0.count=5242880",
                            "plants.1.count=3932160",  "plants.2.count=983040",
                            "plants.3.count=327680",   NULL};
    Floor floor = floor_create(10 * MEADOW_PLANTS);
    sward_world *world = load_world_or_exit(MEADOW, larger, 1);
    double seconds[2];
    measure_interleaved((Benchmark[]){{floor_run, &floor, 4}, {step_world, world, 4}}, 2, ROUNDS,
                        seconds);
    print_result("a step of ten times the plants", seconds[1] / seconds[0], "of their floors",
                 "at most 1.75");
    sward_world_destroy(world);
    free(floor.block);
}
static void bench_few_plants(void) {
    const char *few[] = {"plants=[{\"species\": \"grass_medium\", \"count\": 1000}]",
                         "world.max=[16,16]", NULL};
    sward_world *world = load_world_or_exit(MEADOW, few, 1),
                *threaded = load_world_or_exit(MEADOW, few, 2);
    double seconds[2];
    measure_interleaved((Benchmark[]){{step_world, world, 5000}, {step_world, threaded, 5000}}, 2,
                        ROUNDS, seconds);
    print_result("1,000 plants, given two threads", seconds[0] / seconds[1], "times as fast",
                 "about 1");
    sward_world_destroy(threaded);
    sward_world_destroy(world);
}

void bench_meadow(void) {
    print_heading("meadow.json");
    Floor floor = floor_create(MEADOW_PLANTS);
    bench_step(&floor);
    bench_variant(&floor, "a step with roughness", "wind.roughness=0.03", SWARD_SIMD_AUTO);
    bench_variant(&floor, "a step with gusts of 4 m", "wind.gust_size=4", SWARD_SIMD_AUTO);
    for (sward_simd simd = SWARD_SIMD_SCALAR; sward_simd_name(simd); simd++) {
        char label[64];
        snprintf(label, sizeof label, "a step with --simd %s", sward_simd_name(simd));
        if (sward_simd_available(simd) && simd != sward_simd_fastest())
            bench_variant(&floor, label, NULL, simd);
    }
    free(floor.block);
    bench_tenfold_plants();
    bench_few_plants();
}
