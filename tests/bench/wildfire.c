/* The cost of fire, measured as the time of a run with its spark minus the time of one without. */
#include "bench.h"

#include <stdlib.h>
#include <string.h>

#define WILDFIRE "fixtures/wildfire.json"
#define AS_FRONT "species.dry_grass.spread_speed=natural_grass"
#define STEPS_PER_ROUND 20

/* An entry of `bodies`, without its closing brace. */
#define CRATES                                                                                 \
    "{\"shape\": \"box\", \"size\": [1, 1, 1], \"position\": [2, 2], \"repeat\": {\"count\": " \
    "[32, 1, 32], \"step\": [5, 0, 5]}"

typedef struct FireRun {
    sward_world *lit, *control;
    double fire_seconds; /* time of `lit` minus time of `control` */
} FireRun;

/* `model` is AS_FRONT, or NULL for rolls. */
static FireRun fire_run_create(const char *size, const char *field, const char *fire_override,
                               const char *model) {
    return (FireRun){
        load_world_or_exit(WILDFIRE, (const char *[]){size, field, fire_override, model, NULL}, 1),
        load_world_or_exit(WILDFIRE, (const char *[]){size, field, "fires=[]", model, NULL}, 1)};
}

static double time_round(sward_world *world) {
    double started = seconds_now();
    for (int i = 0; i < STEPS_PER_ROUND; i++)
        step_world(world);
    return seconds_now() - started;
}

static void measure_fire_round(FireRun *run) {
    run->fire_seconds += time_round(run->lit) - time_round(run->control);
}

static double ignited_count(const FireRun *run) {
    sward_metric metric;
    for (size_t i = 0; sward_world_metric(run->lit, i, &metric); i++)
        if (strcmp(metric.name, "ignited") == 0)
            return metric.value;
    abort();
}

static double time_summary(const sward_world *world) {
    double started = seconds_now();
    sward_metric metric;
    for (size_t i = 0; sward_world_metric(world, i, &metric); i++)
        continue;
    return seconds_now() - started;
}

static void fire_run_destroy(FireRun *run) {
    sward_world_destroy(run->lit);
    sward_world_destroy(run->control);
}

static void bench_whole_field(void) {
    Floor floor = floor_create(MEADOW_PLANTS);
    FireRun run = {load_world_or_exit(WILDFIRE, NULL, 1),
                   load_world_or_exit(WILDFIRE, (const char *[]){"fires=[]", NULL}, 1)};
    double floor_seconds = 0, floor_samples = 0;
    for (int round_index = 0; sward_world_fire_outlook(run.lit) != SWARD_FIRE_OUT; round_index++) {
        measure_fire_round(&run);
        if (round_index % 8 == 0) {
            double seconds;
            measure_interleaved(&(Benchmark){floor_run, &floor, 5}, 1, 3, &seconds);
            floor_seconds += seconds;
            floor_samples++;
        }
    }
    print_result("the fire's own work in all", run.fire_seconds / (floor_seconds / floor_samples),
                 "floors", "at most 3000");
    print_result("the share of the plants that it burnt", ignited_count(&run) / 1e6, "", "");
    print_result("its summary, with the burnt area", time_summary(run.lit) / run.fire_seconds,
                 "of the fire's work", "");
    fire_run_destroy(&run);
    free(floor.block);
}

/* The first ten seconds bring the plants to rest, and then the fire runs until it nears the smaller
 * field's edge. */
static void bench_larger_field(const char *label, const char *model, int seconds) {
    const char *fire_override = "fires.0={\"position\": [150, 300], \"radius\": 2, \"start\": 10}";
    FireRun small =
        fire_run_create("world.max=[500,500]", "plants.0.count=1000000", fire_override, model);
    FireRun large = fire_run_create("world.max=[1581.139,1581.139]", "plants.0.count=10000000",
                                    fire_override, model);
    for (int second = 0; second < seconds; second++) {
        if (second == 10)
            small.fire_seconds = large.fire_seconds = 0;
        measure_fire_round(&small);
        measure_fire_round(&large);
    }
    print_result(label,
                 (large.fire_seconds / ignited_count(&large)) /
                     (small.fire_seconds / ignited_count(&small)),
                 "times the cost", "0.8 to 1.2");
    fire_run_destroy(&small);
    fire_run_destroy(&large);
}

/* A row of sparks on the upwind edge lights the field. Each model runs until it has burnt half. */
static void bench_front_against_rolls(const char *label, const char *size, const char *goal) {
    const char *sparks = "fires=[{\"position\": [2, 5], \"radius\": 2, \"start\": 10, "
                         "\"repeat\": {\"count\": [1, 1, 25], \"step\": [0, 0, 10]}}]";
    FireRun runs[] = {fire_run_create(size, "plants.0.count=500000", sparks, AS_FRONT),
                      fire_run_create(size, "plants.0.count=500000", sparks, NULL)};
    double ignited[COUNT_OF(runs)] = {0};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        for (int second = 0; second < 10; second++)
            measure_fire_round(&runs[i]);
        runs[i].fire_seconds = 0;
    }
    for (size_t behind = 0; ignited[behind] < 250000; behind = ignited[1] < ignited[0]) {
        measure_fire_round(&runs[behind]);
        ignited[behind] = ignited_count(&runs[behind]);
    }
    print_result(label, (runs[0].fire_seconds / ignited[0]) / (runs[1].fire_seconds / ignited[1]),
                 "times the cost by rolls", goal);
    fire_run_destroy(&runs[0]);
    fire_run_destroy(&runs[1]);
}

/* The crates stand all over the field, and the fire passes most of them in this time. */
static void bench_flammable_bodies(void) {
    const char *scenes[] = {"bodies=[" CRATES "}]", "bodies=[" CRATES ", \"fuel\": {}}]"};
    sward_world *worlds[COUNT_OF(scenes)];
    double seconds[COUNT_OF(scenes)] = {0};
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        worlds[i] =
            load_world_or_exit(WILDFIRE,
                               (const char *[]){"world.max=[160,160]", "plants.0.count=102400",
                                                "fires.0.position=[80,80]", scenes[i], NULL},
                               1);
    for (int round_index = 0; round_index < 30; round_index++)
        for (size_t i = 0; i < COUNT_OF(scenes); i++)
            seconds[i] += time_round(worlds[i]);
    print_result("a fire among 1,024 crates, if they have fuel", seconds[1] / seconds[0],
                 "times the cost", "");
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        sward_world_destroy(worlds[i]);
}

/* The wind is strong enough to lift every brand. */
static void bench_embers(void) {
    const char *size = "world.max=[500,500]", *wind = "wind.speed=14";
    FireRun plain = fire_run_create(size, wind, NULL, NULL),
            spotting = fire_run_create(size, wind, "species.dry_grass.embers={}", NULL);
    for (int second = 0; second < 30; second++) {
        measure_fire_round(&plain);
        measure_fire_round(&spotting);
    }
    print_result("a plant burnt with embers, in a strong wind",
                 (spotting.fire_seconds / ignited_count(&spotting)) /
                     (plain.fire_seconds / ignited_count(&plain)),
                 "times the cost", "");
    fire_run_destroy(&plain);
    fire_run_destroy(&spotting);
}

void bench_wildfire(void) {
    print_heading("wildfire.json");
    bench_whole_field();
    bench_larger_field("a plant burnt in a field ten times larger", NULL, 35);
    bench_front_against_rolls("a plant burnt by a front", "world.max=[500,250]", "at most 1");
    bench_front_against_rolls("the same at 16 plants a square metre", "world.max=[125,250]", "");
    bench_larger_field("a front's plant in a field ten times larger", AS_FRONT, 170);
    bench_flammable_bodies();
    bench_embers();
}
