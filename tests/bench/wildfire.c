/* What fire costs: a run with its spark, less the same run without. */
#include "bench.h"

#include <stdlib.h>
#include <string.h>

#define WILDFIRE "fixtures/wildfire.json"
#define TURN 20 /* steps */

typedef struct Burn {
    sward_world *lit, *unlit;
    double seconds; /* of the fire's own */
} Burn;

static Burn start_burn(const char *size, const char *count, const char *spark) {
    return (Burn){must_open(WILDFIRE, (const char *[]){size, count, spark, NULL}, 1),
                  must_open(WILDFIRE, (const char *[]){size, count, "fires=[]", NULL}, 1)};
}

static double time_of_turn(sward_world *world) {
    double started = seconds_now();
    for (int i = 0; i < TURN; i++)
        step_world(world);
    return seconds_now() - started;
}

static void burn_for_a_turn(Burn *burn) {
    burn->seconds += time_of_turn(burn->lit) - time_of_turn(burn->unlit);
}

static double ignited(const Burn *burn) {
    sward_metric metric;
    for (size_t i = 0; sward_world_metric(burn->lit, i, &metric); i++)
        if (strcmp(metric.name, "ignited") == 0)
            return metric.value;
    abort();
}

static void end_burn(Burn *burn) {
    sward_world_destroy(burn->lit);
    sward_world_destroy(burn->unlit);
}

static void bench_whole_field(void) {
    Floor floor = floor_create(MEADOW_PLANTS);
    Burn burn = {must_open(WILDFIRE, NULL, 1),
                 must_open(WILDFIRE, (const char *[]){"fires=[]", NULL}, 1)};
    double floor_seconds = 0, floors_timed = 0;
    for (int turn = 0; sward_world_fire_outlook(burn.lit) != SWARD_FIRE_OUT; turn++) {
        burn_for_a_turn(&burn);
        if (turn % 8 == 0) {
            double seconds;
            race(&(Work){floor_run, &floor, 5}, 1, 3, &seconds);
            floor_seconds += seconds;
            floors_timed++;
        }
    }
    row("the fire's own work in all", burn.seconds / (floor_seconds / floors_timed), "floors",
        "at most 3000");
    row("the share of the plants that it burnt", ignited(&burn) / 1e6, "", "");
    end_burn(&burn);
    free(floor.block);
}

/* The first ten seconds bring the plants to rest, and then the fire runs until it nears the smaller
 * field's edge. */
static void bench_larger_field(void) {
    const char *spark = "fires.0={\"position\": [150, 300], \"radius\": 2, \"start\": 10}";
    Burn small = start_burn("world.max=[500,500]", "plants.0.count=1000000", spark);
    Burn large = start_burn("world.max=[1581.139,1581.139]", "plants.0.count=10000000", spark);
    for (int second = 0; second < 35; second++) {
        if (second == 10)
            small.seconds = large.seconds = 0;
        burn_for_a_turn(&small);
        burn_for_a_turn(&large);
    }
    row("a plant burnt in a field ten times larger",
        (large.seconds / ignited(&large)) / (small.seconds / ignited(&small)), "times the cost",
        "0.8 to 1.2");
    end_burn(&small);
    end_burn(&large);
}

void bench_wildfire(void) {
    heading("wildfire.json");
    bench_whole_field();
    bench_larger_field();
}
