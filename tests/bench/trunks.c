/* What 100,000 trunks add to the storm, and what a wood that falls as bodies costs. */
#include "bench.h"

#include <stdio.h>

#define TREE_COUNT 100000

/* Plants trees in a square of this side that starts at (x, x). The storm runs from 0 to 137. */
static sward_world *create_wooded_storm(double x, double side, double trunk_radius) {
    char species[64], plants[160];
    snprintf(species, sizeof species, "species={\"tree\": {\"trunk_radius\": %g}}", trunk_radius);
    snprintf(
        plants, sizeof plants,
        "plants=[{\"species\": \"tree\", \"count\": %d, \"area\": {\"rect\": [%g, %g, %g, %g]}}]",
        TREE_COUNT, x, x, x + side, x + side);
    return load_world_or_exit("fixtures/storm.json", (const char *[]){species, plants, NULL}, 1);
}

/* Compares the storm's 600 steps among trees that have trunks, and among the same trees without. */
static void bench_wood(const char *label, double x, double side, const char *goal) {
    sward_world *bare = create_wooded_storm(x, side, 0),
                *solid = create_wooded_storm(x, side, 0.25);
    double seconds[2];
    measure_interleaved((Benchmark[]){{step_world, bare, 19}, {step_world, solid, 19}}, 2, 29,
                        seconds);
    print_result(label, 100 * (seconds[1] / seconds[0] - 1), "% more", goal);
    sward_world_destroy(bare);
    sward_world_destroy(solid);
}

/* Compares the storm and 400 walkers among tiled trees, which no view shows, and among untiled
 * ones. */
static void bench_tiled_wood(const char *label, double density, const char *goal) {
    const char *walkers = "walkers=[{\"position\": [5, 5], \"route\": [[60, 40]], "
                          "\"repeat\": {\"count\": [20, 1, 20], \"step\": [4, 0, 4]}}]";
    Benchmark woods[2];
    for (int is_tiled = 0; is_tiled < 2; is_tiled++) {
        char plants[160];
        snprintf(plants, sizeof plants, "plants=[{\"species\": \"tree\", \"density\": %g%s}]",
                 density, is_tiled ? ", \"tile\": 64" : "");
        const char *overrides[] = {
            "species={\"tree\": {\"trunk_radius\": 0.25, \"break_speed\": 0}}", plants, walkers,
            NULL};
        woods[is_tiled] =
            (Benchmark){step_world, load_world_or_exit("fixtures/storm.json", overrides, 1), 19};
    }
    double seconds[2];
    measure_interleaved(woods, 2, 29, seconds);
    print_result(label, seconds[1] / seconds[0], "times untiled", goal);
    sward_world_destroy(woods[0].context);
    sward_world_destroy(woods[1].context);
}

/* Returns the seconds that a gale takes to fell `count` trees, 8 m apart, and for them to regrow.
 */
static double time_windthrow(int count) {
    const char *species =
        "species={\"tree\": {\"fall_as_body\": true, \"break_speed\": 15, \"regrow_time\": 5}}";
    char plants[160];
    snprintf(
        plants, sizeof plants,
        "plants=[{\"species\": \"tree\", \"count\": %d, \"area\": {\"rect\": [0, 0, %d, 320]}}]",
        count, count / 5);
    sward_world *world = load_world_or_exit(
        "fixtures/storm.json",
        (const char *[]){"version=2", "bodies=[]", "world.sleep=true", plants, species, NULL}, 1);
    double start = seconds_now();
    for (int i = 0; i < 320; i++)
        step_world(world);
    double seconds = seconds_now() - start;
    sward_world_destroy(world);
    return seconds;
}

void bench_trunks(void) {
    print_heading("trunks");
    bench_wood("100,000 trunks beside the storm", 150, 1000, "under 10");
    bench_wood("in a wood round it, one to 40 m2", -900, 2000, "under 10");
    bench_wood("in a thicket round it, one to 2.5 m2", -200, 500, "");
    bench_tiled_wood("bodies and walkers in a tiled wood", 0.025, "at most 1.2");
    bench_tiled_wood("in a tiled thicket", 0.4, "");
    double few = time_windthrow(500);
    print_result("ten times the trees falling as bodies", time_windthrow(5000) / few,
                 "times the cost", "at most 14");
}
