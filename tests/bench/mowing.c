/* The cost of cutters, and of the host's acts on plants. */
#include "bench.h"
#include "math/random.h"

#define ROUNDS 15
#define STEPS 10
#define ACTS 200

/* Acts are spread over the same square in every world, so only the world's size differs. */
#define ACTED_SIDE 64

/* Cuts the plants in some circles, and regrows them. */
static void cut_and_regrow(void *world) {
    sward_error error;
    sward_act_desc desc = sward_act_defaults();
    for (uint64_t i = 0; i < ACTS; i++) {
        sward_range range = {2, ACTED_SIDE - 2};
        sward_area circle = {SWARD_AREA_CIRCLE, .circle = {random_in_range(i / 2, 0, range),
                                                           random_in_range(i / 2, 1, range), 1}};
        desc.act = i % 2 ? SWARD_ACT_REGROW : SWARD_ACT_CUT;
        exit_on_error(sward_plants_act_in_area(world, &desc, circle, NULL, &error), &error);
    }
}

void bench_mowing(void) {
    print_heading("mowing");
    sward_world *meadow = load_world_or_exit("fixtures/meadow.json", NULL, 1);
    sward_world *mown =
        load_world_or_exit("fixtures/meadow.json",
                           (const char *[]){"cutters=[{\"radius\":1,\"path\":[[0,2,0],[50,2,250]],"
                                            "\"repeat\":{\"count\":[64,1,1],\"step\":[4,0,0]}}]",
                                            NULL},
                           1);
    sward_world *small = load_small_meadow();
    double seconds[2];
    measure_interleaved((Benchmark[]){{step_world, meadow, STEPS}, {step_world, mown, STEPS}}, 2,
                        ROUNDS, seconds);
    print_result("the meadow with 64 mowers at 5 m/s", seconds[1] / seconds[0], "steps without",
                 "near 1");
    measure_interleaved((Benchmark[]){{cut_and_regrow, small, 1}, {cut_and_regrow, meadow, 1}}, 2,
                        ROUNDS, seconds);
    print_result("an act on a circle of 1 m, in the meadow", seconds[1] / seconds[0],
                 "times in a sixteenth of it", "near 1");
    sward_world_destroy(small);
    sward_world_destroy(mown);
    sward_world_destroy(meadow);
}
